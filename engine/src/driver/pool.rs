//! The bots of one thread.

use super::bot_state::BotState;
use super::shared::{PoolLink, Settings, Shared};
use super::{Bot, Login, Seat};
use crate::game::{Event, PatchedDats};
use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

/// The bots of one runner. It is a handle, and cheap to clone.
#[derive(Clone)]
pub struct BotPool {
    pub(super) shared: Rc<Shared>,
    pub(super) bots: Rc<RefCell<Vec<Bot>>>,
}

impl BotPool {
    /// `listener` hears every event, with the account that it happened to. It must not use a bot.
    pub fn new(dats: impl Into<PatchedDats>, settings: Settings, listener: impl FnMut(&str, &Event) + 'static) -> Self {
        Self::linked(PoolLink::default(), dats, settings, listener)
    }

    /// As [`Self::new`], for one of a group of pools.
    pub fn linked(
        link: PoolLink,
        dats: impl Into<PatchedDats>,
        settings: Settings,
        listener: impl FnMut(&str, &Event) + 'static,
    ) -> Self {
        let shared = Shared::new(dats.into(), settings, link, Box::new(listener));
        Self { shared: Rc::new(shared), bots: Rc::default() }
    }

    /// When the latest tick was due.
    pub fn now(&self) -> Duration {
        self.shared.now.get()
    }

    /// As the pool was made with.
    pub fn settings(&self) -> Settings {
        self.shared.settings
    }

    /// Has scripts keep their stores and pass their messages in a folder, which other processes can share, and not
    /// only in memory. Only the first call counts.
    pub fn keep_script_data_in(&self, folder: PathBuf) {
        self.shared.script_folder.get_or_init(|| folder);
    }

    /// The bots that have been added since `seen` was last brought up to date, which this does. It begins at 0.
    pub fn new_bots(&self, seen: &mut usize) -> Vec<Bot> {
        let first_new = std::mem::replace(seen, self.shared.bots_added.get());
        if first_new == *seen {
            return Vec::new();
        }
        self.bots.borrow().iter().filter(|bot| bot.0.borrow().index >= first_new).cloned().collect()
    }

    /// The bot begins to log in with the next tick. Its verbs wait for that.
    pub fn add(&self, login: Login) -> Bot {
        let mut bots = self.bots.borrow_mut();
        let index = self.shared.bots_added.replace(self.shared.bots_added.get() + 1);
        let seat = self.shared.free_seats.borrow_mut().pop().unwrap_or(Seat(bots.len()));
        let bot = Bot::new(BotState::new(self.shared.clone(), login, index, seat));
        match bots.get_mut(seat.0) {
            Some(earlier) => *earlier = bot.clone(),
            None => bots.push(bot.clone()),
        }
        bot
    }
}
