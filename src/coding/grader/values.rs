//! Compares the `name=value` pairs of a reply with the values of geostep's own trace.

use super::{Graded, Reply, Task, Topic, case::largest};
use crate::{
    geometry::DVec3,
    language::Line,
    run::{Position, Trace},
    source::Quantity,
    steps::{Step, Value},
};

pub struct Comparison {
    pub name: &'static str,
    pub step: &'static str,
    /// Where the trace works it out.
    pub at: Position,
    pub yours: Quantity,
    pub right: Quantity,
}

/// The values of a ball test that do not depend on how an equation is scaled.
const UNSCALED: [&str; 3] = ["dist", "t", "s"];

/// The steps of a ball test that come after its time.
const LATE_STEPS: [&str; 3] = ["face.contact", "face.inside", "edge.between"];

/// A ball program notes one of these, with a number, before the values of each test.
const PRIMITIVES: [&str; 3] = ["face", "edge", "vertex"];

/// At most so many values of an algorithm file's run are compared.
const MOST_COMPARED: usize = 2000;

/// The values that a ball program has noted for one face, edge or vertex.
pub struct Section<'a> {
    pub corners: Vec<DVec3>,
    pub values: &'a [(String, Quantity)],
}

impl Comparison {
    pub fn departs(&self) -> bool {
        !is_same(self.right, self.yours)
    }

    /// Whether both times lie in the past or at 0. They are not compared then, as a program may note
    /// either the negative root or the 0 that replaces it.
    fn is_past(&self) -> bool {
        matches!(
            (self.name, self.yours, self.right),
            ("t", Quantity::Number(..=0.0), Quantity::Number(..=0.0))
        )
    }

    fn distance(&self) -> f64 {
        let pairs = self.yours.numbers().into_iter().zip(self.right.numbers());
        pairs.map(|(x, y)| (x - y).abs()).sum()
    }
}

/// How far a value of this size may be off. It allows for a number that is printed to six digits or
/// six decimals, or computed in 32-bit floats.
fn tolerance(size: f64) -> f64 {
    1e-4 * size + 1e-5
}

pub fn is_near(right: f64, yours: f64) -> bool {
    (right - yours).abs() <= tolerance(right.abs())
}

pub fn is_same(right: Quantity, yours: Quantity) -> bool {
    let (right, yours) = (right.numbers(), yours.numbers());
    // Each coordinate gets the tolerance of the largest, as one that cancels to 0 is no more exact.
    let allowed = tolerance(largest(right.iter().copied().filter(|x| x.is_finite())));
    right.len() == yours.len()
        && right.into_iter().zip(yours).all(|(x, y)| x == y || (x - y).abs() <= allowed)
}

/// Splits a reply's values at each `face=`, `edge=` and `vertex=`. Triangle i has face i, and the
/// edges and vertices from 3i on. A reply without these marks has no sections.
pub fn sections<'a>(Graded { case, reply, .. }: Graded<'a>) -> Vec<Section<'a>> {
    let Some(query) = case.query() else { return Vec::new() };
    let runs = reply.values.chunk_by(|_, (name, _)| !PRIMITIVES.contains(&name.as_str()));
    let section = |run: &'a [(String, Quantity)]| {
        let ((kind, index), values) = run.split_first()?;
        let &Quantity::Number(index @ 0.0..) = index else { return None };
        let index = index as usize;
        let corner = |step: usize| Some(query.triangles.get(index / 3)?[(index % 3 + step) % 3]);
        let corners = match kind.as_str() {
            "face" => query.triangles.get(index)?.to_vec(),
            // A program may swap two corners as it reads them, which renumbers these.
            _ if case.exam.conventions.flips_winding() => return None,
            "edge" => vec![corner(0)?, corner(1)?],
            "vertex" => vec![corner(0)?],
            _ => return None,
        };
        Some(Section { corners, values })
    };
    runs.filter_map(section).collect()
}

pub fn corners_of(trace: &Trace, part: usize) -> Vec<DVec3> {
    let corners = trace.corners(Position { part, ..Position::default() });
    corners.iter().filter_map(|corner| corner.quantity()?.point()).collect()
}

/// Each value of a part that the program has too. If it has several of a name, the nearest counts.
fn compare(
    trace: &Trace,
    part: usize,
    theirs: &[(String, Quantity)],
    is_compared: &dyn Fn(&Step, &Value) -> bool,
) -> Vec<Comparison> {
    let (start, mut compared) =
        (Position { part, ..Position::default() }, Vec::<Comparison>::new());
    for (index, step) in trace.steps(start).iter().enumerate() {
        for value in step.values.iter().filter(|value| is_compared(step, value)) {
            let (name, Some(right)) = (value.name, value.quantity()) else { continue };
            if compared.iter().any(|it| it.name == name) {
                continue;
            }
            // The flattened v' and w' keep the names of v and w in the trace.
            let noted = if value.symbol == name { name.to_owned() } else { format!("{name}_flat") };
            let at = Position { step: index, ..start };
            let tries = theirs.iter().filter(|(own, _)| *own == noted);
            let tries =
                tries.map(|&(_, yours)| Comparison { name, step: step.id, at, yours, right });
            compared.extend(tries.min_by(|a, b| {
                a.departs().cmp(&b.departs()).then(a.distance().total_cmp(&b.distance()))
            }));
        }
    }
    compared.retain(|it| !it.is_past());
    compared
}

/// For a built-in task, in the order of the part's steps.
pub fn compare_built_in(trace: &Trace, part: usize, graded: Graded<'_>) -> Vec<Comparison> {
    let Reply { answer, values, .. } = graded.reply;
    match answer.ball() {
        Some((alpha, _)) => compare_ball(trace, part, graded, alpha),
        // Of a polygon's values, only the final count is compared.
        None if graded.case.exam.task.topic == Some(Topic::Polygon) => {
            compare(trace, part, values, &|step, _| step.id == "parity")
        }
        None => compare(trace, part, values, &|_, _| true),
    }
}

/// `alpha` is the time that the program answered.
fn compare_ball(trace: &Trace, part: usize, graded: Graded<'_>, alpha: f64) -> Vec<Comparison> {
    let sections = sections(graded);
    if sections.is_empty() {
        // If the answer has the right time for this part, a `t` that differs is another primitive's.
        let is_answered =
            |value: &Value| value.name == "t" && value.number().is_some_and(|t| is_near(t, alpha));
        return compare(trace, part, &graded.reply.values, &|_, value| {
            UNSCALED.contains(&value.name) && !is_answered(value)
        });
    }
    // The lessons give no formula for the contact of a ball that is sunk in, or for what follows.
    let is_sunk = trace
        .outcome()
        .values
        .iter()
        .any(|it| it.name == "started_overlapping" && it.shown == "true");
    let compare_section = |part: usize, is_compared: &dyn Fn(&Step, &Value) -> bool| {
        let corners = corners_of(trace, part);
        let section = sections.iter().find(|it| it.corners == corners);
        section.map(|it| compare(trace, part, it.values, is_compared)).unwrap_or_default()
    };
    // An edge or a vertex borrows its triangle's normal, so that has to be right first.
    let own = corners_of(trace, part);
    let is_own_face = |&face: &usize| {
        let corners = corners_of(trace, face);
        own.len() < corners.len() && corners.len() == 3 && own.iter().all(|p| corners.contains(p))
    };
    let face = (0..trace.parts(0).len()).find(is_own_face);
    let mut compared =
        face.map(|it| compare_section(it, &|_, value| value.name == "n")).unwrap_or_default();
    let is_flipped = graded.case.exam.conventions.flips_winding();
    compared.extend(compare_section(part, &|step, value| {
        let depends_on_winding = value.name == "N" || step.id == "face.inside";
        !(is_sunk && LATE_STEPS.contains(&step.id) || is_flipped && depends_on_winding)
    }));
    compared
}

/// For an algorithm file, in the order of the run, and up to the first that departs. The trace has to
/// show the quiet steps too.
///
/// In a loop a name comes many times. The two lists are then followed side by side only while their
/// names agree, as after that a value may belong to another turn. Nor are they followed past a sign that
/// the program has taken another way at a test.
pub fn compare_algorithm(task: &Task, trace: &Trace, reply: &Reply) -> Vec<Comparison> {
    let program = &task.function.program;
    let Some(record) = task.record(&trace.scene.inputs) else { return Vec::new() };
    let unprefixed = reply
        .values
        .iter()
        .filter_map(|(name, value)| Some((name.strip_prefix(&task.prefix)?, *value)));
    let mut theirs: Vec<_> =
        unprefixed.filter(|(name, _)| program.types.contains_key(name)).collect();
    let steps_giving =
        |name: &str| program.steps.iter().filter(|it| it.assigns().any(|own| own == name)).count();
    let is_off_the_way = |&(name, _): &(&str, _)| {
        steps_giving(name) > 0 && record.lines.iter().all(|line| line.name != name)
    };
    theirs.truncate(theirs.iter().position(is_off_the_way).unwrap_or(usize::MAX));
    let noted: Vec<_> = theirs.iter().map(|&(name, _)| name).collect();
    let step_of = |line: &Line| program.steps.get(record.path.get(line.step)?.index);
    // A starter does not report a constant, so a name may come less often than it is assigned.
    let is_constant = |line: &Line| {
        let work = step_of(line).into_iter().flat_map(|step| &step.work);
        work.filter(|it| it.name == line.name).any(|it| it.formula.names().is_empty())
    };
    let lines: Vec<_> = record.lines.iter().filter(|line| !is_constant(line)).collect();
    let is_once = |name: &str| {
        lines.iter().filter(|it| it.name == name).count() == 1
            && noted.iter().filter(|it| **it == name).count() == 1
    };

    let (mut compared, mut at, mut taken) = (Vec::new(), Position::default(), 0);
    let mut has_gap = false;
    for line in &lines {
        if !noted.contains(&line.name) {
            has_gap = !compared.is_empty();
            continue;
        }
        // After values that the program has left out, this one may be from another of its steps.
        if std::mem::take(&mut has_gap) && steps_giving(line.name) > 1 {
            break;
        }
        let place = theirs.iter().position(|&(name, _)| name == line.name);
        let Some(place) = place.filter(|&place| place == 0 || is_once(line.name)) else { break };
        let (_, yours) = theirs.remove(place);
        let right = line.value;
        // The generated code has one type for vectors, and gives a flat one a z of 0.
        let yours = match (right, yours) {
            (Quantity::Point2(_), Quantity::Point3(p)) if p.z == 0.0 => {
                Quantity::Point2(p.truncate())
            }
            _ => yours,
        };
        // Walk the trace on to the step that works out this line.
        at = (taken..line.step).fold(at, |at, _| trace.next(at).unwrap_or(at));
        taken = line.step;
        let step = step_of(line).map_or("", |step| step.id);
        let comparison = Comparison { name: line.name, step, at, yours, right };
        let departs = comparison.departs();
        compared.push(comparison);
        if departs || compared.len() == MOST_COMPARED {
            break;
        }
    }
    compared
}
