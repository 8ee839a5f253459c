//! The players' VirindiTank files in the conformance data, and the character whose loot they judge.

use crate::corpus;
use acdream_engine::capture::Capture;
use acdream_engine::driver::Replay;
use acdream_engine::game::GameState;
use acdream_engine::world::WorldObject;
use std::path::PathBuf;

/// Every file with that extension, in the order of their names.
pub fn files(extension: &str) -> Vec<PathBuf> {
    let entries = |folder: PathBuf| std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let all = entries(corpus::path("vtank")).filter(|path| path.is_dir()).flat_map(entries);
    let mut paths: Vec<PathBuf> = all.filter(|path| path.extension().is_some_and(|own| own == extension)).collect();
    paths.sort();
    paths
}

/// The game of a character who holds 510 items, once `is_far_enough` says so or the capture has ended.
pub fn looter_until(is_far_enough: impl Fn(GameState<'_>) -> bool) -> Replay {
    let capture = Capture::open(&corpus::path("vtank/loot.pcap")).unwrap();
    let mut replay = Replay::new(corpus::blocks("vtank/dats"), capture, None).unwrap();
    while !replay.progress().is_over && !is_far_enough(replay.game.state()) {
        replay.next_tick().unwrap();
    }
    replay
}

/// The same once it has appraised them all.
pub fn looter() -> Replay {
    looter_until(|_| false)
}

/// All that the character wears and carries.
pub fn held(state: GameState<'_>) -> Vec<&WorldObject> {
    state.possessions().collect()
}
