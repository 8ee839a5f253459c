//! Hands each verb to the code that does it.

use super::answer::Answer;
use super::target::{Scope, find_to_use};
use super::verbs::{Haircut, LootFilter, Origins, contracts};
use super::vtank::Macro;
use super::{ObjectSummary, Result, Seconds, Target, Verb, as_long_as, spells, summary};
use crate::driver::{Bot, Failure, next_tick};
use crate::game::{AllegianceStep, Audience, Blow, Command, Destination, Event, EventKind, ItemOrder, Refusal};
use crate::game::{SHORTCUTS, SPELL_BARS};
use crate::motion::Controls;
use crate::nav::Goal;
use crate::net::messages::{CharacterOption, ChatMessageType};
use crate::space::Guid;
use serde::Serialize;
use serde_json::{Value, json};
use std::future::poll_fn;
use std::pin::pin;
use std::task::Poll;
use std::time::Duration;

const FARTHEST: f32 = 10_000.0;
/// How near, in metres, a walk comes if the script does not say.
const NEAR_A_PLACE: f32 = 0.5;
const NEAR_AN_OBJECT: f32 = 0.6;
const NEAR_A_LEADER: f32 = 2.0;
const USUAL_WAIT: Duration = Duration::from_secs(30);
const USUAL_FIGHT: Duration = Duration::from_secs(120);

/// From a script's count, which begins at 1.
fn index(number: u32, count: u32) -> Result<u32> {
    let index = number.checked_sub(1).filter(|index| *index < count);
    index.ok_or_else(|| Failure::Invalid(format!("expected a number from 1 to {count}")))
}

fn metres(given: Option<f32>, usual: f32) -> Result<f32> {
    let metres = given.unwrap_or(usual);
    if metres >= 0.0 { Ok(metres.min(FARTHEST)) } else { Err(Failure::Invalid("`within` is metres, from 0 up".into())) }
}

fn time(given: Option<Seconds>, usual: Duration) -> Duration {
    given.map_or(usual, |Seconds(time)| time)
}

/// A verb with nothing to tell gives `true`.
fn reply(result: impl Serialize) -> Value {
    match json!(result) {
        Value::Null => true.into(),
        value => value,
    }
}

impl Verb {
    /// Whether it waits for the bot to be in the world first.
    fn needs_world(&self) -> bool {
        use Verb::*;
        !matches!(self, WaitFor { .. } | Sleep { .. } | Send { .. } | Broadcast { .. } | Stop | LogOut)
    }

    /// Whether it only asks about the state, and does nothing for the character.
    pub fn only_looks(&self) -> bool {
        use Verb::*;
        matches!(self, Me | Sheet | Company | Fellows | Contracts | Options | Characters | Inventory)
            || matches!(self, Attackers | Components | MacroOptions | MacroStatus)
            || matches!(
                self,
                Find { .. } | Nearby { .. } | CanSee { .. } | PathTo { .. } | Spells { .. } | Enchantments
            )
    }

    /// One that was stopped in the list of characters would leave the bot there.
    fn can_be_stopped(&self) -> bool {
        use Verb::*;
        let leaves_world = matches!(
            self,
            CreateCharacter { .. } | SwitchCharacter { .. } | DeleteCharacter { .. } | RestoreCharacter { .. }
        );
        self.needs_world() && !self.only_looks() && !leaves_world
    }
}

impl Bot {
    /// Does a verb, and gives its result. A failure takes a tick, so that a loop of them lets time pass.
    pub async fn perform(&self, verb: Verb) -> Result<Value> {
        self.perform_deferring(verb).await.map(Answer::into_json)
    }

    /// As [`Self::perform`], with the result's deferred fields not yet made.
    pub(super) async fn perform_deferring(&self, verb: Verb) -> Result<Answer> {
        let result = self.restrained(&verb, pin!(self.perform_until_stopped(&verb))).await;
        if let Err(failure) = &result {
            self.check_not_over()?;
            if !matches!(verb, Verb::Find { .. } | Verb::WaitFor { .. }) && *failure != Failure::Stopped {
                self.publish(Event::VerbFailed { reason: failure.to_string() });
            }
            next_tick().await;
        }
        result
    }

    /// As [`Self::perform`], but a verb that only looks does not wait for a teleport or a death to end.
    pub async fn perform_now(&self, verb: Verb) -> Result<Value> {
        if !verb.only_looks() {
            return self.perform(verb).await;
        }
        self.check_not_over()?;
        self.position().ok_or(Refusal::NotInWorld)?;
        self.dispatch(&verb).await.map(Answer::into_json)
    }

    /// Does verbs side by side until one ends, and gives up the others. Gives that one's index, with its own result.
    pub async fn race(&self, verbs: Vec<Verb>) -> Result<(usize, Result<Value>)> {
        if verbs.is_empty() {
            return Err(Failure::Invalid("a race needs verbs".into()));
        }
        let mut runners: Vec<_> = verbs.into_iter().map(|verb| Box::pin(self.perform(verb))).collect();
        poll_fn(|context| {
            for (index, runner) in runners.iter_mut().enumerate() {
                if let Poll::Ready(result) = runner.as_mut().poll(context) {
                    return Poll::Ready(Ok((index, result)));
                }
            }
            Poll::Pending
        })
        .await
    }

    async fn perform_until_stopped(&self, verb: &Verb) -> Result<Answer> {
        let stops = self.stops();
        // It is pinned here, since a future that is passed by value takes its room twice.
        let work = pin!(self.prepare_and_perform(verb));
        as_long_as(|| self.stops() == stops || !verb.can_be_stopped(), work).await.unwrap_or(Err(Failure::Stopped))
    }

    pub(super) fn find(&self, scope: Scope, target: &Target) -> Result<Guid> {
        self.read(|state| scope.find(state, target).map(|object| object.guid))
    }

    /// For what is to be parted with, and for whoever is to have it.
    pub(super) fn find_exactly(&self, scope: Scope, target: &Target) -> Result<Guid> {
        self.read(|state| scope.find_exactly(state, target))
    }

    fn goal(&self, target: &Target, within: Option<f32>) -> Result<Goal> {
        match target {
            Target::Place(place) => Ok(Goal::place(*place, metres(within, NEAR_A_PLACE)?)),
            _ => self.goal_beside(self.find(Scope::Surroundings, target)?, metres(within, NEAR_AN_OBJECT)?),
        }
    }

    async fn prepare_and_perform(&self, verb: &Verb) -> Result<Answer> {
        if verb.needs_world() {
            self.in_world().await?;
            // Whoever acts and then waits for an arrival means the next one.
            if !verb.only_looks() {
                self.forget_events(EventKind::Arrived);
            }
        }
        self.dispatch(verb).await
    }

    async fn dispatch(&self, verb: &Verb) -> Result<Answer> {
        let around = |target| self.find(Scope::Surroundings, target);
        let own = |target| self.find(Scope::Possessions, target);
        let any = |target| self.find(Scope::All, target);
        let to_part_with = |target| self.find_exactly(Scope::Possessions, target);
        let receiver = |target| self.find_exactly(Scope::Surroundings, target);
        let run = async |command| self.run(command).await.map(reply);
        let change_company = async |command| self.run(command).await.map(|()| self.read(summary::company));
        let result = match *verb {
            Verb::Me => {
                let (me, deferred) = self.read(|state| summary::me(state, &self.account()));
                return Ok(Answer::Record(me, deferred));
            }
            Verb::Sheet => Ok(self.read(summary::sheet)),
            Verb::Company => Ok(self.read(summary::company)),
            Verb::Characters => Ok(self.read(summary::characters)),
            Verb::Inventory => {
                let items = self.read(|state| ObjectSummary::of_all(state, Scope::Possessions.objects(state)));
                return Ok(Answer::Objects(items));
            }
            Verb::Find { ref target } => {
                let found =
                    self.read(|state| Scope::All.find(state, target).map(|object| ObjectSummary::of(state, object)));
                return Ok(Answer::Object(Box::new(found?)));
            }
            Verb::Nearby { kind, within, in_sight } => {
                return Ok(Answer::Objects(self.nearby(kind, metres(within, FARTHEST)?, in_sight)));
            }
            Verb::CanSee { target: Target::Place(place) } => Ok(self.can_see_place(place).into()),
            Verb::CanSee { ref target } => Ok(self.can_see(any(target)?).into()),
            Verb::Attackers => {
                return Ok(Answer::Objects(self.read(|state| ObjectSummary::of_all(state, state.attackers()))));
            }
            Verb::LoadProfile { ref file } => self.load_profile(file),
            Verb::Verdict { ref item } => self.verdict(any(item)?).await,
            Verb::MacroOptions => Ok(self.macro_options()),
            Verb::SetMacroOption { ref name, ref value } => self.set_macro_option(name, &value.0).map(reply),
            Verb::StartMacro => self.switch_macro(true).map(reply),
            Verb::StopMacro => self.switch_macro(false).map(reply),
            Verb::MacroStatus => Ok(self.macro_status()),
            Verb::Fellows => self.fellows().await,
            Verb::Select { ref target } => run(Command::Select(target.as_ref().map(any).transpose()?)).await,
            Verb::Examine { ref target } => self.examine(target).await,
            Verb::Spells { ref matching, highest } => {
                Ok(self.read(|state| spells::spells(state, matching.as_deref(), highest)))
            }
            Verb::Enchantments => Ok(self.read(spells::enchantments)),
            Verb::PathTo { ref target, within } => self.path_to(self.goal(target, within)?).await,

            Verb::WalkTo { target: Target::Place(place), within } => {
                self.walk(Goal::place(place, metres(within, NEAR_A_PLACE)?)).await.map(reply)
            }
            Verb::WalkTo { ref target, within } => {
                self.approach(around(target)?, metres(within, NEAR_AN_OBJECT)?).await.map(reply)
            }
            Verb::Follow { ref target, seconds, within } => {
                let following = self.follow(around(target)?, metres(within, NEAR_A_LEADER)?);
                match seconds {
                    Some(Seconds(time)) => self.within(time, following).await.unwrap_or(Ok(())).map(reply),
                    None => following.await.map(reply),
                }
            }
            Verb::Face { heading } => self.face(heading).await.map(reply),
            Verb::Move { seconds, forward, sidestep, turn, walk } => {
                let forward = forward.unwrap_or(sidestep.or(turn).is_none().into());
                let controls = Controls { forward, sidestep: sidestep.unwrap_or(0), turn: turn.unwrap_or(0), walk };
                self.hold_keys(controls, seconds.0).await.map(reply)
            }
            Verb::Jump { power, forward } => {
                let aim = Controls { forward: forward.into(), ..Controls::default() };
                self.jump(power.unwrap_or(1.0), aim).await.map(reply)
            }
            Verb::Pose { posture } => self.pose(Command::Pose(posture)).await.map(reply),
            Verb::Recall { to } => run(Command::Recall(to)).await,
            Verb::Die => run(Command::Die).await,

            Verb::Use { ref target } => {
                self.use_object(self.read(|state| find_to_use(state, target))?).await.map(reply)
            }
            Verb::UseOn { ref item, ref target } => {
                // Tinkering and mana stones can destroy what they are used on.
                let likely = any(target)?;
                let target = if self.read(|state| state.owns(likely)) { to_part_with(target)? } else { likely };
                self.use_on(own(item)?, target).await.map(reply)
            }
            Verb::Open { ref target } => self.open(around(target)?).await.map(reply),
            Verb::Close { ref target } => self.close(around(target)?).await.map(reply),
            Verb::Loot { ref target, ref items, ref matching, min_value } => {
                let filter = LootFilter { items: items.as_ref(), matching: matching.as_deref(), min_value };
                self.loot(around(target)?, &filter).await.map(reply)
            }
            Verb::Read { ref book } => self.read_book(any(book)?).await.map(reply),
            Verb::Write { ref book, ref text, page } => {
                self.write(self.find_exactly(Scope::All, book)?, page, text).await.map(reply)
            }

            Verb::Equip { ref item } => self.run_each(item.find_each(own)?, Command::wield).await.map(reply),
            Verb::Unequip { ref item } => self.run_each(item.find_each(own)?, Command::stow).await.map(reply),
            Verb::Drop { ref item } => {
                let drop = |item| Command::put(item, Destination::Ground);
                self.run_each(item.find_each(to_part_with)?, drop).await.map(reply)
            }
            Verb::PickUp { ref item } => self.pick_up(item.find_each(around)?).await.map(reply),
            Verb::Give { ref item, ref to, amount } => {
                self.give(item.find_each(to_part_with)?, receiver(to)?, amount).await.map(reply)
            }
            Verb::Put { ref item, ref onto, amount } => self.put(item, onto, amount).await.map(reply),
            Verb::Split { ref item, amount } => {
                run(Command::Transfer { item: own(item)?, amount: Some(amount), to: Destination::Packs }).await
            }
            Verb::Inscribe { ref item, ref text } => {
                run(Command::Inscribe { item: to_part_with(item)?, text: text.clone() }).await
            }
            Verb::Salvage { ref item } if item.0.is_empty() => Ok(true.into()),
            Verb::Salvage { ref item } => run(Command::Salvage(item.find_each(to_part_with)?)).await,
            Verb::Craft { ref item, ref target, times, confirm } => {
                self.craft(to_part_with(item)?, to_part_with(target)?, times, confirm).await.map(reply)
            }
            Verb::SortPack { ref pack, by } => {
                self.sort_pack(pack.as_ref().map(any).transpose()?, by.unwrap_or(ItemOrder::Category)).await.map(reply)
            }
            Verb::MergeStacks => run(Command::MergeStacks).await,
            Verb::CombineSalvage => run(Command::CombineSalvage).await,

            Verb::Wares { ref vendor } => self.wares(around(vendor)?).await,
            Verb::Buy { ref vendor, ref ware, amount } => {
                self.buy(around(vendor)?, &ware.0, amount.unwrap_or(1)).await.map(reply)
            }
            Verb::Sell { ref vendor, ref item } => {
                self.sell(receiver(vendor)?, item.find_each(to_part_with)?).await.map(reply)
            }
            Verb::Trade { step, ref target } => {
                self.trade(step, target.as_ref()).await.map(|()| self.read(summary::trade))
            }

            Verb::Attack { ref target, height, power, seconds } => {
                let usual = Blow::default();
                let blow = Blow { height: height.unwrap_or(usual.height), power: power.unwrap_or(usual.power) };
                self.attack(around(target)?, blow, time(seconds, USUAL_FIGHT)).await.map(reply)
            }
            Verb::Cast { ref spell, ref target } => {
                self.cast(spell, target.as_ref().map(any).transpose()?).await.map(reply)
            }
            Verb::Forget { ref spell } => run(Command::ForgetSpell(self.only_known_spell(spell)?)).await,
            Verb::Favourite { ref spell, bar, remove } => {
                let bar = index(bar, SPELL_BARS)?;
                run(Command::SetFavourite { bar, spell: self.known_spell(spell)?, is_on: !remove }).await
            }
            Verb::Shortcut { slot, ref item } => {
                let slot = index(slot, SHORTCUTS)?;
                run(Command::SetShortcut { slot, item: item.as_ref().map(own).transpose()? }).await
            }
            Verb::Raise { ref name, ranks } => self.raise(name, ranks.unwrap_or(1)).await.map(reply),
            Verb::Train { ref skill } => self.train(skill).await.map(reply),
            Verb::Option { name, on } => run(Command::SetOption(name, on)).await,

            Verb::Say { ref text, channel } => {
                run(Command::Speak(channel.unwrap_or(Audience::Local), text.clone())).await
            }
            Verb::Command { ref line } if line.trim_start().starts_with(['/', '@']) => {
                if Macro::takes(line) {
                    self.own_macro();
                }
                run(Command::Say(line.clone())).await
            }
            Verb::Command { .. } => Err(Failure::Invalid("a command begins with / or @; to speak, use say".into())),
            Verb::Tell { ref to, ref text } => run(Command::Tell { to: to.clone(), text: text.clone() }).await,
            Verb::Emote { gesture } => self.pose(Command::Gesture(gesture)).await.map(reply),
            Verb::Send { ref to, ref data } => self.send(Some(to), data).await.map(reply),
            Verb::Broadcast { ref data } => self.send(None, data).await.map(reply),
            Verb::Answer { yes } => self.answer(yes).await.map(reply),
            Verb::Fellowship { step, ref name } => {
                change_company(Command::Fellowship(self.fellowship_step(step, name.as_deref())?)).await
            }
            Verb::Swear { ref patron } => self.swear(receiver(patron)?).await.map(|()| self.read(summary::company)),
            Verb::Renounce { ref name } => {
                change_company(Command::Allegiance(AllegianceStep::Break(self.companion(name)?))).await
            }
            Verb::Friend { ref name, remove } => {
                change_company(Command::SetFriend { name: name.clone(), is_on: !remove }).await
            }
            Verb::Squelch { ref name, remove, account, ref kind } => {
                let name = name.clone();
                let is_on = !remove;
                let command = match kind {
                    Some(_) if account => {
                        return Err(Failure::Invalid("an account is squelched for all kinds of chat".into()));
                    }
                    Some(kind) => Command::SetKindSquelch { name, kind: ChatMessageType::squelchable(kind)?, is_on },
                    None if account => Command::SetAccountSquelch { name, is_on },
                    None => Command::SetSquelch { name, is_on },
                };
                change_company(command).await
            }
            Verb::Filter { ref kind, remove } => {
                change_company(Command::SetChatFilter { kind: ChatMessageType::squelchable(kind)?, is_on: !remove })
                    .await
            }
            Verb::Permit { ref name, remove } => {
                run(Command::SetCorpsePermit { name: name.clone(), is_on: !remove }).await
            }
            Verb::ReturnPermit { ref name } => {
                run(name.clone().map_or(Command::ClearConsent, Command::RemoveConsent)).await
            }
            Verb::Allegiance { step, ref text, level, ref reason } => {
                self.manage_allegiance(step, text.as_deref(), level, reason.as_deref()).await
            }
            Verb::Report { subject } => self.report(subject).await,

            Verb::House { step, ref name } => self.house(step, name.as_deref()).await,
            Verb::ReadSign { ref sign } => self.read_sign(around(sign)?).await,
            Verb::BuyHouse { ref sign, overpay } => {
                self.pay_at(receiver(sign)?, Command::BuyHouse { may_overpay: overpay }).await
            }
            Verb::PayRent { ref sign, overpay } => {
                self.pay_at(receiver(sign)?, Command::PayRent { may_overpay: overpay }).await
            }
            Verb::HousesForSale { ref kind } => self.houses_for_sale(kind).await,

            Verb::Title { ref name } => self.title(name.as_deref()).await,
            Verb::Contracts => Ok(self.read(contracts)),
            Verb::AbandonContract { ref name } => self.abandon_contract(name).await.map(reply),
            Verb::Barber {
                ref barber,
                hair_style,
                hair_color,
                hair_shade,
                skin_shade,
                eyes,
                eye_color,
                nose,
                mouth,
            } => {
                let haircut = Haircut { hair_style, hair_color, hair_shade, skin_shade, eyes, eye_color, nose, mouth };
                self.visit_barber(barber.as_ref().map(around).transpose()?, &haircut).await.map(reply)
            }
            Verb::Chess { step, ref text } => self.chess(step, text.as_deref()).await,
            Verb::Components => Ok(self.read(summary::components)),
            Verb::FillComponents { ref vendor } => self.fill_components(around(vendor)?).await.map(reply),
            Verb::ComponentLevel { ref component, amount } => {
                let component = self.component_class(component)?;
                run(Command::SetComponentLevel { component, amount }).await
            }
            Verb::ItemMana { ref item } => {
                self.run(Command::QueryItemMana(own(item)?)).await?;
                let mana = self.read(|state| state.interactions.item_mana);
                mana.map(|(_, fraction)| fraction.into()).ok_or(Failure::Invalid("that holds no mana".into()))
            }
            Verb::Options => Ok(self.read(|state| {
                CharacterOption::ALL
                    .into_iter()
                    .map(|(option, name, _)| (name, state.sheet.options().has(option)))
                    .collect()
            })),

            Verb::WaitFor { ref event, seconds, ref containing } => {
                self.wait_for(&event.0, time(seconds, USUAL_WAIT), containing.as_deref()).await.map(reply)
            }
            Verb::Probe { names } => {
                self.forget_events(EventKind::Probe);
                run(Command::SetProbes(names)).await
            }
            Verb::Stop => {
                self.stop_verbs();
                self.sleep(Duration::ZERO).await.map(reply)
            }
            Verb::Sleep { seconds } => self.sleep(seconds.0).await.map(reply),

            Verb::CreateCharacter { ref name, ref heritage, ref gender, ref profession, ref town } => {
                let origins = Origins {
                    heritage: heritage.as_deref(),
                    gender: gender.as_deref(),
                    profession: profession.as_deref(),
                    town: town.as_deref(),
                };
                self.create_character(name, &origins).await.map(reply)
            }
            Verb::SwitchCharacter { ref name } => self.switch_character(name).await.map(reply),
            Verb::DeleteCharacter { ref name } => self.delete_character(name).await.map(reply),
            Verb::RestoreCharacter { ref name } => self.restore_character(name).await.map(reply),
            Verb::LogOut => self.log_out().await.map(reply),
        };
        result.map(Answer::Plain)
    }
}
