//! Works through many files, folders and archives on all cores, and prints what each gives in their order.

use crate::archive::{self, Archive, Stream};
use crate::output::Output;
use crate::source::{Opened, Source};
use crate::triage::LogError;
use acdream_engine::capture::CaptureError;
use acdream_engine::text::counted;
use acdream_engine::wire::printable;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};

/// How many jobs, for each core, may be begun while an earlier one is still being printed.
const JOBS_AHEAD: usize = 4;
/// A job that is ahead of its turn stops once it has printed so many portions of this many bytes.
const PORTIONS_AHEAD: usize = 16;
const PORTION: usize = 64 << 10;
const DEEPEST_FOLDER: usize = 64;

/// A log or a capture that is being read.
pub(crate) struct Item<'a> {
    pub name: &'a str,
    /// Whether it was found in a folder or an archive, and so may be of no interest.
    pub is_found: bool,
    /// Whether it is a pipe, whose next piece may be long in coming.
    pub is_live: bool,
}

/// How many files there were.
#[derive(Default)]
pub(crate) struct Tally {
    /// False for one plain file, whose name need not be printed.
    pub is_many: bool,
    pub read: u64,
    pub failed: u64,
    pub passed_over: u64,
}

impl Tally {
    /// Fails if a file could not be read.
    pub(crate) fn finish(&self) -> anyhow::Result<()> {
        if self.passed_over > 0 {
            tracing::info!("passed over {} with no records or messages", counted(self.passed_over, "other file"));
        }
        anyhow::ensure!(self.failed == 0, "{} could not be read", counted(self.failed, "file"));
        anyhow::ensure!(self.read > 0, "there is no log or capture there");
        Ok(())
    }
}

/// What `work` fails with for a file that was found, and turns out to be of no interest.
#[derive(Debug, thiserror::Error)]
#[error("it has no records")]
pub(crate) struct OfNoInterest;

enum Job {
    File { source: Source, is_found: bool },
    Part { name: Arc<str>, archive: Arc<Archive>, part: usize },
    Failed { name: String, error: anyhow::Error },
}

enum Event<T> {
    /// With whether it has used up a portion.
    Printed(Vec<u8>, bool),
    Done {
        name: String,
        is_found: bool,
        outcome: anyhow::Result<T>,
    },
}

/// Where a job prints to.
struct Relay<T> {
    events: Sender<Event<T>>,
    portions: SyncSender<()>,
    uncounted: usize,
}

impl<T> Write for Relay<T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.uncounted += bytes.len();
        let is_portion = self.uncounted >= PORTION;
        if is_portion {
            self.uncounted = 0;
            self.portions.send(()).map_err(|_| io::ErrorKind::BrokenPipe)?;
        }
        self.events.send(Event::Printed(bytes.into(), is_portion)).map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Does `work` on each log and capture, and hands what it gives to `gather` in their order. With several, one that
/// fails is told of and counted, and the rest go on.
pub(crate) fn run<T: Send + 'static>(
    sources: &[Source],
    out: &mut Output,
    work: impl Fn(&Item<'_>, Opened, &mut Output) -> anyhow::Result<T> + Sync,
    mut gather: impl FnMut(&str, T) -> anyhow::Result<()>,
) -> anyhow::Result<Tally> {
    if let [source] = sources
        && !matches!(source, Source::File(path) if path.is_dir() || open_archive(path).is_some())
    {
        let name = source.to_string();
        let item = Item { name: &name, is_found: false, is_live: source.is_live() };
        gather(&name, source.read(|opened| work(&item, opened, out))?)?;
        return Ok(Tally { read: 1, ..Tally::default() });
    }
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let is_json = out.is_json;
    let (to_workers, jobs) = mpsc::channel();
    let jobs = Mutex::new(jobs);
    std::thread::scope(|scope| {
        let (to_printer, turns) = mpsc::sync_channel(cores * JOBS_AHEAD);
        let mut begin = move |job| {
            let (events, heard) = mpsc::channel();
            let (portions, spent) = mpsc::sync_channel(PORTIONS_AHEAD);
            let is_wanted = to_printer.send((heard, spent)).is_ok();
            let is_begun = is_wanted && to_workers.send((job, Relay { events, portions, uncounted: 0 })).is_ok();
            if is_begun { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let list = move || sources.iter().try_for_each(|source| list_jobs(source.clone(), 0, &mut begin));
        std::thread::Builder::new().spawn_scoped(scope, list)?;
        for _ in 0..cores {
            std::thread::Builder::new().spawn_scoped(scope, || {
                let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
                while let Some((job, relay)) = next() {
                    do_job(job, relay, is_json, &work);
                }
            })?;
        }
        print_in_turn(turns, out, &mut gather)
    })
}

/// `None` unless it is a plain file that begins as an archive does.
fn open_archive(path: &Path) -> Option<std::fs::File> {
    let file = path.is_file().then(|| std::fs::File::open(path).ok())??;
    archive::is_archive(&archive::start_of(&file).ok()?).then_some(file)
}

/// `depth` counts the folders that the source was found in.
fn list_jobs(source: Source, depth: usize, begin: &mut impl FnMut(Job) -> ControlFlow<()>) -> ControlFlow<()> {
    let name = source.to_string();
    match &source {
        Source::File(path) if path.is_dir() => match list_folder(path, depth) {
            Ok(paths) => paths.into_iter().try_for_each(|path| list_jobs(Source::File(path), depth + 1, begin)),
            Err(error) => begin(Job::Failed { name, error }),
        },
        Source::File(path) if let Some(file) = open_archive(path) => match Archive::open(file).map(Arc::new) {
            Ok(archive) => {
                let name: Arc<str> = name.into();
                let mut parts = (0..archive.parts()).take_while(|_| !archive.is_spent());
                parts.try_for_each(|part| begin(Job::Part { name: name.clone(), archive: archive.clone(), part }))
            }
            Err(error) => begin(Job::Failed { name, error }),
        },
        _ => begin(Job::File { source, is_found: depth > 0 }),
    }
}

/// Its files and folders by name. Hidden ones are left out, as are pipes, devices and links to folders.
fn list_folder(folder: &Path, depth: usize) -> anyhow::Result<Vec<std::path::PathBuf>> {
    anyhow::ensure!(depth < DEEPEST_FOLDER, "folders may be {DEEPEST_FOLDER} deep");
    let mut paths = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if !is_hidden && (entry.file_type()?.is_dir() || entry.path().is_file()) {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

fn do_job<T: 'static>(
    job: Job,
    relay: Relay<T>,
    is_json: bool,
    work: &impl Fn(&Item<'_>, Opened, &mut Output) -> anyhow::Result<T>,
) {
    let events = relay.events.clone();
    let mut out = Output::to(is_json, relay);
    let mut read = |item: Item<'_>, stream: anyhow::Result<Stream>| {
        out.file = Some(item.name.into());
        let outcome = stream.and_then(Opened::new).and_then(|opened| work(&item, opened, &mut out));
        let done = Event::Done { name: item.name.into(), is_found: item.is_found, outcome };
        if out.flush().is_ok() && events.send(done).is_ok() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    };
    _ = match job {
        Job::File { source, is_found } => {
            read(Item { name: &source.to_string(), is_found, is_live: source.is_live() }, source.open())
        }
        Job::Failed { name, error } => read(Item { name: &name, is_found: false, is_live: false }, Err(error)),
        Job::Part { name, archive, part } => {
            let outcome = archive.read_part(part, &mut |member, stream| {
                read(Item { name: &format!("{name}/{member}"), is_found: true, is_live: false }, stream)
            });
            outcome.unwrap_or_else(|error| read(Item { name: &name, is_found: false, is_live: false }, Err(error)))
        }
    };
}

/// A folder of captures has pictures, notes and spreadsheets in it too.
fn is_of_another_kind(error: &anyhow::Error) -> bool {
    error.is::<OfNoInterest>()
        || matches!(error.downcast_ref(), Some(CaptureError::NoGame { .. }))
        || matches!(error.downcast_ref(), Some(LogError::Binary))
}

fn print_in_turn<T>(
    turns: Receiver<(Receiver<Event<T>>, Receiver<()>)>,
    out: &mut Output,
    gather: &mut impl FnMut(&str, T) -> anyhow::Result<()>,
) -> anyhow::Result<Tally> {
    let mut tally = Tally { is_many: true, ..Tally::default() };
    for (events, portions) in turns {
        for event in events {
            match event {
                Event::Printed(bytes, is_portion) => {
                    out.write_all(&bytes)?;
                    out.flush()?;
                    if is_portion {
                        _ = portions.recv();
                    }
                }
                Event::Done { name, outcome: Ok(result), .. } => {
                    tally.read += 1;
                    gather(&name, result)?;
                }
                Event::Done { is_found: true, outcome: Err(error), .. } if is_of_another_kind(&error) => {
                    tally.passed_over += 1;
                }
                Event::Done { name, outcome: Err(error), .. } => {
                    tally.failed += 1;
                    tracing::warn!("{}", printable(&format!("{name}: {error:#}")));
                }
            }
        }
    }
    Ok(tally)
}
