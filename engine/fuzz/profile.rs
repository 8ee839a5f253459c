//! One of VirindiTank's files in any encoding, read as each format in turn.
#![no_main]

use acdream_engine::files::decode_text;
use acdream_engine::profile::{Format, Profile};
use acdream_engine::script::vtank::unsupported_in;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = decode_text(bytes) else { return };
    for format in Format::ALL {
        let Ok(profile) = Profile::from_text(&text, format) else { continue };
        profile.mistakes();
        unsupported_in(&profile);
        let written = profile.to_text(format).expect("a format can hold what was read from it");
        let again =
            Profile::from_text(&decode_text(written.as_bytes()).unwrap(), format).expect("what is written is read");
        assert_eq!(again.rule_count(), profile.rule_count());
    }
});
