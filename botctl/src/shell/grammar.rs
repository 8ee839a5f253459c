//! A typed line as a request. Names and speech need no quotes where they come last.

use crate::requests::Request;
use crate::store::StoreRequest;
use acdream_engine::script::Verb;
use clap::{Args, Command, FromArgMatches};

pub(super) enum Line {
    Blank,
    Quit,
    Request(Request),
}

pub(super) fn grammar() -> Command {
    Verb::grammar()
        .mut_subcommand("stop", |stop| stop.about("Give up what the bot is doing, and all that waits"))
        .subcommand(Command::new("now").about("Do the verb that follows at once, beside what the bot is doing"))
        .subcommand(Command::new("race").about("Do the verbs that follow, with | between them, until one ends"))
        .subcommand(StoreRequest::augment_args(Command::new("store")))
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
        "now" | "race" if !rest.starts_with('-') => return Line::Request(combine(&verb, rest)),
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
    let request = grammar.try_get_matches_from([verb].into_iter().chain(arguments)).and_then(|matches| {
        match matches.subcommand_matches("store") {
            Some(store) => StoreRequest::from_arg_matches(store).map(Request::Store),
            None => Verb::from_arg_matches(&matches).map(Request::Do),
        }
    });
    Line::Request(match request {
        Ok(request) => request,
        Err(error) if error.use_stderr() => Request::Unreadable(error.to_string().trim_end().into()),
        Err(help) => Request::Help(help.to_string().trim_end().into()),
    })
}

/// Reads what follows `now` or `race`. Neither may follow `race`, and `now` may not follow itself.
fn combine(word: &str, rest: &str) -> Request {
    let inner = |line: &str, barred: &[&str]| {
        let first = line.split_whitespace().next().unwrap_or_default().trim_start_matches('\u{FEFF}');
        match (!barred.contains(&first.to_lowercase().as_str())).then(|| parse(line)) {
            Some(Line::Request(request)) => request,
            _ => Request::Unreadable(format!("expected a verb after {word}")),
        }
    };
    if word == "now" {
        return Request::Now(Box::new(inner(rest, &["now"])));
    }
    let mut verbs = Vec::new();
    for line in rest.split('|') {
        match inner(line, &["now", "race", "stop", "store"]) {
            Request::Do(verb) => verbs.push(verb),
            other => return other,
        }
    }
    Request::Race(verbs)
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
            ("wait_for tell,damage 5", json!({"verb": "wait_for", "event": ["tell", "damage"], "seconds": 5})),
            ("sell Smith Helm; Long Sword", json!({"verb": "sell", "vendor": "Smith", "item": ["Helm", "Long Sword"]})),
            ("send Ash come here", json!({"verb": "send", "to": "Ash", "data": "come here"})),
            ("answer no", json!({"verb": "answer", "yes": false})),
            ("cast 1635", json!({"verb": "cast", "spell": 1635})),
        ];
        for (line, json) in lines {
            let Line::Request(Request::Do(verb)) = parse(line) else { panic!("{line}") };
            assert_eq!(verb, serde_json::from_value(json).unwrap());
        }
    }
}
