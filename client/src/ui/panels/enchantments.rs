//! All the spells that are on the player, with the time that each has left.

use super::spells::{self, ROW};
use crate::settings::Panel;
use crate::ui::layout::SIDE_WIDTH;
use crate::ui::{PanelContext, theme, widgets};
use acdream_engine::game::{ActiveEnchantment, Command, EnchantmentList, GameState};
use acdream_engine::net::messages::CharacterOption;
use egui::Ui;

const LIST_HEIGHT: f32 = 10.0 * ROW;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Helpful,
    FromItems,
    Harmful,
    Overridden,
}

#[derive(Default)]
pub(in crate::ui) struct Enchantments {
    pub(super) list: EnchantmentList,
    tab: Tab,
}

impl Enchantments {
    /// Returns a warning if spells have begun to run out.
    pub(in crate::ui) fn update(&mut self, state: GameState<'_>) -> Option<String> {
        self.list.update(state.sheet, state.tables);
        self.list.take_warning(state.tables, state.now)
    }

    pub(super) fn show(&mut self, context: &mut PanelContext<'_>) {
        context.page(Panel::Enchantments, "Spells on you", SIDE_WIDTH + 40.0, |ui, context| {
            let list = &self.list;
            let groups = [
                (Tab::Helpful, "Cast", &list.helpful, "Double-click casts a spell again, if you know it."),
                (Tab::FromItems, "Items", &list.from_items, "These last while their items are worn and have mana."),
                (Tab::Harmful, "Harmful", &list.harmful, "These are working against you."),
                (Tab::Overridden, "Overridden", &list.overridden, "These do nothing while a stronger spell lasts."),
            ];
            let names = groups.map(|(tab, name, group, _)| (tab, format!("{name} {}", group.len())));
            widgets::tabs(ui, &mut self.tab, names.iter().map(|(tab, name)| (*tab, name.as_str())));
            let (_, name, group, meaning) = groups[self.tab as usize];
            widgets::list(ui, name, LIST_HEIGHT, ROW, group.len(), |ui, index| row(ui, context, &group[index]));
            widgets::hint(ui, meaning);
        });
    }
}

fn row(ui: &mut Ui, context: &mut PanelContext<'_>, active: &ActiveEnchantment) {
    let state = context.state;
    let id = active.enchantment.id.id;
    let Some(spell) = state.tables.spell(id) else {
        ui.add_sized([ui.available_width(), ROW], egui::Label::new(state.tables.spell_name(id)));
        return;
    };
    let left = active.seconds_left(state.now).filter(|_| context.has_option(CharacterOption::DisplaySpellDurations));
    let color = if active.is_running_out(state.now) { theme::BAD } else { theme::PARCHMENT };
    let time = left.map(widgets::format_duration).unwrap_or_default();
    let row = spells::row(ui, context, active.enchantment.id, spell, (&time, color), false);
    if let Some(left) = left {
        let share = (left / active.enchantment.duration).min(1.0) as f32;
        let start = row.rect.left() + ROW + 6.0;
        let line = start..=start + (row.rect.right() - 4.0 - start) * share;
        ui.painter().hline(line, row.rect.bottom() - 2.0, egui::Stroke::new(2.0, theme::BRASS));
    }
    spells::tooltip_beside(&row, |ui| tooltip(ui, state, active));
    if row.double_clicked() {
        context.send(Command::Cast { spell: id, target: None });
    }
}

pub(super) fn tooltip(ui: &mut Ui, state: GameState<'_>, active: &ActiveEnchantment) {
    let id = active.enchantment.id.id;
    ui.colored_label(theme::GOLD, state.tables.spell_name(id));
    if let Some(spell) = state.tables.spell(id) {
        ui.label(&spell.description);
    }
    if let Some(source) = state.object(active.enchantment.caster_id).filter(|source| source.guid != state.player) {
        widgets::hint(ui, format!("From {}", source.full_name()));
    }
    if let Some(seconds) = active.seconds_left(state.now) {
        widgets::hint(ui, widgets::format_duration(seconds) + " left");
    }
}
