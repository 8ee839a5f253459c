//! How the player, plugins and scripts share one character: its keys, its chat box and its events.

#![cfg_attr(not(feature = "script"), allow(dead_code))]

use super::inbox::Inbox;
use super::{Bot, Task};
use crate::game::{ChatLine, Command, Event, EventKind, RunningPlugin, TICK};
use crate::motion::Controls;
use crate::net::{conceal, secret_start};
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::{Rc, Weak};
use std::time::Duration;

/// Says why a plugin may not act now, if it may not.
pub(crate) type ActingRule = Box<dyn Fn() -> Result<(), &'static str>>;

/// One of several that play a bot. It has events of its own, so that it takes none from the others.
pub(super) struct Guest {
    pub inbox: RefCell<Inbox>,
    /// Counts its calls of [`Bot::stop_verbs`].
    pub stops: Cell<u32>,
    /// Only a plugin has one. What is secret is kept from a plugin too.
    pub acting_rule: Option<ActingRule>,
}

#[derive(Default)]
pub(super) struct Sharing {
    guests: Vec<Weak<Guest>>,
    declared: Vec<Rc<RunningPlugin>>,
    /// The macro that plays the bot. Its type is of a later layer.
    running_macro: Option<Weak<dyn Any>>,
    player_keys: Controls,
    player_steered_at: Option<Duration>,
    /// The latest is last, and is asked first.
    claims: Vec<Weak<CommandClaim>>,
    /// The lines that wait for a filter before they are shown. `None` while there is no filter.
    pub held_chat: Option<Vec<ChatLine>>,
}

/// Keeps the typed lines that begin with a slash and one of some words from the server, for as long as this lives.
#[derive(Default)]
pub(crate) struct CommandClaim {
    words: RefCell<BTreeSet<String>>,
    lines: RefCell<Vec<ClaimedLine>>,
}

/// A line that was typed for a plugin or the macro.
pub(crate) struct ClaimedLine {
    /// In lower case, and with no slash.
    pub word: String,
    pub rest: String,
}

impl CommandClaim {
    /// The words are in lower case, and have no slash.
    pub(crate) fn set_words(&self, words: impl IntoIterator<Item = String>) {
        self.words.replace(words.into_iter().collect());
    }

    /// What has been typed since the last call.
    pub(crate) fn take_lines(&self) -> Vec<ClaimedLine> {
        self.lines.take()
    }
}

/// The event with stars for whatever follows a word about a password.
pub(super) fn concealed(mut event: Event) -> Event {
    if let Event::Chat(ChatLine { text, .. }) | Event::VerbFailed { reason: text } = &mut event {
        *text = conceal(text).into_owned();
    }
    event
}

impl Sharing {
    pub(super) fn running(&self) -> Vec<RunningPlugin> {
        self.declared.iter().map(|plugin| RunningPlugin::clone(plugin)).collect()
    }

    pub(super) fn tell_guests(&mut self, kind: EventKind, event: &Event, now: Duration) {
        self.guests.retain(|guest| {
            let Some(guest) = guest.upgrade() else { return false };
            let event = if guest.acting_rule.is_some() { concealed(event.clone()) } else { event.clone() };
            // Most plugins never wait for a tell, so none has the room that a lone bot has for them.
            guest.inbox.borrow_mut().push(kind, event, guest.acting_rule.is_none(), now);
            true
        });
    }
}

/// Keeps a plugin or a script in the list that a server is given, until this is dropped.
pub struct Declaration {
    bot: Bot,
    plugin: Rc<RunningPlugin>,
}

impl Drop for Declaration {
    fn drop(&mut self) {
        self.bot.state_mut().sharing.declared.retain(|plugin| !Rc::ptr_eq(plugin, &self.plugin));
        self.bot.tell_game_what_runs();
    }
}

impl Bot {
    /// Another handle on this bot, with events of its own from now on. With a rule, it is for a plugin.
    pub(crate) fn for_guest(&self, acting_rule: Option<ActingRule>) -> Self {
        let guest = Rc::new(Guest { inbox: RefCell::default(), stops: Cell::new(0), acting_rule });
        self.state_mut().sharing.guests.push(Rc::downgrade(&guest));
        Self(self.0.clone(), Some(guest))
    }

    /// `None` unless this handle is a plugin's.
    pub(crate) fn acting_rule(&self) -> Option<&ActingRule> {
        self.1.as_ref()?.acting_rule.as_ref()
    }

    pub(super) fn with_inbox<T>(&self, work: impl FnOnce(&mut Inbox) -> T) -> T {
        match &self.1 {
            Some(guest) => work(&mut guest.inbox.borrow_mut()),
            None => work(&mut self.state_mut().inbox),
        }
    }

    /// Has the runner poll some work after each tick, whatever becomes of the caller.
    pub(crate) fn spawn(&self, task: Task<()>) {
        self.0.borrow().shared.spawned.borrow_mut().push(task);
    }

    pub(crate) fn running_macro(&self) -> Option<Rc<dyn Any>> {
        self.0.borrow().sharing.running_macro.as_ref()?.upgrade()
    }

    pub(crate) fn set_running_macro(&self, shared: Weak<dyn Any>) {
        self.state_mut().sharing.running_macro = Some(shared);
    }

    /// Has a server that asks be told of something that plays this bot.
    pub fn declare(&self, plugin: RunningPlugin) -> Declaration {
        let plugin = Rc::new(plugin);
        self.state_mut().sharing.declared.push(plugin.clone());
        self.tell_game_what_runs();
        Declaration { bot: self.clone(), plugin }
    }

    fn tell_game_what_runs(&self) {
        let mut state = self.state_mut();
        let running = state.sharing.running();
        state.game.set_running_plugins(running);
    }

    /// Gives a command that comes from the player's own keys, mouse or chat box.
    pub fn submit_for_player(&self, command: Command) {
        if self.hand_to_plugin(&command) {
            return;
        }
        let mut state = self.state_mut();
        if let Command::Move(keys) = command {
            state.sharing.player_keys = keys;
        }
        if is_moving(state.sharing.player_keys) || matches!(command, Command::Turn(_) | Command::ChargeJump) {
            state.sharing.player_steered_at = Some(state.now());
        }
        state.game.submit(command);
    }

    /// The keys that the player holds, for as long as the player steers. Nothing else may steer then.
    pub fn player_steering(&self) -> Option<Controls> {
        let state = self.0.borrow();
        let keys = state.sharing.player_keys;
        let has_just_steered = state.sharing.player_steered_at.is_some_and(|time| state.now() <= time + TICK);
        (is_moving(keys) || has_just_steered).then_some(keys)
    }

    /// A claim that has no words yet.
    pub(crate) fn claim_commands(&self) -> Rc<CommandClaim> {
        let claim = Rc::default();
        let claims = &mut self.state_mut().sharing.claims;
        claims.retain(|earlier| earlier.strong_count() > 0);
        claims.push(Rc::downgrade(&claim));
        claim
    }

    /// Says whether a plugin or the macro has claimed a line. One with a password is never claimed.
    pub(super) fn hand_to_plugin(&self, command: &Command) -> bool {
        let Command::Say(line) = command else { return false };
        let Some(typed) = line.trim().strip_prefix('/') else { return false };
        if secret_start(line.trim().as_bytes()).is_some() {
            return false;
        }
        let (word, rest) = typed.split_once(char::is_whitespace).unwrap_or((typed, ""));
        let word = word.to_lowercase();
        let state = self.0.borrow();
        let mut claims = state.sharing.claims.iter().rev().filter_map(Weak::upgrade);
        let Some(claim) = claims.find(|claim| claim.words.borrow().contains(&word)) else { return false };
        claim.lines.borrow_mut().push(ClaimedLine { word, rest: rest.trim().into() });
        true
    }

    /// Takes the lines that have been held back, and says whether later ones are to be. Scripts hear them regardless.
    pub(crate) fn take_held_chat(&self, holds_more: bool) -> Vec<ChatLine> {
        std::mem::replace(&mut self.state_mut().sharing.held_chat, holds_more.then(Vec::new)).unwrap_or_default()
    }

    /// Shows a line that was held back.
    pub(crate) fn show_chat(&self, line: ChatLine) {
        self.state_mut().show(&Event::Chat(line));
    }
}

fn is_moving(keys: Controls) -> bool {
    [keys.forward, keys.sidestep, keys.turn] != [0; 3]
}
