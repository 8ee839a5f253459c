//! Dats with about retail's numbers of files and bytes, made of copies of the sandbox's records.
//!
//! The mix of types is an estimate. Files are stored in shuffled order, as years of patches left retail's.

use acdream_engine::dat::records::*;
use acdream_engine::dat::{ArchiveWriter, DatKind, DataId, Dats, FileChange, Id, Overlay, OverlayFolder, RecordKind};
use acdream_engine::files::{FileKind, Output};
use acdream_engine::sandbox::{self, TOWN};
use acdream_engine::space::{CellId, LandblockId};
use acdream_engine::wire::{Blob, Wire};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};
use std::path::Path;

type Files = Vec<(DataId, Vec<u8>)>;

pub(crate) fn generate(folder: &Path) -> anyhow::Result<()> {
    write_unless_there(folder, DatKind::Cell, |seed, random| cells(seed, random, 1))?;
    write_unless_there(folder, DatKind::Portal, portal)
}

/// Makes a cell dat with so many times the indoor cells. The portal dat is `usual`'s, as a dat may have only 2 GiB.
pub(crate) fn generate_larger(usual: &Path, folder: &Path, times: u16) -> anyhow::Result<()> {
    write_unless_there(folder, DatKind::Cell, |seed, random| cells(seed, random, times))?;
    let name = DatKind::Portal.file_name();
    if !folder.join(name).exists() {
        std::fs::hard_link(usual.join(name), folder.join(name))?;
    }
    Ok(())
}

fn write_unless_there(
    folder: &Path,
    dat: DatKind,
    make: impl FnOnce(&Dats, &mut Xoshiro256PlusPlus) -> anyhow::Result<Files>,
) -> anyhow::Result<()> {
    let path = folder.join(dat.file_name());
    if path.exists() {
        return Ok(());
    }
    std::fs::create_dir_all(folder)?;
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let mut files = make(&sandbox::dats_or(None)?, random)?;
    files.shuffle(random);
    let mut writer = ArchiveWriter::new(dat);
    for (id, mut payload) in files {
        // A copy takes its own id.
        if RecordKind::of(dat, id).is_some_and(RecordKind::begins_with_id) {
            payload[..4].copy_from_slice(&id.0.to_le_bytes());
        }
        writer.add_payload(id, &payload);
    }
    Ok(Output::new(path, FileKind::OurDat).write(&writer.finish()?)?)
}

/// Makes an overlay in which a thousand textures have one pixel changed.
pub(crate) fn touch_up_textures(dats: &Path, overlay: &Path) -> anyhow::Result<()> {
    let dats = Dats::open(dats)?;
    let mut changes = Overlay::default();
    for id in (0x0600_0000..).step_by(20).take(1000).map(Id::<RenderSurface>::new) {
        let mut image = dats.get(id)?;
        image.source_data.0[40] ^= 1;
        changes.insert(DatKind::Portal, id.untyped(), FileChange::Stored(image.to_bytes()?.into()))?;
    }
    OverlayFolder::new(overlay).add(&changes)
}

/// 65,025 landblocks, of which `times` 5,000 have objects and 146 indoor cells each.
fn cells(seed: &Dats, random: &mut Xoshiro256PlusPlus, times: u16) -> anyhow::Result<Files> {
    let terrain = seed.get(LandBlock::id_of(TOWN))?.to_bytes()?;
    let info = seed.get(LandBlockInfo::id_of(TOWN))?.to_bytes()?;
    let rooms =
        (0..7).map(|index| seed.get(Id::new(TOWN.cell(0x100 + index).0))).collect::<Result<Vec<EnvCell>, _>>()?;
    let mut files: Files =
        LandblockId(0x7F7F).surroundings(127).map(|id| (LandBlock::id_of(id).untyped(), terrain.clone())).collect();
    for landblock in (0..times * 5000).map(|index| LandblockId((0x20 + index / 250) << 8 | (index % 250))) {
        files.push((LandBlockInfo::id_of(landblock).untyped(), info.clone()));
        for cell_id in (0..146).map(|index| landblock.cell(CellId::FIRST_INDOORS + index)) {
            let visible_cells = (0..random.random_range(2..110)).map(|index| CellId::FIRST_INDOORS + index).collect();
            let indoor_cell = EnvCell {
                id: DataId(cell_id.0),
                cell_id,
                visible_cells,
                ..rooms[random.random_range(0..rooms.len())].clone()
            };
            files.push((indoor_cell.id, indoor_cell.to_bytes()?));
        }
    }
    Ok(files)
}

fn portal(seed: &Dats, random: &mut Xoshiro256PlusPlus) -> anyhow::Result<Files> {
    use RecordKind as Kind;
    let counts = [
        (Kind::GfxObj, 15_300),
        (Kind::Setup, 16_000),
        (Kind::Animation, 2_100),
        (Kind::Palette, 4_500),
        (Kind::SurfaceTexture, 10_000),
        (Kind::Surface, 10_000),
        (Kind::MotionTable, 500),
        (Kind::Environment, 800),
        (Kind::Scene, 200),
    ];
    let archive = seed.archive(DatKind::Portal)?;
    let mut files = Files::new();
    for (kind, count) in counts {
        let originals: Vec<_> =
            archive.entries().flatten().filter(|entry| Kind::by_range(entry.id) == Some(kind)).collect();
        for (index, original) in (0..count).zip(originals.iter().cycle()) {
            files.push((DataId(original.id.0 & 0xFF00_0000 | index), archive.read(original)?.into_owned()));
        }
    }
    for id in (0x0600_0000..).take(20_600).map(DataId) {
        let side: u32 = [32, 32, 32, 64, 64, 128][random.random_range(0..6)];
        let mut source_data = Blob(vec![0; (side * side * 4) as usize]);
        random.fill(&mut source_data.0[..]);
        let image = RenderSurface {
            id,
            width: side,
            height: side,
            format: PixelFormat::A8R8G8B8,
            source_data,
            ..Default::default()
        };
        files.push((id, image.to_bytes()?));
    }
    Ok(files)
}
