//! Records and edits the route, and draws it on the ground.

use super::controls::{LIST_HEIGHT, ROW_HEIGHT, choose};
use super::remote::Remote;
use crate::ui::{PanelContext, theme, widgets};
use acdream_engine::game::{GameState, LONGEST_LINE};
use acdream_engine::nav::{MapPoint, Route, RouteKind, Task};
use acdream_engine::profile::ObjectClass;
use acdream_engine::script::plugin::{Anchor, Color, Form, Shape};
use acdream_engine::script::vtank::MacroSnapshot;
use acdream_engine::space::MapCoordinates;
use acdream_engine::world::WorldObject;
use egui::{Button, RichText, Ui};
use std::sync::Arc;

const PAUSE_MILLISECONDS: f64 = 5000.0;
// All in metres.
const DRAWN_WITHIN: f64 = 150.0;
/// What is near is worked out again once the player has come this far.
const REDRAWN_AFTER: f64 = 20.0;
const ABOVE_THE_GROUND: f32 = 0.4;
const MOST_SHAPES: usize = 400;
const ROUTE_COLOR: Color = [90, 200, 255, 255];
const NEXT_COLOR: Color = [255, 215, 90, 255];

#[derive(Default)]
pub(super) struct RouteEditor {
    chat_line: String,
    drawing: Option<Drawing>,
}

/// All that the route's shapes were made from.
struct Drawing {
    route: Arc<Route>,
    next_node: usize,
    around: MapPoint,
}

impl RouteEditor {
    pub(super) fn update_shapes(&mut self, context: &mut PanelContext<'_>, shown: &MacroSnapshot, is_in_sight: bool) {
        let here = context.state.position().filter(|_| is_in_sight || shown.is_recording);
        let Some(here) = here.as_ref().map(MapPoint::of) else {
            self.drawing = None;
            context.ui_state.route_shapes.clear();
            return;
        };
        let is_current = self.drawing.as_ref().is_some_and(|drawing| {
            Arc::ptr_eq(&drawing.route, &shown.route)
                && drawing.next_node == shown.next_node
                && drawing.around.metres_to(&here).length() < REDRAWN_AFTER
        });
        if !is_current {
            context.ui_state.route_shapes = shapes_around(&shown.route, shown.next_node, &here);
            self.drawing = Some(Drawing { route: shown.route.clone(), next_node: shown.next_node, around: here });
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, state: GameState<'_>, remote: &Remote) {
        let route = remote.shown.route.clone();
        let is_following = matches!(route.kind, RouteKind::Follow { .. });
        ui.horizontal(|ui| {
            let is_recording = remote.shown.is_recording;
            let label = if is_recording { "Stop recording" } else { "Record" };
            let record = ui.add_enabled(!is_following, Button::new(label).selected(is_recording));
            if record.on_hover_text("Adds the way that you walk, and the portals that you use").clicked() {
                remote.request(move |player| player.set_recording(!is_recording));
            }
            let mut kind = route.kind.clone();
            // To follow someone would throw the nodes away.
            let leader = state.selected().filter(|object| route.nodes.is_empty() && is_other_player(state, object));
            let follow = leader.map(|leader| RouteKind::Follow { name: leader.name().into(), id: leader.guid });
            let kinds = [RouteKind::Circular, RouteKind::Linear, RouteKind::Once].into_iter().chain(follow);
            choose(ui, "The kind of route", &mut kind, 150.0, kinds, kind_label);
            if kind != route.kind {
                change_route(remote, move |route| route.kind = kind);
            }
            if !route.nodes.is_empty() && widgets::confirm(ui, "Clear", "Remove every node?", ()) {
                change_route(remote, |route| route.nodes.clear());
            }
        });
        if !is_following {
            self.new_nodes(ui, state, remote);
        }
        if route.is_empty() {
            widgets::hint(
                ui,
                "Record, and walk the way. With no route, the macro hunts where it stands. To follow a player, select one and change the kind.",
            );
        }
        widgets::list(ui, "nodes", LIST_HEIGHT - 30.0, ROW_HEIGHT, route.nodes.len(), |ui, index| {
            let node = &route.nodes[index];
            let color = if index == remote.shown.next_node { theme::GOLD } else { theme::PARCHMENT };
            let text = RichText::new(format!("{}. {}", index + 1, node.task)).color(color);
            widgets::spaced_row(ui, ROW_HEIGHT, text, |ui| {
                if widgets::glyph_button(ui, "✕", &format!("Remove node {}", index + 1)).clicked() {
                    let removed = node.clone();
                    change_route(remote, move |route| {
                        if route.nodes.get(index) == Some(&removed) {
                            route.nodes.remove(index);
                        }
                    });
                }
                let place = MapCoordinates { north: node.spot.north, east: node.spot.east };
                ui.label(RichText::new(place.to_string()).small().color(theme::FADED));
            });
        });
    }

    fn new_nodes(&mut self, ui: &mut Ui, state: GameState<'_>, remote: &Remote) {
        let mut added = None;
        ui.horizontal(|ui| {
            let pause = Task::Pause { milliseconds: PAUSE_MILLISECONDS };
            let using = state.selected().and_then(use_of);
            for (label, task) in [("Point", Some(Task::Point)), ("Pause", Some(pause)), ("Use the selected", using)] {
                if ui.add_enabled(task.is_some(), Button::new(format!("+ {label}"))).clicked() {
                    added = task;
                }
            }
            let width = ui.available_width() - 10.0;
            let field = widgets::field(ui, &mut self.chat_line, "+ A line of chat", width, LONGEST_LINE);
            if widgets::is_entered(&field) && !self.chat_line.trim().is_empty() {
                added = Some(Task::Chat { text: std::mem::take(&mut self.chat_line) });
            }
        });
        if let Some(task) = added {
            remote.request(move |player| player.add_node_here(task));
        }
    }
}

/// The change is made to the macro's own copy, which may have grown by recording since the last frame.
fn change_route(remote: &Remote, change: impl FnOnce(&mut Route) + Send + 'static) {
    remote.request(move |player| {
        let mut route = player.route();
        change(Arc::make_mut(&mut route));
        player.set_route(route);
    });
}

fn is_other_player(state: GameState<'_>, object: &WorldObject) -> bool {
    object.guid != state.player && ObjectClass::of(&object.weenie) == ObjectClass::Player
}

fn kind_label(kind: &RouteKind) -> String {
    match kind {
        RouteKind::Circular => "Round and round".into(),
        RouteKind::Linear => "There and back".into(),
        RouteKind::Once => "Once".into(),
        RouteKind::Follow { name, .. } => format!("Follow {name}"),
    }
}

/// `None` for what is carried.
fn use_of(object: &WorldObject) -> Option<Task> {
    let target = MapPoint::of(&object.position()?);
    let name = object.name().into();
    Some(match ObjectClass::of(&object.weenie) {
        ObjectClass::Vendor => Task::Vendor { id: object.guid, name },
        class @ ObjectClass::Npc => Task::Talk { name, class: class.into(), target },
        class => Task::Use { name, class: class.into(), target },
    })
}

/// A marker at each point that is near, and a line for each leg that has an end near. No leg leads through a portal.
fn shapes_around(route: &Route, next_node: usize, here: &MapPoint) -> Vec<Shape> {
    let is_near = |spot: &MapPoint| here.metres_to(spot).length() < DRAWN_WITHIN;
    let shape = |form: Form, spots: &[MapPoint], color: Color| Shape {
        form,
        anchors: spots.iter().filter_map(MapPoint::position).map(Anchor::Place).collect(),
        color: Some(color),
        height: ABOVE_THE_GROUND,
        through_walls: false,
    };
    let mut shapes = Vec::new();
    let mut previous: Option<MapPoint> = None;
    let back_to_the_start = route.nodes.iter().enumerate().take(usize::from(route.kind == RouteKind::Circular));
    for (index, node) in route.nodes.iter().enumerate().chain(back_to_the_start) {
        match node.task {
            Task::Point | Task::Checkpoint => {
                let from = previous.replace(node.spot).filter(|from| is_near(from) || is_near(&node.spot));
                shapes.extend(from.map(|from| shape(Form::Line, &[from, node.spot], ROUTE_COLOR)));
                let color = if index == next_node { NEXT_COLOR } else { ROUTE_COLOR };
                shapes.extend(is_near(&node.spot).then(|| shape(Form::Marker, &[node.spot], color)));
            }
            Task::Portal { .. } | Task::Recall { .. } | Task::Use { .. } => previous = None,
            _ => {}
        }
    }
    shapes.truncate(MOST_SHAPES);
    shapes
}
