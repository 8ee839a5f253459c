//! Using doors, portals, containers and books.

use crate::driver::{Bot, Failure};
use crate::game::{BookStep, Command, GameState, InteractionKind, Phase, Refusal};
use crate::nav::Goal;
use crate::net::messages::ObjectDescriptionFlag;
use crate::script::{ObjectSummary, Result};
use crate::space::Guid;
use crate::world::{Kind, WorldObject};
use std::time::Duration;

/// For what the server tells after its answer, such as the things in a chest.
const NEWS_TIMEOUT: Duration = Duration::from_secs(10);
/// The game itself gives up on a teleport sooner than this.
const TELEPORT_TIMEOUT: Duration = Duration::from_secs(60);
/// ACE refuses a portal for 3.5 s after the last.
const BETWEEN_PORTALS: Duration = Duration::from_secs(4);
/// Metres from edge to edge. Any walker can come this near, unless something is in the way.
const BESIDE: f32 = 0.6;
/// The longest detour, in metres, from beside an object to within its radius.
const LAST_STEPS: f32 = 12.0;

fn has_teleported(state: GameState<'_>, earlier_arrivals: u32) -> bool {
    state.interactions.arrivals > earlier_arrivals || state.phase == Phase::InPortal
}

fn page_count(state: GameState<'_>, book: Guid) -> Option<usize> {
    let open = state.interactions.book.as_ref().filter(|open| open.book_id == book)?;
    Some(open.page_data.pages.len())
}

impl Bot {
    pub(in crate::script) fn inspect<T>(&self, object: Guid, query: impl FnOnce(&WorldObject) -> T) -> Result<T> {
        Ok(self.read(|state| state.object(object).map(query)).ok_or(Refusal::Gone)?)
    }

    /// Comes near enough to use an object, unless it is carried or is the bot itself.
    pub(super) async fn go_to_use(&self, object: Guid) -> Result<()> {
        let is_elsewhere =
            self.inspect(object, |object| object.position().is_some())? && self.read(|state| state.player) != object;
        if !is_elsewhere {
            return Ok(());
        }
        let radius = self.read(|state| Some(state.use_radius(state.object(object)?))).ok_or(Refusal::Gone)?;
        self.approach(object, radius.max(BESIDE)).await?;
        // To come any nearer to a portal would be to take it.
        if self.inspect(object, |object| Kind::of(&object.weenie))? == Kind::Portal {
            return Ok(());
        }
        let goal = self.read(|state| Goal::use_of(state.object(object)?, state.me()?, radius));
        match self.walk(goal.ok_or(Refusal::Gone)?.with_detour(LAST_STEPS)).await {
            // The server leads the player the rest of the way if there is one, and refuses if there is not.
            Err(Failure::Unreachable(_)) => Ok(()),
            result => result,
        }
    }

    pub(in crate::script) async fn go_and_run(&self, object: Guid, command: Command) -> Result<()> {
        self.go_to_use(object).await?;
        self.run(command).await
    }

    pub(in crate::script) async fn use_on(&self, item: Guid, target: Guid) -> Result<()> {
        let command = Command::UseOn { item, target };
        match self.inspect(item, |item| item.weenie.caster_spell())? {
            Some(spell) => self.cast_by(command, spell, Some(target)).await,
            None => self.go_and_run(target, command).await,
        }
    }

    pub(in crate::script) async fn use_object(&self, object: Guid) -> Result<()> {
        let own_spell = self.inspect(object, |object| object.weenie.caster_spell())?;
        if let Some(spell) = own_spell.filter(|spell| self.read(|state| state.owns(object) && !state.is_aimed(*spell)))
        {
            return self.cast_by(Command::Use(object), spell, None).await;
        }
        if own_spell.is_some()
            || self.inspect(object, |object| object.weenie.needs_target() || object.weenie.is_ust())?
        {
            return Err(Failure::Invalid("that is used on something; see use_on and salvage".into()));
        }
        match self.inspect(object, |object| Kind::of(&object.weenie))? {
            Kind::Portal => self.take_portal(object).await,
            Kind::Container | Kind::Corpse => self.open(object).await.map(drop),
            _ => self.go_and_run(object, Command::Use(object)).await,
        }
    }

    async fn take_portal(&self, portal: Guid) -> Result<()> {
        let arrivals = self.read(|state| state.interactions.arrivals);
        // The first arrival is the login.
        if arrivals > 1 {
            self.sleep((self.arrived_at() + BETWEEN_PORTALS).saturating_sub(self.now())).await?;
        }
        let approach = self.go_to_use(portal).await;
        // Coming near a portal may be enough.
        if !self.read(|state| has_teleported(state, arrivals)) {
            approach?;
            self.run(Command::Use(portal)).await?;
        }
        self.come_out_of_portal(arrivals).await
    }

    /// Waits for the end of a teleport that was asked for when there had been so many arrivals.
    pub(super) async fn come_out_of_portal(&self, arrivals: u32) -> Result<()> {
        self.wait_until(NEWS_TIMEOUT, "a teleport", |state| has_teleported(state, arrivals).then_some(())).await?;
        let has_arrived = |state: GameState<'_>| (state.interactions.arrivals > arrivals).then_some(());
        self.wait_until(TELEPORT_TIMEOUT, "a teleport to end", has_arrived).await
    }

    pub(super) async fn set_door(&self, door: Guid, is_open: bool) -> Result<()> {
        if self.inspect(door, WorldObject::is_open)? == is_open { Ok(()) } else { self.run(Command::Use(door)).await }
    }

    /// Gives a container's contents.
    pub(in crate::script) async fn open(&self, object: Guid) -> Result<Option<Vec<ObjectSummary>>> {
        let kind = self.inspect(object, |object| Kind::of(&object.weenie))?;
        if kind != Kind::Door && !self.inspect(object, WorldObject::is_ground_container)? {
            return Err(Failure::Invalid("that is neither a door nor a container".into()));
        }
        self.go_to_use(object).await?;
        if kind == Kind::Door {
            return self.set_door(object, true).await.map(|()| None);
        }
        if self.read(|state| state.interactions.container) != Some(object) {
            self.run(Command::Use(object)).await?;
        }
        // The server lists the items first, and describes them after.
        let contents = |state: GameState<'_>| {
            if state.object(object).is_none() {
                return Some(Err(Refusal::Gone));
            }
            let listed = state.objects.inventory().contents(object);
            let items: Vec<&WorldObject> = listed.map(|item| state.object(item.object_id)).collect::<Option<_>>()?;
            Some(Ok(ObjectSummary::of_all(state, items)))
        };
        Ok(Some(self.wait_until(NEWS_TIMEOUT, "the contents", contents).await??))
    }

    pub(in crate::script) async fn close(&self, object: Guid) -> Result<()> {
        if self.inspect(object, WorldObject::is_door)? {
            self.go_to_use(object).await?;
            return self.set_door(object, false).await;
        }
        if self.read(|state| state.interactions.container) == Some(object) {
            self.run(Command::Dismiss(InteractionKind::Container)).await?;
        }
        Ok(())
    }

    /// Gives its number of pages.
    async fn open_book(&self, book: Guid) -> Result<usize> {
        // To use anything else might eat it.
        if !self.inspect(book, |object| object.weenie.behavior.contains(ObjectDescriptionFlag::BOOK))? {
            return Err(Failure::Invalid("that cannot be read".into()));
        }
        if self.read(|state| state.owns(book) && page_count(state, book).is_some()) {
            self.run(Command::Book(BookStep::Refresh)).await?;
        } else {
            self.go_and_run(book, Command::Use(book)).await?;
        }
        self.read(|state| page_count(state, book)).ok_or(Failure::Invalid("that cannot be read".into()))
    }

    pub(in crate::script) async fn read_book(&self, book: Guid) -> Result<Vec<String>> {
        let mut texts = Vec::new();
        for page in 0..self.open_book(book).await? {
            self.run(Command::Book(BookStep::TurnTo(page))).await?;
            let text =
                self.read(|state| state.interactions.book.as_ref()?.page_data.pages.get(page)?.page_text.clone());
            texts.push(text.ok_or(Refusal::NoBookOpen)?);
        }
        Ok(texts)
    }

    /// Pages count from 1 here. With none named it adds one, and with no text it tears the named page out.
    pub(in crate::script) async fn write(&self, book: Guid, page: Option<usize>, text: &str) -> Result<()> {
        let count = self.open_book(book).await?;
        let step = match page {
            Some(0) => return Err(Refusal::NoSuchPage { page: 0 }.into()),
            Some(page) if text.is_empty() => BookStep::TearOut(page - 1),
            Some(page) => BookStep::Write(page - 1, text.into()),
            None => {
                self.run(Command::Book(BookStep::AddPage)).await?;
                BookStep::Write(count, text.into())
            }
        };
        self.run(Command::Book(step)).await
    }
}
