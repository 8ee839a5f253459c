//! The combat bar: the height and power of blows, the chosen spell, and the keys that work them.

use super::SPELL_BARS;
use crate::dat::records::{AttackHeight, MotionCommand};
use crate::game::request::{Plan, Step};
use crate::game::{Blow, Command, Game, GameState, Refusal};
use crate::net::messages::{CharacterOption, CombatMode, GameEvent, WeenieError};
use crate::space::Guid;
use std::time::Duration;

const POWER_STEP: f32 = 0.25;
const POWER_BAR_FILLS: Duration = Duration::from_secs(1);
const POWER_BAR_FILLS_WITH_TWO_WEAPONS: Duration = Duration::from_millis(800);

/// What the player has chosen in the combat bar. The server keeps none of it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct CombatBar {
    /// What a strike key or a double click attacks with.
    pub blow: Blow,
    /// The spell bar that is shown, from 0.
    pub spell_bar: u32,
    /// The chosen place in that bar, from 0.
    pub spell_slot: usize,
    /// Since when a strike key has been held, in the advanced combat interface.
    held_since: Option<Duration>,
    /// Since when the bar has been filling for a blow that repeats.
    refilling_since: Option<Duration>,
    /// An attack whose power was gathered by holding its key, so that it need not wait again.
    pub(super) charged: Option<(Guid, Blow)>,
}

/// A key of the combat bar. Each has one meaning with a weapon, and another in magic mode.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CombatKey {
    /// Goes from peace to the mode that suits what is wielded, or back.
    Toggle,
    /// Less power, or the previous spell bar.
    Less,
    /// More power, or the next spell bar.
    More,
    /// The least power, or the first spell bar.
    Least,
    /// The most power, or the last spell bar.
    Most,
    /// Strikes at a height. In magic mode, low and high choose the previous and the next spell, and medium casts it.
    Strike(AttackHeight),
    /// A strike key has come up. In the advanced combat interface, that is when the blow falls.
    Release,
    FirstSpell,
    LastSpell,
}

impl CombatBar {
    pub(in crate::game) fn learn(&mut self, event: &GameEvent, now: Duration) {
        match event {
            GameEvent::AttackDone { reason } => {
                self.refilling_since = (*reason == WeenieError::None).then_some(now);
                self.charged = None;
            }
            GameEvent::CombatCommenceAttack => self.refilling_since = None,
            _ => {}
        }
    }
}

impl GameState<'_> {
    /// How long the power bar takes to fill from end to end.
    pub(super) fn power_bar_time(self) -> Duration {
        let has_two_weapons = self.combat_stance() == Some(MotionCommand::DualWieldCombat.index());
        if has_two_weapons { POWER_BAR_FILLS_WITH_TWO_WEAPONS } else { POWER_BAR_FILLS }
    }

    /// How full the power bar is, from 0 to 1.
    pub fn power_level(self) -> f32 {
        let bar = &self.interactions.combat_bar;
        let filled_since = |since| self.now.saturating_sub(since).div_duration_f32(self.power_bar_time()).min(1.0);
        let refilling_since = bar.refilling_since.filter(|_| self.attack_target.is_some());
        match (bar.held_since, self.wind_up, refilling_since) {
            (Some(since), _, _) => filled_since(since),
            (_, Some(share), _) => share * bar.blow.power,
            (_, _, Some(since)) => filled_since(since).min(bar.blow.power),
            _ => 0.0,
        }
    }
}

impl Game {
    pub(in crate::game) fn set_blow(&mut self, blow: Blow) -> Plan {
        if !blow.power.is_finite() {
            return Err(Refusal::NotFinite);
        }
        self.interactions.combat_bar.blow = Blow { power: blow.power.clamp(0.0, 1.0), ..blow };
        Ok(Step::Done)
    }

    pub(in crate::game) fn choose_spell_slot(&mut self, bar: u32, slot: usize) -> Plan {
        if bar >= SPELL_BARS {
            return Err(Refusal::NoSuchSpellBar);
        }
        self.interactions.combat_bar.spell_bar = bar;
        self.interactions.combat_bar.spell_slot = slot;
        Ok(Step::Done)
    }

    /// The mode that the player will be in once the server has caught up with what was asked.
    pub(super) fn intended_combat_mode(&self) -> CombatMode {
        let asked = |command: &Command| if let Command::SetCombatMode(mode) = command { Some(*mode) } else { None };
        self.commands.pending().rev().find_map(asked).unwrap_or_else(|| self.state().combat_mode())
    }

    pub(super) fn cast_slot(&mut self, slot: usize) -> Option<Command> {
        let spell = self.sheet.options().spell_bar(self.interactions.combat_bar.spell_bar).nth(slot)?;
        self.interactions.combat_bar.spell_slot = slot;
        Some(self.state().cast_on_selection(spell))
    }

    pub(super) fn press_combat_key(&mut self, key: CombatKey) -> Option<Command> {
        match (key, self.intended_combat_mode()) {
            (CombatKey::Toggle, CombatMode::NonCombat) => Some(Command::SetCombatMode(self.state().fighting_mode())),
            (CombatKey::Toggle, _) => Some(Command::SetCombatMode(CombatMode::NonCombat)),
            (CombatKey::Release, _) => self.release_strike(),
            (_, CombatMode::Magic) => self.press_spell_key(key),
            _ => self.press_weapon_key(key),
        }
    }

    fn press_spell_key(&mut self, key: CombatKey) -> Option<Command> {
        let CombatBar { spell_bar: bar, spell_slot: slot, .. } = self.interactions.combat_bar;
        let spells = self.sheet.options().spell_bar(bar).count().max(1);
        let slot = slot.min(spells - 1);
        let (bar, slot) = match key {
            CombatKey::Less => ((bar + SPELL_BARS - 1) % SPELL_BARS, 0),
            CombatKey::More => ((bar + 1) % SPELL_BARS, 0),
            CombatKey::Least => (0, 0),
            CombatKey::Most => (SPELL_BARS - 1, 0),
            CombatKey::Strike(AttackHeight::Low) => (bar, (slot + spells - 1) % spells),
            CombatKey::Strike(AttackHeight::High) => (bar, (slot + 1) % spells),
            CombatKey::Strike(_) => return self.cast_slot(slot),
            CombatKey::FirstSpell => (bar, 0),
            CombatKey::LastSpell => (bar, spells - 1),
            CombatKey::Toggle | CombatKey::Release => return None,
        };
        Some(Command::ChooseSpellSlot { bar, slot })
    }

    fn press_weapon_key(&mut self, key: CombatKey) -> Option<Command> {
        let blow = self.interactions.combat_bar.blow;
        let power = match key {
            CombatKey::Less => blow.power - POWER_STEP,
            CombatKey::More => blow.power + POWER_STEP,
            CombatKey::Least => 0.0,
            CombatKey::Most => 1.0,
            CombatKey::Strike(height) => return self.strike(height),
            CombatKey::Toggle | CombatKey::Release | CombatKey::FirstSpell | CombatKey::LastSpell => return None,
        };
        Some(Command::SetBlow(Blow { power, ..blow }))
    }

    /// With nothing selected it only chooses the height.
    fn strike(&mut self, height: AttackHeight) -> Option<Command> {
        let bar = &mut self.interactions.combat_bar;
        bar.blow.height = height;
        let target = self.interactions.selected?;
        if self.sheet.options().has(CharacterOption::AdvancedCombatInterface) {
            bar.held_since = Some(self.now);
            return None;
        }
        Some(Command::Attack(target, bar.blow))
    }

    fn release_strike(&mut self) -> Option<Command> {
        let power = self.state().power_level();
        let bar = &mut self.interactions.combat_bar;
        bar.held_since.take()?;
        let target = self.interactions.selected?;
        bar.blow.power = power;
        bar.charged = Some((target, bar.blow));
        Some(Command::Attack(target, bar.blow))
    }
}
