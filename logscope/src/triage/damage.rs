//! What could not be read of a log, in words. It may have held any fault, so it is a finding too.

use super::{Finding, FindingKind, Report};
use acdream_engine::text::counted;

impl Report {
    /// How many lines and records could not be read. A cut counts as one.
    pub fn unreadable_count(&self) -> u64 {
        let is_cut = self.truncated_last_record || self.truncated_compressed_data;
        self.unreadable_lines.count + self.unreadable_records.count + u64::from(is_cut)
    }

    /// One finding for each way in which the log is damaged.
    pub fn damage(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        let mut add = |line, summary| findings.push(Finding::new(FindingKind::Unreadable, line, summary));
        if let Some(line) = self.unreadable_lines.first.first() {
            let lines = counted(self.unreadable_lines.count, "line");
            add(
                *line,
                format!("{lines} could not be read as text; write all of the log as UTF-8, with no ANSI or UTF-16"),
            );
        }
        if let Some(line) = self.unreadable_records.first.first() {
            add(*line, format!("{} could not be read whole", counted(self.unreadable_records.count, "record")));
        }
        if self.truncated_compressed_data {
            add(self.lines, "the compressed data is cut off".into());
        } else if self.truncated_last_record {
            add(self.lines, "the last record is cut off".into());
        }
        findings
    }
}
