//! The sword that every character has.

use super::cast::weenie;
use crate::dat::records::{ItemType, ParentLocation, Placement};
use crate::net::messages::*;
use crate::sandbox::content::Prop;
use crate::space::{Guid, Position};

pub(super) struct Weapon {
    pub guid: Guid,
    pub is_wielded: bool,
    pub position: Stamp,
}

impl Weapon {
    pub(super) const SLOT: EquipSlots = EquipSlots::MELEE_WEAPON;
    const HAND: ParentLocation = ParentLocation::RightHand;
    const POSE: Placement = Placement::RightHandCombat;

    /// Its id is in the range of ACE's dynamic objects.
    pub(super) fn of(owner: Guid) -> Self {
        Self { guid: Guid(0x8000_0000 | owner.0 & 0x00FF_FFFF), is_wielded: true, position: Stamp(0) }
    }

    /// How its wielder's description lists it.
    pub(super) fn holding(&self) -> Option<Holding> {
        self.is_wielded.then_some(Holding { object_id: self.guid, location: Self::HAND })
    }

    /// As with ACE, a wielded item has a position as well as a parent, and an instance that is not its parent's.
    pub(super) fn creation(&self, owner: Guid, at: Position) -> ServerMessage {
        let held = |it| Some(it).filter(|_| self.is_wielded);
        ServerMessage::ObjectCreate(Box::new(ObjectDescription {
            object_id: self.guid,
            physics_description: PhysicsDescription {
                state: PhysicsState::ETHEREAL | PhysicsState::IGNORE_COLLISIONS | PhysicsState::GRAVITY,
                setup_id: Some(Prop::Sword.id().untyped()),
                placement: Some(if self.is_wielded { Self::POSE } else { Placement::Resting }),
                position: self.is_wielded.then_some(at),
                parent: held(owner).map(|object_id| Holding { object_id, location: Self::HAND }),
                stamps: Stamps { position: self.position, ..Stamps::default() },
                ..PhysicsDescription::default()
            },
            weenie_description: WeenieDescription {
                wielder_id: held(owner),
                container_id: (!self.is_wielded).then_some(owner),
                valid_slots: Some(Self::SLOT),
                slot: self.is_wielded.then_some(Self::SLOT),
                ..weenie("Short Sword", ItemType::MELEE_WEAPON, Behavior::INSCRIBABLE)
            },
            ..ObjectDescription::default()
        }))
    }

    pub(super) fn parenting(&mut self, parent_id: Guid, instance: Stamp) -> ServerMessage {
        let (child_id, child_position) = (self.guid, self.position.advance());
        ServerMessage::ParentEvent(Parenting {
            parent_id,
            child_id,
            location: Self::HAND,
            placement: Self::POSE,
            instance,
            child_position,
        })
    }

    pub(super) fn deletion(&self) -> ServerMessage {
        ServerMessage::ObjectDelete { object_id: self.guid, instance: PaddedStamp::default() }
    }
}
