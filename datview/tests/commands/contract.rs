//! What datview's releases have promised. The promises are in `tests/contract`.

use acdream_tests::{contract::Program, corpus};

fn datview() -> Program {
    Program::new(env!("CARGO_BIN_EXE_datview"))
}

#[test]
fn flags_variables_exit_codes_and_json_are_kept() {
    datview().assert_keeps("datview.txt");
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn every_type_of_record_keeps_its_name_and_fields() {
    datview().with("CONFORMANCE", &corpus::path("").to_string_lossy()).assert_keeps("records.txt");
}
