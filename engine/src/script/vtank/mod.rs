//! The macro, which plays by VirindiTank's files.
//!
//! Each part of it, such as healing or looting, is a function that looks at the game and may offer one piece of
//! `Work`. One loop asks the parts in VirindiTank's order of priority, and does the first piece that it is offered.

mod appraisals;
mod buff_list;
mod buffs;
mod commands;
mod complaints;
mod corpses;
mod death;
mod dispels;
mod evaluation;
mod fighting;
mod functions;
mod guard;
mod helping;
mod item_mana;
mod link;
mod listener;
mod loading;
mod looting;
mod marks;
mod meta;
mod motions;
mod navigation;
mod orders;
mod pace;
mod parts;
mod profile_files;
mod queries;
mod quests;
mod recharge;
mod recorder;
mod recruiting;
mod restocking;
mod running;
mod scheduler;
mod setbacks;
mod spells;
mod supplies;
mod tidying;
mod totals;
mod utility_options;
mod verbs;
mod views;
mod work;

pub use link::{MacroLink, MacroSnapshot};
pub use loading::unsupported_in;
pub use meta::{Unsupported, manual_of_functions_and_commands, unsupported_in_meta, unsupported_in_route};
pub use navigation::RouteFailure;
pub use profile_files::{ProfileFiles, ProfileNames};
pub use spells::SpellUse;
pub use totals::{MacroTotals, PartTotals};
pub use views::{MetaControl, MetaView};
pub use work::Status;

use super::ActingAllowance;
use crate::driver::Bot;
use crate::driver::Failure;
use crate::game::Event;
use crate::profile::settings::{MacroSettings, SettingError, SettingValue};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

/// The macro of one character. It is a handle, and cheap to clone. Nothing happens unless [`Self::run`] is polled.
#[derive(Clone)]
pub struct Macro(Rc<Shared>);

/// What the parts share. Each keeps what it remembers in a field of its own, which is never borrowed over an `await`.
struct Shared {
    bot: Bot,
    allowance: ActingAllowance,
    link: MacroLink,
    is_running: Cell<bool>,
    status: RefCell<Status>,
    /// Whether a window's snapshot is out of date.
    is_changed: Cell<bool>,
    settings: RefCell<Arc<MacroSettings>>,
    memory: Memory,
}

/// What the parts remember from one piece of work to the next.
#[derive(Default)]
struct Memory {
    // Fighting
    fights: fighting::FightMemory,
    deaths: death::Deaths,
    totals: RefCell<MacroTotals>,

    // Buffs, vitals and loot
    spells: spells::SpellMemory,
    supplies: supplies::SupplyMemory,
    buffs: buffs::BuffMemory,
    recharge: recharge::RechargeMemory,
    item_mana: item_mana::ItemManaMemory,
    dispels: dispels::DispelMemory,
    help: helping::HelpMemory,
    recruiting: recruiting::RecruitingMemory,
    restocking: restocking::RestockingMemory,
    corpses: corpses::CorpseMemory,
    loot: looting::LootMemory,
    marks: marks::Marks,
    tidying: tidying::TidyingMemory,

    // The route and the meta
    navigation: navigation::NavigationMemory,
    meta: meta::MetaMemory,
    evaluation: evaluation::Evaluation,
    commands: commands::CommandMemory,
    orders: orders::Orders,
    quests: RefCell<quests::Quests>,
    motions: Cell<motions::Motions>,
    utility_options: utility_options::UtilityOptions,
    views: RefCell<Arc<Vec<MetaView>>>,
    appraisal_times: appraisals::AppraisalTimes,
    complaints: complaints::Complaints,

    // For a window
    files: RefCell<ProfileFiles>,
    recorder: recorder::RecorderMemory,
}

impl Macro {
    /// A macro that is stopped, and has the default settings. It acts only while the allowance says so. A window
    /// keeps a clone of the link.
    pub fn new(bot: &Bot, allowance: ActingAllowance, link: MacroLink) -> Self {
        let leave = allowance.clone();
        Self(Rc::new(Shared {
            bot: bot.for_guest(Some(Box::new(move || leave.check()))),
            allowance,
            link,
            is_running: Cell::new(false),
            status: RefCell::default(),
            is_changed: Cell::new(true),
            settings: RefCell::default(),
            memory: Memory::default(),
        }))
    }

    /// The macro's own handle on the bot, whose events nothing else takes.
    pub fn bot(&self) -> &Bot {
        &self.0.bot
    }

    fn memory(&self) -> &Memory {
        &self.0.memory
    }

    /// The macro that is being run for a bot, whether it has been started or not.
    pub fn of(bot: &Bot) -> Option<Self> {
        bot.running_macro()?.downcast().ok().map(Self)
    }

    /// Whether it has been started.
    pub fn is_running(&self) -> bool {
        self.0.is_running.get()
    }

    /// Starts or stops it. What it was doing is broken off.
    pub fn set_running(&self, is_running: bool) {
        self.0.is_running.set(is_running);
        if !is_running {
            self.cancel_forced_buffs();
        }
        self.mark_changed();
    }

    /// Whether the player lets it act on this server.
    pub fn may_act(&self) -> bool {
        self.0.allowance.is_allowed()
    }

    fn check_may_act(&self) -> super::Result<()> {
        self.0.allowance.check().map_err(Failure::NotAllowed)
    }

    /// What it is doing, and why.
    pub fn status(&self) -> Status {
        self.0.status.borrow().clone()
    }

    /// A piece of work may call this as it goes from step to step.
    fn set_status(&self, status: Status) {
        if *self.0.status.borrow() != status {
            tracing::debug!("{status}");
            self.0.status.replace(status);
            self.mark_changed();
        }
    }

    /// The settings of this moment. Later changes do not show in them.
    pub fn settings(&self) -> Arc<MacroSettings> {
        self.0.settings.borrow().clone()
    }

    /// Changes or replaces the settings. The function must not use the macro.
    pub fn change_settings<T>(&self, change: impl FnOnce(&mut MacroSettings) -> T) -> T {
        self.mark_changed();
        change(Arc::make_mut(&mut self.0.settings.borrow_mut()))
    }

    /// Changes one setting, by its name in any letter case.
    pub fn set_option(&self, name: &str, value: &SettingValue) -> Result<(), SettingError> {
        self.change_settings(|settings| settings.set(name, value))
    }

    /// Tells the player something, in the chat or the log.
    fn note(&self, text: impl Into<String>) {
        self.bot().publish(Event::Note(text.into()));
    }

    /// Call this when anything changes that a [`MacroSnapshot`] holds.
    fn mark_changed(&self) {
        self.0.is_changed.set(true);
    }
}
