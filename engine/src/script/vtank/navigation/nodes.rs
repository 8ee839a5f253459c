//! Carries out one node of a route.

use crate::driver::Failure;
use crate::game::is_same_name;
use crate::motion::Controls;
use crate::nav::{Goal, JumpDirection, MapPoint, Node, Route, RouteKind, Task, Unreachable};
use crate::profile::settings::seconds;
use crate::script::target::Scope;
use crate::script::vtank::Macro;
use crate::script::vtank::motions::jump_keys;
use crate::script::vtank::queries::landscape;
use crate::script::{Result, SpellName, Target};
use crate::space::{Frame, Guid, Location, Position};
use crate::world::{Kind, WorldObject};
use std::time::Duration;

/// Metres. A checkpoint is for where the way must be exact.
const NEAR_A_CHECKPOINT: f32 = 0.4;
/// How far the object that a node names may be from where the node has it.
const STRAYING: f32 = 20.0;
/// A spot further than this from a dungeon's landblock is not in the dungeon.
const LARGEST_DUNGEON: f32 = 2000.0;
/// A point that no plan reaches is run straight at, from no further than this.
const LONGEST_BLIND_RUN: f32 = 100.0;
/// A spot that is further than this, and that no walk reaches, was not meant to be walked to from here.
const ELSEWHERE: f64 = 1000.0;
/// A route that has no node for a portal has a point this near to it.
const BESIDE_A_PORTAL: f32 = 5.0;

/// The other nodes act where the character stands, or at the object that they name.
pub(super) fn is_walked_to(node: &Node) -> bool {
    matches!(node.task, Task::Point | Task::Checkpoint)
}

impl Macro {
    /// Carries out the next node, and passes it unless it fails. A line of chat is passed whatever comes of it.
    pub(super) async fn visit_next(&self) -> Result<()> {
        self.bot().in_world().await?;
        let route = self.route();
        let version = self.progress().borrow().version;
        let Some(node) = route.nodes.get(self.next_node()) else { return Ok(()) };
        let result = self.visit(node).await;
        if result.is_ok() && node.task == Task::Point {
            self.progress().borrow_mut().last_walk = self.bot().position().map(|end| (node.spot, MapPoint::of(&end)));
        }
        let is_passed = result.is_ok() || matches!(node.task, Task::Chat { .. });
        if is_passed && self.progress().borrow().version == version {
            self.change_progress(super::Progress::advance);
        }
        result
    }

    async fn visit(&self, node: &Node) -> Result<()> {
        let bot = self.bot();
        let near_a_point = self.settings().nav_close_stop_range.metres();
        match &node.task {
            Task::Point => self.walk_to_spot(&node.spot, near_a_point).await,
            Task::Checkpoint => self.walk_to_spot(&node.spot, near_a_point.min(NEAR_A_CHECKPOINT)).await,
            Task::Portal { id } => bot.use_object(bot.find(Scope::All, &Target::Id(*id))?).await,
            Task::Vendor { id, name } => self.use_order(self.known_or_named(*id, name)?).begin(self).await,
            Task::Use { name, target, .. } | Task::Talk { name, target, .. } => self.use_named(name, target).await,
            Task::Recall { spell } => bot.cast(&SpellName::Number(spell.0 as u16), None).await,
            Task::Pause { milliseconds } => {
                let from_now = bot.now() + seconds(milliseconds / 1000.0);
                let until = *self.progress().borrow_mut().pause_ends.get_or_insert(from_now);
                bot.sleep(until.saturating_sub(bot.now())).await
            }
            Task::Chat { text } => match self.begin_command(text)? {
                Some(order) => order.begin(self).await,
                None => Ok(()),
            },
            Task::Jump { heading, shift, milliseconds } => {
                self.jump(Some(*heading as f32), jump_keys(JumpDirection::of(*milliseconds), *shift), *milliseconds)
                    .await
            }
        }
    }

    /// Turns to a heading, and jumps as if the key had been held for a time.
    pub(in crate::script::vtank) async fn jump(
        &self,
        heading: Option<f32>,
        aim: Controls,
        milliseconds: f64,
    ) -> Result<()> {
        if let Some(heading) = heading {
            self.bot().face(heading).await?;
        }
        self.bot().jump((milliseconds / 1000.0).clamp(0.0, 1.0) as f32, aim).await
    }

    /// VirindiTank runs straight at each point, so routes lead off ledges and into portals, where no plan does.
    async fn walk_to_spot(&self, spot: &MapPoint, within: f32) -> Result<()> {
        let bot = self.bot();
        let here = bot.in_world().await?;
        let place = self.place(spot)?;
        // A route that was made from map coordinates has no heights.
        let has_height = spot.height != 0.0 || here.cell.is_indoors();
        let location = if has_height { Location::Exact(place) } else { Location::OnGround(place) };
        let arrivals = || bot.read(|state| state.interactions.arrivals);
        let earlier_arrivals = arrivals();
        let why = match bot.walk(Goal::place(location, within)).await {
            Err(Failure::Unreachable(why)) => why,
            result => return result,
        };
        let is_near = bot.position().is_some_and(|here| here.offset_to(&place).length() < LONGEST_BLIND_RUN);
        match why {
            // The point led into a portal.
            _ if arrivals() > earlier_arrivals => Ok(()),
            _ if self.is_elsewhere(spot, &why) => {
                let is_portal = |object: &WorldObject| Kind::of(&object.weenie) == Kind::Portal;
                let portal = self.nearest_to(&here, BESIDE_A_PORTAL, is_portal).ok_or(why)?;
                bot.use_object(portal).await?;
                bot.walk(Goal::near(self.place(spot)?, within)).await
            }
            Unreachable::ShutDoor(_) => Err(why.into()),
            _ if is_near && bot.run_straight_at(location, within).await? => bot.in_world().await.map(drop),
            _ => Err(why.into()),
        }
    }

    /// Whether a walk has failed because its spot is in another part of the world, and not for what stands in the way.
    pub(super) fn is_elsewhere(&self, spot: &MapPoint, why: &Unreachable) -> bool {
        use Unreachable::{MissingLand, NeedsPortal, NoSuchCell};
        matches!(why, NeedsPortal | NoSuchCell(_) | MissingLand(_))
            || self.metres_to(spot).is_none_or(|metres| metres > ELSEWHERE)
    }

    async fn use_named(&self, name: &str, spot: &MapPoint) -> Result<()> {
        let place = self.place(spot)?;
        let find = || self.nearest_to(&place, STRAYING, |object| object.name().eq_ignore_ascii_case(name));
        if find().is_none() {
            self.bot().walk(Goal::near(place, STRAYING / 4.0)).await?;
            self.bot().sleep(Duration::from_secs(1)).await?;
        }
        let missing = || Failure::NotFound { wanted: format!("\"{name}\""), place: "where the route has it" };
        self.bot().use_object(find().ok_or_else(missing)?).await
    }

    /// A dungeon reaches beyond its landblock, so there a spot is taken to be in the character's own.
    fn place(&self, spot: &MapPoint) -> Result<Position> {
        let there = spot.position().ok_or(Failure::Invalid("it is off the map".into()))?;
        let here = self.bot().position().unwrap_or(there);
        let game = self.bot().game();
        let dungeon =
            game.world().physics().landblock(here.cell.landblock()).filter(|landblock| landblock.is_dungeon());
        let origin =
            dungeon.map(|dungeon| there.origin_in(dungeon.id())).filter(|origin| origin.length() < LARGEST_DUNGEON);
        Ok(origin.map_or(there, |origin| Position { cell: here.cell, frame: Frame::at(origin) }))
    }

    fn known_or_named(&self, id: Guid, name: &str) -> Result<Guid> {
        let by_id = self.bot().find(Scope::All, &Target::Id(id));
        if name.is_empty() {
            by_id
        } else {
            by_id.or_else(|_| self.bot().find(Scope::Surroundings, &Target::Name(name.into())))
        }
    }

    /// The player whom a route follows. An id means nothing on another server, so the name counts too.
    pub(super) fn leader(&self, route: &Route) -> Result<Guid> {
        let RouteKind::Follow { name, id } = &route.kind else {
            return Err(Failure::Invalid("it follows nobody".into()));
        };
        let found = self.bot().read(|state| {
            let others = || landscape(state).filter(|other| other.guid != state.player && other.is_creature());
            let by_name = others().find(|other| is_same_name(other.name(), name));
            by_name.or_else(|| others().find(|other| other.guid == *id)).map(|leader| leader.guid)
        });
        found.ok_or_else(|| Failure::NotFound { wanted: format!("\"{name}\""), place: "in sight" })
    }

    pub(super) fn nearest_to(
        &self,
        place: &Position,
        within: f32,
        test: impl Fn(&WorldObject) -> bool,
    ) -> Option<Guid> {
        self.bot().read(|state| {
            let wanted = landscape(state).filter(|object| test(object));
            let distances =
                wanted.filter_map(|object| Some((object.position()?.offset_to(place).length(), object.guid)));
            let (distance, nearest) = distances.min_by(|one, other| one.0.total_cmp(&other.0))?;
            (distance < within).then_some(nearest)
        })
    }
}
