//! Runs a meta: a few times a second, each rule of its state is tried that has not yet fired in that state.

mod actions;
mod chat;
mod conditions;
mod support;

pub use support::{Unsupported, manual_of_functions_and_commands, unsupported_in_meta, unsupported_in_route};

use super::Macro;
use crate::game::{Event, Phase, ServerRefusal};
use crate::profile::meta::{FIRST_STATE, Meta};
use crate::space::Position;
use chat::HeardLine;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

/// As often as VirindiTank looks at its meta.
const LOOK_EVERY: Duration = Duration::from_millis(293);
/// Between two looks. The oldest are dropped.
const MOST_HEARD_LINES: usize = 1024;

#[derive(Default)]
pub(super) struct MetaMemory {
    meta: RefCell<Option<Arc<Meta>>>,
    visit: RefCell<Visit>,
    /// The states to return to.
    calls: RefCell<Vec<String>>,
    news: RefCell<News>,
    /// `None` while it does not run.
    next_look: Cell<Option<Duration>>,
    was_in_portal: Cell<bool>,
    /// UtilityBelt asks for the quests at login, so a meta that reads them waits for them before it begins.
    needs_quests: Cell<bool>,
}

/// One stay in a state.
struct Visit {
    state: String,
    /// It differs from that of the visit before.
    number: u32,
    /// The indexes of the state's rules that have not fired.
    armed: Vec<usize>,
    entered_at: Duration,
    /// When the state was entered or the meta was last started, whichever is later.
    running_since: Duration,
    watchdog: Option<Watchdog>,
}

impl Default for Visit {
    fn default() -> Self {
        let never = Duration::ZERO;
        Self {
            state: FIRST_STATE.into(),
            number: 0,
            armed: vec![],
            entered_at: never,
            running_since: never,
            watchdog: None,
        }
    }
}

struct Watchdog {
    state: String,
    metres: f64,
    time: Duration,
    /// Where the character last was when it had moved far enough, and when.
    last_progress: Option<(Position, Duration)>,
}

/// What has happened since the last look.
#[derive(Default)]
struct News {
    lines: VecDeque<HeardLine>,
    has_died: bool,
    has_entered_portal: bool,
    has_left_portal: bool,
}

impl Macro {
    fn meta_memory(&self) -> &MetaMemory {
        &self.memory().meta
    }

    /// The meta that is loaded.
    pub fn meta(&self) -> Option<Arc<Meta>> {
        self.meta_memory().meta.borrow().clone()
    }

    pub(super) fn has_meta(&self) -> bool {
        self.meta_memory().meta.borrow().is_some()
    }

    /// Loads a meta, which begins in its first state, and tells the player of all in it that cannot be carried out.
    /// Variables keep their values. It runs while the macro does, if the setting `EnableMeta` is on.
    pub fn set_meta(&self, meta: Option<Arc<Meta>>) {
        let survey = meta.as_deref().map(support::Survey::of).unwrap_or_default();
        self.meta_memory().needs_quests.set(survey.reads_quests && !self.has_asked_for_quests());
        for unsupported in survey.found {
            self.complain(format!("The meta has what cannot be carried out: {unsupported}"));
        }
        self.meta_memory().meta.replace(meta);
        self.meta_memory().calls.take();
        self.change_views(Vec::clear);
        self.set_meta_state(FIRST_STATE);
    }

    /// The state that the meta is in.
    pub fn meta_state(&self) -> String {
        self.meta_memory().visit.borrow().state.clone()
    }

    /// Enters a state afresh, even if the meta is in it already. The letter case counts only to tell two states apart.
    pub fn set_meta_state(&self, state: &str) {
        let meta = self.meta().unwrap_or_default();
        let names = || meta.rules.iter().map(|rule| rule.state.as_str());
        let alike = || names().find(|name| name.eq_ignore_ascii_case(state.trim()));
        let state = names().find(|name| *name == state).or_else(alike).unwrap_or(state);
        let armed = names().enumerate().filter(|(_, name)| *name == state).map(|(index, _)| index).collect();
        tracing::debug!("the meta enters the state {}", crate::wire::printable(state));
        let now = self.bot().now();
        let mut visit = self.meta_memory().visit.borrow_mut();
        let number = visit.number.wrapping_add(1);
        *visit = Visit { state: state.into(), number, armed, entered_at: now, running_since: now, watchdog: None };
        self.mark_changed();
    }

    fn is_meta_running(&self) -> bool {
        self.meta_memory().next_look.get().is_some()
    }

    /// Shows the player a line, which the meta hears too.
    pub(super) fn tell(&self, text: impl Into<String>) {
        self.tell_in_color(text.into(), chat::PLUGIN_COLOR);
    }

    pub(super) fn tell_in_color(&self, text: String, color: u32) {
        self.note(text.clone());
        self.hear_line(HeardLine { text, color });
    }

    fn hear_line(&self, line: HeardLine) {
        if self.is_meta_running() {
            let lines = &mut self.meta_memory().news.borrow_mut().lines;
            if lines.len() == MOST_HEARD_LINES {
                lines.pop_front();
            }
            lines.push_back(line);
        }
    }

    /// Retail's client showed a refusal as a line of chat.
    pub(super) fn hear_refusal(&self, refusal: &ServerRefusal) {
        if let Some(line) = HeardLine::of_refusal(refusal) {
            self.hear_line(line);
        }
    }

    /// Has the meta's conditions find that the character has died.
    pub(super) fn hear_of_death(&self) {
        self.meta_memory().news.borrow_mut().has_died = self.is_meta_running();
    }

    pub(super) fn hear_for_meta(&self, event: &Event) {
        match event {
            _ if !self.is_meta_running() => {}
            Event::Died => self.hear_of_death(),
            _ => {
                if let Some(line) = HeardLine::of(event, self.bot().read(|state| state.player)) {
                    self.hear_line(line);
                }
            }
        }
    }

    /// The meta runs through portals and deaths, when the macro's parts do not.
    pub(super) fn tick_meta(&self) {
        let memory = self.meta_memory();
        let is_on = self.has_meta() && self.is_running() && self.settings().enable_meta && self.may_act();
        if !is_on || !self.bot().is_connected() {
            memory.next_look.set(None);
            return;
        }
        let now = self.bot().now();
        let is_in_portal = self.bot().game().phase() == Phase::InPortal;
        if memory.needs_quests.get() {
            if !self.has_asked_for_quests() && self.bot().is_ready() {
                self.command_or_complain("/ub myquests");
            }
            memory.needs_quests.set(!self.has_asked_for_quests() || self.is_refreshing_quests());
            return;
        }
        if !self.is_meta_running() {
            if !self.bot().is_ready() {
                return;
            }
            self.resume_meta(now);
        }
        if memory.was_in_portal.replace(is_in_portal) != is_in_portal {
            let mut news = memory.news.borrow_mut();
            news.has_entered_portal |= is_in_portal;
            news.has_left_portal |= !is_in_portal;
        }
        if memory.next_look.get().is_some_and(|due| due <= now) {
            memory.next_look.set(Some(now + LOOK_EVERY));
            self.look(&memory.news.take());
        }
    }

    fn resume_meta(&self, now: Duration) {
        let memory = self.meta_memory();
        memory.next_look.set(Some(now));
        memory.news.take();
        memory.was_in_portal.set(false);
        let mut visit = memory.visit.borrow_mut();
        visit.running_since = now;
        if let Some(watchdog) = &mut visit.watchdog {
            watchdog.last_progress = None;
        }
    }

    fn look(&self, news: &News) {
        let Some(meta) = self.meta() else { return };
        let visit = &self.meta_memory().visit;
        if let Some(state) = self.state_for_watchdog() {
            return self.call_state(&state, self.meta_state());
        }
        let number = visit.borrow().number;
        let armed = visit.borrow().armed.clone();
        for index in armed {
            let rule = &meta.rules[index];
            if self.holds(&rule.condition, news) && visit.borrow().number == number {
                visit.borrow_mut().armed.retain(|other| *other != index);
                self.act(&rule.action);
            }
            if visit.borrow().number != number || !self.is_running() {
                break;
            }
        }
    }

    /// The state that the watchdog calls, if the character has stayed in one place for too long.
    fn state_for_watchdog(&self) -> Option<String> {
        let mut visit = self.meta_memory().visit.borrow_mut();
        let watchdog = visit.watchdog.as_mut()?;
        let here = self.bot().position()?;
        let now = self.bot().now();
        watchdog.last_progress.take_if(|(place, _)| f64::from(place.offset_to(&here).length()) >= watchdog.metres);
        let (_, since) = watchdog.last_progress.get_or_insert((here, now));
        (now - *since >= watchdog.time).then(|| watchdog.state.clone())
    }

    /// Tells the player of a rule that could not be tried or carried out.
    fn report_mistake(&self, what: &str, cause: impl std::fmt::Display) {
        const SHOWN: usize = 80;
        let shown: String = what.chars().take(SHOWN).collect();
        self.complain(format!("In the meta's state {}, {{{shown}}} failed: {cause}", self.meta_state()));
    }
}
