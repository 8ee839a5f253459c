//! The functions through which a plugin's Lua registers what it offers, and publishes what it has built.

use super::own_files::OwnFiles;
use super::reader::{Reader, shortened};
use super::{Layer, PanelChange, PanelView, Revision, Shape, is_hotkey};
use crate::driver::Bot;
use crate::game::{Event, is_built_in_command};
use crate::script::vtank::Macro;
use mlua::{Error, FromLuaMulti, Function, IntoLuaMulti, Lua, LuaSerdeExt, LuaString, Result, Table, Value};
use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Of each of panels, drawings, commands, hotkeys and filters.
const MOST_OF_A_KIND: usize = 32;
/// A click still finds its widget after its panel has changed this many times.
const REVISIONS_KEPT: usize = 8;
const LONGEST_NAME: usize = 60;
const WIDTHS: std::ops::RangeInclusive<f32> = 120.0..=1200.0;

/// What a plugin has been allowed.
pub(super) struct Powers {
    /// Its verbs ask for leave to act.
    pub bot: Bot,
    /// Or why it has none.
    pub files: std::result::Result<OwnFiles, &'static str>,
}

pub(super) struct Panel {
    pub view: PanelView,
    pub build: Function,
    /// The widgets' functions in each of the latest revisions, with the newest last.
    pub handlers: VecDeque<(Revision, Vec<Function>)>,
}

pub(super) struct Drawing {
    pub layer: Layer,
    pub build: Function,
    pub shapes: Arc<[Shape]>,
}

/// A command's or a hotkey's.
pub(super) struct Binding {
    pub help: String,
    pub function: Function,
}

/// All that a plugin has registered and published.
#[derive(Default)]
pub(super) struct Registry {
    pub panels: Vec<Panel>,
    pub drawings: Vec<Drawing>,
    pub commands: BTreeMap<String, Binding>,
    pub hotkeys: BTreeMap<String, Binding>,
    pub filters: Vec<Function>,
    pub has_tooltip: bool,
    /// The functions that `plugin.spawn` has been given since the last tick.
    pub spawned: Vec<Function>,
    pub panel_changes: BTreeMap<usize, PanelChange>,
    pub tooltip_lines: Vec<String>,
    /// What the filters have made of the latest line, or `None` if they hide it.
    pub filtered: Option<String>,
    /// Whether any of what the player can see has changed.
    pub is_changed: bool,
}

/// Revisions are never used again, so a click that is late for a reload reaches nothing.
fn new_revision() -> Revision {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    Revision(NEXT.fetch_add(1, Ordering::Relaxed))
}

fn check_room(count: usize, what: &str) -> Result<()> {
    let has_room = count < MOST_OF_A_KIND;
    if has_room { Ok(()) } else { Err(Error::runtime(format!("a plugin may have {MOST_OF_A_KIND} {what}"))) }
}

fn name(text: &LuaString) -> Result<String> {
    let name = crate::wire::printable(shortened(text).trim());
    let fits = (1..=LONGEST_NAME).contains(&name.chars().count());
    if fits { Ok(name) } else { Err(Error::runtime(format!("a name has from 1 to {LONGEST_NAME} letters"))) }
}

/// What a function gives is read after it has returned, so the line that it begins at is blamed.
fn blame(build: &Function, error: &Error) -> Error {
    let cause = if let Error::RuntimeError(text) = error { text.clone() } else { error.to_string() };
    Error::runtime(format!("{}: {cause}", place_of(build)))
}

/// The file and the line at which a function begins.
pub(super) fn place_of(function: &Function) -> String {
    let info = function.info();
    format!("{}:{}", info.short_src.unwrap_or_default(), info.line_defined.unwrap_or_default())
}

/// Lua's way of telling of a failure: nil, and the reason.
fn or_reason<T>(result: anyhow::Result<T>) -> (Option<T>, Option<String>) {
    match result {
        Ok(value) => (Some(value), None),
        Err(error) => (None, Some(format!("{error:#}"))),
    }
}

/// The plugin, as its functions have it.
pub(super) struct Api {
    pub id: String,
    pub name: String,
    pub powers: Powers,
    pub registry: RefCell<Registry>,
}

impl Api {
    /// The table that `prelude.lua` is handed.
    pub(super) fn table(self: &Rc<Self>, lua: &Lua) -> Result<Table> {
        let host = lua.create_table()?;
        host.set("name", self.name.as_str())?;
        host.set("add_panel", self.function(lua, Self::add_panel)?)?;
        host.set("change_panel", self.function(lua, Self::change_panel)?)?;
        host.set("publish_panel", self.function(lua, Self::publish_panel)?)?;
        host.set("add_drawing", self.function(lua, Self::add_drawing)?)?;
        host.set("publish_drawing", self.function(lua, Self::publish_drawing)?)?;
        host.set("add_command", self.function(lua, Self::add_command)?)?;
        host.set("add_hotkey", self.function(lua, Self::add_hotkey)?)?;
        host.set("add_filter", self.function(lua, Self::add_filter)?)?;
        host.set("publish_line", self.function(lua, Self::publish_line)?)?;
        host.set("add_tooltip", self.function(lua, Self::add_tooltip)?)?;
        host.set("publish_tooltip", self.function(lua, Self::publish_tooltip)?)?;
        host.set("spawn", self.function(lua, Self::spawn)?)?;
        host.set("print", self.function(lua, Self::print)?)?;
        host.set("may_act", self.function(lua, Self::may_act)?)?;
        host.set("read", self.function(lua, Self::read)?)?;
        host.set("write", self.function(lua, Self::write)?)?;
        host.set("files", self.function(lua, Self::files)?)?;
        Ok(host)
    }

    fn function<A: FromLuaMulti + 'static, R: IntoLuaMulti + 'static>(
        self: &Rc<Self>,
        lua: &Lua,
        method: fn(&Self, &Lua, A) -> Result<R>,
    ) -> Result<Function> {
        let api = self.clone();
        lua.create_function(move |lua, arguments| method(&api, lua, arguments))
    }

    /// The registry, for a change that the player can see.
    fn changing(&self) -> std::cell::RefMut<'_, Registry> {
        let mut registry = self.registry.borrow_mut();
        registry.is_changed = true;
        registry
    }

    fn add_panel(&self, _: &Lua, (title, build, width, is_open): (LuaString, Function, f32, bool)) -> Result<usize> {
        let title = name(&title)?;
        let panels = &mut self.changing().panels;
        check_room(panels.len(), "panels")?;
        if panels.iter().any(|panel| panel.view.title == title) {
            return Err(Error::runtime(format!("there is a panel called \"{title}\" already")));
        }
        let view = PanelView {
            plugin: self.id.clone(),
            name: format!("{}/{title}", self.id).into(),
            title,
            width: if width.is_nan() { *WIDTHS.start() } else { width.clamp(*WIDTHS.start(), *WIDTHS.end()) },
            starts_open: is_open,
            revision: new_revision(),
            widgets: Arc::default(),
        };
        panels.push(Panel { view, build, handlers: VecDeque::new() });
        Ok(panels.len() - 1)
    }

    fn change_panel(&self, lua: &Lua, (index, change): (usize, Value)) -> Result<()> {
        let change = lua.from_value(change)?;
        self.changing().panel_changes.insert(index, change);
        Ok(())
    }

    fn publish_panel(&self, _: &Lua, (index, built): (usize, Value)) -> Result<()> {
        let game = self.powers.bot.game();
        let mut reader = Reader::new(game.state());
        let widgets = reader.widgets(built, 0);
        let registry = &mut *self.registry.borrow_mut();
        let panel = &mut registry.panels[index];
        let widgets = widgets.map_err(|error| blame(&panel.build, &error))?;
        if *panel.view.widgets == widgets {
            panel.handlers.pop_back();
        } else {
            panel.view.widgets = widgets.into();
            panel.view.revision = new_revision();
            registry.is_changed = true;
        }
        if panel.handlers.len() >= REVISIONS_KEPT {
            panel.handlers.pop_front();
        }
        panel.handlers.push_back((panel.view.revision, reader.handlers));
        Ok(())
    }

    fn add_drawing(&self, lua: &Lua, (layer, build): (Value, Function)) -> Result<()> {
        let layer = lua.from_value(layer)?;
        let drawings = &mut self.changing().drawings;
        check_room(drawings.len(), "drawings")?;
        drawings.push(Drawing { layer, build, shapes: Arc::default() });
        Ok(())
    }

    fn publish_drawing(&self, _: &Lua, (index, built): (usize, Value)) -> Result<()> {
        let shapes = self.powers.bot.read(|state| Reader::new(state).shapes(built));
        let registry = &mut *self.registry.borrow_mut();
        let drawing = &mut registry.drawings[index];
        let shapes = shapes.map_err(|error| blame(&drawing.build, &error))?;
        if *drawing.shapes != shapes {
            drawing.shapes = shapes.into();
            registry.is_changed = true;
        }
        Ok(())
    }

    fn add_command(&self, _: &Lua, (word, help, function): (LuaString, LuaString, Function)) -> Result<()> {
        let word = name(&word)?.trim_start_matches('/').to_lowercase();
        if word.is_empty() || word.contains(char::is_whitespace) {
            return Err(Error::runtime("a command is one word, such as \"goto\""));
        }
        if self.powers.bot.read(|state| is_built_in_command(state, &word)) || Macro::takes(&format!("/{word}")) {
            return Err(Error::runtime(format!("/{word} is one of the game's own commands")));
        }
        let commands = &mut self.changing().commands;
        check_room(commands.len(), "commands")?;
        commands.insert(word, Binding { help: shortened(&help), function });
        Ok(())
    }

    fn add_hotkey(&self, _: &Lua, (keys, help, function): (LuaString, LuaString, Function)) -> Result<()> {
        let keys = name(&keys)?;
        if !is_hotkey(&keys) {
            return Err(Error::runtime(format!("\"{keys}\" is no key; write such as F7, PageUp or Ctrl+Shift+K")));
        }
        let hotkeys = &mut self.changing().hotkeys;
        check_room(hotkeys.len(), "hotkeys")?;
        hotkeys.insert(keys, Binding { help: shortened(&help), function });
        Ok(())
    }

    fn add_filter(&self, _: &Lua, filter: Function) -> Result<()> {
        let filters = &mut self.changing().filters;
        check_room(filters.len(), "filters")?;
        filters.push(filter);
        Ok(())
    }

    fn publish_line(&self, _: &Lua, text: Option<LuaString>) -> Result<()> {
        let registry = &mut *self.registry.borrow_mut();
        // A line that is left as it was is not cut short.
        if text.as_ref().zip(registry.filtered.as_ref()).is_none_or(|(new, old)| *new.as_bytes() != *old.as_bytes()) {
            registry.filtered = text.as_ref().map(shortened);
        }
        Ok(())
    }

    fn add_tooltip(&self, _: &Lua, (): ()) -> Result<()> {
        self.changing().has_tooltip = true;
        Ok(())
    }

    fn publish_tooltip(&self, _: &Lua, lines: Table) -> Result<()> {
        let lines = lines.sequence_values().take(MOST_OF_A_KIND).map(|line| Ok(shortened(&line?)));
        let lines = lines.collect::<Result<_>>()?;
        self.changing().tooltip_lines = lines;
        Ok(())
    }

    fn spawn(&self, _: &Lua, function: Function) -> Result<()> {
        self.registry.borrow_mut().spawned.push(function);
        Ok(())
    }

    /// The plugin's name comes first, so that its words cannot pass for the server's or for another player's.
    fn print(&self, _: &Lua, text: LuaString) -> Result<()> {
        for line in shortened(&text).lines() {
            self.powers.bot.publish(Event::Printed(format!("[{}] {line}", self.name)));
        }
        Ok(())
    }

    fn may_act(&self, _: &Lua, (): ()) -> Result<(bool, Option<&'static str>)> {
        let objection = self.powers.bot.acting_rule().and_then(|rule| rule().err());
        Ok((objection.is_none(), objection))
    }

    fn own_files(&self) -> anyhow::Result<&OwnFiles> {
        self.powers.files.as_ref().map_err(|reason| anyhow::anyhow!(*reason))
    }

    fn read(&self, _: &Lua, name: LuaString) -> Result<(Option<String>, Option<String>)> {
        Ok(or_reason(self.own_files().and_then(|files| files.read(&shortened(&name)))))
    }

    fn write(&self, _: &Lua, arguments: (LuaString, LuaString, bool)) -> Result<(Option<String>, Option<String>)> {
        let (name, text, is_appending) = arguments;
        let write = |files: &OwnFiles| files.write(&shortened(&name), &text.to_string_lossy(), is_appending);
        Ok(or_reason(self.own_files().and_then(write).map(|path| path.display().to_string())))
    }

    fn files(&self, _: &Lua, (): ()) -> Result<(Option<Vec<String>>, Option<String>)> {
        Ok(or_reason(self.own_files().map(OwnFiles::names)))
    }
}
