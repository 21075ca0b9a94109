//! Tests of what only the program can reach. Those of the public API are in `tests/geometry`.

mod arithmetic;
mod observers;
