//! The request `store` of the shell and of stdio, which reaches the same stores as scripts do.

use crate::answer::{Answer, Problem};
use acdream_engine::driver::{Bot, BotPool};
use acdream_engine::script::Data;
use serde_json::json;

/// The script whose stores are used if the request names none.
const OWN_NAME: &str = "botctl";

/// Give a key's stored value, or all the values, or save one
#[derive(clap::Args, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoreRequest {
    key: Option<String>,
    value: Option<Data>,
    /// The store of all the characters on the server, and not this one's
    #[arg(long)]
    #[serde(default)]
    shared: bool,
    /// Take the key out
    #[arg(long)]
    #[serde(default)]
    remove: bool,
    /// The store of the script with this name, without its .lua [default: botctl]
    #[arg(long, value_name = "NAME")]
    script: Option<String>,
}

impl StoreRequest {
    pub(crate) async fn carry_out(self, pool: &BotPool, bot: &Bot) -> Answer {
        let character = bot.character_name().filter(|_| !self.shared);
        let store = pool.store(self.script.as_deref().unwrap_or(OWN_NAME), character.as_deref());
        match (self.key, self.value, self.remove) {
            (None, None, false) => Ok(store.read(|values| json!(values)).await?),
            (Some(key), None, false) => Ok(store.read(|values| json!(values.get(&key))).await?),
            (Some(key), Some(Data(value)), false) => Ok(store.set(&key, Some(value)).await.map(|()| true.into())?),
            (Some(key), None, true) => Ok(store.set(&key, None).await.map(|()| true.into())?),
            _ => Err(Problem::bad_request("give a key, and then a value or `remove`")),
        }
    }
}
