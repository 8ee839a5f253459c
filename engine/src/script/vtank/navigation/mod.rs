//! The macro's part that follows a route or a player.

mod alone;
mod doors;
mod nodes;
mod progress;

pub use alone::RouteFailure;

use super::setbacks::Setbacks;
use super::work::Work;
use super::{Macro, unsupported_in_route};
use crate::driver::Failure;
use crate::game::CommandError;
use crate::nav::{MapPoint, Route, RouteKind, Task, Unreachable};
use crate::profile::settings::seconds;
use crate::script::Result;
use crate::script::as_long_as;
use crate::space::Guid;
use progress::Progress;
use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

/// The macro passes over a node that has failed this often.
const MOST_TRIES: u32 = 3;
/// A refusal, such as a fizzle or a lack of mana, often passes. So many tries take about half a minute.
const MOST_REFUSALS: u32 = 8;
/// VirindiTank takes as long over a line of chat, which keeps a route of nothing else from flooding the server.
const AFTER_CHAT: Duration = Duration::from_millis(300);
/// Enough for the longest walk.
const LONGEST_NODE: Duration = Duration::from_mins(30);

#[derive(Default)]
pub(super) struct NavigationMemory {
    progress: RefCell<Progress>,
    doors: Setbacks<Guid>,
}

/// Whether a failure comes from outside the route, so that it says nothing of the node.
fn is_interruption(failure: &Failure) -> bool {
    use CommandError::{Cancelled, Died, LeftWorld};
    matches!(failure, Failure::Interrupted(_) | Failure::Superseded | Failure::Command(Died | LeftWorld | Cancelled))
}

impl Macro {
    fn progress(&self) -> &RefCell<Progress> {
        &self.memory().navigation.progress
    }

    /// The route that is loaded. It has no nodes if none is.
    pub fn route(&self) -> Arc<Route> {
        self.progress().borrow().route.clone()
    }

    /// The index of the node that it makes for. It is past the last when a route that is run once is over.
    pub fn next_node(&self) -> usize {
        self.progress().borrow().next
    }

    /// Loads a route, and tells the player of the commands in it that cannot be carried out. It is followed while the
    /// macro runs, if the setting `EnableNav` is on.
    pub fn set_route(&self, route: Arc<Route>) {
        for unsupported in unsupported_in_route(&route) {
            self.complain(format!("The route has what cannot be carried out: {unsupported}"));
        }
        self.replace_route(route);
    }

    pub(super) fn replace_route(&self, route: Arc<Route>) {
        self.change_progress(|progress| progress.begin(route));
    }

    /// Has a route that goes round and round be taken up at its nearest point.
    pub(super) fn rejoin_route(&self) {
        self.change_progress(Progress::rejoin);
    }

    pub(super) fn is_route_over(&self) -> bool {
        self.progress().borrow().is_over()
    }

    pub(super) fn is_route_reversed(&self) -> bool {
        self.progress().borrow().is_reversed
    }

    pub(super) fn reverse_route(&self, is_reversed: bool) {
        self.change_progress(|progress| progress.set_reversed(is_reversed));
    }

    /// Adds a node to the end of the route. It is an error if the route follows a player.
    pub(super) fn add_node(&self, node: crate::nav::Node) -> Result<()> {
        self.change_progress(|progress| progress.add(node))
    }

    fn change_progress<T>(&self, change: impl FnOnce(&mut Progress) -> T) -> T {
        self.mark_changed();
        change(&mut self.progress().borrow_mut())
    }

    fn metres_to(&self, spot: &MapPoint) -> Option<f64> {
        Some(MapPoint::of(&self.bot().position()?).metres_to(spot).length())
    }

    /// The index of the nearest node that is walked to, and how many metres away it is.
    fn nearest_point(&self, route: &Route) -> Option<(usize, f64)> {
        let points = route.nodes.iter().enumerate().filter(|(_, node)| nodes::is_walked_to(node));
        let distances = points.filter_map(|(index, node)| Some((index, self.metres_to(&node.spot)?)));
        distances.min_by(|one, other| one.1.total_cmp(&other.1))
    }

    /// In metres. `None` if the route has no point and no leader in sight.
    pub(super) fn distance_to_route(&self) -> Option<f64> {
        let route = self.route();
        let to_leader = || self.metres_to_leader(self.leader(&route).ok()?).map(f64::from);
        self.nearest_point(&route).map(|(_, metres)| metres).or_else(to_leader)
    }

    fn metres_to_leader(&self, leader: Guid) -> Option<f32> {
        self.bot().read(|state| state.distance_to(state.object(leader)?))
    }

    /// Chooses the node to begin at, if that is still to do.
    fn find_place_on_route(&self) {
        if self.progress().borrow().seeks_nearest {
            let nearest = self.nearest_point(&self.route()).map_or(0, |(index, _)| index);
            self.change_progress(|progress| progress.go_to(nearest));
        }
    }

    pub(super) fn urgent_route_work(&self) -> Option<Work> {
        self.settings().nav_priority_boost.then(|| self.route_work())?
    }

    pub(super) fn route_work(&self) -> Option<Work> {
        let settings = self.settings();
        if !settings.enable_nav || self.is_route_over() {
            return None;
        }
        let route = self.route();
        let near = f64::from(settings.nav_close_stop_range.metres());
        let far = f64::from(settings.nav_far_stop_range.metres());
        if matches!(route.kind, RouteKind::Follow { .. }) {
            return self.following_work(&route, near as f32, far as f32);
        }
        self.find_place_on_route();
        // Points that it stands at are passed at once. On a route of only those, there is nothing to do.
        for _ in 0..route.nodes.len() {
            let index = self.next_node();
            let node = route.nodes.get(index)?;
            let metres = self.metres_to(&node.spot)?;
            let is_there = node.task == Task::Point && metres <= near || self.has_not_left(node);
            if !is_there {
                return (!nodes::is_walked_to(node) || metres <= far).then(|| self.node_work(route.clone(), index));
            }
            self.progress().borrow_mut().advance();
        }
        None
    }

    /// A walk may end beside its point, or under it, and is not to be begun again and again from there.
    fn has_not_left(&self, node: &crate::nav::Node) -> bool {
        const A_STEP: f64 = 0.3;
        let last_walk = self.progress().borrow().last_walk;
        let has_ended_here =
            |(spot, end)| spot == node.spot && self.metres_to(&end).is_some_and(|metres| metres < A_STEP);
        node.task == Task::Point && last_walk.is_some_and(has_ended_here)
    }

    fn following_work(&self, route: &Route, near: f32, far: f32) -> Option<Work> {
        let leader = self.leader(route).ok()?;
        let goal = self.bot().goal_beside(leader, near).ok()?;
        // The gap that a walk leaves is between two bodies' edges, and a follower must not start again at once.
        const SLACK: f32 = 1.5;
        self.metres_to_leader(leader).filter(|metres| (near + SLACK..=far).contains(metres))?;
        let work = self.work(format!("Following {}", self.name_of(leader)), "the route says so", async move |this| {
            this.while_route_holds(this.bot().walk(goal)).await.unwrap_or(Ok(()))
        });
        Some(work.interruptible().within(LONGEST_NODE))
    }

    fn node_work(&self, route: Arc<Route>, index: usize) -> Work {
        let task = &route.nodes[index].task;
        let can_be_resumed = nodes::is_walked_to(&route.nodes[index]) || matches!(task, Task::Pause { .. });
        let pause =
            if let Task::Pause { milliseconds } = task { seconds(milliseconds / 1000.0) } else { Duration::ZERO };
        let why = format!("node {} of {}, {task}", index + 1, route.nodes.len());
        let work = self.work("Following the route", why, async move |this| {
            let visit = this.visit_next();
            let result = if can_be_resumed { this.while_route_holds(visit).await } else { Some(visit.await) };
            if matches!(route.nodes[index].task, Task::Chat { .. }) && this.bot().ending().is_none() {
                this.bot().sleep(AFTER_CHAT).await?;
            }
            match result {
                Some(Err(failure)) if !is_interruption(&failure) => this.after_failure(&route, index, failure),
                other => other.unwrap_or(Ok(())),
            }
        });
        if can_be_resumed { work.interruptible() } else { work }.within(LONGEST_NODE + pause)
    }

    /// `None` if the route is changed or switched off before the work is done, which drops the work.
    async fn while_route_holds<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        let version = self.progress().borrow().version;
        as_long_as(|| self.settings().enable_nav && self.progress().borrow().version == version, work).await
    }

    /// Decides what follows a node's failure. An error has the node tried again after a rest.
    fn after_failure(&self, route: &Arc<Route>, index: usize, failure: Failure) -> Result<()> {
        let node = &route.nodes[index];
        let doing = format!("Node {} of the route ({})", index + 1, node.task);
        if matches!(node.task, Task::Chat { .. }) || !Arc::ptr_eq(route, &self.route()) {
            self.report_failure(&doing, &failure);
            return Ok(());
        }
        // From the wrong place, all the nodes that follow would fail too, and a meta would take the route for done.
        let is_elsewhere = matches!(&failure, Failure::Unreachable(why) if self.is_elsewhere(&node.spot, why));
        let is_shut_out = matches!(failure, Failure::Unreachable(Unreachable::ShutDoor(_)));
        if is_elsewhere || is_shut_out && route.kind == RouteKind::Once {
            self.rejoin_route();
            return Err(failure);
        }
        let most_tries =
            if matches!(failure, Failure::Command(CommandError::Server(_))) { MOST_REFUSALS } else { MOST_TRIES };
        if self.progress().borrow_mut().count_failure() < most_tries {
            return Err(failure);
        }
        self.report_failure(&doing, &failure);
        self.change_progress(Progress::advance);
        Ok(())
    }
}
