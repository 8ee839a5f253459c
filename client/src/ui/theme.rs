//! What the game's panels add to the engine's theme: frames, gauges' colours and a painted backdrop.

use acdream_engine::net::messages::RadarColor;
use egui::{Align2, Mesh, StrokeKind, Ui, pos2, vec2};
use egui::{Color32, FontId, Painter, Pos2, Rect, Shape, Stroke};

pub(crate) use acdream_engine::viewer::theme::*;

pub(crate) const RED: Color32 = Color32::from_rgb(172, 40, 34);
pub(crate) const AMBER: Color32 = Color32::from_rgb(172, 122, 26);
pub(crate) const GREEN: Color32 = Color32::from_rgb(58, 128, 52);
pub(crate) const BLUE: Color32 = Color32::from_rgb(44, 88, 180);
/// The colours of health, stamina and mana.
pub(crate) const VITALS: [Color32; 3] = [RED, AMBER, BLUE];

/// The colour of a mark on the radar or the map.
pub(crate) fn blip_color(blip: RadarColor) -> Color32 {
    let [red, green, blue] = match blip {
        RadarColor::Blue => [80, 150, 255],
        RadarColor::Gold => [255, 160, 40],
        RadarColor::Purple => [200, 110, 255],
        RadarColor::Red => [255, 70, 70],
        RadarColor::Pink => [255, 160, 200],
        RadarColor::Green => [40, 160, 70],
        RadarColor::Yellow => [255, 240, 110],
        RadarColor::Cyan => [70, 240, 240],
        RadarColor::BrightGreen => [70, 255, 70],
        _ => [255, 255, 255],
    };
    Color32::from_rgb(red, green, blue)
}

pub(crate) fn diamond(centre: Pos2, radius: f32, color: Color32) -> Shape {
    let corners = [vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0)];
    Shape::convex_polygon(corners.map(|corner| centre + corner * radius).into(), color, Stroke::NONE)
}

/// A leather panel with a brass border and studs.
pub(crate) fn framed<T>(ui: &mut Ui, width: f32, margin: i8, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let screen = ui.ctx().content_rect();
    let frame = egui::Frame::new().fill(LEATHER).stroke(Stroke::new(1.0, Color32::BLACK));
    let shown = frame.inner_margin(margin).show(ui, |ui| {
        ui.set_width(width.min(screen.width() - 20.0).max(1.0));
        ui.set_max_height(screen.height());
        contents(ui)
    });
    let border = shown.response.rect.shrink(2.0);
    ui.painter().rect_stroke(border, 0, Stroke::new(1.0, BRASS), StrokeKind::Middle);
    let corners = [border.left_top(), border.right_top(), border.left_bottom(), border.right_bottom()];
    ui.painter().extend(corners.map(|corner| diamond(corner, 3.5, GOLD)));
    shown.inner
}

pub(crate) fn gradient(rect: Rect, top: Color32, bottom: Color32) -> Shape {
    Shape::gradient_rect(rect, egui::Direction::TopDown, [top, bottom])
}

/// Text that can be read over anything.
pub(crate) fn outlined(painter: &Painter, at: Pos2, anchor: Align2, text: &str, font: FontId, color: Color32) {
    let galley = painter.layout(text.into(), font, Color32::PLACEHOLDER, painter.clip_rect().width());
    let corner = anchor.anchor_size(at, galley.size()).min;
    let shade = Color32::from_black_alpha(color.a());
    for offset in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
        painter.galley(corner + offset, galley.clone(), shade);
    }
    painter.galley(corner, galley, color);
}

/// Hills at dusk under two moons, for the screens that have no world behind them.
pub(crate) fn backdrop(ui: &Ui) {
    let screen = ui.ctx().content_rect();
    paint_sky(ui.painter(), screen);
    paint_hills(ui.painter(), screen);
}

fn paint_sky(painter: &Painter, screen: Rect) {
    let at = |x: f32, y: f32| screen.lerp_inside(vec2(x, y));
    let night = Color32::from_rgb(10, 14, 38);
    let dusk = Color32::from_rgb(186, 108, 66);
    let middle = Color32::from_rgb(58, 46, 84);
    painter.add(gradient(Rect::from_min_max(at(0.0, 0.0), at(1.0, 0.45)), night, middle));
    painter.add(gradient(Rect::from_min_max(at(0.0, 0.45), at(1.0, 0.85)), middle, dusk));
    // The multipliers only scatter the stars, in the same way every frame.
    for star in (1..140).map(|number| number as f32) {
        let x = (star * 0.618_034).fract();
        let y = (star * star * 0.137).fract() * 0.55;
        painter.circle_filled(at(x, y), 0.5 + (star * 0.37).fract(), PARCHMENT.gamma_multiply(0.8 - y * 1.4));
    }
    painter.circle_filled(at(0.87, 0.2), screen.height() * 0.06, Color32::from_rgb(226, 214, 186));
    painter.circle_filled(at(0.93, 0.33), screen.height() * 0.022, Color32::from_rgb(204, 132, 110));
}

/// Paints three ridges, from the farthest to the nearest. Each is a strip of triangles.
fn paint_hills(painter: &Painter, screen: Rect) {
    const SEGMENTS: u32 = 128;
    let at = |x: f32, y: f32| screen.lerp_inside(vec2(x, y));
    for (depth, [red, green, blue]) in [(0.0, [70, 50, 70]), (1.0, [40, 32, 48]), (2.0, [18, 17, 24])] {
        let mut ridge = Mesh::default();
        for step in 0..=SEGMENTS {
            let x = step as f32 / SEGMENTS as f32;
            let waves = [5.0, 13.0, 31.0].map(|rate: f32| (x * rate + depth * rate).sin() * 0.17 / rate);
            let crest = at(x, 0.72 + depth * 0.09 + waves.iter().sum::<f32>());
            for point in [crest, pos2(crest.x, screen.bottom())] {
                ridge.colored_vertex(point, Color32::from_rgb(red, green, blue));
            }
        }
        for first in 0..2 * SEGMENTS {
            ridge.add_triangle(first, first + 1, first + 2);
        }
        painter.add(ridge);
    }
}
