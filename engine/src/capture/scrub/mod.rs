//! Makes a copy of a capture that is fit to publish.
//!
//! No byte is copied. Each message is decoded, changed and encoded again into a new packet, and one that holds text
//! for which there is no rule is left out. So what is not understood cannot leak.

mod pseudonyms;
mod rules;
mod writer;

pub use pseudonyms::KeptText;

use super::{Capture, CaptureError, CapturedMessage, Direction, Layout, Losses, Message, MessageOrder, Names, Tap};
use crate::space::Guid;
use crate::wire::{Node, Wire};
use pseudonyms::Pseudonyms;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Duration;
use writer::CopyWriter;

/// Of names, of ids and of clients, each.
const MOST_KNOWN: usize = 1_000_000;

/// Why a capture cannot be scrubbed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ScrubError {
    #[error("it has more than {MOST_KNOWN} names, characters or clients; split it")]
    TooMany,
    #[error(transparent)]
    Capture(#[from] CaptureError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// What became of a capture's messages.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Scrubbed {
    pub kept: u64,
    /// By the message's name.
    pub left_out: BTreeMap<&'static str, u64>,
    pub names_replaced: usize,
    /// What the original lacks. The copy does not show it.
    #[serde(skip)]
    pub losses: Losses,
}

/// Has read a capture once, to learn its names, and can write its copy.
pub struct Scrubber {
    pseudonyms: Pseudonyms,
    tally: Scrubbed,
}

impl Scrubber {
    /// Reads a whole capture, as a name may be used before anything shows whose it is.
    pub fn learn(mut capture: Capture, kept: KeptText) -> Result<Self, ScrubError> {
        let mut pseudonyms = Pseudonyms::new(kept);
        let mut tap = Tap::new(MessageOrder::Completion).keeping_packets();
        let mut has_game = false;
        for frame in &mut capture {
            let frame = frame?;
            let Some(datagram) = frame.datagram else { continue };
            for message in tap.handle_datagram(frame.time, &datagram) {
                has_game = true;
                if let Ok(mut message) = message.decode().message {
                    pseudonyms.learn(&mut message);
                }
            }
            for login in tap.take_packets().filter_map(|captured| captured.packet.login_request?.open().ok()) {
                pseudonyms.learn_account(&login.account);
            }
            if pseudonyms.most_known() > MOST_KNOWN {
                return Err(ScrubError::TooMany);
            }
        }
        if has_game {
            Ok(Self { pseudonyms, tally: Scrubbed::default() })
        } else {
            Err(capture.why_no_messages(&tap).into())
        }
    }

    /// Reads the same capture again, and writes its copy as a pcap file. Time in that counts from its first frame.
    pub fn write(mut self, mut capture: Capture, out: impl Write) -> Result<Scrubbed, ScrubError> {
        let mut copy = CopyWriter::new(out)?;
        let mut tap = Tap::new(MessageOrder::Delivery).keeping_packets();
        let mut start = None;
        let mut time = Duration::ZERO;
        for frame in &mut capture {
            let frame = frame?;
            time = frame.time.saturating_sub(*start.get_or_insert(frame.time));
            let Some(datagram) = frame.datagram else { continue };
            let mut has_written = false;
            for message in tap.handle_datagram(frame.time, &datagram) {
                has_written |= self.copy_message(time, message, &mut copy)?;
            }
            for packet in tap.take_packets() {
                copy.write_sign_of_life(time, &packet, has_written)?;
            }
            if self.pseudonyms.most_known().max(copy.client_count()) > MOST_KNOWN {
                return Err(ScrubError::TooMany);
            }
        }
        let losses = Losses::of(&capture, &tap);
        for message in tap.finish() {
            self.copy_message(time, message, &mut copy)?;
        }
        Ok(Scrubbed { names_replaced: self.pseudonyms.count(), losses, ..self.tally })
    }

    /// Says whether it was kept.
    fn copy_message(
        &mut self,
        time: Duration,
        heard: CapturedMessage,
        copy: &mut CopyWriter<impl Write>,
    ) -> io::Result<bool> {
        let decoded = heard.decode();
        let scrubbed = decoded.message.ok().and_then(|mut message| Some((self.scrub(&mut message)?, message)));
        let Some((payload, message)) = scrubbed else {
            *self.tally.left_out.entry(decoded.name).or_default() += 1;
            return Ok(false);
        };
        self.tally.kept += 1;
        copy.write_message(time, decoded.client, &message, &payload).map(|()| true)
    }

    /// The new bytes of a message. `None` if it must be left out.
    #[inline]
    fn scrub(&mut self, message: &mut Message) -> Option<Vec<u8>> {
        self.pseudonyms.apply(message)?;
        let (direction, mut payload) = match message {
            Message::Server(message) => (Direction::ToClient, message.to_bytes().ok()?),
            Message::Client(message) => (Direction::ToServer, message.to_bytes().ok()?),
        };
        // A character's id is as good as its name to anyone who has played on that server.
        let layout = Layout::of(direction, &payload, &Names::default());
        layout.message.ok()?;
        for row in layout.rows.iter().filter(|row| !matches!(row.field, "cell" | "cells")) {
            if let Some(Node::Id(id)) = row.value
                && Guid(id).is_player()
                && let Ok(bytes) = <&mut [u8; 4]>::try_from(payload.get_mut(row.bytes.clone())?)
            {
                *bytes = self.pseudonyms.id(Guid(id)).0.to_le_bytes();
            }
        }
        Some(payload)
    }
}
