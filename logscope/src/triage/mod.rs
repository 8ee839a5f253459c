//! From a probe log to a diagnosis.
//!
//! [`open`] decodes a file, a [`Scanner`] cuts it into records, and an [`Analysis`] keeps what it needs of each, in
//! memory that does not grow with the log's length. Its [`Report`] holds the findings.

mod analysis;
mod causes;
mod children;
mod comparison;
mod crossings;
mod damage;
mod doorway;
mod effects;
mod examination;
mod findings;
mod input;
mod movers;
mod recent;
mod scanner;
mod stall_findings;
#[cfg(test)]
mod stall_tests;
mod stalls;
mod suspects;
#[cfg(test)]
mod tests;

pub use analysis::{Analysis, FailedScript, Report};
pub(crate) use causes::crossings_at;
pub use causes::{Cause, Diagnosis, Doubt};
pub use children::{Attachment, ChildVerdict, Children, Misplaced, ParentKind, Unannounced};
pub use comparison::{Change, Outcome};
pub use crossings::MissedCrossing;
pub use doorway::{Doorway, Example, HitObject, Origin, Records, Verdict};
pub use effects::{EffectFault, EffectFaultKind};
pub use examination::{DoorCheck, Examination, ModelCheck, Rerun};
pub use findings::{Finding, FindingKind};
pub use input::{Input, of_input, open};
pub use movers::Flipping;
pub use scanner::{Entry, Scanner};
pub use stalls::{Stuck, location_of};
pub use suspects::Suspect;

/// Why a log cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LogError {
    #[error("it is a binary file, and not a log or a capture")]
    Binary,
    #[error("line {0} is longer than {limit} MiB, so this is not a log", limit = scanner::LONGEST_LINE >> 20)]
    LongLine(u64),
    #[error("its lines end in a carriage return alone; save it with LF or CRLF")]
    CarriageReturns,
    #[error("by line {line} it has more than {limit} {what}; split it")]
    TooMany { what: &'static str, limit: usize, line: u64 },
    #[error(transparent)]
    Text(#[from] acdream_engine::files::TextError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// Refuses to let a collection grow past its limit.
fn check_room(length: usize, limit: usize, what: &'static str, line: u64) -> Result<(), LogError> {
    if length > limit { Err(LogError::TooMany { what, limit, line }) } else { Ok(()) }
}

/// How many examples of one kind of finding are kept. The rest are counted.
const MOST_EXAMPLES: usize = 1000;

/// The first few of many.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub struct Sample<T> {
    /// How many there were in all.
    pub count: u64,
    /// At most a thousand of them.
    pub first: Vec<T>,
}

impl<T> Default for Sample<T> {
    fn default() -> Self {
        Self { count: 0, first: Vec::new() }
    }
}

impl<T> Extend<T> for Sample<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        for item in items {
            self.count += 1;
            if self.first.len() < MOST_EXAMPLES {
                self.first.push(item);
            }
        }
    }
}
