//! A capture, whose datagrams go to a connection and to a replayed game. Keys go unchecked without a handshake.
#![no_main]

use acdream_engine::capture::Capture;
use acdream_engine::driver::Replay;
use acdream_engine::net::{Connection, Credentials};
use acdream_fuzz::BLOCKS;
use std::{io::Cursor, time::Duration};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let open = || Capture::new(Cursor::new(bytes.to_vec()));
    let mut connection = Connection::new(Credentials::new("a", String::from("b").into()).unwrap(), Duration::ZERO);
    for frame in open().into_iter().flatten().flatten() {
        let now = Duration::from_millis(frame.number * 100);
        if let Some(datagram) = &frame.datagram {
            connection.handle_datagram(&datagram.bytes, now);
        }
        connection.tick(now);
    }
    let Ok(mut replay) = open().and_then(|capture| Replay::new(BLOCKS.clone(), capture, None)) else { return };
    while !replay.progress().is_over && replay.progress().time.as_secs() < 30 && replay.next_tick().is_ok() {}
    replay.game.world().render_snapshot();
});
