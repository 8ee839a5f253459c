//! Fighting: which monster, with what, and whether to debuff, strike, shoot or cast.

mod ammunition;
mod armoury;
mod asked;
mod attack_spells;
mod blows;
mod debuffs;
mod pets;
mod rules;
mod targets;
mod weaknesses;
mod weapons;

use super::Macro;
use super::work::Work;
use crate::game::{BlowDirection, Event, GameState};
use crate::net::messages::{ChatMessageType, CombatMode};
use crate::profile::settings::seconds;
use crate::script::Result;
use crate::script::verbs::MELEE_REACH;
use crate::space::Guid;
use crate::world::ObjectEvent;
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};
use std::time::Duration;
use targets::Target;
use weapons::Supply;

/// A walk to a monster that takes longer is given up.
const LONGEST_APPROACH: Duration = Duration::from_secs(40);
const PASSED_OVER_FOR: Duration = Duration::from_secs(3);
/// In metres. No spell is taken to reach less far.
const NEAREST_RANGE: f32 = 3.0;
/// What is known of a monster is forgotten when nothing has been done to it for this long.
const OPPONENTS_KEPT_FOR: Duration = Duration::from_mins(10);

/// What the macro remembers of its fights.
#[derive(Default)]
pub(super) struct FightMemory {
    opponents: RefCell<FxHashMap<Guid, Opponent>>,
    last_target: Cell<Option<Guid>>,
    last_passed_over: Cell<Option<Duration>>,
    rules: RefCell<rules::RuleCache>,
    creatures: RefCell<rules::Creatures>,
    armoury: RefCell<armoury::ArmouryCache>,
    fletching: RefCell<ammunition::Attempts>,
}

/// One monster that the macro has taken on.
#[derive(Default)]
struct Opponent {
    last_engaged: Duration,
    /// How many attacks there have been since one was last seen to reach it.
    misses: i32,
    blacklisted_until: Duration,
    /// The share of its health that it had at the last report, and the share that the last hit took.
    health: Option<f32>,
    last_hit: f32,
    /// Whether the character has turned to it since the last spell.
    is_faced: bool,
    debuffs: Vec<debuffs::CastDebuff>,
}

impl Macro {
    fn fights(&self) -> &FightMemory {
        &self.memory().fights
    }

    pub(super) fn attack_work(&self) -> Option<Work> {
        if !self.settings().enable_combat {
            return None;
        }
        if let Some(work) = self.strangers_appraisal_work() {
            return Some(work);
        }
        let mut target = self.best_target()?;
        if let Some(work) = self.creature_appraisal_work(target.guid).or_else(|| self.arms_appraisal_work()) {
            return Some(work);
        }
        loop {
            if let Some(work) = self.work_against(&target) {
                self.fights().last_target.set(Some(target.guid));
                return Some(work);
            }
            self.pass_over(target.guid);
            target = self.best_target()?;
        }
    }

    fn work_against(&self, target: &Target) -> Option<Work> {
        let arms = self.arms_against(target);
        if let Some(debuff) = self.due_debuff(target, &arms) {
            return Some(self.debuff_work(target, &arms, debuff));
        }
        match (arms.mode, arms.supply) {
            (CombatMode::Magic, _) => self.attack_spell_work(target, &arms),
            (_, Some(Supply::ToBeMade(recipe))) => Some(self.fletching_work(recipe)),
            _ => Some(self.blows_work(target, arms)),
        }
    }

    /// Walks towards a monster that is out of reach, or behind a wall. As in VirindiTank, navigation must be on.
    pub(super) fn approach_work(&self) -> Option<Work> {
        let settings = self.settings();
        if !settings.enable_combat || !settings.enable_nav {
            return None;
        }
        let target = self.best_distant_target()?;
        // Any nearer than this, the attack takes over anyway.
        let gap = (settings.attack_distance.metres().min(target.distance) / 2.0).max(MELEE_REACH);
        Some(self.close_in_work(&target, gap, format!("it is {:.0} m away", target.distance)))
    }

    fn close_in_work(&self, target: &Target, gap: f32, why: String) -> Work {
        let monster = target.guid;
        let doing = format!("Approaching {}", self.name_of(monster));
        let work = self.work(doing, why, async move |this| {
            // A huge monster may be out of range even from its side, so a walk that no hit follows counts as a miss.
            if this.close_in(monster, gap).await? {
                this.count_attack(monster);
            }
            Ok(())
        });
        work.interruptible()
    }

    /// Says whether it has come that near. A monster that cannot be reached is left alone for a while.
    async fn close_in(&self, monster: Guid, gap: f32) -> Result<bool> {
        use crate::driver::Failure::{Command, Unreachable};
        use crate::game::{CommandError::Refused, Refusal::Gone};
        let why = match self.bot().within(LONGEST_APPROACH, self.bot().approach(monster, gap)).await {
            Some(Ok(())) => return Ok(true),
            Some(Err(Command(Refused(Gone)))) => return Ok(false),
            Some(Err(failure @ Unreachable(_))) => failure.to_string(),
            Some(Err(failure)) => return Err(failure),
            None => "it cannot be caught".into(),
        };
        self.blacklist(monster, &why);
        Ok(false)
    }

    pub(super) fn name_of(&self, object: Guid) -> String {
        self.bot().read(|state| state.name(object))
    }

    fn is_alive(&self, monster: Guid) -> bool {
        self.bot().read(|state| state.object(monster).is_some_and(|monster| !monster.is_dead()))
    }

    /// Changes what is known of a monster. The function must not use the macro.
    fn engage<T>(&self, monster: Guid, change: impl FnOnce(&mut Opponent) -> T) -> T {
        let now = self.bot().now();
        let mut opponents = self.fights().opponents.borrow_mut();
        if !opponents.contains_key(&monster) {
            opponents.retain(|_, other| now < other.last_engaged.max(other.blacklisted_until) + OPPONENTS_KEPT_FOR);
        }
        let opponent = opponents.entry(monster).or_default();
        opponent.last_engaged = now;
        change(opponent)
    }

    /// Counts an attack as a miss, until there is word that it has reached the monster. Says whether to go on.
    fn count_attack(&self, monster: Guid) -> bool {
        let earlier_misses = self.engage(monster, |opponent| {
            opponent.misses += 1;
            opponent.misses - 1
        });
        let is_hopeless = earlier_misses >= self.settings().blacklist_monster_attempt_count.max(1);
        if is_hopeless {
            self.blacklist(monster, "no attack reaches it");
        }
        !is_hopeless
    }

    fn blacklist(&self, monster: Guid, why: &str) {
        let time = seconds(self.settings().blacklist_monster_timeout_seconds.max(1));
        let until = self.bot().now() + time;
        self.engage(monster, |opponent| {
            opponent.blacklisted_until = until;
            opponent.misses = 0;
        });
        self.tally(|totals| totals.monsters_blacklisted += 1);
        self.note(format!("Leaving {} alone for {} s: {why}.", self.name_of(monster), time.as_secs()));
    }

    /// Leaves a monster for a moment, in which mana may come back.
    fn pass_over(&self, monster: Guid) {
        let now = self.bot().now();
        self.engage(monster, |opponent| opponent.blacklisted_until = now + PASSED_OVER_FOR);
        if self.fights().last_passed_over.replace(Some(now)).is_none_or(|earlier| now > earlier + OPPONENTS_KEPT_FOR) {
            let name = self.name_of(monster);
            self.note(format!("No spell can be cast at {name}: skill, mana, components or a wand is lacking."));
        }
    }

    /// Learns from an event whether attacks reach their monsters. Only names are compared, and never wording.
    pub(super) fn hear_of_fights(&self, event: &Event) {
        let memory = self.fights();
        let mut opponents = memory.opponents.borrow_mut();
        match event {
            Event::Object(ObjectEvent::Health { object, fraction }) => {
                let Some(opponent) = opponents.get_mut(object) else { return };
                let lost = opponent.health.replace(*fraction).unwrap_or(1.0) - fraction;
                if lost > 0.0 {
                    opponent.last_hit = lost;
                    opponent.misses = 0;
                }
            }
            Event::Object(ObjectEvent::Died(object)) => drop(opponents.remove(object)),
            Event::Arrived(_) => memory.armoury.borrow_mut().ask_again(),
            _ => {}
        }
        let words = match event {
            Event::Damage(blow) if blow.direction == BlowDirection::Dealt => &blow.name,
            Event::Evaded { direction: BlowDirection::Dealt, name } => name,
            Event::Chat(line) if line.kind == ChatMessageType::Magic => &line.text,
            _ => return,
        };
        for (monster, opponent) in opponents.iter_mut() {
            let is_named = |state: GameState<'_>| state.object(*monster).is_some_and(|own| words.contains(own.name()));
            if self.bot().read(is_named) {
                opponent.confirm_debuff(words);
                if memory.last_target.get() == Some(*monster) {
                    opponent.misses = 0;
                }
            }
        }
    }
}
