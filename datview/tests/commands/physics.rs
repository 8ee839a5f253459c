use super::*;

#[test]
fn a_person_is_told_why_a_walk_fails() {
    let ask = |from: &str, to: &str| run(datview(town(), "sweep").args(["--from", from, "--to", to]), 0).0;
    assert!(ask("42.1N 33.6E", "A9B40100 [88 33 94.1]").starts_with("You can walk there. You end at 0xA9B40100"));
    assert!(ask("A9B4001A [79 26 94]", "A9B40100 [79 33 94.1]").contains("of part 0 of entity 0x1A9B4000000"));
    assert!(ask("A9B40100 [88 33 94.1]", "A9B4001A [88 43 94]").contains("of cell 0xA9B40100"));
    assert!(ask("A9B40023 [108 53 94]", "A9B4010B [108 60 97.2]").contains("on a floor 3.1 m below the goal"));
}

#[test]
fn cases_are_read_as_people_save_them_and_a_bad_line_is_named() {
    let case = r#"{"id":"a","in":{"cell":"0xa9b40019","pos":[84,7,94.1],"target":[84,7,93.9]}}"#;
    let clean = run(datview(town(), "sweep - --trace").write_stdin(case), 0).0;
    let answer: Value = serde_json::from_str(&clean).unwrap();
    assert!(answer["out"]["on_walkable"] == true && answer["trace"][1] == "met the ground", "{answer}");
    let from_windows: Vec<u8> =
        format!("\u{FEFF}\r\n{case}\r\n\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(run(datview(town(), "sweep - --trace").write_stdin(from_windows), 0).0, clean);
    let (answers, complaints) = run(datview(town(), "sweep - --trace").write_stdin(format!("my cases\n{case}")), 1);
    assert!(answers == clean && complaints.contains("line 1: expected value"), "{complaints}");
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn the_conformance_files_run_as_they_are() {
    let dats = corpus("physics");
    let folder = tempfile::tempdir().unwrap();
    let answers = |line: &str| -> Vec<Value> {
        let mut command = datview(&dats, line);
        let command = command.current_dir(&dats).args(["--world", "world.json"]);
        let command =
            if line.starts_with("walk") { command.arg("--plot").arg(folder.path().join("plot.png")) } else { command };
        run(command, 0).0.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let sweeps = answers("sweep transitions.jsonl");
    let walks = answers("walk walks.jsonl");
    assert_eq!((sweeps.len(), &sweeps[2999]["out"]["cell"]), (4739, &Value::from("0xA9B40022")));
    assert_eq!(
        (walks.len(), &walks[0]["name"], &walks[0]["ticks"][53][0]),
        (151, &Value::from("inn_front_door_in"), &Value::from("0xA9B40100"))
    );
    assert!(
        image::open(folder.path().join("plot.png"))
            .unwrap()
            .into_rgba8()
            .pixels()
            .any(|pixel| pixel.0 == [230, 25, 45, 255])
    );
}
