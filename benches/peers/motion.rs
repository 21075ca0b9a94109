//! The time to make one frame of a motion, on every built-in scene and on a level.
//!
//! A frame of a motion is what a key also makes: `>` moves what plays, and `]` turns the camera.

use std::process::Command;

use crate::{
    program::{BINARY, RIGHT, Stepper},
    shown,
};

/// A short move beside a wall in the dungeon that comes with Recast. `GEOSTEP_LEVEL` names that file.
const MOVE: [&str; 3] = [
    "--set=radius=0.4",
    "--set=p0=-10.9056,10.5358,-24.4275",
    "--set=p1=-10.9129,10.3581,-24.4938",
];

pub fn run() {
    let list = Command::new(BINARY).args(["list", "--json"]).output().unwrap();
    let list: serde_json::Value = serde_json::from_slice(&list.stdout).unwrap();
    let scenes = list["scenes"].as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap());
    let level = std::env::var("GEOSTEP_LEVEL").ok();
    for pixels in [None, Some("kitty"), Some("sixel"), Some("iterm2")] {
        let name = pixels.unwrap_or("braille");
        let times = scenes.clone().map(|scene| (slowest(&[scene], pixels), scene));
        let (time, scene) = times.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        println!("{:<28} {:>10}   {scene}", format!("a frame, {name}"), shown(time));
        if let Some(level) = &level {
            let time = slowest(&[&[level.as_str()], &MOVE[..]].concat(), pixels);
            println!("{:<28} {:>10}   the level", format!("a frame, {name}"), shown(time));
        }
    }
}

/// Of playing and turning, at the first step and at the winner's third, which has the most pictures.
fn slowest(arguments: &[&str], pixels: Option<&str>) -> f64 {
    let mut stepper = Stepper::open(arguments, pixels);
    let mut slowest: f64 = 0.0;
    for way in [String::new(), format!("vw{RIGHT}{RIGHT}")] {
        stepper.try_press(&way);
        for key in [">", "]"] {
            let mut times: Vec<_> = (0..5).map_while(|_| stepper.try_press(key)).collect();
            times.sort_by(f64::total_cmp);
            slowest = slowest.max(times.get(times.len() / 2).copied().unwrap_or(0.0));
        }
    }
    slowest
}
