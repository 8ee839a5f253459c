//! Opening what the command line names.

use crate::triage::{self, Entry, Input, Report};
use acdream_engine::capture::Capture;
use acdream_engine::{dat::Dats, land::Assets, physics::CollisionBlocks, wire::printable};
use anyhow::{Context, bail};
use std::path::{Path, PathBuf};
use std::{ffi::OsString, fmt, fs::File, io::Read, sync::Arc};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Source {
    Stdin,
    File(PathBuf),
}

impl From<OsString> for Source {
    fn from(argument: OsString) -> Self {
        if argument == "-" { Self::Stdin } else { Self::File(argument.into()) }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stdin => f.write_str("standard input"),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

pub(crate) enum Opened {
    Log(Box<dyn Read + Send>),
    Capture(Capture),
}

impl Opened {
    pub(crate) fn new(stream: impl Read + Send + 'static) -> anyhow::Result<Self> {
        Ok(match triage::open(stream)? {
            Input::Log(text) => Self::Log(text),
            Input::Capture(bytes) => Self::Capture(Capture::new(bytes)?),
        })
    }

    pub(crate) fn report(self, blocks: Option<&CollisionBlocks>) -> anyhow::Result<Report> {
        self.watched_report(blocks, |_| ())
    }

    /// As [`Self::report`], and shows each entry to `watch` on the way.
    pub(crate) fn watched_report(
        self,
        blocks: Option<&CollisionBlocks>,
        watch: impl FnMut(&Entry<'_>),
    ) -> anyhow::Result<Report> {
        let Self::Log(text) = self else {
            bail!("it is a binary packet capture, and not a log; `logscope packets` reads it")
        };
        let mut report = Report::of_watched(text, watch)?;
        if let Some(blocks) = blocks {
            report.examine(blocks, &mut Default::default());
        }
        Ok(report)
    }

    pub(crate) fn into_capture(self) -> anyhow::Result<Capture> {
        if let Self::Capture(capture) = self { Ok(capture) } else { bail!("it is not a pcap or pcapng capture") }
    }
}

impl Source {
    /// Names the file in any failure.
    pub(crate) fn read<T>(&self, work: impl FnOnce(Opened) -> anyhow::Result<T>) -> anyhow::Result<T> {
        let opened = match self {
            Self::Stdin => Opened::new(std::io::stdin()),
            Self::File(path) => File::open(path).map_err(Into::into).and_then(Opened::new),
        };
        opened.and_then(work).with_context(|| self.to_string())
    }

    pub(crate) fn report(&self, blocks: Option<&CollisionBlocks>) -> anyhow::Result<Report> {
        self.read(|opened| opened.report(blocks))
    }
}

/// For the commands whose own output does not say what could not be read.
pub(crate) fn warn_of_damage(file: &Source, report: &Report) {
    for damage in report.damage() {
        tracing::warn!("{}", printable(&format!("{file}: line {}: {}", damage.line, damage.summary)));
    }
}

pub(crate) fn open_dats(folder: &Path) -> anyhow::Result<Arc<CollisionBlocks>> {
    Ok(CollisionBlocks::new(Assets::new(Dats::open(folder)?)?))
}
