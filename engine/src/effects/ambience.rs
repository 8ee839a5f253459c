//! The sounds of the land around the listener. Nothing loops; each is fired again on a timer.

use super::{SoundEvent, Source};
use crate::dat::records::{Region, TerrainWord};
use crate::land::Assets;
use crate::space::{CELLS_PER_SIDE, CellId, Frame, Position};
use glam::{IVec2, Vec2};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};
use std::collections::BTreeMap;
use std::f32::consts::TAU;

/// Metres within which ground counts in full, and beyond which it does not count.
const NEAR: f32 = 20.0;
const FARTHEST: f32 = 120.0;
const SHORTEST_WAIT: f32 = 0.5;
/// A constant sound that is quieter than this is not played.
const QUIETEST: f32 = 0.03;
const COMPASS_POINTS: usize = 8;
/// Ground within this many metres counts as lying all around.
const ALL_AROUND: f32 = 14.14;
/// The least and the greatest metres at which a sound of such ground is heard.
const CLOSE_BY: [f32; 2] = [4.0, 10.0];
/// A sound of other ground comes from at most this many metres before or behind it.
const SPREAD: f32 = 10.0;

/// The ground in earshot that has one set of sounds.
#[derive(Default)]
struct Ground {
    /// Its share of all such ground.
    share: f32,
    /// For each point of the compass that it lies towards, clockwise from north, the least and the greatest distance.
    spans: [Option<[f32; 2]>; COMPASS_POINTS],
}

impl Ground {
    fn add(&mut self, offset: Vec2) {
        let distance = offset.length();
        self.share += (NEAR / distance.max(NEAR)).powi(2);
        let point =
            (offset.x.atan2(offset.y).rem_euclid(TAU) / TAU * COMPASS_POINTS as f32).round() as usize % COMPASS_POINTS;
        let (spans, [near, far]) = if distance < ALL_AROUND {
            (&mut self.spans[..], CLOSE_BY)
        } else {
            (&mut self.spans[point..=point], [distance - SPREAD, distance + SPREAD])
        };
        for span in spans {
            *span = Some(span.map_or([near, far], |[least, greatest]| [least.min(near), greatest.max(far)]));
        }
    }

    /// Where a sound comes from: near one of its points of the compass, and more often near than far.
    fn pick_offset(&self, random: &mut Xoshiro256PlusPlus) -> Option<Vec2> {
        let spans = (0..).zip(self.spans).filter_map(|(point, span): (u8, _)| Some((point, span?)));
        let (point, [near, far]) = spans.choose(random)?;
        let heading = (f32::from(point) + random.random_range(-0.25..0.25)) * TAU / COMPASS_POINTS as f32;
        let distance = near + (far - near) * random.random::<f32>().powi(2);
        Some(Vec2::new(heading.sin(), heading.cos()) * distance)
    }
}

/// Picks ambient sounds by the terrain that is in earshot.
pub struct Ambience {
    cell: Option<CellId>,
    /// By the Region's number for a set of sounds.
    grounds: BTreeMap<usize, Ground>,
    /// By set and sound, the seconds until its next turn.
    timers: BTreeMap<(usize, usize), f32>,
    random: Xoshiro256PlusPlus,
}

impl Default for Ambience {
    fn default() -> Self {
        Self {
            cell: None,
            grounds: BTreeMap::new(),
            timers: BTreeMap::new(),
            random: Xoshiro256PlusPlus::seed_from_u64(0),
        }
    }
}

/// `None` for ground that is silent.
fn set_of(region: &Region, word: TerrainWord) -> Option<usize> {
    let terrain = region.terrain_info.terrain_types.get(usize::from(word.terrain_type()))?;
    let scene = *terrain.scene_types.get(usize::from(word.scenery()))?;
    let set = region.scene_info.as_ref()?.scene_types.get(scene as usize)?.stb_index as usize;
    (set < region.sound_info.as_ref()?.stb_desc.len()).then_some(set)
}

impl Ambience {
    fn measure_shares(&mut self, assets: &Assets, region: &Region, listener: &Position) {
        let home = listener.cell.landblock();
        self.grounds.clear();
        for terrain in home.surroundings(1).filter_map(|id| assets.terrain(id)) {
            for vertex in (0..CELLS_PER_SIDE).flat_map(|x| (0..CELLS_PER_SIDE).map(move |y| IVec2::new(x, y))) {
                let offset = terrain.vertex(vertex) + home.offset_to(terrain.id) - listener.frame.origin;
                if offset.truncate().length() <= FARTHEST
                    && let Some(set) = set_of(region, terrain.word(vertex))
                {
                    self.grounds.entry(set).or_default().add(offset.truncate());
                }
            }
        }
        let total: f32 = self.grounds.values().map(|ground| ground.share).sum();
        for ground in self.grounds.values_mut() {
            ground.share /= total;
        }
    }

    /// Adds the sounds that fall due in the next `seconds`. Call it only for a listener who can see the landscape.
    pub fn advance(&mut self, assets: &Assets, listener: &Position, seconds: f32, sound_events: &mut Vec<SoundEvent>) {
        let Some(region) = assets.region() else { return };
        let Some(sound_info) = &region.sound_info else { return };
        if self.cell.replace(listener.cell) != Some(listener.cell) {
            self.measure_shares(assets, region, listener);
        }
        for (&number, ground) in &self.grounds {
            let Some(set) = sound_info.stb_desc.get(number) else { continue };
            for (index, sound) in set.ambient_sounds.iter().enumerate() {
                let timer = self.timers.entry((number, index)).or_default();
                *timer -= seconds;
                if *timer > 0.0 {
                    continue;
                }
                let is_constant = sound.base_chance == 0.0;
                let lateness = if is_constant { 0.0 } else { self.random.random::<f32>() };
                *timer = (sound.min_rate + (sound.max_rate - sound.min_rate) * lateness).max(SHORTEST_WAIT);
                // A constant sound grows quieter as its ground grows scarce, and the others grow rarer.
                let (volume, source) = if is_constant {
                    let volume = sound.volume * ground.share;
                    (volume, (volume >= QUIETEST).then_some(Source::Ambient))
                } else {
                    let is_heard = self.random.random::<f32>() < sound.base_chance * ground.share;
                    let offset = ground.pick_offset(&mut self.random).filter(|_| is_heard);
                    let frame = offset.map(|offset| Frame::at(listener.frame.origin + offset.extend(0.0)));
                    (sound.volume, frame.map(|frame| Source::AmbientAt(Position { frame, ..*listener })))
                };
                if let Some(source) = source
                    && let Some(table) = assets.record(set.stb_id)
                    && let Some(choice) = super::sound::choose(&table, sound.s_type, &mut self.random)
                {
                    sound_events.push(SoundEvent { wave: choice.id, volume, source });
                }
            }
        }
    }
}
