//! A request that has been sent, from then until it has a result.

use super::request::{Heard, Refusals, Request, Verdict};
use super::{CommandError, CommandResult, GameState, Refusal, ServerRefusal};
use crate::dat::records::SoundType;
use crate::net::messages::{ChatMessageType, GameEvent, ServerMessage, WeenieError};
use crate::space::Guid;
use std::time::Duration;

/// ACE says where a new item is before it says what it is. A result waits this long for the rest.
const DESCRIPTION_TIMEOUT: Duration = Duration::from_secs(2);
/// A line of chat is taken for a refusal only if nothing has come of the request this long after it.
const CHAT_TIMEOUT: Duration = Duration::from_millis(1500);
/// More new items than this in one answer are not waited for.
const MOST_UNDESCRIBED: usize = 256;

pub(super) struct InFlight {
    pub request: Request,
    deadline: Duration,
    /// With the time at which it was given.
    verdict: Option<(Verdict, Duration)>,
    /// The first refusal that can be its own.
    objection: Option<ServerRefusal>,
    /// The last line of the server's own, in which ACE often gives its only reason.
    remark: Option<String>,
    undescribed: Vec<Guid>,
}

impl InFlight {
    pub(super) fn new(request: Request, now: Duration) -> Self {
        Self {
            deadline: now + request.timeout,
            request,
            verdict: None,
            objection: None,
            remark: None,
            undescribed: Vec::new(),
        }
    }

    pub(super) fn is_answered(&self) -> bool {
        self.verdict.is_some()
    }

    /// Leaves it at least until then before it times out.
    pub(super) fn allow_until(&mut self, time: Duration) {
        self.deadline = self.deadline.max(time);
    }

    /// Says whether the message was its answer, which is then no other request's.
    pub(super) fn hear(&mut self, message: &ServerMessage, state: GameState<'_>) -> bool {
        match message {
            ServerMessage::ServerMessage { text, r#type } if may_explain(*r#type) => {
                self.remark = Some(text.trim().into());
                if self.request.refused_in_chat.as_ref().is_some_and(|name| text.contains(name)) {
                    self.objection = Some(ServerRefusal::Message(text.trim().into()));
                    self.deadline = self.deadline.min(state.now + CHAT_TIMEOUT);
                }
            }
            // This sound is all that ACE says of a locked chest.
            &ServerMessage::Sound { object_id, sound_type: SoundType::OpenFailDueToLock, .. }
                if self.request.subject == Some(object_id) =>
            {
                self.remark = Some("It is locked.".into());
            }
            &ServerMessage::GameEvent { event: GameEvent::InventoryPutObjInContainer { object_id, .. }, .. }
                if state.owns(object_id) && self.undescribed.len() < MOST_UNDESCRIBED =>
            {
                self.undescribed.push(object_id);
            }
            _ => {}
        }
        self.look(Heard::Message(message), state)
    }

    fn look(&mut self, heard: Heard<'_>, state: GameState<'_>) -> bool {
        if self.verdict.is_some() {
            return false;
        }
        self.verdict = (self.request.watch)(heard, state).map(|verdict| (verdict, state.now));
        self.verdict.is_some()
    }

    /// Says whether it takes a refusal that names no request for its own.
    pub(super) fn claim(&mut self, refusal: &ServerRefusal, now: Duration) -> bool {
        match self.request.refusals {
            Refusals::Final(errors) => {
                if let ServerRefusal::Message(text) = refusal {
                    self.remark = Some(text.clone());
                }
                // ACE may refuse just after it has agreed. That is safe to believe if nothing runs beside this.
                let is_open = self.verdict.is_none() || self.request.holds.is_exclusive();
                let is_own = is_open && refusal.error().is_some_and(|error| errors.contains(&error));
                if is_own {
                    self.verdict = Some((Verdict::Refused(refusal.clone()), now));
                }
                is_own
            }
            Refusals::Reasons(is_own) => {
                let is_own = self.objection.is_none() && refusal.error().is_none_or(is_own);
                if is_own {
                    self.objection = Some(refusal.clone());
                }
                is_own
            }
        }
    }

    /// Gives the result once there is one. That waits for a tick, as a reason may follow the answer that it explains.
    pub(super) fn tick(&mut self, state: GameState<'_>) -> Option<CommandResult> {
        self.look(Heard::Tick, state);
        let Some((verdict, given_at)) = &self.verdict else {
            return (state.now >= self.deadline).then(|| Err(self.silence()));
        };
        let refusal = match verdict {
            Verdict::Done => None,
            Verdict::Over => self.objection.take(),
            Verdict::Refused(refusal) if says_little(refusal) => {
                let remark = self.remark.take().map(ServerRefusal::Message);
                let guess = self.request.likely_reason.take().filter(|_| *refusal == ServerRefusal::Unexplained);
                Some(self.objection.take().or(remark).or(guess).unwrap_or_else(|| refusal.clone()))
            }
            Verdict::Refused(refusal) => Some(refusal.clone()),
        };
        let is_gone = self.request.subject.is_some_and(|subject| state.object(subject).is_none());
        match refusal {
            Some(ServerRefusal::Unexplained) if is_gone => return Some(Err(Refusal::Gone.into())),
            Some(refusal) => return Some(Err(CommandError::Server(refusal))),
            None => {}
        }
        self.undescribed.retain(|item| state.owns(*item) && state.object(*item).is_none());
        (self.undescribed.is_empty() || state.now >= *given_at + DESCRIPTION_TIMEOUT).then_some(Ok(()))
    }

    fn silence(&mut self) -> CommandError {
        match self.objection.take() {
            Some(objection) => CommandError::Server(objection),
            None => CommandError::TimedOut { seconds: self.request.timeout.as_secs() },
        }
    }

    /// A numbered error that it claimed, but that its result does not give.
    pub(super) fn take_unused_error(&mut self) -> Option<ServerRefusal> {
        self.objection.take().filter(|objection| objection.error().is_some())
    }
}

fn says_little(refusal: &ServerRefusal) -> bool {
    matches!(refusal, ServerRefusal::Unexplained | ServerRefusal::Error { error: WeenieError::ActionCancelled, .. })
}

fn may_explain(kind: ChatMessageType) -> bool {
    matches!(kind, ChatMessageType::Broadcast | ChatMessageType::System | ChatMessageType::Craft)
}

/// The refusal in a message that does not say which request it is about.
pub(super) fn unaddressed_refusal(event: &GameEvent) -> Option<ServerRefusal> {
    let (error, subject) = match event {
        GameEvent::WeenieError { r#type } => (*r#type, ""),
        GameEvent::WeenieErrorWithString { r#type, text } => (*r#type, text.as_str()),
        GameEvent::CommunicationTransientString { message } => {
            return Some(ServerRefusal::Message(message.trim().into()));
        }
        _ => return None,
    };
    (!error.is_news()).then(|| ServerRefusal::Error { error, subject: subject.into() })
}

/// The error in an answer to a request.
pub(super) fn answer_error(event: &GameEvent) -> Option<WeenieError> {
    match *event {
        GameEvent::UseDone { failure_type: error }
        | GameEvent::InventoryServerSaveFailed { reason: error, .. }
        | GameEvent::TradeFailure { reason: error, .. } => (error != WeenieError::None).then_some(error),
        _ => None,
    }
}
