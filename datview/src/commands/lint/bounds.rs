//! Collision shapes that are far from what is drawn. One that is smaller, as a tree's trunk is, is as it should be.

use super::finding::{Check, Problem};
use acdream_engine::dat::DataId;
use acdream_engine::dat::records::{BspTree, GfxObj, Polygon};
use acdream_engine::land::Assets;
use acdream_engine::space::{Aabb, Frame};
use acdream_engine::wire::Table;
use glam::Vec3;

/// A shape may reach this many metres past what is drawn, or this share of the drawn radius if that is more.
const SLACK_METRES: f32 = 1.0;
const SLACK_SHARE: f32 = 0.5;
/// A tree's sphere may fall short of its polygons by this many metres.
const SPHERE_SLACK: f32 = 0.1;

fn overreach(field: &str, solid: Aabb, drawn: Aabb) -> Option<Problem> {
    let beyond = (drawn.min - solid.min).max(solid.max - drawn.max).max_element();
    let cause = || {
        format!("it collides up to {beyond:.1} m beyond what is drawn, which is {:.1} m across", 2.0 * drawn.radius())
    };
    (beyond > SLACK_METRES.max(SLACK_SHARE * drawn.radius()))
        .then(|| Problem::new(Check::PhysicsBounds, field, cause()))
}

fn corners(mesh: &GfxObj, polygons: &Option<Table<u16, Polygon>>) -> Vec<Vec3> {
    let ids = polygons.iter().flat_map(Table::values).flat_map(|polygon| &polygon.vertex_ids);
    ids.filter_map(|id| Some(mesh.vertex_array.get(*id)?.origin)).collect()
}

pub(super) fn of_mesh(mesh: &GfxObj) -> Vec<Problem> {
    let solid = corners(mesh, &mesh.physics_polygons);
    let mut problems = Vec::new();
    if solid.is_empty() {
        return problems;
    }
    // A mesh with nothing to draw is an invisible wall on purpose.
    let drawn = corners(mesh, &mesh.polygons);
    if !drawn.is_empty() {
        problems.extend(overreach("physics_polygons", Aabb::around(solid.iter().copied()), Aabb::around(drawn)));
    }
    if let Some(sphere) = mesh.physics_bsp.as_ref().and_then(BspTree::sphere) {
        let outside = solid.iter().map(|corner| corner.distance(sphere.origin)).fold(0.0, f32::max) - sphere.radius;
        if outside > SPHERE_SLACK {
            let cause = format!("its polygons reach {outside:.1} m outside it, and stop nothing there");
            problems.push(Problem::new(Check::PhysicsBounds, "physics_bsp.root.bounding_sphere", cause));
        }
    }
    problems
}

pub(super) fn of_setup(assets: &Assets, id: DataId) -> Vec<Problem> {
    let Some(model) = assets.model(id) else { return Vec::new() };
    let mut drawn = Vec::new();
    for (part, mesh) in model.parts().filter(|(_, mesh)| assets.nearest_detail_level(&mesh.record).is_some()) {
        let matrix = model.part_transform(&Frame::IDENTITY, 1.0, model.static_pose(), part).matrix();
        drawn.extend(mesh.bounds.corners().map(|corner| matrix.transform_point3(corner)));
    }
    // Such a model collides by its parts' trees, and not by these shapes.
    if drawn.is_empty() || model.has_physics_tree() {
        return Vec::new();
    }
    let drawn = Aabb::around(drawn);
    let cylinders = model.setup.cyl_spheres.iter().enumerate().map(|(index, cylinder)| {
        let reach = Vec3::new(cylinder.radius, cylinder.radius, 0.0);
        let bounds = Aabb { min: cylinder.origin - reach, max: cylinder.origin + reach.with_z(cylinder.height) };
        (format!("cyl_spheres[{index}]"), bounds)
    });
    let spheres = model.setup.spheres.iter().enumerate().map(|(index, sphere)| {
        (format!("spheres[{index}]"), Aabb { min: sphere.origin - sphere.radius, max: sphere.origin + sphere.radius })
    });
    cylinders.chain(spheres).filter_map(|(field, solid)| overreach(&field, solid, drawn)).collect()
}
