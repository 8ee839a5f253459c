//! Where the server puts its creatures and objects when it runs on the sandbox's own dats.

use super::actor::{Actor, Role};
use super::item::Item;
use super::weenie::Weenie;
use crate::motion::{Controls, InterpretedMotion};
use crate::sandbox::content::{
    self, ARCH, CRYPT_ENTRY, CRYPT_EXIT, DUNGEON, STREET_HEIGHT, STREET_Y, STRESS_TOWN, TOWN,
};
use crate::space::{CellId, Frame, Guid, LandblockId, Position};
use glam::Vec3;

/// The first id that ACE would give an object of the town's landblock.
const FIRST: u32 = 0x7A9B_4000;
const PATROL: [[f32; 2]; 4] = [[95.0, 22.0], [95.0, 70.0], [97.5, 70.0], [97.5, 22.0]];

fn indoors(landblock: LandblockId, room: u16, at: impl Into<Vec3>, heading: f32) -> Position {
    Position { cell: landblock.cell(CellId::FIRST_INDOORS + room), frame: Frame::facing(at.into(), heading) }
}

pub(super) fn in_town([x, y]: [f32; 2], heading: f32) -> Position {
    let at = Vec3::new(x, y, ARCH.z + 0.005);
    Position { cell: TOWN.land_cell_at(at).unwrap_or_default(), frame: Frame::facing(at, heading) }
}

pub(super) fn crypt_entrance() -> Position {
    indoors(DUNGEON, 0, CRYPT_ENTRY, 0.0)
}

pub(super) fn town_entrance() -> Position {
    in_town([ARCH.x - 2.0, ARCH.y - 5.0], 200.0)
}

/// A place on the moor, so many metres from where its portal leads. It is on the road west of the town.
fn on_the_moor([east, north]: [f32; 2], heading: f32) -> Position {
    const ENTRANCE: Vec3 = Vec3::new(-300.0, 48.0, ARCH.z);
    Position { frame: Frame::facing(ENTRANCE + Vec3::new(east, north, 0.0), heading), ..town_entrance() }
}

/// Its height is that of the ground only once the server has put it there.
pub(super) fn moor_entrance() -> Position {
    on_the_moor([0.0, 0.0], 270.0)
}

/// What is added to the world for veterans. No monster notices one who stays by the portal.
pub(super) fn for_veterans() -> Vec<Actor> {
    const FIRST_FOR_VETERANS: u32 = FIRST + 0x100;
    let placements = [
        ("broker", in_town([79.0, 12.5], 135.0)),
        ("archmage", in_town([89.5, 13.0], 225.0)),
        ("strongbox", in_town([80.5, 16.0], 160.0)),
        ("portalmoor", in_town([92.0, 3.0], 290.0)),
        ("portaltown", on_the_moor([6.0, 0.0], 270.0)),
        ("hound", on_the_moor([-22.0, 2.0], 80.0)),
        ("wasp", on_the_moor([-27.0, -9.0], 40.0)),
        ("reaver", on_the_moor([-42.0, 4.0], 100.0)),
        ("hound", on_the_moor([-50.0, -10.0], 10.0)),
        ("wasp", on_the_moor([-58.0, 11.0], 150.0)),
        ("hound", on_the_moor([-68.0, -2.0], 200.0)),
        ("hound", on_the_moor([-72.0, 3.0], 120.0)),
        ("wasp", on_the_moor([-86.0, -8.0], 60.0)),
        ("reaver", on_the_moor([-94.0, 2.0], 90.0)),
    ];
    let spawn = |(guid, (class_name, position))| Actor::spawn(Guid(guid), Weenie::known(class_name), position);
    (FIRST_FOR_VETERANS..).zip(placements).map(spawn).collect()
}

pub(super) fn all() -> Vec<Actor> {
    // The cottage at the town's north end has the door, and the chest behind it.
    let placements = [
        ("innkeeper", indoors(TOWN, 0, [84.6, 38.7, 94.105], 180.0)),
        ("watchman", in_town(PATROL[0], 0.0)),
        ("portalcrypt", in_town([ARCH.x, ARCH.y], 20.0)),
        ("portaltown", indoors(DUNGEON, 0, CRYPT_EXIT, 0.0)),
        ("door", indoors(TOWN, 0x14, [104.85, 84.0, 94.1], 90.0)),
        ("chest", indoors(TOWN, 0x13, [110.5, 85.0, 94.1], 90.0)),
        ("robber", indoors(DUNGEON, 2, [24.5, -9.0, 0.005], 200.0)),
        ("robber", indoors(DUNGEON, 2, [34.0, -3.5, 0.005], 200.0)),
        ("robber", indoors(DUNGEON, 4, [46.0, -9.0, 0.005], 200.0)),
        ("smith", in_town([73.0, 13.0], 110.0)),
        ("warden", in_town([72.0, 17.0], 120.0)),
        ("lifestone", in_town([75.0, 5.0], 0.0)),
    ];
    let spawn = |(guid, (class_name, position))| {
        let mut actor = Actor::spawn(Guid(guid), Weenie::known(class_name), position);
        if class_name == "watchman" {
            let walk = InterpretedMotion::of(Controls { forward: 1, walk: true, ..Controls::default() }, 1.0);
            let route = PATROL.map(|point| in_town(point, 0.0).frame.origin).into();
            actor.role = Role::Patrol { route, next: 0, gait: InterpretedMotion { rate: 0.5, ..walk } };
        }
        actor
    };
    (FIRST..).zip(placements).map(spawn).chain(town_life()).collect()
}

/// One of the benchmark's crowd, in clothes of its own. It runs up one lane of the street and down the next, and
/// keeps out of the middle. Every fourth carries a torch.
pub(super) fn runner(number: u32, count: u32) -> Actor {
    const FIRST_RUNNER: u32 = 0x7DA5_0000;
    const CIRCUITS: u32 = 8;
    // All are near enough to the town's entry for the server to describe them.
    const ENDS: [f32; 2] = [10.0, 100.0];
    const LANE_WIDTH: f32 = 1.7;
    let circuit = number % CIRCUITS;
    let side = if circuit.is_multiple_of(2) { 1.0 } else { -1.0 };
    let [out, back] = [1, 2].map(|lane| STREET_Y + side * LANE_WIDTH * (circuit / 2 * 2 + lane) as f32);
    let corners = [[ENDS[0], out], [ENDS[1], out], [ENDS[1], back], [ENDS[0], back]];
    let route = corners.map(|[x, y]| Vec3::new(x, y, STREET_HEIGHT + 0.005));
    let lengths_run = 2.0 * number as f32 / count as f32;
    let from = 2 * lengths_run as usize;
    let at = route[from].lerp(route[from + 1], lengths_run.fract());
    let position = Position { cell: STRESS_TOWN.land_cell_at(at).unwrap_or_default(), frame: Frame::at(at) };
    let mut runner = Actor::spawn(Guid(FIRST_RUNNER + number), Weenie::known("watchman"), position).named("Runner");
    runner.description.object_description = content::outfit(number);
    if number.is_multiple_of(4) {
        for item in &mut runner.items {
            *item = Item { is_wielded: true, ..Item::new(item.guid, Weenie::known("torch")) };
        }
    }
    let gait = InterpretedMotion::of(Controls { forward: 1, ..Controls::default() }, 1.0);
    Actor { role: Role::Patrol { route: route.into(), next: from + 1, gait }, ..runner }
}

/// Above the ids of the town's other objects.
const FIRST_OF_TOWN_LIFE: u32 = 0x7A9B_4E00;
pub(super) const SIGN: Guid = Guid(FIRST_OF_TOWN_LIFE);

/// The house's sign, the chess board, the barber and the herald.
fn town_life() -> impl Iterator<Item = Actor> {
    let placements = [
        ("slumlord", in_town([113.0, 25.0], 270.0)),
        ("chessboard", in_town([56.0, 5.0], 0.0)),
        ("barber", in_town([59.0, 15.0], 100.0)),
        ("herald", in_town([60.0, 9.0], 90.0)),
    ];
    (FIRST_OF_TOWN_LIFE..)
        .zip(placements)
        .map(|(guid, (class_name, position))| Actor::spawn(Guid(guid), Weenie::known(class_name), position))
}
