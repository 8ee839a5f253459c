//! Damaged records.

use acdream_engine::dat::{DatKind, DataId};
use acdream_tests::{mutation, simulation::sandbox_blocks};

#[test]
fn damaged_sandbox_records_are_refused_or_round_trip() {
    assert!(mutation::check_damaged_records(sandbox_blocks().assets().dats(), 30) > 10);
}

#[test]
fn records_nested_without_end_are_refused() {
    let word = |value: u32| value.to_le_bytes().to_vec();
    let mesh = [
        word(0x0100_0001),
        word(1),
        vec![0],
        word(1),
        word(0),
        vec![0],
        [b"nnPB".to_vec(), vec![0; 16]].concat().repeat(100_000),
    ];
    let menu = [word(0x0E00_000D), [word(0), word(0), word(1)].concat().repeat(100_000)];
    for (id, payload, limit) in [(0x0100_0001, mesh.concat(), 1024), (0x0E00_000D, menu.concat(), 64)] {
        let error =
            sandbox_blocks().assets().dats().decode(DatKind::Portal, DataId(id), &payload).unwrap_err().to_string();
        assert!(error.ends_with(&format!("nested more than {limit} deep")) && error.len() < 300, "{error}");
    }
}
