//! Finds the records that only repeat a step, so that a mover which is stuck takes a few rows and not hundreds.

use super::page::Page;
use crate::triage::Entry;

/// A record repeats another if at most this many lie between them, as other movers' steps may.
const REACH: usize = 48;

/// What is compared of a record of a step, which is all but its tick. `None` for any other entry.
fn gist<'a>(entry: &Entry<'a>) -> Option<[&'a [u8]; 2]> {
    const TICK: &[u8] = b" tick=";
    if !matches!(entry.tag, b"resolve" | b"resolve-bldg" | b"blocker" | b"bsp-query") {
        return None;
    }
    let Some(start) = memchr::memmem::find(entry.text, TICK) else { return Some([entry.text, &[]]) };
    let rest = &entry.text[start + TICK.len()..];
    Some([&entry.text[..start], &rest[rest.iter().take_while(|byte| byte.is_ascii_digit()).count()..]])
}

/// Whether a row repeats an earlier one of its page. A tree's nodes go with their query.
pub(super) fn is_repeat(page: &Page, row: usize) -> bool {
    let is_node = |row: &usize| page.get(*row).is_some_and(|entry| entry.tag == b"bsp-node");
    let Some(row) = (0..=row).rev().find(|row| !is_node(row)) else { return false };
    let Some(own) = page.get(row).as_ref().and_then(gist) else { return false };
    (row.saturating_sub(REACH)..row).rev().any(|earlier| page.get(earlier).as_ref().and_then(gist) == Some(own))
}

/// How many rows of its page a row stands for, with itself.
pub(super) fn times(page: &Page, row: usize) -> usize {
    let Some(own) = page.get(row).as_ref().and_then(gist) else { return 1 };
    let mut last = row;
    let mut times = 1;
    for (later, entry) in page.entries().skip(row + 1) {
        if later > last + REACH {
            break;
        }
        if gist(&entry) == Some(own) {
            last = later;
            times += 1;
        }
    }
    times
}
