//! Waves made from noise and tones, and the tables that name them by retail's numbers.

use super::catalog::Catalog;
use super::noise::hash;
use crate::dat::Id;
use crate::dat::records::*;
use crate::wire::Blob;
use glam::IVec2;
use std::f32::consts::{PI, TAU};

pub(super) const SOUND_TABLE: Id<SoundTable> = Id::new(0x2000_0001);
/// It has retail's id.
pub(super) const INTERFACE_TABLE: Id<SoundTable> = Id::new(0x2000_004B);
const RATE: u32 = 11_025;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sound {
    Chime = 1,
    Crackle,
    Thunder,
    Swoosh = 0x1E,
    Footstep = 0x37,
    Wind = 0x46,
    Bird,
    /// What is heard in portal space.
    Hum,
    Rising,
    Falling,
    Click,
    Buzz,
    Thud,
}

use Sound::*;

/// Noise that has little above a pitch.
fn hiss(time: f32, pitch: f32) -> f32 {
    let [from, to] = [0, 1].map(|step| hash(IVec2::new((time * pitch) as i32 + step, 0), 3) * 2.0 - 1.0);
    from + (to - from) * (time * pitch).fract()
}

impl Sound {
    fn wave(self) -> Id<Wave> {
        Id::new(0x0A00_0000 + self as u32)
    }

    pub(super) fn hook(self, volume: f32) -> HookAction {
        HookAction::SoundTweaked { sound_id: self.wave(), priority: 1.0, probability: 0.0, volume }
    }

    pub(super) fn by_table(self) -> HookAction {
        HookAction::SoundTable { sound_type: SoundType::from(self as u32) }
    }

    fn seconds(self) -> f32 {
        match self {
            Click => 0.04,
            Footstep | Thud => 0.12,
            Swoosh | Bird | Buzz => 0.35,
            Chime | Crackle | Rising | Falling => 1.0,
            Hum => 3.0,
            Thunder | Wind => 4.0,
        }
    }

    fn sample(self, time: f32) -> f32 {
        let share = time / self.seconds();
        let tone = |pitch: f32| (TAU * pitch * time).sin();
        let swell = (PI * share).sin();
        let decay = (share * 40.0).min(1.0) * (1.0 - share).powi(3);
        match self {
            Footstep => decay * (0.5 * hiss(time, 1400.0) + 0.4 * tone(85.0)),
            Swoosh => swell * swell * 0.5 * hiss(time, 3000.0),
            Chime => decay * 0.25 * (tone(660.0) + tone(990.0) + tone(1320.0)),
            Crackle => swell * hiss(time, 5000.0) * (0.04 + hiss(time, 70.0).max(0.0).powi(12)),
            Thunder => decay * (0.6 * hiss(time, 110.0) + 0.3 * hiss(time, 420.0)),
            Wind => swell * 0.5 * hiss(time, 520.0),
            Bird => swell * 0.3 * (3.0 * PI * share).sin().powi(2) * tone(2600.0 + 700.0 * share),
            Hum => swell.sqrt() * (0.3 * (tone(82.0) + tone(124.0)) + 0.2 * hiss(time, 700.0)),
            Rising => swell * (0.3 * tone(200.0 + 350.0 * share) + 0.3 * hiss(time, 2400.0)),
            Falling => swell * (0.3 * tone(900.0 - 350.0 * share) + 0.3 * hiss(time, 2400.0)),
            Click => decay * 0.4 * tone(1500.0),
            Buzz => decay * 0.25 * (tone(150.0) + tone(163.0)),
            Thud => decay * 0.6 * tone(190.0),
        }
    }

    /// The crackle has 8 bits, which are unsigned, and the others 16.
    fn record(self) -> Wave {
        let width: u16 = if self == Crackle { 1 } else { 2 };
        let samples = (0..(self.seconds() * RATE as f32) as u32)
            .map(|index| (self.sample(index as f32 / RATE as f32) * 32767.0) as i16);
        let data = match width {
            1 => samples.map(|sample| ((sample >> 8) + 128) as u8).collect(),
            _ => samples.flat_map(i16::to_le_bytes).collect(),
        };
        // A WAVEFORMATEX for PCM in one channel.
        let header = [1, 1, RATE as u16, 0, RATE as u16 * width, 0, width, width * 8, 0]
            .into_iter()
            .flat_map(u16::to_le_bytes)
            .collect();
        Wave { id: self.wave().untyped(), header: Blob(header), data: Blob(data) }
    }
}

/// The first set is for open ground and the second for woods.
pub(super) fn ambience() -> AmbientSounds {
    let sound = |sound: Sound, volume, base_chance, min_rate, max_rate| AmbientSound {
        s_type: SoundType::from(sound as u32),
        volume,
        base_chance,
        min_rate,
        max_rate,
    };
    let set = |wind, birds| AmbientSoundSet {
        stb_id: SOUND_TABLE,
        ambient_sounds: vec![sound(Wind, wind, 0.0, 2.0, 2.0), sound(Bird, 0.3, birds, 2.0, 6.0)],
    };
    AmbientSounds { stb_desc: vec![set(0.16, 0.25), set(0.08, 0.9)] }
}

/// What stands in for one of retail's interface sounds.
fn interface_sound(sound_type: SoundType) -> Sound {
    use SoundType::*;
    match sound_type {
        UIEnterPortal => Rising,
        UIExitPortal => Falling,
        UIGeneralQuery | UIBell => Chime,
        UIGeneralError | UIIconInvalidDrop => Buzz,
        UIIconSuccessfulDrop | UIDrums => Thud,
        UITransientMessage | UIIconPickUp | UIButtonPress | UIGrabSlider | UIReleaseSlider | UINewTargetSelected => {
            Click
        }
        UIRoar | UIThunder1 | UIThunder2 | UIThunder3 | UIThunder4 | UIThunder5 | UIThunder6 => Thunder,
        _ => Sound::Wind,
    }
}

fn add_table(catalog: &mut Catalog, table: Id<SoundTable>, sounds: impl Iterator<Item = (SoundType, Sound)>) {
    let entry = |(sound_type, sound): (SoundType, Sound)| {
        let entries = vec![SoundChoice { id: sound.wave(), priority: 0.5, probability: 1.0, volume: 0.4 }];
        (sound_type, SoundChoices { entries, unknown: 0 })
    };
    catalog.put(table, |id| SoundTable { id, sounds: sounds.map(entry).collect(), ..SoundTable::default() });
}

pub(super) fn add(catalog: &mut Catalog) {
    let of_world = [Chime, Crackle, Thunder, Swoosh, Footstep, Wind, Bird];
    for sound in of_world.into_iter().chain([Hum, Rising, Falling, Click, Buzz, Thud]) {
        catalog.put(sound.wave(), |_| sound.record());
    }
    add_table(catalog, SOUND_TABLE, of_world.into_iter().map(|sound| (SoundType::from(sound as u32), sound)));
    let interface = (u32::from(SoundType::UIEnterPortal)..=u32::from(SoundType::UIThunder6)).map(SoundType::from);
    add_table(catalog, INTERFACE_TABLE, interface.map(|sound_type| (sound_type, interface_sound(sound_type))));
}
