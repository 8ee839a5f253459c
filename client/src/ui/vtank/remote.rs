//! Passes the player's changes to the macro, which runs on the game's thread.

use acdream_engine::profile::MacroSettings;
use acdream_engine::profile::settings::SettingValue;
use acdream_engine::script::vtank::{Macro, MacroLink, MacroSnapshot};
use std::sync::Arc;

/// The window's handle on the macro.
#[derive(Default)]
pub(super) struct Remote {
    /// A replay has none.
    pub link: Option<MacroLink>,
    /// What the macro last published, with the player's changes that it has yet to take in.
    pub shown: MacroSnapshot,
}

impl Remote {
    pub(super) fn request(&self, request: impl FnOnce(&Macro) + Send + 'static) {
        if let Some(link) = &self.link {
            link.request(request);
        }
    }

    /// The change is made on both threads, so that it undoes nothing that a meta has changed meanwhile.
    pub(super) fn change_settings(&mut self, change: impl Fn(&mut MacroSettings) + Send + 'static) {
        change(Arc::make_mut(&mut self.shown.settings));
        self.request(move |player| player.change_settings(change));
    }

    /// A value that the setting cannot have changes nothing.
    pub(super) fn set_option(&mut self, name: &'static str, value: SettingValue) {
        self.change_settings(move |settings| _ = settings.set(name, &value));
    }
}
