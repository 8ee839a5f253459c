//! What each command sends, a file to a subject.
//!
//! The protocol has no request ids. So the file of an action says which replies and refusals can be its own, and in
//! which lane it runs. An action looks at the state and gives its next step. It keeps nothing between steps.

pub(super) mod advancement;
pub(super) mod allegiance;
pub(super) mod allegiance_management;
pub(super) mod books;
pub(super) mod character;
mod chess;
pub(super) mod combat;
mod combat_bar;
pub(super) mod crafting;
mod equipment;
pub(super) mod fellowship;
mod free_places;
pub(super) mod housing;
mod information;
pub(super) mod inventory;
mod keys;
pub(super) mod magic;
mod moves;
pub(super) mod pinged;
mod preferences;
pub(super) mod recall;
pub(super) mod salvage;
mod selection;
pub(super) mod social;
pub(super) mod speech;
pub(super) mod squelch;
pub(super) mod staff;
pub(super) mod tidying;
pub(super) mod trade;
mod use_done;
pub(super) mod using;
pub(super) mod vendor;

pub(super) use free_places::{FreePlaces, Place};
#[cfg(feature = "script")]
pub(crate) use tidying::group_salvage;

use crate::net::messages::WeenieError;

/// Quests, portals and recipes can refuse with almost any error. So the hands take all but those of the subjects that
/// run beside them.
fn may_be_about_the_hands(error: WeenieError) -> bool {
    let others = [speech::REFUSALS, fellowship::REFUSALS, allegiance::REFUSALS, trade::REFUSALS, combat::BLOW_REFUSALS];
    !others.iter().any(|errors| errors.contains(&error))
}
