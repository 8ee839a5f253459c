//! Blows that never miss, at monsters that leave a ruby and come back.

use super::fixtures::REACH;
use super::{Chore, Realm, Slip};
use crate::dat::records::{ItemType, MotionCommand};
use crate::net::messages::*;
use crate::sandbox::content::Thing;
use crate::sandbox::server::cast::{Actor, Role, weenie};
use crate::sandbox::server::item::{Item, ItemKind};
use crate::space::Guid;
use std::time::Duration;

const BLOW_TAKES: Duration = Duration::from_secs(1);
const BLOWS_TO_KILL: u32 = 3;
const REVIVAL_SECONDS: u64 = 45;
const CORPSE_LASTS_SECONDS: u64 = 40;

impl Realm {
    pub(super) fn change_combat_mode(&mut self, player: Guid, mode: CombatMode) {
        let Some(presence) = self.presences.get_mut(&player).filter(|it| it.combat_mode != mode) else { return };
        presence.combat_mode = mode;
        let (sequence, value) = (presence.events_sent as u8, u32::from(mode).cast_signed());
        self.tell(player, &ServerMessage::PrivateUpdatePropertyInt { sequence, key: IntProperty::CombatMode, value });
    }

    pub(super) fn tell_health(&mut self, player: Guid, object_id: Guid) {
        if let Some(&Role::Monster { wounds }) = self.actors.get(&object_id).map(|actor| &actor.role) {
            let health = 1.0 - wounds as f32 / BLOWS_TO_KILL as f32;
            self.tell_event(player, GameEvent::UpdateHealth { object_id, health });
        }
    }

    pub(super) fn attack(&mut self, player: Guid, foe: Guid) {
        match self.presences.get_mut(&player).filter(|presence| presence.combat_mode == CombatMode::Melee) {
            Some(presence) => presence.foe = Some((foe, self.now + BLOW_TAKES)),
            None => return self.slips.note(Slip::WrongCombatMode),
        }
        self.gesture(player, MotionCommand::SlashHigh);
    }

    /// ACE ends every run of blows with this reason.
    pub(super) fn end_attack(&mut self, player: Guid) {
        if self.presences.get_mut(&player).and_then(|presence| presence.foe.take()).is_some() {
            self.tell_event(player, GameEvent::AttackDone { reason: WeenieError::ActionCancelled });
        }
    }

    /// Each attack is one blow, as on ACE with "repeat attacks" off.
    pub(super) fn land_blows(&mut self) {
        let due = |(player, presence): (&Guid, &super::Presence)| {
            presence.foe.filter(|(_, due)| *due <= self.now).map(|(foe, _)| (*player, foe))
        };
        for (player, foe) in self.presences.iter().filter_map(due).collect::<Vec<_>>() {
            let is_near = self.is_near(player, foe, REACH);
            if let Some(Role::Monster { wounds }) = self.actors.get_mut(&foe).filter(|_| is_near).map(|it| &mut it.role)
            {
                *wounds += 1;
                let is_slain = *wounds >= BLOWS_TO_KILL;
                self.tell_health(player, foe);
                if is_slain {
                    self.slay(player, foe);
                }
            }
            self.end_attack(player);
        }
    }

    fn slay(&mut self, player: Guid, foe: Guid) {
        let Some(mut monster) = self.remove(foe) else { return };
        let (name, guid) = (monster.name(), self.fresh_guid());
        self.tell_event(player, GameEvent::KillerNotification { message: format!("You killed {name}!") });
        let behavior = Behavior::OPENABLE | Behavior::CORPSE | Behavior::STUCK;
        let weenie = weenie(&format!("Corpse of {name}"), ItemType::CONTAINER, behavior);
        let mut corpse = Actor::fixture(guid, weenie, Thing::Bones.id(), Role::Container, monster.position);
        corpse.items.push(Item::new(self.fresh_guid(), ItemKind::Ruby));
        self.add(corpse);
        self.schedule(guid, CORPSE_LASTS_SECONDS, Chore::Remove(guid));
        monster.begin_afresh();
        monster.role = Role::Monster { wounds: 0 };
        self.schedule(foe, REVIVAL_SECONDS, Chore::Revive(Box::new(monster)));
    }
}
