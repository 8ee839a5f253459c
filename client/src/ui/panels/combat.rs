//! The height and power of blows, or in magic mode the spell bars.

use super::spell_bars;
use crate::input::Action;
use crate::settings::Panel;
use crate::ui::{PanelContext, slot, theme, widgets};
use acdream_engine::dat::records::AttackHeight;
use acdream_engine::game::{Blow, CombatKey, Command};
use acdream_engine::net::messages::{CharacterOption, CombatMode};
use egui::{Button, Color32, Sense, Stroke, Ui, vec2};

const WIDTH: f32 = spell_bars::COLUMNS as f32 * (slot::SIDE + slot::GAP) - slot::GAP;
const HEIGHTS: [(AttackHeight, &str); 3] =
    [(AttackHeight::High, "High"), (AttackHeight::Medium, "Middle"), (AttackHeight::Low, "Low")];

pub(super) fn show(context: &mut PanelContext<'_>) {
    let mode = context.state.combat_mode();
    if mode == CombatMode::Magic || context.is_open(Panel::Spells) && !context.state.is_attacking() {
        context.untitled_panel(Panel::Combat, WIDTH, spell_bars::show);
    } else if mode != CombatMode::NonCombat {
        context.untitled_panel(Panel::Combat, WIDTH, |ui, context| {
            power_bar(ui, context);
            heights(ui, context);
        });
    }
}

/// The bar fills up to a mark, which a click or a drag moves.
fn power_bar(ui: &mut Ui, context: &mut PanelContext<'_>) {
    let state = context.state;
    let blow = state.interactions.combat_bar.blow;
    let name = if state.combat_mode() == CombatMode::Missile { "Accuracy" } else { "Power" };
    let setting = format!("{name} {:.0}%", blow.power * 100.0);
    let level = state.power_level();
    let color = theme::AMBER.lerp_to_gamma(theme::RED, level);
    let rect = widgets::gauge(ui, 22.0, level, color, ["Speed", &setting]).rect;
    let x = rect.lerp_inside(vec2(blow.power, 0.0)).x;
    ui.painter().vline(x, rect.y_range(), Stroke::new(2.0, theme::GOLD));
    for y in [rect.top(), rect.bottom()] {
        let at = egui::pos2(x, y);
        ui.painter().extend([theme::diamond(at, 5.5, Color32::BLACK), theme::diamond(at, 4.5, theme::GOLD)]);
    }
    let bar = widgets::named(ui.interact(rect, ui.auto_id_with("power"), Sense::CLICK | Sense::DRAG), "Power bar");
    if let Some(pointer) = bar.interact_pointer_pos() {
        let power = ((pointer.x - rect.left()) / rect.width() * 100.0).round().clamp(0.0, 100.0) / 100.0;
        if power != blow.power {
            context.send(Command::SetBlow(Blow { power, ..blow }));
        }
    }
    bar.on_hover_ui(|ui| {
        let [less, more] =
            [CombatKey::Less, CombatKey::More].map(|key| context.settings.keys.hint(Action::combat(key)));
        ui.label(format!(
            "A blow falls when the bar has filled to the mark. Drag the mark, or press {less} and {more}."
        ));
        if context.has_option(CharacterOption::AdvancedCombatInterface) {
            widgets::hint(ui, "A strike key fills the bar for as long as you hold it.");
        }
    });
}

fn heights(ui: &mut Ui, context: &mut PanelContext<'_>) {
    let state = context.state;
    let chosen = state.interactions.combat_bar.blow;
    widgets::row(ui, "Strike", |ui| {
        context.optional_button(ui, "Stop", state.is_attacking().then_some(Command::StopAttacking));
        for (height, name) in HEIGHTS {
            let button = ui.add(Button::new(name).selected(chosen.height == height).min_size(vec2(74.0, 24.0)));
            let key = Action::combat(CombatKey::Strike(height));
            if button.on_hover_ui(|ui| _ = ui.label(context.settings.keys.hint(key))).clicked() {
                let blow = Blow { height, ..chosen };
                context.send(Command::SetBlow(blow));
                if let Some(target) = state.selected() {
                    context.send(Command::Attack(target.guid, blow));
                }
            }
        }
    });
}
