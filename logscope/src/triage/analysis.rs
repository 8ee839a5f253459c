//! Hands each record to the diagnoses, and gathers what they found.

use super::children::{ChildTracker, Children};
use super::doorway::{Doorway, HitTracker};
use super::effects::{EffectFault, EffectTracker};
use super::movers::{Flipping, Found, MoverTracker};
use super::recent::Recent;
use super::suspects::PendingBlockers;
use super::{Cause, Entry, LogError, MOST_EXAMPLES, Sample, Scanner, Stuck, Verdict, check_room};
use acdream_engine::dat::DataId;
use acdream_engine::probe::{BotNumber, Contact, Probes, Record, Resolve, ScriptFailure};
use acdream_engine::space::CellId;
use rustc_hash::FxHashSet;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

const MOST_SCRIPTS: usize = 1_500_000;

/// A physics script that a `[pes]` line says could not be loaded.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct FailedScript {
    pub script: DataId,
    pub line: u64,
    pub times: u64,
    pub error: String,
}

/// All that a log shows. Its fields are the keys of `logscope report --json`.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    pub lines: u64,
    /// The number of records under each tag.
    pub tags: BTreeMap<String, u64>,
    #[serde(flatten)]
    pub doorway: Doorway,
    #[serde(flatten)]
    pub children: Children,
    /// The stalls that are findings: at a blocked doorway, or for no known reason.
    pub stuck_movers: Sample<Stuck>,
    /// The stalls of movers that a wall, a closed door or the like had rightly stopped.
    pub stopped_movers: Sample<Stuck>,
    pub flipping_cells: Sample<Flipping>,
    /// At most a thousand of them.
    pub failed_scripts: Vec<FailedScript>,
    pub failed_script_count: u64,
    pub effect_faults: Sample<EffectFault>,
    /// The lines that have bytes which are not text.
    pub unreadable_lines: Sample<u64>,
    /// The lines of records that have a type, but lack a field of it or have one garbled.
    pub unreadable_records: Sample<u64>,
    pub truncated_last_record: bool,
    pub truncated_compressed_data: bool,
    /// Where anything was seen to move.
    #[serde(skip)]
    pub cells_visited: BTreeSet<CellId>,
}

/// Takes the records of a log one by one, and can give a [`Report`] at any point.
#[derive(Clone, Default)]
pub struct Analysis {
    hits: HitTracker,
    families: ChildTracker,
    movers: MoverTracker,
    blockers: PendingBlockers,
    /// Only those that are whole.
    contacts: Recent<Contact>,
    effects: EffectTracker,
    scripts: BTreeMap<u32, FailedScript>,
    failed_script_ids: FxHashSet<u32>,
    unreadable: Sample<u64>,
}

impl Analysis {
    /// Takes the log's next entry. Fails if the log has more of something than can be kept.
    #[inline]
    pub fn take(&mut self, entry: Entry<'_>) -> Result<(), LogError> {
        if entry.tag.is_empty() || entry.is_cut {
            return Ok(());
        }
        if let Some(step) = Resolve::parse_usual(entry.text) {
            return self.step(BotNumber::of_line(entry.text), &step, entry.line);
        }
        if entry.tag == b"resolve-bldg"
            && let Some((_, contact)) = self.contacts.find(|text| text == entry.text)
        {
            return self.hits.contact(contact, entry.text, entry.line);
        }
        self.take_any_record(entry)
    }

    #[inline]
    fn step(&mut self, bot: BotNumber, step: &Resolve, line: u64) -> Result<(), LogError> {
        if let Some(run) = self.movers.step(bot, step, line) {
            self.blockers.add_suspects(&mut run.suspects, &self.hits, step, line);
        }
        self.blockers.clear();
        self.families.step(bot, step, line);
        self.hits.step(step, line)
    }

    fn take_any_record(&mut self, entry: Entry<'_>) -> Result<(), LogError> {
        let line = entry.line;
        let Some(reading) = Record::skim(entry.text) else {
            if entry.tag == b"transit-fail" {
                self.movers.transit_failed(entry.text, line);
            }
            return Ok(());
        };
        if !reading.is_whole {
            self.unreadable.push(line);
        }
        let bot = BotNumber::of_line(entry.text);
        match reading.record {
            Record::Resolve(ref step) => self.step(bot, step, line)?,
            Record::Contact(contact) => {
                self.hits.contact(&contact, entry.text, line)?;
                if reading.is_whole {
                    self.contacts.keep(entry.text, |_| contact);
                }
            }
            Record::Source(source) => self.hits.source(&source, entry.text, line),
            Record::Blocker(blocker) if reading.is_whole => self.blockers.push(*blocker, line),
            Record::Script(event) if reading.is_whole => self.effects.take(bot, &event, line),
            Record::ProbeSwitch(switch) if reading.is_whole => self.hits.switch(switch.0.contains(Probes::BUILDING)),
            Record::CellTransit(transit) => {
                self.movers.transit(bot, &transit, line);
                self.families.transit(bot, &transit, line);
            }
            Record::ChildCell(change) => self.families.child_cell(bot, &change, reading.is_whole, line)?,
            Record::Attached(attached) if reading.is_whole => self.families.attached(bot, attached, line)?,
            Record::LocalPlayer(player) => self.families.name_local_player(bot, player.0),
            Record::ChildProbeSwitch(switch) if reading.is_whole => self.families.switch(bot, switch.is_on),
            Record::ScriptFailure(failure) => self.fail_script(failure, line)?,
            _ => {}
        }
        Ok(())
    }

    fn fail_script(&mut self, failure: ScriptFailure, line: u64) -> Result<(), LogError> {
        const LONGEST_ERROR: usize = 200;
        let (script, error) = match failure {
            ScriptFailure::Missing { script, .. } => (script, "it is missing or empty".into()),
            ScriptFailure::Unreadable { script, error } => (script, error.chars().take(LONGEST_ERROR).collect()),
        };
        if self.scripts.len() < MOST_EXAMPLES || self.scripts.contains_key(&script) {
            let first = FailedScript { script: DataId(script), line, times: 0, error };
            self.scripts.entry(script).or_insert(first).times += 1;
        }
        self.failed_script_ids.insert(script);
        check_room(self.failed_script_ids.len(), MOST_SCRIPTS, "different scripts that failed", line)
    }

    /// The report on all that has been taken so far from `scanner`.
    pub fn report(&self, scanner: &Scanner) -> Report {
        let Found { stuck, stopped, flipping } = self.movers.report();
        let mut report = Report {
            lines: scanner.lines(),
            tags: scanner.tags(),
            doorway: self.hits.report(),
            children: self.families.report(scanner.is_last_record_cut || scanner.is_compressed_data_cut),
            stuck_movers: stuck,
            stopped_movers: stopped,
            flipping_cells: flipping,
            effect_faults: self.effects.report(),
            failed_scripts: self.scripts.values().cloned().collect(),
            failed_script_count: self.failed_script_ids.len() as u64,
            unreadable_lines: scanner.unreadable_lines.clone(),
            unreadable_records: self.unreadable.clone(),
            truncated_last_record: scanner.is_last_record_cut,
            truncated_compressed_data: scanner.is_compressed_data_cut,
            cells_visited: self.movers.visited.iter().copied().collect(),
        };
        let is_undecided = report.doorway.top_object.is_some_and(|top| self.movers.ends_against(top));
        let by_records = report.doorway.top_entity_records.verdict().filter(|_| is_undecided);
        report.doorway.building_verdict = report.building_verdict().or(by_records);
        report
    }
}

impl Report {
    pub(super) fn building_verdict(&self) -> Option<Verdict> {
        self.blocked_doorways().into_iter().find_map(|stuck| match stuck.diagnosis.cause {
            Cause::X => Some(Verdict::X),
            Cause::Y => Some(Verdict::Y),
            Cause::Z => Some(Verdict::Z),
            Cause::Mixed => Some(Verdict::Mixed),
            _ => None,
        })
    }

    /// Reads a whole log.
    pub fn of(text: impl std::io::Read) -> Result<Self, LogError> {
        Self::of_watched(text, |_| ())
    }

    /// As [`Self::of`], and shows each entry to `watch` on the way.
    pub fn of_watched(text: impl std::io::Read, mut watch: impl FnMut(&Entry<'_>)) -> Result<Self, LogError> {
        let mut scanner = Scanner::default();
        let mut analysis = Analysis::default();
        scanner.read_all(text, |entry| {
            watch(&entry);
            analysis.take(entry)
        })?;
        Ok(analysis.report(&scanner))
    }

    /// How many records there are of a tag, or `[child-cell]` lines with a cause.
    pub fn evidence_of(&self, name: &str) -> u64 {
        let causes = |name: &str| self.children.child_causes.get(name).copied();
        match name {
            "attach" => causes(name).unwrap_or(0) + causes("headless-attach").unwrap_or(0),
            "equipment" => self.children.attachments,
            _ => causes(name).or_else(|| self.tags.get(name).copied()).unwrap_or(0),
        }
    }
}
