//! Compresses pixels into the three DXT formats.
//!
//! The dats hold no mip levels, so each compressed texture needs its own made as it loads. That calls for speed before
//! fidelity: a block simply runs from its lightest colour to its darkest.

use super::records::PixelFormat;
use image::RgbaImage;

/// The side of a block, in pixels.
pub(crate) const BLOCK_SIDE: u32 = 4;
/// DXT1 has one bit of alpha, and a pixel under this is a hole.
const LEAST_SOLID_ALPHA: u8 = 128;

type Block = [[u8; 4]; 16];

/// The blocks of an image whose sides are whole numbers of them, in `format`, which is DXT1, DXT3 or DXT5.
pub(crate) fn compress(image: &RgbaImage, format: PixelFormat) -> Vec<u8> {
    let width = image.width() as usize;
    let (pixels, _) = image.as_chunks::<4>();
    let mut bytes = Vec::with_capacity(pixels.len());
    for band in pixels.chunks_exact(width * BLOCK_SIDE as usize) {
        for left in (0..width).step_by(BLOCK_SIDE as usize) {
            let mut block: Block = Default::default();
            for (row, pixels) in block.as_chunks_mut::<4>().0.iter_mut().enumerate() {
                pixels.copy_from_slice(&band[row * width + left..][..4]);
            }
            match format {
                PixelFormat::Dxt3 => bytes.extend(explicit_alpha(&block)),
                PixelFormat::Dxt5 => bytes.extend(graded_alpha(&block)),
                _ => {}
            }
            let has_holes = format == PixelFormat::Dxt1 && block.iter().any(|pixel| pixel[3] < LEAST_SOLID_ALPHA);
            bytes.extend(colors(&block, has_holes));
        }
    }
    bytes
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

fn to_565([red, green, blue, _]: [u8; 4]) -> u16 {
    let narrow = |level: u8, most: u16| (u16::from(level) * most + 127) / 255;
    narrow(red, 31) << 11 | narrow(green, 63) << 5 | narrow(blue, 31)
}

/// Two colours, and two bits for each pixel. The order of the colours says whether code 3 is a hole.
fn colors(block: &Block, has_holes: bool) -> [u8; 8] {
    const HOLE: u32 = 3;
    let lightness = block.map(|[red, green, blue, _]| i16::from(red) + 2 * i16::from(green) + i16::from(blue));
    let is_hole = |index: usize| has_holes && block[index][3] < LEAST_SOLID_ALPHA;
    // Each pixel's place rides in the low bits, so that the least and the greatest say whose they are.
    let ranks: [i16; 16] = std::array::from_fn(|index| lightness[index] << 4 | index as i16);
    let darkest = (0..16).map(|index| if is_hole(index) { i16::MAX } else { ranks[index] }).fold(i16::MAX, i16::min);
    let lightest = (0..16).map(|index| if is_hole(index) { 0 } else { ranks[index] }).fold(0, i16::max);
    let mut ends = [darkest, lightest].map(|rank| (rank & 15) as usize);
    if (to_565(block[ends[0]]) > to_565(block[ends[1]])) == has_holes {
        ends.reverse();
    }
    let [first, second] = ends.map(|end| to_565(block[end]));
    let [from, to] = ends.map(|end| f32::from(lightness[end]));
    let steps = if has_holes { 2.0 } else { 3.0 };
    let scale = if first == second || from == to { 0.0 } else { steps / (to - from) };
    // The codes of the steps from the first colour to the second, two bits each.
    let order: u32 = if has_holes { 0b01_01_10_00 } else { 0b01_11_10_00 };
    let mut codes = 0;
    for (index, lightness) in lightness.into_iter().enumerate() {
        let step = ((f32::from(lightness) - from) * scale + 0.5) as u32 & 3;
        let code = if is_hole(index) { HOLE } else { order >> (2 * step) & 3 };
        codes |= code << (2 * index);
    }
    (u64::from(first) | u64::from(second) << 16 | u64::from(codes) << 32).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dat::PixelOptions;
    use crate::dat::records::RenderSurface;
    use crate::wire::Blob;
    use image::Rgba;
    use proptest::prelude::*;

    fn round_trip(image: &RgbaImage, format: PixelFormat) -> RgbaImage {
        let source_data = Blob(compress(image, format));
        let stored = RenderSurface { width: 8, height: 4, format, source_data, ..RenderSurface::default() };
        stored.decode(PixelOptions::default()).unwrap()
    }

    proptest! {
        #[test]
        fn a_ramp_comes_back_nearly_as_it_was(dark in [0..128_u8, 0..128, 0..128, 0..128], gain in [0..7_u8, 1..7, 0..7, 0..7]) {
            let ramp = |x: u32, y: u32| Rgba(std::array::from_fn(|c| dark[c] + gain[c] * (x % 4 * 4 + y) as u8));
            let image = RgbaImage::from_fn(8, 4, ramp);
            for format in [PixelFormat::Dxt3, PixelFormat::Dxt5] {
                for (before, after) in image.iter().zip(round_trip(&image, format).iter()) {
                    prop_assert!(before.abs_diff(*after) <= 20, "{format:?}: {before} became {after}");
                }
            }
        }

        #[test]
        fn dxt1_has_holes_where_the_image_had_and_nowhere_else(pixels in proptest::collection::vec(any::<u8>(), 128), is_solid: bool) {
            let mut image = RgbaImage::from_raw(8, 4, pixels).unwrap();
            for pixel in image.pixels_mut().filter(|_| is_solid) {
                pixel[3] = 255;
            }
            for (before, after) in image.pixels().zip(round_trip(&image, PixelFormat::Dxt1).pixels()) {
                prop_assert_eq!(after[3], if before[3] < 128 { 0 } else { 255 });
            }
        }
    }
}
