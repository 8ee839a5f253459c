//! The selection, and what a double click does.

use super::{Blow, Command, Game};
use crate::net::messages::{CombatMode, GameAction, PropertyInstanceId};
use crate::space::Guid;
use crate::world::{ItemLocation, Kind, WorldObject};

/// In metres. Keys select nothing further away.
pub const RADAR_RANGE: f32 = 75.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interest {
    Monster,
    /// Loose items, corpses and chests.
    Item,
    Player,
    /// Whatever the radar shows.
    Anything,
    Fellow,
    LastAttacker,
    LastSelected,
}

/// Along those of interest, in order of distance, and round again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Nearest,
    Nearer,
    Farther,
}

impl Game {
    /// ACE reports the health of whatever was last asked about, until it is asked about nothing.
    pub(super) fn select(&mut self, object: Option<Guid>) {
        if let Some((item, target)) = self.interactions.aiming.take().zip(object) {
            return self.carry_out(Command::UseOn { item, target });
        }
        let before = std::mem::replace(&mut self.interactions.selected, object);
        if before != object {
            self.interactions.selected_before = before.or(self.interactions.selected_before);
            let alive = |it: Option<Guid>| it.filter(|it| self.world.object(*it).is_some_and(WorldObject::is_creature));
            if alive(object).or(alive(before)).is_some() {
                self.act(GameAction::QueryHealth { object_id: alive(object).unwrap_or_default() });
            }
        }
    }

    pub(super) fn distance_to(&self, object: Guid) -> Option<f32> {
        Some(self.world.player()?.position()?.offset_to(&self.world.object(object)?.position()?).length())
    }

    pub(super) fn select_next(&mut self, interest: Interest, step: Step) {
        let attacker = self.sheet.properties().instance(PropertyInstanceId::CurrentAttacker);
        let is_wanted = |it: &&WorldObject| match interest {
            _ if it.guid == self.player_id() || it.weenie.is_hidden() => false,
            Interest::Monster => Kind::of(&it.weenie) == Kind::Monster && !it.is_dead(),
            Interest::Item => matches!(Kind::of(&it.weenie), Kind::Item | Kind::Corpse | Kind::Container),
            Interest::Player => it.is_player(),
            Interest::Anything => it.weenie.blip().is_some(),
            Interest::Fellow => self.interactions.is_fellow(it.guid),
            Interest::LastAttacker => Some(it.guid) == attacker,
            Interest::LastSelected => Some(it.guid) == self.interactions.selected_before,
        };
        let measured =
            |it: &WorldObject| Some((self.distance_to(it.guid).filter(|it| *it <= RADAR_RANGE)?.to_bits(), it.guid));
        let mut found: Vec<(u32, Guid)> = self.world.objects().iter().filter(is_wanted).filter_map(measured).collect();
        found.sort();
        let index = match (step, found.iter().position(|(_, guid)| Some(*guid) == self.interactions.selected)) {
            (Step::Nearest, _) | (_, None) => 0,
            (Step::Nearer, Some(index)) => (index + found.len() - 1) % found.len(),
            (Step::Farther, Some(index)) => (index + 1) % found.len(),
        };
        found.get(index).into_iter().for_each(|(_, guid)| self.select(Some(*guid)));
    }

    pub(super) fn activate(&mut self, object: Guid) {
        let Some(weenie) = self.world.object(object).map(|it| &it.weenie) else { return };
        let is_own = self.world.inventory().is_with(object, self.player_id());
        let is_worn = matches!(self.world.inventory().location(object), Some(ItemLocation::Wielded { .. }));
        self.carry_out(match Kind::of(weenie) {
            Kind::Monster if self.combat_mode() != CombatMode::Magic => Command::Attack(object, Blow::default()),
            Kind::Item if !is_own || is_worn => Command::stow(object),
            Kind::Item if weenie.valid_slots.is_some_and(|it| !it.is_empty()) => Command::wield(object),
            _ => Command::Use(object),
        });
    }

    pub(super) fn use_object(&mut self, object_id: Guid) {
        match self.world.object(object_id).map(|it| &it.weenie) {
            Some(tool) if tool.is_ust() => self.interactions.is_salvaging = true,
            Some(item) if item.needs_target() => self.interactions.aiming = Some(object_id),
            _ => self.act(GameAction::Use { object_id }),
        }
    }
}
