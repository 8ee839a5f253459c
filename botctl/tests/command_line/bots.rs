use crate::{botctl, serve};
use serde_json::{Value, json};
use std::process::Command;

pub(crate) struct Outcome {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Outcome {
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }
}

/// In a folder that has `input` as the file "given", and with it on standard input.
pub(crate) fn finish(mut command: Command, input: impl AsRef<[u8]>) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("given"), &input).unwrap();
    command.current_dir(&folder);
    let output = assert_cmd::Command::from_std(command).write_stdin(input.as_ref()).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome { code: output.status.code().unwrap(), out, err }
}

pub(crate) fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    finish(botctl(arguments), input)
}

#[test]
fn exit_codes_tell_failures_apart() {
    let script = |source| run(&["run", "given", "--fast", "--retries", "0"], source);
    let done = script("print('a\\27[2Jb', bot:me().name)");
    assert_eq!((done.code, done.out.as_str()), (0, "a\u{FFFD}[2Jb  Bot\n"));
    let failed = script("\nassert(1 == 2, 'sums')");
    assert_eq!((failed.code, failed.err.lines().last().unwrap()), (1, "botctl: given:2: sums"));
    assert_eq!(
        [script("if").code, run(&["run", "absent.lua"], "").code, run(&["run", "given", "--fats"], "").code],
        [2; 3]
    );
    assert_eq!(script("bot:command('@ban bot 5') pcall(bot.sleep, bot, 9)").code, 3);
    assert_eq!(script("bot:command('@drop') bot:sleep(60)").code, 4);
}

#[test]
fn the_variables_name_a_server_and_a_wrong_password_is_refused_and_never_shown() {
    let (_server, address) = serve();
    let log_in = |password| {
        let mut command = botctl(&["run", "given"]);
        let port = address.split_once(':').unwrap().1;
        command.envs([
            ("ACDREAM_LIVE", "1"),
            ("ACDREAM_TEST_PORT", port),
            ("ACDREAM_TEST_USER", "ash"),
            ("ACDREAM_TEST_PASS", password),
        ]);
        command.env_remove("ACDREAM_TEST_HOST");
        finish(command, "print(bot:me().name)")
    };
    let first = log_in("hunter2");
    let second = log_in("hunter3");
    assert_eq!((first.code, first.out.as_str(), second.code), (0, "Ash\n", 3));
    assert!(second.err.contains("password") && !second.err.contains("hunter"), "{}", second.err);
}

#[test]
fn the_man_page_refers_to_no_other_and_bash_completes_the_probes() {
    let page = run(&["--generate", "man"], "").out;
    assert!(page.contains("\nbotctl swarm\n") && !page.contains("(1)"));
    assert!(run(&["--generate", "bash"], "").out.contains("compgen -W \"resolve cell"));
}

#[test]
fn goto_says_where_it_got_to() {
    let upstairs = run(&["goto", "0xA9B4010B [106 61 97.2]", "--from", "42.1N, 33.6E", "--json"], "").json();
    assert_eq!((&upstairs["arrived"], &upstairs["cell"]), (&json!(true), &json!("0xA9B4010B")));
    assert!((5.0..30.0).contains(&upstairs["seconds"].as_f64().unwrap()) && upstairs["pos"][2] == 97.205);
    let crypt = run(&["goto", "0x01250100 [30 -29 0]", "--json"], "");
    assert!(crypt.code == 1 && crypt.json()["arrived"] == false && crypt.err.contains("only a portal"));
}

#[test]
fn nav_checks_a_route_and_runs_it() {
    let route = "uTank2 NAV 1.2|4|2|0|33.6|42.0796|0.391667|0|3|33.6|42.0796|0.391667|0|2000".replace('|', "\r\n");
    let spot = json!({"type": "point", "east": 33.6, "north": 42.0796, "height": 0.391667});
    let checked = run(&["nav", "given", "--check", "--json"], &route).json();
    assert_eq!(
        (&checked["kind"], &checked["nodes"][0], &checked["nodes"][1]["type"]),
        (&json!("once"), &spot, &json!("pause"))
    );
    assert_eq!(run(&["nav", "given", "--fast"], &route).code, 0);
    let astray = run(&["nav", "given", "--fast"], route.replace("33.6", "3.6"));
    assert!(astray.code == 1 && astray.err.contains("node 1: cannot get there"), "{}", astray.err);
    assert_eq!(run(&["nav", "given", "--check"], "uTank2 NAV 1.2\n9").code, 2);
}

#[test]
fn a_gate_exits_1_when_it_fails() {
    assert_eq!([run(&["gate", "equip-crossing"], "").code, run(&["gate", "doorways"], "").code], [0; 2]);
    let world = run(&["gate", "doorways", "--all", "--json"], "");
    assert_eq!((world.code, &world.json()["checks"][0]["name"]), (0, &json!("landblock 0x0125")));
    assert_eq!(run(&["gate", "doorways", "0xA9B4", "--all"], "").code, 2);
    let empty = run(&["gate", "doorways", "0xA8B4", "--json"], "");
    assert_eq!((empty.code, &empty.json()["passed"]), (1, &json!(false)));
}

#[test]
fn stdio_answers_each_line_in_turn_and_goes_on_after_a_bad_one() {
    let long = "x".repeat(100_000);
    let lines = [
        "\u{FEFF}{\"id\": 1, \"verb\": \"use\", \"target\": \"Innkeeper\"}",
        "",
        "nonsense",
        &long,
        "{\"id\": \"b\", \"verb\": \"fly\"}",
        "{\"id\": 3, \"verb\": \"me\"}",
    ];
    let outcome = run(&["stdio", "--fast"], lines.join("\r\n"));
    let all = outcome.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let (events, answers): (Vec<_>, Vec<_>) = all.partition(|line| line.get("event").is_some());
    let verdicts: Vec<_> = answers.iter().map(|answer| json!([answer["id"], answer["ok"]])).collect();
    assert_eq!(json!(verdicts), json!([[1, true], [null, false], [null, false], ["b", false], [3, true]]));
    assert!(outcome.code == 0 && answers[4]["result"]["indoors"] == true);
    assert!(events.iter().any(|event| event["channel"] == "tell" && event["from"] == "Innkeeper"));
}

#[test]
fn stop_gives_up_the_verb_under_way() {
    let outcome =
        run(&["stdio"], "{\"id\": 1, \"verb\": \"sleep\", \"seconds\": 9999}\n{\"id\": 2, \"verb\": \"stop\"}");
    assert!(outcome.out.contains(r#"{"id":1,"ok":false,"error":"stopped","code":"stopped"}"#), "{}", outcome.out);
}

#[test]
fn the_shell_takes_lines_from_a_pipe() {
    let outcome = run(&["shell", "--fast"], "loot chest\r\n\r\nfrobnicate\r\ninventory\r\n");
    assert!(
        outcome.code == 1 && outcome.out.contains("frobnicate") && outcome.out.matches("Ruby").count() == 2,
        "{}",
        outcome.out
    );
}

#[test]
fn shards_split_the_accounts() {
    let shard = |shard| run(&["swarm", "-n", "5", "given", "--fast", "--shard", shard], "print(bot.account)");
    let accounts = |index| {
        let mut printed: Vec<_> =
            shard(index).out.lines().filter(|line| line.starts_with("bot")).map(String::from).collect();
        printed.sort();
        printed.join(" ")
    };
    assert_eq!([accounts("0/2"), accounts("1/2")], ["bot0 bot2 bot4", "bot1 bot3"]);
    assert_eq!(shard("2/2").code, 2);
}

#[test]
fn a_recording_of_a_bot_replays() {
    let capture = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let path = capture.to_str().unwrap();
    assert_eq!(run(&["run", "given", "--fast", "--record", path], "bot:use('Innkeeper')").code, 0);
    assert!(run(&["replay", path], "").out.contains("Innkeeper tells you"));
}

#[cfg(unix)]
#[test]
fn a_swarm_serves_metrics_and_ctrl_c_logs_it_out() {
    use crate::Running;
    use std::io::{BufRead, BufReader, Read, Write};
    use std::process::Stdio;

    let (_server, address) = serve();
    let script = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&script, "bot:move(0.2) print('walked') bot:sleep(9999)").unwrap();
    let on_server = ["--server", &address, "--account", "crowd"];
    let mut command =
        botctl(&["swarm", "-n", "3", script.path().to_str().unwrap(), "--json", "--metrics", "127.0.0.1:0"]);
    let mut swarm = Running(command.args(on_server).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
    let mut log = BufReader::new(swarm.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    let metrics = log.next().unwrap().split('/').nth(2).unwrap().to_owned();
    assert_eq!(log.by_ref().filter(|line| line.ends_with("walked")).take(3).count(), 3);

    let scrape = || {
        let mut stream = std::net::TcpStream::connect(&metrics).unwrap();
        let mut page = String::new();
        stream.write_all(b"GET /metrics HTTP/1.0\r\n\r\n").and_then(|()| stream.read_to_string(&mut page)).unwrap();
        page
    };
    assert!((0..10_000).any(|_| scrape().contains("\nbotctl_bots_in_world 3\n")));
    let page = scrape();
    for metric in acdream_tests::contract::lines("metrics.txt") {
        assert!(page.contains(&format!("# TYPE {metric}\n")), "there is no {metric}");
    }

    nix::sys::signal::kill(nix::unistd::Pid::from_raw(swarm.0.id() as i32), nix::sys::signal::SIGINT).unwrap();
    let tally: Value = serde_json::from_reader(swarm.0.stdout.take().unwrap()).unwrap();
    assert_eq!(json!([tally["bots"], tally["in_world"], tally["failed"], tally["disconnects"]]), json!([3, 3, 0, 0]));
    assert!(swarm.0.wait().unwrap().success() && tally["metres_walked"].as_f64() > Some(0.0));
    let check = "assert(#bot:nearby('player') == 0)";
    assert_eq!(run(&[&["run", "given"][..], &on_server].concat(), check).code, 0);
}
