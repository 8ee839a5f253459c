//! Chooses the most urgent work, breaks off what is less so, and rests a part that keeps failing.

use super::parts::PARTS;
use super::work::Work;
use super::{Macro, Status};
use crate::driver::{Declaration, Failure, Subscription, poll_once};
use crate::game::Event;
use crate::game::{CommandError, EventKind, RunningPlugin, TICK};
use crate::script::Result;
use std::task::Poll;
use std::time::Duration;

/// How often the parts are asked while none has just finished. VirindiTank asks as often.
const LOOK_EVERY: Duration = Duration::from_millis(300);
/// A part rests this long after one failure, and twice as long after each further one.
const SHORTEST_REST: Duration = Duration::from_millis(250);
const LONGEST_REST: Duration = Duration::from_mins(1);
/// The player is told once a part has failed this often in a row.
const FAILURES_WORTH_TELLING: u32 = 4;

/// Work that is done at once, and is then offered again unchanged this often, is getting nowhere.
const MOST_REPEATS: u32 = 30;

/// The events that [`Macro::hear`] is given.
const HEARD: [EventKind; 8] = {
    use EventKind::*;
    [Arrived, Chat, Damage, Died, Evade, Inventory, Kill, Object]
};

#[derive(Clone, Copy, Default)]
struct Failures {
    in_a_row: u32,
    rests_until: Duration,
}

struct Current {
    /// An index into [`PARTS`].
    part: usize,
    work: Work,
    began: Duration,
}

pub(super) struct Scheduler {
    player: Macro,
    events: Subscription,
    current: Option<Current>,
    /// One for each part.
    failures: Vec<Failures>,
    next_look: Duration,
    /// The last work that was done at once, and how often in a row.
    repeats: (Status, u32),
    was_running: bool,
    /// There is one while the macro runs, and from any work until it is next stopped, for a server that asks what plays the character.
    declaration: Option<Declaration>,
}

impl Scheduler {
    pub(super) fn new(player: Macro) -> Self {
        let failures = vec![Failures::default(); PARTS.len()];
        let events = player.bot().subscribe(HEARD.into());
        Self {
            player,
            events,
            current: None,
            failures,
            next_look: Duration::ZERO,
            repeats: Default::default(),
            was_running: false,
            declaration: None,
        }
    }

    pub(super) fn tick(&mut self) {
        while let Some(event) = self.events.take() {
            self.player.hear(&event);
        }
        self.follow_switch();
        if let Some(why) = self.hindrance() {
            self.end_work();
            return self.show_idle(why);
        }
        self.advance();
        let now = self.player.bot().now();
        if now >= self.next_look && self.player.bot().is_ready() {
            self.next_look = now + LOOK_EVERY;
            self.player.note_own_weapon();
            self.look_for_work(now);
        }
    }

    /// Begins afresh when the macro has been started or stopped.
    fn follow_switch(&mut self) {
        if self.player.is_running() != self.was_running {
            self.was_running = self.player.is_running();
            self.declaration = self.player.is_running().then(|| self.player.bot().declare(declared()));
            self.end_work();
            self.player.forget_own_weapon();
            self.failures.fill(Failures::default());
            self.next_look = Duration::ZERO;
        }
    }

    /// Why nothing can be done now. Work goes on through a portal, as it may have meant to go there.
    fn hindrance(&self) -> Option<&'static str> {
        let bot = self.player.bot();
        if let Err(why) = self.player.0.allowance.check() {
            Some(why)
        } else if !bot.is_connected() {
            Some("the character is not in the world")
        } else if bot.read(|state| state.interactions.is_dead) {
            Some("the character has died")
        } else if bot.player_steering().is_some() {
            Some("the player has taken the keys")
        } else {
            None
        }
    }

    fn show_idle(&self, why: &str) {
        let doing = if self.player.is_running() { "Waiting" } else { "Stopped" };
        let is_shown = {
            let status = self.player.0.status.borrow();
            status.doing == doing && status.why == why
        };
        if !is_shown {
            self.player.set_status(Status::new(doing, why));
        }
    }

    fn look_for_work(&mut self, now: Duration) {
        let more_urgent = match &self.current {
            Some(current) if current.work.is_interruptible => current.part,
            Some(_) => return,
            None => PARTS.len(),
        };
        let is_running = self.player.is_running();
        let offer = PARTS[..more_urgent].iter().enumerate().find_map(|(index, part)| {
            let is_asked = (is_running || part.works_when_stopped) && self.failures[index].rests_until <= now;
            Some((index, is_asked.then(|| (part.find_work)(&self.player))??))
        });
        match offer {
            Some((part, work)) => {
                self.end_work();
                self.player.tally(|totals| totals.parts.entry(PARTS[part].name.into()).or_default().begun += 1);
                self.declaration.get_or_insert_with(|| self.player.bot().declare(declared()));
                self.player.set_status(work.status.clone());
                self.current = Some(Current { part, work, began: now });
                self.advance();
            }
            None if self.current.is_none() => self.show_idle(if is_running { "there is nothing to do" } else { "" }),
            None => {}
        }
    }

    fn advance(&mut self) {
        let Some(Current { part, work, began }) = &mut self.current else { return };
        let now = self.player.bot().now();
        let result = match poll_once(work.task.as_mut()) {
            Poll::Ready(result) => result,
            Poll::Pending if now - *began < work.time_limit => return,
            Poll::Pending => Err(Failure::TimedOut { seconds: work.time_limit.as_secs_f64(), what: "it to end" }),
        };
        let part = *part;
        let is_repeat = now - *began <= TICK && work.status == self.repeats.0;
        self.repeats = (work.status.clone(), if is_repeat { self.repeats.1 + 1 } else { 0 });
        // It would otherwise keep every less urgent part from its turn.
        let is_futile = result.is_ok() && self.repeats.1 >= MOST_REPEATS;
        let result =
            if is_futile { Err(Failure::Invalid(format!("nothing comes of it ({})", work.status))) } else { result };
        self.end_work();
        self.next_look = now;
        self.note_result(part, result, now);
    }

    fn end_work(&mut self) {
        if let Some(Current { part, began, .. }) = self.current.take() {
            let seconds = (self.player.bot().now() - began).as_secs_f64();
            self.player.tally(|totals| totals.parts.entry(PARTS[part].name.into()).or_default().seconds += seconds);
        }
    }

    fn note_result(&mut self, part: usize, result: Result<()>, now: Duration) {
        let failures = &mut self.failures[part];
        match result {
            Ok(()) => failures.in_a_row = 0,
            // These are no fault of the part.
            Err(Failure::Interrupted(_) | Failure::Command(CommandError::Died | CommandError::LeftWorld)) => {}
            Err(failure) => {
                let rest = SHORTEST_REST.saturating_mul(2_u32.saturating_pow(failures.in_a_row)).min(LONGEST_REST);
                failures.rests_until = now + rest;
                failures.in_a_row += 1;
                let name = PARTS[part].name;
                self.player.tally(|totals| {
                    let part = totals.parts.entry(name.into()).or_default();
                    part.failed += 1;
                    part.last_failure = Some(failure.to_string());
                });
                if failures.in_a_row == FAILURES_WORTH_TELLING {
                    self.player.note(format!("The macro keeps failing at {name}, and will try less often: {failure}"));
                }
            }
        }
    }
}

fn declared() -> RunningPlugin {
    RunningPlugin { name: "Macro".into(), version: env!("CARGO_PKG_VERSION").into(), ..RunningPlugin::default() }
}

impl Macro {
    /// Lets the parts learn from an event, before any is asked for work.
    fn hear(&self, event: &Event) {
        self.count_event(event);
        self.hear_of_fights(event);
        if *event == Event::Died {
            self.note_death();
        }
    }
}
