//! The chat's tabs and windows, and how its lines are shown.

use super::{Bounded, Panel};
use acdream_engine::game::Topic;
use serde::{Deserialize, Deserializer, Serialize, de::Error};
use std::collections::BTreeSet;

pub(crate) const MOST_CHAT_TABS: usize = 16;
/// As in retail, there are four windows beside the chat box.
pub(crate) const CHAT_WINDOWS: [Panel; 4] =
    [Panel::ChatWindow1, Panel::ChatWindow2, Panel::ChatWindow3, Panel::ChatWindow4];

const GROUP: &[Topic] = &[Topic::Fellowship, Topic::Allegiance];
const WORLD: &[Topic] = &[Topic::General, Topic::Trade, Topic::Lfg, Topic::Roleplay, Topic::Society];
const COMBAT: &[Topic] = &[Topic::Combat, Topic::Magic, Topic::Spellcasting];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ChatSettings {
    pub font_size: Bounded<10, 28, 14>,
    /// A tell rings a bell, and marks the window if it is in the background.
    pub tell_alert: bool,
    /// Each character's chat is logged without `/log`.
    pub always_log: bool,
    #[serde(deserialize_with = "deserialize_tabs")]
    pub tabs: Vec<ChatTab>,
    pub window_1: ChatWindow,
    pub window_2: ChatWindow,
    pub window_3: ChatWindow,
    pub window_4: ChatWindow,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ChatTab {
    pub name: String,
    pub topics: BTreeSet<Topic>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ChatWindow {
    /// Until the player chooses, each window has topics of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shows: Option<ChatTab>,
    pub width: Bounded<200, 1600, 420>,
    pub height: Bounded<40, 1000, 86>,
}

impl ChatTab {
    pub(crate) fn new(name: &str, topics: &[Topic]) -> Self {
        Self { name: name.into(), topics: topics.iter().copied().collect() }
    }

    pub(crate) fn of_everything(name: &str) -> Self {
        Self::new(name, &Topic::ALL.map(|(topic, _)| topic))
    }
}

impl ChatSettings {
    /// One of [`CHAT_WINDOWS`], by its index.
    pub(crate) fn window(&mut self, index: usize) -> &mut ChatWindow {
        match index {
            0 => &mut self.window_1,
            1 => &mut self.window_2,
            2 => &mut self.window_3,
            _ => &mut self.window_4,
        }
    }

    /// The name and the topics of a window.
    pub(crate) fn window_tab(&mut self, index: usize) -> ChatTab {
        let (name, topics) =
            [("Tells", &[Topic::Tells][..]), ("Group", GROUP), ("World", WORLD), ("Combat", COMBAT)][index];
        self.window(index).shows.clone().unwrap_or_else(|| ChatTab::new(name, topics))
    }
}

impl Default for ChatSettings {
    fn default() -> Self {
        let tabs = vec![
            ChatTab::of_everything("All"),
            ChatTab::new("Local", &[Topic::Local]),
            ChatTab::new("Tells", &[Topic::Tells]),
            ChatTab::new("Group", GROUP),
            ChatTab::new("World", WORLD),
            ChatTab::new("Combat", COMBAT),
        ];
        let [window_1, window_2, window_3, window_4] = Default::default();
        Self {
            font_size: Bounded::default(),
            tell_alert: true,
            always_log: false,
            tabs,
            window_1,
            window_2,
            window_3,
            window_4,
        }
    }
}

fn deserialize_tabs<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<ChatTab>, D::Error> {
    let tabs = Vec::deserialize(deserializer)?;
    let fits = (1..=MOST_CHAT_TABS).contains(&tabs.len());
    if fits { Ok(tabs) } else { Err(D::Error::custom(format!("expected from 1 to {MOST_CHAT_TABS} tabs"))) }
}
