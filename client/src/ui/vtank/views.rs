//! The windows that a meta makes.

use super::remote::Remote;
use crate::settings::Panel;
use crate::ui::{PanelContext, theme};
use acdream_engine::script::vtank::MetaView;
use egui::{Button, Color32, Label, Rect, RichText, Sense, Ui, UiBuilder, vec2};
use std::sync::Arc;

/// Enough for a title and the button that closes it.
const LEAST_WIDTH: f32 = 120.0;

#[derive(Default)]
pub(super) struct Views {
    shown: Arc<Vec<MetaView>>,
    /// One for each view.
    panels: Vec<Panel>,
}

impl Views {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>, remote: &Remote) {
        if !Arc::ptr_eq(&self.shown, &remote.shown.views) {
            self.shown = remote.shown.views.clone();
            // No plugin's name has a space in it.
            let panels: Vec<_> =
                self.shown.iter().map(|view| Panel::of_plugin(&format!("meta {}", view.name))).collect();
            for panel in panels.iter().filter(|panel| !self.panels.contains(panel)) {
                context.settings.layout.entry(*panel).or_default().open = true;
            }
            self.panels = panels;
        }
        for (view, panel) in self.shown.iter().zip(&self.panels) {
            let width = (view.width as f32).max(LEAST_WIDTH);
            context.page(*panel, &view.title, width, |ui, _| controls(ui, view, remote));
        }
    }

    /// Brings back the views that the player has closed.
    pub(super) fn switches(&self, ui: &mut Ui, context: &mut PanelContext<'_>) {
        for (view, panel) in self.shown.iter().zip(&self.panels) {
            if !context.is_open(*panel) && ui.button(format!("Show {}", view.title)).clicked() {
                context.toggle(*panel);
            }
        }
    }
}

fn controls(ui: &mut Ui, view: &MetaView, remote: &Remote) {
    let (whole, _) = ui.allocate_exact_size(vec2(view.width as f32, view.height as f32), Sense::hover());
    for (index, control) in view.controls.iter().enumerate().filter(|(_, control)| control.is_visible) {
        let corner = whole.min + vec2(control.left as f32, control.top as f32);
        let rect = Rect::from_min_size(corner, vec2(control.width as f32, control.height as f32));
        let color = control.color.map_or(theme::PARCHMENT, |[red, green, blue]| Color32::from_rgb(red, green, blue));
        let text = RichText::new(&control.text).color(color);
        // As in VirindiTank, a control does not make its view larger.
        let mut place = ui.new_child(UiBuilder::new().id_salt(index).max_rect(rect));
        place.shrink_clip_rect(whole);
        place.spacing_mut().button_padding = vec2(1.0, 0.0);
        if !control.is_button {
            place.add(Label::new(text).truncate());
        } else if place.add_sized(rect.size(), Button::new(text).small().truncate()).clicked() {
            let name = view.name.clone();
            remote.request(move |player| player.click(&name, index));
        }
    }
}
