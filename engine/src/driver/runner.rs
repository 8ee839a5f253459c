//! The loop: take in datagrams, tick every game, send what they have to say, and let the work go on.

use super::sockets::address_of;
use super::{Bot, BotPool, Delivery, Failure, Seat, Task, Transport, poll_once};
use crate::capture::Recorder;
use crate::game::{Ending, Game, TICK};
use crate::net::Transmit;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Poll;
use std::time::Duration;

/// Datagrams are taken in after this many bots' ticks too, so that a long tick adds little to their round trips.
const BOTS_BETWEEN_RECEIVES: usize = 128;
const RECORDED_SEAT: Seat = Seat(0);

/// How well a runner has kept time.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct TickCounts {
    /// All that have been due.
    pub total: u64,
    /// Those that were not done when the next was due, and those that were skipped for it.
    pub late: u64,
}

/// Ticks a pool of bots over a transport.
pub struct Runner<T: Transport + ?Sized> {
    pub pool: BotPool,
    pub transport: Box<T>,
    /// Set it, as on Ctrl+C, to make [`Self::run`] give up.
    pub interrupt: Arc<AtomicBool>,
    /// For the first bot's traffic.
    pub recorder: Option<Recorder>,
    /// Work that goes on after each [`Self::tick`], whatever else is being run, such as plugins.
    pub companions: Vec<Task<()>>,
    ticks: TickCounts,
    /// By seat.
    arrivals: Vec<Arrivals>,
    ticked_since_receive: usize,
}

/// What has come for a seat since its last tick. It waits for the next, so that a swarm fetches each bot from memory
/// only once in a tick.
#[derive(Default)]
struct Arrivals {
    /// One after another.
    bytes: Vec<u8>,
    /// Each datagram's length, and when it came.
    datagrams: Vec<(usize, Duration)>,
    /// The count of ticks at which the seat was last ticked.
    ticked_at: u64,
}

impl Arrivals {
    /// A login or a town needs far more room than play does, and should not keep it.
    const ROOM_KEPT: usize = 2048;

    fn hand_to(&mut self, game: &mut Game) {
        let mut rest = self.bytes.as_slice();
        for (length, came_at) in self.datagrams.drain(..) {
            let (datagram, later) = rest.split_at(length);
            game.handle_datagram(datagram, came_at);
            rest = later;
        }
        self.bytes.clear();
        self.bytes.shrink_to(Self::ROOM_KEPT);
    }
}

impl<T: Transport + ?Sized> Runner<T> {
    /// The pool may be empty, as bots can be added at any time.
    pub fn new(pool: BotPool, transport: Box<T>) -> Self {
        Self {
            pool,
            transport,
            interrupt: Arc::default(),
            recorder: None,
            companions: Vec::new(),
            ticks: TickCounts::default(),
            arrivals: Vec::new(),
            ticked_since_receive: 0,
        }
    }

    /// Whether [`Self::interrupt`] has been set.
    pub fn is_interrupted(&self) -> bool {
        self.interrupt.load(Ordering::Relaxed)
    }

    /// How well it has kept time so far.
    pub fn ticks(&self) -> TickCounts {
        self.ticks
    }

    /// Ticks until the work is done. `None` if it is interrupted first.
    pub fn run<R>(&mut self, work: impl Future<Output = R>) -> Option<R> {
        let mut work = pin!(work);
        while !self.is_interrupted() {
            if let Poll::Ready(result) = poll_once(work.as_mut()) {
                return Some(result);
            }
            self.tick();
        }
        None
    }

    /// Logs every bot out, and waits for the server to agree. Fails as the first does that was still in the game, and
    /// did not leave it so.
    pub fn log_out_all(&mut self) -> Result<(), Failure> {
        self.companions.clear();
        self.pool.shared.spawned.take();
        let bots = self.pool.bots.borrow().clone();
        let leaving: Vec<&Bot> = bots.iter().filter(|bot| bot.ending().is_none()).collect();
        for bot in &bots {
            bot.begin_log_out();
        }
        while bots.iter().any(|bot| bot.ending().is_none()) {
            self.tick();
        }
        self.tick();
        for bot in &bots {
            bot.state_mut().report_repeats(Duration::MAX);
        }
        self.pool.shared.dats.flush();
        leaving.into_iter().try_for_each(Bot::check_not_lost)
    }

    /// Waits until a tick is due, and runs it.
    pub fn tick(&mut self) {
        self.wait_for_tick();
        self.finish_tick();
    }

    /// Ticks the bots that have not had this tick yet, and lets the companions go on.
    pub fn finish_tick(&mut self) {
        self.tick_games();
        self.companions.extend(self.pool.shared.spawned.take());
        self.companions.retain_mut(|task| poll_once(task.as_mut()).is_pending());
    }

    /// Takes in datagrams until a tick is due. With [`Self::tick_bot`] and [`Self::finish_tick`], this is [`Self::tick`]
    /// in steps, so that a bot's work can be done while the processor still has that bot in its caches.
    pub fn wait_for_tick(&mut self) {
        let overdue = self.transport.now().saturating_sub(self.pool.now());
        let missed = (overdue.as_nanos() / TICK.as_nanos()) as u32;
        // A tick that is late runs at once, and the games make up for those that were skipped.
        let due = self.pool.now() + TICK * missed.max(1);
        self.ticks.total += u64::from(missed.max(1));
        self.ticks.late += u64::from(missed);
        self.receive(due);
        self.pool.shared.begin_tick(due);
    }

    /// Gives one bot its part of this tick, ahead of the rest.
    pub fn tick_bot(&mut self, bot: &Bot) {
        let seat = bot.0.borrow().seat;
        if let Some(seat) = seat {
            self.tick_game(seat);
        }
    }

    pub(super) fn tick_games(&mut self) {
        let count = self.pool.bots.borrow().len();
        for seat in 0..count {
            self.tick_game(Seat(seat));
        }
    }

    fn receive(&mut self, until: Duration) {
        self.ticked_since_receive = 0;
        let addresses = self.recorder.as_ref().and_then(|_| self.transport.addresses(RECORDED_SEAT));
        self.transport.receive(until, &mut |Delivery { seat, from, datagram, now }| {
            if let (RECORDED_SEAT, Some(recorder), Some((own, server))) = (seat, &mut self.recorder, addresses) {
                recorder.record(now, address_of(server, from), own, datagram);
            }
            if let Some(arrivals) = self.arrivals.get_mut(seat.0) {
                arrivals.bytes.extend_from_slice(datagram);
                arrivals.datagrams.push((datagram.len(), now));
            }
        });
    }

    /// Does nothing for a seat that has had this tick.
    fn tick_game(&mut self, seat: Seat) {
        if self.arrivals.len() <= seat.0 {
            self.arrivals.resize_with(seat.0 + 1, Arrivals::default);
        }
        if std::mem::replace(&mut self.arrivals[seat.0].ticked_at, self.ticks.total) == self.ticks.total {
            return;
        }
        self.ticked_since_receive += 1;
        if self.ticked_since_receive >= BOTS_BETWEEN_RECEIVES {
            self.receive(self.pool.now());
        }
        let bot = self.pool.bots.borrow()[seat.0].clone();
        let mut state = bot.state_mut();
        self.arrivals[seat.0].hand_to(&mut state.game);
        if seat != RECORDED_SEAT && state.leave_seat_if_over() {
            self.transport.vacate(seat);
            self.pool.shared.free_seats.borrow_mut().push(seat);
        }
        if state.reconnect_if_due() {
            self.transport.vacate(seat);
        }
        state.tick(self.transport.now());
        while let Some(transmit) = state.game.poll_transmit() {
            match self.transport.send(seat, &transmit) {
                Ok(()) => self.record_sent(seat, &transmit),
                Err(error) => state.game.end(Ending::Network(error.to_string())),
            }
        }
    }

    fn record_sent(&mut self, seat: Seat, transmit: &Transmit) {
        if let (RECORDED_SEAT, Some(recorder)) = (seat, &mut self.recorder)
            && let Some((own, server)) = self.transport.addresses(seat)
        {
            recorder.record(self.transport.now(), own, address_of(server, transmit.port), &transmit.datagram);
        }
    }
}
