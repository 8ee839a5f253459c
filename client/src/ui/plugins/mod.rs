//! What plugins show, and the player's list of them. A frame draws what they last published, and never calls Lua.

mod color;
mod list;
mod panel;
mod shapes;
mod table;

pub(super) use list::acting_switch;
pub(super) use shapes::{hideable_lines, paint_flat, paint_world};

use super::PanelContext;
use crate::settings::{Panel, Placement};
use acdream_engine::script::plugin::{PluginLink, PluginRequest};
use std::sync::Arc;

pub(super) fn show(context: &mut PanelContext<'_>) {
    if let Some(link) = context.ui_state.plugins.link.clone() {
        follow(context, &link);
    }
    let view = context.ui_state.plugins.view.clone();
    list::show(context, &view);
    let mut open = Vec::new();
    for (index, shown) in view.panels.iter().enumerate() {
        let panel = context.ui_state.plugins.panels[index];
        let first_place = Placement { open: shown.starts_open, ..Placement::default() };
        if context.settings.layout.entry(panel).or_insert(first_place).open {
            open.push(shown.name.clone());
            context.page(panel, &shown.title, shown.width, |ui, context| panel::show(ui, context, shown));
        }
    }
    let plugins = &mut context.ui_state.plugins;
    if plugins.open.as_ref() != Some(&open) {
        plugins.send(PluginRequest::ShowPanels(open.clone()));
        plugins.open = Some(open);
    }
}

/// Takes in the latest view, and opens and closes the panels that plugins have asked to.
fn follow(context: &mut PanelContext<'_>, link: &PluginLink) {
    let view = link.view();
    let plugins = &mut context.ui_state.plugins;
    if Arc::ptr_eq(&view, &plugins.view) {
        return;
    }
    plugins.panels = view.panels.iter().map(|panel| Panel::of_plugin(&panel.name)).collect();
    plugins.view = view;
    for (name, change) in link.take_panel_changes() {
        let placement = context.settings.layout.entry(Panel::of_plugin(&name)).or_default();
        placement.open = change.applied_to(placement.open);
    }
}
