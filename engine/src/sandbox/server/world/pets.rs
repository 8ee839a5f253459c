//! Combat pets. One stays where it was summoned, and strikes from there in its owner's name.

use super::ServerWorld;
use super::blows::Hit;
use crate::net::messages::*;
use crate::sandbox::server::actor::Actor;
use crate::sandbox::server::item::Item;
use crate::sandbox::server::weenie::Weenie;
use crate::space::Guid;
use std::time::Duration;

/// On ACE a pet lasts 43 seconds, which is a little less than the cooldown.
const BLOWS_IN_A_LIFE: u32 = 21;
const BETWEEN_BLOWS: Duration = Duration::from_secs(2);
const PET_REACH: f32 = 10.0;
const PET_DAMAGE: u32 = 20;

impl ServerWorld {
    /// ACE calls a use done even if nothing comes of it, and objects only in the chat.
    pub(super) fn summon(&mut self, player: Guid, essence: &Item) {
        let Some(uses_left) = essence.weenie.number(PropertyInt::Structure).checked_sub(1) else {
            return self.send_system_chat(player, "That essence is spent.".into());
        };
        if !self.start_cooldown(player, essence) {
            return;
        }
        self.set_item_int(player, essence.guid, PropertyInt::Structure, uses_left);
        let guid = self.fresh_guid();
        let owner = &self.actors[&player];
        let mut pet =
            Actor::spawn(guid, Weenie::known("wisp"), owner.position).named(&format!("{}'s Wisp", owner.name()));
        pet.description.weenie_description.header2 = Some(WeenieHeaderFlag2::PET_OWNER);
        pet.description.weenie_description.pet_owner_id = Some(player);
        self.add(pet);
        self.strike_as_pet(guid, player, BLOWS_IN_A_LIFE);
    }

    fn strike_as_pet(&mut self, pet: Guid, owner: Guid, blows_left: u32) {
        self.after(BETWEEN_BLOWS, pet, move |world| {
            let Some(session) = world.sessions.get(&owner).filter(|_| blows_left > 0) else {
                return drop(world.remove(pet));
            };
            let is_prey = |monster: &Guid| world.is_living_monster(*monster) && world.is_near(pet, *monster, PET_REACH);
            if let Some(monster) = session.known.iter().copied().find(is_prey) {
                world.wound(owner, monster, Hit::plain(DamageType::FIRE, PET_DAMAGE));
            }
            world.strike_as_pet(pet, owner, blows_left - 1);
        });
    }
}
