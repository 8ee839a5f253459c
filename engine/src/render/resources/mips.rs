//! An image with its mip levels, as the device takes it.

use crate::dat::block_compression::{self, BLOCK_SIDE};
use crate::dat::records::{PixelFormat, RenderSurface};
use crate::land::Assets;
use image::{RgbaImage, imageops};
use wgpu::TextureFormat;

/// Levels end when no side is longer than this. Each is a command to the device, and smaller ones would not be missed.
const LAST_SIDE: u32 = 8;

/// Textures of one kind can be layers of one array.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct TextureKind {
    pub size: [u32; 2],
    pub format: TextureFormat,
}

impl TextureKind {
    /// Each level's width and height, from the largest. A compressed level is a whole number of blocks.
    pub(super) fn level_sizes(self) -> impl Iterator<Item = [u32; 2]> {
        let is_compressed = self.format.is_compressed();
        std::iter::successors(Some(self.size), move |&[width, height]| {
            let can_halve = |side: u32| if is_compressed { side.is_multiple_of(2 * BLOCK_SIDE) } else { side > 1 };
            (width.max(height) > LAST_SIDE && can_halve(width) && can_halve(height)).then_some([width / 2, height / 2])
        })
    }

    /// About what one layer takes, with its levels.
    pub(super) fn bytes(self) -> u64 {
        let [width, height] = self.size;
        self.format.theoretical_memory_footprint(wgpu::Extent3d { width, height, depth_or_array_layers: 1 }) * 4 / 3
    }
}

pub(super) struct Mips {
    pub kind: TextureKind,
    /// One for each of the kind's levels.
    pub levels: Vec<Vec<u8>>,
}

/// The mean of four pixels. Colours count by their alpha, so that what is in a hole does not bleed into its rim.
fn weighted_mean(square: [[u8; 4]; 4]) -> [u8; 4] {
    let weights = square.map(|pixel| u32::from(pixel[3]) + 1);
    let total: u32 = weights.iter().sum();
    let mean = |channel: usize| {
        let sum: u32 = square.iter().zip(weights).map(|(pixel, weight)| u32::from(pixel[channel]) * weight).sum();
        (sum + total / 2) / total
    };
    [mean(0), mean(1), mean(2), (total - 4 + 2) / 4].map(|value| value as u8)
}

/// The plain mean of four pixels. Two channels are summed at once, in the two halves of a word.
#[inline(always)]
fn mean(square: [[u8; 4]; 4]) -> [u8; 4] {
    const EVERY_OTHER: u32 = 0x00FF_00FF;
    const HALF: u32 = 0x0002_0002;
    let [a, b, c, d] = square.map(u32::from_le_bytes);
    let of_channels = |shift: u32| {
        let part = |word: u32| word >> shift & EVERY_OTHER;
        ((part(a) + part(b) + part(c) + part(d) + HALF) >> 2 & EVERY_OTHER) << shift
    };
    (of_channels(0) | of_channels(8)).to_le_bytes()
}

/// The image's sides must be at least 2.
fn halve(image: &RgbaImage) -> RgbaImage {
    let width = image.width() as usize;
    let mut half = RgbaImage::new(image.width() / 2, image.height() / 2);
    let (pixels, _) = image.as_chunks::<4>();
    for (row, rows) in half.as_chunks_mut::<4>().0.chunks_exact_mut(width / 2).zip(pixels.chunks_exact(2 * width)) {
        let (upper, lower) = rows.split_at(width);
        let pairs = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
        let squares = row.iter_mut().zip(pairs.map(|(&[a, b], &[c, d])| [a, b, c, d]));
        let is_solid = rows.iter().fold(u32::MAX, |all, pixel| all & u32::from_le_bytes(*pixel)) >> 24 == 0xFF;
        if is_solid {
            for (pixel, square) in squares {
                *pixel = mean(square);
            }
        } else {
            for (pixel, square) in squares {
                let is_even = square.iter().all(|corner| corner[3] == square[0][3]);
                *pixel = if is_even { mean(square) } else { weighted_mean(square) };
            }
        }
    }
    half
}

/// The image, stretched to a size.
pub(super) fn resized(image: RgbaImage, [width, height]: [u32; 2]) -> RgbaImage {
    if image.dimensions() == (width, height) {
        return image;
    }
    imageops::resize(&image, width, height, imageops::FilterType::Triangle)
}

impl Mips {
    /// No side comes out longer than `largest`.
    pub(super) fn plain(image: RgbaImage, largest: u32) -> Self {
        let size = [image.width(), image.height()].map(|side| side.clamp(1, largest));
        let kind = TextureKind { size, format: TextureFormat::Rgba8Unorm };
        let mut images = vec![resized(image, size)];
        for level in 1..kind.level_sizes().count() {
            images.push(halve(&images[level - 1]));
        }
        Self { kind, levels: images.into_iter().map(RgbaImage::into_raw).collect() }
    }

    /// The kind that keeps an image's own blocks, if it is compressed and has whole ones.
    pub(super) fn compressed_kind(stored: &RenderSurface) -> Option<TextureKind> {
        let format = match stored.format {
            PixelFormat::Dxt1 => TextureFormat::Bc1RgbaUnorm,
            PixelFormat::Dxt3 => TextureFormat::Bc2RgbaUnorm,
            PixelFormat::Dxt5 => TextureFormat::Bc3RgbaUnorm,
            _ => return None,
        };
        let size = [stored.width, stored.height];
        size.iter().all(|side| *side > 0 && side.is_multiple_of(BLOCK_SIDE)).then_some(TextureKind { size, format })
    }

    /// The first level is the image's own blocks. `None` if it is damaged, which is reported.
    pub(super) fn compressed(kind: TextureKind, stored: RenderSurface, assets: &Assets) -> Option<Self> {
        let is_dxt1 = stored.format == PixelFormat::Dxt1;
        let quick_half = is_dxt1.then(|| block_compression::halve_dxt1(&stored.source_data.0, kind.size)).flatten();
        let mut pixels = quick_half.or_else(|| Some(halve(&assets.pixels(&stored, Default::default())?)))?;
        let mut levels = vec![stored.source_data.0];
        for level in 1..kind.level_sizes().count() {
            if level > 1 {
                pixels = halve(&pixels);
            }
            levels.push(block_compression::compress(&pixels, stored.format));
        }
        Some(Self { kind, levels })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hole_does_not_darken_its_rim() {
        let halved = |pixels: [[u8; 4]; 4]| halve(&RgbaImage::from_raw(2, 2, pixels.concat()).unwrap()).into_raw();
        assert_eq!(halved([[200, 0, 8, 255], [100, 0, 0, 255], [0, 255, 0, 255], [100, 1, 0, 255]]), [100, 64, 2, 255]);
        assert_eq!(halved([[200, 200, 200, 255], [0; 4], [0; 4], [200, 200, 200, 255]]), [199, 199, 199, 128]);
    }

    #[test]
    fn any_size_has_levels_of_the_sizes_that_its_kind_says() {
        for (width, height) in [(1, 1), (1, 300), (37, 9), (256, 16), (5000, 3)] {
            let mips = Mips::plain(RgbaImage::new(width, height), 2048);
            let expected = mips.kind.level_sizes().map(|[width, height]| (width * height * 4) as usize);
            assert!(mips.levels.iter().map(Vec::len).eq(expected), "{width} x {height}");
        }
        let compressed = TextureKind { size: [256, 16], format: TextureFormat::Bc1RgbaUnorm };
        assert_eq!(compressed.level_sizes().collect::<Vec<_>>(), [[256, 16], [128, 8], [64, 4]]);
    }
}
