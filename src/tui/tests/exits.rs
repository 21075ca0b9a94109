//! A panic gives the terminal back. The program cannot be made to panic, so the test runs itself
//! again in a pseudo-terminal, and panics there.

use std::io::Read;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::tui::terminal::Takeover;

#[test]
fn a_panic_restores_the_terminal_before_its_message() {
    if std::env::var_os("GEOSTEP_TEST_CHILD").is_some() {
        let _takeover = Takeover::new().unwrap();
        panic!("on purpose");
    }
    let pty = native_pty_system().openpty(PtySize { rows: 60, ..PtySize::default() }).unwrap();
    let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
    command.args(["a_panic_restores_the_terminal", "--nocapture"]);
    command.env("GEOSTEP_TEST_CHILD", "1");
    command.env("RUST_BACKTRACE", "0");
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let mut output = Vec::new();
    // Linux ends the output of a closed terminal with an error.
    pty.master.try_clone_reader().unwrap().read_to_end(&mut output).ok();
    assert!(!child.wait().unwrap().success());

    let mut terminal = vt100::Parser::new(60, 80, 0);
    terminal.process(&output);
    let screen = terminal.screen();
    assert!(String::from_utf8_lossy(&output).contains("\x1b[?1049h"), "it was never taken over");
    assert!(
        !screen.alternate_screen()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    );
    assert!(screen.contents().lines().any(|line| line == "on purpose"), "{}", screen.contents());
}
