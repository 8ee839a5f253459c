//! The commands and keys that work the combat bar.

use crate::dat::records::AttackHeight;
use crate::game::request::{Plan, Step};
use crate::game::{Blow, CombatBar, CombatKey, Command, Game, Refusal, SPELL_BARS};
use crate::net::messages::{CharacterOption, CombatMode};

const POWER_STEP: f32 = 0.25;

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
