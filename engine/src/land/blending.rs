//! Which textures a land cell is painted with, and through which masks.

use super::Terrain;
use super::terrain::CORNERS;
use crate::dat::records::{AlphaMap, TerrainDesc, TexMerge};
use glam::IVec2;

/// One of the Region's alpha maps, turned. Where it is 0 the overlay shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Mask {
    /// Counts through the corner maps, then the side maps, then the road maps.
    pub index: usize,
    /// Each maps (u, v) to (1 - v, u).
    pub quarter_turns: u8,
}

/// A terrain texture that is painted over a cell's base through a mask.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Overlay {
    pub terrain_type: u32,
    pub mask: Mask,
}

/// The textures of one land cell.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CellLayers {
    /// The terrain type that covers the whole cell.
    pub base: u32,
    /// At most three.
    pub overlays: Vec<Overlay>,
    /// At most two, which multiply. Roads go on last.
    pub roads: Vec<Mask>,
}

impl TexMerge {
    /// In the order that a [`Mask`] counts them.
    pub fn masks(&self) -> impl Iterator<Item = &AlphaMap> {
        self.corner_terrain_maps.iter().chain(&self.side_terrain_maps).chain(&self.road_maps)
    }
}

/// The first map, from the one that the cell's code picks, that can be turned to cover these corners.
fn find_mask(maps: &[AlphaMap], first_index: usize, code: u32, corners: u32) -> Option<Mask> {
    let hash = code.wrapping_mul(1_379_576_222).wrapping_sub(1_372_186_442);
    let pick = ((u64::from(hash) * maps.len() as u64) >> 32) as usize;
    (pick..maps.len()).chain(0..pick).find_map(|index| {
        let turned = |turns: &u8| ((maps[index].code & 15) * 0x11) >> (4 - turns) & 15 == corners;
        Some(Mask { index: first_index + index, quarter_turns: (0..4).find(turned)? })
    })
}

impl CellLayers {
    /// `square` is the cell's column and row in its landblock.
    pub fn of(terrain: &Terrain, square: IVec2, merge: &TexMerge) -> Self {
        let words = CORNERS.map(|step| terrain.word(square + step));
        Self::of_corners(words.map(|word| word.terrain_type().into()), words.map(|word| word.road().into()), merge)
    }

    fn of_corners(types: [u32; 4], roads: [u32; 4], merge: &TexMerge) -> Self {
        let code = (0..4).fold(1 << 28, |code, corner| {
            code | roads[corner] << (26 - 2 * corner) | types[corner] << (15 - 5 * corner)
        });
        // Each corner is one bit, in the order of `CORNERS`. Three road corners are drawn as two sides.
        let road_corners: &[u32] = match (0..4).map(|corner| u32::from(roads[corner] != 0) << corner).sum() {
            0b1111 => return Self { base: TerrainDesc::ROAD, overlays: Vec::new(), roads: Vec::new() },
            0b1110 => &[0b0110, 0b1100],
            0b1101 => &[0b1001, 0b1100],
            0b1011 => &[0b1001, 0b0011],
            0b0111 => &[0b0011, 0b0110],
            0 => &[],
            corners => &[corners],
        };
        let is_repeated = |terrain_type: &u32| types.iter().filter(|other| *other == terrain_type).count() > 1;
        let base = types.into_iter().find(is_repeated).unwrap_or(types[0]);
        // Neighbouring corners of one type share an overlay.
        let mut patches: Vec<(u32, u32)> = Vec::new();
        for corner in (0..4).filter(|corner| types[*corner] != base) {
            match patches.last_mut() {
                Some((same, corners)) if *same == types[corner] && *corners << 1 == 1 << corner => {
                    *corners |= 1 << corner
                }
                _ => patches.push((types[corner], 1 << corner)),
            }
        }
        let first_side = merge.corner_terrain_maps.len();
        let first_road = merge.corner_terrain_maps.len() + merge.side_terrain_maps.len();
        let overlay = |(terrain_type, corners): (u32, u32)| {
            let (maps, first) = if corners.is_power_of_two() {
                (&merge.corner_terrain_maps, 0)
            } else {
                (&merge.side_terrain_maps, first_side)
            };
            Some(Overlay { terrain_type, mask: find_mask(maps, first, code, corners)? })
        };
        Self {
            base,
            overlays: patches.into_iter().filter_map(overlay).collect(),
            roads: road_corners
                .iter()
                .filter_map(|corners| find_mask(&merge.road_maps, first_road, code, *corners))
                .collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layers(types: [u32; 4], roads: [u32; 4]) -> CellLayers {
        let maps = |codes: &[u32]| codes.iter().map(|code| AlphaMap { code: *code, ..AlphaMap::default() }).collect();
        let merge = TexMerge {
            corner_terrain_maps: maps(&[8]),
            side_terrain_maps: maps(&[9]),
            road_maps: maps(&[9, 10, 8]),
            ..TexMerge::default()
        };
        CellLayers::of_corners(types, roads, &merge)
    }

    fn overlay(terrain_type: u32, index: usize, quarter_turns: u8) -> Overlay {
        Overlay { terrain_type, mask: Mask { index, quarter_turns } }
    }

    #[test]
    fn the_base_is_the_first_type_that_occurs_twice() {
        let cell = layers([5, 1, 7, 1], [0; 4]);
        assert_eq!((cell.base, cell.overlays), (1, vec![overlay(5, 0, 1), overlay(7, 0, 3)]));
        assert_eq!(layers([5, 6, 7, 8], [0; 4]).base, 5);
    }

    #[test]
    fn neighbouring_corners_of_one_type_share_a_side_map() {
        assert_eq!(layers([1, 1, 7, 7], [0; 4]).overlays, [overlay(7, 1, 3)]);
    }

    #[test]
    fn three_road_corners_give_two_maps_and_four_give_pure_road() {
        let mask = |quarter_turns| Mask { index: 2, quarter_turns };
        assert_eq!(layers([1; 4], [0, 1, 1, 1]).roads, [mask(2), mask(3)]);
        assert_eq!(
            layers([1, 2, 3, 4], [1; 4]),
            CellLayers { base: TerrainDesc::ROAD, overlays: vec![], roads: vec![] }
        );
    }
}
