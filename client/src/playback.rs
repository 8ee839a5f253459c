//! The controls of a replay: pause, speed, and a camera that flies.

use crate::chase_camera::ChaseCamera;
use crate::input::Keys;
use crate::ui::widgets;
use acdream_engine::driver::{Progress, Session};
use acdream_engine::render::Camera;
use acdream_engine::space::{Frame, Position};
use egui::Align2;
use glam::{Quat, Vec3};
use winit::keyboard::KeyCode::{self, *};

const METRES_PER_SECOND: f32 = 10.0;
/// The free camera flies this many times faster while Shift is held.
const SHIFT_SPEED_FACTOR: f32 = 6.0;
const TURN_DEGREES_PER_SECOND: f32 = 100.0;
const MAX_TILT: f32 = 89.0;
const HINT: &str = "Space pauses · [ ] change the speed · F frees the camera";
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
}

impl Default for Playback {
    fn default() -> Self {
        Self { speed: 1.0, is_paused: false, is_free: false, free_camera: None }
    }
}

impl Playback {
    pub(crate) fn press(&mut self, key: KeyCode, session: &Session) {
        match key {
            Space => self.is_paused = !self.is_paused,
            BracketLeft => self.speed = (self.speed / 2.0).max(Session::SLOWEST),
            BracketRight => self.speed = (self.speed * 2.0).min(Session::FASTEST),
            KeyF => {
                self.is_free = !self.is_free;
                self.free_camera = None;
            }
            _ => return,
        }
        session.set_speed(if self.is_paused { 0.0 } else { self.speed });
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
        let heading = ahead.x.atan2(ahead.y).to_degrees();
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

    pub(crate) fn show(&self, context: &egui::Context, progress: Progress) {
        let pace = if progress.is_over {
            "the end".into()
        } else if self.is_paused {
            "paused".into()
        } else {
            format!("{}×", self.speed)
        };
        let seconds = progress.time.as_secs();
        let status = format!("Replay · {}:{:02} · frame {} · {pace}", seconds / 60, seconds % 60, progress.frame);
        widgets::card(context, "playback", Align2::CENTER_BOTTOM, 330.0, |ui| {
            ui.label(status);
            if !progress.losses.is_empty() {
                ui.colored_label(ui.visuals().warn_fg_color, format!("Not whole: {}", progress.losses));
            }
            widgets::hint(ui, if self.is_free { FREE_HINT } else { HINT });
        });
    }
}
