//! The recordings of the real ACE server.

use crate::corpus;
use acdream_engine::capture::{Capture, CapturedMessage, MessageOrder, Tap};
use acdream_engine::driver::Replay;
use acdream_engine::game::Game;
use acdream_engine::physics::CollisionBlocks;
use serde_json::Value;
use std::{sync::Arc, time::Duration};

/// One datagram of a recording.
pub struct Frame {
    pub time: Duration,
    pub is_from_server: bool,
    pub datagram: Vec<u8>,
}

/// The names of all the recordings, in order.
pub fn names() -> Vec<String> {
    let files = std::fs::read_dir(corpus::path("net")).expect("the net folder").flatten();
    let mut names: Vec<String> =
        files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".pcap")?.into())).collect();
    names.sort();
    assert_eq!(names.len(), 24);
    names
}

/// A recording, by its name.
pub fn open(name: &str) -> Capture {
    Capture::open(&corpus::path(&format!("net/{name}.pcap"))).expect("a capture")
}

/// The datagrams of a recording. Times count from the first.
pub fn frames(name: &str) -> Vec<Frame> {
    let mut start = None;
    let frames = open(name).map(|frame| frame.expect("a frame")).map(|frame| {
        let datagram = frame.datagram.expect("UDP");
        let time = frame.time.saturating_sub(*start.get_or_insert(frame.time));
        Frame { time, is_from_server: matches!(datagram.from.port(), 9000 | 9001), datagram: datagram.bytes }
    });
    frames.collect()
}

/// The messages of all recordings, as others decoded them.
pub fn messages() -> Vec<Value> {
    names().iter().flat_map(|name| corpus::json_lines(&format!("net/{name}.jsonl"))).collect()
}

/// The town in which they were made.
pub fn blocks() -> Arc<CollisionBlocks> {
    corpus::blocks("physics")
}

/// A recording of play with ACE's real content, by its name.
pub fn open_play(name: &str) -> Capture {
    Capture::open(&corpus::path(&format!("play/{name}.pcap"))).expect("a capture")
}

/// Such a recording at its start, on the dats that it was made with.
pub fn replay_of_play(name: &str) -> Replay {
    Replay::new(corpus::blocks("play/dats"), open_play(name), None).expect("a replay")
}

/// Each message of a capture, after the number of the frame that brought it.
pub fn hear(capture: Capture, order: MessageOrder) -> Vec<(u64, CapturedMessage)> {
    let mut tap = Tap::new(order);
    let mut heard = Vec::new();
    for frame in capture.map(|frame| frame.expect("a frame")) {
        let messages = tap.handle_datagram(frame.time, &frame.datagram.expect("UDP"));
        heard.extend(messages.into_iter().map(|message| (frame.number, message)));
    }
    heard
}

/// Plays a replay to its end.
pub fn play_out(mut replay: Replay) -> Game {
    while !replay.progress().is_over {
        replay.next_tick().expect("a tick");
    }
    replay.game
}
