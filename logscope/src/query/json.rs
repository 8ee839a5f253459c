//! A record as `query --json` prints it. It is written straight to the output, as there may be millions.

use super::keys::Keys;
use super::simple_fields::SimpleRecord;
use crate::output::write_json_string;
use crate::packets::{is_message, name_and_number};
use crate::triage::Entry;
use acdream_engine::probe::fields;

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
pub(super) fn write_record(buffer: &mut Vec<u8>, entry: &Entry<'_>, shown: &[u8], is_context: bool) {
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
    if is_context {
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
