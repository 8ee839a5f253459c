//! A player's health, stamina and mana, its death and its return.

use super::ServerWorld;
use crate::dat::records::MotionCommand;
use crate::net::messages::*;
use crate::sandbox::server::character::{HEALTH, VITALS};
use crate::space::Guid;
use std::time::Duration;

/// From the teleport to the lifestone until the player has any health again.
const REVIVAL_TAKES: Duration = Duration::from_secs(3);
const HEALTH_AFTER_DEATH: i32 = 10;
/// From the end of the fall to the teleport.
const LIES_DEAD_FOR: Duration = Duration::from_secs(1);

impl ServerWorld {
    pub(super) fn change_vital(&mut self, player: Guid, vital: usize, by: i32) {
        let Some(character) = self.characters.get_mut(&player) else { return };
        let value = character.vitals[vital].current.saturating_add_signed(by).min(character.max_vital(vital));
        if std::mem::replace(&mut character.vitals[vital].current, value) != value {
            let key = [PropertyAttribute2nd::Health, PropertyAttribute2nd::Stamina, PropertyAttribute2nd::Mana][vital];
            self.send(player, &ServerMessage::PrivateUpdateAttribute2ndLevel { sequence: 0, key, value });
            self.update_fellows(player);
        }
    }

    pub(super) fn regenerate_vitals(&mut self) {
        let is_hurt = |player: &Guid| {
            self.characters.get(player).is_some_and(|character| {
                VITALS.into_iter().any(|vital| character.vitals[vital].current < character.max_vital(vital))
            })
        };
        let resting = self
            .sessions
            .iter()
            .filter(|(player, session)| session.attack.is_none() && !session.is_dying && is_hurt(player));
        for player in resting.map(|(player, _)| *player).collect::<Vec<_>>() {
            for vital in VITALS {
                let hundredth = self.characters[&player].max_vital(vital) / 100;
                self.change_vital(player, vital, hundredth.max(1).cast_signed());
            }
        }
    }

    /// The player falls, and comes back at its lifestone. What that costs is for [`Self::penalise_death`] to say.
    pub(super) fn die(&mut self, player: Guid, notice: GameEvent) {
        if self.is_dying(player) {
            return;
        }
        self.fail_move_to(player);
        self.end_attack(player);
        self.change_vital(player, HEALTH, i32::MIN);
        self.send_event(player, notice);
        // ACE tells the victim too what it tells the onlookers.
        let message = format!("{} has died.", self.actors[&player].name());
        self.broadcast(player, &ServerMessage::PlayerKilled { message, killed_id: player, killer_id: player });
        if let Some(character) = self.characters.get_mut(&player) {
            let is_spared = |spell: &Enchantment| {
                spell.duration < 0.0 || spell.stat_mod.r#type.contains(EnchantmentTypeFlags::COOLDOWN)
            };
            character.enchantments.retain(|(spell, _)| is_spared(spell));
        }
        self.send_event(player, GameEvent::MagicPurgeEnchantments);
        self.change_combat_mode(player, CombatMode::NonCombat);
        let falling = self.play_motion(player, MotionCommand::Dead);
        if let Some(session) = self.sessions.get_mut(&player) {
            session.is_dying = true;
        }
        self.after(falling + LIES_DEAD_FOR, player, move |world| {
            world.penalise_death(player);
            world.teleport(player, world.sanctuary(player));
            world.take_stance(player, MotionCommand::NonCombat);
            world.after(REVIVAL_TAKES, player, move |world| world.revive(player));
        });
    }

    fn revive(&mut self, player: Guid) {
        if let Some(session) = self.sessions.get_mut(&player) {
            session.is_dying = false;
        }
        self.change_vital(player, HEALTH, HEALTH_AFTER_DEATH);
    }

    pub(super) fn is_dying(&self, player: Guid) -> bool {
        self.sessions.get(&player).is_some_and(|session| session.is_dying)
    }
}
