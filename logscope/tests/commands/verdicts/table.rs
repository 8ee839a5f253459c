//! Reads each walk's log in three ways, and counts true causes against verdicts.

use super::Truth;
use super::worlds::World;
use acdream_engine::probe::{PartId, Record};
use acdream_engine::space::EntityId;
use logscope::triage::{Cause, Report};
use std::collections::BTreeMap;

/// How much a log has to go on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reading {
    Ours,
    /// With no `[blocker]` lines, and with ids that say nothing, as another client prints it.
    OthersWithDats,
    OthersAlone,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    NotStuck,
    Named(Cause),
    CannotTell,
}

impl Verdict {
    pub(super) fn is_fault(self) -> bool {
        matches!(self, Self::Named(cause) if cause <= Cause::Trapped)
    }
}

#[derive(Default)]
pub(super) struct Row {
    pub verdicts: BTreeMap<Verdict, u32>,
    pub with_findings: u32,
}

impl Row {
    pub(super) fn count(&self, is_counted: impl Fn(Verdict) -> bool) -> u32 {
        self.verdicts.iter().filter(|(verdict, _)| is_counted(**verdict)).map(|(_, count)| count).sum()
    }
}

#[derive(Default)]
pub(super) struct Table(pub BTreeMap<(Reading, Truth), Row>);

fn as_another_client(records: &[Record]) -> Vec<Record> {
    const FIRST_ENTITY: u64 = 0x10_0000;
    let mut entities = BTreeMap::new();
    let mut renumber = |part: &mut PartId| {
        let next = EntityId(FIRST_ENTITY + entities.len() as u64);
        *part = PartId::new(*entities.entry(part.object()).or_insert(next), part.index());
    };
    let mut records: Vec<Record> =
        records.iter().filter(|record| !matches!(record, Record::Blocker(_))).cloned().collect();
    for record in &mut records {
        match record {
            Record::Source(source) => renumber(&mut source.part),
            Record::Contact(contact) => renumber(&mut contact.source.part),
            Record::Resolve(step) => {
                if let Some(part) = step.hit.as_mut().and_then(|hit| hit.object.as_mut()) {
                    renumber(part);
                }
            }
            _ => {}
        }
    }
    records
}

fn report(records: &[Record]) -> Report {
    let log: String = records.iter().map(|record| format!("{record}\n")).collect();
    Report::of(log.as_bytes()).unwrap()
}

/// That of the gravest stall, or else of the longest.
fn verdict(report: &Report) -> Verdict {
    let gravest = report.stuck_movers.first.iter().min_by_key(|stuck| (stuck.diagnosis.doubt, stuck.diagnosis.cause));
    match gravest.or(report.stopped_movers.first.iter().max_by_key(|stuck| stuck.steps)) {
        None => Verdict::NotStuck,
        Some(stuck) if stuck.diagnosis.doubt.is_some() => Verdict::CannotTell,
        Some(stuck) => Verdict::Named(stuck.diagnosis.cause),
    }
}

impl Table {
    /// `walk` is printed if the verdict is a wrong one, so that it can be played again.
    pub(super) fn add(&mut self, truth: Truth, world: &World, records: &[Record], walk: &str) {
        let alone = report(&as_another_client(records));
        let mut with_dats = alone.clone();
        with_dats.examine(&world.dats, &mut Default::default());
        let readings =
            [(Reading::Ours, report(records)), (Reading::OthersWithDats, with_dats), (Reading::OthersAlone, alone)];
        for (reading, report) in readings {
            let verdict = verdict(&report);
            let findings = report.findings();
            let row = self.0.entry((reading, truth)).or_default();
            *row.verdicts.entry(verdict).or_default() += 1;
            row.with_findings += u32::from(!findings.is_empty());
            let is_missed = !truth.is_told_by(verdict) || truth.is_healthy() && !findings.is_empty();
            if is_missed && (reading != Reading::OthersAlone || verdict != Verdict::CannotTell) {
                let said = findings.first().map(|finding| format!("{} {:?}", finding.summary, finding.details));
                let said = said.or(report.stopped_movers.first.first().map(|stop| stop.remark()));
                println!("{reading:?}: {truth:?} gave {verdict:?}: {walk}\n    {}", said.unwrap_or_default());
                let last_lines = records.iter().rev().filter(|record| matches!(record, Record::Blocker(_))).take(2);
                for line in last_lines.filter(|_| reading == Reading::Ours) {
                    println!("    {line}");
                }
            }
        }
    }

    pub(super) fn rows(&self, wanted: Reading) -> impl Iterator<Item = (Truth, &Row)> {
        self.0.iter().filter(move |((reading, _), _)| *reading == wanted).map(|((_, truth), row)| (*truth, row))
    }

    pub(super) fn print(&self) {
        for ((reading, truth), row) in &self.0 {
            let walks = row.count(|_| true);
            println!("{reading:?} {truth:?}: {walks} walks, {} with findings: {:?}", row.with_findings, row.verdicts);
        }
    }
}
