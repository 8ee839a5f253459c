//! The sounds of the land around the listener. Nothing loops; each is fired again on a timer.

use super::{SoundEvent, Source};
use crate::dat::records::{Region, TerrainWord};
use crate::land::Assets;
use crate::space::{CELLS_PER_SIDE, CellId, Position};
use glam::IVec2;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use std::collections::BTreeMap;

/// Metres within which ground counts in full, and beyond which it does not count.
const NEAR: f32 = 20.0;
const FARTHEST: f32 = 120.0;
const SHORTEST_WAIT: f32 = 0.5;

/// Picks ambient sounds by the terrain that is in earshot.
pub struct Ambience {
    cell: Option<CellId>,
    /// By the Region's number for a set of sounds, its share of the ground that is in earshot.
    shares: BTreeMap<usize, f32>,
    /// By set and sound, the seconds until its next turn.
    timers: BTreeMap<(usize, usize), f32>,
    random: Xoshiro256PlusPlus,
}

impl Default for Ambience {
    fn default() -> Self {
        Self {
            cell: None,
            shares: BTreeMap::new(),
            timers: BTreeMap::new(),
            random: Xoshiro256PlusPlus::seed_from_u64(0),
        }
    }
}

fn set_of(region: &Region, word: TerrainWord) -> Option<usize> {
    let terrain = region.terrain_info.terrain_types.get(usize::from(word.terrain_type()))?;
    let scene = *terrain.scene_types.get(usize::from(word.scenery()))?;
    Some(region.scene_info.as_ref()?.scene_types.get(scene as usize)?.stb_index as usize)
}

fn weight(distance: f32) -> f32 {
    if distance > FARTHEST { 0.0 } else { (NEAR / distance.max(NEAR)).powi(2) }
}

impl Ambience {
    fn measure_shares(&mut self, assets: &Assets, region: &Region, listener: &Position) {
        let home = listener.cell.landblock();
        self.shares.clear();
        for terrain in home.surroundings(1).filter_map(|id| assets.terrain(id)) {
            for vertex in (0..CELLS_PER_SIDE).flat_map(|x| (0..CELLS_PER_SIDE).map(move |y| IVec2::new(x, y))) {
                let offset = terrain.vertex(vertex) + home.offset_to(terrain.id) - listener.frame.origin;
                if let Some(set) = set_of(region, terrain.word(vertex)) {
                    *self.shares.entry(set).or_default() += weight(offset.truncate().length());
                }
            }
        }
        self.shares.retain(|_, weight| *weight > 0.0);
        let total: f32 = self.shares.values().sum();
        for weight in self.shares.values_mut() {
            *weight /= total;
        }
    }

    /// Adds the sounds that fall due in the next `seconds`. Call it only for a listener who can see the landscape.
    pub fn advance(&mut self, assets: &Assets, listener: &Position, seconds: f32, sound_events: &mut Vec<SoundEvent>) {
        let Some(region) = assets.region() else { return };
        let Some(sound_info) = &region.sound_info else { return };
        if self.cell.replace(listener.cell) != Some(listener.cell) {
            self.measure_shares(assets, region, listener);
        }
        for (&number, &share) in &self.shares {
            let Some(set) = sound_info.stb_desc.get(number) else { continue };
            for (index, sound) in set.ambient_sounds.iter().enumerate() {
                let timer = self.timers.entry((number, index)).or_default();
                *timer -= seconds;
                if *timer > 0.0 {
                    continue;
                }
                // A constant sound grows quieter as its ground grows scarce, and the others grow rarer.
                let (wait, chance, volume) = match sound.base_chance {
                    0.0 => (sound.min_rate, 1.0, sound.volume * share),
                    chance => (
                        sound.min_rate + (sound.max_rate - sound.min_rate) * self.random.random::<f32>(),
                        chance * share,
                        sound.volume,
                    ),
                };
                *timer = wait.max(SHORTEST_WAIT);
                let table = (self.random.random::<f32>() < chance).then(|| assets.record(set.stb_id)).flatten();
                let choice = table.and_then(|table| super::sound::choose(&table, sound.s_type, &mut self.random));
                sound_events.extend(choice.map(|choice| SoundEvent {
                    wave: choice.id,
                    volume,
                    source: Source::Ambient,
                }));
            }
        }
    }
}
