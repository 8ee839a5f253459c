//! The server on a clock that jumps to whenever it is next needed, with no sockets.

use super::Server;
use crate::driver::{Delivery, Seat, ServerAddress, Transport};
use crate::net::Transmit;
use rustc_hash::FxHashMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::{io, time::Duration};

/// Carries a runner's datagrams to a server in the same process.
pub struct Simulated {
    pub server: Server,
    now: Duration,
    addresses: Vec<Option<SocketAddr>>,
    seats: FxHashMap<SocketAddr, Seat>,
    issued: u32,
}

impl Simulated {
    pub fn new(server: Server) -> Self {
        Self { server, now: Duration::ZERO, addresses: Vec::new(), seats: FxHashMap::default(), issued: 0 }
    }
}

impl Transport for Simulated {
    fn now(&self) -> Duration {
        self.now
    }

    fn send(&mut self, seat: Seat, transmit: &Transmit) -> io::Result<()> {
        const FIRST_PORT: u16 = 0x8000;
        if transmit.from_new_socket {
            self.vacate(seat);
        }
        self.addresses.resize(self.addresses.len().max(seat.0 + 1), None);
        let from = *self.addresses[seat.0].get_or_insert_with(|| {
            self.issued += 1;
            let host = Ipv4Addr::from_bits(Ipv4Addr::LOCALHOST.to_bits() + self.issued / u32::from(FIRST_PORT));
            let address = (host, FIRST_PORT | self.issued as u16).into();
            self.seats.insert(address, seat);
            address
        });
        self.server.handle_datagram(transmit.port, from, &transmit.datagram, self.now);
        Ok(())
    }

    fn vacate(&mut self, seat: Seat) {
        if let Some(address) = self.addresses.get_mut(seat.0).and_then(Option::take) {
            self.seats.remove(&address);
        }
    }

    fn receive(&mut self, until: Duration, deliver: &mut dyn FnMut(Delivery<'_>)) {
        if until <= self.now {
            return;
        }
        self.now = until;
        self.server.tick(until);
        while let Some((from, to, datagram)) = self.server.poll_transmit() {
            if let Some(&seat) = self.seats.get(&to) {
                deliver(Delivery { seat, from, datagram: &datagram, now: until });
            }
        }
    }

    fn addresses(&self, seat: Seat) -> Option<(SocketAddr, SocketAddr)> {
        Some(((*self.addresses.get(seat.0)?)?, (Ipv4Addr::LOCALHOST, ServerAddress::USUAL_PORT).into()))
    }
}
