//! Postures and gestures.

use crate::dat::records::MotionCommand;

/// How the player rests.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "script", derive(clap::ValueEnum, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Posture {
    #[default]
    Stand,
    Sit,
    Crouch,
    Lie,
}

impl Posture {
    pub(super) fn motion(self) -> Option<MotionCommand> {
        match self {
            Self::Stand => None,
            Self::Sit => Some(MotionCommand::Sitting),
            Self::Crouch => Some(MotionCommand::Crouch),
            Self::Lie => Some(MotionCommand::Sleeping),
        }
    }
}

/// A motion that the player makes once, with a line for those near.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[cfg_attr(feature = "script", derive(clap::ValueEnum, serde::Deserialize), serde(rename_all = "snake_case"))]
#[strum(ascii_case_insensitive)]
#[non_exhaustive]
pub enum Gesture {
    Bow,
    Cheer,
    Cry,
    Laugh,
    Point,
    Wave,
}

impl Gesture {
    /// By what is typed between stars.
    pub(super) fn named(word: &str) -> Option<Self> {
        word.parse().ok()
    }

    /// Its motion, and what others read after the player's name.
    pub(super) fn motion_and_words(self) -> (MotionCommand, &'static str) {
        match self {
            Self::Bow => (MotionCommand::BowDeep, "bows."),
            Self::Cheer => (MotionCommand::Cheer, "cheers."),
            Self::Cry => (MotionCommand::Cry, "cries."),
            Self::Laugh => (MotionCommand::Laugh, "laughs."),
            Self::Point => (MotionCommand::Point, "points."),
            Self::Wave => (MotionCommand::Wave, "waves."),
        }
    }
}
