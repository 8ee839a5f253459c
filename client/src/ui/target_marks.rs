//! Marks over the world: brackets round the selection, an arrow to it when it is out of the picture, and corpses.

use super::world_view::{WorldView, height_of};
use super::{PanelContext, theme, widgets};
use acdream_engine::net::messages::CharacterOption;
use acdream_engine::world::{Kind, RenderObject};
use egui::{Align2, Color32, FontId, Id, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, vec2};

/// The arrow goes round an ellipse that takes this share of the screen, which keeps it clear of the panels.
const ARROW_ORBIT: Vec2 = vec2(0.46, 0.42);
const ARROW_LENGTH: f32 = 26.0;

pub(super) fn show(ui: &Ui, context: &PanelContext<'_>, view: &WorldView<'_>) {
    let state = context.state;
    corpses(ui, context, view);
    let selected = state.interactions.selected.filter(|guid| *guid != state.player);
    let Some(object) = selected.and_then(|guid| view.render_snapshot.object(guid)) else { return };
    if !object.is_drawn || object.holder.is_some() || !context.has_option(CharacterOption::VividTargetingIndicator) {
        return;
    }
    let screen = context.ctx.content_rect();
    match [0.0, height_of(object)].map(|height| view.project(screen, &object.position, height)) {
        [Some(feet), Some(top)] if screen.intersects(Rect::from_two_pos(feet, top)) => brackets(ui, feet, top),
        _ => arrow(ui, screen, view, object),
    }
}

/// Marks the four corners of a box around an object.
fn brackets(ui: &Ui, feet: Pos2, top: Pos2) {
    let half_width = (feet.y - top.y).abs().max(50.0) * 0.25;
    let around = Rect::from_two_pos(feet, top).expand2(vec2(half_width, 4.0));
    for corner in [Align2::LEFT_TOP, Align2::RIGHT_TOP, Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM] {
        let at = corner.pos_in_rect(&around);
        let inward = corner.to_sign() * -9.0;
        let bracket = vec![at + vec2(inward.x, 0.0), at, at + vec2(0.0, inward.y)];
        ui.painter().line(bracket, Stroke::new(2.0, theme::GOLD));
    }
}

/// Points to an object as on a map that has the direction of the view at the top.
fn arrow(ui: &Ui, screen: Rect, view: &WorldView<'_>, object: &RenderObject) {
    let offset = view.render_snapshot.position.offset_to(&object.position);
    let ahead = (view.camera.target - view.camera.eye).truncate();
    let flat = offset.truncate();
    let direction = vec2(-ahead.perp_dot(flat), -ahead.dot(flat)).normalized();
    let base = screen.center() + direction * screen.size() * ARROW_ORBIT / 2.0;
    let side = direction.rot90() * ARROW_LENGTH * 0.4;
    let corners = vec![base + direction * ARROW_LENGTH, base + side, base - side];
    ui.painter().add(Shape::convex_polygon(corners, theme::GOLD, Stroke::new(1.5, Color32::BLACK)));
    let distance = format!("{:.0} m", offset.length());
    let at = base - direction * 20.0;
    theme::outlined(ui.painter(), at, Align2::CENTER_CENTER, &distance, FontId::proportional(13.0), theme::PARCHMENT);
    let place = ui.interact(
        Rect::from_center_size(base, Vec2::splat(ARROW_LENGTH)),
        Id::unique("target arrow"),
        Sense::hover(),
    );
    widgets::named(place, &format!("Arrow to {}", object.name));
}

/// A corpse that has not been opened glints, and one that has is crossed out.
fn corpses(ui: &Ui, context: &PanelContext<'_>, view: &WorldView<'_>) {
    let state = context.state;
    let is_corpse =
        |object: &RenderObject| state.weenie(object.guid).is_some_and(|weenie| Kind::of(weenie) == Kind::Corpse);
    for object in view.render_snapshot.objects.iter().filter(|object| object.is_drawn && !object.has_name_tag) {
        if !is_corpse(object) || !view.is_near_and_visible(object) {
            continue;
        }
        let Some(at) = view.project(context.ctx.content_rect(), &object.position, 0.6) else { continue };
        if state.interactions.has_opened(object.guid) {
            theme::outlined(ui.painter(), at, Align2::CENTER_CENTER, "✕", FontId::proportional(14.0), theme::FADED);
        } else {
            ui.painter().extend([theme::diamond(at, 8.0, Color32::BLACK), theme::diamond(at, 6.0, theme::GOLD)]);
        }
    }
}
