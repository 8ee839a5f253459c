//! An item in a square, and all that the mouse can do with it wherever it is.

use super::{PanelContext, theme, widgets};
use acdream_engine::game::{Command, Destination, TradeStep};
use acdream_engine::land::Icon;
use acdream_engine::space::Guid;
use acdream_engine::world::WorldObject;

use egui::{Align2, FontId, Response, Ui, vec2};

pub(super) const SIDE: f32 = 36.0;
pub(super) const GAP: f32 = 2.0;

/// Returns the item or the spell that has just been dropped on a widget.
pub(super) fn dropped_on<T: Copy + Send + Sync + 'static>(response: &Response) -> Option<T> {
    // The payload's type is checked first, since releasing one of another type would lose it.
    response.dnd_hover_payload::<T>()?;
    response.dnd_release_payload().map(|payload| *payload)
}

/// Returns what has just been dropped anywhere in what has been laid out so far.
pub(super) fn dropped_in<T: Copy + Send + Sync + 'static>(ui: &Ui) -> Option<T> {
    dropped_on(&ui.interact(ui.min_rect(), ui.auto_id_with("drop"), egui::Sense::hover()))
}

/// Writes a small text in a corner of a tile.
pub(super) fn mark(ui: &Ui, tile: &Response, corner: Align2, text: &str) {
    let at = corner.pos_in_rect(&tile.rect.shrink2(vec2(3.0, 1.0)));
    theme::outlined(ui.painter(), at, corner, text, FontId::proportional(10.0), theme::PARCHMENT);
}

/// Squares in rows, as many to a row as fit.
pub(super) fn grid(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        contents(ui);
    });
}

impl PanelContext<'_> {
    pub(super) fn empty_slot(&mut self, ui: &mut Ui, name: &str) -> Response {
        self.tile(ui, SIDE, name, None, false)
    }

    /// Shows an item that can be dragged and has a menu. What a click does is left to the caller.
    pub(super) fn item_tile(&mut self, ui: &mut Ui, item: &WorldObject, is_highlighted: bool) -> Response {
        let weenie = &item.weenie;
        // The id comes from the guid, so that an open menu stays with its item when others come and go.
        let id = ui.unique_id().with(item.guid);
        let (_, rect) = ui.allocate_space(vec2(SIDE, SIDE));
        let square = ui.interact(rect, id, egui::Sense::CLICK | egui::Sense::DRAG);
        let tile = self.paint_tile(ui, square, &weenie.full_name(), Some(Icon::of_item(weenie)), is_highlighted);
        if weenie.count() > 1 {
            mark(ui, &tile, Align2::RIGHT_BOTTOM, &weenie.count().to_string());
        }
        tile.dnd_set_drag_payload(item.guid);
        tile.context_menu(|ui| self.item_menu(ui, item));
        tile.on_hover_ui(|ui| {
            ui.colored_label(theme::GOLD, weenie.full_name());
            let numbers = [("Value", weenie.value), ("Burden", weenie.burden.map(u32::from))];
            let known = numbers
                .into_iter()
                .filter_map(|(name, number)| Some(format!("{name} {}", widgets::format_number(number?))));
            widgets::hint(ui, known.collect::<Vec<_>>().join(" · "));
        })
    }

    /// Shows an item that a click selects and a double click activates.
    pub(super) fn item(&mut self, ui: &mut Ui, item: &WorldObject) -> Response {
        let tile = self.item_tile(ui, item, self.state.interactions.selected == Some(item.guid));
        if tile.double_clicked() {
            self.send(Command::Activate(item.guid));
        } else if tile.clicked() {
            self.send(Command::Select(Some(item.guid)));
        }
        tile
    }

    /// Shows what a container holds, and then empty squares up to `slots`. Items can be dropped on either.
    pub(super) fn container_grid(&mut self, ui: &mut Ui, container: Guid, items: &[&WorldObject], slots: usize) {
        grid(ui, |ui| {
            let columns = (((ui.available_width() + GAP) / (SIDE + GAP)) as usize).max(1);
            let top = ui.cursor().top();
            for slot in 0..slots.max(items.len()) {
                // Most of a pack is empty squares, and those below what is in sight need only their height.
                if slot >= items.len() && top + (slot / columns) as f32 * (SIDE + GAP) > ui.clip_rect().bottom() {
                    ui.expand_to_include_y(top + slots.div_ceil(columns) as f32 * (SIDE + GAP) - GAP);
                    break;
                }
                let (tile, to) = match items.get(slot) {
                    Some(item) => (self.item(ui, item), Destination::Onto(item.guid)),
                    None => (self.empty_slot(ui, "Empty slot"), Destination::Inside(container)),
                };
                self.accept_drop(&tile, to);
            }
        });
    }

    /// Moves an item that is dropped on the widget to `to`.
    pub(super) fn accept_drop(&mut self, response: &Response, to: Destination) {
        if let Some(item) = dropped_on(response) {
            self.send(Command::put(item, to));
        }
    }

    fn item_menu(&mut self, ui: &mut Ui, item: &WorldObject) {
        let state = self.state;
        let guid = item.guid;
        self.command_button(ui, "Examine", Command::Examine(guid));
        if !state.owns(guid) {
            self.command_button(ui, "Take", Command::stow(guid));
            return;
        }
        if let Some(spell) = item.weenie.caster_spell() {
            self.command_button(ui, if state.is_aimed(spell) { "Use on…" } else { "Use" }, Command::Use(guid));
        }
        if state.is_worn(guid) {
            self.command_button(ui, "Unequip", Command::stow(guid));
        } else if item.weenie.equip_slots().is_some() {
            self.command_button(ui, "Equip", Command::wield(guid));
        } else {
            let label = if item.weenie.needs_target() { "Use on…" } else { "Use" };
            self.command_button(ui, label, Command::Use(guid));
        }
        if item.weenie.count() > 1 && ui.button("Split…").clicked() {
            self.ui_state.splitting = Some(guid);
        }
        if state.interactions.trade.is_some() {
            self.command_button(ui, "Offer in trade", Command::Trade(TradeStep::Offer(guid)));
        }
        if let Some(person) = state.selected_person() {
            let label = format!("Give to {}", person.weenie.name);
            self.command_button(ui, &label, Command::put(guid, Destination::Onto(person.guid)));
        }
        self.optional_button(ui, "Make a shortcut", state.new_shortcut(guid));
        self.command_button(ui, "Drop", Command::put(guid, Destination::Ground));
    }
}
