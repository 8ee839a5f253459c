//! Exit code 0 means that all was read, understood and written, and counts are true.

use super::{BLOCKED, failure, json_lines, run, text};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

const HEALTHY: &str = "[child-cell] parent=0x50000001 child=0x7 old=0x0 new=0x1 cause=attach\n\
    equipment: attached child=0x7 parent=0x50000001 location=Shield placement=Shield\n";

fn file_of(contents: impl AsRef<[u8]>) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, contents).unwrap();
    file
}

fn logscope(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_logscope"));
    command.args(arguments);
    command
}

#[test]
fn every_command_says_what_it_could_not_read_and_check_fails() {
    let mut log = HEALTHY.repeat(40).into_bytes();
    log.extend(HEALTHY.encode_utf16().flat_map(u16::to_le_bytes));
    assert!(failure(&["check", "-"], log.clone()).starts_with("line 81: unreadable: 3 lines could not be read"));
    assert!(text(&["check", "-", "--allow", "unreadable"], log.clone()).starts_with("passed"));
    let healthy = file_of(HEALTHY);
    let healthy = healthy.path().to_str().unwrap();
    for command in [&["report", "-"][..], &["query", "-", "0x7"], &["diff", "-", healthy], &["diff", healthy, "-"]] {
        let output = run(command, log.clone());
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(said.contains("3 lines could not be read"), "{command:?}: {said}");
    }
}

#[test]
fn counts_go_past_the_number_that_is_listed() {
    let faults = |count: u32| -> String {
        let lines = |id| format!("[transit-fail] mover={id:#X}\n[pes] load failed script={id:#X}: bad\n");
        (1..=count).map(lines).collect()
    };
    let before = file_of(faults(25_000));
    let changes = text(&["diff", before.path().to_str().unwrap(), "-"], faults(2500));
    assert_eq!(changes.matches("(25000 before, 2500 after)").count(), 2, "{changes}");
    let said = failure(&["check", "-"], faults(2500));
    assert!(
        ["stuck: 2450 more", "script: 2450 more", "5000 findings"].iter().all(|words| said.contains(words)),
        "{said}"
    );
    assert!(text(&["report", "-"], faults(2500)).matches("and 2499 more like it").count() == 2);
}

#[test]
fn a_filter_that_cannot_mean_anything_is_an_error() {
    for filter in ["hti=yes", "hit=yes or !(hti=yes)"] {
        assert!(failure(&["query", "-", filter], BLOCKED).contains("no record has a field `hti`"));
    }
    let second = file_of(BLOCKED);
    assert!(failure(&["query", "-", "hit=yes", second.path().to_str().unwrap()], BLOCKED).contains("is a file"));
    assert_eq!(json_lines(&["query", "-", "(hit=yes", "or", "bspR>1)", "line>11"], BLOCKED).len(), 1);
    assert_eq!(text(&["query", "-", "obj=0x1"], HEALTHY), "");
    assert_eq!(run(&["query", "-", "[reslove]"], BLOCKED).stderr, b"warning: no record has the tag [reslove]\n");
}

#[test]
fn a_captures_direction_may_be_spelt_as_in_its_json() {
    let capture = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/contract/files/walk.pcap");
    let sent = text(&["query", capture, "dir=c2s"], "");
    assert!(!sent.is_empty() && text(&["query", capture, "direction=c2s"], "") == sent);
    assert!(failure(&["query", capture, "hit=yes"], "").contains("no record has a field `hit`"));
}

#[test]
fn a_query_answers_while_its_pipe_is_still_open() {
    let mut query =
        logscope(&["query", "-", "[child-cell]"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut pipe = query.stdin.take().unwrap();
    pipe.write_all(HEALTHY.as_bytes()).unwrap();
    let answers = BufReader::new(query.stdout.take().unwrap());
    let (sender, receiver) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(answers.lines().next()));
    let answer = receiver.recv_timeout(std::time::Duration::from_secs(120));
    drop(pipe);
    assert!(query.wait().unwrap().success());
    assert_eq!(answer.unwrap().unwrap().unwrap(), HEALTHY.lines().next().unwrap());
}

#[test]
fn a_failing_verdict_outlives_its_reader() {
    let log = file_of(BLOCKED);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = logscope(&["check", log.path().to_str().unwrap()]).stdout(writer).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_is_a_failure() {
    let log = file_of(HEALTHY);
    let log = log.path().to_str().unwrap();
    for command in [&[log][..], &["report", log], &["check", log], &["query", log, "0x7"], &["diff", log, log]] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        assert_eq!(logscope(command).stdout(full).output().unwrap().status.code(), Some(1), "{command:?}");
    }
}

#[test]
fn a_value_gives_its_matches_or_an_error() {
    let found = |filter| json_lines(&["query", "-", filter], BLOCKED).len();
    assert!(found("hit=yes") > 0);
    assert_eq!(found("hit=true"), found("hit=yes"));
    assert_eq!(found("hit=yes,no"), found("hit=yes or hit=no"));
    assert_eq!(found("hit!=yes,no"), 0);
    assert_eq!(found("line=1,2"), 2);
    for (filter, words) in [
        ("line=1-5", "line>=1 line<=5"),
        ("bspR=1..5", "for a range"),
        ("line=first", "a line's number"),
        ("hit=yes|hit=no", "not one term"),
        ("hit=yes|no", "yes or no"),
        ("hit=1", "yes or no"),
        ("cell=11220002z", "is a number"),
    ] {
        assert!(failure(&["query", "-", filter], BLOCKED).contains(words), "{filter}");
    }

    let capture = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/contract/files/walk.pcap");
    let messages = json_lines(&["packets", capture], "");
    let found = |filter| json_lines(&["query", capture, filter], "").len();
    let actions = messages.iter().filter(|message| message["opcode"] == "0xF7B1").count();
    assert!(actions > 0);
    assert_eq!(found("opcode=0xF7B1"), actions);
    assert_eq!(found("opcode!=0xF7B1"), messages.len() - actions);
    assert_eq!(found("dir=c2s,s2c"), messages.len());
    for filter in ["dir=cs2", "direction=in"] {
        assert!(failure(&["query", capture, filter], "").contains("c2s or s2c"));
    }
}
