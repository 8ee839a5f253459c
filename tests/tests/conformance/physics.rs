//! The physics against ACE's. The tolerances are those of the data's README, but no miss is allowed that is not named.
//!
//! We make all eight of the README's corrections to ACE, so where a case has a corrected result, only that will do.

use acdream_engine::land::{Diagonal, Fixture, FixtureKind};
use acdream_engine::physics::cases::{CaseRunner, Walk};
use acdream_engine::physics::{CollisionBlocks, PhysicsWorld, WALKABLE_Z};
use acdream_engine::space::{CellId, Frame, Guid, LandblockId, Position, Sphere};
use acdream_tests::corpus::{self, assert_at_most, items, number};
use glam::{Quat, Vec3};
use serde_json::{Value, from_value, to_value};
use std::collections::BTreeSet;

/// The ids of the transitions that we are known to miss. `docs/physics.md` says why.
const KNOWN_MISSES: [u32; 5] = [1403, 1456, 1665, 1857, 3461];

fn rig(blocks: &CollisionBlocks) -> CaseRunner<'_> {
    CaseRunner::new(blocks, &from_value(corpus::json("physics/world.json")).unwrap()).unwrap()
}

fn float(value: &Value) -> f32 {
    value.as_f64().unwrap() as f32
}

fn vector(value: &Value) -> Vec3 {
    from_value(value.clone()).unwrap()
}

fn landblock(value: &Value) -> LandblockId {
    LandblockId(number(value) as u16)
}

fn ids(value: &Value) -> BTreeSet<u32> {
    items(value).iter().map(number).collect()
}

fn cells(cells: &[CellId]) -> BTreeSet<u32> {
    cells.iter().map(|cell| cell.0).collect()
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn terrain() {
    let blocks = corpus::blocks("physics");
    let samples = corpus::json_lines("physics/terrain.jsonl");
    assert_eq!(samples.len(), 1331);
    for sample in samples {
        let terrain = blocks.assets().terrain(landblock(&sample["landblock"])).unwrap();
        let point = Vec3::new(float(&sample["x"]), float(&sample["y"]), 0.0);
        let cell = terrain.id.land_cell_at(point).unwrap();
        let ground = terrain.ground_at(point);
        let is_right = cell.0 == number(&sample["cell"])
            && (terrain.height_at(point) - float(&sample["z"])).abs() < 0.001
            && ground.plane.normal.abs_diff_eq(vector(&sample["normal"]), 0.001)
            && (ground.plane.d - float(&sample["d"])).abs() < 0.001
            && (terrain.diagonal(cell.square()) == Diagonal::SouthEastToNorthWest) == (sample["split"] == "nw_se")
            && sample["walkable"] == (ground.plane.normal.z >= WALKABLE_Z)
            && sample["cell_water"] == ground.water as u8
            && sample["block_water"] == terrain.water as u8
            && (ground.depth - float(&sample["water_depth"])).abs() < 0.001
            && sample["on_road"] == terrain.is_on_road(point);
        assert!(is_right, "{sample} but {ground:?}");
    }
}

fn check_fixture(physics: &PhysicsWorld, fixture: &Fixture, expected: &Value) -> Option<String> {
    let Position { cell, frame } = fixture.position;
    let [w, x, y, z] = from_value(expected["rot"].clone()).unwrap();
    let turn = Quat::from_xyzw(x, y, z, w);
    let shadows = physics.block(cell.landblock()).unwrap().shadows_of(fixture.id).unwrap();
    let is_right = fixture.model_id.0 == number(&expected["model"])
        && cell.0 == number(&expected["cell"])
        && frame.origin.abs_diff_eq(vector(&expected["pos"]), 0.001)
        && (frame.orientation.abs_diff_eq(turn, 0.001) || frame.orientation.abs_diff_eq(-turn, 0.001))
        && (fixture.scale - float(&expected["scale"])).abs() < 0.001
        && cells(shadows) == ids(expected.get("shadow_cells_corrected").unwrap_or(&expected["shadow_cells"]));
    (!is_right).then(|| format!("{expected} but {} {} {shadows:?}", fixture.position, fixture.scale))
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn scenery_statics_and_their_shadows() {
    let blocks = corpus::blocks("physics");
    let physics = rig(&blocks).physics_world;
    let world = corpus::json("physics/world.json");
    let mut failures = Vec::new();
    let mut grown = 0;
    for line in corpus::json_lines("physics/scenery.jsonl") {
        let fixtures = &physics.landblock(landblock(&line["landblock"])).unwrap().fixtures;
        let scenery: Vec<_> = fixtures.iter().filter(|fixture| fixture.kind == FixtureKind::Scenery).collect();
        assert_eq!(scenery.len(), items(&line["objects"]).len(), "{}", line["landblock"]);
        failures.extend(scenery.iter().zip(items(&line["objects"])).filter_map(|(a, b)| check_fixture(&physics, a, b)));
        grown += scenery.len();
    }
    for expected in items(&world["statics"]) {
        let fixtures = &physics.landblock(CellId(number(&expected["cell"])).landblock()).unwrap().fixtures;
        let is_there = |fixture: &&Fixture| fixture.position.frame.origin.abs_diff_eq(vector(&expected["pos"]), 0.001);
        failures.extend(check_fixture(&physics, fixtures.iter().find(is_there).unwrap(), expected));
    }
    for object in items(&world["live_objects"]) {
        assert_eq!(cells(physics.shadows_of(Guid(number(&object["id"])))), ids(&object["shadow_cells"]), "{object}");
    }
    assert_at_most(0, &failures);
    assert_eq!(grown, 511);
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn cell_look_ups() {
    let blocks = corpus::blocks("physics");
    let physics = rig(&blocks).physics_world;
    let samples = corpus::json_lines("physics/cells.jsonl");
    assert_eq!(samples.len(), 1339);
    let failures = samples.iter().filter_map(|sample| {
        let cell = CellId(number(&sample["from_cell"]));
        let point = vector(&sample["point"]);
        let located = physics.locate(&Position { cell, frame: Frame::at(point) }, Vec3::ZERO);
        let touched = physics.touched_cells(cell, Sphere::new(point, 0.48));
        let is_right = to_value(located.map(|position| position.cell)).unwrap() == sample["cell"]
            && located.is_none_or(|position| position.frame.origin.abs_diff_eq(vector(&sample["pos"]), 0.001))
            && cells(&touched.cells) == ids(&sample["touched"])
            && to_value(touched.holder).unwrap() == sample["holder"];
        (!is_right).then(|| format!("{sample} but {located:?} {touched:?}"))
    });
    assert_at_most(0, &failures.collect::<Vec<_>>());
}

/// Whether ACE ends the case in a cell that does not hold the mover, so that its cell is not compared.
fn has_cell_lag(case: &Value) -> bool {
    items(&case["odd"]).contains(&"cell_lag".into())
}

/// The first field in which a sweep's result differs.
fn difference(ours: &Value, theirs: &Value, has_cell_lag: bool) -> Option<&'static str> {
    let is_close = |a: &Value, b: &Value, tolerance| match (a.is_null(), b.is_null()) {
        (false, false) => vector(a).abs_diff_eq(vector(b), tolerance),
        (a, b) => a == b,
    };
    let height = |out: &Value| {
        let plane = &out["contact_plane"];
        if plane.is_null() { 0.0 } else { vector(&plane["n"]).dot(vector(&out["pos"])) + float(&plane["d"]) }
    };
    let is_same = |key: &str| match key {
        "cell" if has_cell_lag => true,
        "pos" => is_close(&ours[key], &theirs[key], 0.001),
        "sliding_normal" | "collision_normal" => is_close(&ours[key], &theirs[key], 0.002),
        "objects_hit" if ours["ok"] == true => ids(&ours[key]) == ids(&theirs[key]),
        "contact_plane" => {
            is_close(&ours[key]["n"], &theirs[key]["n"], 0.002)
                && ours[key]["water"] == theirs[key]["water"]
                && (height(theirs).abs() > 1.0 || (height(ours) - height(theirs)).abs() <= 0.002)
        }
        _ => ours[key] == theirs[key],
    };
    let keys = ["ok", "pos", "cell", "contact_plane", "on_walkable", "sliding_normal", "collision_normal"];
    let more = ["collided_with_environment", "objects_hit", "stationary_fall", "velocity_killed"];
    keys.into_iter().chain(more).find(|key| !is_same(key))
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn transitions() {
    let blocks = corpus::blocks("physics");
    let mut rig = rig(&blocks);
    let mut cases = corpus::json_lines("physics/transitions.jsonl");
    cases.retain(|case| case["fragile"] == false);
    assert_eq!(cases.len(), 4586);
    assert_eq!(cases.iter().filter(|case| case.get("out_corrected").is_some()).count(), 262);
    let mut missed = Vec::new();
    for case in &cases {
        let input = from_value(case["in"].clone()).unwrap();
        let ours = to_value(rig.sweep(&input, None).unwrap()).unwrap();
        let traced = rig.sweep(&input, Some(&mut Default::default())).unwrap();
        assert_eq!(to_value(traced).unwrap(), ours, "tracing changed a result");
        let expected = case.get("out_corrected").unwrap_or(&case["out"]);
        if let Some(key) = difference(&ours, expected, has_cell_lag(case)) {
            println!("{} {}: {key} is {}, not {}", case["id"], case["scenario"], ours[key], expected[key]);
            missed.push(number(&case["id"]));
        }
    }
    assert_eq!(missed, KNOWN_MISSES);
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn walks() {
    let blocks = corpus::blocks("physics");
    let mut rig = rig(&blocks);
    let cases = corpus::json_lines("physics/walks.jsonl");
    assert_eq!(cases.len(), 151);
    assert_eq!(cases.iter().filter(|case| case.get("ticks_corrected").is_some()).count(), 8);
    let mut misses = Vec::new();
    for case in &cases {
        let walk: Walk = from_value(case.clone()).unwrap();
        let ours = to_value(rig.walk(&walk).unwrap()).unwrap();
        let suffix = if case.get("ticks_corrected").is_some() { "_corrected" } else { "" };
        let stable_ticks = number(&case[format!("stable_ticks{suffix}")]) as usize;
        let expected = &items(&case[format!("ticks{suffix}")])[..stable_ticks];
        // A row is the cell, and then seven numbers.
        let is_same = |tick: &usize| {
            let is_close = |column| (float(&ours[tick][column]) - float(&expected[*tick][column])).abs() <= 0.01;
            (has_cell_lag(case) || ours[tick][0] == expected[*tick][0]) && (1..8_usize).all(is_close)
        };
        if let Some(tick) = (0..stable_ticks).find(|tick| !is_same(tick)) {
            misses.push(format!("{} at tick {tick}: {}, not {}", walk.name, ours[tick], expected[tick]));
        }
    }
    assert_at_most(0, &misses);
}
