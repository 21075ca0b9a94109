//! What is wrong with a mesh, and why a ball went through it. Only the program asks these questions.

pub mod defects;
pub mod passage;
#[cfg(test)]
mod tests;
