//! What a runner needs of the outside: a clock, and datagrams for many games.

use crate::net::{Port, Transmit};
use std::io;
use std::net::SocketAddr;
use std::time::Duration;

/// One game's place with a transport. They are numbered from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Seat(pub usize);

/// A datagram that has come from the server.
pub struct Delivery<'a> {
    pub seat: Seat,
    pub from: Port,
    pub datagram: &'a [u8],
    pub now: Duration,
}

/// Real sockets, or a server in simulated time.
pub trait Transport {
    /// The time since the transport was made.
    fn now(&self) -> Duration;
    /// A seat gets an address of its own with its first datagram.
    fn send(&mut self, seat: Seat, transmit: &Transmit) -> io::Result<()>;
    /// Gives a seat's address up, so that its next game has a new one.
    fn vacate(&mut self, seat: Seat);
    /// Hands over what has come, and what comes until a time.
    fn receive(&mut self, until: Duration, deliver: &mut dyn FnMut(Delivery<'_>));
    /// The seat's address, and the server's first.
    fn addresses(&self, seat: Seat) -> Option<(SocketAddr, SocketAddr)>;
}
