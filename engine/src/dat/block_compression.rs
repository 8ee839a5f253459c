//! Compresses pixels into the three DXT formats.
//!
//! The dats hold no mip levels, so each compressed texture needs its own made as it loads. That calls for speed before
//! fidelity: a block simply runs from its lightest colour to its darkest.

use super::records::PixelFormat;
use image::RgbaImage;

/// The side of a block, in pixels.
pub(crate) const BLOCK_SIDE: u32 = 4;
/// DXT1 has one bit of alpha, and a pixel under this is a hole.
const LEAST_SOLID_ALPHA: u32 = 128;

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
            bytes.extend_from_slice(&colors(&block, format == PixelFormat::Dxt1));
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
///
/// Each step is a plain loop over all 16 pixels, with no branch, which the compiler makes a few vector instructions.
#[inline(always)]
fn colors(block: &Block, can_have_holes: bool) -> [u8; 8] {
    let mut lightness = [0_i16; 16];
    // This has all its bits set for a hole.
    let mut holes = [0_i16; 16];
    for index in 0..16 {
        let pixel = u32::from_le_bytes(block[index]);
        lightness[index] = ((pixel & 0xFF) + (pixel >> 7 & 0x1FE) + (pixel >> 16 & 0xFF)) as i16;
        holes[index] = -i16::from(can_have_holes & (pixel >> 24 < LEAST_SOLID_ALPHA));
    }
    // Each pixel's place rides in the low bits, so that the least and the greatest say whose they are.
    let mut darkest = i16::MAX;
    let mut lightest = 0;
    let mut any_hole = 0;
    for index in 0..16 {
        let rank = lightness[index] << 4 | index as i16;
        darkest = darkest.min(rank | holes[index] & i16::MAX);
        lightest = lightest.max(rank & !holes[index]);
        any_hole |= holes[index];
    }
    let has_holes = any_hole != 0;
    let dark = to_565(block[darkest as usize & 15]);
    let light = to_565(block[lightest as usize & 15]);
    let least = darkest >> 4;
    let span = (lightest >> 4) - least;

    // From dark to light the codes are 0, 2, 3 and 1, or with holes 0, 2 and 1.
    let [inner_from, lighter_from, inner_to] =
        if has_holes { [span / 4, span * 3 / 4, span * 3 / 4] } else { [span / 6, span / 2, span * 5 / 6] };
    let mut halves = [0_u16; 2];
    for (half, codes) in halves.iter_mut().enumerate() {
        for place in 0..8 {
            let above = lightness[half * 8 + place] - least;
            let code = i16::from(above > lighter_from) | i16::from((above > inner_from) & (above <= inner_to)) << 1;
            *codes |= ((code | holes[half * 8 + place] & 3) as u16).wrapping_mul(1 << (2 * place));
        }
    }
    let mut codes = u32::from(halves[0]) | u32::from(halves[1]) << 16;
    const LOW_BITS: u32 = 0x5555_5555;
    let mut ends = [dark, light];
    if !has_holes && dark == light {
        codes = 0;
    } else if has_holes == (dark > light) {
        ends.reverse();
        codes ^= if has_holes { !codes >> 1 & LOW_BITS } else { LOW_BITS };
    }
    (u64::from(ends[0]) | u64::from(ends[1]) << 16 | u64::from(codes) << 32).to_le_bytes()
}

/// A DXT1 image at half its size, which is quicker than decoding it whole and shrinking that. `size` is that of the
/// image, in whole blocks. `None` if there are too few bytes.
#[cfg(feature = "render")]
pub(crate) fn halve_dxt1(bytes: &[u8], [width, height]: [u32; 2]) -> Option<RgbaImage> {
    let across = (width / BLOCK_SIDE) as usize;
    let blocks = bytes.as_chunks::<8>().0.get(..across * (height / BLOCK_SIDE) as usize)?;
    let mut half = RgbaImage::new(width / 2, height / 2);
    for (rows, blocks) in half.as_chunks_mut::<8>().0.chunks_exact_mut(2 * across).zip(blocks.chunks_exact(across)) {
        let (upper, lower) = rows.split_at_mut(across);
        for ((upper, lower), block) in upper.iter_mut().zip(lower).zip(blocks) {
            let [a, b, c, d] = quarters(u64::from_le_bytes(*block));
            *upper = (u64::from(a) | u64::from(b) << 32).to_le_bytes();
            *lower = (u64::from(c) | u64::from(d) << 32).to_le_bytes();
        }
    }
    Some(half)
}

/// The mean of each quarter of a DXT1 block, as RGBA. A hole counts only towards alpha.
#[cfg(feature = "render")]
#[inline(always)]
fn quarters(block: u64) -> [u32; 4] {
    /// A colour's channels are summed at once, each in 16 bits of a word. The last counts the pixels that are solid.
    const CHANNELS: u64 = 0x00FF_00FF_00FF;
    const SOLID: u64 = 1 << 48;
    /// Sixty-fourths of a sum that give the mean of so many pixels. A third comes out a little dark.
    const SHARES: [u64; 8] = [0, 64, 32, 21, 16, 0, 0, 0];
    let widen = |color: u64| {
        let [red, green, blue] = [color >> 11 & 31, color >> 5 & 63, color & 31];
        (red << 3 | red >> 2) | (green << 2 | green >> 4) << 16 | (blue << 3 | blue >> 2) << 32
    };
    let first = widen(block);
    let second = widen(block >> 16);
    let thirds = |near: u64, far: u64| (near * 171 + far * 85 + 0x0080_0080_0080) >> 8 & CHANNELS | SOLID;
    let palette = if block & 0xFFFF > block >> 16 & 0xFFFF {
        [first | SOLID, second | SOLID, thirds(first, second), thirds(second, first)]
    } else {
        [first | SOLID, second | SOLID, (first + second) >> 1 & CHANNELS | SOLID, 0]
    };
    let quarter = |shift: u32| {
        let color = |more: u32| palette[(block >> (32 + shift + more) & 3) as usize];
        let sum = color(0) + color(2) + color(8) + color(10);
        let solid = sum >> 48;
        let mean = ((sum & (SOLID - 1)) * SHARES[solid as usize & 7] + 0x0020_0020_0020) >> 6 & CHANNELS;
        (mean & 0xFF | mean >> 8 & 0xFF00 | mean >> 16 & 0xFF_0000 | ((solid * 255 + 2) / 4) << 24) as u32
    };
    [quarter(0), quarter(4), quarter(16), quarter(20)]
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
        #[cfg(feature = "render")]
        fn halving_dxt1_agrees_with_decoding_it_whole(bytes in proptest::collection::vec(any::<u8>(), 16)) {
            let half = halve_dxt1(&bytes, [8, 4]).unwrap();
            let stored = RenderSurface { width: 8, height: 4, format: PixelFormat::Dxt1, source_data: Blob(bytes), ..RenderSurface::default() };
            let whole = stored.decode(PixelOptions::default()).unwrap();
            for (x, y, pixel) in half.enumerate_pixels() {
                let square = [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[i, j]| whole[(2 * x + i, 2 * y + j)]);
                let solid = square.iter().filter(|corner| corner[3] > 0).count() as u32;
                for (channel, count) in [solid, solid, solid, 4].into_iter().enumerate() {
                    let sum: u32 = square.iter().map(|corner| u32::from(corner[channel])).sum();
                    prop_assert!((sum / count.max(1)).abs_diff(pixel[channel].into()) <= 5);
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
