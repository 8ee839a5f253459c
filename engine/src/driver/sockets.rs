//! The real clock, and a socket for each seat, as a server tells its clients apart by their ports.

use super::{Delivery, Seat, Transport};
use crate::net::{Port, Transmit};
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};
use std::time::Duration;
use tokio::io::ReadBuf;
use tokio::net::UdpSocket;
use tokio::runtime::Runtime;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::Instant;

/// Larger than any datagram that a server sends.
pub(crate) const LARGEST_DATAGRAM: usize = 2048;
/// More than a socket's buffer holds, so that only a flood is cut short.
const MOST_AT_ONCE: usize = 4096;
/// A server sends a whole town at once, and we load models between reads. The system may grant less.
const RECEIVE_BUFFER: usize = 2 << 20;
/// The usual limit of 1,024 open files is only a default. Past the real one, a send says so.
const FILES_WANTED: u64 = 1 << 16;

/// A tokio runtime on the calling thread.
pub fn runtime() -> io::Result<Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()
}

/// A socket whose buffer stays as it is only loses more in a burst.
pub(crate) fn enlarge_receive_buffer<'a>(socket: impl Into<socket2::SockRef<'a>>, bytes: usize) {
    if let Err(error) = socket.into().set_recv_buffer_size(bytes) {
        tracing::debug!("the receive buffer was not enlarged: {error}");
    }
}

/// The transport to a real server.
pub struct Sockets {
    server: SocketAddr,
    started: Instant,
    seats: Vec<Option<SeatSocket>>,
    /// The seats whose sockets may have something to read. Only these are looked at.
    ready: UnboundedReceiver<Seat>,
    ready_sender: UnboundedSender<Seat>,
    runtime: Runtime,
}

struct SeatSocket {
    socket: UdpSocket,
    waker: Waker,
}

/// Wakes by naming its seat as ready.
struct SeatWaker {
    seat: Seat,
    ready: UnboundedSender<Seat>,
}

impl Wake for SeatWaker {
    fn wake(self: Arc<Self>) {
        let _ = self.ready.send(self.seat);
    }
}

impl Sockets {
    /// Opens no socket until there is something to send.
    pub fn new(server: SocketAddr) -> io::Result<Self> {
        let _ = rlimit::increase_nofile_limit(FILES_WANTED);
        #[cfg(windows)]
        super::timers::ask_for_fine_timers();
        let (ready_sender, ready) = unbounded_channel();
        Ok(Self { server, started: Instant::now(), seats: Vec::new(), ready, ready_sender, runtime: runtime()? })
    }

    fn socket(&mut self, seat: Seat) -> io::Result<&UdpSocket> {
        self.seats.resize_with(self.seats.len().max(seat.0 + 1), || None);
        match &mut self.seats[seat.0] {
            Some(open) => Ok(&open.socket),
            vacant => {
                let socket = self.runtime.block_on(async {
                    let socket = UdpSocket::bind(local_address_for(self.server)).await?;
                    enlarge_receive_buffer(&socket, RECEIVE_BUFFER);
                    // Until tokio has seen this, it would not even try to send.
                    socket.writable().await.map(|()| socket)
                })?;
                let waker = Waker::from(Arc::new(SeatWaker { seat, ready: self.ready_sender.clone() }));
                waker.wake_by_ref();
                Ok(&vacant.insert(SeatSocket { socket, waker }).socket)
            }
        }
    }
}

impl SeatSocket {
    /// Reads until there is nothing more, which leaves the waker waiting for the next datagram.
    fn drain(&self, buffer: &mut [u8], mut deliver: impl FnMut(SocketAddr, &[u8])) {
        let mut context = Context::from_waker(&self.waker);
        for _ in 0..MOST_AT_ONCE {
            let mut filled = ReadBuf::new(buffer);
            match self.socket.poll_recv_from(&mut context, &mut filled) {
                Poll::Ready(Ok(from)) => deliver(from, filled.filled()),
                // Windows reports an earlier send's "port unreachable" here. Silence is for the game to judge.
                Poll::Ready(Err(_)) => {}
                Poll::Pending => return,
            }
        }
        self.waker.wake_by_ref();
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
        if let Err(error) = self.socket(seat)?.try_send_to(&transmit.datagram, to) {
            tracing::debug!("a datagram was not sent: {error}");
        }
        Ok(())
    }

    fn vacate(&mut self, seat: Seat) {
        if let Some(open) = self.seats.get_mut(seat.0) {
            *open = None;
        }
    }

    fn receive(&mut self, until: Duration, deliver: &mut dyn FnMut(Delivery<'_>)) {
        let Self { server, started, seats, ready, runtime, .. } = self;
        let mut buffer = [0; LARGEST_DATAGRAM];
        let mut drain = |seat: Seat| {
            let Some(Some(open)) = seats.get(seat.0) else { return };
            open.drain(&mut buffer, |sender, datagram| {
                if let Some(from) = port_of(*server, sender) {
                    deliver(Delivery { seat, from, datagram, now: started.elapsed() });
                }
            });
        };
        let deadline = *started + until;
        let receive = async {
            if Instant::now() >= deadline {
                // This lets tokio look at the sockets once, without waiting.
                tokio::task::yield_now().await;
            } else {
                let mut timer = pin!(tokio::time::sleep_until(deadline));
                while Instant::now() < deadline {
                    tokio::select! {
                        Some(seat) = ready.recv() => drain(seat),
                        () = &mut timer => break,
                    }
                }
            }
            for _ in 0..ready.len() {
                if let Ok(seat) = ready.try_recv() {
                    drain(seat);
                }
            }
        };
        // There is no other task to be fair to.
        runtime.block_on(tokio::task::coop::unconstrained(receive));
    }

    fn addresses(&self, seat: Seat) -> Option<(SocketAddr, SocketAddr)> {
        let open = self.seats.get(seat.0)?.as_ref()?;
        Some((open.socket.local_addr().ok()?, self.server))
    }
}

pub(super) fn address_of(server: SocketAddr, port: Port) -> SocketAddr {
    SocketAddr::new(server.ip(), server.port().wrapping_add(port as u16))
}

/// `None` for a stranger.
fn port_of(server: SocketAddr, sender: SocketAddr) -> Option<Port> {
    let is_sender = |port: &Port| sender.ip() == server.ip() && sender.port() == address_of(server, *port).port();
    [Port::First, Port::Second].into_iter().find(is_sender)
}

/// A socket for a server on loopback stays on loopback, so that no firewall asks about it.
pub(super) fn local_address_for(server: SocketAddr) -> SocketAddr {
    let local: IpAddr = match (server.ip().is_loopback(), server.is_ipv4()) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => Ipv6Addr::LOCALHOST.into(),
        (false, true) => Ipv4Addr::UNSPECIFIED.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    };
    SocketAddr::new(local, 0)
}

#[test]
fn a_seat_has_a_larger_receive_buffer_than_a_socket_is_given() {
    let plain = std::net::UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let usual = socket2::SockRef::from(&plain).recv_buffer_size().unwrap();
    let mut sockets = Sockets::new(plain.local_addr().unwrap()).unwrap();
    let ours = socket2::SockRef::from(sockets.socket(Seat(0)).unwrap()).recv_buffer_size().unwrap();
    assert!(ours > usual || ours >= RECEIVE_BUFFER, "{ours} against {usual}");
}
