use crate::{botctl, serve_with};
use acdream_engine::dat::{DatKind, DataId};
use acdream_tests::patch::raised_town;

#[test]
fn patches_are_fetched_once_and_a_replay_of_that_keeps_nothing() {
    let folder = tempfile::tempdir().unwrap();
    raised_town().put_payload(DatKind::Portal, DataId(0x0600_F000), vec![0; 900]).write_update(folder.path());
    let (_server, address) = serve_with(&["--patch", "--dats", folder.path().to_str().unwrap()]);
    std::fs::write(folder.path().join("idle.lua"), "print(1)").unwrap();
    let run = |data_folder: &str, line: &str| {
        let mut command = botctl(&line.split(' ').collect::<Vec<_>>());
        command.current_dir(folder.path()).env("ACDREAM_DATA_DIR", folder.path().join(data_folder));
        let output = command.output().unwrap();
        let log = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{log}");
        log
    };

    let first = run("data", &format!("run idle.lua --server {address} --account ash --record first.pcap"));
    assert!(first.contains("ash: took the server's patches: 1 of 1 file"), "{first}");
    assert_eq!(std::fs::read_dir(folder.path().join("data/patches")).unwrap().count(), 1);
    let second = run("data", &format!("run idle.lua --server {address} --account elm"));
    assert!(second.contains("arrived") && !second.contains("patches"), "{second}");

    run("untouched", "replay first.pcap");
    assert!(!folder.path().join("untouched").exists());
}
