//! Runs beside the macro's parts in every tick: hears events for the meta, and takes the commands that are given.

use super::Macro;
use super::commands::{BROADCAST, OWN_PLUGINS};
use super::orders::RunningOrders;
use crate::driver::{ClaimedLine, CommandClaim, Subscription};
use crate::game::{Event, EventKind, InteractionKind};
use std::rc::Rc;

pub(super) struct Listener {
    player: Macro,
    orders: RunningOrders,
    events: Subscription,
    typed: Rc<CommandClaim>,
    /// Blows are many, so they are heard only while there is a meta.
    blows: Option<Subscription>,
    was_playing: bool,
}

impl Listener {
    pub(super) fn new(player: Macro) -> Self {
        use EventKind::*;
        let kinds = vec![Arrived, Chat, Refused, Question, Died, Disconnected, Appraisal, Interaction, Message];
        let events = player.bot().subscribe(kinds).with_own_lines();
        let typed = player.bot().claim_commands();
        typed.set_words(OWN_PLUGINS.map(String::from));
        Self { player, typed, orders: RunningOrders::default(), events, blows: None, was_playing: false }
    }

    /// `is_playing` says whether the character is the macro's to play. Commands are taken regardless.
    pub(super) fn tick(&mut self, is_playing: bool) {
        if std::mem::replace(&mut self.was_playing, is_playing) != is_playing {
            self.follow_switch(is_playing);
        }
        if self.player.has_meta() != self.blows.is_some() {
            let kinds = || vec![EventKind::Damage, EventKind::Evade];
            self.blows = self.player.has_meta().then(|| self.player.bot().subscribe(kinds()));
        }
        while let Some(event) = self.blows.as_ref().and_then(Subscription::take).or_else(|| self.events.take()) {
            self.hear(&event, is_playing);
        }
        for ClaimedLine { word, rest } in self.typed.take_lines() {
            self.player.command_or_complain(format!("/{word} {rest}").trim_end());
        }
        self.player.tick_meta();
        self.orders.tick(&self.player);
    }

    fn follow_switch(&self, is_playing: bool) {
        if is_playing {
            self.player.bot().open_mailbox();
            self.player.rejoin_route();
        } else {
            self.player.release_motions();
        }
    }

    fn hear(&self, event: &Event, is_playing: bool) {
        let player = &self.player;
        player.hear_for_meta(event);
        match event {
            Event::Chat(line) if line.speaker.is_none() && line.channel.is_none() => player.hear_of_quests(&line.text),
            Event::Appraised { object, .. } => player.note_appraisal(*object),
            Event::Question(question) => player.answer_as_prepared(question),
            Event::Died => {
                player.drop_orders();
                player.release_motions();
                player.rejoin_route();
            }
            Event::Disconnected { .. } => player.drop_orders(),
            Event::Opened { kind: InteractionKind::Vendor, object } if is_playing => player.greet_vendor(*object),
            Event::Closed { kind: InteractionKind::Vendor, .. } => player.end_vendor_visit(),
            Event::Opened { kind: InteractionKind::Container, object } if is_playing => player.greet_chest(*object),
            Event::Message(message) => {
                if let Some(line) = message.data[BROADCAST].as_str() {
                    player.command_or_complain(line);
                }
            }
            _ => {}
        }
    }
}

impl Macro {
    /// Whether a message is a command for other macros.
    pub(in crate::script) fn obeys(message: &serde_json::Value) -> bool {
        message.get(BROADCAST).is_some()
    }
}
