//! Carries out what a suspended script asks for.

use super::values;
use super::vm::LuaVm;
use crate::driver::{Bot, Failure, Login, next_tick};
use crate::game::Ending;
use crate::script::Verb;
use mlua::{Function, IntoLuaMulti, MultiValue, Value};
use std::pin::{Pin, pin};
use std::task::Poll;

const MOST_BOTS: usize = 4096;
/// How deeply `together` and `race` may be nested.
const DEEPEST: u32 = 16;

pub(super) enum Halt {
    Lua(mlua::Error),
    /// No `pcall` catches a bot's being out of the game.
    Bot(Failure),
}

impl From<mlua::Error> for Halt {
    fn from(error: mlua::Error) -> Self {
        Self::Lua(error)
    }
}

/// As the prelude takes it: a result, a reason for having none, or a mistake to raise.
pub(super) enum Reply {
    Done(Value),
    Failed(String),
    Mistake(String),
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Account {
    account: String,
    password: Option<String>,
    character: Option<String>,
}

pub(super) type Strand<'a> = Pin<Box<dyn Future<Output = Result<(), Halt>> + 'a>>;

impl LuaVm {
    pub(super) fn drive(&self, function: Function, arguments: MultiValue) -> Strand<'_> {
        self.strand(function, arguments, 0)
    }

    /// Handlers hear a tick's events before the function goes on, and end with it.
    pub(super) async fn drive_with_handlers(&self, function: Function, arguments: MultiValue) -> Result<(), Halt> {
        let mut handlers = pin!(self.run_handlers());
        let mut main = self.drive(function, arguments);
        std::future::poll_fn(|context| match handlers.as_mut().poll(context) {
            Poll::Ready(halt) => Poll::Ready(Err(halt)),
            Poll::Pending => main.as_mut().poll(context),
        })
        .await
    }

    fn strand(&self, function: Function, mut arguments: MultiValue, depth: u32) -> Strand<'_> {
        Box::pin(async move {
            let thread = self.lua.create_thread(function)?;
            loop {
                self.meter.resume_at(self.pool.now());
                let mut yielded: MultiValue =
                    thread.resume(arguments).map_err(|error| self.meter.explain_shortage(error, &thread))?;
                if !thread.is_resumable() {
                    return Ok(());
                }
                let reply = match yielded.pop_front() {
                    Some(Value::Table(first)) if first == self.marker => self.serve(yielded, depth).await?,
                    _ => return Err(mlua::Error::runtime("coroutine.yield was called outside a coroutine").into()),
                };
                arguments = match reply {
                    Reply::Done(value) => ("done", value).into_lua_multi(&self.lua),
                    Reply::Failed(reason) => ("failed", reason).into_lua_multi(&self.lua),
                    Reply::Mistake(message) => ("mistake", message).into_lua_multi(&self.lua),
                }?;
            }
        })
    }

    async fn serve(&self, request: MultiValue, depth: u32) -> Result<Reply, Halt> {
        let (kind, details, index): (String, Value, Option<usize>) = self.lua.unpack_multi(request)?;
        let index = index.unwrap_or_default();
        let Some(bot) = self.bots.borrow().get(&index).cloned() else {
            return Ok(Reply::Mistake("this bot has logged out".into()));
        };
        match kind.as_str() {
            "login" => self.log_in(details).await,
            "together" | "race" if depth >= DEEPEST => {
                Ok(Reply::Mistake(format!("{kind} may be nested {DEEPEST} deep")))
            }
            "together" => self.together(self.lua.unpack(details)?, depth + 1).await,
            "race" => self.race(self.lua.unpack(details)?, depth + 1).await,
            "tick" => {
                next_tick().await;
                Ok(Reply::Done(Value::Nil))
            }
            "on" => Ok(self.add_handler(&bot, self.lua.unpack(details)?)?),
            "character" => Ok(self.name_character(&bot)?),
            "store" => Ok(self.use_store(self.lua.unpack(details)?).await?),
            _ => self.perform(&bot, index, details).await,
        }
    }

    async fn perform(&self, bot: &Bot, index: usize, details: Value) -> Result<Reply, Halt> {
        let verb = match to_json(&details).and_then(Verb::from_json) {
            Ok(verb) => verb,
            Err(mistake) => return Ok(Reply::Mistake(mistake)),
        };
        match bot.perform_deferring(verb).await {
            Ok(answer) => Ok(Reply::Done(self.answers.to_lua(&self.lua, answer)?)),
            Err(Failure::Over(Ending::LoggedOut)) => Ok(Reply::Mistake("this bot has logged out".into())),
            // The script decides what the loss of one of its helpers means.
            Err(failure @ Failure::Over(_)) if index == 0 => Err(Halt::Bot(failure)),
            Err(failure) => {
                self.bots.borrow()[&0].check_not_lost().map_err(Halt::Bot)?;
                next_tick().await;
                Ok(Reply::Failed(failure.to_string()))
            }
        }
    }

    async fn log_in(&self, details: Value) -> Result<Reply, Halt> {
        // The parser's complaint would quote the value, which may be the password.
        let fields = to_json(&details).ok().and_then(|fields| serde_json::from_value(fields.into()).ok());
        let Some(Account { account, password, character }) = fields else {
            return Ok(Reply::Mistake(
                "expected an account's name, and then a table that may have the texts password and character".into(),
            ));
        };
        let first = self.bots.borrow()[&0].login();
        let login = match password {
            Some(password) => {
                Login::new(&account, password.into(), character).and_then(|login| login.on(first.emulator()))
            }
            None => first.beside(&account, character),
        };
        let bot = match login {
            _ if self.bots.borrow().len() >= MOST_BOTS => {
                return Ok(Reply::Mistake(format!("a script may have {MOST_BOTS} bots")));
            }
            Ok(login) => self.pool.add(login),
            Err(mistake) => return Ok(Reply::Mistake(mistake.to_string())),
        };
        bot.open_mailbox();
        let index = self.bots.borrow().last_key_value().map_or(0, |(last, _)| last + 1);
        self.bots.borrow_mut().insert(index, bot.clone());
        self.bots.borrow_mut().retain(|index, bot| *index == 0 || bot.ending() != Some(Ending::LoggedOut));
        Ok(match bot.in_world().await {
            Ok(_) => Reply::Done(Value::Integer(index as i64)),
            Err(failure) => Reply::Failed(failure.to_string()),
        })
    }

    /// An error in one strand ends them all.
    async fn together(&self, functions: Vec<Function>, depth: u32) -> Result<Reply, Halt> {
        let mut strands: Vec<_> =
            functions.into_iter().map(|function| Some(self.strand(function, MultiValue::new(), depth))).collect();
        std::future::poll_fn(|context| {
            for slot in &mut strands {
                if let Some(Poll::Ready(result)) = slot.as_mut().map(|strand| strand.as_mut().poll(context)) {
                    result?;
                    *slot = None;
                }
            }
            if strands.iter().any(Option::is_some) {
                Poll::Pending
            } else {
                Poll::Ready(Ok(Reply::Done(Value::Boolean(true))))
            }
        })
        .await
    }

    /// The first strand to end stops the others.
    async fn race(&self, functions: Vec<Function>, depth: u32) -> Result<Reply, Halt> {
        let mut strands: Vec<_> =
            functions.into_iter().map(|function| self.strand(function, MultiValue::new(), depth)).collect();
        std::future::poll_fn(|context| {
            let mut polls = strands.iter_mut().map(|strand| strand.as_mut().poll(context));
            polls.find(Poll::is_ready).unwrap_or(Poll::Pending)
        })
        .await?;
        Ok(Reply::Done(Value::Boolean(true)))
    }
}

/// A request's arguments go by way of JSON, so that scripts are read exactly as `botctl stdio` is.
fn to_json(details: &Value) -> Result<serde_json::Map<String, serde_json::Value>, String> {
    let fields = details.as_table().into_iter().flat_map(|table| table.pairs::<String, Value>());
    let convert = |field: mlua::Result<(String, Value)>| {
        let (name, value) = field.map_err(|_| "options go by name")?;
        let json = match value {
            Value::Boolean(flag) => flag.into(),
            Value::Integer(number) => number.into(),
            Value::Number(number) if number.is_nan() => return Err(format!("`{name}` is not a number")),
            // JSON has no infinity.
            Value::Number(number) => number.clamp(f64::MIN, f64::MAX).into(),
            Value::String(text) => text.to_str().map_err(|_| format!("`{name}` is not in UTF-8"))?.to_string().into(),
            Value::Table(ref list) if list.raw_len() > 0 || list.is_empty() || name == "data" => {
                values::to_json(&value).map_err(|problem| format!("in `{name}`, {problem}"))?
            }
            other => {
                return Err(format!(
                    "expected a text, a number or an object, but got some other {}",
                    other.type_name()
                ));
            }
        };
        Ok((name, json))
    };
    fields.map(convert).collect()
}
