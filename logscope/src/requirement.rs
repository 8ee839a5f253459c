//! The evidence that `check --require` asks for.

use crate::filter::Filter;
use crate::triage::{Entry, Report};
use acdream_engine::probe::{ATTACHED_TAG, Cause};
use std::fmt;

#[derive(Debug, Clone)]
enum Evidence {
    /// A cause of `[child-cell]` lines, or a tag.
    Name(String),
    /// With how many records have matched so far.
    Filter(Filter, u64),
}

/// Some evidence, and how much of it there must be.
#[derive(Debug, Clone)]
pub(crate) struct Requirement {
    evidence: Evidence,
    pub least: u64,
}

/// The value of one `--require`: names with commas between them, or one filter. Each may have `N:` before it.
#[derive(Debug, Clone)]
pub(crate) struct Requirements(pub Vec<Requirement>);

fn split_count(text: &str) -> Result<(u64, &str), String> {
    let is_number = |(digits, _): &(&str, &str)| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let Some((digits, rest)) = text.trim().split_once(':').filter(is_number) else { return Ok((1, text.trim())) };
    let least = digits.parse().ok().filter(|least| *least > 0);
    Ok((least.ok_or("a least count is from 1 up")?, rest.trim()))
}

fn name(text: &str) -> Option<String> {
    let name = text.trim_matches(['[', ']']).to_lowercase();
    let is_word = name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-');
    (is_word || name == ATTACHED_TAG).then_some(name)
}

impl std::str::FromStr for Requirements {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let pieces = text.split(',').map(split_count).collect::<Result<Vec<_>, _>>()?;
        if pieces.iter().any(|(_, piece)| piece.is_empty()) {
            return Err("expected a cause, a tag or a filter".into());
        }
        let named =
            |(least, piece): &(u64, &str)| Some(Requirement { evidence: Evidence::Name(name(piece)?), least: *least });
        if let Some(names) = pieces.iter().map(named).collect() {
            return Ok(Self(names));
        }
        let (least, filter) = split_count(text)?;
        let filter: Filter = filter.parse().map_err(|error| format!("{error:#}"))?;
        Ok(Self(vec![Requirement { evidence: Evidence::Filter(filter, 0), least }]))
    }
}

impl Requirement {
    /// Only a whole record is evidence, so that nothing which a player has typed can be.
    pub(crate) fn look_at(&mut self, entry: &Entry<'_>) {
        if let Evidence::Filter(filter, matches) = &mut self.evidence {
            *matches += u64::from(!entry.tag.is_empty() && !entry.is_cut && filter.matches(entry));
        }
    }

    /// How much of it the log has.
    pub(crate) fn count(&self, report: &Report) -> u64 {
        match &self.evidence {
            Evidence::Name(name) => report.evidence_of(name),
            Evidence::Filter(_, matches) => *matches,
        }
    }

    /// Whether it is about held items, so that their probe's being off matters.
    pub(crate) fn is_of_children(&self) -> bool {
        let text = self.to_string().to_lowercase();
        let words = Cause::ALL.map(Cause::name).into_iter().chain(["child", "parent", "equipment"]);
        words.into_iter().any(|word| text.contains(word))
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.evidence {
            Evidence::Name(name) => f.write_str(name),
            Evidence::Filter(filter, _) => f.write_str(&filter.text),
        }
    }
}
