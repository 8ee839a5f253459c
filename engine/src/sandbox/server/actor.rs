//! An object in the server's world, and the messages that tell of it.

use super::item::{Item, ItemKind};
use super::world::ActionId;
use crate::dat::Id;
use crate::dat::records::{ItemType, ObjDesc, Setup};
use crate::net::messages::*;
use crate::sandbox::content::{HUMAN, Icon};
use crate::space::{Guid, Position};
use glam::Vec3;
use std::collections::BTreeSet;

pub(super) const PACK_CAPACITY: u8 = 102;
const SIDE_PACKS: u8 = 7;
const HUMAN_MOTION_TABLE: u32 = 0x0900_0001;

pub(super) enum Role {
    Player,
    /// Greets whoever speaks to it, and takes any gift.
    Npc,
    Vendor,
    /// Pays for rubies.
    Warden,
    Lifestone,
    /// Walks from each point to the next, for ever.
    Patrol {
        route: Vec<Vec3>,
        next: usize,
    },
    Portal {
        leads_to: Position,
    },
    Door,
    /// A chest or a corpse.
    Container,
    Monster {
        wounds: u32,
    },
    /// An item that lies on the ground.
    GroundItem(Item),
}

pub(super) struct Actor {
    pub role: Role,
    pub position: Position,
    pub motion: MotionState,
    pub description: ObjectDescription,
    /// What it wields, carries or contains.
    pub items: Vec<Item>,
    /// The players whose clients have been sent it.
    pub watchers: BTreeSet<Guid>,
    /// What will shut it, fill it again or take it away.
    pub reset: Option<ActionId>,
}

impl Actor {
    pub(super) fn new(role: Role, position: Position, description: ObjectDescription) -> Self {
        Self {
            role,
            position,
            motion: MotionState::default(),
            description,
            items: Vec::new(),
            watchers: BTreeSet::new(),
            reset: None,
        }
    }

    /// Uses retail's ids for a human, which the sandbox's dats share.
    pub(super) fn human(guid: Guid, name: &str, role: Role, position: Position, looks: ObjDesc) -> Self {
        let behavior = match role {
            Role::Player => ObjectDescriptionFlag::PLAYER | ObjectDescriptionFlag::STUCK,
            Role::Vendor => ObjectDescriptionFlag::VENDOR | ObjectDescriptionFlag::STUCK,
            Role::Monster { .. } => ObjectDescriptionFlag::ATTACKABLE | ObjectDescriptionFlag::STUCK,
            _ => ObjectDescriptionFlag::STUCK,
        };
        let description = ObjectDescription {
            object_id: guid,
            object_description: looks,
            physics_description: PhysicsDescription {
                state: PhysicsState::REPORT_COLLISIONS | PhysicsState::GRAVITY | PhysicsState::EDGE_SLIDE,
                motion_id: Some(Id::new(HUMAN_MOTION_TABLE)),
                setup_id: Some(HUMAN.untyped()),
                ..PhysicsDescription::default()
            },
            weenie_description: WeenieDescription {
                items_capacity: Some(PACK_CAPACITY),
                container_capacity: Some(SIDE_PACKS),
                ..weenie(name, ItemType::CREATURE, behavior)
            },
        };
        Self::new(role, position, description)
    }

    /// Something that stays where it is. Only doors and chests are solid.
    pub(super) fn fixture(guid: Guid, weenie: WeenieDescription, setup: Id<Setup>, role: Role, at: Position) -> Self {
        let is_ethereal = weenie.behavior.intersects(ObjectDescriptionFlag::PORTAL | ObjectDescriptionFlag::CORPSE);
        let mut state = PhysicsState::REPORT_COLLISIONS | PhysicsState::LIGHTING_ON;
        state.set(PhysicsState::ETHEREAL, is_ethereal);
        let physics_description = PhysicsDescription { state, setup_id: Some(setup.untyped()), ..Default::default() };
        let description = ObjectDescription {
            object_id: guid,
            physics_description,
            weenie_description: weenie,
            ..Default::default()
        };
        Self::new(role, at, description)
    }

    /// The sword's id is in the range of ACE's dynamic objects.
    pub(super) fn armed(mut self) -> Self {
        let sword = Item::new(Guid(0x8000_0000 | self.guid().0 & 0x00FF_FFFF), ItemKind::Sword);
        self.items.push(Item { is_wielded: true, ..sword });
        self
    }

    /// Advances the instance sequence and resets all the others, as a new login does.
    pub(super) fn reset_sequences(&mut self) {
        *self.stamps() = ObjectSequences { instance: self.stamps().instance.advance(), ..ObjectSequences::default() };
        self.motion = MotionState::default();
        for item in &mut self.items {
            item.position = SequenceNumber(0);
        }
    }

    /// A player is hidden while it is in portal space.
    pub(super) fn set_hidden(&mut self, is_hidden: bool) -> ServerMessage {
        self.description.physics_description.state.set(PhysicsState::REPORT_COLLISIONS, !is_hidden);
        self.set_state(PhysicsState::HIDDEN | PhysicsState::IGNORE_COLLISIONS, is_hidden)
    }

    pub(super) fn set_state(&mut self, flags: PhysicsState, is_on: bool) -> ServerMessage {
        let PhysicsDescription { state, stamps, .. } = &mut self.description.physics_description;
        state.set(flags, is_on);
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

    pub(super) fn stamps(&mut self) -> &mut ObjectSequences {
        &mut self.description.physics_description.stamps
    }

    pub(super) fn creation(&self) -> ServerMessage {
        let mut description = Box::new(self.description.clone());
        description.physics_description.position = Some(self.position);
        if description.physics_description.motion_id.is_some() {
            description.physics_description.movement =
                Some(InitialMovement { movement: Some(self.motion.clone().into()), autonomous: Some(false) });
        }
        description.physics_description.children = self.wielded().map(|item| vec![item.holding()]);
        ServerMessage::ObjectCreate(description)
    }

    pub(super) fn wielded(&self) -> Option<&Item> {
        self.items.iter().find(|item| item.is_in_hand())
    }

    /// The total coin value and burden of the actor's items.
    pub(super) fn coins_and_burden(&self) -> [(PropertyInt, u32); 2] {
        let coins = self.items.iter().filter(|item| item.kind == ItemKind::Pyreal).map(Item::value).sum();
        [
            (PropertyInt::CoinValue, coins),
            (PropertyInt::EncumbranceVal, self.items.iter().map(|item| u32::from(item.burden())).sum()),
        ]
    }

    pub(super) fn item_creation(&self, item: &Item) -> ServerMessage {
        ServerMessage::ObjectCreate(Box::new(item.description(Some(self.guid()), self.position)))
    }

    /// What an onlooker is sent: the actor, and then what it holds.
    pub(super) fn creations(&self) -> impl Iterator<Item = ServerMessage> {
        [self.creation()].into_iter().chain(self.wielded().map(|item| self.item_creation(item)))
    }

    pub(super) fn deletions(&self) -> impl Iterator<Item = ServerMessage> {
        let instance = PaddedSequence(self.description.physics_description.stamps.instance);
        [ServerMessage::ObjectDelete { object_id: self.guid(), instance }]
            .into_iter()
            .chain(self.wielded().map(Item::deletion))
    }

    pub(super) fn position_update(&mut self, is_grounded: bool) -> ServerMessage {
        self.stamps().position.advance();
        let position = PositionUpdate::new(&self.position, is_grounded, &self.description.physics_description.stamps);
        ServerMessage::UpdatePosition { object_id: self.guid(), position }
    }

    /// `autonomous` says that the actor's own client began the motion.
    pub(super) fn start_motion(&mut self, motion: MotionState, autonomous: bool) -> ServerMessage {
        self.motion = motion;
        let object_id = self.guid();
        let data = self.motion.clone().into();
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

pub(super) fn weenie(name: &str, r#type: ItemType, behavior: ObjectDescriptionFlag) -> WeenieDescription {
    let icon = if r#type == ItemType::CREATURE {
        Icon::Person
    } else if r#type == ItemType::CONTAINER {
        Icon::Chest
    } else {
        Icon::Recall
    };
    WeenieDescription {
        name: name.into(),
        weenie_class_id: WeenieClassId(1),
        icon: icon.id(),
        radar_behavior: r#type
            .intersects(ItemType::CREATURE | ItemType::PORTAL | ItemType::LIFE_STONE)
            .then_some(RadarBehavior::ShowAlways),
        r#type,
        behavior,
        ..Default::default()
    }
}
