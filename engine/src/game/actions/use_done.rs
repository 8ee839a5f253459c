//! The requests that ACE ends with `UseDone`: uses, spells, and dealings with a vendor.

use super::may_be_about_the_hands;
use crate::game::GameState;
use crate::game::request::{Heard, Lane, Request, Verdict};
use crate::net::messages::{GameAction, GameEvent, ServerMessage, WeenieError};
use crate::space::Guid;
use std::time::Duration;

/// News of objects goes by another queue than `UseDone`, and may come this long after it.
pub(super) const EFFECT_TIMEOUT: Duration = Duration::from_millis(1500);

/// For a use or a spell whose effect cannot be told. It is done unless the server objects.
pub(super) fn until_use_done(action: GameAction) -> Request {
    until_used_within_reach(action, |_| true)
}

/// ACE says that a use is done even when it has given up on leading the player there.
pub(super) fn until_used_from_near(action: GameAction, object: Guid) -> Request {
    /// Metres by which the server's idea of where the two are may differ from ours.
    const SLACK: f32 = 1.0;
    until_used_within_reach(action, move |state| state.beyond_use_radius(object).is_none_or(|metres| metres <= SLACK))
}

fn until_used_within_reach(action: GameAction, is_near: impl Fn(GameState<'_>) -> bool + Send + 'static) -> Request {
    let mut has_come_near = false;
    let mut has_new_title = false;
    let watch = move |heard: Heard<'_>, state: GameState<'_>| {
        has_come_near |= is_near(state);
        // ACE announces a title in the same way as it objects.
        has_new_title |= matches!(heard.event(), Some(GameEvent::UpdateTitle { .. }));
        Some(match use_done(heard)? {
            WeenieError::None if has_new_title => Verdict::Done,
            WeenieError::None if has_come_near => Verdict::Over,
            WeenieError::None => Verdict::refused(WeenieError::CantGetThere),
            error => Verdict::refused(error),
        })
    };
    Request::watched(action, Lane::Hands, watch).explained_by(may_be_about_the_hands)
}

/// For a use that is done once it has had an effect, whatever else the server says.
pub(super) fn with_effect(
    action: GameAction,
    has_effect: impl Fn(Heard<'_>, GameState<'_>) -> bool + Send + 'static,
) -> Request {
    let watch = watch_for_effect(has_effect, EFFECT_TIMEOUT, || Verdict::Done);
    Request::watched(action, Lane::Hands, watch).explained_by(may_be_about_the_hands)
}

/// Waits for `UseDone` even after the effect, so that the next request does not take it for its own.
pub(super) fn watch_for_effect(
    has_effect: impl Fn(Heard<'_>, GameState<'_>) -> bool + Send + 'static,
    timeout: Duration,
    success: fn() -> Verdict,
) -> impl FnMut(Heard<'_>, GameState<'_>) -> Option<Verdict> + Send + 'static {
    let mut has_had_effect = false;
    let mut done_at = None;
    let mut teleported_at = None;
    move |heard, state| {
        has_had_effect |= has_effect(heard, state);
        if matches!(heard, Heard::Message(ServerMessage::PlayerTeleport { .. })) {
            teleported_at = Some(state.now);
        }
        match use_done(heard) {
            Some(WeenieError::None) => done_at = Some(state.now),
            Some(_) if teleported_at.is_some() && has_had_effect => return Some(success()),
            Some(error) => return Some(Verdict::refused(error)),
            None => {}
        }
        if has_had_effect && done_at.is_some() {
            return Some(success());
        }
        // A player who walks into a portal is taken before the use begins, and may never hear of its end.
        let is_late = done_at.or(teleported_at).is_some_and(|time| state.now >= time + timeout);
        is_late.then(|| if has_had_effect { success() } else { Verdict::UNEXPLAINED })
    }
}

fn use_done(heard: Heard<'_>) -> Option<WeenieError> {
    match heard.event()? {
        GameEvent::UseDone { failure_type } => Some(*failure_type),
        _ => None,
    }
}
