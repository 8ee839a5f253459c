//! What a surface looks like: its pixels, after any swaps and dyes, and how they are blended.

use super::Assets;
use crate::dat::records::*;
use crate::dat::{DatError, Id, PixelOptions};
use image::{Rgba, RgbaImage};

const PALETTE_SIZE: usize = 2048;
/// A sub-palette's offset and length count in groups of this many colours.
const COLORS_PER_GROUP: usize = 8;

/// How a surface is combined with what is behind it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Blend {
    Opaque,
    /// Pixels under [`Paint::cutoff`] are holes.
    Cutout,
    Alpha,
    InverseAlpha,
    Additive,
}

impl Blend {
    fn of(flags: SurfaceFlags) -> Self {
        let by_bit = [
            (SurfaceFlags::TRANSLUCENT | SurfaceFlags::CLIP_MAP, Self::Alpha),
            (SurfaceFlags::ADDITIVE, Self::Additive),
            (SurfaceFlags::INV_ALPHA, Self::InverseAlpha),
            (SurfaceFlags::ALPHA, Self::Alpha),
            (SurfaceFlags::TRANSLUCENT, Self::Alpha),
            (SurfaceFlags::CLIP_MAP, Self::Cutout),
        ];
        by_bit.into_iter().find(|(bits, _)| flags.contains(*bits)).map_or(Self::Opaque, |(_, blend)| blend)
    }

    /// Whether what is behind must be drawn first.
    pub(crate) fn is_see_through(self) -> bool {
        self > Self::Cutout
    }
}

/// An object's changes to the surfaces of one of its parts.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Dyes {
    swaps: Vec<(Id<SurfaceTexture>, Id<SurfaceTexture>)>,
    /// Takes the place of each texture's own palette.
    base: Option<Id<Palette>>,
    ranges: Vec<SubPalette>,
}

impl Dyes {
    /// Picks out what an object's description says of one part. The part is dyed, on all its surfaces, only if
    /// [its palette](Assets::palette_of) is the description's.
    pub fn of(changes: &ObjDesc, part: usize, palette_of_part: impl FnOnce() -> Option<Id<Palette>>) -> Self {
        let base = changes.palette_id.filter(|base| palette_of_part() == Some(*base));
        let own = changes
            .texture_changes
            .iter()
            .filter(|change| usize::from(change.part_index) == part && change.new_texture.0 & 0xFF_FFFF != 0);
        Self {
            swaps: own.map(|change| (change.old_texture, change.new_texture)).collect(),
            base,
            ranges: base.map(|_| changes.sub_palettes.clone()).unwrap_or_default(),
        }
    }

    /// Swaps name the original texture, so they do not chain. The last one wins.
    fn texture(&self, original: Id<SurfaceTexture>) -> Id<SurfaceTexture> {
        self.swaps.iter().rfind(|(old, _)| *old == original).map_or(original, |(_, new)| *new)
    }

    /// Recolours a copy. One bad range cancels the whole change.
    fn colors(&self, assets: &Assets, palette: Id<Palette>) -> Option<Vec<Color>> {
        let plain = assets.record(self.base.unwrap_or(palette))?.colors.clone();
        let dye = |mut colors: Vec<Color>, range: &SubPalette| {
            let start = usize::from(range.offset) * COLORS_PER_GROUP;
            let length =
                if range.num_colors == 0 { PALETTE_SIZE } else { usize::from(range.num_colors) * COLORS_PER_GROUP };
            let places = start..start + length;
            colors.get_mut(places.clone())?.copy_from_slice(assets.record(range.sub_id)?.colors.get(places)?);
            Some(colors)
        };
        Some(self.ranges.iter().try_fold(plain.clone(), dye).unwrap_or(plain))
    }
}

/// A Surface record made ready to draw.
pub struct Paint {
    /// One pixel for a surface of one colour.
    pub image: RgbaImage,
    pub is_textured: bool,
    pub blend: Blend,
    /// The alpha below which a pixel of a [`Blend::Cutout`] surface is a hole.
    pub cutoff: f32,
    pub opacity: f32,
    /// How much light the surface gives of itself, from 0 to 1.
    pub luminosity: f32,
}

impl Paint {
    /// A surface that cannot be read is reported, and becomes [`Self::placeholder`].
    pub fn load(assets: &Assets, id: Id<Surface>, dyes: &Dyes) -> Self {
        assets.read(id).map_or_else(Self::placeholder, |surface| Self::of(assets, &surface, dyes))
    }

    /// As [`Self::load`], for a record that has already been read.
    pub fn of(assets: &Assets, surface: &Surface, dyes: &Dyes) -> Self {
        let flags = surface.r#type;
        let options = PixelOptions {
            palette: &[],
            clip_map: flags.contains(SurfaceFlags::CLIP_MAP),
            additive: flags.contains(SurfaceFlags::ADDITIVE),
        };
        let (image, is_paletted) = match (surface.orig_texture_id, surface.color_value) {
            (Some(texture), _) => {
                let stored = assets.stored_image(dyes.texture(texture));
                let own_palette =
                    surface.orig_palette_id.and_then(Id::non_zero).filter(|_| dyes.texture(texture) == texture);
                let palette = stored
                    .as_ref()
                    .and_then(|image| image.default_palette_id)
                    .map(|usual| own_palette.unwrap_or(usual));
                let colors = palette.and_then(|palette| dyes.colors(assets, palette)).unwrap_or_default();
                let image =
                    stored.and_then(|stored| assets.pixels(&stored, PixelOptions { palette: &colors, ..options }));
                (image.unwrap_or_else(|| Self::placeholder().image), palette.is_some())
            }
            (None, color) => {
                let [r, g, b, _] = color.unwrap_or_default().rgba();
                (RgbaImage::from_pixel(1, 1, Rgba([r, g, b, 255])), false)
            }
        };
        let share = |value: f32| if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) };
        Self {
            image,
            is_textured: flags.is_textured(),
            blend: Blend::of(flags),
            cutoff: if is_paletted { 100.0 } else { 200.0 } / 255.0,
            opacity: if flags.contains(SurfaceFlags::TRANSLUCENT) { 1.0 - share(surface.translucency) } else { 1.0 },
            luminosity: share(surface.luminosity),
        }
    }

    /// Magenta and grey checks, which stand in for what cannot be read.
    pub fn placeholder() -> Self {
        let image = RgbaImage::from_fn(16, 16, |x, y| {
            Rgba(if (x / 8 + y / 8) % 2 == 0 { [230, 40, 230, 255] } else { [60, 60, 60, 255] })
        });
        Self { image, is_textured: true, blend: Blend::Opaque, cutoff: 0.0, opacity: 1.0, luminosity: 0.0 }
    }
}

impl Assets {
    /// The first of a texture's images that is there, so that the high-resolution dat is used but not needed.
    pub fn stored_image(&self, texture: Id<SurfaceTexture>) -> Option<RenderSurface> {
        let images = self.read(texture)?.textures;
        let (last, better) = images.split_last()?;
        let is_there = |id: &&Id<RenderSurface>| !matches!(self.dats().get(**id), Err(DatError::NoSuchRecord { .. }));
        better.iter().filter(is_there).chain([last]).find_map(|id| self.read(*id))
    }

    /// A mesh's palette, which is that of the first paletted surface at its nearest level of detail, before any swap.
    pub fn palette_of(&self, mesh: Id<GfxObj>) -> Option<Id<Palette>> {
        let nearest = self.mesh(self.nearest_detail_level(&self.mesh(mesh)?.record)?)?;
        let textures = nearest.record.surfaces.iter().filter_map(|surface| self.read(*surface)?.orig_texture_id);
        textures.filter_map(|texture| self.stored_image(texture)).find_map(|image| image.default_palette_id)
    }

    /// Decodes an image, and reports one that is damaged.
    pub fn pixels(&self, stored: &RenderSurface, options: PixelOptions<'_>) -> Option<RgbaImage> {
        stored.decode(options).map_err(|error| self.report(format!("RenderSurface {}: {error}", stored.id))).ok()
    }

    /// A texture in its own palette, if it has one.
    pub fn texture(&self, texture: Id<SurfaceTexture>, options: PixelOptions<'_>) -> Option<RgbaImage> {
        let stored = self.stored_image(texture)?;
        let palette = stored.default_palette_id.and_then(|id| self.read(id)).unwrap_or_default();
        self.pixels(&stored, PixelOptions { palette: &palette.colors, ..options })
    }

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
