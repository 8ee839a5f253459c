//! The paper doll, the packs, and what is in the open pack.

use crate::settings::Panel;
use crate::ui::slot::{self, GAP, SIDE};
use crate::ui::{PanelContext, figure, theme, widgets};
use acdream_engine::game::{Command, Destination};
use acdream_engine::net::messages::{ContainerType, EquipMask};
use acdream_engine::space::Guid;
use acdream_engine::world::{RenderSnapshot, WorldObject};
use egui::{Align2, Rect, Ui, UiBuilder, vec2};

const PITCH: f32 = SIDE + GAP;
const ROWS: usize = 7;
const DOLL_COLUMNS: usize = 4;
const FIGURE_WIDTH: f32 = 3.0 * PITCH;

/// The equipment slots, row by row, laid out as a body is.
#[rustfmt::skip]
const PAPER_DOLL: [(&str, EquipMask); DOLL_COLUMNS * ROWS] = {
    use EquipMask as S;
    const NONE: (&str, S) = ("", S::empty());
    [
        ("Neck", S::NECK_WEAR), ("Head", S::HEAD_WEAR), ("Trinket", S::TRINKET_ONE), ("Cloak", S::CLOAK),
        ("Upper arms", S::UPPER_ARM_ARMOR), ("Chest", S::CHEST_ARMOR), ("Lower arms", S::LOWER_ARM_ARMOR), ("Shirt", S::CHEST_WEAR),
        ("Right wrist", S::WRIST_WEAR_RIGHT), ("Waist", S::ABDOMEN_ARMOR), ("Left wrist", S::WRIST_WEAR_LEFT), ("Pants", S::UPPER_LEG_WEAR),
        ("Right ring", S::FINGER_WEAR_RIGHT), ("Upper legs", S::UPPER_LEG_ARMOR), ("Left ring", S::FINGER_WEAR_LEFT), ("Blue sigil", S::SIGIL_ONE),
        ("Hands", S::HAND_WEAR), ("Lower legs", S::LOWER_LEG_ARMOR), NONE, ("Yellow sigil", S::SIGIL_TWO),
        NONE, ("Feet", S::FOOT_WEAR), NONE, ("Red sigil", S::SIGIL_THREE),
        ("Main hand", S::MAIN_HAND), ("Off hand", S::SHIELD), ("Ammo", S::MISSILE_AMMO), NONE,
    ]
};

#[derive(Default)]
pub(super) struct Inventory {
    /// The open side pack, or `None` for the main pack.
    pack: Option<Guid>,
}

fn takes_pack_slot(object: &&WorldObject) -> bool {
    object.weenie.container_type() != ContainerType::NonContainer
}

impl Inventory {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>, scene: &RenderSnapshot) {
        let state = context.state;
        let pack = self.pack.filter(|pack| state.owns(*pack)).unwrap_or(state.player);
        context.page(Panel::Inventory, "Inventory", FIGURE_WIDTH + 10.0 * PITCH + 38.0, |ui, context| {
            let items: Vec<&WorldObject> = state.contents(pack).filter(|item| !takes_pack_slot(item)).collect();
            let slots = state.weenie(pack).and_then(|weenie| weenie.items_capacity).unwrap_or(0).into();
            slot::grid(ui, |ui| self.packs(ui, context, pack));
            ui.horizontal_top(|ui| {
                let size = vec2(FIGURE_WIDTH, ROWS as f32 * PITCH - GAP);
                let doll = figure::show_in_panel(ui, "Your character", size, figure::with_held(scene, state.player));
                context.accept_drop(&doll, Destination::Body(EquipMask::empty()));
                paper_doll(ui, context);
                ui.vertical(|ui| {
                    widgets::scroll(ui, "pack", ROWS as f32 * PITCH - GAP, |ui| {
                        context.container_grid(ui, pack, &items, slots)
                    });
                });
            });
            ui.columns_const(|[left, right]| {
                let burden = state.sheet.burden();
                let color = if burden <= 1.0 { theme::AMBER } else { theme::RED };
                widgets::gauge(left, 18.0, burden, color, ["Burden", &format!("{:.0}%", burden * 100.0)]);
                let money =
                    egui::RichText::new(widgets::format_number(state.sheet.pyreals()) + " pyreals").color(theme::GOLD);
                widgets::labelled_value(right, &format!("{} of {slots} slots", items.len()), money);
            });
        });
    }

    fn packs(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>, open: Guid) {
        let state = context.state;
        let Some(me) = state.me() else { return };
        let main =
            ui.add(egui::Button::new("Main pack").selected(open == me.guid).min_size(vec2(2.0 * PITCH + 10.0, SIDE)));
        context.accept_drop(&main, Destination::Onto(me.guid));
        if main.clicked() {
            self.pack = None;
        }
        let side_packs: Vec<&WorldObject> = state.contents(me.guid).filter(takes_pack_slot).collect();
        for side_pack in &side_packs {
            let tile = context.item_tile(ui, side_pack, open == side_pack.guid);
            context.accept_drop(&tile, Destination::Onto(side_pack.guid));
            if tile.clicked() {
                // A focus takes a pack's slot too, but cannot be opened.
                if side_pack.weenie.container_type() == ContainerType::Container {
                    self.pack = Some(side_pack.guid);
                }
                context.send(Command::Select(Some(side_pack.guid)));
            }
        }
        for _ in side_packs.len()..me.weenie.container_capacity.unwrap_or(0).into() {
            let tile = context.empty_slot(ui, "Room for a pack").on_hover_text("Room for a pack");
            context.accept_drop(&tile, Destination::Inside(me.guid));
        }
    }
}

fn paper_doll(ui: &mut Ui, context: &mut PanelContext<'_>) {
    let (_, whole) = ui.allocate_space(vec2(DOLL_COLUMNS as f32 * PITCH + 6.0, ROWS as f32 * PITCH - GAP));
    for (index, (name, slots)) in PAPER_DOLL.into_iter().enumerate() {
        if slots.is_empty() {
            continue;
        }
        let corner = whole.min + vec2((index % DOLL_COLUMNS) as f32, (index / DOLL_COLUMNS) as f32) * PITCH;
        let square = Rect::from_min_size(corner, vec2(SIDE, SIDE));
        let ui = &mut ui.new_child(UiBuilder::new().id_salt(name).max_rect(square));
        let tile = match context.state.worn_in(slots) {
            Some(item) => context.item(ui, item),
            None => labelled_slot(ui, context, name),
        };
        context.accept_drop(&tile, Destination::Body(slots));
    }
}

/// An empty slot with its name written in it, a word to a line.
fn labelled_slot(ui: &mut Ui, context: &mut PanelContext<'_>, name: &str) -> egui::Response {
    let tile = context.empty_slot(ui, name);
    let font = egui::FontId::proportional(9.5);
    let words: Vec<&str> = name.split(' ').collect();
    for (line, word) in words.iter().enumerate() {
        let at = tile.rect.center() + vec2(0.0, 10.0 * line as f32 - 5.0 * (words.len() - 1) as f32);
        ui.painter().text(at, Align2::CENTER_CENTER, word, font.clone(), theme::FADED.gamma_multiply(0.8));
    }
    tile
}
