//! A capture's message, with when it came and whom it is about.

use crate::triage::Entry;
use acdream_engine::capture::Decoded;
use acdream_engine::capture::analysis::Moment;
use acdream_engine::space::Guid;
use rustc_hash::FxHashMap;
use std::net::SocketAddr;

/// Past this many, whose player each client has is learnt anew.
const MOST_CLIENTS: usize = 1 << 16;

#[derive(Clone)]
pub(crate) struct Message {
    pub at: Moment,
    /// The client's own player, if the message is about that without naming it.
    pub player: Option<Guid>,
    pub decoded: Decoded,
}

impl Message {
    /// `players` has the player of each client, as far as its messages have shown.
    pub(super) fn find_player(&mut self, players: &mut FxHashMap<SocketAddr, Guid>) {
        if let Some(player) = self.decoded.own_player() {
            if players.len() == MOST_CLIENTS {
                players.clear();
            }
            players.insert(self.decoded.client, player);
        }
        if self.decoded.is_of_own_player() {
            self.player = players.get(&self.decoded.client).copied();
        }
    }

    /// Its frame stands for a line number, and its name for a tag. `text` is from [`Self::write_text`].
    pub(crate) fn entry<'a>(&self, text: &'a [u8]) -> Entry<'a> {
        Entry { line: self.at.frame, tag: self.decoded.name.as_bytes(), text, is_cut: false }
    }
}
