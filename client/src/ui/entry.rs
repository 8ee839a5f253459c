//! Controls that give commands: a line to type in with its buttons, a box to tick, and a place to go to.

use super::{PanelContext, widgets};
use crate::places::Place;
use acdream_engine::game::{Command, LONGEST_LINE, place_in_words};
use acdream_engine::space::Position;
use egui::{Align, Layout, Ui, vec2};

/// A button's label, and the command that it makes of the text.
pub(super) type Sender<'a> = (&'a str, &'a dyn Fn(String) -> Command);

impl PanelContext<'_> {
    /// Enter does as the first button. The line is emptied when it is sent.
    pub(super) fn entry(&mut self, ui: &mut Ui, text: &mut String, hint: &str, buttons: &[Sender<'_>]) {
        let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
        let is_ready = !text.trim().is_empty();
        let mut chosen = None;
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            for button in buttons.iter().rev() {
                if ui.add_enabled(is_ready, egui::Button::new(button.0)).clicked() {
                    chosen = Some(button);
                }
            }
            if widgets::is_entered(&widgets::field(ui, text, hint, f32::INFINITY, LONGEST_LINE)) && is_ready {
                chosen = buttons.first();
            }
        });
        if let Some((_, command)) = chosen {
            self.send(command(std::mem::take(text).trim().into()));
        }
    }

    /// Points the arrow at a position, such as coordinates that were clicked in chat.
    pub(super) fn set_destination(&mut self, position: Position) {
        self.ui_state.map.destination = Some(Place::unnamed(position, &self.state.tables.assets));
    }

    /// Names a place. A click points the map's arrow at it.
    pub(super) fn destination_button(&mut self, ui: &mut Ui, place: Position) {
        if ui.button(place_in_words(&place)).on_hover_text("Point the arrow there").clicked() {
            self.set_destination(place);
        }
    }

    /// A box that shows what the server has, and asks for the other state when it is clicked.
    pub(super) fn command_checkbox(
        &mut self,
        ui: &mut Ui,
        label: &str,
        mut is_on: bool,
        command: impl FnOnce(bool) -> Command,
    ) {
        if ui.checkbox(&mut is_on, label).changed() {
            self.send(command(is_on));
        }
    }
}

/// Notices when a panel, or another of its tabs, comes into sight, so that what it shows can be asked for once.
pub(super) struct ShownTab<T>(Option<T>);

impl<T> Default for ShownTab<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Copy + PartialEq> ShownTab<T> {
    /// Gives `shown` if it was not shown in the last frame.
    pub(super) fn newly(&mut self, shown: Option<T>) -> Option<T> {
        let before = std::mem::replace(&mut self.0, shown);
        shown.filter(|_| shown != before)
    }
}
