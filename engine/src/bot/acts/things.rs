//! Doors, portals, containers and items.

use crate::bot::handle::Result;
use crate::bot::{Bot, Failure, Sighting, failure::words, life::BotState};
use crate::game::{Command, Destination, InteractionKind, Outcome, Phase};
use crate::net::messages::WeenieError;
use crate::space::Guid;
use crate::world::{ItemLocation, Kind, WorldObject};
use std::time::Duration;

/// Seconds for the server to act, which allows for its animations and for resends.
const PATIENCE: f64 = 10.0;
/// What a use has done may be told this long after the word that it is done.
const AFTERMATH: Duration = Duration::from_secs(2);
/// ACE refuses a portal for 3.5 s after the last.
const BETWEEN_PORTALS: Duration = Duration::from_secs(4);
/// ACE's, for an object that names none.
const USE_RADIUS: f32 = 0.6;

impl BotState {
    pub(super) fn use_done(&self) -> Option<Result<()>> {
        self.outcomes.iter().find_map(|outcome| match outcome {
            Outcome::UseDone(WeenieError::None) => Some(Ok(())),
            Outcome::UseDone(error) => Some(Err((*error).into())),
            _ => None,
        })
    }

    fn contents(&self, container: Guid) -> impl Iterator<Item = Option<&WorldObject>> {
        self.game.world().inventory().contents(container).map(|item| self.game.world().object(item.object_id))
    }
}

impl Bot {
    pub(super) fn inspect<T>(&self, object: Guid, read: impl FnOnce(&WorldObject) -> T) -> Result<T> {
        self.life().game.world().object(object).map(read).ok_or(Failure::Gone)
    }

    pub(super) async fn go_to_use(&self, object: Guid) -> Result<()> {
        let (stands, radius) = self.inspect(object, |it| (it.position().is_some(), it.weenie.use_radius))?;
        let gap = radius.filter(|it| (0.1..100.0).contains(it)).unwrap_or(USE_RADIUS);
        if stands { self.approach(object, gap).await } else { Ok(()) }
    }

    /// Uses an object and waits for an effect, as ACE calls a use done even when it has refused it.
    async fn use_for(&self, object: Guid, what: &'static str, has_effect: impl Fn(&BotState) -> bool) -> Result<()> {
        self.command(Command::Use(object));
        let mut done_at = None;
        let check = |life: &BotState| match life.use_done() {
            _ if has_effect(life) => Some(Ok(())),
            _ if life.game.world().object(object).is_none() => Some(Err(Failure::Gone)),
            Some(Ok(())) => done_at.replace(life.now()).and(None),
            Some(refusal) => Some(refusal),
            None => done_at.filter(|at| life.now() > *at + AFTERMATH).map(|_| Err(WeenieError::None.into())),
        };
        self.expect(PATIENCE, what, check).await
    }

    /// Waits until a use or a spell is over. ACE objects along the way, is busy until the end, and then calls it done.
    pub(super) async fn see_through(&self, command: Command, seconds: f64, what: &'static str) -> Result<()> {
        let mut objection = None;
        self.command(command);
        let outcome = self.expect(seconds, what, |life| {
            objection = objection.take().or(life.outcomes.iter().find_map(|outcome| match outcome {
                Outcome::Refused(error, subject) => Some(words(*error, subject)),
                Outcome::Objection(text) => Some(text.clone()),
                _ => None,
            }));
            life.use_done()
        });
        match (outcome.await, objection) {
            (Ok(()) | Err(Failure::TimedOut { .. }), Some(why)) => Err(Failure::Refused(why)),
            (outcome, _) => outcome,
        }
    }

    /// Waits for the end of a teleport that has been asked for since there were so many `arrivals`.
    pub(super) async fn come_out_of_portal(&self, arrivals: u32) -> Result<()> {
        let has_begun = |life: &BotState| life.arrivals > arrivals || life.game.phase() == Phase::InPortal;
        self.expect(PATIENCE, "a teleport", |life| has_begun(life).then_some(Ok(()))).await?;
        // The game itself gives up on a teleport sooner than this.
        self.expect(60.0, "a teleport to end", |life| (life.arrivals > arrivals).then_some(Ok(()))).await
    }

    /// A recall's gestures take ACE up to a quarter of a minute.
    pub(in crate::bot) async fn teleport_by(&self, command: Command) -> Result<()> {
        let arrivals = self.life().arrivals;
        let has_arrived = |life: &BotState| (life.arrivals > arrivals).then_some(());
        match self.request_within(60.0, command, "a teleport", has_arrived).await {
            Err(Failure::Died) => self.expect(60.0, "the lifestone", |life| has_arrived(life).map(Ok)).await,
            other => other,
        }
    }

    pub(in crate::bot) async fn use_on(&self, item: Guid, target: Guid) -> Result<()> {
        if self.life().player().is_none_or(|player| player.guid != target) {
            self.go_to_use(target).await?;
        }
        self.request(Command::UseOn { item, target }, "the server to answer", |life| life.use_done()?.ok()).await
    }

    pub(in crate::bot) async fn use_object(&self, object: Guid) -> Result<()> {
        let (kind, arrivals) = (self.inspect(object, |it| Kind::of(&it.weenie))?, self.life().arrivals);
        let has_left = |life: &BotState| life.arrivals > arrivals || life.game.phase() == Phase::InPortal;
        if kind == Kind::Portal && arrivals > 1 {
            let rest = (self.life().arrived_at + BETWEEN_PORTALS).saturating_sub(self.now());
            self.sleep(rest).await?;
        }
        let approach = self.go_to_use(object).await;
        // Coming near a portal may be enough.
        if kind == Kind::Portal && has_left(&self.life()) {
            return self.come_out_of_portal(arrivals).await;
        }
        approach?;
        match kind {
            Kind::Portal => {
                self.use_for(object, "the portal", has_left).await?;
                self.come_out_of_portal(arrivals).await
            }
            Kind::Door => self.work_door(object, !self.inspect(object, WorldObject::is_open)?).await,
            Kind::Container | Kind::Corpse => self.open(object).await.map(drop),
            _ if self.inspect(object, |it| it.weenie.needs_target() || it.weenie.is_ust())? => {
                Err(Failure::Impossible("that is used on something; see use_on and salvage".into()))
            }
            _ => self.see_through(Command::Use(object), PATIENCE, "the server to answer").await,
        }
    }

    pub(super) async fn work_door(&self, door: Guid, is_open: bool) -> Result<()> {
        let is_so = |life: &BotState| life.game.world().object(door).is_some_and(|it| it.is_open() == is_open);
        if is_so(&self.life()) { Ok(()) } else { self.use_for(door, "the door", is_so).await }
    }

    /// Gives a container's contents.
    pub(in crate::bot) async fn open(&self, object: Guid) -> Result<Option<Vec<Sighting>>> {
        let kind = self.inspect(object, |it| Kind::of(&it.weenie))?;
        if !matches!(kind, Kind::Door | Kind::Container | Kind::Corpse) {
            return Err(Failure::Impossible("that is neither a door nor a container".into()));
        }
        self.go_to_use(object).await?;
        if kind == Kind::Door {
            return self.work_door(object, true).await.map(|()| None);
        }
        // Using a container that is open closes it.
        if self.life().open_container() != Some(object) {
            self.use_for(object, "the container to open", |life| life.open_container() == Some(object)).await?;
        }
        let list = |life: &BotState| match life.game.world().object(object) {
            None => Some(Err(Failure::Gone)),
            Some(_) => life.contents(object).map(|it| Some(life.sighting(it?))).collect::<Option<_>>().map(Ok),
        };
        self.expect(PATIENCE, "the contents", list).await.map(Some)
    }

    pub(in crate::bot) async fn close(&self, object: Guid) -> Result<()> {
        if self.inspect(object, WorldObject::is_door)? {
            self.go_to_use(object).await?;
            return self.work_door(object, false).await;
        }
        if self.life().open_container() == Some(object) {
            self.command_and_wait(Command::Dismiss(InteractionKind::Container)).await;
        }
        Ok(())
    }

    pub(in crate::bot) async fn loot(&self, container: Guid) -> Result<Vec<Sighting>> {
        let contents = self.open(container).await?.ok_or(Failure::Impossible("a door has nothing in it".into()))?;
        let mut taken = Ok(());
        for item in &contents {
            taken = taken.and(self.stow(item.id).await);
        }
        // A corpse may go as soon as it is empty.
        let _ = self.close(container).await;
        taken.map(|()| contents)
    }

    async fn move_item(&self, item: Guid, command: Command, has_moved: impl Fn(&BotState) -> bool) -> Result<()> {
        if has_moved(&self.life()) {
            return Ok(());
        }
        self.command(command);
        let refusal = |outcome: &Outcome| match outcome {
            Outcome::ItemRefused(refused, error) if *refused == item => Some(Err((*error).into())),
            _ => None,
        };
        let check =
            |life: &BotState| has_moved(life).then_some(Ok(())).or_else(|| life.outcomes.iter().find_map(refusal));
        self.expect(PATIENCE, "the item to move", check).await
    }

    pub(in crate::bot) async fn stow(&self, item: Guid) -> Result<()> {
        self.move_item(item, Command::stow(item), |life| life.owns(item) && !life.is_equipped(item)).await
    }

    pub(in crate::bot) async fn pick_up(&self, item: Guid) -> Result<()> {
        self.go_to_use(item).await?;
        self.stow(item).await
    }

    pub(in crate::bot) async fn equip(&self, item: Guid) -> Result<()> {
        if self.inspect(item, |it| it.weenie.valid_slots)?.is_none_or(|it| it.is_empty()) {
            return Err(Failure::Impossible("that cannot be equipped".into()));
        }
        let is_on = |life: &BotState| {
            matches!(life.game.world().inventory().location(item), Some(ItemLocation::Wielded { .. }))
        };
        self.move_item(item, Command::wield(item), is_on).await
    }

    /// Gives an item to someone, or else drops it.
    pub(in crate::bot) async fn part_with(&self, item: Guid, taker: Option<Guid>) -> Result<()> {
        if let Some(taker) = taker {
            self.go_to_use(taker).await?;
        }
        let command = Command::put(item, taker.map_or(Destination::Ground, Destination::Onto));
        let has_landed = |life: &BotState| life.game.world().object(item).is_none_or(|it| it.position().is_some());
        self.move_item(item, command, |life| !life.owns(item) && (taker.is_some() || has_landed(life))).await
    }
}
