//! Plays sounds, on a sound device or into a buffer.

use crate::dat::Id;
use crate::dat::records::Wave;
use crate::effects::{SoundEvent, Source};
use crate::land::Assets;
use crate::space::Position;
use kira::sound::static_sound::StaticSoundData;
use kira::{AudioManager, AudioManagerSettings, Decibels, Panning, backend::Backend, track::MainTrackBuilder};
use rustc_hash::FxHashMap;
use std::{io::Cursor, str::FromStr, sync::Arc};

/// More sounds than this at once are not started.
const MOST_VOICES: usize = 32;
/// Decoded waves are all let go when they come to more frames than this, of 8 bytes each.
const MOST_FRAMES_KEPT: usize = 8 << 20;
/// The format tags of a wave's header.
const PCM: u8 = 1;
const MP3: u8 = 0x55;

/// How loud each kind of sound is, from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Volumes {
    pub effects: f32,
    pub ambience: f32,
}

/// One percentage for both, or `EFFECTS,AMBIENCE`.
impl FromStr for Volumes {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let share = |text: &str| {
            let percent = text.trim().trim_end_matches('%').parse::<u8>().ok()?;
            (percent <= 100).then(|| f32::from(percent) / 100.0)
        };
        let (effects, ambience) = text.split_once(',').unwrap_or((text, text));
        match (share(effects), share(ambience)) {
            (Some(effects), Some(ambience)) => Ok(Self { effects, ambience }),
            _ => Err("expected one or two percentages, such as 80 or 80,40"),
        }
    }
}

/// A mixer, with the waves that it has decoded.
pub struct Speakers<B: Backend> {
    pub volumes: Volumes,
    manager: AudioManager<B>,
    assets: Arc<Assets>,
    /// Decoded waves, with `None` for one that cannot be played.
    waves: FxHashMap<Id<Wave>, Option<StaticSoundData>>,
}

/// Turns a wave into an MP3 or WAV file. The decoder trusts a header, so only the usual ones are passed on.
fn as_file(wave: Wave) -> Result<Vec<u8>, String> {
    let chunk = |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    match wave.header.0.as_slice() {
        [MP3, 0, ..] => Ok(wave.data.0),
        // The format, the channels, a rate that is not under 256, and the bits of a sample.
        [PCM, 0, 1..=2, 0, _, 1..=255, 0..=2, 0, _, _, _, _, _, _, 8 | 16, 0, ..] => Ok(chunk(
            b"RIFF",
            &[b"WAVE".to_vec(), chunk(b"fmt ", &wave.header.0[..16]), chunk(b"data", &wave.data.0)].concat(),
        )),
        _ => Err("it is neither MP3 nor PCM of 8 or 16 bits in one or two channels".into()),
    }
}

impl<B: Backend<Settings: Default>> Speakers<B> {
    pub fn open(assets: Arc<Assets>, volumes: Volumes) -> Result<Self, B::Error> {
        let main_track_builder = MainTrackBuilder::new().sound_capacity(MOST_VOICES);
        let manager = AudioManager::new(AudioManagerSettings { main_track_builder, ..Default::default() })?;
        Ok(Self { volumes, manager, assets, waves: FxHashMap::default() })
    }

    /// Takes later sounds from assets that have been patched.
    pub fn reload(&mut self, assets: Arc<Assets>) {
        self.assets = assets;
        self.waves.clear();
    }

    pub fn backend(&mut self) -> &mut B {
        self.manager.backend_mut()
    }

    fn wave(&mut self, id: Id<Wave>) -> Option<StaticSoundData> {
        if !self.waves.contains_key(&id)
            && self.waves.values().flatten().map(|wave| wave.frames.len()).sum::<usize>() > MOST_FRAMES_KEPT
        {
            self.waves.clear();
        }
        let decode = || {
            let file = as_file(self.assets.read(id)?);
            let decoded = file
                .and_then(|file| StaticSoundData::from_cursor(Cursor::new(file)).map_err(|error| error.to_string()));
            decoded.map_err(|why| self.assets.report(format!("Wave {id}: {why}"))).ok()
        };
        self.waves.entry(id).or_insert_with(decode).clone()
    }

    /// Starts a sound, unless it would be too quiet to hear.
    pub fn play(&mut self, event: &SoundEvent, listener: &Position) {
        let master = match event.source {
            Source::Ambient | Source::AmbientAt(_) => self.volumes.ambience,
            Source::At(_) | Source::Interface => self.volumes.effects,
        };
        let Some(levels) = event.levels(listener, master) else { return };
        let Some(wave) = self.wave(event.wave) else { return };
        // Retail only lowers the far ear. The mixer pans at constant power, so it is given the total and its division.
        let [left, right] = levels.map(|decibels| 10_f32.powf(decibels / 10.0));
        let volume = Decibels(10.0 * left.midpoint(right).log10());
        let panning = Panning((right - left) / (right + left));
        let _ = self.manager.play(wave.volume(volume).panning(panning));
    }
}
