//! What every panel is handed.

use super::{
    UiRequest, emblems::Emblems, icons::Icons, layout::Layout, map_memory::MapMemory, plugin_state::PluginState,
    widgets,
};
use crate::settings::Settings;
use acdream_engine::game::{Command, GameState, Ingredient};
use acdream_engine::net::messages::CharacterOption;
use acdream_engine::render::Quality;
use acdream_engine::script::plugin::{Layer, Shape};
use acdream_engine::space::Guid;
use egui::{Context, Ui};
use std::collections::BTreeSet;

/// What the panels share from frame to frame.
#[derive(Default)]
pub(super) struct UiState {
    pub icons: Icons,
    pub requests: Vec<UiRequest>,
    /// The stack that the player is splitting.
    pub splitting: Option<Guid>,
    /// A player whom the chat box is to begin a tell to.
    pub telling: Option<String>,
    /// What the device can keep up with, once there is one.
    pub usual_quality: Option<Quality>,
    pub emblems: Emblems,
    pub layout: Layout,
    pub plugins: PluginState,
    /// The macro's route near the player, while it is recorded or looked at.
    pub route_shapes: Vec<Shape>,
    pub map: MapMemory,
    /// The items that have been picked with Ctrl or Shift, to be moved together.
    pub picked: Vec<Guid>,
    /// The item whose menu was opened last.
    pub item_with_menu: Option<Guid>,
    /// The items that a tooltip or a search has asked about.
    pub appraised: BTreeSet<Guid>,
    /// The items that are ticked in the open shop.
    pub for_sale: BTreeSet<Guid>,
    /// A vendor, and the items that are to be ticked once its shop is open.
    pub brought_to_vendor: Option<(Guid, Vec<Guid>)>,
    /// A player, and the items that are to be offered once the trade with that player is open.
    pub brought_to_trade: Option<(Guid, Vec<Guid>)>,
    pub craft_tool: Option<Ingredient>,
    pub craft_target: Option<Ingredient>,
}

impl UiState {
    /// What plugins draw on a layer, and the macro's route.
    pub(super) fn shapes(&self, layer: Layer) -> impl Iterator<Item = &Shape> {
        self.plugins.shapes(layer).chain(&self.route_shapes)
    }

    /// Forgets what belonged to the character that was being played.
    pub(super) fn forget_items(&mut self) {
        self.picked.clear();
        self.appraised.clear();
        self.for_sale.clear();
        self.craft_tool = None;
        self.craft_target = None;
    }
}

/// What a panel needs for one frame: the game's state to read, and a way to send commands.
pub(super) struct PanelContext<'a> {
    pub ctx: &'a Context,
    pub state: GameState<'a>,
    pub settings: &'a mut Settings,
    pub ui_state: &'a mut UiState,
}

impl<'a> PanelContext<'a> {
    pub(super) fn new(
        ctx: &'a Context,
        state: GameState<'a>,
        settings: &'a mut Settings,
        ui_state: &'a mut UiState,
    ) -> Self {
        ui_state.layout.begin_frame();
        ui_state.icons.begin_frame();
        Self { ctx, state, settings, ui_state }
    }

    pub(super) fn request(&mut self, request: UiRequest) {
        self.ui_state.requests.push(request);
    }

    pub(super) fn send(&mut self, command: Command) {
        self.request(UiRequest::Game(command));
    }

    /// Whether one of the options that the server keeps is switched on.
    pub(super) fn has_option(&self, option: CharacterOption) -> bool {
        self.state.sheet.options().has(option)
    }

    /// A button that sends a command.
    pub(super) fn command_button(&mut self, ui: &mut Ui, label: &str, command: Command) {
        self.optional_button(ui, label, Some(command));
    }

    /// A button that sends a command, and is disabled if there is none.
    pub(super) fn optional_button(&mut self, ui: &mut Ui, label: &str, command: Option<Command>) {
        let is_clicked = ui.add_enabled(command.is_some(), egui::Button::new(label)).clicked();
        if is_clicked && let Some(command) = command {
            self.send(command);
        }
    }

    /// A button that asks before it sends its command, for what cannot be undone.
    pub(super) fn confirm_button(&mut self, ui: &mut Ui, label: &str, warning: &str, command: Command) {
        if widgets::confirm(ui, label, warning, &command) {
            self.send(command);
        }
    }
}
