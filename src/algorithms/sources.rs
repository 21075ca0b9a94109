//! The values that each step of the algorithms in Rust gives, and what they are worked out from.
//! [`Sources`] has the notation.
//!
//! A test changes every input that a value is not said to rest on, and holds the value to stay.

use crate::steps::Sources;

pub const VECTORS: Sources = &[
    ("length", "length", "u"),
    ("difference", "difference", "w u"),
    ("dot", "dot", "u w"),
    ("cross", "cross", "u w"),
    ("answer", "turn", "cross"),
];

pub const SEGMENTS: Sources = &[
    ("denominator", "d", "p2 p1 p4 p3"),
    ("parallel", "position", "d"),
    ("na", "num_a", "p4 p3 p1"),
    ("na", "na", "num_a d"),
    ("nb position", "num_b", "p2 p1 p3"),
    ("nb position", "nb", "num_b d"),
    ("point", "p0", "p1 na p2"),
    ("position nb_range point", "position", "na nb"),
    ("collinear", "side", "p2 p1 p3 p4"),
    ("collinear", "position", "side"),
    ("overlap", "from to position", "p1 p2 p3 p4"),
    ("overflow", "position", "p1 p2 p3 p4"),
    ("answer", "kind", "position"),
    ("answer", "point", "p0|from|p1 p0|from|p2 p0|from|p3 p0|from|p4"),
];

pub const POLYGON: Sources = &[
    ("ray", "count", ""),
    ("side", "side", "A B query"),
    ("side", "count", "earlier:count side"),
    ("parity", "count", "earlier:count"),
    ("parity", "kind", "earlier:count"),
];

/// A sweep and a flight have the same legs.
pub const BALL: Sources = &[
    ("", "p0", "start:freed|before:centre|before:p0|input:p0"),
    ("", "r", "input:radius"),
    (
        "",
        "velocity",
        "falling|before:after|before:kept|before:wanted|before:falling|input:velocity",
    ),
    // Before a leg.
    ("gravity", "before", "velocity"),
    ("gravity", "falling", "before gravity rate"),
    ("push_out", "depth push", "p0 r mesh"),
    ("push_out", "freed", "p0 push"),
    ("touching", "centre", "p0"),
    ("touching", "touching n1 n2 n3", "p0 r mesh"),
    ("wanted", "time_left", "before:time_left before:alpha"),
    ("wanted", "wanted", "input:p1 velocity|input:p0 time_left"),
    ("slide.plane", "removed", "wanted n1 n2 n3"),
    ("slide.plane", "kept", "wanted removed"),
    ("slide.crease", "crease", "n1 n2 n3"),
    ("slide.crease", "kept", "wanted crease"),
    ("slide.crease", "removed", "wanted kept"),
    ("slide.corner", "kept", ""),
    ("slide.corner", "removed", "wanted"),
    ("rebound", "impact", "removed"),
    ("rebound", "bounce", "restitution impact wanted gravity rate p0"),
    ("friction", "grip", "friction impact|removed bounce"),
    ("friction", "slowed", "grip kept"),
    ("velocity", "after", "slowed|kept|wanted bounce"),
    ("settle", "weight", "after|kept gravity rate time_left n1 n2 n3"),
    ("start", "v", "after|kept|wanted|falling|before:rebound|input:p1 p0 time_left rate"),
    ("start", "alpha", ""),
    ("box", "t", "p0 v r mesh"),
    ("triangle", "gap", "p0 start:v r mesh"),
    // The three tests.
    ("face.normal", "n", "B A C"),
    ("face.facing", "v_dot_n", "v n"),
    ("face.distance", "dist", "p0 A n"),
    ("face.time", "t", "dist r v_dot_n"),
    ("face.contact edge.between", "centre", "p0 t start:v"),
    ("face.contact", "contact", "centre r n"),
    ("face.inside", "side_0", "n B A contact"),
    ("face.inside", "side_1", "n C B contact"),
    ("face.inside", "side_2", "n A C contact"),
    ("edge.facing vertex.facing", "v_dot_n", "v mesh"),
    ("edge.project", "e", "B A"),
    ("edge.project", "v", "v e"),
    ("edge.project", "w", "p0 A e"),
    ("vertex.quadratic", "w", "p0 V"),
    ("edge.quadratic vertex.quadratic", "a", "v"),
    ("edge.quadratic vertex.quadratic", "b", "w v"),
    ("edge.quadratic vertex.quadratic", "c", "w r"),
    ("edge.root vertex.root", "disc", "b a c"),
    ("edge.root vertex.root", "t t_exit", "b disc a"),
    ("edge.between", "s", "centre A e B"),
    ("edge.between", "contact", "A s B"),
    ("vertex.root", "contact", "V"),
    // After them.
    ("compare contacts", "alpha", "first:t"),
    ("contacts", "contacts", "winners:t|alpha"),
    ("contacts", "tests", "mesh"),
    ("contacts", "centre", "p0 alpha v"),
    ("average", "surface_normal", "winners:n|mesh"),
    ("average", "contact_normal", "centre winners:contact"),
    ("bounce", "rest", "alpha v"),
    ("bounce", "rebound", "damping rest contact_normal"),
    ("round", "stored", "p0 alpha v"),
    ("end", "end", "p0 alpha v"),
    ("end", "legs rest_frame", ""),
    ("end", "end_velocity", "after|kept|wanted|velocity"),
    ("end", "end_depth", "end r mesh"),
    (
        "end",
        "right_end",
        "input:p0 input:p1 input:velocity r mesh gravity rate restitution friction",
    ),
    ("answer", "hit", "alpha"),
    ("answer", "feature", "winners:t|alpha"),
    ("answer", "started_overlapping", "p0 r mesh"),
    ("answer", "end", "p0 alpha v"),
    ("answer", "state", "end end_velocity"),
];
