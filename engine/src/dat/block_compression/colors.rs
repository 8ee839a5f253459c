//! Encodes the colours of blocks, which all three formats store alike.
//!
//! Every function is inlined, so that it is compiled for the vector instructions that its caller has found.

use super::blocks::{BlockRow, LANES, LOW_BITS, blocks_of, pairs};
use fearless_simd::{i32x8, prelude::*, u32x8};
use image::RgbaImage;

/// A sixth, in 65,536ths.
const SIXTH: i32 = 10_923;

/// The colours of an image's blocks, row by row. A pixel with less alpha than `least_solid_alpha` is a hole.
#[inline(always)]
pub(super) fn color_blocks<S: Simd>(simd: S, image: &RgbaImage, least_solid_alpha: u32) -> Vec<[u8; 8]> {
    let mut colors = Vec::with_capacity(image.len() / size_of::<[BlockRow; 4]>());
    let mut blocks = blocks_of(image).peekable();
    // Each row of pixels, with that of one block after that of another.
    let mut rows = [[BlockRow::default(); LANES]; 4];
    while blocks.peek().is_some() {
        let mut count = 0;
        for block in blocks.by_ref().take(LANES) {
            for (row, pixels) in rows.iter_mut().zip(block) {
                row[count] = *pixels;
            }
            count += 1;
        }
        let mut pixels = [u32x8::splat(simd, 0); 16];
        for (columns, row) in pixels.as_chunks_mut().0.iter_mut().zip(&rows) {
            *columns = columns_of(simd, row);
        }
        let (ends, codes) = encode_colors(simd, &pixels, least_solid_alpha);
        colors.extend_from_slice(&pairs(ends, codes)[..count]);
    }
    colors
}

/// The first pixel of each block's row, the second of each, and so on.
#[inline(always)]
fn columns_of<S: Simd>(simd: S, rows: &[BlockRow; LANES]) -> [u32x8<S>; 4] {
    let words: [[u32; LANES]; 4] = bytemuck::cast(*rows);
    let (even_before, odd_before) = u32x8::load_array(simd, words[0]).deinterleave(words[1]);
    let (even_after, odd_after) = u32x8::load_array(simd, words[2]).deinterleave(words[3]);
    let (first, third) = even_before.deinterleave(even_after);
    let (second, fourth) = odd_before.deinterleave(odd_after);
    [first, second, third, fourth]
}

#[inline(always)]
fn lightness<S: Simd>(pixel: u32x8<S>) -> i32x8<S> {
    ((pixel & 0xFF) + (pixel >> 7 & 0x1FE) + (pixel >> 16 & 0xFF)).cast_signed()
}

/// The nearest level from 0 to `most`, for the lowest byte.
#[inline(always)]
fn narrow<S: Simd>(channel: u32x8<S>, most: u32) -> u32x8<S> {
    let scaled = (channel & 0xFF) * most + 128;
    (scaled + (scaled >> 8)) >> 8
}

#[inline(always)]
fn to_565<S: Simd>(pixel: u32x8<S>) -> u32x8<S> {
    narrow(pixel, 31) << 11 | narrow(pixel >> 8, 63) << 5 | narrow(pixel >> 16, 31)
}

/// A word with two colours, and one with two bits for each pixel. The order of the colours says whether code 3 is a
/// hole.
#[inline(always)]
fn encode_colors<S: Simd>(simd: S, pixels: &[u32x8<S>; 16], least_solid_alpha: u32) -> (u32x8<S>, u32x8<S>) {
    let zero = u32x8::splat(simd, 0);
    let mut least = i32x8::splat(simd, i32::MAX);
    let mut most = i32x8::splat(simd, 0);
    let mut darkest = pixels[15];
    let mut lightest = pixels[0];
    let mut holes = zero;
    for (place, &pixel) in pixels.iter().enumerate() {
        let level = lightness(pixel);
        let is_solid = (pixel >> 24).simd_ge(least_solid_alpha);
        let is_darker = is_solid & level.simd_lt(least);
        let is_lighter = is_solid & level.simd_ge(most);
        least = is_darker.select(level, least);
        darkest = is_darker.select(pixel, darkest);
        most = is_lighter.select(level, most);
        lightest = is_lighter.select(pixel, lightest);
        holes = is_solid.select(holes, holes | 3 << (2 * place));
    }
    let has_holes = holes.simd_ne(0);

    // From dark to light the codes are 0, 2, 3 and 1, or with holes 0, 2 and 1.
    let span = most - least;
    let inner_from = least + has_holes.select(span >> 2, (span * SIXTH) >> 16);
    let lighter_from = least + has_holes.select((span * 3) >> 2, span >> 1);
    let inner_to = least + has_holes.select((span * 3) >> 2, (span * (5 * SIXTH)) >> 16);
    let mut codes = zero;
    for &pixel in pixels.iter().rev() {
        let level = lightness(pixel);
        codes <<= 2;
        codes = level.simd_gt(lighter_from).select(codes | 1, codes);
        codes = (level.simd_gt(inner_from) & level.simd_le(inner_to)).select(codes | 2, codes);
    }
    codes |= holes;

    let dark = to_565(darkest);
    let light = to_565(lightest);
    let is_flat = !has_holes & dark.simd_eq(light);
    let is_reversed = has_holes.simd_eq(dark.simd_gt(light));
    let reversed_codes = has_holes.select(codes ^ (!codes >> 1 & LOW_BITS), codes ^ LOW_BITS);
    let ends = is_reversed.select(light | dark << 16, dark | light << 16);
    (ends, is_flat.select(zero, is_reversed.select(reversed_codes, codes)))
}
