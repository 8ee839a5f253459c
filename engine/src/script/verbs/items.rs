//! Verbs over several items: moving them, looting by a filter, and crafting.

use crate::driver::{Bot, Failure, next_tick, poll_once};
use crate::game::{Command, Craft, Destination, GameState, Ingredient, ItemFilter, ItemOrder};
use crate::net::messages::ConfirmationType;
use crate::script::target::Scope;
use crate::script::{ObjectSummary, OneOrMany, Result, Target};
use crate::space::Guid;
use crate::world::WorldObject;
use std::pin::pin;
use std::task::Poll;
use std::time::Duration;

/// ACE says nothing when it has acted on a yes, so the items are given this long to change.
const TIME_AFTER_ANSWER: Duration = Duration::from_secs(1);

/// Which items of a container to take. One must pass all that is given.
pub(in crate::script) struct LootFilter<'a> {
    pub items: Option<&'a OneOrMany<Target>>,
    pub matching: Option<&'a str>,
    pub min_value: Option<u32>,
}

impl LootFilter<'_> {
    /// `None` if it passes everything.
    fn choose(&self, state: GameState<'_>, contents: &[ObjectSummary]) -> Option<Vec<Guid>> {
        if self.items.is_none() && self.matching.is_none() && self.min_value.is_none() {
            return None;
        }
        let words = ItemFilter { words: self.matching.unwrap_or_default().into(), ..ItemFilter::default() };
        let is_named = |item: &WorldObject, target: &Target| match target {
            Target::Id(id) => item.guid == *id,
            Target::Name(name) => item.full_name().to_lowercase().contains(&name.to_lowercase()),
            Target::Place(_) => false,
        };
        let is_wanted = |item: &&WorldObject| {
            self.items.is_none_or(|targets| targets.0.iter().any(|target| is_named(item, target)))
                && words.matches(item, state.tables)
                && item.weenie.value.unwrap_or(0) >= self.min_value.unwrap_or(0)
        };
        let items = contents.iter().filter_map(|item| state.object(item.id));
        Some(items.filter(is_wanted).map(|item| item.guid).collect())
    }
}

impl OneOrMany<Target> {
    /// Finds them all before anything is done to one. Each is given once, however often it is named.
    pub(in crate::script) fn find_each<'a>(&'a self, find: impl Fn(&'a Target) -> Result<Guid>) -> Result<Vec<Guid>> {
        let mut found = Vec::new();
        for target in &self.0 {
            let object = find(target)?;
            if !found.contains(&object) {
                found.push(object);
            }
        }
        Ok(found)
    }
}

impl Bot {
    /// Gives a command for each item, and stops at the first that fails.
    pub(in crate::script) async fn run_each(&self, items: Vec<Guid>, command: impl Fn(Guid) -> Command) -> Result<()> {
        for item in items {
            self.run(command(item)).await?;
        }
        Ok(())
    }

    pub(in crate::script) async fn pick_up(&self, items: Vec<Guid>) -> Result<()> {
        for item in items {
            self.go_and_run(item, Command::stow(item)).await?;
        }
        Ok(())
    }

    pub(in crate::script) async fn give(&self, items: Vec<Guid>, taker: Guid, amount: Option<u16>) -> Result<()> {
        for item in items {
            self.go_and_run(taker, Command::Transfer { item, amount, to: Destination::Onto(taker) }).await?;
        }
        Ok(())
    }

    /// A move within the player's own packs loses nothing, so only there may names be loose.
    pub(in crate::script) async fn put(
        &self,
        items: &OneOrMany<Target>,
        onto: &Target,
        amount: Option<u16>,
    ) -> Result<()> {
        let likely = self.find(Scope::All, onto)?;
        let stays = self.read(|state| likely == state.player || state.owns(likely));
        let find = if stays { Self::find } else { Self::find_exactly };
        let items = items.find_each(|item| find(self, Scope::All, item))?;
        let to = Destination::Onto(find(self, Scope::All, onto)?);
        self.run_each(items, |item| Command::Transfer { item, amount, to }).await
    }

    pub(in crate::script) async fn loot(&self, container: Guid, filter: &LootFilter<'_>) -> Result<Vec<ObjectSummary>> {
        let mut contents = self.open(container).await?.ok_or(Failure::Invalid("a door has nothing in it".into()))?;
        let command = match self.read(|state| filter.choose(state, &contents)) {
            Some(items) => {
                contents.retain(|item| items.contains(&item.id));
                Command::TransferAll { items, to: Destination::Packs }
            }
            None => Command::TakeAll,
        };
        let taken = if contents.is_empty() { Ok(()) } else { self.run(command).await };
        // A corpse may go as soon as it is empty.
        let _ = self.close(container).await;
        taken.map(|()| contents)
    }

    /// With no pack named, it sorts them all.
    pub(in crate::script) async fn sort_pack(&self, pack: Option<Guid>, order: ItemOrder) -> Result<()> {
        let packs = pack.map_or_else(|| self.read(|state| state.packs().collect()), |pack| vec![pack]);
        self.run_each(packs, |pack| Command::SortPack(pack, order)).await
    }

    pub(in crate::script) async fn craft(&self, tool: Guid, target: Guid, times: u32, confirms: bool) -> Result<()> {
        let craft =
            Craft { tool: self.inspect(tool, Ingredient::of)?, target: self.inspect(target, Ingredient::of)?, times };
        let mut crafting = pin!(self.run(Command::Craft(craft)));
        loop {
            let outcome = poll_once(crafting.as_mut());
            let has_confirmed = confirms && self.take_the_chance();
            if let Poll::Ready(result) = outcome {
                result?;
                return if has_confirmed { self.sleep(TIME_AFTER_ANSWER).await } else { Ok(()) };
            }
            next_tick().await;
        }
    }

    /// Says whether the server was waiting to hear if the bot would.
    fn take_the_chance(&self) -> bool {
        let question = self.read(|state| {
            let mut questions = state.interactions.questions.iter();
            questions.find(|question| question.kind == ConfirmationType::CraftInteraction).cloned()
        });
        question.map(|question| self.submit(Command::Answer(question, true))).is_some()
    }
}
