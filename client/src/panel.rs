//! The names of the panels. A plugin's is named among ours, so that its place and size are kept as theirs are.

use serde::de::IntoDeserializer;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Mutex, PoisonError};

/// In the settings, this comes before the name.
const PREFIX: &str = "plugin:";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", remote = "Self")]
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
    Enchantments,
    Fellows,
    #[serde(rename = "chat_window_1")]
    ChatWindow1,
    #[serde(rename = "chat_window_2")]
    ChatWindow2,
    #[serde(rename = "chat_window_3")]
    ChatWindow3,
    #[serde(rename = "chat_window_4")]
    ChatWindow4,
    Components,
    Crafting,
    Fellowship,
    Allegiance,
    Friends,
    Map,
    Destination,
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
    House,
    HouseSign,
    RentWarning,
    Contracts,
    Titles,
    Macro,
    Plugins,
    PluginQuestion,
    #[serde(skip)]
    OfPlugin(PluginPanel),
    Barber,
    Chess,
    Popup,
}

impl Panel {
    /// Each name is kept for good, once, so that a panel stays a small value that can be copied.
    pub(crate) fn of_plugin(name: &str) -> Self {
        static NAMES: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
        let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
        // The settings read every name in lower case.
        let name = name.to_ascii_lowercase();
        let kept = names.get(name.as_str()).copied().unwrap_or_else(|| name.leak());
        names.insert(kept);
        Self::OfPlugin(PluginPanel(kept))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PluginPanel(&'static str);

/// For screen readers.
impl fmt::Display for Panel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OfPlugin(PluginPanel(name)) => f.write_str(name),
            own => write!(f, "{own:?}"),
        }
    }
}

impl Serialize for Panel {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::OfPlugin(PluginPanel(name)) => serializer.serialize_str(&format!("{PREFIX}{name}")),
            // This is the derived function, and not the trait's.
            own => Panel::serialize(own, serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Panel {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        match name.strip_prefix(PREFIX) {
            Some(name) => Ok(Self::of_plugin(name)),
            None => Panel::deserialize(name.into_deserializer()),
        }
    }
}
