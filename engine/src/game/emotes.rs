//! Postures and gestures.

use super::GameTables;
use crate::dat::records::{MotionCommand, MotionIndex};
use crate::wire::camel_case_words;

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
    /// A gesture that is held.
    #[cfg_attr(feature = "script", value(skip), serde(skip))]
    Gesture(Gesture),
}

impl Posture {
    pub(super) fn motion(self) -> Option<MotionCommand> {
        match self {
            Self::Stand => None,
            Self::Sit => Some(MotionCommand::Sitting),
            Self::Crouch => Some(MotionCommand::Crouch),
            Self::Lie => Some(MotionCommand::Sleeping),
            Self::Gesture(gesture) => Some(gesture.motion_and_words().0),
        }
    }
}

macro_rules! gestures {
    ($($name:ident => $motion:ident, $words:literal;)*) => {
        /// One of the emotes that ACE lets a player make, with a line for those near. Some last until the next move.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[cfg_attr(
            feature = "script",
            derive(clap::ValueEnum, serde::Deserialize),
            serde(rename_all = "snake_case"),
            value(rename_all = "snake_case")
        )]
        #[non_exhaustive]
        pub enum Gesture {
            $($name,)*
        }

        impl Gesture {
            /// Each with its name.
            const ALL: &[(Self, &str)] = &[$((Self::$name, stringify!($name)),)*];

            /// Its motion, and what others read after the player's name.
            pub(crate) fn motion_and_words(self) -> (MotionCommand, &'static str) {
                match self {
                    $(Self::$name => (MotionCommand::$motion, $words),)*
                }
            }
        }
    };
}

gestures! {
    Afk => AFKState, "is away.";
    Akimbo => AkimboState, "stands with hands on hips.";
    AtEase => AtEaseState, "stands at ease.";
    Atoyot => ATOYOT, "leaps for joy.";
    Beckon => Beckon, "beckons.";
    BeSeeingYou => BeSeeingYou, "will be seeing you.";
    BlowKiss => BlowKiss, "blows a kiss.";
    Bow => BowDeepState, "bows.";
    Cheer => Cheer, "cheers.";
    Clap => ClapHands, "claps.";
    Clapping => ClapHandsState, "keeps clapping.";
    Cringe => Cringe, "cringes.";
    CrossArms => CrossArmsState, "stands with arms crossed.";
    Cry => Cry, "cries.";
    Curtsey => CurtseyState, "curtseys.";
    DanceStep => DrudgeDance, "does a dance step.";
    Dance => DrudgeDanceState, "dances.";
    HaveASeat => HaveASeat, "offers a seat.";
    OfferingSeat => HaveASeatState, "keeps offering a seat.";
    HeartyLaugh => HeartyLaugh, "laughs heartily.";
    Helper => Helper, "offers to help.";
    Kneel => KneelState, "kneels.";
    Knock => Knock, "knocks.";
    Laugh => Laugh, "laughs.";
    Lean => LeanState, "leans.";
    Meditate => MeditateState, "meditates.";
    Drink => MimeDrink, "pretends to drink.";
    Eat => MimeEat, "pretends to eat.";
    Mock => Mock, "mocks.";
    Nod => Nod, "nods.";
    NudgeLeft => NudgeLeft, "nudges to the left.";
    NudgeRight => NudgeRight, "nudges to the right.";
    Plead => PleadState, "pleads.";
    PointDown => PointDown, "points down.";
    PointingDown => PointDownState, "keeps pointing down.";
    PointLeft => PointLeft, "points to the left.";
    PointingLeft => PointLeftState, "keeps pointing to the left.";
    PointRight => PointRight, "points to the right.";
    PointingRight => PointRightState, "keeps pointing to the right.";
    Point => PointState, "points.";
    PlayDead => PossumState, "plays dead.";
    Pray => PrayState, "prays.";
    Read => ReadState, "reads.";
    Salute => SaluteState, "salutes.";
    Scan => ScanHorizon, "scans the horizon.";
    ScratchHead => ScratchHead, "looks puzzled.";
    ScratchingHead => ScratchHeadState, "keeps looking puzzled.";
    ShakeFist => ShakeFist, "shakes a fist.";
    ShakingFist => ShakeFistState, "keeps shaking a fist.";
    ShakeHead => ShakeHead, "disagrees.";
    Shiver => Shiver, "shivers.";
    Shoo => Shoo, "shoos you away.";
    Shrug => Shrug, "shrugs.";
    SitBack => SitBackState, "sits back.";
    SitCrosslegged => SitCrossleggedState, "sits cross-legged.";
    Sit => SitState, "sits down.";
    Slouch => SlouchState, "slouches.";
    SmackHead => SmackHead, "should have known.";
    SnowAngel => SnowAngelState, "makes a snow angel.";
    Spit => Spit, "spits.";
    Surrender => SurrenderState, "surrenders.";
    TalkToTheHand => TalktotheHandState, "will hear no more.";
    TapFoot => TapFootState, "taps a foot.";
    Teapot => Teapot, "poses as a teapot.";
    Think => ThinkerState, "thinks.";
    WarmHands => WarmHands, "warms both hands.";
    Wave => Wave, "waves.";
    WaveHigh => WaveHigh, "waves high.";
    WaveLow => WaveLow, "waves low.";
    Waving => WaveState, "keeps waving.";
    Winded => WindedState, "is out of breath.";
    Whoa => WoahState, "calls for a halt.";
    Yawn => YawnStretch, "yawns and stretches.";
    Ymca => YMCA, "spells out a song.";
}

impl Gesture {
    /// By what is typed between stars: one of the dats' words for it, or our name, or ACE's for its motion.
    pub(super) fn typed(text: &str, tables: &GameTables) -> Option<Self> {
        let with_motion =
            |name: &str| Self::find(name, |gesture, _| gesture.motion_and_words().0.name().unwrap_or_default());
        let from_dats = tables.chat_pose(text).and_then(with_motion);
        from_dats.or_else(|| Self::find(text, |_, name| name)).or_else(|| with_motion(text))
    }

    fn find(text: &str, name_of: impl Fn(Self, &'static str) -> &'static str) -> Option<Self> {
        let letters = text.replace([' ', '_', '-'], "");
        let found = Self::ALL.iter().find(|(gesture, name)| name_of(*gesture, name).eq_ignore_ascii_case(&letters));
        found.map(|(gesture, _)| *gesture)
    }

    /// Whether any gesture is made with this motion.
    pub(crate) fn has_motion(motion: MotionIndex) -> bool {
        Self::ALL.iter().any(|(gesture, _)| gesture.motion_and_words().0.index() == motion)
    }

    /// Whether it is a state that is held, and not a motion that is made once.
    pub(super) fn is_held(self) -> bool {
        const SUB_STATE: u32 = 0x4000_0000;
        u32::from(self.motion_and_words().0) & SUB_STATE != 0
    }

    /// What can be typed between stars.
    pub fn names() -> impl Iterator<Item = String> {
        Self::all().map(|(_, name)| name)
    }

    /// Each gesture, with its name in lower case.
    pub fn all() -> impl Iterator<Item = (Self, String)> {
        let words = |name| camel_case_words(name).collect::<Vec<_>>().join(" ").to_lowercase();
        Self::ALL.iter().map(move |(gesture, name)| (*gesture, words(name)))
    }
}
