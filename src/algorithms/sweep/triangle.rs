//! Why one triangle does or does not stop the ball: the verdict, which its tests then bear out.

use super::{
    places,
    record::{LegRecord, miss_reason},
    stage::Stage,
    subject,
};
use crate::{
    geometry::{DVec3, Feature, Miss, Touch, bounds::Bounds, sweep::SweepEvent, triangle},
    mesh::{Surface, scenery::contact},
    picture::{Mark, Role},
    source::text::capitalised,
    steps::{
        Step, Value,
        number::{apart, short},
    },
};

/// A gap of no more than this share of the radius is a touch.
const TOUCHING: f64 = 1e-9;

/// The search for the nearest point of a path keeps two thirds of it in each round. After this many,
/// less than 1e−17 of it is left.
const ROUNDS: usize = 100;

/// A box of the tree, and how many faces it holds.
type TreeBox = (Bounds, usize);

/// The triangle that the user has asked about.
pub struct Asked {
    /// Its index among those that were given, and the number by which the user knows it.
    triangle: usize,
    pub number: usize,
    pub corners: [DVec3; 3],
    /// Its edges, its vertices, and its face or faces.
    pub features: Vec<Feature>,
    /// The boxes that hold its face.
    own_boxes: Vec<TreeBox>,
    /// An edge or a vertex is tested with the first face that has it. These boxes hold those faces.
    rim_boxes: Vec<TreeBox>,
}

impl Asked {
    /// `None` for a triangle that has no face.
    pub fn new(surface: &Surface, triangle: usize) -> Option<Self> {
        let (tree, mesh) = (&surface.tree, surface.tree.mesh());
        let faces: Vec<_> = surface.faces_of(triangle).collect();
        let rim: Vec<_> = mesh.rim(Feature::Face(*faces.first()?)).collect();
        let owners = rim.iter().filter_map(|&feature| mesh.adjacent_faces(feature).next());
        Some(Self {
            triangle,
            number: surface.number(triangle),
            corners: mesh.corners(faces[0]),
            own_boxes: faces.iter().flat_map(|&face| tree.boxes_around(face)).collect(),
            rim_boxes: owners.flat_map(|face| tree.boxes_around(face)).collect(),
            features: faces.into_iter().map(Feature::Face).chain(rim).collect(),
        })
    }

    /// Whether leaving out this box leaves out some test of the triangle.
    pub fn concerns(&self, tree_box: TreeBox) -> bool {
        self.own_boxes.contains(&tree_box) || self.rim_boxes.contains(&tree_box)
    }

    /// What such a box has to do with the triangle, as a further sentence.
    pub fn place_in(&self, tree_box: TreeBox) -> String {
        match self.own_boxes.contains(&tree_box) {
            true => tr!("Triangle {number} is among them.", number = self.number),
            false => tr!(
                "An edge or a vertex of triangle {number} would have been tested with a neighbour in here.",
                number = self.number
            ),
        }
    }

    pub fn verdict(&self, stage: &Stage<'_>, record: &LegRecord) -> Step {
        let (ball, surface) = (stage.ball, &stage.run.input.surface);
        let place = surface.place(self.triangle).map(|place| places::escape_markdown(&place));
        let name = tr!("triangle {number}", number = self.number) + &places::in_parentheses(place);
        let results =
            self.features.iter().map(|&it| (it, stage.mesh.test(&stage.motion, it, &mut ())));
        let hits = results.filter_map(|(feature, result)| Some((feature, result.ok()?)));
        let [a, b, c] = self.corners;
        let step = Step::new(
            "triangle",
            capitalised(&tr!("triangle {number}", number = self.number)),
            stage.overview.clone(),
        );
        let mut step = step.given("A", a).given("B", b).given("C", c);

        let (stops, reason, sentence) = match hits.min_by(|a, b| a.1.t.total_cmp(&b.1.t)) {
            Some((feature, touch)) => {
                step.figure.marks.extend(stage.ball_at(touch.t, ""));
                step.figure.marks.push(contact(touch.point));
                self.hit(stage, record, &name, feature, touch)
            }
            None => {
                let (t, point) = approach([ball.p0, ball.p1], self.corners);
                let gap = ball.centre(t).distance(point) - ball.radius;
                let gap = if gap.abs() <= TOUCHING * ball.radius { 0.0 } else { gap };
                step.figure.marks.extend(stage.ball_at(t, ""));
                step.figure
                    .marks
                    .push(Mark::segment(ball.centre(t), point, Role::Measure).dashed());
                step = step.work(Value::new("gap", gap), [tr!("the path's least distance − r")]);
                let (reason, why) = self.miss(stage, gap);
                (false, tr!(reason).to_owned(), tr!("The ball misses {name}: {why}.", name, why))
            }
        };
        step.decide(tr!("Does it stop the ball?"), stops, reason)
            .say(format!("{sentence} {}", self.tests(record)))
    }

    /// Whether its earliest touch stops the ball, the reason in brief, and the same as a sentence.
    fn hit(
        &self,
        stage: &Stage<'_>,
        record: &LegRecord,
        name: &str,
        feature: Feature,
        Touch { t, .. }: Touch,
    ) -> (bool, String, String) {
        let (sweep, surface) = (&stage.leg.sweep, &stage.run.input.surface);
        let own = sweep.contacts.iter().find(|it| self.features.contains(&it.feature));
        let at = apart(t, 1.0);
        match (own, sweep.contacts.first()) {
            (Some(own), _) => {
                let (part, other) = (subject(own.feature), surface.number(own.triangle));
                let sentence = match own.triangle == self.triangle {
                    true => tr!("The ball hits {name} at `t` = {at}, on {part}.", name, at, part),
                    false => tr!(
                        "The ball hits {name} at `t` = {at}, on {part}, which it shares with triangle {other}.",
                        name,
                        at,
                        part,
                        other
                    ),
                };
                (true, tr!("it is first").into(), sentence)
            }
            (None, Some(winner)) if !record.tied.contains(&feature) => {
                let (own, best) = (apart(t, sweep.alpha), apart(sweep.alpha, t));
                let winner = surface.name(winner.feature, winner.triangle);
                let sentence = tr!(
                    "The ball would hit {name} at `t` = {own}, but {winner} stops it first, at {best}.",
                    name,
                    own,
                    winner,
                    best
                );
                (false, format!("{own} > {best}"), sentence)
            }
            _ => {
                let sentence = tr!(
                    "The ball touches {name} at `t` = {at}, just as it stops. That contact is counted for a neighbour.",
                    name,
                    at
                );
                (true, tr!("a tie").into(), sentence)
            }
        }
    }

    /// Why none of its primitives is hit, in brief and in full.
    fn miss(&self, stage: &Stage<'_>, gap: f64) -> (&'static str, String) {
        if gap > 0.0 {
            return (
                "gap > 0",
                tr!("at its nearest, it is still {distance} away", distance = short(gap)),
            );
        }
        // Of the two faces of a two-sided triangle, the one that does not face away tells more.
        let faces = self.features.iter().filter(|it| matches!(it, Feature::Face(_)));
        let misses = faces.filter_map(|&face| stage.mesh.test(&stage.motion, face, &mut ()).err());
        let miss = misses.min_by_key(|&miss| miss == Miss::FacesAway).unwrap_or(Miss::FacesAway);
        if miss == Miss::Behind && stage.run.input.surface.two_sided {
            return (
                miss_reason(Miss::Leaving),
                tr!("it moves away from the triangle's plane").into(),
            );
        }
        let why = match miss {
            Miss::FacesAway => {
                tr!(
                    "it moves the way that the front points, and a triangle stops only a ball that moves against its front"
                )
            }
            Miss::Parallel if gap == 0.0 => {
                tr!("it runs along it, touching it but never moving into it")
            }
            Miss::Parallel => tr!("it never moves toward the triangle's plane"),
            Miss::Behind => {
                tr!(
                    "its centre starts on or behind the triangle's plane, and only fronts stop a ball"
                )
            }
            _ if gap == 0.0 => tr!("it only touches it, without moving into it"),
            _ => {
                tr!(
                    "it comes within `r` of it, but the tests of its face, edges and vertices each find no hit"
                )
            }
        };
        (miss_reason(miss), why.into())
    }

    /// Says whether the sweep has tested it.
    fn tests(&self, record: &LegRecord) -> String {
        let is_face = |event: &SweepEvent| {
            matches!(event, SweepEvent::Tested { feature: Feature::Face(_), .. })
        };
        let left_out = record.events.iter().find_map(|event| match *event {
            SweepEvent::Reached { bounds, faces, t, .. }
                if self.own_boxes.contains(&(bounds, faces)) =>
            {
                Some((faces, t))
            }
            _ => None,
        });
        match left_out.filter(|_| !record.events.iter().any(is_face)) {
            Some((faces, t)) => {
                let faces = plural!(faces, "{n} face", "{n} faces");
                match t {
                    Some(_) => tr!(
                        "Its face was not tested: it lies in a box of {faces} that the ball would reach only after it has stopped.",
                        faces
                    ),
                    None => tr!(
                        "Its face was not tested: it lies in a box of {faces} that the ball never reaches.",
                        faces
                    ),
                }
            }
            None if record.tests < self.features.len() => plural!(
                record.tests,
                "The next steps are its {n} test, and the boxes that left out the rest.",
                "The next steps are its {n} tests, and the boxes that left out the rest."
            ),
            None => plural!(
                record.tests,
                "The next steps are its {n} test.",
                "The next steps are its {n} tests."
            ),
        }
    }
}

/// The share of a straight path at which it is nearest to a triangle, and the triangle's nearest
/// point. The distance first falls and then rises, so the search can close in from both ends.
fn approach([from, to]: [DVec3; 2], corners: [DVec3; 3]) -> (f64, DVec3) {
    let n = triangle::normal(corners).unwrap_or_default();
    let distance = |t: f64| triangle::distance(from.lerp(to, t), corners, n);
    let (t, _) = (0..ROUNDS).fold((0.0, 1.0), |(low, high), _| {
        let third = (high - low) / 3.0;
        let is_early = distance(low + third) <= distance(high - third);
        if is_early { (low, high - third) } else { (low + third, high) }
    });
    (t, triangle::nearest(from.lerp(to, t), corners, n).1)
}

/// The index of the first of these straight pieces that comes nearest to a triangle.
pub fn nearest_piece(pieces: impl Iterator<Item = [DVec3; 2]>, corners: [DVec3; 3]) -> usize {
    let n = triangle::normal(corners).unwrap_or_default();
    let middle = |[from, to]: [DVec3; 2]| triangle::distance(from.midpoint(to), corners, n);
    let pieces: Vec<_> = pieces.map(|piece| (piece, middle(piece))).collect();
    let nearest_middle = pieces.iter().map(|&(_, middle)| middle).fold(f64::INFINITY, f64::min);
    let (mut nearest, mut to_beat) = (0, f64::INFINITY);
    for (index, ([from, to], middle)) in pieces.into_iter().enumerate() {
        // No point of a piece is further from its middle than half its length.
        let least = middle - from.distance(to) / 2.0;
        if least < to_beat && least <= nearest_middle * (1.0 + TOUCHING) {
            let (t, point) = approach([from, to], corners);
            let distance = from.lerp(to, t).distance(point);
            if distance < to_beat {
                (nearest, to_beat) = (index, distance * (1.0 - TOUCHING));
            }
        }
    }
    nearest
}
