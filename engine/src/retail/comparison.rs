//! Finds each published figure in a player's dats.

use super::facts::{Fact, facts_of, final_iteration};
use crate::dat::{Archive, DatError, DatKind, Entry, RecordKind};
use crate::land::Assets;
use rayon::prelude::*;
use std::fmt;

/// One published figure beside what was found.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    pub subject: String,
    pub published: String,
    /// `None` if a record that it needs is missing or damaged.
    pub found: Option<String>,
}

impl Outcome {
    fn new(subject: impl ToString, published: impl ToString, found: Option<impl ToString>) -> Self {
        let found = found.map(|found| found.to_string());
        Self { subject: subject.to_string(), published: published.to_string(), found }
    }

    pub fn agrees(&self) -> bool {
        self.found.as_ref() == Some(&self.published)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} (retail: {})", self.subject, self.found.as_deref().unwrap_or("not found"), self.published)
    }
}

/// How one of a player's dats compares with retail's last.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    pub dat: DatKind,
    /// Whether it has the iteration of retail's last, and as many files. If not, it is no wonder that it differs.
    pub seems_final: bool,
    pub outcomes: Vec<Outcome>,
}

impl Comparison {
    /// One for each dat that is there. It fails only if a dat's directory is damaged.
    pub fn of_each(assets: &Assets) -> Result<Vec<Self>, DatError> {
        assets.dats().archives().map(|(dat, archive)| Self::of(assets, dat, archive)).collect()
    }

    fn of(assets: &Assets, dat: DatKind, archive: &Archive) -> Result<Self, DatError> {
        let dats = assets.dats();
        let entries: Vec<Entry> = archive.entries().collect::<Result<_, _>>()?;
        let of_kind = |kind| entries.par_iter().filter(move |entry| RecordKind::of(dat, entry.id) == Some(kind));
        let decoded = |entry: &Entry| dats.decode(dat, entry.id, &archive.read(entry).ok()?).ok();
        let mut comparison = Self { dat, seems_final: true, outcomes: Vec::new() };
        for fact in facts_of(dat) {
            let outcome = match *fact {
                Fact::Iteration => {
                    let found = dats.iteration(dat).ok().map(|iteration| iteration.total);
                    Outcome::new("iteration", final_iteration(dat), found)
                }
                Fact::Files(published) => Outcome::new("files", published, Some(entries.len())),
                Fact::Records(kind, published) => {
                    Outcome::new(format!("{kind} records"), published, Some(of_kind(kind).count()))
                }
                Fact::Total { subject, published, kind, count } => {
                    let total: usize = of_kind(kind).filter_map(decoded).map(|record| count(&record)).sum();
                    Outcome::new(subject, published, Some(total))
                }
                Fact::Value { subject, published, find } => Outcome::new(subject, published, find(assets)),
            };
            if matches!(fact, Fact::Iteration | Fact::Files(_)) {
                comparison.seems_final &= outcome.agrees();
            }
            comparison.outcomes.push(outcome);
        }
        Ok(comparison)
    }

    /// The figures that are not as they were published.
    pub fn differences(&self) -> impl Iterator<Item = &Outcome> {
        self.outcomes.iter().filter(|outcome| !outcome.agrees())
    }
}

/// A line that sums it up, and then a line for each difference.
impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = self.outcomes.len();
        let different = self.differences().count();
        write!(f, "{} of {all} published figures hold in the {} dat", all - different, self.dat)?;
        if !self.seems_final {
            f.write_str(", which is of another iteration or has been patched")?;
        } else if different > 0 {
            f.write_str(", which seems to be retail's last: unless its records were changed, we read it wrongly")?;
        }
        for outcome in self.differences() {
            write!(f, "\n{outcome}")?;
        }
        Ok(())
    }
}
