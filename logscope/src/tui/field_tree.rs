//! One message as a tree of fields, over its bytes.

use super::capture_index::Attachment;
use super::item::{Item, Target};
use super::log::Log;
use super::tab::Tab;
use crate::packets::value_text;
use acdream_engine::capture::{FieldRow, Layout};
use acdream_engine::wire::Node;
use ratatui::prelude::*;

const BYTES_IN_A_ROW: usize = 16;
/// How many rows of bytes are made. The detail pane can be scrolled through them.
const MOST_ROWS: usize = 256;

#[derive(Default)]
pub(super) struct FieldTree {
    payload: Vec<u8>,
    rows: Vec<FieldRow>,
    /// Why it cannot be decoded.
    error: Option<String>,
}

impl FieldTree {
    pub(super) fn items(&self) -> Vec<Item> {
        let item = |text, is_fault| Item { text, details: Vec::new(), is_fault, target: Target::Nothing };
        let mut items: Vec<Item> = self
            .rows
            .iter()
            .enumerate()
            .map(|(index, row)| item(self.text_of(index, row), row.field.is_empty()))
            .collect();
        items.extend(self.error.iter().map(|error| item(format!("It cannot be decoded: {error}"), true)));
        items
    }

    fn text_of(&self, index: usize, row: &FieldRow) -> String {
        let bytes = self.payload.get(row.bytes.clone()).unwrap_or_default();
        let is_group = self.rows.get(index + 1).is_some_and(|next| next.depth > row.depth);
        let value = match &row.value {
            Some(Node::Text(name)) if row.field == "kind" => name.clone(),
            Some(Node::Named(number, name)) => format!("{name} ({number})"),
            Some(value) => value_text(value),
            // A count, a word of flags, or any small field of a message that cannot be decoded.
            None if (1..=4).contains(&bytes.len()) && !is_group => {
                format!("{:#X}", bytes.iter().rev().fold(0_u32, |word, byte| word << 8 | u32::from(*byte)))
            }
            None => String::new(),
        };
        let sign = if value.is_empty() { "" } else { " = " };
        format!(
            "{:>5} {:>5}  {}{}{sign}{value}",
            row.bytes.start,
            format!("+{}", bytes.len()),
            "  ".repeat(row.depth),
            row.label
        )
    }

    /// The bytes from just before a field on, with its own marked.
    pub(super) fn bytes(&self, selected: usize) -> Vec<Line<'static>> {
        let Some(marked) = self.rows.get(selected).or(self.rows.last()).map(|row| row.bytes.clone()) else {
            return vec!["Select a message among the records to see its fields.".into()];
        };
        let first = (marked.start / BYTES_IN_A_ROW).saturating_sub(2);
        let rows = self.payload.chunks(BYTES_IN_A_ROW).enumerate().skip(first).take(MOST_ROWS);
        let line = |(row, bytes): (usize, &[u8])| {
            let start = row * BYTES_IN_A_ROW;
            let style = |at: usize| if marked.contains(&at) { Style::new().reversed() } else { Style::new() };
            let mut spans = vec![format!("{start:>5}:").dim()];
            for (at, byte) in (start..).zip(bytes) {
                spans.extend([" ".into(), Span::styled(format!("{byte:02x}"), style(at))]);
            }
            spans.push(" ".repeat(2 + 3 * (BYTES_IN_A_ROW - bytes.len())).into());
            let letter = |byte: u8| if matches!(byte, b' '..=b'~') { char::from(byte) } else { '.' };
            spans.extend((start..).zip(bytes).map(|(at, byte)| Span::styled(letter(*byte).to_string(), style(at))));
            Line::from(spans)
        };
        rows.map(line).collect()
    }
}

impl Log {
    /// Lays out the selected message.
    pub(super) fn select_fields(&mut self) {
        let Some(capture) = self.pages.summary.capture.clone() else { return };
        let (listing, pages) = self.listing();
        let selected = listing.selected(pages).unwrap_or_default();
        let page = pages.get(selected.page);
        self.fields = FieldTree::default();
        if let Some(Attachment { direction, payload, .. }) = Attachment::of(&page, selected.row) {
            let Layout { mut rows, message, .. } = Layout::of(direction, payload, &capture.names);
            rows.retain(|row| !row.is_repeat);
            self.fields =
                FieldTree { payload: payload.into(), rows, error: message.err().map(|error| error.to_string()) };
        }
        self.lists[Tab::Fields as usize].select(Some(0));
    }

    /// Shows the fields of the next record, or with a negative step of the one before.
    pub(super) fn step_fields(&mut self, by: isize) {
        let (listing, pages) = self.listing();
        listing.step(pages, by);
        self.select_fields();
    }
}
