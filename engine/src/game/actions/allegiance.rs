//! Swearing allegiance, and breaking it.

use crate::game::request::{ANSWER_TIMEOUT, Lane, Plan, Request};
use crate::game::{AllegianceStep, GameState, Refusal};
use crate::net::messages::{GameAction, GameEvent, WeenieError};
use crate::space::Guid;

pub(super) const REFUSALS: &[WeenieError] = &[
    WeenieError::YouveAlreadySwornAllegiance,
    WeenieError::AllegianceIllegalLevel,
    WeenieError::CannotHaveAnyMoreVassals,
    WeenieError::YourOfferOfAllegianceWasIgnored,
    WeenieError::CannotSwearAllegianceWhileOwningMansion,
    WeenieError::OlthoiCannotJoinAllegiance,
];

pub(in crate::game) fn allegiance(state: GameState<'_>, step: AllegianceStep) -> Plan {
    match step {
        AllegianceStep::Swear(patron) => {
            state.object(patron).ok_or(Refusal::Gone)?;
            state.check_other_player(patron)?;
            let action = GameAction::SwearAllegiance { object_id: patron };
            let request =
                Request::until(action, Lane::Parallel, move |state| patron_of(state, state.player) == Some(patron));
            request.refused_by(REFUSALS).refused_in_chat_about(&state.name(patron)).within(ANSWER_TIMEOUT).send()
        }
        AllegianceStep::Break(other) if !are_bound(state, other) => Err(Refusal::NotPatronOrVassal),
        AllegianceStep::Break(other) => {
            let action = GameAction::BreakAllegiance { object_id: other };
            Request::until(action, Lane::Parallel, move |state| !are_bound(state, other)).send()
        }
        AllegianceStep::Refresh => {
            let is_answer = |event: &GameEvent| matches!(event, GameEvent::AllegianceUpdate { .. });
            Request::answered_by(GameAction::AllegianceUpdateRequest { on: true }, Lane::Parallel, is_answer).send()
        }
    }
}

fn patron_of(state: GameState<'_>, member: Guid) -> Option<Guid> {
    Some(state.interactions.allegiance.as_ref()?.patron_of(member)?.character_id)
}

fn are_bound(state: GameState<'_>, other: Guid) -> bool {
    patron_of(state, state.player) == Some(other) || patron_of(state, other) == Some(state.player)
}
