//! The published figures of retail's dats: checked on those dats if they are at hand, and on dats that are made to fit.

use acdream_engine::dat::records::*;
use acdream_engine::dat::{Archive, ArchiveWriter, DatKind, DataId, Dats, Id, Record};
use acdream_engine::land::Assets;
use acdream_engine::retail::{Comparison, final_iteration};
use acdream_engine::space::{CellId, Frame, LandblockId};
use acdream_engine::wire::Wire;
use acdream_tests::patch::{original, retail_blocks};
use acdream_tests::simulation::sandbox_blocks;
use glam::Vec3;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Stands for a record that is only counted.
const FILLER: &[u8] = &[0; 4];

/// Makes a dat of our own records that has the figures of one of retail's.
struct Forger {
    dat: DatKind,
    writer: ArchiveWriter,
    ids: BTreeSet<u32>,
}

impl Forger {
    fn new(dat: DatKind) -> Self {
        let writer = ArchiveWriter::new(dat).with_master_map(DataId(0x2500_0000));
        let mut forger = Self { dat, writer, ids: BTreeSet::new() };
        forger.put(Iteration::ID.0, Iteration::up_to(final_iteration(dat)));
        forger
    }

    fn put(&mut self, id: u32, record: impl Record) {
        self.ids.insert(id);
        self.writer.add(DataId(id), &record).unwrap();
    }

    fn put_filler(&mut self, id: u32) {
        self.ids.insert(id);
        self.writer.add_payload(DataId(id), FILLER);
    }

    /// Adds fillers under free ones of `ids` until so many have been added, those that are there included.
    fn fill(&mut self, ids: impl Iterator<Item = u32>, there: usize, count: usize) {
        let free: Vec<u32> = ids.filter(|id| !self.ids.contains(id)).take(count - there).collect();
        for id in free {
            self.put_filler(id);
        }
    }

    /// Brings the records with ids from `first` to a count.
    fn fill_kind(&mut self, first: u32, count: usize) {
        self.fill(first.., self.ids.range(first..first + 0x100_0000).count(), count);
    }

    fn finish(self) -> (DatKind, Archive) {
        (self.dat, Archive::new("a forgery".into(), self.writer.finish().unwrap()).unwrap())
    }
}

fn assets_of(dats: Vec<Forger>) -> Arc<Assets> {
    Assets::of_any(Arc::new(
        Dats::from_archives("forgeries".into(), dats.into_iter().map(Forger::finish).collect()).unwrap(),
    ))
}

/// The sizes of pieces that make up a total.
fn pieces(total: u32, largest: u32) -> impl Iterator<Item = u32> {
    (0..total).step_by(largest as usize).map(move |start| largest.min(total - start))
}

fn mesh(vertices: u32) -> GfxObj {
    let vertices = (0..vertices).map(|index| (index as u16, Vertex::default())).collect();
    GfxObj { vertex_array: VertexArray { vertex_type: 1, vertices }, ..GfxObj::default() }
}

fn forge_meshes(portal: &mut Forger) {
    let level = |(id, max_dist)| DetailLevel { id: Id::new(id), max_dist, ..DetailLevel::default() };
    let chain = |levels: &[(u32, f32)]| GfxObjDegradeInfo {
        id: DataId(0),
        degrades: levels.iter().copied().map(level).collect(),
    };
    portal.put(0x1100_0001, chain(&[(0x0100_1795, 3.0)]));
    portal.put(0x1100_0002, chain(&[(1, 48.0), (2, 64.0), (3, 390.0), (0, f32::MAX)]));
    portal.put(0x0100_0055, GfxObj { did_degrade: Some(Id::new(0x1100_0001)), ..mesh(0) });
    portal.put(0x0100_0C1E, GfxObj { did_degrade: Some(Id::new(0x1100_0002)), ..mesh(103) });
    for (id, vertices) in (0x0100_0000..).zip(pieces(615_119 - 103, 60_000)) {
        portal.put(id, mesh(vertices));
    }
    portal.put(0x0200_0001, Setup { parts: vec![Id::NONE; 34], ..Setup::default() });
}

fn forge_tables(portal: &mut Forger) {
    let hook = Hook { direction: HookDirection::Both, action: HookAction::NoOp };
    let part_frames = vec![Keyframe { frames: Vec::new(), hooks: vec![hook.clone(); 6419] }];
    portal.put(0x0300_0001, Animation { part_frames, ..Animation::default() });
    let script_data = vec![TimedHook { start_time: 0.0, hook }; 12_268];
    portal.put(0x3300_0001, PhysicsScript { id: DataId(0), script_data });
    for (id, cycles) in [(0x0900_0001, 366), (0x0900_0002, 18_451 - 366)] {
        let cycles = (0..cycles).map(|key| (key, Motion::default())).collect();
        portal.put(id, MotionTable { cycles, ..MotionTable::default() });
    }
    let sounds =
        (0..4184).map(|key| (SoundType::from(key), SoundChoices { entries: Vec::new(), unknown: 0 })).collect();
    portal.put(0x2000_004B, SoundTable { sounds, ..SoundTable::default() });
    let un_hide = ScriptChoices { scripts: vec![ScriptChoice { r#mod: 1.0, script_id: Id::new(0x3300_032F) }] };
    let script_table = [(PlayScript::UnHide, un_hide)].into_iter().collect();
    portal.put(0x3400_0004, PhysicsScriptTable { id: DataId(0), script_table });
    let spell = original::<SpellTable>(SpellTable::ID).spells.get(1).unwrap().clone();
    let spells = (0..6266).map(|key| (key, spell.clone())).collect();
    portal.put(SpellTable::ID.0, SpellTable { spells, ..SpellTable::default() });
    let components = (0..163).map(|key| (key, SpellComponent::default())).collect();
    portal.put(SpellComponentTable::ID.0, SpellComponentTable { id: DataId(0), components });
    let master: EnumIDMap = original(0x2500_0000);
    let ui_assets = master.client_enum_to_id.get(7).unwrap().0;
    portal.put(ui_assets, original::<EnumIDMap>(ui_assets));
    portal.put(0x2500_0000, master);
}

fn forged_portal() -> Forger {
    let mut portal = Forger::new(DatKind::Portal);
    forge_meshes(&mut portal);
    forge_tables(&mut portal);
    let mut region = Region { region_name: "Dereth".into(), scene_info: None, ..original(Region::ID) };
    region.land_defs.land_height_table[255] = 700.0;
    region.sky_info.as_mut().unwrap().day_groups.resize(20, DayGroup::default());
    region.sound_info.as_mut().unwrap().stb_desc.resize(37, AmbientSoundSet::default());
    portal.put(Region::ID.0, region);
    #[rustfmt::skip]
    let counts: [(u32, usize); 19] = [
        (0x01, 15_318), (0x02, 5935), (0x03, 2066), (0x04, 4521), (0x05, 7221), (0x06, 20_684), (0x08, 6152), (0x09, 436),
        (0x0A, 786), (0x0D, 772), (0x0F, 2681), (0x10, 1917), (0x11, 4131), (0x12, 179), (0x20, 190), (0x25, 22),
        (0x32, 2051), (0x33, 4248), (0x34, 164),
    ];
    for (top_byte, count) in counts {
        portal.fill_kind(top_byte << 24, count);
    }
    portal.fill(0x3100_0000.., portal.ids.len(), 79_694);
    portal
}

fn forge_towns(cell: &mut Forger) {
    let statics = |count| vec![StaticObject { id: DataId(0), frame: Frame::at(Vec3::ONE) }; count];
    let towns = [(0xA9B4, 114), (0xA9B5, 622 - 114), (0xC6A9, 860), (0x7D64, 587), (0xA1A4, 719), (0xDE51, 2136)];
    for (landblock, objects) in towns {
        let land = LandBlock { id: DataId(0), has_objects: true, terrain: [TerrainWord(0); 81], height: [0; 81] };
        let num_cells = if landblock == 0xA9B4 { 123 } else { 0 };
        cell.put(landblock << 16 | 0xFFFF, land);
        cell.put(
            landblock << 16 | 0xFFFE,
            LandBlockInfo { num_cells, objects: statics(objects), ..Default::default() },
        );
    }
    let mut buildings = vec![BuildingInfo::default(); 6979];
    buildings[0].portals = vec![BuildingPortal::default(); 16_937];
    let objects = statics(42_942 - towns.iter().map(|(_, objects)| objects).sum::<usize>());
    cell.put(0x0007_FFFE, LandBlockInfo { num_cells: 205, objects, buildings, ..Default::default() });
    cell.put(0x8603_FFFE, LandBlockInfo { num_cells: 568, ..Default::default() });
}

fn forged_cell() -> Forger {
    let mut cell = Forger::new(DatKind::Cell);
    forge_towns(&mut cell);
    for (landblock, rooms) in [(0xA9B4, 138), (0x0007, 498), (0x8603, 2163)] {
        cell.fill(LandblockId(landblock).cell(CellId::FIRST_INDOORS).0.., 0, rooms);
    }
    for (id, portals) in (0xE000_0100..).zip(pieces(1_867_699, 255)) {
        let cell_portals = (0..portals).map(|_| CellPortal::default()).collect();
        cell.put(id, EnvCell { cell_portals, environment_id: Id::new(0x0D00_0001), ..EnvCell::default() });
    }
    let rooms = cell.ids.iter().filter(|id| (0x100..0xFFFE).contains(&(*id & 0xFFFF))).count();
    cell.fill(
        (0xF000..).flat_map(|landblock| (0x100..0xFF00).map(move |number| landblock << 16 | number)),
        rooms,
        734_976,
    );
    for (number, count) in [(0xFFFE, 5346), (0xFFFF, 65_025)] {
        let there = cell.ids.iter().filter(|id| *id & 0xFFFF == number).count();
        cell.fill((0..=0xFFFF).map(|landblock| landblock << 16 | number), there, count);
    }
    cell
}

fn forged_local() -> Forger {
    let mut local = Forger::new(DatKind::Local);
    for (first, count) in [(0x2100_0000, 101), (0x2300_0000, 15), (0x4100_0000, 1)] {
        local.fill_kind(first, count);
    }
    local
}

fn differences(comparison: &Comparison) -> Vec<String> {
    comparison.differences().map(ToString::to_string).collect()
}

#[test]
fn every_figure_holds_in_dats_that_are_made_to_have_them() {
    let mut high_res = Forger::new(DatKind::HighRes);
    high_res.fill_kind(0x0600_0000, 2294);
    let comparisons =
        Comparison::of_each(&assets_of(vec![forged_portal(), forged_cell(), forged_local(), high_res])).unwrap();
    assert_eq!(comparisons.len(), 4);
    for comparison in comparisons {
        assert!(comparison.seems_final && differences(&comparison).is_empty(), "{comparison}");
    }
}

#[test]
fn every_figure_fails_in_dats_that_have_nothing() {
    let empty = |dat| {
        let mut forger = Forger::new(dat);
        forger.put(Iteration::ID.0, Iteration::up_to(1));
        forger.writer = forger.writer.with_master_map(DataId(0));
        forger
    };
    let comparisons = Comparison::of_each(&assets_of(DatKind::ALL.map(empty).into())).unwrap();
    let outcomes = comparisons.iter().flat_map(|comparison| &comparison.outcomes);
    assert!(outcomes.clone().count() > 60 && outcomes.clone().all(|outcome| !outcome.agrees()));
}

#[test]
fn a_patched_dat_is_told_from_a_final_one_that_reads_wrongly_and_each_difference_is_named() {
    let compared = |forger| Comparison::of_each(&assets_of(vec![forger])).unwrap().remove(0);
    let mut patched = forged_local();
    patched.put_filler(0x2100_0F00);
    assert_eq!(
        compared(patched).to_string(),
        "2 of 4 published figures hold in the local dat, which is of another iteration or has been patched\n\
         files: 119 (retail: 118)\nLayoutDesc records: 102 (retail: 101)"
    );
    let mut changed = forged_portal();
    changed.put(0x0200_0001, Setup { parts: vec![Id::NONE; 17], ..Setup::default() });
    changed.writer.add_payload(DataId(0x3300_0001), &PhysicsScript::default().to_bytes().unwrap());
    let comparison = compared(changed);
    assert!(comparison.seems_final && comparison.to_string().contains("we read it wrongly"));
    assert_eq!(differences(&comparison), ["hooks of scripts: 0 (retail: 12268)", "parts of a human: 17 (retail: 34)"]);
    let of_sandbox = Comparison::of_each(sandbox_blocks().assets()).unwrap().remove(0);
    assert!(!of_sandbox.seems_final && differences(&of_sandbox).contains(&"iteration: 1 (retail: 2072)".into()));
}

/// Other dats pass, and the differences are printed, which `--nocapture` shows.
#[test]
#[ignore = "needs the game's own dats in ACDREAM_DAT_DIR"]
fn retail_dats_have_the_published_figures() {
    let comparisons = Comparison::of_each(retail_blocks().assets()).unwrap();
    let are_final = comparisons.iter().all(|comparison| comparison.seems_final || comparison.dat == DatKind::Local);
    for comparison in &comparisons {
        println!("{comparison}");
    }
    for comparison in comparisons.iter().filter(|comparison| are_final && comparison.seems_final) {
        assert!(differences(comparison).is_empty(), "{comparison}");
    }
}
