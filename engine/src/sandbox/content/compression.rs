//! Compresses an image whose data is still red, green and blue bytes into the format that it names.

use crate::dat::records::{PixelFormat, RenderSurface};
use crate::wire::Blob;
use image::{ExtendedColorType, codecs::jpeg::JpegEncoder};

pub(super) fn jpeg(plain: RenderSurface) -> RenderSurface {
    let mut file = Vec::new();
    let encoded = JpegEncoder::new_with_quality(&mut file, 95).encode(
        &plain.source_data.0,
        plain.width,
        plain.height,
        ExtendedColorType::Rgb8,
    );
    encoded.expect("an image of the size that it says");
    RenderSurface { width: 0, height: 0, source_data: Blob(file), ..plain }
}

/// Each block of 4 by 4 is opaque, and runs from its lightest colour to its darkest.
pub(super) fn dxt(plain: RenderSurface) -> RenderSurface {
    let pixels = plain.source_data.0.as_chunks::<3>().0;
    let side = plain.width as usize;
    let lightness = |pixel: [u8; 3]| pixel.into_iter().map(u32::from).sum::<u32>();
    let narrow = |[r, g, b]: [u8; 3]| u16::from(r >> 3) << 11 | u16::from(g >> 2) << 5 | u16::from(b >> 3);
    let mut bytes = Vec::new();
    for corner in (0..side * side / 16).map(|block| block / (side / 4) * 4 * side + block % (side / 4) * 4) {
        let block: [[u8; 3]; 16] = std::array::from_fn(|index| pixels[corner + index / 4 * side + index % 4]);
        let mut sorted = block;
        sorted.sort_by_key(|pixel| lightness(*pixel));
        let [dark, .., light] = sorted;
        let span = lightness(sorted[15]) - lightness(sorted[0]) + 1;
        // With its colours the other way round, a block would have holes.
        let is_flat = narrow(light) <= narrow(dark);
        let code = |pixel: [u8; 3]| {
            if is_flat { 0 } else { [1, 3, 2, 0][((lightness(pixel) - lightness(dark)) * 4 / span) as usize] }
        };
        bytes.extend(if plain.format == PixelFormat::Dxt1 { &[][..] } else { &[0xFF; 8] });
        bytes.extend([narrow(light), narrow(dark)].into_iter().flat_map(u16::to_le_bytes));
        bytes.extend(block.into_iter().rev().fold(0_u32, |codes, pixel| codes << 2 | code(pixel)).to_le_bytes());
    }
    RenderSurface { source_data: Blob(bytes), ..plain }
}
