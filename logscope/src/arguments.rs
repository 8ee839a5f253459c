//! The command line.

use crate::requirement::Requirements;
use crate::source::Source;
use crate::triage::FindingKind;
use acdream_engine::capture::ConnectionNumber;
use clap::builder::{PossibleValue, TypedValueParser};
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

/// Diagnoses probe logs and packet captures.
///
/// With no command it opens the files in the terminal, or where there is none prints their reports. A FILE of `-` is
/// standard input, and any may be gzipped. ARCHIVE/MEMBER is a member of a zip or 7z archive.
#[derive(clap::Parser)]
#[command(name = "logscope", version, after_help = crate::filter::HELP)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub action: Option<Action>,

    /// Logs or captures
    #[arg(value_name = "FILE")]
    pub files: Vec<Source>,

    /// Take one capture and the log of the same play as one, in order of time
    #[arg(long)]
    pub merge: bool,

    /// Name spells from these dats, and check a blocked doorway against them: the model, the door, and our own physics
    #[arg(long, value_name = "DIR", global = true)]
    pub dats: Option<PathBuf>,

    /// Lay this folder's records over the dats, as `datview import` writes them
    #[arg(long, value_name = "DIR", global = true)]
    pub overlay: Option<PathBuf>,

    /// Print JSON
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(clap::Subcommand)]
pub(crate) enum Action {
    /// Print the memo. The exit code is 0 whatever it finds
    Report {
        /// Logs, captures, folders, and zip or 7z archives
        #[arg(value_name = "FILE", required = true)]
        files: Vec<Source>,
    },

    /// A gate for CI: exit 1 on a finding, on missing evidence, or if part of the log cannot be read
    Check {
        /// A log
        file: Source,

        /// Evidence that must be there: causes of [child-cell] lines, such as attach and propagate, or tags; or one
        /// filter. With N: before it, there must be at least N
        #[arg(long, value_name = "[N:]NAME,...|[N:]FILTER")]
        require: Vec<Requirements>,

        /// Kinds of finding to let pass
        #[arg(long, value_name = "KIND,...", value_delimiter = ',', value_parser = KindParser)]
        allow: Vec<FindingKind>,
    },

    /// Print the records that match
    #[command(after_help = crate::filter::HELP)]
    Query {
        /// A log, a capture, a folder, or a zip or 7z archive
        file: Source,

        /// Any further files, and then the filter
        #[arg(value_name = "EXPR", required = true)]
        rest: Vec<OsString>,

        #[command(flatten)]
        options: crate::query::Options,
    },

    /// Say which findings a fix has ended, which remain, and which are new
    Diff {
        /// The log from before the fix
        before: Source,

        /// The log from after it
        after: Source,

        /// Exit 1 if a finding is new, remains, or is not shown to be fixed
        #[arg(long)]
        exit_code: bool,
    },

    /// Print the /loc of the step on or after a line, for `acdream --at LOC --screenshot`
    Locate {
        /// A log
        file: Source,

        /// The number of one of its lines
        line: u64,
    },

    /// Print the messages of a pcap or pcapng capture, with passwords masked
    Packets {
        /// A capture
        file: Source,

        /// Only these connections, as `report` numbers them
        #[arg(long, value_name = "N,...", value_delimiter = ',', value_hint = clap::ValueHint::Other)]
        connection: Vec<ConnectionNumber>,

        /// Print each packet too, before the messages that it completes
        #[arg(long)]
        transport: bool,
    },

    /// Write a copy of a capture that is fit to publish: no account, no names of characters, and no chat
    Scrub {
        /// A capture
        file: Source,

        /// Where to write the copy, as a pcap file
        copy: PathBuf,

        /// Keep what is said aloud, what NPCs say and the server's own lines, with the names that are known replaced
        #[arg(long)]
        keep_public_text: bool,
    },
}

/// Takes a kind of finding with any blanks around it, and tells the help and a shell's completion what kinds there are.
#[derive(Clone)]
struct KindParser;

impl TypedValueParser for KindParser {
    type Value = FindingKind;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<FindingKind, clap::Error> {
        kind.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(FindingKind::ALL.into_iter().map(|kind| PossibleValue::new(kind.name()))))
    }
}

fn kind(name: &str) -> Result<FindingKind, String> {
    let found = FindingKind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name.trim()));
    found.ok_or_else(|| format!("expected one of {}", FindingKind::ALL.map(FindingKind::name).join(", ")))
}
