//! Health, stamina and mana, and under them the spells that are on the player.

use crate::settings::Panel;
use crate::ui::{PanelContext, slot, theme, widgets};
use acdream_engine::dat::records::SpellFlags;
use acdream_engine::game::{ActiveEnchantment, Command, Destination, VITALS};
use egui::{Sense, Ui};

const WIDTH: f32 = 236.0;
/// The spell book lists them all.
const MOST_ICONS: usize = 10;

pub(super) fn show(context: &mut PanelContext<'_>) {
    let (state, sheet) = (context.state, context.state.sheet);
    context.plate(Panel::Vitals, WIDTH, |ui, context| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for ((vital, name), color) in VITALS.into_iter().zip(theme::VITALS) {
            let (now, most) = (sheet.vital(vital), sheet.max_vital(vital));
            widgets::gauge(ui, 17.0, now as f32 / most as f32, color, [name, &format!("{now} / {most}")]);
        }
        let bars = widgets::named(ui.interact(ui.min_rect(), ui.auto_id_with("bars"), Sense::CLICK), "Yourself");
        if bars.clicked() {
            context.send(Command::Select(Some(state.player)));
        }
        context.accept(&bars, Destination::Onto(state.player));
        let effects = by_urgency(context);
        if !effects.is_empty() {
            slot::grid(ui, |ui| effects.into_iter().take(MOST_ICONS).for_each(|effect| icon(ui, context, effect)));
        }
    });
}

/// Harmful ones come first, and then those that will end soonest.
pub(super) fn by_urgency<'a>(context: &PanelContext<'a>) -> Vec<&'a ActiveEnchantment> {
    let state = context.state;
    let ranked = state.sheet.enchantments().filter_map(|it| {
        let is_good = state.tables.spell(it.enchantment.id.id)?.bitfield.contains(SpellFlags::BENEFICIAL);
        Some(((is_good, it.seconds_left(state.now).map_or(u64::MAX, |it| it as u64)), it))
    });
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_by_key(|it| it.0);
    ranked.into_iter().map(|it| it.1).collect()
}

pub(super) fn icon(ui: &mut Ui, context: &mut PanelContext<'_>, effect: &ActiveEnchantment) {
    let state = context.state;
    let Some(spell) = state.tables.spell(effect.enchantment.id.id) else { return };
    context.tile(ui, 21.0, &format!("Under {}", spell.name), &[spell.icon], false).on_hover_ui(|ui| {
        ui.colored_label(theme::GOLD, &spell.name);
        ui.label(&spell.description);
        effect.seconds_left(state.now).into_iter().for_each(|it| widgets::hint(ui, widgets::duration(it) + " left"));
    });
}
