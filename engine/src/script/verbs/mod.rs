//! What the verbs do that takes more than one command: finding, walking and waiting.

mod character;
mod dealing;
mod fighting;
mod housing;
mod items;
mod looking;
mod moving;
mod pastimes;
mod rearming;
mod social;
mod using;

pub(super) use character::Origins;
pub(super) use fighting::{MELEE_REACH, SHARE_OF_RANGE, StopOnDrop, is_out_of_reach};
pub(super) use items::LootFilter;
pub(super) use pastimes::{Haircut, contracts};
