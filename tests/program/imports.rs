//! A module imports only from those above it.

use std::{fs, path::Path};

const LAYERS: [&[&str]; 13] = [
    &["geometry"],
    &["diagnosis", "figure"],
    &["input"],
    &["explain"],
    &["formula"],
    &["sketch"],
    &["algorithms"],
    &["scene"],
    &["code", "golf", "replay"],
    &["lesson"],
    &["tui", "export", "grade", "new"],
    &["check"],
    &["cli"],
];

fn source(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap_or_default(),
    }
}

/// The first segment of every path that starts at `crate::`, in groups too.
fn imported(text: &str) -> Vec<String> {
    let first =
        |path: &str| path.trim().chars().take_while(|c| c.is_alphanumeric()).collect::<String>();
    let mut names = Vec::new();
    for path in text.split("crate::").skip(1) {
        names.push(first(path));
        let mut depth = 0;
        for (at, c) in path.char_indices().take_while(|_| path.starts_with('{')) {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (0, _) => break,
                (1, '{' | ',') => names.push(first(&path[at + 1..])),
                _ => {}
            }
        }
    }
    names
}

#[test]
fn imports_run_one_way() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let layer = |name: &str| LAYERS.iter().position(|layer| layer.contains(&name));
    for module in LAYERS.concat() {
        let names =
            imported(&(source(&src.join(module)) + &source(&src.join(format!("{module}.rs")))));
        assert!(names.iter().any(|name| layer(name).is_some()), "no import was found in {module}");
        for name in names {
            assert!(name == module || layer(&name) < layer(module), "{module} imports {name}");
        }
    }
}
