//! A byte that picks the dat, an id, and a payload.
#![no_main]

use acdream_engine::dat::{AnyRecord, DatKind, DataId, Dats, PixelOptions};
use std::sync::LazyLock;

/// Properties cannot be read without a portal dat's master record, so name one in `ACDREAM_DAT_DIR` to reach them.
static DATS: LazyLock<Dats> = LazyLock::new(|| match acdream_engine::cli::dat_folder(None) {
    Some(folder) => Dats::open(&folder).expect("readable dats"),
    None => Dats::from_archives(Default::default(), Vec::new()).expect("no dats"),
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&[dat, a, b, c, d], payload)) = bytes.split_first_chunk() else { return };
    let dat = DatKind::ALL[usize::from(dat) % DatKind::ALL.len()];
    let id = DataId(u32::from_le_bytes([a, b, c, d]));
    let Ok(record) = DATS.decode(dat, id, payload) else { return };
    if let AnyRecord::RenderSurface(stored) = &record {
        let _ = stored.decode(PixelOptions::default());
    }
    let encoded = record.to_bytes().expect("what was read can be written");
    assert!(DATS.decode(dat, id, &encoded).expect("what was written can be read").to_bytes() == Ok(encoded));
});
