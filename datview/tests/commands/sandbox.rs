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
