//! A plugin's colours.

use acdream_engine::script::plugin::Color;
use egui::Color32;

pub(super) fn color_or(color: Option<Color>, usual: Color32) -> Color32 {
    color.map_or(usual, |[red, green, blue, opacity]| Color32::from_rgba_unmultiplied(red, green, blue, opacity))
}
