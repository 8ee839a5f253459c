//! `--count` and `--count-by`.

use crate::filter::value_of;
use crate::output::Output;
use crate::packets::{is_message, name_and_number};
use crate::triage::Entry;
use rustc_hash::FxHashMap;
use serde_json::{Map, Value, json};
use std::io::Write;

const MOST_GROUPS: usize = 1_000_000;
/// Longer values are grouped by their first bytes.
const LONGEST_VALUE: usize = 256;
/// No value has a line feed in it, so that comes between the values of a group.
const SEPARATOR: u8 = b'\n';

pub(super) fn parse_key(key: &str) -> Result<String, &'static str> {
    let is_name = !key.trim().is_empty() && !key.contains(['=', '<', '>', '~', '"']);
    if is_name { Ok(key.trim().to_lowercase()) } else { Err("expected the name of a field") }
}

#[derive(Default)]
pub(super) struct Counts {
    total: u64,
    groups: FxHashMap<Box<[u8]>, u64>,
    /// Room for the values of one record. A field that it lacks is empty.
    values: Vec<u8>,
}

impl Counts {
    pub(super) fn count(&mut self, entry: &Entry<'_>, file: &str, keys: &[String]) -> anyhow::Result<()> {
        self.total += 1;
        if keys.is_empty() {
            return Ok(());
        }
        self.values.clear();
        for key in keys {
            match key.as_str() {
                "file" => self.values.extend(file.bytes().filter(|byte| *byte != SEPARATOR)),
                "tag" => self.values.extend_from_slice(entry.tag),
                "line" => write!(self.values, "{}", entry.line)?,
                _ => {
                    let value = value_of(entry, key).unwrap_or_default();
                    let value = name_and_number(value).filter(|_| is_message(entry)).map_or(value, |(name, _)| name);
                    self.values.extend(value.iter().take(LONGEST_VALUE).filter(|byte| **byte != SEPARATOR));
                }
            }
            self.values.push(SEPARATOR);
        }
        self.values.pop();
        match self.groups.get_mut(self.values.as_slice()) {
            Some(count) => *count += 1,
            None => _ = self.groups.insert(self.values.as_slice().into(), 1),
        }
        self.check_room()
    }

    fn check_room(&self) -> anyhow::Result<()> {
        anyhow::ensure!(
            self.groups.len() <= MOST_GROUPS,
            "--count-by has met more than {MOST_GROUPS} different values"
        );
        Ok(())
    }

    pub(super) fn add(&mut self, other: Self) -> anyhow::Result<()> {
        self.total += other.total;
        for (values, count) in other.groups {
            *self.groups.entry(values).or_default() += count;
        }
        self.check_room()
    }

    /// With no keys, the total. Otherwise each group, the largest first.
    pub(super) fn print(&self, keys: &[String], out: &mut Output) -> std::io::Result<()> {
        if keys.is_empty() {
            return if out.is_json {
                out.json(&json!({ "count": self.total }))
            } else {
                out.line(&self.total.to_string())
            };
        }
        let mut groups: Vec<_> = self.groups.iter().collect();
        groups.sort_unstable_by_key(|(values, count)| (std::cmp::Reverse(**count), *values));
        let width = groups.first().map_or(0, |(_, count)| count.to_string().len());
        for (values, count) in groups {
            let values = values.split(|byte| *byte == SEPARATOR);
            let values = values.map(|value| (!value.is_empty()).then(|| String::from_utf8_lossy(value)));
            if out.is_json {
                let fields: Map<String, Value> = keys.iter().cloned().zip(values.map(Value::from)).collect();
                out.json(&json!({ "count": count, "fields": fields }))?;
            } else {
                let values: Vec<_> = values.map(|value| value.unwrap_or("(none)".into())).collect();
                out.line(&format!("{count:>width$}  {}", values.join("  ")))?;
            }
        }
        Ok(())
    }
}
