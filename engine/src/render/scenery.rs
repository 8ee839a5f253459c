//! A landblock as lists of things to draw.

use super::ground::{GroundMesh, Soils};
use super::library::{GpuMesh, Library, Use};
use super::pipelines::{Instance, Lighting};
use crate::land::{Dyes, Fixture, FixtureKind, Landblock, PartTransform, Room};
use crate::space::{CellId, LandblockId, Sphere};
use glam::Vec3;
use std::{collections::BTreeMap, sync::Arc};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Tier {
    /// Terrain only.
    Far,
    Near,
}

/// One mesh in one place, in the frame of its landblock.
pub(super) struct Item {
    pub mesh: Arc<GpuMesh>,
    pub instance: Instance,
    pub bounds: Sphere,
}

impl Item {
    pub(super) fn new(mesh: Arc<GpuMesh>, transform: &PartTransform, lighting: Lighting) -> Self {
        let matrix = transform.matrix();
        let bounds = Sphere::new(
            matrix.transform_point3(mesh.bounds.origin),
            mesh.bounds.radius * transform.scale.abs().max_element(),
        );
        Self { mesh, instance: Instance::new(matrix, lighting), bounds }
    }
}

pub(super) struct DrawnBlock {
    pub ground: GroundMesh,
    /// `None` in the far tier.
    pub landblock: Option<Arc<Landblock>>,
    /// With those of one mesh together.
    pub outdoors: Vec<Item>,
    pub rooms: BTreeMap<CellId, Vec<Item>>,
}

impl Lighting {
    pub(super) fn of(room: Option<&Room>) -> Self {
        room.map_or(Self::Outdoors, |room| if room.is_seen_outside() { Self::Indoors } else { Self::Underground })
    }
}

impl DrawnBlock {
    pub(super) fn load(library: &Library, soils: &Soils, id: LandblockId, tier: Tier) -> Option<Self> {
        let (gpu, assets) = (&library.gpu, &library.assets);
        let ground = soils.mesh(gpu, assets, &assets.terrain(id)?);
        let landblock = (tier == Tier::Near).then(|| assets.landblock(id)).flatten();
        let (mut outdoors, mut rooms) = (Vec::new(), BTreeMap::<CellId, Vec<Item>>::new());
        for room in landblock.iter().flat_map(|landblock| landblock.rooms()) {
            let transform = PartTransform { frame: room.frame, scale: Vec3::ONE };
            let walls = library.room(room).map(|mesh| Item::new(mesh, &transform, Lighting::of(Some(room))));
            rooms.insert(room.id, walls.into_iter().collect());
        }
        for (landblock, fixture) in landblock.iter().flat_map(|it| it.all_fixtures().map(move |fixture| (it, fixture)))
        {
            let cell = fixture.position.cell;
            rooms.get_mut(&cell).unwrap_or(&mut outdoors).extend(items(
                library,
                fixture,
                Lighting::of(landblock.room(cell)),
            ));
        }
        // Grouped by first appearance, as an order by address would differ from run to run.
        let mut ranks = rustc_hash::FxHashMap::default();
        outdoors
            .iter()
            .zip(0..)
            .for_each(|(item, rank): (&Item, u32)| _ = ranks.entry(Arc::as_ptr(&item.mesh)).or_insert(rank));
        outdoors.sort_by_key(|item| ranks[&Arc::as_ptr(&item.mesh)]);
        Some(Self { ground, landblock, outdoors, rooms })
    }
}

fn items(library: &Library, fixture: &Fixture, lighting: Lighting) -> Vec<Item> {
    let root = fixture.position.frame;
    let Some(model) = &fixture.model else {
        let placeholder = library.placeholder().filter(|_| fixture.model_id.0 != 0);
        return placeholder
            .map(|mesh| Item::new(mesh, &PartTransform { frame: root, scale: Vec3::ONE }, lighting))
            .into_iter()
            .collect();
    };
    let usage = if fixture.kind == FixtureKind::Building { Use::Architecture } else { Use::Object };
    let parts = model.setup.parts.iter().enumerate().filter_map(|(index, id)| {
        let transform = model.part_transform(&root, fixture.scale, model.static_pose(), index);
        Some(Item::new(library.part(*id, usage, &Dyes::default())?, &transform, lighting))
    });
    parts.collect()
}
