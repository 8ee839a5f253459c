//! `botctl stdio`.

use crate::answer::Answer;
use crate::requests::{self, Request, Responder};
use crate::{output::print_json, setup};
use acdream_engine::driver::Settings;
use acdream_engine::files::TextError;
use acdream_engine::game::EventKind;
use acdream_engine::script::Verb;
use serde_json::{Map, Value, json};
use std::sync::mpsc::SyncSender;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Print these kinds of event too, beside those that are for people to read
    #[arg(long, value_name = "KIND,...", value_delimiter = ',')]
    events: Vec<EventKind>,
    #[command(flatten)]
    setup: setup::Options,
}

struct Json;

impl Responder for Json {
    type Tag = Value;

    fn answer(&mut self, id: Value, answer: Answer) {
        print_json(&match answer {
            Ok(result) => json!({ "id": id, "ok": true, "result": result }),
            Err(problem) => {
                let mut failure = json!({ "id": id, "ok": false, "error": problem.text, "code": problem.code });
                if let Some(winner) = problem.winner {
                    failure["winner"] = winner.into();
                }
                failure
            }
        });
    }
}

fn parse(line: &str) -> (Value, Request) {
    let mut fields: Map<String, Value> = match serde_json::from_str(line) {
        Ok(fields) => fields,
        Err(error) => {
            return (Value::Null, Request::Unreadable(format!("expected a JSON object on each line: {error}")));
        }
    };
    let id = fields.remove("id").unwrap_or_default();
    let now = fields.shift_remove("now");
    let request = request(fields).unwrap_or_else(Request::Unreadable);
    match now {
        None | Some(Value::Null | Value::Bool(false)) => (id, request),
        Some(Value::Bool(true)) => (id, Request::Now(Box::new(request))),
        Some(_) => (id, Request::Unreadable("`now` is true or false".into())),
    }
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Race {
    verbs: Vec<Map<String, Value>>,
}

fn request(fields: Map<String, Value>) -> Result<Request, String> {
    let arguments = || fields.clone().into_iter().filter(|(name, _)| name != "verb").collect::<Value>();
    match fields.get("verb").and_then(Value::as_str) {
        Some("stop") => Ok(Request::Stop),
        Some("store") => serde_json::from_value(arguments()).map(Request::Store).map_err(|error| error.to_string()),
        Some("race") => {
            let Race { verbs } = serde_json::from_value(arguments()).map_err(|error| error.to_string())?;
            verbs.into_iter().map(Verb::from_json).collect::<Result<_, _>>().map(Request::Race)
        }
        _ => Verb::from_json(fields).map(Request::Do),
    }
}

fn read_requests(incoming: &SyncSender<(Value, Request)>) -> Result<(), TextError> {
    for line in requests::input_lines() {
        let request = match line {
            Ok(line) if line.trim().is_empty() => continue,
            Ok(line) => parse(line.trim_start_matches('\u{FEFF}')),
            Err(error @ (TextError::Malformed { .. } | TextError::LongLine { .. })) => {
                (Value::Null, Request::Unreadable(error.to_string()))
            }
            Err(error) => return Err(error),
        };
        if incoming.send(request).is_err() {
            break;
        }
    }
    Ok(())
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let wanted = options.events.clone();
    let mut setup = options.setup.start_with(Settings::default(), move |_, event| {
        if event.is_logged() || event.kind().is_some_and(|kind| wanted.contains(&kind)) {
            print_json(event);
        }
    })?;
    let bot = requests::log_in(&mut setup)?;
    requests::serve(&mut setup, &bot, options.setup.fast, read_requests, &mut Json)
}
