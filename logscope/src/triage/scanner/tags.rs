//! Recognises and counts tags.

use super::Entry;
use crate::triage::{LogError, check_room};
use acdream_engine::dat::records::Placement;
use acdream_engine::probe::{ATTACHED_TAG, Reading, Record, TransitReason, fields};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

pub(super) const STEP_TAG: &[u8] = b"resolve";
pub(super) const CONTACT_TAG: &[u8] = b"resolve-bldg";
const MOST_TAGS: usize = 10_000;
const LONGEST_TAG: usize = 200;
/// How many of a tag's first records are taken as examples of its length.
const EXAMPLES: u64 = 32;

/// `[`, a lower-case letter, more of those or digits or hyphens, and `]`, then a space or the line's end.
#[inline]
pub(super) fn tag_of(line: &[u8]) -> Option<&[u8]> {
    let (tag, rest) = match line {
        [b'[', name @ ..] if name.first()?.is_ascii_lowercase() => {
            let length =
                name.iter().take(LONGEST_TAG).position(|byte| !matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))?;
            (&name[..length], name[length..].strip_prefix(b"]")?)
        }
        _ => (ATTACHED_TAG.as_bytes(), line.strip_prefix(ATTACHED_TAG.as_bytes())?),
    };
    matches!(rest.first(), None | Some(b' ')).then_some(tag)
}

/// Whether a last line is the beginning of a tag, and no more.
pub(super) fn is_cut_tag(line: &[u8]) -> bool {
    tag_of(&[line, b"]"].concat()).is_some() || ATTACHED_TAG.as_bytes().starts_with(line)
}

#[derive(Clone)]
struct Tally {
    records: u64,
    fewest_fields: usize,
}

#[derive(Clone, Default)]
pub(super) struct Tags {
    tallies: FxHashMap<Box<[u8]>, Tally>,
    /// The commonest records may be counted here, with no search of the tallies.
    pub steps: u64,
    pub contacts: u64,
    /// Whether tags beyond the limit go uncounted, and are no error.
    is_lenient: bool,
}

impl Tags {
    pub(super) fn lenient() -> Self {
        Self { is_lenient: true, ..Self::default() }
    }

    #[inline]
    pub(super) fn count(&mut self, entry: &Entry<'_>) -> Result<(), LogError> {
        if let Some(tally) = self.tallies.get_mut(entry.tag).filter(|tally| tally.records >= EXAMPLES) {
            tally.records += 1;
            return Ok(());
        }
        if self.is_lenient && self.tallies.len() == MOST_TAGS && !self.tallies.contains_key(entry.tag) {
            return Ok(());
        }
        let tally = self.tallies.entry(entry.tag.into()).or_insert(Tally { records: 0, fewest_fields: usize::MAX });
        tally.records += 1;
        tally.fewest_fields = tally.fewest_fields.min(fields(entry.text).count());
        check_room(self.tallies.len(), MOST_TAGS, "different tags", entry.line)
    }

    pub(super) fn counts(&self) -> BTreeMap<String, u64> {
        let tallied = self.tallies.iter().map(|(tag, tally)| (&**tag, tally.records));
        let mut counts = BTreeMap::new();
        for (tag, records) in tallied.chain([(STEP_TAG, self.steps), (CONTACT_TAG, self.contacts)]) {
            if records > 0 {
                *counts.entry(String::from_utf8_lossy(tag).into()).or_default() += records;
            }
        }
        counts
    }

    /// For a last line that has no line end, which an editor may have taken off. One whose tag has no type must be
    /// closed, and no shorter than the others of its tag.
    pub(super) fn looks_whole(&self, entry: &Entry<'_>) -> bool {
        let count = |wanted| entry.text.iter().filter(|byte| **byte == wanted).count();
        match Record::parse(entry.text) {
            Some(Reading { is_whole: false, .. }) => false,
            Some(Reading { record: Record::CellTransit(transit), .. }) => transit.reason != TransitReason::Other,
            Some(Reading { record: Record::Attached(attached), .. }) => {
                (0..=u8::MAX).any(|number| format!("{:?}", Placement::from(u32::from(number))) == attached.placement)
            }
            Some(_) => true,
            None => {
                let last = fields(entry.text).last().is_some_and(|last| !last.value.is_empty());
                let is_closed = last && count(b'(') == count(b')') && count(b'"') % 2 == 0;
                is_closed
                    && self
                        .tallies
                        .get(entry.tag)
                        .is_some_and(|tally| fields(entry.text).count() >= tally.fewest_fields)
            }
        }
    }
}
