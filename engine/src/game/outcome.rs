//! What the server says has come of the player's actions, and what it asks in return.

use crate::net::messages::{ConfirmationType, GameEvent, ServerMessage, WeenieError};
use crate::space::Guid;

/// A question that wants a yes or a no.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Query {
    pub kind: ConfirmationType,
    pub context: u32,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A use or a spell is over. ACE often says `None` here, and gives its objection in the chat.
    UseDone(WeenieError),
    /// A run of blows is over.
    AttackDone,
    /// An item stays where it was.
    ItemRefused(Guid, WeenieError),
    /// With whom or what it is about, if the server says.
    Refused(WeenieError, String),
    /// In the server's own words, which come as a line of chat too.
    Objection(String),
    Dealt {
        damage: u32,
        is_critical: bool,
    },
    Suffered {
        damage: u32,
        is_critical: bool,
    },
    Asked(Query),
    /// The player has slain something.
    Killed,
    Died,
}

impl Query {
    /// For two kinds, ACE sends only the asker's name.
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

impl Outcome {
    /// What to tell a player of a refusal.
    pub fn complaint(&self) -> Option<String> {
        match self {
            Self::UseDone(error) | Self::ItemRefused(_, error) => error.sentence(""),
            Self::Refused(error, subject) => error.sentence(subject),
            _ => None,
        }
    }

    pub(super) fn of(message: &ServerMessage) -> Option<Self> {
        let ServerMessage::GameEvent { event, .. } = message else { return None };
        Some(match *event {
            GameEvent::UseDone { failure_type } => Self::UseDone(failure_type),
            // `None` comes between blows that repeat.
            GameEvent::AttackDone { reason } if reason != WeenieError::None => Self::AttackDone,
            GameEvent::InventoryServerSaveFailed { object_id, reason } => Self::ItemRefused(object_id, reason),
            GameEvent::WeenieError { r#type } if !r#type.is_news() => Self::Refused(r#type, String::new()),
            GameEvent::WeenieErrorWithString { r#type, ref text } if !r#type.is_news() => {
                Self::Refused(r#type, text.clone())
            }
            GameEvent::CommunicationTransientString { ref message } => Self::Objection(message.trim().into()),
            GameEvent::TradeFailure { object_id, reason } => Self::ItemRefused(object_id, reason),
            GameEvent::AttackerNotification(ref blow) => {
                Self::Dealt { damage: blow.harm.damage, is_critical: blow.critical }
            }
            GameEvent::DefenderNotification(ref blow) => {
                Self::Suffered { damage: blow.harm.damage, is_critical: blow.critical }
            }
            GameEvent::CharacterConfirmationRequest { confirmation_type, context_id, ref text } => {
                Self::Asked(Query { kind: confirmation_type, context: context_id, text: text.clone() })
            }
            GameEvent::KillerNotification { .. } => Self::Killed,
            GameEvent::VictimNotification { .. } => Self::Died,
            _ => return None,
        })
    }
}
