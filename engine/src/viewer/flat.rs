//! The records that are, or stand for, a flat picture.

use super::StageError;
use crate::dat::records::{Color, PalSet, RenderSurface};
use crate::dat::{AnyRecord, PixelOptions};
use crate::land::{Assets, Dyes, Paint};
use anyhow::Context;
use image::{Rgba, RgbaImage};

const SWATCH: u32 = 8;
const SWATCHES_IN_A_ROW: u32 = 64;
const MOST_SWATCHES: usize = 1 << 16;

/// `None` for a type that has no picture.
pub fn flat_picture(assets: &Assets, record: &AnyRecord) -> anyhow::Result<Option<RgbaImage>> {
    Ok(Some(match record {
        AnyRecord::RenderSurface(stored) => pixels(assets, stored)?,
        AnyRecord::SurfaceTexture(texture) if texture.textures.is_empty() => return Err(no_image().into()),
        AnyRecord::SurfaceTexture(texture) => {
            pixels(assets, &assets.stored_image(texture.id.typed()).context("its image cannot be read")?)?
        }
        AnyRecord::RenderTexture(texture) => {
            pixels(assets, &assets.dats().get(*texture.source_levels.first().ok_or_else(no_image)?)?)?
        }
        AnyRecord::Font(font) => pixels(assets, &assets.dats().get(font.foreground_surface_data_id)?)?,
        AnyRecord::Surface(surface) => Paint::of(assets, surface, &Dyes::default()).image,
        AnyRecord::Palette(palette) => swatches(&palette.colors),
        AnyRecord::PalSet(set) => shades(assets, set)?,
        _ => return Ok(None),
    }))
}

fn no_image() -> StageError {
    StageError::Unfit("it has no image".into())
}

fn pixels(assets: &Assets, stored: &RenderSurface) -> anyhow::Result<RgbaImage> {
    let palette = stored.default_palette_id.map(|id| assets.dats().get(id)).transpose()?.unwrap_or_default();
    stored
        .decode(PixelOptions { palette: &palette.colors, ..Default::default() })
        .with_context(|| format!("RenderSurface {}", stored.id))
}

/// Where in [`swatches`] a colour is.
pub fn middle_of_swatch(index: u32) -> (u32, u32) {
    (index % SWATCHES_IN_A_ROW * SWATCH + SWATCH / 2, index / SWATCHES_IN_A_ROW * SWATCH + SWATCH / 2)
}

/// The swatches of each palette of a set, one under another, from shade 0 to shade 1.
fn shades(assets: &Assets, set: &PalSet) -> anyhow::Result<RgbaImage> {
    let mut colors = Vec::new();
    for id in &set.palettes {
        colors.extend(assets.dats().get(*id)?.colors);
        // An empty row parts it from the next.
        colors.resize(colors.len().next_multiple_of(SWATCHES_IN_A_ROW as usize) + SWATCHES_IN_A_ROW as usize, Color(0));
        if colors.len() >= MOST_SWATCHES {
            break;
        }
    }
    Ok(swatches(&colors))
}

/// A square of each colour, in rows.
pub fn swatches(colors: &[Color]) -> RgbaImage {
    let count = colors.len().clamp(1, MOST_SWATCHES) as u32;
    RgbaImage::from_fn(count.min(SWATCHES_IN_A_ROW) * SWATCH, count.div_ceil(SWATCHES_IN_A_ROW) * SWATCH, |x, y| {
        Rgba(colors.get((y / SWATCH * SWATCHES_IN_A_ROW + x / SWATCH) as usize).map_or([0; 4], |color| color.rgba()))
    })
}
