//! The part of a glTF file's JSON that shapes depend on. Materials and images are not even parsed.

use std::path::Path;

use gltf::json;
use serde::{Deserialize, de::DeserializeOwned};

use super::{container::Chunks, damaged};
use crate::input::{limits, problem::Problem, text::brief};

/// How the names of the extensions start that a file may require, and still be read rightly.
const HARMLESS: [&str; 9] = [
    "KHR_mesh_quantization",
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "MSFT_texture_",
    "KHR_lights_",
    "EXT_lights_",
    "KHR_techniques_",
    "KHR_animation_",
];

/// Even where this is optional, all but one of the copies would be missing without it.
const INSTANCING: &str = "EXT_mesh_gpu_instancing";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Document {
    pub scene: Option<usize>,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<json::Node>,
    pub meshes: Vec<json::Mesh>,
    pub accessors: Vec<json::Accessor>,
    pub buffer_views: Vec<json::buffer::View>,
    pub buffers: Vec<json::Buffer>,
    extensions_used: Vec<String>,
}

/// The crate's own type refuses a scene without nodes, which Blender writes for an empty one.
#[derive(Deserialize)]
pub(super) struct Scene {
    #[serde(default)]
    pub nodes: Vec<usize>,
}

/// What is read first, as it may explain why the rest cannot be.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Preamble {
    asset: Asset,
    #[serde(default)]
    extensions_required: Vec<String>,
}

#[derive(Deserialize)]
struct Asset {
    version: String,
}

impl Document {
    pub fn parse(path: &Path, chunks: &Chunks<'_>) -> Result<Self, Problem> {
        // Each value follows one of these marks, and the data in a URI has none of them.
        limits::gltf_values(memchr::memchr3_iter(b',', b'[', b'{', chunks.json).count())?;
        let preamble: Preamble = from_json(path, chunks)?;
        check_version(&preamble.asset.version)?;
        let is_needed = |name: &&String| !HARMLESS.iter().any(|start| name.starts_with(start));
        if let Some(name) = preamble.extensions_required.iter().find(is_needed) {
            return Err(unread(name));
        }
        let document: Self = from_json(path, chunks)?;
        if document.extensions_used.iter().any(|name| name == INSTANCING) {
            return Err(unread(INSTANCING));
        }
        Ok(document)
    }

    /// The error for data that is not there. A file may be compressed without saying that it has to be.
    pub fn no_data(&self, what: &str) -> Problem {
        let compression = self.extensions_used.iter().find(|name| name.contains("compression"));
        compression.map_or_else(|| damaged(format!("{what} has no data")), |name| unread(name))
    }
}

pub(super) fn check_version(version: &str) -> Result<(), Problem> {
    if version.split('.').next() == Some("2") {
        return Ok(());
    }
    let message = format!("this is version {} of glTF, and only 2 can be read", brief(version));
    Err(Problem::new(message, "export the model as glTF 2.0"))
}

fn unread(extension: &str) -> Problem {
    let uncompressed = "export the model again without compression";
    let (what, help) = match extension {
        name if name.contains("draco") => ("Draco compression", uncompressed),
        name if name.contains("meshopt") => ("meshopt compression", uncompressed),
        name if name.contains("compression") => ("compression", uncompressed),
        INSTANCING => ("GPU instancing", "export the model again with a node for each copy"),
        _ => ("an extension", "export the model again without it"),
    };
    let name = brief(extension);
    Problem::new(format!("the file needs {what} ({name}), which geostep does not read"), help)
}

fn from_json<T: DeserializeOwned>(path: &Path, chunks: &Chunks<'_>) -> Result<T, Problem> {
    serde_json::from_slice(chunks.json).map_err(|error| {
        let described = error.to_string();
        let cause = described.rsplit_once(" at line ").map_or(&*described, |(cause, _)| cause);
        // The cause may quote a string of any length.
        let cause: String = cause.chars().take(120).collect();
        let (line, column) = (error.line().max(1), error.column().saturating_sub(1));
        if chunks.is_glb {
            let place = format!("line {line}, column {}", column + 1);
            return damaged(format!("the JSON chunk is not valid glTF at {place}: {cause}"));
        }
        let source = chunks.json.split(|&byte| byte == b'\n').nth(line - 1).unwrap_or_default();
        let source = String::from_utf8_lossy(source);
        let problem = damaged(format!("this is not valid glTF: {cause}"));
        problem.on_line(path.display(), line, &source, column..column)
    })
}
