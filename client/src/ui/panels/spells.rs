//! The spell book, and the list of spells that are on the player.

use super::vitals;
use crate::settings::Panel;
use crate::ui::{PanelContext, theme, widgets};
use acdream_engine::dat::records::{MagicSchool, Spell};
use acdream_engine::game::Command;
use acdream_engine::land::Icon;
use acdream_engine::net::messages::SpellId;
use egui::{ScrollArea, Ui};

const ROW: f32 = 26.0;
const LIST_HEIGHT: f32 = 178.0;
const LONGEST_SEARCH: usize = 64;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    All,
    School(MagicSchool),
    Active,
}

const TABS: [(Tab, &str); 7] = [
    (Tab::All, "All"),
    (Tab::School(MagicSchool::CreatureEnchantment), "Creature"),
    (Tab::School(MagicSchool::ItemEnchantment), "Item"),
    (Tab::School(MagicSchool::Life), "Life"),
    (Tab::School(MagicSchool::War), "War"),
    (Tab::School(MagicSchool::Void), "Void"),
    (Tab::Active, "On me"),
];

#[derive(Default)]
pub(super) struct Spells {
    tab: Tab,
    search: String,
    chosen: Option<SpellId>,
}

impl Spells {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>, bar: u32) {
        context.page(Panel::Spells, "Spell book", super::SIDE_WIDTH + 20.0, |ui, context| {
            widgets::tabs(ui, &mut self.tab, TABS);
            if self.tab == Tab::Active {
                widgets::scroll(ui, "active", 330.0, |ui| active_enchantments(ui, context));
                return;
            }
            widgets::field(ui, &mut self.search, "Search", f32::INFINITY, LONGEST_SEARCH);
            self.list(ui, context);
            let state = context.state;
            let chosen = self.chosen.filter(|id| state.sheet.spells().contains(id));
            if let Some(id) = chosen
                && let Some(spell) = state.tables.spell(id)
            {
                ui.separator();
                describe(ui, context, id, spell, bar);
            }
        });
    }

    fn list(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>) {
        let state = context.state;
        let search = self.search.trim().to_lowercase();
        let known = state.sheet.spells().iter().filter_map(|id| Some((*id, state.tables.spell(*id)?)));
        let is_wanted = |spell: &Spell| {
            [Tab::All, Tab::School(spell.school)].contains(&self.tab)
                && (search.is_empty() || spell.name.to_lowercase().contains(&search))
        };
        let mut spells: Vec<_> = known.filter(|(_, spell)| is_wanted(spell)).collect();
        spells.sort_by_key(|(_, spell)| &spell.name);
        if spells.is_empty() {
            widgets::hint(ui, "You know no such spell.");
            return;
        }
        let area =
            ScrollArea::vertical().max_height(LIST_HEIGHT).min_scrolled_height(LIST_HEIGHT).auto_shrink([false, true]);
        ui.spacing_mut().item_spacing.y = 2.0;
        area.show_rows(ui, ROW, spells.len(), |ui, rows| {
            ui.spacing_mut().interact_size.y = ROW;
            for (id, spell) in &spells[rows] {
                ui.horizontal(|ui| self.row(ui, context, *id, spell));
            }
        });
    }

    fn row(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>, id: SpellId, spell: &Spell) {
        let tile = context.tile(ui, ROW, &format!("Icon of {}", spell.name), Some(Icon::of_spell(spell)), false);
        tile.dnd_set_drag_payload(id);
        let cost = format!("{} mana", spell.base_mana);
        let row = tile | widgets::choice(ui, self.chosen == Some(id), &spell.name, &cost);
        if row.clicked() {
            self.chosen = Some(id);
        }
        if row.double_clicked() {
            context.send(context.state.cast_on_selection(id));
        }
    }
}

fn describe(ui: &mut Ui, context: &mut PanelContext<'_>, id: SpellId, spell: &Spell, bar: u32) {
    let state = context.state;
    ui.label(&spell.description);
    let formula: Vec<&str> = state.components_of(spell).map(|component| component.name.as_str()).collect();
    let lasts = spell
        .duration
        .filter(|seconds| *seconds > 0.0)
        .map(|seconds| format!("Lasts {}. ", widgets::format_duration(seconds)));
    widgets::hint(ui, lasts.unwrap_or_default() + &formula.join(", "));
    ui.horizontal(|ui| {
        context.command_button(ui, "Cast it", state.cast_on_selection(id));
        let is_on_bar = state.sheet.options().spell_bar(bar).any(|other| other == id);
        let label = if is_on_bar { "Take off the bar" } else { "Put on the bar" };
        context.command_button(ui, label, Command::SetFavourite { bar, spell: id, is_on: !is_on_bar });
        let warning = "You would have to learn it again from a scroll.";
        context.confirm_button(ui, "Forget", warning, Command::ForgetSpell(id));
    });
}

fn active_enchantments(ui: &mut Ui, context: &mut PanelContext<'_>) {
    let state = context.state;
    let enchantments = vitals::by_urgency(context);
    if enchantments.is_empty() {
        widgets::hint(ui, "No spell is on you.");
    }
    for active in enchantments {
        ui.horizontal(|ui| {
            vitals::icon(ui, context, active);
            let left = active.seconds_left(state.now).map(widgets::format_duration).unwrap_or_default();
            widgets::row(ui, state.tables.spell_name(active.enchantment.id.id), |ui| {
                ui.colored_label(theme::FADED, left);
            });
        });
    }
}
