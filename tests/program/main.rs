//! Tests that run the `geostep` binary.
#![cfg(feature = "app")]

mod commands;
mod grade;
mod imports;
mod meshes;
mod terminal;
mod version_1;
