//! Why a ball was not stopped, in words: where it started, and what it went through.

use super::{SweepRun, places};
use crate::{
    geometry::{
        DVec3, Feature, Leg, Tree,
        ball::Motion,
        nearest::{Nearest, Side},
    },
    mesh::diagnosis::passage::{How, Passage},
    steps::{
        Surprise,
        number::{short, show},
    },
};

/// Of more passages than this on one leg, the rest are only counted.
const NAMED: usize = 3;

const THROUGH_A_BACK: Surprise = Surprise {
    what: english!("The ball passes through"),
    cure: "the ball goes through a triangle's back: swap two of its corners, or set `two_sided: true`",
};

const STARTS_TOO_FAR_IN: Surprise = Surprise {
    what: english!("The ball starts too far in to be stopped"),
    cure: "the centre starts on or behind a triangle: move `p0` in front of it, or swap two of its corners",
};

/// The parts of an [`Outcome`](crate::steps::Outcome) that explain what may be unexpected in it.
#[derive(Clone, Debug, Default)]
pub struct Diagnosis {
    pub notes: Vec<String>,
    pub surprise: Option<Surprise>,
    /// The faces that the notes name.
    pub faces: Vec<usize>,
}

/// The face that the ball is sunk in at the start of a leg, if any, and a note on how deep.
pub fn sunk(run: &SweepRun, leg: usize) -> Option<(usize, String)> {
    let ball = run.legs.get(leg).filter(|leg| leg.sweep.started_overlapping)?.ball;
    let Nearest { face: index, distance, side } = run.input.surface.tree.nearest(&ball.into())?;
    let face = with_place(run, index);
    let depth = short(ball.radius - distance);
    let is_pushed = run.input.slide.is_some_and(|mistakes| !mistakes.no_push_out);
    let note = match side {
        Side::Outside if is_pushed => {
            tr!(
                "No push frees the ball: it is jammed, and stays {depth} deep in {face}.",
                depth,
                face
            )
        }
        Side::Outside => tr!("The ball starts sunk {depth} deep into {face}.", depth, face),
        Side::On => {
            tr!(
                "The ball starts sunk {depth} deep into {face}, with its centre on it.",
                depth,
                face
            )
        }
        Side::Behind => tr!(
            "The ball starts sunk {depth} deep into the back of {face}, with its centre {distance} behind it.",
            depth,
            face,
            distance = short(distance)
        ),
    };
    Some((index, note))
}

/// The first leg on which something went wrong, with its passages. If the ball only clipped a face
/// there, the first leg on which the centre itself goes through one follows.
pub fn blamed<K>(tree: &Tree, legs: impl Iterator<Item = (K, Leg)>) -> Vec<(K, Vec<Passage>)> {
    let (mut found, mut last_start) = (Vec::new(), None);
    for (key, leg) in legs {
        // A face that the centre was behind before the last leg too has let nothing through since.
        let was_behind = |face: usize| {
            let (corner, n) = (tree.mesh().corners(face)[0], tree.mesh().faces()[face].n);
            last_start.is_some_and(|start: DVec3| (start - corner).dot(n) < 0.0)
        };
        let mut passages = tree.passages(&leg);
        passages.retain(|it| it.how != How::StartedBehind || !was_behind(it.face));
        last_start = Some(leg.ball.p0);
        let centre_passes = passages.iter().any(|it| it.how <= How::Crossed);
        if centre_passes || found.is_empty() && !passages.is_empty() {
            found.push((key, passages));
        }
        if centre_passes {
            break;
        }
    }
    found
}

impl FromIterator<Self> for Diagnosis {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        parts.into_iter().fold(Self::default(), |mut whole, part| {
            whole.notes.extend(part.notes);
            whole.faces.extend(part.faces);
            Self { surprise: whole.surprise.or(part.surprise), ..whole }
        })
    }
}

pub fn of_run(run: &SweepRun) -> Diagnosis {
    let mut legs = blamed(&run.input.surface.tree, run.legs.iter().cloned().enumerate());
    // The first leg may get a note even if it has no passage.
    if legs.first().is_none_or(|&(index, _)| index > 0) {
        legs.insert(0, (0, Vec::new()));
    }
    legs.iter().map(|(index, passages)| describe(run, *index, passages)).collect()
}

pub fn of_leg(run: &SweepRun, index: usize) -> Diagnosis {
    describe(run, index, &run.input.surface.tree.passages(&run.legs[index]))
}

pub fn describe(run: &SweepRun, index: usize, passages: &[Passage]) -> Diagnosis {
    let Some(first) = passages.first() else {
        return (index == 0).then(|| wholly_behind(run)).flatten().unwrap_or_default();
    };
    let named = passages.iter().take(NAMED);
    let mut notes: Vec<_> = named.map(|&found| passage(run, index, found)).collect();
    if passages.len() > NAMED {
        notes.push(plural!(
            passages.len() - NAMED,
            "It entered {n} other face too.",
            "It entered {n} other faces too."
        ));
    }
    let surprise = match first.how {
        How::StartedBehind | How::StartedOn => STARTS_TOO_FAR_IN,
        How::Crossed | How::Clipped | How::EdgeOn => THROUGH_A_BACK,
    };
    let faces = passages.iter().take(NAMED).map(|it| it.face).collect();
    Diagnosis { notes, surprise: Some(surprise), faces }
}

fn passage(run: &SweepRun, index: usize, Passage { face, t, how }: Passage) -> String {
    let is_numbered = run.legs.len() > 1 && !run.is_flight_frame;
    let when = if is_numbered {
        tr!("On leg {number}", number = index + 1)
    } else {
        tr!("On the way").to_owned()
    };
    let face = with_place(run, face);
    let what = match how {
        How::Crossed => {
            tr!("{when}, {face} was crossed from behind: only fronts stop a ball.", when, face)
        }
        How::Clipped => {
            tr!("{when}, {face} was clipped from behind: only fronts stop a ball.", when, face)
        }
        How::EdgeOn if run.slides() => tr!(
            "{when}, {face} was entered from behind: only fronts and rims stop a slide.",
            when,
            face
        ),
        How::EdgeOn => tr!(
            "{when}, {face} was entered edge-on: its rim stops a ball only when v·n < 0.",
            when,
            face
        ),
        // An earlier frame may have brought it there from behind.
        How::StartedBehind if run.is_flight_frame => {
            tr!("{when}, {face} did not stop the ball: the centre started behind it.", when, face)
        }
        How::StartedBehind => {
            tr!("{when}, {face} let the ball through: the centre started behind it.", when, face)
        }
        How::StartedOn => {
            tr!("{when}, {face} let the ball through: the centre started on its plane.", when, face)
        }
    };
    // The ball has then touched it on an earlier leg.
    if t == 0.0 && (index > 0 || run.is_flight_frame) {
        return what;
    }
    let (t, centre) = (short(t), show(run.legs[index].ball.centre(t)));
    what + " " + &tr!("It is first touched at t = {t}, from {centre}.", t, centre)
}

/// The note on a ball that starts clear of the mesh, but behind the nearest face.
fn wholly_behind(run: &SweepRun) -> Option<Diagnosis> {
    let first = run.legs.first().filter(|leg| !leg.sweep.started_overlapping)?;
    let (tree, ball) = (&run.input.surface.tree, Motion::from(first.ball));
    let Nearest { face, distance, .. } =
        tree.nearest(&ball).filter(|nearest| nearest.side == Side::Behind)?;

    // Being near the back of a free-standing wall is no fault in a ball that lands on the floor. So
    // the note is only for a ball that hits nothing, or that moves further behind the face.
    let moves_further_behind = ball.toward(ball.v.dot(tree.mesh().faces()[face].n)).is_ok();
    (moves_further_behind || !first.sweep.hit()).then(|| {
        let note = tr!(
            "The ball starts wholly behind {face}, the nearest, with its centre {distance} from it. Only fronts stop a ball: it may have got there on an earlier move, or the face may be flipped.", face = with_place(run, face), distance = short(distance)
        );
        Diagnosis { notes: vec![note], surprise: Some(STARTS_TOO_FAR_IN), faces: vec![face] }
    })
}

/// A face's number, its triangle's, and its place in the mesh file.
fn with_place(run: &SweepRun, face: usize) -> String {
    let surface = &run.input.surface;
    let triangle = surface.triangle_holding(Feature::Face(face));
    let place = places::in_parentheses(surface.place(triangle));
    surface.name(Feature::Face(face), triangle) + &place
}
