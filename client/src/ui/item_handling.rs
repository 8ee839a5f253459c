//! All that the mouse can do with an item, in a square or in a row: picking several, dragging, its menu and its tooltip.

use super::{PanelContext, slot, theme, widgets};
use crate::settings::Panel;
use acdream_engine::game::{Command, Destination, Ingredient, TradeStep};
use acdream_engine::net::messages::CharacterOption;
use acdream_engine::net::messages::{ContainerType, ObjectDescriptionFlag};
use acdream_engine::space::Guid;
use acdream_engine::world::{Kind, WorldObject};
use egui::{Response, Ui};

impl PanelContext<'_> {
    /// Whether an item is the selection, or one of several that have been picked.
    pub(super) fn is_picked(&self, item: Guid) -> bool {
        let picked = &self.ui_state.picked;
        if picked.is_empty() { self.state.interactions.selected == Some(item) } else { picked.contains(&item) }
    }

    /// A click selects an item, and a double click activates it. With Ctrl a click picks one more, and with Shift all
    /// of `shown` from the last that was picked.
    pub(super) fn pick(&mut self, response: &Response, item: Guid, shown: &[Guid]) {
        if !response.clicked() {
            return;
        }
        let modifiers = self.ctx.input(|input| input.modifiers);
        let picked = &mut self.ui_state.picked;
        if !modifiers.command && !modifiers.shift {
            picked.clear();
            self.send(if response.double_clicked() { Command::Activate(item) } else { Command::Select(Some(item)) });
            return;
        }
        if picked.is_empty() {
            picked.extend(self.state.interactions.selected.filter(|other| *other != item && shown.contains(other)));
        }
        let place = |wanted: &Guid| shown.iter().position(|other| other == wanted);
        if let Some((from, to)) = picked.last().and_then(place).zip(place(&item)).filter(|_| modifiers.shift) {
            let range = &shown[from.min(to)..=from.max(to)];
            picked.retain(|other| !range.contains(other));
            picked.extend(range);
        } else if picked.contains(&item) {
            picked.retain(|other| *other != item);
        } else {
            picked.push(item);
        }
    }

    /// What a drag or a menu of an item is about: all that are picked, if it is one of them.
    pub(super) fn picked_with(&self, item: Guid) -> Vec<Guid> {
        let picked = &self.ui_state.picked;
        if !picked.contains(&item) {
            return vec![item];
        }
        let is_at_hand = |other: &Guid| self.state.owns(*other) || self.state.is_in_open_container(*other);
        picked.iter().copied().filter(is_at_hand).collect()
    }

    /// Moves an item, and those that are picked with it.
    pub(super) fn put(&mut self, item: Guid, to: Destination) {
        let mut items = self.picked_with(item);
        items.retain(|other| to != Destination::Onto(*other));
        if items.len() > 1 {
            self.ui_state.picked.clear();
        }
        match items[..] {
            [] => {}
            [item] => self.send(Command::put(item, to)),
            _ => self.send(Command::TransferAll { items, to }),
        }
    }

    /// Moves what is dropped on the widget to `to`.
    pub(super) fn accept_drop(&mut self, response: &Response, to: Destination) {
        if let Some(item) = slot::dropped_on(response) {
            self.put(item, to);
        }
    }

    /// Acts on an item that is dropped on an object in the world. As in retail, a vendor is offered it for sale.
    pub(super) fn drop_on_object(&mut self, item: Guid, object: Guid) {
        let is_vendor =
            self.state.weenie(object).is_some_and(|weenie| weenie.behavior.contains(ObjectDescriptionFlag::VENDOR));
        if self.state.object(object).is_some_and(|object| Kind::of(&object.weenie) == Kind::Player)
            && object != self.state.player
            && self.has_option(CharacterOption::DragItemToPlayerOpensTrade)
        {
            self.ui_state.brought_to_trade = Some((object, self.picked_with(item)));
            self.send(Command::Trade(TradeStep::Open(object)));
            return;
        }
        // Money that is dropped on a sign is meant for the house, and not for the ground beside it.
        if self.state.weenie(object).is_some_and(|weenie| weenie.is_house_sign()) {
            self.send(Command::Use(object));
            return;
        }
        if !is_vendor {
            self.put(item, Destination::Onto(object));
            return;
        }
        self.ui_state.brought_to_vendor = Some((object, self.picked_with(item)));
        if self.state.interactions.shop.as_ref().is_none_or(|shop| shop.object_id != object) {
            self.send(Command::Use(object));
        }
    }

    /// Lets the widget of an item be dragged, and gives it the item's menu and tooltip.
    pub(super) fn handle_item(&mut self, response: Response, item: &WorldObject) -> Response {
        if response.drag_started() {
            response.dnd_set_drag_payload(item.guid);
        }
        // A popup that is shut costs time too, so each is made only for the item that can have one.
        if response.secondary_clicked() {
            self.ui_state.item_with_menu = Some(item.guid);
        }
        if self.ui_state.item_with_menu == Some(item.guid) {
            response.context_menu(|ui| self.item_menu(ui, item));
        }
        if response.contains_pointer() { response.on_hover_ui(|ui| self.item_tooltip(ui, item)) } else { response }
    }

    /// Asks for an item's appraisal, once, without opening a panel for it. Returns whether it has asked now.
    pub(super) fn appraise(&mut self, item: &WorldObject) -> bool {
        let is_needed = item.appraisal().is_none() && self.ui_state.appraised.insert(item.guid);
        if is_needed {
            self.send(Command::Appraise(item.guid));
        }
        is_needed
    }

    pub(super) fn item_tooltip(&mut self, ui: &mut Ui, item: &WorldObject) {
        self.appraise(item);
        let weenie = &item.weenie;
        ui.colored_label(theme::GOLD, weenie.full_name());
        let mut notes = Vec::new();
        notes.extend(weenie.value.map(|value| format!("Value {}", widgets::format_number(value))));
        notes.extend(weenie.burden.map(|burden| format!("Burden {}", widgets::format_number(burden))));
        notes.extend(weenie.structure.zip(weenie.max_structure).map(|(left, most)| format!("{left} of {most} left")));
        if weenie.container_type() == ContainerType::Container {
            let (used, slots) = self.state.fullness(item.guid);
            notes.push(format!("{used} of {slots} slots"));
        }
        if let Some(summary) = self.state.summary(item) {
            ui.label(summary);
        }
        widgets::hint(ui, notes.join(" · "));
        self.ui_state.plugins.tooltip(ui, item);
    }

    fn item_menu(&mut self, ui: &mut Ui, item: &WorldObject) {
        let state = self.state;
        let guid = item.guid;
        let items = self.picked_with(guid);
        if items.len() > 1 {
            widgets::hint(ui, format!("{} items", items.len()));
        } else {
            self.command_button(ui, "Examine", Command::Examine(guid));
        }
        if !state.owns(guid) {
            self.put_button(ui, "Take", guid, Destination::Packs);
            return;
        }
        if items.len() == 1 {
            self.use_entries(ui, item);
        }
        if state.interactions.trade.is_some() && ui.button("Offer in trade").clicked() {
            self.offer_in_trade(guid);
        }
        if let Some(shop) = &state.interactions.shop
            && ui.button("Offer for sale").clicked()
        {
            self.drop_on_object(guid, shop.object_id);
        }
        if let Some(container) = state.interactions.container {
            self.put_button(ui, &format!("Put in {}", state.name(container)), guid, Destination::Inside(container));
        }
        if let Some(person) = state.selected_person() {
            self.put_button(ui, &format!("Give to {}", person.weenie.name), guid, Destination::Onto(person.guid));
        }
        self.put_button(ui, "Drop", guid, Destination::Ground);
    }

    /// The entries of the menu that are for one carried item alone.
    fn use_entries(&mut self, ui: &mut Ui, item: &WorldObject) {
        let state = self.state;
        let guid = item.guid;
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
        if item.weenie.needs_target() && !item.weenie.is_caster() && ui.button("Craft with it…").clicked() {
            self.ui_state.craft_tool = Some(Ingredient::of(item));
            self.open(Panel::Crafting);
        }
        if self.is_open(Panel::Crafting) && ui.button("Craft on it").clicked() {
            self.ui_state.craft_target = Some(Ingredient::of(item));
        }
        if item.weenie.count() > 1 && ui.button("Split…").clicked() {
            self.ui_state.splitting = Some(guid);
        }
        self.optional_button(ui, "Make a shortcut", state.new_shortcut(guid));
    }

    fn put_button(&mut self, ui: &mut Ui, label: &str, item: Guid, to: Destination) {
        if ui.button(label).clicked() {
            self.put(item, to);
        }
    }

    /// Puts an item on the player's side of the trade, and those that are picked with it.
    pub(super) fn offer_in_trade(&mut self, item: Guid) {
        for item in self.picked_with(item) {
            self.send(Command::Trade(TradeStep::Offer(item)));
        }
    }
}
