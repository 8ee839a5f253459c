//! A file of ACE's SQL, whose weenies are then dressed.
#![no_main]

use acdream_engine::content::ContentFiles;
use acdream_fuzz::{BLOCKS, Scratch};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = Scratch::default();
    let files = ContentFiles::find(&[folder.write("content.sql", bytes)]).unwrap();
    let content = files.load(|_| {}, |fault| drop(fault.to_string()));
    for weenie in content.weenies() {
        content.look_of(BLOCKS.assets(), weenie);
    }
    for spawn in content.spawns() {
        drop(spawn.position.to_string());
    }
});
