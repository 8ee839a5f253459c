//! A landblock as lists of things to draw.

use super::draw_list::Layer;
use super::instance::{Instance, Lighting};
use super::library::{Library, PartList, Usage};
use super::lights::{LightKind, PointLight};
use super::parts::Part;
use crate::land::{Dyes, Fixture, FixtureKind, Landblock, PartTransform};
use crate::space::{CellId, LandblockId, Sphere};
use glam::Vec3;
use rustc_hash::FxHashMap;
use std::{cell::RefCell, sync::Arc};

/// An indoor cell whose floor is further than this under the terrain has the terrain running through it.
const SUNKEN_BY: f32 = 0.1;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Tier {
    /// Terrain only.
    Far,
    Near,
}

/// Parts that never move, in the frame of their landblock. Most frames read only their bounds.
#[derive(Default)]
pub(super) struct Items {
    pub bounds: Vec<Sphere>,
    pub parts: Vec<Arc<Part>>,
    pub instances: Vec<Instance>,
}

impl Items {
    fn push(&mut self, part: Arc<Part>, transform: &PartTransform, plain: Instance) -> u32 {
        self.bounds.push(transform.around(&part.bounds));
        self.instances.push(plain.placed(transform.matrix()));
        self.parts.push(part);
        self.parts.len() as u32 - 1
    }
}

#[derive(Default)]
pub(super) struct DrawnBlock {
    /// Where its terrain is in the ground's buffer.
    pub slot: u32,
    pub terrain_bounds: Sphere,
    /// `None` in the far tier.
    pub landblock: Option<Arc<Landblock>>,
    pub fixtures: usize,
    pub outdoors: Items,
    pub outdoor_bounds: Sphere,
    /// What stands outdoors as it was last gathered from afar, and where the eye was then.
    pub from_afar: RefCell<(Layer, Option<Vec3>)>,
    pub indoors: Items,
    /// The indoor items that reach into each indoor cell, and with `None` those that reach outdoors.
    pub indoor_cells: FxHashMap<Option<CellId>, Vec<u32>>,
    /// The fixtures that have a script or an animation, by their place in the landblock's list.
    pub animated: Vec<(usize, PartList)>,
    /// The lights of the fixtures that stand still.
    pub point_lights: Vec<PointLight>,
    /// For each building, whether the terrain runs through any of its indoor cells.
    pub sunken: Vec<bool>,
}

pub(super) fn bounds_of(spheres: impl Iterator<Item = Sphere>) -> Sphere {
    let corners: smallvec::SmallVec<[Vec3; 72]> =
        spheres.flat_map(|sphere| [sphere.origin - sphere.radius, sphere.origin + sphere.radius]).collect();
    let bounds = crate::space::Aabb::around(corners);
    Sphere::new(bounds.centre(), bounds.radius())
}

impl DrawnBlock {
    pub(super) fn load(library: &Library, id: LandblockId, tier: Tier) -> Self {
        let Some(landblock) = (tier == Tier::Near).then(|| library.assets.landblock(id)).flatten() else {
            return Self::default();
        };
        let mut block = Self { fixtures: landblock.all_fixtures().count(), ..Self::default() };
        for (indoor_cell, walls) in
            landblock.indoor_cells().filter_map(|indoor_cell| Some((indoor_cell, library.indoor_cell(indoor_cell)?)))
        {
            let transform = PartTransform { frame: indoor_cell.frame, scale: Vec3::ONE };
            let item =
                block.indoors.push(walls, &transform, Instance::new(id, Lighting::of(Some(indoor_cell))).for_walls());
            block.indoor_cells.entry(Some(indoor_cell.id)).or_default().push(item);
        }
        for building in &landblock.buildings {
            block.add(library, &landblock, &building.shell);
        }
        for (index, fixture) in landblock.fixtures.iter().enumerate() {
            if fixture.is_animated() {
                block.animated.push((index, part_list(library, fixture)));
            } else {
                block.add(library, &landblock, fixture);
            }
        }
        block.outdoor_bounds = bounds_of(block.outdoors.bounds.iter().copied());
        block.sunken = (0..landblock.buildings.len()).map(|building| is_sunken(&landblock, building)).collect();
        Self { landblock: Some(landblock), ..block }
    }

    fn add(&mut self, library: &Library, landblock: &Landblock, fixture: &Fixture) {
        let Fixture { position, scale, .. } = *fixture;
        let indoor_cell = landblock.indoor_cell(position.cell);
        let model = fixture.model.as_deref();
        if let Some(model) = model {
            self.point_lights.extend(PointLight::all_of(&model.setup, position, LightKind::Static));
        }
        for (index, part) in part_list(library, fixture).into_iter().enumerate() {
            let Some(part) = part else { continue };
            let whole = PartTransform { frame: position.frame, scale: Vec3::ONE };
            let transform =
                model.map_or(whole, |model| model.part_transform(&position.frame, scale, model.static_pose(), index));
            let items = if indoor_cell.is_some() { &mut self.indoors } else { &mut self.outdoors };
            let item = items.push(part, &transform, Instance::new(landblock.id(), Lighting::of(indoor_cell)));
            let Some(indoor_cell) = indoor_cell else { continue };
            for cell in super::portals::reached(landblock, indoor_cell.id, self.indoors.bounds[item as usize]) {
                self.indoor_cells.entry(cell).or_default().push(item);
            }
        }
    }
}

fn part_list(library: &Library, fixture: &Fixture) -> PartList {
    let usage = if fixture.kind == FixtureKind::Building { Usage::Architecture } else { Usage::Object };
    match &fixture.model {
        Some(model) => model.setup.parts.iter().map(|id| library.part(*id, usage, &Dyes::default())).collect(),
        None => vec![library.placeholder().filter(|_| fixture.model_id.0 != 0)],
    }
}

fn is_sunken(landblock: &Landblock, building: usize) -> bool {
    let cells =
        landblock.entrances(building).flat_map(|(_, indoor_cell)| indoor_cell.visible().chain([indoor_cell.id]));
    cells.filter_map(|cell| landblock.indoor_cell(cell)).any(|indoor_cell| {
        let bounds = indoor_cell.bounds();
        let middle = bounds.centre().clamp(Vec3::ZERO, Vec3::splat(191.9));
        bounds.min.z < landblock.terrain.height_at(middle) - SUNKEN_BY
    })
}
