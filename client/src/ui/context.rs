//! What every panel is handed, and where panels lie on the screen.

use super::{UiRequest, icons::Icons, theme, widgets};
use crate::settings::{Panel, Settings};
use acdream_engine::game::{Command, GameState};
use acdream_engine::render::Quality;
use acdream_engine::space::Guid;
use egui::{Align2, Area, Context, Id, Rect, Sense, Ui, Vec2, vec2};

const MARGIN: f32 = 8.0;
/// What a panel's border and title take of its height.
const TRIM: f32 = 64.0;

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
    /// The panel that is being dragged, and how far it has come.
    dragging: Option<(Panel, Vec2)>,
    /// The panels that were shown with a button to close them.
    closable: Vec<Panel>,
}

/// What a panel needs for one frame: the game's state to read, and a way to send commands.
pub(super) struct PanelContext<'a> {
    pub ctx: &'a Context,
    pub state: GameState<'a>,
    pub settings: &'a mut Settings,
    pub ui_state: &'a mut UiState,
    /// The panels that could be closed in the last frame.
    were_closable: Vec<Panel>,
    /// The panel that the close key closes in this frame.
    closing: Option<Panel>,
}

/// The corner or edge that a panel keeps to, and how far from it.
fn default_place(panel: Panel) -> (Align2, Vec2) {
    use Panel::*;
    let (anchor, [x, y]) = match panel {
        Vitals => (Align2::LEFT_TOP, [0.0, 0.0]),
        Target => (Align2::CENTER_TOP, [0.0, 0.0]),
        Radar => (Align2::RIGHT_TOP, [0.0, 0.0]),
        Chat => (Align2::LEFT_BOTTOM, [0.0, 0.0]),
        Combat => (Align2::CENTER_BOTTOM, [26.0, 0.0]),
        Toolbar => (Align2::RIGHT_BOTTOM, [0.0, 0.0]),
        Inventory => (Align2::RIGHT_TOP, [0.0, 184.0]),
        Attributes | Skills | Spells | Components | Fellowship | Allegiance | Friends => {
            (Align2::LEFT_TOP, [0.0, 108.0])
        }
        Map | Options | Help => (Align2::CENTER_TOP, [-4.0, 70.0]),
        Examine => (Align2::LEFT_TOP, [24.0, 132.0]),
        // Things are dragged between these and the inventory, so they leave room for it.
        Container | Vendor | Trade | Salvage | Book => (Align2::CENTER_TOP, [-104.0, 184.0]),
        Split | Question => (Align2::CENTER_CENTER, [0.0, -40.0]),
    };
    (anchor, vec2(x, y) - anchor.to_sign() * MARGIN)
}

fn id_of(panel: Panel) -> Id {
    Id::unique(("panel", panel as u8))
}

impl<'a> PanelContext<'a> {
    pub(super) fn new(
        ctx: &'a Context,
        state: GameState<'a>,
        settings: &'a mut Settings,
        ui_state: &'a mut UiState,
    ) -> Self {
        Self { ctx, state, settings, were_closable: std::mem::take(&mut ui_state.closable), ui_state, closing: None }
    }

    pub(super) fn request(&mut self, request: UiRequest) {
        self.ui_state.requests.push(request);
    }

    pub(super) fn send(&mut self, command: Command) {
        self.request(UiRequest::Game(command));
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

    pub(super) fn is_open(&self, panel: Panel) -> bool {
        self.settings.layout.get(&panel).is_some_and(|placement| placement.open)
    }

    /// Opens or closes a panel. Opening one closes any other that is in the same place.
    pub(super) fn toggle(&mut self, panel: Panel) {
        let own = self.settings.layout.entry(panel).or_default();
        own.open = !own.open;
        if !own.open {
            return;
        }
        let place = (default_place(panel), own.moved);
        for (other, placement) in &mut self.settings.layout {
            if *other != panel && (default_place(*other), placement.moved) == place {
                placement.open = false;
            }
        }
    }

    /// Closes the frontmost panel, and returns whether there was one. Panels that an object opened, such as a shop, go
    /// before those that the player opened.
    pub(super) fn close_frontmost(&mut self) -> bool {
        let depth =
            |panel: &Panel| self.ctx.memory(|memory| memory.layer_ids().position(|layer| layer.id == id_of(*panel)));
        self.closing = self.were_closable.iter().copied().max_by_key(|panel| (!self.is_open(*panel), depth(panel)));
        self.closing.is_some()
    }

    /// A panel with no title, which can be dragged by any bare part of it.
    pub(super) fn untitled_panel(&mut self, panel: Panel, width: f32, contents: impl FnOnce(&mut Ui, &mut Self)) {
        self.place(panel, |ui, context| theme::framed(ui, width, 8, |ui| contents(ui, context)));
    }

    /// Shows `contents` where the panel lies, with no frame, and lets the player drag it.
    pub(super) fn place(&mut self, panel: Panel, contents: impl FnOnce(&mut Ui, &mut Self)) {
        let ctx = self.ctx;
        let (anchor, offset) = default_place(panel);
        let [x, y] =
            self.settings.layout.get(&panel).map(|placement| placement.moved.map(f32::from)).unwrap_or_default();
        let drag = self.ui_state.dragging.take_if(|(dragged_panel, _)| *dragged_panel == panel);
        let dragged = drag.map_or(Vec2::ZERO, |(_, distance)| distance);
        let area =
            Area::new(id_of(panel)).anchor(anchor, offset + vec2(x, y) + dragged).sense(Sense::CLICK | Sense::DRAG);
        let response = area.accessible_name(format!("{panel:?} panel")).show(ctx, |ui| contents(ui, self)).response;
        if response.dragged() {
            self.ui_state.dragging = Some((panel, dragged + response.drag_delta()));
        } else if response.drag_stopped() {
            let usual: Rect = anchor.align_size_within_rect(response.rect.size(), ctx.content_rect()).translate(offset);
            let moved = (response.rect.min - usual.min).round();
            self.settings.layout.entry(panel).or_default().moved = [moved.x as i16, moved.y as i16];
        }
    }

    /// A panel with a title. Returns whether the player has closed it.
    pub(super) fn window(
        &mut self,
        panel: Panel,
        title: &str,
        width: f32,
        contents: impl FnOnce(&mut Ui, &mut Self),
    ) -> bool {
        let mut is_closed = self.closing == Some(panel);
        self.ui_state.closable.push(panel);
        self.untitled_panel(panel, width, |ui, context| {
            is_closed |= widgets::title(ui, title);
            widgets::scroll(ui, "whole", context.ctx.content_rect().height() - TRIM, |ui| contents(ui, context));
        });
        is_closed
    }

    /// A panel that a key or the toolbar opens, and that is open again at the next start.
    pub(super) fn page(&mut self, panel: Panel, title: &str, width: f32, contents: impl FnOnce(&mut Ui, &mut Self)) {
        if self.is_open(panel) && self.window(panel, title, width, contents) {
            self.toggle(panel);
        }
    }
}
