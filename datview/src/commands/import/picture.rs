//! Records from a PNG: the images behind whichever record `export` made it of, or a palette.

use super::imported::Imported;
use super::pixels;
use crate::selection::Selection;
use crate::source::Source;
use acdream_engine::dat::records::{Color, Palette, PixelFormat, RenderSurface, Surface, SurfaceFlags};
use acdream_engine::dat::{AnyRecord, DatKind, DataId, Id, PixelOptions, RecordKind};
use acdream_engine::viewer;
use acdream_engine::wire::Wire;
use anyhow::{Context, bail, ensure};
use image::imageops::{self, FilterType};
use image::{ImageFormat, ImageReader, Limits, RgbaImage};
use rustc_hash::FxHashSet;
use std::cell::OnceCell;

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

/// The images of which some surface makes holes, of their first colours or of their black.
fn clip_maps_in(source: &Source) -> FxHashSet<Id<RenderSurface>> {
    let files = source.files(&Selection { kind: Some(RecordKind::Surface), range: None });
    let surfaces = files.iter().filter_map(|file| source.dats.get::<Surface>(file.id().typed()).ok());
    let clipped = surfaces.filter(|surface| surface.r#type.contains(SurfaceFlags::CLIP_MAP));
    let textures = clipped.filter_map(|surface| source.dats.get(surface.orig_texture_id?).ok());
    textures.flat_map(|texture| texture.textures).collect()
}

pub(super) struct PictureReader<'a> {
    /// The dats without the overlay that is being added to, and with it.
    original: &'a Source,
    current: &'a Source,
    keeps_palette: bool,
    clip_maps: OnceCell<FxHashSet<Id<RenderSurface>>>,
}

impl<'a> PictureReader<'a> {
    pub(super) fn new(original: &'a Source, current: &'a Source, keeps_palette: bool) -> Self {
        Self { original, current, keeps_palette, clip_maps: OnceCell::new() }
    }

    /// The records that a PNG file replaces, if it is the picture of `id`.
    pub(super) fn read(&self, file: &[u8], id: DataId) -> anyhow::Result<Vec<Imported>> {
        let current = self.current;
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
        self.repaint(&images, palette, &picture)
    }

    /// Puts a picture into each of a record's images, the best of which is first.
    fn repaint(
        &self,
        images: &[Id<RenderSurface>],
        palette: Option<Id<Palette>>,
        picture: &RgbaImage,
    ) -> anyhow::Result<Vec<Imported>> {
        let dats = &self.current.dats;
        let colors_of = |stored: &RenderSurface| -> anyhow::Result<Vec<Color>> {
            let id = stored.default_palette_id.map(|own| palette.unwrap_or(own));
            Ok(id.map(|id| dats.get(id)).transpose()?.unwrap_or_default().colors)
        };
        let mut imported = Vec::new();
        let mut best_size = None;
        for &image in images {
            let stored = dats.get(image)?;
            let dat = if dats.contains(DatKind::HighRes, stored.id) { DatKind::HighRes } else { DatKind::Portal };
            let clip_map = self.clip_maps.get_or_init(|| clip_maps_in(self.current)).contains(&image);
            let colors = colors_of(&stored)?;
            let shown = |clip_map| stored.decode(PixelOptions { palette: &colors, clip_map, additive: false }).ok();
            let plain = shown(false);
            let with_holes = if clip_map { shown(true) } else { None };
            let is_unchanged = plain.iter().chain(&with_holes).any(|shown| shown == picture);
            if best_size.is_none() && is_unchanged {
                return Ok(vec![Imported::new(dat, stored.id, stored.to_bytes()?)]);
            }
            // A smaller image stays as much smaller as it was.
            let size = plain.map_or(picture.dimensions(), |plain| plain.dimensions());
            let (best_width, best_height) = *best_size.get_or_insert(size);
            let width = (picture.width() * size.0 / best_width).clamp(1, LONGEST_SIDE);
            let height = (picture.height() * size.1 / best_height).clamp(1, LONGEST_SIDE);
            let filter = if stored.default_palette_id.is_some() { FilterType::Nearest } else { FilterType::Triangle };
            let mut sized = imageops::resize(picture, width, height, filter);
            if let Some(with_holes) = &with_holes {
                keep_holes(&mut sized, with_holes);
            }
            // An earlier import may have given up the format, which this picture may fit again.
            let is_given_up = stored.format == PixelFormat::A8R8G8B8;
            let template = self.original.dats.get(image).ok().filter(|_| is_given_up).unwrap_or(stored);
            let colors = colors_of(&template)?;
            let options = PixelOptions { palette: &colors, clip_map, additive: false };
            let image = pixels::store(template, &sized, options, self.keeps_palette);
            imported.push(Imported::new(dat, image.id, image.to_bytes()?));
        }
        Ok(imported)
    }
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
