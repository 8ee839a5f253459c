//! Finds where a line begins, behind what a logger, a build server or an editor has put before it.
//!
//! Players can type anything into the chat, so a tag that comes after ordinary words or a quote is no record.

use super::tags::tag_of;

const LONGEST: usize = 200;
/// The words that loggers put beside a time.
const WORDS: &str = "trace debug info information notice warn warning error fatal stdout stderr";

/// The tag of a line, and the record that begins with it.
#[inline]
pub(super) fn record_in(line: &[u8]) -> Option<(&[u8], &[u8])> {
    match tag_of(line) {
        Some(tag)
            if !line.get(tag.len() + 2..).is_some_and(|rest| rest.starts_with(b" [") || rest.starts_with(b" equ")) =>
        {
            Some((tag, line))
        }
        first => record_behind_prefix(line).or(first.map(|tag| (tag, line))),
    }
}

fn record_behind_prefix(line: &[u8]) -> Option<(&[u8], &[u8])> {
    // Every tag has one of these letters, and most other lines have neither.
    memchr::memchr2(b'[', b'q', line)?;
    let start = length(line, |rest| tag_of(rest).is_some_and(|tag| !is_loggers_word(tag)))?;
    Some((tag_of(&line[start..])?, &line[start..]))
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
