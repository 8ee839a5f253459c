//! Teleports that a player asks for by a command.

use crate::game::request::{Lane, Plan, Request};
use crate::game::{GameState, RecallDestination, Vital};
use crate::net::messages::{GameAction, WeenieError};
use std::time::Duration;

/// A recall's gestures take ACE up to a quarter of a minute, and dying takes longer.
const TELEPORT_TIMEOUT: Duration = Duration::from_secs(60);

const REFUSALS: &[WeenieError] = &[
    WeenieError::YoureTooBusy,
    WeenieError::YouHaveBeenInPKBattleTooRecently,
    WeenieError::ExitTrainingAcademyToUseCommand,
    WeenieError::YouHaveMovedTooFar,
    WeenieError::OlthoiCanOnlyRecallToLifestone,
    WeenieError::YouMustOwnHouseToUseCommand,
    WeenieError::YouAreNotInAllegiance,
    WeenieError::YourMonarchDoesNotOwnAMansionOrVilla,
    WeenieError::YourMonarchsHouseIsNotAMansionOrVilla,
    WeenieError::YourMonarchHasClosedTheMansion,
    WeenieError::YourAllegianceDoesNotHaveHometown,
    WeenieError::OnlyPKsMayUseCommand,
    WeenieError::OnlyPKLiteMayUseCommand,
];

pub(in crate::game) fn recall(state: GameState<'_>, destination: RecallDestination) -> Plan {
    let action = match destination {
        RecallDestination::Lifestone => GameAction::TeleToLifestone,
        RecallDestination::Marketplace => GameAction::TeleToMarketPlace,
        RecallDestination::House => GameAction::TeleToHouse,
        RecallDestination::Mansion => GameAction::TeleToMansion,
        RecallDestination::Hometown => GameAction::RecallAllegianceHometown,
        RecallDestination::PkArena => GameAction::TeleToPkArena,
        RecallDestination::PklArena => GameAction::TeleToPklArena,
    };
    let arrivals = state.interactions.arrivals;
    let request = Request::until(action, Lane::Hands, move |state| state.interactions.arrivals > arrivals);
    // ACE refuses some recalls in the chat alone, and the hands must not wait a minute to learn of that.
    request.within(TELEPORT_TIMEOUT).holding(Lane::Parallel).refused_by(REFUSALS).send()
}

pub(in crate::game) fn die(state: GameState<'_>) -> Plan {
    let arrivals = state.interactions.arrivals;
    // ACE gives the player its health back three seconds after it has arrived.
    let lives_again =
        move |state: GameState<'_>| state.interactions.arrivals > arrivals && state.sheet.vital(Vital::Health) > 0;
    Request::until(GameAction::Suicide, Lane::Parallel, lives_again).within(TELEPORT_TIMEOUT).send()
}
