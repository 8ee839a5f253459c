//! The events that both a capture and a log tell of: the player's positions, held items, and lines of chat.

use crate::packets::Message;
use acdream_engine::capture::Message::{Client, Server};
use acdream_engine::net::messages::{ClientMessage, GameAction, GameEvent, ServerMessage};
use acdream_engine::probe::fields;
use acdream_engine::space::parse_hex;
use glam::Vec3;
use rustc_hash::FxHashMap;

/// Later events of a capture are not used.
const MOST_EVENTS: usize = 2_000_000;
/// In seconds. An event that comes again later than this cannot be told from the first.
const SAME_EVENT_WITHIN: f64 = 5.0;
/// In seconds. A step is logged just before it is reported, and what a server says just after it has come.
const MOMENT: f64 = 1e-7;
/// A line of chat is known by so many of its last bytes, as each client words the start in its own way.
const ENDING: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Event {
    /// In millimetres, as a log prints it.
    Position([i32; 3]),
    Held {
        parent: u32,
        child: u32,
    },
    Said([u8; ENDING]),
}

impl Event {
    fn at(point: Vec3) -> Self {
        Self::Position(point.to_array().map(|metres| (f64::from(metres) * 1000.0).round() as i32))
    }

    fn of_text(text: &[u8]) -> Option<Self> {
        let text = text.trim_ascii_end();
        text.strip_suffix(b"\"").unwrap_or(text).last_chunk().copied().map(Self::Said)
    }

    fn of_news(message: &ServerMessage) -> Option<Self> {
        match message {
            ServerMessage::UpdatePosition { position, .. } => Some(Self::at(position.origin.location)),
            ServerMessage::ParentEvent(event) => {
                Some(Self::Held { parent: event.parent_id.0, child: event.child_id.0 })
            }
            ServerMessage::ObjectCreate(object) => match object.physics_description.parent {
                Some(parent) => Some(Self::Held { parent: parent.object_id.0, child: object.object_id.0 }),
                None => Some(Self::at(object.physics_description.position?.frame.origin)),
            },
            ServerMessage::ServerMessage { text, .. } | ServerMessage::HearSpeech { message: text, .. } => {
                Self::of_text(text.as_bytes())
            }
            ServerMessage::GameEvent { event: GameEvent::Tell(tell), .. } => Self::of_text(tell.message.as_bytes()),
            _ => None,
        }
    }

    fn of_line(line: &[u8]) -> Option<Self> {
        let mut parent = None;
        let mut child = None;
        for field in fields(line) {
            let value = || str::from_utf8(field.value).ok();
            match field.key {
                b"out" | b"pos" => {
                    let mut parts = value()?.trim_matches(['(', ')']).split(',').map(|part| part.trim().parse().ok());
                    return Some(Self::at(Vec3::new(parts.next()??, parts.next()??, parts.next()??)));
                }
                b"parent" => parent = parse_hex(value()?),
                b"child" => child = parse_hex(value()?),
                _ => {}
            }
        }
        parent.zip(child).map(|(parent, child)| Self::Held { parent, child }).or_else(|| Self::of_text(line))
    }
}

/// When a log would tell of each event of a capture. It is `None` for one that came twice, or has been used.
#[derive(Default)]
pub(super) struct SharedEvents(FxHashMap<Event, Option<f64>>);

impl SharedEvents {
    pub(super) fn take_message(&mut self, message: &Message) {
        let time = message.at.time;
        let (event, time) = match &message.decoded.message {
            Ok(Client(ClientMessage::GameAction {
                action: GameAction::AutonomousPosition(report) | GameAction::MoveToState { report, .. },
                ..
            })) => (Event::at(report.position.frame.origin), time - MOMENT),
            Ok(Server(news)) if let Some(event) = Event::of_news(news) => (event, time + MOMENT),
            _ => return,
        };
        if self.0.len() < MOST_EVENTS {
            self.0.entry(event).or_insert(Some(time)).take_if(|first| time - *first > SAME_EVENT_WITHIN);
        }
    }

    /// When a line of the log was printed, if it is the first to tell of one of the capture's events.
    pub(super) fn take_line(&mut self, line: &[u8]) -> Option<f64> {
        self.0.get_mut(&Event::of_line(line)?)?.take()
    }
}
