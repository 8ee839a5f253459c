//! What the window knows of the plugins, which any panel may ask.

use super::theme;
use crate::input::Chord;
use crate::settings::Panel;
use acdream_engine::script::plugin::{Layer, PluginLink, PluginRequest, PluginView, Shape};
use acdream_engine::space::Guid;
use acdream_engine::world::WorldObject;
use egui::Ui;
use std::sync::Arc;

/// The window's side of the plugins. A replay has none.
#[derive(Default)]
pub(super) struct PluginState {
    pub link: Option<PluginLink>,
    pub view: Arc<PluginView>,
    /// One for each of the view's panels.
    pub panels: Vec<Panel>,
    /// The panels that the plugins were last told are open.
    pub open: Option<Vec<Arc<str>>>,
    /// The item whose tooltip was last shown, and in which frame.
    described: Option<(Guid, u64)>,
    /// The field that is being typed in, with its text. The plugin's own copy is a tick or two behind.
    pub draft: Option<(egui::Id, String)>,
}

impl PluginState {
    pub(super) fn connected_to(link: Option<PluginLink>) -> Self {
        Self { link, ..Self::default() }
    }

    pub(super) fn send(&self, request: PluginRequest) {
        if let Some(link) = &self.link {
            link.send(request);
        }
    }

    /// Hands a key that the player has not bound to the plugin that wants it. Says whether there is one.
    pub(super) fn press(&self, chord: Chord) -> bool {
        let mut hotkeys = self.view.listings.iter().flat_map(|listing| &listing.hotkeys);
        let Some((keys, _)) = hotkeys.find(|(keys, _)| keys.parse() == Ok(chord)) else { return false };
        self.send(PluginRequest::Hotkey(keys.clone()));
        true
    }

    pub(super) fn shapes(&self, layer: Layer) -> impl Iterator<Item = &Shape> {
        self.view.shapes(layer)
    }

    /// Adds the plugins' lines to an item's tooltip. They are asked for each time that it comes up.
    pub(super) fn tooltip(&mut self, ui: &mut Ui, item: &WorldObject) {
        let frame = ui.ctx().cumulative_frame_nr();
        let last = self.described.replace((item.guid, frame));
        if last.is_none_or(|(described, shown_in)| described != item.guid || shown_in + 1 < frame) {
            self.send(PluginRequest::Tooltip(item.guid));
        }
        for (_, lines) in self.view.tooltip.iter().filter(|(described, _)| *described == item.guid) {
            for line in lines {
                ui.colored_label(theme::GOOD, line);
            }
        }
    }
}
