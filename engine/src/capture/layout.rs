//! A message's fields in stored order, each with its bytes.

use super::{Direction, Message, Names};
use crate::net::messages::{ClientMessage, ServerMessage};
use crate::space::Guid;
use crate::wire::{Node, PathSegment, Span, WireError};
use std::ops::Range;

/// One field of a message. Those within it follow it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct FieldRow {
    /// How many fields it is within.
    pub depth: usize,
    /// Its name, its index in a list, or its key in a table.
    pub label: String,
    /// The name of the field that it is, or whose list or table it is in.
    pub field: &'static str,
    pub bytes: Range<usize>,
    /// `None` for a group, and for a word such as a count, which is stored and not described.
    pub value: Option<Node>,
    /// Whether it is a key or a value that the row of its entry shows too.
    pub is_repeat: bool,
}

/// How a payload divides into fields.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Layout {
    /// After a fault they have no values, and go as far as the fault. Bytes after the last field have a row too.
    pub rows: Vec<FieldRow>,
    pub message: Result<Message, WireError>,
}

impl Layout {
    /// The layout of a payload that went this way.
    // Being inline, it is compiled only by the programs that call it.
    #[inline]
    pub fn of(direction: Direction, payload: &[u8], names: &Names) -> Self {
        match direction {
            Direction::ToClient => {
                let (message, span) = ServerMessage::receive_with_spans(payload, Guid::default());
                Self::of_spans(message.map(Message::Server), &span, names)
            }
            Direction::ToServer => {
                let (message, span) = ClientMessage::overhear_with_spans(payload);
                Self::of_spans(message.map(Message::Client), &span, names)
            }
        }
    }

    fn of_spans(message: Result<Message, WireError>, span: &Span, names: &Names) -> Self {
        let whole = message.as_ref().ok().map(|message| named_whole(message, names));
        let mut layout = Self { rows: Vec::new(), message };
        layout.add_children(span, whole.as_ref(), "", 0);
        let end = span.children.last().map_or(0, |(_, last)| last.bytes.end);
        // Up to three bytes are padding.
        if end.next_multiple_of(4) < span.bytes.end || whole.is_none() && end < span.bytes.end {
            let bytes = end..span.bytes.end;
            layout.rows.push(FieldRow {
                depth: 0,
                label: "(not read)".into(),
                field: "",
                bytes,
                value: None,
                is_repeat: false,
            });
        }
        layout
    }

    fn add_children(&mut self, span: &Span, node: Option<&Node>, field: &'static str, depth: usize) {
        for (segment, child) in &span.children {
            let row = |label, field| FieldRow {
                depth,
                label,
                field,
                bytes: child.bytes.clone(),
                value: None,
                is_repeat: false,
            };
            match (segment, node) {
                (PathSegment::Field(name), _) => {
                    self.add(row((*name).into(), name), child, node.and_then(|node| node.field(name)));
                }
                (PathSegment::Index(index), Some(Node::Map(entries)))
                    if let Some((key, value)) = entries.get(*index) =>
                {
                    self.add_entry(row(key.as_key(), field), child, key, value);
                }
                (PathSegment::Index(index), _) => {
                    let item = if let Some(Node::List(items)) = node { items.get(*index) } else { None };
                    self.add(row(format!("[{index}]"), field), child, item);
                }
                (PathSegment::Key(key), _) => self.add(row(key.clone(), field), child, None),
            }
        }
    }

    fn add(&mut self, row: FieldRow, span: &Span, node: Option<&Node>) {
        let FieldRow { field, depth, .. } = row;
        self.rows.push(FieldRow { value: node.filter(|_| span.children.is_empty()).cloned(), ..row });
        self.add_children(span, node, field, depth + 1);
    }

    fn add_entry(&mut self, row: FieldRow, span: &Span, key: &Node, value: &Node) {
        let FieldRow { field, depth, .. } = row;
        let is_simple = span.field("value").is_some_and(|value| value.children.is_empty());
        self.rows.push(FieldRow { value: is_simple.then(|| value.clone()), ..row });
        for (label, node) in [("key", key), ("value", value)] {
            let Some(part) = span.field(label) else { continue };
            if part.children.is_empty() {
                let bytes = part.bytes.clone();
                let value = Some(node.clone());
                self.rows.push(FieldRow {
                    depth: depth + 1,
                    label: label.into(),
                    field,
                    bytes,
                    value,
                    is_repeat: true,
                });
            }
            self.add_children(part, Some(node), field, depth + 1);
        }
    }
}

/// The description of a message with its wrapper, and with names for its numbers.
fn named_whole(message: &Message, names: &Names) -> Node {
    let mut whole = message.whole().describe();
    let wrapped = match message {
        Message::Server(ServerMessage::GameEvent { .. }) => whole.field_mut("event"),
        Message::Client(ClientMessage::GameAction { .. }) => whole.field_mut("action"),
        _ => Some(&mut whole),
    };
    if let Some(Node::Struct(body)) = wrapped
        && let Node::Struct(named) = names.fields(message)
    {
        body.retain(|(name, _)| *name == "kind");
        body.extend(named);
    }
    whole
}
