//! `geostep replay` on the log of walks through a level, and on one that is ten times as long.

use std::{fs, process::Command};

use crate::{
    best,
    level::{Level, RADIUS, WALKS},
    program::BINARY,
    report, seconds,
};

pub fn run() {
    let Ok(path) = std::env::var("GEOSTEP_LEVEL") else {
        return println!("replay: set GEOSTEP_LEVEL to an OBJ file");
    };
    let (level, folder) = (Level::read(&path), tempfile::tempdir().unwrap());
    let centres = (0..WALKS).flat_map(|seed| level.walk(seed, true)).map(|stride| stride.end());
    let rows: Vec<_> =
        centres.map(|p| format!("pos ({:.5}, {:.5}, {:.5})\n", p.x, p.y, p.z)).collect();
    let logs = [100_000, 1_000_000].map(|count| {
        let log = folder.path().join(format!("{count}.log"));
        fs::write(&log, rows.iter().cycle().take(count).cloned().collect::<String>()).unwrap();
        log
    });
    let replay = |log| {
        let mut command = Command::new(BINARY);
        command.args(["replay", &path]).arg(log).args(["--radius", &RADIUS.to_string()]);
        seconds(|| assert!(command.output().unwrap().status.success()))
    };
    report("replay a log", ["100k", "1M"], best(3, || logs.each_ref().map(replay)));
}
