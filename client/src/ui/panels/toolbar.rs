//! The buttons that open panels, and the shortcuts to items.

use crate::input::Action;
use crate::settings::Panel;
use crate::ui::icons::Picture;
use crate::ui::{PanelContext, emblems::Emblem, slot, theme};
use acdream_engine::game::{CombatKey, Command, SHORTCUTS};
use acdream_engine::net::messages::CombatMode;
use acdream_engine::viewer::WHOLE_PICTURE;
use egui::{Align2, Button, Color32, Rect, Response, Sense, Ui, Vec2, WidgetInfo};
use std::fmt;

const COLUMNS: u32 = 9;
const WIDTH: f32 = COLUMNS as f32 * (slot::SIDE + slot::GAP) - slot::GAP;
const BUTTON_SIDE: f32 = (WIDTH + slot::GAP) / (PAGES.len() + 2) as f32 - slot::GAP;
const EMBLEM_SIDE: f32 = 26.0;
const PAGES: [(Panel, Emblem); 8] = [
    (Panel::Inventory, Emblem::Pack),
    (Panel::Attributes, Emblem::Helm),
    (Panel::Skills, Emblem::Anvil),
    (Panel::Spells, Emblem::Book),
    (Panel::Fellowship, Emblem::Banner),
    (Panel::Allegiance, Emblem::Crown),
    (Panel::Map, Emblem::Map),
    (Panel::Options, Emblem::Cog),
];
/// These are in the menu of the last button.
const MORE_PAGES: &[(Panel, Emblem)] = &[
    (Panel::Enchantments, Emblem::Book),
    (Panel::Components, Emblem::Flask),
    (Panel::Crafting, Emblem::Hammer),
    (Panel::Friends, Emblem::Heart),
    (Panel::House, Emblem::House),
    (Panel::Contracts, Emblem::Seal),
    (Panel::Titles, Emblem::Medal),
    (Panel::Macro, Emblem::Swords),
    (Panel::Plugins, Emblem::Cog),
    (Panel::Help, Emblem::Scroll),
];

pub(super) fn show(context: &mut PanelContext<'_>) {
    let state = context.state;
    context.untitled_panel(Panel::Toolbar, WIDTH, |ui, context| {
        // The second row is shown when the first is full, or it has something in it.
        let is_used = |slot: u32| state.sheet.options().shortcut(slot).is_some_and(|guid| state.owns(guid));
        let has_more = (0..COLUMNS).all(is_used) || (COLUMNS..SHORTCUTS).any(is_used);
        let shown = if has_more { SHORTCUTS } else { COLUMNS };
        context.grid(ui, |ui, context| {
            for slot in 0..shown {
                shortcut(ui, context, slot);
            }
        });
        ui.horizontal(|ui| buttons(ui, context));
    });
}

fn buttons(ui: &mut Ui, context: &mut PanelContext<'_>) {
    let state = context.state;
    ui.spacing_mut().item_spacing.x = slot::GAP;
    let is_fighting = state.combat_mode() != CombatMode::NonCombat;
    let combat = button(ui, context, Emblem::Swords, &"Combat mode", is_fighting);
    if with_key(combat, context, &"Combat mode", Action::combat(CombatKey::Toggle)).clicked() {
        context.send(state.toggle_combat_mode());
    }
    for (panel, emblem) in PAGES {
        let name = fmt::from_fn(|f| write!(f, "{panel:?}"));
        let page = button(ui, context, emblem, &name, context.is_open(panel));
        if with_key(page, context, &name, Action::Toggle(panel)).clicked() {
            context.toggle(panel);
        }
    }
    let more = button(ui, context, Emblem::Dots, &"More panels", false).on_hover_text("More panels");
    egui::Popup::menu(&more).show(|ui| {
        for &(panel, emblem) in MORE_PAGES {
            let Some(texture) = context.ui_state.emblems.texture(context.ctx, emblem, EMBLEM_SIDE) else { continue };
            let picture = egui::Image::new((texture, Vec2::splat(EMBLEM_SIDE)));
            let entry = Button::new((picture, format!("{panel:?}"))).selected(context.is_open(panel));
            let key = context.settings.keys.first_key(Action::Toggle(panel)).map(String::from);
            if ui.add(entry.shortcut_text(key.unwrap_or_default())).clicked() {
                context.toggle(panel);
            }
        }
    });
}

fn button(
    ui: &mut Ui,
    context: &mut PanelContext<'_>,
    emblem: Emblem,
    name: &dyn fmt::Display,
    is_on: bool,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(BUTTON_SIDE), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(egui::Role::Button, true, is_on, name));
    let look = ui.style().interact_selectable(&response, is_on);
    let edge = if is_on { theme::GOLD } else { look.bg_stroke.color };
    ui.painter().rect(rect, 3, look.weak_bg_fill, (1.0, edge), egui::StrokeKind::Inside);
    if let Some(texture) = context.ui_state.emblems.texture(context.ctx, emblem, EMBLEM_SIDE) {
        let place = Rect::from_center_size(rect.center().round(), Vec2::splat(EMBLEM_SIDE));
        ui.painter().image(texture, place, WHOLE_PICTURE, Color32::WHITE);
    }
    response
}

fn with_key(button: Response, context: &PanelContext<'_>, name: &dyn fmt::Display, action: Action) -> Response {
    button.on_hover_ui(|ui| {
        ui.label(format!("{name} ({})", context.settings.keys.hint(action)));
    })
}

fn shortcut(ui: &mut Ui, context: &mut PanelContext<'_>, slot: u32) {
    let state = context.state;
    let item =
        state.sheet.options().shortcut(slot).filter(|guid| state.owns(*guid)).and_then(|guid| state.object(guid));
    let name = format!("Shortcut {}", slot + 1);
    let tile = match item {
        Some(item) => {
            context.tile(ui, slot::SIDE, &name, Some(Picture::of_item(&item.weenie)), state.is_worn(item.guid))
        }
        None => context.empty_slot(ui, &name),
    };
    if let Some(item) = item {
        context.decorate(ui, &tile, item);
    }
    if slot < COLUMNS {
        slot::mark(ui, &tile, Align2::LEFT_TOP, &(slot + 1).to_string());
    }
    if let Some(dropped) = slot::dropped_on(&tile).filter(|guid| state.owns(*guid)) {
        context.send(Command::SetShortcut { slot, item: Some(dropped) });
    }
    let Some(item) = item else {
        tile.on_hover_text("Drag an item here");
        return;
    };
    tile.context_menu(|ui| {
        context.command_button(ui, "Remove the shortcut", Command::SetShortcut { slot, item: None })
    });
    if tile.on_hover_ui(|ui| context.item_tooltip(ui, item)).clicked() {
        context.send(Command::Activate(item.guid));
    }
}
