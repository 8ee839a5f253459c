//! One message, from either side.
#![no_main]

use acdream_engine::net::messages::{ClientMessage, ServerMessage};
use acdream_engine::wire::{Describe, Wire};

fn check<M: Wire + Describe>(bytes: &[u8]) {
    let Ok(message) = M::from_bytes(bytes) else { return };
    let encoded = message.to_bytes().unwrap();
    message.describe();
    assert_eq!(M::from_bytes(&encoded).unwrap().to_bytes().unwrap(), encoded);
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check::<ServerMessage>(bytes);
    check::<ClientMessage>(bytes);
});
