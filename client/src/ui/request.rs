//! What the interface cannot do by itself.

use crate::input::CameraMode;
use acdream_engine::game::{CharacterChoice, Command};
use glam::Vec2;

/// What the interface asks its window to do.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum UiRequest {
    Game(Command),
    /// Turns the camera by these degrees rightwards and downwards.
    Look(Vec2),
    /// Moves the camera. Positive steps go nearer.
    Zoom(f32),
    CameraMode(CameraMode),
    Screenshot,
    Reconnect(CharacterChoice),
    Launcher,
    Quit,
}
