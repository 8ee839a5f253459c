//! A client's logins, teleports and logouts.

use super::{Moment, Sample};
use crate::capture::{ConnectionNumber, Message};
use crate::net::messages::{ClientMessage, GameAction, SequenceNumber, ServerMessage};
use crate::space::{Guid, Position};
use serde::{Serialize, Serializer};

/// How a player came to a place, or left it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ArrivalKind {
    /// The player was in the world when the capture began.
    AlreadyThere,
    Login,
    Teleport,
    Logout,
}

/// A login, a teleport or a logout, with as much as the capture says of who it was and where.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Arrival {
    pub connection: ConnectionNumber,
    pub kind: ArrivalKind,
    #[serde(flatten)]
    pub at: Moment,
    pub player: Option<Guid>,
    pub name: Option<String>,
    #[serde(rename = "loc", serialize_with = "as_location")]
    pub position: Option<Position>,
}

fn as_location<S: Serializer>(position: &Option<Position>, serializer: S) -> Result<S::Ok, S::Error> {
    position.map(|position| position.to_string()).serialize(serializer)
}

/// Where one client's player is.
#[derive(Default)]
pub(super) struct ArrivalTracker {
    player: Option<Guid>,
    name: Option<String>,
    position: Option<Position>,
    /// The teleport stamp of the latest position. The first position with another is where a teleport leads.
    stamp: Option<SequenceNumber>,
    /// Whether that has come before the teleport's announcement.
    has_early_position: bool,
    has_begun: bool,
    /// The index of the latest arrival, which is filled in as more becomes known.
    latest: Option<usize>,
    /// Until the new position comes, the client's reports may be of the old.
    is_in_portal: bool,
}

impl ArrivalTracker {
    pub(super) fn take(
        &mut self,
        now: Moment,
        connection: ConnectionNumber,
        message: &Message,
        all: &mut Sample<Arrival>,
    ) {
        let kind = match message {
            Message::Server(message) => self.take_server_message(message),
            Message::Client(ClientMessage::GameAction { action, .. }) => self.take_action(action),
            Message::Client(_) => None,
        };
        if let Some(kind) = kind {
            self.has_begun = true;
            self.latest = all.push(Arrival { connection, kind, at: now, player: None, name: None, position: None });
        }
        if let Some(latest) = self.latest.and_then(|index| all.first.get_mut(index)) {
            latest.player = latest.player.or(self.player);
            latest.position = latest.position.or(self.position);
            if latest.name.is_none() {
                latest.name.clone_from(&self.name);
            }
        }
        if kind == Some(ArrivalKind::Logout) {
            *self = Self { has_begun: true, ..Self::default() };
        }
    }

    fn take_server_message(&mut self, message: &ServerMessage) -> Option<ArrivalKind> {
        self.player = self.player.or(message.own_player());
        match message {
            ServerMessage::PlayerCreate { character_id } => {
                *self = Self { player: Some(*character_id), ..Self::default() };
                return Some(ArrivalKind::Login);
            }
            // Its own stamp tells nothing, as ACE sends the new one and retail's servers the old.
            ServerMessage::PlayerTeleport { .. } => {
                self.is_in_portal = !std::mem::take(&mut self.has_early_position);
                self.position = self.position.filter(|_| !self.is_in_portal);
                return Some(ArrivalKind::Teleport);
            }
            ServerMessage::CharacterLogOff => return Some(ArrivalKind::Logout),
            ServerMessage::ObjectCreate(object) | ServerMessage::UpdateObject(object)
                if Some(object.object_id) == self.player =>
            {
                self.name = Some(object.weenie_description.name.clone());
                self.position = object.physics_description.position.or(self.position);
                self.stamp.get_or_insert(object.physics_description.stamps.teleport);
            }
            // A capture that begins with a teleport has yet to say who the player is.
            ServerMessage::UpdatePosition { object_id, position }
                if self.player.map_or(self.is_in_portal && object_id.is_player(), |player| player == *object_id) =>
            {
                self.player = Some(*object_id);
                let earlier = self.stamp.replace(position.teleport);
                let is_elsewhere = earlier != Some(position.teleport);
                self.has_early_position |= is_elsewhere && earlier.is_some() && !self.is_in_portal;
                self.is_in_portal &= !is_elsewhere;
                self.position = Some(position.to_position()).filter(|_| !self.is_in_portal);
            }
            _ => {}
        }
        None
    }

    fn take_action(&mut self, action: &GameAction) -> Option<ArrivalKind> {
        match action {
            GameAction::LoginComplete => self.is_in_portal = false,
            GameAction::AutonomousPosition(report) | GameAction::MoveToState { report, .. } if !self.is_in_portal => {
                self.position = Some(report.position);
                self.stamp.get_or_insert(report.stamps.teleport);
                self.has_early_position = false;
                return (!self.has_begun).then_some(ArrivalKind::AlreadyThere);
            }
            _ => {}
        }
        None
    }
}
