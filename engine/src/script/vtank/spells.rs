//! Choosing the best spell of a kind that can be cast, and casting it.

use super::Macro;
use crate::dat::records::{Spell, SpellFlags};
use crate::game::{Command, GameState, SpellKind, SpellsByKind, Vital};
use crate::net::messages::{SpellId, WeenieError};
use crate::profile::settings::MacroSettings;
use crate::script::Result;
use crate::space::Guid;
use std::cell::{Cell, RefCell};
use std::time::Duration;

/// In seconds. Every ordinary buff lasts this long, and a quest's stronger spell of the same kind may last only ten.
const SHORTEST_USUAL_BUFF: f64 = 1800.0;
/// A spell is passed over for this long if the server wants components for it that we cannot tell are missing.
const REST_FOR_COMPONENTS: Duration = Duration::from_mins(1);

/// What a spell is cast for, which decides how far skill must be above its difficulty.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SpellUse {
    /// An attack, a debuff or a heal. A weaker level is chosen if mana is too low for the best.
    Hunt,
    /// It can wait for mana, so that makes no difference.
    Buff,
}

/// Whom a spell is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Recipient {
    Caster,
    /// A monster, another player or an item. Rings count as this too.
    Other,
}

#[derive(Default)]
pub(super) struct SpellMemory {
    book: RefCell<SpellsByKind>,
    /// Many servers ask for none, and a server says that it does only by refusing a spell.
    needs_components: Cell<bool>,
    /// Each with the time until which it is passed over.
    refused: RefCell<Vec<(SpellId, Duration)>>,
}

fn has_skill_for(state: GameState<'_>, settings: &MacroSettings, spell: &Spell, spell_use: SpellUse) -> bool {
    let excess = match spell_use {
        SpellUse::Hunt => settings.spell_diff_excess_threshold_hunt,
        SpellUse::Buff => settings.spell_diff_excess_threshold_buff,
    };
    let skill = spell.school.skill().map_or(0, |skill| state.sheet.skill(skill));
    skill > 0 && i64::from(skill) >= i64::from(spell.power) + i64::from(excess)
}

/// Mana conversion may make it cheaper, but only by chance.
pub(super) fn has_mana_for(state: GameState<'_>, spell: &Spell) -> bool {
    state.sheet.vital(Vital::Mana) >= spell.base_mana
}

impl Macro {
    /// The strongest spell of a kind that can be cast now. It gives no command, and takes a microsecond or two.
    pub(super) fn best_spell(&self, kind: SpellKind, recipient: Recipient, spell_use: SpellUse) -> Option<SpellId> {
        let settings = self.settings();
        self.bot().read(|state| {
            let mut book = self.memory().spells.book.borrow_mut();
            let known = book.get(state, kind).iter().filter_map(|id| Some((*id, state.tables.spell(*id)?)));
            let is_brief = |spell: &Spell| spell.duration.is_some_and(|seconds| seconds < SHORTEST_USUAL_BUFF);
            let mut best = None;
            for (id, spell) in known {
                // ACE lets a player cast a helpful spell for others on itself, which will do if it has no other.
                let is_misdirected = spell.is_self_targeted() != (recipient == Recipient::Caster);
                if is_misdirected && (spell.is_self_targeted() || !spell.bitfield.contains(SpellFlags::BENEFICIAL)) {
                    continue;
                }
                let drawbacks = (spell_use == SpellUse::Buff && is_brief(spell), is_misdirected);
                let is_better = best.is_none_or(|(_, earlier)| drawbacks < earlier);
                if is_better && self.is_castable(state, &settings, id, spell_use) {
                    best = Some((id, drawbacks));
                    if drawbacks == (false, false) {
                        break;
                    }
                }
            }
            best.map(|(id, _)| id)
        })
    }

    /// Whether the character knows a spell, and has the wand, the skill and the components for it.
    pub fn can_cast(&self, spell: SpellId, spell_use: SpellUse) -> bool {
        let settings = self.settings();
        (self.bot())
            .read(|state| state.sheet.spells().contains(&spell) && self.is_castable(state, &settings, spell, spell_use))
    }

    fn is_castable(&self, state: GameState<'_>, settings: &MacroSettings, id: SpellId, spell_use: SpellUse) -> bool {
        let Some(spell) = state.tables.spell(id) else { return false };
        let refused = self.memory().spells.refused.borrow();
        has_skill_for(state, settings, spell, spell_use)
            && (spell_use == SpellUse::Buff || has_mana_for(state, spell))
            && !self.supplies().wands.is_empty()
            && !refused.iter().any(|(spell, until)| *spell == id && self.bot().now() < *until)
            && !uses_blacklisted_component(state, &settings.blacklisted_spell_comps, spell)
            && (!self.memory().spells.needs_components.get() || self.has_components_for(state, spell))
    }

    fn has_components_for(&self, state: GameState<'_>, spell: &Spell) -> bool {
        let supplies = self.supplies();
        let needed: Vec<&str> = state.components_of(spell).map(|component| component.name.as_str()).collect();
        let count_needed = |name: &str| needed.iter().filter(|other| **other == name).count();
        needed.iter().all(|name| supplies.count(name) as usize >= count_needed(name))
    }

    /// How near a target must be for a spell, in metres.
    pub(super) fn spell_range(&self, spell: SpellId) -> f32 {
        let range = self.bot().read(|state| state.tables.spell(spell).map_or(0.0, |spell| state.spell_range(spell)));
        range - self.settings().spell_range_fudge as f32
    }

    pub(super) fn spell_name(&self, spell: SpellId) -> String {
        self.bot().read(|state| state.tables.spell_name(spell))
    }

    /// Casts a spell from where the character stands, with the wand in hand, or else a listed one, or else any. A
    /// fizzle is no failure, as the next try may well succeed, so this says whether the spell was cast.
    pub(super) async fn cast(&self, spell: SpellId, target: Option<Guid>) -> Result<bool> {
        let listed_wand = self.bot().read(|state| {
            let settings = self.settings();
            let mut listed = settings.tables.items.iter().filter_map(|row| state.object(row.object?));
            let wand = listed.find(|item| item.weenie.is_caster() && state.owns(item.guid));
            wand.filter(|_| state.caster().is_none()).map(|wand| wand.guid)
        });
        let Err(failure) = self.bot().cast_in_place(Command::Cast { spell, target }, listed_wand).await else {
            return Ok(true);
        };
        match failure.server_error() {
            Some(WeenieError::YourSpellFizzled) => Ok(false),
            Some(WeenieError::YouDontHaveAllTheComponents) => {
                self.learn_that_components_are_missing(spell);
                Ok(false)
            }
            _ => Err(failure),
        }
    }

    fn learn_that_components_are_missing(&self, spell: SpellId) {
        let memory = &self.memory().spells;
        if !memory.needs_components.replace(true) {
            let name = self.spell_name(spell);
            self.note(format!("The components of {name} are missing. The macro will cast only what it has them for."));
        }
        if self.can_cast(spell, SpellUse::Buff) {
            let now = self.bot().now();
            let mut refused = memory.refused.borrow_mut();
            refused.retain(|(_, until)| now < *until);
            refused.push((spell, now + REST_FOR_COMPONENTS));
        }
    }
}

/// The list has names, or keys into the table of components.
fn uses_blacklisted_component(state: GameState<'_>, blacklist: &str, spell: &Spell) -> bool {
    let mut entries = blacklist.split([',', ';']).map(str::trim).filter(|entry| !entry.is_empty());
    entries.any(|entry| {
        let name = entry.parse().ok().and_then(|key| state.tables.component(key)).map_or(entry, |known| &known.name);
        state.components_of(spell).any(|component| component.name.eq_ignore_ascii_case(name))
    })
}
