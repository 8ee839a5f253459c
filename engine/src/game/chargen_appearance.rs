//! What a character in the making looks like, put together as a server will.

use super::Draft;
use crate::dat::Id;
use crate::dat::records::{ObjDesc, PalSet, Palette, PartChange, SubPalette, TextureChange};
use crate::motion::{Animator, InterpretedMotion};
use crate::space::{Frame, Position};
use crate::world::{ModelAppearance, RenderObject};
use std::sync::Arc;

/// Where each lies in a body's palette, and how many colours it has, in eights.
const SKIN: (u8, u8) = (0, 24);
const HAIR: (u8, u8) = (24, 8);
const EYES: (u8, u8) = (32, 8);

impl Draft {
    fn shade(&self, set: Id<PalSet>, shade: f64) -> Option<Id<Palette>> {
        let palettes = self.tables.assets.read(set)?.palettes;
        palettes.get((palettes.len() as f64 * shade) as usize).or(palettes.last()).copied()
    }

    pub fn look(&self) -> ModelAppearance {
        let gender = &self.gender().1;
        let face = &self.features;
        let hair = gender.hair_styles.get(face.hair_style);
        let body = hair.and_then(|it| it.alternate_setup.non_zero()).unwrap_or(gender.setup_id);
        let is_bald = hair.is_some_and(|it| it.bald);
        let mut changes = ObjDesc { palette_id: gender.base_palette.non_zero(), ..ObjDesc::default() };
        let strips = [
            Some(&gender.base_obj_desc),
            hair.map(|it| &it.obj_desc),
            gender.eye_strips.get(face.eyes).map(|it| if is_bald { &it.bald_obj_desc } else { &it.obj_desc }),
            gender.nose_strips.get(face.nose).map(|it| &it.obj_desc),
            gender.mouth_strips.get(face.mouth).map(|it| &it.obj_desc),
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
        for (place, clothing) in [2, 1, 3, 0].into_iter().filter_map(|place| Some((place, self.clothing(place)?))) {
            let fit = clothing.clothing_base_effects.get(body).or(clothing.clothing_base_effects.get(gender.setup_id));
            for part in fit.into_iter().flat_map(|fit| &fit.clo_object_effects) {
                let part_index = part.index as u8;
                changes.anim_part_changes.retain(|it| it.part_index != part_index);
                changes.anim_part_changes.push(PartChange { part_index, part_id: part.model_id });
                let swaps = part.clo_texture_effects.iter();
                changes.texture_changes.extend(swaps.map(|it| TextureChange {
                    part_index,
                    old_texture: it.old_texture,
                    new_texture: it.new_texture,
                }));
            }
            for dye in
                clothing.clothing_sub_pal_effects.get(self.color(place)).into_iter().flat_map(|it| &it.clo_sub_palettes)
            {
                let palette = self.shade(dye.palette_set, face.garments[place].tint.shade);
                dyes.extend(dye.ranges.iter().map(|it| (palette, ((it.offset / 8) as u8, (it.num_colors / 8) as u8))));
            }
        }
        let dyes = dyes
            .into_iter()
            .filter_map(|(palette, (offset, num_colors))| Some(SubPalette { sub_id: palette?, offset, num_colors }));
        changes.sub_palettes = dyes.collect();
        changes.palette_id.take_if(|_| changes.sub_palettes.is_empty());
        ModelAppearance { model: body.untyped(), changes }
    }

    /// Standing at ease.
    pub fn render_object(&self) -> Option<RenderObject> {
        let assets = &self.tables.assets;
        let look = self.look();
        let gender = &self.gender().1;
        let mut object = RenderObject::standing(assets.model(look.model)?, Position::default());
        object.pose.resize(object.model.as_ref()?.meshes.len(), Frame::IDENTITY);
        Animator::new(assets, gender.motion_table, InterpretedMotion::default()).pose(&mut object.pose);
        Some(RenderObject { look: Arc::new(look), scale: gender.scale.clamp(10, 1000) as f32 / 100.0, ..object })
    }
}
