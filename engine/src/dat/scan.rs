//! Goes through every file of a dat as fast as can be, on all cores and in no set order.

use super::{DatError, DatKind, Dats, Entry};
use rayon::prelude::*;

const FILES_AT_A_TIME: usize = 1024;
/// A file is fetched into the CPU's cache while this many before it are worked on.
const FILES_AHEAD: usize = 6;

struct Batch {
    entries: Vec<Entry>,
    damage: Vec<DatError>,
}

impl Dats {
    /// Hands each file, or each piece of damage to the directory, to `visit` with one of several tallies, and gives
    /// those. `progress` hears of each lot of bytes that is begun, in whole blocks.
    pub fn scan<T: Default + Send>(
        &self,
        dat: DatKind,
        progress: impl Fn(u64) + Sync,
        visit: impl Fn(&mut T, Result<Entry, DatError>) + Sync,
    ) -> Vec<T> {
        let archive = self.own_archive(dat);
        let block = archive.map_or(1, |archive| archive.header().block_size);
        let mut entries = self.entries(dat);
        let batches = std::iter::from_fn(move || {
            let mut batch = Batch { entries: Vec::with_capacity(FILES_AT_A_TIME), damage: Vec::new() };
            for entry in entries.by_ref().take(FILES_AT_A_TIME) {
                match entry {
                    Ok(entry) => batch.entries.push(entry),
                    Err(error) => batch.damage.push(error),
                }
            }
            (!batch.entries.is_empty() || !batch.damage.is_empty()).then_some(batch)
        });
        let visit_batch = |mut tally: T, Batch { entries, damage }: Batch| {
            progress(entries.iter().map(|entry| u64::from(entry.size.div_ceil(block)) * u64::from(block)).sum());
            for error in damage {
                visit(&mut tally, Err(error));
            }
            for (index, entry) in entries.iter().enumerate() {
                if let Some((archive, later)) = archive.zip(entries.get(index + FILES_AHEAD)) {
                    archive.prefetch(later);
                }
                visit(&mut tally, Ok(*entry));
            }
            tally
        };
        batches.par_bridge().fold(T::default, visit_batch).collect()
    }
}
