//! Decodes the 13 pixel formats to RGBA.

use super::records::{Color, PixelFormat, RenderSurface};
use image::{ImageFormat, ImageReader, Limits, RgbaImage};
use std::borrow::Cow;

/// The longest side that we decode. Retail's longest is 2,048.
const LONGEST_SIDE: u32 = 8192;
/// In a clip map, this many of a palette's first colours are holes.
const CLIPPED_COLORS: usize = 8;

/// Why an image cannot be decoded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PixelError {
    #[error("pixel format {0:?} is not one that the game uses")]
    Format(PixelFormat),
    #[error("{0} x {1} is no size for an image: a side may be 1 to {LONGEST_SIDE}")]
    Size(u32, u32),
    #[error("its pixels need {needed} bytes but there are {found}")]
    Short { needed: usize, found: usize },
    #[error("it uses colour {index} of a palette with {colors}")]
    Palette { index: usize, colors: usize },
    #[error("its JPEG does not decode: {0}")]
    Jpeg(#[from] image::ImageError),
}

/// What the surface that shows an image changes in it.
#[derive(Debug, Clone, Copy, Default)]
pub struct PixelOptions<'a> {
    /// The colours of the two indexed formats.
    pub palette: &'a [Color],
    /// Makes holes of palette indices 0 to 7. Other images have their own alpha.
    pub clip_map: bool,
    /// Spreads an alpha-only image over all four channels, where it would be white with that alpha.
    pub additive: bool,
}

impl RenderSurface {
    /// The image as RGBA.
    pub fn decode(&self, options: PixelOptions<'_>) -> Result<RgbaImage, PixelError> {
        let paletted = |index: usize| {
            if options.clip_map && index < CLIPPED_COLORS {
                return Ok([0; 4]);
            }
            match options.palette.get(index) {
                Some(color) => Ok(color.rgba()),
                None => Err(PixelError::Palette { index, colors: options.palette.len() }),
            }
        };
        match self.format {
            PixelFormat::R8G8B8 => self.convert(|[b, g, r]| Ok([r, g, b, 255])),
            PixelFormat::LandscapeR8G8B8 => self.convert(|[r, g, b]| Ok([r, g, b, 255])),
            PixelFormat::A8R8G8B8 => self.convert(|[b, g, r, a]| Ok([r, g, b, a])),
            PixelFormat::R5G6B5 => self.convert(|bytes| {
                let widen = |shift: u16, most: u16| ((u16::from_le_bytes(bytes) >> shift & most) * 255 / most) as u8;
                Ok([widen(11, 31), widen(5, 63), widen(0, 31), 255])
            }),
            PixelFormat::A4R4G4B4 => {
                self.convert(|[gb, ar]| Ok([ar & 15, gb >> 4, gb & 15, ar >> 4].map(|nibble| nibble * 17)))
            }
            PixelFormat::A8 | PixelFormat::LandscapeAlpha => {
                self.convert(|[alpha]| Ok(if options.additive { [alpha; 4] } else { [255, 255, 255, alpha] }))
            }
            PixelFormat::P8 => self.convert(|[index]| paletted(index.into())),
            PixelFormat::Index16 => self.convert(|bytes| paletted(u16::from_le_bytes(bytes).into())),
            PixelFormat::Dxt1 => self.decompress(8, bcdec_rs::bc1),
            PixelFormat::Dxt3 => self.decompress(16, bcdec_rs::bc2),
            PixelFormat::Dxt5 => self.decompress(16, bcdec_rs::bc3),
            PixelFormat::Jpeg => {
                let mut reader = ImageReader::with_format(std::io::Cursor::new(&self.source_data.0), ImageFormat::Jpeg);
                let mut limits = Limits::default();
                limits.max_image_width = Some(LONGEST_SIDE);
                limits.max_image_height = Some(LONGEST_SIDE);
                reader.limits(limits);
                Ok(reader.decode()?.into_rgba8())
            }
            format @ PixelFormat::Other(_) => Err(PixelError::Format(format)),
        }
    }

    /// The stored bytes, when each square of `side` pixels takes `size` of them.
    fn data(&self, side: u32, size: usize) -> Result<&[u8], PixelError> {
        if ![self.width, self.height].iter().all(|length| (1..=LONGEST_SIDE).contains(length)) {
            return Err(PixelError::Size(self.width, self.height));
        }
        let needed = (self.width.div_ceil(side) * self.height.div_ceil(side)) as usize * size;
        self.source_data.0.get(..needed).ok_or(PixelError::Short { needed, found: self.source_data.0.len() })
    }

    fn convert<const N: usize>(
        &self,
        to_rgba: impl Fn([u8; N]) -> Result<[u8; 4], PixelError>,
    ) -> Result<RgbaImage, PixelError> {
        let (stored, _) = self.data(1, N)?.as_chunks();
        let mut image = RgbaImage::new(self.width, self.height);
        for (pixel, bytes) in image.pixels_mut().zip(stored) {
            pixel.0 = to_rgba(*bytes)?;
        }
        Ok(image)
    }

    /// The bytes of a compressed image, when each pixel is counted as a sixteenth of a block.
    fn size_by_pixels(&self, block_size: usize) -> usize {
        self.width as usize * self.height as usize * block_size / 16
    }

    fn decompress(&self, block_size: usize, unpack: fn(&[u8], &mut [u8], usize)) -> Result<RgbaImage, PixelError> {
        let blocks = match self.data(4, block_size) {
            // Retail sizes an image by its pixels, so one whose sides are not multiples of 4 ends within a block.
            Err(PixelError::Short { needed, found }) if found >= self.size_by_pixels(block_size) => {
                let mut padded = self.source_data.0.clone();
                padded.resize(needed, 0);
                Cow::Owned(padded)
            }
            stored => Cow::Borrowed(stored?),
        };
        let across = self.width.div_ceil(4) as usize;
        let mut image = RgbaImage::new(self.width.next_multiple_of(4), self.height.next_multiple_of(4));
        let pitch = across * 16;
        for (band, blocks) in image.chunks_exact_mut(4 * pitch).zip(blocks.chunks_exact(across * block_size)) {
            for (column, block) in blocks.chunks_exact(block_size).enumerate() {
                unpack(block, &mut band[column * 16..], pitch);
            }
        }
        if image.dimensions() != (self.width, self.height) {
            image = image::imageops::crop_imm(&image, 0, 0, self.width, self.height).to_image();
        }
        Ok(image)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wire::Blob;

    #[test]
    fn a_compressed_image_may_be_smaller_than_a_block() {
        let red = Blob(vec![0x00, 0xF8]);
        let image =
            RenderSurface { width: 2, height: 2, format: PixelFormat::Dxt1, source_data: red, ..Default::default() };
        assert_eq!(image.decode(PixelOptions::default()).unwrap().into_raw(), [255, 0, 0, 255].repeat(4));
        assert!(RenderSurface { width: 4, ..image }.decode(PixelOptions::default()).is_err());
    }
}
