//! What a bot has to tell, as scripts wait for it and as logs show it.

use super::failure::spaced;
use crate::game::ChatLine;
use crate::space::Guid;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Happening {
    /// After a login or a teleport.
    Arrived {
        location: String,
    },
    Chat {
        channel: String,
        from: Option<String>,
        from_id: Option<Guid>,
        text: String,
        /// As a chat window shows it.
        line: String,
    },
    /// By the server, or a verb that failed.
    Refused {
        text: String,
    },
    Question {
        text: String,
    },
    Died,
    /// With no `retry_in`, it is for good.
    Disconnected {
        text: String,
        retry_in: Option<f64>,
    },
    /// A refusal or a notice has come this many more times.
    Repeated {
        text: String,
        count: u64,
    },
    Probe {
        text: String,
    },
    /// By a script.
    Printed {
        text: String,
    },
    Note {
        text: String,
    },
}

/// Those that can be waited for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Awaited {
    Arrived,
    /// Any line but the bot's own
    Chat,
    /// Speech aloud
    Speech,
    Tell,
    Refused,
    Question,
    Died,
    Disconnected,
}

impl Happening {
    pub(super) fn of_chat(line: ChatLine) -> Self {
        let (shown, (from_id, from)) = (line.to_string(), line.speaker.unzip());
        let channel = match line.kind {
            crate::net::messages::ChatMessageType::ChannelSend => "outgoing_channel".into(),
            crate::net::messages::ChatMessageType::SocialSend => "outgoing_social".into(),
            kind => spaced(&format!("{kind:?}"), '_'),
        };
        Self::Chat { channel, from, from_id, text: line.text, line: shown }
    }

    pub(super) fn is(&self, awaited: Awaited) -> bool {
        match (self, awaited) {
            (Self::Chat { channel, .. }, Awaited::Speech) => channel == "speech",
            (Self::Chat { channel, .. }, Awaited::Tell) => channel == "tell",
            (Self::Arrived { .. }, Awaited::Arrived)
            | (Self::Chat { .. }, Awaited::Chat)
            | (Self::Refused { .. }, Awaited::Refused)
            | (Self::Question { .. }, Awaited::Question)
            | (Self::Died, Awaited::Died)
            | (Self::Disconnected { .. }, Awaited::Disconnected) => true,
            _ => false,
        }
    }
}

/// It may hold anything that a server or a script does.
impl fmt::Display for Happening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Arrived { location } => write!(f, "arrived at {location}"),
            Self::Question { text } => write!(f, "is asked: {text}"),
            Self::Died => f.write_str("died"),
            Self::Disconnected { text, retry_in: Some(seconds) } => write!(f, "{text}; trying again in {seconds:.0} s"),
            Self::Repeated { text, count } => write!(f, "{text} ({})", crate::text::counted(*count, "more time")),
            Self::Chat { line: text, .. }
            | Self::Refused { text }
            | Self::Disconnected { text, .. }
            | Self::Probe { text }
            | Self::Printed { text }
            | Self::Note { text } => f.write_str(text),
        }
    }
}
