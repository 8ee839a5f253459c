//! Runs a VirindiTank route.

use super::handle::Result;
use super::sighting::Among;
use super::verb::SpellName;
use super::{Bot, Failure, Target};
use crate::game::Command;
use crate::motion::Controls;
use crate::nav::{Goal, Node, Route, RouteKind, Spot, Task};
use crate::space::{Frame, Guid, Location, Position};
use std::time::Duration;

/// Metres. A checkpoint is for where the way must be exact.
const NEAR_A_POINT: f32 = 1.0;
const NEAR_A_CHECKPOINT: f32 = 0.4;
const FOLLOW_AT: f32 = 2.0;
/// How far the object that a node names may be from where the node has it.
const STRAYING: f32 = 20.0;
/// Chat that begins so is meant for a Decal plugin.
const PLUGINS: [&str; 3] = ["/vt", "/ub", "/mt"];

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
        let points =
            route.nodes.iter().enumerate().filter(|(_, it)| it.task == Task::Point && route.kind != RouteKind::Once);
        let distances =
            points.filter_map(|(index, it)| Some((self.life().distance(&self.place(&it.spot).ok()?)?, index)));
        let first = distances.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, index)| index);
        // A lap ends where it began.
        let closing = usize::from(
            route.kind != RouteKind::Once && route.nodes.get(first).is_some_and(|it| it.task == Task::Point),
        );
        let steps = laps.map_or(usize::MAX, |laps| lap.len() * laps as usize + closing);
        for index in lap.iter().copied().cycle().skip(first).take(steps) {
            self.visit(&route.nodes[index]).await.map_err(|failure| RouteFailure { node: Some(index + 1), failure })?;
        }
        Ok(())
    }

    /// A dungeon reaches beyond its landblock, so there a spot is taken to be in the bot's own.
    fn place(&self, spot: &Spot) -> Result<Position> {
        let there = spot.position().ok_or(Failure::Impossible("it is off the map".into()))?;
        let (here, life) = (self.position().unwrap_or(there), self.life());
        let home = life.game.world().stage().landblock(here.cell.landblock()).filter(|it| it.is_dungeon());
        let origin = home.map(|home| there.origin_in(home.id())).filter(|origin| origin.length() < 2000.0);
        Ok(origin.map_or(there, |origin| Position { cell: here.cell, frame: Frame::at(origin) }))
    }

    fn known_or_named(&self, id: Guid, name: &str) -> Result<Guid> {
        let life = self.life();
        let by_name = |_| life.find(&Target::Name(name.into()), Among::Surroundings);
        Ok(life.find(&Target::Id(id), Among::All).or_else(by_name)?.guid)
    }

    fn named_near(&self, name: &str, place: &Position) -> Option<Guid> {
        let life = self.life();
        let named = life.look(Among::Surroundings).into_iter().filter(|it| it.name().eq_ignore_ascii_case(name));
        let distances = named.filter_map(|it| Some((it.position()?.offset_to(place).length(), it.guid)));
        distances.filter(|(distance, _)| *distance < STRAYING).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, guid)| guid)
    }

    /// Only points and checkpoints are walked to. The other nodes act where the bot stands.
    async fn visit(&self, node: &Node) -> Result<()> {
        self.in_world().await?;
        let near = |spot, within| self.place(spot).map(|place| Goal::place(Location::Exact(place), within));
        match &node.task {
            Task::Point => self.walk(near(&node.spot, NEAR_A_POINT)?).await?,
            Task::Checkpoint => self.walk(near(&node.spot, NEAR_A_CHECKPOINT)?).await?,
            Task::Portal { id } => {
                let portal = self.life().find(&Target::Id(*id), Among::All)?.guid;
                self.use_object(portal).await?
            }
            Task::Vendor { id, name } => self.use_object(self.known_or_named(*id, name)?).await?,
            Task::Use { name, target, .. } | Task::Talk { name, target, .. } => {
                let place = self.place(target)?;
                if self.named_near(name, &place).is_none() {
                    self.walk(Goal::near(place, STRAYING / 4.0)).await?;
                    self.sleep(Duration::from_secs(1)).await?;
                }
                let missing = || Failure::NotFound { wanted: format!("\"{name}\""), place: "where the route has it" };
                self.use_object(self.named_near(name, &place).ok_or_else(missing)?).await?
            }
            Task::Recall { spell } => self.cast(&SpellName::Number(spell.0 as u16), None).await?,
            Task::Pause { milliseconds } => self.sleep(Duration::from_secs_f64(milliseconds / 1000.0)).await?,
            Task::Chat { text }
                if text.split(' ').next().is_some_and(|it| PLUGINS.contains(&it.to_lowercase().as_str())) =>
            {
                self.note(format!("skipped a plugin's command: {text}"))
            }
            Task::Chat { text } => self.speak(text, Command::Say).await?,
            Task::Jump { heading, shift, milliseconds } => {
                self.command_and_wait(Command::Face(*heading as f32)).await;
                let aim = Controls { forward: 1, walk: *shift, ..Controls::default() };
                self.jump((milliseconds / 1000.0).min(1.0) as f32, aim).await?
            }
        }
        self.sleep(Duration::ZERO).await
    }
}
