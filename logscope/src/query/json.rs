//! A record as `query --json` prints it. It is written straight to the output, as there may be millions.

use super::matches::Role;
use super::simple_fields::SimpleRecord;
use crate::output::write_json_string;
use crate::packets::{is_message, name_and_number};
use crate::triage::Entry;
use acdream_engine::probe::fields;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// A record with more different keys than this has the rest counted in a table.
const FEW: usize = 24;

/// How many times each key of a record has come.
#[derive(Default)]
pub(super) struct Keys<'a> {
    few: SmallVec<[(&'a [u8], u32); FEW]>,
    /// A bit for each of the few, by which most new keys are known as new with no search.
    marks: u64,
    many: FxHashMap<&'a [u8], u32>,
}

impl<'a> Keys<'a> {
    /// Gives which time this is, from 1. The key is not empty.
    #[inline(always)]
    pub(super) fn count(&mut self, key: &'a [u8]) -> u32 {
        let mark = 1 << ((usize::from(key[0]) * 5 + usize::from(key[key.len() - 1]) + key.len() * 11) % 64);
        if self.marks & mark != 0
            && let Some((_, times)) = self.few.iter_mut().find(|(known, _)| *known == key)
        {
            *times += 1;
            return *times;
        }
        if self.few.len() == FEW {
            return *self.many.entry(key).and_modify(|times| *times += 1).or_insert(1);
        }
        self.marks |= mark;
        self.few.push((key, 1));
        1
    }
}

fn write_number(buffer: &mut Vec<u8>, number: u64) {
    // Writing a number to memory cannot fail.
    _ = serde_json::to_writer(buffer, &number);
}

/// Writes a key and its colon. One that is repeated gets a number, from its second time on.
fn write_key(buffer: &mut Vec<u8>, key: &[u8], time: u32) {
    write_json_string(buffer, key);
    buffer.pop();
    if time > 1 {
        write_number(buffer, time.into());
    }
    buffer.extend_from_slice(b"\":");
}

/// Ends an object, in which each member has been followed by a comma.
fn close(buffer: &mut Vec<u8>) {
    buffer.pop_if(|last| *last == b',');
    buffer.push(b'}');
}

/// Writes all that follows the opening brace. `shown` is the entry's text as people read it.
pub(super) fn write_record(buffer: &mut Vec<u8>, entry: &Entry<'_>, shown: &[u8], role: Role) {
    buffer.extend_from_slice(b"\"line\":");
    write_number(buffer, entry.line);
    buffer.extend_from_slice(b",\"tag\":");
    if entry.tag.is_empty() {
        buffer.extend_from_slice(b"null")
    } else {
        write_json_string(buffer, entry.tag)
    }
    buffer.extend_from_slice(b",\"text\":");
    let mut simple = SimpleRecord::new();
    if !is_message(entry) && simple.read(shown) {
        buffer.push(b'"');
        buffer.extend_from_slice(shown);
        buffer.extend_from_slice(b"\",\"fields\":{");
        simple.write_fields(buffer);
        close(buffer);
    } else {
        write_json_string(buffer, shown);
        write_fields(buffer, entry);
    }
    if role == Role::Context {
        buffer.extend_from_slice(b",\"context\":true");
    }
    buffer.push(b'}');
}

/// Writes the member `fields`, and for a message that has named values the member `numbers`.
fn write_fields(buffer: &mut Vec<u8>, entry: &Entry<'_>) {
    buffer.extend_from_slice(b",\"fields\":{");
    let is_message = is_message(entry);
    let mut keys = Keys::default();
    let mut numbers = Vec::new();
    let split = |part| if is_message { name_and_number(part) } else { None };
    for field in fields(entry.text).filter(|field| !field.key.is_empty()) {
        let key = split(field.key).map_or(field.key, |(name, _)| name);
        let time = keys.count(key);
        write_key(buffer, key, time);
        let named = split(field.value)
            .and_then(|(name, number)| Some((name, str::from_utf8(number).ok()?.parse::<i64>().ok()?)));
        write_json_string(buffer, named.map_or(field.value, |(name, _)| name));
        buffer.push(b',');
        if let Some((_, number)) = named {
            write_key(&mut numbers, key, time);
            _ = serde_json::to_writer(&mut numbers, &number);
            numbers.push(b',');
        }
    }
    close(buffer);
    if !numbers.is_empty() {
        buffer.extend_from_slice(b",\"numbers\":{");
        buffer.append(&mut numbers);
        close(buffer);
    }
}
