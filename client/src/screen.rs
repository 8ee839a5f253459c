//! Puts the player's settings into effect on the window.

use crate::settings::Settings;
use acdream_engine::viewer::Screen;

/// The panels are laid out for this many points, and shrink in a smaller window.
const LAYOUT_SIZE: [f32; 2] = [1280.0, 720.0];
/// In a window that is taller than this they grow, as a 4K screen is often set to no scaling at all.
const TALLEST_LAYOUT: f32 = 1440.0;
const MIN_FIT: f32 = 0.6;

pub(crate) fn apply(screen: &mut Screen, Settings { interface, graphics, .. }: &Settings) {
    let size = screen.window.inner_size().to_logical::<f32>(screen.window.scale_factor());
    let fit = (size.width / LAYOUT_SIZE[0]).min(size.height / LAYOUT_SIZE[1]).clamp(MIN_FIT, 1.0);
    let growth = (size.height.min(size.width) / TALLEST_LAYOUT).max(1.0);
    screen.context().set_zoom_factor(interface.scale.fraction() * fit * growth);
    screen.set_vsync(!graphics.no_vsync);
    screen.set_fullscreen(graphics.fullscreen);
}
