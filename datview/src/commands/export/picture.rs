//! A record as a PNG file: its own picture, or a place's map.

use super::{map, plan};
use crate::source::{File, Source};
use acdream_engine::dat::{AnyRecord, DatKind, RecordKind};
use acdream_engine::space::CellId;
use acdream_engine::viewer::flat_picture;
use anyhow::{Context, ensure};
use image::RgbaImage;

/// `None` for a type that has no picture.
pub(super) fn of(source: &Source, file: &File) -> anyhow::Result<Option<RgbaImage>> {
    if file.dat == DatKind::Cell {
        return map_of(source, file).map(Some);
    }
    let record = source.decode(file)?;
    let picture = flat_picture(&source.assets(), &record)?;
    note_second_image(source, &record);
    Ok(picture)
}

/// The bytes of a PNG file.
pub(super) fn png(picture: &RgbaImage) -> anyhow::Result<Vec<u8>> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, image::ImageFormat::Png)?;
    Ok(bytes.into_inner())
}

/// The map of a landblock, the plan of a dungeon, or the plan of the building that a cell is in.
fn map_of(source: &Source, file: &File) -> anyhow::Result<RgbaImage> {
    let cell = CellId(file.id().0);
    let assets = source.assets();
    let landblock = assets.landblock(cell.landblock()).context("its terrain cannot be read")?;
    let cells = match file.kind() {
        Some(RecordKind::EnvCell) => landblock.cells_joined_to(cell),
        _ if landblock.is_dungeon() => landblock.indoor_cells().collect(),
        _ => {
            let mut map = map::Map::of(&assets, &[landblock], map::SIDE);
            map.add_scales();
            return Ok(map.into_image());
        }
    };
    ensure!(!cells.is_empty(), "{cell} cannot be read, or its landblock does not count it");
    Ok(plan::of(&landblock, &cells, source.content()?))
}

/// Says so if a texture's picture is not its best, which is in the optional high-resolution dat.
fn note_second_image(source: &Source, record: &AnyRecord) {
    let id = match record {
        AnyRecord::SurfaceTexture(texture) => Some(texture.id.typed()),
        AnyRecord::Surface(surface) => surface.orig_texture_id,
        _ => None,
    };
    if let Some(texture) = id.and_then(|id| source.dats.get(id).ok())
        && let [best, _, ..] = texture.textures[..]
        && let Some(used) = source.assets().stored_image(texture.id.typed()).filter(|used| used.id != best.untyped())
    {
        tracing::info!("its first image, {best}, is not in these dats, so this is the smaller {}", used.id);
    }
}
