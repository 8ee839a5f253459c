//! The doctor's report, which is printed a line at a time.

use acdream_engine::files::print_line;
use acdream_engine::{cli, wire::printable};

const MAX_EXAMPLES: usize = 5;

/// The result of a check that did not fail.
pub(super) enum Finding {
    Passed(String),
    /// Play is possible, but not as it should be.
    Warning(String),
}

#[derive(Default)]
pub(super) struct Report {
    pub failures: usize,
}

impl Report {
    pub(super) fn add(&mut self, subject: &str, outcome: anyhow::Result<Finding>) {
        self.failures += usize::from(outcome.is_err());
        let (mark, text) = match outcome {
            Ok(Finding::Passed(text)) => ("ok", text),
            Ok(Finding::Warning(text)) => ("note", text),
            Err(error) => ("FAIL", format!("{error:#}")),
        };
        let lines: Vec<String> = cli::anonymous(&text).lines().map(printable).collect();
        print_line(format_args!("{mark:<5} {subject:<9} {}", lines.join(&format!("\n{:16}", ""))));
    }

    /// Reports a check, and returns what it made for later checks to use.
    pub(super) fn add_and_keep<T>(&mut self, subject: &str, outcome: anyhow::Result<(T, Finding)>) -> Option<T> {
        match outcome {
            Ok((value, finding)) => {
                self.add(subject, Ok(finding));
                Some(value)
            }
            Err(error) => {
                self.add(subject, Err(error));
                None
            }
        }
    }
}

pub(super) fn with_examples(summary: String, examples: impl IntoIterator<Item = String>) -> String {
    [summary].into_iter().chain(examples.into_iter().take(MAX_EXAMPLES)).collect::<Vec<_>>().join("\n")
}
