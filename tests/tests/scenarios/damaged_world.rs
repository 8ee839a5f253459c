//! Records that are damaged and still decode go on to the land, the physics and the renderer, which must cope.

use acdream_engine::dat::{DatKind, DataId, Dats, RecordKind};
use acdream_engine::effect_system::EffectSystem;
use acdream_engine::game::TICK;
use acdream_engine::physics::{Body, CollisionBlocks, Mover, Outline, PhysicsWorld};
use acdream_engine::render::{Camera, Gpu, Quality, Radii, Renderer, Scene};
use acdream_engine::sandbox::{BenchmarkCrowd, DUNGEON, TOWN};
use acdream_engine::space::{Frame, Guid, Position};
use acdream_engine::world::RenderObject;
use acdream_tests::{patch::Patch, simulation::sandbox_blocks};
use glam::Vec3;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// `ACDREAM_DAMAGED_WORLDS` asks for a longer search.
const USUAL_WORLDS: u64 = 12;
/// Of all records. With little damage more of a world is reached, and with much, more of the damage is.
const DAMAGED_SHARES: [f64; 3] = [0.1, 0.3, 0.9];
const TRIES_TO_DECODE: usize = 8;
/// The sizes and counts of a large record are at its start.
const HEADER_BYTES: usize = 48;
const AWKWARD_FLOATS: [f32; 8] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1e9, 1e6, 1e-30, -1.0];
const AWKWARD_WORDS: [u32; 6] = [0, 1, 0xFF, 0xFFFF, 0x8000_0000, u32::MAX];
const TICKS: usize = 6;
const STRIDE: f32 = 0.4;
const PICTURE_SIZE: [u32; 2] = [48, 27];

fn damage(payload: &mut [u8], random: &mut Xoshiro256PlusPlus) {
    let reach = if random.random_bool(0.3) { payload.len().min(HEADER_BYTES) } else { payload.len() };
    let offset = random.random_range(0..reach);
    let word = match random.random_range(0..3) {
        0 => AWKWARD_FLOATS.choose(random).unwrap().to_le_bytes(),
        1 => AWKWARD_WORDS.choose(random).unwrap().to_le_bytes(),
        _ => {
            payload[offset] = random.random();
            return;
        }
    };
    // Fields are aligned from the record's start, or from its end if a short count comes before them.
    let start = if random.random() { offset - offset % 4 } else { offset + (payload.len() - offset) % 4 };
    for (byte, new) in payload[start..].iter_mut().zip(word) {
        *byte = new;
    }
}

/// Gives the number of damaged records too.
fn damaged_world(sound: &Dats, seed: u64) -> (Arc<CollisionBlocks>, usize) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let share = DAMAGED_SHARES[seed as usize % DAMAGED_SHARES.len()];
    let mut patch = Patch::default();
    let mut damaged = 0;
    for (dat, archive) in sound.archives() {
        for entry in archive.entries().flatten() {
            // There is only one of these, and everything depends on it.
            let is_region = RecordKind::of(dat, entry.id) == Some(RecordKind::Region);
            if !is_region && !random.random_bool(share) {
                continue;
            }
            let original = archive.read(&entry).unwrap();
            let mut payload = original.to_vec();
            for _ in 0..TRIES_TO_DECODE {
                let mut worse = payload.clone();
                damage(&mut worse, &mut random);
                if sound.decode(dat, entry.id, &worse).is_ok() {
                    payload = worse;
                }
            }
            damaged += usize::from(payload != *original);
            patch = patch.put_payload(dat, entry.id, payload);
        }
    }
    (patch.blocks(), damaged)
}

/// Every room of the sound town and dungeon, and beside every object in them.
fn places(sound: &CollisionBlocks) -> Vec<Position> {
    let mut places = Vec::new();
    for id in [TOWN, DUNGEON] {
        let landblock = sound.assets().landblock(id).unwrap();
        let middles =
            landblock.indoor_cells().map(|room| Position { cell: room.id, frame: Frame::at(room.bounds().centre()) });
        places.extend(middles);
        places.extend(landblock.all_fixtures().map(|fixture| fixture.position));
    }
    places
}

/// Gives the number of steps that were taken.
fn walk(blocks: &CollisionBlocks, places: &[Position]) -> usize {
    let mut physics = PhysicsWorld::default();
    let mut steps = 0;
    for (index, place) in places.iter().enumerate() {
        physics.centre_on(blocks, place.cell.landblock());
        let mut body = Body::new(Mover::HUMAN, *place);
        body.place(&physics, place);
        let stride = glam::Vec2::from_angle(index as f32).extend(0.0) * STRIDE;
        for _ in 0..2 * TICKS {
            steps += usize::from(body.tick(&physics, stride, TICK.as_secs_f32(), None).is_some_and(|swept| swept.ok));
            assert!(body.position.frame.origin.is_finite(), "from {place}, a body is at {}", body.position);
        }
    }
    for block in [TOWN, DUNGEON].into_iter().filter_map(|id| blocks.get(id)) {
        Outline::of_block(&block);
    }
    steps
}

/// Draws some runners and every model, with their effects, from outdoors, from the inn and from the dungeon.
fn draw(gpu: &Gpu, blocks: &Arc<CollisionBlocks>, models: &[DataId], seed: u64) {
    const SECONDS_A_WORLD: f64 = 1000.0;
    let assets = blocks.assets();
    let quality = Quality::SOFTWARE.reaching(Some(Radii { near: 1, far: 1 }));
    let mut renderer = Renderer::new(gpu, assets.clone(), Renderer::IMAGE_FORMAT, quality).unwrap();
    let mut effects = EffectSystem::new(assets.clone());
    let mut crowd = BenchmarkCrowd::new(blocks.clone(), 2);
    for (cell, eye) in [
        (TOWN.cell(0x19), Vec3::new(84.0, 7.0, 96.0)),
        (TOWN.cell(0x100), Vec3::new(87.0, 31.0, 95.5)),
        (DUNGEON.cell(0x100), Vec3::new(30.0, -32.0, 1.5)),
    ] {
        let ahead = Position { cell, frame: Frame::at(eye + Vec3::Y * 3.0) };
        let camera = Camera::new(&Position { cell, frame: Frame::at(eye) }, ahead.frame.origin);
        for _ in 0..TICKS {
            crowd.tick().1.count();
        }
        let mut snapshot = crowd.tick().0;
        snapshot.time = seed as f64 * SECONDS_A_WORLD;
        for runner in &mut snapshot.objects {
            runner.position = ahead;
        }
        for (number, model) in (0x9000_0000..).zip(models.iter().filter_map(|id| assets.model(*id))) {
            snapshot.objects.push(RenderObject { guid: Guid(number), ..RenderObject::standing(model, ahead) });
        }
        renderer.load(&Scene::around(camera, &snapshot.objects));
        for _ in 0..TICKS {
            renderer.advance(&mut effects, &snapshot, &camera, 0.2);
        }
        renderer.capture(&Scene::of(camera, &snapshot, &effects), PICTURE_SIZE).unwrap();
    }
}

#[test]
fn a_world_of_damaged_records_is_built_walked_and_drawn() {
    // The renderer carries on without its worker, so a panic there would go unseen.
    static HAS_WORKER_PANICKED: AtomicBool = AtomicBool::new(false);
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        HAS_WORKER_PANICKED.fetch_or(std::thread::current().name() == Some("scenery"), Ordering::Relaxed);
        usual_hook(panic);
    }));

    let sound = sandbox_blocks();
    let places = places(&sound);
    let ids = sound.assets().dats().archive(DatKind::Portal).unwrap().entries().flatten().map(|entry| entry.id);
    let models: Vec<DataId> = ids.filter(|id| RecordKind::by_range(*id) == Some(RecordKind::Setup)).collect();
    let worlds = std::env::var("ACDREAM_DAMAGED_WORLDS").map_or(USUAL_WORLDS, |count| count.parse().unwrap());
    let mut gpu = Gpu::headless().unwrap();
    let mut failed_seeds = Vec::new();
    let mut records = 0;
    let mut steps = 0;
    for seed in 0..worlds {
        let (blocks, damaged) = damaged_world(sound.assets().dats(), seed);
        records += damaged;
        let walked = catch_unwind(AssertUnwindSafe(|| steps += walk(&blocks, &places)));
        let drawn = catch_unwind(AssertUnwindSafe(|| draw(&gpu, &blocks, &models, seed)));
        if HAS_WORKER_PANICKED.swap(false, Ordering::Relaxed) || walked.is_err() || drawn.is_err() {
            failed_seeds.push(seed);
            // A device remembers its first error.
            gpu = Gpu::headless().unwrap();
        }
    }
    println!("{records} damaged records, and {steps} steps among them");
    assert!(failed_seeds.is_empty(), "the worlds of these seeds failed: {failed_seeds:?}");
    assert!(records > 300 * worlds as usize && steps > 300 * worlds as usize);
}
