//! What commands and functions have asked the character to do, until it is done.

use super::Macro;
use super::work::Work;
use crate::driver::{Failure, Task, poll_once};
use crate::game::{Command, CommandError};
use crate::script::Result;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::task::Poll;
use std::time::Duration;

const MOST_WAITING: usize = 64;
const MOST_DELAYED: usize = 256;
/// Enough to sell all that a character can carry.
pub(super) const TIME_LIMIT: Duration = Duration::from_mins(10);

/// Something that takes time. It holds no handle on the macro until it begins, so the macro can keep it.
pub(super) struct Order {
    /// Such as "Using Lever".
    pub doing: String,
    /// Whether the rest of the macro must wait for it, as it must for all that walks or uses the hands.
    takes_turn: bool,
    begin: Box<dyn FnOnce(Macro) -> Task<Result<()>>>,
}

impl Order {
    /// It waits for those before it, and the macro's other work waits for it.
    pub(super) fn new(doing: impl Into<String>, task: impl AsyncFnOnce(Macro) -> Result<()> + 'static) -> Self {
        Self { doing: doing.into(), takes_turn: true, begin: Box::new(|player| Box::pin(async { task(player).await })) }
    }

    /// One of the game's commands, which is given at once and beside any other work.
    pub(super) fn command(doing: impl Into<String>, command: Command) -> Self {
        Self { takes_turn: false, ..Self::new(doing, async |this| this.bot().run(command).await) }
    }

    pub(super) fn begin(self, player: &Macro) -> Task<Result<()>> {
        (self.begin)(player.clone())
    }
}

struct Delayed {
    id: u32,
    due: Duration,
    line: String,
}

#[derive(Default)]
pub(super) struct Orders {
    in_turn: RefCell<VecDeque<Order>>,
    at_once: RefCell<Vec<Order>>,
    /// In the order in which they are due.
    delayed: RefCell<VecDeque<Delayed>>,
    last_delayed_id: Cell<u32>,
}

/// The orders that are under way beside the macro's work.
#[derive(Default)]
pub(super) struct RunningOrders(Vec<Task<()>>);

impl RunningOrders {
    pub(super) fn tick(&mut self, player: &Macro) {
        player.run_due_lines();
        let mut at_once = player.orders().at_once.borrow_mut();
        let count = at_once.len().min(MOST_WAITING - self.0.len());
        for order in at_once.drain(..count) {
            self.0.push(Box::pin(player.clone().carry_out(order)));
        }
        drop(at_once);
        self.0.retain_mut(|task| poll_once(task.as_mut()) == Poll::Pending);
    }
}

impl Macro {
    fn orders(&self) -> &Orders {
        &self.memory().orders
    }

    pub(super) fn give_order(&self, order: Order) -> Result<()> {
        self.check_may_act()?;
        let mut in_turn = self.orders().in_turn.borrow_mut();
        let mut at_once = self.orders().at_once.borrow_mut();
        if MOST_WAITING <= if order.takes_turn { in_turn.len() } else { at_once.len() } {
            return Err(Failure::Invalid(format!("{MOST_WAITING} commands are waiting already")));
        }
        if order.takes_turn {
            in_turn.push_back(order);
        } else {
            at_once.push(order);
        }
        Ok(())
    }

    /// As [`Self::give_order`], unless the like of it is waiting. Metas try again and again until they see an effect.
    pub(super) fn try_order(&self, order: Order) -> Result<()> {
        let is_waiting = self.orders().in_turn.borrow().iter().any(|waiting| waiting.doing == order.doing);
        if is_waiting { Ok(()) } else { self.give_order(order) }
    }

    pub(super) fn order_or_complain(&self, order: Order) {
        let doing = order.doing.clone();
        if let Err(failure) = self.give_order(order) {
            self.report_failure(&doing, &failure);
        }
    }

    pub(super) fn give_command(&self, doing: &str, command: Command) -> Result<()> {
        self.give_order(Order::command(doing, command))
    }

    pub(super) fn waiting_orders(&self) -> Vec<String> {
        self.orders().in_turn.borrow().iter().map(|order| order.doing.clone()).collect()
    }

    /// Forgets the orders that have not begun.
    pub(super) fn drop_orders(&self) {
        self.orders().in_turn.take();
    }

    pub(super) fn take_order(&self) -> Option<Order> {
        self.orders().in_turn.borrow_mut().pop_front()
    }

    pub(super) fn order_work(&self) -> Option<Work> {
        let order = self.take_order()?;
        let work = self.work(order.doing.clone(), "a command asked for it", async |this| {
            this.carry_out(order).await;
            Ok(())
        });
        Some(work.within(TIME_LIMIT))
    }

    /// An order that fails is not tried again, so the player is told.
    pub(super) async fn carry_out(self, order: Order) {
        let doing = order.doing.clone();
        if let Err(failure) = order.begin(&self).await {
            self.report_failure(&doing, &failure);
        }
    }

    pub(super) fn report_failure(&self, doing: &str, failure: &Failure) {
        if let Failure::Command(CommandError::Server(refusal)) = failure {
            self.hear_refusal(refusal);
        }
        self.complain(format!("{doing} failed: {failure}"));
    }

    /// Has a line carried out later, and gives the number by which to cancel it.
    pub(super) fn delay(&self, time: Duration, line: String) -> Result<u32> {
        let mut delayed = self.orders().delayed.borrow_mut();
        if delayed.len() >= MOST_DELAYED {
            return Err(Failure::Invalid(format!("{MOST_DELAYED} commands are delayed already")));
        }
        let id = self.orders().last_delayed_id.get().wrapping_add(1);
        self.orders().last_delayed_id.set(id);
        let due = self.bot().now() + time;
        let place = delayed.partition_point(|earlier| earlier.due <= due);
        delayed.insert(place, Delayed { id, due, line });
        Ok(id)
    }

    pub(super) fn cancel_delayed(&self, id: u32) -> bool {
        let mut delayed = self.orders().delayed.borrow_mut();
        delayed.iter().position(|waiting| waiting.id == id).and_then(|index| delayed.remove(index)).is_some()
    }

    /// What these lines delay in their turn waits for a later tick.
    fn run_due_lines(&self) {
        let mut delayed = self.orders().delayed.borrow_mut();
        let count = delayed.partition_point(|waiting| waiting.due <= self.bot().now());
        let due: Vec<Delayed> = delayed.drain(..count).collect();
        drop(delayed);
        for Delayed { line, .. } in due {
            self.command_or_complain(&line);
        }
    }
}
