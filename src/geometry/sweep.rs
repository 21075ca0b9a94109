//! The race: every face, edge and vertex offers a time, and the earliest stops the ball.

use glam::DVec3;

use super::{
    ball::{Ball, Miss, Motion, Touch},
    bounds::Bounds,
    contacts::{self, Contact},
    edge,
    event::Event,
    face,
    mesh::{Feature, Mesh},
    observer::Observer,
    tolerance::ROUNDING,
    triangle, vertex,
};

/// How far a ball gets, and what stops it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sweep {
    /// The fraction of the path that the ball can travel: 1 when nothing stops it.
    pub alpha: f64,
    /// Everything that it touches at `alpha`, one per distinct point, faces first.
    pub contacts: Vec<Contact>,
    /// The mean of the touched triangles' normals. It is zero on the rim of a two-sided triangle.
    pub surface_normal: Option<DVec3>,
    /// The mean direction from the contacts to the centre: never zero, and the one to bounce with.
    pub contact_normal: Option<DVec3>,
    /// Whether the ball was sunk into some triangle before it moved.
    pub started_overlapping: bool,
}

impl Sweep {
    /// Whether anything stops the ball. The normals are `Some` exactly then.
    pub fn hit(&self) -> bool {
        !self.contacts.is_empty()
    }
}

/// What a sweep reports. `alpha` is the earliest time before the event.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Progress {
    Tested {
        feature: Feature,
        t: Result<f64, Miss>,
        alpha: f64,
    },
    /// A box of the tree, which the ball reaches at `t`, if at all.
    Reached {
        bounds: Bounds,
        faces: usize,
        t: Option<f64>,
        opened: bool,
        alpha: f64,
    },
    /// A touch at the winning time, before seams are dropped.
    Tied(Feature),
}

impl Mesh {
    /// Moves the ball until it collides, by testing every face, edge and vertex.
    ///
    /// For more than a few paths through a large mesh, build a [`Tree`](super::Tree).
    pub fn sweep(&self, ball: Ball) -> Sweep {
        self.sweep_observed(ball, &mut ())
    }

    pub(crate) fn sweep_observed(
        &self,
        ball: Ball,
        observer: &mut impl Observer<Progress>,
    ) -> Sweep {
        let mut race = Race::new(self, ball);
        for feature in self.features() {
            race.enter(feature, observer);
        }
        race.finish(observer)
    }

    /// Runs the test that suits the feature.
    #[inline]
    pub(crate) fn test(
        &self,
        ball: &Motion,
        feature: Feature,
        observer: &mut impl Observer<Event>,
    ) -> Result<Touch, Miss> {
        let faces = self.faces();
        let normals = self.holders(feature).map(|face| faces[face].n);
        let two_sided = || self.holders(feature).any(|face| faces[face].two_sided);
        let touch = match feature {
            Feature::Face(i) => return face::run(ball, self.corners(i), faces[i].n, observer),
            Feature::Edge(i) => edge::run(ball, self.ends(i), normals, two_sided(), observer),
            Feature::Vertex(i) => {
                vertex::run(ball, self.vertices()[i], normals, two_sided(), observer)
            }
        }?;
        self.exposed(ball, feature, touch, observer)
    }

    /// A sunk ball has edges and vertices inside it that are not where it meets their triangle.
    /// One counts only where it holds the nearest point of a triangle that passes rule 1.
    fn exposed(
        &self,
        ball: &Motion,
        feature: Feature,
        touch: Touch,
        observer: &mut impl Observer<Event>,
    ) -> Result<Touch, Miss> {
        let faces = self.faces();
        let mut passing = self
            .holders(feature)
            .filter(|&i| faces[i].two_sided || ball.toward(ball.v.dot(faces[i].n)).is_ok());
        if !passing.clone().all(|face| self.overlaps(ball, face)) {
            return Ok(touch);
        }
        observer.see(Event::Nearest { t: touch.t, contact: touch.point });
        let centre = ball.centre(touch.t);
        let nearest = passing.any(|face| {
            let corners = self.corners(face);
            let to_triangle = triangle::distance(centre, corners, faces[face].n);
            centre.distance(touch.point) <= to_triangle + ball.slack(corners)
        });
        if nearest { Ok(touch) } else { Err(Miss::Buried) }
    }

    /// Whether the ball starts sunk into a face, from either side.
    #[inline]
    pub(crate) fn overlaps(&self, ball: &Motion, face: usize) -> bool {
        let (corners, n) = (self.corners(face), self.faces()[face].n);
        (ball.p0 - corners[0]).dot(n).abs() < ball.r
            && triangle::distance(ball.p0, corners, n) < ball.r - ball.slack(corners)
    }
}

/// The state of a sweep. Its result does not depend on the order in which features enter.
pub(crate) struct Race<'a> {
    mesh: &'a Mesh,
    pub ball: Motion,
    pub alpha: f64,
    /// Times that differ by no more than this are the same moment.
    tie: f64,
    leaders: Vec<(Feature, Touch)>,
    started_overlapping: bool,
}

impl<'a> Race<'a> {
    #[inline]
    pub(crate) fn new(mesh: &'a Mesh, ball: Ball) -> Self {
        let ball = Motion::from(ball);
        let tie = (ball.slack([]) / ball.v.length()).min(1.0);
        Self { mesh, ball, alpha: 1.0, tie, leaders: Vec::new(), started_overlapping: false }
    }

    /// The last time that still ties with the earliest so far.
    #[inline]
    pub(crate) fn deadline(&self) -> f64 {
        self.alpha * (1.0 + ROUNDING) + self.tie
    }

    /// Whether two times are the same moment.
    pub(crate) fn ties(&self, a: f64, b: f64) -> bool {
        a.max(b) <= a.min(b) * (1.0 + ROUNDING) + self.tie
    }

    #[inline]
    pub(crate) fn enter(&mut self, feature: Feature, observer: &mut impl Observer<Progress>) {
        if let Feature::Face(face) = feature {
            self.started_overlapping |= self.mesh.overlaps(&self.ball, face);
        }
        let result = self.mesh.test(&self.ball, feature, &mut ());
        let t = result.map(|touch| touch.t);
        observer.see(Progress::Tested { feature, t, alpha: self.alpha });
        if let Ok(touch) = result
            && touch.t <= self.deadline()
        {
            self.alpha = self.alpha.min(touch.t);
            self.leaders.push((feature, touch));
        }
    }

    #[inline]
    pub(crate) fn finish(mut self, observer: &mut impl Observer<Progress>) -> Sweep {
        let deadline = self.deadline();
        self.leaders.retain(|(_, touch)| touch.t <= deadline);
        self.leaders.sort_unstable_by_key(|&(feature, _)| feature);
        for &(feature, _) in &self.leaders {
            observer.see(Progress::Tied(feature));
        }
        let slack = self.ball.slack([self.ball.centre(self.alpha)]);
        let contacts = contacts::distinct(self.mesh, &self.leaders, self.ball.r, slack);
        Sweep {
            alpha: self.alpha,
            surface_normal: contacts::surface_normal(&contacts),
            contact_normal: contacts::contact_normal(&contacts),
            contacts,
            started_overlapping: self.started_overlapping,
        }
    }
}
