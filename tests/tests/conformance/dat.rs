//! Archives and records, against what DatReaderWriter wrote and says of them.

use acdream_engine::dat::records::PixelFormat;
use acdream_engine::dat::{
    AnyRecord, Archive, ArchiveWriter, DatKind, DataId, Dats, PixelOptions, RecordKind, StorageDetails,
};
use acdream_engine::wire::{Describe, Node, Span, parse_json};
use acdream_tests::corpus::{self, assert_at_most, items, number};
use acdream_tests::dialect::Dialect;
use serde_json::Value;
use sha2::{Digest, Sha256};

const DAT_READER_WRITER: Dialect = Dialect {
    aliases: &[
        ("TCode", "code"),
        ("RCode", "code"),
        ("Self", "willpower"),
        ("CellId", "cell"),
        ("CurrentIteration", "total"),
        ("DecimalSeperator", "decimal_separator"),
        ("GroupingSeperator", "grouping_separator"),
    ],
    our_groups: &[("Hook", "action"), ("Hook", "action.ramp"), ("Hooks", "action"), ("Hooks", "action.ramp")],
    their_groups: &[],
    implied: &[
        ("BaldObjDesc", "UnknownByte"),
        ("BaseObjDesc", "UnknownByte"),
        ("DefaultValue", "PropertyType"),
        ("Hook", "HookType"),
        ("Hooks", "HookType"),
        ("MaxValue", "PropertyType"),
        ("MinValue", "PropertyType"),
        ("ObjDesc", "UnknownByte"),
        ("Properties", "PropertyType"),
        ("Value", "PropertyType"),
    ],
    ids_lack_base: false,
};

fn expectations(folder: &str, dat: DatKind) -> Vec<Value> {
    corpus::json_lines(&format!("{folder}/expected/{}l", dat.file_name().replace(".dat", ".json")))
}

/// Brings the few things that we show differently to our form.
fn adapt(value: &mut Value) {
    if let Some(fields) = value.as_object_mut() {
        if fields.contains_key("Kind") {
            fields.remove("Type");
        }
        if let Some(Value::Object(runs)) = fields.remove("Iterations") {
            let run = |(first, length): (&String, &Value)| serde_json::json!({"first": first, "length": -length.as_i64().unwrap()});
            fields.insert("Runs".into(), runs.iter().map(run).collect());
        }
        // The peers misread the header and the key of an audience's one list as two numbers.
        if let (Some(first), Some(second)) = (fields.get("Key").cloned(), fields.remove("Unknown2")) {
            let key = number(&first) >> 16 | number(&second) << 16;
            fields.remove("Key");
            let list = std::mem::take(fields);
            fields.insert(key.to_string(), list.into());
        }
        // They know only one form of a StringInfo, and misname its flags and the header of its empty map.
        if let Some(is_literal) = fields.remove("Token") {
            assert_eq!([&fields["Override"], &fields["Comment"]], [0, 0]);
            fields.retain(|name, _| !["English", "Comment"].contains(&name.as_str()));
            fields["Override"] = is_literal;
        }
        if let Some(environment) = fields.get_mut("EnvironmentId") {
            *environment = (number(environment) | 0x0D00_0000).into();
            fields["Surfaces"] = items(&fields["Surfaces"]).iter().map(|low| number(low) | 0x0800_0000).collect();
        }
        for field in fields.values_mut() {
            adapt(field);
        }
    }
    for item in value.as_array_mut().into_iter().flatten() {
        adapt(item);
    }
}

fn rebuilt(dats: &Dats, dat: DatKind, id: DataId, record: &AnyRecord, payload: &[u8]) -> anyhow::Result<Vec<u8>> {
    let text = serde_json::to_string(&record.describe())?;
    let (json, _) = parse_json(&text)?.unwrap();
    let details = StorageDetails::of(record, payload);
    let rebuilt = AnyRecord::rebuild(RecordKind::of(dat, id).unwrap(), json)?;
    Ok(details.encode(&rebuilt, |payload| dats.decode(dat, id, payload).ok())?)
}

/// Gathers the references in a description, and checks that each field has a span, which for a float holds its bytes.
fn check_node(node: &Node, span: Option<&Span>, payload: &[u8], references: &mut Vec<u32>) {
    match node {
        Node::Reference(id @ 1..) => references.push(*id),
        Node::Single(value) => assert!(span.is_none_or(|span| payload[span.bytes.clone()] == value.to_le_bytes())),
        Node::Struct(fields) => {
            for (name, value) in fields {
                let field = span.and_then(|span| span.field(name));
                // A tag may be stored before its union, and a run of iterations is read in one piece.
                assert!(field.is_some() || ["kind", "first", "length", "alone"].contains(name), "{name} has no span");
                check_node(value, field, payload, references);
            }
        }
        Node::List(items) => {
            for (index, item) in items.iter().enumerate() {
                check_node(item, span.and_then(|span| span.item(index)), payload, references);
            }
        }
        Node::Map(entries) => {
            for (index, (key, value)) in entries.iter().enumerate() {
                let entry = span.and_then(|span| span.item(index)).unwrap();
                check_node(key, entry.field("key"), payload, references);
                check_node(value, entry.field("value"), payload, references);
            }
        }
        _ => {}
    }
}

fn check_file(dats: &Dats, dat: DatKind, mut expected: Value) -> Result<(), Box<dyn std::error::Error>> {
    let id = DataId(number(&expected["id"]));
    let payload = dats.payload(dat, id)?;
    assert_eq!(hex::encode(Sha256::digest(&payload)), expected["sha256"], "{id}");
    let kind = RecordKind::of(dat, id).unwrap().name();
    assert_eq!(kind, expected["type"]);
    let record = dats.decode(dat, id, &payload)?;
    adapt(&mut expected["value"]);
    DAT_READER_WRITER.compare(kind, &expected["value"], &serde_json::to_value(record.describe())?)?;
    assert_eq!(rebuilt(dats, dat, id, &record, &payload)?, *payload, "{id} was not rebuilt from its JSON");
    let mut found = Vec::new();
    record.find_reference(|id| {
        found.push(id.0);
        false
    });
    let mut described = Vec::new();
    let (_, span) = dats.decode_with_spans(dat, id, &payload);
    check_node(&record.describe(), Some(&span), &payload, &mut described);
    assert_eq!(found, described, "{id}");
    let encoded = record.to_bytes()?;
    let same = encoded.iter().zip(payload.iter()).take_while(|(a, b)| a == b).count();
    let around = |bytes: &[u8]| hex::encode(&bytes[same.saturating_sub(8)..bytes.len().min(same + 8)]);
    if encoded == *payload {
        Ok(())
    } else {
        Err(format!("at {same} {} became {}", around(&payload), around(&encoded)).into())
    }
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn every_record_has_its_expected_values_and_round_trips() {
    let mut failures = Vec::new();
    let mut files = 0;
    for folder in ["dat", "dat/modded"] {
        let dats = Dats::open(&corpus::path(folder)).unwrap();
        for (dat, archive) in dats.archives() {
            let expected = expectations(folder, dat);
            let listed = archive.entries().map(|entry| entry.unwrap().id.0);
            assert!(listed.eq(expected.iter().map(|file| number(&file["id"]))), "{folder} {dat}");
            files += expected.len();
            for file in expected {
                let label = format!("{} {}", file["type"], file["id"]);
                failures.extend(check_file(&dats, dat, file).err().map(|why| format!("{label}: {why}")));
            }
        }
    }
    failures.dedup_by(|a, b| a.split(' ').next() == b.split(' ').next());
    assert_at_most(0, &failures);
    assert!(files > 3097);
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn headers_and_entries_are_as_expected() {
    let dats = Dats::open(&corpus::path("dat")).unwrap();
    let containers = corpus::json("dat/expected/containers.json");
    for dat in DatKind::ALL {
        let archive = dats.archive(dat).unwrap();
        let expected = &containers[dat.file_name()];
        let header = serde_json::to_value(archive.header().describe()).unwrap();
        for field in ["file_size", "block_size", "data_set", "subset", "free_count", "root", "version_minor"] {
            assert_eq!(header[field], expected[field], "{dat} {field}");
        }
        assert_eq!(dats.iteration(dat).unwrap().total, expected["iteration"]);
        let entry = Dialect { aliases: &[("stored_size", "size")], ..DAT_READER_WRITER };
        for (found, file) in archive.entries().zip(expectations("dat", dat)) {
            entry.compare("entry", &file["entry"], &serde_json::to_value(found.unwrap().describe()).unwrap()).unwrap();
        }
    }
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn our_writer_uses_the_constants_of_theirs() {
    let dats = Dats::open(&corpus::path("dat")).unwrap();
    for (dat, theirs) in dats.archives() {
        let ours = Archive::new("copy".into(), ArchiveWriter::new(dat).finish().unwrap()).unwrap();
        let constants = |archive: &Archive| {
            let header = archive.header();
            [
                header.magic,
                header.block_size,
                header.data_set,
                header.subset,
                header.engine_version,
                header.version_minor,
            ]
        };
        assert_eq!(constants(&ours), constants(theirs));
    }
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn all_thirteen_pixel_formats_give_the_expected_pixels() {
    let dats = Dats::open(&corpus::path("dat")).unwrap();
    let mut formats = std::collections::HashSet::new();
    for dat in [DatKind::Portal, DatKind::HighRes] {
        for file in expectations("dat", dat).iter().filter(|file| file["type"] == "RenderSurface") {
            let id = DataId(number(&file["id"]));
            let expected = &file["rgba"];
            let Ok(AnyRecord::RenderSurface(surface)) = dats.record(dat, id) else { panic!("{id}") };
            let palette = surface.default_palette_id.map(|id| dats.get(id).unwrap()).unwrap_or_default();
            // The peers show an alpha-only image as opaque grey.
            let is_grey = matches!(surface.format, PixelFormat::A8 | PixelFormat::LandscapeAlpha);
            let options = PixelOptions { palette: &palette.colors, additive: is_grey, clip_map: false };
            let mut image = surface.decode(options).unwrap();
            if is_grey {
                for pixel in image.pixels_mut() {
                    pixel[3] = 255;
                }
            }

            assert_eq!(image.dimensions(), (number(&expected["width"]), number(&expected["height"])), "{id}");
            let tolerance = number(&expected["tolerance"]);
            if tolerance == 0 {
                assert_eq!(
                    hex::encode(Sha256::digest(image.as_raw())),
                    expected["sha256"],
                    "{id} {:?}",
                    surface.format
                );
            }
            for sample in items(&expected["pixels"]) {
                let sample: Vec<u32> = items(sample).iter().map(number).collect();
                let pixel = image.get_pixel(sample[0], sample[1]).0;
                let is_close = pixel.iter().zip(&sample[2..]).all(|(a, b)| b.abs_diff((*a).into()) <= tolerance);
                assert!(is_close, "{id} {:?}: {pixel:?} for {sample:?}", surface.format);
            }
            formats.insert(surface.format);
        }
    }
    assert_eq!(formats.len(), 13);
}
