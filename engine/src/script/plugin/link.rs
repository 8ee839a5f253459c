//! What passes between the plugins, on the game's thread, and whoever shows them.

use super::manifest::{Manifest, Permission, Permissions};
use super::shape::{Layer, Shape};
use super::widget::{Input, Widget, WidgetId};
use crate::driver::ServerAddress;
use crate::space::Guid;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Whether a plugin or a script is running.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Status {
    Off,
    Running,
    /// A script has run to its end.
    Ended,
    /// With the file, the line and the cause.
    Failed(String),
}

/// A plugin or a script, as the player's list has it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Listing {
    /// The name of its folder or file.
    pub id: String,
    pub manifest: Manifest,
    pub is_script: bool,
    /// A plugin that is on runs whenever it can, and is tried again when it is saved.
    pub is_on: bool,
    pub status: Status,
    /// Of those that it asks for.
    pub allowed: Permissions,
    /// Those that it asks for, and that the player has not been asked about.
    pub unanswered: Permissions,
    /// Each without its slash, and with what it does.
    pub commands: Vec<(String, String)>,
    /// Each as the plugin wrote it, and with what it does.
    pub hotkeys: Vec<(String, String)>,
}

/// A plugin's panel, as it was last built.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct PanelView {
    /// The [`Listing::id`] of its plugin.
    pub plugin: String,
    /// That and its title, which its place is remembered by.
    pub name: Arc<str>,
    pub title: String,
    pub width: f32,
    /// Whether it is open until the player first closes it.
    pub starts_open: bool,
    /// An input names this, so that it reaches the widget that the player saw.
    pub revision: Revision,
    pub widgets: Arc<[Widget]>,
}

/// One state of one panel.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Revision(pub(super) u64);

/// All that the plugins have to show.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct PluginView {
    pub listings: Vec<Listing>,
    pub panels: Vec<PanelView>,
    /// The item that was last asked about, and the plugins' lines for it.
    pub tooltip: Option<(Guid, Vec<String>)>,
    /// `None` in the sandbox.
    pub server: Option<ServerAddress>,
    /// Whether acting is allowed there.
    pub may_act: bool,
    /// Where the player puts plugins.
    pub folder: Option<PathBuf>,
    pub(super) drawings: Vec<(Layer, Arc<[Shape]>)>,
}

impl PluginView {
    /// Those of all plugins.
    pub fn shapes(&self, layer: Layer) -> impl Iterator<Item = &Shape> {
        self.drawings.iter().filter(move |(drawn_on, _)| *drawn_on == layer).flat_map(|(_, shapes)| shapes.iter())
    }
}

/// What the player asks of the plugins. A plugin is named by its [`Listing::id`].
#[derive(Debug, Clone, PartialEq)]
pub enum PluginRequest {
    Switch {
        id: String,
        is_on: bool,
    },
    Reload {
        id: String,
    },
    Permit {
        id: String,
        permission: Permission,
        is_allowed: bool,
    },
    /// For the server that is being played on.
    AllowActing(bool),
    /// Names the panels that are open. No other is built, and until this first comes no shape is either.
    ShowPanels(Vec<Arc<str>>),
    Input {
        revision: Revision,
        widget: WidgetId,
        input: Input,
    },
    /// A key that the player has not bound, as a plugin wrote it.
    Hotkey(String),
    /// Asks for an item's lines in a tooltip.
    Tooltip(Guid),
}

/// What a plugin asks of one of its panels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PanelChange {
    Open,
    Close,
    Toggle,
}

impl PanelChange {
    /// Whether a panel is open after it.
    pub fn applied_to(self, is_open: bool) -> bool {
        match self {
            Self::Open => true,
            Self::Close => false,
            Self::Toggle => !is_open,
        }
    }
}

#[derive(Default)]
pub(super) struct Exchange {
    pub requests: Vec<PluginRequest>,
    pub view: Arc<PluginView>,
    pub panel_changes: Vec<(Arc<str>, PanelChange)>,
}

/// The window's or a test's end of a [`super::PluginHost`]. It is a handle, and may be used on any thread.
#[derive(Clone, Default)]
pub struct PluginLink(Arc<Mutex<Exchange>>);

impl PluginLink {
    pub(super) fn exchange(&self) -> MutexGuard<'_, Exchange> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// It is carried out in the next tick.
    pub fn send(&self, request: PluginRequest) {
        self.exchange().requests.push(request);
    }

    /// The latest view. It is the same one for as long as nothing changes.
    pub fn view(&self) -> Arc<PluginView> {
        self.exchange().view.clone()
    }

    /// The changes that have been asked for since the last call, each with the panel's name.
    pub fn take_panel_changes(&self) -> Vec<(Arc<str>, PanelChange)> {
        std::mem::take(&mut self.exchange().panel_changes)
    }
}
