//! VirindiTank's files as typed data, with no bot: loot profiles, metas, settings and expressions.

pub mod expression;
mod file;
mod format;
mod keys;
mod lines;
pub mod loot;
pub mod meta;
mod object_class;
mod pattern;
pub mod settings;
pub mod table;

pub use expression::Expression;
pub use file::{Profile, SaveError, open_route};
pub use format::{Format, ProfileKind, Unwritable};
pub use keys::{FloatKey, IntKey, StringKey};
pub use lines::{LARGEST_FILE, ProfileError};
pub use loot::{LootAction, LootProfile, LootRule, Verdict};
pub use meta::Meta;
pub use object_class::ObjectClass;
pub(crate) use pattern::PatternTotal;
pub use pattern::{Pattern, TooManyPatterns};
pub use settings::MacroSettings;
