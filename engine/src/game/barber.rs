//! A barber's choices. They are those of character creation, but are sent as the ids of records.

use super::{Draft, GameState, Tint};
use crate::dat::Id;
use crate::dat::records::{ObjDesc, PalSet, Palette, SurfaceTexture};
use crate::net::messages::{BarberAppearance, PropertyInt};

/// The new texture of a strip or a hair style, and the one that it replaces.
fn textures(changes: Option<&ObjDesc>) -> Option<(Id<SurfaceTexture>, Id<SurfaceTexture>)> {
    changes?.texture_changes.first().map(|change| (change.new_texture, change.old_texture))
}

fn has_texture(changes: &ObjDesc, texture: Id<SurfaceTexture>) -> bool {
    textures(Some(changes)).unwrap_or_default().0 == texture
}

impl GameState<'_> {
    /// The player as the barber found it, to be changed and then sent with [`Draft::barber_appearance`]. `None` if no
    /// barber waits, or if the dats lack the player's heritage.
    pub fn barber_draft(self) -> Option<Draft> {
        let appearance = self.interactions.barber.as_deref()?;
        let heritage = self.sheet.properties().int(PropertyInt::HeritageGroup)?.cast_unsigned();
        let gender = self.sheet.properties().int(PropertyInt::Gender)?;
        let mut draft = Draft::new(self.tables.clone())?;
        draft.set_heritage(heritage);
        draft.set_gender(gender);
        draft.take_features(appearance);
        (draft.heritage().0 == heritage && draft.gender().0 == gender).then_some(draft)
    }
}

impl Draft {
    /// Whether the heritage floats, unless it chooses not to.
    pub fn can_float(&self) -> bool {
        const EMPYREAN: u32 = 9;
        self.heritage().0 == EMPYREAN
    }

    /// Sets the features to those of an appearance. Any that the dats do not list stay as they are.
    pub(crate) fn take_features(&mut self, appearance: &BarberAppearance) {
        let gender = &self.gender().1;
        let mut face = self.features;
        let styles = gender.hair_styles.iter().enumerate().rev();
        // Heritages with no hair differ only in their setup.
        let best = styles.max_by_key(|(_, style)| {
            let head = style.obj_desc.anim_part_changes.first().map(|change| change.part_id).unwrap_or_default();
            let setup = style.alternate_setup.non_zero().unwrap_or(gender.setup_id);
            (head == appearance.head, has_texture(&style.obj_desc, appearance.hair_texture), setup == appearance.setup)
        });
        face.hair_style = best.map_or(0, |(place, _)| place);
        let eyes = gender.eye_strips.iter().position(|strip| {
            has_texture(&strip.obj_desc, appearance.eyes_texture)
                || has_texture(&strip.bald_obj_desc, appearance.eyes_texture)
        });
        face.eyes = eyes.unwrap_or(face.eyes);
        let nose = gender.nose_strips.iter().position(|strip| has_texture(&strip.obj_desc, appearance.nose_texture));
        face.nose = nose.unwrap_or(face.nose);
        let mouth = gender.mouth_strips.iter().position(|strip| has_texture(&strip.obj_desc, appearance.mouth_texture));
        face.mouth = mouth.unwrap_or(face.mouth);
        face.eye_color =
            gender.eye_colors.iter().position(|color| *color == appearance.eyes_palette).unwrap_or(face.eye_color);
        face.skin_shade = self.shade_of(gender.skin_pal_set, appearance.skin_palette).unwrap_or(face.skin_shade);
        let mut colors = gender.hair_colors.iter().enumerate();
        let hair =
            colors.find_map(|(color, set)| Some(Tint { color, shade: self.shade_of(*set, appearance.hair_palette)? }));
        face.hair = hair.unwrap_or(face.hair);
        self.features = face;
    }

    fn shade_of(&self, set: Id<PalSet>, palette: Id<Palette>) -> Option<f64> {
        let palettes = self.tables.assets.read(set)?.palettes;
        let place = palettes.iter().position(|listed| *listed == palette)?;
        Some((place as f64 + 0.5) / palettes.len() as f64)
    }

    /// What to send for the chosen features. What the dats offer no choice of is kept from `before`.
    pub fn barber_appearance(&self, before: &BarberAppearance) -> BarberAppearance {
        let gender = &self.gender().1;
        let face = &self.features;
        let assets = &self.tables.assets;
        let hair = gender.hair_styles.get(face.hair_style);
        let is_bald = hair.is_some_and(|style| style.bald);
        let eyes =
            gender.eye_strips.get(face.eyes).map(|strip| if is_bald { &strip.bald_obj_desc } else { &strip.obj_desc });
        let nose = gender.nose_strips.get(face.nose).map(|strip| &strip.obj_desc);
        let mouth = gender.mouth_strips.get(face.mouth).map(|strip| &strip.obj_desc);
        let (hair_texture, default_hair_texture) = textures(hair.map(|style| &style.obj_desc)).unwrap_or_default();
        let (eyes_texture, default_eyes_texture) =
            textures(eyes).unwrap_or((before.eyes_texture, before.default_eyes_texture));
        let (nose_texture, default_nose_texture) =
            textures(nose).unwrap_or((before.nose_texture, before.default_nose_texture));
        let (mouth_texture, default_mouth_texture) =
            textures(mouth).unwrap_or((before.mouth_texture, before.default_mouth_texture));
        // A style that changes several parts is a whole body, and has no head of its own.
        let head = match hair.map(|style| style.obj_desc.anim_part_changes.as_slice()) {
            Some([change]) => change.part_id,
            _ => Id::NONE,
        };
        // A setup that no style names, such as one without a crown, is the player's own choice.
        let came_with_style = gender.hair_styles.iter().any(|style| style.alternate_setup == before.setup);
        let usual_setup = if came_with_style { gender.setup_id } else { before.setup };
        let hair_colors = gender.hair_colors.get(face.hair.color);
        BarberAppearance {
            base_palette: gender.base_palette,
            head,
            hair_texture,
            default_hair_texture,
            eyes_texture,
            default_eyes_texture,
            nose_texture,
            default_nose_texture,
            mouth_texture,
            default_mouth_texture,
            skin_palette: assets.palette_of_shade(gender.skin_pal_set, face.skin_shade).unwrap_or(before.skin_palette),
            hair_palette: hair_colors
                .and_then(|set| assets.palette_of_shade(*set, face.hair.shade))
                .unwrap_or(before.hair_palette),
            eyes_palette: gender.eye_colors.get(face.eye_color).copied().unwrap_or(before.eyes_palette),
            setup: hair.and_then(|style| style.alternate_setup.non_zero()).unwrap_or(usual_setup),
            ..*before
        }
    }
}
