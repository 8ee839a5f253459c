//! What a character in the making looks like, put together as a server will.

use super::Draft;
use super::chargen::{FOOTWEAR, HEADGEAR, SHIRT, TROUSERS};
use crate::dat::records::ObjDesc;
use crate::land::{BodyColor, tailored_as};
use crate::world::{ModelAppearance, RenderObject};
use std::sync::Arc;

impl Draft {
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
        let assets = &self.tables.assets;
        let hair_colors = gender.hair_colors.get(face.hair.color);
        for (color, palette) in [
            (BodyColor::Skin, assets.palette_of_shade(gender.skin_pal_set, face.skin_shade)),
            (BodyColor::Hair, hair_colors.and_then(|set| assets.palette_of_shade(*set, face.hair.shade))),
            (BodyColor::Eyes, gender.eye_colors.get(face.eye_color).copied()),
        ] {
            changes.sub_palettes.extend(palette.map(|palette| color.taken_from(palette)));
        }
        // Trousers go on under the shirt and the footwear.
        for place in [TROUSERS, SHIRT, FOOTWEAR, HEADGEAR] {
            let Some(clothing) = self.clothing(place) else { continue };
            let fits = &clothing.clothing_base_effects;
            if let Some(fit) = fits.get(tailored_as(body)).or(fits.get(gender.setup_id)) {
                changes.put_on(fit);
            }
            if let Some(dye) = clothing.clothing_sub_pal_effects.get(self.color(place)) {
                changes.dye(assets, dye, face.garments[place].tint.shade);
            }
        }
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
