//! What opens before the player, and what the player is asked.

use crate::net::messages::ConfirmationType;
use crate::space::Guid;
use std::time::Duration;

/// Something that using or examining an object opens.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum InteractionKind {
    Appraisal,
    Container,
    Vendor,
    Book,
    Salvage,
    /// An item's wait for a target.
    Aim,
    HouseSign,
    Barber,
    /// Only a game that has ended can be dismissed.
    Chess,
    /// Dismissing one brings up the next.
    Popup,
}

/// A question from the server that wants a yes or a no.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Confirmation {
    pub kind: ConfirmationType,
    /// The number by which the server knows it.
    pub context: u32,
    /// As it was sent. See [`Self::wording`].
    pub text: String,
    /// On the game's clock.
    pub asked_at: Duration,
}

impl Confirmation {
    /// The question in full. For two kinds, ACE sends only the asker's name.
    pub fn wording(&self) -> String {
        match self.kind {
            ConfirmationType::Fellowship => format!("{} invites you to a fellowship. Will you join?", self.text),
            ConfirmationType::SwearAllegiance => {
                format!("{} offers to swear allegiance to you. Do you accept?", self.text)
            }
            _ => self.text.clone(),
        }
    }
}

/// What the player must be asked before a [`crate::game::KeyCommand`] can go on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Prompt {
    /// How much of this stack to split off.
    Split(Guid),
    /// What to tell the player of this name.
    Tell(String),
}
