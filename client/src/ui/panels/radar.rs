//! Who is around, with the way ahead at the top, and the coordinates.

use crate::settings::Panel;
use crate::ui::{PanelContext, plugins, theme, widgets};
use acdream_engine::game::{Command, RADAR_RANGE};
use acdream_engine::net::messages::CharacterOption;
use acdream_engine::script::plugin::Layer;
use acdream_engine::space::MapCoordinates;
use acdream_engine::world::RenderSnapshot;
use egui::{Align2, Painter, Pos2, Sense, Stroke, Vec2, emath::Rot2, vec2};

const RADIUS: f32 = 68.0;
/// Indoors the radar's range is multiplied by this, as rooms are close together.
const INDOOR_RANGE_FACTOR: f32 = 1.0 / 3.0;
/// What is this many metres above or below is dimmed.
const ANOTHER_FLOOR: f32 = 5.0;
/// The pointer picks a blip that is within this many points.
const PICK_DISTANCE: f32 = 7.0;

/// Paints the radar's face, the player's arrow and the points of the compass.
fn paint_dial(painter: &Painter, centre: Pos2, turn: Rot2) {
    painter.circle(centre, RADIUS + 2.0, theme::INSET.gamma_multiply(0.88), Stroke::new(3.0, theme::BRASS));
    painter.circle_stroke(centre, RADIUS / 2.0, Stroke::new(1.0, theme::BRASS.gamma_multiply(0.4)));
    let arrow = [vec2(-4.0, 4.0), vec2(0.0, -4.0), vec2(4.0, 4.0)].map(|point| centre + point);
    painter.line(arrow.into(), Stroke::new(1.5, theme::GOOD));
    for (letter, direction) in [("N", Vec2::UP), ("E", Vec2::RIGHT), ("S", Vec2::DOWN), ("W", Vec2::LEFT)] {
        let color = if letter == "N" { theme::GOLD } else { theme::PARCHMENT };
        let at = centre + turn * direction * (RADIUS + 2.0);
        theme::outlined(painter, at, Align2::CENTER_CENTER, letter, theme::bold(13.0), color);
    }
}

pub(super) fn show(context: &mut PanelContext<'_>, render_snapshot: &RenderSnapshot) {
    let state = context.state;
    let here = &render_snapshot.position;
    let is_blank = render_snapshot.fog.is_some_and(|fog| fog.blanks_radar);
    let is_indoors = here.cell.is_indoors();
    let range = RADAR_RANGE * if is_indoors { INDOOR_RANGE_FACTOR } else { 1.0 };
    context.place(Panel::Radar, |ui, context| {
        let (rect, dial) = ui.allocate_exact_size(Vec2::splat(2.0 * RADIUS + 16.0), Sense::CLICK);
        let painter = ui.painter();
        let centre = rect.center();
        let turn = Rot2::from_angle(-here.frame.heading().to_radians());
        paint_dial(painter, centre, turn);
        plugins::paint_flat(painter, context, Layer::Radar, |position| {
            let offset = here.offset_to(position).truncate();
            (!is_blank && offset.length() < range).then(|| centre + turn * vec2(offset.x, -offset.y) * (RADIUS / range))
        });
        let mut near_pointer = Vec::new();
        for object in state.objects.iter().filter(|_| !is_blank) {
            let Some(position) = object.position() else { continue };
            let offset = here.offset_to(&position);
            let is_in_range = offset.truncate().length() < range;
            if !is_in_range {
                continue;
            }
            let Some(blip) = state.blip(object) else { continue };
            let at = centre + turn * vec2(offset.x, -offset.y) * (RADIUS / range);
            let brightness = if offset.z.abs() > ANOTHER_FLOOR { 0.45 } else { 1.0 };
            painter.circle_filled(at, 2.5, theme::blip_color(blip).gamma_multiply(brightness));
            if state.interactions.selected == Some(object.guid) {
                painter.circle_stroke(at, 5.5, Stroke::new(1.0, theme::GOLD));
            }
            if let Some(pointer) = dial.hover_pos()
                && pointer.distance(at) < PICK_DISTANCE
            {
                near_pointer.push((pointer.distance(at), object));
            }
        }
        let dial = widgets::named(dial, "Radar");
        if let Some((_, nearest)) = near_pointer.into_iter().min_by(|(left, _), (right, _)| left.total_cmp(right))
            && dial.on_hover_text_at_pointer(&nearest.weenie.name).clicked()
        {
            context.send(Command::Select(Some(nearest.guid)));
        }
        if !context.has_option(CharacterOption::ShowCoordinatesByTheRadar) {
            return;
        }
        let place = if is_indoors { "Indoors".into() } else { MapCoordinates::of(here).to_string() };
        theme::framed(ui, 134.0, 3, |ui| ui.vertical_centered(|ui| ui.label(egui::RichText::new(place).size(13.0))));
    });
}
