//! Speaking, listening, and who the bot is.

use crate::bot::handle::Result;
use crate::bot::happening::Awaited;
use crate::bot::life::Standing;
use crate::bot::{Bot, Failure, Happening, crew::next_tick};
use crate::game::{CharacterChoice, Command, Ending, LONGEST_LINE, Vital};
use crate::net::messages::SpellId;
use crate::space::MapCoordinates;
use serde_json::{Value, json};
use std::time::Duration;

const LONGEST_NAME: usize = 32;

impl Bot {
    pub(in crate::bot) async fn command_and_wait(&self, command: Command) {
        self.command(command);
        next_tick().await;
    }

    pub(in crate::bot) async fn speak(&self, to: Option<&str>, text: &str) -> Result<()> {
        if text.chars().count() > LONGEST_LINE {
            return Err(Failure::Impossible(format!("a line may have {LONGEST_LINE} characters")));
        }
        let text = text.to_owned();
        self.command_and_wait(match to {
            Some(to) => Command::Tell { to: to.into(), text },
            None => Command::Say(text),
        })
        .await;
        Ok(())
    }

    pub(in crate::bot) async fn answer(&self, is_yes: bool) -> Result<()> {
        let (query, _) = self.life_mut().question.take().ok_or(Failure::Impossible("nothing has been asked".into()))?;
        self.command_and_wait(Command::Answer(query, is_yes)).await;
        Ok(())
    }

    pub(in crate::bot) async fn wait_for(
        &self,
        event: Awaited,
        limit: Duration,
        containing: Option<&str>,
    ) -> Result<Happening> {
        let (until, wanted) = (self.now() + limit, containing.map(str::to_lowercase));
        let fits = |it: &Happening| {
            it.is(event) && wanted.as_ref().is_none_or(|text| it.to_string().to_lowercase().contains(text))
        };
        loop {
            let index = self.life().inbox.iter().position(fits);
            if let Some(found) = index.and_then(|index| self.life_mut().inbox.remove(index)) {
                return Ok(found);
            }
            self.check_alive()?;
            if self.now() >= until {
                return Err(Failure::TimedOut { seconds: limit.as_secs_f64(), what: "the event" });
            }
            next_tick().await;
        }
    }

    pub(in crate::bot) fn describe_self(&self) -> Value {
        let life = self.life();
        let (Some(player), sheet) = (life.player(), life.game.sheet()) else { return Value::Null };
        let name = |id: SpellId| {
            life.commons.spells().and_then(|it| it.spells.get(id.0)).map_or(id.0.to_string(), |it| it.name.clone())
        };
        let vital = |vital| json!({ "now": sheet.vital(vital), "max": sheet.max_vital(vital) });
        let position = player.position().unwrap_or_default();
        let mut me = json!(life.sighting(player));
        me["health"] = json!(f64::from(sheet.vital(Vital::Health)) / f64::from(sheet.max_vital(Vital::Health).max(1)));
        me["account"] = life.login.account().into();
        me["indoors"] = position.cell.is_indoors().into();
        me["coordinates"] = json!((!position.cell.is_indoors()).then(|| MapCoordinates::of(&position).to_string()));
        me["vitals"] =
            json!({ "health": vital(Vital::Health), "stamina": vital(Vital::Stamina), "mana": vital(Vital::Mana) });
        me["spells"] = sheet.spells().iter().copied().map(name).collect();
        me["enchantments"] = sheet.effects().map(|it| name(it.enchantment.id.id)).collect();
        me
    }

    /// If the server will not have the name, the bot comes back as who it was.
    pub(in crate::bot) async fn create_character(&self, name: &str) -> Result<()> {
        let is_fit = |it: char| it.is_alphabetic() || " '-".contains(it);
        if !(1..=LONGEST_NAME).contains(&name.trim().chars().count()) || !name.chars().all(is_fit) {
            return Err(Failure::Impossible(format!(
                "a name is up to {LONGEST_NAME} letters, spaces, hyphens and apostrophes"
            )));
        }
        let (before, arrivals) = (self.life().login.character.clone(), self.life().arrivals);
        self.life_mut().become_another(CharacterChoice::New(name.trim().into()));
        while self.life().arrivals == arrivals {
            next_tick().await;
            self.check_alive()?;
            let mut life = self.life_mut();
            if let Some((ending @ (Ending::NotCreated { .. } | Ending::NoCharGen), when)) = life.last_ending.clone()
                && when == life.now()
            {
                life.login.character = before;
                return Err(Failure::Interrupted(ending));
            }
        }
        Ok(())
    }

    pub(in crate::bot) async fn log_out(&self) -> bool {
        self.life_mut().retire();
        while !matches!(self.life().standing, Standing::Over(_)) {
            next_tick().await;
        }
        true
    }
}
