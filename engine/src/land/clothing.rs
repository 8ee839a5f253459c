//! How clothing and dyes change a model's description, as a server works it out.

use super::Assets;
use crate::dat::Id;
use crate::dat::records::{ClothingDye, ClothingFit, ClothingTable, ObjDesc, PalSet, Palette, Setup};
use crate::dat::records::{PartChange, SubPalette, TextureChange};

/// Each Setup that clothing is made for, with the others that wear the same, as in ACE.
const TAILORED_ALIKE: [(u32, &[u32]); 8] = [
    (0x0200_0001, &[0x0200_1AA3]),
    (0x0200_004E, &[0x0200_1AA4]),
    (0x0200_196D, &[0x0200_1A5C, 0x0200_1A71]),
    (0x0200_196E, &[0x0200_1971, 0x0200_1A5D, 0x0200_1A70]),
    (0x0200_196F, &[0x0200_1972, 0x0200_1A5F, 0x0200_1A6F]),
    (0x0200_1970, &[0x0200_1A5E, 0x0200_1A6E]),
    (0x0200_1A0C, &[0x0200_1A0D, 0x0200_1A9F, 0x0200_1AA0, 0x0200_1AA1, 0x0200_1AA2]),
    (0x0200_1A0E, &[0x0200_1A0F, 0x0200_1A96, 0x0200_1A9C, 0x0200_1A9D, 0x0200_1A9E]),
];

/// The Setup whose clothes a body wears, which for most is its own.
pub fn tailored_as(body: Id<Setup>) -> Id<Setup> {
    TAILORED_ALIKE.iter().find(|(_, others)| others.contains(&body.0)).map_or(body, |(tailored, _)| Id::new(*tailored))
}

/// A shade that lies just between two palettes takes the earlier.
fn index_of_shade(count: usize, shade: f64) -> usize {
    ((count as f64 - 0.000_001) * shade.clamp(0.0, 1.0)) as usize
}

/// A part of a person's palette that has a colour of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BodyColor {
    Skin,
    Hair,
    Eyes,
}

impl BodyColor {
    /// The change that takes this part from a palette.
    pub fn taken_from(self, sub_id: Id<Palette>) -> SubPalette {
        let (offset, num_colors) = match self {
            Self::Skin => (0, 24),
            Self::Hair => (24, 8),
            Self::Eyes => (32, 8),
        };
        SubPalette { sub_id, offset, num_colors }
    }
}

impl Assets {
    /// The palette that a shade from 0 to 1 picks out of a set.
    pub fn palette_of_shade(&self, set: Id<PalSet>, shade: f64) -> Option<Id<Palette>> {
        let palettes = self.read(set)?.palettes;
        palettes.get(index_of_shade(palettes.len(), shade)).copied()
    }
}

impl ClothingTable {
    /// What the garment does to a body, if it is made for that one or for one that wears the same.
    pub fn fit_for(&self, body: Id<Setup>) -> Option<&ClothingFit> {
        self.clothing_base_effects.get(body).or_else(|| self.clothing_base_effects.get(tailored_as(body)))
    }

    /// The dye of a palette template. As on ACE, one that the garment does not come in gives its first.
    pub fn dye_for(&self, palette_template: u32) -> Option<&ClothingDye> {
        self.clothing_sub_pal_effects.get(palette_template).or_else(|| self.clothing_sub_pal_effects.values().next())
    }
}

impl ObjDesc {
    /// Gives a part another mesh, in place of any that it was given before.
    pub fn replace_part(&mut self, change: PartChange) {
        self.anim_part_changes.retain(|earlier| earlier.part_index != change.part_index);
        self.anim_part_changes.push(change);
    }

    /// Puts a garment's meshes and textures on, over whatever is worn already.
    pub fn put_on(&mut self, fit: &ClothingFit) {
        for part in &fit.clo_object_effects {
            let part_index = part.index as u8;
            self.replace_part(PartChange { part_index, part_id: part.model_id });
            self.texture_changes.extend(part.clo_texture_effects.iter().map(|swap| TextureChange {
                part_index,
                old_texture: swap.old_texture,
                new_texture: swap.new_texture,
            }));
        }
    }

    /// Adds a garment's colours, in a shade from 0 to 1.
    pub fn dye(&mut self, assets: &Assets, dye: &ClothingDye, shade: f64) {
        for colors in &dye.clo_sub_palettes {
            let Some(sub_id) = assets.palette_of_shade(colors.palette_set, shade) else { continue };
            self.sub_palettes.extend(colors.ranges.iter().map(|range| SubPalette {
                sub_id,
                offset: (range.offset as usize / SubPalette::GROUP) as u8,
                num_colors: (range.num_colors as usize / SubPalette::GROUP) as u8,
            }));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shade_on_a_boundary_takes_the_earlier_palette() {
        assert_eq!([0.0, 0.25, 0.5, 0.51, 1.0].map(|shade| index_of_shade(4, shade)), [0, 0, 1, 2, 3]);
    }

    #[test]
    fn an_umbraen_and_a_skeleton_wear_what_is_made_for_their_kind() {
        let tailored = [0x0200_1972, 0x0200_1A9C, 0x0200_0001].map(|body| tailored_as(Id::new(body)).0);
        assert_eq!(tailored, [0x0200_196F, 0x0200_1A0E, 0x0200_0001]);
    }
}
