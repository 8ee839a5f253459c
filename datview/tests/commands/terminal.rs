//! `browse` in a real terminal.

use acdream_tests::terminal::InTerminal;

#[test]
fn browse_ends_on_a_key_a_signal_or_the_closing_of_its_terminal() {
    for end in [InTerminal::quit, InTerminal::terminate, InTerminal::close] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_datview"));
        command.args(["browse", "--dats"]).arg(super::town());
        assert_eq!(end(InTerminal::start(command)), Some(0));
    }
}
