//! The property that holds for a record or a message whatever is done to its bytes.

use acdream_engine::dat::{AnyRecord, DatKind, DataId, Dats, PixelOptions, RecordKind};
use acdream_engine::wire::{Describe, Wire};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::collections::BTreeMap;

/// Makes a property test draw the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1999), failure_persistence: None, ..Config::default() }
}

/// Runs a property on the same cases every time.
pub fn check<S: Strategy>(cases: u32, strategy: &S, property: impl Fn(S::Value) -> Result<(), TestCaseError>) {
    TestRunner::new(seeded(cases)).run(strategy, property).unwrap_or_else(|failure| panic!("{failure}"));
}

#[derive(Debug)]
struct Damage {
    changes: Vec<(Index, u8)>,
    cut: Option<Index>,
}

fn damage() -> impl Strategy<Value = Damage> {
    let bytes = prop_oneof![Just(0), Just(1), Just(0x80), Just(0xFF), any::<u8>()];
    let changes = prop::collection::vec((any::<Index>(), bytes), 0..4);
    (changes, prop::option::weighted(0.1, any::<Index>())).prop_map(|(changes, cut)| Damage { changes, cut })
}

impl Damage {
    fn done_to(self, mut payload: Vec<u8>) -> Vec<u8> {
        for (offset, byte) in self.changes {
            *offset.get_mut(&mut payload) = byte;
        }
        payload.truncate(self.cut.map_or(usize::MAX, |cut| cut.index(payload.len())));
        payload
    }
}

/// Each damaged message must be refused with an offset, or else encode to bytes that decode and encode to themselves.
pub fn check_damaged_messages<M: Wire + Describe>(payloads: Vec<Vec<u8>>, cases: u32) {
    check(cases, &(select(payloads), damage()), |(payload, damage)| {
        match M::from_bytes(&damage.done_to(payload)) {
            Err(error) => prop_assert!(error.to_string().contains("at offset")),
            Ok(message) => {
                let encoded = message.to_bytes()?;
                prop_assert!(M::from_bytes(&encoded)?.to_bytes()? == encoded);
                prop_assert!(serde_json::to_vec(&message.describe()).is_ok());
            }
        }
        Ok(())
    });
}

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
        check(cases_of_each, &(select(files.clone()), damage()), |((dat, id), damage)| {
            let payload = damage.done_to(dats.payload(dat, id)?.into_owned());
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
    }
    by_kind.len()
}
