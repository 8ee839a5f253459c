//! Carries out what the methods of a store ask for.

use super::requests::Reply;
use super::values::{to_json, to_lua};
use super::vm::LuaVm;
use crate::driver::{Bot, Store, StoreError};
use mlua::{Table, Value};

/// Why a method of a store raises an error.
#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("{0}")]
    Value(String),
    #[error(transparent)]
    Lua(#[from] mlua::Error),
}

/// Stands for a value in `update`, which sets a key only if that has not changed since it was read.
fn stamp(value: Option<&serde_json::Value>) -> String {
    value.map(ToString::to_string).unwrap_or_default()
}

impl LuaVm {
    /// Names the character whose store `bot:store()` gives, which stays so if the bot switches to another.
    pub(super) fn name_character(&self, bot: &Bot) -> mlua::Result<Reply> {
        Ok(match bot.character_name() {
            Some(name) => Reply::Done(self.lua.pack(name)?),
            None => Reply::Mistake("this bot has not been in the world".into()),
        })
    }

    pub(super) async fn use_store(&self, details: Table) -> mlua::Result<Reply> {
        let character: Option<String> = details.get("character")?;
        match self.take_step(&self.pool.store(&self.store_name, character.as_deref()), &details).await {
            Ok(result) => Ok(Reply::Done(result)),
            Err(Problem::Lua(error)) => Err(error),
            Err(problem) => Ok(Reply::Mistake(problem.to_string())),
        }
    }

    async fn take_step(&self, store: &Store, details: &Table) -> Result<Value, Problem> {
        let lua = &self.lua;
        let step: String = details.get("step")?;
        let key = || match to_json(&details.get("key")?).map_err(Problem::Value)? {
            serde_json::Value::String(key) => Ok(key),
            _ => Err(Problem::Value("a key is a text".into())),
        };
        Ok(match step.as_str() {
            "keys" => store.read(|values| to_lua(lua, &values.keys().collect::<Vec<_>>())).await??,
            "all" => store.read(|values| to_lua(lua, values)).await??,
            "get" => {
                let key = key()?;
                store.read(|values| to_lua(lua, &values.get(&key))).await??
            }
            "get_stamped" => {
                let key = key()?;
                store.read(|values| to_lua(lua, &(stamp(values.get(&key)), values.get(&key)))).await??
            }
            _ => {
                let value = to_json(&details.get("value")?).map_err(Problem::Value)?;
                let expected: Option<String> = details.get("stamp")?;
                let is_expected = |present: Option<&_>| expected.is_none_or(|expected| expected == stamp(present));
                Value::Boolean(store.set_if(&key()?, Some(value).filter(|value| !value.is_null()), is_expected).await?)
            }
        })
    }
}
