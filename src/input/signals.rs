//! Which signals geostep was started ignoring, as under `nohup`. Installing a handler for one
//! of them would undo that.

use std::{ffi::c_int, fs, process::Command};

/// The `signals` that are not ignored.
pub fn not_ignored(signals: &[c_int]) -> Vec<c_int> {
    let found = cfg!(unix).then(|| from_proc(signals).or_else(|| from_shell(signals)));
    found.flatten().unwrap_or_else(|| signals.to_vec())
}

/// Linux lists the ignored signals as a mask, with signal 1 in the lowest bit.
fn from_proc(signals: &[c_int]) -> Option<Vec<c_int>> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    let mask = u128::from_str_radix(mask.trim(), 16).ok()?;
    Some(signals.iter().copied().filter(|signal| mask >> (signal - 1) & 1 == 0).collect())
}

/// Elsewhere only `unsafe` code could ask the system. But a shell inherits what is ignored, and
/// POSIX lets it trap only the rest.
fn from_shell(signals: &[c_int]) -> Option<Vec<c_int>> {
    let script = "for signal do trap \"echo $signal\" $signal; kill -$signal $$; done";
    let mut shell = Command::new("/bin/sh");
    let output =
        shell.args(["-c", script, "sh"]).args(signals.iter().map(c_int::to_string)).output();
    let output = output.ok().filter(|output| output.status.success())?;
    String::from_utf8_lossy(&output.stdout).lines().map(|line| line.parse().ok()).collect()
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};

    #[test]
    fn the_shell_agrees_with_the_kernel() {
        let signals = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP];
        assert_eq!(super::from_shell(&signals).unwrap(), super::from_proc(&signals).unwrap());
    }
}
