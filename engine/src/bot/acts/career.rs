//! Who the bot is, how it grows, and its account's other characters.

use crate::bot::handle::Result;
use crate::bot::{Bot, Failure, life::BotState};
use crate::game::{ATTRIBUTES, Command, Draft, Phase, Trait, VITALS, Vital, is_same_name};
use crate::net::messages::SkillAdvancementClass;
use crate::space::{Guid, MapCoordinates};
use serde_json::{Map, Value, json};

/// Each by its name in the dats.
pub(in crate::bot) struct Origins<'a> {
    pub heritage: Option<&'a str>,
    pub gender: Option<&'a str>,
    pub profession: Option<&'a str>,
    pub town: Option<&'a str>,
}

fn pick<T>(mut choices: impl Iterator<Item = (T, impl AsRef<str>)>, wanted: &str, place: &'static str) -> Result<T> {
    let found = choices.find(|(_, name)| is_same_name(name.as_ref(), wanted));
    found.map(|(choice, _)| choice).ok_or_else(|| Failure::NotFound { wanted: format!("\"{wanted}\""), place })
}

impl BotState {
    fn traits(&self) -> impl Iterator<Item = (Trait, &str)> {
        let skills = self.game.tables().skills().iter().map(|(skill, info)| (Trait::Skill(*skill), info.name.as_str()));
        ATTRIBUTES
            .map(|(it, name)| (Trait::Attribute(it), name))
            .into_iter()
            .chain(VITALS.map(|(it, name)| (Trait::Vital(it), name)))
            .chain(skills)
    }

    fn draft(&self, name: &str, origins: &Origins<'_>) -> Result<Draft> {
        let tables = self.game.tables();
        let (mut draft, table) = Draft::new(tables.clone())
            .zip(tables.creation())
            .ok_or(Failure::Interrupted(crate::game::Ending::NoCharGen))?;
        if let Some(wanted) = &origins.heritage {
            draft.set_heritage(pick(
                table.heritage_groups.iter().map(|(key, it)| (*key, &it.name)),
                wanted,
                "among the heritages",
            )?);
        }
        if let Some(wanted) = &origins.gender {
            draft.set_gender(pick(
                draft.heritage().1.genders.iter().map(|(key, it)| (*key, &it.name)),
                wanted,
                "among the genders",
            )?);
        }
        match &origins.profession {
            Some(wanted) => draft.set_profession(pick(
                draft.heritage().1.templates.iter().map(|it| &it.name).enumerate(),
                wanted,
                "among the professions",
            )?),
            None => draft.spread_points(),
        }
        if let Some(wanted) = &origins.town {
            draft.town = pick(draft.towns(), wanted, "among the towns")?;
        }
        draft.name = name.into();
        Ok(draft)
    }
}

impl Bot {
    pub(in crate::bot) fn describe_self(&self) -> Value {
        let life = self.life();
        let (Some(player), sheet, tables) = (life.player(), life.game.sheet(), life.game.tables()) else {
            return Value::Null;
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
        me["spells"] = sheet.spells().iter().map(|it| tables.spell_name(*it)).collect();
        me["enchantments"] = sheet.enchantments().map(|it| tables.spell_name(it.enchantment.id.id)).collect();
        me
    }

    pub(in crate::bot) fn describe_sheet(&self) -> Value {
        let (life, outlook) = (self.life(), self.life().game.outlook());
        let sheet = &outlook.sheet;
        let is_trained = |skill| {
            matches!(
                sheet.skill_level(skill).training_level,
                SkillAdvancementClass::Trained | SkillAdvancementClass::Specialized
            )
        };
        let trained: Vec<&str> = life
            .traits()
            .filter(|(it, _)| matches!(*it, Trait::Skill(skill) if is_trained(skill)))
            .map(|it| it.1)
            .collect();
        let traits: Map<String, Value> =
            life.traits().map(|(it, name)| (name.into(), sheet.value(it).into())).collect();
        let shortcuts: Vec<&str> = (0..crate::game::SHORTCUTS)
            .map(|slot| sheet.options().shortcut(slot).map_or("", |it| outlook.name(it)))
            .collect();
        let bars: Vec<Vec<String>> = (0..crate::game::SPELL_BARS)
            .map(|bar| sheet.options().spell_bar(bar).map(|it| outlook.tables.spell_name(it)).collect())
            .collect();
        json!({
            "level": sheet.level(), "experience": sheet.total_experience(), "unspent": sheet.unspent_experience(),
            "credits": sheet.skill_credits(), "pyreals": outlook.pyreals(), "traits": traits, "trained": trained,
            "shortcuts": shortcuts, "spell_bars": bars,
        })
    }

    pub(in crate::bot) async fn raise(&self, name: &str, ranks: u32) -> Result<u32> {
        let what = pick(self.life().traits(), name, "among the attributes, vitals and skills")?;
        let cost = |life: &BotState| {
            life.game
                .sheet()
                .cost_to_raise(life.game.tables(), what, 1)
                .map(|cost| (cost, life.game.sheet().value(what)))
        };
        let before = cost(&self.life());
        self.request(Command::Raise(what, ranks), "the new rank", |life| {
            (cost(life) != before).then(|| life.game.sheet().value(what))
        })
        .await
    }

    pub(in crate::bot) async fn train(&self, name: &str) -> Result<()> {
        let skill = pick(
            self.life().game.tables().skills().iter().map(|(skill, it)| (*skill, &it.name)),
            name,
            "among the skills",
        )?;
        let training = |life: &BotState| life.game.sheet().skill_level(skill).training_level;
        let before = training(&self.life());
        self.request(Command::Train(skill), "the training", |life| (training(life) != before).then_some(())).await
    }

    pub(in crate::bot) fn describe_characters(&self) -> Value {
        self.life()
            .game
            .lobby()
            .characters
            .iter()
            .map(|it| json!({ "name": it.name, "deleted": it.seconds_greyed_out != 0 }))
            .collect()
    }

    /// Leaves the world for a command, and comes back as who it was unless that has brought another in.
    async fn in_lobby(&self, command: Command, is_done: impl Fn(&BotState) -> bool) -> Result<()> {
        let own = self.life().player().map_or(Guid(0), |it| it.guid);
        let is_choosing = |life: &BotState| life.game.phase() == Phase::Choosing;
        self.command(Command::LeaveWorld);
        self.expect(45.0, "the list of characters", |life| is_choosing(life).then_some(Ok(()))).await?;
        self.command(command);
        let objection = |life: &BotState| life.game.lobby().objection.clone().map(|why| Err(Failure::Refused(why)));
        let result = self
            .expect(45.0, "the server to answer", |life| is_done(life).then_some(Ok(())).or_else(|| objection(life)))
            .await;
        self.command(Command::EnterWorld(own));
        self.in_world().await.and(result)
    }

    pub(in crate::bot) async fn create_character(&self, name: &str, origins: &Origins<'_>) -> Result<()> {
        let character =
            self.life().draft(name, origins)?.finish().map_err(|flaw| Failure::Impossible(flaw.to_string()))?;
        self.in_lobby(Command::CreateCharacter(Box::new(character)), BotState::is_playing).await
    }

    fn character(&self, name: &str, is_deleted: bool) -> Result<Guid> {
        let life = self.life();
        let fitting = life.game.lobby().characters.iter().filter(|it| (it.seconds_greyed_out != 0) == is_deleted);
        pick(
            fitting.map(|it| (it.character_id, &it.name)),
            name,
            if is_deleted { "among the deleted characters" } else { "on this account" },
        )
    }

    pub(in crate::bot) async fn switch_character(&self, name: &str) -> Result<()> {
        self.in_lobby(Command::EnterWorld(self.character(name, false)?), BotState::is_playing).await
    }

    pub(in crate::bot) async fn set_deleted(&self, name: &str, is_deleted: bool) -> Result<()> {
        let id = self.character(name, !is_deleted)?;
        if self.life().player().is_some_and(|it| it.guid == id) {
            return Err(Failure::Impossible("a bot cannot delete the character that it plays".into()));
        }
        let is_so = |life: &BotState| {
            life.game.lobby().characters.iter().any(|it| it.character_id == id && it.seconds_greyed_out == 0)
                != is_deleted
        };
        self.in_lobby(if is_deleted { Command::DeleteCharacter(id) } else { Command::RestoreCharacter(id) }, is_so)
            .await
    }
}
