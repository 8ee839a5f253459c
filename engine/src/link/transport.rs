//! Time and datagrams for many games on one thread.

use super::{LARGEST_DATAGRAM, address_of, local_for, port_of};
use crate::net::{Port, Transmit};
use mio::{Events, Interest, Poll, Token, net::UdpSocket};
use std::time::{Duration, Instant};
use std::{io, net::SocketAddr};

/// One game's place with a carrier. They are numbered from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Seat(pub usize);

pub struct Delivery<'a> {
    pub seat: Seat,
    pub from: Port,
    pub datagram: &'a [u8],
    pub now: Duration,
}

pub trait Transport {
    fn now(&self) -> Duration;

    /// A seat gets an address of its own with its first datagram.
    fn send(&mut self, seat: Seat, transmit: &Transmit) -> io::Result<()>;

    /// Gives a seat's address up, so that its next game has a new one.
    fn vacate(&mut self, seat: Seat);

    /// Hands over what has come, and what comes until a time.
    fn receive(&mut self, until: Duration, deliver: &mut dyn FnMut(Delivery<'_>));

    /// The seat's and the server's.
    fn addresses(&self, seat: Seat) -> Option<(SocketAddr, SocketAddr)>;
}

/// The real clock, and a socket for each seat, as a server tells its clients apart by their ports.
pub struct Sockets {
    server: SocketAddr,
    started: Instant,
    poll: Poll,
    events: Events,
    sockets: Vec<Option<UdpSocket>>,
}

impl Sockets {
    pub fn new(server: SocketAddr) -> io::Result<Self> {
        // The usual limit of 1,024 open files is only a default. Past the real one, a send says so.
        let _ = rlimit::increase_nofile_limit(1 << 16);
        let (poll, events) = (Poll::new()?, Events::with_capacity(1024));
        Ok(Self { server, started: Instant::now(), poll, events, sockets: Vec::new() })
    }

    fn socket(&mut self, seat: Seat) -> io::Result<&UdpSocket> {
        self.sockets.resize_with(self.sockets.len().max(seat.0 + 1), || None);
        match &mut self.sockets[seat.0] {
            Some(socket) => Ok(socket),
            vacant => {
                let mut socket = UdpSocket::bind(local_for(self.server))?;
                self.poll.registry().register(&mut socket, Token(seat.0), Interest::READABLE)?;
                Ok(vacant.insert(socket))
            }
        }
    }
}

impl Transport for Sockets {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn send(&mut self, seat: Seat, transmit: &Transmit) -> io::Result<()> {
        if transmit.from_new_socket {
            self.vacate(seat);
        }
        let to = address_of(self.server, transmit.port);
        // A send fails while a link is down or a buffer is full. That is loss, which the protocol mends.
        let _ = self.socket(seat)?.send_to(&transmit.datagram, to);
        Ok(())
    }

    fn vacate(&mut self, seat: Seat) {
        if let Some(mut socket) = self.sockets.get_mut(seat.0).and_then(Option::take) {
            let _ = self.poll.registry().deregister(&mut socket);
        }
    }

    fn receive(&mut self, until: Duration, deliver: &mut dyn FnMut(Delivery<'_>)) {
        /// More than a socket's buffer holds, so that only a flood is cut short.
        const MOST_AT_ONCE: usize = 4096;
        let mut buffer = [0; LARGEST_DATAGRAM];
        loop {
            let patience = until.saturating_sub(self.now());
            // A signal ends the wait early, with no events.
            let _ = self.poll.poll(&mut self.events, Some(patience));
            for seat in self.events.iter().map(|event| Seat(event.token().0)) {
                let Some(Some(socket)) = self.sockets.get(seat.0) else { continue };
                for _ in 0..MOST_AT_ONCE {
                    match socket.recv_from(&mut buffer).map(|(length, from)| (length, port_of(self.server, from))) {
                        Ok((length, Some(from))) => {
                            deliver(Delivery { seat, from, datagram: &buffer[..length], now: self.started.elapsed() })
                        }
                        Err(error) if error.kind() == io::ErrorKind::WouldBlock => break,
                        // Windows reports an earlier send's "port unreachable" here. Silence is for the game to judge.
                        _ => {}
                    }
                }
            }
            if self.now() >= until {
                return;
            }
        }
    }

    fn addresses(&self, seat: Seat) -> Option<(SocketAddr, SocketAddr)> {
        Some((self.sockets.get(seat.0)?.as_ref()?.local_addr().ok()?, self.server))
    }
}
