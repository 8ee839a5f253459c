//! What a player has chosen, in the shape of `settings.toml`. It holds no password.

mod store;
#[cfg(test)]
mod tests;

pub(crate) use store::Store;

use crate::input::Bindings;
use acdream_engine::audio::Volumes;
use acdream_engine::driver::ServerAddress;
use acdream_engine::render::{Gpu, Quality, Radii};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, ops::RangeInclusive, path::PathBuf};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    pub dats: Option<PathBuf>,
    pub last_server: Option<ServerAddress>,
    pub interface: Looks,
    pub mouse: Mouse,
    pub graphics: Graphics,
    pub sound: Sound,
    pub keys: Bindings,
    pub layout: BTreeMap<Panel, Placement>,
    pub servers: BTreeMap<ServerAddress, Server>,
}

/// A whole number in a range, with the one that is usual.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub(crate) struct Within<const LEAST: u32, const MOST: u32, const USUAL: u32>(pub u32);

impl<const LEAST: u32, const MOST: u32, const USUAL: u32> Within<LEAST, MOST, USUAL> {
    pub(crate) const RANGE: RangeInclusive<u32> = LEAST..=MOST;

    /// Of a percentage.
    pub(crate) fn share(self) -> f32 {
        self.0 as f32 / 100.0
    }

    pub(crate) fn nearest(number: f32) -> Self {
        Self((number as u32).clamp(LEAST, MOST))
    }
}

impl<const LEAST: u32, const MOST: u32, const USUAL: u32> Default for Within<LEAST, MOST, USUAL> {
    fn default() -> Self {
        Self(USUAL)
    }
}

impl<const LEAST: u32, const MOST: u32, const USUAL: u32> TryFrom<i64> for Within<LEAST, MOST, USUAL> {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        let fit = u32::try_from(number).ok().filter(|it| Self::RANGE.contains(it));
        fit.map(Self).ok_or_else(|| format!("expected a number from {LEAST} to {MOST}"))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Looks {
    /// A percentage, on top of the screen's own density.
    pub scale: Within<50, 300, 100>,
    pub hide_names: bool,
    pub hide_damage: bool,
    pub chat_width: Within<300, 1600, 420>,
    pub chat_height: Within<40, 1000, 120>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Mouse {
    pub speed: Within<10, 400, 100>,
    pub invert: bool,
    /// Looking left and right turns the character, and not only the camera.
    pub steers: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Graphics {
    pub quality: Detail,
    pub field_of_view: Within<40, 100, 55>,
    pub fullscreen: bool,
    pub no_vsync: bool,
    pub width: Within<320, 16384, 1280>,
    pub height: Within<240, 16384, 720>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", try_from = "String")]
pub(crate) enum Detail {
    #[default]
    Auto,
    Low,
    Medium,
    High,
    Ultra,
}

impl Detail {
    pub(crate) const ALL: [Self; 5] = [Self::Auto, Self::Low, Self::Medium, Self::High, Self::Ultra];

    pub(crate) fn on(self, gpu: &Gpu) -> Quality {
        match self {
            Self::Auto => Quality::for_play(gpu),
            Self::Low => Quality::SOFTWARE,
            Self::Medium => Quality::FULL.reaching(Some(Radii { near: 2, far: 6 })),
            Self::High => Quality::FULL,
            Self::Ultra => Quality::FULL.reaching(Some(Radii { near: 6, far: 16 })),
        }
    }
}

impl TryFrom<String> for Detail {
    type Error = &'static str;

    fn try_from(word: String) -> Result<Self, Self::Error> {
        let found = Self::ALL.into_iter().find(|it| format!("{it:?}").eq_ignore_ascii_case(word.trim()));
        found.ok_or("expected auto, low, medium, high or ultra")
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Sound {
    pub effects: Within<0, 100, 100>,
    pub ambience: Within<0, 100, 100>,
}

impl Sound {
    pub(crate) fn volumes(&self) -> Volumes {
        Volumes { effects: self.effects.share(), ambience: self.ambience.share() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Panel {
    Vitals,
    Radar,
    Target,
    Chat,
    Toolbar,
    Combat,
    Inventory,
    Attributes,
    Skills,
    Spells,
    Components,
    Fellowship,
    Allegiance,
    Friends,
    Map,
    Options,
    Help,
    Examine,
    Container,
    Vendor,
    Trade,
    Salvage,
    Book,
    Split,
    Question,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Placement {
    pub open: bool,
    /// From its usual place, in points rightwards and downwards.
    pub moved: [i16; 2],
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Server {
    pub name: String,
    /// In the community's list, where it outlasts changes of name and address.
    pub id: Option<String>,
    pub description: Option<String>,
    /// The last used is first.
    pub accounts: Vec<Account>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Account {
    pub name: String,
    pub in_keyring: bool,
}
