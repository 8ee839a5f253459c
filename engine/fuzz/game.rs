//! Messages that a game overhears, a server's patches among them. Each is a line `<` if it is the server's or `>` if it
//! is the client's, and then its bytes.
#![no_main]

use acdream_engine::game::{Examination, Game, TICK};
use acdream_fuzz::{BLOCKS, server};
use std::sync::Once;

/// Splits off the first message, and says whether it is the server's.
fn first_message(bytes: &[u8]) -> Option<(bool, &[u8], &[u8])> {
    let is_mark = |bytes: &[u8]| bytes == b"\n<\n" || bytes == b"\n>\n";
    let (mark, rest) = bytes.split_first_chunk::<3>()?;
    let (message, rest) = rest.split_at(rest.windows(3).position(is_mark).unwrap_or(rest.len()));
    Some((mark[1] == b'<', message, rest))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    static TOWN_IS_BUILT: Once = Once::new();
    TOWN_IS_BUILT.call_once(|| drop(server()));

    let mut game = Game::spectating(BLOCKS.clone());
    let mut now = TICK;
    let mut bytes = bytes;
    while let Some((is_servers, message, rest)) = first_message(bytes) {
        bytes = rest;
        if is_servers {
            game.overhear_server(message);
        } else {
            game.overhear_client(message);
        }
        now += TICK;
        game.tick(now);
        while let Some(event) = game.poll_event() {
            drop(event.to_string());
        }
    }
    game.render_snapshot();
    let state = game.state();
    for appraisal in state.objects.iter().filter_map(|object| object.appraisal()) {
        Examination::of(appraisal, state).summary();
    }
});
