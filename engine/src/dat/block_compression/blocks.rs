//! The blocks of an image, and how several are held in vectors to be worked on at once.

use fearless_simd::{prelude::*, u32x8};
use image::RgbaImage;

/// The side of a block, in pixels.
pub(crate) const BLOCK_SIDE: u32 = 4;
/// A vector holds a word of each of this many blocks.
pub(super) const LANES: usize = 8;
/// The lower bit of each of a block's sixteen codes.
pub(super) const LOW_BITS: u32 = 0x5555_5555;

/// Four pixels.
pub(super) type BlockRow = [[u8; 4]; 4];

/// The rows of each block, from the top left of an image whose sides are whole numbers of blocks.
#[inline(always)]
pub(super) fn blocks_of(image: &RgbaImage) -> impl Iterator<Item = [&BlockRow; 4]> {
    let across = (image.width() / BLOCK_SIDE) as usize;
    let (pixels, _) = image.as_chunks();
    let (rows, _) = pixels.as_chunks();
    rows.chunks_exact(across * BLOCK_SIDE as usize)
        .flat_map(move |band| (0..across).map(move |column| std::array::from_fn(|row| &band[row * across + column])))
}

/// The bytes of each lane's word of `first`, and then of its word of `second`.
#[inline(always)]
pub(super) fn pairs<S: Simd>(first: u32x8<S>, second: u32x8<S>) -> [[u8; 8]; LANES] {
    let (before, after) = first.interleave(second);
    bytemuck::cast([before.to_array(), after.to_array()])
}
