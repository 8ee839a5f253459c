//! An interpreter with only what a script has been granted, and limits to its time and memory.

use super::answers::Answers;
use super::handlers::Handlers;
use super::keys::sorted_keys;
use super::meter::{Limits, Meter};
use super::modules::read_module;
use super::source::{PRELUDE_NAME, Script, read_source};
use super::values::complete;
use crate::driver::{Bot, BotPool};
use crate::game::Event;
use crate::script::{Check, Checks, Verb};
use mlua::{Lua, LuaOptions, StdLib, Table};
use rand::RngExt;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::{path::Path, path::PathBuf, rc::Rc, sync::Arc};

const MOST_CHECKS: usize = 100_000;
/// In letters, of a check's name and of its detail.
const LONGEST_CHECK_TEXT: usize = 1000;

pub(super) struct LuaVm {
    pub lua: Lua,
    pub pool: BotPool,
    /// As the script numbers them, from 0. Those that have logged out are dropped.
    pub bots: RefCell<BTreeMap<usize, Bot>>,
    pub meter: Rc<Meter>,
    /// The first value of a yield that is meant for the engine.
    pub marker: Table,
    pub handlers: Handlers,
    pub answers: Answers,
    pub store_name: Arc<str>,
}

impl LuaVm {
    pub(super) fn new(
        pool: &BotPool,
        bot: &Bot,
        script: &Script,
        checks: &Checks,
        limits: Limits,
    ) -> mlua::Result<Self> {
        let lua = Lua::new_with(StdLib::ALL_SAFE, LuaOptions::default())?;
        lua.set_memory_limit(limits.memory)?;
        let meter = Meter::new(limits, pool.now());

        let host = lua.create_table()?;
        let clock = pool.clone();
        let speaker = bot.clone();
        let watched = meter.clone();
        let marker = lua.create_table()?;
        host.set("marker", &marker)?;
        host.set("now", lua.create_function(move |_, ()| Ok(clock.now().as_secs_f64()))?)?;
        let calendar = bot.clone();
        host.set("date", lua.create_function(move |_, ()| Ok(calendar.unix_time().as_secs()))?)?;
        host.set("is_stopped", lua.create_function(move |_, ()| Ok(watched.is_stopped()))?)?;
        let print = move |_: &Lua, text: mlua::LuaString| {
            speaker.publish(Event::Printed(text.to_string_lossy()));
            Ok(())
        };
        host.set("print", lua.create_function(print)?)?;
        let read = |_: &Lua, path: PathBuf| {
            let source = read_source(&path);
            let problem = source.as_ref().err().map(|cause| format!("cannot read {}: {cause}", path.display()));
            Ok((source.ok(), problem))
        };
        host.set("read", lua.create_function(read)?)?;
        host.set("check", checker(&lua, bot.clone(), checks.clone())?)?;
        let watched = meter.clone();
        let sorted_keys = move |lua: &Lua, table: Table| {
            let keys = sorted_keys(lua, &table)?;
            watched.spend(lua, keys.raw_len() as u64)?;
            Ok(keys)
        };
        host.set("complete", lua.create_function(|_, table: Table| complete(&table))?)?;
        host.set("sorted_keys", lua.create_function(sorted_keys)?)?;
        host.set("verbs", verbs(&lua)?)?;
        host.set("account", bot.account())?;
        host.set("seed", bot.random().random::<i64>())?;
        let folder = Path::new(".").join(&*script.name).parent().map(PathBuf::from).unwrap_or_default();
        host.set("folder", folder.to_string_lossy())?;
        let read_module = move |_: &Lua, name: mlua::LuaString| {
            let module = read_module(&folder, &name.to_string_lossy());
            Ok(module.map_or_else(|problem| (None, problem), |(path, source)| (Some(path), source)))
        };
        host.set("read_module", lua.create_function(read_module)?)?;
        host.set(
            "library",
            lua.load(include_str!("library.lua")).set_name(format!("={PRELUDE_NAME}")).into_function()?,
        )?;
        host.set("files", script.grants.allow_files)?;
        host.set("processes", script.grants.allow_processes)?;
        lua.globals().set("arg", &*script.arguments)?;
        lua.load(include_str!("prelude.lua")).set_name(format!("={PRELUDE_NAME}")).call::<()>(host)?;

        meter.watch(&lua)?;
        bot.open_mailbox();
        let bots = RefCell::new(BTreeMap::from([(0, bot.clone())]));
        let store_name = script.store_name.clone();
        let answers = Answers::new(&lua)?;
        Ok(Self { lua, pool: pool.clone(), bots, meter, marker, handlers: Handlers::default(), answers, store_name })
    }
}

/// The function that keeps and prints a script's checks.
fn checker(lua: &Lua, bot: Bot, checks: Checks) -> mlua::Result<mlua::Function> {
    let text = |text: mlua::LuaString| text.to_string_lossy().chars().take(LONGEST_CHECK_TEXT).collect::<String>();
    lua.create_function(move |_, (name, passed, detail): (mlua::LuaString, bool, Option<mlua::LuaString>)| {
        if checks.borrow().len() >= MOST_CHECKS {
            return Err(mlua::Error::runtime(format!("a script may make {MOST_CHECKS} checks")));
        }
        let check = Check { name: text(name), passed, detail: detail.map(text).into_iter().collect() };
        for line in check.lines() {
            bot.publish(Event::Printed(line));
        }
        checks.borrow_mut().push(check);
        Ok(())
    })
}

/// Each verb's name, with the names of its arguments in order, and how many of them are `required`.
fn verbs(lua: &Lua) -> mlua::Result<Table> {
    // The grammar is large, and a swarm starts thousands of scripts.
    static GRAMMAR: LazyLock<clap::Command> = LazyLock::new(Verb::grammar);
    let verbs = lua.create_table()?;
    for verb in GRAMMAR.get_subcommands() {
        let names = lua.create_sequence_from(verb.get_positionals().map(|argument| argument.get_id().as_str()))?;
        names.set("required", verb.get_positionals().filter(|argument| argument.is_required_set()).count())?;
        verbs.set(verb.get_name(), names)?;
    }
    Ok(verbs)
}
