//! `botctl stdio`.

use crate::requests::{self, Answer, Request, Responder};
use crate::setup::{self, print_json};
use acdream_engine::driver::Settings;
use acdream_engine::game::EventKind;
use serde_json::{Map, Value, json};
use std::io::{BufRead, Read};
use std::sync::mpsc::{self, SyncSender};

const LONGEST_LINE: u64 = 64 << 10;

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
        let _ = print_json(&match answer {
            Ok(result) => json!({ "id": id, "ok": true, "result": result }),
            Err(error) => json!({ "id": id, "ok": false, "error": error }),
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
    if fields.get("verb").is_some_and(|verb| verb == "stop") {
        return (id, Request::Stop);
    }
    (id, serde_json::from_value(fields.into()).map_or_else(|error| Request::Unreadable(error.to_string()), Request::Do))
}

fn read_requests(incoming: &SyncSender<(Value, Request)>) -> anyhow::Result<()> {
    let mut input = std::io::stdin().lock();
    let mut bytes = Vec::new();
    while input.by_ref().take(LONGEST_LINE + 1).read_until(b'\n', &mut bytes)? > 0 {
        let line = String::from_utf8_lossy(&bytes);
        let request = match line.trim_start_matches('\u{FEFF}').trim() {
            _ if bytes.len() as u64 > LONGEST_LINE && !bytes.ends_with(b"\n") => {
                input.skip_until(b'\n')?;
                Some((Value::Null, Request::Unreadable(format!("a line may have {} KiB", LONGEST_LINE >> 10))))
            }
            "" => None,
            line => Some(parse(line)),
        };
        if request.is_some_and(|request| incoming.send(request).is_err()) {
            break;
        }
        bytes.clear();
    }
    Ok(())
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let wanted = options.events.clone();
    let mut setup = options.setup.start_with(Settings::default(), move |_, event| {
        if event.is_logged() || event.kind().is_some_and(|kind| wanted.contains(&kind)) {
            let _ = print_json(event);
        }
    })?;
    let bot = requests::log_in(&mut setup)?;
    let (sender, incoming) = mpsc::sync_channel(requests::MOST_WAITING);
    std::thread::spawn(move || {
        read_requests(&sender).unwrap_or_else(|error| tracing::warn!("cannot read on: {error}"))
    });
    requests::serve(&mut setup, &bot, options.setup.fast, &incoming, &mut Json)
}
