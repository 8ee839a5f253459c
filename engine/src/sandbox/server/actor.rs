//! An object in the server's world, and the messages that tell of it.

use super::action_id::ActionId;
use super::item::Item;
use super::weenie::{DestinationType, Weenie};
use crate::motion::InterpretedMotion;
use crate::net::messages::*;
use crate::sandbox::content;
use crate::space::{Guid, Position};
use glam::Vec3;
use std::collections::BTreeSet;

/// What an actor is to the server's rules, with what they keep track of.
pub(super) enum Role {
    Player,
    /// It does what its emotes say.
    Npc,
    Vendor,
    Lifestone,
    /// Walks from each point to the next, for ever.
    Patrol {
        route: Vec<Vec3>,
        next: usize,
        gait: InterpretedMotion,
    },
    Portal {
        leads_to: Position,
    },
    Door,
    /// A chest or a corpse.
    Container,
    Monster {
        health: u32,
    },
    /// An item that lies on the ground.
    GroundItem(Item),
    /// Using it does nothing.
    Inert,
}

impl Role {
    fn of(guid: Guid, weenie: &'static Weenie) -> Self {
        if let Some(leads_to) = weenie.properties.position(PositionType::Destination) {
            return Self::Portal { leads_to };
        }
        match weenie.properties.weenie_type {
            WeenieType::Creature if weenie.has(PropertyBool::Attackable) => Self::Monster { health: weenie.max_health },
            WeenieType::Creature => Self::Npc,
            WeenieType::Vendor => Self::Vendor,
            WeenieType::LifeStone => Self::Lifestone,
            WeenieType::Door => Self::Door,
            WeenieType::Chest | WeenieType::Corpse => Self::Container,
            _ if weenie.has(PropertyBool::Stuck) => Self::Inert,
            _ => Self::GroundItem(Item::new(guid, weenie)),
        }
    }
}

pub(super) struct Actor {
    pub weenie: &'static Weenie,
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
    /// For a corpse, the name of the player who slew it.
    pub killer: Option<String>,
}

impl Actor {
    /// An object of a class, with what it wields.
    pub(super) fn spawn(guid: Guid, weenie: &'static Weenie, position: Position) -> Self {
        let is_clothed = matches!(weenie.properties.weenie_type, WeenieType::Creature | WeenieType::Vendor);
        let looks = weenie.looks.clone().or_else(|| is_clothed.then(|| content::dyes(guid.0)));
        let description = ObjectDescription {
            object_id: guid,
            object_description: looks.unwrap_or_default(),
            physics_description: weenie.physics(),
            weenie_description: weenie.description(),
        };
        // The weapon's id is in the range of ACE's dynamic objects, below those that are given out in play.
        let weapon = weenie.created(DestinationType::Wield).next();
        let weapon = weapon.map(|(weapon, _)| Item::new(Guid(0x8000_0000 | guid.0 & 0x00FF_FFFF), weapon));
        Self {
            weenie,
            role: Role::of(guid, weenie),
            position,
            motion: MotionState::default(),
            description,
            items: weapon.map(|weapon| Item { is_wielded: true, ..weapon }).into_iter().collect(),
            watchers: BTreeSet::new(),
            reset: None,
            killer: None,
        }
    }

    pub(super) fn on_the_ground(item: Item, position: Position) -> Self {
        let description = item.description(None, position);
        let plain = Self::spawn(item.guid, Weenie::known(item.weenie.class_name), position);
        Self { role: Role::GroundItem(item), description, ..plain }
    }

    pub(super) fn named(mut self, name: &str) -> Self {
        self.description.weenie_description.name = name.into();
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
        let coins = self.items.iter().filter(|item| item.weenie.is(WeenieType::Coin)).map(Item::value).sum();
        let burden = self.items.iter().map(|item| u32::from(item.burden())).sum();
        [(PropertyInt::EncumbranceVal, burden), (PropertyInt::CoinValue, coins)]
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
