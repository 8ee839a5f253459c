//! Founding, changing and leaving a fellowship. ACE ignores most requests that it will not grant, so they are refused
//! here.

use crate::game::request::{ANSWER_TIMEOUT, Lane, Plan, Request, Step};
use crate::game::{FellowshipStep, GameState, Refusal};
use crate::net::messages::{Fellowship, GameAction, WeenieError};

pub(super) const REFUSALS: &[WeenieError] = &[
    WeenieError::FellowshipIgnoringRequests,
    WeenieError::YouMustBeLeaderOfFellowship,
    WeenieError::YourFellowshipIsFull,
    WeenieError::FellowshipDeclined,
    WeenieError::FellowshipIsLocked,
    WeenieError::LockedFellowshipCannotRecruit,
    WeenieError::OlthoiCannotJoinFellowship,
];

pub(in crate::game) fn fellowship(state: GameState<'_>, step: &FellowshipStep) -> Plan {
    let Some(fellowship) = &state.interactions.fellowship else {
        let FellowshipStep::Found { name, shares_experience } = step else { return Err(Refusal::NoFellowship) };
        let action = GameAction::FellowshipCreate { name: name.clone(), share_xp: *shares_experience };
        return until(action, |fellowship| fellowship.is_some()).send();
    };
    let is_open_to_all = match step {
        FellowshipStep::Found { .. } | FellowshipStep::Quit => true,
        FellowshipStep::Recruit(_) => fellowship.open,
        _ => false,
    };
    if !is_open_to_all && fellowship.leader_id != state.player {
        return Err(Refusal::NotLeader);
    }
    match *step {
        FellowshipStep::Found { .. } => Err(Refusal::AlreadyInFellowship),
        FellowshipStep::Recruit(fellow) if state.interactions.is_fellow(fellow) => Ok(Step::Done),
        FellowshipStep::Recruit(object_id) => {
            state.check_other_player(object_id)?;
            let has_joined = move |fellowship: Option<&Fellowship>| {
                fellowship.is_some_and(|fellowship| fellowship.members.get(object_id).is_some())
            };
            let request = until(GameAction::FellowshipRecruit { object_id }, has_joined);
            request.refused_in_chat_about(&state.name(object_id)).within(ANSWER_TIMEOUT).send()
        }
        FellowshipStep::Dismiss(fellow) | FellowshipStep::Promote(fellow)
            if fellow == state.player || !state.interactions.is_fellow(fellow) =>
        {
            Err(Refusal::NotFellow)
        }
        FellowshipStep::Dismiss(object_id) => {
            let has_left = move |fellowship: Option<&Fellowship>| {
                fellowship.is_none_or(|fellowship| fellowship.members.get(object_id).is_none())
            };
            until(GameAction::FellowshipDismiss { object_id }, has_left).send()
        }
        FellowshipStep::Promote(object_id) => {
            let leads = move |fellowship: Option<&Fellowship>| {
                fellowship.is_some_and(|fellowship| fellowship.leader_id == object_id)
            };
            until(GameAction::FellowshipAssignNewLeader { object_id }, leads).send()
        }
        FellowshipStep::Open | FellowshipStep::Close => {
            let open = *step == FellowshipStep::Open;
            let is_so =
                move |fellowship: Option<&Fellowship>| fellowship.is_some_and(|fellowship| fellowship.open == open);
            until(GameAction::FellowshipChangeOpenness { open }, is_so).send()
        }
        FellowshipStep::Quit | FellowshipStep::Disband => {
            let disband = *step == FellowshipStep::Disband;
            until(GameAction::FellowshipQuit { disband }, |fellowship| fellowship.is_none()).send()
        }
    }
}

fn until(action: GameAction, is_done: impl Fn(Option<&Fellowship>) -> bool + Send + 'static) -> Request {
    Request::until(action, Lane::Parallel, move |state| is_done(state.interactions.fellowship.as_ref()))
        .refused_by(REFUSALS)
}
