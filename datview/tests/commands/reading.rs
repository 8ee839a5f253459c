use super::*;
use serde_json::json;

#[test]
fn text_for_people() {
    let lines = [
        "show 2000001",
        "list --type env_cell 0125",
        "refs 0x02000016",
        "refs --to 8000015",
        "landblock 0125",
        "bsp 0x02000017",
        "bsp 0x02000017 --sphere 0.6,0,0.4,0.3",
    ];
    insta::assert_snapshot!(lines.map(|line| format!("$ datview {line}\n{}", text(town(), line))).join("\n"));
}

#[test]
fn with_no_dats_it_reads_the_sandboxs_and_says_so() {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("datview");
    let (out, notice) = run(command.env_remove("ACDREAM_DAT_DIR").args(["info", "--json"]), 0);
    assert!(notice.contains("the sandbox's dats"));
    assert_eq!(serde_json::from_str::<Value>(&out).unwrap(), json(town(), "info"));
}

#[test]
fn json_has_ids_as_strings_and_flags_as_numbers() {
    let shown = json(town(), "show 0Xa9b40100");
    assert_eq!([&shown["id"], &shown["dat"], &shown["type"]], ["0xA9B40100", "cell", "EnvCell"]);
    assert_eq!((&shown["value"]["flags"], &shown["value"]["environment_id"]), (&json!(3), &json!("0x0D000101")));
}

#[test]
fn emitters_land_on_their_part_in_the_resting_pose_or_else_on_the_root() {
    let dats = made_up(|_| {});
    assert_eq!(json(dats.path(), "placements 2000001")["static_placement"], 101);
    for line in ["script 2000001", "script 33000001 --setup 2000001"] {
        let emitters = json(dats.path(), line)["emitters"].clone();
        assert_eq!(
            [&emitters[0]["lands_at"], &emitters[1]["lands_at"]],
            [&json!([1.0, 0.0, 1.0]), &json!([1.0, 0.0, 0.0])]
        );
    }
}

#[test]
fn a_point_is_judged_by_each_kind_of_tree() {
    let answer = |line: &str| json(town(), &format!("bsp {line}"))["answer"].clone();
    assert_eq!(answer("2000017 --point 0,0,0.4"), "inside a solid");
    assert_eq!(answer("2000017 --point -0.6,0,0.4"), "clear");
    assert_eq!(answer("A9B40100 --tree cell --point 0,0,1"), "inside the cell");
    assert_eq!(answer("A9B40100 --tree cell --sphere 7,0,1,0.5"), "touches the cell, with its centre outside");
    assert_eq!(answer("A9B40100 --tree cell --point 7,0,1"), "outside the cell");
}

#[test]
fn find_ignores_case_and_no_escape_reaches_the_terminal() {
    let found = text(made_up(|_| {}).path(), "find CAFÉ");
    assert!(found.contains("0x31000001") && found.contains("Café \u{FFFD}[2J au lait"), "{found}");
}

#[test]
fn dump_filters_with_jq_and_explains_a_bad_expression() {
    let lines = text(town(), "dump --where .type==\"Setup\"and(.value.parts|length>11)");
    assert_eq!(
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Value>>(),
        [json(town(), "show 2000001")]
    );
    assert!(run(&mut datview(town(), "dump --where .type=="), 1).1.contains("not valid jq"));
    assert!(run(&mut datview(town(), "dump --where nonsense"), 1).1.contains("uses nonsense"));
}

#[test]
fn a_closed_pipe_is_no_error() {
    use std::process::Stdio;
    let mut dump = std::process::Command::new(env!("CARGO_BIN_EXE_datview"));
    let mut dump =
        dump.arg("dump").arg("--dats").arg(town()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(dump.stdout.take());
    let output = dump.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn diff_goes_down_to_the_field() {
    let before = made_up(|dat| put(dat, 0x3100_0002, |id| LanguageString { id, value: String::new() }));
    let after = made_up(|dat| {
        put(dat, 0x3200_0001, |id| ParticleEmitter { id, a: Vec3::Y, ..ParticleEmitter::default() });
        put(dat, 0x3100_0003, |id| LanguageString { id, value: String::new() });
    });
    let lines = run(datview(before.path(), "diff").arg(after.path()), 0).0;
    let expected = "removed 0x31000002 portal LanguageString\nadded   0x31000003 portal LanguageString\nchanged 0x32000001 portal ParticleEmitter\n  a[1]: 0 -> 1\n";
    assert_eq!(lines, expected);
}

#[test]
fn one_bad_record_stops_nothing_and_is_named_with_its_field_and_offset() {
    let dats = made_up(|dat| dat.add_payload(DataId(0x0400_0001), &[1, 0, 0, 4, 255, 255, 255, 127]));
    let error = "Palette 0x04000001: colors at offset 8: a count of 2147483647 cannot fit in the 0 bytes that are left";
    let (lines, warnings) = run(&mut datview(dats.path(), "dump"), 1);
    assert!(lines.lines().count() == 4 && warnings.contains(error), "{warnings}");
    assert_eq!(text(dats.path(), "list").lines().count(), 5);
    let report: Value = serde_json::from_str(&run(&mut datview(dats.path(), "verify --json"), 1).0).unwrap();
    assert_eq!(
        report,
        json!({"files": 5, "decoded": 4, "round_trip": 4, "failed": [{"id": "0x04000001", "dat": "portal", "error": error}]})
    );
}

#[test]
fn the_deepest_tree_that_is_allowed_can_be_printed() {
    let link = |next| BspNode { children: [std::num::NonZeroU32::new(next), None], ..BspNode::new(BspTag::POSITIVE) };
    let physics_bsp = Some(BspTree {
        kind: BspKind::Physics,
        nodes: (1..=1024).map(link).chain([BspNode::new(BspTag::LEAF)]).collect(),
    });
    let dats = made_up(|dat| {
        put(dat, 0x0100_0001, |id| GfxObj {
            id,
            physics_polygons: Some(Default::default()),
            physics_bsp,
            ..GfxObj::default()
        })
    });
    for line in ["show 1000001", "dump", "dump --where .size>0", "bsp 1000001"] {
        assert_eq!(text(dats.path(), line).matches("BPnn").count(), 1024, "{line}");
    }
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn dats_that_another_program_wrote_verify() {
    assert_eq!(
        json(&corpus("dat"), "verify"),
        json!({"files": 3097, "decoded": 3097, "round_trip": 3097, "failed": []})
    );
    assert_eq!(text(&corpus("dat"), "dump").lines().count(), 3097);
}

#[test]
#[ignore = "needs the game's own dats in ACDREAM_DAT_DIR"]
fn retail_dats_verify() {
    assert_eq!(
        json(Path::new(&std::env::var_os("ACDREAM_DAT_DIR").expect("ACDREAM_DAT_DIR")), "verify")["failed"],
        json!([])
    );
}
