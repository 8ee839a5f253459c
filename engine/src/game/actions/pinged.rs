//! Requests that ACE answers only in the chat, where a refusal looks the same as a success.
//!
//! ACE answers a ping only after it has dealt with what came before. So the request is followed by a question about
//! what it should have changed, and by a ping, and is judged by the state when that comes back.

use crate::game::reports::WantedReport;
use crate::game::request::{Heard, Lane, Plan, Request, Verdict};
use crate::game::{GameState, Refusal, Report, ServerRefusal};
use crate::net::messages::{ChatMessageType, GameAction, GameEvent, ServerMessage, WeenieError};

pub(super) const REFUSALS: &[WeenieError] = &[
    WeenieError::YouAreNotInAllegiance,
    WeenieError::YouDoNotHaveAuthorityInAllegiance,
    WeenieError::YouMustOwnHouseToUseCommand,
    WeenieError::OnlyHouseOwnerCanUseCommand,
    WeenieError::YourMonarchDoesNotOwnAMansionOrVilla,
    WeenieError::YourMonarchsHouseIsNotAMansionOrVilla,
];

/// What is asked after an action, to learn what came of it.
pub(super) enum Check {
    Nothing,
    /// A question that is answered by a message of its own.
    Ask(GameAction),
    Report(Report),
}

/// It is done if `is_so` holds once the server has dealt with it. Otherwise the server's last words are the reason.
pub(super) fn checked(
    action: GameAction,
    check: Check,
    is_so: impl Fn(GameState<'_>) -> bool + Send + 'static,
) -> Request {
    let (question, report) = match check {
        Check::Nothing => (None, None),
        Check::Ask(question) => (Some(question), None),
        Check::Report(report) => (Some(report.question()), Some(WantedReport { report, is_shown: false })),
    };
    let mut last_line = None;
    let mut line_before = None;
    let watch = move |heard: Heard<'_>, state: GameState<'_>| {
        if let Heard::Message(ServerMessage::ServerMessage { text, r#type: ChatMessageType::Broadcast }) = heard {
            line_before = last_line.replace(text.trim().to_owned());
        }
        if heard.event() != Some(&GameEvent::PingResponse) {
            return None;
        }
        if is_so(state) {
            return Some(Verdict::Over);
        }
        let reason = if report.is_some() { line_before.take() } else { last_line.take() };
        Some(reason.map_or(Verdict::UNEXPLAINED, |text| Verdict::Refused(ServerRefusal::Message(text))))
    };
    let request = Request::watched(action, Lane::ServerCommands, watch).explained_by(|error| REFUSALS.contains(&error));
    Request { follow_ups: question.into_iter().chain([GameAction::PingRequest]).collect(), report, ..request }
}

/// For what cannot be checked. It is done unless the server sends a numbered error.
pub(super) fn acknowledged(action: GameAction, check: Check) -> Request {
    checked(action, check, |_| true)
}

/// It is done if a list then has a name, or lacks it.
pub(super) fn listed(action: GameAction, report: Report, name: &str, is_wanted: bool) -> Request {
    let name = name.to_owned();
    checked(action, Check::Report(report), move |state| state.interactions.is_listed(report, &name) != Some(!is_wanted))
}

pub(in crate::game) fn fetch(state: GameState<'_>, report: Report, is_shown: bool) -> Plan {
    if report != Report::Consent && state.interactions.allegiance.is_none() {
        return Err(Refusal::NoAllegiance);
    }
    Request { report: Some(WantedReport { report, is_shown }), ..acknowledged(report.question(), Check::Nothing) }
        .send()
}

/// A player's name as it is sent.
pub(super) fn player_name(name: &str) -> Result<String, Refusal> {
    let name = name.trim();
    super::speech::check_length(name)?;
    if name.is_empty() { Err(Refusal::NoName) } else { Ok(name.into()) }
}
