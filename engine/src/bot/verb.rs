//! All that a bot can be asked, declared once for Lua, the shell and JSON.

use super::handle::Result;
use super::happening::Awaited;
use super::sighting::{Among, Kind};
use super::{Bot, Failure, Happening, Target, crew::next_tick};
use crate::game::Command;
use crate::motion::Controls;
use crate::nav::Goal;
use clap::Subcommand;
use serde::Deserialize;
use serde_json::{Value, json};
use std::{str::FromStr, time::Duration};

/// From none to a year's.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Seconds(pub Duration);

impl TryFrom<f64> for Seconds {
    type Error = &'static str;

    fn try_from(seconds: f64) -> std::result::Result<Self, Self::Error> {
        let time = Duration::try_from_secs_f64(seconds).ok().filter(|it| *it <= Duration::from_hours(366 * 24));
        time.map(Self).ok_or("expected seconds, from 0 to a year's")
    }
}

impl FromStr for Seconds {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        text.trim().parse().unwrap_or(f64::NAN).try_into()
    }
}

/// A spell's number, or its name.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(untagged, expecting = "expected a spell's name or number")]
pub enum SpellName {
    Number(u16),
    Name(String),
}

impl From<&str> for SpellName {
    fn from(text: &str) -> Self {
        text.parse().map_or_else(|_| Self::Name(text.into()), Self::Number)
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize, Subcommand)]
#[serde(tag = "verb", rename_all = "snake_case", deny_unknown_fields)]
#[command(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verb {
    /// Describe the bot's own character
    Me,
    /// List what is in sight, nearest first
    Nearby {
        kind: Option<Kind>,
        /// Metres
        #[arg(long)]
        within: Option<f32>,
    },
    /// Describe one object
    Find { target: Target },
    /// List what is carried and equipped
    Inventory,
    /// Find a way to a place or an object, and run it
    WalkTo {
        target: Target,
        /// Metres
        #[arg(long)]
        within: Option<f32>,
    },
    /// Keep up with someone, for a time or until they are gone
    Follow {
        target: Target,
        #[arg(long)]
        seconds: Option<Seconds>,
        /// Metres
        #[arg(long)]
        within: Option<f32>,
    },
    /// Turn to a heading, in degrees clockwise from north
    #[command(allow_negative_numbers = true)]
    Face { heading: f32 },
    /// Hold the movement keys, each -1, 0 or 1. With none given, run forwards
    #[command(allow_negative_numbers = true)]
    Move {
        seconds: Seconds,
        #[arg(long)]
        forward: Option<i8>,
        #[arg(long)]
        sidestep: Option<i8>,
        #[arg(long)]
        turn: Option<i8>,
        #[arg(long)]
        #[serde(default)]
        walk: bool,
    },
    /// Jump with a power from 0 to 1, and wait to land
    Jump {
        power: Option<f32>,
        #[arg(long)]
        #[serde(default)]
        forward: bool,
    },
    /// Go to a portal, a door, a person or a thing, and use it
    Use { target: Target },
    /// Open a door, or open a container and list what is in it
    Open { target: Target },
    /// Close a door or a container
    Close { target: Target },
    /// Wield or wear an item, putting away whatever is in its place
    Equip { item: Target },
    /// Put an item away in the pack
    Unequip { item: Target },
    /// Take an item from the ground or the open container
    PickUp { item: Target },
    /// Put an item on the ground
    Drop { item: Target },
    /// Go to someone, and hand an item over
    Give { item: Target, to: Target },
    /// Fight until the target is dead, and describe its corpse
    Attack {
        target: Target,
        /// Give up after this long [default: 120]
        #[arg(long)]
        seconds: Option<Seconds>,
    },
    /// Empty a corpse or a chest, and list what was taken
    Loot { target: Target },
    /// Take up a wand if need be, and cast a spell
    Cast { spell: SpellName, target: Option<Target> },
    /// Speak, or give a command that begins with / or @
    Say { text: String },
    /// Speak to one player, anywhere
    Tell { to: String, text: String },
    /// Answer the server's question
    Answer {
        #[arg(action = clap::ArgAction::Set, value_parser = clap::builder::BoolishValueParser::new())]
        yes: bool,
    },
    /// Take the oldest such event, or wait for one
    WaitFor {
        event: Awaited,
        /// [default: 30]
        seconds: Option<Seconds>,
        /// Only one with this text in it, in any letter case
        #[arg(long)]
        containing: Option<String>,
    },
    /// Let time pass
    Sleep { seconds: Seconds },
    /// Log out, make a new character on the same account, and enter the world as it
    CreateCharacter { name: String },
    /// Leave the game for good
    LogOut,
}

impl Verb {
    /// For help, completion, and the order of each verb's arguments.
    pub fn grammar() -> clap::Command {
        Self::augment_subcommands(clap::Command::new("").no_binary_name(true).subcommand_required(true))
    }
}

fn metres(given: Option<f32>, usual: f32) -> Result<f32> {
    let complaint = || Failure::Impossible("`within` is metres, from 0 to 10,000".into());
    Some(given.unwrap_or(usual)).filter(|it| (0.0..=10_000.0).contains(it)).ok_or_else(complaint)
}

impl Bot {
    /// A verb with nothing to tell gives `true`. A failure takes a tick, so that a loop of them lets time pass.
    pub async fn perform(&self, verb: Verb) -> Result<Value> {
        let result = self.try_perform(&verb).await;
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
            Verb::Attack { ref target, seconds } => {
                return Ok(self
                    .attack(around(target)?, limit(&seconds, 120))
                    .await?
                    .map_or(json!(true), |it| json!(it)));
            }
            Verb::Loot { ref target } => return Ok(json!(self.loot(around(target)?).await?)),
            Verb::Cast { ref spell, ref target } => {
                self.cast(spell, target.as_ref().map(|it| find(it, Among::All)).transpose()?).await?
            }
            Verb::Say { ref text } => self.speak(None, text).await?,
            Verb::Tell { ref to, ref text } => self.speak(Some(to), text).await?,
            Verb::Answer { yes } => self.answer(yes).await?,
            Verb::CreateCharacter { ref name } => self.create_character(name).await?,
            Verb::Me | Verb::Inventory | Verb::Find { .. } | Verb::Nearby { .. } => {}
            Verb::WaitFor { .. } | Verb::Sleep { .. } | Verb::LogOut => {}
        }
        Ok(json!(true))
    }
}
