//! Hands each command to the file of its subject.

use super::actions::{self, FreePlaces};
use super::request::{Plan, Step};
use super::{BookStep, Command, FellowshipStep, Game, Phase, Refusal, chat_commands};
use crate::net::messages::{ChatMessageType, GameAction};
use crate::wire::to_windows_1252;
use std::collections::VecDeque;

impl Game {
    /// Carries out a command that needs no answer, or says what must be sent for one that does. A command that waits
    /// for its turn is planned again then, so planning a request changes nothing that matters.
    pub(super) fn plan(&mut self, command: &Command, places: &mut FreePlaces) -> Plan {
        self.check_phase(command)?;
        command.check_text()?;
        let state = self.state();
        match *command {
            Command::EnterWorld(character) => self.choose_character(character),
            Command::CreateCharacter(ref character) => self.request_creation(character),
            Command::DeleteCharacter(character) => self.delete_character(character),
            Command::RestoreCharacter(character) => self.restore_character(character),
            Command::LeaveWorld => self.return_to_lobby(),
            Command::LogOut => {
                self.log_out();
                Ok(Step::Done)
            }

            Command::Move(keys) => self.hold_keys(keys, None).map(|()| Step::Done),
            Command::Steer { keys, heading } => self.hold_keys(keys, Some(heading)).map(|()| Step::Done),
            Command::Face(heading) => Ok(Step::Instead(Command::Steer { keys: self.movement.controls, heading })),
            Command::Turn(degrees) => self.turn_by(degrees).map(|()| Step::Done),
            Command::ChargeJump => self.charge_jump().map(|()| Step::Done),
            Command::ReleaseJump => self.release_jump().map(|()| Step::Done),
            Command::Jump(power) => self.jump(power).map(|()| Step::Done),
            Command::Pose(posture) => self.take_posture(posture).map(|()| Step::Done),
            Command::Gesture(gesture) => self.gesture(gesture).map(|()| Step::Done),
            Command::Recall(destination) => actions::recall::recall(state, destination),
            Command::Die => actions::recall::die(state),

            Command::Select(object) => self.choose(object),
            Command::SelectNext(interest, direction) => match state.next_selection(interest, direction) {
                Some(object) => Ok(Step::Instead(Command::Select(Some(object)))),
                None => Ok(Step::Done),
            },
            Command::Examine(object) if self.is_spectating() && !self.is_rehearsing() => {
                self.show_recorded_appraisal(object)
            }
            Command::Examine(object) => actions::using::examine(object),
            Command::Appraise(object) => self.appraise(object),
            Command::Key(key) => self.press(key),
            Command::QueryItemMana(item) => actions::using::query_mana(state, item),
            Command::Dismiss(kind) => {
                self.dismiss(kind);
                Ok(Step::Done)
            }

            Command::Activate(object) => state.usual_command(object).map(Step::Instead),
            Command::Use(object) => self.use_object(object),
            Command::UseOn { item, target } => actions::using::use_on(state, places, item, target),
            Command::Transfer { item, amount, to } => actions::inventory::transfer(state, places, item, amount, to),
            Command::TransferAll { ref items, to } => {
                Ok(Step::Each(items.iter().map(|item| Command::put(*item, to)).collect()))
            }
            Command::OpenPack(pack) => self.open_pack(pack),
            Command::SortPack(pack, order) => actions::tidying::sort_pack(state, pack, order),
            Command::MergeStacks => actions::tidying::merge_stacks(state),
            Command::CombineSalvage => actions::tidying::combine_salvage(state),
            Command::Craft(ref craft) => actions::crafting::craft(craft),
            Command::CraftOnce { ref tool, ref target } => actions::crafting::craft_once(state, tool, target),
            Command::StopCrafting => {
                self.stop_crafting();
                Ok(Step::Done)
            }
            Command::TakeAll => actions::inventory::take_all(state, places),
            Command::Inscribe { item, ref text } => self.inscribe(item, text),
            Command::Buy(ref lots) => actions::vendor::buy(state, lots),
            Command::Sell(ref items) => actions::vendor::sell(state, items),
            Command::FillComponents => actions::vendor::fill_components(state),
            Command::ClearComponentLevels => Ok(actions::vendor::clear_component_levels(state)),
            Command::Trade(step) => actions::trade::trade(state, step),
            Command::Salvage(ref items) => actions::salvage::salvage(state, items),
            Command::Book(ref step) => actions::books::book(state, step),

            Command::SetCombatMode(mode) => actions::combat::set_combat_mode(state, mode),
            Command::Attack(target, blow) => self.attack(target, blow),
            Command::StopAttacking => self.stop_attacking(),
            Command::SetBlow(blow) => self.set_blow(blow),
            Command::ChooseSpellSlot { bar, slot } => self.choose_spell_slot(bar, slot),
            Command::PlaceFavourite { bar, spell, slot } => self.place_favourite(bar, spell, slot),
            Command::Cast { spell, target } => actions::magic::cast(state, places, spell, target),
            Command::ForgetSpell(spell) => actions::magic::forget(state, spell),

            Command::Raise(what, ranks) => actions::advancement::raise(state, what, ranks),
            Command::Train(skill) => actions::advancement::train(state, skill),
            Command::SetOption(option, is_on) => self.set_option(option, is_on),
            Command::SetShortcut { slot, item } => self.set_shortcut(slot, item),
            Command::SetFavourite { bar, spell, is_on } => self.set_favourite(bar, spell, is_on),
            Command::EnterPkLite => self.send_only(GameAction::EnterPkLite),
            Command::SaveOptions => self.save_options(),
            Command::SetSpellBookFilter(filters) => self.set_spell_book_filter(filters),
            Command::SetComponentLevel { component, amount } => self.set_component_level(component, amount),
            Command::SetTitle(title) => actions::character::set_title(state, title),
            Command::AbandonContract(contract) => actions::character::abandon_contract(state, contract),
            Command::FinishBarber(ref appearance) => self.finish_barber(**appearance),

            Command::BuyHouse { may_overpay } => actions::housing::buy(state, may_overpay),
            Command::PayRent { may_overpay } => actions::housing::pay_rent(state, may_overpay),
            Command::House(ref step) => actions::housing::house(state, step),
            Command::ListHouses(kind) => actions::housing::list_available(kind),

            Command::Say(ref line) => chat_commands::parse(state, line).map(Step::Instead),
            Command::Speak(audience, ref text) => self.speak(audience, text),
            Command::Tell { ref to, ref text } => self.tell(to, text),
            Command::TellObject { to, ref text } => self.tell_object(to, text.trim()),
            Command::Emote(ref text) => self.send_line(text, |message| GameAction::Emote { message }),
            Command::ServerCommand(ref line) => actions::speech::server_command(line),
            Command::SetAfk(afk) => self.send_only(GameAction::SetAfkMode { afk }),
            Command::SetAfkMessage(ref text) => self.send_only(GameAction::SetAfkMessage { message: text.clone() }),
            Command::Show(subject) => self.show_information(subject),

            Command::Answer(ref question, is_yes) => self.answer(question, is_yes),
            Command::Fellowship(ref step) => actions::fellowship::fellowship(state, step),
            Command::WatchFellows(on) => {
                self.interactions.is_watching_fellows = on;
                self.send_only(GameAction::FellowshipUpdateRequest { on })
            }
            Command::Allegiance(step) => actions::allegiance::allegiance(state, step),
            Command::ManageAllegiance(ref step) => actions::allegiance_management::manage(state, step),
            Command::Fetch(report) => actions::pinged::fetch(state, report, false),
            Command::SetFriend { ref name, is_on } => actions::social::set_friend(state, name, is_on),
            Command::RemoveAllFriends => self.remove_all_friends(),
            Command::SetSquelch { ref name, is_on } => {
                actions::squelch::character(state, name, ChatMessageType::AllChannels, is_on)
            }
            Command::SetKindSquelch { ref name, kind, is_on } => actions::squelch::character(state, name, kind, is_on),
            Command::SetAccountSquelch { ref name, is_on } => actions::squelch::account(name, is_on),
            Command::SetChatFilter { kind, is_on } => actions::squelch::filter(kind, is_on),
            Command::SetCorpsePermit { ref name, is_on } => actions::social::corpse_permit(name, is_on),
            Command::RemoveConsent(ref name) => actions::social::remove_consent(name),
            Command::ClearConsent => actions::social::clear_consent(),
            Command::Chess(action) => self.play_chess(action),
            Command::Staff(action) => actions::staff::staff(state, action),

            Command::SetProbes(probes) => {
                self.world.set_probes(probes);
                Ok(Step::Done)
            }
            Command::SetOverlay(is_on) => {
                self.world.watch.has_overlay = is_on;
                Ok(Step::Done)
            }
            Command::SetCues(is_on) => {
                self.gives_cues = is_on;
                self.world.cues = is_on.then(VecDeque::new);
                Ok(Step::Done)
            }
            Command::SetPrediction(is_on) => {
                self.world.set_predicting(is_on);
                Ok(Step::Done)
            }
        }
    }

    /// For an action that the server does not answer, or answers only in the chat.
    pub(super) fn send_only(&mut self, action: GameAction) -> Plan {
        self.act(action);
        Ok(Step::Done)
    }

    fn check_phase(&self, command: &Command) -> Result<(), Refusal> {
        let needs = command.needs();
        if self.is_spectating() {
            use Command::*;
            let only_looks = matches!(command, Select(_) | SelectNext(..) | Dismiss(_) | Appraise(_) | OpenPack(_))
                || matches!(command, Examine(_) | Key(_) | ChooseSpellSlot { .. });
            let is_harmless = needs == Needs::Nothing || only_looks;
            let is_allowed = self.is_rehearsing() || is_harmless && !matches!(command, Command::Move(_));
            return if is_allowed { Ok(()) } else { Err(Refusal::Spectating) };
        }
        match (needs, self.phase) {
            (Needs::Nothing, _) | (Needs::Lobby, Phase::Choosing) => Ok(()),
            (Needs::Lobby, _) => Err(Refusal::NotInLobby),
            (Needs::Body, _) if self.interactions.is_dead => Err(Refusal::Dead),
            (Needs::Character | Needs::Body, Phase::Playing) | (Needs::Character, Phase::InPortal) => Ok(()),
            (Needs::Body, Phase::InPortal) => Err(Refusal::InPortal),
            (Needs::Character | Needs::Body, _) => Err(Refusal::NotInWorld),
        }
    }
}

/// When a command can be given.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Needs {
    Nothing,
    /// The account's list of characters.
    Lobby,
    /// A character in the world or in portal space.
    Character,
    /// A character that stands in the world.
    Body,
}

impl Command {
    /// Refuses text that would not reach the server as it is. Only the chat rooms take all of Unicode.
    fn check_text(&self) -> Result<(), Refusal> {
        use Command::*;
        let texts: &[&String] = match self {
            Speak(audience, _) if audience.room().is_some() => &[],
            Speak(_, text) | Emote(text) | ServerCommand(text) | SetAfkMessage(text) => &[text],
            TellObject { text, .. } => &[text],
            ManageAllegiance(step) => &step.texts(),
            House(step) => &Vec::from_iter(step.name()),
            SetAccountSquelch { name, .. } | SetKindSquelch { name, .. } | RemoveConsent(name) => &[name],
            Inscribe { text, .. } | Book(BookStep::Write(_, text)) => &[text],
            Tell { to, text } => &[to, text],
            SetFriend { name, .. } | SetSquelch { name, .. } | SetCorpsePermit { name, .. } => &[name],
            Fellowship(FellowshipStep::Found { name, .. }) => &[name],
            CreateCharacter(character) => &[&character.name],
            _ => &[],
        };
        for text in texts {
            to_windows_1252(text)?;
        }
        Ok(())
    }

    fn needs(&self) -> Needs {
        use Command::*;
        match self {
            LogOut | Move(_) | SetProbes(_) | SetOverlay(_) | SetCues(_) | SetPrediction(_) => Needs::Nothing,
            EnterWorld(_) | CreateCharacter(_) | DeleteCharacter(_) | RestoreCharacter(_) => Needs::Lobby,
            Steer { .. } | Face(_) | Turn(_) | ChargeJump | Jump(_) => Needs::Body,
            Pose(_) | Gesture(_) | Recall(_) | Die | LeaveWorld => Needs::Body,
            Activate(_) | Use(_) | UseOn { .. } | Transfer { .. } | TakeAll | Buy(_) | Sell(_) => Needs::Body,
            TransferAll { .. } | SortPack(..) | MergeStacks | CombineSalvage => Needs::Body,
            Craft(_) | CraftOnce { .. } | FillComponents => Needs::Body,
            Appraise(_) | OpenPack(_) | StopCrafting | ClearComponentLevels => Needs::Character,
            Salvage(_) | Trade(_) | SetCombatMode(_) | Attack(..) | Cast { .. } | EnterPkLite => Needs::Body,
            Select(_) | SelectNext(..) | Examine(_) | Dismiss(_) | Inscribe { .. } | Book(_) => Needs::Character,
            Key(_) | SetBlow(_) | ChooseSpellSlot { .. } | PlaceFavourite { .. } => Needs::Character,
            ReleaseJump | StopAttacking | ForgetSpell(_) | Raise(..) | Train(_) => Needs::Character,
            SetOption(..) | SetShortcut { .. } | SetFavourite { .. } | Show(_) | Answer(..) => Needs::Character,
            Say(_) | Speak(..) | Tell { .. } | Emote(_) | ServerCommand(_) => Needs::Character,
            SetAfk(_) | SetAfkMessage(_) | Fellowship(_) | WatchFellows(_) | Allegiance(_) => Needs::Character,
            BuyHouse { .. } | PayRent { .. } | FinishBarber(_) | Chess(_) => Needs::Body,
            QueryItemMana(_) | SaveOptions | SetSpellBookFilter(_) | SetComponentLevel { .. } => Needs::Character,
            SetTitle(_) | AbandonContract(_) | House(_) | ListHouses(_) | TellObject { .. } => Needs::Character,
            ManageAllegiance(_) | Fetch(_) | RemoveConsent(_) | ClearConsent | RemoveAllFriends => Needs::Character,
            SetAccountSquelch { .. } | SetKindSquelch { .. } | SetChatFilter { .. } | Staff(_) => Needs::Character,
            SetFriend { .. } | SetSquelch { .. } | SetCorpsePermit { .. } => Needs::Character,
        }
    }
}
