//! Chooses between bolts, arcs, streaks, rings and life magic's harm, and casts one at a monster.

use super::targets::Target;
use super::weapons::Arms;
use crate::dat::records::Skill;
use crate::game::{Command, GameState, SpellKind, Vital};
use crate::net::messages::{DamageType, SpellId};
use crate::profile::settings::{Element, MonsterActions, UseArcs};
use crate::script::Result;
use crate::script::verbs::SHARE_OF_RANGE;
use crate::script::verbs::is_out_of_reach;
use crate::script::vtank::Macro;
use crate::script::vtank::spells::{Recipient, SpellUse};
use crate::script::vtank::work::Work;
use crate::space::Guid;

/// A streak does about this share of the harm of a bolt.
const STREAK_SHARE: f32 = 0.4;
/// In degrees. A turn that is smaller is left to the server.
const LONG_TURN: f32 = 45.0;
/// Martyr's Hecatomb is paid for with health, and so is cast only above this share of it.
const HEALTH_TO_SPARE: f32 = 0.9;

fn share_of_health(state: GameState<'_>) -> f32 {
    state.sheet.vital(Vital::Health) as f32 / state.sheet.max_vital(Vital::Health).max(1) as f32
}

impl Macro {
    pub(super) fn hunting_spell(&self, kind: SpellKind) -> Option<SpellId> {
        self.best_spell(kind, Recipient::Other, SpellUse::Hunt)
    }

    pub(super) fn attack_spell_work(&self, target: &Target, arms: &Arms) -> Option<Work> {
        let spell = self.attack_spell(target, arms)?;
        if let Some(work) = self.aiming_work(target, spell) {
            return Some(work);
        }
        let monster = target.guid;
        let arms = arms.clone();
        let doing = format!("Casting {} at {}", self.spell_name(spell), self.name_of(monster));
        Some(self.work(doing, target.why(), async move |this| {
            this.take_up(&arms).await?;
            if this.count_attack(monster) && !this.cast_at(spell, monster).await? {
                // A fizzle tells nothing of whether the monster can be hit.
                this.engage(monster, |opponent| opponent.misses = (opponent.misses - 1).max(0));
            }
            Ok(())
        }))
    }

    /// Comes within a spell's range, or turns to the monster, if either is needed.
    pub(super) fn aiming_work(&self, target: &Target, spell: SpellId) -> Option<Work> {
        if !self.bot().read(|state| state.is_aimed(spell)) {
            return None;
        }
        let range = self.spell_range(spell).max(super::NEAREST_RANGE);
        if target.distance > range {
            let why = format!("{} reaches only {range:.0} m", self.spell_name(spell));
            return Some(self.close_in_work(target, range * SHARE_OF_RANGE - 1.0, why));
        }
        let is_faced = self.engage(target.guid, |opponent| std::mem::replace(&mut opponent.is_faced, true));
        let heading = target.heading;
        (self.settings().use_breakable_turn_to && target.angle > LONG_TURN && !is_faced).then(|| {
            let doing = format!("Turning to {}", self.name_of(target.guid));
            self.work(doing, target.why(), async move |this| this.bot().face(heading).await).interruptible()
        })
    }

    /// Says whether the spell was cast. It is no failure if the monster has died or run off meanwhile.
    pub(super) async fn cast_at(&self, spell: SpellId, monster: Guid) -> Result<bool> {
        self.engage(monster, |opponent| opponent.is_faced = false);
        // The server reports the health of what is selected.
        self.bot().submit(Command::Select(Some(monster)));
        let target = self.bot().read(|state| state.is_aimed(spell)).then_some(monster);
        match self.cast(spell, target).await {
            Err(failure) if !self.is_alive(monster) || is_out_of_reach(&failure) => Ok(true),
            result => result,
        }
    }

    fn attack_spell(&self, target: &Target, arms: &Arms) -> Option<SpellId> {
        let of_elements = || arms.elements.iter().find_map(|element| self.elemental_spell(target, *element));
        let of_void = || self.elemental_spell(target, DamageType::NETHER);
        let is_trained = |skill| self.bot().read(|state| state.sheet.is_trained(skill));
        match target.rule.element {
            Element::Harm => self.hunting_spell(SpellKind::Harm(Vital::Health)),
            Element::Drain => self.life_spell(),
            Element::Auto if !is_trained(Skill::WarMagic) => {
                of_void().or_else(|| self.life_spell()).or_else(of_elements)
            }
            _ => of_elements().or_else(of_void).or_else(|| self.life_spell()),
        }
    }

    /// Spends health on a bolt while there is plenty, and drains it back when there is not.
    fn life_spell(&self) -> Option<SpellId> {
        let can_spare = self.bot().read(share_of_health) > HEALTH_TO_SPARE;
        let first = if can_spare { SpellKind::Martyr(Vital::Health) } else { SpellKind::Drain(Vital::Health) };
        self.hunting_spell(first).or_else(|| self.hunting_spell(SpellKind::Harm(Vital::Health)))
    }

    fn elemental_spell(&self, target: &Target, element: DamageType) -> Option<SpellId> {
        let actions = target.rule.actions;
        if self.wants_ring(target)
            && let Some(ring) = self.hunting_spell(SpellKind::Ring(element))
        {
            return Some(ring);
        }
        let is_nearly_dead = self.engage(target.guid, |opponent| {
            opponent.health.is_some_and(|health| health < opponent.last_hit * STREAK_SHARE)
        });
        let wants_streak =
            actions.contains(MonsterActions::STREAK) && (is_nearly_dead || !actions.contains(MonsterActions::ATTACK));
        let streak = || self.hunting_spell(SpellKind::Streak(element));
        wants_streak.then(streak).flatten().or_else(|| self.bolt_or_arc(target, element))
    }

    fn wants_ring(&self, target: &Target) -> bool {
        let settings = self.settings();
        let reach = settings.ring_distance.metres();
        let is_for_rings = |monster: &&Target| monster.rule.actions.contains(MonsterActions::RING);
        if !is_for_rings(&target) || target.distance > reach {
            return false;
        }
        let count = self.monsters_within(reach).iter().filter(is_for_rings).count();
        !target.rule.actions.contains(MonsterActions::ATTACK) || count as i64 >= settings.minimum_ring_targets.into()
    }

    /// The stronger of the two. `UseArcs` decides between those of one level.
    fn bolt_or_arc(&self, target: &Target, element: DamageType) -> Option<SpellId> {
        let settings = self.settings();
        let prefers_arc = match settings.use_arcs {
            UseArcs::No => false,
            UseArcs::AtRange => target.distance >= settings.arc_range.metres(),
            UseArcs::Yes => true,
        };
        let choices = [(SpellKind::Bolt(element), !prefers_arc), (SpellKind::Arc(element), prefers_arc)];
        let castable =
            choices.into_iter().filter_map(|(kind, is_preferred)| Some((self.hunting_spell(kind)?, is_preferred)));
        let level = |spell| self.bot().read(|state| state.tables.spell(spell).map(crate::game::spell_level));
        castable.max_by_key(|(spell, is_preferred)| (level(*spell), *is_preferred)).map(|(spell, _)| spell)
    }
}
