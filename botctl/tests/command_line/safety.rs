//! Nothing is lost, and nothing is called done that was not.

use crate::bots::{finish, run};
use crate::{Running, botctl, serve};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::{Value, json};
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

/// Starts a command whose script prints "ready" and then sleeps, and waits for that line.
fn start_sleeper(mut command: Command, folder: &tempfile::TempDir, seconds: u32) -> Running {
    fs::write(folder.path().join("given"), format!("print('ready') bot:sleep({seconds})")).unwrap();
    let mut bot = Running(command.current_dir(folder).stdout(Stdio::piped()).spawn().unwrap());
    assert_eq!(BufReader::new(bot.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap(), "ready");
    bot
}

fn hang_up(bot: &Running) {
    kill(Pid::from_raw(bot.0.id() as i32), Signal::SIGHUP).unwrap();
}

#[test]
fn a_swarm_that_no_server_answers_fails_and_names_the_server() {
    let silent = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = silent.local_addr().unwrap().to_string();
    let line = format!("swarm -n 5 --duration 0.5 --json --account load --metrics localhost:0 --server {address}");
    let outcome = run(&line.split(' ').collect::<Vec<_>>(), "");
    assert_eq!((outcome.code, json!([outcome.json()["failed"], outcome.json()["in_world"]])), (4, json!([5, 0])));
    assert!(outcome.err.contains("never answered") && outcome.err.contains(&address), "{}", outcome.err);
}

#[test]
fn a_swarm_whose_server_goes_away_has_nobody_in_the_world() {
    let (server, address) = serve();
    let folder = tempfile::tempdir().unwrap();
    let arguments = ["swarm", "-n", "1", "given", "--account", "load", "--server", &address];
    let mut swarm = start_sleeper(botctl(&arguments), &folder, 9999);
    drop(server);
    hang_up(&swarm);
    let report = std::io::read_to_string(swarm.0.stdout.take().unwrap()).unwrap();
    let figure = |name| report.lines().find_map(|line| line.strip_prefix(name)).unwrap().trim().to_owned();
    assert_eq!(swarm.0.wait().unwrap().code(), Some(4), "{report}");
    assert!(figure("in world").starts_with('0') && figure("failed") == "1", "{report}");
}

#[test]
fn the_variables_alone_do_not_turn_a_swarm_on_a_server() {
    let silent = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let port = silent.local_addr().unwrap().port().to_string();
    let mut command = botctl(&["swarm", "-n", "2", "--duration", "1"]);
    command.envs([("ACDREAM_LIVE", "1"), ("ACDREAM_TEST_HOST", "127.0.0.1"), ("ACDREAM_TEST_USER", "ash")]);
    command.env("ACDREAM_TEST_PORT", &port);
    let outcome = finish(command, "");
    assert!(outcome.code == 2 && outcome.err.contains(&format!("--server 127.0.0.1:{port}")), "{}", outcome.err);
    silent.set_nonblocking(true).unwrap();
    assert!(silent.recv(&mut [0; 9]).is_err());
}

#[test]
fn a_hang_up_logs_a_bot_out_unless_it_was_started_by_nohup() {
    let (_server, address) = serve();
    let folder = tempfile::tempdir().unwrap();
    let arguments = |account| ["run", "given", "--server", &address, "--account", account];
    let mut bot = start_sleeper(botctl(&arguments("ash")), &folder, 9999);
    hang_up(&bot);
    assert_eq!(bot.0.wait().unwrap().code(), Some(130));
    assert_eq!(run(&arguments("birch"), "assert(#bot:nearby('player') == 0)").code, 0);

    let mut command = Command::new("nohup");
    command.arg(env!("CARGO_BIN_EXE_botctl")).args(["run", "given", "--sandbox"]).env_remove("ACDREAM_DAT_DIR");
    let mut bot = start_sleeper(command, &folder, 1);
    hang_up(&bot);
    assert_eq!(bot.0.wait().unwrap().code(), Some(0));
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_fails_every_command() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.lua"), "print('hello')").unwrap();
    fs::write(folder.path().join("a.nav"), "uTank2 NAV 1.2\n4\n0").unwrap();
    for line in [
        "run a.lua --fast --record a.pcap",
        "run --definitions",
        "replay a.pcap",
        "shell --fast",
        "stdio --fast",
        "nav a.nav --check",
        "goto 42.1N,33.6E",
        "gate equip-crossing",
        "swarm -n 1 a.lua --fast --json",
        "--help",
        "--generate bash",
    ] {
        let mut command = botctl(&line.split(' ').collect::<Vec<_>>());
        let output = command.current_dir(&folder).stdout(File::create("/dev/full").unwrap()).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        let has_no_bots = line.starts_with("replay") || line.starts_with("--");
        assert_eq!(output.status.code(), Some(if has_no_bots { 1 } else { 2 }), "{line}: {said}");
        assert!(said.contains("No space left"), "{line}: {said}");
    }
}

#[test]
fn what_is_not_in_utf_8_is_refused_with_its_line() {
    for (arguments, input, line) in [
        (&["shell", "--fast"][..], &b"say one\nsay caf\xE9\nsay three\n"[..], "line 2"),
        (&["run", "given", "--fast"], b"\n\nbot:say('caf\xE9')", "given: line 3"),
        (&["nav", "given", "--check"], b"uTank2 NAV 1.2\r\n3\r\nZo\xEB\r\n1", "given: line 3"),
    ] {
        let outcome = run(arguments, input);
        assert!(outcome.code == 2 && outcome.err.contains(&format!("{line} is not in UTF-8")), "{}", outcome.err);
        assert!(!outcome.out.contains("three"));
    }
    let outcome =
        run(&["stdio", "--fast"], b"{\"verb\": \"say\", \"text\": \"caf\xE9\"}\n{\"id\": 2, \"verb\": \"me\"}");
    assert!(outcome.out.contains("line 1 is not in UTF-8") && outcome.out.contains(r#"{"id":2,"ok":true"#));
}

#[test]
fn commands_read_the_same_however_they_were_saved() {
    let shell = "say café\nsay two\n";
    let stdio = "{\"verb\": \"say\", \"text\": \"café\"}\n{\"verb\": \"sleep\", \"seconds\": 1.0}\n";
    for (command, text) in [("shell", shell), ("stdio", stdio)] {
        let clean = run(&[command, "--fast"], text).out;
        let wide: Vec<u8> = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert!(clean.contains("café"));
        assert_eq!(run(&[command, "--fast"], text.replace('\n', "\r")).out, clean);
        assert_eq!(run(&[command, "--fast"], wide).out, clean);
        let endless = botctl(&[command, "--fast"]).stdin(File::open("/dev/zero").unwrap()).output().unwrap();
        assert_eq!(endless.status.code(), Some(2));
    }
}

#[test]
fn the_history_is_private_and_has_no_password() {
    use std::io::Write;
    use std::os::unix::fs::MetadataExt;

    let home = tempfile::tempdir().unwrap();
    let terminal = nix::pty::openpty(None, None).unwrap();
    let mut command = botctl(&["shell", "--fast"]);
    // A dumb terminal is read a line at a time, so nothing that is typed ahead is thrown away.
    command.env("XDG_STATE_HOME", home.path()).env("HOME", home.path()).env("TERM", "dumb");
    let mut keyboard = File::from(terminal.master);
    keyboard.write_all(b"@accountcreate bob Secret1\nnearby npc\nquit\n").unwrap();
    assert!(command.stdin(terminal.slave).output().unwrap().status.success());
    let history = home.path().join("acdream/botctl-history");
    assert_eq!(fs::read_to_string(&history).unwrap(), "@accountcreate ********\nnearby npc\n");
    assert_eq!(fs::metadata(history).unwrap().mode() & 0o777, 0o600);
}

#[test]
fn goto_takes_probes_and_fails_for_a_place_in_the_air() {
    assert!(run(&["goto", "0xA9B40019 [84 30 94]", "--probe", "cell"], "").out.contains("[cell-transit]"));
    let outcome = run(&["goto", "0xA9B40019 [84 10 110]", "--json"], "");
    assert_eq!((outcome.code, &outcome.json()["arrived"]), (1, &Value::Bool(false)));
    assert!(outcome.err.contains("16.0 m above the floor"), "{}", outcome.err);
}

#[test]
fn a_piped_shell_goes_on_after_a_failed_line_and_fails_at_its_end() {
    let failed = run(&["shell", "--fast"], "use Dragon\n/nosuch\nsay still here\n");
    assert!(failed.code == 1 && failed.err.contains("2 lines failed"), "{}", failed.err);
    assert!(failed.out.contains("still here"), "{}", failed.out);
    assert_eq!(run(&["shell", "--fast"], "help\nhelp use\nuse --help\nsleep 99\nstop\n").code, 0);
    assert_eq!(run(&["stdio", "--fast"], r#"{"verb": "use", "target": "Dragon"}"#).code, 0);
}

#[test]
fn a_swarm_whose_bots_would_not_all_start_is_refused() {
    let swarm = |line: &str| run(&format!("swarm --fast {line}").split(' ').collect::<Vec<_>>(), "");
    let slow = swarm("-n 5 --ramp 1 --duration 2");
    assert!(slow.code == 2 && slow.err.contains("--ramp 4 or --duration 8"), "{}", slow.err);
    for line in ["-n 5 --ramp 4 --duration 2", "-n 5 --ramp 1 --duration 8"] {
        assert_eq!(swarm(&format!("{line} --json")).json()["in_world"], 5);
    }
    assert_eq!(swarm("-n 2 --ramp 0.997 --duration 1.01").code, 1);
    let empty = swarm("-n 2 --shard 3/4");
    assert!(empty.code == 2 && empty.err.contains("has none of the 2 bots"), "{}", empty.err);
}
