//! The table of what retail's last dats hold.

use crate::dat::records::*;
use crate::dat::{AnyRecord, DatKind, Id, RecordKind};
use crate::land::{Assets, UiAsset};
use crate::space::{CellId, LandblockId};

/// One published figure, with the way to find its like in any dats.
pub(super) enum Fact {
    Iteration,
    Files(usize),
    Records(RecordKind, usize),
    /// A sum over all records of a kind.
    Total {
        subject: &'static str,
        published: usize,
        kind: RecordKind,
        count: fn(&AnyRecord) -> usize,
    },
    Value {
        subject: &'static str,
        published: &'static str,
        find: fn(&Assets) -> Option<String>,
    },
}

/// A dat's iteration on the game's last day, which ACE expects unless a server has changed it.
pub fn final_iteration(dat: DatKind) -> u32 {
    match dat {
        DatKind::Portal => 2072,
        DatKind::Cell => 982,
        DatKind::Local => 994,
        DatKind::HighRes => 497,
    }
}

pub(super) fn facts_of(dat: DatKind) -> &'static [Fact] {
    match dat {
        DatKind::Portal => PORTAL,
        DatKind::Cell => CELL,
        DatKind::Local => LOCAL,
        DatKind::HighRes => HIGH_RES,
    }
}

macro_rules! total {
    ($subject:literal, $published:literal, |$record:ident: $kind:ident| $count:expr) => {
        Fact::Total {
            subject: $subject,
            published: $published,
            kind: RecordKind::$kind,
            count: |any| if let AnyRecord::$kind($record) = any { $count } else { 0 },
        }
    };
}

macro_rules! value {
    ($subject:literal, $published:literal, |$assets:ident| $value:expr) => {
        Fact::Value { subject: $subject, published: $published, find: |$assets| Some($value.to_string()) }
    };
}

const HOLTBURG: LandblockId = LandblockId(0xA9B4);
const HOLTBURG_BUILDING: u32 = 0x0100_0C1E;

const PORTAL: &[Fact] = &[
    Fact::Iteration,
    Fact::Files(79_694),
    Fact::Records(RecordKind::GfxObj, 15_318),
    Fact::Records(RecordKind::Setup, 5935),
    Fact::Records(RecordKind::Animation, 2066),
    Fact::Records(RecordKind::Palette, 4521),
    Fact::Records(RecordKind::SurfaceTexture, 7221),
    Fact::Records(RecordKind::RenderSurface, 20_684),
    Fact::Records(RecordKind::Surface, 6152),
    Fact::Records(RecordKind::MotionTable, 436),
    Fact::Records(RecordKind::Wave, 786),
    Fact::Records(RecordKind::Environment, 772),
    Fact::Records(RecordKind::PalSet, 2681),
    Fact::Records(RecordKind::ClothingTable, 1917),
    Fact::Records(RecordKind::GfxObjDegradeInfo, 4131),
    Fact::Records(RecordKind::Scene, 179),
    Fact::Records(RecordKind::SoundTable, 190),
    Fact::Records(RecordKind::EnumIDMap, 22),
    Fact::Records(RecordKind::ParticleEmitter, 2051),
    Fact::Records(RecordKind::PhysicsScript, 4248),
    Fact::Records(RecordKind::PhysicsScriptTable, 164),
    total!("vertices of meshes", 615_119, |mesh: GfxObj| mesh.vertex_array.vertices.len()),
    total!("hooks of animations", 6419, |animation: Animation| {
        animation.part_frames.iter().map(|frame| frame.hooks.len()).sum()
    }),
    total!("hooks of scripts", 12_268, |script: PhysicsScript| script.script_data.len()),
    total!("cycles of motion tables", 18_451, |table: MotionTable| table.cycles.len()),
    total!("sounds of sound tables", 4184, |table: SoundTable| table.sounds.len()),
    value!("the Region's name", "Dereth", |assets| assets.region()?.region_name),
    value!("the greatest height", "700", |assets| assets.region()?.land_defs.land_height_table[255]),
    value!("seconds in a day", "7620", |assets| assets.region()?.game_time.day_length),
    value!("kinds of weather", "20", |assets| assets.region()?.sky_info.as_ref()?.day_groups.len()),
    value!("sets of ambient sounds", "37", |assets| assets.region()?.sound_info.as_ref()?.stb_desc.len()),
    value!("the detail texture of rooms", "0x05001787", |assets| {
        assets.region()?.terrain_info.land_surfaces.tex_merge.terrain_desc.get(2)?.terrain_tex.detail_texture_id
    }),
    value!("spells", "6266", |assets| assets.dats().get(SpellTable::ID).ok()?.spells.len()),
    value!("spell components", "163", |assets| assets.dats().get(SpellComponentTable::ID).ok()?.components.len()),
    value!("parts of a human", "34", |assets| read::<Setup>(assets, 0x0200_0001)?.parts.len()),
    value!("cycles of a human", "366", |assets| read::<MotionTable>(assets, 0x0900_0001)?.cycles.len()),
    value!("the close-up of a human's upper arm", "0x01001795", |assets| {
        assets.nearest_detail_level(&read(assets, 0x0100_0055)?)?
    }),
    value!("a human's UnHide script", "0x3300032F", |assets| {
        let table: PhysicsScriptTable = read(assets, 0x3400_0004)?;
        table.script_table.get(PlayScript::UnHide)?.scripts.first()?.script_id
    }),
    value!("vertices of building 0x01000C1E", "103", |assets| {
        read::<GfxObj>(assets, HOLTBURG_BUILDING)?.vertex_array.vertices.len()
    }),
    value!("detail distances of building 0x01000C1E", "48 64 390", |assets| {
        let levels = assets.detail_levels(&read(assets, HOLTBURG_BUILDING)?);
        let shown = levels.iter().filter(|level| level.id != Id::NONE);
        shown.map(|level| format!("{:.0}", level.max_dist)).collect::<Vec<_>>().join(" ")
    }),
    value!("the portal tunnel", "0x02000306", |assets| assets.ui_asset::<Setup>(UiAsset::PortalSpaceSetup)?),
    value!("the portal tunnel's animation", "0x030005AC", |assets| {
        assets.ui_asset::<Animation>(UiAsset::PortalSpaceAnimation)?
    }),
    value!("the interface's sound table", "0x2000004B", |assets| assets.ui_asset::<SoundTable>(UiAsset::SoundTable)?),
];

const CELL: &[Fact] = &[
    Fact::Iteration,
    Fact::Files(805_348),
    Fact::Records(RecordKind::LandBlock, 65_025),
    Fact::Records(RecordKind::LandBlockInfo, 5346),
    Fact::Records(RecordKind::EnvCell, 734_976),
    total!("buildings", 6979, |info: LandBlockInfo| info.buildings.len()),
    total!("doorways of buildings", 16_937, |info: LandBlockInfo| {
        info.buildings.iter().map(|building| building.portals.len()).sum()
    }),
    total!("outdoor statics", 42_942, |info: LandBlockInfo| info.objects.len()),
    total!("portals of rooms", 1_867_699, |room: EnvCell| room.cell_portals.len()),
    value!("statics in Holtburg", "114", |assets| assets
        .dats()
        .get(LandBlockInfo::id_of(HOLTBURG))
        .ok()?
        .objects
        .len()),
    value!("rooms in Holtburg", "138, of which it counts 123", |assets| rooms(assets, HOLTBURG)?),
    value!("rooms in the Town Network", "498, of which it counts 205", |assets| rooms(assets, LandblockId(0x0007))?),
    value!("rooms in the Academy", "2163, of which it counts 568", |assets| rooms(assets, LandblockId(0x8603))?),
    // These count scenery too, so they show whether ours grows where retail's did.
    value!("objects around Holtburg", "622", |assets| objects_around(assets, HOLTBURG)?),
    value!("objects around Arwic", "860", |assets| objects_around(assets, LandblockId(0xC6A9))?),
    value!("objects around Yaraq", "587", |assets| objects_around(assets, LandblockId(0x7D64))?),
    value!("objects around landblock 0xA1A4", "719", |assets| objects_around(assets, LandblockId(0xA1A4))?),
    value!("objects around landblock 0xDE51", "2136", |assets| objects_around(assets, LandblockId(0xDE51))?),
];

const LOCAL: &[Fact] = &[
    Fact::Iteration,
    Fact::Files(118),
    Fact::Records(RecordKind::LayoutDesc, 101),
    Fact::Records(RecordKind::StringTable, 15),
];

const HIGH_RES: &[Fact] = &[Fact::Iteration, Fact::Files(2295), Fact::Records(RecordKind::RenderSurface, 2294)];

/// A record that other dats lack is a difference, and not a problem to log.
fn read<T: crate::dat::Record>(assets: &Assets, id: u32) -> Option<T> {
    assets.dats().get(Id::new(id)).ok()
}

/// How many rooms the dats hold for a landblock, whatever its own count says. They are numbered with no gaps.
pub(super) fn stored_rooms(assets: &Assets, landblock: LandblockId) -> usize {
    let ids = (CellId::FIRST_INDOORS..=CellId::LAST_INDOORS).map(|number| Id::<EnvCell>::new(landblock.cell(number).0));
    ids.take_while(|id| assets.dats().contains(DatKind::Cell, id.untyped())).count()
}

fn rooms(assets: &Assets, landblock: LandblockId) -> Option<String> {
    let counted = assets.dats().get(LandBlockInfo::id_of(landblock)).ok()?.num_cells;
    Some(format!("{}, of which it counts {counted}", stored_rooms(assets, landblock)))
}

/// The buildings, outdoor statics and scenery of a landblock and its eight neighbours.
fn objects_around(assets: &Assets, centre: LandblockId) -> Option<usize> {
    let counts = centre
        .surroundings(1)
        .filter_map(|id| assets.landblock(id))
        .map(|landblock| landblock.all_fixtures().filter(|fixture| !fixture.position.cell.is_indoors()).count());
    counts.reduce(|sum, count| sum + count)
}
