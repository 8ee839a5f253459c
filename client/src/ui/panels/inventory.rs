//! The packs and what is in them, as a grid beside the doll or as a list.

use super::doll;
use crate::settings::Panel;
use crate::ui::item_list::{COLUMN_WIDTH, ItemList, ROW_HEIGHT, Row, counted_name};
use crate::ui::slot::{self, PITCH, SIDE};
use crate::ui::{PanelContext, theme, widgets};
use acdream_engine::game::{Command, Destination, ItemOrder};
use acdream_engine::land::Icon;
use acdream_engine::net::messages::ContainerType;
use acdream_engine::space::Guid;
use acdream_engine::text::counted;
use acdream_engine::world::{RenderSnapshot, WorldObject};
use egui::{Button, RichText, Ui, vec2};

const WIDTH: f32 = doll::WIDTH + 6.0 * PITCH + 20.0;
/// The columns of the list after the name, each with what it sorts by.
const COLUMNS: [(&str, ItemOrder); 3] =
    [("Work", ItemOrder::Workmanship), ("Value", ItemOrder::Value), ("Burden", ItemOrder::Burden)];

#[derive(Default)]
pub(super) struct Inventory {
    is_showing_all: bool,
    /// Of one pack, or with `None` of all.
    list: ItemList<Option<Guid>>,
}

impl Inventory {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>, scene: &RenderSnapshot) {
        let state = context.state;
        context.page(Panel::Inventory, "Inventory", WIDTH, |ui, context| {
            // A search goes through all packs.
            let pack = Some(state.open_pack()).filter(|_| !self.is_showing_all && self.list.filter.is_empty());
            context.grid(ui, |ui, context| self.packs(ui, context, pack));
            self.tools(ui, context);
            self.list.update(context, pack, || {
                let shown = state.packs().filter(|own| pack.is_none_or(|pack| pack == *own));
                let items = shown.flat_map(|pack| state.loose_items(pack));
                items.filter(|item| state.object(*item).is_some()).collect()
            });
            if context.settings.interface.inventory_as_list {
                self.rows(ui, context, pack);
            } else {
                self.list.order = None;
                let room = pack.map(|pack| (pack, state.fullness(pack).1));
                ui.horizontal_top(|ui| {
                    doll::show(ui, context, scene);
                    ui.vertical(|ui| context.item_grid(ui, doll::HEIGHT, self.list.found(), room));
                });
            }
            self.totals(ui, context, pack);
        });
    }

    fn packs(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>, open: Option<Guid>) {
        let state = context.state;
        let Some(me) = state.me() else { return };
        let main = ui.add(Button::new("Main pack").selected(open == Some(me.guid)).min_size(vec2(2.0 * PITCH, SIDE)));
        context.show_fullness(ui, main.rect, me.guid);
        context.accept_drop(&main, Destination::Onto(me.guid));
        if main.clicked() {
            self.open(context, me.guid);
        }
        let inventory = state.objects.inventory();
        let at_side = inventory.contents(me.guid).filter(|item| item.container_type != ContainerType::NonContainer);
        let side_packs: Vec<&WorldObject> = at_side.filter_map(|item| state.object(item.object_id)).collect();
        for side_pack in &side_packs {
            if context.pack_tile(ui, side_pack, open == Some(side_pack.guid)).clicked() {
                // A focus takes a pack's slot too, but cannot be opened.
                if side_pack.weenie.container_type() == ContainerType::Container {
                    self.open(context, side_pack.guid);
                }
                context.send(Command::Select(Some(side_pack.guid)));
            }
        }
        for _ in side_packs.len()..me.weenie.container_capacity.unwrap_or(0).into() {
            let tile = context.empty_slot(ui, "Room for a pack").on_hover_text("Room for a pack");
            context.accept_drop(&tile, Destination::Inside(me.guid));
        }
        if ui.add(Button::new("All packs").selected(open.is_none()).min_size(vec2(2.0 * PITCH, SIDE))).clicked() {
            self.is_showing_all = true;
        }
    }

    fn open(&mut self, context: &mut PanelContext<'_>, pack: Guid) {
        self.is_showing_all = false;
        self.list.filter = Default::default();
        context.send(Command::OpenPack(pack));
    }

    fn tools(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>) {
        widgets::row(ui, "", |ui| {
            ui.menu_button("Tidy", |ui| {
                let state = context.state;
                let packs = if self.is_showing_all { state.packs().collect() } else { vec![state.open_pack()] };
                for order in ItemOrder::ALL {
                    if ui.button(format!("Sort by {}", format!("{order:?}").to_lowercase())).clicked() {
                        for pack in &packs {
                            context.send(Command::SortPack(*pack, order));
                        }
                    }
                }
                ui.separator();
                context.command_button(ui, "Merge stacks", Command::MergeStacks);
                context.command_button(ui, "Combine salvage", Command::CombineSalvage);
                ui.separator();
                if ui.button("Pick all that is shown").clicked() {
                    context.ui_state.picked = self.list.found().to_vec();
                }
            });
            ui.toggle_value(&mut context.settings.interface.inventory_as_list, "List");
            self.list.search_bar(ui, "Search the packs");
        });
    }

    fn headings(&mut self, ui: &mut Ui) {
        let mut heading = |ui: &mut Ui, name: &str, order: ItemOrder| {
            let is_on = self.list.order == Some(order);
            let text = RichText::new(name).small().color(if is_on { theme::GOLD } else { theme::FADED });
            if ui.add(Button::new(text).frame(false)).on_hover_text("Sorts the list, and moves nothing").clicked() {
                self.list.order = (!is_on).then_some(order);
            }
        };
        let from_right = egui::Layout::right_to_left(egui::Align::Center);
        widgets::row(ui, "", |ui| {
            ui.add_space(ui.spacing().scroll.allocated_width() + 4.0);
            ui.spacing_mut().item_spacing.x = 0.0;
            for (name, order) in COLUMNS.into_iter().rev() {
                ui.allocate_ui_with_layout(vec2(COLUMN_WIDTH, 22.0), from_right, |ui| {
                    ui.set_min_width(COLUMN_WIDTH);
                    heading(ui, name, order);
                });
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 6.0;
                heading(ui, "Kind", ItemOrder::Category);
                heading(ui, "Name", ItemOrder::Name);
            });
        });
    }

    fn rows(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>, pack: Option<Guid>) {
        let state = context.state;
        self.headings(ui);
        let found = self.list.found();
        widgets::list(ui, "items", doll::HEIGHT - ROW_HEIGHT, ROW_HEIGHT, found.len(), |ui, index| {
            let Some(item) = state.object(found[index]) else { return };
            let weenie = &item.weenie;
            let name = counted_name(weenie);
            let columns = [
                weenie.workmanship.map(|workmanship| ((workmanship * 100.0).round() / 100.0).to_string()),
                weenie.value.map(widgets::format_number),
                weenie.burden.map(widgets::format_number),
            ]
            .map(Option::unwrap_or_default);
            let is_for_sale = context.ui_state.for_sale.contains(&item.guid);
            let marks = [(state.is_offered(item.guid), "in the trade"), (is_for_sale, "for sale")];
            let row = Row {
                is_highlighted: context.is_picked(item.guid),
                warning: marks.into_iter().find(|(applies, _)| *applies).map(|(_, mark)| mark.into()),
                ..Row::new(item.guid, weenie, &name, &columns)
            };
            let response = context.item_row(ui, row);
            let response = context.handle_item(response, item);
            context.follow_pointer(&response, Icon::of_item(weenie));
            context.pick(&response, item.guid, found);
            context.accept_drop(&response, Destination::Onto(item.guid));
        });
        if let Some(item) = slot::dropped_in(ui) {
            context.put(item, pack.map_or(Destination::Packs, Destination::Inside));
        }
    }

    fn totals(&self, ui: &mut Ui, context: &PanelContext<'_>, pack: Option<Guid>) {
        let state = context.state;
        let count = match pack {
            Some(pack) => format!("{} of {} slots", self.list.found().len(), state.fullness(pack).1),
            None => counted(self.list.found().len(), "item"),
        };
        let burden = state.sheet.burden();
        let color = if burden <= 1.0 { theme::AMBER } else { theme::RED };
        let money = RichText::new(widgets::format_number(state.sheet.pyreals()) + " pyreals").color(theme::GOLD);
        ui.columns_const(|[left, right]| {
            widgets::gauge(left, 18.0, burden, color, ["Burden", &format!("{:.0}%", burden * 100.0)]);
            widgets::labelled_value(right, &count, money);
        });
    }
}
