//! What servers turned down, by reason.

use super::Moment;
use super::sample::MOST_LISTED;
use crate::capture::{CapturedPacket, ConnectionNumber, Decoded, Direction, Message, PacketState};
use crate::net::NetError;
use crate::net::messages::{
    CharacterGenerationVerificationResponse, ClientMessage, GameAction, GameEvent, ServerMessage, WeenieError,
};
use serde::Serialize;
use std::collections::BTreeMap;

/// In seconds. An older request is not named beside a refusal.
const RECENT: f64 = 10.0;

/// The refusals that came in one kind of message for one reason.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Refused {
    /// The name of the message, or `NetError` for a packet's header.
    pub message: &'static str,
    pub reason: String,
    pub count: u64,
    /// This and what follows are of the first.
    pub connection: ConnectionNumber,
    #[serde(flatten)]
    pub first: Moment,
    /// The name of the client's latest request, which is likely to be the one that was refused.
    pub after: Option<&'static str>,
}

#[derive(Default)]
pub(super) struct LatestRequest(Option<(&'static str, Moment)>);

impl LatestRequest {
    /// What a client sends by itself, as it moves and looks about, is never what is refused.
    pub(super) fn take(&mut self, now: Moment, decoded: &Decoded) {
        let is_routine = match &decoded.message {
            Ok(Message::Client(ClientMessage::GameAction { action, .. })) => matches!(
                action,
                GameAction::AutonomousPosition(_)
                    | GameAction::MoveToState { .. }
                    | GameAction::QueryHealth { .. }
                    | GameAction::QueryItemMana { .. }
                    | GameAction::IdentifyObject { .. }
                    | GameAction::PingRequest
            ),
            message => matches!(message, Ok(Message::Client(ClientMessage::ForceObjectDescSend { .. }))),
        };
        if !is_routine {
            self.0 = Some((decoded.name, now));
        }
    }
}

fn reason_in(message: &ServerMessage) -> Option<String> {
    let unless_news = |error: WeenieError| (!error.is_news()).then(|| error.to_string());
    match message {
        ServerMessage::CharacterError { reason } => Some(reason.to_string()),
        ServerMessage::AccountBoot(reason) | ServerMessage::AccountBanned { reason, .. } => {
            Some(reason.text.as_deref().unwrap_or("no reason").trim().into())
        }
        ServerMessage::CharacterCreateResponse(creation) => {
            let response = creation.response_type;
            (response != CharacterGenerationVerificationResponse::Ok).then(|| response.to_string())
        }
        ServerMessage::GameEvent { event, .. } => match *event {
            // These are refusals even if they give no reason.
            GameEvent::InventoryServerSaveFailed { reason, .. } | GameEvent::TradeFailure { reason, .. } => {
                Some(reason.to_string())
            }
            // Every run of blows ends with this.
            GameEvent::AttackDone { reason: WeenieError::ActionCancelled } => None,
            GameEvent::AttackDone { reason }
            | GameEvent::UseDone { failure_type: reason }
            | GameEvent::WeenieError { r#type: reason }
            | GameEvent::WeenieErrorWithString { r#type: reason, .. } => unless_news(reason),
            _ => None,
        },
        _ => None,
    }
}

#[derive(Default)]
pub(super) struct Tally(BTreeMap<(&'static str, String), Refused>);

impl Tally {
    pub(super) fn take_packet(&mut self, connection: ConnectionNumber, first: Moment, captured: &CapturedPacket) {
        let is_news = captured.direction == Direction::ToClient && captured.state == PacketState::New;
        // This is how retail's world servers let go of a client that has moved on to another.
        let is_refusal = |error: &NetError| is_news && *error != NetError::ServerTimedOutClient;
        if let Some(error) = captured.packet.error().filter(is_refusal) {
            self.add(Refused {
                message: "NetError",
                reason: error.to_string(),
                count: 0,
                connection,
                first,
                after: None,
            });
        }
    }

    pub(super) fn take_message(&mut self, now: Moment, decoded: &Decoded, latest: &LatestRequest) {
        let Ok(Message::Server(message)) = &decoded.message else { return };
        let Some(reason) = reason_in(message) else { return };
        let after = latest.0.filter(|(_, sent)| now.time - sent.time < RECENT).map(|(name, _)| name);
        self.add(Refused {
            message: decoded.name,
            reason,
            count: 0,
            connection: decoded.connection,
            first: now,
            after,
        });
    }

    fn add(&mut self, mut refused: Refused) {
        const LONGEST_REASON: usize = 200;
        refused.reason = refused.reason.chars().take(LONGEST_REASON).collect();
        let key = (refused.message, refused.reason.clone());
        if self.0.len() < MOST_LISTED || self.0.contains_key(&key) {
            self.0.entry(key).or_insert(refused).count += 1;
        }
    }

    /// In the order in which they first came.
    pub(super) fn report(&self) -> Vec<Refused> {
        let mut all: Vec<Refused> = self.0.values().cloned().collect();
        all.sort_by_key(|refused| refused.first.frame);
        all
    }
}
