//! Compresses pixels into the three DXT formats.
//!
//! The dats hold no mip levels, so each compressed texture needs its own made as it loads. That calls for speed before
//! fidelity: a block simply runs from its lightest colour to its darkest.

mod blocks;
mod colors;
#[cfg(feature = "render")]
mod halving;

#[cfg(feature = "render")]
pub(crate) use {blocks::BLOCK_SIDE, halving::halve_dxt1};

use super::records::PixelFormat;
use blocks::blocks_of;
use fearless_simd::{Level, dispatch};
use image::RgbaImage;

/// DXT1 has one bit of alpha, and a pixel under this is a hole.
const LEAST_SOLID_ALPHA: u32 = 128;

type Block = [[u8; 4]; 16];

/// The blocks of an image whose sides are whole numbers of them, in `format`, which is DXT1, DXT3 or DXT5.
pub(crate) fn compress(image: &RgbaImage, format: PixelFormat) -> Vec<u8> {
    let least_solid_alpha = if format == PixelFormat::Dxt1 { LEAST_SOLID_ALPHA } else { 0 };
    let colors = dispatch!(Level::new(), simd => colors::color_blocks(simd, image, least_solid_alpha));
    let encode_alpha = match format {
        PixelFormat::Dxt3 => explicit_alpha,
        PixelFormat::Dxt5 => graded_alpha,
        _ => return colors.into_flattened(),
    };
    let alphas = blocks_of(image).map(|rows| encode_alpha(&bytemuck::cast(rows.map(|row| *row))));
    let blocks: Vec<_> = alphas.zip(colors).map(|(alpha, colors)| [alpha, colors]).collect();
    blocks.into_flattened().into_flattened()
}

fn explicit_alpha(block: &Block) -> [u8; 8] {
    std::array::from_fn(|pair| block[2 * pair][3] >> 4 | block[2 * pair + 1][3] & 0xF0)
}

fn graded_alpha(block: &Block) -> [u8; 8] {
    /// The codes of the eight levels, from the least alpha to the greatest.
    const CODES: [u64; 8] = [1, 7, 6, 5, 4, 3, 2, 0];
    let alphas = block.map(|pixel| u64::from(pixel[3]));
    let least = alphas.into_iter().fold(u64::MAX, u64::min);
    let most = alphas.into_iter().fold(0, u64::max);
    let span = (most - least).max(1);
    let code = |alpha: u64| CODES[(((alpha - least) * 7 + span / 2) / span) as usize];
    let codes = alphas.into_iter().rev().fold(0, |codes, alpha| codes << 3 | code(alpha));
    (most | least << 8 | codes << 16).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dat::PixelOptions;
    use crate::dat::records::RenderSurface;
    use crate::wire::Blob;
    use image::Rgba;
    use proptest::prelude::*;

    /// A row has more blocks than one vector holds, and fewer than two do.
    const WIDTH: u32 = 44;
    const HEIGHT: u32 = 8;
    const PIXELS: usize = (WIDTH * HEIGHT) as usize;

    fn round_trip(image: &RgbaImage, format: PixelFormat) -> RgbaImage {
        let source_data = Blob(compress(image, format));
        let stored = RenderSurface {
            width: image.width(),
            height: image.height(),
            format,
            source_data,
            ..RenderSurface::default()
        };
        stored.decode(PixelOptions::default()).unwrap()
    }

    proptest! {
        #[test]
        fn a_ramp_comes_back_nearly_as_it_was(dark in [0..100_u8, 0..100, 0..100, 0..100], gain in [0..7_u8, 1..7, 0..7, 0..7]) {
            let ramp = |x: u32, y: u32| Rgba(std::array::from_fn(|c| dark[c] + gain[c] * (x % 4 * 4 + y % 4 + x / 4) as u8));
            let image = RgbaImage::from_fn(WIDTH, HEIGHT, ramp);
            for format in [PixelFormat::Dxt3, PixelFormat::Dxt5] {
                for (before, after) in image.iter().zip(round_trip(&image, format).iter()) {
                    prop_assert!(before.abs_diff(*after) <= 20, "{format:?}: {before} became {after}");
                }
            }
        }

        #[test]
        #[cfg(feature = "render")]
        fn halving_dxt1_agrees_with_decoding_it_whole(bytes in proptest::collection::vec(any::<u8>(), PIXELS / 2)) {
            let half = halve_dxt1(&bytes, [WIDTH, HEIGHT]).unwrap();
            let stored = RenderSurface { width: WIDTH, height: HEIGHT, format: PixelFormat::Dxt1, source_data: Blob(bytes), ..RenderSurface::default() };
            let whole = stored.decode(PixelOptions::default()).unwrap();
            for (x, y, pixel) in half.enumerate_pixels() {
                let square = [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[i, j]| whole[(2 * x + i, 2 * y + j)]);
                let solid = square.iter().filter(|corner| corner[3] > 0).count() as u32;
                for (channel, count) in [solid, solid, solid, 4].into_iter().enumerate() {
                    let sum: u32 = square.iter().map(|corner| u32::from(corner[channel])).sum();
                    prop_assert!((sum / count.max(1)).abs_diff(pixel[channel].into()) <= 2);
                }
            }
        }

        #[test]
        fn dxt1_has_holes_where_the_image_had_and_nowhere_else(pixels in proptest::collection::vec(any::<u8>(), PIXELS * 4), is_solid: bool) {
            let mut image = RgbaImage::from_raw(WIDTH, HEIGHT, pixels).unwrap();
            for pixel in image.pixels_mut().filter(|_| is_solid) {
                pixel[3] = 255;
            }
            for (before, after) in image.pixels().zip(round_trip(&image, PixelFormat::Dxt1).pixels()) {
                prop_assert_eq!(after[3], if before[3] < 128 { 0 } else { 255 });
            }
        }
    }
}
