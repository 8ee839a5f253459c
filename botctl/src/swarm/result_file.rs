//! The file in which a shard keeps its figures, so that even one that is killed leaves what it had.

use super::shard::LARGEST_SWARM;
use super::tally::Tally;
use super::threads::Played;
use crate::exit;
use acdream_engine::cli::expand_home;
use acdream_engine::files::{FileKind, Output, read_text};
use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

const FORMAT_VERSION: u32 = 1;
const REFRESH_EVERY: Duration = Duration::from_secs(5);
/// In bytes. With every bucket of every histogram filled, and laid out by an editor, a file has half of this.
const LARGEST_FILE: u64 = 4 << 20;

/// What all the shards of one swarm have in common.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct SwarmDescription {
    pub bots: u32,
    pub shards: u32,
    /// `None` if each shard has a sandbox of its own.
    pub server: Option<String>,
    pub account: String,
    pub activity: String,
    /// In seconds.
    pub duration: Option<f64>,
}

impl SwarmDescription {
    /// With more shards than bots, the last ones have none.
    pub(super) fn shards_with_bots(&self) -> u32 {
        self.shards.min(self.bots)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum ShardState {
    /// It is still running, or has been killed.
    Unfinished,
    /// It was stopped before its duration was over, and has logged its bots out.
    Interrupted,
    Finished,
}

/// How a shard failed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct ShardFailure {
    pub exit_code: std::num::NonZeroU8,
    pub text: String,
}

/// What the file holds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct ShardResult {
    version: u32,
    pub swarm: SwarmDescription,
    /// From 0.
    pub shard: u32,
    pub state: ShardState,
    /// This and the next are in seconds since 1970.
    pub started_at: u64,
    pub saved_at: u64,
    pub failure: Option<ShardFailure>,
    pub tally: Tally,
}

fn unix_seconds() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

impl ShardResult {
    pub(super) fn new(swarm: SwarmDescription, shard: u32) -> Self {
        Self {
            version: FORMAT_VERSION,
            swarm,
            shard,
            state: ShardState::Unfinished,
            started_at: unix_seconds(),
            saved_at: unix_seconds(),
            failure: None,
            tally: Tally::default(),
        }
    }

    pub(super) fn open(path: &Path) -> anyhow::Result<Self> {
        let read = || Self::parse(&read_text(path, LARGEST_FILE)?);
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    fn parse(text: &str) -> anyhow::Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        const OTHER_KIND: &str = "it is not what a swarm's --result saves";
        let Header { version } = serde_json::from_str(text).context(OTHER_KIND)?;
        ensure!(version == FORMAT_VERSION, "it is in format {version}, and this release reads {FORMAT_VERSION}");
        let result: Self = serde_json::from_str(text).context(OTHER_KIND)?;
        let SwarmDescription { bots, shards, .. } = result.swarm;
        ensure!(
            bots <= LARGEST_SWARM && result.shard < result.swarm.shards_with_bots(),
            "there can be no shard {}/{shards} of {bots} bots",
            result.shard
        );
        Ok(result)
    }
}

/// The file of a shard that is running.
pub(super) struct ResultFile {
    output: Output,
    result: ShardResult,
    saved: Instant,
    has_warned: bool,
}

impl ResultFile {
    /// Saves it at once, so that an earlier run's file cannot be taken for this one's.
    pub(super) fn create(path: PathBuf, swarm: SwarmDescription, shard: u32) -> anyhow::Result<Self> {
        let output = Output::new(expand_home(path), FileKind::Json);
        let mut file =
            Self { output, result: ShardResult::new(swarm, shard), saved: Instant::now(), has_warned: false };
        file.save()?;
        Ok(file)
    }

    /// A disk that is full for a while is no reason to stop a test, so only the last save has to succeed.
    pub(super) fn refresh_if_due(&mut self, tally: &Tally) {
        if self.saved.elapsed() < REFRESH_EVERY {
            return;
        }
        self.result.tally = tally.clone();
        if let Err(error) = self.save()
            && !self.has_warned
        {
            self.has_warned = true;
            tracing::warn!("{error}");
        }
    }

    pub(super) fn finish(mut self, played: &Played) -> anyhow::Result<()> {
        // With no duration, a signal is the usual way to end a swarm.
        let is_cut_short = played.was_interrupted && self.result.swarm.duration.is_some();
        self.result.state = if is_cut_short { ShardState::Interrupted } else { ShardState::Finished };
        self.result.tally = played.tally.clone();
        if let Err(error) = &played.result {
            self.result.failure =
                Some(ShardFailure { exit_code: exit::code(error).try_into()?, text: format!("{error:#}") });
        }
        self.save()
    }

    fn save(&mut self) -> anyhow::Result<()> {
        self.saved = Instant::now();
        self.result.saved_at = unix_seconds();
        let text = serde_json::to_string(&self.result)? + "\n";
        Ok(self.output.write(text.as_bytes())?)
    }
}
