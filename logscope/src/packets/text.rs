//! Messages and packets as records like a log's.

use super::Message;
use crate::triage::Entry;
use acdream_engine::capture::analysis::Moment;
use acdream_engine::capture::{CapturedPacket, Names, PacketState};
use acdream_engine::net::PacketFlags;
use acdream_engine::wire::Node;
use std::io::Write;

/// Of a field of raw bytes, in text.
const BYTES_SHOWN: usize = 32;
/// The key of the opcode that wraps an event or an action. `packets --json` calls that one `opcode`.
pub(crate) const OUTER_OPCODE: &str = "outer_opcode";
/// The keys that any message may have, with the other spellings that a filter takes.
pub(crate) const HEADER_KEYS: [&str; 11] =
    ["dir", "direction", "frame", "t", "opcode", OUTER_OPCODE, "conn", "connection", "player", "error", "payload"];
pub(crate) const PACKET_TAG: &str = "packet";

/// Whether a name in a message's text is followed by its number, as in `Level(25)`. A filter needs to see both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Numbers {
    Shown,
    Hidden,
}

/// Writing to memory cannot fail.
macro_rules! put {
    ($text:expr, $($arguments:tt)*) => { _ = write!($text, $($arguments)*) };
}

impl Message {
    /// [`Node::Absent`] if it cannot be decoded.
    pub(crate) fn named_fields(&self, names: &Names) -> Node {
        self.decoded.message.as_ref().map_or(Node::Absent, |message| names.fields(message))
    }

    /// Replaces `text` with its simple fields on the first line, and a line for each group of others.
    pub(crate) fn write_text(&self, text: &mut Vec<u8>, fields: &Node, numbers: Numbers) {
        let Self { at: Moment { frame, time }, player, decoded } = self;
        let opcode = decoded.inner_opcode.unwrap_or(decoded.opcode);
        text.clear();
        put!(
            text,
            "[{}] dir={} frame={frame} t={time:.3} opcode={opcode:#06X}",
            decoded.name,
            decoded.direction.name()
        );
        if numbers == Numbers::Shown && decoded.inner_opcode.is_some() {
            put!(text, " {OUTER_OPCODE}={:#06X}", decoded.opcode);
        }
        put!(text, " conn={}", decoded.connection);
        if let Some(player) = player {
            put!(text, " player={player}");
        }
        if let Err(error) = &decoded.message {
            put!(text, " error={:?} payload=", error.to_string());
            write_bytes(text, &decoded.payload);
        }
        write_group(text, &mut Vec::new(), fields, numbers);
    }
}

fn write_bytes(text: &mut Vec<u8>, bytes: &[u8]) {
    let more = if bytes.len() > BYTES_SHOWN { "…" } else { "" };
    put!(text, "{}{more}", hex::encode(&bytes[..bytes.len().min(BYTES_SHOWN)]));
}

/// Whether it needs no lines of its own.
fn is_simple(node: &Node) -> bool {
    match node {
        Node::Struct(_) | Node::Map(_) => false,
        Node::List(items) => items.iter().all(is_simple),
        _ => true,
    }
}

/// A value that needs no lines of its own, with the number behind its name.
pub(crate) fn value_text(node: &Node) -> String {
    let mut text = Vec::new();
    write_simple(&mut text, node, Numbers::Shown);
    String::from_utf8_lossy(&text).into()
}

fn write_simple(text: &mut Vec<u8>, node: &Node, numbers: Numbers) {
    match node {
        Node::Struct(_) | Node::Map(_) => {}
        Node::List(items) => {
            text.push(b'(');
            for (index, item) in items.iter().enumerate() {
                if index > 0 {
                    text.push(b',');
                }
                write_simple(text, item, Numbers::Hidden);
            }
            text.push(b')');
        }
        Node::Text(value) => put!(text, "{value:?}"),
        Node::Bytes(bytes) => write_bytes(text, bytes),
        Node::Id(id) | Node::Reference(id) => put!(text, "{id:#010X}"),
        Node::Named(number, name) => {
            // A spell's name may have blanks, commas and brackets, which would end or confuse a field.
            text.extend(name.bytes().filter(|letter| letter.is_ascii_alphanumeric() || matches!(letter, b'_' | b'|')));
            if numbers == Numbers::Shown {
                put!(text, "({number})");
            }
        }
        number => {
            let start = text.len();
            _ = serde_json::to_writer(&mut *text, number);
            // A float that is not finite is a string in JSON.
            if text.get(start) == Some(&b'"') {
                text.remove(start);
                text.pop();
            }
        }
    }
}

/// What a member of a group is called.
enum Label<'a> {
    Name(&'a str),
    Index(usize),
    Key(&'a Node),
}

impl Label<'_> {
    fn write(&self, text: &mut Vec<u8>, numbers: Numbers) {
        match self {
            Self::Name(name) => text.extend_from_slice(name.as_bytes()),
            Self::Index(index) => put!(text, "{index}"),
            Self::Key(key) => write_simple(text, key, numbers),
        }
    }
}

fn members(group: &Node) -> impl Iterator<Item = (Label<'_>, &Node)> {
    (0..).map_while(move |index| match group {
        Node::Struct(fields) => fields.get(index).map(|(name, node)| (Label::Name(name), node)),
        Node::List(items) => items.get(index).map(|node| (Label::Index(index), node)),
        Node::Map(entries) => entries.get(index).map(|(key, node)| (Label::Key(key), node)),
        _ => None,
    })
}

fn write_group(text: &mut Vec<u8>, path: &mut Vec<u8>, group: &Node, numbers: Numbers) {
    for (index, (label, node)) in members(group).filter(|(_, node)| is_simple(node)).enumerate() {
        if index == 0 && !path.is_empty() {
            text.extend_from_slice(b"\n  ");
            text.extend_from_slice(path);
            text.push(b':');
        }
        text.push(b' ');
        label.write(text, numbers);
        text.push(b'=');
        write_simple(text, node, numbers);
    }
    let length = path.len();
    for (label, node) in members(group).filter(|(_, node)| !is_simple(node)) {
        if length > 0 {
            path.push(b'.');
        }
        label.write(path, numbers);
        write_group(text, path, node, numbers);
        path.truncate(length);
    }
}

/// The word for a packet's state.
pub(super) fn state_name(state: PacketState) -> &'static str {
    match state {
        PacketState::New => "new",
        PacketState::Repeat => "repeat",
        PacketState::WrongKey => "wrong-key",
        PacketState::Damaged => "damaged",
        PacketState::Cut => "cut",
    }
}

/// A packet on one line. It has nothing of a login's body, and of its fragments only their numbers.
pub(crate) fn packet_text(Moment { frame, time }: Moment, captured: &CapturedPacket) -> String {
    let packet = &captured.packet;
    let mut text = Vec::new();
    put!(text, "[{PACKET_TAG}] dir={} frame={frame} t={time:.3}", captured.direction.name());
    if let Some(connection) = captured.connection {
        put!(text, " conn={connection}");
    }
    put!(text, " seq={}", packet.sequence);
    if captured.state != PacketState::New {
        put!(text, " state={}", state_name(captured.state));
    }
    if packet.flags.contains(PacketFlags::RETRANSMISSION) {
        put!(text, " resent=yes");
    }
    if let Some(ack) = packet.ack {
        put!(text, " ack={ack}");
    }
    for (key, numbers) in [("request", &packet.request_retransmit), ("reject", &packet.reject_retransmit)] {
        if let Some(numbers) = numbers {
            put!(text, " {key}=({})", numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(","));
        }
    }
    if let Some(clock) = packet.echo_request.or(packet.echo_response.map(|[clock, _]| clock)) {
        put!(text, " echo={clock:.3}");
    }
    if let Some(error) = packet.error() {
        put!(text, " error={error}");
    }
    let pieces = packet.pieces().iter().map(|piece| match piece.count {
        1 => piece.sequence.to_string(),
        count => format!("{}:{}/{count}", piece.sequence, u32::from(piece.index) + 1),
    });
    if !packet.pieces().is_empty() {
        put!(text, " fragments=({})", pieces.collect::<Vec<_>>().join(","));
    }
    let flags: Vec<&str> = packet.flags.iter_names().map(|(name, _)| name).collect();
    put!(text, " size={} flags={}", captured.size, if flags.is_empty() { "none".into() } else { flags.join("|") });
    String::from_utf8_lossy(&text).into()
}

/// Whether a record is the text of a message, and so may have names with numbers in it.
pub(crate) fn is_message(entry: &Entry<'_>) -> bool {
    entry.text.get(entry.tag.len() + 1..).is_some_and(|rest| rest.starts_with(b"] dir="))
}

/// Takes apart a key or a value of a message's text, such as `Level(25)`. `None` for any other.
pub(crate) fn name_and_number(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let text = text.strip_suffix(b")")?;
    let bracket = memchr::memchr(b'(', text).filter(|bracket| *bracket > 0)?;
    Some((&text[..bracket], &text[bracket + 1..]))
}
