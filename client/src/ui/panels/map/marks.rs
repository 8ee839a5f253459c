//! What both maps draw over their ground: places, what is near, the corpse, the destination and the player.

use super::viewport::Viewport;
use crate::places::{Place, PlaceKind, point_of};
use crate::ui::theme::blip_color;
use crate::ui::{PanelContext, plugins, theme};
use acdream_engine::game::Command;
use acdream_engine::net::messages::RadarColor;
use acdream_engine::script::plugin::Layer;
use acdream_engine::space::{Guid, Position};
use acdream_engine::world::Kind;
use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Response, Shape, Stroke, StrokeKind, Vec2, emath::Rot2, vec2,
};

/// The pointer picks a mark that is within this many points.
const PICK_DISTANCE: f32 = 8.0;
const LABEL_SIZE: f32 = 11.0;
/// The colours of marks are too dark to read as text over land.
const LABEL_PALENESS: f32 = 0.55;
const MOST_LABELS: usize = 40;
const OUTLINE: Stroke = Stroke { width: 1.0, color: Color32::BLACK };

/// An arrow that is turned by so many degrees clockwise from straight up.
pub(super) fn arrow(centre: Pos2, degrees: f32, length: f32) -> Shape {
    let turn = Rot2::from_angle(degrees.to_radians());
    let half = |side: f32, color| {
        let corners = [vec2(0.0, -1.0), vec2(0.62 * side, 0.8), vec2(0.0, 0.4)];
        let mut corners: Vec<Pos2> = corners.map(|corner| centre + turn * corner * length).into();
        if side < 0.0 {
            corners.reverse();
        }
        Shape::convex_polygon(corners, color, Stroke::new(0.5, Color32::BLACK))
    };
    Shape::Vec(vec![half(-1.0, theme::PARCHMENT), half(1.0, theme::GOLD)])
}

fn color_of(kind: PlaceKind) -> Color32 {
    match kind {
        PlaceKind::Town | PlaceKind::Landmark => theme::PARCHMENT,
        PlaceKind::Portal => blip_color(RadarColor::Purple),
        PlaceKind::Dungeon => blip_color(RadarColor::Red),
        PlaceKind::Lifestone => blip_color(RadarColor::Blue),
        PlaceKind::Vendor | PlaceKind::Npc => blip_color(RadarColor::Yellow),
    }
}

enum Pointed {
    Place(Place),
    Object(Guid),
}

/// Draws marks for one frame, and keeps the one that the pointer is nearest to.
pub(super) struct Marks<'a> {
    painter: &'a Painter,
    viewport: Viewport,
    response: &'a Response,
    labels: Vec<(Rect, String, Color32)>,
    pointed: Option<(f32, Pointed)>,
}

impl<'a> Marks<'a> {
    pub(super) fn new(painter: &'a Painter, viewport: Viewport, response: &'a Response) -> Self {
        Self { painter, viewport, response, labels: Vec::new(), pointed: None }
    }

    fn in_sight(&self, position: &Position) -> Option<Pos2> {
        Some(self.viewport.to_screen(point_of(position))).filter(|at| self.viewport.rect.contains(*at))
    }

    /// Of marks in one spot, the last is picked.
    fn offer(&mut self, at: Pos2, pointed: impl FnOnce() -> Pointed) {
        let nearest = self.pointed.as_ref().map_or(PICK_DISTANCE, |(distance, _)| *distance);
        if let Some(distance) = self.response.hover_pos().map(|pointer| pointer.distance(at))
            && distance <= nearest
        {
            self.pointed = Some((distance, pointed()));
        }
    }

    /// Writes a name over a mark, unless an earlier one is in the way.
    fn label(&mut self, at: Pos2, name: &str, color: Color32) {
        // Laying out each name to measure it would cost more than drawing the few that fit.
        let size = vec2(name.chars().count() as f32 * LABEL_SIZE * 0.58, LABEL_SIZE + 2.0);
        let room = self.viewport.rect;
        let corner = Align2::CENTER_BOTTOM.anchor_size(at - vec2(0.0, 6.0), size).min;
        let rect = Rect::from_min_size(corner.min(room.max - size).max(room.min), size);
        if self.labels.len() < MOST_LABELS && !self.labels.iter().any(|(other, ..)| other.intersects(rect)) {
            self.labels.push((rect, name.into(), color.lerp_to_gamma(Color32::WHITE, LABEL_PALENESS)));
        }
    }

    pub(super) fn place(&mut self, place: &Place, is_named: bool) {
        let Some(at) = self.in_sight(&place.position) else { return };
        let color = color_of(place.kind);
        if place.kind == PlaceKind::Town {
            self.painter.rect(Rect::from_center_size(at, Vec2::splat(7.0)), 0, color, OUTLINE, StrokeKind::Outside);
        } else {
            self.painter.circle(at, 3.0, color, OUTLINE);
        }
        if is_named {
            self.label(at, &place.name, color);
        }
        self.offer(at, || Pointed::Place(place.clone()));
    }

    /// The doors, and all that the radar shows. `brightness` is `None` for what is not on this map.
    pub(super) fn objects(&mut self, context: &PanelContext<'_>, brightness: impl Fn(&Position) -> Option<f32>) {
        let state = context.state;
        for object in state.objects.iter() {
            let Some(position) = object.position() else { continue };
            let Some((at, brightness)) = self.in_sight(&position).zip(brightness(&position)) else { continue };
            if Kind::of(&object.weenie) == Kind::Door {
                let color = if object.is_open() { theme::GOOD } else { theme::RED };
                let across = Rot2::from_angle(position.frame.heading().to_radians()) * vec2(5.0, 0.0);
                self.painter.line_segment([at - across, at + across], (4.0, color.gamma_multiply(brightness)));
            } else if let Some(blip) = state.blip(object) {
                self.painter.circle(at, 3.0, blip_color(blip).gamma_multiply(brightness), OUTLINE);
            } else {
                continue;
            }
            if state.interactions.selected == Some(object.guid) {
                self.painter.circle_stroke(at, 6.5, Stroke::new(1.5, theme::GOLD));
            }
            self.offer(at, || Pointed::Object(object.guid));
        }
    }

    /// The corpse and the destination, if `is_on_map` says so.
    pub(super) fn goals(&mut self, context: &PanelContext<'_>, is_on_map: impl Fn(&Place) -> bool) {
        let memory = &context.ui_state.map;
        if let Some(corpse) = memory.corpse(context.state).filter(&is_on_map)
            && let Some(at) = self.in_sight(&corpse.position)
        {
            theme::outlined(self.painter, at, Align2::CENTER_CENTER, "✝", theme::bold(15.0), theme::BAD);
            self.offer(at, || Pointed::Place(corpse));
        }
        if let Some(destination) = memory.destination.as_ref().filter(|place| is_on_map(place))
            && let Some(at) = self.in_sight(&destination.position)
        {
            self.painter.circle_stroke(at, 7.0, Stroke::new(4.0, Color32::BLACK));
            self.painter.circle_stroke(at, 7.0, Stroke::new(2.0, theme::GOLD));
            self.label(at - vec2(0.0, 3.0), &destination.name, theme::GOLD);
        }
    }

    /// Draws the names and the player, and acts on a click. `ground` is the position under the pointer.
    pub(super) fn finish(self, context: &mut PanelContext<'_>, player: Option<&Position>, ground: Option<Position>) {
        plugins::paint_flat(self.painter, context, Layer::Map, |position| {
            Some(self.viewport.to_screen(point_of(position)))
        });
        for (rect, name, color) in &self.labels {
            let font = FontId::proportional(LABEL_SIZE);
            theme::outlined(self.painter, rect.center_bottom(), Align2::CENTER_BOTTOM, name, font, *color);
        }
        if let Some(player) = player {
            let at = self.viewport.to_screen(point_of(player));
            self.painter.circle(at, 10.0, Color32::from_black_alpha(170), Stroke::new(1.0, theme::GOOD));
            self.painter.add(arrow(at, player.frame.heading(), 8.0));
        }
        let pointed = self.pointed.map(|(_, pointed)| pointed);
        if let Some(pointed) = &pointed {
            self.response.clone().on_hover_text_at_pointer(match pointed {
                Pointed::Place(place) => place.name.clone(),
                Pointed::Object(guid) => context.state.name(*guid),
            });
        }
        if self.response.secondary_clicked() {
            context.ui_state.map.destination = None;
        } else if self.response.clicked() {
            match (pointed, ground) {
                (Some(Pointed::Place(place)), _) => context.ui_state.map.destination = Some(place),
                (Some(Pointed::Object(guid)), _) => context.send(Command::Select(Some(guid))),
                (None, Some(position)) => context.set_destination(position),
                (None, None) => {}
            }
        }
    }
}

/// A button that makes the corpse the destination, if there is one.
pub(super) fn corpse_button(ui: &mut egui::Ui, context: &mut PanelContext<'_>) {
    if let Some(corpse) = context.ui_state.map.corpse(context.state)
        && crate::ui::widgets::glyph_button(ui, "✝", "Point to my corpse").clicked()
    {
        context.ui_state.map.destination = Some(corpse);
    }
}
