//! The eight bars of favourite spells. Spells are dragged onto a bar, along it, and onto another bar's tab.

use super::spells;
use crate::ui::{PanelContext, icons::Picture, slot, widgets};
use acdream_engine::game::{Command, NUMERALS};
use acdream_engine::net::messages::SpellId;
use egui::{Align2, Button, Response, ScrollArea, Ui, vec2};

pub(super) const COLUMNS: usize = 10;
/// This many of a bar's slots have a number key.
const NUMBERED_SLOTS: usize = 9;

pub(super) fn show(ui: &mut Ui, context: &mut PanelContext<'_>) {
    let state = context.state;
    let bar = state.interactions.combat_bar;
    let spells: Vec<SpellId> = state.sheet.options().spell_bar(bar.spell_bar).collect();
    let chosen = spells.get(bar.spell_slot).copied();
    let caption = chosen.map_or("Drag spells here from the book".into(), |spell| state.tables.spell_name(spell));
    widgets::row(ui, caption, |ui| {
        context.optional_button(ui, "Cast", chosen.map(|spell| state.cast_on_selection(spell)));
        wand_spell(ui, context);
    });
    // There is always an empty slot to drop a spell on.
    let rows = spells.len() / COLUMNS + 1;
    let height = rows.min(2) as f32 * (slot::SIDE + slot::GAP) - slot::GAP;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(slot::GAP, slot::GAP);
        ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
        ui.spacing_mut().scroll.floating_allocated_width = 0.0;
        let area = ScrollArea::vertical().id_salt(bar.spell_bar).max_height(height).min_scrolled_height(height);
        area.show_rows(ui, slot::SIDE, rows, |ui, rows| {
            for row in rows {
                ui.horizontal(|ui| {
                    for index in row * COLUMNS..(row + 1) * COLUMNS {
                        place(ui, context, index, spells.get(index).copied());
                    }
                });
            }
        });
    });
    tabs(ui, context);
}

fn tabs(ui: &mut Ui, context: &mut PanelContext<'_>) {
    let shown = context.state.interactions.combat_bar.spell_bar;
    let width = (ui.available_width() + slot::GAP) / NUMERALS.len() as f32 - slot::GAP;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = slot::GAP;
        for (bar, numeral) in (0..).zip(NUMERALS) {
            let tab =
                ui.add_sized([width.floor(), ui.spacing().interact_size.y], Button::selectable(bar == shown, numeral));
            let tab = tab.accessible_name(format!("Spell bar {numeral}"));
            if let Some(spell) = slot::dropped_on(&tab) {
                context.send(Command::SetFavourite { bar, spell, is_on: true });
            } else if tab.clicked() {
                context.send(Command::ChooseSpellSlot { bar, slot: 0 });
            }
        }
    });
}

fn place(ui: &mut Ui, context: &mut PanelContext<'_>, index: usize, spell: Option<SpellId>) {
    let tile = match spell {
        Some(spell) => spell_tile(ui, context, index, spell),
        None => context.empty_slot(ui, "Empty spell slot"),
    };
    if index < NUMBERED_SLOTS {
        slot::mark(ui, &tile, Align2::LEFT_TOP, &(index + 1).to_string());
    }
    if let Some(spell) = slot::dropped_on(&tile) {
        let bar = context.state.interactions.combat_bar.spell_bar;
        context.send(Command::PlaceFavourite { bar, spell, slot: index });
    }
}

fn spell_tile(ui: &mut Ui, context: &mut PanelContext<'_>, index: usize, spell: SpellId) -> Response {
    let state = context.state;
    let bar = state.interactions.combat_bar.spell_bar;
    let is_chosen = index == state.interactions.combat_bar.spell_slot;
    let name = format!("{} in the bar", state.tables.spell_name(spell));
    let picture = state.tables.spell(spell).map_or(Picture::unknown(), Picture::of_spell);
    let tile = context.tile(ui, slot::SIDE, &name, Some(picture), is_chosen);
    tile.dnd_set_drag_payload(spell);
    tile.context_menu(|ui| {
        context.command_button(ui, "Take off the bar", Command::SetFavourite { bar, spell, is_on: false })
    });
    if tile.double_clicked() {
        context.send(state.cast_on_selection(spell));
    } else if tile.clicked() {
        context.send(Command::ChooseSpellSlot { bar, slot: index });
    }
    tile.on_hover_ui(|ui| spells::tooltip(ui, state, spell))
}

/// The spell that the wand in hand has of its own, if it has one.
fn wand_spell(ui: &mut Ui, context: &mut PanelContext<'_>) {
    let state = context.state;
    let Some((wand, spell)) = state.caster().and_then(|wand| Some((wand, wand.weenie.caster_spell()?))) else { return };
    let name = format!("{} from the {}", state.tables.spell_name(spell), wand.full_name());
    let tile = context.tile(ui, 24.0, &name, Some(Picture::of_item(&wand.weenie)), false);
    let tile = tile.on_hover_ui(|ui| {
        spells::tooltip(ui, state, spell);
        widgets::hint(ui, format!("A click casts it from the {}.", wand.full_name()));
    });
    if tile.clicked() {
        context.send(state.cast_from(wand));
    }
}
