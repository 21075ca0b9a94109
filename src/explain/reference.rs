//! Every step id and value name. Tests hold this table to the algorithms, and the docs to it.

use super::Subject;
use crate::{
    input::{
        problem::Problem,
        text::{brief, suggest},
    },
    scene::Kind,
};

/// A step's id, with the names of the values that it can give.
pub type Entry = (&'static str, &'static [&'static str]);

pub const VECTORS: &[Entry] = &[
    ("length", &["length"]),
    ("difference", &["difference"]),
    ("dot", &["dot"]),
    ("cross", &["cross"]),
];

pub const SEGMENTS: &[Entry] = &[
    ("denominator", &["d"]),
    ("parallel", &["position"]),
    ("na", &["num_a", "na"]),
    ("na_range", &[]),
    ("nb", &["num_b", "nb"]),
    ("nb_range", &["position"]),
    ("point", &["p0", "position"]),
    ("position", &["num_b", "nb", "position"]),
    ("zero_length", &[]),
    ("collinear", &["side", "position"]),
    ("overlap", &["from", "to", "position"]),
    ("overflow", &["position"]),
];

pub const POLYGON: &[Entry] = &[
    ("ray", &["count"]),
    ("straddle", &[]),
    ("boundary", &[]),
    ("side", &["side", "count"]),
    ("parity", &["count", "kind"]),
];

pub const SWEEP: &[Entry] = &[
    ("start", &["v", "alpha"]),
    ("box", &["t"]),
    ("face.normal", &["n"]),
    ("face.facing", &["v_dot_n"]),
    ("face.distance", &["dist"]),
    ("face.time", &["t"]),
    ("face.contact", &["centre", "contact"]),
    ("face.inside", &["side_0", "side_1", "side_2"]),
    ("edge.facing", &["v_dot_n"]),
    ("edge.project", &["e", "v", "w"]),
    ("edge.quadratic", &["a", "b", "c"]),
    ("edge.root", &["disc", "t", "t_exit"]),
    ("edge.between", &["centre", "s", "contact"]),
    ("edge.nearest", &[]),
    ("vertex.facing", &["v_dot_n"]),
    ("vertex.quadratic", &["w", "a", "b", "c"]),
    ("vertex.root", &["disc", "t", "t_exit", "contact"]),
    ("vertex.nearest", &[]),
    ("compare", &["alpha"]),
    ("contacts", &["alpha", "contacts", "tests", "centre"]),
    ("average", &["surface_normal", "contact_normal"]),
    ("bounce", &["rest", "rebound"]),
    ("end", &["end"]),
];

/// The values that are words, with every word that each can be.
pub fn words(kind: &Kind, name: &str) -> &'static [&'static str] {
    match (kind, name) {
        (Kind::Segments(_), "position") => &[
            "crossing",
            "t_junction",
            "shared_endpoint",
            "outside_one",
            "outside_both",
            "parallel",
            "collinear_overlap",
            "collinear_apart",
            "zero_length",
            "overflow",
        ],
        (Kind::Segments(_), "kind") => &["point", "overlap", "none", "overflow"],
        (Kind::Polygon { .. }, "kind") => &["inside", "outside", "boundary"],
        (Kind::Vectors { .. }, "turn") => &["left", "right", "parallel"],
        (Kind::Sweep(_), "feature") => &["face", "edge", "vertex", "none"],
        (Kind::Sweep(_), "hit" | "started_overlapping") => &["true", "false"],
        _ => &[],
    }
}

/// The names of the values that an outcome can hold.
pub fn answer_of(kind: &Kind) -> &'static [&'static str] {
    match kind {
        Kind::Vectors { .. } => &["dot", "cross", "turn"],
        Kind::Segments(_) => &["kind", "position", "point", "from", "to"],
        Kind::Polygon { .. } => &["kind", "count"],
        Kind::Sweep(_) => &[
            "hit",
            "feature",
            "alpha",
            "contact",
            "surface_normal",
            "contact_normal",
            "contacts",
            "started_overlapping",
            "legs",
            "end",
        ],
    }
}

/// The step's value that a value of the answer comes from.
pub fn twin(name: &str) -> Option<&'static str> {
    match name {
        "point" => Some("p0"),
        "alpha" => Some("t"),
        "end" => Some("centre"),
        _ => None,
    }
}

/// What the names mean that one is likely to give in place of another.
pub const MEANINGS: &[(&str, &str)] = &[
    ("d", "the denominator"),
    ("num_a", "the numerator, before dividing by `d`"),
    ("num_b", "the numerator, before dividing by `d`"),
    ("na", "the place along `a`"),
    ("nb", "the place along `b`"),
    ("dot", "the dot product"),
    ("cross", "the cross product"),
    ("dist", "the distance from the centre to the plane"),
    ("t", "the time of the first touch"),
    ("t_exit", "the exit root, when the ball would come out again"),
    ("s", "the place along the edge"),
    ("centre", "where the centre is"),
    ("contact", "the point that the ball touches"),
    ("surface_normal", "the normal of the triangles"),
    ("contact_normal", "the direction from the contact to the centre"),
    ("rest", "the rest of the path, before it is mirrored"),
];

pub fn steps_of(kind: &Kind) -> &'static [Entry] {
    match kind {
        Kind::Vectors { .. } => VECTORS,
        Kind::Segments(_) => SEGMENTS,
        Kind::Polygon { .. } => POLYGON,
        Kind::Sweep(_) => SWEEP,
    }
}

/// Refuses an id that this kind of scene never has.
pub fn check_id(kind: &Kind, id: &str) -> Result<(), Problem> {
    let mut ids = steps_of(kind).iter().map(|&(id, _)| id);
    let help = suggest(id, ids.clone());
    ids.find(|&known| known == id)
        .map(drop)
        .ok_or_else(|| Problem::new(format!("there is no step `{}`", brief(id)), help))
}

/// Whether a step with this id could be among the subject's steps.
pub(super) fn belongs(id: &str, subject: Subject) -> bool {
    match (id.split_once('.'), subject.numbered()) {
        (Some((noun, _)), numbered) => numbered.is_some_and(|(own, _)| own == noun),
        (None, Some((noun, _))) => {
            id == noun || ["compare", "straddle", "boundary", "side"].contains(&id)
        }
        (None, None) => true,
    }
}
