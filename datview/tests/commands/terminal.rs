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

#[test]
fn a_dat_that_is_cut_short_under_browse_leaves_the_terminal_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    acdream_engine::sandbox::SandboxFiles::usual().write_to(folder.path()).unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_datview"));
    command.args(["browse", "0E00000E", "--dats"]).arg(folder.path());
    let browser = InTerminal::start(command);
    std::fs::File::create(folder.path().join("client_portal.dat")).unwrap();
    assert_eq!(browser.end_by_typing("u"), Some(1));
}
