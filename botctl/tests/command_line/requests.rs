//! What the shell and stdio have beside the verbs, and what two processes share.

use crate::bots::{finish, run};
use crate::{Running, botctl, serve};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

fn answers(requests: &[Value]) -> Vec<Value> {
    let input: String = requests.iter().map(|request| format!("{request}\n")).collect();
    let printed = run(&["stdio", "--fast"], input).out;
    let lines = printed.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    lines.filter(|line| line.get("ok").is_some()).collect()
}

#[test]
fn a_question_with_now_is_answered_while_a_verb_runs() {
    let mut bot = Running(botctl(&["stdio", "--fast"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
    let lines = BufReader::new(bot.0.stdout.take().unwrap()).lines();
    let lines = lines.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
    let mut answers = lines.filter(|line| line.get("ok").is_some());
    let send = |request: Value| writeln!(bot.0.stdin.as_ref().unwrap(), "{request}").unwrap();
    send(json!({"id": 1, "verb": "follow", "target": "Watchman"}));
    send(json!({"id": 2, "verb": "me"}));
    send(json!({"id": 3, "verb": "me", "now": true}));
    let first = answers.next().unwrap();
    assert_eq!([&first["id"], &first["result"]["name"]], [&json!(3), &json!("Bot")]);
    send(json!({"id": 4, "verb": "stop"}));
    let rest: Vec<Value> = answers.take(3).map(|answer| json!([answer["id"], answer["code"]])).collect();
    assert_eq!(rest, [json!([1, "stopped"]), json!([2, "stopped"]), json!([4, null])]);
}

#[test]
fn errors_have_codes() {
    let cases = [
        (json!({"verb": "fly"}), "bad_request"),
        (json!({"verb": "me", "now": "yes"}), "bad_request"),
        (json!({"verb": "store", "remove": true}), "bad_request"),
        (json!({"verb": "store", "key": "k".repeat(300), "value": 1}), "store"),
        (json!({"verb": "use", "target": "Dragon"}), "not_found"),
        (json!({"verb": "jump", "power": 2}), "invalid"),
        (json!({"verb": "walk_to", "target": "0x01250100 [30 -29 0]"}), "unreachable"),
        (json!({"verb": "attack", "target": "Innkeeper"}), "refused"),
        (json!({"verb": "tell", "to": "Nobody", "text": "hello"}), "server_refused"),
        (json!({"verb": "wait_for", "event": ["tell", "damage"], "seconds": 1}), "timed_out"),
    ];
    let (requests, codes): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    let answers = answers(&requests);
    assert_eq!(answers.iter().map(|answer| &answer["code"]).collect::<Vec<_>>(), codes.iter().collect::<Vec<_>>());
    assert!(answers.iter().all(|answer| answer["error"].is_string()));
}

#[test]
fn a_race_names_its_winner_even_if_that_fails() {
    let race = json!([{"verb": "sleep", "seconds": 9}, {"verb": "use", "target": "Nobody"}]);
    let answer = &answers(&[json!({"verb": "race", "verbs": race})])[0];
    assert_eq!(json!([answer["ok"], answer["code"], answer["winner"]]), json!([false, "not_found", 2]));
}

#[test]
fn stdio_and_the_shell_race_verbs_and_keep_values() {
    let race = json!([{"verb": "walk_to", "target": "Chest"}, {"verb": "sleep", "seconds": 1}]);
    let answers = answers(&[
        json!({"verb": "race", "verbs": race}),
        json!({"verb": "store", "key": "home", "value": {"cell": [1, 2]}}),
        json!({"verb": "store"}),
        json!({"verb": "store", "key": "home", "shared": true}),
    ]);
    let results: Value = answers.iter().map(|answer| answer["result"].clone()).collect();
    assert_eq!(results, json!([{"winner": 2, "result": true}, true, {"home": {"cell": [1, 2]}}, null]));

    let lines =
        "race walk_to Chest | sleep 1\nstore home the inn\nstore\ncan_see Chest\ninventory\nshortcut 3 Wand\nsheet\n";
    let shell = run(&["shell", "--fast"], lines);
    for expected in ["winner  2\n", "{\"home\":\"the inn\"}\n", "\nno\n", "Pyreal (500)\n", "shortcuts  3: Wand\n"] {
        assert!(shell.out.contains(expected), "{expected} is not in {}", shell.out);
    }
    assert_eq!(run(&["goto", "Innkeeper", "--json"], "").json()["arrived"], true);
}

#[test]
fn two_processes_talk_and_a_store_survives_a_kill() {
    let (_server, address) = serve();
    let folder = tempfile::tempdir().unwrap();
    let command = |account: &str, source: &str| {
        let script = folder.path().join(account).join("team.lua");
        std::fs::create_dir_all(script.parent().unwrap()).unwrap();
        std::fs::write(&script, source).unwrap();
        let mut command = botctl(&["run", "--server", &address, "--account", account]);
        command.arg(script).env("ACDREAM_DATA_DIR", folder.path());
        command
    };
    let listener = "
        bot:on('message', function(message)
          bot:store('shared'):set('heard', message.data.word)
          bot:send(message, 'saved')
        end)
        print('ready') bot:sleep(120)";
    let mut ash = Running(command("ash", listener).stdout(Stdio::piped()).spawn().unwrap());
    assert_eq!(BufReader::new(ash.0.stdout.take().unwrap()).lines().next().unwrap().unwrap(), "ready");
    let talker = "assert(bot:send('Ash', {word = 'é'})) print(assert(bot:wait_for('message', 60)).data)";
    assert_eq!(finish(command("birch", talker), "").out, "saved\n");
    drop(ash);
    let after = finish(command("cedar", "print(bot:store('shared'):get('heard'), bot:send('Ash', 1))"), "");
    assert!(after.out.starts_with("é  nil  no bot on this machine"), "{}{}", after.out, after.err);
}
