//! The creatures and objects that the server spawns when it runs on the sandbox's own dats.

use super::actor::{Actor, Role, weenie};
use crate::dat::records::ItemType;
use crate::net::messages::ObjectDescriptionFlag;
use crate::sandbox::content::{self, ARCH, CRYPT_ENTRY, CRYPT_EXIT, DOOR_MOTIONS, DUNGEON, ObjectModel, Prop, TOWN};
use crate::space::{CellId, Frame, Guid, LandblockId, Position};
use glam::Vec3;

/// The first id that ACE would give an object of the town's landblock.
const FIRST: u32 = 0x7A9B_4000;
pub(super) const CHEST: Guid = Guid(FIRST + 5);

fn indoors(landblock: LandblockId, room: u16, at: impl Into<Vec3>, heading: f32) -> Position {
    Position { cell: landblock.cell(CellId::FIRST_INDOORS + room), frame: Frame::facing(at.into(), heading) }
}

fn in_town(at: Vec3, heading: f32) -> Position {
    Position {
        cell: TOWN.land_cell_at(at).unwrap_or_default(),
        frame: Frame::facing(at.with_z(ARCH.z + 0.005), heading),
    }
}

pub(super) fn all() -> Vec<Actor> {
    let guid = |index| Guid(FIRST + index);
    let person =
        |index, name, role, position| Actor::human(guid(index), name, role, position, content::dyes(guid(index).0));
    let portal = |index, name, position, leads_to| {
        let weenie = weenie(name, ItemType::PORTAL, ObjectDescriptionFlag::PORTAL | ObjectDescriptionFlag::STUCK);
        Actor::fixture(guid(index), weenie, Prop::Portal.id(), Role::Portal { leads_to }, position)
    };
    let bandit =
        |index, room, at| person(index, "Grave Robber", Role::Monster { wounds: 0 }, indoors(DUNGEON, room, at, 200.0));
    let route = [[95.0, 22.0], [95.0, 70.0], [97.5, 70.0], [97.5, 22.0]].map(|[x, y]| Vec3::new(x, y, ARCH.z + 0.005));

    // The cottage at the town's north end has the door, and the chest behind it.
    let door = weenie("Door", ItemType::MISC, ObjectDescriptionFlag::DOOR | ObjectDescriptionFlag::STUCK);
    let mut door = Actor::fixture(
        guid(4),
        door,
        ObjectModel::Door.id(),
        Role::Door,
        indoors(TOWN, 0x14, [104.85, 84.0, 94.1], 90.0),
    );
    door.description.physics_description.motion_id = Some(DOOR_MOTIONS);
    let chest = weenie("Chest", ItemType::CONTAINER, ObjectDescriptionFlag::OPENABLE | ObjectDescriptionFlag::STUCK);
    let lifestone =
        weenie("Lifestone", ItemType::LIFE_STONE, ObjectDescriptionFlag::LIFE_STONE | ObjectDescriptionFlag::STUCK);
    let mut watchman = person(1, "Watchman", Role::Patrol { route: route.into(), next: 0 }, in_town(route[0], 0.0));
    watchman.description.object_description = content::armoured(content::dyes(guid(1).0));
    vec![
        person(0, "Innkeeper", Role::Npc, indoors(TOWN, 0, [84.6, 38.7, 94.105], 180.0)),
        watchman.armed(),
        portal(2, "Portal to the Crypt", in_town(ARCH, 20.0), indoors(DUNGEON, 0, CRYPT_ENTRY, 0.0)),
        portal(
            3,
            "Portal to the Town",
            indoors(DUNGEON, 0, CRYPT_EXIT, 0.0),
            in_town(ARCH - Vec3::new(2.0, 5.0, 0.0), 200.0),
        ),
        door,
        Actor::fixture(
            CHEST,
            chest,
            ObjectModel::Chest.id(),
            Role::Container,
            indoors(TOWN, 0x13, [110.5, 85.0, 94.1], 90.0),
        ),
        bandit(6, 2, [24.5, -9.0, 0.005]),
        bandit(7, 2, [34.0, -3.5, 0.005]),
        bandit(8, 4, [46.0, -9.0, 0.005]),
        person(9, "Smith", Role::Vendor, in_town(Vec3::new(73.0, 13.0, 0.0), 110.0)),
        person(10, "Warden", Role::Warden, in_town(Vec3::new(72.0, 17.0, 0.0), 120.0)),
        Actor::fixture(
            guid(11),
            lifestone,
            ObjectModel::Lifestone.id(),
            Role::Lifestone,
            in_town(Vec3::new(75.0, 5.0, 0.0), 0.0),
        ),
    ]
}
