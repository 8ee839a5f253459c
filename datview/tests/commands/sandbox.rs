use assert_cmd::cargo::cargo_bin_cmd;

#[test]
fn the_same_seed_gives_the_same_files_and_a_players_dats_are_never_touched() {
    let folder = tempfile::tempdir().unwrap();
    let write = |seed| cargo_bin_cmd!("datview").args(["sandbox", "--seed", seed, "-o"]).arg(folder.path()).assert();
    let land = |seed| {
        write(seed).success();
        std::fs::read(folder.path().join("client_cell_1.dat")).unwrap()
    };
    let first = land("1");
    assert!(land("2") != first && land("1") == first);

    std::fs::write(folder.path().join("Client_HighRes.dat"), "a player's").unwrap();
    let refusal = write("2").code(1).get_output().stderr.clone();
    assert!(String::from_utf8_lossy(&refusal).contains("Client_HighRes.dat is not one of the sandbox's dats"));
    assert!(std::fs::read(folder.path().join("client_cell_1.dat")).unwrap() == first);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_dats_a_second_run_reads_the_cache_and_a_full_disk_does_no_harm() {
    use acdream_tests::disk::DiskFault;
    use std::os::unix::fs::MetadataExt;

    let home = tempfile::tempdir().unwrap();
    let verify = |mut command: std::process::Command| {
        command.arg("verify").env("HOME", home.path());
        for name in ["ACDREAM_CACHE_DIR", "ACDREAM_DAT_DIR", "XDG_CACHE_HOME"] {
            command.env_remove(name);
        }
        assert_cmd::Command::from_std(command).assert().success().get_output().stdout.clone()
    };
    let copies = || {
        let entries = std::fs::read_dir(home.path().join(".cache/acdream")).into_iter().flatten();
        entries.map(|entry| entry.unwrap().metadata().unwrap().ino()).collect::<Vec<_>>()
    };
    let datview = env!("CARGO_BIN_EXE_datview");
    let uncached = verify(DiskFault::Killed.command(datview, home.path(), 64));
    assert!(copies().is_empty());

    assert_eq!(verify(std::process::Command::new(datview)), uncached);
    let written = copies();
    assert_eq!(written.len(), 1);
    assert_eq!(verify(std::process::Command::new(datview)), uncached);
    assert_eq!(copies(), written, "the copy was written again");
}
