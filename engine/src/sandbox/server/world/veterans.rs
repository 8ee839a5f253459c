//! A world for veterans: the characters themselves, their hunting ground, and the vitae and luminance of its kills.

use super::ServerWorld;
use crate::net::messages::*;
use crate::sandbox::content::VITAE;
use crate::sandbox::server::{ServerError, spawns};
use crate::space::Guid;

impl ServerWorld {
    pub(in crate::sandbox::server) fn admit_veterans(&mut self) -> Result<(), ServerError> {
        if !self.has_sandbox_dats {
            return Err(ServerError::VeteranNeedsSandboxDats);
        }
        self.has_veterans = true;
        for mut actor in spawns::for_veterans() {
            actor.position = self.on_the_floor(actor.position).unwrap_or(actor.position);
            self.spawn(actor);
        }
        Ok(())
    }

    /// Each point of vitae takes as much experience as on ACE.
    pub(super) fn work_off_vitae(&mut self, player: Guid, experience: u64) {
        let Some(character) = self.characters.get_mut(&player).filter(|character| character.vitae() < 1.0) else {
            return;
        };
        let level = f64::from(character.properties.int(PropertyInt::DeathLevel).unwrap_or(1));
        let cost = |vitae: f32| ((level.powf(2.5) * 2.5 + 20.0) * f64::from(vitae).powi(5) + 0.5) as u64;
        let mut pool =
            u64::from(character.properties.int(PropertyInt::VitaeCpPool).unwrap_or(0).cast_unsigned()) + experience;
        let before = character.vitae();
        let mut vitae = before;
        while vitae < 1.0 && pool >= cost(vitae) {
            pool -= cost(vitae);
            vitae = (vitae * 100.0 + 1.0).round() / 100.0;
        }
        let pool = if vitae < 1.0 { pool as u32 } else { 0 };
        character.properties.set(PropertyChange::Int(PropertyInt::VitaeCpPool, pool.cast_signed()));
        let event = (vitae != before).then(|| match character.set_vitae(vitae) {
            Some(enchantment) => GameEvent::MagicUpdateEnchantment(enchantment),
            None => GameEvent::MagicRemoveEnchantment { spell_id: VITAE.into() },
        });
        self.send_int_property(player, PropertyInt::VitaeCpPool, pool);
        if let Some(event) = event {
            self.send_system_chat(player, "Your experience has reduced your Vitae penalty!".into());
            self.send_event(player, event);
        }
    }

    /// Only one who has a maximum earns any.
    pub(super) fn earn_luminance(&mut self, player: Guid, amount: u32) {
        let key = PropertyInt64::AvailableLuminance;
        let Some(properties) = self.characters.get_mut(&player).map(|character| &mut character.properties) else {
            return;
        };
        let Some(most) = properties.int64(PropertyInt64::MaximumLuminance).filter(|_| amount > 0) else { return };
        let value = (properties.int64(key).unwrap_or(0) + i64::from(amount)).min(most);
        properties.set(PropertyChange::Int64(key, value));
        self.send(player, &ServerMessage::PrivateUpdatePropertyInt64 { sequence: 0, key, value });
    }
}
