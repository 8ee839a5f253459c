//! Records from the JSON of `export`, `show --json` and `dump`.

use super::imported::Imported;
use crate::commands::changes;
use crate::parsing;
use crate::source::Source;
use acdream_engine::dat::{AnyRecord, DatKind, DataId, RecordKind, StorageDetails};
use acdream_engine::files::decode_text;
use acdream_engine::wire::{Blob, Json, JsonFields, parse_json};
use anyhow::{Context, anyhow, bail, ensure};

/// The keys of a record's line. `size` follows from the value, and `show` adds the last two.
const KEYS: [&str; 9] = ["id", "dat", "type", "size", "value", "buckets", "payload", "entity", "weenies"];

/// Reads any number of records, one after another or in a list.
pub(super) fn read(bytes: &[u8], current: &Source) -> anyhow::Result<Vec<Imported>> {
    let text = decode_text(bytes)?;
    let lines_in = |text: &str| memchr::memchr_iter(b'\n', text.as_bytes()).count();
    let mut records = Vec::new();
    let mut rest = text.as_str();
    let mut line = 1;
    loop {
        line += lines_in(&rest[..rest.len() - rest.trim_start().len()]);
        rest = rest.trim_start();
        let parsed = parse_json(rest);
        let parsed =
            parsed.map_err(|error| anyhow!("line {}: {error}", line + lines_in(rest[..error.offset].trim_end())))?;
        let Some((json, after)) = parsed else { break };
        if let Json::Array(items) = json {
            for (index, item) in items.into_iter().enumerate() {
                records.push(record(item, current).with_context(|| format!("record {} of the list", index + 1))?);
            }
        } else {
            let imported = record(json, current).with_context(|| format!("line {line}"))?;
            records.push(Imported { line: Some(line), ..imported });
        }
        line += lines_in(&rest[..rest.len() - after.len()]);
        rest = after;
    }
    ensure!(!records.is_empty(), "it has no records");
    Ok(records)
}

fn record(json: Json<'_>, current: &Source) -> anyhow::Result<Imported> {
    let has_value = matches!(&json, Json::Object(fields) if fields.iter().any(|(name, _)| name == "value"));
    ensure!(has_value, "expected a record's id, dat, type and value, as `dump` and `export` write them");
    let mut fields = JsonFields::of(json, &KEYS)?;
    let id: DataId = fields.take("id")?;
    let type_name: Option<String> = fields.take("type")?;
    let named_kind = type_name.map(|name| parsing::record_kind(&name)).transpose();
    let named_kind = named_kind.map_err(|why| anyhow!("type: {why}"))?;
    let dat = match fields.take::<Option<String>>("dat")? {
        Some(name) => parsing::dat_kind(&name).map_err(|why| anyhow!("dat: {why}"))?,
        None => named_kind.or(RecordKind::by_range(id)).map_or(DatKind::Cell, RecordKind::dat),
    };
    let kind = RecordKind::of(dat, id).with_context(|| format!("id: {id} is of no known type in the {dat} dat"))?;
    if let Some(named) = named_kind.filter(|named| *named != kind) {
        bail!("id: {id} is the id of a {kind}, and not of a {named}");
    }
    let payload = encode(fields, (dat, id, kind), current).with_context(|| format!("{kind} {id}"))?;
    Ok(Imported::new(dat, id, payload))
}

fn encode(
    mut fields: JsonFields<'_>,
    (dat, id, kind): (DatKind, DataId, RecordKind),
    current: &Source,
) -> anyhow::Result<Vec<u8>> {
    let details = StorageDetails {
        buckets: fields.take::<Option<_>>("buckets")?.unwrap_or_default(),
        irregular_payload: fields.take::<Option<Blob>>("payload")?.map(|payload| payload.0),
    };
    let value = fields.take_json("value").unwrap_or(Json::Null);
    let record = AnyRecord::rebuild(kind, value).map_err(|error| error.in_field("value"))?;
    let decode = |payload: &[u8]| current.dats.decode(dat, id, payload).ok();
    let payload = details.encode(&record, decode).map_err(|error| anyhow!("value.{}", error.without_offset()))?;
    // A property is stored without its kind, so one of the wrong kind would be read back as another value.
    if matches!(kind, RecordKind::LayoutDesc | RecordKind::DBProperties)
        && let Some(stored) = decode(&payload)
    {
        let changes = changes::between([(current, &record), (current, &stored)], true);
        if let Some(change) = changes.first() {
            bail!("value.{change}, as MasterProperty gives that property another kind");
        }
    }
    Ok(payload)
}
