//! Real sockets and the real clock around a [`Game`], or a capture in their place.

mod address;
#[cfg(feature = "cli")]
mod environment;
mod ping;
mod replay;
mod session;
mod transport;

pub use address::{AddressError, ServerAddress};
#[cfg(feature = "cli")]
pub use environment::{LoginError, live_server, password_for, test_account};
pub use ping::ping;
pub use replay::{Progress, Replay};
pub use session::{Session, Snapshot};
pub use transport::{Delivery, Seat, Sockets, Transport};

use crate::capture::Recorder;
use crate::game::{Ending, Game, TICK};
use crate::net::{Port, Transmit};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::{io, time::Duration};
use tokio::net::UdpSocket;
use tokio::time::{Instant, Interval, MissedTickBehavior};

/// Larger than any datagram that a server sends.
pub(crate) const LARGEST_DATAGRAM: usize = 2048;

/// A game on a socket. Call [`Self::next_tick`] in a loop, and use the game between calls.
pub struct Link {
    pub game: Game,
    server: SocketAddr,
    socket: UdpSocket,
    started: Instant,
    ticker: Interval,
    recorder: Option<Recorder>,
}

impl Link {
    /// The game's clock must have been started at zero.
    pub async fn open(game: Game, server: SocketAddr, recorder: Option<Recorder>) -> io::Result<Self> {
        let started = Instant::now();
        let mut ticker = tokio::time::interval_at(started, TICK);
        ticker.set_missed_tick_behavior(MissedTickBehavior::Skip);
        Ok(Self { game, server, socket: UdpSocket::bind(local_for(server)).await?, started, ticker, recorder })
    }

    pub fn now(&self) -> Duration {
        self.started.elapsed()
    }

    /// Takes in datagrams until a tick is due, runs it, and sends what comes of it.
    pub async fn next_tick(&mut self) {
        let mut buffer = [0; LARGEST_DATAGRAM];
        loop {
            tokio::select! {
                biased;
                _ = self.ticker.tick() => break,
                received = self.socket.recv_from(&mut buffer) => match received {
                    Ok((length, from)) if port_of(self.server, from).is_some() => {
                        self.record(|own| (from, own), &buffer[..length]);
                        self.game.handle_datagram(&buffer[..length], self.now());
                    }
                    // Windows reports an earlier send's "port unreachable" here. Silence is for the game to judge.
                    _ => {}
                },
            }
        }
        self.game.tick(self.now());
        while let Some(transmit) = self.game.poll_transmit() {
            if let Err(error) = self.send(transmit).await {
                self.game.end(Ending::Network(error.to_string()));
            }
        }
    }

    /// `route` gives the sender and the receiver, from our own address.
    fn record(&mut self, route: impl FnOnce(SocketAddr) -> (SocketAddr, SocketAddr), datagram: &[u8]) {
        if let Some(recorder) = &mut self.recorder
            && let Ok((from, to)) = self.socket.local_addr().map(route)
        {
            recorder.record(self.started.elapsed(), from, to, datagram);
        }
    }

    async fn send(&mut self, transmit: Transmit) -> io::Result<()> {
        if transmit.from_new_socket {
            self.socket = UdpSocket::bind(local_for(self.server)).await?;
        }
        let to = address_of(self.server, transmit.port);
        self.record(|own| (own, to), &transmit.datagram);
        // A send fails while a link is down or a buffer is full. That is loss, which the protocol mends.
        if let Err(error) = self.socket.send_to(&transmit.datagram, to).await {
            tracing::debug!("a datagram was not sent: {error}");
        }
        Ok(())
    }
}

pub(crate) fn address_of(server: SocketAddr, port: Port) -> SocketAddr {
    SocketAddr::new(server.ip(), server.port().wrapping_add(port as u16))
}

/// `None` for a stranger.
fn port_of(server: SocketAddr, from: SocketAddr) -> Option<Port> {
    [Port::First, Port::Second]
        .into_iter()
        .find(|port| (from.ip(), from.port()) == (server.ip(), address_of(server, *port).port()))
}

/// A socket for a server on loopback stays on loopback, so that no firewall asks about it.
fn local_for(server: SocketAddr) -> SocketAddr {
    let local: IpAddr = match (server.ip().is_loopback(), server.is_ipv4()) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => Ipv6Addr::LOCALHOST.into(),
        (false, true) => Ipv4Addr::UNSPECIFIED.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    };
    SocketAddr::new(local, 0)
}

/// A runtime on the calling thread.
pub fn runtime() -> io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()
}
