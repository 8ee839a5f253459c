//! Lays out the viewer: thumbnails on the left, the subject in the middle, and its choices and record on the right.

use super::gallery::Gallery;
use super::inspector::Inspector;
use super::{Choices, Orbit, OverlayChoice, Subject};
use crate::dat::DataId;
use crate::land::Assets;
use egui::{CentralPanel, Panel, Ui};
use std::sync::Arc;

/// Going back reaches this many subjects.
const LONGEST_HISTORY: usize = 100;
const HELP: &str = "Choose a thumbnail, or type an id and press Enter.\n\nDrag to turn, drag with the right button to \
                    move, and use the wheel to zoom.\nClick a part for its record. Double-click to see all again.";

/// The panels for looking through the dats.
pub struct Viewer {
    /// What is drawn over every subject.
    pub overlays: OverlayChoice,
    assets: Arc<Assets>,
    gallery: Gallery,
    inspector: Option<Inspector>,
    history: Vec<(Subject, Choices, Option<Orbit>)>,
}

impl Viewer {
    pub fn new(assets: Arc<Assets>) -> Self {
        Self {
            overlays: OverlayChoice::default(),
            gallery: Gallery::new(assets.clone()),
            assets,
            inspector: None,
            history: Vec::new(),
        }
    }

    /// Gives a model one more name, to be shown and found by.
    pub fn add_name(&mut self, model: DataId, name: String) {
        self.gallery.names.entry(model).or_default().push(name);
    }

    /// Shows everything afresh if these are not the assets that it has, as after an overlay has changed.
    pub fn use_assets(&mut self, assets: &Arc<Assets>) {
        if !Arc::ptr_eq(&self.assets, assets) {
            self.assets = assets.clone();
            self.gallery.reload(assets.clone());
            if let Some(inspector) = &mut self.inspector {
                inspector.use_assets(assets);
            }
        }
    }

    /// Lets go of all that is on the device, which has failed.
    pub fn forget_pictures(&mut self) {
        self.gallery.reload(self.assets.clone());
        if let Some(inspector) = &mut self.inspector {
            inspector.forget_picture();
        }
    }

    /// Shows a subject as it usually is.
    pub fn open(&mut self, subject: Subject) {
        self.open_with(subject, Choices::default(), None);
    }

    /// Shows a subject with some choices, and from somewhere other than the usual place.
    pub fn open_with(&mut self, subject: Subject, choices: Choices, orbit: Option<Orbit>) {
        if self.history.len() == LONGEST_HISTORY {
            self.history.remove(0);
        }
        self.history.extend(self.inspector.take().map(|left| (left.subject, left.choices, left.orbit)));
        self.inspector.insert(Inspector::new(&self.assets, subject, choices)).orbit = orbit;
    }

    /// Fills the room that is left in `ui`.
    pub fn show(&mut self, ui: &mut Ui) {
        let current = self.inspector.as_ref().map(|inspector| inspector.subject.record);
        // These widths hold two columns of thumbnails, and three.
        let width = if ui.available_width() < 1100.0 { 235.0 } else { 335.0 };
        let gallery = Panel::left("gallery").default_size(width).min_size(200.0);
        let mut chosen = gallery.show(ui, |ui| self.gallery.show(ui, current)).inner;
        let mut is_going_back = false;
        if let Some(inspector) = &mut self.inspector {
            let side = Panel::right("record").default_size(310.0).min_size(290.0);
            chosen = side.show(ui, |ui| inspector.show_side(ui, &mut self.overlays)).inner.or(chosen);
            Panel::bottom("timeline").show(ui, |ui| {
                ui.horizontal(|ui| {
                    is_going_back = ui.add_enabled(!self.history.is_empty(), egui::Button::new("Back")).clicked();
                    inspector.show_timeline(ui, self.overlays);
                });
            });
            CentralPanel::no_frame().show(ui, |ui| inspector.show_picture(ui, self.overlays));
        } else {
            CentralPanel::default_margins().show(ui, |ui| ui.centered_and_justified(|ui| ui.weak(HELP)));
        }
        if let Some((subject, choices, orbit)) = self.history.pop_if(|_| is_going_back) {
            self.inspector = None;
            self.open_with(subject, choices, orbit);
            ui.ctx().request_repaint();
        } else if let Some(record) = chosen.filter(|record| Some(*record) != current) {
            self.open(record.into());
            ui.ctx().request_repaint();
        }
    }
}
