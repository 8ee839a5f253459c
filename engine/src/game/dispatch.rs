//! Hands each command to its subject, and keeps those that must wait for the server to finish another.

use super::{Command, Ending, Game, Phase, RecallDestination};
use crate::net::messages::{CombatMode, GameAction};
use crate::space::Guid;
use std::{collections::VecDeque, mem::discriminant, time::Duration};

/// A command whose condition has not come about by then is dropped. The server will have said why.
const LONGEST_WAIT: Duration = Duration::from_secs(8);

pub(super) enum Condition {
    Unworn(Vec<Guid>),
    Worn(Guid),
    /// An item is no longer in the open container.
    Taken(Guid),
    InMode(CombatMode),
}

pub(super) struct Deferred {
    condition: Condition,
    command: Command,
    until: Duration,
}

impl Game {
    pub fn command(&mut self, command: Command) {
        match command {
            Command::SetProbes(probes) => self.world.watch.probes = probes,
            Command::SetOverlay(is_on) => self.world.watch.has_overlay = is_on,
            Command::SetCues(is_on) => self.world.cues = is_on.then(VecDeque::new),
            Command::SetPrediction(is_on) => self.world.is_predicting = is_on,
            Command::LogOut if self.connection().is_none() => self.end(Ending::LoggedOut),
            Command::Select(_) | Command::Dismiss(_) if self.connection().is_none() => self.carry_out(command),
            _ if self.connection().is_none() => {}
            Command::LogOut => self.log_out(),
            Command::Move(controls) => self.steer(controls),
            _ if self.phase == Phase::Choosing => self.carry_out_in_lobby(command),
            _ if self.phase == Phase::Playing => self.carry_out(command),
            _ => {}
        }
    }

    /// Gives what the game has to say against a command without asking the server, in place of showing it.
    #[cfg(feature = "bot")]
    pub(crate) fn try_command(&mut self, command: Command) -> Option<String> {
        let earlier = self.events.len();
        self.command(command);
        let said = self.events.drain(earlier..).next();
        if let Some(super::Event::Chat(line)) = said { Some(line.text) } else { None }
    }

    pub(super) fn carry_out(&mut self, command: Command) {
        match command {
            Command::LeaveWorld => self.leave_world(),
            Command::Face(heading) => self.face(heading),
            Command::ChargeJump => self.charge_jump(),
            Command::ReleaseJump => self.release_jump(),
            Command::Jump(power) => self.jump(power),
            Command::Pose(posture) => self.take_posture(posture),
            Command::Gesture(gesture) => self.gesture(gesture),
            Command::Recall(haven) => self.act(match haven {
                RecallDestination::Lifestone => GameAction::TeleToLifestone,
                RecallDestination::Marketplace => GameAction::TeleToMarketPlace,
                RecallDestination::House => GameAction::TeleToHouse,
                RecallDestination::Mansion => GameAction::TeleToMansion,
                RecallDestination::Hometown => GameAction::RecallAllegianceHometown,
            }),
            Command::Select(object) => self.select(object),
            Command::SelectNext(interest, step) => self.select_next(interest, step),
            Command::Examine(object_id) => self.act(GameAction::IdentifyObject { object_id }),
            Command::Dismiss(business) => self.dismiss(business),
            Command::Activate(object) => self.activate(object),
            Command::Use(object) => self.use_object(object),
            Command::UseOn { item, target } => {
                self.act(GameAction::UseWithTarget { object_id: item, target_id: target })
            }
            Command::Transfer { item, amount, to } => self.transfer(item, amount, to),
            Command::Inscribe { item, text } => {
                self.act(GameAction::SetInscription { object_id: item, inscription: text })
            }
            Command::TakeAll => self.take_all(),
            Command::Buy(lots) => self.buy(lots),
            Command::Sell(items) => self.sell(&items),
            Command::Trade(step) => self.trade(step),
            Command::Salvage(items) => self.salvage(items),
            Command::Book(step) => self.handle_book(step),
            Command::SetShortcut { slot, item } => self.set_shortcut(slot, item),
            Command::SetCombatMode(mode) => self.act(GameAction::ChangeCombatMode { mode }),
            Command::Attack(target, blow) => self.attack(target, blow),
            Command::StopAttacking => self.stop_attacking(),
            Command::Cast { spell, target } => self.cast(spell, target),
            Command::SetFavourite { bar, spell, is_on } => self.set_favourite(bar, spell, is_on),
            Command::ForgetSpell(spell) => self.act(GameAction::RemoveSpell { spell_id: spell.into() }),
            Command::Die => self.act(GameAction::Suicide),
            Command::Raise(what, ranks) => self.raise(what, ranks),
            Command::Train(skill) => self.train(skill),
            Command::SetOption(option, is_on) => self.set_option(option, is_on),
            Command::Say(text) => self.say(&text),
            Command::Speak(audience, text) => self.speak(audience, &text),
            Command::Tell { to, text } => self.tell(to, &text),
            Command::Answer(query, is_yes) => self.answer(&query, is_yes),
            Command::Fellowship(step) => self.manage_fellowship(step),
            Command::Allegiance(step) => self.manage_allegiance(step),
            Command::SetFriend { name, is_on } => self.set_friend(&name, is_on),
            Command::SetSquelch { name, is_on } => self.set_squelch(&name, is_on),
            _ => {}
        }
    }

    /// It takes the place of any waiting command of its kind, so that a key pressed twice acts once.
    pub(super) fn defer(&mut self, condition: Condition, command: Command) {
        self.deferred.retain(|other| discriminant(&other.command) != discriminant(&command));
        self.deferred.push(Deferred { condition, command, until: self.now + LONGEST_WAIT });
    }

    pub(super) fn cancel_deferred(&mut self, is_meant: impl Fn(&Command) -> bool) {
        self.deferred.retain(|it| !is_meant(&it.command));
    }

    pub(super) fn resume_deferred(&mut self) {
        for waiting in std::mem::take(&mut self.deferred) {
            let is_worn = |item: &Guid| self.worn().any(|(worn, _)| worn.guid == *item);
            let is_due = match &waiting.condition {
                Condition::Unworn(items) => !items.iter().any(is_worn),
                Condition::Worn(item) => is_worn(item),
                Condition::Taken(item) => self.on_view().all(|it| it != *item),
                Condition::InMode(mode) => self.combat_mode() == *mode,
            };
            if is_due {
                self.command(waiting.command);
            } else if self.now < waiting.until {
                self.deferred.push(waiting);
            }
        }
    }
}
