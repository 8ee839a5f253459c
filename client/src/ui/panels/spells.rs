//! The spell book, and the list of spells that are on the player.

use super::vitals;
use crate::settings::Panel;
use crate::ui::{PanelContext, theme, widgets};
use acdream_engine::dat::records::{MagicSchool, Spell};
use acdream_engine::game::Command;
use acdream_engine::net::messages::SpellId;
use egui::{ScrollArea, Ui};

const ROW: f32 = 26.0;
const LIST_HEIGHT: f32 = 178.0;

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
                return widgets::scroll(ui, "active", 330.0, |ui| active(ui, context));
            }
            widgets::field(ui, &mut self.search, "Search", f32::INFINITY, 64);
            self.list(ui, context);
            let state = context.state;
            let chosen = self.chosen.filter(|it| state.sheet.spells().contains(it));
            if let Some((id, spell)) = chosen.and_then(|id| Some((id, state.tables.spell(id)?))) {
                ui.separator();
                describe(ui, context, id, spell, bar);
            }
        });
    }

    fn list(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>) {
        let (state, search) = (context.state, self.search.trim().to_lowercase());
        let known = state.sheet.spells().iter().filter_map(|id| Some((*id, state.tables.spell(*id)?)));
        let is_wanted = |it: &Spell| {
            [Tab::All, Tab::School(it.school)].contains(&self.tab)
                && (search.is_empty() || it.name.to_lowercase().contains(&search))
        };
        let mut spells: Vec<_> = known.filter(|(_, it)| is_wanted(it)).collect();
        spells.sort_by_key(|(_, it)| &it.name);
        if spells.is_empty() {
            return widgets::hint(ui, "You know no such spell.");
        }
        let area =
            ScrollArea::vertical().max_height(LIST_HEIGHT).min_scrolled_height(LIST_HEIGHT).auto_shrink([false, true]);
        ui.spacing_mut().item_spacing.y = 2.0;
        area.show_rows(ui, ROW, spells.len(), |ui, rows| {
            ui.spacing_mut().interact_size.y = ROW;
            for (id, spell) in &spells[rows] {
                ui.horizontal(|ui| {
                    let tile = context.tile(ui, ROW, &format!("Icon of {}", spell.name), &[spell.icon], false);
                    tile.dnd_set_drag_payload(*id);
                    let row = tile
                        | widgets::choice(
                            ui,
                            self.chosen == Some(*id),
                            &spell.name,
                            &format!("{} mana", spell.base_mana),
                        );
                    self.chosen = row.clicked().then_some(*id).or(self.chosen);
                    if row.double_clicked() {
                        context.send(state.cast_on_selection(*id));
                    }
                });
            }
        });
    }
}

fn describe(ui: &mut Ui, context: &mut PanelContext<'_>, id: SpellId, spell: &Spell, bar: u32) {
    let state = context.state;
    ui.label(&spell.description);
    let formula: Vec<&str> = state.tables.formula(spell).map(|it| it.name.as_str()).collect();
    let lasts = spell.duration.filter(|it| *it > 0.0).map(|it| format!("Lasts {}. ", widgets::duration(it)));
    widgets::hint(ui, lasts.unwrap_or_default() + &formula.join(", "));
    ui.horizontal(|ui| {
        context.offer(ui, "Cast it", state.cast_on_selection(id));
        let is_on = state.sheet.options().spell_bar(bar).all(|it| it != id);
        context.offer(
            ui,
            if is_on { "Put on the bar" } else { "Take off the bar" },
            Command::SetFavourite { bar, spell: id, is_on },
        );
        context.confirm_button(
            ui,
            "Forget",
            "You would have to learn it again from a scroll.",
            Command::ForgetSpell(id),
        );
    });
}

fn active(ui: &mut Ui, context: &mut PanelContext<'_>) {
    let (state, effects) = (context.state, vitals::by_urgency(context));
    if effects.is_empty() {
        widgets::hint(ui, "No spell is on you.");
    }
    for effect in effects {
        ui.horizontal(|ui| {
            vitals::icon(ui, context, effect);
            let left = effect.seconds_left(state.now).map(widgets::duration).unwrap_or_default();
            widgets::row(ui, state.tables.spell_name(effect.enchantment.id.id), |ui| {
                _ = ui.colored_label(theme::FADED, left)
            });
        });
    }
}
