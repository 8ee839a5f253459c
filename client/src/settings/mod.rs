//! What a player has chosen, in the shape of `settings.toml`. It holds no password.

mod bounded;
mod characters;
mod chat;
mod placement;
mod servers;
mod store;
#[cfg(test)]
mod tests;

pub(crate) use crate::panel::Panel;
pub(crate) use bounded::Bounded;
pub(crate) use characters::CharacterName;
pub(crate) use chat::{CHAT_WINDOWS, ChatSettings, ChatTab, MOST_CHAT_TABS};
pub(crate) use placement::Placement;
pub(crate) use servers::{Account, Server, Servers};
pub(crate) use store::SettingsStore;

use crate::input::Bindings;
use acdream_engine::audio::Volumes;
use acdream_engine::driver::ServerAddress;
use acdream_engine::render::{Quality, Radii};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, path::PathBuf};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    pub dats: Option<PathBuf>,
    /// GoArrow's `locations.xml`, for the map.
    pub locations: Option<PathBuf>,
    /// Where VirindiTank's profiles are.
    pub macro_folder: Option<PathBuf>,
    pub last_server: Option<ServerAddress>,
    pub interface: InterfaceSettings,
    pub chat: ChatSettings,
    pub mouse: Mouse,
    pub graphics: Graphics,
    pub sound: Sound,
    pub keys: Bindings,
    pub layout: BTreeMap<Panel, Placement>,
    pub characters: BTreeMap<String, characters::CharacterSettings>,
    #[serde(skip)]
    pub playing: Option<characters::Playing>,
    #[serde(deserialize_with = "servers::deserialize")]
    pub servers: Servers,
}

impl Settings {
    /// The folder of dats, which the file may give from `~`.
    pub(crate) fn dat_folder(&self) -> Option<PathBuf> {
        self.dats.clone().filter(|folder| !folder.as_os_str().is_empty()).map(acdream_engine::cli::expand_home)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct InterfaceSettings {
    /// A percentage, on top of the screen's own density.
    pub scale: Bounded<50, 300, 100>,
    pub hide_names: bool,
    pub hide_damage: bool,
    pub inventory_as_list: bool,
    pub hide_fellows: bool,
    /// The spell book leaves out a spell if it has a higher level of it.
    pub highest_spells_only: bool,
    pub chat_width: Bounded<300, 1600, 420>,
    pub chat_height: Bounded<40, 1000, 120>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Mouse {
    pub speed: Bounded<10, 400, 100>,
    pub invert: bool,
    /// Looking left and right turns the character, and not only the camera.
    pub steers: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Graphics {
    pub quality: QualityPreset,
    /// This and the next are as the quality has them, unless the player has chosen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shadows: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pixel_light: Option<bool>,
    pub field_of_view: Bounded<40, 100, 55>,
    pub fullscreen: bool,
    pub no_vsync: bool,
    /// The most frames a second while another window has the keyboard.
    pub background_fps: Bounded<1, 240, 15>,
    pub width: Bounded<320, 16384, 1280>,
    pub height: Bounded<240, 16384, 720>,
    pub maximized: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", try_from = "String")]
pub(crate) enum QualityPreset {
    #[default]
    Auto,
    Retail,
    Low,
    Medium,
    High,
    Ultra,
}

impl QualityPreset {
    pub(crate) const ALL: [Self; 6] = [Self::Auto, Self::Retail, Self::Low, Self::Medium, Self::High, Self::Ultra];
}

impl Graphics {
    /// `usual` is what the device can keep up with.
    pub(crate) fn quality(&self, usual: Quality) -> Quality {
        let preset = match self.quality {
            QualityPreset::Auto => usual,
            QualityPreset::Retail => Quality::RETAIL,
            QualityPreset::Low => Quality::SOFTWARE,
            QualityPreset::Medium => Quality::RETAIL.reaching(Some(Radii { near: 2, far: 6 })),
            QualityPreset::High => Quality::FULL,
            QualityPreset::Ultra => Quality::FULL.reaching(Some(Radii { near: 6, far: 16 })),
        };
        Quality {
            has_shadows: self.shadows.unwrap_or(preset.has_shadows),
            has_pixel_light: self.pixel_light.unwrap_or(preset.has_pixel_light),
            ..preset
        }
    }
}

impl TryFrom<String> for QualityPreset {
    type Error = &'static str;

    fn try_from(word: String) -> Result<Self, Self::Error> {
        let found = Self::ALL.into_iter().find(|preset| format!("{preset:?}").eq_ignore_ascii_case(word.trim()));
        found.ok_or("expected auto, retail, low, medium, high or ultra")
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Sound {
    pub effects: Bounded<0, 100, 100>,
    pub ambience: Bounded<0, 100, 100>,
}

impl Sound {
    pub(crate) fn volumes(&self) -> Volumes {
        Volumes { effects: self.effects.fraction(), ambience: self.ambience.fraction() }
    }
}
