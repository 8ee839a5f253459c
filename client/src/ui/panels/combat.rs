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
    pub(in crate::ui) fn is_casting(outlook: &GameState) -> bool {
        outlook.combat_mode == CombatMode::Magic
    }

    pub(in crate::ui) fn cast_slot(&mut self, slot: u32, outlook: &GameState) -> Option<Command> {
        let spell = outlook.sheet.options().spell_bar(self.bar).nth(slot as usize)?;
        self.place = slot as usize;
        Some(outlook.casting(spell))
    }

    fn strike(&mut self, height: AttackHeight, outlook: &GameState) -> Option<Command> {
        self.blow.height = height;
        outlook.selected().filter(|it| outlook.can_attack(it)).map(|it| Command::Attack(it.guid, self.blow))
    }

    pub(in crate::ui) fn obey(&mut self, fight: Fight, outlook: &GameState) -> Option<Command> {
        let spells = outlook.sheet.options().spell_bar(self.bar).count().max(1);
        match (fight, Self::is_casting(outlook)) {
            (Fight::Toggle, _) => return Some(outlook.other_mode()),
            (Fight::Less, true) => (self.bar, self.place) = ((self.bar + SPELL_BARS - 1) % SPELL_BARS, 0),
            (Fight::More, true) => (self.bar, self.place) = ((self.bar + 1) % SPELL_BARS, 0),
            (Fight::Low, true) => self.place = (self.place + spells - 1) % spells,
            (Fight::High, true) => self.place = (self.place + 1) % spells,
            (Fight::Middle, true) => return self.cast_slot(self.place as u32, outlook),
            (Fight::Less, false) => self.blow.power = (self.blow.power - POWER_STEP).max(0.0),
            (Fight::More, false) => self.blow.power = (self.blow.power + POWER_STEP).min(1.0),
            (Fight::Low, false) => return self.strike(AttackHeight::Low, outlook),
            (Fight::Middle, false) => return self.strike(AttackHeight::Medium, outlook),
            (Fight::High, false) => return self.strike(AttackHeight::High, outlook),
        }
        None
    }

    pub(super) fn show(&mut self, desk: &mut PanelContext<'_>) {
        if Self::is_casting(desk.outlook) || desk.is_open(Panel::Spells) {
            desk.plate(Panel::Combat, WIDTH, |ui, desk| self.spell_bars(ui, desk));
        } else if desk.outlook.combat_mode != CombatMode::NonCombat {
            desk.plate(Panel::Combat, WIDTH, |ui, desk| self.blows(ui, desk));
        }
    }

    fn blows(&mut self, ui: &mut Ui, desk: &mut PanelContext<'_>) {
        let (outlook, before) = (desk.outlook, (self.blow.power * 100.0).round() as u32);
        let (name, mut percent) =
            (if outlook.combat_mode == CombatMode::Missile { "Accuracy" } else { "Power" }, before);
        ui.spacing_mut().slider_width = 240.0;
        widgets::slider(ui, name, &mut percent, 0..=100, "%");
        self.blow.power = percent as f32 / 100.0;
        widgets::row(ui, "Strike", |ui| {
            desk.offer_if(ui, "Stop", outlook.interactions.is_attacking.then_some(Command::StopAttacking));
            for (height, name) in
                [(AttackHeight::High, "High"), (AttackHeight::Medium, "Middle"), (AttackHeight::Low, "Low")]
            {
                if ui
                    .add(Button::new(name).selected(self.blow.height == height).min_size(egui::vec2(74.0, 24.0)))
                    .clicked()
                {
                    self.strike(height, outlook).into_iter().for_each(|it| desk.send(it));
                }
            }
        });
    }

    fn spell_bars(&mut self, ui: &mut Ui, desk: &mut PanelContext<'_>) {
        let (outlook, bar) = (desk.outlook, self.bar);
        let spells: Vec<SpellId> = outlook.sheet.options().spell_bar(bar).collect();
        let chosen = spells.get(self.place).copied();
        widgets::row(
            ui,
            chosen.map_or("Drag spells here from the book".into(), |it| outlook.tables.spell_name(it)),
            |ui| {
                desk.offer_if(ui, "Cast", chosen.map(|it| outlook.casting(it)));
            },
        );
        widgets::scroll(ui, "bar", 2.0 * slot::SIDE + slot::GAP, |ui| {
            slot::grid(ui, |ui| {
                spells.iter().enumerate().for_each(|(place, spell)| self.spell(ui, desk, place, *spell));
                (spells.len()..10).for_each(|_| _ = desk.empty_slot(ui, "Empty spell slot"));
            });
        });
        widgets::tabs(ui, &mut self.bar, (0..).zip(NUMERALS));
        if let Some(spell) = slot::dropped_in(ui) {
            desk.send(Command::SetFavourite { bar, spell, is_on: true });
        }
    }

    fn spell(&mut self, ui: &mut Ui, desk: &mut PanelContext<'_>, place: usize, spell: SpellId) {
        let (outlook, name) = (desk.outlook, desk.outlook.tables.spell_name(spell));
        let icon = outlook.tables.spell(spell).map(|it| it.icon).unwrap_or_default();
        let tile =
            desk.tile(ui, slot::SIDE, &format!("{name} in the bar"), &[icon], place == self.place).on_hover_text(name);
        if place < 9 {
            slot::mark(ui, &tile, Align2::LEFT_TOP, &(place + 1).to_string());
        }
        tile.context_menu(|ui| {
            desk.offer(ui, "Take off the bar", Command::SetFavourite { bar: self.bar, spell, is_on: false })
        });
        if tile.double_clicked() {
            desk.send(outlook.casting(spell));
        } else if tile.clicked() {
            self.place = place;
        }
    }
}
