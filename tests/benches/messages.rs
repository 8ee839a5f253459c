//! Captured messages decoded a second on one core. Fails below the target.

use acdream_engine::net::messages::{ClientMessage, ServerMessage};
use acdream_engine::wire::Wire;
use acdream_tests::timing::{md5_megabytes_a_second, median_seconds};
use acdream_tests::{captures, corpus};
use std::hint::black_box;

const PASSES: usize = 1000;
const TARGET: f64 = 1_000_000.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let messages: Vec<_> = captures::messages()
        .iter()
        .map(|message| (message["dir"] == "s2c", corpus::bytes(&message["payload"])))
        .collect();
    let seconds = median_seconds(PASSES, || {
        for (is_from_server, payload) in &messages {
            assert!(match is_from_server {
                true => black_box(ServerMessage::from_bytes(payload)).is_ok(),
                false => black_box(ClientMessage::from_bytes(payload)).is_ok(),
            });
        }
    });
    let rate = messages.len() as f64 / seconds;
    let megabytes = messages.iter().map(|(_, payload)| payload.len()).sum::<usize>() as f64 / 1e6 / seconds;
    println!(
        "{rate:.0} messages ({megabytes:.0} MB) a second, with md5sum at {:.0} MB/s (target {TARGET})",
        md5_megabytes_a_second()?
    );
    if rate >= TARGET { Ok(()) } else { Err("the target was missed".into()) }
}
