//! `query`: the records that match.

use crate::filter::Filter;
use crate::output::Output;
use crate::packets::{Numbers, is_message, name_and_number};
use crate::source::{Opened, Source};
use crate::triage::{Entry, Scanner};
use acdream_engine::probe::fields;
use serde_json::{Map, Value, json};

pub(crate) fn run(file: &Source, filter: &Filter, out: &mut Output) -> anyhow::Result<()> {
    file.read(|opened| match opened {
        Opened::Log(text) => Scanner::default().read_all(text, |entry: Entry<'_>| {
            if filter.matches(&entry) { print(&entry, &String::from_utf8_lossy(entry.text), out) } else { Ok(()) }
        }),
        Opened::Capture(capture) => crate::packets::each(capture, |message| {
            let searched = message.text(Numbers::Shown);
            let entry = message.entry(&searched);
            if filter.matches(&entry) { print(&entry, &message.text(Numbers::Hidden), out) } else { Ok(()) }
        }),
    })
}

/// `text` is the entry as it is to be shown.
fn print(entry: &Entry<'_>, text: &str, out: &mut Output) -> anyhow::Result<()> {
    if !out.is_json {
        return Ok(out.lines(text)?);
    }
    // A key that is repeated gets a number, from its second time on.
    let mut times = std::collections::HashMap::new();
    let mut named = Map::new();
    let mut numbers = Map::new();
    let split = |part| name_and_number(part).filter(|_| is_message(entry));
    for field in fields(entry.text).filter(|field| !field.key.is_empty()) {
        let name = split(field.key).map_or(field.key, |(name, _)| name);
        let time = times.entry(name).and_modify(|time| *time += 1).or_insert(1);
        let name = String::from_utf8_lossy(name);
        let key = if *time == 1 { name.into() } else { format!("{name}{time}") };
        let mut value = field.value;
        if let Some((name, number)) = split(value) {
            value = name;
            numbers.insert(key.clone(), serde_json::from_slice(number).unwrap_or_default());
        }
        named.insert(key, Value::from(String::from_utf8_lossy(value)));
    }
    let tag = (!entry.tag.is_empty()).then(|| String::from_utf8_lossy(entry.tag));
    let mut record = json!({ "line": entry.line, "tag": tag, "text": text, "fields": named });
    if !numbers.is_empty() {
        record["numbers"] = numbers.into();
    }
    Ok(out.json(&record)?)
}
