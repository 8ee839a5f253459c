//! The pixels of a surface: which texture, in which colours.

use super::Assets;
use crate::dat::records::*;
use crate::dat::{DatKind, Id, PixelOptions};
use image::{Rgba, RgbaImage};
use std::ops::Range;

const PALETTE_SIZE: usize = 2048;
/// [`PaletteUse`] has a bit for each band of this many colours.
const COLORS_PER_BAND: usize = 32;

/// An object's changes to the surfaces of one of its parts.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Dyes {
    swaps: Vec<(Id<SurfaceTexture>, Id<SurfaceTexture>)>,
    /// Takes the place of each texture's own palette.
    base: Option<Id<Palette>>,
    ranges: Vec<SubPalette>,
}

fn places_of(range: &SubPalette) -> Range<usize> {
    let start = usize::from(range.offset) * SubPalette::GROUP;
    let length = if range.num_colors == 0 { PALETTE_SIZE } else { usize::from(range.num_colors) * SubPalette::GROUP };
    start..start + length
}

impl Dyes {
    /// Picks out what an object's description says of one part. The part is dyed, on all its surfaces, only if
    /// [its palette](Assets::palette_of) is the description's.
    pub fn of(changes: &ObjDesc, part: usize, palette_of_part: impl FnOnce() -> Option<Id<Palette>>) -> Self {
        let base = changes.palette_id.filter(|base| palette_of_part() == Some(*base));
        let own = changes
            .texture_changes
            .iter()
            .filter(|change| usize::from(change.part_index) == part && !change.new_texture.is_packed_none());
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

    /// The ranges that change an image. One bad range cancels them all, whether the image uses it or not.
    fn ranges_for(&self, assets: &Assets, used: PaletteUse) -> Vec<SubPalette> {
        let is_good = |range: &SubPalette| {
            places_of(range).end <= PALETTE_SIZE && assets.dats().contains(DatKind::Portal, range.sub_id.untyped())
        };
        if !self.ranges.iter().all(is_good) {
            return Vec::new();
        }
        self.ranges.iter().filter(|range| used.touches(places_of(range))).copied().collect()
    }
}

/// An indexed image's own palette, and which parts of any palette it shows.
#[derive(Clone, Copy)]
pub(super) struct PaletteUse {
    palette: Id<Palette>,
    bands: u64,
}

impl PaletteUse {
    fn of(image: &RenderSurface) -> Option<Self> {
        let palette = image.default_palette_id?;
        let band = |index: usize| 1_u64.wrapping_shl((index / COLORS_PER_BAND) as u32);
        let bytes = &image.source_data.0;
        let bands = match image.format {
            PixelFormat::P8 => bytes.iter().fold(0, |bands, index| bands | band(usize::from(*index))),
            _ => bytes.as_chunks().0.iter().fold(0, |bands, index| bands | band(u16::from_le_bytes(*index).into())),
        };
        Some(Self { palette, bands })
    }

    fn touches(self, places: Range<usize>) -> bool {
        (places.start / COLORS_PER_BAND..places.end.div_ceil(COLORS_PER_BAND)).any(|band| self.bands >> band & 1 != 0)
    }
}

/// All that decides a surface's pixels, and no more, so that surfaces which look alike can share them.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Picture {
    Color([u8; 3]),
    Texture {
        texture: Id<SurfaceTexture>,
        /// `None` unless its image is indexed.
        palette: Option<Id<Palette>>,
        ranges: Vec<SubPalette>,
        is_clip_map: bool,
        is_additive: bool,
    },
    /// Stands in for what cannot be read.
    Placeholder,
}

/// Magenta and grey checks.
pub(super) fn checks() -> RgbaImage {
    RgbaImage::from_fn(16, 16, |x, y| {
        Rgba(if (x / 8 + y / 8) % 2 == 0 { [230, 40, 230, 255] } else { [60, 60, 60, 255] })
    })
}

impl Picture {
    pub(super) fn of(assets: &Assets, surface: &Surface, dyes: &Dyes) -> Self {
        let Some(original) = surface.orig_texture_id else {
            let [red, green, blue, _] = surface.color_value.unwrap_or_default().rgba();
            return Self::Color([red, green, blue]);
        };
        let texture = dyes.texture(original);
        let used = assets.palette_use(texture);
        let own_palette = surface.orig_palette_id.and_then(Id::non_zero).filter(|_| texture == original);
        Self::Texture {
            texture,
            palette: used.map(|used| dyes.base.or(own_palette).unwrap_or(used.palette)),
            ranges: used.map(|used| dyes.ranges_for(assets, used)).unwrap_or_default(),
            is_clip_map: used.is_some() && surface.r#type.contains(SurfaceFlags::CLIP_MAP),
            is_additive: surface.r#type.contains(SurfaceFlags::ADDITIVE),
        }
    }

    pub(super) fn is_paletted(&self) -> bool {
        matches!(self, Self::Texture { palette: Some(_), .. })
    }

    /// The image as the dats have it, if this is a texture that can be read.
    pub fn stored(&self, assets: &Assets) -> Option<RenderSurface> {
        let Self::Texture { texture, .. } = self else { return None };
        assets.stored_image(*texture)
    }

    /// What cannot be read is reported, and becomes checks.
    pub fn pixels(&self, assets: &Assets) -> RgbaImage {
        self.pixels_from(assets, self.stored(assets).as_ref())
    }

    /// As [`Self::pixels`], given what [`Self::stored`] gave.
    pub fn pixels_from(&self, assets: &Assets, stored: Option<&RenderSurface>) -> RgbaImage {
        match (self, stored) {
            (&Self::Color([red, green, blue]), _) => RgbaImage::from_pixel(1, 1, Rgba([red, green, blue, 255])),
            (Self::Texture { palette, ranges, is_clip_map, is_additive, .. }, Some(stored)) => {
                let colors = palette.and_then(|palette| dyed(assets, palette, ranges)).unwrap_or_default();
                let options = PixelOptions { palette: &colors, clip_map: *is_clip_map, additive: *is_additive };
                assets.pixels(stored, options).unwrap_or_else(checks)
            }
            _ => checks(),
        }
    }
}

/// A copy of a palette, with each range taken from the same places of another.
fn dyed(assets: &Assets, palette: Id<Palette>, ranges: &[SubPalette]) -> Option<Vec<Color>> {
    let plain = assets.read(palette)?.colors;
    let dye = |mut colors: Vec<Color>, range: &SubPalette| {
        let source = assets.read(range.sub_id)?.colors;
        colors.get_mut(places_of(range))?.copy_from_slice(source.get(places_of(range))?);
        Some(colors)
    };
    Some(ranges.iter().try_fold(plain.clone(), dye).unwrap_or(plain))
}

impl Assets {
    /// The first of a texture's images that is there, so that the high-resolution dat is used but not needed.
    pub fn stored_image(&self, texture: Id<SurfaceTexture>) -> Option<RenderSurface> {
        let images = self.read(texture)?.textures;
        let (last, better) = images.split_last()?;
        let is_there = |id: &&Id<RenderSurface>| {
            [DatKind::HighRes, DatKind::Portal].into_iter().any(|dat| self.dats().contains(dat, id.untyped()))
        };
        better.iter().filter(is_there).chain([last]).find_map(|id| self.read(*id))
    }

    /// `None` unless the texture's image is indexed.
    fn palette_use(&self, texture: Id<SurfaceTexture>) -> Option<PaletteUse> {
        self.palette_uses.get_or_find(texture, || PaletteUse::of(&self.stored_image(texture)?))
    }

    /// A mesh's palette, which is that of the first paletted surface at its nearest level of detail, before any swap.
    pub fn palette_of(&self, mesh: Id<GfxObj>) -> Option<Id<Palette>> {
        self.mesh_palettes.get_or_find(mesh, || {
            let nearest = self.mesh(self.nearest_detail_level(&self.mesh(mesh)?.record)?)?;
            let textures = nearest.record.surfaces.iter().filter_map(|surface| self.read(*surface)?.orig_texture_id);
            textures.filter_map(|texture| self.palette_use(texture)).map(|used| used.palette).next()
        })
    }

    /// Decodes an image, and reports one that is damaged.
    pub fn pixels(&self, stored: &RenderSurface, options: PixelOptions<'_>) -> Option<RgbaImage> {
        stored.decode(options).map_err(|error| self.report(format!("RenderSurface {}: {error}", stored.id))).ok()
    }

    /// A texture in its own palette, if it has one.
    pub fn texture(&self, texture: Id<SurfaceTexture>, options: PixelOptions<'_>) -> Option<RgbaImage> {
        self.pixels_in_own_palette(&self.stored_image(texture)?, options)
    }

    pub(super) fn pixels_in_own_palette(&self, stored: &RenderSurface, options: PixelOptions<'_>) -> Option<RgbaImage> {
        let palette = stored.default_palette_id.and_then(|id| self.read(id)).unwrap_or_default();
        self.pixels(stored, PixelOptions { palette: &palette.colors, ..options })
    }
}
