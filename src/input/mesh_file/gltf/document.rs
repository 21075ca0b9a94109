//! The part of a glTF file's JSON that shapes depend on. Materials and images are not even parsed.

use std::path::Path;

use gltf::json;
use serde::{Deserialize, de::DeserializeOwned};

use super::{check_version, container::Chunks, damaged};
use crate::input::{limits, problem::Problem, text::brief};

/// A file may require the extensions whose names start like this. Quantized positions are
/// supported, and the others have no effect on the triangles.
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

/// This extension is refused even where a file calls it optional: ignoring it would lose all but
/// one of the copies of a mesh.
const INSTANCING: &str = "EXT_mesh_gpu_instancing";

/// `serde_json`'s message is cut after this many characters, as it may quote a string of any
/// length.
const LONGEST_CAUSE: usize = 120;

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

/// These fields are read first, as they may explain why the rest of the file cannot be read.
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
        // Counting these marks bounds the memory that parsing takes. Every value in a list or an
        // object follows one, and base64 data has none.
        limits::gltf_values(memchr::memchr3_iter(b',', b'[', b'{', chunks.json).count())?;
        let preamble: Preamble = from_json(path, chunks)?;
        check_version(&preamble.asset.version)?;
        let is_needed = |name: &&String| !HARMLESS.iter().any(|start| name.starts_with(start));
        if let Some(name) = preamble.extensions_required.iter().find(is_needed) {
            return Err(unsupported(name));
        }
        let document: Self = from_json(path, chunks)?;
        if document.extensions_used.iter().any(|name| name == INSTANCING) {
            return Err(unsupported(INSTANCING));
        }
        Ok(document)
    }

    /// The error for data that is not there. A compressed file may list its extension as merely
    /// used and not required, so that is blamed first.
    pub fn no_data(&self, what: &str) -> Problem {
        let compression = self.extensions_used.iter().find(|name| name.contains("compression"));
        compression.map_or_else(|| damaged(format!("{what} has no data")), |name| unsupported(name))
    }
}

fn unsupported(extension: &str) -> Problem {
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
        let cause: String = cause.chars().take(LONGEST_CAUSE).collect();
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
