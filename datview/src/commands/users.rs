//! `refs --to`: what uses a record, directly or by way of others.
//!
//! Nothing outside the cell dat names a cell. So the other dats are followed to the end first, and then one pass over
//! the cell dat finds all that it adds.

use super::refs::{Branch, DEEPEST, implied_uses};
use crate::output::Output;
use crate::progress;
use crate::report::{list, row, text};
use crate::source::{File, Source};
use crate::target::weenie_id;
use acdream_engine::dat::records::{LandBlock, LandBlockInfo};
use acdream_engine::dat::{AnyRecord, DatKind, DataId, RecordKind};
use acdream_engine::space::CellId;
use acdream_engine::wire::{Describe, Node};
use indicatif::ProgressBar;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// A record that names another, and the first field in which it does.
pub(super) struct Use {
    pub user: File,
    used: DataId,
    field: String,
}

/// Decodes each file of a dat that `is_worth_decoding`, and gathers what `visit` finds in it.
fn gather<T: Send>(
    source: &Source,
    dat: DatKind,
    bar: &ProgressBar,
    is_worth_decoding: impl Fn(&File, &[u8]) -> bool + Sync,
    visit: impl Fn(&File, &AnyRecord, &mut Vec<T>) + Sync,
) -> impl Iterator<Item = T> {
    let visit_file = |found: &mut Vec<T>, file: File| {
        // These hold most of the bytes, and name nothing.
        if matches!(file.kind(), Some(RecordKind::Wave | RecordKind::Palette | RecordKind::Environment)) {
            return Ok(());
        }
        let payload = source.payload(&file)?;
        if is_worth_decoding(&file, &payload) {
            visit(&file, &source.dats.decode(dat, file.id(), &payload)?, found);
        }
        Ok(())
    };
    let tallies = source.dats.scan(
        dat,
        |bytes| bar.inc(bytes),
        |found, entry| {
            if let Err(fault) = entry.and_then(|entry| visit_file(found, File { dat, entry })) {
                source.pass_over(fault);
            }
        },
    );
    tallies.into_iter().flatten()
}

/// The use that a landblock's info makes of one of its cells, or its terrain of its info.
fn implied_user(source: &Source, id: DataId) -> Option<Use> {
    let landblock = CellId(id.0).landblock();
    let info = LandBlockInfo::id_of(landblock).untyped();
    let user = source.find_cell(if id == info { LandBlock::id_of(landblock).untyped() } else { info }).ok()?;
    let (_, field) = implied_uses(user.id(), &source.decode(&user).ok()?).find(|(used, _)| *used == id)?;
    Some(Use { user, used: id, field: field.into() })
}

/// Whether an id is that of a cell, and of no other record.
fn is_cell(source: &Source, id: DataId) -> bool {
    source.find(id).map_or(RecordKind::by_range(id).is_none(), |file| file.dat == DatKind::Cell)
}

/// The weenies that name some records, each with the first of those and the property that holds it.
fn weenie_uses(source: &Source, is_wanted: impl Fn(DataId) -> bool) -> anyhow::Result<Vec<(DataId, Branch)>> {
    let weenies = source.content()?.into_iter().flat_map(|content| content.weenies());
    let uses = weenies.filter_map(|weenie| {
        let (key, used) = weenie.records().find(|(_, id)| is_wanted(*id))?;
        let id = text(weenie_id(weenie.class_id));
        Some((used, Branch { note: Some(weenie.name().into()), ..Branch::new(id, "Weenie", key.to_string()) }))
    });
    Ok(uses.collect())
}

/// The records that name one, in order of id.
pub(super) fn direct_users(source: &Source, id: DataId, bar: &ProgressBar) -> Vec<Use> {
    // However an id is stored, its low half is there as it is. That spares decoding nearly every file.
    let low_half = memchr::memmem::Finder::new(&id.0.to_le_bytes()[..2]).into_owned();
    let may_use = |file: &File, payload: &[u8]| file.id() != id && low_half.find(payload).is_some();
    let find = |file: &File, record: &AnyRecord, uses: &mut Vec<Use>| {
        let field = record.find_reference(|used| used == id);
        uses.extend(field.map(|field| Use { user: *file, used: id, field: field.to_string() }));
    };
    let mut uses: Vec<Use> = source.dat_kinds().flat_map(|dat| gather(source, dat, bar, may_use, find)).collect();
    if is_cell(source, id) {
        uses.extend(implied_user(source, id));
    }
    uses.sort_by_key(|found| (found.user.id(), found.user.dat));
    uses
}

pub(super) fn direct(source: &Source, id: DataId, out: &mut Output) -> anyhow::Result<()> {
    let uses = direct_users(source, id, &progress::of_bytes(source.bytes()));
    let mut rows: Vec<Node> =
        uses.into_iter().map(|found| found.user.described([("field", text(found.field))])).collect();
    for (_, weenie) in weenie_uses(source, |used| used == id)? {
        let field = format!("{} of {}", weenie.field, weenie.note.unwrap_or_default());
        rows.push(row! { id: weenie.id, dat: text("content"), r#type: text(weenie.kind), field: field });
    }
    if rows.is_empty() {
        tracing::info!("nothing uses {id}");
    }
    out.print(&list(rows))
}

/// The records outside the cell dat from which `id` can be reached, each by the shortest way.
fn uses_outside_cells(source: &Source, id: DataId, bar: &ProgressBar) -> Vec<Use> {
    // An image names only a palette, and a palette names nothing.
    let is_palette = RecordKind::by_range(id) == Some(RecordKind::Palette);
    let may_use = |file: &File, _: &[u8]| is_palette || file.kind() != Some(RecordKind::RenderSurface);
    let note_all = |file: &File, record: &AnyRecord, pairs: &mut Vec<(DataId, File)>| {
        record.find_reference(|used| {
            if used != file.id() {
                pairs.push((used, *file));
            }
            false
        });
    };
    let dats = source.dat_kinds().filter(|dat| *dat != DatKind::Cell);
    let mut pairs: Vec<_> = dats.flat_map(|dat| gather(source, dat, bar, may_use, note_all)).collect();
    pairs.par_sort_unstable_by_key(|(used, user)| (*used, user.id(), user.dat));

    let mut seen = FxHashSet::from_iter([id]);
    let mut reached = Vec::new();
    let mut waiting = std::collections::VecDeque::from([id]);
    while let Some(used) = waiting.pop_front() {
        let first = pairs.partition_point(|(other, _)| *other < used);
        for (_, user) in pairs[first..].iter().take_while(|(other, _)| *other == used) {
            if seen.insert(user.id()) {
                reached.push((used, *user));
                waiting.push_back(user.id());
            }
        }
    }
    let with_field = |(used, user): (DataId, File)| {
        let field = source.decode(&user).ok()?.find_reference(|id| id == used)?;
        Some(Use { user, used, field: field.to_string() })
    };
    reached.into_par_iter().filter_map(with_field).collect()
}

/// The records of the cell dat that name any of `wanted`.
fn uses_in_cells(source: &Source, wanted: &FxHashSet<DataId>, bar: &ProgressBar) -> Vec<Use> {
    let may_use = |file: &File, _: &[u8]| file.kind() != Some(RecordKind::LandBlock);
    let find = |file: &File, record: &AnyRecord, uses: &mut Vec<Use>| {
        let mut used = DataId(0);
        let field = record.find_reference(|id| {
            used = id;
            wanted.contains(&id) && id != file.id()
        });
        uses.extend(field.map(|field| Use { user: *file, used, field: field.to_string() }));
    };
    let dats = source.dat_kinds().filter(|dat| *dat == DatKind::Cell);
    let mut uses: Vec<Use> = dats.flat_map(|dat| gather(source, dat, bar, may_use, find)).collect();
    uses.par_sort_unstable_by_key(|found| found.user.id());
    uses
}

/// A record in the tree. A cell may have the same id as a record of another dat.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    is_cell: bool,
    id: DataId,
}

/// Each record's users. A weenie has no key, as nothing uses it.
type Users = FxHashMap<Key, Vec<(Option<Key>, Branch)>>;

fn grow(branch: &mut Branch, key: Key, depth: usize, users: &mut Users) {
    if depth == DEEPEST && users.contains_key(&key) {
        branch.note = Some("too deep to open".into());
        return;
    }
    for (user_key, mut user) in users.remove(&key).unwrap_or_default() {
        if let Some(user_key) = user_key {
            grow(&mut user, user_key, depth + 1, users);
        }
        branch.children.push(user);
    }
}

/// Prints a tree in which each record that leads to `id` comes once.
pub(super) fn all(source: &Source, id: DataId, out: &mut Output) -> anyhow::Result<()> {
    let root = Key { is_cell: is_cell(source, id), id };
    let mut users = Users::default();
    let mut add = |is_of_cell: bool, found: Use| {
        let key = Key { is_cell: found.user.dat == DatKind::Cell, id: found.user.id() };
        let branch = Branch::new(found.user.id().describe(), found.user.kind_name(), found.field);
        users.entry(Key { is_cell: is_of_cell, id: found.used }).or_default().push((Some(key), branch));
    };
    let mut wanted = FxHashSet::from_iter([id]);
    let mut cells = vec![id];
    if !root.is_cell {
        let bar = progress::of_bytes(source.bytes());
        for found in uses_outside_cells(source, id, &bar) {
            wanted.insert(found.user.id());
            add(false, found);
        }
        cells.clear();
        for found in uses_in_cells(source, &wanted, &bar) {
            cells.push(found.user.id());
            add(false, found);
        }
    }
    // Each landblock's info and terrain come once, under the last of its records that was reached.
    for of_landblock in cells.chunk_by(|first, second| CellId(first.0).landblock() == CellId(second.0).landblock()) {
        let mut reached = of_landblock[of_landblock.len() - 1];
        while let Some(found) = implied_user(source, reached) {
            reached = found.user.id();
            add(true, found);
        }
    }
    for (used, weenie) in weenie_uses(source, |used| !root.is_cell && wanted.contains(&used))? {
        users.entry(Key { is_cell: false, id: used }).or_default().push((None, weenie));
    }
    let mut tree = Branch::new(id.describe(), source.find(id).map_or("", |file| file.kind_name()), String::new());
    grow(&mut tree, root, 0, &mut users);
    if tree.children.is_empty() {
        tracing::info!("nothing uses {id}");
    }
    tree.print("used_by", out)
}
