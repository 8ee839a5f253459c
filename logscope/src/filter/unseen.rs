//! Finds the names in a filter that no record has, and the values that their fields cannot have.

use super::{Filter, Term, Test, Value, contains, id, is_key_in_message, is_tag, number, part_of, truth, without_part};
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
                Term::Field(..) | Term::Ids(_) | Term::Text(_) | Term::Pattern(_) => {}
            }
        }
        unseen
    }

    /// Takes the keys that such a file may have for seen, whether or not this one does.
    pub(crate) fn excuse(&mut self, is_known: impl Fn(&str) -> bool) {
        self.keys.retain(|key| !is_known(without_part(key)));
    }

    /// The words of which a record must have one to tell it anything.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let of_values = self.values.iter().map(|(key, _)| key).filter(|_| !self.has_matched);
        self.keys.iter().chain(of_values).map(|key| without_part(key)).chain(self.tags.iter().map(String::as_str))
    }

    /// What neither of two files has.
    pub(crate) fn and(mut self, other: Self) -> Self {
        self.keys.retain(|key| other.keys.contains(key));
        self.tags.retain(|tag| other.tags.contains(tag));
        Self { mistake: self.mistake.or(other.mistake), has_matched: self.has_matched || other.has_matched, ..self }
    }

    #[inline]
    pub(crate) fn look_at_tag(&mut self, seen: &[u8]) {
        if !self.tags.is_empty() {
            self.tags.retain(|tag| !is_tag(seen, tag));
        }
    }

    #[inline]
    pub(crate) fn look_at(&mut self, entry: &Entry<'_>) {
        self.look_at_tag(entry.tag);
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

/// The value of the first field that has a key, or the part of it that the key chooses. The key is in lower case.
pub(crate) fn value_of<'a>(entry: &Entry<'a>, key: &str) -> Option<&'a [u8]> {
    let name = without_part(key);
    let field = if is_message(entry) {
        fields(entry.text).find(|field| is_key_in_message(field.key, name))
    } else if contains(entry.text, name) {
        // Splitting a record into fields is slow, so most are turned away by that search.
        fields(entry.text).find(|field| field.key.eq_ignore_ascii_case(name.as_bytes()))
    } else {
        None
    };
    part_of(field?.value, key)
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
