//! What an object with no script costs to activate.

use acdream_engine::dat::records::Setup;
use acdream_engine::effects::{Effects, Repertoire};
use acdream_engine::space::EntityId;
use acdream_tests::{simulation::sandbox_blocks, timing};
use std::hint::black_box;

fn main() {
    const OBJECTS: u64 = 1_000_000;
    let (mut effects, plain) = (Effects::new(sandbox_blocks().assets().clone()), Setup::default());
    let scripted = Setup { default_script: 0x3300_0001.into(), ..Setup::default() };
    (0..10_000).for_each(|id| effects.activate(EntityId(id * 100 + 1), &scripted, Repertoire::default()));
    let activate =
        || (0..OBJECTS).for_each(|id| effects.activate(EntityId(2 * id), black_box(&plain), Repertoire::default()));
    let nanoseconds = timing::best_seconds(5, activate) * 1e9 / OBJECTS as f64;
    println!("{nanoseconds:.0} ns for an object with no script, beside 10,000 that have one; the target is 1,000");
    assert!(nanoseconds < 1000.0);
}
