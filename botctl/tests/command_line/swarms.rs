//! A swarm's threads, its answer times and its shards.

use crate::botctl;
use crate::bots::{Outcome, finish, run};
use serde_json::{Value, json};
use std::path::Path;

const LOAD_TEST: &str = include_str!("../../examples/load-test.lua");

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn bots_on_different_threads_share_messages_and_stores_and_stay_until_all_are_done() {
    // The first is done at once, and must still be there when the last looks.
    let script = r#"
        bot:store("shared"):update("count", function(count) return (count or 0) + 1 end)
        if bot.account == "bot0" then return end
        if bot.account == "bot1" then
          while not bot:send("Bot2", "hello") do bot:sleep(0.1) end
          return
        end
        assert(bot:wait_for("message", 60).data == "hello")
        while bot:store("shared"):get("count") < 3 do bot:sleep(0.1) end
        bot:sleep(0.5)
        assert(bot:send("Bot0", "are you there"))
    "#;
    let data = tempfile::tempdir().unwrap();
    let mut command = botctl(&words("swarm -n 3 --threads 3 given --duration 300 --sandbox --json"));
    command.env("ACDREAM_DATA_DIR", data.path());
    let outcome = finish(command, script);
    let figures = outcome.json();
    assert_eq!(json!([outcome.code, figures["threads"], figures["in_world"]]), json!([0, 3, 3]), "{}", outcome.err);
    assert_eq!(figures["answers"]["login"]["count"], 3);
}

#[test]
fn simulated_time_keeps_to_one_thread() {
    assert_eq!(run(&words("swarm -n 51 --fast --ramp 1000 --duration 1 --json"), "").json()["threads"], 1);
    let refused = run(&words("swarm -n 2 --fast --threads 2"), "");
    assert!(refused.code == 2 && refused.err.contains("one thread"), "{}", refused.err);
}

#[test]
fn the_example_load_test_times_every_kind_of_request() {
    let outcome = run(&words("swarm -n 2 given --fast --duration 60 --json"), LOAD_TEST);
    for request in ["login", "enter_world", "use", "cast", "teleport"] {
        let answers = &outcome.json()["answers"][request];
        let is_timed = answers["count"].as_u64() >= Some(2) && answers["ms_p50"].as_f64() > Some(0.0);
        assert!(is_timed && answers["timed_out"] == 0, "{request}: {answers}\n{}", outcome.err);
    }
}

fn run_shard(folder: &Path, name: &str, options: &str, script: &str) -> Outcome {
    let file = folder.join(name);
    let line = format!("swarm given --fast --duration 30 --json {options} --result");
    run(&[words(&line), vec![file.to_str().unwrap()]].concat(), script)
}

/// The exit code, and each problem's kind and shard.
fn merge(folder: &Path) -> (i32, Vec<String>, Value) {
    let outcome = run(&["merge", "--json", folder.to_str().unwrap()], "");
    let merged = outcome.json();
    let describe = |problem: &Value| format!("{} {}", problem["kind"].as_str().unwrap(), problem["shard"]);
    (outcome.code, merged["problems"].as_array().unwrap().iter().map(describe).collect(), merged)
}

#[test]
fn shards_merge_and_what_is_amiss_among_them_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let first = run_shard(folder, "0.json", "-n 3 --shard 0/2", LOAD_TEST).json();
    let (code, problems, merged) = merge(folder);
    assert_eq!((code, problems), (1, vec!["missing 1".into()]));
    assert_eq!(merged["answers"], first["answers"]);

    run_shard(folder, "1.json", "-n 3 --shard 1/2", LOAD_TEST);
    let (code, problems, merged) = merge(folder);
    assert_eq!((code, problems), (0, vec![]));
    assert_eq!(json!([merged["in_world"], merged["answers"]["login"]["count"]]), json!([3, 3]));

    assert_eq!(run_shard(folder, "1.json", "-n 3 --shard 1/2", "error('no luck')").code, 1);
    let (code, problems, _) = merge(folder);
    assert_eq!((code, problems), (1, vec!["failed 1".into()]));

    std::fs::copy(folder.join("0.json"), folder.join("copy.json")).unwrap();
    run_shard(folder, "other.json", "-n 4 --shard 1/2", LOAD_TEST);
    let (code, problems, merged) = merge(folder);
    assert_eq!((code, problems.join(", ")), (2, "mismatched 1, repeated 0, failed 1".into()));
    assert_eq!(merged["answers"]["login"]["count"], 3);
}

#[test]
fn a_killed_shard_leaves_a_file_that_is_marked_unfinished() {
    use std::io::{BufRead, BufReader};
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("stay.lua"), "print('here') bot:sleep(math.huge)").unwrap();
    let mut command = botctl(&words("swarm -n 1 stay.lua --fast --result shard.json"));
    let mut shard = crate::Running(command.current_dir(&folder).stdout(std::process::Stdio::piped()).spawn().unwrap());
    assert_eq!(BufReader::new(shard.0.stdout.take().unwrap()).lines().next().unwrap().unwrap(), "here");
    drop(shard);
    let (code, problems, merged) = merge(folder.path());
    assert_eq!((code, problems), (1, vec!["unfinished 0".into()]));
    assert_eq!(merged["in_world"], 0);
}

#[test]
fn a_file_that_is_no_result_is_refused_with_the_cause() {
    for (text, cause) in [("{\"version\": 2}", "format 2"), ("{\"bots\": 3}", "--result"), ("", "--result")] {
        let outcome = run(&["merge", "given"], text);
        assert!(outcome.code == 2 && outcome.err.contains(cause), "{}", outcome.err);
    }
}
