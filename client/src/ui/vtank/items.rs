//! The lists of the equipment and the consumables that the macro may use.

use super::controls::{LIST_HEIGHT, ROW_HEIGHT, menu};
use super::remote::Remote;
use crate::ui::widgets;
use acdream_engine::game::GameState;
use acdream_engine::profile::settings::{Consumable, ConsumableKind, ListedItem};
use acdream_engine::space::Guid;
use egui::{Button, Ui};

/// A file may name the items of another character.
pub(super) fn name_of(state: GameState<'_>, item: Guid) -> String {
    state.object(item).map_or_else(|| format!("Item {item}, which is not here"), |item| item.full_name())
}

pub(super) fn show(ui: &mut Ui, state: GameState<'_>, remote: &mut Remote) {
    let settings = remote.shown.settings.clone();
    let tables = &settings.tables;
    let selected = state.selected().filter(|item| state.owns(item.guid));

    widgets::row(ui, "Weapons, wands and essences", |ui| {
        let new =
            selected.map(|item| item.guid).filter(|item| tables.items.iter().all(|row| row.object != Some(*item)));
        if ui.add_enabled(new.is_some(), Button::new("Add the selected")).clicked() {
            remote.change_settings(move |settings| settings.tables.items.push(ListedItem { object: new, spell: None }));
        }
    });
    let describe = |row: &ListedItem| {
        let item = row.object.map_or("Whichever weapon is held".into(), |item| name_of(state, item));
        row.spell.map_or(item.clone(), |spell| format!("{item}: {}", state.tables.spell_name(spell)))
    };
    if let Some(&row) = removable(ui, "equipment", &tables.items, describe) {
        remote.change_settings(move |settings| settings.tables.items.retain(|kept| *kept != row));
    }

    widgets::row(ui, "Consumables", |ui| {
        ui.add_enabled_ui(selected.is_some(), |ui| {
            menu(ui, "Add the selected as", "Add the selected as", 170.0, |ui| {
                for &kind in ConsumableKind::ALL {
                    if ui.selectable_label(false, kind.label()).clicked()
                        && let Some(row) = selected.map(|item| Consumable { name: item.name().into(), kind })
                        && !tables.consumables.contains(&row)
                    {
                        remote.change_settings(move |settings| settings.tables.consumables.push(row.clone()));
                    }
                }
            });
        });
    });
    let describe = |row: &Consumable| format!("{}: {}", row.name, row.kind.label());
    if let Some(row) = removable(ui, "consumables", &tables.consumables, describe).cloned() {
        remote.change_settings(move |settings| settings.tables.consumables.retain(|kept| *kept != row));
    }
}

/// Gives the row that the player has asked to remove.
fn removable<'a, T>(ui: &mut Ui, name: &str, rows: &'a [T], describe: impl Fn(&T) -> String) -> Option<&'a T> {
    if rows.is_empty() {
        widgets::hint(ui, "While none is listed, it chooses among all that you carry.");
    }
    let mut removed = None;
    widgets::list(ui, name, LIST_HEIGHT / 2.0, ROW_HEIGHT, rows.len(), |ui, index| {
        let text = describe(&rows[index]);
        widgets::spaced_row(ui, ROW_HEIGHT, &text, |ui| {
            if widgets::glyph_button(ui, "✕", &format!("Remove {text}")).clicked() {
                removed = Some(&rows[index]);
            }
        });
    });
    removed
}
