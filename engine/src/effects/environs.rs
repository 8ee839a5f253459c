//! The fogs and sounds that a server can send to everyone in a place.

use super::{Daylight, SkyState, sky};
use crate::dat::records::{Color, SoundType};
use crate::net::messages::EnvironChangeType;

/// Retail takes 25 steps of 0.8 s.
const GATHERS_IN_SECONDS: f32 = 20.0;

/// A fog that takes the place of the weather's own, and changes the ambient light.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ServerFog {
    color: Color,
    /// Metres at which it is complete. It begins at the eye.
    reach: f32,
    ambient_color: Color,
    ambient_level: f32,
    /// How far it has gathered, from 0 to 1.
    thickness: f32,
    /// Whether the radar shows nothing in it.
    pub blanks_radar: bool,
}

impl ServerFog {
    /// Retail's fog of that name, as it begins to gather. `None` for a change that is no fog.
    pub fn of(change: EnvironChangeType) -> Option<Self> {
        use EnvironChangeType::*;
        let (color, reach, ambient_color, ambient_level) = match change {
            RedFog => (0x96_0000, 50.0, 0x96_0000, 0.4),
            BlueFog => (0x32_0096, 50.0, 0x32_0096, 0.3),
            WhiteFog => (0x64_6464, 30.0, 0x64_6464, 0.4),
            GreenFog => (0x1E_6400, 50.0, 0x1E_6400, 0.3),
            BlackFog | BlackFog2 => (0, 40.0, 0x96_9696, 0.8),
            _ => return None,
        };
        Some(Self {
            color: Color(color),
            reach,
            ambient_color: Color(ambient_color),
            ambient_level,
            thickness: 0.0,
            blanks_radar: change == BlackFog2,
        })
    }

    /// Lets it gather for `seconds`.
    pub fn advance(&mut self, seconds: f32) {
        self.thickness = (self.thickness + seconds / GATHERS_IN_SECONDS).min(1.0);
    }

    /// Changes a sky that has just been updated. Retail fogs the sky's objects too, which are all beyond its reach.
    pub(crate) fn cover(&self, sky: &mut SkyState) {
        let Daylight { to_sun, ambient, ground_ambient, fog_color, fog: [start, end], .. } = &mut sky.daylight;
        let own_ambient = sky::rgb(self.ambient_color);
        *ambient =
            ambient.lerp(own_ambient * (self.ambient_level + sky::SUN_IN_AMBIENT * to_sun.length()), self.thickness);
        *ground_ambient = ground_ambient.lerp(own_ambient * self.ambient_level, self.thickness);
        *fog_color = fog_color.lerp(sky::rgb(self.color), self.thickness);
        *start *= 1.0 - self.thickness;
        *end += (self.reach - *end) * self.thickness;
        for object in &mut sky.objects {
            object.look.opacity *= 1.0 - self.thickness;
        }
    }
}

/// The interface sound that a change stands for, if it is a sound.
pub(crate) fn environ_sound(change: EnvironChangeType) -> Option<SoundType> {
    use {EnvironChangeType::*, SoundType::*};
    Some(match change {
        RoarSound => UIRoar,
        BellSound => UIBell,
        Chant1Sound => UIChant1,
        Chant2Sound => UIChant2,
        DarkWhispers1Sound => UIDarkWhispers1,
        DarkWhispers2Sound => UIDarkWhispers2,
        DarkLaughSound => UIDarkLaugh,
        DarkWindSound => UIDarkWind,
        DarkSpeechSound => UIDarkSpeech,
        DrumsSound => UIDrums,
        GhostSpeakSound => UIGhostSpeak,
        BreathingSound => UIBreathing,
        HowlSound => UIHowl,
        LostSoulsSound => UILostSouls,
        SquealSound => UISqueal,
        Thunder1Sound => UIThunder1,
        Thunder2Sound => UIThunder2,
        Thunder3Sound => UIThunder3,
        Thunder4Sound => UIThunder4,
        Thunder5Sound => UIThunder5,
        Thunder6Sound => UIThunder6,
        _ => return Option::None,
    })
}
