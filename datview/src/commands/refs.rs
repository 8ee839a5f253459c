//! `refs`: what a record uses, and what uses it.

use crate::arguments::Selection;
use crate::output::{FAINT, Output};
use crate::report::{each_leaf, list, path_text, reference, text};
use crate::source::{File, Source};
use acdream_engine::dat::records::LandBlockInfo;
use acdream_engine::dat::{AnyRecord, DatKind, DataId};
use acdream_engine::space::CellId;
use acdream_engine::wire::{Describe, Node};
use std::{collections::HashSet, io::Write};

/// Scripts may call scripts in a chain of any length. What lies deeper than this is not opened.
const DEEPEST: usize = 64;

/// The records that one names, each once, with the first field that does so.
pub(crate) fn direct_uses(id: DataId, record: &AnyRecord) -> Vec<(DataId, String)> {
    let mut seen = HashSet::from([id]);
    let mut uses = Vec::new();
    each_leaf(&record.describe(), &mut |path, leaf| {
        if let Some(used) = reference(leaf)
            && seen.insert(used)
        {
            uses.push((used, path_text(path)));
        }
    });
    // A landblock's other files go by its number, and are not named.
    let landblock = CellId(id.0).landblock();
    match record {
        AnyRecord::LandBlock(terrain) if terrain.has_objects => {
            uses.push((LandBlockInfo::id_of(landblock).untyped(), "has_objects".into()))
        }
        AnyRecord::LandBlockInfo(info) => {
            let cells = (CellId::FIRST_INDOORS..=CellId::LAST_INDOORS).take(info.num_cells as usize);
            uses.extend(cells.map(|cell| (DataId(landblock.cell(cell).0), "num_cells".into())));
        }
        _ => {}
    }
    uses
}

struct Branch {
    id: DataId,
    kind: &'static str,
    field: String,
    note: Option<&'static str>,
    uses: Vec<Branch>,
}

impl Branch {
    fn grow(
        source: &Source,
        id: DataId,
        file: Option<File>,
        field: String,
        depth: usize,
        opened: &mut HashSet<(DatKind, DataId)>,
    ) -> Self {
        let mut branch =
            Self { id, kind: file.map_or("", |file| file.kind_name()), field, note: None, uses: Vec::new() };
        match file {
            None => branch.note = Some("missing"),
            Some(_) if depth == DEEPEST => branch.note = Some("too deep to open"),
            Some(file) if !opened.insert((file.dat, id)) => branch.note = Some("see above"),
            Some(file) => {
                let record = source.decode(&file).map_err(|fault| source.pass_over(fault));
                branch.note = record.is_err().then_some("damaged");
                for (used, field) in record.iter().flat_map(|record| direct_uses(id, record)) {
                    let used_file = source.follow(&file, used).ok();
                    branch.uses.push(Self::grow(source, used, used_file, field, depth + 1, opened));
                }
            }
        }
        branch
    }

    fn described(&self) -> Node {
        let uses = list(self.uses.iter().map(Self::described));
        crate::report::row! { id: self.id, r#type: text(self.kind), field: self.field, note: self.note.map(text), uses: uses }
    }

    fn print(&self, branch: &str, indent: &str, out: &mut Output) -> std::io::Result<()> {
        let words = [
            self.kind.into(),
            out.styled(FAINT, &self.field),
            self.note.map(|note| format!("({note})")).unwrap_or_default(),
        ];
        let branch = out.styled(FAINT, branch);
        let id = out.value(&self.id.describe(), self.id);
        writeln!(out, "{branch}{id} {}", words.join(" ").trim())?;
        for (index, used) in self.uses.iter().enumerate() {
            let (fork, bar) = if index + 1 < self.uses.len() { ('├', '│') } else { ('└', ' ') };
            used.print(&format!("{indent}{fork} "), &format!("{indent}{bar} "), out)?;
        }
        Ok(())
    }
}

pub(super) fn uses(source: &Source, id: DataId, out: &mut Output) -> anyhow::Result<()> {
    let tree = Branch::grow(source, id, Some(source.find(id)?), String::new(), 0, &mut HashSet::new());
    if out.is_json { out.print(&tree.described()) } else { Ok(tree.print("", "", out)?) }
}

pub(super) fn users(source: &Source, id: DataId, out: &mut Output) -> anyhow::Result<()> {
    // However an id is stored, its low half is there as it is. That spares decoding nearly every file.
    let low_half = memchr::memmem::Finder::new(&id.0.to_le_bytes()[..2]).into_owned();
    let uses_it = |file: &File| {
        let payload = source.payload(file)?;
        let is_same_landblock = file.dat == DatKind::Cell && file.id().0 >> 16 == id.0 >> 16;
        if !is_same_landblock && low_half.find(&payload).is_none() {
            return Ok(None);
        }
        let uses = direct_uses(file.id(), &source.dats.decode(file.dat, file.id(), &payload)?);
        Ok(uses.into_iter().find(|(used, _)| *used == id).map(|(_, field)| file.described([("field", text(field))])))
    };
    let mut users = Vec::new();
    source.scan(&source.files(&Selection::default()), uses_it, |user| {
        users.extend(user);
        Ok(())
    })?;
    if users.is_empty() {
        tracing::info!("nothing uses {id}");
    }
    out.print(&list(users))
}
