//! A scene as the text of a file that loads to the same numbers.

use std::path::{Component, Path, PathBuf};

use super::{Kind, Scene, Throw};
use crate::input::{Quantity, surface::Origin};

impl Scene {
    /// The file's text, given the `folder` that it will be in.
    pub fn to_ron(&self, folder: &Path) -> String {
        let named = |count: usize| {
            self.inputs().take(count).map(|(name, q)| format!("{name}: {}", q.to_ron()))
        };
        let (kind, mut fields): (_, Vec<_>) = match &self.kind {
            Kind::Vectors { .. } => ("Vectors", named(2).collect()),
            Kind::Segments(_) => ("Segments", named(4).collect()),
            Kind::Polygon { points, .. } => {
                let points = list("points", points.iter().map(|&p| Quantity::from(p).to_ron()));
                ("Polygon", [points].into_iter().chain(named(1)).collect())
            }
            Kind::Sweep(throw) => ("Sweep", named(3).chain(throw_fields(throw, folder)).collect()),
        };
        if !self.marks.is_empty() {
            let like = self.inputs().next().map_or(Quantity::Number(0.0), |(_, first)| first);
            let mark = |(name, at): &(String, _)| {
                format!("{}: {}", quoted(name), like.moved_to(*at).to_ron())
            };
            fields.push(format!(
                "marks: {{{}}}",
                self.marks.iter().map(mark).collect::<Vec<_>>().join(", ")
            ));
        }
        if !self.title.is_empty() {
            fields.insert(0, format!("title: {}", quoted(&self.title)));
        }
        format!("{kind}(\n    version: 1,\n    {},\n)\n", fields.join(",\n    "))
    }
}

fn throw_fields(throw: &Throw, folder: &Path) -> Vec<String> {
    let mut fields = match &throw.surface.origin {
        Origin::Lists { vertices, triangles } => vec![
            list("vertices", vertices.iter().map(|&p| Quantity::from(p).to_ron())),
            list("triangles", triangles.iter().map(|[a, b, c]| format!("({a}, {b}, {c})"))),
        ],
        Origin::File(path) => {
            vec![format!("mesh: {}", quoted(&relative(path, folder).to_string_lossy()))]
        }
    };
    fields.extend(throw.surface.two_sided.then(|| "two_sided: true".to_owned()));
    fields.extend((throw.bounces != 0).then(|| format!("bounces: {}", throw.bounces)));
    fields.extend((throw.damping != 1.0).then(|| format!("damping: {}", throw.damping)));
    fields.extend(throw.boxes.then(|| "boxes: true".to_owned()));
    fields
}

fn list(name: &str, items: impl Iterator<Item = String>) -> String {
    let rows: Vec<_> = items.collect::<Vec<_>>().chunks(4).map(|row| row.join(", ")).collect();
    match rows.as_slice() {
        [] | [_] => format!("{name}: [{}]", rows.concat()),
        _ => format!("{name}: [\n        {},\n    ]", rows.join(",\n        ")),
    }
}

/// The text as a RON string.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// The way from `folder` to `file`, so that the two can be moved or shared together.
pub fn relative(file: &Path, folder: &Path) -> PathBuf {
    let (Ok(file), Ok(folder)) = (file.canonicalize(), folder.canonicalize()) else {
        return file.to_owned();
    };
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    if shared <= 1 {
        return file;
    }
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(file.components().skip(shared)).collect()
}
