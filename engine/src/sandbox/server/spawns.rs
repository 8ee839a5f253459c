//! Where the server puts its creatures and objects when it runs on the sandbox's own dats.

use super::actor::{Actor, Role};
use super::weenie::Weenie;
use crate::sandbox::content::{ARCH, CRYPT_ENTRY, CRYPT_EXIT, DUNGEON, TOWN};
use crate::space::{CellId, Frame, Guid, LandblockId, Position};
use glam::Vec3;

/// The first id that ACE would give an object of the town's landblock.
const FIRST: u32 = 0x7A9B_4000;
const PATROL: [[f32; 2]; 4] = [[95.0, 22.0], [95.0, 70.0], [97.5, 70.0], [97.5, 22.0]];

fn indoors(landblock: LandblockId, room: u16, at: impl Into<Vec3>, heading: f32) -> Position {
    Position { cell: landblock.cell(CellId::FIRST_INDOORS + room), frame: Frame::facing(at.into(), heading) }
}

fn in_town([x, y]: [f32; 2], heading: f32) -> Position {
    let at = Vec3::new(x, y, ARCH.z + 0.005);
    Position { cell: TOWN.land_cell_at(at).unwrap_or_default(), frame: Frame::facing(at, heading) }
}

pub(super) fn crypt_entrance() -> Position {
    indoors(DUNGEON, 0, CRYPT_ENTRY, 0.0)
}

pub(super) fn town_entrance() -> Position {
    in_town([ARCH.x - 2.0, ARCH.y - 5.0], 200.0)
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
            actor.role = Role::Patrol { route: PATROL.map(|point| in_town(point, 0.0).frame.origin).into(), next: 0 };
        }
        actor
    };
    (FIRST..).zip(placements).map(spawn).collect()
}
