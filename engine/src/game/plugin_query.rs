//! Answers a server that asks which plugins are running.

use super::Game;
use crate::net::messages::{GameAction, GameEvent, PluginAnswer};
use crate::wire::to_windows_1252;

/// What the retail client answers when nothing is attached to it.
const NONE_RUNNING: &str = "3rd party API not in use.";
const UNKNOWN: &str = "Unknown";

/// A plugin, a script or a macro, as a server is told of it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct RunningPlugin {
    pub name: String,
    /// This and the rest may be empty.
    pub version: String,
    pub author: String,
    pub homepage: String,
}

/// A letter that the game cannot carry would keep the whole answer from being sent.
fn sendable(text: &str) -> String {
    let is_sendable = |letter: char| to_windows_1252(letter.encode_utf8(&mut [0; 4])).is_ok();
    text.chars().map(|letter| if is_sendable(letter) { letter } else { '?' }).collect()
}

fn sendable_or_unknown(text: &str) -> String {
    if text.is_empty() { UNKNOWN.into() } else { sendable(text) }
}

impl RunningPlugin {
    fn line(&self) -> String {
        sendable(format!("{} {}", self.name, self.version).trim_end())
    }

    /// An administrator may type the name alone, or the whole line of the list.
    fn is_called(&self, name: &str) -> bool {
        [sendable(&self.name), self.line()].iter().any(|own| own.to_lowercase() == name.trim().to_lowercase())
    }
}

impl Game {
    /// Says what runs beside the player, in place of any earlier list.
    pub fn set_running_plugins(&mut self, plugins: Vec<RunningPlugin>) {
        self.running_plugins = plugins;
    }

    pub(super) fn answer_plugin_query(&mut self, event: &GameEvent) {
        let answer = match *event {
            _ if self.is_spectating() => return,
            GameEvent::AdminQueryPluginList { context_id } => {
                let lines: Vec<String> = self.running_plugins.iter().map(RunningPlugin::line).collect();
                let plugin_list = if lines.is_empty() { NONE_RUNNING.into() } else { lines.join("\n") };
                GameAction::QueryPluginListResponse { context_id, plugin_list }
            }
            GameEvent::AdminQueryPlugin { context_id, ref plugin_name } => {
                let found = self.running_plugins.iter().find(|plugin| plugin.is_called(plugin_name));
                GameAction::QueryPluginResponse(Box::new(PluginAnswer {
                    context_id,
                    success: found.is_some(),
                    plugin_name: found.map_or_else(|| plugin_name.clone(), RunningPlugin::line),
                    author: sendable_or_unknown(found.map_or("", |plugin| &plugin.author)),
                    email: UNKNOWN.into(),
                    webpage: sendable_or_unknown(found.map_or("", |plugin| &plugin.homepage)),
                }))
            }
            _ => return,
        };
        self.act(answer);
    }
}
