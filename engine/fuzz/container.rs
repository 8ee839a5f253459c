//! A whole dat file.
#![no_main]

use acdream_engine::dat::Archive;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(archive) = Archive::new(String::new(), bytes.to_vec()) else { return };
    let entries: Vec<_> = archive.entries().flatten().collect();
    assert!(entries.is_sorted_by(|a, b| a.id < b.id));
    for entry in entries {
        let _ = (archive.read(&entry), archive.find(entry.id));
    }
});
