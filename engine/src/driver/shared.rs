//! What the bots of a pool have in common.

use super::messages::Mailboxes;
use super::store_file::{Stores, Unsaved};
use super::{Seat, Task};
use crate::game::{Event, PatchedDats};
use crate::nav::PlanningBudget;
use crate::probe::{BotNumber, OfBot, Probes, Record};
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

/// How the bots of a pool behave.
#[derive(Debug, Clone, Copy)]
pub struct Settings {
    /// The probes that are on in each game.
    pub probes: Probes,
    /// How many times in a row a bot tries to connect again.
    pub retries: u32,
    /// See [`crate::game::Command::SetPrediction`].
    pub is_predicting: bool,
    /// With nobody watching, a question is declined before it lapses, and a line that repeats is told as a count.
    pub is_unattended: bool,
    /// Whether events are kept for [`super::Bot::take_event`]. Only scripts take them, and a crowd's chat needs much room.
    pub keeps_events: bool,
    /// See [`crate::game::Game::time_answers`].
    pub times_answers: bool,
    /// For all that the bots do by chance.
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            probes: Probes::empty(),
            retries: 100,
            is_predicting: true,
            is_unattended: true,
            keeps_events: true,
            times_answers: false,
            seed: 0,
        }
    }
}

/// What a pool has in common with those of other threads, so that scripts cannot tell whose thread a bot is on.
pub struct PoolLink {
    pub(super) stores: Arc<Stores>,
    pub(super) mailboxes: Arc<Mailboxes>,
    /// This pool's place in its group, from 0.
    place: usize,
    pools: usize,
}

impl PoolLink {
    /// A link for each of several pools.
    pub fn group(pools: usize) -> Vec<Self> {
        let Self { stores, mailboxes, .. } = Self::default();
        (0..pools).map(|place| Self { stores: stores.clone(), mailboxes: mailboxes.clone(), place, pools }).collect()
    }

    /// The pools of a group number their bots in turn, so bots that are dealt out in turn have the numbers that they
    /// would have in one pool.
    pub(super) fn index_in_group(&self, index_in_pool: usize) -> usize {
        index_in_pool * self.pools + self.place
    }
}

/// For a pool that stands alone.
impl Default for PoolLink {
    fn default() -> Self {
        Self { stores: Arc::default(), mailboxes: Arc::default(), place: 0, pools: 1 }
    }
}

/// Hears every event, with the account that it happened to.
type Listener = Box<dyn FnMut(&str, &Event)>;

pub(super) struct Shared {
    pub dats: PatchedDats,
    pub settings: Settings,
    /// When this tick was due.
    pub now: Cell<Duration>,
    made_at: SystemTime,
    /// What is left in this tick for finding ways.
    pub planning_budget: Cell<PlanningBudget>,
    /// See [`super::BotPool::keep_script_data_in`].
    pub script_folder: OnceCell<PathBuf>,
    pub link: PoolLink,
    /// By the path of its store.
    pub unsaved: RefCell<BTreeMap<PathBuf, Unsaved>>,
    /// Those of bots that are out of the game for good, which new bots take.
    pub free_seats: RefCell<Vec<Seat>>,
    /// Work that has been begun since the last tick, and that the runner has yet to take over.
    pub spawned: RefCell<Vec<Task<()>>>,
    pub bots_added: Cell<usize>,
    listener: RefCell<Listener>,
}

impl Shared {
    pub(super) fn new(dats: PatchedDats, settings: Settings, link: PoolLink, listener: Listener) -> Self {
        Self {
            dats,
            settings,
            now: Cell::default(),
            made_at: SystemTime::now(),
            planning_budget: Cell::new(PlanningBudget::A_TICK),
            script_folder: OnceCell::new(),
            link,
            unsaved: RefCell::default(),
            free_seats: RefCell::default(),
            spawned: RefCell::default(),
            bots_added: Cell::new(0),
            listener: RefCell::new(listener),
        }
    }

    /// Bots share the listener, so a probe's line says whose it is once there are several.
    pub(super) fn announce(&self, bot: BotNumber, account: &str, event: &Event) {
        let mut listener = self.listener.borrow_mut();
        match event {
            Event::Probe(record) if self.bots_added.get() > 1 || self.link.pools > 1 => {
                listener(account, &Event::Probe(Record::OfBot(OfBot { bot, record: Box::new(record.clone()) })));
            }
            _ => listener(account, event),
        }
    }

    pub(super) fn unix_time(&self) -> Duration {
        let date = SystemTime::now().max(self.made_at + self.now.get());
        date.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
    }

    pub(super) fn begin_tick(&self, due: Duration) {
        self.now.set(due);
        self.planning_budget.set(PlanningBudget::A_TICK);
        self.link.mailboxes.collect(due);
    }
}
