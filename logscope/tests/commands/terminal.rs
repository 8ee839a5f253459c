//! The interface in a real terminal.

use acdream_tests::terminal::InTerminal;

#[test]
fn the_interface_ends_on_a_key_a_signal_or_the_closing_of_its_terminal() {
    let log = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&log, super::BLOCKED).unwrap();
    for end in [InTerminal::quit, InTerminal::terminate, InTerminal::close] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_logscope"));
        command.arg(log.path());
        assert_eq!(end(InTerminal::start(command)), Some(0));
    }
}
