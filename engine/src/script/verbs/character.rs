//! How the character grows, and its account's other characters.

use crate::driver::{Bot, Failure};
use crate::game::{Command, Draft, Ending, GameTables, Phase, is_same_name};
use crate::script::{Result, summary};
use crate::space::Guid;
use std::sync::Arc;

/// What a new character is to be, each by its name in the dats.
pub(in crate::script) struct Origins<'a> {
    pub heritage: Option<&'a str>,
    pub gender: Option<&'a str>,
    pub profession: Option<&'a str>,
    pub town: Option<&'a str>,
}

pub(super) fn pick<T>(
    mut choices: impl Iterator<Item = (T, impl AsRef<str>)>,
    wanted: &str,
    place: &'static str,
) -> Result<T> {
    let found = choices.find(|(_, name)| is_same_name(name.as_ref(), wanted));
    found.map(|(choice, _)| choice).ok_or_else(|| Failure::NotFound { wanted: format!("\"{wanted}\""), place })
}

fn draft(tables: &Arc<GameTables>, name: &str, origins: &Origins<'_>) -> Result<Draft> {
    let no_table = || Failure::Invalid(Ending::NoCharGen.to_string());
    let table = tables.creation().ok_or_else(no_table)?;
    let mut draft = Draft::new(tables.clone()).ok_or_else(no_table)?;
    if let Some(wanted) = origins.heritage {
        let heritages = table.heritage_groups.iter().map(|(key, heritage)| (*key, &heritage.name));
        draft.set_heritage(pick(heritages, wanted, "among the heritages")?);
    }
    if let Some(wanted) = origins.gender {
        let genders = draft.heritage().1.genders.iter().map(|(key, gender)| (*key, &gender.name));
        draft.set_gender(pick(genders, wanted, "among the genders")?);
    }
    if let Some(wanted) = origins.profession {
        let professions = draft.heritage().1.templates.iter().map(|template| &template.name).enumerate();
        draft.set_profession(pick(professions, wanted, "among the professions")?);
    } else {
        draft.make_plain();
    }
    if let Some(wanted) = origins.town {
        draft.town = pick(draft.towns(), wanted, "among the towns")?;
    }
    draft.name = name.into();
    Ok(draft)
}

impl Bot {
    /// Gives the new value.
    pub(in crate::script) async fn raise(&self, name: &str, ranks: u32) -> Result<u32> {
        let what = self.read(|state| pick(summary::traits(state), name, "among the attributes, vitals and skills"))?;
        self.run(Command::Raise(what, ranks)).await?;
        Ok(self.read(|state| state.sheet.value(what)))
    }

    pub(in crate::script) async fn train(&self, name: &str) -> Result<()> {
        let skill = self.read(|state| {
            pick(state.tables.skills().iter().map(|(skill, info)| (*skill, &info.name)), name, "among the skills")
        })?;
        self.run(Command::Train(skill)).await
    }

    /// Leaves the world for a command, and comes back as who it was unless that has brought another in.
    async fn run_in_lobby(&self, command: Command) -> Result<()> {
        let own = self.read(|state| state.player);
        self.run(Command::LeaveWorld).await?;
        let result = self.run(command).await;
        if self.read(|state| state.phase) == Phase::Choosing {
            self.run(Command::EnterWorld(own)).await?;
        }
        self.in_world().await.and(result)
    }

    fn character(&self, name: &str, is_deleted: bool) -> Result<Guid> {
        let place = if is_deleted { "among the deleted characters" } else { "on this account" };
        self.read(|state| {
            let fitting = state.lobby.characters.iter().filter(|character| character.is_deleted() == is_deleted);
            pick(fitting.map(|character| (character.character_id, &character.name)), name, place)
        })
    }

    pub(in crate::script) async fn create_character(&self, name: &str, origins: &Origins<'_>) -> Result<()> {
        let draft = self.read(|state| draft(state.tables, name, origins))?;
        let character = draft.finish().map_err(|flaw| Failure::Invalid(flaw.to_string()))?;
        self.run_in_lobby(Command::CreateCharacter(Box::new(character))).await
    }

    pub(in crate::script) async fn switch_character(&self, name: &str) -> Result<()> {
        self.run_in_lobby(Command::EnterWorld(self.character(name, false)?)).await
    }

    pub(in crate::script) async fn delete_character(&self, name: &str) -> Result<()> {
        let character = self.character(name, false)?;
        if self.read(|state| state.player) == character {
            return Err(Failure::Invalid("a bot cannot delete the character that it plays".into()));
        }
        self.run_in_lobby(Command::DeleteCharacter(character)).await
    }

    pub(in crate::script) async fn restore_character(&self, name: &str) -> Result<()> {
        self.run_in_lobby(Command::RestoreCharacter(self.character(name, true)?)).await
    }
}
