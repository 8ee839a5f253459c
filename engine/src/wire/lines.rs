//! The children of a [`Node`], and a value as one line of text.

use super::{Node, printable};

const BYTES_SHOWN: usize = 16;

/// How a child is reached from its parent.
#[derive(Clone, Copy, PartialEq)]
pub enum ChildKey<'a> {
    Field(&'static str),
    Index(usize),
    Key(&'a Node),
}

impl ChildKey<'_> {
    /// As it is printed beside the child.
    pub fn label(&self) -> String {
        match self {
            Self::Field(name) => (*name).into(),
            Self::Index(index) => format!("[{index}]"),
            Self::Key(key) => plain(key),
        }
    }
}

/// What a struct, a list or a map holds.
pub fn children(node: &Node) -> Vec<(ChildKey<'_>, &Node)> {
    match node {
        Node::Struct(fields) => fields.iter().map(|(name, value)| (ChildKey::Field(name), value)).collect(),
        Node::List(items) => items.iter().enumerate().map(|(index, item)| (ChildKey::Index(index), item)).collect(),
        Node::Map(entries) => entries.iter().map(|(key, value)| (ChildKey::Key(key), value)).collect(),
        _ => Vec::new(),
    }
}

/// A value on one line, if it fits in `width` characters. One without children always does.
pub fn inline(node: &Node, width: usize) -> Option<String> {
    let joined = |[open, close]: [&str; 2], has_labels: bool| {
        let mut line = String::from(open);
        for (index, (step, child)) in children(node).into_iter().enumerate() {
            let label = if has_labels { format!("{}: ", step.label()) } else { String::new() };
            let value = inline(child, width.checked_sub(line.len() + label.len())?)?;
            line.extend([if index == 0 { "" } else { ", " }, &label, &value]);
        }
        (line.len() < width).then(|| line + close)
    };
    Some(match node {
        Node::List(items) if items.len() <= width => joined(["[", "]"], false)?,
        Node::Struct(_) | Node::Map(_) => joined(["{", "}"], true)?,
        Node::Absent => "-".into(),
        Node::Reference(0) => "none".into(),
        Node::Reference(id) | Node::Id(id) => format!("{id:#010X}"),
        Node::Bool(value) => value.to_string(),
        Node::Unsigned(value) => value.to_string(),
        Node::Signed(value) => value.to_string(),
        Node::Single(value) => number(*value),
        Node::Double(value) => number(*value),
        Node::Text(text) => printable(text),
        Node::Named(_, name) => name.to_string(),
        Node::Bytes(bytes) if bytes.len() <= BYTES_SHOWN => hex::encode(bytes),
        Node::Bytes(bytes) => format!("{}… ({} bytes)", hex::encode(&bytes[..BYTES_SHOWN]), bytes.len()),
        _ => return None,
    })
}

/// Very large and very small numbers take an exponent.
fn number(value: impl std::fmt::Debug) -> String {
    format!("{value:?}").trim_end_matches(".0").into()
}

/// A value on one line, however long.
pub fn plain(node: &Node) -> String {
    inline(node, usize::MAX).unwrap_or_default()
}
