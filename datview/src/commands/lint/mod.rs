//! `lint`: what will go wrong in play, though every record can be read.

mod bounds;
mod cells;
mod content;
mod finding;
mod hooks;
mod references;

use crate::output::{FAINT, Output};
use crate::progress;
use crate::report::{list, row, text};
use crate::selection::Selection;
use crate::source::{File, Source};
use acdream_engine::dat::{AnyRecord, DatKind, DataId, RecordKind};
use acdream_engine::land::Assets;
use acdream_engine::physics::{CollisionBlocks, DoorwaySurvey};
use acdream_engine::space::CellId;
use acdream_engine::text::counted;
use acdream_engine::wire::printable;
use anyhow::ensure;
use finding::{Check, Finding, Problem};
use rustc_hash::FxHashSet;
use std::io::Write;
use std::sync::Arc;

const LANDBLOCKS_AT_A_TIME: usize = 64;

/// Runs the checks that begin from one record.
pub(super) struct RecordLinter<'a> {
    source: &'a Source,
    assets: Arc<Assets>,
    known: references::KnownIds,
    hooks: hooks::HookParts,
    shapes: cells::Shapes,
}

impl<'a> RecordLinter<'a> {
    pub(super) fn new(source: &'a Source) -> Self {
        let known = references::KnownIds::of(&source.dats);
        Self { source, assets: source.assets(), known, hooks: Default::default(), shapes: Default::default() }
    }

    pub(super) fn check(&self, file: &File) -> anyhow::Result<Vec<Finding>> {
        let dats = &self.source.dats;
        let record = self.source.decode(file)?;
        let mut problems = self.known.missing_in(file.id(), &record);
        let cell = CellId(file.id().0);
        match &record {
            AnyRecord::GfxObj(mesh) => problems.extend(bounds::of_mesh(mesh)),
            AnyRecord::Setup(setup) => {
                // A missing part has been reported, and would make the model look smaller than it is.
                if setup.parts.iter().all(|part| self.known.contains(part.untyped())) {
                    problems.extend(bounds::of_setup(&self.assets, file.id()));
                }
                problems.extend(self.hooks.beyond(dats, setup));
            }
            AnyRecord::LandBlock(terrain) => problems.extend(cells::of_terrain(dats, cell.landblock(), terrain)),
            AnyRecord::LandBlockInfo(info) => problems.extend(cells::of_info(dats, cell.landblock(), info)),
            AnyRecord::EnvCell(room) => problems.extend(cells::of_indoor_cell(dats, &self.shapes, cell, room)),
            _ => {}
        }
        let finding =
            |problem| Finding { id: file.id().to_string(), dat: file.dat.name(), kind: file.kind_name(), problem };
        Ok(problems.into_iter().map(finding).collect())
    }
}

/// Tries each doorway of the landblocks that any of the files are of, as `botctl gate doorways --all` does.
fn blocked_doorways(source: &Source, files: &[File]) -> Vec<Finding> {
    let rooms =
        files.iter().filter(|file| matches!(file.kind(), Some(RecordKind::EnvCell | RecordKind::LandBlockInfo)));
    let mut landblocks: Vec<_> = rooms.map(|file| CellId(file.id().0).landblock()).collect();
    landblocks.dedup();
    let blocks = CollisionBlocks::new(source.assets());
    let bar = progress::counting(landblocks.len(), "landblocks");
    let mut findings = Vec::new();
    for batch in landblocks.chunks(LANDBLOCKS_AT_A_TIME) {
        for (doorway, blockage) in DoorwaySurvey::of_each(&blocks, batch).into_iter().flat_map(|survey| survey.blocked)
        {
            findings.push(Finding {
                id: DataId(doorway.cell.0).to_string(),
                dat: DatKind::Cell.name(),
                kind: RecordKind::EnvCell.name(),
                problem: Problem::new(Check::Doorway, "cell_portals", format!("the {doorway} is blocked: {blockage}")),
            });
        }
        bar.inc(batch.len() as u64);
    }
    findings
}

/// `with_content` gives the server's content, so that it is read only once for two sets of dats.
fn findings(source: &Source, with_content: &Source, selection: &Selection) -> anyhow::Result<Vec<Finding>> {
    let linter = RecordLinter::new(source);
    let files = source.files(selection);
    let mut findings = Vec::new();
    source.scan(
        &files,
        |file| linter.check(file),
        |found| {
            findings.extend(found);
            Ok(())
        },
    )?;
    findings.extend(blocked_doorways(source, &files));
    if selection.kind.is_none()
        && let Some(content) = with_content.content()?
    {
        findings.extend(content::findings(content, &source.dats, &linter.known, selection.range.as_ref()));
    }
    Ok(findings)
}

pub(super) fn run(source: &Source, selection: &Selection, only_new: bool, out: &mut Output) -> anyhow::Result<()> {
    ensure!(!only_new || !source.dats.overlay().is_empty(), "--new needs an --overlay that has some records");
    let mut found = findings(source, source, selection)?;
    if only_new {
        let old = FxHashSet::from_iter(findings(&source.without_overlay(), source, selection)?);
        found.retain(|finding| !old.contains(finding));
    }
    let printed = print(&found, out);
    // The verdict does not depend on whether the report is read to its end.
    ensure!(found.is_empty(), "found {}", counted(found.len(), "problem"));
    if source.finish().is_ok() {
        tracing::info!("found no problems");
    }
    printed
}

fn print(findings: &[Finding], out: &mut Output) -> anyhow::Result<()> {
    if out.is_json {
        return out.print(&list(findings.iter().map(|Finding { id, dat, kind, problem }| {
            let check = text(problem.check.name());
            row! { id: *id, dat: text(dat), r#type: text(kind), check: check, field: problem.field, cause: problem.cause }
        })));
    }
    for finding in findings {
        let check = out.styled(FAINT, format_args!("[{}]", finding.problem.check.name()));
        writeln!(out, "{} {check}", printable(&finding.to_string()))?;
    }
    Ok(())
}
