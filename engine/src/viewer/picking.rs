//! The meshes on a stage as they now stand, and which of them a ray meets.

use super::stage::Cast;
use super::{RecordKey, Stage};
use crate::dat::records::{BspTree, Surface};
use crate::dat::{Id, RecordKind};
use crate::land::{Fixture, FixtureKind, IndoorCell, Mesh, PartTransform, Section, triangulate};
use crate::space::Aabb;
use glam::Vec3;

/// Whose a shape is.
#[derive(Clone, Copy)]
pub(super) enum Owner<'a> {
    /// A part of the stage's one object, or else of a fixture.
    Part(usize, &'a Mesh, Option<&'a Fixture>),
    Room(&'a IndoorCell),
}

/// A part of a model, or the walls of an indoor cell.
#[derive(Clone, Copy)]
pub(super) struct Shape<'a> {
    pub owner: Owner<'a>,
    pub transform: PartTransform,
}

/// What was under the pointer.
#[derive(Debug, Clone, PartialEq)]
pub struct Pick {
    /// Such as `part 3`.
    pub label: String,
    /// The part's GfxObj, or the cell.
    pub record: RecordKey,
    /// The model that a fixture's part belongs to.
    pub model: Option<RecordKey>,
    pub surface: Id<Surface>,
    /// Its place among the stage's shapes.
    pub(super) shape: usize,
}

/// How far along a ray it meets the front of a triangle, in units of `direction`.
fn meeting([first, second, third]: [Vec3; 3], origin: Vec3, direction: Vec3) -> Option<f32> {
    let normal = (second - first).cross(third - first);
    let distance = (first - origin).dot(normal) / direction.dot(normal);
    let point = origin + direction * distance;
    let sides = [(first, second), (second, third), (third, first)];
    let is_inside = sides.iter().all(|(from, to)| (*to - *from).cross(point - *from).dot(normal) >= 0.0);
    (direction.dot(normal) < 0.0 && distance > 0.0 && is_inside).then_some(distance)
}

impl<'a> Shape<'a> {
    /// The box around it, in its own frame.
    pub(super) fn local_bounds(&self) -> Aabb {
        match self.owner {
            Owner::Part(_, mesh, _) => mesh.bounds,
            Owner::Room(room) => {
                Aabb::around(room.shape.structure.vertex_array.vertices.values().map(|vertex| vertex.origin))
            }
        }
    }

    pub(super) fn corners(&self) -> [Vec3; 8] {
        let matrix = self.transform.matrix();
        self.local_bounds().corners().map(|corner| matrix.transform_point3(corner))
    }

    /// The tree that it collides by, or else the one that it is drawn by.
    pub(super) fn tree(&self) -> Option<&'a BspTree> {
        match self.owner {
            Owner::Part(_, mesh, _) => mesh.record.physics_bsp.as_ref().or(mesh.record.drawing_bsp.as_ref()),
            Owner::Room(room) => Some(&room.shape.structure.physics_bsp),
        }
    }

    /// What is drawn of it, with the surfaces that the sections number.
    fn sections(&self) -> Option<(Vec<Section>, &'a [Id<Surface>])> {
        Some(match self.owner {
            Owner::Part(_, Mesh { record, .. }, _) => {
                (triangulate(&record.vertex_array, record.polygons.as_ref()?), &record.surfaces)
            }
            Owner::Room(room) => {
                let structure = &room.shape.structure;
                (triangulate(&structure.vertex_array, &structure.polygons), &room.record.surfaces)
            }
        })
    }

    fn is_architecture(&self) -> bool {
        match self.owner {
            Owner::Part(_, _, fixture) => fixture.is_some_and(|fixture| fixture.kind == FixtureKind::Building),
            Owner::Room(_) => true,
        }
    }
}

impl Stage {
    /// Always in the same order.
    pub(super) fn shapes(&self) -> Vec<Shape<'_>> {
        let mut shapes = Vec::new();
        match &self.cast {
            Cast::Actor(actor) => {
                let object = &self.snapshot.objects[0];
                for (part, mesh) in actor.meshes.iter().enumerate() {
                    let transform = actor.model.part_transform(&object.position.frame, 1.0, &object.pose, part);
                    shapes
                        .extend(mesh.as_deref().map(|mesh| Shape { owner: Owner::Part(part, mesh, None), transform }));
                }
            }
            Cast::Place(block, only) => {
                for room in block.landblock.indoor_cells().filter(|room| only.is_none_or(|only| only == room.id)) {
                    let transform = PartTransform { frame: room.frame, scale: Vec3::ONE };
                    shapes.push(Shape { owner: Owner::Room(room), transform });
                }
                let is_shown = |fixture: &&Fixture| only.is_none_or(|only| only == fixture.position.cell);
                for fixture in block.landblock.all_fixtures().filter(is_shown) {
                    let Some(model) = &fixture.model else { continue };
                    let pose = self.effect_system.pose(fixture.id).unwrap_or(model.static_pose());
                    shapes.extend(model.parts().map(|(part, mesh)| Shape {
                        owner: Owner::Part(part, mesh, Some(fixture)),
                        transform: model.part_transform(&fixture.position.frame, fixture.scale, pose, part),
                    }));
                }
            }
        }
        shapes
    }

    /// The nearest polygon of a shape that faces a ray and is met by it, with its surface.
    fn nearest_on(&self, shape: &Shape<'_>, eye: Vec3, direction: Vec3) -> Option<(f32, Id<Surface>)> {
        let inwards = shape.transform.matrix().inverse();
        let origin = inwards.transform_point3(eye);
        let direction = inwards.transform_vector3(direction);
        let bounds = shape.local_bounds();
        if (bounds.centre() - origin).reject_from(direction).length() > bounds.radius() {
            return None;
        }
        let (sections, surfaces) = shape.sections()?;
        let mut hits = Vec::new();
        for section in sections {
            let surface = surfaces.get(section.surface).copied().unwrap_or_default();
            // The polygons that fill doorways have no texture, and are not drawn.
            if shape.is_architecture() && self.assets.read(surface).is_some_and(|read| read.orig_texture_id.is_none()) {
                continue;
            }
            for triangle in section.indices.as_chunks::<3>().0 {
                let corners = triangle.map(|index| section.vertices[index as usize].position);
                hits.extend(meeting(corners, origin, direction).map(|distance| (distance, surface)));
            }
        }
        hits.into_iter().min_by(|first, second| first.0.total_cmp(&second.0))
    }

    /// The nearest part or wall along a ray. The terrain is not looked at.
    pub fn pick(&self, eye: Vec3, direction: Vec3) -> Option<Pick> {
        let shapes = self.shapes();
        let hits = shapes
            .iter()
            .enumerate()
            .filter_map(|(index, shape)| Some((index, self.nearest_on(shape, eye, direction)?)));
        let (shape, (_, surface)) = hits.min_by(|(_, first), (_, second)| first.0.total_cmp(&second.0))?;
        Some(match shapes[shape].owner {
            Owner::Part(part, mesh, fixture) => Pick {
                label: fixture
                    .map_or(format!("part {part}"), |fixture| format!("part {part} of entity {}", fixture.id)),
                record: RecordKey { kind: RecordKind::GfxObj, id: mesh.record.id },
                model: fixture.and_then(|fixture| RecordKey::of_id(fixture.model_id)),
                surface,
                shape,
            },
            Owner::Room(room) => Pick {
                label: format!("cell {}", room.id),
                record: RecordKey::of_cell(room.id),
                model: None,
                surface,
                shape,
            },
        })
    }
}
