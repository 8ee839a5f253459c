//! Where everything stands: the town at the crossroads, and the crypt that its portal leads to.

use super::architecture::{Interior, Space};
use super::buildings::Design;
use super::catalog::Catalog;
use super::objects::ObjectModel;
use super::paints::Paint;
use super::props::Prop;
use super::shape::between;
use super::{buildings, nature};
use crate::dat::records::{BuildingInfo, LandBlockInfo, StaticObject};
use crate::space::{CellId, Frame, Guid, LandblockId, Position};
use glam::Vec3;

/// Where retail has Holtburg.
pub const TOWN: LandblockId = LandblockId(0xA9B4);
pub const DUNGEON: LandblockId = LandblockId(0x0125);
pub(super) const TOWN_HEIGHT: f32 = 94.0;
/// The house that owns the land cell east of where players begin. It is not there until someone asks for it.
pub(in crate::sandbox) const HOUSE: Guid = Guid(0x7A9B_4F00);
pub(in crate::sandbox) const HOUSE_PLOT: Position = Position {
    cell: CellId(0xA9B4_0021),
    frame: Frame { origin: Vec3::new(108.0, 12.0, TOWN_HEIGHT), orientation: glam::Quat::IDENTITY },
};

/// Where the portal's arch stands in the town.
pub(in crate::sandbox) const ARCH: Vec3 = Vec3::new(106.0, 33.0, TOWN_HEIGHT);
/// Where the portal leads, in the dungeon's first cell.
pub(in crate::sandbox) const CRYPT_ENTRY: Vec3 = Vec3::new(30.0, -29.0, 0.005);
pub(in crate::sandbox) const CRYPT_EXIT: Vec3 = Vec3::new(30.0, -34.0, 0.0);

/// Returns the designs of its buildings.
pub(super) fn add(catalog: &mut Catalog) -> [Design; 3] {
    let designs = add_town(catalog);
    add_crypt(catalog);
    designs
}

/// A building collides only in the land cell that holds its origin, so each stands well inside one.
fn add_town(catalog: &mut Catalog) -> [Design; 3] {
    let inn = buildings::inn(catalog);
    let cottage = buildings::cottage(catalog);
    let house = buildings::house(catalog);
    let on_ground = |[x, y]: [f32; 2], heading| Frame::facing(Vec3::new(x, y, TOWN_HEIGHT), heading);
    let sites = [
        (&inn, [83.0, 35.0], 0.0),
        (&cottage, [62.0, 33.0], 340.0),
        (&house, [108.0, 60.0], 0.0),
        (&cottage, [130.0, 35.0], 37.0),
        (&cottage, [84.0, 62.0], 270.0),
        (&cottage, [108.0, 84.0], 90.0),
    ];
    let mut next = CellId::FIRST_INDOORS;
    let buildings = sites.map(|(design, site, heading)| {
        let frame = on_ground(site, heading);
        let portals = design.interior.build(catalog, TOWN.cell(next), frame);
        next += design.interior.cell_count();
        BuildingInfo { model_id: design.shell, frame, num_leaves: 1, portals }
    });

    let props = [
        (Prop::Arch, [ARCH.x, ARCH.y], 20.0),
        (Prop::Well, [76.5, 21.0], 20.0),
        (Prop::Barrel, [90.8, 30.8], 0.0),
        (Prop::Barrel, [90.9, 31.8], 50.0),
        (Prop::Crate, [77.0, 29.2], 12.0),
        (Prop::Bench, [82.0, 29.5], 0.0),
        (Prop::Lamp, [91.5, 24.0], 0.0),
        (Prop::Lamp, [100.5, 43.5], 0.0),
        (Prop::Lamp, [91.5, 53.0], 0.0),
    ];
    let fences = (0..4).map(|index| (Prop::Fence, [55.0 + 4.0 * index as f32, 22.0], 0.0));
    let fences = fences.chain((0..3).map(|index| (Prop::Fence, [101.5, 12.0 + 4.0 * index as f32], 90.0)));
    let props = props.into_iter().chain(fences).map(|(prop, [x, y], heading)| prop.at([x, y, TOWN_HEIGHT], heading));
    let oaks = [[70.5, 42.0], [115.0, 41.0], [50.0, 27.0], [119.0, 19.0], [73.0, 58.0], [124.0, 62.0], [86.0, 80.0]];
    let oaks = oaks.map(|site| StaticObject { id: nature::OAK.untyped(), frame: on_ground(site, site[0] * 37.0) });
    let pots =
        sites.iter().filter(|(design, ..)| design.shell == cottage.shell).map(|(_, site, heading)| StaticObject {
            id: ObjectModel::ChimneyPot.id().untyped(),
            frame: on_ground(*site, *heading).then(&Frame::at(buildings::COTTAGE_CHIMNEY)),
        });
    let vane = StaticObject {
        id: ObjectModel::Weathervane.id().untyped(),
        frame: Frame::at(Vec3::new(78.0, 35.0, TOWN_HEIGHT + 8.2)),
    };
    let (_, inn_site, inn_heading) = sites[0];
    let inn_pot = StaticObject {
        id: ObjectModel::ChimneyPot.id().untyped(),
        frame: on_ground(inn_site, inn_heading).then(&Frame::at(buildings::INN_CHIMNEY)),
    };
    catalog.put(LandBlockInfo::id_of(TOWN), |id| LandBlockInfo {
        id,
        num_cells: (next - CellId::FIRST_INDOORS).into(),
        objects: props.chain(oaks).chain(pots).chain([vane, inn_pot]).collect(),
        buildings: buildings.into(),
        restriction_table: Some([(HOUSE_PLOT.cell, HOUSE)].into_iter().collect()),
    });
    [inn, cottage, house]
}

fn add_crypt(catalog: &mut Catalog) {
    let vault = |min, max, furniture: &[StaticObject]| Space {
        bounds: between(min, max),
        walls: Paint::Masonry,
        floor: Paint::Flagstones,
        furniture: furniture.into(),
    };
    let pillars =
        [[-3.5, 17.5], [3.5, 17.5], [-3.5, 24.5], [3.5, 24.5]].map(|[x, y]| Prop::Pillar.at([x, y, 0.0], 0.0));
    let hall =
        [pillars.as_slice(), &[Prop::Tomb.at([0.0, 23.0, 0.0], 0.0), Prop::Lamp.at([0.0, 27.0, 0.0], 0.0)]].concat();
    let spaces = vec![
        vault(
            [-4.0, -5.0, 0.0],
            [4.0, 4.0, 4.5],
            &[Prop::Lamp.at([-3.0, 3.0, 0.0], 0.0), Prop::Lamp.at([3.0, 3.0, 0.0], 0.0)],
        ),
        vault([-1.5, 4.0, 0.0], [1.5, 14.0, 3.2], &[]),
        vault([-7.0, 14.0, 0.0], [7.0, 28.0, 4.5], &hall),
        vault([7.0, 19.5, 0.0], [13.0, 22.5, 3.2], &[]),
        vault(
            [13.0, 17.0, 0.0],
            [19.0, 25.0, 3.6],
            &[Prop::Crate.at([18.0, 24.0, 0.0], 10.0), Prop::Barrel.at([18.2, 18.0, 0.0], 0.0)],
        ),
    ];
    let crypt = Interior::new(catalog, spaces, None, |_, _| {});
    // As in retail, a dungeon lies at negative y.
    crypt.build(catalog, DUNGEON.cell(CellId::FIRST_INDOORS), Frame::at(Vec3::new(30.0, -30.0, 0.0)));
    catalog.put(LandBlockInfo::id_of(DUNGEON), |id| LandBlockInfo {
        id,
        num_cells: crypt.cell_count().into(),
        ..Default::default()
    });
}
