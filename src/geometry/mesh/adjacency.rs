//! For each edge or vertex, the faces that hold it: many short lists in one long one.

#[derive(Clone, Debug, Default)]
pub(super) struct AdjacentFaces {
    /// List `i` is `faces[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    faces: Vec<u32>,
}

impl AdjacentFaces {
    /// `held` lists each face's edges, or each face's vertices, of which there are `count` in all.
    pub(super) fn new<I, const N: usize>(count: usize, held: I) -> Self
    where
        I: DoubleEndedIterator<Item = [u32; N]> + ExactSizeIterator + Clone,
    {
        let mut starts = vec![0_u32; count + 1];
        for item in held.clone().flatten() {
            starts[item as usize] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        // Each entry is now the end of its list, and filling backwards moves it to the start.
        let mut faces = vec![0; total as usize];
        for (face, items) in held.enumerate().rev() {
            for item in items {
                starts[item as usize] -= 1;
                faces[starts[item as usize] as usize] = face as u32;
            }
        }
        Self { starts, faces }
    }

    #[inline]
    pub(super) fn of(&self, item: usize) -> &[u32] {
        &self.faces[self.starts[item] as usize..self.starts[item + 1] as usize]
    }
}
