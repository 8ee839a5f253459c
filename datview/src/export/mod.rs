//! `export`: a record as a file that other programs open.

mod batch;
mod drawable;
mod format;
mod glb;
pub(crate) mod map;
mod plan;
mod scene;
mod sound;

pub(crate) use format::Format;

use crate::output::{self, safe_json};
use crate::picture_arguments::{ExportArguments, Named};
use crate::source::{File, Source};
use acdream_engine::dat::records::MotionTable;
use acdream_engine::dat::{AnyRecord, DatKind, DataId, Id, RecordKind};
use acdream_engine::files::Output;
use acdream_engine::space::CellId;
use acdream_engine::viewer::{MotionChoice, flat_picture};
use anyhow::{Context, bail, ensure};
use drawable::Drawable;
use image::RgbaImage;
use std::io::Read;
use std::path::Path;

/// A file's extension, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// What goes into a glTF file besides the record.
#[derive(Default)]
pub(crate) struct Options<'a> {
    collision: bool,
    setup: Option<DataId>,
    motions: &'a [MotionChoice],
    /// A weenie's, which takes the place of its Setup's.
    motion_table: Id<MotionTable>,
}

pub(crate) fn run(source: &Source, arguments: &ExportArguments, out: &mut output::Output) -> anyhow::Result<()> {
    let ExportArguments { records, output, format, collision, setup, motion } = arguments;
    let mut options = Options { collision: *collision, setup: *setup, motions: motion, motion_table: Id::NONE };
    let named = records.named()?;
    let chosen = if matches!(named, Named::One(_)) { Some(Format::of_path(output)?) } else { *format };
    ensure!(format.is_none() || *format == chosen, "--format differs from the file's extension");
    ensure!(!collision || chosen == Some(Format::Glb), "--collision is for .glb files");
    ensure!(
        motion.is_empty() || chosen == Some(Format::Glb) && !collision,
        "--motion is for .glb files of what is drawn"
    );
    match named {
        Named::Many(selection) => batch::run(source, &selection, output, chosen, &options, out),
        Named::One(target) => {
            if !motion.is_empty() {
                options.motion_table = source.subject(target)?.dressed.motion_table;
            }
            save(source, &source.find_target(target)?, output, Format::of_path(output)?, &options)
        }
    }
}

/// Writes one record to one file.
pub(crate) fn save(
    source: &Source,
    file: &File,
    path: &Path,
    format: Format,
    options: &Options<'_>,
) -> anyhow::Result<()> {
    let output = Output::new(path, format.file_kind());
    output.check()?;
    let bytes = contents(source, file, format, options)?;
    if format == Format::Bin {
        check_earlier_is_a_record(source, path, &bytes)?;
    }
    Ok(output.write(&bytes)?)
}

fn png(picture: &RgbaImage) -> anyhow::Result<Vec<u8>> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, image::ImageFormat::Png)?;
    Ok(bytes.into_inner())
}

/// The bytes of a record's file.
fn contents(source: &Source, file: &File, format: Format, options: &Options<'_>) -> anyhow::Result<Vec<u8>> {
    let unfit =
        || format!("{} is of type {}, which cannot be saved as .{}", file.id(), file.kind_name(), format.extension());
    Ok(match format {
        Format::Json => (safe_json(serde_json::to_string_pretty(&source.line(file)?)?) + "\n").into_bytes(),
        _ if !format.can_hold(file) => bail!(unfit()),
        Format::Png if file.dat == DatKind::Cell => png(&map_of(source, file)?)?,
        Format::Png => {
            let record = source.decode(file)?;
            let picture = flat_picture(&source.assets(), &record)?.with_context(unfit)?;
            note_second_image(source, &record);
            png(&picture)?
        }
        Format::Glb => scene::of(source, file, options)?,
        Format::Wav | Format::Mp3 => {
            let AnyRecord::Wave(wave) = source.decode(file)? else { bail!(unfit()) };
            if format == Format::Wav { sound::riff(&wave) } else { sound::mp3(wave)? }
        }
        Format::Bin => source.payload(file)?.into_owned(),
    })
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

/// Raw bytes have no signature, so a file is taken for an earlier export only if the dats have the same bytes: as the
/// record that is to be written, or as the one whose id the file begins with.
fn check_earlier_is_a_record(source: &Source, path: &Path, payload: &[u8]) -> anyhow::Result<()> {
    let length = std::fs::metadata(path).map_or(0, |earlier| earlier.len());
    let holds =
        |bytes: &[u8]| length == bytes.len() as u64 && std::fs::read(path).is_ok_and(|earlier| earlier == bytes);
    let holds_record_of_its_id = || -> anyhow::Result<bool> {
        let mut id = [0; 4];
        std::fs::File::open(path)?.read_exact(&mut id)?;
        let file = source.find(DataId(u32::from_le_bytes(id)))?;
        Ok(holds(&source.payload(&file)?))
    };
    anyhow::ensure!(
        length == 0 || holds(payload) || holds_record_of_its_id().unwrap_or(false),
        "cannot write {}: it is not a record of these dats, and will not be replaced; choose another name",
        path.display()
    );
    Ok(())
}
