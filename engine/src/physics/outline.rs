//! What things collide with, as polygons that can be drawn or exported.

use super::obstacle::{LocalSpace, Shapes};
use super::{CollisionBlock, PhysicsWorld};
use crate::land::{Face, IndoorCell, Model, PhysicsBsp};
use crate::space::{Cylinder, Frame, Guid, LandblockId, Sphere};
use glam::{Vec2, Vec3};
use std::f32::consts::{PI, TAU};

/// How many sides stand in for a circle.
const ROUND_SIDES: u32 = 12;

/// Convex polygons, each counter-clockwise from outside.
#[derive(Debug, Clone, Default)]
pub struct Outline(pub Vec<Vec<Vec3>>);

impl Outline {
    /// A model at the origin, posed as it would stand in the dats.
    pub fn of_model(model: &Model) -> Self {
        Self::of_posed(model, &Frame::IDENTITY, model.static_pose())
    }

    /// A model in any place and pose.
    pub fn of_posed(model: &Model, root: &Frame, pose: &[Frame]) -> Self {
        let mut outline = Self::default();
        outline.add_shapes(&Shapes::of(model, root, 1.0, pose), Vec3::ZERO);
        outline
    }

    /// An indoor cell's walls and what stands in it, in the frame of its landblock.
    pub fn of_indoor_cell(block: &CollisionBlock, indoor_cell: &IndoorCell) -> Self {
        let mut outline = Self::default();
        outline.add_walls(indoor_cell);
        for obstacle in block.obstacles().filter(|obstacle| obstacle.position.cell == indoor_cell.id) {
            outline.add_shapes(&obstacle.shapes, Vec3::ZERO);
        }
        outline
    }

    /// Everything in a landblock but its terrain.
    pub fn of_block(block: &CollisionBlock) -> Self {
        let mut outline = Self::default();
        for indoor_cell in block.landblock.indoor_cells() {
            outline.add_walls(indoor_cell);
        }
        for obstacle in block.obstacles() {
            outline.add_shapes(&obstacle.shapes, Vec3::ZERO);
        }
        outline
    }

    /// All but the viewer that reaches into a sphere, in the frame of the sphere's landblock.
    pub fn near(physics_world: &PhysicsWorld, home: LandblockId, area: Sphere, viewer: Guid) -> Self {
        let mut outline = Self::default();
        for obstacle in physics_world.obstacles().filter(|obstacle| obstacle.id != viewer.into()) {
            let shift = home.offset_to(obstacle.position.cell.landblock());
            let point = area.origin - shift;
            let nearest = point.clamp(obstacle.bounds.min, obstacle.bounds.max.max(obstacle.bounds.min));
            if nearest.distance(point) < area.radius {
                outline.add_shapes(&obstacle.shapes, shift);
            }
        }
        let is_near = |indoor_cell: &&IndoorCell| {
            indoor_cell.shape.bsp.as_ref().is_some_and(|bsp| {
                area.overlaps(&Sphere::new(indoor_cell.frame.to_global(bsp.sphere().origin), bsp.sphere().radius))
            })
        };
        if let Some(landblock) = physics_world.landblock(home) {
            for indoor_cell in landblock.indoor_cells().filter(is_near) {
                outline.add_walls(indoor_cell);
            }
        }
        outline
    }

    /// The two ends of every side of every polygon.
    pub fn edges(&self) -> impl Iterator<Item = [Vec3; 2]> + '_ {
        self.0
            .iter()
            .flat_map(|corners| corners.iter().zip(corners.iter().cycle().skip(1)).map(|(from, to)| [*from, *to]))
    }

    pub(crate) fn add_sphere(&mut self, sphere: Sphere) {
        let rings = (0..=6).map(|ring| Vec2::from_angle(PI * (ring as f32 / 6.0 - 0.5)) * sphere.radius);
        self.add_revolved(sphere.origin, &rings.collect::<Vec<_>>());
    }

    fn add_walls(&mut self, indoor_cell: &IndoorCell) {
        if let Some(bsp) = &indoor_cell.shape.bsp {
            self.add_bsp(bsp, &LocalSpace::new(&indoor_cell.frame, 1.0), Vec3::ZERO);
        }
    }

    fn add_bsp(&mut self, bsp: &PhysicsBsp, space: &LocalSpace, shift: Vec3) {
        let placed = |face: &Face| face.corners().map(|corner| space.to_global(corner) + shift).collect();
        self.0.extend(bsp.faces().iter().map(placed));
    }

    fn add_shapes(&mut self, shapes: &Shapes, shift: Vec3) {
        match shapes {
            Shapes::Trees(parts) => {
                for part in parts {
                    self.add_bsp(part.bsp(), &part.space, shift);
                }
            }
            Shapes::Spheres(spheres) => {
                for sphere in spheres {
                    self.add_sphere(Sphere::new(sphere.origin + shift, sphere.radius));
                }
            }
            Shapes::Cylinders(cylinders) => {
                for &Cylinder { origin, radius, height } in cylinders {
                    let profile = [[0.0, 0.0], [radius, 0.0], [radius, height], [0.0, height]];
                    self.add_revolved(origin + shift, &profile.map(Vec2::from));
                }
            }
        }
    }

    /// Revolves a profile of radii and heights about a vertical axis.
    fn add_revolved(&mut self, origin: Vec3, profile: &[Vec2]) {
        let corner = |side: u32, ring: Vec2| {
            origin + (Vec2::from_angle(TAU * side as f32 / ROUND_SIDES as f32) * ring.x).extend(ring.y)
        };
        for side in 0..ROUND_SIDES {
            for rings in profile.windows(2) {
                let mut corners = vec![
                    corner(side, rings[0]),
                    corner(side + 1, rings[0]),
                    corner(side + 1, rings[1]),
                    corner(side, rings[1]),
                ];
                corners.dedup_by(|a, b| a.distance(*b) < 1e-4);
                self.0.push(corners);
            }
        }
    }
}
