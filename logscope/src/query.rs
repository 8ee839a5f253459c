//! `query`: the records that match.

use crate::filter::Filter;
use crate::output::Output;
use crate::source::{Opened, Source};
use crate::triage::{Entry, Scanner};
use acdream_engine::probe::fields;
use serde_json::{Map, Value, json};

pub(crate) fn run(file: &Source, filter: &Filter, out: &mut Output) -> anyhow::Result<()> {
    let mut show = |entry: Entry<'_>| if filter.matches(&entry) { print(&entry, out) } else { Ok(()) };
    file.read(|opened| match opened {
        Opened::Log(text) => Scanner::default().read_all(text, show),
        Opened::Capture(capture) => crate::packets::each(capture, |message| show(message.entry(&message.text()))),
    })
}

fn print(entry: &Entry<'_>, out: &mut Output) -> anyhow::Result<()> {
    let text = String::from_utf8_lossy(entry.text);
    if !out.is_json {
        return Ok(text.split('\n').try_for_each(|line| out.line(line))?);
    }
    // A key that is repeated gets a number, from its second time on.
    let (mut named, mut times) = (Map::new(), std::collections::HashMap::new());
    for field in fields(entry.text).filter(|field| !field.key.is_empty()) {
        let (key, time) =
            (String::from_utf8_lossy(field.key), times.entry(field.key).and_modify(|time| *time += 1).or_insert(1));
        named.insert(
            if *time == 1 { key.into() } else { format!("{key}{time}") },
            Value::from(String::from_utf8_lossy(field.value)),
        );
    }
    let tag = (!entry.tag.is_empty()).then(|| String::from_utf8_lossy(entry.tag));
    Ok(out.json(&json!({ "line": entry.line, "tag": tag, "text": text, "fields": named }))?)
}
