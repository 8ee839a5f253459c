//! Lets a spell interrupt a fight: the attack waits for it, and then takes back what the wand displaced.

use crate::driver::{Bot, next_tick};
use crate::game::{Command, Destination};
use crate::net::messages::EquipMask;
use crate::script::Result;
use crate::script::as_long_as;

const HANDS: EquipMask = EquipMask::MAIN_HAND.union(EquipMask::SHIELD);

/// Holds any attack back for as long as it lives.
pub(super) struct Casting<'a>(&'a Bot);

impl<'a> Casting<'a> {
    pub(super) fn begin(bot: &'a Bot) -> Self {
        let weapons = bot.read(|state| {
            let held = state.worn().filter(|(_, slots)| slots.intersects(HANDS));
            state.caster().is_none().then(|| held.map(|(item, slots)| (item.guid, slots)).collect::<Vec<_>>())
        });
        let mut hands = bot.hands();
        hands.casts += 1;
        // Hands that are empty between two spells are on their way from a weapon to the wand, or back.
        if weapons.as_ref().is_some_and(|weapons| !weapons.is_empty() || hands.displaced.is_none()) {
            hands.displaced = weapons;
        }
        Self(bot)
    }
}

impl Drop for Casting<'_> {
    fn drop(&mut self) {
        self.0.hands().casts -= 1;
    }
}

impl Bot {
    fn is_casting(&self) -> bool {
        self.hands().casts > 0
    }

    /// Waits until no spell is being cast, and then does the work. `None` if another spell has broken it off.
    pub(super) async fn between_spells<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        while self.is_casting() {
            next_tick().await;
        }
        as_long_as(|| !self.is_casting(), work).await
    }

    /// Takes back what was in the hands before a spell, unless another weapon has been chosen since.
    pub(super) async fn take_weapon_back(&self) -> Result<()> {
        let Some(mut displaced) = self.hands().displaced.clone() else { return Ok(()) };
        let has_other_weapon = self.read(|state| {
            let weapon = state.worn_in(EquipMask::MAIN_HAND).filter(|held| !held.weenie.is_caster());
            weapon.is_some_and(|weapon| displaced.iter().all(|(item, _)| *item != weapon.guid))
        });
        if !has_other_weapon {
            if let Some(wand) = self.read(|state| state.caster().map(|wand| wand.guid)) {
                self.run(Command::stow(wand)).await?;
            }
            displaced.sort_by_key(|(_, slots)| *slots == EquipMask::SHIELD);
            for (item, slots) in displaced {
                if self.read(|state| state.owns(item) && !state.is_worn(item)) {
                    self.run(Command::put(item, Destination::Body(slots))).await?;
                }
            }
        }
        self.hands().displaced = None;
        Ok(())
    }
}
