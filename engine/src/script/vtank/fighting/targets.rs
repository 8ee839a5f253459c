//! Chooses among the monsters that are near.

use crate::net::messages::CreatureType;
use crate::profile::settings::{DebuffEachFirst, MacroSettings, MonsterActions, MonsterRule, TargetSelectMethod};
use crate::script::vtank::Macro;
use crate::script::vtank::queries::living_monsters;
use crate::space::{Guid, heading_along, shortest_turn};
use crate::world::WorldObject;
use std::rc::Rc;

/// The boxes of a rule that ask for harm, and not only for debuffs.
pub(super) const ATTACKS: MonsterActions =
    MonsterActions::ATTACK.union(MonsterActions::RING).union(MonsterActions::STREAK);

/// A monster that the rules allow to be fought.
#[derive(Clone)]
pub(super) struct Target {
    pub guid: Guid,
    pub rule: Rc<MonsterRule>,
    pub species: Option<CreatureType>,
    /// In metres.
    pub distance: f32,
    /// In degrees clockwise from north.
    pub heading: f32,
    /// How many degrees the character would have to turn to face it.
    pub angle: f32,
    /// Whether a wall would stop a shot.
    pub is_hidden: bool,
}

impl Target {
    pub(super) fn is_to_be_attacked(&self) -> bool {
        self.rule.actions.intersects(ATTACKS)
    }

    pub(super) fn why(&self) -> String {
        let rule = if self.rule.is_default() { "the default rule".into() } else { format!("`{}`", self.rule.monster) };
        format!("{rule} gives it priority {}", self.rule.priority)
    }

    /// Less is better.
    fn nearness(&self, settings: &MacroSettings) -> [f32; 3] {
        let is_by_angle = match settings.target_select_method {
            TargetSelectMethod::ByRange => false,
            TargetSelectMethod::ByAngle => true,
            TargetSelectMethod::Both => self.distance < settings.target_select_angle_range.metres(),
        };
        if is_by_angle { [0.0, self.angle, self.distance] } else { [1.0, self.distance, self.angle] }
    }
}

impl Macro {
    /// The living monsters within so many metres, but for those that are blacklisted or have a priority below 0.
    pub(super) fn monsters_within(&self, metres: f32) -> Vec<Target> {
        let now = self.bot().now();
        let opponents = self.fights().opponents.borrow();
        self.bot().read(|state| {
            let Some(here) = state.position() else { return Vec::new() };
            let consider = |monster: &WorldObject| {
                let way = here.offset_to(&monster.position()?);
                let distance = Some(way.length()).filter(|distance| *distance <= metres)?;
                let is_blacklisted = opponents.get(&monster.guid).is_some_and(|known| now < known.blacklisted_until);
                if is_blacklisted {
                    return None;
                }
                let rule = Some(self.rule_for(state, monster, distance)).filter(|rule| rule.priority >= 0)?;
                let heading = heading_along(way).rem_euclid(360.0);
                let angle = shortest_turn(heading - here.frame.heading()).abs();
                let species = self.creature(monster).and_then(|creature| creature.species);
                Some(Target { guid: monster.guid, rule, species, distance, heading, angle, is_hidden: false })
            };
            living_monsters(state).filter_map(consider).collect()
        })
    }

    /// Walls and closed doors stop a shot. Other creatures do not count, as they move, and a monster is as good to hit.
    fn has_line_of_fire(&self, monster: Guid) -> bool {
        let game = self.bot().game();
        let is_creature = |object| game.state().object(object).is_some_and(WorldObject::is_creature);
        let ends = self.bot().goal_beside(monster, 0.0).ok().zip(self.bot().position());
        ends.is_some_and(|(goal, here)| goal.is_in_sight_past(game.world().physics(), &here, is_creature))
    }

    pub(super) fn needs_debuff(&self, target: &Target) -> bool {
        target.is_to_be_debuffed() && self.due_debuff(target, &self.arms_against(target)).is_some()
    }

    /// Those that there is something to do to, with the most pressing first.
    fn in_order(&self, mut targets: Vec<Target>, settings: &MacroSettings) -> Vec<Target> {
        targets.retain(|target| target.is_to_be_attacked() || self.needs_debuff(target));
        let locked = self.bot().read(|state| state.interactions.selected).filter(|_| settings.target_lock);
        let last = self.fights().last_target.get();
        targets.sort_by_cached_key(|target| {
            let is_debuffed = settings.debuff_each_first == DebuffEachFirst::One || !self.needs_debuff(target);
            (
                is_debuffed && settings.debuff_each_first == DebuffEachFirst::All,
                -target.rule.priority,
                is_debuffed,
                Some(target.guid) != locked,
                Some(target.guid) != last,
                // The bits of numbers that are not negative are in the same order as the numbers.
                target.nearness(settings).map(f32::to_bits),
            )
        });
        targets
    }

    /// The monster to fight now, of those within `AttackDistance`.
    pub(super) fn best_target(&self) -> Option<Target> {
        let settings = self.settings();
        let mut targets = self.monsters_within(settings.attack_distance.metres());
        targets.retain(|target| target.distance >= settings.attack_minimum_distance.metres());
        let most_checks = settings.maximum_collision_checks_per_tick.max(1) as usize;
        self.in_order(targets, &settings).into_iter().take(most_checks).find_map(|mut target| {
            target.is_hidden = settings.use_projectile_awareness && !self.has_line_of_fire(target.guid);
            (!target.is_hidden || self.needs_debuff(&target)).then_some(target)
        })
    }

    /// The monster to walk towards, of those within `ApproachDistance`.
    pub(super) fn best_distant_target(&self) -> Option<Target> {
        let settings = self.settings();
        let mut targets = self.monsters_within(settings.approach_distance.metres());
        targets.retain(|target| target.distance >= settings.attack_minimum_distance.metres());
        self.in_order(targets, &settings)
            .into_iter()
            .find(|target| target.distance > settings.attack_distance.metres() || !self.has_line_of_fire(target.guid))
    }
}
