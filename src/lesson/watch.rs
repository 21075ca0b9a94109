//! Notices when a lesson's files are saved. It polls by path, so it works on every file system and
//! with editors that replace a file.

use std::path::PathBuf;

use super::{Loaded, Origin};
use crate::input::file::Stamp;

pub struct Watch {
    origin: Origin,
    files: Vec<(PathBuf, Stamp)>,
}

impl Watch {
    /// Loads the lesson, and watches all that it is made from.
    pub fn start(origin: Origin) -> (Self, Loaded) {
        let mut watch = Self { origin, files: Vec::new() };
        let loaded = watch.load();
        (watch, loaded)
    }

    /// The lesson again, if any of its files has changed.
    pub fn poll(&mut self) -> Option<Loaded> {
        self.files.iter().any(|(path, old)| Stamp::of(path) != *old).then(|| self.load())
    }

    fn load(&mut self) -> Loaded {
        // Stamped before reading, so that a save during a slow load is seen at the next poll.
        let mut stamped: Vec<_> =
            self.files.iter().map(|(path, _)| (path.clone(), Stamp::of(path))).collect();
        let mut paths = Vec::new();
        let loaded = self.origin.load_noting(&mut paths);
        stamped.retain(|(path, _)| paths.contains(path));
        for path in paths {
            if stamped.iter().all(|(known, _)| *known != path) {
                stamped.push((path.clone(), Stamp::of(&path)));
            }
        }
        self.files = stamped;
        loaded
    }
}
