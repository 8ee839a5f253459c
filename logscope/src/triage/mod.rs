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
mod error;
mod examination;
mod examining;
mod findings;
mod input;
mod movers;
mod parent_kind;
mod recent;
mod sample;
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
pub use children::{Attachment, ChildVerdict, Children, Misplaced, Unannounced};
pub use comparison::{Change, Outcome};
pub use crossings::MissedCrossing;
pub use doorway::{Doorway, Example, HitObject, Origin, Records, Verdict};
pub use effects::{EffectFault, EffectFaultKind};
pub use error::LogError;
pub use examination::{DoorCheck, Examination, ModelCheck, Rerun};
pub use findings::{Finding, FindingKind};
pub use input::{Input, of_input, open};
pub use movers::Flipping;
pub use parent_kind::ParentKind;
pub use sample::Sample;
pub use scanner::{Entry, Scanner};
pub use stalls::{Stuck, location_of};
pub use suspects::Suspect;

use error::check_room;
use sample::MOST_EXAMPLES;
