//! The dats that a command reads, and going through their files on all cores.

use crate::progress;
use crate::selection::Selection;
use acdream_engine::content::{Content, ContentFiles};
use acdream_engine::dat::{
    AnyRecord, Archive, DatError, DatKind, DataId, Dats, Entry, Overlay, RecordKind, StorageDetails,
};
use acdream_engine::land::Assets;
use acdream_engine::space::CellId;
use acdream_engine::wire::{Describe, Node, printable};
use anyhow::{Context, bail, ensure};
use rayon::prelude::*;
use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

/// Files are read in batches of about this many bytes, which bounds what waits to be printed.
const BATCH_BYTES: usize = 4 << 20;
/// What a file's result takes, however small the file is.
const OVERHEAD_BYTES: usize = 64;

pub(crate) struct Source {
    pub dats: Arc<Dats>,
    pub only: Option<DatKind>,
    /// Damage that was reported and passed over.
    faults: AtomicUsize,
    content_paths: Vec<PathBuf>,
    content: OnceLock<Content>,
    assets: OnceLock<Arc<Assets>>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct File {
    pub dat: DatKind,
    pub entry: Entry,
}

impl File {
    pub(crate) fn id(&self) -> DataId {
        self.entry.id
    }

    pub(crate) fn kind(&self) -> Option<RecordKind> {
        RecordKind::of(self.dat, self.entry.id)
    }

    pub(crate) fn is_setup(&self) -> bool {
        self.kind() == Some(RecordKind::Setup)
    }

    pub(crate) fn kind_name(&self) -> &'static str {
        self.kind().map_or("unknown", RecordKind::name)
    }

    /// Its id, dat and type, and then `more`.
    pub(crate) fn described(&self, more: impl IntoIterator<Item = (&'static str, Node)>) -> Node {
        let own = [
            ("id", self.id().describe()),
            ("dat", Node::Text(self.dat.name().into())),
            ("type", Node::Text(self.kind_name().into())),
        ];
        Node::Struct(own.into_iter().chain(more).collect())
    }
}

impl Source {
    pub(crate) fn open(folder: Option<&Path>, overlay: Option<&Path>, only: Option<DatKind>) -> anyhow::Result<Self> {
        let dats = acdream_engine::sandbox::dats_or(folder)?.with_overlay_in(overlay)?;
        if let Some(dat) = only.filter(|dat| !dats.has_dat(*dat)) {
            dats.archive(dat)?;
        }
        Ok(Self::of(dats, only))
    }

    fn of(dats: Dats, only: Option<DatKind>) -> Self {
        Self {
            dats: Arc::new(dats),
            only,
            faults: AtomicUsize::new(0),
            content_paths: Vec::new(),
            content: OnceLock::new(),
            assets: OnceLock::new(),
        }
    }

    /// Names a server's content, which is read only if a command asks for it.
    pub(crate) fn with_content(self, content_paths: Vec<PathBuf>) -> anyhow::Result<Self> {
        for path in &content_paths {
            path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
        }
        Ok(Self { content_paths, ..self })
    }

    /// The same dats with more changes on top.
    pub(crate) fn under(&self, changes: &Overlay) -> anyhow::Result<Self> {
        let overlay = self.dats.overlay().merged_with(changes).context("the overlays have too many records")?;
        Ok(Self::of(self.dats.with_overlay(Arc::new(overlay)), self.only))
    }

    pub(crate) fn without_overlay(&self) -> Self {
        Self::of(self.dats.with_overlay(Arc::default()), self.only)
    }

    /// `None` without `--content`. A statement that cannot be run is passed over.
    pub(crate) fn content(&self) -> anyhow::Result<Option<&Content>> {
        if self.content_paths.is_empty() || self.content.get().is_some() {
            return Ok(self.content.get());
        }
        let files = ContentFiles::find(&self.content_paths)?;
        let bar = progress::counting(files.count(), "SQL files");
        let load = || files.load(|done| bar.inc(done as u64), |fault| bar.suspend(|| self.pass_over(fault)));
        Ok(Some(self.content.get_or_init(load)))
    }

    /// The dats that are read, of those that the folder or the overlay has.
    pub(crate) fn dat_kinds(&self) -> impl Iterator<Item = DatKind> {
        DatKind::ALL.into_iter().filter(|dat| self.only.is_none_or(|only| only == *dat) && self.dats.has_dat(*dat))
    }

    /// The size of the dats that are read.
    pub(crate) fn bytes(&self) -> u64 {
        self.archives().map(|(_, archive)| u64::from(archive.header().file_size)).sum()
    }

    pub(crate) fn assets(&self) -> Arc<Assets> {
        self.assets.get_or_init(|| Assets::of_any(self.dats.clone())).clone()
    }

    pub(crate) fn archives(&self) -> impl Iterator<Item = (DatKind, &Archive)> {
        self.dats.archives().filter(|(dat, _)| self.only.is_none_or(|only| only == *dat))
    }

    /// Reports damage that a command goes on after.
    pub(crate) fn pass_over(&self, fault: impl std::fmt::Display) {
        self.faults.fetch_add(1, Ordering::Relaxed);
        tracing::warn!("{}", printable(&fault.to_string()));
    }

    /// Fails if anything was passed over.
    pub(crate) fn finish(&self) -> anyhow::Result<()> {
        let faults = self.faults.load(Ordering::Relaxed);
        ensure!(faults == 0, "{faults} damaged {} passed over", if faults == 1 { "file was" } else { "files were" });
        Ok(())
    }

    /// Looks in the portal dat first, as a cell's id may look like any other.
    pub(crate) fn find(&self, id: DataId) -> anyhow::Result<File> {
        let order = [DatKind::Portal, DatKind::Local, DatKind::HighRes, DatKind::Cell];
        self.first_of(order.into_iter().filter(|dat| self.only.is_none_or(|only| only == *dat)), id)
    }

    /// A record of the cell dat.
    pub(crate) fn find_cell(&self, id: DataId) -> anyhow::Result<File> {
        self.first_of([DatKind::Cell], id)
    }

    /// The record that another names, in whichever dat.
    pub(crate) fn follow(&self, from: &File, id: DataId) -> anyhow::Result<File> {
        let is_same_landblock =
            from.dat == DatKind::Cell && CellId(from.id().0).landblock() == CellId(id.0).landblock();
        let cell_dat = is_same_landblock.then_some(DatKind::Cell);
        self.first_of(cell_dat.into_iter().chain([DatKind::Portal, DatKind::Local, DatKind::HighRes]), id)
    }

    fn first_of(&self, dats: impl IntoIterator<Item = DatKind>, id: DataId) -> anyhow::Result<File> {
        for dat in dats {
            if let Some(entry) = self.dats.find(dat, id)? {
                return Ok(File { dat, entry });
            }
        }
        bail!("there is no record {id} in {}", self.only.map_or("these dats", DatKind::file_name))
    }

    pub(crate) fn payload(&self, file: &File) -> Result<Cow<'_, [u8]>, DatError> {
        self.dats.read(file.dat, &file.entry)
    }

    pub(crate) fn decode(&self, file: &File) -> Result<AnyRecord, DatError> {
        self.dats.decode(file.dat, file.id(), &self.payload(file)?)
    }

    /// A record as `{id, dat, type, size, value}`, with whatever else is needed to store it as the same bytes again.
    pub(crate) fn line(&self, file: &File) -> Result<Node, DatError> {
        let payload = self.payload(file)?;
        let record = self.dats.decode(file.dat, file.id(), &payload)?;
        let StorageDetails { buckets, irregular_payload } = StorageDetails::of(&record, &payload);
        let fields = [("size", Node::Unsigned(payload.len() as u64)), ("value", record.describe())];
        let buckets = (!buckets.is_empty()).then(|| ("buckets", buckets.describe()));
        let irregular_payload = irregular_payload.map(|payload| ("payload", Node::Bytes(payload)));
        Ok(file.described(fields.into_iter().chain(buckets).chain(irregular_payload)))
    }

    /// The files that a selection picks, in order of id, and then of dat.
    pub(crate) fn files(&self, selection: &Selection) -> Vec<File> {
        let range = selection.range.clone().unwrap_or(DataId(0)..=DataId(u32::MAX));
        let may_hold = |dat| {
            selection.kind.is_none_or(|kind| {
                kind == RecordKind::Iteration || (dat == DatKind::Cell) == (kind.dat() == DatKind::Cell)
            })
        };
        let listed = self.dat_kinds().filter(|dat| may_hold(*dat)).flat_map(|dat| self.files_in(dat, range.clone()));
        let mut files: Vec<File> =
            listed.filter(|file| selection.kind.is_none() || file.kind() == selection.kind).collect();
        files.sort_by_key(File::id);
        if files.is_empty() && selection.range.is_some() {
            tracing::info!("there is no such record from {} to {}", range.start(), range.end());
        }
        files
    }

    /// Some of one dat's files, in order of id.
    pub(crate) fn files_in(&self, dat: DatKind, range: RangeInclusive<DataId>) -> impl Iterator<Item = File> {
        let entries =
            self.dats.entries_in(dat, range).filter_map(|entry| entry.map_err(|fault| self.pass_over(fault)).ok());
        entries.map(move |entry| File { dat, entry })
    }

    /// Works on the files in parallel, and hands on the results in order. A file that fails is passed over.
    pub(crate) fn scan<T: Send>(
        &self,
        files: &[File],
        work: impl Fn(&File) -> anyhow::Result<T> + Sync,
        deliver: impl FnMut(T) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        self.scan_items(None, files, |file| file, work, deliver)
    }

    /// As [`Self::scan`], for things that each have a file, and on the threads of `pool` if there is one.
    pub(crate) fn scan_items<I: Sync, T: Send>(
        &self,
        pool: Option<&rayon::ThreadPool>,
        mut items: &[I],
        file_of: impl Fn(&I) -> &File,
        work: impl Fn(&I) -> anyhow::Result<T> + Sync,
        mut deliver: impl FnMut(T) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let bar = progress::counting(items.len(), "records");
        while !items.is_empty() {
            let sizes = items.iter().map(|item| file_of(item).entry.size as usize + OVERHEAD_BYTES);
            let totals = sizes.scan(0, |bytes, size| Some(std::mem::replace(bytes, *bytes + size)));
            let count = totals.take_while(|before| *before < BATCH_BYTES).count();
            let (batch, rest) = items.split_at(count);
            items = rest;
            let run = || batch.par_iter().map(&work).collect::<Vec<_>>();
            let results = pool.map_or_else(run, |pool| pool.install(run));
            // What is printed must not land in the bar.
            bar.suspend(|| {
                for result in results {
                    match result {
                        Ok(result) => deliver(result)?,
                        Err(fault) => self.pass_over(fault),
                    }
                }
                anyhow::Ok(())
            })?;
            bar.inc(count as u64);
        }
        Ok(())
    }
}
