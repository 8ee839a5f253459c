//! Finds the names in a filter that no record has, and the values that their fields cannot have.

use super::{Filter, Term, Test, Value, contains, id, is_key_in_message, is_tag, number, truth};
use crate::packets::is_message;
use crate::triage::Entry;
use acdream_engine::probe::fields;
use std::cmp::Ordering;

/// The keys and tags of a filter that no entry has had so far.
#[derive(Default)]
pub(crate) struct Unseen {
    pub keys: Vec<String>,
    pub tags: Vec<String>,
    /// The values that keys must equal, until a record shows what such a field is like.
    values: Vec<(String, Value)>,
    /// Why one of those values cannot be.
    pub mistake: Option<String>,
    /// Another kind of record may use a key in another way, so a match shows that there was no mistake.
    pub has_matched: bool,
}

impl Unseen {
    pub(crate) fn of(filter: &Filter) -> Self {
        let mut unseen = Self::default();
        let mut terms: Vec<&Term> = filter.alternatives.iter().flatten().collect();
        while let Some(term) = terms.pop() {
            match term {
                Term::Tags(tags) => unseen.tags.extend(tags.iter().filter(|tag| !tag.is_empty()).cloned()),
                Term::Field(key, test) if key != "line" && key != "tag" => {
                    unseen.keys.push(key.clone());
                    if let Test::Compare([Ordering::Equal], value @ (Value::Text(_) | Value::Number(_))) = test {
                        unseen.values.push((key.clone(), value.clone()));
                    }
                }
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
            self.keys.retain(|key| value_of(entry, key).is_none());
        }
        if !self.values.is_empty() {
            self.values.retain(|(key, wanted)| {
                let Some(example) = value_of(entry, key) else { return true };
                self.mistake = self.mistake.take().or_else(|| mistake(entry, key, example, wanted));
                false
            });
        }
    }
}

/// The value of the first field that has a key.
fn value_of<'a>(entry: &Entry<'a>, key: &str) -> Option<&'a [u8]> {
    if is_message(entry) {
        return fields(entry.text).find(|field| is_key_in_message(field.key, key)).map(|field| field.value);
    }
    // Splitting a record into fields is slow, so most are turned away by a search.
    if !contains(entry.text, key) {
        return None;
    }
    fields(entry.text).find(|field| field.key.eq_ignore_ascii_case(key.as_bytes())).map(|field| field.value)
}

/// Why a field, of which this is an example, can never have the wanted value.
fn mistake(entry: &Entry<'_>, key: &str, example: &[u8], wanted: &Value) -> Option<String> {
    let text = if let Value::Text(text) = wanted { text.as_str() } else { "" };
    if is_message(entry) && matches!(key, "dir" | "direction") {
        (!matches!(text, "c2s" | "s2c")).then(|| format!("`{key}` is c2s or s2c"))
    } else if truth(example).is_some() && truth(text.as_bytes()).is_none() {
        Some(format!("`{key}` is yes or no"))
    } else if text.contains('|') && !is_message(entry) {
        Some(format!("for any of several values, write `{key}={}`", text.replace('|', ",")))
    } else {
        let is_numeric = id(example).is_some() || number(example).is_some();
        (is_numeric && !text.is_empty() && !is_message(entry))
            .then(|| format!("`{key}` is a number, and `{text}` is not"))
    }
}
