//! The property that holds for a record whatever is done to its bytes.

use acdream_engine::dat::{AnyRecord, DatKind, DataId, Dats, PixelOptions, RecordKind};
use acdream_engine::wire::Describe;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::collections::BTreeMap;

/// Damages records of every type in `dats`. Each must be refused with its id and an offset, or else encode to bytes
/// that decode and encode to themselves. Gives the number of types.
pub fn check_damaged_records(dats: &Dats, cases_of_each: u32) -> usize {
    let mut by_kind = BTreeMap::<RecordKind, Vec<(DatKind, DataId)>>::new();
    for (dat, archive) in dats.archives() {
        for entry in archive.entries().flatten().filter(|entry| entry.size > 0) {
            by_kind.entry(RecordKind::of(dat, entry.id).expect("a known type")).or_default().push((dat, entry.id));
        }
    }
    for files in by_kind.values() {
        let config = Config {
            cases: cases_of_each,
            rng_seed: RngSeed::Fixed(1999),
            failure_persistence: None,
            ..Config::default()
        };
        let bytes = prop_oneof![Just(0), Just(1), Just(0x80), Just(0xFF), any::<u8>()];
        let damage = (
            select(files.clone()),
            prop::collection::vec((any::<Index>(), bytes), 0..4),
            prop::option::weighted(0.1, any::<Index>()),
        );
        let outcome = TestRunner::new(config).run(&damage, |((dat, id), changes, cut)| {
            let mut payload = dats.payload(dat, id)?.into_owned();
            changes.into_iter().for_each(|(at, byte)| *at.get_mut(&mut payload) = byte);
            payload.truncate(cut.map_or(usize::MAX, |cut| cut.index(payload.len())));
            let record = match dats.decode(dat, id, &payload) {
                Ok(record) => record,
                Err(error) => {
                    prop_assert!(
                        error.to_string().contains(&id.to_string()) && error.to_string().contains("at offset"),
                        "{error}"
                    );
                    return Ok(());
                }
            };
            if let AnyRecord::RenderSurface(stored) = &record
                && let Ok(image) = stored.decode(PixelOptions::default())
            {
                prop_assert!(image.width() <= 8192 && image.height() <= 8192);
            }
            let encoded = record.to_bytes()?;
            let again = dats.decode(dat, id, &encoded)?;
            prop_assert!(again.to_bytes()? == encoded);
            prop_assert!(serde_json::to_vec(&again.describe()).is_ok());
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("{failure}"));
    }
    by_kind.len()
}
