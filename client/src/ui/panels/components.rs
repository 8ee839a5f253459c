//! How many of each spell component the player carries, and how many a refill buys up to.

use crate::settings::Panel;
use crate::ui::layout::SIDE_WIDTH;
use crate::ui::{PanelContext, icons::Picture, theme, widgets};
use acdream_engine::game::{Command, ComponentStock, GameState, HIGHEST_COMPONENT_LEVEL};
use acdream_engine::land::Icon;
use acdream_engine::net::messages::WeenieClassId;
use acdream_engine::space::Guid;
use acdream_engine::world::ItemRevision;
use egui::{RichText, Ui};

const ROW_HEIGHT: f32 = 28.0;

/// A kind of component, as it was last counted.
struct Stock {
    class: WeenieClassId,
    name: String,
    icon: Icon,
    carried: u32,
}

#[derive(Default)]
pub(super) struct Components {
    stock: Vec<Stock>,
    /// The items that `stock` was counted from, and the vendor whose wares it has too.
    counted_from: Option<(ItemRevision, Option<Guid>)>,
    is_showing_all: bool,
    /// The level that is being dragged or typed. The server is told only when that is over.
    editing: Option<(WeenieClassId, u32)>,
}

impl Components {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>) {
        context.page(Panel::Components, "Spell components", SIDE_WIDTH, |ui, context| {
            let state = context.state;
            self.count(state);
            let desired = |kind: &Stock| state.sheet.options().component_level(kind.class);
            let is_shown = |kind: &&Stock| self.is_showing_all || kind.carried > 0 || desired(kind) > 0;
            let kinds: Vec<&Stock> = self.stock.iter().filter(is_shown).collect();
            ui.horizontal(|ui| {
                ui.checkbox(&mut self.is_showing_all, "Show all kinds");
                widgets::row(ui, "", |ui| widgets::hint(ui, "carried / wanted"));
            });
            if kinds.is_empty() {
                widgets::hint(ui, "You carry none. Casting burns them, and a mage's shop sells them.");
            }
            widgets::list(ui, "components", 10.0 * ROW_HEIGHT, ROW_HEIGHT, kinds.len(), |ui, index| {
                let kind = kinds[index];
                ui.push_id(kind.class, |ui| {
                    ui.horizontal(|ui| row(ui, context, kind, desired(kind), &mut self.editing))
                });
            });
            let has_shop = state.interactions.shop.is_some();
            let hint = if has_shop { "It buys what is missing." } else { "At a vendor, this buys what is missing." };
            widgets::row(ui, RichText::new(hint).small().weak(), |ui| {
                context.optional_button(ui, "Refill", has_shop.then_some(Command::FillComponents));
            });
        });
    }

    fn count(&mut self, state: GameState<'_>) {
        let vendor = state.interactions.shop.as_ref().map(|shop| shop.object_id);
        let counted_from = Some((state.objects.item_revision(), vendor));
        if self.counted_from != counted_from {
            self.counted_from = counted_from;
            let keep = |ComponentStock { class, name, icon, carried, .. }| Stock {
                class,
                name: name.into(),
                icon: Icon::plain(icon),
                carried,
            };
            self.stock = state.components().into_iter().map(keep).collect();
        }
    }
}

fn row(
    ui: &mut Ui,
    context: &mut PanelContext<'_>,
    kind: &Stock,
    desired: u32,
    editing: &mut Option<(WeenieClassId, u32)>,
) {
    ui.set_min_height(ROW_HEIGHT);
    let picture = Picture { icon: kind.icon, name: &kind.name };
    context.tile(ui, 26.0, &format!("Icon of {}", kind.name), Some(picture), false);
    widgets::row(ui, &kind.name, |ui| {
        let edited = editing.take_if(|(class, _)| *class == kind.class);
        let mut amount = edited.map_or(desired, |(_, amount)| amount);
        let field = egui::DragValue::new(&mut amount).range(0..=HIGHEST_COMPONENT_LEVEL).clamp_existing_to_range(false);
        let field = ui.add_sized([52.0, 22.0], field).accessible_name(format!("{} wanted", kind.name));
        if field.dragged() || field.has_focus() {
            *editing = Some((kind.class, amount));
        } else if amount != desired {
            context.send(Command::SetComponentLevel { component: kind.class, amount });
        }
        ui.weak("/");
        let color = if kind.carried < desired { theme::BAD } else { theme::PARCHMENT };
        ui.colored_label(color, widgets::format_number(kind.carried));
    });
}
