//! What botctl's releases have promised. The promises are in `tests/contract`.

use crate::{Running, serve};
use acdream_tests::contract::{self, Program};
use serde_json::{Map, Value, json};
use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::process::Stdio;
use std::sync::{Arc, OnceLock};

fn botctl() -> Program {
    Program::new(env!("CARGO_BIN_EXE_botctl"))
}

#[test]
fn flags_variables_exit_codes_json_and_probe_lines_are_kept() {
    let (_server, address) = serve();
    let (_, port) = address.split_once(':').unwrap();
    botctl().with("PORT", port).assert_keeps("botctl.txt");
}

/// An argument or an option of a verb, as `verbs.txt` gives it.
struct Parameter {
    name: String,
    is_optional: bool,
    /// Every choice, or a value of each type that it takes.
    values: Vec<Value>,
}

impl Parameter {
    fn parse(text: &str) -> Self {
        let (name, values) = text.split_once('=').unwrap();
        let value = |word: &str| serde_json::from_str(word).unwrap_or_else(|_| Value::from(word));
        Self {
            name: name.trim_end_matches('?').into(),
            is_optional: name.ends_with('?'),
            values: values.split(',').map(value).collect(),
        }
    }
}

struct Verb {
    name: String,
    arguments: Vec<Parameter>,
    options: Vec<Parameter>,
}

impl Verb {
    fn all() -> Vec<Self> {
        let parse = |line: &String| {
            let (call, options) = line.split_once(" | ").unwrap_or((line, ""));
            let mut words = call.split_whitespace();
            Self {
                name: words.next().unwrap().into(),
                arguments: words.map(Parameter::parse).collect(),
                options: options.split_whitespace().map(Parameter::parse).collect(),
            }
        };
        contract::lines("verbs.txt").iter().map(parse).collect()
    }

    /// The fields of a call with only what is required, and of a call with each value of each parameter.
    fn calls(&self) -> Vec<Map<String, Value>> {
        let first_value = |parameter: &Parameter| (parameter.name.clone(), parameter.values[0].clone());
        let required = self.arguments.iter().filter(|argument| !argument.is_optional);
        let mut calls: Vec<Map<_, _>> = vec![required.map(first_value).collect()];
        for parameter in self.arguments.iter().chain(&self.options) {
            for value in &parameter.values {
                let mut call: Map<_, _> = self.arguments.iter().map(first_value).collect();
                call.insert(parameter.name.clone(), value.clone());
                if !calls.contains(&call) {
                    calls.push(call);
                }
            }
        }
        calls
    }

    /// A call in Lua that has at most `in_order` arguments by their place, and the rest by name.
    fn in_lua(&self, call: &Map<String, Value>, in_order: usize) -> String {
        let mut named = call.clone();
        let placed = self.arguments.iter().take(in_order).filter_map(|argument| named.remove(&argument.name));
        let mut arguments: Vec<String> = placed.map(|value| value.to_string()).collect();
        if !named.is_empty() {
            let fields: Vec<String> = named.iter().map(|(name, value)| format!("{name} = {value}")).collect();
            arguments.push(format!("{{ {} }}", fields.join(", ")));
        }
        format!("bot:{}({})", self.name, arguments.join(", "))
    }
}

/// A verb that fails gives nil, and one that is called wrongly stops the script.
#[test]
fn lua_takes_every_verb_with_its_arguments_in_order_its_options_and_its_choices() {
    let mut lines = Vec::new();
    for verb in Verb::all() {
        for call in verb.calls() {
            lines.push(verb.in_lua(&call, usize::MAX));
            // Two arguments of one type could change places unseen, unless the second goes by name.
            if verb.arguments.len() > 1 {
                lines.push(verb.in_lua(&call, 1));
            }
        }
    }
    let script: String = lines.iter().map(|line| format!("print([[{line}]]) {line}\n")).collect();
    let botctl = botctl();
    std::fs::write(botctl.folder().join("verbs.lua"), script).unwrap();
    let output = botctl.run("run verbs.lua --fast");
    let printed = String::from_utf8_lossy(&output.stdout);
    let logged = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{:?}: {:?}", printed.lines().last(), logged.lines().last());
    assert_eq!(printed.lines().count(), lines.len());
}

#[test]
fn the_definitions_have_every_verb_with_its_arguments_in_order() {
    let definitions = String::from_utf8(botctl().run("run --definitions").stdout).unwrap();
    for verb in Verb::all() {
        let opening = format!("function Bot:{}(", verb.name);
        let (_, rest) = definitions.split_once(&opening).unwrap_or_else(|| panic!("there is no {opening})"));
        let declared: Vec<&str> = rest.split(')').next().unwrap().split(", ").collect();
        let promised: Vec<&str> = verb.arguments.iter().map(|argument| argument.name.as_str()).collect();
        assert!(declared.starts_with(&promised), "{} takes {declared:?}", verb.name);
    }
}

/// A command that cannot be read is told from one that is refused, whatever the wording, by sending it again with an
/// unknown field at its end. If it cannot be read, the first mistake is the same, and so is the answer.
#[test]
fn stdio_takes_every_verb_with_its_fields_by_name() {
    let mut commands = Vec::new();
    let mut input = String::new();
    for verb in Verb::all() {
        for mut fields in verb.calls() {
            fields.insert("verb".into(), verb.name.as_str().into());
            let command = json!(fields);
            fields.insert("unheard_of".into(), true.into());
            input += &format!("{command}\n{}\n", json!(fields));
            commands.push(command);
        }
    }
    let botctl = botctl();
    std::fs::write(botctl.folder().join("verbs.jsonl"), input).unwrap();
    let printed = String::from_utf8(botctl.run("stdio --fast < verbs.jsonl").stdout).unwrap();
    let lines = printed.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let answers: Vec<Value> = lines.filter(|line| line.get("ok").is_some()).collect();
    assert_eq!(answers.chunks(2).count(), commands.len());
    for (command, pair) in commands.iter().zip(answers.chunks(2)) {
        assert!(pair[0]["ok"] == true || pair[0] != pair[1], "{command} gave {}", pair[0]);
    }
}

/// What the bot says, followed by two digits, to hear it back as that type of chat.
const CHAT_MARK: &str = "say it as ";

/// Changes the type of the marked speech in a datagram. The speaker's id changes by as much the other way, so that
/// the checksum, which is a sum of words, still holds.
fn change_chat_type(datagram: &mut [u8]) {
    let mark = CHAT_MARK.as_bytes();
    let Some(text) = datagram.windows(mark.len()).position(|window| window == mark) else { return };
    let wanted: u32 = String::from_utf8_lossy(&datagram[text + mark.len()..][..2]).parse().unwrap();
    // The text and the speaker's name each have a length before them, and are padded to four bytes.
    let after_string = |start: usize| start + (2 + usize::from(datagram[start])).next_multiple_of(4);
    let end = after_string(after_string(text - 2));
    let [speaker, kind, ..] = datagram[end..].as_chunks_mut::<4>().0 else { return };
    *speaker = u32::from_le_bytes(*speaker).wrapping_add(u32::from_le_bytes(*kind)).wrapping_sub(wanted).to_le_bytes();
    *kind = wanted.to_le_bytes();
}

/// Stands between one client and a server on loopback, until the process ends, and gives its own address.
fn relay_with_changed_chat(server: SocketAddr) -> SocketAddr {
    let bind = |port| UdpSocket::bind((Ipv4Addr::LOCALHOST, port)).map(Arc::new);
    let two_ports = || {
        let first = bind(0).unwrap();
        let second = bind(first.local_addr().unwrap().port().checked_add(1)?).ok()?;
        Some([first, second])
    };
    let fronts = std::iter::repeat_with(two_ports).flatten().next().unwrap();
    let address = fronts[0].local_addr().unwrap();
    let back = bind(0).unwrap();
    let client = Arc::new(OnceLock::new());
    for (front, port) in fronts.clone().into_iter().zip(server.port()..) {
        let back = back.clone();
        let client = client.clone();
        std::thread::spawn(move || {
            let mut buffer = [0; 2048];
            while let Ok((length, from)) = front.recv_from(&mut buffer) {
                client.get_or_init(|| from);
                back.send_to(&buffer[..length], (server.ip(), port)).unwrap();
            }
        });
    }
    std::thread::spawn(move || {
        let mut buffer = [0; 2048];
        while let Ok((length, from)) = back.recv_from(&mut buffer) {
            change_chat_type(&mut buffer[..length]);
            fronts[usize::from(from.port() - server.port())].send_to(&buffer[..length], client.wait()).unwrap();
        }
    });
    address
}

#[test]
fn every_type_of_chat_keeps_its_channels_name() {
    let (_server, server) = serve();
    let relay = relay_with_changed_chat(server.parse().unwrap());
    let botctl = botctl();
    let mut command = botctl.command();
    command.args(["stdio", "--account", "ash", "--server", &relay.to_string()]).env("ACDREAM_TEST_PASS", "secret");
    let mut bot = Running(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
    let lines = BufReader::new(bot.0.stdout.take().unwrap()).lines();
    let mut events = lines.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
    for line in contract::lines("channels.txt") {
        let (number, name) = line.split_once(' ').unwrap();
        let text = format!("{CHAT_MARK}{number}");
        let say = json!({"verb": "say", "text": text});
        let wait = json!({"id": number, "verb": "wait_for", "event": "chat", "containing": text});
        writeln!(bot.0.stdin.as_ref().unwrap(), "{say}\n{wait}").unwrap();
        let heard = events.find(|event| event["text"] == text || event["id"] == number).unwrap();
        assert_eq!(heard["channel"], name, "{heard}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_130() {
    use nix::{sys::signal, unistd::Pid};

    let botctl = botctl();
    std::fs::write(botctl.folder().join("wait.lua"), "print('waiting') bot:sleep(9999)").unwrap();
    let mut bot = Running(botctl.command().args(["run", "wait.lua"]).stdout(Stdio::piped()).spawn().unwrap());
    assert_eq!(BufReader::new(bot.0.stdout.take().unwrap()).lines().next().unwrap().unwrap(), "waiting");
    signal::kill(Pid::from_raw(bot.0.id() as i32), signal::SIGINT).unwrap();
    assert_eq!(bot.0.wait().unwrap().code(), Some(130));
}
