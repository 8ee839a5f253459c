//! Thousands of different props and trees. As in retail, a mesh has about 56 polygons, and nearly half have chains of
//! detail levels.

use super::chance::{chance, pick};
use super::textures::Surfaces;
use crate::dat::records::*;
use crate::dat::{DataId, Id};
use crate::sandbox::content::catalog::Catalog;
use crate::sandbox::content::detail_levels::put_chain;
use crate::sandbox::content::nature::{foliage, scattered};
use crate::sandbox::content::paints::Paint;
use crate::sandbox::content::shape::{Shape, upright};
use crate::space::{Frame, Sphere};
use glam::Vec3;
use rustc_hash::FxHashMap;
use std::convert::identity;

/// Each prop has two meshes, and each tree three.
pub(super) const PROP_COUNT: u32 = 2025;
const TREE_COUNT: u32 = 200;
const SHARE_WITH_LEVELS: f32 = 0.45;

/// A shape's record, with these surfaces in place of its own, and with corners that are alike sharing a vertex.
pub(super) fn mesh_of(shape: &Shape, id: DataId, surfaces: &[Id<Surface>]) -> GfxObj {
    let mut mesh = shape.gfx_obj(id);
    let mut vertices = Vec::new();
    let mut known = FxHashMap::default();
    let mut polygons: Vec<(u16, Polygon)> =
        mesh.polygons.iter().flat_map(|polygons| polygons.iter().cloned()).collect();
    for corner in polygons.iter_mut().flat_map(|(_, polygon)| &mut polygon.vertex_ids) {
        let Some(vertex) = mesh.vertex_array.get(*corner) else { continue };
        let bits = |vector: Vec3| vector.to_array().map(f32::to_bits);
        let key = (bits(vertex.origin), bits(vertex.normal), bits(Vec3::new(vertex.uvs[0].u, vertex.uvs[0].v, 0.0)));
        *corner = *known.entry(key).or_insert_with(|| {
            vertices.push(vertex.clone());
            vertices.len() as u16 - 1
        });
    }
    mesh.vertex_array.vertices = (0..).zip(vertices).collect();
    mesh.surfaces = surfaces.iter().copied().cycle().take(mesh.surfaces.len()).collect();
    GfxObj { polygons: Some(polygons.into_iter().collect()), ..mesh }
}

/// Adds a mesh for each level, given with the distance that it reaches to. After the last there is nothing.
fn add_chain(catalog: &mut Catalog, levels: &[(Shape, DegradeMode, f32)], surfaces: &[Id<Surface>]) -> Id<GfxObj> {
    let ids: Vec<Id<GfxObj>> = levels.iter().map(|_| catalog.next_id()).collect();
    let chain: Vec<_> = ids.iter().zip(levels).map(|(id, (_, mode, until))| (*id, *mode, *until)).collect();
    let mut did_degrade = Some(put_chain(catalog, ids[0], &chain));
    for (id, (shape, ..)) in ids.iter().zip(levels) {
        catalog.put(*id, |id| GfxObj { did_degrade: did_degrade.take(), ..mesh_of(shape, id, surfaces) });
    }
    ids[0]
}

fn add_setup(catalog: &mut Catalog, parts: Vec<(Id<GfxObj>, Vec3)>, radius: f32, height: f32) -> DataId {
    let pose = Keyframe { frames: parts.iter().map(|(_, origin)| Frame::at(*origin)).collect(), hooks: Vec::new() };
    let sorting_sphere = Sphere::new(Vec3::Z * height / 2.0, radius.max(height / 2.0));
    let setup = catalog.add(|id| Setup {
        id,
        parts: parts.iter().map(|(mesh, _)| *mesh).collect(),
        placement_frames: [(Placement::Default, pose)].into_iter().collect(),
        height,
        radius,
        sorting_sphere,
        selection_sphere: sorting_sphere,
        ..upright(radius, height)
    });
    setup.untyped()
}

/// Something turned on a lathe, with one surface below and another above.
fn pot(number: u32, sides: u32, height: f32) -> Shape {
    const RINGS: usize = 8;
    let profile: [[f32; 2]; RINGS] = std::array::from_fn(|ring| {
        let radius = if ring + 1 == RINGS { 0.0 } else { 0.2 + 0.5 * chance(number, 10 + ring as i32) };
        [radius, height * ring as f32 / (RINGS - 1) as f32]
    });
    let mut shape = Shape::default();
    shape.revolve(Paint::Timber, sides, &profile[..=RINGS / 2], identity);
    shape.revolve(Paint::Iron, sides, &profile[RINGS / 2..], identity);
    shape
}

fn upright_card(paint: Paint, middle: Vec3, radius: f32, half_height: f32) -> Shape {
    let normal = Vec3::new(0.0, -0.6, 0.8);
    Shape::default().card(paint, Sides::Single, middle, Vec3::X * radius, Vec3::Z * half_height, normal).clone()
}

pub(super) fn add_props(catalog: &mut Catalog, surfaces: &[Id<Surface>]) -> Vec<DataId> {
    let mut in_turn = surfaces.iter().copied().cycle();
    let mut add_part = |catalog: &mut Catalog, number: u32, height: f32| {
        let own: Vec<_> = in_turn.next().into_iter().chain([pick(surfaces, number, 6)]).collect();
        if chance(number, 7) > SHARE_WITH_LEVELS {
            return catalog.add(|id| mesh_of(&pot(number, 8, height), id, &own));
        }
        let levels = [
            (pot(number, 8, height), DegradeMode::Fixed, 12.0),
            (pot(number, 4, height), DegradeMode::Fixed, 45.0),
            (upright_card(Paint::Timber, Vec3::Z * height / 2.0, 0.4, height / 2.0), DegradeMode::KeepZ, 100.0),
        ];
        add_chain(catalog, &levels, &own)
    };
    let add_prop = |number: u32| {
        let height = 0.5 + 1.2 * chance(number, 8);
        let lower = add_part(catalog, 2 * number, height);
        let upper = add_part(catalog, 2 * number + 1, height);
        add_setup(catalog, vec![(lower, Vec3::ZERO), (upper, Vec3::Z * height * 0.8)], 0.5, height * 1.8)
    };
    (0..PROP_COUNT).map(add_prop).collect()
}

/// A trunk and two crowns, with the distances of Holtburg's tree 0x02000258.
fn add_tree(catalog: &mut Catalog, number: u32, surfaces: &Surfaces) -> DataId {
    let height = 4.0 + 3.0 * chance(number, 20);
    let chain = |near: Shape, middle: Shape, far: Shape| {
        [(near, DegradeMode::Fixed, 50.0), (middle, DegradeMode::Fixed, 100.0), (far, DegradeMode::KeepZ, 200.0)]
    };
    let trunk = |sides| {
        Shape::default()
            .revolve(Paint::Bark, sides, &[[0.6, -0.6], [0.4, 0.4], [0.3, 2.5], [0.1, height]], identity)
            .clone()
    };
    let levels = chain(trunk(12), trunk(4), upright_card(Paint::Bark, Vec3::Z * height / 2.0, 0.3, height / 2.0));
    let mut parts = vec![(add_chain(catalog, &levels, &[pick(&surfaces.solid, number, 21)]), Vec3::ZERO)];
    for (index, radius) in [(2 * number, 3.0), (2 * number + 1, 2.0)] {
        let crown = |cards| {
            let mut crown = Shape::default();
            foliage(&mut crown, Vec3::ZERO, Vec3::splat(radius), cards);
            crown
        };
        let levels = chain(crown(28), crown(8), upright_card(Paint::Leaves, Vec3::ZERO, radius * 1.3, radius * 1.3));
        let leaves = surfaces.leaves[index as usize % surfaces.leaves.len()];
        parts.push((add_chain(catalog, &levels, &[leaves]), Vec3::Z * (height + (3.0 - radius) * 2.5)));
    }
    add_setup(catalog, parts, 0.45, height)
}

/// Scenes that grow about 140 trees in a landblock, as those near Holtburg do.
pub(super) fn add_woods(catalog: &mut Catalog, surfaces: &Surfaces) -> Vec<Id<Scene>> {
    const KINDS_IN_A_SCENE: usize = 4;
    let trees: Vec<DataId> = (0..TREE_COUNT).map(|number| add_tree(catalog, number, surfaces)).collect();
    let add_scene = |kinds: &[DataId]| {
        catalog.add(|id| Scene { id, objects: kinds.iter().map(|tree| scattered(*tree, 0.6)).collect() })
    };
    trees.chunks(KINDS_IN_A_SCENE).map(add_scene).collect()
}
