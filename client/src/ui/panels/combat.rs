//! The height and power of blows, or in magic mode the spell bars.

use crate::input::CombatAction;
use crate::settings::Panel;
use crate::ui::{PanelContext, slot, widgets};
use acdream_engine::dat::records::AttackHeight;
use acdream_engine::game::{Blow, Command, GameState, SPELL_BARS};
use acdream_engine::land::Icon;
use acdream_engine::net::messages::{CombatMode, SpellId};
use egui::{Align2, Button, Ui};

const COLUMNS: usize = 10;
/// This many of a bar's slots have a number key.
const NUMBERED_SLOTS: usize = 9;
const HEIGHTS: [(AttackHeight, &str); 3] =
    [(AttackHeight::High, "High"), (AttackHeight::Medium, "Middle"), (AttackHeight::Low, "Low")];
const WIDTH: f32 = COLUMNS as f32 * (slot::SIDE + slot::GAP) - slot::GAP;
const POWER_BAR_HEIGHT: f32 = 4.0;
const POWER_STEP: f32 = 0.25;
const NUMERALS: [&str; SPELL_BARS as usize] = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII"];

#[derive(Default)]
pub(in crate::ui) struct Combat {
    pub blow: Blow,
    pub bar: u32,
    /// The index of the selected spell in the bar.
    selected_slot: usize,
}

impl Combat {
    pub(in crate::ui) fn is_casting(state: GameState<'_>) -> bool {
        state.combat_mode() == CombatMode::Magic
    }

    pub(in crate::ui) fn cast_slot(&mut self, slot: u32, state: GameState<'_>) -> Option<Command> {
        let spell = state.sheet.options().spell_bar(self.bar).nth(slot as usize)?;
        self.selected_slot = slot as usize;
        Some(state.cast_on_selection(spell))
    }

    /// With nothing selected it only chooses the height.
    fn strike(&mut self, height: AttackHeight, state: GameState<'_>) -> Option<Command> {
        self.blow.height = height;
        Some(Command::Attack(state.selected()?.guid, self.blow))
    }

    pub(in crate::ui) fn handle_key(&mut self, action: CombatAction, state: GameState<'_>) -> Option<Command> {
        let spells = state.sheet.options().spell_bar(self.bar).count().max(1);
        match (action, Self::is_casting(state)) {
            (CombatAction::Toggle, _) => return Some(state.toggle_combat_mode()),
            (CombatAction::Less, true) => {
                self.bar = (self.bar + SPELL_BARS - 1) % SPELL_BARS;
                self.selected_slot = 0;
            }
            (CombatAction::More, true) => {
                self.bar = (self.bar + 1) % SPELL_BARS;
                self.selected_slot = 0;
            }
            (CombatAction::Low, true) => self.selected_slot = (self.selected_slot + spells - 1) % spells,
            (CombatAction::High, true) => self.selected_slot = (self.selected_slot + 1) % spells,
            (CombatAction::Middle, true) => return self.cast_slot(self.selected_slot as u32, state),
            (CombatAction::Less, false) => self.blow.power = (self.blow.power - POWER_STEP).max(0.0),
            (CombatAction::More, false) => self.blow.power = (self.blow.power + POWER_STEP).min(1.0),
            (CombatAction::Low, false) => return self.strike(AttackHeight::Low, state),
            (CombatAction::Middle, false) => return self.strike(AttackHeight::Medium, state),
            (CombatAction::High, false) => return self.strike(AttackHeight::High, state),
        }
        None
    }

    pub(super) fn show(&mut self, context: &mut PanelContext<'_>) {
        if Self::is_casting(context.state) || context.is_open(Panel::Spells) {
            context.untitled_panel(Panel::Combat, WIDTH, |ui, context| self.spell_bars(ui, context));
        } else if context.state.combat_mode() != CombatMode::NonCombat {
            context.untitled_panel(Panel::Combat, WIDTH, |ui, context| self.blows(ui, context));
        }
    }

    fn blows(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>) {
        let state = context.state;
        let name = if state.combat_mode() == CombatMode::Missile { "Accuracy" } else { "Power" };
        let mut percent = (self.blow.power * 100.0).round() as u32;
        ui.spacing_mut().slider_width = 240.0;
        widgets::slider(ui, name, &mut percent, 0..=100, "%");
        self.blow.power = percent as f32 / 100.0;
        let filled = state.wind_up.map_or(0.0, |share| share * self.blow.power);
        ui.add(egui::ProgressBar::new(filled).desired_height(POWER_BAR_HEIGHT));
        widgets::row(ui, "Strike", |ui| {
            context.optional_button(ui, "Stop", state.is_attacking().then_some(Command::StopAttacking));
            for (height, name) in HEIGHTS {
                let button = Button::new(name).selected(self.blow.height == height).min_size(egui::vec2(74.0, 24.0));
                if ui.add(button).clicked()
                    && let Some(command) = self.strike(height, state)
                {
                    context.send(command);
                }
            }
        });
    }

    fn spell_bars(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>) {
        let state = context.state;
        let bar = self.bar;
        let spells: Vec<SpellId> = state.sheet.options().spell_bar(bar).collect();
        let chosen = spells.get(self.selected_slot).copied();
        let caption = chosen.map_or("Drag spells here from the book".into(), |spell| state.tables.spell_name(spell));
        let cast = chosen.map(|spell| state.cast_on_selection(spell));
        widgets::row(ui, caption, |ui| context.optional_button(ui, "Cast", cast));
        widgets::scroll(ui, "bar", 2.0 * slot::SIDE + slot::GAP, |ui| {
            slot::grid(ui, |ui| {
                let wands_own = usize::from(wand_spell(ui, context).is_some());
                for (index, spell) in spells.iter().enumerate() {
                    self.spell(ui, context, index, *spell);
                }
                for _ in wands_own + spells.len()..COLUMNS {
                    context.empty_slot(ui, "Empty spell slot");
                }
            });
        });
        widgets::tabs(ui, &mut self.bar, (0..).zip(NUMERALS));
        if let Some(spell) = slot::dropped_in(ui) {
            context.send(Command::SetFavourite { bar, spell, is_on: true });
        }
    }

    fn spell(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>, index: usize, spell: SpellId) {
        let state = context.state;
        let name = context.state.tables.spell_name(spell);
        let icon = state.tables.spell(spell).map_or(Icon::plain(Default::default()), Icon::of_spell);
        let tile = context
            .tile(ui, slot::SIDE, &format!("{name} in the bar"), Some(icon), index == self.selected_slot)
            .on_hover_text(name);
        if index < NUMBERED_SLOTS {
            slot::mark(ui, &tile, Align2::LEFT_TOP, &(index + 1).to_string());
        }
        tile.context_menu(|ui| {
            context.command_button(ui, "Take off the bar", Command::SetFavourite { bar: self.bar, spell, is_on: false })
        });
        if tile.double_clicked() {
            context.send(state.cast_on_selection(spell));
        } else if tile.clicked() {
            self.selected_slot = index;
        }
    }
}

/// As in retail, the spell of the wand in hand comes before those of the bar. `None` if it has none.
fn wand_spell(ui: &mut Ui, context: &mut PanelContext<'_>) -> Option<()> {
    let state = context.state;
    let wand = state.caster()?;
    let name = format!("{} from the {}", state.tables.spell_name(wand.weenie.caster_spell()?), wand.full_name());
    if context.tile(ui, slot::SIDE, &name, Some(Icon::of_item(&wand.weenie)), false).on_hover_text(name).clicked() {
        context.send(state.cast_from(wand));
    }
    Some(())
}
