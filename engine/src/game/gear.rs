//! Taking up an item, putting it away and handing it over. The world changes only when the server agrees.

use super::Game;
use crate::net::messages::GameAction;
use crate::space::Guid;

impl Game {
    pub(super) fn wield(&mut self, object_id: Guid) {
        if let Some(slot) = self.world.entity(object_id).and_then(|item| item.weenie.valid_slots) {
            self.act(GameAction::GetAndWieldItem { object_id, slot });
        }
    }

    pub(super) fn give(&mut self, object_id: Guid, target_id: Guid) {
        let amount = self.world.entity(object_id).and_then(|item| item.weenie.stack_size).unwrap_or(1).into();
        self.act(GameAction::GiveObjectRequest { target_id, object_id, amount });
    }

    pub(super) fn stow(&mut self, object_id: Guid) {
        if let Some(container_id) = self.world.player().map(|player| player.guid) {
            self.act(GameAction::PutItemInContainer { object_id, container_id, slot_index: 0 });
        }
    }
}
