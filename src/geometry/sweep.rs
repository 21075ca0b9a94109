//! The race: every face, edge and vertex offers a time, and the earliest stops the ball.

use std::iter::once;

use glam::DVec3;

use super::{
    ball::{Ball, Miss, Motion, Touch},
    bounds::Bounds,
    contacts::{self, Contact},
    edge,
    event::Event,
    face,
    mesh::{Feature, Mesh, PackedFace, Primitive},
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
pub(crate) enum SweepEvent {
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
        self.sweep_observed(ball.into(), &mut ())
    }

    pub(crate) fn sweep_observed(
        &self,
        ball: Motion,
        observer: &mut impl Observer<SweepEvent>,
    ) -> Sweep {
        let mut race = Race::new(self, ball);
        for feature in self.features() {
            let (primitive, owner) = self.primitive(feature);
            race.enter(primitive, &owner, observer);
        }
        race.finish(observer)
    }

    /// Runs the test that suits the feature.
    pub(crate) fn test(
        &self,
        ball: &Motion,
        feature: Feature,
        observer: &mut impl Observer<Event>,
    ) -> Result<Touch, Miss> {
        let (primitive, owner) = self.primitive(feature);
        self.test_primitive(ball, primitive, &owner, observer)
    }

    /// `owner` is the first face that holds the primitive. It often settles rule 1 alone, so the
    /// others are looked up only when it does not.
    #[inline(always)]
    fn test_primitive(
        &self,
        ball: &Motion,
        primitive: Primitive,
        owner: &PackedFace,
        observer: &mut impl Observer<Event>,
    ) -> Result<Touch, Miss> {
        let feature = primitive.feature();
        let settled = ball.toward(ball.v.dot(owner.n)).is_ok();
        let others = if settled { &[] } else { self.around(feature) }.iter().skip(1);
        let normals = once(owner.n).chain(others.map(|&face| self.faces()[face as usize].n));
        let two_sided = || ball.solid_rims || owner.two_sided || self.is_two_sided(feature);
        let touch = match primitive {
            Primitive::Face(_) => return face::run(ball, owner.corners, owner.n, observer),
            Primitive::Edge(_, ends) => edge::run(ball, ends, normals, two_sided(), observer),
            Primitive::Vertex(_, at) => vertex::run(ball, at, normals, two_sided(), observer),
        }?;
        if owner.passes(ball) && !owner.overlaps(ball) {
            return Ok(touch);
        }
        if ball.solid_rims && self.is_met_from_outside(ball, feature, touch) {
            return Ok(touch);
        }
        self.exposed(ball, feature, touch, observer)
    }

    /// Whether an edge or vertex is where the ball first meets the triangles that hold it, from the
    /// front or the side. If it is in one of them already, this is only a seam.
    fn is_met_from_outside(&self, ball: &Motion, feature: Feature, touch: Touch) -> bool {
        let centre = ball.centre(touch.t);
        let adjacent = || self.adjacent_faces(feature).map(|face| self.packed_face(face));
        let sees_a_front = adjacent().any(|packed| !packed.turns_its_back_on(centre));
        let mut counted = adjacent().filter(|it| !sees_a_front || !it.turns_its_back_on(centre));
        !self.is_behind(centre, feature) && counted.all(|it| it.is_nearest_at(ball, touch))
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
        let adjacent = self.adjacent_faces(feature).map(|face| self.packed_face(face));
        let mut passing = adjacent.filter(|packed| packed.passes(ball));
        if !passing.clone().all(|packed| packed.overlaps(ball)) {
            return Ok(touch);
        }
        observer.see(Event::Nearest { t: touch.t, contact: touch.point });
        let nearest = passing.any(|packed| packed.is_nearest_at(ball, touch));
        if nearest { Ok(touch) } else { Err(Miss::Buried) }
    }
}

impl PackedFace {
    /// Whether the touched point is this face's nearest to the centre at that time.
    fn is_nearest_at(&self, ball: &Motion, touch: Touch) -> bool {
        let centre = ball.centre(touch.t);
        let to_face = triangle::distance(centre, self.corners, self.n);
        centre.distance(touch.point) <= to_face + ball.graze_depth(self.corners)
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
    pub(crate) fn new(mesh: &'a Mesh, ball: Motion) -> Self {
        let tie = (ball.graze_depth([]) / ball.v.length()).min(1.0);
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

    #[inline(always)]
    pub(crate) fn enter(
        &mut self,
        primitive: Primitive,
        owner: &PackedFace,
        observer: &mut impl Observer<SweepEvent>,
    ) {
        let feature = primitive.feature();
        if let Feature::Face(_) = feature {
            self.started_overlapping |= owner.overlaps(&self.ball);
        }
        let result = self.mesh.test_primitive(&self.ball, primitive, owner, &mut ());
        let t = result.map(|touch| touch.t);
        observer.see(SweepEvent::Tested { feature, t, alpha: self.alpha });
        if let Ok(touch) = result
            && touch.t <= self.deadline()
        {
            self.alpha = self.alpha.min(touch.t);
            self.leaders.push((feature, touch));
        }
    }

    #[inline]
    pub(crate) fn finish(mut self, observer: &mut impl Observer<SweepEvent>) -> Sweep {
        let deadline = self.deadline();
        self.leaders.retain(|(_, touch)| touch.t <= deadline);
        self.leaders.sort_unstable_by_key(|&(feature, _)| feature);
        for &(feature, _) in &self.leaders {
            observer.see(SweepEvent::Tied(feature));
        }
        let graze_depth = self.ball.graze_depth([self.ball.centre(self.alpha)]);
        let contacts = contacts::distinct(self.mesh, &self.leaders, self.ball.r, graze_depth);
        Sweep {
            alpha: self.alpha,
            surface_normal: contacts::surface_normal(&contacts),
            contact_normal: contacts::contact_normal(&contacts),
            contacts,
            started_overlapping: self.started_overlapping,
        }
    }
}
