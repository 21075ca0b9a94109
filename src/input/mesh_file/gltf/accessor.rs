//! Typed elements in a buffer. Their extent is checked once, so that reading one cannot fail.

use gltf::json::{
    accessor::{ComponentType, Type, sparse::Sparse},
    validation::Checked::Valid,
};

use super::{buffers::Buffers, damaged, document::Document, item};
use crate::{
    geometry::DVec3,
    input::{limits, problem::Problem},
};

const UNSIGNED: [ComponentType; 3] = [ComponentType::U8, ComponentType::U16, ComponentType::U32];

/// The file's accessors, each checked when it is first used.
pub(super) struct Accessors<'a> {
    document: &'a Document,
    buffers: &'a Buffers<'a>,
    checked: Vec<Option<Accessor<'a>>>,
    /// How many elements the sparse accessors have replaced so far, which is held to a limit.
    replaced: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Accessor<'a> {
    count: usize,
    shape: Type,
    component: ComponentType,
    is_normalized: bool,
    /// Without these, every element that is not replaced is zero.
    elements: Option<Elements<'a>>,
    sparse: Option<Replacements<'a>>,
}

/// The elements that a sparse accessor replaces. Their indices are in rising order.
#[derive(Clone, Copy)]
struct Replacements<'a> {
    indices: Elements<'a>,
    values: Elements<'a>,
}

#[derive(Clone, Copy)]
struct Elements<'a> {
    bytes: &'a [u8],
    count: usize,
    stride: usize,
    component: ComponentType,
}

impl<'a> Accessors<'a> {
    pub fn new(document: &'a Document, buffers: &'a Buffers<'a>) -> Self {
        Self { document, buffers, checked: vec![None; document.accessors.len()], replaced: 0 }
    }

    pub fn positions(&mut self, index: usize) -> Result<Accessor<'a>, Problem> {
        Some(self.get(index)?)
            .filter(|it| it.shape == Type::Vec3)
            .ok_or_else(|| damaged(format!("accessor {index} does not hold points in space")))
    }

    pub fn indices(&mut self, index: usize) -> Result<Accessor<'a>, Problem> {
        Some(self.get(index)?)
            .filter(|it| it.shape == Type::Scalar && UNSIGNED.contains(&it.component))
            .ok_or_else(|| damaged(format!("accessor {index} does not hold indices")))
    }

    fn get(&mut self, index: usize) -> Result<Accessor<'a>, Problem> {
        if let Some(accessor) = *item(&self.checked, "accessor", index)? {
            return Ok(accessor);
        }
        let written = &self.document.accessors[index];
        let (Valid(shape), Valid(component)) = (written.type_, written.component_type) else {
            return Err(damaged(format!("accessor {index} has an unknown type")));
        };
        if written.buffer_view.is_none() && written.sparse.is_none() {
            return Err(self.document.no_data(&format!("accessor {index}")));
        }
        let (component, count) = (component.0, size(written.count.0));
        let offset = written.byte_offset.map_or(0, |offset| offset.0);
        let elements = written
            .buffer_view
            .map(|view| self.elements(view.value(), offset, count, (shape, component)));
        let sparse = written.sparse.as_ref().map(|it| self.sparse(it, count, (shape, component)));
        let (elements, sparse) = (elements.transpose()?, sparse.transpose()?);
        let accessor = Accessor {
            count,
            shape,
            component,
            is_normalized: written.normalized,
            elements,
            sparse,
        };
        Ok(*self.checked[index].insert(accessor))
    }

    fn sparse(
        &mut self,
        Sparse { count, indices, values, .. }: &Sparse,
        accessor_count: usize,
        element: (Type, ComponentType),
    ) -> Result<Replacements<'a>, Problem> {
        let count = size(count.0);
        self.replaced = self.replaced.saturating_add(count);
        limits::vertices(self.replaced)?;
        let index = match indices.component_type {
            Valid(component) => (Type::Scalar, component.0),
            _ => return Err(damaged("the indices of a sparse accessor have an unknown type")),
        };
        let indices =
            self.elements(indices.buffer_view.value(), indices.byte_offset.0, count, index)?;
        let values =
            self.elements(values.buffer_view.value(), values.byte_offset.0, count, element)?;
        let listed = (0..count).map(|at| indices.number(at, 0) as usize);
        if !listed.chain([accessor_count]).is_sorted_by(|a, b| a < b) {
            return Err(damaged("the indices of a sparse accessor do not rise within its count"));
        }
        Ok(Replacements { indices, values })
    }

    fn elements(
        &self,
        view: usize,
        offset: u64,
        count: usize,
        (shape, component): (Type, ComponentType),
    ) -> Result<Elements<'a>, Problem> {
        let written = item(&self.document.buffer_views, "buffer view", view)?;
        let (buffer, start) = (written.buffer.value(), written.byte_offset.map_or(0, |it| it.0));
        let bytes = part(self.buffers.get(buffer)?, size(start), size(written.byte_length.0))
            .ok_or_else(|| {
                damaged(format!("buffer view {view} runs past the end of buffer {buffer}"))
            })?;
        let width = shape.multiplicity() * component.size();
        let stride = written.byte_stride.map(|it| it.0).filter(|&it| it != 0).unwrap_or(width);
        if stride < width {
            return Err(damaged(format!(
                "the stride of buffer view {view} is less than an element"
            )));
        }
        let length = count
            .checked_sub(1)
            .map_or(0, |last| last.saturating_mul(stride).saturating_add(width));
        let bytes = part(bytes, size(offset), length).ok_or_else(|| {
            damaged(format!("an accessor runs past the end of buffer view {view}"))
        })?;
        Ok(Elements { bytes, count, stride, component })
    }
}

impl Accessor<'_> {
    pub fn point(&self, at: usize) -> Option<DVec3> {
        (at < self.count).then(|| {
            let point = DVec3::from([0, 1, 2].map(|axis| self.number(at, axis)));
            // A normalized integer stands for its share of the largest one, from −1 to 1.
            let largest = match self.component {
                ComponentType::I8 if self.is_normalized => f64::from(i8::MAX),
                ComponentType::U8 if self.is_normalized => f64::from(u8::MAX),
                ComponentType::I16 if self.is_normalized => f64::from(i16::MAX),
                ComponentType::U16 if self.is_normalized => f64::from(u16::MAX),
                _ => return point,
            };
            (point / largest).max(DVec3::NEG_ONE)
        })
    }

    /// `at` must be less than the accessor's count.
    pub fn index(&self, at: usize) -> usize {
        self.number(at, 0) as usize
    }

    fn number(&self, at: usize, axis: usize) -> f64 {
        let replaced =
            self.sparse.and_then(|it| Some(it.values.number(it.indices.find(at)?, axis)));
        replaced.or_else(|| self.elements.map(|it| it.number(at, axis))).unwrap_or(0.0)
    }
}

impl Elements<'_> {
    fn number(&self, at: usize, axis: usize) -> f64 {
        let b = &self.bytes[at * self.stride + axis * self.component.size()..];
        match self.component {
            ComponentType::I8 => i8::from_le_bytes([b[0]]).into(),
            ComponentType::U8 => b[0].into(),
            ComponentType::I16 => i16::from_le_bytes([b[0], b[1]]).into(),
            ComponentType::U16 => u16::from_le_bytes([b[0], b[1]]).into(),
            ComponentType::U32 => u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
            ComponentType::F32 => f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
        }
    }

    /// Where `index` is among these elements, which must be in rising order.
    fn find(&self, index: usize) -> Option<usize> {
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = low.midpoint(high);
            match (self.number(middle, 0) as usize).cmp(&index) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }
}

fn part(bytes: &[u8], start: usize, length: usize) -> Option<&[u8]> {
    bytes.get(start..)?.get(..length)
}

/// A number that does not fit becomes `usize::MAX`, which is too large for any buffer as well.
fn size(number: u64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}
