//! One file for each family of commands.

mod bsp;
mod cases;
mod diff;
mod dump;
mod inventory;
mod landblock;
mod models;
mod refs;
mod render;
pub(crate) mod search;
mod verify;
mod why;

pub(crate) use refs::direct_uses;

use crate::arguments::{Action, Arguments};
use crate::{browse, export, output::Output, source::Source};
use acdream_engine::{cli, sandbox::SandboxFiles};
use std::io::{self, Write};

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

pub(crate) fn run(Arguments { dats, dat, json, action }: Arguments) -> anyhow::Result<()> {
    let out = &mut Output::new(json);
    if let Action::Sandbox { output, seed } = action {
        for path in SandboxFiles::generate(seed).write_to(&output)? {
            writeln!(out, "{}", path.display())?;
        }
        return Ok(out.flush()?);
    }
    let folder = cli::dat_folder(dats);
    if folder.is_none() {
        tracing::info!("no --dats or ACDREAM_DAT_DIR, so these are the sandbox's dats");
    }
    let source = &Source::open(folder.as_deref(), dat)?;
    let outcome = match action {
        Action::Info => inventory::info(source, out),
        Action::List(selection) => inventory::list(source, &selection, out),
        Action::Show(subject) => models::show(source, subject.id, out),
        Action::Placements(subject) => models::placements(source, subject.id, out),
        Action::Script { subject, setup } => models::script(source, subject.id, setup, out),
        Action::Bsp(arguments) => bsp::run(source, &arguments, out),
        Action::Landblock(subject) => landblock::run(source, subject.id, out),
        Action::Refs { subject, to: false } => refs::uses(source, subject.id, out),
        Action::Refs { subject, to: true } => refs::users(source, subject.id, out),
        Action::Find { text } => search::run(source, &text, out),
        Action::Dump { selection, condition } => dump::run(source, &selection, condition.as_deref(), out),
        Action::Diff { other_dir } => diff::run(source, &Source::open(Some(&other_dir), dat)?, out),
        Action::Export { picture, setup } => export::run(source, &picture, setup),
        Action::Render { picture, size } => render::run(source, &picture, size),
        Action::Verify { decode_only } => verify::run(source, decode_only, out),
        Action::Sweep { from: Some(from), to: Some(to), world, trace, .. } => {
            why::run(source, [from, to], world.as_deref(), trace, out)
        }
        Action::Sweep { file, world, trace, .. } => {
            cases::sweep(source, &file.unwrap_or_default(), world.as_deref(), trace, out)
        }
        Action::Walk { file, world, plot } => cases::walk(source, &file, world.as_deref(), plot.as_deref(), out),
        // It leaves nothing to flush, and its terminal may have closed.
        Action::Browse { id } => return browse::run(source, id).and_then(|()| source.finish()),
        Action::Sandbox { .. } => Ok(()),
    };
    let flushed = out.flush();
    // Damage comes first, since a closed pipe counts as success and must not hide it.
    match outcome.and(flushed.map_err(Into::into)) {
        Err(error) if !is_closed_pipe(&error) => Err(error),
        _ => source.finish(),
    }
}
