//! Gates that are made to fail, and the named checks of scripts.

use acdream_tests::contract::Program;
use serde_json::Value;

fn botctl() -> Program {
    Program::new(env!("CARGO_BIN_EXE_botctl"))
}

/// The exit code, and the names of the checks that failed.
fn failed(botctl: &Program, line: &str) -> (i32, Vec<String>) {
    let output = botctl.run(line);
    let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    assert_eq!(report["passed"], output.status.success());
    let checks = report["checks"].as_array().unwrap().iter().filter(|check| check["passed"] == false);
    (output.status.code().unwrap(), checks.map(|check| check["name"].as_str().unwrap().into()).collect())
}

#[test]
fn each_gate_fails_with_a_fault() {
    let botctl = botctl();
    let (code, checks) = failed(&botctl, "gate doorways 0x0125 --fault --json");
    assert!(code == 1 && checks.len() == 1 && checks[0].starts_with("doorway 0x0125"), "{checks:?}");
    let (code, checks) = failed(&botctl, "gate equip-crossing --fault --json");
    assert_eq!((code, checks[0].as_str()), (1, "log in"));
}

#[test]
fn a_scripts_checks_are_reported_however_it_ends() {
    let botctl = botctl();
    for (source, expected) in [
        ("print('hello') check('sums', 1 + 1 == 2)", &[][..]),
        ("check('a < b & \"c\"', false, 'it was \\27[2J') check('later', true)", &["a < b & \"c\""]),
        ("check('first', true) error('oops')", &["the script runs to its end"]),
        ("print('nothing')", &["evidence"]),
    ] {
        std::fs::write(botctl.folder().join("checks.lua"), source).unwrap();
        let (code, checks) = failed(&botctl, "run checks.lua --fast --json --junit report.xml");
        assert!(code == i32::from(!expected.is_empty()) && checks == expected, "{source}: {checks:?}");

        let xml = std::fs::read_to_string(botctl.folder().join("report.xml")).unwrap();
        let document = roxmltree::Document::parse(&xml).unwrap();
        let failures = document.descendants().filter(|node| node.has_tag_name("failure"));
        assert!(failures.map(|node| node.parent().unwrap().attribute("name").unwrap()).eq(expected.iter().copied()));
    }
    assert_eq!(botctl.run("run checks.lua --fast --junit checks.lua").status.code(), Some(2));
    std::fs::write(botctl.folder().join("checks.lua"), "check('plain', false)").unwrap();
    let output = botctl.run("run checks.lua --fast");
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b"FAIL  plain\n"[..]));
}
