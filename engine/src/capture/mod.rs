//! Traffic as packet captures: writing our own, reading anyone's, and finding the messages in them.

pub mod analysis;
mod censor;
mod client;
mod decoding;
mod file;
mod flow;
mod ip;
mod layout;
mod link;
mod losses;
mod message;
mod naming;
mod number_set;
mod packet;
mod reader;
mod recorder;
mod scrub;
mod sequencer;
mod tap;

pub use decoding::{Decoded, Message};
pub use layout::{FieldRow, Layout};
pub use losses::Losses;
pub use message::{CapturedMessage, MessageOrder};
pub use naming::Names;
pub use packet::{CapturedPacket, ConnectionNumber, Direction, PacketState};
pub use reader::{Capture, CaptureError, CapturedFrame};
pub use recorder::Recorder;
pub use scrub::{KeptText, ScrubError, Scrubbed, Scrubber};
pub use tap::Tap;

use std::net::SocketAddr;

/// One UDP datagram.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Datagram {
    pub from: SocketAddr,
    pub to: SocketAddr,
    pub bytes: Vec<u8>,
}
