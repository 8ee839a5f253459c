//! Wielding and stowing, told in ACE's order.

use super::Realm;
use crate::net::messages::*;
use crate::sandbox::server::weapon::Weapon;
use crate::space::Guid;

impl Realm {
    fn weapon(&mut self, player: Guid, item: Guid) -> Option<&mut Weapon> {
        self.actors.get_mut(&player)?.weapon.as_mut().filter(|weapon| weapon.guid == item)
    }

    fn refuse(&mut self, player: Guid, object_id: Guid) {
        self.tell_event(player, GameEvent::InventoryServerSaveFailed { object_id, reason: WeenieError::None });
    }

    /// To all who know of a player but the player itself.
    fn tell_onlookers(&mut self, player: Guid, message: &ServerMessage) {
        self.post(message, |reader, presence, _| reader != player && presence.known.contains(&player));
    }

    /// Onlookers hear whose it is before they hear what it is.
    pub(super) fn wield(&mut self, player: Guid, object_id: Guid, slot: EquipSlots) {
        let instance = self.actors.get_mut(&player).map(|actor| actor.stamps().instance).unwrap_or_default();
        let Some(weapon) = self.weapon(player, object_id).filter(|it| !it.is_wielded && slot == Weapon::SLOT) else {
            return self.refuse(player, object_id);
        };
        weapon.is_wielded = true;
        let parenting = weapon.parenting(player, instance);
        self.tell_event(player, GameEvent::WieldObject { object_id, slot });
        self.broadcast(player, &parenting);
        self.actors[&player].weapon_creation().iter().for_each(|creation| self.tell_onlookers(player, creation));
    }

    /// For onlookers the item is deleted, and it comes back with the same id and instance.
    pub(super) fn stow(&mut self, player: Guid, object_id: Guid, container_id: Guid) {
        let Some(weapon) = self.weapon(player, object_id).filter(|_| container_id == player) else {
            return self.refuse(player, object_id);
        };
        if std::mem::take(&mut weapon.is_wielded) {
            let (position, deletion) = (weapon.position.advance(), weapon.deletion());
            let key = InstanceProperty::Wielder;
            let sequence = position.0 as u8;
            self.tell(player, &ServerMessage::PublicUpdateInstanceId { sequence, object_id, key, value: Guid(0) });
            self.tell(player, &ServerMessage::PickupEvent { object_id, instance: Stamp(0), position });
            self.tell_onlookers(player, &deletion);
        }
        let container_type = ContainerType::Item;
        self.tell_event(
            player,
            GameEvent::InventoryPutObjInContainer { object_id, container_id, slot_index: 0, container_type },
        );
    }
}
