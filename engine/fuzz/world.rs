//! Edits to the sandbox's records, eight bytes each. Those that leave a record decodable are kept, and the world is
//! then built, walked, animated, painted and played in.
#![no_main]

use acdream_engine::dat::{AnyRecord, DatKind, DataId, Dats, FileChange, Overlay, RecordKind};
use acdream_engine::effect_system::EffectSystem;
use acdream_engine::effects::Cue;
use acdream_engine::game::{Command, TICK};
use acdream_engine::land::{Assets, CellLayers, Dyes, FloorPlan, Icon, Paint, triangulate};
use acdream_engine::motion::{Animator, Controls, InterpretedMotion, NamedMotion};
use acdream_engine::physics::{
    Body, CollisionBlocks, Doorway, LiveObject, Mover, Outline, PhysicsWorld, Solidity, Trace,
};
use acdream_engine::sandbox::{DUNGEON, TOWN};
use acdream_engine::space::{Frame, Guid, LandblockId, Position};
use acdream_engine::world::{RenderObject, RenderSnapshot};
use acdream_fuzz::{BLOCKS, log_in, server};
use glam::{IVec2, Vec2, Vec3};
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

const AWKWARD_FLOATS: [f32; 12] =
    [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 1e12, -1e9, 1e5, 300.0, 1e-4, 1e-30, -1.0];
const AWKWARD_WORDS: [u32; 8] = [0, 1, 2, 0xFF, 0xFFFF, 0x7FFF_FFFF, 0x8000_0000, u32::MAX];
const TICKS: usize = 6;
const STRIDE: f32 = 0.4;
const TOWN_SQUARE: Position = Position { cell: TOWN.cell(0x19), frame: Frame::at(Vec3::new(84.0, 7.0, 94.0)) };
const RUNNING: Controls = Controls { forward: 1, sidestep: 1, turn: 1, walk: false };

type File = (DatKind, DataId);

/// The files that matter here, by type, so that a rare type is edited as often as a common one.
static FILES: LazyLock<Vec<Vec<File>>> = LazyLock::new(|| {
    let mut by_kind = BTreeMap::<_, Vec<File>>::new();
    for (dat, archive) in BLOCKS.assets().dats().archives() {
        for entry in archive.entries().flatten() {
            let is_visited = [TOWN, DUNGEON].contains(&LandblockId((entry.id.0 >> 16) as u16));
            if dat != DatKind::Cell || is_visited {
                by_kind.entry(RecordKind::of(dat, entry.id)).or_default().push((dat, entry.id));
            }
        }
    }
    by_kind.into_values().collect()
});

/// An edit names a type, a file, an offset, a way of changing the bytes there, and a value.
fn damaged_files(sound: &Dats, edits: &[[u8; 8]]) -> BTreeMap<File, Vec<u8>> {
    let mut damaged = BTreeMap::new();
    for &[kind, file_low, file_high, offset_low, offset_high, way, low, high] in edits {
        let files = &FILES[usize::from(kind) % FILES.len()];
        let (dat, id) = files[usize::from(u16::from_le_bytes([file_low, file_high])) % files.len()];
        let mut payload = damaged.get(&(dat, id)).cloned().unwrap_or_else(|| sound.payload(dat, id).unwrap().to_vec());
        let offset = usize::from(u16::from_le_bytes([offset_low, offset_high])) % payload.len();
        // Fields are aligned from the record's start, or from its end if a short count comes before them.
        let aligned = if high % 2 == 0 { offset - offset % 4 } else { offset + (payload.len() - offset) % 4 };
        let (start, new): (usize, &[u8]) = match way % 4 {
            0 => (aligned, &AWKWARD_FLOATS[usize::from(low) % AWKWARD_FLOATS.len()].to_le_bytes()),
            1 => (aligned, &AWKWARD_WORDS[usize::from(low) % AWKWARD_WORDS.len()].to_le_bytes()),
            2 => (offset, &[low, high]),
            _ => (offset, &[low]),
        };
        for (byte, new) in payload[start..].iter_mut().zip(new) {
            *byte = *new;
        }
        if sound.decode(dat, id, &payload).is_ok() {
            damaged.insert((dat, id), payload);
        }
    }
    damaged
}

fn walk(physics: &PhysicsWorld, mover: Mover, from: &Position, heading: f32) {
    let mut body = Body::new(mover, *from);
    body.place(physics, from);
    let stride = Vec2::from_angle(heading).extend(0.0) * STRIDE;
    let mut trace = Trace::default();
    for _ in 0..TICKS {
        body.tick(physics, stride, TICK.as_secs_f32(), Some(&mut trace));
        assert!(body.position.frame.origin.is_finite(), "from {from}, a body is at {}", body.position);
    }
    physics.obstruction(&body.mover, &trace);
    physics.reach(0.3, &body.position, Vec3::ONE);
}

/// Walks in every room and beside every object, from where they are in the sound world.
fn visit(blocks: &CollisionBlocks, id: LandblockId) {
    let assets = blocks.assets();
    let Some(block) = blocks.get(id) else { return };
    let landblock = &block.landblock;
    let mut physics = PhysicsWorld::default();
    physics.add_block(block.clone());
    let sound = BLOCKS.assets().landblock(id).unwrap();
    let middles = sound.indoor_cells().map(|room| Position { cell: room.id, frame: Frame::at(room.bounds().centre()) });
    for (index, place) in middles.chain(sound.all_fixtures().map(|fixture| fixture.position)).enumerate() {
        walk(&physics, Mover::HUMAN, &place, index as f32);
    }
    for doorway in Doorway::all_in(&physics, id).iter().take(2) {
        let _ = doorway.try_out(&physics);
    }
    Outline::of_block(&block);
    FloorPlan::of(&landblock.indoor_cells().collect::<Vec<_>>());
    if let Some(region) = assets.region() {
        CellLayers::of(&landblock.terrain, IVec2::ONE, &region.terrain_info.land_surfaces.tex_merge);
    }
}

/// Puts a model in the town as an obstacle and as a mover.
fn collide_with(blocks: &CollisionBlocks, id: DataId) {
    let (Some(model), Some(town)) = (blocks.assets().model(id), blocks.get(TOWN)) else { return };
    let mut physics = PhysicsWorld::default();
    physics.add_block(town);
    walk(&physics, Mover::of(&model.setup), &TOWN_SQUARE, 0.0);
    physics.put(&LiveObject {
        guid: Guid(1),
        model: &model,
        position: TOWN_SQUARE,
        scale: 1.0,
        pose: model.static_pose().to_vec(),
        solidity: Solidity::Solid,
        killer_status: None,
    });
    walk(&physics, Mover::HUMAN, &TOWN_SQUARE, 0.0);
    Outline::of_model(&model);
}

fn animate(mut animator: Animator) {
    let mut pose = [Frame::IDENTITY; 40];
    for _ in 0..TICKS {
        animator.advance(0.3, |_| {});
        animator.pose(&mut pose);
    }
}

/// Does what the renderer, the physics or a panel would do with one record.
fn use_record(blocks: &CollisionBlocks, (dat, id): File) {
    let assets = blocks.assets();
    match assets.dats().record(dat, id).unwrap() {
        AnyRecord::GfxObj(mesh) => {
            if let Some(polygons) = &mesh.polygons {
                triangulate(&mesh.vertex_array, polygons);
            }
            assets.palette_of(id.typed());
            collide_with(blocks, id);
        }
        AnyRecord::Setup(_) => collide_with(blocks, id),
        AnyRecord::Environment(environment) => {
            for room in environment.cells.values() {
                triangulate(&room.vertex_array, &room.polygons);
            }
        }
        AnyRecord::Surface(surface) => drop(Paint::of(assets, &surface, &Dyes::default())),
        AnyRecord::SurfaceTexture(_) => drop(assets.texture(id.typed(), Default::default())),
        AnyRecord::RenderSurface(_) => drop(Icon::plain(id.typed()).draw(assets)),
        AnyRecord::Animation(_) => {
            animate(NamedMotion::of_animation(id.typed()).animator(assets));
        }
        AnyRecord::MotionTable(table) => {
            animate(Animator::new(assets, id.typed(), InterpretedMotion::of(RUNNING, 2.0)));
            for motion in table.named_motions() {
                animate(motion.animator(assets));
            }
        }
        _ => {}
    }
}

/// Runs the effects of the town, of the sky and of every script.
fn run_effects(assets: &Arc<Assets>) {
    let mut effects = EffectSystem::new(assets.clone());
    effects.set_landblocks(assets.landblock(TOWN).iter());
    let mut snapshot = RenderSnapshot { position: TOWN_SQUARE, ..RenderSnapshot::default() };
    let of_kind = |kind| FILES.iter().flatten().filter(move |(dat, id)| RecordKind::of(*dat, *id) == Some(kind));
    if let Some(model) = of_kind(RecordKind::Setup).find_map(|(_, id)| assets.model(*id)) {
        snapshot.objects.push(RenderObject { guid: Guid(1), ..RenderObject::standing(model, TOWN_SQUARE) });
    }
    for (_, script) in of_kind(RecordKind::PhysicsScript) {
        effects.cue(Guid(1), Cue::Script(script.typed()));
    }
    for _ in 0..TICKS {
        snapshot.time += 1500.0;
        effects.advance(&snapshot, &TOWN_SQUARE, 0.2);
        for sound in effects.sound_events() {
            sound.levels(&TOWN_SQUARE, 1.0);
        }
    }
}

fn play(blocks: Arc<CollisionBlocks>) {
    let (mut runner, bot) = log_in(server(), blocks);
    bot.submit(Command::Move(RUNNING));
    for _ in 0..TICKS {
        runner.tick();
    }
    bot.game().render_snapshot();
}

libfuzzer_sys::fuzz_target!(|edits: &[u8]| {
    let sound = BLOCKS.assets().dats();
    let damaged = damaged_files(sound, edits.as_chunks().0);
    let mut overlay = Overlay::default();
    for ((dat, id), payload) in &damaged {
        overlay.insert(*dat, *id, FileChange::Stored(payload[..].into())).unwrap();
    }
    let blocks = CollisionBlocks::new(Assets::new(sound.with_overlay(Arc::new(overlay))).unwrap());
    let _town = blocks.get(TOWN);
    visit(&blocks, TOWN);
    visit(&blocks, DUNGEON);
    for file in damaged.into_keys() {
        use_record(&blocks, file);
    }
    run_effects(blocks.assets());
    play(blocks);
});
