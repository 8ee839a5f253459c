//! Using one thing on another again and again, with the next stack or bag when one is used up.

use crate::game::request::{ANSWER_TIMEOUT, Lane, Plan, Request, Step};
use crate::game::{Command, Craft, Game, GameState, Ingredient, MOST_CRAFTS, Refusal};
use crate::net::messages::{CombatMode, ConfirmationType};
use crate::world::WorldObject;
use std::time::Duration;

/// ACE says nothing when it has acted on a yes, so the items are given this long to change.
const TIME_AFTER_ANSWER: Duration = Duration::from_secs(1);

impl Ingredient {
    /// The item itself while the player has it, and then the others that would do.
    pub fn stock<'a>(&self, state: GameState<'a>) -> impl Iterator<Item = &'a WorldObject> {
        let itself = state.object(self.item).filter(|item| state.owns(item.guid));
        let is_like = |other: &&WorldObject| {
            let is_same_kind = Some(other.weenie.weenie_class_id) == self.class && other.full_name() == self.name;
            is_same_kind && other.guid != self.item
        };
        itself.into_iter().chain(state.carried().filter(is_like))
    }
}

pub(in crate::game) fn craft(craft: &Craft) -> Plan {
    if !(1..=MOST_CRAFTS).contains(&craft.times) {
        return Err(Refusal::BadAmount);
    }
    let once = Command::CraftOnce { tool: craft.tool.clone(), target: craft.target.clone() };
    // ACE allows no crafting in a combat stance.
    let mut commands = vec![Command::SetCombatMode(CombatMode::NonCombat)];
    commands.extend(std::iter::repeat_n(once, craft.times as usize));
    Ok(Step::UntilFailure(commands))
}

pub(in crate::game) fn craft_once(state: GameState<'_>, tool: &Ingredient, target: &Ingredient) -> Plan {
    if is_undecided(state) {
        let wait = Request::until(None, Lane::Hands, |state| !is_undecided(state));
        return wait.within(ANSWER_TIMEOUT).send_first(Lane::Hands);
    }
    let none_left = |ingredient: &Ingredient| Refusal::NoneLeft { item: ingredient.name.clone() };
    let item = tool.stock(state).next().ok_or_else(|| none_left(tool))?.guid;
    let target = target.stock(state).find(|other| other.guid != item).ok_or_else(|| none_left(target))?.guid;
    Ok(Step::Instead(Command::UseOn { item, target }))
}

/// Whether the player has yet to say if it will take a chance, or the server to act on a yes.
fn is_undecided(state: GameState<'_>) -> bool {
    let interactions = state.interactions;
    interactions.questions.iter().any(|question| question.kind == ConfirmationType::CraftInteraction)
        || interactions.chance_taken_at.is_some_and(|time| state.now < time + TIME_AFTER_ANSWER)
}

impl Game {
    /// Takes note of the player's answer to a question of chance.
    pub(super) fn decide_chance(&mut self, is_taken: bool) {
        if is_taken {
            self.interactions.chance_taken_at = Some(self.now);
        } else {
            self.stop_crafting();
        }
    }

    pub(in crate::game) fn stop_crafting(&mut self) {
        self.cancel_commands(|command| matches!(command, Command::Craft(_)));
    }
}
