//! Runs a VirindiTank route.

use super::target::Scope;
use super::{Result, SpellName, Target};
use crate::driver::{Bot, Failure};
use crate::game::{Command, Event};
use crate::motion::Controls;
use crate::nav::{Goal, MapPoint, Node, Route, RouteKind, Task};
use crate::net::conceal;
use crate::space::{Frame, Guid, Location, Position};
use std::time::Duration;

/// Metres. A checkpoint is for where the way must be exact.
const NEAR_A_POINT: f32 = 1.0;
const NEAR_A_CHECKPOINT: f32 = 0.4;
const FOLLOW_AT: f32 = 2.0;
/// How far the object that a node names may be from where the node has it.
const STRAYING: f32 = 20.0;
/// A spot further than this from a dungeon's landblock is not in the dungeon.
const LARGEST_DUNGEON: f32 = 2000.0;
/// Chat that begins so is meant for a Decal plugin.
const PLUGINS: [&str; 3] = ["/vt", "/ub", "/mt"];

/// Why a route was not run to its end, or the first of its lines of chat that failed.
#[derive(Debug, thiserror::Error)]
#[error("{}", node.map_or("the route".into(), |node| format!("node {node}")))]
pub struct RouteFailure {
    /// Counting from 1.
    pub node: Option<usize>,
    #[source]
    pub failure: Failure,
}

impl Bot {
    /// A circular or linear route begins at its nearest point, and goes round `laps` times or else for ever.
    pub async fn run_route(&self, route: &Route, laps: Option<u32>) -> std::result::Result<(), RouteFailure> {
        let whole = |failure| RouteFailure { node: None, failure };
        self.in_world().await.map_err(whole)?;
        let count = route.nodes.len();
        let (lap, laps): (Vec<usize>, _) = match &route.kind {
            RouteKind::Follow { name, id } => {
                let leader = self.known_or_named(*id, name).map_err(whole)?;
                return self.follow(leader, FOLLOW_AT).await.map_err(whole);
            }
            RouteKind::Once => ((0..count).collect(), Some(1)),
            RouteKind::Circular => ((0..count).collect(), laps),
            RouteKind::Linear => ((0..count).chain((1..count.saturating_sub(1)).rev()).collect(), laps),
        };
        let nearest = self.nearest_point(route).filter(|_| route.kind != RouteKind::Once);
        let first = nearest.unwrap_or(0);
        // A lap ends where it began.
        let closing = usize::from(nearest.is_some());
        let steps = laps.map_or(usize::MAX, |laps| lap.len() * laps as usize + closing);
        let mut failed_chat = None;
        for index in lap.iter().copied().cycle().skip(first).take(steps) {
            let node = &route.nodes[index];
            let at_node = |failure| RouteFailure { node: Some(index + 1), failure };
            match self.visit(node).await {
                // As with VirindiTank, a route goes on whatever comes of a line of chat.
                Err(failure @ Failure::Command(_)) if matches!(node.task, Task::Chat { .. }) => {
                    self.publish(Event::VerbFailed { reason: failure.to_string() });
                    failed_chat.get_or_insert(at_node(failure));
                    self.sleep(Duration::ZERO).await.map_err(at_node)?;
                }
                result => result.map_err(at_node)?,
            }
        }
        failed_chat.map_or(Ok(()), Err)
    }

    fn nearest_point(&self, route: &Route) -> Option<usize> {
        let here = self.position()?;
        let points = route.nodes.iter().enumerate().filter(|(_, node)| node.task == Task::Point);
        let distances =
            points.filter_map(|(index, node)| Some((here.offset_to(&self.place(&node.spot).ok()?).length(), index)));
        distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index)| index)
    }

    /// A dungeon reaches beyond its landblock, so there a spot is taken to be in the bot's own.
    fn place(&self, spot: &MapPoint) -> Result<Position> {
        let there = spot.position().ok_or(Failure::Invalid("it is off the map".into()))?;
        let here = self.position().unwrap_or(there);
        let game = self.game();
        let dungeon =
            game.world().physics().landblock(here.cell.landblock()).filter(|landblock| landblock.is_dungeon());
        let origin =
            dungeon.map(|dungeon| there.origin_in(dungeon.id())).filter(|origin| origin.length() < LARGEST_DUNGEON);
        Ok(origin.map_or(there, |origin| Position { cell: here.cell, frame: Frame::at(origin) }))
    }

    fn known_or_named(&self, id: Guid, name: &str) -> Result<Guid> {
        self.find(Scope::All, &Target::Id(id)).or_else(|_| self.find(Scope::Surroundings, &Target::Name(name.into())))
    }

    fn named_near(&self, name: &str, place: &Position) -> Option<Guid> {
        self.read(|state| {
            let named = Scope::Surroundings
                .objects(state)
                .into_iter()
                .filter(|object| object.name().eq_ignore_ascii_case(name));
            let distances =
                named.filter_map(|object| Some((object.position()?.offset_to(place).length(), object.guid)));
            let (distance, nearest) = distances.min_by(|a, b| a.0.total_cmp(&b.0))?;
            (distance < STRAYING).then_some(nearest)
        })
    }

    /// Only points and checkpoints are walked to. The other nodes act where the bot stands.
    async fn visit(&self, node: &Node) -> Result<()> {
        self.in_world().await?;
        // A route that was made from map coordinates has no heights.
        let has_height = node.spot.height != 0.0 || self.position().is_some_and(|here| here.cell.is_indoors());
        let locate = if has_height { Location::Exact } else { Location::OnGround };
        let near = |spot, within| self.place(spot).map(|place| Goal::place(locate(place), within));
        match &node.task {
            Task::Point => self.walk(near(&node.spot, NEAR_A_POINT)?).await?,
            Task::Checkpoint => self.walk(near(&node.spot, NEAR_A_CHECKPOINT)?).await?,
            Task::Portal { id } => self.use_object(self.find(Scope::All, &Target::Id(*id))?).await?,
            Task::Vendor { id, name } => self.use_object(self.known_or_named(*id, name)?).await?,
            Task::Use { name, target, .. } | Task::Talk { name, target, .. } => {
                let place = self.place(target)?;
                if self.named_near(name, &place).is_none() {
                    self.walk(Goal::near(place, STRAYING / 4.0)).await?;
                    self.sleep(Duration::from_secs(1)).await?;
                }
                let missing = || Failure::NotFound { wanted: format!("\"{name}\""), place: "where the route has it" };
                self.use_object(self.named_near(name, &place).ok_or_else(missing)?).await?;
            }
            Task::Recall { spell } => self.cast(&SpellName::Number(spell.0 as u16), None).await?,
            Task::Pause { milliseconds } => self.sleep(Duration::from_secs_f64(milliseconds / 1000.0)).await?,
            Task::Chat { text } => self.say_for_route(text).await?,
            Task::Jump { heading, shift, milliseconds } => {
                self.face(*heading as f32).await?;
                let aim = Controls { forward: 1, walk: *shift, ..Controls::default() };
                self.jump((milliseconds / 1000.0).min(1.0) as f32, aim).await?;
            }
        }
        self.sleep(Duration::ZERO).await
    }

    async fn say_for_route(&self, text: &str) -> Result<()> {
        let first_word = text.split(' ').next().unwrap_or_default().to_lowercase();
        if PLUGINS.contains(&first_word.as_str()) {
            self.publish(Event::Note(format!("skipped a plugin's command: {}", conceal(text))));
            return Ok(());
        }
        self.run(Command::Say(text.into())).await
    }
}
