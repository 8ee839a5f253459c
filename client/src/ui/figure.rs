//! A figure in 3D inside a panel, which turns when it is dragged.

use acdream_engine::render::Camera;
use acdream_engine::space::{Frame, Guid};
use acdream_engine::viewer::{Figure, FigureContent};
use acdream_engine::world::{RenderObject, RenderSnapshot};
use egui::{Id, Response, Sense, Ui, Vec2, WidgetInfo};
use glam::Vec3;

const FIELD_OF_VIEW: f32 = 24.0;
/// Degrees to the side of straight ahead that a figure is first seen from.
const FIRST_TURN: f32 = 20.0;

/// An object as it stands now, and then all that it holds.
pub(super) fn with_held(snapshot: &RenderSnapshot, guid: Guid) -> Vec<RenderObject> {
    let held = snapshot.objects.iter().filter(|object| object.holder == Some(guid));
    // The chase camera fades the player's body when it is near, and portal space hides it.
    let whole = |object: &RenderObject| RenderObject { is_drawn: true, opacity: 1.0, ..object.clone() };
    snapshot.object(guid).into_iter().chain(held).map(whole).collect()
}

/// A camera that has all of an object in view, from `turn` degrees to its side.
fn camera_on(object: &RenderObject, turn: f32, aspect: f32) -> Option<Camera> {
    const MARGIN: f32 = 1.12;
    // The pose in the dats does not move, so neither does the camera.
    let bounds = object.model.as_ref()?.bounds();
    let half = (bounds.max - bounds.min) / 2.0 * object.scale;
    let radius = half.x.max(half.y);
    let distance = half.z.max(radius / aspect) * MARGIN / (FIELD_OF_VIEW / 2.0).to_radians().tan() + radius;
    let frame = object.position.frame;
    let target = frame.origin + Vec3::Z * bounds.centre().z * object.scale;
    let eye = Frame::facing(target, frame.heading() + turn).to_global(Vec3::new(0.0, 1.0, 0.08) * distance.max(0.5));
    Some(Camera { cell: object.position.cell, eye, target, field_of_view: FIELD_OF_VIEW })
}

/// As [`show`], on a lighter ground, since dark hair would be lost against a panel.
pub(super) fn show_in_panel(ui: &mut Ui, name: &str, size: Vec2, objects: Vec<RenderObject>) -> Response {
    light_ground().show(ui, |ui| show(ui, name, size, objects)).inner
}

/// As [`show_in_panel`], for the head and shoulders.
pub(super) fn show_face(ui: &mut Ui, name: &str, size: Vec2, objects: Vec<RenderObject>) -> Response {
    light_ground().show(ui, |ui| show_through(ui, name, size, objects, camera_on_face)).inner
}

fn light_ground() -> egui::Frame {
    egui::Frame::NONE.fill(egui::Color32::from_white_alpha(8)).corner_radius(4)
}

fn camera_on_face(object: &RenderObject, turn: f32, _aspect: f32) -> Option<Camera> {
    /// These are shares of the figure's height.
    const CHIN: f32 = 0.87;
    const DISTANCE: f32 = 0.85;
    let height = object.model.as_ref()?.bounds().max.z * object.scale;
    let frame = object.position.frame;
    let target = frame.origin + Vec3::Z * height * CHIN;
    let eye = Frame::facing(target, frame.heading() + turn).to_global(Vec3::Y * (height * DISTANCE).max(0.5));
    Some(Camera { cell: object.position.cell, eye, target, field_of_view: FIELD_OF_VIEW })
}

/// Shows the first of some objects whole, with the others around it.
pub(super) fn show(ui: &mut Ui, name: &str, size: Vec2, objects: Vec<RenderObject>) -> Response {
    show_through(ui, name, size, objects, camera_on)
}

fn show_through(
    ui: &mut Ui,
    name: &str,
    size: Vec2,
    objects: Vec<RenderObject>,
    camera_on: fn(&RenderObject, f32, f32) -> Option<Camera>,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, name));
    let id = Id::unique(("figure", name));
    let dragged = response.drag_delta().x;
    let turn = ui.data_mut(|data| {
        let turn = data.get_temp_mut_or(id, FIRST_TURN);
        *turn += dragged;
        *turn
    });
    if let Some(camera) = objects.first().and_then(|object| camera_on(object, turn, rect.aspect_ratio())) {
        Figure { id, camera, content: FigureContent::Objects(objects) }.paint(ui, rect);
    }
    response
}
