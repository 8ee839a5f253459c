//! logscope: from a probe log to a diagnosis.
//!
//! [`triage`] reads a log and diagnoses it. The rest is the command line and the terminal interface.

mod archive;
mod arguments;
mod batch;
mod capture_memo;
mod check;
mod diff;
mod filter;
mod locate;
mod memo;
mod merge;
mod output;
mod packets;
mod query;
mod report;
mod requirement;
mod scrub;
mod source;
pub mod triage;
mod tui;
mod undecoded;

use acdream_engine::{capture::KeptText, cli, physics::CollisionBlocks};
use arguments::{Action, Arguments};
use output::Output;
use packets::Depth;
use source::{Opened, Source};
use std::io::{IsTerminal, Write};
use std::process::ExitCode;

/// Does what the command line says.
pub fn run_command_line() -> ExitCode {
    cli::finish("logscope", run(cli::start::<Arguments>(std::env::args_os())))
}

fn run(arguments: Arguments) -> anyhow::Result<()> {
    let Arguments { action, mut files, merge, dats, overlay, json } = arguments;
    anyhow::ensure!(dats.is_some() || overlay.is_none(), "--overlay needs --dats, to say what it lies over");
    let overlay = overlay.map(cli::expand_home);
    let blocks = dats.map(|folder| source::open_dats(&folder, overlay.as_deref())).transpose()?;
    if action.is_none() && files.is_empty() {
        anyhow::ensure!(!std::io::stdin().is_terminal(), "name a log or a capture, or pipe one in; --help says more");
        files.push(Source::Stdin);
    }
    if action.is_none() && !json && std::io::stdout().is_terminal() {
        // Warnings stay off, as they would be written over the screen.
        return tui::run(files, merge, blocks);
    }
    cli::log_to_stderr();
    let out = &mut Output::new(json);
    let blocks = blocks.as_deref();
    let outcome = match action {
        Some(Action::Report { files }) => report::run(&files, blocks, out),
        Some(Action::Check { file, require, allow }) => check::run(&file, blocks, require, allow, out),
        Some(Action::Query { file, rest, mut options }) => {
            let (files, filter) = query::split_arguments(file, rest)?;
            options.merge |= merge;
            query::run(&files, &filter, &options, &packets::names(blocks), out)
        }
        Some(Action::Diff { before, after, exit_code }) => {
            let earlier = before.report(blocks)?;
            source::warn_of_damage(&before, &earlier);
            diff::run(&earlier, &after.report(blocks)?, exit_code, out)
        }
        Some(Action::Locate { file, line }) => locate::run(&file, line, out),
        Some(Action::Packets { file, connection, transport }) => {
            let depth = if transport { Depth::Packets } else { Depth::Messages };
            file.read(|opened| packets::print(opened.into_capture()?, depth, &connection, &packets::names(blocks), out))
        }
        Some(Action::Scrub { file, copy, keep_public_text }) => {
            scrub::run(&file, &copy, if keep_public_text { KeptText::Public } else { KeptText::None }, out)
        }
        None if merge => {
            query::run(&files, &Default::default(), &query::Options::merging(), &packets::names(blocks), out)
        }
        None => print_each(&files, blocks, out),
    };
    // A gate's failure counts for more than a reader that has gone.
    let flushed = out.flush();
    outcome.and(flushed.map_err(Into::into))
}

/// Prints the report of each log, and the messages of each capture.
fn print_each(files: &[Source], blocks: Option<&CollisionBlocks>, out: &mut Output) -> anyhow::Result<()> {
    for file in files {
        if files.len() > 1 && !out.is_json {
            out.line(&format!("== {file}"))?;
        }
        file.read(|opened| match opened {
            Opened::Capture(capture) => packets::print(capture, Depth::Messages, &[], &packets::names(blocks), out),
            log => memo::print(&log.report(blocks)?, out),
        })?;
    }
    Ok(())
}
