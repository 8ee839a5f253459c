//! `refs`: what a record uses, as a tree.

use crate::output::{FAINT, Output};
use crate::report::{each_leaf, list, path_text, reference, text};
use crate::source::{File, Source};
use acdream_engine::dat::records::LandBlockInfo;
use acdream_engine::dat::{AnyRecord, DatKind, DataId};
use acdream_engine::space::CellId;
use acdream_engine::wire::{Describe, Node, plain, printable};
use std::{collections::HashSet, io::Write};

/// Scripts may call scripts in a chain of any length. What lies deeper than this is not opened.
pub(super) const DEEPEST: usize = 64;

/// A landblock's other files go by its number, and are not named. This gives those that one of its records calls for,
/// with the field that does so.
pub(super) fn implied_uses(id: DataId, record: &AnyRecord) -> impl Iterator<Item = (DataId, &'static str)> + use<> {
    let landblock = CellId(id.0).landblock();
    let has_info = matches!(record, AnyRecord::LandBlock(terrain) if terrain.has_objects);
    let info = has_info.then(|| (LandBlockInfo::id_of(landblock).untyped(), "has_objects"));
    let count = if let AnyRecord::LandBlockInfo(info) = record { info.num_cells as usize } else { 0 };
    let cells = (CellId::FIRST_INDOORS..=CellId::LAST_INDOORS).take(count);
    info.into_iter().chain(cells.map(move |cell| (DataId(landblock.cell(cell).0), "num_cells")))
}

/// The records that one names, each once, with the first field that does so.
pub(super) fn direct_uses(id: DataId, record: &AnyRecord) -> Vec<(DataId, String)> {
    let mut seen = HashSet::from([id]);
    let mut uses = Vec::new();
    each_leaf(&record.describe(), &mut |path, leaf| {
        if let Some(used) = reference(leaf)
            && seen.insert(used)
        {
            uses.push((used, path_text(path)));
        }
    });
    uses.extend(implied_uses(id, record).map(|(used, field)| (used, field.into())));
    uses
}

/// A record in a tree of uses or of users.
pub(super) struct Branch {
    pub id: Node,
    pub kind: &'static str,
    /// The field, of whichever of this and its parent is the user, that names the other.
    pub field: String,
    pub note: Option<String>,
    pub children: Vec<Branch>,
}

impl Branch {
    pub(super) fn new(id: Node, kind: &'static str, field: String) -> Self {
        Self { id, kind, field, note: None, children: Vec::new() }
    }

    fn grow(
        source: &Source,
        id: DataId,
        file: Option<File>,
        field: String,
        depth: usize,
        opened: &mut HashSet<(DatKind, DataId)>,
    ) -> Self {
        let mut branch = Self::new(id.describe(), file.map_or("", |file| file.kind_name()), field);
        let note = match file {
            None => Some("missing"),
            Some(_) if depth == DEEPEST => Some("too deep to open"),
            Some(file) if !opened.insert((file.dat, id)) => Some("see above"),
            Some(file) => {
                let record = source.decode(&file).map_err(|fault| source.pass_over(fault));
                for (used, field) in record.iter().flat_map(|record| direct_uses(id, record)) {
                    let used_file = source.follow(&file, used).ok();
                    branch.children.push(Self::grow(source, used, used_file, field, depth + 1, opened));
                }
                record.is_err().then_some("damaged")
            }
        };
        Self { note: note.map(String::from), ..branch }
    }

    fn described(&self, key: &'static str) -> Node {
        Node::Struct(vec![
            ("id", self.id.clone()),
            ("type", text(self.kind)),
            ("field", self.field.describe()),
            ("note", self.note.describe()),
            (key, list(self.children.iter().map(|child| child.described(key)))),
        ])
    }

    /// In JSON, the children are under `key`.
    pub(super) fn print(&self, key: &'static str, out: &mut Output) -> anyhow::Result<()> {
        if out.is_json {
            return out.print(&self.described(key));
        }
        Ok(self.print_lines(&mut String::new(), out)?)
    }

    fn print_lines(&self, indent: &mut String, out: &mut Output) -> std::io::Result<()> {
        let id = out.value(&self.id, plain(&self.id));
        out.write_all(id.as_bytes())?;
        if !self.kind.is_empty() {
            write!(out, " {}", self.kind)?;
        }
        if !self.field.is_empty() {
            out.write_styled(FAINT, [" ", &self.field])?;
        }
        if let Some(note) = &self.note {
            write!(out, " ({})", printable(note))?;
        }
        out.write_all(b"\n")?;
        let length = indent.len();
        for (index, child) in self.children.iter().enumerate() {
            let (fork, bar) = if index + 1 < self.children.len() { ("├ ", "│ ") } else { ("└ ", "  ") };
            out.write_styled(FAINT, [indent, fork])?;
            indent.push_str(bar);
            child.print_lines(indent, out)?;
            indent.truncate(length);
        }
        Ok(())
    }
}

pub(super) fn uses(source: &Source, file: File, out: &mut Output) -> anyhow::Result<()> {
    Branch::grow(source, file.id(), Some(file), String::new(), 0, &mut HashSet::new()).print("uses", out)
}
