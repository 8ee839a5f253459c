//! Which wave plays, and how loud it is in each ear. Both are fixed when it starts.

use crate::dat::Id;
use crate::dat::records::{SoundChoice, SoundTable, SoundType, Wave};
use crate::space::Position;
use rand::{Rng, RngExt};

/// Metres within which a sound has its full volume, and no side.
const NEAR: f32 = 5.0;
const QUIETEST_DECIBELS: f32 = -50.0;
const WIDEST_PAN_DECIBELS: f32 = 15.0;

/// Where a sound comes from.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Source {
    /// An object makes it.
    At(Position),
    /// It is part of the ambience, and is all around.
    Ambient,
    /// It is part of the ambience, and comes from one place, as a bird's call does.
    AmbientAt(Position),
    /// It comes from no place in the world.
    Interface,
}

/// A sound that is to start now.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SoundEvent {
    pub wave: Id<Wave>,
    pub volume: f32,
    pub source: Source,
}

/// Picks one of a table's sounds for a type, if chance lets it play. Retail's rounding never picks the last of several.
pub(super) fn choose(table: &SoundTable, kind: SoundType, random: &mut impl Rng) -> Option<SoundChoice> {
    let entries = &table.sounds.get(kind)?.entries;
    let entry = entries.get((random.random::<f32>() * entries.len().saturating_sub(1) as f32) as usize)?;
    (random.random::<f32>() < entry.probability).then_some(*entry)
}

impl SoundEvent {
    /// Decibels in the left ear and the right, or `None` if it is too quiet to play.
    pub fn levels(&self, listener: &Position, master: f32) -> Option<[f32; 2]> {
        let offset = match self.source {
            Source::At(position) | Source::AmbientAt(position) => listener.offset_to(&position),
            Source::Ambient | Source::Interface => glam::Vec3::ZERO,
        };
        let distance = offset.length();
        let gain = (self.volume * (NEAR / distance.max(NEAR)).powi(2)).clamp(0.0, 1.0) * master;
        let level = (20.0 * gain.log10()).ceil();
        let bearing = offset.x.atan2(offset.y) - listener.frame.heading().to_radians();
        let rightwards = if distance < NEAR { 0.0 } else { WIDEST_PAN_DECIBELS * bearing.sin() };
        (level >= QUIETEST_DECIBELS).then(|| [level - rightwards.max(0.0), level + rightwards.min(0.0)])
    }
}
