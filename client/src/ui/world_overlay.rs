//! The world under the panels: what the mouse does there, and the names and numbers that float over it.

use super::world_view::{WorldView, height_of};
use super::{PanelContext, UiRequest, slot, target_marks, theme};
use crate::input::Action;
use acdream_engine::driver::Snapshot;
use acdream_engine::game::{BlowDirection, Command, Destination, Event, KeyCommand, Phase};
use acdream_engine::net::messages::CharacterOption;
use acdream_engine::space::{Guid, Position};
use egui::{Align2, Color32, CursorIcon, FontId, PointerButton, Rect, Response, Sense, Ui, vec2};
use glam::Vec2;

const DEGREES_PER_POINT: f32 = 0.25;
const POINTS_PER_ZOOM_STEP: f32 = 40.0;
const NUMBER_SECONDS: f64 = 1.6;
const NOTICE_SECONDS: f64 = 4.0;
const MAX_NUMBERS: usize = 32;

struct DamageNumber {
    text: String,
    is_taken: bool,
    /// Where and when it was first shown, with the height that it rises from.
    origin: Option<(Position, f32, f64)>,
}

/// What is drawn over the world and under the panels.
#[derive(Default)]
pub(super) struct WorldOverlay {
    /// Whether the tunnel of portal space is drawn under it. With dats that have none, it hides the world itself.
    pub has_tunnel: bool,
    numbers: Vec<DamageNumber>,
    /// Where the selection last was, since it may be gone by the time that the killing blow is told of.
    target: Option<(Position, f32)>,
    /// The notice that is shown, and the time at which it first was.
    notice: Option<(String, Option<f64>)>,
}

impl WorldOverlay {
    pub(super) fn handle_event(&mut self, event: &Event) {
        match event {
            Event::Damage(damage) => {
                let text = format!("{}{}", damage.points, if damage.is_critical { "!" } else { "" });
                self.numbers.push(DamageNumber {
                    text,
                    is_taken: damage.direction == BlowDirection::Taken,
                    origin: None,
                });
                self.numbers.drain(..self.numbers.len().saturating_sub(MAX_NUMBERS));
            }
            Event::Objection(text) => self.show_notice(text.clone()),
            Event::Died => self.show_notice("You have died. Your lifestone calls you back.".into()),
            _ => {}
        }
    }

    /// Shows a line over the world for a moment.
    pub(super) fn show_notice(&mut self, text: String) {
        self.notice = Some((text, None));
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        context: &mut PanelContext<'_>,
        view: &WorldView<'_>,
        snapshot: &Snapshot,
    ) {
        let world = ui.interact(context.ctx.content_rect(), egui::Id::unique("world"), Sense::CLICK | Sense::DRAG);
        let is_in_portal_space = self.has_tunnel || snapshot.state().phase == Phase::InPortal;
        if !is_in_portal_space {
            let pointer = context.ctx.input(|input| input.pointer.interact_pos()).filter(|_| world.contains_pointer());
            let hovered = pointer.and_then(|pointer| view.pick(world.rect, pointer));
            handle_clicks(context, &world, hovered);
            Self::look_around(context, &world);
            super::plugins::paint_world(ui, context, view);
            names(ui, context, view, hovered);
            target_marks::show(ui, context, view);
            self.numbers(ui, context, view);
        } else if !self.has_tunnel {
            ui.painter().add(theme::gradient(world.rect, Color32::from_rgb(16, 6, 40), Color32::from_rgb(84, 40, 140)));
        }
        self.notices(context, is_in_portal_space);
        if let Some(charge) = snapshot.jump_charge {
            jump_gauge(ui, context.ctx.content_rect(), charge);
        }
    }

    fn look_around(context: &mut PanelContext<'_>, world: &Response) {
        let wheel = context.ctx.input(|input| input.smooth_scroll_delta().y);
        if world.hovered() && wheel != 0.0 {
            context.request(UiRequest::Zoom(wheel / POINTS_PER_ZOOM_STEP));
        }
        if !world.dragged() {
            return;
        }
        let mouse = &context.settings.mouse;
        let moved = world.drag_motion() * DEGREES_PER_POINT * mouse.speed.fraction();
        let mut look = Vec2::new(moved.x, if mouse.invert { -moved.y } else { moved.y });
        let steers = mouse.steers || context.has_option(CharacterOption::UseMouseTurning);
        if steers && !world.dragged_by(PointerButton::Primary) && look.x != 0.0 {
            context.send(Command::Turn(look.x));
            // The character turns, and the camera follows it, so the camera must not turn as well.
            look.x = 0.0;
        }
        context.ctx.set_cursor_icon(CursorIcon::None);
        context.request(UiRequest::Look(look));
    }

    fn numbers(&mut self, ui: &Ui, context: &PanelContext<'_>, view: &WorldView<'_>) {
        let now = context.state.now.as_secs_f64();
        let place_of =
            |guid| view.render_snapshot.object(guid).map(|object| (object.position, height_of(object) * 0.8));
        self.target = context.state.interactions.selected.and_then(place_of).or(self.target);
        self.numbers.retain_mut(|number| {
            let victim = self.target.filter(|_| !number.is_taken).or(place_of(view.render_snapshot.player));
            number.origin = number.origin.or(victim.map(|(position, height)| (position, height, now)));
            let Some((position, height, began)) = number.origin else { return false };
            let age = ((now - began) / NUMBER_SECONDS) as f32;
            let (color, drift) = if number.is_taken { (theme::BAD, -1.0) } else { (theme::GOLD, 1.0) };
            if let Some(at) = view.project(context.ctx.content_rect(), &position, height) {
                let at = at + vec2(drift * (24.0 + 20.0 * age), -70.0 * age);
                let color = color.gamma_multiply((3.0 - 3.0 * age).clamp(0.0, 1.0));
                if !context.settings.interface.hide_damage {
                    theme::outlined(ui.painter(), at, Align2::CENTER_CENTER, &number.text, theme::bold(24.0), color);
                }
            }
            (0.0..1.0).contains(&age)
        });
    }

    fn notices(&mut self, context: &PanelContext<'_>, is_in_portal_space: bool) {
        let now = context.state.now.as_secs_f64();
        let screen = context.ctx.content_rect();
        if let Some((_, since)) = &mut self.notice {
            let age = now - *since.get_or_insert(now);
            if !(0.0..NOTICE_SECONDS).contains(&age) {
                self.notice = None;
            }
        }
        let text = if is_in_portal_space {
            Some("In portal space…".into())
        } else if let Some(item) = context.state.interactions.aiming {
            context.ctx.set_cursor_icon(CursorIcon::Crosshair);
            let key = context.settings.keys.hint(Action::Key(KeyCommand::SelectSelf));
            Some(format!("Use the {} on what? Click it, or press {key} for yourself.", context.state.name(item)))
        } else {
            self.notice.as_ref().map(|(text, _)| text.clone())
        };
        if let Some(text) = text {
            let above =
                context.ctx.layer_painter(egui::LayerId::new(egui::Order::Foreground, egui::Id::unique("notice")));
            let at = screen.center_top() + vec2(0.0, 120.0);
            theme::outlined(&above, at, Align2::CENTER_TOP, &text, theme::bold(17.0), theme::GOLD);
        }
    }
}

fn jump_gauge(ui: &mut Ui, screen: Rect, charge: f32) {
    let place = Rect::from_center_size(screen.lerp_inside(vec2(0.5, 0.76)), vec2(160.0, 16.0));
    let mut child = ui.new_child(egui::UiBuilder::new().max_rect(place));
    super::widgets::gauge(&mut child, 16.0, charge, theme::AMBER, ["Jump", ""]);
}

fn handle_clicks(context: &mut PanelContext<'_>, world: &Response, hovered: Option<Guid>) {
    if hovered.is_some() {
        context.ctx.set_cursor_icon(CursorIcon::PointingHand);
    }
    let command = match (slot::dropped_on(world), hovered) {
        (Some(item), Some(object)) => return context.drop_on_object(item, object),
        (Some(item), None) => return context.put(item, Destination::Ground),
        (_, Some(object)) if world.double_clicked() => Command::Activate(object),
        (_, Some(object)) if world.secondary_clicked() => Command::Examine(object),
        _ if world.clicked() => Command::Select(hovered),
        _ => return,
    };
    context.send(command);
}

fn names(ui: &Ui, context: &PanelContext<'_>, view: &WorldView<'_>, hovered: Option<Guid>) {
    let state = context.state;
    let screen = context.ctx.content_rect();
    let mut taken = Vec::new();
    for object in &view.render_snapshot.objects {
        if !object.is_drawn || object.guid == view.render_snapshot.player || object.holder.is_some() {
            continue;
        }
        let is_selected = state.interactions.selected == Some(object.guid);
        let height = height_of(object);
        let is_named = is_selected
            || hovered == Some(object.guid) && context.has_option(CharacterOption::Display3dTooltips)
            || object.has_name_tag && !context.settings.interface.hide_names && view.is_near_and_visible(object);
        if !is_named {
            continue;
        }
        let Some(top) = view.project(screen, &object.position, height) else { continue };
        let blip = state.object(object.guid).and_then(|object| state.blip(object));
        let color = blip.map_or(theme::PARCHMENT, |blip| theme::blip_color(blip).lerp_to_gamma(Color32::WHITE, 0.4));
        let font = if is_selected { theme::bold(14.0) } else { FontId::proportional(13.0) };
        let size = ui.painter().layout_no_wrap(object.name.to_string(), font.clone(), color).size();
        let place = free_place(Align2::CENTER_BOTTOM.anchor_size(top - vec2(0.0, 8.0), size), &taken);
        taken.push(place);
        theme::outlined(ui.painter(), place.center_bottom(), Align2::CENTER_BOTTOM, &object.name, font, color);
    }
}

/// Lifts a name clear of the others. In a crowd it stays where it is, as it would no longer be near its owner.
fn free_place(usual: Rect, taken: &[Rect]) -> Rect {
    let places = [0.0, 1.0, 2.0].map(|lines| usual.translate(vec2(0.0, -lines * usual.height())));
    places.into_iter().find(|place| taken.iter().all(|other| !other.intersects(place.shrink(2.0)))).unwrap_or(usual)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_would_overlap_are_stacked() {
        let usual = Rect::from_min_size(egui::pos2(100.0, 100.0), vec2(120.0, 16.0));
        let mut taken = Vec::new();
        for _ in 0..4 {
            taken.push(free_place(usual, &taken));
        }
        assert_eq!(taken.iter().map(Rect::top).collect::<Vec<_>>(), [100.0, 84.0, 68.0, 100.0]);
    }
}
