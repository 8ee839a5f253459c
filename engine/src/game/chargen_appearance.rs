//! What a character in the making looks like, put together as a server will.

use super::Draft;
use super::chargen::{FOOTWEAR, HEADGEAR, SHIRT, TROUSERS};
use crate::dat::Id;
use crate::dat::records::{ObjDesc, PalSet, Palette, PartChange, Setup, SubPalette, TextureChange};
use crate::world::{ModelAppearance, RenderObject};
use std::sync::Arc;

// Each of these is the offset and the length of a range in a body's palette, in units of eight colours.
const SKIN: (u8, u8) = (0, 24);
const HAIR: (u8, u8) = (24, 8);
const EYES: (u8, u8) = (32, 8);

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

fn tailored_as(body: Id<Setup>) -> Id<Setup> {
    TAILORED_ALIKE.iter().find(|(_, others)| others.contains(&body.0)).map_or(body, |(tailored, _)| Id::new(*tailored))
}

/// A shade that lies just between two palettes takes the earlier.
fn index_of_shade(count: usize, shade: f64) -> usize {
    ((count as f64 - 0.000_001) * shade.clamp(0.0, 1.0)) as usize
}

impl Draft {
    fn shade(&self, set: Id<PalSet>, shade: f64) -> Option<Id<Palette>> {
        let palettes = self.tables.assets.read(set)?.palettes;
        palettes.get(index_of_shade(palettes.len(), shade)).copied()
    }

    /// The body's model, with the changes that the chosen features and clothing make to it.
    pub fn look(&self) -> ModelAppearance {
        let gender = &self.gender().1;
        let face = &self.features;
        let hair = gender.hair_styles.get(face.hair_style);
        let body = hair.and_then(|style| style.alternate_setup.non_zero()).unwrap_or(gender.setup_id);
        let is_bald = hair.is_some_and(|style| style.bald);
        let mut changes = ObjDesc { palette_id: gender.base_palette.non_zero(), ..ObjDesc::default() };
        let strips = [
            Some(&gender.base_obj_desc),
            hair.map(|style| &style.obj_desc),
            gender.eye_strips.get(face.eyes).map(|strip| if is_bald { &strip.bald_obj_desc } else { &strip.obj_desc }),
            gender.nose_strips.get(face.nose).map(|strip| &strip.obj_desc),
            gender.mouth_strips.get(face.mouth).map(|strip| &strip.obj_desc),
        ];
        for strip in strips.into_iter().flatten() {
            changes.texture_changes.extend(&strip.texture_changes);
            changes.anim_part_changes.extend(&strip.anim_part_changes);
        }
        let mut dyes = vec![
            (self.shade(gender.skin_pal_set, face.skin_shade), SKIN),
            (gender.hair_colors.get(face.hair.color).and_then(|set| self.shade(*set, face.hair.shade)), HAIR),
            (gender.eye_colors.get(face.eye_color).copied(), EYES),
        ];
        // Trousers go on under the shirt and the footwear.
        for place in [TROUSERS, SHIRT, FOOTWEAR, HEADGEAR] {
            let Some(clothing) = self.clothing(place) else { continue };
            let fit = clothing
                .clothing_base_effects
                .get(tailored_as(body))
                .or(clothing.clothing_base_effects.get(gender.setup_id));
            for part in fit.into_iter().flat_map(|fit| &fit.clo_object_effects) {
                let part_index = part.index as u8;
                changes.anim_part_changes.retain(|change| change.part_index != part_index);
                changes.anim_part_changes.push(PartChange { part_index, part_id: part.model_id });
                let swaps = part.clo_texture_effects.iter();
                changes.texture_changes.extend(swaps.map(|swap| TextureChange {
                    part_index,
                    old_texture: swap.old_texture,
                    new_texture: swap.new_texture,
                }));
            }
            let effect = clothing.clothing_sub_pal_effects.get(self.color(place));
            for dye in effect.into_iter().flat_map(|effect| &effect.clo_sub_palettes) {
                let palette = self.shade(dye.palette_set, face.garments[place].tint.shade);
                dyes.extend(
                    dye.ranges.iter().map(|range| (palette, ((range.offset / 8) as u8, (range.num_colors / 8) as u8))),
                );
            }
        }
        let dyes = dyes
            .into_iter()
            .filter_map(|(palette, (offset, num_colors))| Some(SubPalette { sub_id: palette?, offset, num_colors }));
        changes.sub_palettes = dyes.collect();
        if changes.sub_palettes.is_empty() {
            changes.palette_id = None;
        }
        ModelAppearance { model: body.untyped(), changes }
    }

    /// The character standing at ease, ready to be drawn.
    pub fn render_object(&self) -> Option<RenderObject> {
        let gender = &self.gender().1;
        let scale = gender.scale.clamp(10, 1000) as f32 / 100.0;
        RenderObject::at_ease(&self.tables.assets, Arc::new(self.look()), gender.motion_table, scale)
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
