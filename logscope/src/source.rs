//! Opening what the command line names.

use crate::archive::{self, Archive, Stream};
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
        let stream = acdream_engine::files::Input::new(stream)?;
        if archive::is_archive(stream.start()) {
            bail!("it is an archive; give its file to `query` or `report`, or name a member as ARCHIVE/MEMBER");
        }
        Ok(match triage::of_input(stream) {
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
            bail!("it is a binary packet capture, and not a log; `logscope report` and `logscope packets` read it")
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
        self.open().and_then(Opened::new).and_then(work).with_context(|| self.to_string())
    }

    /// Its bytes. A path that leads through an archive is that of a member.
    pub(crate) fn open(&self) -> anyhow::Result<Stream> {
        let Self::File(path) = self else { return Ok(Box::new(std::io::stdin())) };
        Ok(Box::new(match archive_above(path) {
            Some((archive, member)) => Archive::open(archive)?.extract(&member)?,
            None => File::open(path)?,
        }))
    }

    /// Whether it is there, or is a path into an archive.
    pub(crate) fn exists(&self) -> bool {
        !matches!(self, Self::File(path) if !path.exists() && archive_above(path).is_none())
    }

    /// Whether it is a pipe or a device, which can be read only once, and may keep its reader waiting.
    pub(crate) fn is_live(&self) -> bool {
        !matches!(self, Self::File(path) if path.is_file() || !path.exists())
    }

    pub(crate) fn report(&self, blocks: Option<&CollisionBlocks>) -> anyhow::Result<Report> {
        self.read(|opened| opened.report(blocks))
    }
}

/// The archive that a path leads through, and the rest of the path.
fn archive_above(path: &Path) -> Option<(File, String)> {
    let outer = path.ancestors().skip(1).find(|ancestor| ancestor.is_file())?;
    let file =
        File::open(outer).ok().filter(|file| archive::start_of(file).is_ok_and(|start| archive::is_archive(&start)))?;
    let parts: Vec<_> = path.strip_prefix(outer).ok()?.iter().map(|part| part.to_string_lossy()).collect();
    Some((file, parts.join("/")))
}

/// For the commands whose own output does not say what could not be read.
pub(crate) fn warn_of_damage(file: &impl fmt::Display, report: &Report) {
    for damage in report.damage() {
        tracing::warn!("{}", printable(&format!("{file}: line {}: {}", damage.line, damage.summary)));
    }
}

pub(crate) fn open_dats(folder: &Path, overlay: Option<&Path>) -> anyhow::Result<Arc<CollisionBlocks>> {
    Ok(CollisionBlocks::new(Assets::new(Dats::open(folder)?.with_overlay_in(overlay)?)?))
}
