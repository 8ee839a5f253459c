//! A script's interpreter, for a host that adds globals of its own and calls the script's functions when it likes.

use super::meter::Limits;
use super::requests::Halt;
use super::source::{PRELUDE_NAME, Script, ScriptError};
use super::vm::LuaVm;
use crate::driver::{Bot, BotPool, Task};
use crate::script::Checks;
use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua};
use std::rc::Rc;

/// It is a handle, and cheap to clone.
#[derive(Clone)]
pub(in crate::script) struct Interpreter {
    vm: Rc<LuaVm>,
    script: Script,
}

/// A function that has been called, and that goes on a little in each tick.
pub(in crate::script) type Call = Task<Result<(), ScriptError>>;

impl Interpreter {
    pub(in crate::script) fn new(
        pool: &BotPool,
        bot: &Bot,
        script: Script,
        limits: Limits,
        checks: &Checks,
    ) -> Result<Self, ScriptError> {
        match LuaVm::new(pool, bot, &script, checks, limits) {
            Ok(vm) => Ok(Self { vm: Rc::new(vm), script }),
            Err(error) => Err(ScriptError::Failed(script.explain(&error))),
        }
    }

    pub(in crate::script) fn lua(&self) -> &Lua {
        &self.vm.lua
    }

    pub(in crate::script) fn failure(&self, error: &mlua::Error) -> ScriptError {
        ScriptError::Failed(self.script.explain(error))
    }

    fn halted(&self, halt: Halt) -> ScriptError {
        match halt {
            Halt::Lua(error) => self.failure(&error),
            Halt::Bot(failure) => failure.into(),
        }
    }

    /// Runs Lua of our own, whose lines are never blamed for an error.
    pub(in crate::script) fn run_prelude<T: FromLuaMulti>(&self, source: &str, host: mlua::Table) -> mlua::Result<T> {
        let meter = self.vm.meter.clone();
        host.set("spend", self.lua().create_function(move |lua, instructions| meter.spend(lua, instructions))?)?;
        self.lua().load(source).set_name(format!("={PRELUDE_NAME}")).call(host)
    }

    /// The script itself, as a function.
    pub(in crate::script) fn main(&self) -> mlua::Result<Function> {
        self.script.compile(self.lua())
    }

    pub(in crate::script) fn call(&self, function: Function, arguments: impl IntoLuaMulti + 'static) -> Call {
        let own = self.clone();
        Box::pin(async move {
            let arguments = arguments.into_lua_multi(own.lua()).map_err(|error| own.failure(&error))?;
            own.vm.drive(function, arguments).await.map_err(|halt| own.halted(halt))
        })
    }

    /// Runs whatever `bot:on` adds. It ends only by failing.
    pub(in crate::script) fn run_handlers(&self) -> Call {
        let own = self.clone();
        Box::pin(async move { Err(own.halted(own.vm.run_handlers().await)) })
    }

    /// A number that grows whenever any of the script runs.
    pub(in crate::script) fn activity(&self) -> u64 {
        self.vm.meter.resumes()
    }

    /// Keeps the time that others have taken in this tick from counting against the script.
    pub(in crate::script) fn restart_clock(&self) {
        self.vm.meter.restart_clock();
    }
}
