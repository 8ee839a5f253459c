//! The server on loopback sockets.

use super::{CharacterFile, Server, ServerError};
use crate::driver::{self, LARGEST_DATAGRAM};
use crate::net::Port;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, SystemTime};
use std::{io, thread::JoinHandle};
use tokio::{sync::oneshot, time::Instant};

const TICK: Duration = Duration::from_millis(10);
/// A program that hosts its own sandbox waits for the log-off before it quits, and should not take 6 s over that.
const HOSTED_LOG_OFF_TAKES: Duration = Duration::from_millis(200);
/// A program that is killed loses no more play than this.
const BETWEEN_SAVES: Duration = Duration::from_secs(5);
/// A swarm sends all that it has in one burst a tick. The system may grant less.
const RECEIVE_BUFFER: usize = 4 << 20;
/// How many free ports are tried for one with a free neighbour.
const PORT_TRIES: usize = 100;

/// Two neighbouring UDP ports on loopback, as ACE has them.
pub struct Listener {
    address: SocketAddr,
    sockets: [UdpSocket; 2],
}

impl Listener {
    /// Takes `port` and the next. With 0 it finds a free pair.
    pub fn bind(port: u16) -> Result<Self, ServerError> {
        let bind = || {
            let first = UdpSocket::bind((Ipv4Addr::LOCALHOST, port))?;
            driver::enlarge_receive_buffer(&first, RECEIVE_BUFFER);
            let address = first.local_addr()?;
            let next = address.port().checked_add(1).ok_or(io::ErrorKind::AddrNotAvailable)?;
            Ok(Self { address, sockets: [first, UdpSocket::bind((Ipv4Addr::LOCALHOST, next))?] })
        };
        let retries = if port == 0 { PORT_TRIES } else { 0 };
        let mut result = bind();
        for _ in 0..retries {
            if result.is_ok() {
                break;
            }
            result = bind();
        }
        result.map_err(|cause| ServerError::Listen { port, cause })
    }

    /// The first of the two ports, which a client logs in to.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Runs until it is dropped.
    pub async fn serve(self, mut server: Server) -> io::Result<()> {
        self.run(&mut server, |_| {}).await
    }

    async fn run(self, server: &mut Server, mut after_tick: impl FnMut(&mut Server)) -> io::Result<()> {
        let [first, second] = self
            .sockets
            .map(|socket| socket.set_nonblocking(true).and_then(|()| tokio::net::UdpSocket::from_std(socket)));
        let sockets = [first?, second?];
        let started = Instant::now();
        let mut ticker = tokio::time::interval(TICK);
        ticker.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Skip);
        let mut first = [0; LARGEST_DATAGRAM];
        let mut second = [0; LARGEST_DATAGRAM];
        loop {
            let (port, received, buffer) = tokio::select! {
                received = sockets[0].recv_from(&mut first) => (Port::First, received, &first),
                received = sockets[1].recv_from(&mut second) => (Port::Second, received, &second),
                _ = ticker.tick() => {
                    server.tick(started.elapsed());
                    after_tick(server);
                    while let Some((port, to, datagram)) = server.poll_transmit() {
                        // A datagram that cannot be sent is lost, like any other.
                        let _ = sockets[port as usize].send_to(&datagram, to).await;
                    }
                    continue;
                }
            };
            if let Ok((length, from)) = received {
                server.handle_datagram(port, from, &buffer[..length], started.elapsed());
            }
        }
    }

    /// Serves on a thread of its own. The characters are kept in `file` as they play, and when the server stops.
    pub fn host(self, mut server: Server, mut file: Option<CharacterFile>) -> io::Result<Hosted> {
        server.accounts.log_off_takes = HOSTED_LOG_OFF_TAKES;
        let address = self.address;
        let runtime = driver::runtime()?;
        let (stop, stopped) = oneshot::channel::<()>();
        let run = async move {
            let mut saved_at = Instant::now();
            let mut has_failed = false;
            let save_when_due = |server: &mut Server| {
                let Some(file) = file.as_mut().filter(|_| saved_at.elapsed() >= BETWEEN_SAVES) else { return };
                saved_at = Instant::now();
                let failure = server.save(file, SystemTime::now()).err();
                if let Some(error) = failure.as_ref().filter(|_| !has_failed) {
                    tracing::warn!("{error}");
                    server.world.announce("Your character cannot be saved. The log says why.".into());
                }
                has_failed = failure.is_some();
            };
            tokio::select! {
                Err(error) = self.run(&mut server, save_when_due) => tracing::error!("the sandbox server stopped: {error}"),
                _ = stopped => {}
            }
            if let Some(Err(error)) = file.as_mut().map(|file| server.save(file, SystemTime::now())) {
                crate::files::note_loss(error);
            }
        };
        let thread = std::thread::Builder::new().name("sandbox".into()).spawn(move || runtime.block_on(run))?;
        Ok(Hosted { address, running: Some((stop, thread)) })
    }
}

/// A server that stops when this is dropped.
pub struct Hosted {
    address: SocketAddr,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Hosted {
    /// The first of the two ports, which a client logs in to.
    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

impl Drop for Hosted {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}
