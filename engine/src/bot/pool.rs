//! The bots of one thread, and what they share.

use super::life::BotState;
use super::{Bot, Happening, Login};
use crate::nav::Effort;
use crate::physics::Blocks;
use crate::probe::Probes;
use std::cell::{Cell, RefCell};
use std::{rc::Rc, sync::Arc, task::Poll, time::Duration};

#[derive(Debug, Clone, Copy)]
pub struct Settings {
    pub probes: Probes,
    /// How many times in a row a bot tries to connect again.
    pub retries: u32,
    /// See [`crate::game::Command::SetPrediction`].
    pub is_predicting: bool,
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { probes: Probes::empty(), retries: 100, is_predicting: true, seed: 0 }
    }
}

/// Hears of all that happens, with the account that it happened to.
type Listener = Box<dyn FnMut(&str, &Happening)>;

pub(super) struct Commons {
    pub blocks: Arc<Blocks>,
    pub settings: Settings,
    /// When this tick was due.
    pub now: Cell<Duration>,
    pub effort: Cell<Effort>,
    listener: RefCell<Listener>,
}

impl Commons {
    pub(super) fn announce(&self, account: &str, happening: &Happening) {
        self.listener.borrow_mut()(account, happening);
    }
}

/// A handle, cheap to clone.
#[derive(Clone)]
pub struct BotPool {
    pub(super) commons: Rc<Commons>,
    pub(super) bots: Rc<RefCell<Vec<Bot>>>,
}

impl BotPool {
    pub fn new(blocks: Arc<Blocks>, settings: Settings, listener: impl FnMut(&str, &Happening) + 'static) -> Self {
        let commons = Commons {
            blocks,
            settings,
            now: Cell::default(),
            effort: Cell::new(Effort::A_TICK),

            listener: RefCell::new(Box::new(listener)),
        };
        Self { commons: Rc::new(commons), bots: Rc::default() }
    }

    pub fn now(&self) -> Duration {
        self.commons.now.get()
    }

    /// The bot begins to log in with the next tick. Its verbs wait for that.
    pub fn hire(&self, login: Login) -> Bot {
        let mut bots = self.bots.borrow_mut();
        let bot = Bot::new(BotState::new(self.commons.clone(), login, bots.len()));
        bots.push(bot.clone());
        bot
    }
}

pub(super) async fn next_tick() {
    let mut has_waited = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut has_waited, true) { Poll::Ready(()) } else { Poll::Pending })
        .await;
}
