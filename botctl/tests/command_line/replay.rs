use acdream_tests::traffic;
use serde_json::{Value, json};
use std::process::{Command, Output};

fn replay(arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_botctl"));
    command
        .arg("replay")
        .args(arguments)
        .env_remove("ACDREAM_DAT_DIR")
        .env("ACDREAM_PROBE_CHILD_CELL", "1")
        .output()
        .unwrap()
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn it_prints_probes_or_the_objects_after_a_frame() {
    let corpus = std::env::var("ACDREAM_CONFORMANCE_DIR").unwrap();
    let capture = format!("{corpus}/net/login.pcap");
    let dats = format!("{corpus}/physics");
    let output = replay(&[&capture, "--dats", &dats, "--until", "80", "--json"]);
    let objects = serde_json::from_slice::<Value>(&output.stdout).unwrap()["objects"].take();
    for expected in [
        json!({"id": "0x8000120E", "name": "Notched Sabre", "cell": "0xAAB40003", "parent": "0x50000A31"}),
        json!({"id": "0x8000120A", "name": "Ash Wand", "cell": null, "parent": null}),
    ] {
        let object = objects.as_array().unwrap().iter().find(|object| object["id"] == expected["id"]).unwrap();
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(object.get(key), Some(value), "{key} of {object}");
        }
    }
    let text = String::from_utf8(replay(&[&capture, "--dats", &dats]).stdout).unwrap();
    assert!(
        text.contains(
            "[child-cell] parent=0x50000A31 child=0x8000120E old=0xA9B4003B new=0xAAB40003 cause=propagate\n"
        )
    );
    assert!(text.ends_with("skipped 0 unknown and 0 malformed messages\n"), "{text}");
}

#[test]
fn a_file_that_is_no_capture_is_named() {
    let output = replay(&["Cargo.toml"]);
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(
        String::from_utf8_lossy(&output.stderr),
        "botctl: cannot replay Cargo.toml: it is not a pcap or pcapng capture\n"
    );
}

#[cfg(unix)]
#[test]
fn a_recording_that_a_full_disk_or_a_kill_cuts_short_still_replays() {
    use acdream_tests::disk::DiskFault;
    for fault in DiskFault::ALL {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("talk.lua"), "for _ = 1, 500 do bot:say('hello') end print('done')").unwrap();
        let mut command = fault.command(env!("CARGO_BIN_EXE_botctl"), folder.path(), 64);
        let output = command.args(["run", "talk.lua", "--fast", "--record", "cut.pcap"]).output().unwrap();
        assert_eq!(output.status.code(), (fault == DiskFault::Full).then_some(2));
        assert_eq!(output.stdout == b"done\n", fault == DiskFault::Full);
        assert_eq!(String::from_utf8_lossy(&output.stderr).contains("cut.pcap is cut short"), fault == DiskFault::Full);
        let replayed = replay(&[folder.path().join("cut.pcap").to_str().unwrap()]);
        let text = String::from_utf8_lossy(&replayed.stdout);
        assert!((5..500).contains(&text.matches("hello").count()), "{fault:?}: {replayed:?}");
    }
}

#[test]
fn a_packed_capture_is_read_from_a_pipe_and_what_it_lacks_is_said() {
    let output = assert_cmd::cargo::cargo_bin_cmd!("botctl")
        .args(["replay", "-"])
        .env_remove("ACDREAM_DAT_DIR")
        .write_stdin(traffic::padded_gzip(&traffic::capture_with_losses()))
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    assert!(output.stdout.starts_with(b"chat: line 1\nchat: line 3\nchat: line 5\nread 3 messages\n"), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stderr).contains(traffic::LOSSES), "{output:?}");
}
