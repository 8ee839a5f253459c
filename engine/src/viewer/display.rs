//! What a window and a texture have in common, as places to draw.

use super::{Backdrop, Canvas};
use crate::render::RenderError;

/// Somewhere to show frames: a window, or a texture.
pub trait Display {
    /// The device that it draws with.
    fn canvas(&self) -> &Canvas;

    /// In pixels.
    fn size(&self) -> [u32; 2];

    /// Draws the backdrop, and the interface over it. Returns whether a frame was shown.
    fn present(&mut self, backdrop: Backdrop<'_>, interface: impl FnMut(&mut egui::Ui)) -> bool;

    /// Starts afresh on a new device, as the old one has failed. Quality is lowered by so many steps from then on.
    fn reopen(&mut self, steps_lowered: usize) -> Result<(), RenderError>;
}
