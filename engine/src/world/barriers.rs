//! The barriers of houses. ACE takes a client's word for where its player is, so only a client keeps strangers out.

use super::{ObjectEvent, World};
use crate::net::messages::{ObjectDescriptionFlag, Restrictions, WeenieDescription};
use crate::space::Guid;

/// In the flags of a house's restrictions.
const OPEN_TO_ALL: u32 = 0x1;

/// Whether a house lets a player in.
pub(crate) fn admits(house: &WeenieDescription, player: Guid, description: &WeenieDescription) -> bool {
    let is_someone = |guid: &Guid| guid.0 != 0;
    let Some((owner, restrictions)) = house.owner_id.filter(is_someone).zip(house.restrictions.as_ref()) else {
        return true;
    };
    owner == player
        || description.behavior.contains(ObjectDescriptionFlag::IMMUNE_CELL_RESTRICTIONS)
        || restrictions.flags & OPEN_TO_ALL != 0
        || description.monarch_id.filter(is_someone) == Some(restrictions.monarch_id)
        || restrictions.permissions.get(player).is_some()
}

impl World {
    pub(super) fn set_restrictions(&mut self, house: Guid, restrictions: &Restrictions) {
        if let Some(object) = self.objects.get_mut(house) {
            object.weenie.restrictions = Some(restrictions.clone());
            self.events.push(ObjectEvent::Changed(house));
            self.raise_barriers();
        }
    }

    /// Bars the cells of every house nearby that does not let the player in.
    pub(super) fn raise_barriers(&mut self) {
        let Some(player) = self.objects.player() else { return };
        let objects = &self.objects;
        self.physics.bar_houses(|house| {
            objects.get(house).is_some_and(|house| !admits(&house.weenie, player.guid, &player.weenie))
        });
    }
}
