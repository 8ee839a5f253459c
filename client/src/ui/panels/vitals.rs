//! Health, stamina and mana, and under them the spells that are on the player.

use crate::settings::Panel;
use crate::ui::{PanelContext, slot, theme, widgets};
use acdream_engine::dat::records::SpellFlags;
use acdream_engine::game::{ActiveEnchantment, Command, Destination, VITALS};
use acdream_engine::land::Icon;
use egui::{Sense, Ui};

const WIDTH: f32 = 236.0;
/// Only this many enchantments get an icon here. The spell book lists them all.
const MAX_ICONS: usize = 10;

pub(super) fn show(context: &mut PanelContext<'_>) {
    let state = context.state;
    let sheet = context.state.sheet;
    context.untitled_panel(Panel::Vitals, WIDTH, |ui, context| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for ((vital, name), color) in VITALS.into_iter().zip(theme::VITALS) {
            let now = sheet.vital(vital);
            let max = sheet.max_vital(vital);
            widgets::gauge(ui, 17.0, now as f32 / max as f32, color, [name, &format!("{now} / {max}")]);
        }
        let bars = widgets::named(ui.interact(ui.min_rect(), ui.auto_id_with("bars"), Sense::CLICK), "Yourself");
        if bars.clicked() {
            context.send(Command::Select(Some(state.player)));
        }
        context.accept_drop(&bars, Destination::Onto(state.player));
        let enchantments = by_urgency(context);
        if !enchantments.is_empty() {
            slot::grid(ui, |ui| {
                for active in enchantments.into_iter().take(MAX_ICONS) {
                    icon(ui, context, active);
                }
            });
        }
    });
}

/// Returns the player's enchantments, with the harmful ones first and then those that will end soonest.
pub(super) fn by_urgency<'a>(context: &PanelContext<'a>) -> Vec<&'a ActiveEnchantment> {
    let state = context.state;
    let mut ranked = Vec::new();
    for active in state.sheet.enchantments() {
        let Some(spell) = state.tables.spell(active.enchantment.id.id) else { continue };
        let is_beneficial = spell.bitfield.contains(SpellFlags::BENEFICIAL);
        let seconds_left = active.seconds_left(state.now).map_or(u64::MAX, |seconds| seconds as u64);
        ranked.push(((is_beneficial, seconds_left), active));
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, active)| active).collect()
}

pub(super) fn icon(ui: &mut Ui, context: &mut PanelContext<'_>, active: &ActiveEnchantment) {
    let state = context.state;
    let Some(spell) = state.tables.spell(active.enchantment.id.id) else { return };
    context.tile(ui, 21.0, &format!("Under {}", spell.name), Some(Icon::of_spell(spell)), false).on_hover_ui(|ui| {
        ui.colored_label(theme::GOLD, &spell.name);
        ui.label(&spell.description);
        if let Some(seconds) = active.seconds_left(state.now) {
            widgets::hint(ui, widgets::format_duration(seconds) + " left");
        }
    });
}
