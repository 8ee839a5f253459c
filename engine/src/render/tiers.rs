//! Which landblocks are drawn whole, and which as terrain only.

use super::scenery::Tier;
use crate::space::LandblockId;
use rustc_hash::FxHashMap;

/// How far the world is drawn, in landblocks from the camera's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Radii {
    /// Within this, everything is drawn.
    pub near: i32,
    /// Within this, the terrain is drawn.
    pub far: i32,
}

impl Radii {
    const FARTHEST: u8 = 24;

    /// Forgets the landblocks that are now too far, and gives those that must be loaded, with the nearest last.
    /// One is kept for a step beyond its tier, so that pacing over a border reloads nothing.
    pub(super) fn plan(
        self,
        centre: LandblockId,
        is_sealed: bool,
        asked: &mut FxHashMap<LandblockId, Tier>,
    ) -> Vec<(LandblockId, Tier)> {
        asked.retain(|id, _| id.distance(centre) <= self.far + 1);
        let wanted = centre.surroundings(if is_sealed { 0 } else { self.far }).filter_map(|id| {
            let tier = if id.distance(centre) <= self.near { Tier::Near } else { Tier::Far };
            let is_spared = asked.get(&id) == Some(&Tier::Near) && id.distance(centre) <= self.near + 1;
            (asked.get(&id) != Some(&tier) && !is_spared).then_some((id, tier))
        });
        let mut wanted: Vec<_> = wanted.collect();
        wanted.sort_by_key(|(id, _)| std::cmp::Reverse(id.grid().distance_squared(centre.grid())));
        wanted
    }
}

/// `NEAR,FAR`.
impl std::str::FromStr for Radii {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once(',').map(|(near, far)| [near, far].map(|number| number.trim().parse::<u8>())) {
            Some([Ok(near @ 1..), Ok(far @ ..=Self::FARTHEST)]) if near <= far => {
                Ok(Self { near: near.into(), far: far.into() })
            }
            _ => Err(format!("expected two rising numbers of landblocks from 1 to {}, such as 4,8", Self::FARTHEST)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::Quality;

    #[test]
    fn the_tiers_follow_the_camera_and_a_step_back_reloads_nothing() {
        let mut asked = FxHashMap::default();
        let mut step_to = |centre| {
            let wanted = Quality::FULL.radii.plan(LandblockId(centre), false, &mut asked);
            asked.extend(wanted.iter().copied());
            [Tier::Near, Tier::Far].map(|tier| wanted.iter().filter(|(_, other)| *other == tier).count())
        };
        assert_eq!(step_to(0x8080), [9 * 9, 17 * 17 - 9 * 9]);
        assert_eq!(step_to(0x8081), [9, 17]);
        assert_eq!(step_to(0x8080), [0, 0]);
        assert_eq!(step_to(0x807F), [9, 17 + 9]);
    }
}
