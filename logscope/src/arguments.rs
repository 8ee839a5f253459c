//! The command line.

use crate::requirement::Requirements;
use crate::source::Source;
use crate::triage::FindingKind;
use std::path::PathBuf;

/// Diagnoses probe logs, and shows the messages in packet captures.
///
/// With no command it opens the files in the terminal, or where there is none prints their reports. A FILE of `-` is
/// standard input, and any may be gzipped.
#[derive(clap::Parser)]
#[command(name = "logscope", version, after_help = crate::filter::HELP)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub action: Option<Action>,

    /// Logs or captures
    #[arg(value_name = "FILE")]
    pub files: Vec<Source>,

    /// Check a blocked doorway against these dats: the model, the door, and our own physics
    #[arg(long, value_name = "DIR", global = true)]
    pub dats: Option<PathBuf>,

    /// Print JSON
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(clap::Subcommand)]
pub(crate) enum Action {
    /// Print the memo. The exit code is 0 whatever it finds
    Report { file: Source },

    /// A gate for CI: exit 1 on a finding, on missing evidence, or if part of the log cannot be read
    Check {
        file: Source,

        /// Evidence that must be there: causes of [child-cell] lines, such as attach and propagate, or tags; or one
        /// filter. With N: before it, there must be at least N
        #[arg(long, value_name = "[N:]NAME,...|[N:]FILTER")]
        require: Vec<Requirements>,

        /// Kinds of finding to let pass: doorway, child, crossing, probe-off, stuck, flipping, script, effect, unmatched, unreadable
        #[arg(long, value_name = "KIND,...", value_delimiter = ',', value_parser = kind)]
        allow: Vec<FindingKind>,
    },

    /// Print the records that match
    #[command(after_help = crate::filter::HELP)]
    Query {
        file: Source,

        #[arg(value_name = "EXPR", required = true)]
        expression: Vec<String>,
    },

    /// Say which findings a fix has ended, which remain, and which are new
    Diff {
        before: Source,
        after: Source,

        /// Exit 1 if a finding is new, remains, or is not shown to be fixed
        #[arg(long)]
        exit_code: bool,
    },

    /// Print the /loc of the step on or after a line, for `acdream --at LOC --screenshot`
    Locate { file: Source, line: u64 },

    /// Print the messages of a pcap or pcapng capture, with passwords masked
    Packets { file: Source },
}

fn kind(name: &str) -> Result<FindingKind, String> {
    let found = FindingKind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name.trim()));
    found.ok_or_else(|| format!("expected one of {}", FindingKind::ALL.map(FindingKind::name).join(", ")))
}
