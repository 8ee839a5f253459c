//! Contact sheets: a labelled picture of each record of a range or a type.

use crate::lettering::{self, LINE_HEIGHT};
use crate::picture_arguments::{RenderArguments, Time};
use crate::report::{list, row, text};
use crate::selection::Selection;
use crate::source::Source;
use crate::{output, progress};
use acdream_engine::dat::RecordKind;
use acdream_engine::files::{FileKind, Output};
use acdream_engine::land::Assets;
use acdream_engine::render::RenderError;
use acdream_engine::viewer::{Previewer, RecordKey, Stage, StageError};
use anyhow::{bail, ensure};
use glam::{UVec2, Vec2};
use image::{Rgba, RgbaImage, imageops};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// In pixels. More records than fit go on further sheets.
const LONGEST_SIDE: u32 = 4096;
const LONGEST_TILE_SIDE: u32 = 2048;
const GAP: u32 = 4;
/// Room for two lines: the id, and a name or the type.
const CAPTION_HEIGHT: u32 = 2 * LINE_HEIGHT as u32 + 2;
const PAPER: [u8; 4] = [24, 26, 31, 255];
const ID_COLOR: [u8; 4] = [255, 255, 255, 255];
const NAME_COLOR: [u8; 4] = [175, 180, 190, 255];

/// The first is as it was named, and the next are `NAME-2.png` and so on.
fn path_of_page(first: &Path, page: usize) -> PathBuf {
    if page == 0 {
        return first.into();
    }
    let mut name = first.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{}.png", page + 1));
    first.with_file_name(name)
}

fn tile(
    previewer: &mut Previewer,
    assets: &Arc<Assets>,
    record: RecordKey,
    arguments: &RenderArguments,
) -> anyhow::Result<RgbaImage> {
    if !Stage::KINDS.contains(&record.kind) {
        return previewer.picture(record, arguments.tile, 0.0);
    }
    let mut stage = Stage::new(assets, &record.into(), &arguments.stage.choices())?;
    if let Some(Time::At(seconds)) = arguments.time {
        stage.seek(seconds);
    }
    Ok(super::still::picture(previewer, &stage, &arguments.stage, arguments.tile)?)
}

pub(super) fn run(
    source: &Source,
    selection: &Selection,
    arguments: &RenderArguments,
    out: &mut output::Output,
) -> anyhow::Result<()> {
    ensure!(matches!(arguments.time, None | Some(Time::At(_))), "a contact sheet is of one moment, not of a span");
    let tile_size = UVec2::from(arguments.tile);
    ensure!(tile_size.max_element() <= LONGEST_TILE_SIDE, "a side of a tile may be at most {LONGEST_TILE_SIDE}");
    let mut files = source.files(selection);
    // A LandBlock may have no bytes. It is then not damaged, and has nothing to show.
    files.retain(|file| file.entry.size > 0 || file.kind() != Some(RecordKind::LandBlock));
    let mut records: Vec<RecordKey> = files.iter().filter_map(|file| file.key()).collect();
    records.retain(|record| Previewer::can_show(record.kind));
    records.dedup();
    ensure!(!records.is_empty(), "none of those records has a shape or a picture");

    let pitch = tile_size + UVec2::new(GAP, GAP + CAPTION_HEIGHT);
    let most = UVec2::splat(LONGEST_SIDE - GAP) / pitch;
    let pages: Vec<&[RecordKey]> = records.chunks(most.element_product() as usize).collect();
    let outputs: Vec<Output> =
        (0..pages.len()).map(|page| Output::new(path_of_page(&arguments.output, page), FileKind::Png)).collect();
    for output in &outputs {
        output.check()?;
    }
    let content = source.content()?;
    let assets = source.assets();
    let mut previewer = Previewer::new(assets.clone());
    let bar = progress::counting(records.len(), "pictures");
    let mut written = Vec::new();
    for (page, output) in pages.into_iter().zip(outputs) {
        let count = page.len() as u32;
        let columns = ((count as f32).sqrt().ceil() as u32).max(count.div_ceil(most.y)).min(most.x);
        let size = UVec2::new(columns, count.div_ceil(columns)) * pitch + GAP;
        let mut sheet = RgbaImage::from_pixel(size.x, size.y, Rgba(PAPER));
        for (index, record) in (0..).zip(page) {
            let corner = UVec2::new(index % columns, index / columns) * pitch + GAP;
            match tile(&mut previewer, &assets, *record, arguments) {
                Ok(picture) => {
                    let place = corner + (tile_size - UVec2::from(picture.dimensions())) / 2;
                    imageops::overlay(&mut sheet, &picture, place.x.into(), place.y.into());
                }
                Err(error) if error.is::<RenderError>() => bail!(error),
                Err(error) if matches!(error.downcast_ref(), Some(StageError::Unfit(_))) => {
                    bar.suspend(|| tracing::info!("{record} is left blank: {error}"));
                }
                Err(error) => bar.suspend(|| source.pass_over(format!("{record}: {error:#}"))),
            }
            let weenie = content.and_then(|content| content.weenies_with_setup(record.id).next());
            let name = weenie.map_or(record.kind.name(), |weenie| weenie.name());
            let caption = (corner + UVec2::new(0, tile_size.y + 1)).as_vec2();
            lettering::write(&mut sheet, caption, tile_size.x as f32, &record.id.to_string(), ID_COLOR);
            lettering::write(&mut sheet, caption + Vec2::Y * LINE_HEIGHT, tile_size.x as f32, name, NAME_COLOR);
            bar.inc(1);
        }
        output.write_png(&sheet)?;
        let last = page[page.len() - 1];
        written.push(row! { first: page[0].id, last: last.id, pictures: count, file: text(output.path().display()) });
    }
    drop(bar);
    out.print(&list(written))
}
