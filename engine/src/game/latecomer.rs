//! A stand-in for the player of a capture that begins after the login, and so never describes its body.

use crate::dat::records::ItemType;
use crate::dat::{DataId, Id};
use crate::net::messages::{
    ObjectDescription, ObjectDescriptionFlag, ObjectSequences, PhysicsDescription, PhysicsState, PositionReport,
    SequenceNumber, ServerMessage, WeenieDescription,
};
use crate::space::{Guid, Position};

const HUMAN_SETUP: DataId = DataId(0x0200_0001);
const HUMAN_MOTION_TABLE: u32 = 0x0900_0001;
const NAME: &str = "Player";
/// In metres. The server's echo of a position is no farther than this from the client's latest.
const ECHO_WITHIN: f32 = 10.0;

/// What has been heard of a player whose login was missed.
pub(super) enum Latecomer {
    Awaited {
        player: Option<Guid>,
        report: Option<PositionReport>,
        /// The stamp of the latest teleport.
        teleport: Option<SequenceNumber>,
    },
    StoodIn,
    NotNeeded,
}

impl Default for Latecomer {
    fn default() -> Self {
        Self::Awaited { player: None, report: None, teleport: None }
    }
}

impl Latecomer {
    /// A login makes a stand-in needless. Says whether there is one to be taken away.
    pub(super) fn note_login(&mut self) -> bool {
        matches!(std::mem::replace(self, Self::NotNeeded), Self::StoodIn)
    }

    /// Gives the messages that make the stand-in, once it is known who the player is and where.
    pub(super) fn hear(&mut self, message: &ServerMessage) -> Option<[ServerMessage; 2]> {
        let Self::Awaited { player, report, teleport } = self else { return None };
        *player = message.own_player().or(*player);
        match *message {
            ServerMessage::PlayerTeleport { teleport: stamp } => {
                *teleport = Some(stamp.0);
                *report = None;
            }
            ServerMessage::UpdatePosition { object_id, position: update } if object_id.is_player() => {
                let position = update.to_position();
                let is_echo = |report: PositionReport| {
                    report.stamps.instance == update.instance
                        && report.stamps.teleport == update.teleport
                        && report.position.offset_to(&position).length() < ECHO_WITHIN
                };
                let seems_own = *teleport == Some(update.teleport) || report.is_some_and(is_echo);
                if player.map_or(seems_own, |player| player == object_id) {
                    let stamps = ObjectSequences {
                        instance: update.instance,
                        position: update.position,
                        teleport: update.teleport,
                        force_position: update.force_position,
                        ..ObjectSequences::default()
                    };
                    return Some(self.stand_in(object_id, position, stamps));
                }
            }
            _ => {}
        }
        self.stand_in_at_report()
    }

    /// As [`Self::hear`], for the client's own word of where it is.
    pub(super) fn hear_report(&mut self, latest: &PositionReport) -> Option<[ServerMessage; 2]> {
        let Self::Awaited { report, teleport, .. } = self else { return None };
        *report = Some(*latest).filter(|_| teleport.is_none_or(|stamp| stamp == latest.stamps.teleport));
        self.stand_in_at_report()
    }

    fn stand_in_at_report(&mut self) -> Option<[ServerMessage; 2]> {
        let Self::Awaited { player: Some(player), report: Some(report), .. } = *self else { return None };
        let stamps = ObjectSequences {
            instance: report.stamps.instance,
            server_control: report.stamps.server_control,
            teleport: report.stamps.teleport,
            force_position: report.stamps.force_position,
            ..ObjectSequences::default()
        };
        Some(self.stand_in(player, report.position, stamps))
    }

    fn stand_in(&mut self, player: Guid, position: Position, stamps: ObjectSequences) -> [ServerMessage; 2] {
        *self = Self::StoodIn;
        let physics_description = PhysicsDescription {
            state: PhysicsState::REPORT_COLLISIONS | PhysicsState::GRAVITY | PhysicsState::EDGE_SLIDE,
            position: Some(position),
            setup_id: Some(HUMAN_SETUP),
            motion_id: Some(Id::new(HUMAN_MOTION_TABLE)),
            stamps,
            ..PhysicsDescription::default()
        };
        let weenie_description = WeenieDescription {
            name: NAME.into(),
            r#type: ItemType::CREATURE,
            behavior: ObjectDescriptionFlag::PLAYER | ObjectDescriptionFlag::STUCK,
            ..WeenieDescription::default()
        };
        let body =
            ObjectDescription { object_id: player, physics_description, weenie_description, ..Default::default() };
        [ServerMessage::PlayerCreate { character_id: player }, ServerMessage::ObjectCreate(Box::new(body))]
    }
}
