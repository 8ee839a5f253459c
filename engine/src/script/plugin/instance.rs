//! One plugin while it runs: its interpreter, the calls that are under way, and when its panels are built again.

use super::api::{Api, Binding, Powers, place_of};
use super::package::Package;
use super::{Input, PanelChange, PluginView, Revision, WidgetId};
use crate::driver::{BotPool, Declaration, poll_once};
use crate::game::{ChatLine, Event, RunningPlugin};
use crate::script::lua::{Call, Interpreter, Limits, to_lua};
use crate::script::{Checks, Script, ScriptError};
use crate::space::Guid;
use mlua::Function;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

const MOST_CALLS: usize = 256;

/// The functions of `prelude.lua` that the host calls.
struct EntryPoints {
    build_panel: Function,
    build_drawing: Function,
    filter: Function,
    describe: Function,
}

/// A panel or a drawing, by its index. Each is built apart, so that one which waits holds up no other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Built {
    Panel(usize),
    Drawing(usize),
}

pub(super) struct Instance {
    /// The script itself, its handlers, and whatever the player or `plugin.spawn` has set going.
    calls: Vec<Call>,
    building: BTreeMap<Built, Call>,
    describing: Option<Call>,
    entry_points: EntryPoints,
    interpreter: Interpreter,
    api: Rc<Api>,
    /// Whether any of the plugin has run since its panels were built, and so may have changed what they would show.
    is_stale: bool,
    /// `None` if the player is waiting for the next.
    last_build: Option<Duration>,
    has_told_of_waiting_filter: bool,
    _declaration: Declaration,
}

/// Polls a call if there is one, and forgets it when it ends.
fn advance(call: &mut Option<Call>) -> Result<(), ScriptError> {
    let Some(Poll::Ready(ending)) = call.as_mut().map(|call| poll_once(call.as_mut())) else { return Ok(()) };
    *call = None;
    ending
}

fn with_help(bindings: &BTreeMap<String, Binding>) -> Vec<(String, String)> {
    bindings.iter().map(|(name, binding)| (name.clone(), binding.help.clone())).collect()
}

impl Instance {
    /// None of the plugin's own Lua runs before the first tick.
    pub(super) fn start(
        pool: &BotPool,
        package: &Package,
        script: Script,
        powers: Powers,
    ) -> Result<Self, ScriptError> {
        let manifest = package.manifest.clone();
        let bot = powers.bot.clone();
        let interpreter = Interpreter::new(pool, &bot, script, Limits::PLUGIN, &Checks::default())?;
        let api =
            Rc::new(Api { id: package.id.clone(), name: manifest.name.clone(), powers, registry: Default::default() });
        let prepare = || {
            let functions = interpreter.run_prelude(include_str!("prelude.lua"), api.table(interpreter.lua())?)?;
            let (build_panel, build_drawing, filter, describe) = functions;
            mlua::Result::Ok((EntryPoints { build_panel, build_drawing, filter, describe }, interpreter.main()?))
        };
        let (entry_points, main) = prepare().map_err(|error| interpreter.failure(&error))?;
        let main = interpreter.call(main, ());
        let running = RunningPlugin {
            name: manifest.name,
            version: manifest.version,
            author: manifest.author,
            homepage: manifest.homepage,
        };
        Ok(Self {
            _declaration: bot.declare(running),
            calls: vec![interpreter.run_handlers(), main],
            building: BTreeMap::new(),
            describing: None,
            entry_points,
            interpreter,
            api,
            is_stale: true,
            last_build: None,
            has_told_of_waiting_filter: false,
        })
    }

    /// Says whether any of what the player can see has changed. `open_panels` is `None` where there is no window.
    pub(super) fn tick(
        &mut self,
        now: Duration,
        open_panels: Option<&[Arc<str>]>,
        rebuild_every: Duration,
    ) -> Result<bool, ScriptError> {
        let activity = self.interpreter.activity();
        self.interpreter.restart_clock();
        self.advance_calls()?;
        self.is_stale |= self.interpreter.activity() != activity;
        if self.is_stale && self.last_build.is_none_or(|last| now >= last + rebuild_every) {
            self.is_stale = false;
            self.last_build = Some(now);
            if let Some(open_panels) = open_panels {
                self.begin_building(open_panels);
            }
        }
        for (built, mut call) in std::mem::take(&mut self.building) {
            match poll_once(call.as_mut()) {
                Poll::Ready(ending) => ending?,
                Poll::Pending => drop(self.building.insert(built, call)),
            }
        }
        advance(&mut self.describing)?;
        Ok(std::mem::take(&mut self.api.registry.borrow_mut().is_changed))
    }

    fn advance_calls(&mut self) -> Result<(), ScriptError> {
        let spawned = std::mem::take(&mut self.api.registry.borrow_mut().spawned);
        if self.calls.len() + spawned.len() > MOST_CALLS {
            let error = mlua::Error::runtime(format!("a plugin may have {MOST_CALLS} functions under way at once"));
            return Err(self.interpreter.failure(&error));
        }
        self.calls.extend(spawned.into_iter().map(|function| self.interpreter.call(function, ())));
        let mut index = 0;
        while let Some(call) = self.calls.get_mut(index) {
            match poll_once(call.as_mut()) {
                Poll::Ready(ending) => ending.map(|()| drop(self.calls.remove(index)))?,
                Poll::Pending => index += 1,
            }
        }
        Ok(())
    }

    fn begin_building(&mut self, open_panels: &[Arc<str>]) {
        let registry = self.api.registry.borrow();
        let panels = registry.panels.iter().enumerate().filter(|(_, panel)| open_panels.contains(&panel.view.name));
        let drawings = (0..registry.drawings.len()).map(Built::Drawing);
        for built in panels.map(|(index, _)| Built::Panel(index)).chain(drawings) {
            let (build, index) = match built {
                Built::Panel(index) => (&self.entry_points.build_panel, index),
                Built::Drawing(index) => (&self.entry_points.build_drawing, index),
            };
            // One that is still under way may have read what is out of date by now.
            self.is_stale |= self.building.contains_key(&built);
            self.building.entry(built).or_insert_with(|| self.interpreter.call(build.clone(), index));
        }
    }

    /// Has the panels built in the next tick.
    pub(super) fn refresh(&mut self) {
        self.is_stale = true;
        self.last_build = None;
    }

    fn answer_player(&mut self, function: Function, arguments: impl mlua::IntoLuaMulti + 'static) {
        self.calls.push(self.interpreter.call(function, arguments));
        self.refresh();
    }

    /// Input for another plugin's panel is ignored.
    pub(super) fn take_input(&mut self, revision: Revision, widget: WidgetId, input: &Input) {
        let handler = {
            let registry = self.api.registry.borrow();
            let mut revisions = registry.panels.iter().flat_map(|panel| &panel.handlers);
            revisions.find(|(known, _)| *known == revision).and_then(|(_, handlers)| handlers.get(widget.0).cloned())
        };
        let Some(handler) = handler else { return };
        match *input {
            Input::Click => self.answer_player(handler, ()),
            Input::Check(is_checked) => self.answer_player(handler, is_checked),
            Input::Edit(ref text) => self.answer_player(handler, (text.clone(), false)),
            Input::Enter(ref text) => self.answer_player(handler, (text.clone(), true)),
            Input::Choose(row) => self.answer_player(handler, row + 1),
            Input::Point([x, y]) => self.answer_player(handler, (x, y)),
        }
    }

    pub(super) fn commands(&self) -> Vec<(String, String)> {
        with_help(&self.api.registry.borrow().commands)
    }

    pub(super) fn has_command(&self, command: &str) -> bool {
        self.api.registry.borrow().commands.contains_key(command)
    }

    pub(super) fn run_command(&mut self, command: &str, text: String) {
        let function = self.api.registry.borrow().commands[command].function.clone();
        self.answer_player(function, text);
    }

    pub(super) fn hotkeys(&self) -> Vec<(String, String)> {
        with_help(&self.api.registry.borrow().hotkeys)
    }

    pub(super) fn has_hotkey(&self, keys: &str) -> bool {
        self.api.registry.borrow().hotkeys.contains_key(keys)
    }

    pub(super) fn press(&mut self, keys: &str) {
        let function = self.api.registry.borrow().hotkeys[keys].function.clone();
        self.answer_player(function, ());
    }

    /// Begins to work out the lines for an item's tooltip, in place of those for the last.
    pub(super) fn describe(&mut self, item: Guid) {
        let mut registry = self.api.registry.borrow_mut();
        registry.tooltip_lines.clear();
        let describe = || self.interpreter.call(self.entry_points.describe.clone(), item.to_string());
        self.describing = registry.has_tooltip.then(describe);
    }

    pub(super) fn has_chat_filter(&self) -> bool {
        !self.api.registry.borrow().filters.is_empty()
    }

    /// Says whether the line is to be shown. The chat does not wait, so a filter that does is given up.
    pub(super) fn filter(&mut self, line: &mut ChatLine) -> Result<bool, ScriptError> {
        let filters = self.api.registry.borrow().filters.clone();
        for filter in filters {
            self.interpreter.restart_clock();
            self.is_stale = true;
            self.api.registry.borrow_mut().filtered = Some(line.text.clone());
            let event = to_lua(self.interpreter.lua(), &Event::Chat(line.clone()));
            let event = event.map_err(|error| self.interpreter.failure(&error))?;
            let mut call = Some(self.interpreter.call(self.entry_points.filter.clone(), (filter.clone(), event)));
            advance(&mut call)?;
            if call.is_some() {
                self.tell_of_waiting(&filter);
            }
            let Some(text) = self.api.registry.borrow_mut().filtered.take() else { return Ok(false) };
            line.text = text;
        }
        Ok(true)
    }

    /// In a portal even a question waits, which is no mistake of the plugin's.
    fn tell_of_waiting(&mut self, filter: &Function) {
        let bot = &self.api.powers.bot;
        if bot.is_ready() && !std::mem::replace(&mut self.has_told_of_waiting_filter, true) {
            let name = &self.api.name;
            let place = place_of(filter);
            bot.publish(Event::ScriptError(format!(
                "[{name}] {place}: this filter was cut off, as it waited or a verb in it failed. Use plugin.spawn for that."
            )));
        }
    }

    pub(super) fn add_to(&mut self, view: &mut PluginView, panel_changes: &mut Vec<(Arc<str>, PanelChange)>) {
        let registry = &mut *self.api.registry.borrow_mut();
        view.panels.extend(registry.panels.iter().map(|panel| panel.view.clone()));
        view.drawings.extend(registry.drawings.iter().map(|drawing| (drawing.layer, drawing.shapes.clone())));
        if let Some((_, lines)) = &mut view.tooltip {
            lines.extend(registry.tooltip_lines.iter().cloned());
        }
        for (index, change) in std::mem::take(&mut registry.panel_changes) {
            panel_changes.push((registry.panels[index].view.name.clone(), change));
        }
    }
}
