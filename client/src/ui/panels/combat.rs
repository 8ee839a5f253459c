//! The height and power of blows, or in magic mode the spell bars.

use crate::input::Fight;
use crate::settings::Panel;
use crate::ui::{PanelContext, slot, widgets};
use acdream_engine::dat::records::AttackHeight;
use acdream_engine::game::{Blow, Command, GameState, SPELL_BARS};
use acdream_engine::net::messages::{CombatMode, SpellId};
use egui::{Align2, Button, Ui};

const WIDTH: f32 = 10.0 * (slot::SIDE + slot::GAP) - slot::GAP;
const POWER_STEP: f32 = 0.25;
const NUMERALS: [&str; SPELL_BARS as usize] = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII"];

#[derive(Default)]
pub(in crate::ui) struct Combat {
    pub blow: Blow,
    pub bar: u32,
    /// In the bar.
    place: usize,
}

impl Combat {
    pub(in crate::ui) fn is_casting(state: GameState<'_>) -> bool {
        state.combat_mode() == CombatMode::Magic
    }

    pub(in crate::ui) fn cast_slot(&mut self, slot: u32, state: GameState<'_>) -> Option<Command> {
        let spell = state.sheet.options().spell_bar(self.bar).nth(slot as usize)?;
        self.place = slot as usize;
        Some(state.cast_on_selection(spell))
    }

    fn strike(&mut self, height: AttackHeight, state: GameState<'_>) -> Option<Command> {
        self.blow.height = height;
        state.selected().filter(|it| state.can_attack(it)).map(|it| Command::Attack(it.guid, self.blow))
    }

    pub(in crate::ui) fn obey(&mut self, fight: Fight, state: GameState<'_>) -> Option<Command> {
        let spells = state.sheet.options().spell_bar(self.bar).count().max(1);
        match (fight, Self::is_casting(state)) {
            (Fight::Toggle, _) => return Some(state.toggle_combat_mode()),
            (Fight::Less, true) => (self.bar, self.place) = ((self.bar + SPELL_BARS - 1) % SPELL_BARS, 0),
            (Fight::More, true) => (self.bar, self.place) = ((self.bar + 1) % SPELL_BARS, 0),
            (Fight::Low, true) => self.place = (self.place + spells - 1) % spells,
            (Fight::High, true) => self.place = (self.place + 1) % spells,
            (Fight::Middle, true) => return self.cast_slot(self.place as u32, state),
            (Fight::Less, false) => self.blow.power = (self.blow.power - POWER_STEP).max(0.0),
            (Fight::More, false) => self.blow.power = (self.blow.power + POWER_STEP).min(1.0),
            (Fight::Low, false) => return self.strike(AttackHeight::Low, state),
            (Fight::Middle, false) => return self.strike(AttackHeight::Medium, state),
            (Fight::High, false) => return self.strike(AttackHeight::High, state),
        }
        None
    }

    pub(super) fn show(&mut self, context: &mut PanelContext<'_>) {
        if Self::is_casting(context.state) || context.is_open(Panel::Spells) {
            context.plate(Panel::Combat, WIDTH, |ui, context| self.spell_bars(ui, context));
        } else if context.state.combat_mode() != CombatMode::NonCombat {
            context.plate(Panel::Combat, WIDTH, |ui, context| self.blows(ui, context));
        }
    }

    fn blows(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>) {
        let (state, before) = (context.state, (self.blow.power * 100.0).round() as u32);
        let (name, mut percent) =
            (if state.combat_mode() == CombatMode::Missile { "Accuracy" } else { "Power" }, before);
        ui.spacing_mut().slider_width = 240.0;
        widgets::slider(ui, name, &mut percent, 0..=100, "%");
        self.blow.power = percent as f32 / 100.0;
        widgets::row(ui, "Strike", |ui| {
            context.offer_if(ui, "Stop", state.attack_target.is_some().then_some(Command::StopAttacking));
            for (height, name) in
                [(AttackHeight::High, "High"), (AttackHeight::Medium, "Middle"), (AttackHeight::Low, "Low")]
            {
                if ui
                    .add(Button::new(name).selected(self.blow.height == height).min_size(egui::vec2(74.0, 24.0)))
                    .clicked()
                {
                    self.strike(height, state).into_iter().for_each(|it| context.send(it));
                }
            }
        });
    }

    fn spell_bars(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>) {
        let (state, bar) = (context.state, self.bar);
        let spells: Vec<SpellId> = state.sheet.options().spell_bar(bar).collect();
        let chosen = spells.get(self.place).copied();
        widgets::row(
            ui,
            chosen.map_or("Drag spells here from the book".into(), |it| state.tables.spell_name(it)),
            |ui| {
                context.offer_if(ui, "Cast", chosen.map(|it| state.cast_on_selection(it)));
            },
        );
        widgets::scroll(ui, "bar", 2.0 * slot::SIDE + slot::GAP, |ui| {
            slot::grid(ui, |ui| {
                spells.iter().enumerate().for_each(|(place, spell)| self.spell(ui, context, place, *spell));
                (spells.len()..10).for_each(|_| _ = context.empty_slot(ui, "Empty spell slot"));
            });
        });
        widgets::tabs(ui, &mut self.bar, (0..).zip(NUMERALS));
        if let Some(spell) = slot::dropped_in(ui) {
            context.send(Command::SetFavourite { bar, spell, is_on: true });
        }
    }

    fn spell(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>, place: usize, spell: SpellId) {
        let (state, name) = (context.state, context.state.tables.spell_name(spell));
        let icon = state.tables.spell(spell).map(|it| it.icon).unwrap_or_default();
        let tile = context
            .tile(ui, slot::SIDE, &format!("{name} in the bar"), &[icon], place == self.place)
            .on_hover_text(name);
        if place < 9 {
            slot::mark(ui, &tile, Align2::LEFT_TOP, &(place + 1).to_string());
        }
        tile.context_menu(|ui| {
            context.offer(ui, "Take off the bar", Command::SetFavourite { bar: self.bar, spell, is_on: false })
        });
        if tile.double_clicked() {
            context.send(state.cast_on_selection(spell));
        } else if tile.clicked() {
            self.place = place;
        }
    }
}
