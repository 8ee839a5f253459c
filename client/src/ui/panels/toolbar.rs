//! The buttons that open panels, and the shortcuts to items.

use crate::input::{Action, CombatAction};
use crate::settings::Panel;
use crate::ui::{PanelContext, slot};
use acdream_engine::game::{Command, SHORTCUTS};
use acdream_engine::land::Icon;
use acdream_engine::net::messages::CombatMode;
use egui::{Align2, Button, RichText, Ui, vec2};

const COLUMNS: u32 = 9;
const WIDTH: f32 = COLUMNS as f32 * (slot::SIDE + slot::GAP) - slot::GAP;
const PAGES: [(Panel, &str); 11] = [
    (Panel::Inventory, "⛃"),
    (Panel::Attributes, "♟"),
    (Panel::Skills, "⚒"),
    (Panel::Spells, "✴"),
    (Panel::Components, "⚗"),
    (Panel::Fellowship, "⚑"),
    (Panel::Allegiance, "♛"),
    (Panel::Friends, "♥"),
    (Panel::Map, "☸"),
    (Panel::Options, "⚙"),
    (Panel::Help, "?"),
];

pub(super) fn show(context: &mut PanelContext<'_>) {
    let state = context.state;
    context.untitled_panel(Panel::Toolbar, WIDTH, |ui, context| {
        // The second row is shown when the first is full, or it has something in it.
        let is_used = |slot: u32| state.sheet.options().shortcut(slot).is_some_and(|guid| state.owns(guid));
        let has_more = (0..COLUMNS).all(is_used) || (COLUMNS..SHORTCUTS).any(is_used);
        let shown = if has_more { SHORTCUTS } else { COLUMNS };
        slot::grid(ui, |ui| {
            for slot in 0..shown {
                shortcut(ui, context, slot);
            }
        });
        slot::grid(ui, |ui| {
            let is_fighting = state.combat_mode() != CombatMode::NonCombat;
            if button(ui, context, "⚔", "Combat mode", Action::Combat(CombatAction::Toggle), is_fighting) {
                context.send(state.toggle_combat_mode());
            }
            for (panel, glyph) in PAGES {
                if button(ui, context, glyph, &format!("{panel:?}"), Action::Toggle(panel), context.is_open(panel)) {
                    context.toggle(panel);
                }
            }
        });
    });
}

fn button(ui: &mut Ui, context: &PanelContext<'_>, glyph: &str, name: &str, action: Action, is_on: bool) -> bool {
    ui.spacing_mut().button_padding = vec2(0.0, 0.0);
    let button = ui.add(Button::new(RichText::new(glyph).size(16.0)).selected(is_on).min_size(vec2(26.4, 26.0)));
    let tooltip = |ui: &mut Ui| {
        ui.label(format!("{name} ({})", context.settings.keys.hint(action)));
    };
    button.accessible_name(name).on_hover_ui(tooltip).clicked()
}

fn shortcut(ui: &mut Ui, context: &mut PanelContext<'_>, slot: u32) {
    let state = context.state;
    let item =
        state.sheet.options().shortcut(slot).filter(|guid| state.owns(*guid)).and_then(|guid| state.object(guid));
    let name = format!("Shortcut {}", slot + 1);
    let tile = match item {
        Some(item) => context.tile(ui, slot::SIDE, &name, Some(Icon::of_item(&item.weenie)), state.is_worn(item.guid)),
        None => context.empty_slot(ui, &name),
    };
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
    if tile.on_hover_text(item.full_name()).clicked() {
        context.send(Command::Activate(item.guid));
    }
}
