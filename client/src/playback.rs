//! The controls of a replay: a timeline, pause, speed, and a camera that flies.

use crate::chase_camera::ChaseCamera;
use crate::input::Keys;
use crate::ui::widgets;
use acdream_engine::driver::{Progress, Session};
use acdream_engine::render::Camera;
use acdream_engine::space::{Frame, Position, heading_along};
use egui::{Align2, Ui};
use glam::{Quat, Vec3};
use std::time::Duration;
use winit::keyboard::KeyCode::{self, *};

const METRES_PER_SECOND: f32 = 10.0;
/// The free camera flies this many times faster while Shift is held.
const SHIFT_SPEED_FACTOR: f32 = 6.0;
const TURN_DEGREES_PER_SECOND: f32 = 100.0;
const MAX_TILT: f32 = 89.0;
const SKIP: Duration = Duration::from_secs(10);
const WIDTH: f32 = 350.0;
const HINT: &str = "Space pauses · [ ] speed · , . skip 10 s · F frees the camera";
const FREE_HINT: &str = "W S A D fly · E Q rise and sink · arrows or a drag look · F follows again";

/// A camera that flies through walls. Its angles are in degrees.
struct FreeCamera {
    eye: Position,
    heading: f32,
    tilt: f32,
}

pub(crate) struct Playback {
    speed: f32,
    is_paused: bool,
    is_free: bool,
    free_camera: Option<FreeCamera>,
    /// The replay stands still while its timeline is held.
    is_dragging: bool,
    /// Where the timeline's handle is, as of the last frame or key.
    time: Duration,
    /// The moment that the session is yet to be sent to.
    sought: Option<Duration>,
    /// The speed that the session has.
    applied_speed: f32,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            speed: 1.0,
            is_paused: false,
            is_free: false,
            free_camera: None,
            is_dragging: false,
            time: Duration::ZERO,
            sought: None,
            applied_speed: 1.0,
        }
    }
}

impl Playback {
    pub(crate) fn press(&mut self, key: KeyCode) {
        match key {
            Space => self.is_paused = !self.is_paused,
            BracketLeft => self.speed = (self.speed / 2.0).max(Session::SLOWEST),
            BracketRight => self.speed = (self.speed * 2.0).min(Session::FASTEST),
            Comma => self.seek(self.time.saturating_sub(SKIP)),
            Period => self.seek(self.time + SKIP),
            KeyF => {
                self.is_free = !self.is_free;
                self.free_camera = None;
            }
            _ => {}
        }
    }

    fn seek(&mut self, time: Duration) {
        self.time = time;
        self.sought = Some(time);
    }

    fn wanted_speed(&self) -> f32 {
        if self.is_paused || self.is_dragging { 0.0 } else { self.speed }
    }

    /// Tells the session what the player has asked for since the last call.
    pub(crate) fn apply_to(&mut self, session: &Session) {
        if self.applied_speed != self.wanted_speed() {
            self.applied_speed = self.wanted_speed();
            session.set_speed(self.applied_speed);
        }
        if let Some(time) = self.sought.take() {
            session.seek(time);
        }
    }

    /// Turns the free camera. Returns false if there is none.
    pub(crate) fn look(&mut self, right: f32, down: f32) -> bool {
        let Some(free_camera) = &mut self.free_camera else { return false };
        free_camera.heading += right;
        free_camera.tilt = (free_camera.tilt + down).clamp(-MAX_TILT, MAX_TILT);
        true
    }

    /// Puts the free camera where the chase camera is, if the player has just asked for it.
    pub(crate) fn start_free_camera(&mut self, chasing: &Camera) {
        let ahead = (chasing.target - chasing.eye).normalize_or(Vec3::Y);
        let heading = heading_along(ahead);
        let tilt = -ahead.z.asin().to_degrees();
        let eye = Position { cell: chasing.cell, frame: Frame::at(chasing.eye) };
        self.free_camera = self.is_free.then_some(FreeCamera { eye, heading, tilt });
    }

    /// Moves the free camera by the keys that are held. Returns `None` if there is none.
    pub(crate) fn fly(&mut self, chase: &mut ChaseCamera, keys: &Keys, seconds: f32) -> Option<Camera> {
        let axis =
            |positive, negative| (f32::from(keys.is_down(positive)) - f32::from(keys.is_down(negative))) * seconds;
        self.look(
            axis(ArrowRight, ArrowLeft) * TURN_DEGREES_PER_SECOND,
            axis(ArrowDown, ArrowUp) * TURN_DEGREES_PER_SECOND,
        );
        let free_camera = self.free_camera.as_mut()?;
        let rotation = Frame::facing(Vec3::ZERO, free_camera.heading).orientation
            * Quat::from_rotation_x(-free_camera.tilt.to_radians());
        let movement = rotation * Vec3::new(axis(KeyD, KeyA), axis(KeyW, KeyS), 0.0) + Vec3::Z * axis(KeyE, KeyQ);
        let is_fast = keys.is_down(ShiftLeft) || keys.is_down(ShiftRight);
        let pace = if is_fast { METRES_PER_SECOND * SHIFT_SPEED_FACTOR } else { METRES_PER_SECOND };
        free_camera.eye.frame.origin += movement * pace;
        free_camera.eye = chase.locate(&free_camera.eye);
        Some(Camera::new(&free_camera.eye, free_camera.eye.frame.origin + rotation * Vec3::Y))
    }

    pub(crate) fn show(&mut self, context: &egui::Context, progress: Progress) {
        if !self.is_dragging {
            self.time = self.sought.or(progress.sought).unwrap_or(progress.time);
        }
        // The combat bar comes up in the same place, and must not hide the controls.
        context.move_to_top(egui::LayerId::new(egui::Order::Middle, egui::Id::unique("playback")));
        widgets::card(context, "playback", Align2::CENTER_BOTTOM, WIDTH, |ui| {
            if let Some(length) = progress.length {
                self.timeline(ui, length);
            }
            widgets::row(ui, self.status(progress), |ui| {
                let pause = if self.is_paused { ("▶", "Play", Space) } else { ("❚❚", "Pause", Space) };
                for (glyph, name, key) in [("»", "Faster", BracketRight), pause, ("«", "Slower", BracketLeft)] {
                    if widgets::glyph_button(ui, glyph, name).clicked() {
                        self.press(key);
                    }
                }
            });
            if !progress.losses.is_empty() {
                ui.colored_label(ui.visuals().warn_fg_color, format!("Not whole: {}", progress.losses));
            }
            widgets::hint(ui, if self.is_free { FREE_HINT } else { HINT });
        });
    }

    fn status(&self, progress: Progress) -> String {
        let pace = if progress.sought.is_some() {
            "seeking…".into()
        } else if progress.is_over {
            "the end".into()
        } else if self.is_paused {
            "paused".into()
        } else {
            format!("{}×", self.speed)
        };
        let clock = |time: Duration| widgets::format_duration(time.as_secs_f64());
        let length = progress.length.map(|length| format!(" of {}", clock(length))).unwrap_or_default();
        format!("{}{length} · frame {} · {pace}", clock(self.time), progress.frame)
    }

    fn timeline(&mut self, ui: &mut Ui, length: Duration) {
        let before = self.time.min(length).as_secs_f64();
        let mut seconds = before;
        ui.spacing_mut().slider_width = ui.available_width();
        let slider = egui::Slider::new(&mut seconds, 0.0..=length.as_secs_f64());
        let response = ui.add(slider.show_value(false).smart_aim(false).trailing_fill(true));
        // With the focus, it would take the arrows from the camera.
        response.surrender_focus();
        self.is_dragging = response.is_pointer_button_down_on();
        if response.accessible_name("Timeline").changed() && seconds != before {
            self.seek(Duration::from_secs_f64(seconds));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use egui_kittest::{Harness, kittest::Queryable};

    #[test]
    fn the_timeline_is_dragged_back_and_the_replay_waits_until_it_is_let_go() {
        let mut progress = Progress::default();
        progress.time = Duration::from_secs(150);
        progress.length = Some(Duration::from_secs(200));
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_context_setup(crate::ui::theme::install);
        let show = |ui: &mut Ui, playback: &mut Playback| playback.show(ui.ctx(), progress);
        let mut harness = builder.build_ui_state(show, Playback::default());
        harness.get_by_label("Faster").click();
        harness.run_steps(3);
        harness.get_by_label("2:30 of 3:20 · frame 0 · 2×");
        assert_eq!((harness.state().sought, harness.state().wanted_speed()), (None, 2.0));

        let timeline = harness.get_by_label("Timeline").rect();
        harness.hover_at(timeline.right_center() - egui::vec2(20.0, 0.0));
        harness.drag_at(timeline.right_center() - egui::vec2(20.0, 0.0));
        harness.hover_at(timeline.center());
        harness.run_steps(3);
        assert_eq!(harness.state().sought.unwrap().as_secs_f32().round(), 100.0);
        assert_eq!(harness.state().wanted_speed(), 0.0);
        harness.drop_at(timeline.center());
        harness.run_steps(3);
        assert_eq!(harness.state().wanted_speed(), 2.0);

        harness.state_mut().press(Comma);
        harness.run_steps(3);
        harness.state_mut().press(Comma);
        assert_eq!(harness.state().sought.unwrap().as_secs_f32().round(), 80.0);
    }
}
