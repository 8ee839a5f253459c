//! Finds the names in a filter that no record has, which are likely to be misspelt.

use super::{Filter, Term, contains, is_key_in_message, is_tag};
use crate::packets::is_message;
use crate::triage::Entry;
use acdream_engine::probe::fields;

/// The keys and tags of a filter that no entry has had so far.
#[derive(Default)]
pub(crate) struct Unseen {
    pub keys: Vec<String>,
    pub tags: Vec<String>,
}

impl Unseen {
    pub(crate) fn of(filter: &Filter) -> Self {
        let mut unseen = Self::default();
        let mut terms: Vec<&Term> = filter.alternatives.iter().flatten().collect();
        while let Some(term) = terms.pop() {
            match term {
                Term::Tags(tags) => unseen.tags.extend(tags.iter().filter(|tag| !tag.is_empty()).cloned()),
                Term::Field(key, _) if key != "line" && key != "tag" => unseen.keys.push(key.clone()),
                Term::Not(term) => terms.push(term),
                Term::Group(group) => terms.extend(group.alternatives.iter().flatten()),
                Term::Field(..) | Term::Id(_) | Term::Text(_) => {}
            }
        }
        unseen
    }

    #[inline]
    pub(crate) fn look_at(&mut self, entry: &Entry<'_>) {
        if !self.tags.is_empty() {
            self.tags.retain(|tag| !is_tag(entry.tag, tag));
        }
        if !self.keys.is_empty() {
            self.keys.retain(|key| !has_key(entry, key));
        }
    }
}

fn has_key(entry: &Entry<'_>, key: &str) -> bool {
    if is_message(entry) {
        return fields(entry.text).any(|field| is_key_in_message(field.key, key));
    }
    // Splitting a record into fields is slow, so most are turned away by a search.
    contains(entry.text, key) && fields(entry.text).any(|field| field.key.eq_ignore_ascii_case(key.as_bytes()))
}
