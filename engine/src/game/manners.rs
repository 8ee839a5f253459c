//! Postures and gestures.

use crate::dat::records::MotionCommand;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "bot", derive(clap::ValueEnum, serde::Deserialize), serde(rename_all = "snake_case"))]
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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "bot", derive(clap::ValueEnum, serde::Deserialize), serde(rename_all = "snake_case"))]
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
    /// With what is typed between stars for each, its motion, and what others read.
    pub(crate) const ALL: [(Self, &str, MotionCommand, &str); 6] = [
        (Self::Bow, "bow", MotionCommand::BowDeep, "bows."),
        (Self::Cheer, "cheer", MotionCommand::Cheer, "cheers."),
        (Self::Cry, "cry", MotionCommand::Cry, "cries."),
        (Self::Laugh, "laugh", MotionCommand::Laugh, "laughs."),
        (Self::Point, "point", MotionCommand::Point, "points."),
        (Self::Wave, "wave", MotionCommand::Wave, "waves."),
    ];
}
