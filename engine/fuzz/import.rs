//! A record as JSON, as `datview dump` writes it and `datview import` reads it.
#![no_main]

use acdream_engine::dat::{AnyRecord, DatKind, DataId, RecordKind, StorageDetails};
use acdream_engine::wire::{Blob, JsonFields, parse_json};
use acdream_fuzz::BLOCKS;

fn import(text: &str) -> Option<()> {
    let (json, _) = parse_json(text).ok()??;
    let mut fields = JsonFields::of(json, &["id", "dat", "type", "size", "value", "buckets", "payload"]).ok()?;
    let id: DataId = fields.take("id").ok()?;
    let dat_name: String = fields.take("dat").ok()?;
    let dat = DatKind::ALL.into_iter().find(|dat| dat.name() == dat_name)?;
    let details = StorageDetails {
        buckets: fields.take::<Option<_>>("buckets").ok()?.unwrap_or_default(),
        irregular_payload: fields.take::<Option<Blob>>("payload").ok()?.map(|payload| payload.0),
    };
    let rebuilt = AnyRecord::rebuild(RecordKind::of(dat, id)?, fields.take_json("value")?);
    let record = rebuilt.map_err(|error| error.to_string()).ok()?;
    let decode = |payload: &[u8]| BLOCKS.assets().dats().decode(dat, id, payload).ok();
    let payload = details.encode(&record, decode).map_err(|error| error.to_string()).ok()?;
    decode(&payload)?.to_bytes().expect("what was read can be written");
    Some(())
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    import(text);
});
