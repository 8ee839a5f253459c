//! `botctl profile` and `botctl loot`.

use super::botctl;
use acdream_tests::corpus;
use serde_json::{Value, json};
use std::path::Path;

const META: &str = "STATE: {Default}\n\tIF: Always\n\t\tDO: Chat {/say hi}\nSTATE: {Lost}\n\tIF: Never\n\t\tDO: None\n";

/// Standard output, or standard error if it failed.
fn run_in(folder: &Path, arguments: &[&str]) -> Result<String, String> {
    let output = botctl(arguments).current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn a_meta_is_described_and_converted_both_ways() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| run_in(folder.path(), arguments).unwrap();
    std::fs::write(folder.path().join("a.af"), META).unwrap();
    let report = "a meta with 2 rules in 2 states\nmistake: nothing reaches the state \"Lost\"\n";
    assert_eq!(run(&["profile", "a.af", "-o", "b.MET"]), report);
    let summary: Value = serde_json::from_str(&run(&["profile", "b.MET", "--json", "-o", "c.af"])).unwrap();
    assert_eq!(summary, json!({"kind": "meta", "rules": 2, "unsupported": []}));
    let converted = std::fs::read_to_string(folder.path().join("c.af")).unwrap();
    assert!(converted.lines().filter(|line| !line.is_empty()).eq(META.lines()));
}

#[test]
fn a_command_with_a_bad_value_or_an_unknown_state_is_pointed_out() {
    let folder = tempfile::tempdir().unwrap();
    let commands =
        ["opt set EnableNav maybe", "opt set EnableNav true", "SetMetaState Nowhere", "setmetastate default"];
    let rules = commands.map(|command| format!("IF: Death\nDO: Chat {{/vt {command}}}\n")).concat();
    std::fs::write(folder.path().join("a.af"), format!("STATE: {{Default}}\n{rules}")).unwrap();
    let report = run_in(folder.path(), &["profile", "a.af"]).unwrap();
    let lines: Vec<_> = report.lines().skip(1).collect();
    assert!(lines.len() == 2 && lines[0].contains("EnableNav maybe") && lines[1].contains("\"Nowhere\""), "{report}");
}

#[test]
fn a_refused_conversion_names_its_cause_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in
        [("a.af", META), ("kept.nav", "mine"), ("damaged.af", "STATE: {S}\nIF: Soon"), ("notes.txt", "hi")]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    for (input, output, cause) in [
        ("a.af", "./a.af", "this command reads it"),
        ("a.af", "kept.nav", "a meta cannot be written as .nav"),
        ("a.af", "b.txt", "its name must end with"),
        ("damaged.af", "b.met", "line 2: expected a condition"),
        ("notes.txt", "b.met", "none of VirindiTank's files"),
    ] {
        let error = run_in(folder.path(), &["profile", input, "-o", output]).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 4);
    let kept = ["a.af", "kept.nav"].map(|name| std::fs::read_to_string(folder.path().join(name)).unwrap());
    assert_eq!(kept, [META, "mine"]);
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn loot_is_listed_as_vt_classic_judges_it_and_explained() {
    const PROFILE: &str = "extra/type-0.utl";
    let run = |options: &[&str]| {
        let arguments = [&["loot", PROFILE, "--replay", "loot.pcap", "--dats", "dats"], options].concat();
        run_in(&corpus::path("vtank"), &arguments)
    };
    let mut answers = serde_json::Map::new();
    for line in run(&["--json"]).unwrap().lines() {
        let mut answer: serde_json::Map<String, Value> = serde_json::from_str(line).unwrap();
        assert!(answer.remove("name").is_some());
        answers.insert(answer.remove("id").unwrap().as_str().unwrap().into(), answer.into());
    }
    assert_eq!(Value::from(answers), corpus::json("vtank/extra/expected.json")["profiles"][PROFILE]);

    let explanation = run(&["--explain", "0x8000003D"]).unwrap();
    let lines: Vec<&str> = explanation.lines().collect();
    assert_eq!(lines[0], "rule 0, Rule 0: fails: a spell matches \"legendary\" (found none)");
    assert!(lines[3].starts_with("rule 3, Rule 3: holds: a spell matches \"^Major\" (found Major "), "{explanation}");
    assert!(lines[4].ends_with(": keep up to 5, by rule 3, Rule 3"), "{explanation}");
    assert!(run(&["--explain", "7"]).unwrap_err().contains("there is no item 0x00000007"));
}
