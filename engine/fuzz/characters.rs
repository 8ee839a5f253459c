//! The records in the file of the sandbox's characters, which are given a sound header and then played and saved.
#![no_main]

use acdream_engine::sandbox::CharacterFile;
use acdream_fuzz::{BLOCKS, Scratch, log_in, server};
use std::time::SystemTime;

const SIGNATURE_AND_VERSION: &[u8] = b"acdream characters\0\0\x02\0\0\0";
const TICKS: u32 = 10;

libfuzzer_sys::fuzz_target!(|records: &[u8]| {
    let folder = Scratch::default();
    let checksum = crc32fast::hash(records).to_le_bytes();
    let path = folder.write("characters", &[SIGNATURE_AND_VERSION, &checksum, records].concat());
    let Ok(mut file) = CharacterFile::open(path.clone()) else { return };
    let mut server = server();
    if server.restore(&mut file, &BLOCKS).is_err() {
        return;
    }
    let (mut runner, _) = log_in(server, BLOCKS.clone());
    for _ in 0..TICKS {
        runner.tick();
    }
    if runner.transport.server.save(&mut file, SystemTime::now()).is_ok() {
        CharacterFile::open(path).expect("what was saved can be read");
    }
});
