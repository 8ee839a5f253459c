//! What stands in a landblock, sorted into groups that are seen, and so built, together.

use super::point_light::{LightKind, PointLight};
use super::reach::{Cells, cells_reached};
use crate::land::{Fixture, FixtureKind, Landblock};
use crate::space::{Aabb, BLOCK_SIZE, CellId, EntityId, Sphere};
use glam::Vec3;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::Arc;

/// An indoor cell whose floor is further than this under the terrain has the terrain running through it.
const SUNKEN_BY: f32 = 0.1;
/// An animation may take a fixture this many metres from where it rests, as it does a circling bird.
const ANIMATION_REACH: f32 = 16.0;

/// A group's place among those of its landblock.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::render) struct GroupNumber(pub u32);

/// A quarter of a landblock's outdoors, a room with what is wholly in it, or things that reach into the same cells.
pub(in crate::render) struct Group {
    /// The cell that it is lit in, or `None` outdoors.
    pub room: Option<CellId>,
    pub has_walls: bool,
    /// Places in [`Landblock::all_fixtures`]. Those that have a script or an animation are drawn as figures.
    pub still: SmallVec<[u32; 4]>,
    pub animated: SmallVec<[u32; 4]>,
    /// From the meshes that its models name, which may differ a little from those that are drawn.
    pub bounds: Sphere,
}

pub(in crate::render) struct Room {
    pub bounds: Aabb,
    /// All that reach into it.
    pub groups: SmallVec<[GroupNumber; 4]>,
}

pub(in crate::render) struct Scenery {
    pub landblock: Arc<Landblock>,
    pub groups: Vec<Group>,
    /// The groups that reach outdoors, and the sphere around them.
    pub outdoors: Vec<GroupNumber>,
    pub outdoor_bounds: Sphere,
    pub rooms: FxHashMap<CellId, Room>,
    /// Each with its fixture, which a script may put out.
    pub lights: Vec<(EntityId, PointLight)>,
    /// For each building, whether the terrain runs through any of its indoor cells.
    pub sunken: Vec<bool>,
}

/// What the fixtures of one group have in common.
#[derive(PartialEq, Eq, Hash)]
enum GroupKey {
    Quarter([bool; 2]),
    Reaching(Cells),
}

fn bounds_of(fixture: &Fixture) -> Sphere {
    let frame = &fixture.position.frame;
    let parts = fixture.model.iter().flat_map(|model| {
        let pose = model.static_pose();
        model.parts().map(move |(index, mesh)| {
            let own = Sphere::new(mesh.bounds.centre(), mesh.visual_radius());
            model.part_transform(frame, fixture.scale, pose, index).around(&own)
        })
    });
    parts.reduce(Sphere::union).unwrap_or(Sphere::new(frame.origin, 1.0))
}

/// As in retail, an outdoor thing with cylinders is where they are, so that a tree's crown stays out of a house.
fn footprint_of(fixture: &Fixture, bounds: Sphere) -> Sphere {
    let cylinders = fixture.model.iter().flat_map(|model| &model.setup.cyl_spheres);
    let spheres = cylinders.filter(|_| !fixture.position.cell.is_indoors()).map(|cylinder| {
        Sphere::new(fixture.position.frame.to_global(cylinder.origin * fixture.scale), cylinder.radius * fixture.scale)
    });
    spheres.reduce(Sphere::union).unwrap_or(bounds)
}

impl Scenery {
    pub(super) fn new(landblock: Arc<Landblock>) -> Self {
        let mut scenery = Self {
            groups: Vec::new(),
            outdoors: Vec::new(),
            outdoor_bounds: Sphere::default(),
            rooms: FxHashMap::default(),
            lights: Vec::new(),
            sunken: (0..landblock.buildings.len()).map(|building| is_sunken(&landblock, building)).collect(),
            landblock: landblock.clone(),
        };
        for indoor_cell in landblock.indoor_cells() {
            let bounds = indoor_cell.rough_bounds();
            scenery.rooms.insert(indoor_cell.id, Room { bounds, groups: SmallVec::new() });
            let group = scenery.add_group(&[Some(indoor_cell.id)], Sphere::new(bounds.centre(), bounds.radius()));
            scenery.groups[group.0 as usize].has_walls = true;
        }
        let mut known = FxHashMap::default();
        for (index, fixture) in (0..).zip(landblock.all_fixtures()) {
            scenery.add_fixture(index, fixture, &mut known);
        }
        let outdoors = scenery.outdoors.iter().map(|group| scenery.group(*group).bounds);
        scenery.outdoor_bounds = outdoors.reduce(Sphere::union).unwrap_or_default();
        scenery
    }

    #[inline]
    pub(in crate::render) fn group(&self, number: GroupNumber) -> &Group {
        &self.groups[number.0 as usize]
    }

    /// One of [`Landblock::all_fixtures`].
    #[inline]
    pub(in crate::render) fn fixture(&self, index: u32) -> &Fixture {
        let Landblock { buildings, fixtures, .. } = &*self.landblock;
        buildings
            .get(index as usize)
            .map_or_else(|| &fixtures[index as usize - buildings.len()], |building| &building.shell)
    }

    fn add_group(&mut self, cells: &[Option<CellId>], bounds: Sphere) -> GroupNumber {
        let number = GroupNumber(self.groups.len() as u32);
        self.groups.push(Group {
            room: cells[0],
            has_walls: false,
            still: SmallVec::new(),
            animated: SmallVec::new(),
            bounds,
        });
        for cell in cells {
            match cell.map(|cell| self.rooms.get_mut(&cell)) {
                None => self.outdoors.push(number),
                Some(Some(room)) => room.groups.push(number),
                Some(None) => {}
            }
        }
        number
    }

    fn add_fixture(&mut self, index: u32, fixture: &Fixture, known: &mut FxHashMap<GroupKey, GroupNumber>) {
        let position = fixture.position;
        let mut bounds = bounds_of(fixture);
        let is_shell = fixture.kind == FixtureKind::Building;
        let cells = if is_shell {
            Cells::from_slice(&[None])
        } else {
            cells_reached(&self.landblock, position.cell, &footprint_of(fixture, bounds))
        };
        if let Some(model) = &fixture.model {
            let lights = PointLight::all_of(&model.setup, position, LightKind::Static(position.cell));
            self.lights.extend(lights.map(|light| (fixture.id, light)));
        }
        let is_animated = fixture.is_animated() && !is_shell;
        if is_animated {
            bounds.radius += ANIMATION_REACH;
        }
        let quarter = [position.frame.origin.x, position.frame.origin.y].map(|metres| metres < BLOCK_SIZE / 2.0);
        let number = match cells[..] {
            [Some(cell)] if self.rooms.contains_key(&cell) => self.rooms[&cell].groups[0],
            [None] => *known.entry(GroupKey::Quarter(quarter)).or_insert_with(|| self.add_group(&cells, bounds)),
            _ => *known.entry(GroupKey::Reaching(cells.clone())).or_insert_with(|| self.add_group(&cells, bounds)),
        };
        let group = &mut self.groups[number.0 as usize];
        group.bounds = group.bounds.union(bounds);
        if is_animated { &mut group.animated } else { &mut group.still }.push(index);
    }
}

fn is_sunken(landblock: &Landblock, building: usize) -> bool {
    let cells =
        landblock.entrances(building).flat_map(|(_, indoor_cell)| indoor_cell.visible().chain([indoor_cell.id]));
    cells.filter_map(|cell| landblock.indoor_cell(cell)).any(|indoor_cell| {
        let bounds = indoor_cell.rough_bounds();
        let middle = bounds.centre().clamp(Vec3::ZERO, Vec3::splat(191.9));
        bounds.min.z < landblock.terrain.height_at(middle) - SUNKEN_BY
    })
}
