//! A capture's messages, as JSON or as records like a log's.

use crate::output::Output;
use crate::triage::Entry;
use acdream_engine::capture::{Capture, Decoded, Direction, Losses, MessageOrder, Tap};
use acdream_engine::wire::Node;
use std::{fmt::Write, time::Duration};

/// Of a field of raw bytes, in text.
const BYTES_SHOWN: usize = 32;
/// The key of the opcode that wraps an event or an action. `packets --json` calls that one `opcode`.
pub(crate) const OUTER_OPCODE: &str = "outer_opcode";

/// Whether a name in a message's text is followed by its number, as in `Level(25)`. A filter needs to see both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Numbers {
    Shown,
    Hidden,
}

pub(crate) struct Message {
    frame: u64,
    /// From the first frame.
    time: Duration,
    direction: &'static str,
    decoded: Decoded,
}

/// What comes of reading a capture.
pub(crate) enum Step<'a> {
    Message(&'a Message),
    /// The next frame may be long in coming, or there is none. The function counts what the capture lacks so far.
    Pause(&'a dyn Fn() -> Losses),
}

/// Goes through a capture in order of completion.
pub(crate) fn read(mut capture: Capture, mut take: impl FnMut(Step<'_>) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let mut tap = Tap::new(MessageOrder::Completion);
    let mut start = None;
    let mut has_game = false;
    while let Some(frame) = capture.next() {
        let frame = frame?;
        let time = frame.time.saturating_sub(*start.get_or_insert(frame.time));
        for heard in frame.datagram.map(|datagram| tap.handle_datagram(time, &datagram)).unwrap_or_default() {
            let direction = if heard.direction == Direction::ToServer { "c2s" } else { "s2c" };
            take(Step::Message(&Message { frame: frame.number, time, direction, decoded: heard.decode() }))?;
            has_game = true;
        }
        if !capture.is_frame_at_hand() {
            take(Step::Pause(&|| Losses::of(&capture, &tap)))?;
        }
    }
    if !has_game {
        return Err(capture.why_no_messages(&tap).into());
    }
    let losses = Losses::of(&capture, &tap);
    take(Step::Pause(&|| losses))?;
    if let Some(warning) = losses.warning() {
        tracing::warn!("{warning}");
    }
    Ok(())
}

/// Lets `print` write of each message, and flushes that before any wait for input.
pub(crate) fn print_each(
    capture: Capture,
    out: &mut Output,
    mut print: impl FnMut(&Message, &mut Output) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    read(capture, |step| match step {
        Step::Message(message) => print(message, out),
        Step::Pause(_) => Ok(std::io::Write::flush(out)?),
    })
}

pub(crate) fn print(capture: Capture, out: &mut Output) -> anyhow::Result<()> {
    print_each(capture, out, |message, out| {
        Ok(if out.is_json { out.json(&message.json()) } else { out.lines(&message.text(Numbers::Hidden)) }?)
    })
}

#[derive(serde::Serialize)]
struct Json<'a> {
    frame: u64,
    time: f64,
    direction: &'static str,
    opcode: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    action: Option<String>,
    name: &'static str,
    payload: String,
    fields: Option<&'a Node>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl Message {
    fn json(&self) -> Json<'_> {
        let Self { frame, direction, ref decoded, .. } = *self;
        let inner = |side| decoded.inner_opcode.filter(|_| direction == side).map(|opcode| format!("{opcode:#06X}"));
        Json {
            frame,
            time: self.time.as_micros() as f64 / 1e6,
            direction,
            opcode: format!("{:#06X}", decoded.opcode),
            event: inner("s2c"),
            action: inner("c2s"),
            name: decoded.name,
            payload: hex::encode(&decoded.payload),
            fields: decoded.fields.as_ref().ok(),
            error: decoded.fields.as_ref().err().map(ToString::to_string),
        }
    }

    /// Its frame stands for a line number, and its name for a tag. `text` is [`Self::text`].
    pub(crate) fn entry<'a>(&self, text: &'a str) -> Entry<'a> {
        Entry { line: self.frame, tag: self.decoded.name.as_bytes(), text: text.as_bytes(), is_cut: false }
    }

    /// Its simple fields on the first line, and a line for each group of others.
    pub(crate) fn text(&self, numbers: Numbers) -> String {
        let Self { frame, time, direction, decoded } = self;
        let opcode = decoded.inner_opcode.unwrap_or(decoded.opcode);
        let mut text = format!(
            "[{}] dir={direction} frame={frame} t={:.3} opcode={opcode:#06X}",
            decoded.name,
            time.as_secs_f64()
        );
        if numbers == Numbers::Shown && decoded.inner_opcode.is_some() {
            _ = write!(text, " {OUTER_OPCODE}={:#06X}", decoded.opcode);
        }
        match &decoded.fields {
            Ok(fields) => write_group(&mut text, "", fields, numbers),
            Err(error) => text += &format!(" error={:?} payload={}", error.to_string(), short_hex(&decoded.payload)),
        }
        text
    }
}

fn short_hex(bytes: &[u8]) -> String {
    hex::encode(&bytes[..bytes.len().min(BYTES_SHOWN)]) + if bytes.len() > BYTES_SHOWN { "…" } else { "" }
}

/// `None` for a node that needs lines of its own.
fn simple(node: &Node, numbers: Numbers) -> Option<String> {
    Some(match node {
        Node::Struct(_) | Node::Map(_) => return None,
        Node::List(items) => {
            let items: Option<Vec<String>> = items.iter().map(|item| simple(item, Numbers::Hidden)).collect();
            format!("({})", items?.join(","))
        }
        Node::Text(text) => format!("{text:?}"),
        Node::Bytes(bytes) => short_hex(bytes),
        Node::Named(number, name) if numbers == Numbers::Shown => format!("{}({number})", name.replace(' ', "")),
        Node::Named(_, name) => name.replace(' ', ""),
        other => serde_json::to_string(other).ok()?.replace('"', ""),
    })
}

fn write_group(text: &mut String, path: &str, group: &Node, numbers: Numbers) {
    let members: Vec<(String, &Node)> = match group {
        Node::Struct(fields) => fields.iter().map(|(name, node)| ((*name).into(), node)).collect(),
        Node::List(items) => items.iter().enumerate().map(|(index, node)| (index.to_string(), node)).collect(),
        Node::Map(entries) => {
            entries.iter().map(|(key, node)| (simple(key, numbers).unwrap_or_default(), node)).collect()
        }
        _ => Vec::new(),
    };
    let values: Vec<Option<String>> = members.iter().map(|(_, node)| simple(node, numbers)).collect();
    if !path.is_empty() && values.iter().any(Option::is_some) {
        _ = write!(text, "\n  {path}:");
    }
    for ((name, _), value) in members.iter().zip(&values) {
        if let Some(value) = value {
            _ = write!(text, " {name}={value}");
        }
    }
    for ((name, node), _) in members.iter().zip(&values).filter(|(_, value)| value.is_none()) {
        write_group(text, format!("{path}.{name}").trim_start_matches('.'), node, numbers);
    }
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
