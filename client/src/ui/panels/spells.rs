//! The spell book.

use crate::settings::Panel;
use crate::ui::layout::SIDE_WIDTH;
use crate::ui::{PanelContext, icons::Picture, theme, widgets};
use acdream_engine::dat::records::Spell;
use acdream_engine::game::{Command, GameState, NUMERALS, SCHOOLS, SpellList, SpellQuery, spell_level};
use acdream_engine::net::messages::{SpellBookFilterOptions, SpellId};
use egui::{Align2, Button, Color32, FontId, Rect, Response, RichText, Sense, Ui, Vec2, vec2};

pub(super) const ROW: f32 = 26.0;
const LIST_HEIGHT: f32 = 7.0 * ROW;
const CHECKBOX_WIDTH: f32 = 116.0;
const LONGEST_SEARCH: usize = 64;

#[derive(Default)]
pub(super) struct Spells {
    query: SpellQuery,
    list: SpellList,
    chosen: Option<SpellId>,
    /// The filters as the server has them, once the book has been opened.
    kept_filters: Option<SpellBookFilterOptions>,
}

impl Spells {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>) {
        context.page(Panel::Spells, "Spell book", SIDE_WIDTH + 20.0, |ui, context| {
            self.filters(ui, context);
            self.list(ui, context);
            let state = context.state;
            let chosen = self.chosen.filter(|id| state.sheet.spells().contains(id));
            if let Some(id) = chosen
                && let Some(spell) = state.tables.spell(id)
            {
                ui.separator();
                buttons(ui, context, id, spell);
            }
        });
    }

    fn filters(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>) {
        let is_highest_only = &mut context.settings.interface.highest_spells_only;
        ui.horizontal(|ui| {
            widgets::field(ui, &mut self.query.search, "Search", ui.available_width() - CHECKBOX_WIDTH, LONGEST_SEARCH);
            ui.checkbox(is_highest_only, "Highest only")
                .on_hover_text("Leaves out a spell if you know a higher level of it");
        });
        self.query.is_highest_only = *is_highest_only;
        let from_server = context.state.sheet.options().spell_book_filters.unwrap_or(SpellBookFilterOptions::all());
        self.query.filters = *self.kept_filters.get_or_insert(from_server);
        filter_row(ui, &mut self.query.filters, &SCHOOLS.map(|(_, filter, name)| (filter, name)));
        let levels: [_; NUMERALS.len()] =
            std::array::from_fn(|index| (SpellBookFilterOptions::of_level(index + 1), NUMERALS[index]));
        filter_row(ui, &mut self.query.filters, &levels);
        if self.kept_filters.replace(self.query.filters) != Some(self.query.filters) {
            context.send(Command::SetSpellBookFilter(self.query.filters));
        }
    }

    fn list(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>) {
        let state = context.state;
        let spells = self.list.get(state, &self.query);
        widgets::list(ui, "spells", LIST_HEIGHT, ROW, spells.len(), |ui, index| {
            let id = spells[index];
            let Some(spell) = state.tables.spell(id) else { return };
            let cost = format!("{} mana", spell.base_mana);
            let row = row(ui, context, id, spell, (&cost, theme::FADED), self.chosen == Some(id));
            row.dnd_set_drag_payload(id);
            if row.clicked() {
                self.chosen = Some(id);
            }
            tooltip_beside(&row, |ui| tooltip(ui, state, id));
            if row.double_clicked() {
                context.send(state.cast_on_selection(id));
            }
        });
        let [shown, known] =
            [spells.len(), state.sheet.spells().len()].map(|count| widgets::format_number(count as u64));
        widgets::hint(ui, format!("{shown} of your {known} spells. Double-click or drag one."));
    }
}

/// With none of a row's buttons down, all that it stands for is shown.
fn filter_row(ui: &mut Ui, filters: &mut SpellBookFilterOptions, choices: &[(SpellBookFilterOptions, &str)]) {
    let all: SpellBookFilterOptions = choices.iter().map(|(filter, _)| *filter).collect();
    // Retail's client can leave a whole row switched off.
    if !filters.intersects(all) {
        *filters |= all;
    }
    let before = if filters.contains(all) { SpellBookFilterOptions::empty() } else { *filters & all };
    let width = ((ui.available_width() + 2.0) / choices.len() as f32 - 2.0).floor();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 0.0;
        for (filter, name) in choices {
            let button = Button::new(RichText::new(*name).size(13.0)).selected(before.contains(*filter));
            if ui.add_sized([width, ui.spacing().interact_size.y], button).clicked() {
                let after = before ^ *filter;
                *filters = (*filters - all) | if after.is_empty() { all } else { after };
            }
        }
    });
}

/// A spell's icon and name, with a note at the right. `key` tells it from other rows.
pub(super) fn row(
    ui: &mut Ui,
    context: &mut PanelContext<'_>,
    key: impl std::hash::Hash + std::fmt::Debug,
    spell: &Spell,
    (note, note_color): (&str, Color32),
    is_chosen: bool,
) -> Response {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
    let row = ui.interact(rect, ui.scope_id().with(key), Sense::CLICK | Sense::DRAG);
    if is_chosen || row.hovered() {
        ui.painter().rect_filled(rect, 0, theme::BRASS.gamma_multiply(if is_chosen { 0.7 } else { 0.3 }));
    }
    let mut square = row.clone();
    square.rect = Rect::from_min_size(rect.min, Vec2::splat(ROW)).shrink(1.0);
    context.paint_tile(ui, square, || spell.name.clone(), Some(Picture::of_spell(spell)), false);
    let right = rect.right_center() - vec2(4.0, 0.0);
    let note = ui.painter().text(right, Align2::RIGHT_CENTER, note, FontId::proportional(12.0), note_color);
    let mut name =
        egui::text::LayoutJob::simple_singleline(spell.name.clone(), FontId::proportional(14.0), theme::PARCHMENT);
    let left = rect.left_center() + vec2(ROW + 6.0, 0.0);
    name.wrap = egui::text::TextWrapping::truncate_at_width(note.left() - left.x - 4.0);
    let name = ui.painter().layout_job(name);
    ui.painter().galley(left - vec2(0.0, name.size().y / 2.0), name, theme::PARCHMENT);
    row
}

/// Below a row, a tooltip would hide those that follow.
pub(super) fn tooltip_beside(row: &Response, contents: impl FnOnce(&mut Ui)) {
    if row.hovered() {
        let mut tooltip = egui::Tooltip::for_enabled(row).gap(24.0);
        tooltip.popup = tooltip.popup.align(egui::RectAlign::RIGHT_START);
        tooltip.show(contents);
    }
}

pub(super) fn tooltip(ui: &mut Ui, state: GameState<'_>, id: SpellId) {
    ui.label(RichText::new(state.tables.spell_name(id)).font(theme::bold(14.0)).color(theme::GOLD));
    let Some(spell) = state.tables.spell(id) else { return };
    let school = SCHOOLS.iter().find(|(school, ..)| *school == spell.school).map(|(.., name)| format!("{name} magic"));
    let level = format!("level {}", NUMERALS[spell_level(spell) - 1]);
    let lasts = spell.duration.filter(|seconds| *seconds > 0.0).map(widgets::format_duration);
    let facts =
        [school, Some(level), Some(format!("{} mana", spell.base_mana)), lasts.map(|time| format!("lasts {time}"))];
    widgets::hint(ui, facts.into_iter().flatten().collect::<Vec<_>>().join(" · "));
    ui.label(&spell.description);
    widgets::hint(ui, components(state, spell));
}

fn components(state: GameState<'_>, spell: &Spell) -> String {
    state.components_of(spell).map(|component| component.name.as_str()).collect::<Vec<_>>().join(", ")
}

fn buttons(ui: &mut Ui, context: &mut PanelContext<'_>, id: SpellId, spell: &Spell) {
    let state = context.state;
    let bar = state.interactions.combat_bar.spell_bar;
    ui.horizontal(|ui| {
        context.command_button(ui, "Cast it", state.cast_on_selection(id));
        let is_on_bar = state.sheet.options().spell_bar(bar).any(|other| other == id);
        let label = if is_on_bar { "Take off the bar" } else { "Put on the bar" };
        context.command_button(ui, label, Command::SetFavourite { bar, spell: id, is_on: !is_on_bar });
        let warning = format!("You would have to learn {} again from a scroll.", spell.name);
        context.confirm_button(ui, "Forget", &warning, Command::ForgetSpell(id));
    });
}
