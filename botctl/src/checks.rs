//! The options for reporting named checks, which gates and scripts share.

use acdream_engine::files::{FileKind, Output};
use acdream_engine::script::CheckReport;
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(id = "checks")]
pub(crate) struct Options {
    /// Print {passed, checks: [{name, passed, detail}]}, and all else to standard error
    #[arg(long)]
    pub json: bool,

    /// Save the checks as a JUnit report, for a build server
    #[arg(long, value_name = "FILE.xml")]
    junit: Option<PathBuf>,
}

impl Options {
    /// Refuses a report that could not be saved, or that would replace one of these inputs, before any work is done.
    pub(crate) fn junit(&self, inputs: &[PathBuf]) -> anyhow::Result<Option<Output>> {
        let Some(path) = &self.junit else { return Ok(None) };
        let output = Output::new(path, FileKind::Text).apart_from(inputs);
        output.check()?;
        Ok(Some(output))
    }

    /// Whether anyone has asked for the report.
    pub(crate) fn is_wanted(&self) -> bool {
        self.json || self.junit.is_some()
    }

    /// Prints and saves a report, as the options ask. `junit` is what [`Self::junit`] gave.
    pub(crate) fn publish(&self, report: &CheckReport, suite: &str, junit: Option<Output>) -> anyhow::Result<()> {
        if self.json {
            crate::output::print_json(report);
        }
        if let Some(output) = junit {
            output.write(report.to_junit(suite).as_bytes())?;
        }
        Ok(())
    }
}
