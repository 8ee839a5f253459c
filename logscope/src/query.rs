//! `query`: the records that match.

use crate::filter::{Filter, Unseen};
use crate::output::Output;
use crate::packets::{Numbers, is_message, name_and_number};
use crate::source::{Opened, Source, warn_of_damage};
use crate::triage::{Analysis, Entry, Scanner};
use acdream_engine::probe::{fields, is_printed_key};
use anyhow::bail;
use serde_json::{Map, Value, json};
use std::io::{Read, Write};
use std::path::Path;

pub(crate) fn run(file: &Source, expression: &[String], out: &mut Output) -> anyhow::Result<()> {
    if let Some(other) = expression.iter().find(|word| Path::new(word).is_file()) {
        bail!("query reads one file, and {other} is a second; to search for that text, write '\"{other}\"'");
    }
    let filter: Filter = expression.join(" ").parse()?;
    let mut unseen = Unseen::of(&filter);
    file.read(|opened| {
        match opened {
            Opened::Log(text) => {
                // A healthy log has no `obj=`, for one, and to ask for that is no mistake.
                unseen.keys.retain(|key| !is_printed_key(key));
                let scanner = search_log(text, &filter, &mut unseen, out)?;
                warn_of_damage(file, &Analysis::default().report(&scanner));
            }
            Opened::Capture(capture) => crate::packets::print_each(capture, out, |message, out| {
                let searched = message.text(Numbers::Shown);
                let entry = message.entry(&searched);
                unseen.look_at(&entry);
                if filter.matches(&entry) {
                    unseen.has_matched = true;
                    print(&entry, &message.text(Numbers::Hidden), out)?;
                }
                Ok(())
            })?,
        }
        for tag in &unseen.tags {
            tracing::warn!("no record has the tag [{}]", acdream_engine::wire::printable(tag));
        }
        if let Some(mistake) = unseen.mistake.as_ref().filter(|_| !unseen.has_matched) {
            bail!("nothing matches: {mistake}");
        }
        match unseen.keys.first() {
            Some(key) => bail!("no record has a field `{key}`; to search for text, put it in double quotes"),
            None => Ok(()),
        }
    })
}

fn search_log(mut text: impl Read, filter: &Filter, unseen: &mut Unseen, out: &mut Output) -> anyhow::Result<Scanner> {
    let mut scanner = Scanner::default();
    let mut buffer = Vec::new();
    let mut has_more = true;
    while has_more {
        has_more = scanner.read_piece(&mut text, &mut buffer, &mut |entry: Entry<'_>| {
            unseen.look_at(&entry);
            if !filter.matches(&entry) {
                return Ok(());
            }
            unseen.has_matched = true;
            print(&entry, &String::from_utf8_lossy(entry.text), out)
        })?;
        // The next piece of a pipe may be long in coming.
        out.flush()?;
    }
    Ok(scanner)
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
