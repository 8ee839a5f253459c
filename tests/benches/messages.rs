//! Captured messages decoded a second on one core. Fails below the target.

use acdream_engine::net::messages::{ClientMessage, ServerMessage};
use acdream_engine::wire::Wire;
use acdream_tests::timing::{best_seconds, md5_megabytes_a_second};
use acdream_tests::{captures, corpus};
use std::hint::black_box;

const TARGET: f64 = 1_000_000.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let messages: Vec<_> =
        captures::messages().iter().map(|it| (it["dir"] == "s2c", corpus::bytes(&it["payload"]))).collect();
    let seconds = best_seconds(1000, || {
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
