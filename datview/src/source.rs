//! The dats that a command reads, and going through their files on all cores.

use crate::arguments::Selection;
use acdream_engine::dat::{AnyRecord, Archive, DatError, DatKind, DataId, Dats, Entry, RecordKind};
use acdream_engine::land::Assets;
use acdream_engine::wire::{Describe, Node};
use anyhow::{Context, ensure};
use rayon::prelude::*;
use std::borrow::Cow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{path::Path, sync::Arc};

/// Files are read in batches of about this many bytes, which bounds what waits to be printed.
const BATCH_BYTES: usize = 4 << 20;

pub(crate) struct Source {
    pub dats: Arc<Dats>,
    pub only: Option<DatKind>,
    /// Damage that was reported and passed over.
    faults: AtomicUsize,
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
    pub(crate) fn open(folder: Option<&Path>, only: Option<DatKind>) -> Result<Self, DatError> {
        let dats = acdream_engine::sandbox::dats_or(folder)?;
        if let Some(dat) = only {
            dats.archive(dat)?;
        }
        Ok(Self { dats: Arc::new(dats), only, faults: AtomicUsize::new(0) })
    }

    pub(crate) fn assets(&self) -> Arc<Assets> {
        Assets::of_any(self.dats.clone())
    }

    pub(crate) fn archives(&self) -> impl Iterator<Item = (DatKind, &Archive)> {
        self.dats.archives().filter(|(dat, _)| self.only.is_none_or(|only| only == *dat))
    }

    /// Reports damage that a command goes on after.
    pub(crate) fn pass_over(&self, fault: impl std::fmt::Display) {
        self.faults.fetch_add(1, Ordering::Relaxed);
        tracing::warn!("{fault}");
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

    /// The record that another names, in whichever dat.
    pub(crate) fn follow(&self, from: &File, id: DataId) -> anyhow::Result<File> {
        let is_same_landblock = from.dat == DatKind::Cell && from.id().0 >> 16 == id.0 >> 16;
        self.first_of(
            is_same_landblock.then_some(DatKind::Cell).into_iter().chain([
                DatKind::Portal,
                DatKind::Local,
                DatKind::HighRes,
            ]),
            id,
        )
    }

    fn first_of(&self, dats: impl Iterator<Item = DatKind>, id: DataId) -> anyhow::Result<File> {
        let mut archives = dats.filter_map(|dat| Some((dat, self.dats.archive(dat).ok()?)));
        let found = archives
            .find_map(|(dat, archive)| archive.find(id).map(|entry| Some(File { dat, entry: entry? })).transpose());
        Ok(found.with_context(|| {
            format!("there is no record {id} in {}", self.only.map_or("these dats", DatKind::file_name))
        })??)
    }

    pub(crate) fn payload(&self, file: &File) -> Result<Cow<'_, [u8]>, DatError> {
        self.dats.archive(file.dat)?.read(&file.entry)
    }

    pub(crate) fn decode(&self, file: &File) -> Result<AnyRecord, DatError> {
        self.dats.decode(file.dat, file.id(), &self.payload(file)?)
    }

    /// A record as `{id, dat, type, size, value}`.
    pub(crate) fn line(&self, file: &File) -> Result<Node, DatError> {
        let payload = self.payload(file)?;
        let value = self.dats.decode(file.dat, file.id(), &payload)?.describe();
        Ok(file.described([("size", Node::Unsigned(payload.len() as u64)), ("value", value)]))
    }

    /// The files that a selection picks, in order of id, and then of dat.
    pub(crate) fn files(&self, selection: &Selection) -> Vec<File> {
        let range = selection.range.clone().unwrap_or(DataId(0)..=DataId(u32::MAX));
        let may_hold = |dat| {
            selection.kind.is_none_or(|kind| {
                kind == RecordKind::Iteration || (dat == DatKind::Cell) == (kind.dat() == DatKind::Cell)
            })
        };
        let listed = self.archives().filter(|(dat, _)| may_hold(*dat)).flat_map(|(dat, archive)| {
            archive
                .entries_in(range.clone())
                .filter_map(move |entry| Some(File { dat, entry: entry.map_err(|fault| self.pass_over(fault)).ok()? }))
        });
        let mut files: Vec<File> =
            listed.filter(|file| selection.kind.is_none() || file.kind() == selection.kind).collect();
        files.sort_by_key(File::id);
        if files.is_empty() && selection.range.is_some() {
            tracing::info!("there is no such record from {} to {}", range.start(), range.end());
        }
        files
    }

    /// Works on the files in parallel, and hands on the results in order. A file that fails is passed over.
    pub(crate) fn scan<T: Send>(
        &self,
        files: &[File],
        work: impl Fn(&File) -> anyhow::Result<T> + Sync,
        deliver: impl FnMut(T) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        self.scan_on(None, files, work, deliver)
    }

    /// As [`Self::scan`], on the threads of `pool` if there is one.
    pub(crate) fn scan_on<T: Send>(
        &self,
        pool: Option<&rayon::ThreadPool>,
        mut files: &[File],
        work: impl Fn(&File) -> anyhow::Result<T> + Sync,
        mut deliver: impl FnMut(T) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        while !files.is_empty() {
            let totals = files
                .iter()
                .scan(0, |bytes, file| Some(std::mem::replace(bytes, *bytes + file.entry.size as usize + 64)));
            let count = totals.take_while(|before| *before < BATCH_BYTES).count();
            let (batch, rest) = files.split_at(count);
            files = rest;
            let run = || batch.par_iter().map(&work).collect::<Vec<_>>();
            for result in pool.map_or_else(run, |pool| pool.install(run)) {
                match result {
                    Ok(result) => deliver(result)?,
                    Err(fault) => self.pass_over(fault),
                }
            }
        }
        Ok(())
    }
}
