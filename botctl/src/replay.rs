//! `botctl replay`: runs a capture with no window, and prints what came of it.

use acdream_engine::capture::{Capture, ConnectionNumber};
use acdream_engine::driver::Replay;
use acdream_engine::game::{Command, Event, PlayerRecord, Skipped};
use acdream_engine::wire::{printable, printable_json};
use acdream_engine::world::ObjectRecord;
use anyhow::Context;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A pcap or pcapng capture, from --record or any other tool. It may be gzipped, and - is standard input
    #[arg(value_name = "FILE.pcap")]
    file: PathBuf,

    #[command(flatten)]
    dats: crate::setup::DatOptions,

    /// Stop after this frame, counting from 1 as Wireshark does
    #[arg(long, value_name = "N")]
    until: Option<u64>,

    /// Follow the client of this connection, as `logscope report` numbers them, and not the first to enter the world
    #[arg(long, value_name = "N")]
    connection: Option<ConnectionNumber>,

    #[command(flatten)]
    probes: crate::setup::ProbeOptions,

    /// Print the objects and the player as JSON at the end. Probes then go to standard error
    #[arg(long)]
    json: bool,
}

/// What `--json` prints.
#[derive(serde::Serialize)]
struct State<'a> {
    objects: Vec<ObjectRecord<'a>>,
    /// `None` if the replay ended before a login.
    player: Option<PlayerRecord>,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let failure = || format!("cannot replay {}", options.file.display());
    let capture = Capture::open(&options.file).with_context(failure)?;
    let replay = Replay::new(options.dats.open()?, capture, options.until).with_context(failure)?;
    let mut replay = replay.of_connection(options.connection);
    replay.game.submit(Command::SetProbes(options.probes.probes()));

    let mut log =
        BufWriter::new(if options.json { Box::new(io::stderr()) as Box<dyn Write> } else { Box::new(io::stdout()) });
    while !replay.progress().is_over {
        let outcome = replay.next_tick();
        while let Some(event) = replay.game.poll_event() {
            match event {
                Event::Probe(record) => writeln!(log, "{record}")?,
                Event::Chat(line) if !options.json => writeln!(log, "chat: {}", printable(&line.to_string()))?,
                _ => {}
            }
        }
        outcome.with_context(failure)?;
    }
    log.flush()?;

    let progress = replay.progress();
    let objects = replay.game.world().objects();
    let skipped = replay.game.skipped();
    let others = progress.messages_of_others;
    let skipped_text = format!("skipped {} unknown and {} malformed messages", skipped.unknown, skipped.malformed);
    if others > 0 {
        tracing::info!(
            "a replay follows one player, so {others} messages of other connections were passed over; --connection chooses"
        );
    }
    if options.json {
        if skipped != Skipped::default() {
            tracing::warn!("{skipped_text}");
        }
        let state =
            State { objects: objects.records().collect(), player: replay.game.state().sheet.record(progress.time) };
        return Ok(writeln!(io::stdout(), "{}", printable_json(&serde_json::to_string_pretty(&state)?))?);
    }
    let frames = progress.frame;
    let seconds = progress.time.as_secs_f32();
    writeln!(log, "read {} messages", progress.messages + others)?;
    writeln!(log, "replayed {frames} frames ({seconds:.1} s), leaving {} objects; {skipped_text}", objects.len())?;
    Ok(log.flush()?)
}
