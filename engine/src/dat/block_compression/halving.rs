//! Shrinks a DXT1 image without decoding it whole.

use super::blocks::{BLOCK_SIDE, LANES, LOW_BITS, pairs};
use fearless_simd::{Level, dispatch, f32x8, i32x8, prelude::*, u32x8};
use image::RgbaImage;

/// A DXT1 image at half its size. The size that is given is a whole number of blocks. `None` if there are too few bytes.
pub(crate) fn halve_dxt1(bytes: &[u8], [width, height]: [u32; 2]) -> Option<RgbaImage> {
    let across = (width / BLOCK_SIDE) as usize;
    let (blocks, _) = bytes.as_chunks();
    let blocks = blocks.get(..across * (height / BLOCK_SIDE) as usize)?;
    let mut half = RgbaImage::new(width / 2, height / 2);
    dispatch!(Level::new(), simd => halve_blocks(simd, blocks, across, half.as_chunks_mut().0));
    Some(half)
}

/// Each block gives two pairs of pixels, one above the other.
#[inline(always)]
fn halve_blocks<S: Simd>(simd: S, blocks: &[[u8; 8]], across: usize, half: &mut [[u8; 8]]) {
    for (rows, blocks) in half.chunks_exact_mut(2 * across).zip(blocks.chunks_exact(across)) {
        let (upper, lower) = rows.split_at_mut(across);
        for ((upper, lower), blocks) in upper.chunks_mut(LANES).zip(lower.chunks_mut(LANES)).zip(blocks.chunks(LANES)) {
            let mut padded = [[0; 8]; LANES];
            padded[..blocks.len()].copy_from_slice(blocks);
            let [before, after]: [[u32; LANES]; 2] = bytemuck::cast(padded);
            let (ends, codes) = u32x8::load_array(simd, before).deinterleave(after);
            let [upper_left, upper_right, lower_left, lower_right] = quarters(simd, ends, codes);
            upper.copy_from_slice(&pairs(upper_left, upper_right)[..blocks.len()]);
            lower.copy_from_slice(&pairs(lower_left, lower_right)[..blocks.len()]);
        }
    }
}

/// Counts the flagged pixels of each quarter of a block, in the four bits where that quarter's first code is.
#[inline(always)]
fn count_in_quarters<S: Simd>(flags: u32x8<S>) -> u32x8<S> {
    let in_pairs = (flags + (flags >> 2)) & 0x3333_3333;
    in_pairs + (in_pairs >> 8)
}

/// The red and the blue of a colour of 16 bits, each in one half of a word, and then its green.
#[inline(always)]
fn widen<S: Simd>(color: u32x8<S>) -> [u32x8<S>; 2] {
    let red_and_blue = color >> 11 & 31 | (color & 31) << 16;
    let green = color >> 5 & 63;
    [red_and_blue << 3 | red_and_blue >> 2 & 0x0007_0007, green << 2 | green >> 4]
}

/// The mean of each quarter of some blocks, as RGBA. A hole counts only towards alpha.
///
/// Every pixel lies between its block's two colours, so a mean does too, and only its place there is to be found.
#[inline(always)]
fn quarters<S: Simd>(simd: S, ends: u32x8<S>, codes: u32x8<S>) -> [u32x8<S>; 4] {
    const QUARTER_SHIFTS: [u32; 4] = [0, 4, 16, 20];
    let zero = u32x8::splat(simd, 0);
    let has_four_colors = (ends & 0xFFFF).simd_gt(ends >> 16);
    let first = widen(ends);
    let second = widen(ends >> 16);
    let low = codes & LOW_BITS;
    let high = codes >> 1 & LOW_BITS;
    let counts = [count_in_quarters(low & !high), count_in_quarters(high & !low), count_in_quarters(low & high)];
    let mut means = [zero; 4];
    for (mean, shift) in means.iter_mut().zip(QUARTER_SHIFTS) {
        let [ones, twos, threes] = [counts[0] >> shift & 15, counts[1] >> shift & 15, counts[2] >> shift & 15];
        // Each code is so many sixths of the way from the first colour to the second.
        let sixths = ones * 6 + has_four_colors.select(twos * 2 + threes * 4, twos * 3);
        let pixels = u32x8::splat(simd, 4) - has_four_colors.select(zero, threes);
        let sixths: f32x8<S> = sixths.cast_signed().to_float();
        let divisor: f32x8<S> = pixels.max(1).cast_signed().to_float();
        let share: i32x8<S> = (sixths * (256.0 / 6.0) / divisor + 0.5).to_int();
        let share = share.cast_unsigned();
        let rest = u32x8::splat(simd, 256) - share;
        let red_and_blue = (first[0] * rest + second[0] * share + 0x0080_0080) >> 8 & 0x00FF_00FF;
        let green = (first[1] * rest + second[1] * share + 0x80) & 0xFF00;
        let alpha = (pixels * 255 + 2) >> 2;
        *mean = pixels.simd_eq(0).select(zero, red_and_blue | green | alpha << 24);
    }
    means
}
