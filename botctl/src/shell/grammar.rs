//! A typed line as a request. Names and speech need no quotes where they come last.

use crate::requests::Request;
use acdream_engine::script::Verb;
use clap::{Command, FromArgMatches};

pub(super) enum Line {
    Blank,
    Quit,
    Request(Request),
}

pub(super) fn grammar() -> Command {
    Verb::grammar()
        .subcommand(Command::new("stop").about("Give up what the bot is doing, and all that waits"))
        .subcommand(Command::new("quit").about("Log out and leave"))
        .about(None)
        .help_template("{subcommands}")
}

/// An apostrophe is a letter, as in "I'm". Only double quotes join words.
fn words(line: &str) -> Vec<String> {
    let parts = line.split('"').enumerate();
    parts
        .flat_map(|(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
        .map(Into::into)
        .collect()
}

pub(super) fn parse(line: &str) -> Line {
    let line = line.trim_start_matches('\u{FEFF}').trim();
    let grammar = grammar();
    if line.is_empty() || line.starts_with('#') {
        return Line::Blank;
    }
    let (verb, rest) = if line.starts_with(['/', '@']) {
        ("command".into(), line)
    } else {
        let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        (verb.to_lowercase().replace('-', "_"), rest.trim())
    };
    let arguments = match verb.as_str() {
        "quit" | "exit" => return Line::Quit,
        "stop" => return Line::Request(Request::Stop),
        "say" if !rest.is_empty() => {
            return Line::Request(Request::Do(Verb::Say { text: rest.into(), channel: Default::default() }));
        }
        "command" if !rest.is_empty() => return Line::Request(Request::Do(Verb::Command { line: rest.into() })),
        _ => {
            let mut words = words(rest);
            let slots = grammar.find_subcommand(&verb).map_or(0, |command| command.get_positionals().count());
            let given = words.iter().take_while(|word| !word.starts_with("--")).count();
            if (1..given).contains(&slots) {
                let last = words.drain(slots - 1..given).collect::<Vec<_>>().join(" ");
                words.insert(slots - 1, last);
            }
            words
        }
    };
    let verb = grammar
        .try_get_matches_from([verb].into_iter().chain(arguments))
        .and_then(|matches| Verb::from_arg_matches(&matches));
    Line::Request(match verb {
        Ok(verb) => Request::Do(verb),
        Err(error) if error.use_stderr() => Request::Unreadable(error.to_string().trim_end().into()),
        Err(help) => Request::Help(help.to_string().trim_end().into()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_typed_line_means_what_its_json_does() {
        let lines = [
            ("walk_to 42.1N, 33.6E --within 2", json!({"verb": "walk_to", "target": "42.1N, 33.6E", "within": 2})),
            ("Use Portal to the Crypt", json!({"verb": "use", "target": "Portal to the Crypt"})),
            ("give \"Short Sword\" Town Crier", json!({"verb": "give", "item": "Short Sword", "to": "Town Crier"})),
            ("say I'm \"here\" --now", json!({"verb": "say", "text": "I'm \"here\" --now"})),
            ("tell Ash it's me", json!({"verb": "tell", "to": "Ash", "text": "it's me"})),
            ("@teleloc 0x01250100 [30 -29 0]", json!({"verb": "command", "line": "@teleloc 0x01250100 [30 -29 0]"})),
            ("say /die now", json!({"verb": "say", "text": "/die now"})),
            ("command /t Ash, \"hi\"", json!({"verb": "command", "line": "/t Ash, \"hi\""})),
            ("walk-to 0x01250100 30 -29 0", json!({"verb": "walk_to", "target": "0x01250100 30 -29 0"})),
            ("move 2 --turn -1", json!({"verb": "move", "seconds": 2, "turn": -1})),
            ("answer no", json!({"verb": "answer", "yes": false})),
            ("cast 1635", json!({"verb": "cast", "spell": 1635})),
        ];
        for (line, json) in lines {
            let Line::Request(Request::Do(verb)) = parse(line) else { panic!("{line}") };
            assert_eq!(verb, serde_json::from_value(json).unwrap());
        }
    }
}
