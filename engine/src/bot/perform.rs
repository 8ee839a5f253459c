//! Hands each verb to the act that does it.

use super::acts::Origins;
use super::handle::Result;
use super::happening::Awaited;
use super::sighting::Among;
use super::verb::Height;
use super::{Bot, Failure, Happening, Seconds, Target, Verb, pool::next_tick};
use crate::dat::records::AttackHeight;
use crate::game::{Blow, Command, Destination, SHORTCUTS, SPELL_BARS};
use crate::motion::Controls;
use crate::nav::Goal;
use crate::net::messages::WeenieError;
use serde_json::{Value, json};
use std::time::Duration;

const TRIES_WHILE_BUSY: u32 = 8;
const PAUSE_WHILE_BUSY: Duration = Duration::from_millis(400);

/// From a script's count, which begins at 1.
fn place(number: u32, count: u32) -> Result<u32> {
    number
        .checked_sub(1)
        .filter(|it| *it < count)
        .ok_or_else(|| Failure::Impossible(format!("expected a number from 1 to {count}")))
}

fn metres(given: Option<f32>, usual: f32) -> Result<f32> {
    let complaint = || Failure::Impossible("`within` is metres, from 0 to 10,000".into());
    Some(given.unwrap_or(usual)).filter(|it| (0.0..=10_000.0).contains(it)).ok_or_else(complaint)
}

impl Bot {
    /// A verb with nothing to tell gives `true`. A failure takes a tick, so that a loop of them lets time pass.
    pub async fn perform(&self, verb: Verb) -> Result<Value> {
        let mut result = self.try_perform(&verb).await;
        // ACE is busy for a moment after it has said that a thing is done, as while a player straightens up.
        for _ in 0..TRIES_WHILE_BUSY {
            if result != Err(WeenieError::YoureTooBusy.into()) || self.life().question.is_some() {
                break;
            }
            self.sleep(PAUSE_WHILE_BUSY).await?;
            result = self.try_perform(&verb).await;
        }
        if let Err(failure) = &result {
            self.check_alive()?;
            if !matches!(verb, Verb::Find { .. } | Verb::WaitFor { .. }) {
                self.life_mut().tell(Happening::Refused { text: failure.to_string() });
            }
            next_tick().await;
        }
        result
    }

    async fn try_perform(&self, verb: &Verb) -> Result<Value> {
        let limit = |given: &Option<Seconds>, usual| given.map_or(Duration::from_secs(usual), |it| it.0);
        match verb {
            Verb::WaitFor { event, seconds, containing } => {
                return Ok(json!(self.wait_for(*event, limit(seconds, 30), containing.as_deref()).await?));
            }
            Verb::Sleep { seconds } => return self.sleep(seconds.0).await.map(|()| json!(true)),
            Verb::LogOut => return Ok(json!(self.log_out().await)),
            _ => self.in_world().await?,
        };
        let describe =
            |among| self.life().look(among).into_iter().map(|it| self.life().sighting(it)).collect::<Vec<_>>();
        match verb {
            Verb::Me => return Ok(self.describe_self()),
            Verb::Sheet => return Ok(self.describe_sheet()),
            Verb::Company => return Ok(self.life().describe_company()),
            Verb::Characters => return Ok(self.describe_characters()),
            Verb::Inventory => return Ok(json!(describe(Among::Possessions))),
            Verb::Find { target } => return Ok(json!(self.life().sighting(self.life().find(target, Among::All)?))),
            Verb::Nearby { kind, within } => {
                let (mut all, within) = (describe(Among::Surroundings), metres(*within, 10_000.0)?.into());
                all.retain(|it| kind.is_none_or(|kind| it.kind == kind) && it.distance.is_some_and(|it| it <= within));
                return Ok(json!(all));
            }
            // Whoever acts and then waits for an arrival means the next one.
            _ => self.life_mut().inbox.retain(|it| !it.is(Awaited::Arrived)),
        }
        let find = |target, among| self.life().find(target, among).map(|it| it.guid);
        let (around, own) = (|target| find(target, Among::Surroundings), |item| find(item, Among::Possessions));
        match *verb {
            Verb::WalkTo { target: Target::Place(place), within } => {
                self.walk(Goal::place(place, metres(within, 0.5)?)).await?
            }
            Verb::WalkTo { ref target, within } => self.approach(around(target)?, metres(within, 0.6)?).await?,
            Verb::Follow { ref target, seconds, within } => {
                let following = self.follow(around(target)?, metres(within, 2.0)?);
                self.within(limit(&seconds, u32::MAX.into()), following).await.unwrap_or(Ok(()))?
            }
            Verb::Face { heading } => self.command_and_wait(Command::Face(heading)).await,
            Verb::Move { seconds, forward, sidestep, turn, walk } => {
                let forward = forward.unwrap_or((sidestep.or(turn).is_none()).into());
                self.hold(
                    Controls { forward, sidestep: sidestep.unwrap_or(0), turn: turn.unwrap_or(0), walk },
                    seconds.0,
                )
                .await?
            }
            Verb::Jump { power, forward } => {
                self.jump(power.unwrap_or(1.0), Controls { forward: forward.into(), ..Controls::default() }).await?
            }
            Verb::Use { ref target } => self.use_object(find(target, Among::All)?).await?,
            Verb::Open { ref target } => {
                return Ok(self.open(around(target)?).await?.map_or(json!(true), |it| json!(it)));
            }
            Verb::Close { ref target } => self.close(around(target)?).await?,
            Verb::Equip { ref item } => self.equip(own(item)?).await?,
            Verb::Unequip { ref item } => self.stow(own(item)?).await?,
            Verb::PickUp { ref item } => self.pick_up(around(item)?).await?,
            Verb::Drop { ref item } => self.part_with(own(item)?, None).await?,
            Verb::Give { ref item, ref to } => self.part_with(own(item)?, Some(around(to)?)).await?,
            Verb::Attack { ref target, height, power, seconds } => {
                let height = height.map(|it| match it {
                    Height::High => AttackHeight::High,
                    Height::Medium => AttackHeight::Medium,
                    Height::Low => AttackHeight::Low,
                });
                let blow = Blow {
                    height: height.unwrap_or(Blow::default().height),
                    power: power.unwrap_or(Blow::default().power),
                };
                return Ok(self
                    .attack(around(target)?, blow, limit(&seconds, 120))
                    .await?
                    .map_or(json!(true), |it| json!(it)));
            }
            Verb::Loot { ref target } => return Ok(json!(self.loot(around(target)?).await?)),
            Verb::Cast { ref spell, ref target } => {
                self.cast(spell, target.as_ref().map(|it| find(it, Among::All)).transpose()?).await?
            }
            Verb::Say { ref text, channel } => {
                self.speak(text, |text| match channel {
                    Some(it) => Command::Speak(it, text),
                    None => Command::Say(text),
                })
                .await?
            }
            Verb::Tell { ref to, ref text } => self.speak(text, |text| Command::Tell { to: to.clone(), text }).await?,
            Verb::Answer { yes } => self.answer(yes).await?,
            _ => return Box::pin(self.perform_errand(verb)).await,
        }
        Ok(json!(true))
    }

    /// The verbs of possessions, growth and company.
    async fn perform_errand(&self, verb: &Verb) -> Result<Value> {
        let find = |target, among| self.life().find(target, among).map(|it| it.guid);
        let (around, own, any) =
            (|it| find(it, Among::Surroundings), |it| find(it, Among::Possessions), |it| find(it, Among::All));
        match *verb {
            Verb::Put { ref item, ref onto, amount } => {
                self.transfer(any(item)?, amount, Destination::Onto(any(onto)?)).await?
            }
            Verb::Split { ref item, amount } => self.transfer(own(item)?, Some(amount), Destination::Packs).await?,
            Verb::UseOn { ref item, ref target } => self.use_on(own(item)?, any(target)?).await?,
            Verb::Select { ref target } => {
                self.command_and_wait(Command::Select(target.as_ref().map(any).transpose()?)).await
            }
            Verb::Examine { ref target } => return Ok(json!(self.examine(any(target)?).await?)),
            Verb::Inscribe { ref item, ref text } => {
                self.command_and_wait(Command::Inscribe { item: own(item)?, text: text.clone() }).await
            }
            Verb::Wares { ref vendor } => return self.wares(around(vendor)?).await,
            Verb::Buy { ref vendor, ref ware, amount } => self.buy(around(vendor)?, ware, amount.unwrap_or(1)).await?,
            Verb::Sell { ref vendor, ref item } => self.sell(around(vendor)?, own(item)?).await?,
            Verb::Trade { step, ref target } => return self.trade(step, target.as_ref()).await,
            Verb::Salvage { ref item } => self.salvage(own(item)?).await?,
            Verb::Read { ref book } => return Ok(json!(self.read(any(book)?).await?)),
            Verb::Write { ref book, ref text, page } => self.write(any(book)?, page, text).await?,
            Verb::Shortcut { slot, ref item } => {
                self.command_and_wait(Command::SetShortcut {
                    slot: place(slot, SHORTCUTS)?,
                    item: item.as_ref().map(own).transpose()?,
                })
                .await
            }
            Verb::Favourite { ref spell, bar, remove } => {
                self.command_and_wait(Command::SetFavourite {
                    bar: place(bar, SPELL_BARS)?,
                    spell: self.known_spell(spell)?.0,
                    is_on: !remove,
                })
                .await
            }
            Verb::Forget { ref spell } => self.forget(spell).await?,
            Verb::Raise { ref name, ranks } => return Ok(json!(self.raise(name, ranks.unwrap_or(1)).await?)),
            Verb::Train { ref skill } => self.train(skill).await?,
            Verb::Option { name, on } => self.command_and_wait(Command::SetOption(name, on)).await,
            Verb::Fellowship { step, ref name } => return self.manage_fellowship(step, name.as_deref()).await,
            Verb::Swear { ref patron } => return self.swear(around(patron)?).await,
            Verb::Renounce { ref name } => return self.renounce(name).await,
            Verb::Friend { ref name, remove } => {
                return self.change_company(Command::SetFriend { name: name.clone(), is_on: !remove }).await;
            }
            Verb::Squelch { ref name, remove } => {
                return self.change_company(Command::SetSquelch { name: name.clone(), is_on: !remove }).await;
            }
            Verb::Emote { gesture } => self.command_and_wait(Command::Gesture(gesture)).await,
            Verb::Pose { posture } => self.command_and_wait(Command::Pose(posture)).await,
            Verb::Recall { to } => self.teleport_by(Command::Recall(to)).await?,
            Verb::Die => self.teleport_by(Command::Die).await?,
            Verb::CreateCharacter { ref name, ref heritage, ref gender, ref profession, ref town } => {
                let [heritage, gender, profession, town] = [heritage, gender, profession, town].map(Option::as_deref);
                self.create_character(name, &Origins { heritage, gender, profession, town }).await?
            }
            Verb::SwitchCharacter { ref name } => self.switch_character(name).await?,
            Verb::DeleteCharacter { ref name } => self.set_deleted(name, true).await?,
            Verb::RestoreCharacter { ref name } => self.set_deleted(name, false).await?,
            _ => unreachable!("`try_perform` has the other verbs"),
        }
        Ok(json!(true))
    }
}
