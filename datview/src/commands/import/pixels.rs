//! Stores a picture in an image's own format if that holds it exactly, and otherwise in full colour.

use acdream_engine::dat::PixelOptions;
use acdream_engine::dat::records::{PixelFormat, RenderSurface};
use acdream_engine::wire::Blob;
use image::{Pixel, Rgba, RgbaImage};
use rustc_hash::FxHashMap;

/// In a clip map, this many of a palette's first colours are holes.
const CLIPPED_COLORS: usize = 8;

/// `template` with the picture in place of its pixels. With `keeps_palette`, a paletted image takes its nearest colours.
pub(super) fn store(
    template: RenderSurface,
    picture: &RgbaImage,
    options: PixelOptions<'_>,
    keeps_palette: bool,
) -> RenderSurface {
    let (width, height) = picture.dimensions();
    let with = |format, bytes| RenderSurface { width, height, format, source_data: Blob(bytes), ..template };
    let is_paletted = template.default_palette_id.is_some();
    // The land and the masks are drawn only from their own formats.
    let must_keep = keeps_palette && is_paletted
        || matches!(template.format, PixelFormat::LandscapeR8G8B8 | PixelFormat::LandscapeAlpha | PixelFormat::A8);
    let looks_alike = |(stored, wanted): (&Rgba<u8>, &Rgba<u8>)| stored == wanted || [stored[3], wanted[3]] == [0, 0];
    let is_exact = |image: &RenderSurface| {
        image.decode(options).is_ok_and(|stored| stored.pixels().zip(picture.pixels()).all(looks_alike))
    };
    let in_own_format = encode(&template, picture, options).map(|bytes| with(template.format, bytes));
    if let Some(image) = in_own_format.filter(|image| must_keep || is_exact(image)) {
        return image;
    }
    if is_paletted {
        tracing::warn!(
            "{} now has colours that its palette lacks, so it is stored in full colour and can no longer be dyed; \
             --keep-palette takes the nearest instead",
            template.id
        );
    } else {
        tracing::info!("{} was {}, and is now stored in full colour, as A8R8G8B8", template.id, template.format);
    }
    RenderSurface {
        default_palette_id: None,
        ..with(PixelFormat::A8R8G8B8, convert(picture, |[r, g, b, a]| [b, g, r, a]))
    }
}

fn convert<const N: usize>(picture: &RgbaImage, store: impl Fn([u8; 4]) -> [u8; N]) -> Vec<u8> {
    picture.pixels().flat_map(|pixel| store(pixel.0)).collect()
}

/// The picture in the template's format, as near as that gets. `None` for a compressed format, which is never exact.
fn encode(template: &RenderSurface, picture: &RgbaImage, options: PixelOptions<'_>) -> Option<Vec<u8>> {
    let narrow = |value: u8, most: u16| (u16::from(value) * most + 127) / 255;
    Some(match template.format {
        PixelFormat::R8G8B8 => convert(picture, |[r, g, b, _]| [b, g, r]),
        PixelFormat::LandscapeR8G8B8 => convert(picture, |[r, g, b, _]| [r, g, b]),
        PixelFormat::A8R8G8B8 => convert(picture, |[r, g, b, a]| [b, g, r, a]),
        PixelFormat::R5G6B5 => {
            convert(picture, |[r, g, b, _]| (narrow(r, 31) << 11 | narrow(g, 63) << 5 | narrow(b, 31)).to_le_bytes())
        }
        PixelFormat::A4R4G4B4 => convert(picture, |channels| {
            let [r, g, b, a] = channels.map(|value| narrow(value, 15));
            (a << 12 | r << 8 | g << 4 | b).to_le_bytes()
        }),
        // A mask is exported as white with its alpha, and may be painted as opaque grey.
        PixelFormat::A8 | PixelFormat::LandscapeAlpha if picture.pixels().all(|pixel| pixel[3] == u8::MAX) => {
            convert(picture, |channels| Rgba(channels).to_luma().0)
        }
        PixelFormat::A8 | PixelFormat::LandscapeAlpha => convert(picture, |[.., alpha]| [alpha]),
        PixelFormat::P8 => indices(template, picture, options, 1)?,
        PixelFormat::Index16 => indices(template, picture, options, 2)?,
        _ => return None,
    })
}

/// Each pixel's place in the palette, in `size` bytes. A pixel whose colour is as it was keeps its place, since a
/// palette has the same colour in ranges that are dyed apart.
fn indices(template: &RenderSurface, picture: &RgbaImage, options: PixelOptions<'_>, size: usize) -> Option<Vec<u8>> {
    let mut colors: Vec<[u8; 4]> = options.palette.iter().take(1 << (8 * size)).map(|color| color.rgba()).collect();
    for hole in colors.iter_mut().take(if options.clip_map { CLIPPED_COLORS } else { 0 }) {
        *hole = [0; 4];
    }
    let is_same_size = picture.dimensions() == (template.width, template.height);
    let mut old = template.source_data.0.chunks(size).filter(|_| is_same_size);
    let mut nearest = FxHashMap::default();
    let mut bytes = Vec::with_capacity(picture.len() / 4 * size);
    for pixel in picture.pixels() {
        let wanted = if options.clip_map && pixel[3] == 0 { [0; 4] } else { pixel.0 };
        let distance = |index: &usize| {
            colors[*index].iter().zip(wanted).map(|(own, other)| u32::from(own.abs_diff(other)).pow(2)).sum::<u32>()
        };
        let old_index = old.next().map(|stored| stored.iter().rfold(0, |index, byte| index << 8 | usize::from(*byte)));
        let index = match old_index.filter(|index| colors.get(*index) == Some(&wanted)) {
            Some(index) => index,
            None => (*nearest.entry(wanted).or_insert_with(|| (0..colors.len()).min_by_key(distance)))?,
        };
        bytes.extend(&index.to_le_bytes()[..size]);
    }
    Some(bytes)
}
