//! A setting that is a path, which is typed or picked in the system's dialog.

use super::widgets;
use crate::background::{Pending, in_background};
use crate::typed_path::{self, LONGEST_PATH};
use egui::{Button, Ui};
use std::path::{Path, PathBuf};

const BUTTON_WIDTH: f32 = 92.0;

#[derive(Default)]
pub(super) struct PathField {
    /// What is being typed. At other times the field shows the path that is in use.
    draft: Option<String>,
    dialog: Option<Pending<Option<PathBuf>>>,
}

impl PathField {
    /// Returns whether the player has just set `path`, even to what it was. `usual` is shown while there is none.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        name: &str,
        path: &mut Option<PathBuf>,
        usual: Option<&Path>,
        browse: fn() -> Option<PathBuf>,
    ) -> bool {
        let closed = self.dialog.take_if(|dialog| dialog.get().is_some());
        let picked = closed.and_then(|dialog| dialog.get()?.clone());
        let mut is_set = picked.is_some();
        *path = picked.or(path.take());
        let in_use = || path.as_deref().or(usual).map(|path| path.display().to_string()).unwrap_or_default();
        let mut text = self.draft.take().unwrap_or_else(in_use);
        ui.horizontal(|ui| {
            let field = widgets::field(ui, &mut text, name, ui.available_width() - BUTTON_WIDTH, LONGEST_PATH);
            if field.lost_focus() {
                *path = typed_path::parse(&text);
                is_set = true;
            } else if field.has_focus() {
                self.draft = Some(text);
            }
            if ui.add_enabled(self.dialog.is_none(), Button::new("Browse…")).clicked() {
                self.dialog = Some(in_background(browse));
            }
        });
        is_set
    }
}
