//! A packet as a capture shows it, for those who look at the transport and not at the messages.

use crate::net::Packet;
use std::{fmt, net::SocketAddr};

/// Which way a packet or a message went.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub enum Direction {
    #[serde(rename = "c2s")]
    ToServer,
    #[serde(rename = "s2c")]
    ToClient,
}

impl Direction {
    /// `c2s` or `s2c`.
    pub fn name(self) -> &'static str {
        match self {
            Self::ToServer => "c2s",
            Self::ToClient => "s2c",
        }
    }

    pub(super) fn opposite(self) -> Self {
        match self {
            Self::ToServer => Self::ToClient,
            Self::ToClient => Self::ToServer,
        }
    }
}

/// Which of a capture's connections, each between one client and one server. They count from 1, as they first appear.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct ConnectionNumber(pub u32);

impl fmt::Display for ConnectionNumber {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl std::str::FromStr for ConnectionNumber {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = text.parse().ok().filter(|number| *number > 0);
        number.map(Self).ok_or("expected a number from 1, as `logscope report` lists them")
    }
}

/// How a packet stands to those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PacketState {
    New,
    /// Its number has been seen before.
    Repeat,
    /// Its checksum fits none of its sender's keys.
    WrongKey,
    /// It is malformed, or has a wrong checksum that needs no key.
    Damaged,
    /// Only its start was captured.
    Cut,
}

/// One of the game's packets in a capture.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct CapturedPacket {
    /// `None` for one with no number, to or from a server with which the client has no connection.
    pub connection: Option<ConnectionNumber>,
    pub client: SocketAddr,
    pub server: SocketAddr,
    pub direction: Direction,
    pub state: PacketState,
    /// In bytes, without UDP's header.
    pub size: usize,
    /// Of one that is damaged or cut, only the number and the flags. Its fragments may hold passwords.
    pub packet: Packet,
}
