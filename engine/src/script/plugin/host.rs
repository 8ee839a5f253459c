//! Runs the plugins and the plain scripts of one character, and carries out what the player asks of them.

use super::api::Powers;
use super::consent::Choice;
use super::instance::Instance;
use super::library::Catalogue;
use super::own_files::OwnFiles;
use super::package::Package;
use super::{Listing, Permission, PluginLink, PluginRequest, PluginView, Plugins, Status};
use crate::driver::{Bot, BotPool, Failure, next_tick, poll_once};
use crate::driver::{ClaimedLine, CommandClaim, Session};
use crate::game::{ChatLine, Event, Phase};
use crate::net::secret_start;
use crate::script::ScriptError;
use crate::script::lua::Call;
use crate::space::Guid;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

/// In letters. A plugin chooses the words of its errors.
const LONGEST_ERROR: usize = 1000;
/// Panels are built no more often than this, except in answer to the player.
pub(super) const REBUILD_EVERY: Duration = Duration::from_millis(200);
/// A burst of chat is spread over ticks, as it would use up a plugin's instructions in one.
const MOST_FILTERED_A_TICK: usize = 64;
/// Beyond this many lines that wait for the filters, the oldest are shown as they are.
const MOST_UNFILTERED: usize = 20_000;

enum Run {
    Plugin(Box<Instance>),
    Script(Call),
}

/// A plugin or a script, and how it fares.
struct Entry {
    package: Arc<Package>,
    /// Whether the command line names it.
    is_named: bool,
    is_on: bool,
    /// Whether it is to be started as soon as the character is in the world.
    is_due: bool,
    run: Option<Run>,
    status: Status,
}

impl Entry {
    fn instance(&self) -> Option<&Instance> {
        if let Some(Run::Plugin(instance)) = &self.run { Some(instance) } else { None }
    }

    fn instance_mut(&mut self) -> Option<&mut Instance> {
        if let Some(Run::Plugin(instance)) = &mut self.run { Some(instance) } else { None }
    }

    /// Stops it, and has it start again if it is on.
    fn reset(&mut self) {
        self.run = None;
        self.status = Status::Off;
        self.is_due = self.is_on;
    }

    fn end(&mut self, bot: &Bot, result: Result<(), ScriptError>) {
        self.run = None;
        self.is_on &= !self.package.is_script();
        let name = &self.package.manifest.name;
        let (status, note) = match result {
            Err(ScriptError::Bot(Failure::Over(_))) => (Status::Off, None),
            Ok(()) => (Status::Ended, Some(Event::Note("The script has ended.".into()))),
            Err(error) => {
                let error: String = error.to_string().chars().take(LONGEST_ERROR).collect();
                let note = match self.package.is_script() {
                    true => format!("The script failed: {error}"),
                    false => format!("The plugin {name} has stopped: {error}"),
                };
                (Status::Failed(error), Some(Event::ScriptError(note)))
            }
        };
        self.status = status;
        if let Some(note) = note {
            bot.publish(note);
        }
    }
}

/// Call [`Self::tick`] after each tick of the bot's runner. Dropping it stops all that it runs.
pub struct PluginHost {
    plugins: Plugins,
    pool: BotPool,
    bot: Bot,
    link: PluginLink,
    commands: Rc<CommandClaim>,
    catalogue: Catalogue,
    entries: Vec<Entry>,
    /// Whom the plugins were started for.
    character: Option<Guid>,
    /// `None` until a window has said which are.
    open_panels: Option<Vec<Arc<str>>>,
    /// The item whose tooltip was last asked for.
    tooltip_item: Option<Guid>,
    has_chat_filter: bool,
    unfiltered: VecDeque<ChatLine>,
    pub(super) rebuild_every: Duration,
    /// Whether the view has to be published again.
    is_changed: bool,
}

impl PluginHost {
    /// The plugins start once the bot is in the world.
    pub fn new(plugins: Plugins, pool: &BotPool, bot: &Bot, link: PluginLink) -> Self {
        Self {
            plugins,
            pool: pool.clone(),
            bot: bot.clone(),
            link,
            commands: bot.claim_commands(),
            catalogue: Catalogue::default(),
            entries: Vec::new(),
            character: None,
            open_panels: None,
            tooltip_item: None,
            has_chat_filter: false,
            unfiltered: VecDeque::new(),
            rebuild_every: REBUILD_EVERY,
            is_changed: true,
        }
    }

    /// Ticks for ever, as a task of a runner.
    pub async fn run(mut self) {
        loop {
            self.tick();
            next_tick().await;
        }
    }

    /// The name of the first plugin that has stopped with an error, and that error.
    pub fn failure(&self) -> Option<(&str, &str)> {
        self.entries.iter().find_map(|entry| match &entry.status {
            Status::Failed(error) => Some((entry.package.manifest.name.as_str(), error.as_str())),
            _ => None,
        })
    }

    /// Takes in what has been saved and what the player has asked, and gives each plugin its turn.
    pub fn tick(&mut self) {
        self.follow_library();
        let requests = std::mem::take(&mut self.link.exchange().requests);
        for request in requests {
            self.handle(request);
        }
        self.start_what_is_due();
        for ClaimedLine { word, rest } in self.commands.take_lines() {
            if let Some(instance) = self.instances().find(|instance| instance.has_command(&word)) {
                instance.run_command(&word, rest);
            }
        }
        self.filter_chat();
        self.give_turns();
        if std::mem::take(&mut self.is_changed) {
            self.publish();
        }
    }

    fn instances(&mut self) -> impl Iterator<Item = &mut Instance> {
        self.entries.iter_mut().filter_map(Entry::instance_mut)
    }

    fn follow_library(&mut self) {
        let catalogue = self.plugins.library.catalogue();
        if Arc::ptr_eq(&catalogue, &self.catalogue) {
            return;
        }
        let mut earlier = std::mem::take(&mut self.entries);
        for package in catalogue.iter() {
            let known = earlier.iter().position(|entry| entry.package.origin == package.origin);
            let mut entry = known.map_or_else(|| self.new_entry(package), |index| earlier.swap_remove(index));
            if !Arc::ptr_eq(&entry.package, package) {
                entry.package = package.clone();
                entry.reset();
                if entry.is_on {
                    self.bot.publish(Event::Note(format!("Reloading {}.", package.manifest.name)));
                }
            }
            self.entries.push(entry);
        }
        self.catalogue = catalogue;
        self.is_changed = true;
    }

    fn new_entry(&self, package: &Arc<Package>) -> Entry {
        let is_named = self.plugins.library.is_named(&package.origin);
        let is_on = match package.is_script() {
            true => self.plugins.library.take_first_start(&package.origin),
            false => is_named || self.plugins.consent.choice(&package.key).on,
        };
        Entry { package: package.clone(), is_named, is_on, is_due: is_on, run: None, status: Status::Off }
    }

    fn handle(&mut self, request: PluginRequest) {
        match request {
            PluginRequest::Switch { id, is_on } => {
                self.change(&id, Some(is_on), |choice| choice.on = is_on);
            }
            PluginRequest::Reload { id } => self.change(&id, Some(true), |_| {}),
            PluginRequest::Permit { id, permission, is_allowed } => self.change(&id, None, |choice| {
                let Choice { allowed, refused, .. } = choice;
                let (into, out_of) = if is_allowed { (allowed, refused) } else { (refused, allowed) };
                into.insert(permission);
                out_of.remove(&permission);
            }),
            PluginRequest::AllowActing(is_allowed) => {
                self.report(self.plugins.acting.set(is_allowed));
                for instance in self.instances() {
                    instance.refresh();
                }
                self.is_changed = true;
            }
            PluginRequest::ShowPanels(names) => {
                self.open_panels = Some(names);
                for instance in self.instances() {
                    instance.refresh();
                }
            }
            PluginRequest::Input { revision, widget, input } => {
                for instance in self.instances() {
                    instance.take_input(revision, widget, &input);
                }
            }
            PluginRequest::Hotkey(keys) => {
                if let Some(instance) = self.instances().find(|instance| instance.has_hotkey(&keys)) {
                    instance.press(&keys);
                }
            }
            PluginRequest::Tooltip(item) => {
                self.tooltip_item = Some(item);
                self.is_changed = true;
                for instance in self.instances() {
                    instance.describe(item);
                }
            }
        }
    }

    /// Saves a change to what the player has decided about a plugin, and starts it afresh.
    fn change(&mut self, id: &str, is_on: Option<bool>, decide: impl Fn(&mut Choice)) {
        let Some(entry) = self.entries.iter_mut().find(|entry| entry.package.id == id) else { return };
        entry.is_on = is_on.unwrap_or(entry.is_on);
        entry.reset();
        self.is_changed = true;
        if !entry.package.is_script() {
            let saved = self.plugins.consent.change(&entry.package.key, decide);
            self.report(saved);
        }
    }

    fn report(&self, saved: anyhow::Result<()>) {
        if let Err(error) = saved {
            self.bot.publish(Event::Note(format!("That will be forgotten when the program ends: {error:#}")));
        }
    }

    /// Plugins begin again for each character, so that none carries over what it knew of another.
    fn start_what_is_due(&mut self) {
        let (phase, player) = self.bot.read(|state| (state.phase, state.player));
        if phase != Phase::Playing {
            return;
        }
        if self.character.replace(player).is_some_and(|earlier| earlier != player) {
            for entry in self.entries.iter_mut().filter(|entry| !entry.package.is_script()) {
                entry.reset();
            }
        }
        for index in 0..self.entries.len() {
            if !self.entries[index].is_due {
                continue;
            }
            let started = self.start(&self.entries[index].package);
            let entry = &mut self.entries[index];
            entry.is_due = false;
            entry.status = Status::Running;
            match started {
                Ok(run) => entry.run = Some(run),
                Err(error) => entry.end(&self.bot, Err(error)),
            }
            self.is_changed = true;
        }
    }

    fn start(&self, package: &Package) -> Result<Run, ScriptError> {
        if let Some(fault) = &package.fault {
            return Err(ScriptError::Syntax(fault.clone()));
        }
        let mut script = package.origin.main()?;
        if package.is_script() {
            let pool = self.pool.clone();
            let bot = self.bot.for_guest(None);
            return Ok(Run::Script(Box::pin(async move { script.run(&pool, &bot).await })));
        }
        script.store_name = package.origin.store_name();
        let allowed = self.plugins.allowed(package);
        let lack = |permission| match (permission, package.manifest.permissions.contains(&permission)) {
            _ if allowed.contains(&permission) => Ok(()),
            (Permission::Act, true) => Err("the player has not given this plugin the permission `act`"),
            (Permission::Files, true) => Err("the player has not given this plugin the permission `files`"),
            (Permission::Act, false) => Err("this plugin's manifest does not ask for the permission `act`"),
            (Permission::Files, false) => Err("this plugin's manifest does not ask for the permission `files`"),
        };
        let may_act = lack(Permission::Act);
        let acting = self.plugins.acting.clone();
        let rule = move || may_act.and(acting.check());
        let folder = self.plugins.files_folder.as_ref().ok_or("there is no folder to keep files in");
        let files = lack(Permission::Files).and(folder).map(|folder| OwnFiles { folder: folder.join(&package.id) });
        let powers = Powers { bot: self.bot.for_guest(Some(Box::new(rule))), files };
        Ok(Run::Plugin(Box::new(Instance::start(&self.pool, package, script, powers)?)))
    }

    fn filter_chat(&mut self) {
        self.unfiltered.extend(self.bot.take_held_chat(self.has_chat_filter));
        let most_kept = if self.has_chat_filter { MOST_UNFILTERED } else { 0 };
        for line in self.unfiltered.drain(..self.unfiltered.len().saturating_sub(most_kept)) {
            self.bot.show_chat(line);
        }
        for _ in 0..self.unfiltered.len().min(MOST_FILTERED_A_TICK) {
            if let Some(line) = self.unfiltered.pop_front().and_then(|line| self.filter(line)) {
                self.bot.show_chat(line);
            }
        }
    }

    /// `None` if a plugin hides the line. One with a password in it is shown as it is, and no plugin sees it.
    fn filter(&mut self, mut line: ChatLine) -> Option<ChatLine> {
        if secret_start(line.text.as_bytes()).is_some() {
            return Some(line);
        }
        for entry in &mut self.entries {
            match entry.instance_mut().map_or(Ok(true), |instance| instance.filter(&mut line)) {
                Ok(true) => {}
                Ok(false) => return None,
                Err(error) => {
                    entry.end(&self.bot, Err(error));
                    self.is_changed = true;
                }
            }
        }
        Some(line)
    }

    fn give_turns(&mut self) {
        let now = self.pool.now();
        for entry in &mut self.entries {
            let ending = match &mut entry.run {
                None => continue,
                // The command line has asked for a named script, as it does of botctl.
                Some(Run::Script(_))
                    if !entry.is_named
                        && let Err(why) = self.plugins.acting.check() =>
                {
                    Err(Failure::NotAllowed(why).into())
                }
                Some(Run::Script(call)) => match poll_once(call.as_mut()) {
                    Poll::Ready(ending) => ending,
                    Poll::Pending => continue,
                },
                Some(Run::Plugin(instance)) => {
                    match instance.tick(now, self.open_panels.as_deref(), self.rebuild_every) {
                        Ok(is_changed) => {
                            self.is_changed |= is_changed;
                            continue;
                        }
                        Err(error) => Err(error),
                    }
                }
            };
            entry.end(&self.bot, ending);
            self.is_changed = true;
        }
    }

    fn listing(&self, entry: &Entry) -> Listing {
        let package = &entry.package;
        let allowed = self.plugins.allowed(package);
        let answered = &allowed | &self.plugins.consent.choice(&package.key).refused;
        Listing {
            id: package.id.clone(),
            manifest: package.manifest.clone(),
            is_script: package.is_script(),
            is_on: entry.is_on,
            status: package.fault.clone().map_or_else(|| entry.status.clone(), Status::Failed),
            allowed,
            unanswered: &package.manifest.permissions - &answered,
            commands: entry.instance().map(Instance::commands).unwrap_or_default(),
            hotkeys: entry.instance().map(Instance::hotkeys).unwrap_or_default(),
        }
    }

    fn publish(&mut self) {
        let mut view = PluginView {
            listings: self.entries.iter().map(|entry| self.listing(entry)).collect(),
            tooltip: self.tooltip_item.map(|item| (item, Vec::new())),
            server: self.plugins.acting.server().cloned(),
            may_act: self.plugins.acting.is_allowed(),
            folder: self.plugins.library.folder().map(Into::into),
            ..PluginView::default()
        };
        let mut panel_changes = Vec::new();
        let mut has_chat_filter = false;
        for instance in self.instances() {
            instance.add_to(&mut view, &mut panel_changes);
            has_chat_filter |= instance.has_chat_filter();
        }
        self.has_chat_filter = has_chat_filter;
        let commands = view.listings.iter().flat_map(|listing| &listing.commands);
        self.commands.set_words(commands.map(|(command, _)| command.clone()));
        let mut exchange = self.link.exchange();
        exchange.view = Arc::new(view);
        // With no window nobody takes them, so only a panel's latest is kept.
        exchange.panel_changes.retain(|(name, _)| panel_changes.iter().all(|(other, _)| other != name));
        exchange.panel_changes.extend(panel_changes);
    }
}

impl Drop for PluginHost {
    fn drop(&mut self) {
        for line in self.unfiltered.drain(..).chain(self.bot.take_held_chat(false)) {
            self.bot.show_chat(line);
        }
    }
}

impl Plugins {
    /// Runs them beside a window's player, for as long as the session lasts.
    pub fn start_in(&self, session: &Session) -> PluginLink {
        let link = PluginLink::default();
        let plugins = self.clone();
        let hosts_link = link.clone();
        session.spawn(move |pool, bot| Box::pin(PluginHost::new(plugins, &pool, &bot, hosts_link).run()));
        link
    }
}
