//! logscope as its users run it.

mod analysis;
mod asking;
mod captures;
mod contract;
mod conversation;
mod effects;
mod gates;
mod honesty;
mod our_logs;
mod samples;
mod scrubbing;
#[cfg(target_os = "linux")]
mod terminal;
mod verdicts;

use serde_json::Value;
use std::process::Output;

fn run(arguments: &[&str], input: impl Into<Vec<u8>>) -> Output {
    assert_cmd::cargo::cargo_bin_cmd!("logscope").args(arguments).write_stdin(input).output().unwrap()
}

#[track_caller]
fn text(arguments: &[&str], input: impl Into<Vec<u8>>) -> String {
    let output = run(arguments, input);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn json_lines(arguments: &[&str], input: impl Into<Vec<u8>>) -> Vec<Value> {
    text(&[arguments, &["--json"]].concat(), input).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn failure(arguments: &[&str], input: impl Into<Vec<u8>>) -> String {
    let output = run(arguments, input);
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

const BLOCKED: &str = include_str!("../../src/tui/blocked.log");

#[test]
fn with_no_terminal_it_prints_the_report() {
    let memo = text(&["report", "-"], BLOCKED);
    assert!(text(&["-"], BLOCKED) == memo && text(&[], BLOCKED) == memo);
    insta::assert_snapshot!(memo);
}

#[test]
fn a_query_keeps_a_record_whole() {
    let found = json_lines(&["query", "-", "bspR<6.5", "or", "hit=yes"], BLOCKED);
    assert_eq!(found.iter().map(|record| record["line"].as_u64().unwrap()).collect::<Vec<_>>(), [11, 19]);
    assert!(found[0]["fields"]["v2_world"] == "(13.0,27.0,2.0)" && found[1]["fields"]["cell2"] == "0x11220002");
    assert_eq!(text(&["query", "-", "[resolve-bldg]"], BLOCKED).lines().count(), 7);
    assert!(failure(&["query", "-", "bspR<"], BLOCKED).contains("a value after it"));
}

#[test]
fn a_shell_completes_the_kinds_that_may_be_allowed() {
    assert!(text(&["--generate", "bash"], "").contains("compgen -W \"doorway child crossing probe-off stuck"));
}

#[test]
fn a_check_fails_on_a_finding_and_on_silence() {
    assert!(failure(&["check", "-"], BLOCKED).contains("line 7: child: 0x80000001 was attached to player"));
    let lenient = ["check", "-", "--allow", "doorway,child,crossing", "--require"];
    assert_eq!(
        text(&[&lenient[..], &["Attach,resolve"]].concat(), BLOCKED),
        "passed: no findings, 2 attach, 32 resolve\n"
    );
    assert!(
        failure(&[&lenient[..], &["attach,propagate"]].concat(), BLOCKED).starts_with("missing evidence: propagate\n")
    );
    assert!(failure(&["check", "-"], "client starting\n").starts_with("missing evidence: any probe\n"));
}

#[test]
fn no_escape_reaches_the_terminal() {
    let log = "[pes] load failed script=0x33000001: \x1b[2J \u{9b}2J \u{202e}\n";
    for command in [&["report", "-"][..], &["query", "-", "[pes]"], &["check", "-"]] {
        for output in [run(command, log), run(&[command, &["--json"]].concat(), log)] {
            let printed = String::from_utf8(output.stdout).unwrap();
            assert!(printed.contains("2J") && !printed.contains(['\x1b', '\u{9b}', '\u{202e}']), "{printed}");
        }
    }
}

#[test]
fn bad_input_is_named() {
    assert!(failure(&["report", "absent.log"], "").starts_with("logscope: absent.log: "));
    assert_eq!(
        failure(&["report", "-"], [0; 5000]),
        "logscope: standard input: it is a binary file, and not a log or a capture\n"
    );
    assert!(failure(&["packets", "-"], BLOCKED).contains("not a pcap or pcapng capture"));
}
