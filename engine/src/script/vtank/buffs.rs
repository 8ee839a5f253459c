//! Keeping buffs up, with spells and with the gems and food that cast one.

use super::Macro;
use super::buff_list::{Bearer, Buff, uses_school, wanted_buffs, worn_armor};
use super::pace::Pace;
use super::setbacks::Setbacks;
use super::spells::{Recipient, SpellUse, has_mana_for};
use super::supplies::objects;
use super::work::Work;
use crate::dat::records::{ItemType, Spell};
use crate::game::{Command, GameState};
use crate::net::messages::{EquipMask, SpellId};
use crate::profile::settings::seconds;
use crate::script::Result;
use crate::space::Guid;
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};
use std::time::Duration;

/// A buff is not due while it has this share of its time left, so that a brief one is not cast over and over.
const FRESH_SHARE: f64 = 0.8;
/// An enchantment may be told of after the end of the cast.
const NEWS_TIMEOUT: Duration = Duration::from_millis(1500);

/// When a buff is cast again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Occasion {
    Due,
    /// Early, as there is nothing else to do.
    Idle,
    /// Once, whatever is left of it.
    Forced,
}

/// A spell that the macro has cast on an item. The server does not tell how long those have left.
#[derive(Clone, Copy)]
struct ItemEnchantment {
    power: u32,
    ends_at: Duration,
}

#[derive(Default)]
pub(super) struct BuffMemory {
    /// One for each [`Occasion`].
    paces: [Pace; 3],
    last_cast_at: Cell<Option<Duration>>,
    /// While all buffs are being forced, those that have been.
    forced: RefCell<Option<Vec<Buff>>>,
    /// By the item and the spell's category.
    on_items: RefCell<FxHashMap<(Guid, u32), ItemEnchantment>>,
    last_shield: Cell<Option<Guid>>,
    failed_buffs: Setbacks<Buff>,
    failed_items: Setbacks<Guid>,
}

/// The next buff to cast.
struct DueBuff {
    buff: Buff,
    spell: SpellId,
    seconds_left: f64,
    has_mana: bool,
}

/// How long the character has a spell, or one that is at least as strong. What an item grants does not count, as that
/// comes and goes with the wand.
fn seconds_on_character(state: GameState<'_>, spell: &Spell) -> f64 {
    let rivals = state.sheet.enchantments().filter(|active| {
        u32::from(active.enchantment.spell_category) == spell.category && active.enchantment.power_level >= spell.power
    });
    rivals.filter_map(|active| active.seconds_left(state.now)).fold(0.0, f64::max)
}

fn is_running_out(spell: &Spell, seconds_left: f64, margin: Duration) -> bool {
    seconds_left < margin.as_secs_f64().max(1.0).min(spell.duration.unwrap_or(0.0) * FRESH_SHARE)
}

fn items_of(state: GameState<'_>, bearer: Bearer) -> Vec<Guid> {
    match bearer {
        Bearer::Character => Vec::new(),
        Bearer::Armor => worn_armor(state).map(|piece| piece.guid).collect(),
        Bearer::Item(item) => vec![item],
    }
}

impl Macro {
    /// Casts every buff once, whatever is left of it. This works while the macro is stopped too.
    pub fn force_buffs(&self) {
        let memory = &self.memory().buffs;
        memory.forced.replace(Some(Vec::new()));
        memory.failed_buffs.clear();
        memory.paces[Occasion::Forced as usize].hurry();
        self.mark_changed();
    }

    /// Undoes [`Self::force_buffs`].
    pub fn cancel_forced_buffs(&self) {
        self.memory().buffs.forced.take();
        self.mark_changed();
    }

    /// Whether some of the buffs that were forced have yet to be cast.
    pub fn is_forcing_buffs(&self) -> bool {
        self.memory().buffs.forced.borrow().is_some()
    }

    /// Whether a buff that can be cast is due, even if buffing is switched off.
    pub fn needs_buffs(&self) -> bool {
        self.is_forcing_buffs() || self.due_buff(Occasion::Due).is_some()
    }

    pub(super) fn forced_buff_work(&self) -> Option<Work> {
        self.is_forcing_buffs().then(|| self.work_for_buffs(Occasion::Forced))?
    }

    pub(super) fn buff_work(&self) -> Option<Work> {
        self.settings().enable_buffing.then(|| self.work_for_buffs(Occasion::Due))?
    }

    pub(super) fn idle_buff_work(&self) -> Option<Work> {
        let settings = self.settings();
        (settings.enable_buffing && settings.idle_buff_topoff).then(|| self.work_for_buffs(Occasion::Idle))?
    }

    fn work_for_buffs(&self, occasion: Occasion) -> Option<Work> {
        self.memory().buffs.paces[occasion as usize].look(self.bot().now(), || match self.due_buff(occasion) {
            Some(due) => due.has_mana.then(|| self.casting_work(&due, occasion)),
            None if occasion == Occasion::Forced => {
                self.finish_forcing();
                None
            }
            None => self.buff_item_work(self.margin(occasion)),
        })
    }

    fn finish_forcing(&self) {
        if self.memory().buffs.forced.borrow().as_ref().is_some_and(Vec::is_empty) {
            self.note("No buff can be cast. That takes a wand, and the spell, its components and the skill for it.");
        }
        self.cancel_forced_buffs();
    }

    /// A buff with less than this left is cast again. Once one has been, the others are due a little sooner.
    fn margin(&self, occasion: Occasion) -> Duration {
        let settings = self.settings();
        let usual = match occasion {
            Occasion::Idle => settings.idle_buff_topoff_time_seconds,
            Occasion::Due | Occasion::Forced => settings.rebuff_time_remaining_seconds,
        };
        let run_ends_at = |last_cast| last_cast + seconds(settings.buff_cast_recast_reset_seconds);
        let is_in_a_run = self.memory().buffs.last_cast_at.get().is_some_and(|at| self.bot().now() < run_ends_at(at));
        seconds(usual) + if is_in_a_run { seconds(settings.buff_cast_recast_seconds) } else { Duration::ZERO }
    }

    /// The list is gone through from its start each time, so a buff is cast again once a better level is within reach.
    fn due_buff(&self, occasion: Occasion) -> Option<DueBuff> {
        let memory = &self.memory().buffs;
        let settings = self.settings();
        let margin = self.margin(occasion);
        self.bot().read(|state| {
            let shield = state.worn_in(EquipMask::SHIELD).filter(|held| held.weenie.r#type.contains(ItemType::ARMOR));
            memory.last_shield.set(shield.map(|shield| shield.guid).or(memory.last_shield.get()));
            let forced = memory.forced.borrow();
            wanted_buffs(state, &settings, memory.last_shield.get()).into_iter().find_map(|buff| {
                let recipient = if buff.bearer == Bearer::Character { Recipient::Caster } else { Recipient::Other };
                let id = self.best_spell(buff.kind, recipient, SpellUse::Buff)?;
                let spell = state.tables.spell(id).filter(|spell| uses_school(state, &settings, spell.school))?;
                let seconds_left = self.seconds_left(state, buff.bearer, spell);
                let is_forced =
                    occasion == Occasion::Forced && forced.as_ref().is_some_and(|done| !done.contains(&buff));
                let is_due = (is_forced || is_running_out(spell, seconds_left, margin))
                    && !memory.failed_buffs.is_resting(&buff, self.bot().now());
                is_due.then(|| DueBuff { buff, spell: id, seconds_left, has_mana: has_mana_for(state, spell) })
            })
        })
    }

    fn seconds_left(&self, state: GameState<'_>, bearer: Bearer, spell: &Spell) -> f64 {
        if bearer == Bearer::Character {
            return seconds_on_character(state, spell);
        }
        let on_items = self.memory().buffs.on_items.borrow();
        let left_on = |item| {
            let cast = on_items.get(&(item, spell.category)).filter(|cast| cast.power >= spell.power);
            cast.map_or(Duration::ZERO, |cast| cast.ends_at.saturating_sub(self.bot().now()))
        };
        items_of(state, bearer).into_iter().map(left_on).min().unwrap_or_default().as_secs_f64()
    }

    fn casting_work(&self, due: &DueBuff, occasion: Occasion) -> Work {
        let DueBuff { buff, spell, .. } = *due;
        let why = match occasion {
            Occasion::Forced => "all buffs were asked for".into(),
            _ if due.seconds_left < 1.0 => "that buff is missing".into(),
            _ => format!("that buff has {:.0} s left", due.seconds_left),
        };
        self.work(format!("Casting {}", self.spell_name(spell)), why, async move |this| {
            let result = this.cast_buff(buff, spell).await;
            this.memory().buffs.failed_buffs.record(buff, result.is_ok(), this.bot().now());
            result
        })
    }

    async fn cast_buff(&self, buff: Buff, id: SpellId) -> Result<()> {
        let memory = &self.memory().buffs;
        let target = if let Bearer::Item(item) = buff.bearer { Some(item) } else { None };
        if !self.cast(id, target).await? {
            return Ok(());
        }
        let now = self.bot().now();
        memory.last_cast_at.set(Some(now));
        if let Some(forced) = memory.forced.borrow_mut().as_mut() {
            forced.push(buff);
        }
        if buff.bearer == Bearer::Character {
            return self.wait_for_enchantment(id).await;
        }
        self.bot().read(|state| {
            let Some(spell) = state.tables.spell(id) else { return };
            let cast = ItemEnchantment { power: spell.power, ends_at: now + seconds(spell.duration.unwrap_or(0.0)) };
            let mut on_items = memory.on_items.borrow_mut();
            on_items.retain(|_, earlier| now < earlier.ends_at);
            on_items.extend(items_of(state, buff.bearer).into_iter().map(|item| ((item, spell.category), cast)));
        });
        Ok(())
    }

    async fn wait_for_enchantment(&self, id: SpellId) -> Result<()> {
        let has_come = |state: GameState<'_>| {
            let spell = state.tables.spell(id)?;
            (!is_running_out(spell, seconds_on_character(state, spell), Duration::MAX)).then_some(())
        };
        self.bot().wait_until(NEWS_TIMEOUT, "the buff to take effect", has_come).await
    }

    fn buff_item_work(&self, margin: Duration) -> Option<Work> {
        let settings = self.settings();
        let supplies = self.supplies();
        let failed_items = &self.memory().buffs.failed_items;
        let (item, name, spell) = self.bot().read(|state| {
            objects(state, &supplies.spell_items).find_map(|item| {
                let row = settings.tables.buff_items.iter().find(|row| row.name.eq_ignore_ascii_case(item.name()))?;
                let spell = state.tables.spell(row.spell)?;
                let is_due = is_running_out(spell, seconds_on_character(state, spell), margin)
                    && state.sheet.cooldown_left(&item.weenie, state.now).is_none()
                    && !failed_items.is_resting(&item.guid, self.bot().now());
                is_due.then(|| (item.guid, item.full_name(), row.spell))
            })
        })?;
        let why = format!("{} is due", self.spell_name(spell));
        Some(self.work(format!("Using the {name}"), why, async move |this| {
            let mut result = this.bot().run(Command::Use(item)).await;
            if result.is_ok() {
                result = this.wait_for_enchantment(spell).await;
            }
            this.memory().buffs.failed_items.record(item, result.is_ok(), this.bot().now());
            result
        }))
    }
}
