//! All the objects that a mover would be inside at one place. A sweep stops at the first, and so hides the rest.

use super::obstacle::{BspPart, Obstacle, Shapes};
use super::{BspTraversal, Collider, Mover, PhysicsWorld, Solidity};
use crate::dat::records::BspKind;
use crate::probe::{HitShape, TreePath};
use crate::space::{CellId, Cylinder, Position, Sphere};
use glam::Vec3;

/// What was met, and for a polygon the way to it through its tree.
pub(super) type Hit = (Collider, Option<TreePath>);

impl PhysicsWorld {
    /// Each polygon that a mover touches, from either side, and each round shape in its way that it cannot climb. An indoor cell's
    /// own walls are not among them.
    pub(super) fn objects_against(&self, mover: &Mover, position: &Position, way: Vec3) -> Vec<Hit> {
        let spheres = mover.spheres().map(|sphere| Sphere::new(position.frame.to_global(sphere.origin), sphere.radius));
        let spheres: Vec<Sphere> = spheres.collect();
        let mut obstacles: Vec<&Obstacle> = Vec::new();
        for cell in self.touched_cells(position.cell, spheres[0]).cells {
            for obstacle in self.obstacles_in(cell) {
                let is_passed = obstacle.solidity == Solidity::Ethereal
                    || obstacle.id == mover.id.into()
                    || obstacle.killer_status.is_some_and(|status| mover.passes_player(status));
                if !is_passed && obstacles.iter().all(|known| known.id != obstacle.id) {
                    obstacles.push(obstacle);
                }
            }
        }
        let mut hits = Vec::new();
        for obstacle in obstacles {
            let shift = obstacle.position.cell.landblock().offset_to(position.cell.landblock());
            let highest_step = position.frame.origin.z + mover.step_up;
            for sphere in spheres.iter().map(|sphere| Sphere::new(sphere.origin + shift, sphere.radius)) {
                let is_ahead = |origin: Vec3| (origin - sphere.origin).dot(way) > 0.0;
                let round = |shape| (Collider::Object(obstacle.contact(None, shape)), None);
                match &obstacle.shapes {
                    Shapes::Trees(parts) => {
                        hits.extend(parts.iter().flat_map(|part| polygons_against(obstacle, part, sphere)));
                    }
                    Shapes::Cylinders(cylinders) => {
                        let stops = |cylinder: &Cylinder| {
                            let top = cylinder.origin.z + cylinder.height;
                            let nearest = cylinder.origin.with_z(sphere.origin.z.min(top).max(cylinder.origin.z));
                            top > highest_step
                                && is_ahead(nearest)
                                && (nearest.z - sphere.origin.z).abs() < sphere.radius
                                && (nearest - sphere.origin).truncate().length() < cylinder.radius + sphere.radius
                        };
                        hits.extend(cylinders.iter().any(stops).then(|| round(HitShape::Cylinder)));
                    }
                    Shapes::Spheres(balls) => {
                        let stops = |ball: &Sphere| {
                            ball.origin.z + ball.radius > highest_step
                                && is_ahead(ball.origin)
                                && ball.origin.distance(sphere.origin) < ball.radius + sphere.radius
                        };
                        hits.extend(balls.iter().any(stops).then(|| round(HitShape::Sphere)));
                    }
                }
            }
        }
        hits
    }

    fn obstacles_in(&self, cell: CellId) -> impl Iterator<Item = &Obstacle> {
        let block = self.block(cell.landblock());
        let shell = block.and_then(|block| block.shells[block.landblock.building_index(cell)?].as_ref());
        let shadows =
            block.into_iter().flat_map(move |block| block.fixtures_in(cell)).chain(self.shadow_objects_in(cell));
        shell.into_iter().chain(shadows.map(|shadow| &*shadow.obstacle))
    }
}

fn polygons_against(obstacle: &Obstacle, part: &BspPart, sphere: Sphere) -> Vec<Hit> {
    let space = &part.space;
    let origin = space.to_global(Vec3::ZERO);
    let sphere =
        Sphere::new(space.rotation.transpose() * (sphere.origin - origin) / space.scale, sphere.radius / space.scale);
    let visits = BspTraversal::of_bsp(part.bsp(), BspKind::Physics, sphere).visits;
    let is_touched = |id: u16| visits.iter().any(|visit| visit.touched.contains(&id));
    let faces = part.bsp().faces().iter().filter(|face| is_touched(face.id));
    let hits = faces.map(|face| {
        let corners = face.corners().map(|corner| [corner, space.to_global(corner)]).collect();
        let contact = obstacle.contact(Some(part), HitShape::Polygon { id: face.id, plane: face.plane, corners });
        let path = TreePath { owner: Ok(contact.source.part), sphere, polygon: face.id, visits: visits.clone() };
        (Collider::Object(contact), Some(path))
    });
    hits.collect()
}
