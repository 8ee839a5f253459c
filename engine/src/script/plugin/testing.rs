//! Runs a plugin's `test.lua`. Each test has a character and a plugin of its own, and a [`Screen`] for a window.

use super::host::REBUILD_EVERY;
use super::screen::{Gesture, Screen};
use super::{Origin, Permission, PluginHost, PluginRequest, Plugins};
use crate::driver::{Bot, BotPool, next_tick, poll_once};
use crate::game::{Command, Event};
use crate::motion::Controls;
use crate::script::lua::{Interpreter, Limits, to_lua};
use crate::script::{ActingAllowance, Checks, Script, ScriptError};
use mlua::{Function, Lua, LuaSerdeExt, Table, Value};
use std::cell::RefCell;
use std::rc::Rc;
use std::task::Poll;
use std::time::Duration;

const LONGEST_TEST: Duration = Duration::from_hours(24);
/// While a test is not looking, panels and shapes are built only often enough to show that they still can be.
const REBUILD_UNSEEN_EVERY: Duration = Duration::from_secs(30);

/// One call of `test`.
#[derive(Debug, Clone, serde::Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PluginTest {
    pub name: String,
    /// Whether its character is the sandbox's veteran.
    #[serde(default)]
    pub veteran: bool,
    /// What the player has refused. The plugin has all else that it asks for.
    #[serde(default)]
    refuse: Vec<Permission>,
    /// Counted from 1.
    number: usize,
}

/// A plugin's tests.
pub struct PluginTests {
    origin: Origin,
    script: Script,
}

fn mistake(text: String) -> mlua::Error {
    mlua::Error::runtime(text)
}

/// The table that `testing.lua` is handed.
fn host_table(lua: &Lua, screen: &Rc<Screen>, bot: &Bot, id: String) -> mlua::Result<Table> {
    let host = lua.create_table()?;
    let add = |name: &str, work: fn(&Lua, &Screen, String, Value) -> mlua::Result<Value>| {
        let screen = screen.clone();
        host.set(name, lua.create_function(move |lua, (label, detail)| work(lua, &screen, label, detail))?)
    };
    add("text", |lua, screen, _, _| lua.pack(screen.text()))?;
    add("value", |lua, screen, label, _| to_lua(lua, &screen.value(&label)))?;
    add("tables", |lua, screen, _, _| to_lua(lua, &screen.tables()))?;
    add("shapes", |lua, screen, _, layer| to_lua(lua, &screen.shapes(lua.from_value(layer)?)))?;
    add("tooltip", |lua, screen, id, _| lua.pack(screen.tooltip(id.parse().map_err(mistake)?)))?;
    add("press", |_, screen, keys, _| screen.press(&keys).map(|()| Value::Nil).map_err(mistake))?;
    add("work", |lua, screen, label, gesture| {
        screen.work(&label, &lua.from_value::<Gesture>(gesture)?).map(|()| Value::Nil).map_err(mistake)
    })?;
    add("change_panel", |lua, screen, title, change| {
        screen.change_panel(&title, lua.from_value(change)?).map(|()| Value::Nil).map_err(mistake)
    })?;
    add("watch", |lua, screen, _, is_watched| {
        screen.watchers.update(|count| if is_watched == Value::Boolean(true) { count + 1 } else { count - 1 });
        lua.pack(Value::Nil)
    })?;
    add("hover", |_, screen, id, _| {
        screen.link.send(PluginRequest::Tooltip(id.parse().map_err(mistake)?));
        Ok(Value::Nil)
    })?;

    let link = screen.link.clone();
    let restart = move |_: &Lua, ()| {
        link.send(PluginRequest::Reload { id: id.clone() });
        Ok(())
    };
    host.set("restart", lua.create_function(restart)?)?;
    let player = bot.clone();
    let hold = move |_: &Lua, forward: i8| {
        player.submit_for_player(Command::Move(Controls { forward, ..Controls::default() }));
        Ok(())
    };
    host.set("hold", lua.create_function(hold)?)?;
    let lines = Rc::new(RefCell::new(Vec::new()));
    let shown = lines.clone();
    bot.observe(move |event| {
        // A plugin's lines begin with its name in brackets, and the test's own are not on the screen.
        if matches!(event, Event::Chat(_)) || matches!(event, Event::Printed(line) if line.starts_with('[')) {
            shown.borrow_mut().push(event.to_string());
        }
    });
    host.set("chat", lua.create_function(move |_, ()| Ok(lines.take().join("\n")))?)?;
    Ok(host)
}

impl PluginTests {
    /// Reads and compiles them.
    pub fn open(origin: Origin) -> Result<Self, ScriptError> {
        let mut script = origin.tests()?;
        script.store_name = origin.store_name();
        Ok(Self { script, origin })
    }

    /// Runs the file itself, which declares its tests. Gives those, and the function that runs one by its number.
    async fn load(
        &self,
        pool: &BotPool,
        bot: &Bot,
        screen: &Rc<Screen>,
        checks: &Checks,
    ) -> Result<(Interpreter, Vec<PluginTest>, Function), ScriptError> {
        bot.in_world().await?;
        let interpreter = Interpreter::new(pool, bot, self.script.clone(), Limits::SCRIPT, checks)?;
        let failed = |error| interpreter.failure(&error);
        let host = host_table(interpreter.lua(), screen, bot, self.origin.id()).map_err(failed)?;
        let (tests, run): (Value, Function) =
            interpreter.run_prelude(include_str!("testing.lua"), host).map_err(failed)?;
        interpreter.call(interpreter.main().map_err(failed)?, ()).await?;
        let tests = interpreter.lua().from_value(tests).map_err(failed)?;
        Ok((interpreter, tests, run))
    }

    /// The tests that the file declares. The plugin is not started.
    pub async fn list(&self, pool: &BotPool, bot: &Bot) -> Result<Vec<PluginTest>, ScriptError> {
        self.load(pool, bot, &Rc::default(), &Checks::default()).await.map(|(_, tests, _)| tests)
    }

    /// Runs one test with a bot that is new. The plugin's files go in `scratch`, which should be an empty folder.
    pub async fn run(
        &self,
        test: &PluginTest,
        pool: &BotPool,
        bot: &Bot,
        scratch: &std::path::Path,
    ) -> Result<(), ScriptError> {
        let screen = Rc::<Screen>::default();
        let checks = Checks::default();
        let (interpreter, _, run) = self.load(pool, bot, &screen, &checks).await?;
        let mut plugins = Plugins::only(vec![self.origin.clone()], ActingAllowance::sandbox(), Some(scratch));
        plugins.allowed_to_all = [Permission::Act, Permission::Files].into();
        plugins.allowed_to_all.retain(|permission| !test.refuse.contains(permission));
        let mut host = PluginHost::new(plugins, pool, bot, screen.link.clone());
        let mut calls = [interpreter.run_handlers(), interpreter.call(run, test.number)];
        let deadline = pool.now() + LONGEST_TEST;
        loop {
            host.rebuild_every = if screen.watchers.get() > 0 { REBUILD_EVERY } else { REBUILD_UNSEEN_EVERY };
            host.tick();
            if let Some((_, error)) = host.failure() {
                return Err(ScriptError::Failed(error.into()));
            }
            screen.follow_panels();
            if let Some(Poll::Ready(ending)) =
                calls.iter_mut().map(|call| poll_once(call.as_mut())).find(Poll::is_ready)
            {
                ending?;
                break;
            }
            if pool.now() > deadline {
                return Err(ScriptError::Failed("the test has not ended after a day of play".into()));
            }
            next_tick().await;
        }
        ScriptError::unless_passed(&checks.borrow())
    }
}
