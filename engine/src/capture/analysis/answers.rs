//! How long a server took to answer each kind of request.
//!
//! The protocol has no request ids, so an answer is put down to a request that it can be for.

use super::spread::Waits;
use super::{Moment, Spread};
use crate::capture::Message;
use crate::net::messages::{ClientMessage, GameAction, GameEvent, ServerMessage};
use crate::space::Guid;
use serde::Serialize;
use std::collections::{BTreeMap, VecDeque};

/// In seconds, for what a server answers in its next tick.
const SLOW_REPLY: f64 = 1.0;
/// In seconds, for what is answered after a walk, a gesture, a spell's windup or the loading of a character.
const SLOW_DEED: f64 = 10.0;
/// In seconds. A request that has waited for longer has gone unanswered.
const LONGEST_WAIT: f64 = 30.0;
const MOST_WAITING: usize = 256;

/// The answers to one kind of request.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Answers {
    pub request: &'static str,
    pub waits: Option<Spread>,
    /// The wait, in seconds, beyond which an answer is slow.
    pub slow_after: f64,
    pub slow: u64,
    pub unanswered: u64,
    pub first_unanswered_frame: Option<u64>,
}

/// What ends the wait for a request.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    Ready,
    Entered,
    Pong,
    Appraisal(Guid),
    Health(Guid),
    UseDone,
    ItemMoved(Guid),
}

impl Answer {
    /// The answer that a client's message asks for, or that a server's message is.
    fn of(message: &Message) -> Option<Self> {
        Some(match message {
            Message::Client(ClientMessage::CharacterEnterWorldRequest) => Self::Ready,
            Message::Client(ClientMessage::CharacterEnterWorld { .. }) => Self::Entered,
            Message::Client(ClientMessage::GameAction { action, .. }) => match *action {
                GameAction::PingRequest => Self::Pong,
                // An id of 0 only says that nothing is selected.
                GameAction::IdentifyObject { object_id } if object_id.0 != 0 => Self::Appraisal(object_id),
                GameAction::QueryHealth { object_id } if object_id.0 != 0 => Self::Health(object_id),
                GameAction::Use { .. } | GameAction::UseWithTarget { .. } => Self::UseDone,
                GameAction::CastTargetedSpell { .. } | GameAction::CastUntargetedSpell { .. } => Self::UseDone,
                GameAction::Buy(_) | GameAction::Sell { .. } => Self::UseDone,
                GameAction::PutItemInContainer { object_id, .. }
                | GameAction::GetAndWieldItem { object_id, .. }
                | GameAction::DropItem { object_id } => Self::ItemMoved(object_id),
                _ => return None,
            },
            Message::Server(ServerMessage::CharacterEnterWorldServerReady) => Self::Ready,
            Message::Server(ServerMessage::PlayerCreate { .. } | ServerMessage::CharacterError { .. }) => Self::Entered,
            Message::Server(ServerMessage::GameEvent { event, .. }) => match *event {
                GameEvent::PingResponse => Self::Pong,
                GameEvent::IdentifyObjectResponse(ref appraisal) => Self::Appraisal(appraisal.object_id),
                GameEvent::UpdateHealth { object_id, .. } => Self::Health(object_id),
                GameEvent::UseDone { .. } => Self::UseDone,
                GameEvent::InventoryPutObjInContainer { object_id, .. }
                | GameEvent::WieldObject { object_id, .. }
                | GameEvent::InventoryPutObjectIn3D { object_id }
                | GameEvent::InventoryServerSaveFailed { object_id, .. } => Self::ItemMoved(object_id),
                _ => return None,
            },
            _ => return None,
        })
    }

    fn slow_after(self) -> f64 {
        if matches!(self, Self::Entered | Self::UseDone | Self::ItemMoved(_)) { SLOW_DEED } else { SLOW_REPLY }
    }
}

struct Request {
    name: &'static str,
    answer: Answer,
    sent: Moment,
}

/// One client's requests that wait, oldest first.
#[derive(Default)]
pub(super) struct Requests {
    waiting: VecDeque<Request>,
}

impl Requests {
    pub(super) fn take(&mut self, now: Moment, message: &Message, tally: &mut Tally) {
        let is_full = self.waiting.len() == MOST_WAITING;
        let is_over = |request: &mut Request| is_full || now.time - request.sent.time > LONGEST_WAIT;
        if let Some(request) = self.waiting.pop_front_if(is_over) {
            tally.give_up(&request);
        }
        let Some(answer) = Answer::of(message) else { return };
        if let Message::Client(_) = message {
            return self.waiting.push_back(Request { name: message.name(), answer, sent: now });
        }
        // A use that is under way has the later ones refused at once, so its own answer is the last. And a question
        // that is asked again about one object was dropped the first time.
        let is_answered = |request: &Request| request.answer == answer;
        let index = match answer {
            Answer::Pong | Answer::Ready => self.waiting.iter().position(is_answered),
            _ => self.waiting.iter().rposition(is_answered),
        };
        let Some(request) = index.and_then(|index| self.waiting.remove(index)) else { return };
        let seconds = now.time - request.sent.time;
        if seconds > LONGEST_WAIT {
            return tally.give_up(&request);
        }
        let (answers, waits) = tally.of(&request);
        answers.slow += u64::from(seconds > answers.slow_after);
        waits.add(seconds, request.sent.frame);
    }
}

#[derive(Clone, Default)]
pub(super) struct Tally(BTreeMap<&'static str, (Answers, Waits)>);

impl Tally {
    fn of(&mut self, request: &Request) -> &mut (Answers, Waits) {
        let none = Answers {
            request: request.name,
            waits: None,
            slow_after: request.answer.slow_after(),
            slow: 0,
            unanswered: 0,
            first_unanswered_frame: None,
        };
        self.0.entry(request.name).or_insert((none, Waits::default()))
    }

    fn give_up(&mut self, request: &Request) {
        let (answers, _) = self.of(request);
        answers.unanswered += 1;
        let first = answers.first_unanswered_frame.get_or_insert(request.sent.frame);
        *first = request.sent.frame.min(*first);
    }

    /// A request that is still waiting counts for nothing, as the capture may have ended before its answer.
    pub(super) fn report(&self) -> Vec<Answers> {
        self.0.values().map(|(answers, waits)| Answers { waits: waits.spread(), ..answers.clone() }).collect()
    }
}
