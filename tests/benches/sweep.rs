//! Sweeps a second on one core, over the conformance data's transitions, beside `md5sum`. Fails below the target.
//! Then what the doorways of a whole world cost, and what a crowd costs, at two sizes.
//!
//! `ACDREAM_PEER_SWEEPS` may name a program, such as one built on ACE's physics, that is timed too. It is given the
//! folder of the physics conformance data. It must run all of `transitions.jsonl` on one core until it is warm, fail
//! unless its results are those of the data, and print the median of its sweeps a second as one number.

use acdream_engine::dat::Dats;
use acdream_engine::land::Assets;
use acdream_engine::physics::cases::{CaseRunner, SweepInput};
use acdream_engine::physics::{CollisionBlocks, DoorwaySurvey};
use acdream_engine::sandbox::{BenchmarkCrowd, TOWN};
use acdream_tests::timing::{REFERENCE_MD5, md5_megabytes_a_second, median_seconds, peer};
use acdream_tests::{corpus, patch::Patch, simulation::sandbox_blocks};
use std::process::{Command, Stdio};
use std::{error::Error, hint::black_box};

const TARGET: f64 = 1_500_000.0;
const PASSES: usize = 300;
/// Retail's buildings have this many openings, which one core must try in so many seconds.
const RETAIL_DOORWAYS: usize = 16_937;
const DOORWAY_SECONDS: f64 = 30.0;
const DOORWAY_PASSES: usize = 3;
const TICKS_A_SECOND: u32 = 30;
const SECONDS_OF_CROWD: usize = 10;

/// Surveys the sandbox's town again and again. Nothing holds it in between, so each survey reads it and its neighbours.
fn seconds_for_retails_doorways() -> f64 {
    let blocks = Patch::default().blocks();
    median_seconds(DOORWAY_PASSES, || {
        let mut tried = 0;
        while tried < RETAIL_DOORWAYS {
            tried += DoorwaySurvey::of_each(&blocks, &[TOWN])[0].tried.filter(|count| *count > 0).expect("doorways");
        }
    })
}

/// The sweeps a second that a peer says it does.
fn rate_of_peer(program: &str) -> Result<f64, Box<dyn Error>> {
    let output = Command::new(program).arg(corpus::path("physics")).stderr(Stdio::inherit()).output()?;
    if !output.status.success() {
        return Err(format!("{program} failed").into());
    }
    Ok(String::from_utf8(output.stdout)?.trim().parse()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let blocks = CollisionBlocks::new(Assets::new(Dats::open(&corpus::path("physics"))?)?);
    let mut rig = CaseRunner::new(&blocks, &serde_json::from_value(corpus::json("physics/world.json"))?)?;
    let mut cases = Vec::new();
    for line in corpus::json_lines("physics/transitions.jsonl") {
        let input: SweepInput = serde_json::from_value(line["in"].clone())?;
        cases.push((rig.body(&input)?, input.target));
    }
    let sweep_all = || {
        for (body, target) in &cases {
            black_box(rig.physics_world.sweep(&body.mover, &body.position, &body.contact_state, *target));
        }
    };
    let rate = cases.len() as f64 / median_seconds(PASSES, sweep_all);

    let md5 = md5_megabytes_a_second()?;
    let scaled = rate * REFERENCE_MD5 / md5;
    println!(
        "{rate:.0} sweeps a second, with md5sum at {md5:.0} MB/s: {scaled:.0} at {REFERENCE_MD5} MB/s (target {TARGET})"
    );
    if let Some(program) = peer("ACDREAM_PEER_SWEEPS") {
        let peer_rate = rate_of_peer(&program)?;
        println!("the peer: {peer_rate:.0} sweeps a second, so ours are {:.1} times as fast", rate / peer_rate);
    }
    let doorway_seconds = seconds_for_retails_doorways();
    println!("{RETAIL_DOORWAYS} doorways in {doorway_seconds:.1} s on one core (target {DOORWAY_SECONDS})");
    for runners in [1, 10].map(|times| times * BenchmarkCrowd::USUAL_RUNNERS) {
        let mut crowd = BenchmarkCrowd::new(sandbox_blocks(), runners);
        let run_a_second = || {
            for _ in 0..TICKS_A_SECOND {
                black_box(crowd.tick().1.count());
            }
        };
        let seconds = median_seconds(SECONDS_OF_CROWD, run_a_second);
        println!(
            "{runners} runners in one world: {:.2} µs for each and tick",
            seconds * 1e6 / f64::from(TICKS_A_SECOND * runners)
        );
    }
    if scaled >= TARGET && doorway_seconds < DOORWAY_SECONDS { Ok(()) } else { Err("a target was missed".into()) }
}
