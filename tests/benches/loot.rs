//! The time that the largest of the players' loot profiles takes to judge an appraised item. Fails above the target.

use acdream_engine::profile::LootProfile;
use acdream_tests::timing::{REFERENCE_MD5, md5_megabytes_a_second, median_seconds};
use acdream_tests::vtank::{files, held, looter};
use std::hint::black_box;

const PASSES: usize = 200;
/// In microseconds, on a machine where md5sum does [`REFERENCE_MD5`] megabytes a second.
const TARGET: f64 = 20.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let largest = files("utl").into_iter().max_by_key(|path| path.metadata().map_or(0, |file| file.len()));
    let profile = LootProfile::open(&largest.ok_or("there is no loot profile")?)?;
    let replay = looter();
    let state = replay.game.state();
    let items = held(state);
    let seconds = median_seconds(PASSES, || {
        for item in &items {
            black_box(profile.verdict(state, black_box(item)));
        }
    });
    let microseconds = seconds * 1e6 / items.len() as f64;
    let md5 = md5_megabytes_a_second()?;
    let scaled = microseconds * md5 / REFERENCE_MD5;
    println!(
        "{} rules judge each of {} items in {microseconds:.2} µs, with md5sum at {md5:.0} MB/s: {scaled:.2} µs at \
         {REFERENCE_MD5} (target {TARGET})",
        profile.rules().len(),
        items.len()
    );
    if scaled < TARGET { Ok(()) } else { Err("the target was missed".into()) }
}
