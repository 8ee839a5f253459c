//! A server's content that names what the dats, or the content itself, do not have.

use super::finding::{Check, Finding, Problem};
use super::references::{KnownIds, missing_record};
use crate::target::weenie_id;
use acdream_engine::content::{Content, Spawn, Weenie};
use acdream_engine::dat::records::LandBlock;
use acdream_engine::dat::{DatKind, DataId, Dats};
use acdream_engine::space::CellId;
use std::ops::RangeInclusive;

/// Nothing can be said if there is no cell dat.
fn is_nowhere(dats: &Dats, cell: CellId) -> bool {
    let record = if cell.is_indoors() { DataId(cell.0) } else { LandBlock::id_of(cell.landblock()).untyped() };
    dats.archive(DatKind::Cell).is_ok() && !dats.contains(DatKind::Cell, record)
}

fn of_weenie(weenie: &Weenie, dats: &Dats, known: &KnownIds) -> Vec<Problem> {
    let missing = weenie.records().filter(|(_, id)| known.is_missing(*id));
    let mut problems: Vec<Problem> = missing.map(|(key, id)| missing_record(key, id)).collect();
    if let Some(end) = weenie.portal_destination().filter(|end| is_nowhere(dats, end.cell)) {
        let cause = format!("{} leads to {}, and there is no such cell", weenie.name(), end.cell);
        problems.push(Problem::new(Check::Portal, "Destination", cause));
    }
    problems
}

fn of_spawn(spawn: &Spawn, content: &Content, dats: &Dats) -> Option<Problem> {
    let cell = spawn.position.cell;
    let (field, cause) = match content.weenie(spawn.class_id) {
        None => ("weenie_Class_Id", format!("there is no {}", weenie_id(spawn.class_id))),
        Some(weenie) if is_nowhere(dats, cell) => {
            ("obj_Cell_Id", format!("{} stands in {cell}, and there is no such cell", weenie.name()))
        }
        Some(_) => return None,
    };
    Some(Problem::new(Check::MissingReference, field, cause))
}

/// With a range of ids, it checks only the spawns in those cells, and their weenies.
pub(super) fn findings(
    content: &Content,
    dats: &Dats,
    known: &KnownIds,
    range: Option<&RangeInclusive<DataId>>,
) -> Vec<Finding> {
    let is_selected = |spawn: &&Spawn| range.is_none_or(|range| range.contains(&DataId(spawn.position.cell.0)));
    let spawns: Vec<&Spawn> = content.spawns().filter(is_selected).collect();
    let spawned: rustc_hash::FxHashSet<_> = spawns.iter().map(|spawn| spawn.class_id).collect();
    let mut findings = Vec::new();
    for weenie in content.weenies().filter(|weenie| range.is_none() || spawned.contains(&weenie.class_id)) {
        for problem in of_weenie(weenie, dats, known) {
            findings.push(Finding { id: weenie_id(weenie.class_id), dat: "content", kind: "Weenie", problem });
        }
    }
    for spawn in spawns {
        if let Some(problem) = of_spawn(spawn, content, dats) {
            findings.push(Finding { id: spawn.guid.to_string(), dat: "content", kind: "Spawn", problem });
        }
    }
    findings
}
