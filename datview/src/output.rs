//! Prints a tree as JSON, or as text for people: nested fields, with lists of like things as tables.

use acdream_engine::wire::{Node, children, inline, plain, printable_json};
use anstyle::{AnsiColor, Style};
use std::io::{self, BufWriter, Write};

/// A value longer than this gets lines of its own.
const LONGEST_INLINE: usize = 100;
const WIDEST_TABLE: usize = 180;

pub(crate) const HEADING: Style = Style::new().bold();
pub(crate) const FAINT: Style = Style::new().dimmed();

pub(crate) fn color_of(node: &Node) -> Option<AnsiColor> {
    match node {
        Node::Reference(1..) | Node::Id(1..) => Some(AnsiColor::Cyan),
        Node::Named(..) | Node::Bool(_) => Some(AnsiColor::Yellow),
        Node::Text(_) => Some(AnsiColor::Green),
        _ => None,
    }
}

/// JSON with no control character in it. Nearly all has none, and is not copied.
pub(crate) fn safe_json(json: String) -> String {
    const DELETE: u8 = 0x7F;
    if json.is_ascii() && memchr::memchr(DELETE, json.as_bytes()).is_none() { json } else { printable_json(&json) }
}

/// Whether an error only says that the output's reader has gone.
pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

pub(crate) struct Output {
    pub is_json: bool,
    has_color: bool,
    out: BufWriter<io::StdoutLock<'static>>,
}

impl Output {
    pub(crate) fn new(is_json: bool) -> Self {
        let has_color = anstream::AutoStream::auto(io::stdout()).current_choice() == anstream::ColorChoice::AlwaysAnsi;
        Self { is_json, has_color, out: BufWriter::with_capacity(1 << 16, io::stdout().lock()) }
    }

    pub(crate) fn styled(&self, style: Style, text: impl std::fmt::Display) -> String {
        if self.has_color { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    /// As [`Self::styled`], straight to the output.
    pub(crate) fn write_styled(&mut self, style: Style, pieces: [&str; 2]) -> io::Result<()> {
        if self.has_color {
            return write!(self.out, "{style}{}{}{style:#}", pieces[0], pieces[1]);
        }
        self.out.write_all(pieces[0].as_bytes())?;
        self.out.write_all(pieces[1].as_bytes())
    }

    pub(crate) fn value(&self, node: &Node, text: impl std::fmt::Display) -> String {
        self.styled(Style::new().fg_color(color_of(node).map(Into::into)), text)
    }

    pub(crate) fn print(&mut self, node: &Node) -> anyhow::Result<()> {
        if !self.is_json {
            return Ok(self.block(node, 0)?);
        }
        Ok(writeln!(self.out, "{}", safe_json(serde_json::to_string(node)?))?)
    }

    fn block(&mut self, node: &Node, indent: usize) -> io::Result<()> {
        let children = children(node);
        if let Some(table) = Table::of(node) {
            return self.table(&table, indent);
        }
        if matches!(node, Node::List(items) if items.iter().all(|item| inline(item, 0).is_some())) {
            return self.wrapped(children.iter().map(|(_, item)| *item), indent);
        }
        for (step, child) in children.into_iter().filter(|(_, child)| **child != Node::Absent) {
            let label = self.styled(HEADING, step.label());
            match inline(child, LONGEST_INLINE.saturating_sub(indent).max(40)).filter(|_| !is_or_holds_table(child)) {
                Some(text) => writeln!(self.out, "{:indent$}{label}: {}", "", self.value(child, text))?,
                None => {
                    writeln!(self.out, "{:indent$}{label}:", "")?;
                    self.block(child, indent + 2)?;
                }
            }
        }
        Ok(())
    }

    fn wrapped<'a>(&mut self, items: impl Iterator<Item = &'a Node>, indent: usize) -> io::Result<()> {
        let cells: Vec<(&Node, String)> = items.map(|item| (item, plain(item))).collect();
        let width = cells.iter().map(|(_, text)| text.chars().count()).max().unwrap_or(1);
        for line in cells.chunks((LONGEST_INLINE / (width + 1)).max(1)) {
            let line: Vec<String> =
                line.iter().map(|(item, text)| self.value(item, format_args!("{text:width$}"))).collect();
            writeln!(self.out, "{:indent$}{}", "", line.join(" ").trim_end())?;
        }
        Ok(())
    }

    fn table(&mut self, table: &Table<'_>, indent: usize) -> io::Result<()> {
        let padded = |column: usize, text: &str| {
            format!("{text:0$}", if column + 1 < table.widths.len() { table.widths[column] } else { 0 })
        };
        let heading: Vec<String> =
            table.columns.iter().enumerate().map(|(column, name)| padded(column, name)).collect();
        writeln!(self.out, "{:indent$}{}", "", self.styled(FAINT, heading.join("  ")))?;
        for row in &table.rows {
            let cells: Vec<String> =
                row.iter().enumerate().map(|(column, (node, text))| self.value(node, padded(column, text))).collect();
            writeln!(self.out, "{:indent$}{}", "", cells.join("  "))?;
        }
        Ok(())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// A map of tables is laid out alike, however short they are.
fn is_or_holds_table(node: &Node) -> bool {
    let is_table = |node: &Node| Table::of(node).is_some();
    is_table(node) || matches!(node, Node::Map(entries) if entries.iter().any(|(_, value)| is_table(value)))
}

struct Table<'a> {
    columns: Vec<&'static str>,
    widths: Vec<usize>,
    rows: Vec<Vec<(&'a Node, String)>>,
}

impl<'a> Table<'a> {
    /// `None` unless the node holds structs with the same fields, and those fit side by side. Text may be of any
    /// length.
    fn of(node: &'a Node) -> Option<Self> {
        let keyed: Vec<(Option<&Node>, &Node)> = match node {
            Node::List(items) => items.iter().map(|item| (None, item)).collect(),
            Node::Map(entries) => entries.iter().map(|(key, value)| (Some(key), value)).collect(),
            _ => return None,
        };
        let cells = |(key, row): &(Option<&'a Node>, &'a Node)| {
            let Node::Struct(fields) = row else { return None };
            Some(key.map(|key| ("key", key)).into_iter().chain(fields.iter().map(|(name, value)| (*name, value))))
        };
        let columns: Vec<&str> = cells(keyed.first()?)?.map(|(name, _)| name).collect();
        let mut widths: Vec<usize> = columns.iter().map(|name| name.len()).collect();
        let mut rows = Vec::with_capacity(keyed.len());
        for row in &keyed {
            if !cells(row)?.map(|(name, _)| name).eq(columns.iter().copied()) {
                return None;
            }
            let row: Vec<_> =
                cells(row)?.map(|(_, cell)| Some((cell, inline(cell, LONGEST_INLINE)?))).collect::<Option<_>>()?;
            for (width, (_, text)) in widths.iter_mut().zip(&row) {
                *width = text.chars().count().max(*width);
            }
            rows.push(row);
        }
        (widths.iter().rev().skip(1).sum::<usize>() <= WIDEST_TABLE).then_some(Self { columns, widths, rows })
    }
}
