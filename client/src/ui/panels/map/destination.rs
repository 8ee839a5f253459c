//! The arrow that points to the destination, with the way ahead at the top as on the radar.

use super::marks;
use crate::settings::Panel;
use crate::ui::{PanelContext, theme, widgets};
use acdream_engine::space::{Position, heading_along};
use egui::{Label, RichText, Sense, Stroke, Vec2};
use glam::Vec3;

const WIDTH: f32 = 220.0;
const DIAL_RADIUS: f32 = 19.0;
/// Within so many metres the player has arrived. Map coordinates are good only to 12.
const ARRIVED_OUTDOORS: f32 = 8.0;
const ARRIVED_IN_DUNGEON: f32 = 2.0;
/// In a dungeon, what is so many metres above or below is on another level.
const ANOTHER_LEVEL: f32 = 4.0;

/// Such as `350 m NE`.
pub(super) fn distance_and_direction(offset: Vec3) -> String {
    const POINTS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
    let point = POINTS[((heading_along(offset) / 45.0).round() as i32).rem_euclid(8) as usize];
    match offset.truncate().length().round() {
        metres @ ..1000.0 => format!("{metres} m {point}"),
        metres => format!("{:.1} km {point}", metres / 1000.0),
    }
}

/// What to tell the player, and the bearing if there is one to follow.
fn directions(offset: Vec3, is_in_dungeon: bool) -> (String, Option<f32>) {
    let level = match offset.z {
        rise if !is_in_dungeon || rise.abs() < ANOTHER_LEVEL => "",
        0.0.. => ", above",
        _ => ", below",
    };
    let near = if is_in_dungeon { ARRIVED_IN_DUNGEON } else { ARRIVED_OUTDOORS };
    if level.is_empty() && offset.truncate().length() < near {
        return ("You are there".into(), None);
    }
    (distance_and_direction(offset) + level, Some(heading_along(offset)))
}

pub(super) fn show(context: &mut PanelContext<'_>, here: &Position) {
    let Some(destination) = context.ui_state.map.destination.clone() else { return };
    let is_in_dungeon = context.ui_state.map.is_in_dungeon();
    let (words, bearing) = match destination.is_in_reach_of(here, is_in_dungeon) {
        true => directions(here.offset_to(&destination.position), is_in_dungeon),
        false if destination.is_in_dungeon => ("In a dungeon".into(), None),
        false => ("Outside".into(), None),
    };
    context.untitled_panel(Panel::Destination, WIDTH, |ui, context| {
        ui.horizontal(|ui| {
            let (dial, _) = ui.allocate_exact_size(Vec2::splat(2.0 * DIAL_RADIUS), Sense::hover());
            ui.painter().circle(dial.center(), DIAL_RADIUS, theme::INSET, Stroke::new(1.5, theme::BRASS));
            ui.painter().add(match bearing {
                Some(bearing) => marks::arrow(dial.center(), bearing - here.frame.heading(), DIAL_RADIUS - 4.0),
                None => theme::diamond(dial.center(), 5.0, theme::GOLD),
            });
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                widgets::row(ui, RichText::new(&destination.name).color(theme::GOLD), |ui| {
                    if widgets::glyph_button(ui, "✕", "Forget the destination").clicked() {
                        context.ui_state.map.destination = None;
                    }
                });
                ui.add(Label::new(words).truncate());
            });
        });
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_way_is_told_by_the_compass_and_in_a_dungeon_by_level() {
        assert_eq!(directions(Vec3::new(-999.7, 0.0, -94.0), false), ("1.0 km W".into(), Some(-90.0)));
        assert_eq!(directions(Vec3::new(30.0, -40.0, 0.0), false).0, "50 m SE");
        assert_eq!(directions(Vec3::new(0.0, 5.0, -94.0), false), ("You are there".into(), None));
        assert_eq!(directions(Vec3::new(0.0, 1.0, -6.0), true).0, "1 m N, below");
    }
}
