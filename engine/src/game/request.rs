//! What an action tells the queue to do: the message to send, and how to know its answer.

use super::reports::WantedReport;
use super::{Command, GameState, Refusal, ServerRefusal};
use crate::net::messages::{GameAction, GameEvent, ServerMessage, WeenieError};
use crate::space::Guid;
use std::time::Duration;

/// How long a server may take over most requests, which allows for its animations and for resends.
const USUAL_TIMEOUT: Duration = Duration::from_secs(10);
/// ACE leads a player to what it asks for, and gives that up after 15 seconds.
const WALKING_TIMEOUT: Duration = Duration::from_secs(25);
/// ACE gives another player 30 seconds to answer a question.
pub(super) const ANSWER_TIMEOUT: Duration = Duration::from_secs(35);

/// What a command needs next, given the state of the game.
pub(super) type Plan = Result<Step, Refusal>;

#[expect(clippy::large_enum_variant, reason = "a step is used at once, and boxing it would allocate for each command")]
pub(super) enum Step {
    /// It has been carried out, and the server will not answer.
    Done,
    /// It would change nothing now. It waits for its turn all the same, as earlier commands may change that.
    AlreadySo(Lane),
    Send(Request),
    /// It stands for another command.
    Instead(Command),
    /// It stands for several. One that fails does not stop the rest, and the first failure is the result.
    Each(Vec<Command>),
    /// As `Each`, but one that fails is the last.
    UntilFailure(Vec<Command>),
}

/// Commands in one lane run one at a time, in the order given. The protocol has no request ids, so that is how
/// replies such as `UseDone` are told apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Lane {
    /// Moving and using things, dealing with vendors, changing combat mode and casting.
    Hands,
    Tells,
    /// Lines that begin with `@`, and all else that a ping follows.
    ServerCommands,
    /// What a rank costs depends on the ranks bought before it.
    Advancement,
    /// A run of blows at a target. It leaves the hands free, and a later attack takes its place.
    Attack(Guid),
    /// Its replies name what they are about, so it runs beside anything.
    Parallel,
    /// As `Parallel`, but it goes on while characters enter and leave the world.
    Account,
}

impl Lane {
    pub(super) fn is_exclusive(self) -> bool {
        matches!(self, Self::Hands | Self::Tells | Self::ServerCommands | Self::Advancement)
    }
}

/// What a request makes of its answer.
pub(super) enum Verdict {
    Done,
    /// The server has finished with it. ACE says so even after objecting, so it is done only if it did not object.
    Over,
    /// With no reason of its own, it takes the one that the server gave apart from the answer.
    Refused(ServerRefusal),
}

impl Verdict {
    pub(super) const UNEXPLAINED: Self = Self::Refused(ServerRefusal::Unexplained);

    pub(super) fn refused(error: WeenieError) -> Self {
        Self::Refused(error.into())
    }
}

/// What a request that has been sent gets to look at.
#[derive(Clone, Copy)]
pub(super) enum Heard<'a> {
    /// A message, which the state has taken in already.
    Message(&'a ServerMessage),
    Tick,
}

impl<'a> Heard<'a> {
    pub(super) fn event(self) -> Option<&'a GameEvent> {
        match self {
            Self::Message(ServerMessage::GameEvent { event, .. }) => Some(event),
            Self::Message(_) | Self::Tick => None,
        }
    }
}

pub(super) type Watch = Box<dyn FnMut(Heard<'_>, GameState<'_>) -> Option<Verdict> + Send>;

/// Which of the refusals that name no request can be about this one.
#[derive(Clone, Copy)]
pub(super) enum Refusals {
    /// Each of these ends the request.
    Final(&'static [WeenieError]),
    /// Those that pass the test, and objections in words, are the reason if its own answer is a refusal.
    Reasons(fn(WeenieError) -> bool),
}

pub(super) struct Request {
    /// `None` if the action has sent something else by itself.
    pub action: Option<GameAction>,
    /// The lane that must be free before it is sent.
    pub lane: Lane,
    /// The lane that it occupies until it is answered.
    pub holds: Lane,
    pub watch: Watch,
    pub refusals: Refusals,
    pub timeout: Duration,
    /// How long the command waits, once its turn has come, before it is planned again and this is sent.
    pub wind_up: Duration,
    /// What it is about. If that goes, the server's silence needs no other explanation.
    pub subject: Option<Guid>,
    /// For a request that ACE refuses only with a line of chat: the name that such a line has in it, if any.
    pub refused_in_chat: Option<String>,
    /// The reason to give for a refusal that comes with none, where ACE is silent about only one that is common.
    pub likely_reason: Option<ServerRefusal>,
    /// Whether the server may lead the player somewhere for it.
    pub walks: bool,
    /// Whether it may be sent again when the server ignores it.
    pub is_repeatable: bool,
    /// Whether the command is planned again after it, as when a sword is put away to make room for a bow.
    pub is_preparation: bool,
    /// What is sent just after it, such as a ping whose answer shows that the server has dealt with it.
    pub follow_ups: Vec<GameAction>,
    /// The report that is the last line before that ping's answer.
    pub report: Option<WantedReport>,
}

impl Request {
    /// `watch` is shown each message and each tick, until it gives a verdict.
    pub(super) fn watched(
        action: impl Into<Option<GameAction>>,
        lane: Lane,
        watch: impl FnMut(Heard<'_>, GameState<'_>) -> Option<Verdict> + Send + 'static,
    ) -> Self {
        Self {
            action: action.into(),
            lane,
            holds: lane,
            watch: Box::new(watch),
            refusals: Refusals::Final(&[]),
            timeout: USUAL_TIMEOUT,
            wind_up: Duration::ZERO,
            subject: None,
            refused_in_chat: None,
            likely_reason: None,
            walks: false,
            is_repeatable: false,
            is_preparation: false,
            follow_ups: Vec::new(),
            report: None,
        }
    }

    /// It is done when one of the player's events passes a test.
    pub(super) fn answered_by(
        action: GameAction,
        lane: Lane,
        is_answer: impl Fn(&GameEvent) -> bool + Send + 'static,
    ) -> Self {
        Self::watched(action, lane, move |heard, _| is_answer(heard.event()?).then_some(Verdict::Done))
    }

    /// It is done when the state passes a test.
    pub(super) fn until(
        action: impl Into<Option<GameAction>>,
        lane: Lane,
        is_done: impl Fn(GameState<'_>) -> bool + Send + 'static,
    ) -> Self {
        Self::watched(action, lane, move |heard, state| {
            (matches!(heard, Heard::Tick) && is_done(state)).then_some(Verdict::Done)
        })
    }

    pub(super) fn refused_by(self, errors: &'static [WeenieError]) -> Self {
        Self { refusals: Refusals::Final(errors), ..self }
    }

    pub(super) fn explained_by(self, is_own: fn(WeenieError) -> bool) -> Self {
        Self { refusals: Refusals::Reasons(is_own), ..self }
    }

    pub(super) fn within(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    pub(super) fn about(self, subject: Guid) -> Self {
        Self { subject: Some(subject), ..self }
    }

    pub(super) fn refused_in_chat_about(self, name: &str) -> Self {
        Self { refused_in_chat: Some(name.into()), ..self }
    }

    /// Any line of the server's own is its refusal, so this is only for what is answered at once.
    pub(super) fn refused_in_chat(self) -> Self {
        self.refused_in_chat_about("")
    }

    pub(super) fn holding(self, holds: Lane) -> Self {
        Self { holds, ..self }
    }

    pub(super) fn walking_if(self, walks: bool) -> Self {
        if walks { Self { walks, timeout: self.timeout.max(WALKING_TIMEOUT), ..self } } else { self }
    }

    pub(super) fn repeatable(self) -> Self {
        Self { is_repeatable: true, ..self }
    }

    pub(super) fn send(self) -> Plan {
        Ok(Step::Send(self))
    }

    /// Sends it on behalf of a command in a lane, which is then planned again.
    pub(super) fn send_first(self, lane: Lane) -> Plan {
        Self { lane, holds: lane, is_preparation: true, ..self }.send()
    }
}
