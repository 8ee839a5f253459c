//! 3,000 textures, in about the sizes and formats of those that Holtburg shows: half are compressed and average
//! 70,000 pixels, and half are indexed and average 16,000.

use super::chance::{chance, pick};
use crate::dat::records::{Color, Palette, PixelFormat, RenderSurface, Surface, SurfaceFlags};
use crate::dat::{Id, block_compression};
use crate::sandbox::content::catalog::Catalog;
use crate::sandbox::content::human::{BASE_PALETTE, Ramp};
use crate::sandbox::content::noise::{clouds, courses, stones};
use crate::sandbox::content::paints::{add_texture, rgb};
use crate::wire::Blob;
use glam::{Vec2, Vec3};
use image::{Rgba, RgbaImage};
use rayon::prelude::*;

const SOLID_COUNT: u32 = 2340;
const LEAF_COUNT: u32 = 300;
pub(super) const CLOTH_COUNT: u32 = 400;

const COMPRESSED_SIZES: [[u32; 2]; 12] = [
    [128, 128],
    [128, 128],
    [64, 256],
    [128, 256],
    [256, 128],
    [256, 256],
    [256, 256],
    [256, 256],
    [256, 256],
    [256, 256],
    [512, 256],
    [512, 512],
];
const INDEXED_SIZES: [[u32; 2]; 12] = [
    [16, 16],
    [32, 32],
    [32, 128],
    [64, 64],
    [64, 64],
    [64, 128],
    [128, 64],
    [128, 128],
    [128, 128],
    [128, 256],
    [256, 128],
    [256, 256],
];
const CLOTH_SIZES: [[u32; 2]; 4] = [[64, 128], [128, 128], [128, 128], [128, 256]];
const TINTS: [u32; 8] = [0xC9B08A, 0x8A6A48, 0xA8A49A, 0xB0583C, 0x6F8FA8, 0xD8C878, 0x7A8A5A, 0x5A4A42];
const LEAF_TINTS: [u32; 4] = [0x6F9A3C, 0x4C7A34, 0x8CA848, 0xB8843C];
/// An indexed texture keeps to one ramp of its palette, which has this many shades.
const SHADES: u32 = 64;

pub(super) struct Surfaces {
    pub solid: Vec<Id<Surface>>,
    /// Clip maps.
    pub leaves: Vec<Id<Surface>>,
    /// In the colours of the human's palette.
    pub cloth: Vec<Id<Surface>>,
}

/// Working out noise for every texture would take half a minute. So each size has one grey pattern, which is tinted.
struct Pattern {
    size: [u32; 2],
    greys: RgbaImage,
    blocks: Vec<u8>,
}

impl Pattern {
    fn new(size: [u32; 2], seed: u32, has_holes: bool) -> Self {
        let greys = RgbaImage::from_fn(size[0], size[1], |x, y| {
            let point = Vec2::new(x as f32 / size[0] as f32, y as f32 / size[1] as f32);
            let (gap, tone) = if has_holes { stones(point, 14, seed) } else { (1.0, courses(point, [4, 8], seed).1) };
            let grey = (255.0 * (0.45 + 0.25 * tone + 0.3 * clouds(point, 4, seed))) as u8;
            let is_hole = has_holes && (gap < 0.12 || point.distance(Vec2::splat(0.5)) + tone * 0.2 > 0.55);
            Rgba([grey, grey, grey, if is_hole { 0 } else { 255 }])
        });
        Self { size, blocks: block_compression::compress(&greys, PixelFormat::Dxt1), greys }
    }

    fn image(&self, format: PixelFormat, bytes: Vec<u8>) -> RenderSurface {
        let [width, height] = self.size;
        RenderSurface { width, height, format, source_data: Blob(bytes), ..RenderSurface::default() }
    }

    fn compressed(&self, tint: Vec3) -> RenderSurface {
        let scales = (tint * 256.0).to_array().map(|scale| scale as u32);
        let tinted = |color: u16| {
            let channel =
                |shift: u32, mask: u32, scale: u32| ((u32::from(color) >> shift & mask) * scale / 256) << shift;
            (channel(11, 31, scales[0]) | channel(5, 63, scales[1]) | channel(0, 31, scales[2])) as u16
        };
        let mut bytes = self.blocks.clone();
        for block in bytes.as_chunks_mut::<8>().0 {
            let [first, second] = [0, 2].map(|start| u16::from_le_bytes([block[start], block[start + 1]]));
            // The order of the two says whether the block has holes, so it must not change.
            let dark = tinted(first.min(second));
            let light = tinted(first.max(second)).max(dark + 1);
            let ends = if first > second { [light, dark] } else { [dark, light] };
            block[..4].copy_from_slice(ends.map(u16::to_le_bytes).as_flattened());
        }
        self.image(PixelFormat::Dxt1, bytes)
    }

    fn indexed(&self, palette: Id<Palette>, first_color: u32) -> RenderSurface {
        let indices = self.greys.pixels().map(|grey| (first_color + u32::from(grey[0]) * SHADES / 256) as u16);
        let image = self.image(PixelFormat::Index16, indices.flat_map(u16::to_le_bytes).collect());
        RenderSurface { default_palette_id: Some(palette), ..image }
    }
}

fn tint(choices: &[u32], number: u32) -> Vec3 {
    rgb(pick(choices, number, 1)) * (0.8 + 0.2 * Vec3::from_array([2, 3, 4].map(|salt| chance(number, salt))))
}

fn add_surfaces(
    catalog: &mut Catalog,
    count: u32,
    r#type: SurfaceFlags,
    image: impl Fn(u32) -> RenderSurface + Send + Sync,
) -> Vec<Id<Surface>> {
    let images: Vec<RenderSurface> = (0..count).into_par_iter().map(image).collect();
    let add = |image| {
        let texture = catalog.next_id();
        let orig_texture_id = Some(add_texture(catalog, texture, image));
        catalog.add(|_| Surface {
            r#type,
            orig_texture_id,
            orig_palette_id: Some(Id::NONE),
            diffuse: 1.0,
            ..Surface::default()
        })
    };
    images.into_iter().map(add).collect()
}

pub(super) fn add(catalog: &mut Catalog) -> Surfaces {
    const PALETTE_SIZE: u32 = 2048;
    let patterns = |sizes: &[[u32; 2]], has_holes: bool| -> Vec<Pattern> {
        sizes.par_iter().enumerate().map(|(seed, size)| Pattern::new(*size, seed as u32, has_holes)).collect()
    };
    let compressed = patterns(&COMPRESSED_SIZES, false);
    let indexed = patterns(&INDEXED_SIZES, false);
    let leafy = patterns(&COMPRESSED_SIZES[..8], true);
    let woven = patterns(&CLOTH_SIZES, false);
    let shade = |index: u32| {
        let [red, green, blue] =
            (tint(&TINTS, index / SHADES) * (index % SHADES * 4) as f32).to_array().map(|level| level as u8);
        Color(u32::from_be_bytes([255, red, green, blue]))
    };
    let palette = catalog.add(|id| Palette { id, colors: (0..PALETTE_SIZE).map(shade).collect() });
    let of = |patterns: &'_ [Pattern], number: u32| (chance(number, 0) * patterns.len() as f32) as usize;
    Surfaces {
        solid: add_surfaces(catalog, SOLID_COUNT, SurfaceFlags::IMAGE, |number| match number % 2 {
            0 => compressed[of(&compressed, number)].compressed(tint(&TINTS, number)),
            _ => indexed[of(&indexed, number)].indexed(palette, number / 2 * SHADES % PALETTE_SIZE),
        }),
        leaves: add_surfaces(catalog, LEAF_COUNT, SurfaceFlags::CLIP_MAP, |number| {
            leafy[of(&leafy, number)].compressed(tint(&LEAF_TINTS, number))
        }),
        cloth: add_surfaces(catalog, CLOTH_COUNT, SurfaceFlags::IMAGE, |number| {
            let ramp = pick(&[Ramp::Shirt, Ramp::Trousers, Ramp::Leather], number, 5);
            woven[of(&woven, number)].indexed(Id::new(BASE_PALETTE), ramp.range().offset)
        }),
    }
}
