//! Casts the debuffs that a monster's rule asks for, from the spell book, a wand or a phial.

use super::Opponent;
use super::targets::Target;
use super::weapons::Arms;
use crate::dat::records::{Skill, SpellType};
use crate::driver::Failure;
use crate::game::{Blow, Command, CommandError, GameState, SpellKind};
use crate::net::messages::{CombatMode, DamageType, EquipMask, PropertyInt, SpellId};
use crate::profile::settings::{DebuffSelectionMethod, Element, MonsterActions, seconds};
use crate::script::Result;
use crate::script::verbs::StopOnDrop;
use crate::script::vtank::Macro;
use crate::script::vtank::work::Work;
use crate::space::Guid;
use std::time::Duration;

/// A debuff that has to fly to its monster is not cast again for this long.
const IN_FLIGHT_FOR: Duration = Duration::from_secs(3);
/// A debuff that has not taken after so many tries is done without for a while.
const MOST_TRIES: u32 = 6;
const DONE_WITHOUT_FOR: Duration = Duration::from_mins(1);
const THROW_TIMEOUT: Duration = Duration::from_secs(6);

/// What has come of one kind of debuff on one monster.
pub(super) struct CastDebuff {
    kind: SpellKind,
    /// When it is to be cast again.
    due_at: Duration,
    /// The name of a spell that the server has not yet said has taken, and when it would be due again if it has.
    unconfirmed: Option<(String, Duration)>,
    tries: u32,
}

impl Opponent {
    /// The server's line about a spell that has taken names the spell. That about one that was resisted does not.
    pub(super) fn confirm_debuff(&mut self, line: &str) {
        for debuff in &mut self.debuffs {
            if let Some((_, due_at)) = debuff.unconfirmed.take_if(|(name, _)| line.contains(name.as_str())) {
                debuff.due_at = due_at;
                debuff.tries = 0;
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    SpellBook,
    Wand(Guid),
    Phial(Guid),
}

/// One way of putting a debuff on a monster.
#[derive(Clone, Copy)]
pub(super) struct Debuff {
    kind: SpellKind,
    spell: SpellId,
    source: Source,
    power: u32,
    /// The skill or the spellcraft that the monster's magic defence is set against.
    skill: u32,
    is_projectile: bool,
}

impl Target {
    pub(super) fn is_to_be_debuffed(&self) -> bool {
        !(self.rule.actions - super::targets::ATTACKS).is_empty() || self.rule.extra_vulnerability != Element::None
    }

    /// In the order that VirindiTank casts them. Magic Yield comes first, as it helps the others to take.
    fn debuffs(&self, element: DamageType) -> impl Iterator<Item = SpellKind> {
        let has = |action| self.rule.actions.contains(action);
        let extra = match self.rule.extra_vulnerability {
            Element::Auto => Some(super::weaknesses::elements_against(self.species)[0]),
            chosen => chosen.damage_type(),
        };
        let vulnerability = |element| match element {
            DamageType::NETHER => SpellKind::DestructiveCurse,
            element => SpellKind::Vulnerability(element),
        };
        let debuffs = [
            has(MonsterActions::YIELD).then_some(SpellKind::Ineptitude(Skill::MagicDefense)),
            has(MonsterActions::WEAKENING_CURSE).then_some(SpellKind::WeakeningCurse),
            has(MonsterActions::FESTERING_CURSE).then_some(SpellKind::FesteringCurse),
            has(MonsterActions::CORRUPTION).then_some(SpellKind::Corruption),
            has(MonsterActions::DESTRUCTIVE_CURSE).then_some(SpellKind::DestructiveCurse),
            has(MonsterActions::CORROSION).then_some(SpellKind::Corrosion),
            has(MonsterActions::IMPERIL).then_some(SpellKind::Imperil),
            has(MonsterActions::VULNERABILITY).then(|| vulnerability(element)),
            extra.map(vulnerability),
            has(MonsterActions::GRAVITY_WELL).then_some(SpellKind::Ineptitude(Skill::MeleeDefense)),
            has(MonsterActions::BROADSIDE).then_some(SpellKind::Ineptitude(Skill::MissileDefense)),
            has(MonsterActions::FESTER).then_some(SpellKind::Fester),
        ];
        debuffs.into_iter().flatten()
    }
}

impl Macro {
    /// The first debuff that the monster lacks, of those that the character can put on it.
    pub(super) fn due_debuff(&self, target: &Target, arms: &Arms) -> Option<Debuff> {
        let now = self.bot().now();
        let is_due = |kind: &SpellKind| {
            let opponents = self.fights().opponents.borrow();
            let mut earlier = opponents.get(&target.guid).into_iter().flat_map(|opponent| &opponent.debuffs);
            !earlier.any(|debuff| debuff.kind == *kind && now < debuff.due_at)
        };
        target.debuffs(arms.element()).filter(is_due).find_map(|kind| self.best_debuff(kind, target.is_hidden))
    }

    fn best_debuff(&self, kind: SpellKind, is_hidden: bool) -> Option<Debuff> {
        let settings = self.settings();
        if is_hidden && !settings.allow_debuff_fallback {
            return None;
        }
        let armoury = self.armoury();
        let own = self.hunting_spell(kind).map(|spell| (spell, Source::SpellBook));
        self.bot().read(|state| {
            let items =
                armoury.spell_items.iter().filter(|item| state.owns(**item)).filter_map(|item| state.object(*item));
            let of_items = items.filter_map(|item| match item.weenie.caster_spell() {
                Some(spell) => Some((spell, Source::Wand(item.guid))),
                None => Some((item.spell_ids().next()?, Source::Phial(item.guid))),
            });
            let describe = |(id, source)| {
                let spell = state.tables.spell(id).filter(|spell| SpellKind::of(spell) == kind)?;
                let skill = match source {
                    Source::SpellBook => state.sheet.skill(spell.school.skill()?),
                    Source::Wand(item) | Source::Phial(item) => {
                        state.object(item)?.int(PropertyInt::ItemSpellcraft).unwrap_or(0).cast_unsigned()
                    }
                };
                let is_projectile =
                    matches!(source, Source::Phial(_)) || spell.meta_spell_type == SpellType::EnchantmentProjectile;
                Some(Debuff { kind, spell: id, source, power: spell.power, skill, is_projectile })
            };
            // Of two that are as good, the last is taken, which is the one that uses nothing up.
            let possible =
                of_items.chain(own).filter_map(describe).filter(|debuff| !(is_hidden && debuff.is_projectile));
            possible.max_by_key(|debuff| match settings.debuff_selection_method {
                DebuffSelectionMethod::SpellLevel => (debuff.power, debuff.skill),
                DebuffSelectionMethod::Skill => (debuff.skill, debuff.power),
            })
        })
    }

    pub(super) fn debuff_work(&self, target: &Target, arms: &Arms, debuff: Debuff) -> Work {
        if !matches!(debuff.source, Source::Phial(_))
            && let Some(work) = self.aiming_work(target, debuff.spell)
        {
            return work;
        }
        let monster = target.guid;
        let has_wand = self.bot().read(|state| state.caster().is_some());
        let takes_its_wand = arms.mode == CombatMode::Magic && (self.settings().switch_wands_to_debuff || !has_wand);
        let arms = arms.clone();
        let doing = format!("Casting {} on {}", self.spell_name(debuff.spell), self.name_of(monster));
        self.work(doing, "its rule asks for that", async move |this| {
            this.expect_debuff(monster, debuff);
            let wait = match this.cast_debuff(debuff, monster, takes_its_wand.then_some(&arms)).await {
                Ok(()) if debuff.is_projectile => IN_FLIGHT_FOR,
                Ok(()) => Duration::ZERO,
                // The fight must go on without a debuff that the server will not have.
                Err(failure @ Failure::Command(CommandError::Server(_))) => {
                    this.complain(format!("Fighting without {}: {failure}", this.spell_name(debuff.spell)));
                    DONE_WITHOUT_FOR
                }
                Err(failure) => return Err(failure),
            };
            let not_before = this.bot().now() + wait;
            this.engage(monster, |opponent| {
                for cast in opponent.debuffs.iter_mut().filter(|cast| cast.kind == debuff.kind) {
                    cast.due_at = cast.due_at.max(not_before);
                }
            });
            Ok(())
        })
    }

    async fn cast_debuff(&self, debuff: Debuff, monster: Guid, arms: Option<&Arms>) -> Result<()> {
        match debuff.source {
            Source::SpellBook => {
                if let Some(arms) = arms {
                    self.take_up(arms).await?;
                }
                self.cast_at(debuff.spell, monster).await.map(drop)
            }
            Source::Wand(item) => self.bot().run(Command::UseOn { item, target: monster }).await,
            Source::Phial(phial) => self.throw(phial, monster).await,
        }
    }

    pub(in crate::script::vtank) fn count_as_imperilled(&self, monster: Guid) {
        let debuff = CastDebuff { kind: SpellKind::Imperil, due_at: Duration::MAX, unconfirmed: None, tries: 0 };
        self.engage(monster, |opponent| {
            opponent.debuffs.retain(|earlier| earlier.kind != debuff.kind);
            opponent.debuffs.push(debuff);
        });
    }

    fn expect_debuff(&self, monster: Guid, Debuff { kind, spell, .. }: Debuff) {
        let now = self.bot().now();
        let lasts = self.bot().read(|state| state.tables.spell(spell)?.duration).map(seconds).unwrap_or_default();
        // To renew harm over time early would only cut its last ticks off.
        let is_over_time = matches!(kind, SpellKind::Corruption | SpellKind::Corrosion | SpellKind::DestructiveCurse);
        let early = if is_over_time { Duration::ZERO } else { seconds(self.settings().debuff_precast_seconds) };
        let unconfirmed =
            Some((self.spell_name(spell), now + lasts.saturating_sub(early).max(lasts / 2).max(IN_FLIGHT_FOR)));
        self.engage(monster, |opponent| {
            let earlier = opponent.debuffs.extract_if(.., |debuff| debuff.kind == kind).next();
            let tries = (earlier.map_or(0, |debuff| debuff.tries) + 1) % MOST_TRIES;
            let due_at = if tries == 0 { now + DONE_WITHOUT_FOR } else { now };
            opponent.debuffs.push(CastDebuff { kind, due_at, unconfirmed, tries });
        });
    }

    /// Throws one of a stack, even if the character's attacks repeat.
    async fn throw(&self, phial: Guid, monster: Guid) -> Result<()> {
        let bot = self.bot();
        self.fights().armoury.borrow_mut().last_taken = Some(phial);
        self.hold(EquipMask::MAIN_HAND, Some(phial)).await?;
        let count = move |state: GameState<'_>| state.weenie(phial).map(|stack| stack.count());
        let before = bot.read(count);
        let _stop = StopOnDrop { bot, target: monster };
        bot.submit(Command::Attack(monster, Blow { power: 0.0, ..Blow::default() }));
        bot.wait_until(THROW_TIMEOUT, "the throw", |state| (count(state) != before).then_some(())).await
    }
}
