//! What can be carried.

use super::weenie::Biota;
use crate::dat::records::{ParentLocation, Placement};
use crate::net::messages::*;
use crate::space::{Guid, Position};

const HAND: ParentLocation = ParentLocation::RightHand;
const POSE: Placement = Placement::RightHandCombat;

#[derive(Debug, Clone)]
pub(super) struct Item {
    pub guid: Guid,
    pub weenie: Biota,
    pub count: u16,
    pub is_wielded: bool,
    /// Where it is wielded, if it has a choice, as a ring has.
    pub chosen_slot: Option<EquipMask>,
    /// The side pack that it is in.
    pub pack: Option<Guid>,
    pub position: SequenceNumber,
}

impl Item {
    pub(super) fn new(guid: Guid, weenie: impl Into<Biota>) -> Self {
        let weenie = weenie.into();
        Self { guid, weenie, count: 1, is_wielded: false, chosen_slot: None, pack: None, position: SequenceNumber(0) }
    }

    /// The places that it takes up on a body, which are none unless it is wielded.
    pub(super) fn location(&self) -> EquipMask {
        self.chosen_slot.or(self.weenie.slot()).filter(|_| self.is_wielded).unwrap_or_default()
    }

    pub(super) fn full_name(&self) -> String {
        self.weenie.description().full_name()
    }

    pub(super) fn is_in_hand(&self) -> bool {
        self.location().intersects(EquipMask::MAIN_HAND)
    }

    pub(super) fn value(&self) -> u32 {
        self.weenie.number(PropertyInt::Value) * u32::from(self.count)
    }

    pub(super) fn burden(&self) -> u16 {
        (self.weenie.number(PropertyInt::EncumbranceVal) as u16).saturating_mul(self.count)
    }

    /// How its wielder's description lists it.
    pub(super) fn holding(&self) -> Holding {
        Holding { object_id: self.guid, location: HAND }
    }

    pub(super) fn content_profile(&self) -> ContentProfile {
        let container_type = if self.is_pack() { ContainerType::Container } else { ContainerType::NonContainer };
        ContentProfile { object_id: self.guid, container_type }
    }

    /// Whether it goes in the hand and is no weapon, as a torch is.
    pub(super) fn hinders_combat(&self) -> bool {
        self.weenie.slot() == Some(EquipMask::HELD) && !self.weenie.is(WeenieType::Caster)
    }

    pub(super) fn is_pack(&self) -> bool {
        self.weenie.is(WeenieType::Container)
    }

    /// What a client is told of it, where it is aside.
    pub(super) fn weenie_description(&self) -> WeenieDescription {
        let description = self.weenie.description();
        WeenieDescription {
            value: Some(self.value()),
            burden: Some(self.burden()),
            stack_size: description.max_stack_size.and(Some(self.count)),
            ..description
        }
    }

    /// As with ACE, an item in the hand has a position as well as a parent, and an instance that is not its parent's.
    pub(super) fn description(&self, keeper: Option<Guid>, at: Position) -> ObjectDescription {
        let wielder_id = keeper.filter(|_| self.is_wielded);
        let container_id = if self.is_wielded { None } else { self.pack.or(keeper) };
        ObjectDescription {
            object_id: self.guid,
            physics_description: PhysicsDescription {
                placement: Some(if self.is_wielded { POSE } else { Placement::Resting }),
                position: (keeper.is_none() || self.is_in_hand()).then_some(at),
                parent: wielder_id.filter(|_| self.is_in_hand()).map(|object_id| Holding { object_id, location: HAND }),
                stamps: ObjectSequences { position: self.position, ..ObjectSequences::default() },
                ..self.weenie.physics()
            },
            weenie_description: WeenieDescription {
                wielder_id,
                container_id,
                slot: self.is_wielded.then(|| self.location()),
                ..self.weenie_description()
            },
            ..ObjectDescription::default()
        }
    }

    pub(super) fn parenting(&mut self, parent_id: Guid, instance: SequenceNumber) -> ServerMessage {
        let child_id = self.guid;
        let child_position = self.position.advance();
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
        ServerMessage::PickupEvent {
            object_id: self.guid,
            instance: SequenceNumber(0),
            position: self.position.advance(),
        }
    }

    pub(super) fn stack_size(&self) -> ServerMessage {
        let new_value = self.value().cast_signed();
        ServerMessage::SetStackSize { sequence: 0, object_id: self.guid, amount: self.count.into(), new_value }
    }

    pub(super) fn deletion(&self) -> ServerMessage {
        ServerMessage::ObjectDelete { object_id: self.guid, instance: PaddedSequence::default() }
    }
}
