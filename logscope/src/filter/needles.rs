//! The words of which a log's record must have one to match a filter, and a quick search for them.

use super::{Filter, Term, Test, Value, truth};
use regex::bytes::{Regex, RegexBuilder};
use std::cmp::Ordering;

/// PowerShell wraps a record anywhere, even within a word, and says this a few lines later.
const POWERSHELL_MARK: &str = "CategoryInfo";

/// Words of which a match has at least one.
struct Choice {
    words: Vec<String>,
    /// Whether they are values. Tags and keys are in a great many records.
    is_rare: bool,
}

impl Choice {
    /// `None` unless they can all be searched for as bytes.
    fn of(words: impl IntoIterator<Item = String>, is_rare: bool) -> Option<Self> {
        let words: Vec<String> = words.into_iter().collect();
        let is_plain = |word: &String| !word.is_empty() && word.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        words.iter().all(is_plain).then_some(Self { words, is_rare })
    }

    fn worth(&self) -> (bool, Option<usize>) {
        let shortest = self.words.iter().map(String::len).min();
        (self.is_rare && shortest > Some(3), shortest)
    }

    fn of_filter(filter: &Filter) -> Option<Self> {
        let mut all = Self { words: Vec::new(), is_rare: true };
        for terms in &filter.alternatives {
            let best = terms.iter().filter_map(Self::of_term).max_by_key(Self::worth)?;
            all.is_rare &= best.is_rare;
            all.words.extend(best.words);
        }
        (!filter.is_empty()).then_some(all)
    }

    fn of_term(term: &Term) -> Option<Self> {
        match term {
            Term::Not(_) => None,
            Term::Group(filter) => Self::of_filter(filter),
            Term::Tags(tags) => Self::of(tags.iter().cloned(), false),
            Term::Ids(ids) => Self::of(ids.iter().map(|id| format!("{id:x}")), true),
            Term::Text(text) => Self::of([text.clone()], true),
            Term::Pattern(pattern) => Self::of(pattern.literals.clone()?, true),
            Term::Field(key, _) if key == "line" || key == "tag" => None,
            Term::Field(key, test) => {
                let of_value = match test {
                    Test::Contains(text) => Self::of([text.clone()], true),
                    Test::Matches(pattern) => pattern.literals.clone().and_then(|words| Self::of(words, true)),
                    Test::Compare([Ordering::Equal], Value::Id(id)) => {
                        Self::of([format!("{id:x}"), id.to_string()], true)
                    }
                    Test::Compare([Ordering::Equal], Value::Text(text)) if truth(text.as_bytes()).is_none() => {
                        Self::of([text.clone()], true)
                    }
                    Test::Compare(..) => None,
                };
                let of_key = Self::of([super::without_part(key).into()], false);
                of_value.into_iter().chain(of_key).max_by_key(Self::worth)
            }
        }
    }
}

pub(crate) struct Needles(Regex);

impl Needles {
    /// It finds the `others` too. `None` if a record can match with no particular word.
    pub(crate) fn of<'a>(filter: &Filter, others: impl Iterator<Item = &'a str>) -> Option<Self> {
        let choice = Choice::of(Choice::of_filter(filter)?.words.into_iter().chain(others.map(String::from)), false)?;
        let words: Vec<String> = choice.words.iter().map(|word| regex::escape(word)).collect();
        let pattern = format!("(?i:{})|{POWERSHELL_MARK}", words.join("|"));
        RegexBuilder::new(&pattern).unicode(false).build().ok().map(Self)
    }

    /// The place of a byte of the first that begins at `start` or later.
    pub(crate) fn find(&self, text: &[u8], start: usize) -> Option<usize> {
        self.0.shortest_match_at(text, start).map(|end| end - 1)
    }
}
