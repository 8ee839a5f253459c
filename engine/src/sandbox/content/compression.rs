//! Compresses an image whose data is still red, green and blue bytes into the format that it names.

use crate::dat::block_compression;
use crate::dat::records::RenderSurface;
use crate::wire::Blob;
use image::{ExtendedColorType, RgbImage, buffer::ConvertBuffer, codecs::jpeg::JpegEncoder};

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

pub(super) fn dxt(plain: RenderSurface) -> RenderSurface {
    let pixels = RgbImage::from_raw(plain.width, plain.height, plain.source_data.0);
    let pixels = pixels.expect("an image of the size that it says");
    RenderSurface { source_data: Blob(block_compression::compress(&pixels.convert(), plain.format)), ..plain }
}
