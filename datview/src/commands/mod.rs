//! One file for each family of commands.

mod browse;
mod bsp;
mod cases;
mod changes;
mod diff;
mod dump;
mod export;
mod import;
mod inventory;
mod landblock;
mod lint;
mod live_objects;
mod merge;
mod models;
mod refs;
mod render;
mod search;
mod show;
mod tree_frame;
mod users;
mod verify;
mod view;
mod why;

use crate::arguments::{Action, Arguments};
use crate::output::{Output, is_closed_pipe};
use crate::source::Source;
use acdream_engine::dat::{OverlayFolder, OverlayWatcher};
use acdream_engine::{cli, sandbox::SandboxFiles};
use live_objects::LiveObjects;
use std::io::Write;

/// Describing, comparing and printing the deepest BSP tree each recurse a thousand times.
const STACK_BYTES: usize = 16 << 20;

pub(crate) fn run(Arguments { dats, overlay, content, dat, json, action }: Arguments) -> anyhow::Result<()> {
    let out = &mut Output::new(json);
    if let Action::Sandbox { output, seed } = action {
        for path in SandboxFiles::generate(seed).write_to(&output)? {
            writeln!(out, "{}", path.display())?;
        }
        return Ok(out.flush()?);
    }
    // `show` needs no other thread, and starting them would add much to its two milliseconds.
    if !matches!(action, Action::Show(_)) {
        rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build_global()?;
    }
    let folder = cli::dat_folder(dats);
    if folder.is_none() {
        tracing::info!("no --dats or ACDREAM_DAT_DIR, so these are the sandbox's dats");
    }
    let overlay = overlay.map(cli::expand_home);
    let watched = overlay.as_ref().filter(|_| matches!(action, Action::View(_)));
    let watcher = watched.map(|folder| OverlayWatcher::new(OverlayFolder::new(folder)));
    let content = content.into_iter().map(cli::expand_home).collect();
    let source = &Source::open(folder.as_deref(), overlay.as_deref(), dat)?.with_content(content)?;
    let outcome = match action {
        Action::Info => inventory::info(source, out),
        Action::List(selection) => inventory::list(source, &selection, out),
        Action::Show(subject) => show::run(source, &subject.id, out),
        Action::Placements(subject) => models::placements(source, source.resolve(&subject.id)?, out),
        Action::Script { subject, setup, placement } => {
            models::script(source, source.find_target(&subject.id)?, setup, placement, out)
        }
        Action::Bsp(arguments) => bsp::run(source, &arguments, out),
        Action::Landblock(subject) => landblock::run(source, source.landblock_of(&subject.id)?, out),
        Action::Refs { subject, to: false, .. } => refs::uses(source, source.find_target(&subject.id)?, out),
        Action::Refs { subject, all: false, .. } => users::direct(source, source.resolve(&subject.id)?, out),
        Action::Refs { subject, .. } => users::all(source, source.resolve(&subject.id)?, out),
        Action::Find { text } => search::run(source, &text, out),
        Action::Dump { selection, condition } => dump::run(source, &selection, condition.as_deref(), out),
        Action::Diff(arguments) => diff::run(source, &arguments, out),
        Action::Import(arguments) => import::run(source, &arguments, out),
        Action::Merge { output } => merge::run(source, &output, out),
        Action::Lint { selection, new } => lint::run(source, &selection, new, out),
        Action::Export(arguments) => export::run(source, &arguments, out),
        Action::Render(arguments) => render::run(source, &arguments, out),
        Action::View(arguments) => view::run(source, &arguments, watcher),
        Action::Verify { decode_only } => verify::run(source, decode_only, out),
        Action::Sweep { from: Some(from), to: Some(to), world, capture, frame, trace, .. } => {
            why::run(source, [from, to], &LiveObjects { world, capture, frame }, trace, out)
        }
        Action::Sweep { file, world, capture, frame, trace, .. } => {
            cases::sweep(source, &file.unwrap_or_default(), &LiveObjects { world, capture, frame }, trace, out)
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
