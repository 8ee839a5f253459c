//! Records from a PNG: the images behind whichever record `export` made it of, or a palette.

use super::{Imported, pixels};
use crate::arguments::Selection;
use crate::source::Source;
use acdream_engine::dat::records::{Color, Palette, PixelFormat, RenderSurface, Surface, SurfaceFlags};
use acdream_engine::dat::{AnyRecord, DatKind, DataId, Id, PixelOptions, RecordKind};
use acdream_engine::viewer;
use acdream_engine::wire::Wire;
use anyhow::{Context, bail, ensure};
use image::imageops::{self, FilterType};
use image::{ImageFormat, ImageReader, Limits, RgbaImage};

const LONGEST_SIDE: u32 = 8192;

fn decode(file: &[u8]) -> anyhow::Result<RgbaImage> {
    let mut reader = ImageReader::with_format(std::io::Cursor::new(file), ImageFormat::Png);
    let mut limits = Limits::default();
    limits.max_image_width = Some(LONGEST_SIDE);
    limits.max_image_height = Some(LONGEST_SIDE);
    reader.limits(limits);
    Ok(reader.decode().with_context(|| format!("it is no PNG of at most {LONGEST_SIDE} pixels a side"))?.into_rgba8())
}

/// The images that a record shows, best first, and the palette that it shows them in if that is not their own.
type Shown = (Vec<Id<RenderSurface>>, Option<Id<Palette>>);

fn images_of(record: &AnyRecord, current: &Source) -> anyhow::Result<Shown> {
    Ok(match record {
        AnyRecord::SurfaceTexture(texture) => (texture.textures.clone(), None),
        AnyRecord::Surface(Surface { orig_texture_id: Some(texture), orig_palette_id, .. }) => {
            (current.dats.get(*texture)?.textures, orig_palette_id.and_then(Id::non_zero))
        }
        AnyRecord::Surface(_) => bail!("that Surface is one colour; change its color_value in JSON"),
        AnyRecord::RenderTexture(texture) => (texture.source_levels.clone(), None),
        AnyRecord::Font(font) => (vec![font.foreground_surface_data_id], None),
        _ => {
            bail!("a picture is for a RenderSurface, a SurfaceTexture, a Surface, a RenderTexture, a Font or a Palette")
        }
    })
}

/// Whether some surface makes holes of an image's first colours, or of its black.
fn is_clip_map(image: Id<RenderSurface>, current: &Source) -> bool {
    let surfaces = current.files(&Selection { kind: Some(RecordKind::Surface), range: None });
    let surfaces = surfaces.iter().filter_map(|file| current.dats.get::<Surface>(file.id().typed()).ok());
    let clip_maps = surfaces.filter(|surface| surface.r#type.contains(SurfaceFlags::CLIP_MAP));
    let mut textures = clip_maps.filter_map(|surface| current.dats.get(surface.orig_texture_id?).ok());
    textures.any(|texture| texture.textures.contains(&image))
}

pub(super) fn read(
    file: &[u8],
    id: DataId,
    [original, current]: [&Source; 2],
    keeps_palette: bool,
) -> anyhow::Result<Vec<Imported>> {
    let picture = decode(file)?;
    let (mut images, palette) = if RecordKind::by_range(id) == Some(RecordKind::RenderSurface) {
        (vec![id.typed()], None)
    } else {
        match current.decode(&current.find(id)?)? {
            AnyRecord::Palette(palette) => return Ok(vec![recolor(palette, &picture)?]),
            record => images_of(&record, current)?,
        }
    };
    // The high-resolution dat is optional. With no image at all, the last is made.
    let last = *images.last().with_context(|| format!("{id} has no image"))?;
    images.retain(|image| current.dats.get(*image).is_ok());
    if images.is_empty() {
        let blank = RenderSurface { id: last.untyped(), format: PixelFormat::A8R8G8B8, ..RenderSurface::default() };
        let image = pixels::store(blank, &picture, PixelOptions::default(), false);
        return Ok(vec![Imported::new(current.only.unwrap_or(DatKind::Portal), image.id, image.to_bytes()?)]);
    }

    let mut imported = Vec::new();
    let mut best_size = None;
    for image in images {
        let stored = current.dats.get(image)?;
        let dat = if current.dats.contains(DatKind::HighRes, stored.id) { DatKind::HighRes } else { DatKind::Portal };
        let colors_of = |stored: &RenderSurface| -> anyhow::Result<Vec<Color>> {
            let id = stored.default_palette_id.map(|own| palette.unwrap_or(own));
            Ok(id.map(|id| current.dats.get(id)).transpose()?.unwrap_or_default().colors)
        };
        let clip_map = is_clip_map(image, current);
        let colors = colors_of(&stored)?;
        let shown = |clip_map| stored.decode(PixelOptions { palette: &colors, clip_map, additive: false }).ok();
        let size = shown(false).map_or(picture.dimensions(), |shown| shown.dimensions());
        if best_size.is_none()
            && [false, clip_map].into_iter().any(|clip_map| shown(clip_map).as_ref() == Some(&picture))
        {
            return Ok(vec![Imported::new(dat, stored.id, stored.to_bytes()?)]);
        }
        // A smaller image stays as much smaller as it was.
        let (best_width, best_height) = *best_size.get_or_insert(size);
        let width = (picture.width() * size.0 / best_width).clamp(1, LONGEST_SIDE);
        let height = (picture.height() * size.1 / best_height).clamp(1, LONGEST_SIDE);
        let filter = if stored.default_palette_id.is_some() { FilterType::Nearest } else { FilterType::Triangle };
        let mut sized = imageops::resize(&picture, width, height, filter);
        if clip_map && let Some(with_holes) = shown(true) {
            keep_holes(&mut sized, &with_holes);
        }
        // An earlier import may have given up the format, which this picture may fit again.
        let is_given_up = stored.format == PixelFormat::A8R8G8B8;
        let template = original.dats.get(image).ok().filter(|_| is_given_up).unwrap_or(stored);
        let colors = colors_of(&template)?;
        let image = pixels::store(
            template,
            &sized,
            PixelOptions { palette: &colors, clip_map, additive: false },
            keeps_palette,
        );
        imported.push(Imported::new(dat, image.id, image.to_bytes()?));
    }
    Ok(imported)
}

/// The export of an image shows no holes, as it is a surface that makes them. So a picture that has none gets the old
/// ones.
fn keep_holes(picture: &mut RgbaImage, old: &RgbaImage) {
    if picture.dimensions() == old.dimensions() && picture.pixels().all(|pixel| pixel[3] == u8::MAX) {
        for (pixel, old) in picture.pixels_mut().zip(old.pixels()) {
            if old[3] == 0 {
                pixel.0 = [0; 4];
            }
        }
    }
}

fn recolor(mut palette: Palette, picture: &RgbaImage) -> anyhow::Result<Imported> {
    let (width, height) = viewer::swatches(&palette.colors).dimensions();
    ensure!(
        picture.dimensions() == (width, height),
        "it is {} x {}, and the swatches of {} are {width} x {height}",
        picture.width(),
        picture.height(),
        palette.id
    );
    for (index, color) in (0..).zip(&mut palette.colors) {
        let (x, y) = viewer::middle_of_swatch(index);
        if let Some(pixel) = picture.get_pixel_checked(x, y) {
            *color = Color(u32::from_be_bytes(pixel.0).rotate_right(8));
        }
    }
    Ok(Imported::new(DatKind::Portal, palette.id, palette.to_bytes()?))
}
