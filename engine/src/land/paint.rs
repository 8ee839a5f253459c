//! What a surface looks like: its picture, after any swaps and dyes, and how that is blended.

use super::{Assets, Dyes, Picture};
use crate::dat::Id;
use crate::dat::records::{DegradeMode, DetailLevel, GfxObj, Surface, SurfaceFlags};
use crate::space::EPSILON;
use image::RgbaImage;

/// How a surface is combined with what is behind it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Blend {
    Opaque,
    /// Opaque, but for the holes.
    Cutout,
    Alpha,
    InverseAlpha,
    /// Adds its colour times its alpha.
    Additive,
    /// Adds its colour, whatever its alpha.
    AdditiveInFull,
}

impl Blend {
    fn of(flags: SurfaceFlags) -> Self {
        let by_bit = [
            (SurfaceFlags::TRANSLUCENT | SurfaceFlags::CLIP_MAP, Self::Alpha),
            (SurfaceFlags::ADDITIVE | SurfaceFlags::ALPHA, Self::Additive),
            (SurfaceFlags::ADDITIVE, Self::AdditiveInFull),
            // What passes a clip map's test is so nearly solid that blending it would not show.
            (SurfaceFlags::CLIP_MAP, Self::Cutout),
            (SurfaceFlags::ALPHA, Self::Alpha),
            (SurfaceFlags::INV_ALPHA, Self::InverseAlpha),
            (SurfaceFlags::TRANSLUCENT, Self::Alpha),
        ];
        by_bit.into_iter().find(|(bits, _)| flags.contains(*bits)).map_or(Self::Opaque, |(_, blend)| blend)
    }

    /// Whether what is behind must be drawn first.
    pub fn is_see_through(self) -> bool {
        self > Self::Cutout
    }
}

/// A Surface record made ready to draw. Its image is pixels, or a [`Picture`] that says how to make them.
pub struct Paint<Image = RgbaImage> {
    /// One pixel for a surface of one colour.
    pub image: Image,
    pub is_textured: bool,
    pub blend: Blend,
    /// The alpha below which a pixel is a hole, or 0 if there are none. A surface with holes hides what is drawn behind
    /// it later, even if it is additive.
    pub cutoff: f32,
    pub opacity: f32,
    /// How much light the surface gives of itself, from 0 to 1.
    pub luminosity: f32,
}

impl<Image> Paint<Image> {
    /// The same paint, with its image in another form.
    pub fn with_image<Other>(&self, image: Other) -> Paint<Other> {
        let &Self { is_textured, blend, cutoff, opacity, luminosity, .. } = self;
        Paint { image, is_textured, blend, cutoff, opacity, luminosity }
    }
}

impl Paint<Picture> {
    /// Stands in for a surface that cannot be read.
    pub const MISSING: Self = Self {
        image: Picture::Placeholder,
        is_textured: true,
        blend: Blend::Opaque,
        cutoff: 0.0,
        opacity: 1.0,
        luminosity: 0.0,
    };

    /// Works out all but the pixels.
    pub fn describe(assets: &Assets, surface: &Surface, dyes: &Dyes) -> Self {
        let mut flags = surface.r#type;
        // Retail sets the flag as it loads a surface.
        if surface.translucency > EPSILON {
            flags |= SurfaceFlags::TRANSLUCENT;
        }
        let image = Picture::of(assets, surface, dyes);
        let has_holes = flags.contains(SurfaceFlags::CLIP_MAP) && !flags.contains(SurfaceFlags::TRANSLUCENT);
        let cutoff = if image.is_paletted() { 100.0 } else { 200.0 } / 255.0;
        let share = |value: f32| if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) };
        Self {
            image,
            is_textured: flags.is_textured(),
            blend: Blend::of(flags),
            cutoff: if has_holes { cutoff } else { 0.0 },
            opacity: 1.0 - share(surface.translucency),
            luminosity: share(surface.luminosity),
        }
    }

    fn decode(&self, assets: &Assets) -> Paint {
        self.with_image(self.image.pixels(assets))
    }
}

impl Paint {
    /// A surface that cannot be read is reported, and becomes [`Self::placeholder`].
    pub fn load(assets: &Assets, id: Id<Surface>, dyes: &Dyes) -> Self {
        assets.read(id).map_or_else(Self::placeholder, |surface| Self::of(assets, &surface, dyes))
    }

    /// As [`Self::load`], for a record that has already been read.
    pub fn of(assets: &Assets, surface: &Surface, dyes: &Dyes) -> Self {
        Paint::describe(assets, surface, dyes).decode(assets)
    }

    /// Magenta and grey checks, which stand in for what cannot be read.
    pub fn placeholder() -> Self {
        Paint::MISSING.with_image(super::picture::checks())
    }
}

impl Assets {
    /// What to draw, from near to far, in the place of a mesh that a model names. For an editor's marker, nothing.
    pub fn detail_levels(&self, mesh: &GfxObj) -> Vec<DetailLevel> {
        let levels = mesh.did_degrade.and_then(|id| self.read(id)).unwrap_or_default().degrades;
        match levels.first() {
            Some(nearest) if nearest.max_dist == 0.0 && levels.iter().any(|level| level.id == Id::NONE) => Vec::new(),
            Some(_) => levels,
            None => {
                vec![DetailLevel { id: mesh.id.typed(), degrade_mode: DegradeMode::Fixed, ..DetailLevel::default() }]
            }
        }
    }

    /// The mesh to draw for this one at the nearest level of detail.
    pub fn nearest_detail_level(&self, mesh: &GfxObj) -> Option<Id<GfxObj>> {
        self.detail_levels(mesh).first()?.id.non_zero()
    }
}
