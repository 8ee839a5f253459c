//! What can be carried.

use super::cast::weenie;
use crate::dat::records::{ItemType, ParentLocation, Placement};
use crate::net::messages::*;
use crate::sandbox::content::{Prop, Thing};
use crate::space::{Guid, Position};

const HAND: ParentLocation = ParentLocation::RightHand;
const POSE: Placement = Placement::RightHandCombat;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ItemKind {
    Sword,
    Wand,
    Ruby,
    Torch,
}

impl ItemKind {
    pub(super) fn slot(self) -> Option<EquipSlots> {
        match self {
            Self::Sword => Some(EquipSlots::MELEE_WEAPON),
            Self::Wand | Self::Torch => Some(EquipSlots::HELD),
            Self::Ruby => None,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Item {
    pub guid: Guid,
    pub kind: ItemKind,
    pub is_wielded: bool,
    pub position: Stamp,
}

impl Item {
    pub(super) fn new(guid: Guid, kind: ItemKind) -> Self {
        Self { guid, kind, is_wielded: false, position: Stamp(0) }
    }

    /// How its wielder's description lists it.
    pub(super) fn holding(&self) -> Holding {
        Holding { object_id: self.guid, location: HAND }
    }

    pub(super) fn listing(&self) -> ContentItem {
        ContentItem { object_id: self.guid, container_type: ContainerType::Item }
    }

    /// As with ACE, a wielded item has a position as well as a parent, and an instance that is not its parent's.
    pub(super) fn description(&self, keeper: Option<Guid>, at: Position) -> ObjectDescription {
        let (name, r#type, setup) = match self.kind {
            ItemKind::Sword => ("Short Sword", ItemType::MELEE_WEAPON, Prop::Sword.id()),
            ItemKind::Wand => ("Wand", ItemType::CASTER, Thing::Wand.id()),
            ItemKind::Torch => ("Torch", ItemType::MISC, Thing::Torch.id()),
            ItemKind::Ruby => ("Ruby", ItemType::GEM, Thing::Ruby.id()),
        };
        let (wielder_id, container_id) = if self.is_wielded { (keeper, None) } else { (None, keeper) };
        ObjectDescription {
            object_id: self.guid,
            physics_description: PhysicsDescription {
                state: PhysicsState::ETHEREAL
                    | PhysicsState::IGNORE_COLLISIONS
                    | PhysicsState::GRAVITY
                    | PhysicsState::LIGHTING_ON,
                setup_id: Some(setup.untyped()),
                placement: Some(if self.is_wielded { POSE } else { Placement::Resting }),
                position: container_id.is_none().then_some(at),
                parent: wielder_id.map(|object_id| Holding { object_id, location: HAND }),
                stamps: Stamps { position: self.position, ..Stamps::default() },
                ..PhysicsDescription::default()
            },
            weenie_description: WeenieDescription {
                wielder_id,
                container_id,
                valid_slots: self.kind.slot(),
                slot: self.kind.slot().filter(|_| self.is_wielded),
                ..weenie(name, r#type, Behavior::INSCRIBABLE)
            },
            ..ObjectDescription::default()
        }
    }

    pub(super) fn parenting(&mut self, parent_id: Guid, instance: Stamp) -> ServerMessage {
        let (child_id, child_position) = (self.guid, self.position.advance());
        ServerMessage::ParentEvent(Parenting {
            parent_id,
            child_id,
            location: HAND,
            placement: POSE,
            instance,
            child_position,
        })
    }

    pub(super) fn pickup(&mut self) -> ServerMessage {
        ServerMessage::PickupEvent { object_id: self.guid, instance: Stamp(0), position: self.position.advance() }
    }

    pub(super) fn deletion(&self) -> ServerMessage {
        ServerMessage::ObjectDelete { object_id: self.guid, instance: PaddedStamp::default() }
    }
}
