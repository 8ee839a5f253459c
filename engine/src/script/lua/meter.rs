//! Counts what an interpreter uses in a tick, and stops it at its limits.

use super::patterns::{self, Search};
use super::source::PRELUDE_NAME;
use mlua::{HookTriggers, Lua, LuaString, Value, VmState};
use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

/// What a verb that takes no time counts as.
const INSTRUCTIONS_A_VERB: u64 = 5000;
/// Lua takes this many steps of a pattern in about the time of an instruction.
const PATTERN_STEPS_AN_INSTRUCTION: u64 = 2;
const ENDLESS_LOOP: &str = "stopped, as it never lets time pass; call bot:sleep(0) in long loops";
const ENDLESS_SEARCH: &str = "stopped, as a pattern takes too long to match";

/// What an interpreter may use.
#[derive(Debug, Clone, Copy)]
pub(in crate::script) struct Limits {
    /// In bytes.
    pub memory: usize,
    /// Before it lets a tick pass.
    instructions: u64,
    /// The clock is for loops around slow functions of the library.
    longest_turn: Duration,
    /// In instructions.
    check_every: u32,
}

impl Limits {
    pub(in crate::script) const SCRIPT: Self =
        Self { memory: 256 << 20, instructions: 50_000_000, longest_turn: Duration::from_secs(10), check_every: 1000 };
    /// A player would feel more than this.
    pub(in crate::script) const PLUGIN: Self =
        Self { memory: 64 << 20, instructions: 5_000_000, longest_turn: Duration::from_secs(2), check_every: 200 };
}

pub(super) struct Meter {
    pub limits: Limits,
    /// The tick that `began` and `instructions` are for.
    tick: Cell<Duration>,
    began: Cell<Instant>,
    instructions: Cell<u64>,
    /// Why it has been stopped, which is for good.
    stop: Cell<Option<&'static str>>,
    /// How many times it has been given a turn.
    resumes: Cell<u64>,
}

impl Meter {
    pub(super) fn new(limits: Limits, tick: Duration) -> Rc<Self> {
        Rc::new(Self {
            limits,
            tick: tick.into(),
            began: Instant::now().into(),
            instructions: 0.into(),
            stop: None.into(),
            resumes: 0.into(),
        })
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stop.get().is_some()
    }

    pub(super) fn resumes(&self) -> u64 {
        self.resumes.get()
    }

    fn count(&self, instructions: u64) {
        self.instructions.set(self.instructions.get().saturating_add(instructions));
        if self.instructions.get() > self.limits.instructions || self.began.get().elapsed() > self.limits.longest_turn {
            self.stop.set(self.stop.get().or(Some(ENDLESS_LOOP)));
        }
    }

    /// Gives the error to raise if that is too much.
    pub(super) fn spend(&self, lua: &Lua, instructions: u64) -> mlua::Result<()> {
        self.count(instructions);
        self.stop.get().map_or(Ok(()), |reason| Err(mlua::Error::runtime(format!("{}{reason}", place(lua)))))
    }

    pub(super) fn resume_at(&self, tick: Duration) {
        if self.tick.replace(tick) != tick {
            self.instructions.set(0);
            self.restart_clock();
        }
        self.resumes.set(self.resumes.get() + 1);
        self.count(INSTRUCTIONS_A_VERB);
    }

    /// For when others have had the thread since this interpreter last ran in the same tick.
    pub(super) fn restart_clock(&self) {
        self.began.set(Instant::now());
    }

    /// `extra` is where the search starts or, for `gsub`, the most replacements. Lua itself refuses wrong arguments.
    fn spend_on_search(&self, lua: &Lua, arguments: (LuaString, Value, Value, Value)) -> mlua::Result<()> {
        let (function, text, pattern, extra) = arguments;
        let (Some(text), Some(pattern)) = (lua.coerce_string(text)?, lua.coerce_string(pattern)?) else {
            return Ok(());
        };
        let text = text.as_bytes();
        let pattern = pattern.as_bytes();
        let extra = if extra.is_nil() { None } else { lua.coerce_integer(extra)? };
        let start = match extra.unwrap_or(1) {
            from_end @ ..0 => text.len().saturating_sub(from_end.unsigned_abs() as usize),
            from_start => (from_start as usize).saturating_sub(1),
        };
        let (search, start) = match &*function.as_bytes() {
            b"plain" => (Search::Plain, start),
            b"find" => (Search::Find, start),
            b"match" => (Search::Match, start),
            b"gmatch" => (Search::Each, start),
            _ => (Search::Replace(extra.map_or(usize::MAX, |most| most.max(0) as usize)), 0),
        };
        let most_steps = self.limits.instructions * PATTERN_STEPS_AN_INSTRUCTION;
        let steps = patterns::cost(search, &text, &pattern, start, most_steps);
        if steps.is_none() {
            self.stop.set(Some(ENDLESS_SEARCH));
        }
        self.spend(lua, steps.unwrap_or(0) / PATTERN_STEPS_AN_INSTRUCTION)
    }

    /// Has all that an interpreter does from now on counted.
    pub(super) fn watch(self: &Rc<Self>, lua: &Lua) -> mlua::Result<()> {
        let host = lua.create_table()?;
        let meter = self.clone();
        host.set("spend", lua.create_function(move |lua, instructions: f64| meter.spend(lua, instructions as u64))?)?;
        let meter = self.clone();
        host.set("spend_on_search", lua.create_function(move |lua, arguments| meter.spend_on_search(lua, arguments))?)?;
        lua.load(include_str!("guards.lua")).set_name(format!("={PRELUDE_NAME}")).call::<()>(host)?;

        let meter = self.clone();
        let step = self.limits.check_every;
        lua.set_global_hook(HookTriggers::new().every_nth_instruction(step), move |lua, _| {
            meter.spend(lua, step.into()).map(|()| VmState::Continue)
        })
    }

    /// Lua makes no traceback when memory runs out, so the place is read from what is left of the coroutine.
    pub(super) fn explain_shortage(&self, error: mlua::Error, thread: &mlua::Thread) -> mlua::Error {
        if !matches!(error, mlua::Error::MemoryError(_)) {
            return error;
        }
        let place = (0..).map_while(|level| frame_of(thread, level)).flatten().next().unwrap_or_default();
        mlua::Error::runtime(format!("{place}the script needs more than {} MiB", self.limits.memory >> 20))
    }
}

fn place_in_script(file: &str, line: usize) -> Option<String> {
    (file != PRELUDE_NAME).then(|| format!("{file}:{line}: "))
}

/// The file and line at which the script itself is.
fn place(lua: &Lua) -> String {
    let at =
        |level| lua.inspect_stack(level, |frame| place_in_script(&frame.source().short_src?, frame.current_line()?));
    (0..).map_while(at).flatten().next().unwrap_or_default()
}

/// As [`place`], for one level of a coroutine that has failed. mlua can inspect only the one that is running.
#[allow(unsafe_code)]
fn frame_of(thread: &mlua::Thread, level: i32) -> Option<Option<String>> {
    // SAFETY: `thread` keeps its state alive, and Lua keeps the stack of a coroutine that has failed. A `lua_Debug` is
    // plain data. With "Sl", `lua_getinfo` neither allocates nor touches the stack, and it ends `short_src` with a NUL.
    let (file, line) = unsafe {
        let mut frame: mlua::ffi::lua_Debug = std::mem::zeroed();
        if mlua::ffi::lua_getstack(thread.state(), level, &mut frame) == 0 {
            return None;
        }
        mlua::ffi::lua_getinfo(thread.state(), c"Sl".as_ptr(), &mut frame);
        (std::ffi::CStr::from_ptr(frame.short_src.as_ptr()).to_string_lossy().into_owned(), frame.currentline)
    };
    Some(usize::try_from(line).ok().and_then(|line| place_in_script(&file, line)))
}
