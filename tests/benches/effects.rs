//! What an object with no script costs to activate. Fails above the target.

use acdream_engine::dat::records::Setup;
use acdream_engine::effects::{EffectTables, Effects};
use acdream_engine::space::EntityId;
use acdream_tests::{simulation::sandbox_blocks, timing};
use std::hint::black_box;

const OBJECTS: u64 = 1_000_000;
const SCRIPTED_OBJECTS: u64 = 10_000;
const PASSES: usize = 9;
const TARGET_NANOSECONDS: f64 = 1000.0;

fn main() -> std::io::Result<()> {
    let mut effects = Effects::new(sandbox_blocks().assets().clone());
    let plain = Setup::default();
    let scripted = Setup { default_script: 0x3300_0001.into(), ..Setup::default() };
    // Those with a script have odd ids, and the others even ones.
    for number in 0..SCRIPTED_OBJECTS {
        effects.activate(EntityId(number * 100 + 1), &scripted, EffectTables::default());
    }
    let activate_all = || {
        for number in 0..OBJECTS {
            effects.activate(EntityId(number * 2), black_box(&plain), EffectTables::default());
        }
    };
    let nanoseconds = timing::median_seconds(PASSES, activate_all) * 1e9 / OBJECTS as f64;
    println!(
        "{nanoseconds:.0} ns for an object with no script, beside {SCRIPTED_OBJECTS} that have one, with md5sum at \
         {:.0} MB/s (target {TARGET_NANOSECONDS})",
        timing::md5_megabytes_a_second()?
    );
    assert!(nanoseconds < TARGET_NANOSECONDS, "the target was missed");
    Ok(())
}
