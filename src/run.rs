//! An algorithm with its inputs: read, saved, run, and looked at one step at a time.

mod address;
mod callees;
mod exercises;
mod history;
mod load;
mod outcome_map;
mod parse;
mod search;
mod stage;
#[cfg(test)]
mod tests;
mod trace;
mod tree;

use std::{
    path::{Path, PathBuf},
    rc::Rc,
};

use include_dir::{Dir, include_dir};

pub use address::Address;
pub use callees::library;
pub use exercises::{Exercise, TASKS, function_name};
pub use load::{
    around_mesh, built_in, built_in_ids, built_in_text, built_in_titles, load, load_file,
    mesh_named,
};
pub use outcome_map::OutcomeMap;
pub use parse::{parse, parse_node};
pub use search::{Found, Search, Until};
pub use stage::{Stage, Viewpoint};
pub use trace::Trace;

pub use crate::steps::Position;
use crate::{
    geometry::DVec3,
    input::{Input, Inputs, save::quoted},
    language,
    mesh::Surface,
    source::{Quantity, file},
    steps::{Algorithm, Spec},
};

/// The fields that every kind of scene has.
pub const COMMON: [&str; 4] = ["title", "summary", "marks", "version"];

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scenes");

/// Cloning is cheap: lists and meshes are shared.
#[derive(Clone)]
pub struct Scene {
    pub title: String,
    /// A line on what it shows, which may be empty.
    pub summary: String,
    pub algorithm: Rc<dyn Algorithm>,
    pub inputs: Inputs,
    /// Named points that are drawn, and play no part in the algorithm.
    pub marks: Vec<(String, Quantity)>,
}

impl Scene {
    /// A scene with no title and no marks. The values are in the order of the algorithm's fields,
    /// and the settings at the end may be left out.
    pub fn new(algorithm: Rc<dyn Algorithm>, values: impl IntoIterator<Item = Input>) -> Self {
        Self {
            title: String::new(),
            summary: String::new(),
            inputs: Inputs::new(&algorithm.spec().fields, values),
            algorithm,
            marks: Vec::new(),
        }
    }

    /// Whether its algorithm was read from a file, and is not written in Rust.
    pub fn is_algorithm_file(&self) -> bool {
        self.spec().name == language::NAME
    }

    pub fn spec(&self) -> &Spec {
        self.algorithm.spec()
    }

    pub fn mesh_file(&self) -> Option<&Path> {
        self.inputs.surface()?.file()
    }

    /// The other files that it is made from: those beside a glTF level that hold its numbers, and
    /// an algorithm file's levels and the files that it calls.
    pub fn companion_files(&self) -> Vec<PathBuf> {
        let levels = || self.inputs.0.iter().filter_map(|(_, input)| input.level());
        let companions = levels().chain(self.inputs.surface()).flat_map(Surface::companions);
        let files = levels().filter_map(Surface::file).chain(companions.map(PathBuf::as_path));
        files.map(Path::to_owned).chain(self.algorithm.files()).collect()
    }

    pub fn mark(&self, name: &str) -> Option<Quantity> {
        self.marks.iter().find(|(mark, _)| mark == name).map(|&(_, at)| at)
    }

    /// The marks, each with its place in the world.
    pub fn marked(&self) -> impl Iterator<Item = (&str, DVec3)> {
        self.marks.iter().filter_map(|(name, at)| Some((name.as_str(), at.point()?)))
    }

    /// The text of a file that loads to the same numbers, given the `folder` that it will be in.
    pub fn to_ron(&self, folder: &Path) -> String {
        let mut fields = vec!["version: 1".to_owned()];
        let texts = [("title", &self.title), ("summary", &self.summary)];
        let texts = texts.into_iter().filter(|(_, text)| !text.is_empty());
        fields.extend(texts.map(|(name, text)| format!("{name}: {}", quoted(text))));
        fields.extend(self.algorithm.fields_to_ron(self.inputs.to_ron(folder)));
        let marks =
            self.marks.iter().map(|(name, at)| format!("{}: {}", quoted(name), at.to_ron()));
        let marks = marks.collect::<Vec<_>>().join(", ");
        fields.extend((!marks.is_empty()).then(|| format!("marks: {{{marks}}}")));
        format!("{}(\n    {},\n)\n", self.spec().name, fields.join(",\n    "))
    }

    /// The folder of the files that it calls, if it calls any. A copy of it works only there.
    pub fn folder_of_callees(&self) -> Option<PathBuf> {
        Some(file::folder_of(self.algorithm.files().first()?).to_owned())
    }
}
