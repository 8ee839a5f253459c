//! A whole message as a capture shows it, before it is decoded.

use super::{ConnectionNumber, Direction};
use std::net::SocketAddr;

/// The order in which a [`Tap`](super::Tap) yields messages.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MessageOrder {
    /// As each message's last piece was captured.
    Completion,
    /// As the receiver acts on them: by their numbers, or from retail's servers as they come but for events, which go
    /// by their stamps.
    Delivery,
}

/// A whole message that was found in a capture.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CapturedMessage {
    pub connection: ConnectionNumber,
    /// The client's address. Retail's client has connections to several servers from one.
    pub client: SocketAddr,
    pub direction: Direction,
    pub payload: Vec<u8>,
}
