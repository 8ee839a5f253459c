//! Traffic as packet captures: writing our own, reading anyone's, and finding the messages in them.

mod censor;
mod client;
mod decoding;
mod file;
mod flow;
mod ip;
mod link;
mod losses;
mod number_set;
mod reader;
mod recorder;
mod sequencer;
mod tap;

pub use decoding::Decoded;
pub use losses::Losses;
pub use reader::{Capture, CaptureError, CapturedFrame};
pub use recorder::Recorder;
pub use tap::{CapturedMessage, Direction, MessageOrder, Tap};

use std::net::SocketAddr;

/// One UDP datagram.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Datagram {
    pub from: SocketAddr,
    pub to: SocketAddr,
    pub bytes: Vec<u8>,
}
