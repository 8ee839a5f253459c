//! What logscope's releases have promised. The promises are in `tests/contract`.

use acdream_engine::sandbox::SandboxFiles;
use acdream_tests::{contract::Program, corpus};

fn logscope() -> Program {
    Program::new(env!("CARGO_BIN_EXE_logscope"))
}

#[test]
fn flags_exit_codes_and_json_are_kept() {
    let logscope = logscope();
    SandboxFiles::usual().write_to(&logscope.folder().join("town")).unwrap();
    logscope.assert_keeps("logscope.txt");
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn every_captured_message_keeps_its_name_and_fields() {
    logscope().with("CONFORMANCE", &corpus::path("").to_string_lossy()).assert_keeps("messages.txt");
}
