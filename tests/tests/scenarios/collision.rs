//! Bodies against the ground, walls and each other.

use acdream_engine::dat::records::LandBlock;
use acdream_engine::land::Landblock;
use acdream_engine::physics::{Body, LiveObject, Mover, PhysicsWorld, Solidity};
use acdream_engine::sandbox::{DUNGEON, TOWN};
use acdream_engine::space::{Aabb, Frame, Guid, LandblockId, Position};
use acdream_tests::patch::{Patch, original};
use acdream_tests::simulation::sandbox_blocks;
use glam::{Vec2, Vec3};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

const TICK: f32 = 1.0 / 30.0;

fn town() -> PhysicsWorld {
    let mut physics = PhysicsWorld::default();
    physics.centre_on(&sandbox_blocks(), TOWN);
    physics
}

fn outdoors(at: Vec3) -> Position {
    Position { cell: TOWN.cell(1), frame: Frame::at(at) }.outdoors().unwrap()
}

fn standing(physics: &PhysicsWorld, position: Position) -> Body {
    let mut body = Body::new(Mover::HUMAN, position);
    assert!(body.place(physics, &position), "{position}");
    body
}

/// Each door to the outdoors: the middle of its sill, and the way out.
fn doors(landblock: &Landblock, building: usize) -> Vec<(Vec3, Vec3)> {
    let door = |(index, room): (usize, &acdream_engine::land::IndoorCell)| {
        let doorway = &room.portals[index];
        let bounds = Aabb::around(doorway.corners.iter().map(|corner| room.frame.to_global(*corner)));
        (bounds.centre().with_z(bounds.min.z), room.frame.orientation * doorway.plane.normal)
    };
    landblock.entrances(building).map(door).collect()
}

#[test]
fn every_building_is_entered_and_left_through_each_of_its_doors() {
    let physics = town();
    let landblock = physics.landblock(TOWN).unwrap();
    let all: Vec<_> = (0..landblock.buildings.len()).flat_map(|building| doors(landblock, building)).collect();
    assert_eq!(all.len(), 7);
    for (sill, out) in all {
        let mut body = standing(&physics, outdoors(sill + out * 2.0));
        for (way, ends_indoors) in [(-out, true), (out, false)] {
            for _ in 0..27 {
                body.tick(&physics, way * 4.0 * TICK, TICK, None);
            }
            assert_eq!(body.position.cell.is_indoors(), ends_indoors, "{}", body.position);
            assert!((body.position.frame.origin - sill).dot(way) > 1.2, "{}", body.position);
        }
    }
}

#[test]
fn in_a_dungeon_its_neighbours_are_not_loaded_and_in_a_house_they_are() {
    let next_door = LandBlock::id_of(LandblockId(DUNGEON.0 + 1));
    let terrain = LandBlock { id: next_door.untyped(), ..original(LandBlock::id_of(DUNGEON)) };
    let blocks = Patch::default().put(next_door.0, terrain).blocks();
    let mut physics = PhysicsWorld::default();
    let loaded = [TOWN.cell(0x100), DUNGEON.cell(0x100), DUNGEON.cell(1), DUNGEON.cell(0x100)].map(|cell| {
        physics.centre_on_cell(&blocks, cell);
        cell.landblock().surroundings(1).filter(|id| physics.landblock(*id).is_some()).count()
    });
    assert_eq!(loaded, [9, 1, 2, 1]);
}

#[test]
fn an_outdoor_location_inside_a_building_is_on_the_floor_of_its_room() {
    for start in ["42.19N, 33.61E", "0xA9B4001A [86.4 33.6 94]"] {
        let mut world = acdream_tests::simulation::Simulation::new(Some(start));
        world.join("ash");
        world.run(1.0);
        let position = world.players[0].position();
        assert!(position.cell == TOWN.cell(0x100) && position.frame.origin.z > 94.05, "{start}: {position}");
    }
}

/// What must hold after every tick, whatever the body does.
fn check(physics: &PhysicsWorld, before: &Position, body: &Body) {
    let position = body.position;
    let landblock = physics.landblock(position.cell.landblock()).unwrap();
    let centre = position.frame.origin + Vec3::Z * 0.475;
    assert!(
        centre.is_finite() && body.velocity.is_finite() && before.offset_to(&position).length() < 2.5,
        "{before} to {position}"
    );
    assert!(
        physics.has_room(&Mover::missile(0.25), &Position { frame: Frame::at(centre), ..position })
            || landblock.terrain.ground_at(centre).depth > 0.0,
        "in a solid at {position}"
    );
    match landblock.indoor_cell(position.cell) {
        Some(room) => assert!(room.contains(centre), "outside its room at {position}"),
        None => assert!(
            centre.z > landblock.terrain.height_at(centre) - 0.5
                && !landblock.indoor_cells().any(|room| room.contains(centre)),
            "{position}"
        ),
    }
    if before.cell.is_indoors() != position.cell.is_indoors() {
        let mut sills = (0..landblock.buildings.len()).flat_map(|building| doors(landblock, building));
        assert!(
            sills.any(|(sill, _)| sill.truncate().distance(centre.truncate()) < 1.0),
            "through a wall from {before} to {position}"
        );
    }
}

#[test]
fn no_wall_can_be_passed_from_any_side_at_any_speed() {
    let physics = town();
    for building in &physics.landblock(TOWN).unwrap().buildings {
        for (degrees, speed) in (0..360).step_by(3).zip([2.0, 7.0, 18.0].into_iter().cycle()) {
            let way = Vec2::from_angle((degrees as f32).to_radians()).extend(0.0);
            let mut body = standing(&physics, outdoors(building.shell.position.frame.origin - way * 10.0));
            for _ in 0..150 {
                let before = body.position;
                body.tick(&physics, way * speed * TICK, TICK, None);
                check(&physics, &before, &body);
            }
        }
    }
}

#[test]
fn a_random_walk_of_a_million_steps_stays_in_the_world_and_out_of_solids() {
    let blocks = sandbox_blocks();
    let mut physics = PhysicsWorld::default();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(4);
    let indoors = |cell, at: [f32; 3]| Position { cell, frame: Frame::at(at.into()) };
    let starts = [
        indoors(TOWN.cell(0x100), [86.0, 34.0, 94.2]),
        indoors(TOWN.cell(0x109), [111.3, 57.2, 94.2]),
        indoors(DUNGEON.cell(0x100), [30.0, -10.0, 0.1]),
        outdoors(Vec3::new(104.0, 30.0, 94.1)),
        outdoors(Vec3::new(190.0, 190.0, 130.0)),
        outdoors(Vec3::new(-60.0, 500.0, 200.0)),
        outdoors(Vec3::new(1000.0, -900.0, 150.0)),
    ];
    let mut cells = std::collections::BTreeSet::new();
    for start in starts.iter().cycle().take(200) {
        physics.centre_on(&blocks, start.cell.landblock());
        let mut body = standing(&physics, *start);
        let mut stride = Vec3::ZERO;
        for _ in 0..5000 {
            if random.random_ratio(1, 25) {
                stride =
                    Vec2::from_angle(random.random_range(0.0..6.3)).extend(0.0) * random.random_range(1.0..14.0) * TICK;
            }
            if body.contact_state.on_walkable && random.random_ratio(1, 90) {
                body.jump((stride / TICK).with_z(random.random_range(2.0..10.0)));
            }
            let before = body.position;
            body.tick(&physics, stride, TICK, None);
            if before.cell != body.position.cell {
                physics.centre_on(&blocks, body.position.cell.landblock());
                cells.insert(body.position.cell);
            }
            check(&physics, &before, &body);
        }
    }
    assert!(cells.iter().filter(|cell| cell.is_indoors()).count() >= 18 && cells.len() > 300, "{}", cells.len());
}

#[test]
fn a_step_allocates_nothing() {
    let physics = town();
    let mut body = standing(&physics, outdoors(Vec3::new(87.5, 27.0, 94.0)));
    let counted = allocation_counter::measure(|| {
        for tick in 0..2000 {
            if tick % 100 == 99 {
                body.jump(Vec3::Z * 4.0);
            }
            body.tick(&physics, Vec2::from_angle(1.57 + (tick / 60) as f32).extend(0.0) * 0.2, TICK, None);
        }
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn a_body_that_is_put_in_a_wall_or_a_well_is_stood_beside_it() {
    let physics = town();
    for at in [Vec3::new(80.0, 29.9, 94.0), Vec3::new(76.5, 21.0, 94.0)] {
        let body = standing(&physics, outdoors(at));
        assert!(physics.has_room(&body.mover, &body.position) && body.contact_state.on_walkable, "{}", body.position);
        assert!((0.3..2.1).contains(&body.position.frame.origin.distance(at)), "{}", body.position);
    }
}

#[test]
fn a_missile_flies_through_the_ethereal_and_stops_at_the_first_solid_thing() {
    let mut physics = town();
    let human = sandbox_blocks().assets().model(acdream_engine::dat::DataId(0x0200_0001)).unwrap();
    for (guid, y, solidity) in [(1, 10.0, Solidity::Ethereal), (2, 15.0, Solidity::Creature)] {
        physics.put(&LiveObject {
            killer_status: None,
            guid: Guid(guid),
            model: &human,
            position: outdoors(Vec3::new(80.0, y, 94.0)),
            scale: 1.0,
            pose: vec![],
            solidity,
        });
    }
    let fly = |physics: &PhysicsWorld| {
        physics.sweep(
            &Mover::missile(0.1),
            &outdoors(Vec3::new(80.0, 5.0, 95.3)),
            &Default::default(),
            Vec3::new(80.0, 45.0, 95.3),
        )
    };
    let at_creature = fly(&physics);
    assert!(
        at_creature.objects_hit[..] == [Guid(2)] && (14.3..14.43).contains(&at_creature.position.frame.origin.y),
        "{at_creature:?}"
    );
    physics.remove(Guid(2));
    let at_wall = fly(&physics);
    assert!(
        at_wall.collided_with_environment && (29.79..29.901).contains(&at_wall.position.frame.origin.y),
        "{at_wall:?}"
    );
}

#[test]
fn a_body_that_is_put_on_a_slope_can_go_straight_up_it() {
    let mut physics = PhysicsWorld::default();
    let slope = "0xA8B40012 [59 45.75 98.28]".parse::<acdream_engine::space::Location>().unwrap().position();
    physics.centre_on(&sandbox_blocks(), slope.cell.landblock());
    let [mut found, mut placed] = [(); 2].map(|()| Body::new(Mover::HUMAN, slope));
    found.find_contact(&physics);
    placed.place(&physics, &slope);
    for mut body in [found, placed] {
        body.tick(&physics, Vec3::X * 0.4, 1.0 / 30.0, None);
        assert!(body.position.frame.origin.x > 59.39);
    }
}
