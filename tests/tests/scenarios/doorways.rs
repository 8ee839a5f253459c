//! Which openings count as doorways, what is blamed for a blocked one, and a cellar of the shape that retail's have.

use acdream_engine::dat::records::{EnvCell, StaticObject};
use acdream_engine::dat::{DataId, Id};
use acdream_engine::driver::Settings;
use acdream_engine::nav::Goal;
use acdream_engine::physics::{Body, DoorwaySurvey, Mover, PhysicsWorld};
use acdream_engine::sandbox::{DUNGEON, TOWN};
use acdream_engine::space::{Frame, Location, Position};
use acdream_tests::bots::Rig;
use acdream_tests::patch::Patch;
use acdream_tests::rooms::{Room, cell_of, dungeon_of};
use glam::Vec3;

const CRATE: DataId = DataId(0x0200_0017);
const TICK: f32 = 1.0 / 30.0;

fn crate_at(origin: [f32; 3]) -> StaticObject {
    StaticObject { id: CRATE, frame: Frame::at(origin.into()) }
}

/// How many doorways the rooms have, and a line for each blocked one.
fn survey(rooms: &[Room]) -> (usize, Vec<String>) {
    let survey = DoorwaySurvey::of_each(&dungeon_of(rooms, true), &[DUNGEON]).remove(0);
    (survey.tried.unwrap(), survey.blocked.iter().map(|(doorway, why)| format!("{doorway}: {why}")).collect())
}

/// Two rooms, and last an opening in the wall between them, from `sill` to `lintel`.
fn two_rooms(width: f32, sill: f32, lintel: f32) -> [Room; 3] {
    [
        Room::new([0.0, 0.0, 0.0], [10.0, 5.0, 5.0]),
        Room::new([0.0, 5.25, 0.0], [10.0, 10.0, 5.0]),
        Room::new([2.0, 5.0, sill], [2.0 + width, 5.25, lintel]),
    ]
}

/// A room, a hatch as thick as its floor, and a cellar. The stairs slope by 45 degrees, down to the north from a landing.
fn cellar(has_stairs: bool) -> [Room; 3] {
    let mut cellar = Room::new([0.0, 0.0, -3.5], [6.0, 12.0, -0.25]);
    let mut hatch = Room::new([0.0, 3.0, -0.25], [1.75, 8.0, 0.0]);
    if has_stairs {
        let slope = |[y0, z0]: [f32; 2], [y1, z1]: [f32; 2]| {
            [Vec3::new(0.0, y0, z0), Vec3::new(1.75, y0, z0), Vec3::new(1.75, y1, z1), Vec3::new(0.0, y1, z1)]
        };
        hatch.polygons = vec![slope([3.0, 0.0], [4.0, 0.0]), slope([4.0, 0.0], [4.25, -0.25])];
        cellar.polygons = vec![slope([4.25, -0.25], [7.5, -3.5])];
    }
    [Room::new([0.0, 0.0, 0.0], [6.0, 8.0, 3.0]), hatch, cellar]
}

#[test]
fn a_door_is_tried_and_a_window_a_slit_a_crawlway_or_a_hatch_is_not() {
    assert_eq!(survey(&two_rooms(1.1, 0.0, 2.0)), (2, vec![]));
    assert_eq!(survey(&two_rooms(1.5, 0.4, 3.0)), (2, vec![]));
    for rooms in [two_rooms(2.0, 1.0, 4.0), two_rooms(0.8, 0.0, 3.0), two_rooms(2.0, 0.0, 1.5), cellar(false)] {
        assert_eq!(survey(&rooms), (0, vec![]));
    }
}

#[test]
fn a_crate_blocks_a_narrow_doorway_however_high_and_not_a_wide_one() {
    for (width, lintel, blocked_sides) in [(1.5, 2.4, 2), (1.5, 4.5, 2), (4.0, 2.4, 0)] {
        let mut rooms = two_rooms(width, 0.0, lintel);
        rooms[2].objects.push(crate_at([2.0 + width / 2.0, 5.1, 0.0]));
        let (tried, blocked) = survey(&rooms);
        assert_eq!((tried, blocked.len()), (2, blocked_sides), "{width} by {lintel}: {blocked:?}");
        let name = format!("doorway {} ", cell_of(2));
        assert!(blocked.iter().all(|line| line.starts_with(&name) && line.contains("model 0x02000017")), "{blocked:?}");
    }
}

#[test]
fn a_polygon_across_a_doorway_is_named() {
    let mut rooms = two_rooms(1.5, 0.0, 2.4);
    rooms[2].polygons.push([[2.0, 0.0], [3.5, 0.0], [3.5, 2.4], [2.0, 2.4]].map(|[x, z]| Vec3::new(x, 5.1, z)));
    let (_, blocked) = survey(&rooms);
    let culprit = format!("in the way is polygon 0 of cell {}", cell_of(2));
    assert!(blocked.len() == 2 && blocked.iter().all(|line| line.ends_with(&culprit)), "{blocked:?}");
}

#[test]
fn stairs_through_a_floor_are_tried() {
    assert_eq!(survey(&cellar(true)), (2, vec![]));
    let mut rooms = cellar(true);
    rooms[1].objects.push(crate_at([0.9, 4.6, -0.1]));
    let (_, blocked) = survey(&rooms);
    assert!(!blocked.is_empty() && blocked.iter().all(|line| line.contains("model 0x02000017")), "{blocked:?}");
}

#[test]
fn stairs_of_level_treads_through_a_floor_are_tried() {
    const RISE: f32 = 0.35;
    const GOING: f32 = 0.4;
    let mut rooms = cellar(false);
    for step in 0..10 {
        let back = 3.4 + GOING * step as f32;
        let top = -RISE * step as f32;
        let across = |[y0, z0]: [f32; 2], [y1, z1]: [f32; 2]| {
            [Vec3::new(0.0, y0, z0), Vec3::new(1.75, y0, z0), Vec3::new(1.75, y1, z1), Vec3::new(0.0, y1, z1)]
        };
        let tread = across([back - GOING, top], [back, top]);
        let riser = across([back, top], [back, top - RISE]);
        for room in &mut rooms[1..] {
            room.polygons.extend([tread, riser]);
        }
    }
    assert_eq!(survey(&rooms), (2, vec![]));
    rooms[1].objects.push(crate_at([0.9, 3.9, -0.2]));
    let (_, blocked) = survey(&rooms);
    assert!(!blocked.is_empty() && blocked.iter().all(|line| line.contains("model 0x02000017")), "{blocked:?}");
}

#[test]
fn a_cellar_is_walked_down_to_and_up_from_at_any_speed_through_the_thin_cell_of_its_hatch() {
    let mut physics = PhysicsWorld::default();
    physics.centre_on(&dungeon_of(&cellar(true), true), DUNGEON);
    for speed in [1.5, 3.12, 4.0, 7.0, 12.0] {
        let start = Position { cell: cell_of(0), frame: Frame::at(Vec3::new(0.9, 1.0, 0.1)) };
        let mut body = Body::new(Mover::HUMAN, start);
        assert!(body.place(&physics, &start));
        for (way, end, floor) in [(Vec3::Y, cell_of(2), -3.5), (Vec3::NEG_Y, cell_of(0), 0.0)] {
            for _ in 0..(16.0 / speed / TICK) as u32 {
                body.tick(&physics, way * speed * TICK, TICK, None);
                assert!(body.contact_state.on_walkable, "in the air at {} and {speed} m/s", body.position);
            }
            let is_on_floor = (body.position.frame.origin.z - floor).abs() < 0.01;
            assert!(body.position.cell == end && is_on_floor, "{} at {speed} m/s", body.position);
        }
    }
}

#[test]
fn a_walk_to_a_blocked_bedroom_blames_the_crate_and_not_a_wall() {
    let block = |doorway: &mut EnvCell| doorway.static_objects = Some(vec![crate_at([80.0, 33.8, 94.1])]);
    let mut rig = Rig::new(Patch::default().change(Id::new(TOWN.cell(0x104).0), block).blocks(), Settings::default());
    let bot = rig.add_bot("birch");
    let bedroom = Position { cell: TOWN.cell(0x101), frame: Frame::at(Vec3::new(79.2, 32.0, 94.105)) };
    let walk = async {
        bot.in_world().await?;
        bot.walk(Goal::place(Location::Exact(bedroom), 0.3).with_detour(20.0)).await
    };
    let reason = rig.run(walk).unwrap_err().to_string();
    assert!(reason.contains("model 0x02000017") && reason.contains("in doorway 0xA9B40104"), "{reason}");
}

/// A tree's index has 64 bits, which the polygons of a larger tree share.
#[test]
fn a_hundred_polygons_out_of_reach_change_no_step() {
    let path = |extra_polygons: u8| {
        let mut rooms = cellar(true);
        let tile = |x: u8| {
            [Vec3::ZERO, Vec3::X, Vec3::new(1.0, 1.0, 0.0), Vec3::Y]
                .map(|corner| corner + Vec3::new(x.into(), 0.0, 9.0))
        };
        for room in &mut rooms {
            room.polygons.extend((0..extra_polygons).map(tile));
        }
        let mut physics = PhysicsWorld::default();
        physics.centre_on(&dungeon_of(&rooms, true), DUNGEON);
        let mut body =
            Body::new(Mover::HUMAN, Position { cell: cell_of(0), frame: Frame::at(Vec3::new(0.9, 1.0, 0.5)) });
        let mut positions = Vec::new();
        for stride in [Vec3::new(-0.02, 0.2, 0.0), Vec3::new(-0.02, -0.2, 0.0)] {
            for _ in 0..80 {
                body.tick(&physics, stride, TICK, None);
                positions.push(body.position);
            }
        }
        positions
    };
    let plain = path(0);
    assert!(plain.iter().any(|position| position.cell == cell_of(2)));
    assert_eq!(path(100), plain);
}
