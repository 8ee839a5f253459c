//! One subject in the viewer: its picture, its timeline, its choices and its record.

use super::controls::{self, Controls};
use super::record_panel::RecordPanel;
use super::textures::{paint_within, texture_of};
use super::{
    Choices, Dressed, Figure, FigureContent, Orbit, OverlayChoice, Pick, RecordKey, Stage, Subject, flat_picture, theme,
};
use crate::dat::DatKind;
use crate::land::Assets;
use egui::{PointerButton, Sense, TextureHandle, Ui, WidgetInfo};
use glam::Vec2;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const DEGREES_A_POINT: f32 = 0.4;
/// The wheel must turn by this many points to halve the camera's distance.
const POINTS_A_HALVING: f32 = 200.0;
/// After a longer frame, in seconds, the rest of the lost time is skipped.
const LONGEST_FRAME: f32 = 0.25;

enum Shown {
    Stage(Arc<Mutex<Stage>>),
    /// The picture goes to the device when it is first painted.
    Flat(image::RgbaImage, Option<TextureHandle>),
    Nothing,
}

pub(super) struct Inspector {
    pub subject: Subject,
    pub choices: Choices,
    /// With none, it is the subject's usual one.
    pub orbit: Option<Orbit>,
    assets: Arc<Assets>,
    shown: Shown,
    /// Why the subject, or the latest choice, cannot be shown.
    problem: Option<String>,
    controls: Option<Controls>,
    /// That of the part that is picked, or else of the subject.
    record: RecordPanel,
    pick: Option<Pick>,
    time: f32,
    is_playing: bool,
}

fn locked(stage: &Mutex<Stage>) -> MutexGuard<'_, Stage> {
    stage.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Inspector {
    pub(super) fn new(assets: &Arc<Assets>, subject: Subject, choices: Choices) -> Self {
        let mut inspector = Self {
            record: RecordPanel::new(assets.dats(), subject.record),
            subject,
            choices,
            orbit: None,
            assets: assets.clone(),
            shown: Shown::Nothing,
            problem: None,
            controls: None,
            pick: None,
            time: 0.0,
            is_playing: true,
        };
        inspector.build();
        inspector
    }

    /// Shows the same from other dats, or from changed ones.
    pub(super) fn use_assets(&mut self, assets: &Arc<Assets>) {
        if !Arc::ptr_eq(&self.assets, assets) {
            self.assets = assets.clone();
            self.shown = Shown::Nothing;
            self.set_pick(None);
            self.build();
        }
    }

    pub(super) fn forget_picture(&mut self) {
        if let Shown::Flat(_, texture) = &mut self.shown {
            *texture = None;
        }
    }

    /// A choice that does not fit leaves the last picture in place.
    fn build(&mut self) {
        match self.load() {
            Ok(shown) => {
                self.shown = shown;
                self.problem = None;
            }
            Err(error) => self.problem = Some(format!("{error:#}")),
        }
    }

    fn load(&mut self) -> anyhow::Result<Shown> {
        let record = self.subject.record;
        if !Stage::KINDS.contains(&record.kind) {
            let picture = flat_picture(&self.assets, &record.read(self.assets.dats())?)?;
            return Ok(picture.map_or(Shown::Nothing, |picture| Shown::Flat(picture, None)));
        }
        if record.kind.dat() != DatKind::Cell {
            // A subject that cannot be shown yet may only need a body.
            self.controls.get_or_insert_default();
        }
        let stage = Stage::new(&self.assets, &self.subject, &self.choices)?;
        self.controls = stage.actor().map(|actor| Controls::of(actor, record.kind));
        Ok(Shown::Stage(Arc::new(Mutex::new(stage))))
    }

    fn set_pick(&mut self, pick: Option<Pick>) {
        let record = pick.as_ref().map_or(self.subject.record, |pick| pick.record);
        self.record = RecordPanel::new(self.assets.dats(), record);
        self.pick = pick;
    }

    /// The choices, the overlays and the record. Returns the record whose link was clicked.
    pub(super) fn show_side(&mut self, ui: &mut Ui, overlays: &mut OverlayChoice) -> Option<RecordKey> {
        if let Some(controls) = &mut self.controls {
            let before = self.choices.clone();
            controls.show(ui, &mut self.choices);
            if self.choices != before {
                if self.choices.motion != before.motion || self.choices.script != before.script {
                    self.time = 0.0;
                }
                self.set_pick(None);
                self.build();
            }
        }
        if let Some(problem) = &self.problem {
            ui.colored_label(theme::BAD, problem);
        }
        if matches!(self.shown, Shown::Stage(_)) {
            controls::show_overlays(ui, overlays);
            ui.separator();
        }
        let mut followed = None;
        if let Some(pick) = &self.pick {
            ui.colored_label(theme::GOLD, &pick.label);
            let links = [Some(pick.record), pick.model.filter(|model| *model != pick.record)];
            for record in links.into_iter().chain([RecordKey::of_id(pick.surface.untyped())]).flatten() {
                if ui.link(format!("Open {record}")).clicked() {
                    followed = Some(record);
                }
            }
        }
        self.record.show(ui, self.assets.dats()).or(followed)
    }

    /// Play and pause, the time, and a button that copies the command for the same picture.
    pub(super) fn show_timeline(&mut self, ui: &mut Ui, overlays: OverlayChoice) {
        let Shown::Stage(stage) = &self.shown else { return };
        let stage = locked(stage);
        let duration = stage.duration();
        // The command could not say what a server has added.
        if self.subject.dressed == Dressed::default()
            && ui.button("Copy command").on_hover_text("The datview command that draws this picture").clicked()
        {
            let orbit = self.orbit.unwrap_or(stage.usual_orbit());
            let options = controls::as_options(&self.choices, overlays);
            let id = self.subject.record.id;
            ui.ctx().copy_text(format!(
                "datview render {id}{options} --camera {orbit} --time {:.2} -o {id}.png",
                self.time
            ));
        }
        if duration == 0.0 {
            self.time = 0.0;
            return;
        }
        let button = ui.button(if self.is_playing { "Pause" } else { "Play" });
        button.surrender_focus();
        self.is_playing ^= button.clicked();
        ui.spacing_mut().slider_width = (ui.available_width() - 80.0).max(20.0);
        let mut time = self.time.min(duration);
        let slider = ui.add(egui::Slider::new(&mut time, 0.0..=duration).fixed_decimals(2).suffix(" s"));
        if slider.changed() && (slider.is_pointer_button_down_on() || slider.has_focus() || slider.clicked()) {
            self.is_playing = false;
        }
        if self.is_playing {
            self.time = (self.time + ui.input(|input| input.stable_dt).min(LONGEST_FRAME)) % duration;
            ui.ctx().request_repaint();
        } else {
            self.time = time;
        }
    }

    /// The picture, which the mouse turns, moves and picks from.
    pub(super) fn show_picture(&mut self, ui: &mut Ui, overlays: OverlayChoice) {
        let size = ui.available_size().max(egui::Vec2::splat(1.0));
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, "Picture"));
        ui.painter().rect_filled(rect, 0.0, theme::INSET);
        let shared = match &mut self.shown {
            Shown::Stage(stage) => stage.clone(),
            Shown::Flat(picture, texture) => {
                let texture =
                    texture.get_or_insert_with(|| texture_of(ui.ctx(), picture, egui::TextureOptions::NEAREST));
                return paint_within(ui, texture, rect);
            }
            Shown::Nothing => return,
        };
        let mut stage = locked(&shared);
        stage.seek(self.time);
        let aspect = rect.aspect_ratio();
        let mut orbit = self.orbit.unwrap_or(stage.usual_orbit());
        let camera = stage.camera(&orbit, aspect);
        let drag = Vec2::new(response.drag_delta().x, response.drag_delta().y);
        if response.dragged_by(PointerButton::Primary) {
            orbit = orbit.turned(drag.x * DEGREES_A_POINT, drag.y * DEGREES_A_POINT);
        } else if response.dragged() {
            orbit.pan(&camera, drag / rect.height());
        }
        let wheel = if response.hovered() { ui.input(|input| input.smooth_scroll_delta().y) } else { 0.0 };
        if wheel != 0.0 {
            orbit.zoom(&camera, (-wheel / POINTS_A_HALVING).exp2());
        }
        self.orbit = Some(if response.double_clicked() { stage.usual_orbit() } else { orbit });
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            let share = (pointer - rect.min) / rect.size();
            self.set_pick(stage.pick(camera.eye, camera.ray(aspect, Vec2::new(share.x, share.y))));
            ui.ctx().request_repaint();
        }
        let mut lines = stage.overlay_lines(overlays);
        lines.extend(self.pick.iter().flat_map(|pick| stage.box_around(pick)));
        let camera = stage.camera(&orbit, aspect);
        Figure { id: response.id, camera, content: FigureContent::Stage(shared.clone(), lines) }.paint(ui, rect);
    }
}
