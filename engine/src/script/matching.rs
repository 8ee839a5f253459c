//! Names that must not be mistaken, because something is lost if they are.

use super::Result;
use crate::driver::Failure;
use crate::net::messages::WeenieDescription;
use crate::space::Guid;

/// An item, a ware or a person that a name may mean.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub id: Guid,
    pub weenie: &'a WeenieDescription,
    pub is_equipped: bool,
}

/// Punctuation parts words, but an apostrophe is a letter.
fn words(name: &str) -> Vec<String> {
    let words = name.split(|letter: char| !letter.is_alphanumeric() && letter != '\'');
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

impl Candidate<'_> {
    /// Whether nobody would mind which of the two is taken. Stacks of one thing are alike, whatever their sizes.
    fn is_like(&self, other: &Self) -> bool {
        let marks = |weenie: &WeenieDescription| {
            let value = weenie.value.filter(|_| weenie.max_stack_size.unwrap_or(1) <= 1);
            (weenie.weenie_class_id, weenie.full_name(), weenie.workmanship, weenie.structure, weenie.effects, value)
        };
        marks(self.weenie) == marks(other.weenie)
    }

    fn describe(&self) -> String {
        format!("{} ({}{})", self.weenie.full_name(), self.id, if self.is_equipped { ", equipped" } else { "" })
    }
}

/// The one thing that a name means, or `None` if it fits nothing.
///
/// A name fits by whole words, and a whole name wins over some of its words. Of things that are alike, it is the first
/// that is not equipped. One that is equipped must be named in full, with its material.
pub(super) fn only_match<'a>(candidates: impl IntoIterator<Item = Candidate<'a>>, name: &str) -> Result<Option<Guid>> {
    let wanted = words(name);
    if wanted.is_empty() {
        return Ok(None);
    }
    let has_words = |candidate: &Candidate<'_>| {
        words(&candidate.weenie.full_name()).windows(wanted.len()).any(|run| run == wanted)
            || words(&candidate.weenie.name) == wanted
    };
    let is_in_full = |candidate: &Candidate<'_>| words(&candidate.weenie.full_name()) == wanted;
    let is_whole = |candidate: &Candidate<'_>| is_in_full(candidate) || words(&candidate.weenie.name) == wanted;
    let mut fitting: Vec<Candidate<'_>> = candidates.into_iter().filter(has_words).collect();
    if fitting.iter().any(is_whole) {
        fitting.retain(is_whole);
    }
    let Some(chosen) = fitting.iter().min_by_key(|candidate| candidate.is_equipped) else { return Ok(None) };
    if !fitting.iter().all(|candidate| candidate.is_like(chosen)) {
        return Err(Failure::Ambiguous {
            wanted: name.into(),
            matches: fitting.iter().map(Candidate::describe).collect(),
        });
    }
    if chosen.is_equipped && !is_in_full(chosen) {
        return Err(Failure::Invalid(format!(
            "\"{name}\" fits only {}; name it in full, or by its id",
            chosen.describe()
        )));
    }
    Ok(Some(chosen.id))
}
