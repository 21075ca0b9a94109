//! The bounds on what a file or an argument may ask for.

use super::problem::Problem;

pub const RON_BYTES: u64 = 64 << 20;
pub const MESH_BYTES: u64 = 1 << 30;
pub const TRIANGLES: usize = 5_000_000;
/// Enough for three of its own for each triangle.
pub const VERTICES: usize = 3 * TRIANGLES;
pub const BOUNCES: u32 = 1_000_000;
/// How deep brackets may nest, in a file and in a formula.
pub const NESTING: usize = 32;
/// The operators of one sum or product.
pub const CHAIN: usize = 64;
/// In characters.
pub const FORMULA_LENGTH: usize = 1000;
pub const NAME_LENGTH: usize = 40;
/// The lines of work on one page or in one step.
pub const WORK_LINES: usize = 40;
/// The steps and loops that an algorithm file lists, and the names that it has.
pub const ALGORITHM_SIZE: usize = 500;
/// The steps that one run of it takes, and the operations in all of them.
pub const RUN_STEPS: usize = 1_000_000;
pub const RUN_OPERATIONS: usize = 100_000_000;

/// Between these sizes, no product in the geometry overflows or underflows.
pub fn coordinate(x: f64) -> Result<f64, Problem> {
    if !x.is_finite() {
        Err(Problem::new("this is not a finite number", "write a number within ±1e30"))
    } else if x.abs() > 1e30 {
        Err(Problem::new(format!("{x:e} is beyond the limit of ±1e30"), "use larger units"))
    } else if x != 0.0 && x.abs() < 1e-100 {
        Err(too_small())
    } else {
        Ok(x + 0.0)
    }
}

/// [`coordinate`] for a number that was `written` as text, where 1e-999 would be read as 0.
pub fn written_coordinate(x: f64, written: &str) -> Result<f64, Problem> {
    let digits = || written.bytes().take_while(|byte| !byte.eq_ignore_ascii_case(&b'e'));
    if x == 0.0 && digits().any(|byte| matches!(byte, b'1'..=b'9')) {
        return Err(too_small());
    }
    coordinate(x)
}

fn too_small() -> Problem {
    Problem::new("this is nearer to 0 than the limit of 1e-100", "write 0, or use smaller units")
}

pub fn radius(r: f64) -> Result<f64, Problem> {
    if coordinate(r)? > 0.0 {
        return Ok(r);
    }
    Err(Problem::new("the radius must be greater than 0", "give the ball a size, such as 0.5"))
}

pub fn bounces(n: f64) -> Result<f64, Problem> {
    if n.fract() == 0.0 && (0.0..=f64::from(BOUNCES)).contains(&n) {
        return Ok(n);
    }
    let message = "bounces must be a whole number from 0 to the limit of a million";
    Err(Problem::new(message, format!("write a number from 0 to {BOUNCES}")))
}

/// How often a loop repeats.
pub fn times(n: f64) -> Result<usize, Problem> {
    if n.fract() == 0.0 && n >= 0.0 {
        return Ok(n as usize);
    }
    Err(Problem::new("`times` must be a whole number", "write a number such as 20"))
}

pub fn run_too_long() -> Problem {
    let message = "this run goes over the limit of a million steps, or of 100 million operations";
    Problem::new(message, "repeat less often, use shorter lists, or leave the loop with Stop")
}

pub fn damping(share: f64) -> Result<f64, Problem> {
    if (0.0..=1.0).contains(&share) {
        return Ok(share);
    }
    let help = "it is the share of the path that a bounce keeps: 1 for all, 0.5 for half";
    Err(Problem::new("damping must be from 0 to 1", help))
}

/// The textbook routine's cut-off.
pub fn epsilon(cut_off: f64) -> Result<f64, Problem> {
    if coordinate(cut_off)? >= 0.0 {
        return Ok(cut_off);
    }
    Err(Problem::new("epsilon cannot be negative", "write 0 for no cut-off, or a size like 1e-5"))
}

pub fn triangles(count: usize) -> Result<(), Problem> {
    if count <= TRIANGLES { Ok(()) } else { Err(mesh_too_large("5 million triangles")) }
}

pub fn vertices(count: usize) -> Result<(), Problem> {
    if count <= VERTICES { Ok(()) } else { Err(mesh_too_large("15 million vertices")) }
}

fn mesh_too_large(limit: &str) -> Problem {
    let help = "export only the part of the level that is near the ball";
    Problem::new(format!("the mesh is over the limit of {limit}"), help)
}
