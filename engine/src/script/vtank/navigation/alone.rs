//! Runs a route with no other part of the macro, as `botctl nav` does.

use crate::driver::{Bot, Failure, next_tick, poll_once};
use crate::nav::{Route, RouteKind, Task};
use crate::profile::settings::Distance;
use crate::script::ActingAllowance;
use crate::script::vtank::listener::Listener;
use crate::script::vtank::{Macro, MacroLink};
use std::path::Path;
use std::pin::pin;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

/// In metres. With no settings to go by, a route is run this exactly.
const NEAR_A_POINT: f64 = 1.0;
const FOLLOW_AT: f32 = 2.0;

/// Why a route was not run to its end, or the first of its lines of chat that failed.
#[derive(Debug, thiserror::Error)]
#[error("{}", node.map_or("the route".into(), |node| format!("node {node}")))]
pub struct RouteFailure {
    /// Counting from 1.
    pub node: Option<usize>,
    #[source]
    pub failure: Failure,
}

impl Macro {
    /// Runs the route and nothing else, and stops at the first node that fails.
    async fn run_route_alone(&self, laps: Option<u32>) -> std::result::Result<(), RouteFailure> {
        let whole = |failure| RouteFailure { node: None, failure };
        let mut failed_chat = None;
        let mut steps_left = None;
        while !self.is_route_over() && steps_left != Some(0) {
            self.bot().in_world().await.map_err(whole)?;
            let route = self.route();
            if matches!(route.kind, RouteKind::Follow { .. }) {
                return self.bot().follow(self.leader(&route).map_err(whole)?, FOLLOW_AT).await.map_err(whole);
            }
            if self.progress().borrow().seeks_nearest {
                // A lap ends where it began.
                let closing = usize::from(self.nearest_point(&route).is_some());
                steps_left = laps.map(|laps| self.progress().borrow().lap_length() * laps as usize + closing);
                self.find_place_on_route();
            }
            let index = self.next_node();
            let at_node = |failure| RouteFailure { node: Some(index + 1), failure };
            match self.visit_next().await {
                // As with VirindiTank, a route goes on whatever comes of a line of chat.
                Err(failure @ (Failure::Over(_) | Failure::Interrupted(_))) => return Err(at_node(failure)),
                Err(failure) if matches!(route.nodes[index].task, Task::Chat { .. }) => {
                    self.bot().publish(crate::game::Event::VerbFailed { reason: failure.to_string() });
                    failed_chat.get_or_insert(at_node(failure));
                }
                result => result.map_err(at_node)?,
            }
            if self.bot().ending().is_some() {
                break;
            }
            self.bot().sleep(Duration::ZERO).await.map_err(at_node)?;
            while let Some(order) = self.take_order() {
                self.clone().carry_out(order).await;
            }
            if self.is_running() {
                self.set_running(false);
                self.note("Only the route is run here. `botctl macro --nav` also buffs, fights and loots.");
            }
            steps_left = steps_left.filter(|_| Arc::ptr_eq(&route, &self.route())).map(|steps| steps.saturating_sub(1));
        }
        failed_chat.map_or(Ok(()), Err)
    }
}

impl Bot {
    /// Runs a route with no other part of the macro. A circular or linear one begins at its nearest point, and goes
    /// round `laps` times or else for ever. Its commands find the files that they name in `folder`.
    pub async fn run_route(
        &self,
        route: &Route,
        folder: Option<&Path>,
        laps: Option<u32>,
    ) -> std::result::Result<(), RouteFailure> {
        if route.is_empty() && matches!(route.kind, RouteKind::Follow { .. }) {
            return Err(RouteFailure { node: None, failure: Failure::Invalid("it follows nobody".into()) });
        }
        let player = Macro::new(self, ActingAllowance::sandbox(), MacroLink::default());
        player.change_settings(|settings| settings.nav_close_stop_range = Distance::from_metres(NEAR_A_POINT));
        player.set_folder(folder.map(Path::to_path_buf));
        player.set_route(Arc::new(route.clone()));
        let mut listener = Listener::new(player.clone());
        let mut running = pin!(player.run_route_alone(laps));
        loop {
            listener.tick(true);
            if let Poll::Ready(result) = poll_once(running.as_mut()) {
                return result;
            }
            next_tick().await;
        }
    }
}
