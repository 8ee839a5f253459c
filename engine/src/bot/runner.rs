//! The loop: take in datagrams, tick every game, send what they have to say, and let the work go on.

use super::BotPool;
use crate::capture::Recorder;
use crate::game::{Ending, TICK};
use crate::link::{Delivery, Seat, Transport, address_of};
use crate::nav::Effort;
use crate::net::Port;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Waker};
use std::{pin::pin, time::Duration};

/// Datagrams are taken in after this many bots' ticks too, so that a long tick adds little to their round trips.
const BOTS_AT_A_STRETCH: usize = 128;

pub struct Runner<C: Transport + ?Sized> {
    pub pool: BotPool,
    pub transport: Box<C>,
    /// Set it, as on Ctrl+C, to make [`Self::run`] give up.
    pub interrupt: Arc<AtomicBool>,
    /// For the first bot's traffic.
    pub recorder: Option<Recorder>,
    pub(super) ticks: u64,
    /// Those that were not done when the next was due, and those that were skipped for it.
    pub(super) late_ticks: u64,
}

impl<C: Transport + ?Sized> Runner<C> {
    pub fn new(pool: BotPool, transport: Box<C>) -> Self {
        Self { pool, transport, interrupt: Arc::default(), recorder: None, ticks: 0, late_ticks: 0 }
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupt.load(Ordering::Relaxed)
    }

    /// Ticks until the work is done. `None` if it is interrupted first.
    pub fn run<T>(&mut self, work: impl Future<Output = T>) -> Option<T> {
        let mut work = pin!(work);
        while !self.is_interrupted() {
            if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                return Some(result);
            }
            self.tick();
        }
        None
    }

    /// Logs every bot out, and waits for the server to agree.
    pub fn dismiss(&mut self) {
        let bots = self.pool.bots.borrow().clone();
        bots.iter().for_each(|bot| bot.life_mut().retire());
        while bots.iter().any(|bot| bot.ending().is_none()) {
            self.tick();
        }
        self.tick();
        bots.iter().for_each(|bot| bot.life_mut().report_counts(Duration::MAX));
    }

    pub fn tick(&mut self) {
        let overdue = self.transport.now().saturating_sub(self.pool.now());
        let missed = (overdue.as_nanos() / TICK.as_nanos()) as u32;
        // A tick that is late runs at once, and the games make up for those that were skipped.
        let due = self.pool.now() + TICK * missed.max(1);
        (self.ticks, self.late_ticks) = (self.ticks + u64::from(missed.max(1)), self.late_ticks + u64::from(missed));
        self.receive(due);
        self.pool.commons.now.set(due);
        self.pool.commons.effort.set(Effort::A_TICK);
        let count = self.pool.bots.borrow().len();
        for seat in 0..count {
            if seat % BOTS_AT_A_STRETCH == BOTS_AT_A_STRETCH - 1 {
                self.receive(due);
            }
            self.tick_bot(Seat(seat));
        }
    }

    fn receive(&mut self, until: Duration) {
        let (bots, addresses) =
            (self.pool.bots.borrow(), self.recorder.as_ref().and_then(|_| self.transport.addresses(Seat(0))));
        self.transport.receive(until, &mut |Delivery { seat, from, datagram, now }| {
            if let (Seat(0), Some(recorder), Some((own, server))) = (seat, &mut self.recorder, addresses) {
                recorder.record(now, address_of(server, from), own, datagram);
            }
            bots[seat.0].life_mut().game.handle_datagram(datagram, now);
        });
    }

    fn tick_bot(&mut self, seat: Seat) {
        let bot = self.pool.bots.borrow()[seat.0].clone();
        let (mut life, now) = (bot.life_mut(), self.transport.now());
        if life.reconnect_if_due() {
            self.transport.vacate(seat);
        }
        life.tick(now);
        while let Some(transmit) = life.game.poll_transmit() {
            match self.transport.send(seat, &transmit) {
                Ok(()) => self.record_sent(seat, transmit.port, &transmit.datagram),
                Err(error) => life.game.end(Ending::Network(error.to_string())),
            }
        }
    }

    fn record_sent(&mut self, seat: Seat, port: Port, datagram: &[u8]) {
        if let (Seat(0), Some(recorder)) = (seat, &mut self.recorder)
            && let Some((own, server)) = self.transport.addresses(seat)
        {
            recorder.record(self.transport.now(), own, address_of(server, port), datagram);
        }
    }
}
