//! The objects that the server puts in the world: players, townsfolk and portals.

use super::weapon::Weapon;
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
    pub weapon: Option<Weapon>,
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
        Self { role, position, motion: MotionState::default(), description, weapon: None }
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
        Self { role: Role::Portal { leads_to }, position, motion: MotionState::default(), description, weapon: None }
    }

    pub(super) fn armed(self) -> Self {
        Self { weapon: Some(Weapon::of(self.guid())), ..self }
    }

    /// A login counts in the instance, and every other stamp begins again.
    pub(super) fn begin_afresh(&mut self) {
        *self.stamps() = Stamps { instance: self.stamps().instance.advance(), ..Stamps::default() };
        self.motion = MotionState::default();
        self.weapon.iter_mut().for_each(|weapon| weapon.position = Stamp(0));
    }

    /// A player is hidden while it is in portal space.
    pub(super) fn set_hidden(&mut self, is_hidden: bool) -> ServerMessage {
        let PhysicsDescription { state, stamps, .. } = &mut self.description.physics_description;
        state.set(PhysicsState::HIDDEN | PhysicsState::IGNORE_COLLISIONS, is_hidden);
        state.set(PhysicsState::REPORT_COLLISIONS, !is_hidden);
        let object_id = self.description.object_id;
        ServerMessage::SetState {
            object_id,
            new_state: *state,
            instance: stamps.instance,
            state: stamps.state.advance(),
        }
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
        description.physics_description.children = self.wielded().and_then(Weapon::holding).map(|it| vec![it]);
        ServerMessage::ObjectCreate(description)
    }

    fn wielded(&self) -> Option<&Weapon> {
        self.weapon.as_ref().filter(|weapon| weapon.is_wielded)
    }

    pub(super) fn weapon_creation(&self) -> Option<ServerMessage> {
        self.weapon.as_ref().map(|weapon| weapon.creation(self.guid(), self.position))
    }

    /// What an onlooker is sent: the actor, and then what it holds.
    pub(super) fn creations(&self) -> impl Iterator<Item = ServerMessage> {
        [self.creation()].into_iter().chain(self.wielded().and_then(|_| self.weapon_creation()))
    }

    pub(super) fn deletions(&self) -> impl Iterator<Item = ServerMessage> {
        let instance = PaddedStamp(self.description.physics_description.stamps.instance);
        [ServerMessage::ObjectDelete { object_id: self.guid(), instance }]
            .into_iter()
            .chain(self.wielded().map(Weapon::deletion))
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
        ServerMessage::MovementEvent(MovementEvent {
            object_id,
            instance: stamps.instance,
            movement: stamps.movement.advance(),
            server_control,
            autonomous,
            data,
        })
    }
}

pub(super) fn weenie(name: &str, r#type: ItemType, behavior: Behavior) -> WeenieDescription {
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

pub(super) fn player_description(player: &Actor) -> GameEvent {
    let [strength, quickness] =
        [100, QUICKNESS].map(|innate_points| AttributeLevel { innate_points, ..AttributeLevel::default() });
    let [health, stamina, mana] = [50, 100, 100].map(|current| VitalLevel { current, ..VitalLevel::default() });
    let [endurance, coordination, focus, willpower] = [strength; 4];
    let attributes =
        Some(Attributes { strength, endurance, quickness, coordination, focus, willpower, health, stamina, mana });
    let weapons = |is_wielded| player.weapon.iter().filter(move |it| it.is_wielded == is_wielded).map(|it| it.guid);
    GameEvent::PlayerDescription(Box::new(PlayerDescription {
        qualities: Qualities { attributes, ..Qualities::default() },
        content_profile: weapons(false)
            .map(|object_id| ContentItem { object_id, container_type: ContainerType::Item })
            .collect(),
        inventory_placement: weapons(true)
            .map(|object_id| WornItem { object_id, location: Weapon::SLOT, priority: 0 })
            .collect(),
        ..PlayerDescription::default()
    }))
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
        townsman(1, "Watchman", Role::Stroller { route: beat.into(), next: 0 }, in_town(beat[0], 0.0)).armed(),
        Actor::portal(guid(2), "Portal to the Crypt", in_town(ARCH, 20.0), in_crypt(CRYPT_ENTRY)),
        Actor::portal(
            guid(3),
            "Portal to the Town",
            in_crypt(CRYPT_EXIT),
            in_town(ARCH - Vec3::new(2.0, 5.0, 0.0), 200.0),
        ),
    ]
}
