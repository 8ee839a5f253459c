//! Asking whether a server is there, without an account.

use super::sockets::{LARGEST_DATAGRAM, local_address_for};
use crate::net::{LoginRequest, Packet};
use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

const TRIES: usize = 3;
const TIMEOUT: Duration = Duration::from_millis(1500);

/// Gives the time that an answer took, or `None` if none came.
pub fn ping(server: SocketAddr) -> std::io::Result<Option<Duration>> {
    let login_request = LoginRequest::status_check().hide().ok();
    let datagram = Packet { login_request, ..Packet::default() }.seal(None).map_err(std::io::Error::other)?;
    let mut answer = [0; LARGEST_DATAGRAM];
    for _ in 0..TRIES {
        // From a new port each time, as ACE drops a handshake that is begun twice from one.
        let socket = UdpSocket::bind(local_address_for(server))?;
        let sent = Instant::now();
        socket.connect(server)?;
        socket.set_read_timeout(Some(TIMEOUT))?;
        socket.send(&datagram)?;
        if socket.recv(&mut answer).is_ok_and(|length| Packet::parse(&answer[..length]).is_ok()) {
            return Ok(Some(sent.elapsed()));
        }
    }
    Ok(None)
}
