use super::*;
use crate::dat::DatKind;
use proptest::prelude::*;

fn payload(id: u32) -> Vec<u8> {
    (0..id * 37 % 900).map(|index| (index ^ id) as u8).collect()
}

fn written(files: u32) -> Vec<u8> {
    let mut writer = ArchiveWriter::new(DatKind::Cell);
    for id in 1..=files {
        writer.add_payload(DataId(id * 3), &payload(id));
    }
    writer.finish().unwrap()
}

fn open(bytes: Vec<u8>) -> Result<Archive, DatError> {
    Archive::new("test.dat".into(), bytes)
}

fn patch(bytes: &mut [u8], offset: u32, word: u32) {
    bytes[offset as usize..][..4].copy_from_slice(&word.to_le_bytes());
}

#[test]
fn every_file_is_found_and_listed_at_any_depth() {
    for files in [0, 1, 61, 62, 123, 3843, 3844] {
        let archive = open(written(files)).unwrap();
        let listed: Vec<u32> = archive.entries().map(|entry| entry.unwrap().id.0).collect();
        assert_eq!(listed, (1..=files).map(|id| id * 3).collect::<Vec<_>>());
        for id in 1..=files {
            assert_eq!(archive.read_id(DataId(id * 3)).unwrap().unwrap(), payload(id));
            assert!(archive.find(DataId(id * 3 + 1)).unwrap().is_none());
        }
        let inside = archive.entries_in(DataId(100)..=DataId(300)).count() as u32;
        assert_eq!(inside, files.min(100).saturating_sub(33));
    }
}

#[test]
fn a_dat_ends_with_a_list_of_one_free_block() {
    let bytes = written(3);
    let Header { free_head, free_tail, free_count, block_size, .. } = *open(bytes.clone()).unwrap().header();
    assert_eq!([free_tail, free_count, free_head + block_size], [free_head, 1, bytes.len() as u32]);
    assert_eq!(bytes[free_head as usize..][..4], [0, 0, 0, 0x80]);
}

#[test]
fn a_truncated_dat_says_so() {
    let mut bytes = written(10);
    bytes.truncate(2000);
    assert!(open(bytes).err().unwrap().to_string().contains("cut short, to 2000 of"));
    assert!(open(vec![]).err().unwrap().to_string().contains("too short"));
}

#[test]
fn a_chain_that_loops_anywhere_is_refused() {
    let mut writer = ArchiveWriter::new(DatKind::Cell);
    writer.add_payload(DataId(1), &[7; 252 * 20]);
    let sound = writer.finish().unwrap();
    for from in 0..19 {
        for to in 0..=from {
            let mut bytes = sound.clone();
            patch(&mut bytes, 0x400 + from * 256, 0x400 + to * 256);
            let error = open(bytes).unwrap().read_id(DataId(1)).unwrap_err();
            assert!(error.to_string().contains("loops"), "{error}");
        }
    }
}

#[test]
fn a_directory_that_loops_costs_one_branch() {
    let mut bytes = written(150);
    let root = open(bytes.clone()).unwrap().header().root;
    patch(&mut bytes, root + 4, root);
    let archive = open(bytes).unwrap();
    assert!(archive.find(DataId(3)).unwrap_err().to_string().contains("loops"));
    let (good, bad): (Vec<_>, Vec<_>) = archive.entries().partition(Result::is_ok);
    assert_eq!((good.len(), bad.len()), (101, 1));
}

#[test]
fn a_compressed_file_must_be_the_size_that_it_claims() {
    let mut writer = ArchiveWriter::new(DatKind::Portal);
    writer.add_compressed(DataId(1), &[9; 5000]).unwrap();
    let sound = writer.finish().unwrap();
    assert_eq!(open(sound.clone()).unwrap().read_id(DataId(1)).unwrap().unwrap().as_ref(), [9; 5000]);
    for claim in [4999, 5001, 200 << 20, u32::MAX] {
        let mut bytes = sound.clone();
        patch(&mut bytes, 0x404, claim);
        assert!(open(bytes).unwrap().read_id(DataId(1)).unwrap_err().to_string().contains("inflate"));
    }
}

proptest! {
    #![proptest_config(crate::seeded(128))]
    #[test]
    fn damage_never_lists_a_file_twice(damage in prop::collection::vec((0..3000u32, 0..90_000u32), 1..30)) {
        let mut bytes = written(130);
        let end = bytes.len() as u32;
        for (word, value) in damage {
            patch(&mut bytes, end - 4 - word * 4, value & !0xFF);
        }
        if let Ok(archive) = open(bytes) {
            let entries: Vec<Entry> = archive.entries().flatten().collect();
            prop_assert!(entries.is_sorted_by(|a, b| a.id < b.id));
            for entry in entries {
                prop_assert!(archive.read(&entry).map_or(true, |data| data.len() == entry.size as usize));
            }
        }
    }
}
