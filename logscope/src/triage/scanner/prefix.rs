//! Finds where a line begins, behind what a logger, a build server or an editor has put before it.
//!
//! Players can type anything into the chat, so a tag that comes after ordinary words or a quote is no record.

use super::tags::tag_of;
use acdream_engine::probe::ATTACHED_TAG;

const LONGEST: usize = 200;
/// The words that loggers put beside a time.
const WORDS: &str = "trace debug info information notice warn warning error fatal stdout stderr";

/// The tag of a line, and the record that begins with it.
#[inline]
pub(super) fn record_in(line: &[u8]) -> Option<(&[u8], &[u8])> {
    match tag_of(line) {
        Some(tag) if is_known(tag) => Some((tag, line)),
        Some(tag) => record_behind_name(tag, line).or(Some((tag, line))),
        None => record_behind_prefix(line),
    }
}

/// Whether a tag is that of a probe or of chat. Any other may be the name of a program, a thread or a logger.
#[inline]
pub(super) fn is_known(tag: &[u8]) -> bool {
    let is_of_movement = matches!(tag, b"resolve" | b"resolve-bldg" | b"cell-transit" | b"transit-fail");
    is_of_movement
        || matches!(tag, b"entity-source" | b"bsp-query" | b"bsp-node" | b"pes" | b"blocker" | b"probes")
        || matches!(tag, b"child-cell" | b"child-probe" | b"local-player")
        || matches!(tag, b"say" | b"chat" | b"tell" | b"emote")
        || tag == ATTACHED_TAG.as_bytes()
}

fn record_behind_prefix(line: &[u8]) -> Option<(&[u8], &[u8])> {
    // Every tag has one of these letters, and most other lines have neither.
    memchr::memchr2(b'[', b'q', line)?;
    let start = length(line, |rest| tag_of(rest).is_some_and(|tag| !is_loggers_word(tag)))?;
    let record = &line[start..];
    let tag = tag_of(record)?;
    if is_known(tag) { Some((tag, record)) } else { record_behind_name(tag, record).or(Some((tag, record))) }
}

/// The record that follows a name in brackets, with nothing but stamps and labels between them.
fn record_behind_name<'a>(name: &[u8], line: &'a [u8]) -> Option<(&'a [u8], &'a [u8])> {
    let mut offset = name.len() + "[]".len();
    while offset < LONGEST {
        offset += line[offset..].iter().position(|byte| !byte.is_ascii_whitespace())?;
        let rest = &line[offset..];
        let word = rest.split(|byte| byte.is_ascii_whitespace() || matches!(byte, b'=' | b'"')).next()?;
        let after = &rest[word.len()..];
        if matches!(after.first(), Some(b'=' | b'"')) || word == b"chat:" {
            return None;
        }
        if let Some(tag) = tag_of(rest).filter(|tag| is_known(tag) || !is_loggers_word(tag) && begins_with_field(after))
        {
            return Some((tag, rest));
        }
        // A player's name begins with a capital.
        let is_label = word.ends_with(b":") && word[0].is_ascii_lowercase();
        if !is_label && !is_stamp(word) {
            return None;
        }
        offset += word.len();
    }
    None
}

fn begins_with_field(text: &[u8]) -> bool {
    text.trim_ascii_start().split(u8::is_ascii_whitespace).next().is_some_and(|word| word.contains(&b'='))
}

/// How many bytes come before the first word at which `is_start` holds. `None` unless they look like a prefix.
pub(super) fn length(line: &[u8], is_start: impl Fn(&[u8]) -> bool) -> Option<usize> {
    let mut offset = 0;
    let mut is_prefix = true;
    let mut has_label = false;
    while offset < LONGEST {
        let blanks = line[offset..].iter().position(|byte| !byte.is_ascii_whitespace())?;
        offset += blanks;
        let rest = &line[offset..];
        if is_start(rest) {
            return is_prefix.then_some(offset);
        }
        let word = rest.split(u8::is_ascii_whitespace).next()?;
        offset += word.len();
        if word.contains(&b'"') || word == b"chat:" {
            return None;
        } else if is_stamp(word) {
            is_prefix |= ends_prefix(word);
        } else if has_label {
            return None;
        } else if word.ends_with(b":") || word.ends_with(b">") {
            // A program's name may be a label. One that is indented belongs to a report that quotes a record.
            has_label = true;
            if blanks > 1 {
                return None;
            }
        } else {
            is_prefix = false;
        }
    }
    None
}

/// A date, a time, a number, a level, a name in brackets or a sign.
fn is_stamp(word: &[u8]) -> bool {
    let is_bracketed = word.starts_with(b"[") && (word.ends_with(b"]") || word.ends_with(b"]:"));
    word.iter().any(u8::is_ascii_digit) && !word.contains(&b'=')
        || !word.iter().any(u8::is_ascii_lowercase)
        || is_bracketed
        || word.ends_with(b"|")
        || is_loggers_word(word)
}

/// The name of a host, a job or a container may be any word, but one of these follows it.
fn ends_prefix(word: &[u8]) -> bool {
    let has_time = word.windows(4).any(|part| matches!(part, [b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9']));
    has_time || word.ends_with(b"|") || word.ends_with(b"]:")
}

fn is_loggers_word(word: &[u8]) -> bool {
    let word = word.strip_suffix(b":").or(word.strip_suffix(b"]")).unwrap_or(word);
    WORDS.split(' ').any(|known| known.as_bytes().eq_ignore_ascii_case(word))
}
