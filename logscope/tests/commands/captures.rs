//! Captures: those of the real ACE server, and made-up ones.

use super::{failure, json_lines, run, text};
use acdream_tests::recapture::{self, CaptureFormat};
use acdream_tests::{captures, corpus, traffic};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::{sync::mpsc, time::Duration};

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn packets_agree_with_ace_in_any_format_and_on_any_port() {
    for (name, capture_format) in captures::names().iter().zip(CaptureFormat::ALL.into_iter().cycle()) {
        let ours = json_lines(&["packets", &corpus::path(&format!("net/{name}.pcap")).to_string_lossy()], "");
        let theirs = corpus::json_lines(&format!("net/{name}.jsonl"));
        assert_eq!(ours.len(), theirs.len());
        for (ours, theirs) in ours.iter().zip(&theirs) {
            let keys = ["frame", "opcode", "event", "action", "name", "payload"];
            assert!(
                keys.iter().all(|key| ours[key] == theirs[key]) && ours["direction"] == theirs["dir"],
                "{ours} {theirs}"
            );
            assert!(ours["fields"].is_object());
        }
        let rewritten = recapture::rewrite(captures::open(name).map(Result::unwrap), capture_format);
        let without_address = |mut messages: Vec<serde_json::Value>| {
            for message in &mut messages {
                message["client"].take();
            }
            messages
        };
        assert!(
            without_address(json_lines(&["packets", "-"], rewritten)) == without_address(ours),
            "{name} {capture_format:?}"
        );
    }
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn a_capture_is_listed_and_queried_with_no_password_in_sight() {
    let capture = std::fs::read(corpus::path("net/login.pcap")).unwrap();
    assert!(capture.windows(11).any(|bytes| bytes == b"tin-kettle7"));
    let listing = text(&["-"], capture.clone());
    let json = text(&["packets", "-", "--json"], capture.clone());
    assert!(
        listing.contains("[Talk] dir=c2s")
            && !listing.contains("tin-kettle7")
            && !json.contains(&hex::encode("tin-kettle7"))
    );
    assert_eq!(
        json_lines(&["query", "-", "[objectcreate] name=\"Notched Sabre\" 0x50000A31"], capture.clone()).len(),
        2
    );
    assert!(failure(&["check", "-"], capture).contains("`logscope packets` read it"));
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn a_named_field_is_found_by_its_name_or_its_number_and_json_keeps_the_number() {
    let capture = corpus::path("play/crafting.pcap").to_string_lossy().into_owned();
    let messages = json_lines(&["packets", &capture], "");
    let is_iron = |message: &&serde_json::Value| message["fields"]["weenie_description"]["material"] == 61;
    let expected = messages.iter().filter(is_iron).count();
    let by_name = json_lines(&["query", &capture, "tag=ObjectCreate,UpdateObject material=Iron"], "");
    assert!(expected > 0 && by_name.len() == expected);
    assert_eq!(by_name, json_lines(&["query", &capture, "tag=ObjectCreate,UpdateObject material=61"], ""));
    assert!(by_name[0]["fields"]["material"] == "Iron" && by_name[0]["numbers"]["material"] == 61);
}

#[test]
fn what_a_capture_lacks_is_said_after_the_messages_that_it_has() {
    for arguments in [&["packets", "-"][..], &["packets", "-", "--json"], &["query", "-", "[ServerMessage]"], &["-"]] {
        let output = run(arguments, traffic::padded_gzip(&traffic::capture_with_losses()));
        assert!(output.status.success(), "{output:?}");
        assert_eq!(String::from_utf8(output.stdout).unwrap().lines().count(), 3);
        assert_eq!(String::from_utf8(output.stderr).unwrap(), format!("warning: {}\n", traffic::LOSSES));
    }
}

#[test]
fn a_message_from_a_pipe_is_printed_while_the_pipe_is_open() {
    let mut logscope = Command::new(env!("CARGO_BIN_EXE_logscope"))
        .args(["packets", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = logscope.stdin.take().unwrap();
    let capture = traffic::raw_pcap([1, 2].map(traffic::ace_line));
    input.write_all(&capture[..capture.len() - 5]).unwrap();
    let lines = BufReader::new(logscope.stdout.take().unwrap()).lines();
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || lines.map(Result::unwrap).try_for_each(|line| sender.send(line)));
    // The limit is reached only if the test fails.
    let first = receiver.recv_timeout(Duration::from_secs(60));
    drop(input);
    assert!(logscope.wait().unwrap().success() && first.unwrap().contains("line 1"));
}
