//! The objects that the server puts in the world: players, townsfolk and portals.

use crate::dat::Id;
use crate::dat::records::{ItemType, ObjDesc};
use crate::net::messages::*;
use crate::sandbox::content::{self, ARCH, CRYPT_ENTRY, CRYPT_EXIT, DUNGEON, HUMAN, Prop, TOWN};
use crate::space::{CellId, Frame, Guid, Position};
use glam::Vec3;

/// The first id that ACE would give an object of the town's landblock.
const FIRST_TOWN_OBJECT: u32 = 0x7A9B_4000;

pub(super) enum Role {
    Player,
    Bystander,
    /// Walks from each point to the next, for ever.
    Stroller {
        route: Vec<Vec3>,
        next: usize,
    },
    Portal {
        leads_to: Position,
    },
}

pub(super) struct Actor {
    pub role: Role,
    pub position: Position,
    pub motion: MotionState,
    pub description: ObjectDescription,
}

impl Actor {
    /// Uses retail's ids for a human, which the sandbox's dats share.
    pub(super) fn human(guid: Guid, name: &str, role: Role, position: Position, looks: ObjDesc) -> Self {
        let behavior = if matches!(role, Role::Player) { Behavior::PLAYER | Behavior::STUCK } else { Behavior::STUCK };
        let description = ObjectDescription {
            object_id: guid,
            object_description: looks,
            physics_description: PhysicsDescription {
                state: PhysicsState::REPORT_COLLISIONS | PhysicsState::GRAVITY | PhysicsState::EDGE_SLIDE,
                motion_id: Some(Id::new(0x0900_0001)),
                setup_id: Some(HUMAN.untyped()),
                ..PhysicsDescription::default()
            },
            weenie_description: weenie(name, ItemType::CREATURE, behavior),
        };
        Self { role, position, motion: MotionState::default(), description }
    }

    fn portal(guid: Guid, name: &str, position: Position, leads_to: Position) -> Self {
        let description = ObjectDescription {
            object_id: guid,
            object_description: ObjDesc::default(),
            physics_description: PhysicsDescription {
                state: PhysicsState::ETHEREAL | PhysicsState::REPORT_COLLISIONS,
                setup_id: Some(Prop::Portal.id().untyped()),
                ..PhysicsDescription::default()
            },
            weenie_description: weenie(name, ItemType::PORTAL, Behavior::PORTAL | Behavior::STUCK),
        };
        Self { role: Role::Portal { leads_to }, position, motion: MotionState::default(), description }
    }

    pub(super) fn guid(&self) -> Guid {
        self.description.object_id
    }

    pub(super) fn name(&self) -> String {
        self.description.weenie_description.name.clone()
    }

    pub(super) fn stamps(&mut self) -> &mut Stamps {
        &mut self.description.physics_description.stamps
    }

    pub(super) fn creation(&self) -> ServerMessage {
        let mut description = Box::new(self.description.clone());
        description.physics_description.position = Some(self.position);
        description.physics_description.movement =
            Some(InitialMovement { movement: Some(self.motion.clone().into()), autonomous: Some(false) });
        ServerMessage::ObjectCreate(description)
    }

    pub(super) fn position_update(&mut self, is_grounded: bool) -> ServerMessage {
        self.stamps().position.advance();
        let position = PositionUpdate::new(&self.position, is_grounded, &self.description.physics_description.stamps);
        ServerMessage::UpdatePosition { object_id: self.guid(), position }
    }

    /// `autonomous` says that the actor's own client began the motion.
    pub(super) fn begin(&mut self, motion: MotionState, autonomous: bool) -> ServerMessage {
        self.motion = motion;
        let (object_id, data) = (self.guid(), self.motion.clone().into());
        let stamps = self.stamps();
        let server_control = if autonomous { stamps.server_control } else { stamps.server_control.advance() };
        ServerMessage::MovementEvent {
            object_id,
            instance: stamps.instance,
            movement: stamps.movement.advance(),
            server_control,
            autonomous,
            data,
        }
    }
}

fn weenie(name: &str, r#type: ItemType, behavior: Behavior) -> WeenieDescription {
    WeenieDescription {
        name: name.into(),
        weenie_class_id: 1,
        icon: Id::new(0x0600_0000),
        r#type,
        behavior,
        ..Default::default()
    }
}

/// Every player's, which is also its Run skill.
pub(super) const QUICKNESS: u32 = 75;

pub(super) fn player_description(player: Guid) -> ServerMessage {
    let [strength, quickness] =
        [100, QUICKNESS].map(|innate_points| AttributeLevel { innate_points, ..AttributeLevel::default() });
    let attributes = Some(Attributes { strength, coordination: strength, quickness, ..Attributes::default() });
    let description = PlayerDescription {
        qualities: Qualities { attributes, ..Qualities::default() },
        ..PlayerDescription::default()
    };
    ServerMessage::GameEvent { object: player, order: 1, event: GameEvent::PlayerDescription(Box::new(description)) }
}

/// Those who belong in the sandbox's own dats.
pub(super) fn residents() -> Vec<Actor> {
    let in_town = |at: Vec3, heading| Position {
        cell: TOWN.land_cell_at(at).unwrap_or_default(),
        frame: Frame::facing(at.with_z(ARCH.z + 0.005), heading),
    };
    let in_crypt = |at: Vec3| Position { cell: DUNGEON.cell(CellId::FIRST_INDOORS), frame: Frame::at(at) };
    let behind_counter =
        Position { cell: TOWN.cell(CellId::FIRST_INDOORS), frame: Frame::facing(Vec3::new(84.6, 38.7, 94.105), 180.0) };
    let beat = [[95.0, 22.0], [95.0, 70.0], [97.5, 70.0], [97.5, 22.0]].map(|[x, y]| Vec3::new(x, y, ARCH.z + 0.005));
    let guid = |index| Guid(FIRST_TOWN_OBJECT + index);
    let townsman =
        |index, name, role, position| Actor::human(guid(index), name, role, position, content::dyes(guid(index).0));
    vec![
        townsman(0, "Innkeeper", Role::Bystander, behind_counter),
        townsman(1, "Watchman", Role::Stroller { route: beat.into(), next: 0 }, in_town(beat[0], 0.0)),
        Actor::portal(guid(2), "Portal to the Crypt", in_town(ARCH, 20.0), in_crypt(CRYPT_ENTRY)),
        Actor::portal(
            guid(3),
            "Portal to the Town",
            in_crypt(CRYPT_EXIT),
            in_town(ARCH - Vec3::new(2.0, 5.0, 0.0), 200.0),
        ),
    ]
}
