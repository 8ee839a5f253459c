//! Draws plugins' shapes and the macro's route in the world, on the radar and on the map.
//!
//! The renderer draws the lines that walls hide, since it knows the depth of each pixel. The rest is painted over it.

use super::color::color_or;
use crate::ui::world_view::to_screen;
use crate::ui::{PanelContext, WorldView, theme};
use acdream_engine::render::{Camera, Line};
use acdream_engine::script::plugin::{Anchor, Form, Layer, Shape};
use acdream_engine::space::{Guid, Position};
use acdream_engine::world::RenderSnapshot;
use egui::{Align2, Color32, FontId, Painter, Pos2, Stroke, Ui};
use glam::{Vec2, Vec3, Vec4};

const RING_SIDES: usize = 32;
const LINE_WIDTH: f32 = 2.5;
/// The renderer's lines are one pixel wide, so several are drawn, this many radians apart as the camera sees them.
const STRAND_ANGLE: f32 = 0.0007;
const STRANDS: [f32; 5] = [-2.0, -1.0, 0.0, 1.0, 2.0];
/// Looking for a wall costs more the farther it goes, so a label or a marker that one may hide is not drawn beyond this.
const HIDEABLE_WITHIN: f32 = 100.0;
const MOST_SIGHT_TESTS: usize = 64;
/// The ground would hide a point that lies on it.
const SIGHT_HEIGHT: f32 = 0.5;
/// In metres before the camera.
const NEAREST: f32 = 0.05;

/// A shape's points, with a ring's corners in place of its centre. `place_of` says where an object is.
fn points(shape: &Shape, place_of: impl Fn(Guid) -> Option<Position>) -> Vec<Position> {
    let locate = |anchor: &Anchor| match *anchor {
        Anchor::Place(position) => Some(position),
        Anchor::Object(object) => place_of(object),
    };
    let moved = |mut position: Position, by: Vec3| {
        position.frame.origin += by;
        position
    };
    let mut anchors = shape.anchors.iter().filter_map(locate).map(|position| moved(position, Vec3::Z * shape.height));
    let Form::Ring(radius) = shape.form else { return anchors.collect() };
    let Some(centre) = anchors.next() else { return Vec::new() };
    let outward = |side: usize| Vec2::from_angle(side as f32 * std::f32::consts::TAU / RING_SIDES as f32) * radius;
    (0..=RING_SIDES).map(|side| moved(centre, outward(side).extend(0.0))).collect()
}

/// In the frame of the camera's landblock.
fn points_in_world(shape: &Shape, render_snapshot: &RenderSnapshot, camera: &Camera) -> Vec<Vec3> {
    let points = points(shape, |object| render_snapshot.object(object).map(|object| object.position));
    points.iter().map(|position| position.origin_in(camera.cell.landblock())).collect()
}

fn is_outline(shape: &Shape) -> bool {
    matches!(shape.form, Form::Line | Form::Ring(_))
}

/// The lines and rings that walls hide, for the renderer.
pub(in crate::ui) fn hideable_lines<'a>(
    shapes: impl Iterator<Item = &'a Shape>,
    render_snapshot: &RenderSnapshot,
    camera: &Camera,
) -> Vec<Line> {
    let mut lines = Vec::new();
    for shape in shapes.filter(|shape| is_outline(shape) && !shape.through_walls) {
        let color = color_or(shape.color, theme::GOLD).to_array();
        for &[start, end] in points_in_world(shape, render_snapshot, camera).array_windows() {
            let aside = (end - start).cross(start - camera.eye).normalize_or_zero() * STRAND_ANGLE;
            let strand = |offset: f32| [start, end].map(|point| point + aside * offset * point.distance(camera.eye));
            lines.extend(STRANDS.map(|offset| Line { ends: strand(offset), color }));
        }
    }
    lines
}

/// The part of a line that is before the camera.
fn in_front([start, end]: [Vec4; 2]) -> Option<[Vec4; 2]> {
    let cut = |own: Vec4, other: Vec4| {
        if own.w < NEAREST { own.lerp(other, (NEAREST - own.w) / (other.w - own.w)) } else { own }
    };
    (start.w.max(end.w) >= NEAREST).then(|| [cut(start, end), cut(end, start)])
}

fn paint_point(painter: &Painter, shape: &Shape, at: Pos2, size: f32) {
    let color = color_or(shape.color, theme::GOLD);
    match &shape.form {
        Form::Label(text) => {
            theme::outlined(painter, at, Align2::CENTER_BOTTOM, text, FontId::proportional(size), color)
        }
        _ => painter.extend([theme::diamond(at, size * 0.5, Color32::BLACK), theme::diamond(at, size * 0.38, color)]),
    }
}

pub(in crate::ui) fn paint_world(ui: &Ui, context: &PanelContext<'_>, view: &WorldView<'_>) {
    let screen = context.ctx.content_rect();
    let camera = &view.camera;
    let projection = camera.view_projection(screen.aspect_ratio());
    let project = |point: Vec3| projection * point.extend(1.0);
    let mut sight_tests = 0..MOST_SIGHT_TESTS;
    let shapes = context.ui_state.shapes(Layer::World);
    for shape in shapes.filter(|shape| shape.through_walls || !is_outline(shape)) {
        let points = points_in_world(shape, view.render_snapshot, camera);
        if is_outline(shape) {
            let stroke = Stroke::new(LINE_WIDTH, color_or(shape.color, theme::GOLD));
            for ends in points.array_windows().filter_map(|ends: &[Vec3; 2]| in_front(ends.map(project))) {
                ui.painter().line_segment(ends.map(|end| to_screen(screen, end)), stroke);
            }
            continue;
        }
        let Some(&point) = points.first().filter(|point| project(**point).w > NEAREST) else { continue };
        let at = to_screen(screen, project(point));
        let mut is_in_sight = || {
            point.distance(camera.eye) < HIDEABLE_WITHIN
                && sight_tests.next().is_some()
                && view.chase.can_see(camera, point + Vec3::Z * (SIGHT_HEIGHT - shape.height).max(0.0))
        };
        if screen.contains(at) && (shape.through_walls || is_in_sight()) {
            paint_point(ui.painter(), shape, at, 15.0);
        }
    }
}

/// Paints a layer as it is seen from above. `to_screen` gives `None` for what is beyond its edge.
pub(in crate::ui) fn paint_flat(
    painter: &Painter,
    context: &PanelContext<'_>,
    layer: Layer,
    to_screen: impl Fn(&Position) -> Option<Pos2>,
) {
    for shape in context.ui_state.shapes(layer) {
        let points = points(shape, |object| context.state.object(object)?.position());
        if is_outline(shape) {
            let stroke = Stroke::new(1.5, color_or(shape.color, theme::GOLD));
            let on_screen: Vec<Option<Pos2>> = points.iter().map(&to_screen).collect();
            for run in on_screen.split(Option::is_none).filter(|run| run.len() > 1) {
                painter.line(run.iter().flatten().copied().collect(), stroke);
            }
        } else if let Some(at) = points.first().and_then(&to_screen) {
            paint_point(painter, shape, at, 10.0);
        }
    }
}
