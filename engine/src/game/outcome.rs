//! What the server says has come of the player's actions, and what it asks in return.

use crate::net::messages::{GameEvent, Question, ServerMessage, WeenieError};
use crate::space::Guid;

/// A question that wants a yes or a no.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Query {
    pub kind: Question,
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
    Refused(WeenieError),
    /// The container's contents have been listed. They are described next.
    Opened(Guid),
    Closed(Guid),
    Asked(Query),
    QuestionWithdrawn,
    /// The player has slain something.
    Killed,
    Died,
}

impl Outcome {
    pub(super) fn of(message: &ServerMessage) -> Option<Self> {
        let ServerMessage::GameEvent { event, .. } = message else { return None };
        Some(match *event {
            GameEvent::UseDone { failure_type } => Self::UseDone(failure_type),
            // `None` comes between blows that repeat.
            GameEvent::AttackDone { reason } if reason != WeenieError::None => Self::AttackDone,
            GameEvent::InventoryServerSaveFailed { object_id, reason } => Self::ItemRefused(object_id, reason),
            GameEvent::WeenieError { r#type } | GameEvent::WeenieErrorWithString { r#type, .. } => match r#type {
                // Plain news comes by the same road.
                WeenieError::None
                | WeenieError::Teleported
                | WeenieError::EnteredChannel
                | WeenieError::LeftChannel
                | WeenieError::ChatRoomsEnabled => return None,
                refusal => Self::Refused(refusal),
            },
            GameEvent::ViewContents { container_id, .. } => Self::Opened(container_id),
            GameEvent::CloseGroundContainer { object_id } => Self::Closed(object_id),
            GameEvent::CharacterConfirmationRequest { confirmation_type, context_id, ref text } => {
                Self::Asked(Query { kind: confirmation_type, context: context_id, text: text.clone() })
            }
            GameEvent::CharacterConfirmationDone { .. } => Self::QuestionWithdrawn,
            GameEvent::KillerNotification { .. } => Self::Killed,
            GameEvent::VictimNotification { .. } => Self::Died,
            _ => return None,
        })
    }
}
