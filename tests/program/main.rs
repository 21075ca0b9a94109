//! Tests that run the `geostep` binary.
#![cfg(feature = "app")]

mod grade;
mod meshes;
