//! Builds meshes from boxes, beams and revolved profiles, and writes them as records.

use super::brushes::{Brush, physics_tree};
use super::paints::Paint;
use crate::dat::records::*;
use crate::dat::{DataId, Id};
use crate::space::{Aabb, Plane, Sphere};
use crate::wire::Table;
use glam::{Affine3A, Vec2, Vec3};
use std::f32::consts::TAU;
use std::num::NonZeroU32;

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
}

#[derive(Clone, Default)]
pub(super) struct Shape {
    faces: Vec<(Paint, Sides, Vec<Corner>)>,
    pub brushes: Vec<Brush>,
    /// The faces that close a building's doorways, in the order of the building's portals.
    portals: Vec<u16>,
    /// The paints that come first in its list of surfaces, whether or not a face has them.
    listed_paints: Vec<Paint>,
}

/// A shape as the parts that models and cells both store.
pub(super) struct Stored {
    pub paints: Vec<Paint>,
    pub vertex_array: VertexArray,
    pub polygons: Table<u16, Polygon>,
    pub drawing_bsp: BspTree,
    pub physics_polygons: Table<u16, Polygon>,
    pub physics_bsp: BspTree,
}

pub(super) fn between(min: [f32; 3], max: [f32; 3]) -> Aabb {
    Aabb::around([min.into(), max.into()])
}

fn box_brush(bounds: Aabb) -> Brush {
    let corners = bounds.corners();
    Brush::prism(&[4, 5, 7, 6].map(|index| corners[index]), Vec3::Z * (bounds.min.z - bounds.max.z))
}

impl Shape {
    pub(super) fn face(&mut self, paint: Paint, sides: Sides, corners: Vec<Corner>) -> &mut Self {
        self.faces.push((paint, sides, corners));
        self
    }

    /// A flat polygon, with its texture upright and at its natural size.
    pub(super) fn polygon(&mut self, paint: Paint, corners: &[Vec3]) -> &mut Self {
        let normal = Plane::of_polygon(corners).normal;
        let right = Vec3::Z.cross(normal).try_normalize().unwrap_or(Vec3::X);
        let corner = |&position: &Vec3| Corner {
            position,
            normal,
            uv: Vec2::new(position.dot(right), position.dot(right.cross(normal))) / paint.span(),
        };
        self.face(paint, Sides::Single, corners.iter().map(corner).collect())
    }

    /// A rectangle that shows its whole texture once. `right` and `up` reach from its middle to its edges.
    pub(super) fn card(
        &mut self,
        paint: Paint,
        sides: Sides,
        middle: Vec3,
        right: Vec3,
        up: Vec3,
        normal: Vec3,
    ) -> &mut Self {
        let corner = |[x, y]: [f32; 2]| Corner {
            position: middle + right * x + up * y,
            normal,
            uv: Vec2::new(1.0 + x, 1.0 - y) / 2.0,
        };
        self.face(paint, sides, [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(corner).into())
    }

    /// Draws a brush without making it solid.
    pub(super) fn draw(&mut self, paint: Paint, brush: &Brush) -> &mut Self {
        for side in &brush.sides {
            self.polygon(paint, side);
        }
        self
    }

    /// Makes a brush solid without drawing it.
    pub(super) fn block(&mut self, brush: Brush) -> &mut Self {
        self.brushes.push(brush);
        self
    }

    pub(super) fn cuboid(&mut self, paint: Paint, min: [f32; 3], max: [f32; 3]) -> &mut Self {
        self.draw(paint, &box_brush(between(min, max)))
    }

    pub(super) fn hidden_cuboid(&mut self, min: [f32; 3], max: [f32; 3]) -> &mut Self {
        self.block(box_brush(between(min, max)))
    }

    pub(super) fn solid_cuboid(&mut self, paint: Paint, min: [f32; 3], max: [f32; 3]) -> &mut Self {
        self.cuboid(paint, min, max).hidden_cuboid(min, max)
    }

    /// A square beam.
    pub(super) fn beam(&mut self, paint: Paint, from: Vec3, to: Vec3, width: f32) -> &mut Self {
        let along = (to - from).normalize();
        let across = along.cross(Vec3::Z).try_normalize().unwrap_or(Vec3::X) * width / 2.0;
        let other = along.cross(across);
        let end = [across + other, other - across, -across - other, across - other].map(|offset| to + offset);
        self.draw(paint, &Brush::prism(&end, from - to))
    }

    /// Revolves a profile of `[radius, z]`, from the bottom up, about the z axis. The texture's middle faces +y.
    pub(super) fn revolve(
        &mut self,
        paint: Paint,
        sides: u32,
        profile: &[[f32; 2]],
        warp: impl Fn(Vec3) -> Vec3,
    ) -> &mut Self {
        let (bottom, top) =
            profile.iter().fold((f32::MAX, f32::MIN), |(low, high), [_, z]| (low.min(*z), high.max(*z)));
        let corner = |side: u32, ring: usize| {
            let [radius, z] = profile[ring];
            let around = side as f32 / sides as f32;
            let slope =
                Vec2::from(profile[(ring + 1).min(profile.len() - 1)]) - Vec2::from(profile[ring.saturating_sub(1)]);
            let outward = Vec2::from_angle(around * TAU).rotate(Vec2::NEG_Y);
            let normal = (outward * slope.y).extend(-slope.x).normalize();
            Corner {
                position: warp((outward * radius).extend(z)),
                normal,
                uv: Vec2::new(around, (top - z) / (top - bottom)),
            }
        };
        for side in 0..sides {
            for ring in 1..profile.len() {
                let mut corners = vec![
                    corner(side, ring - 1),
                    corner(side + 1, ring - 1),
                    corner(side + 1, ring),
                    corner(side, ring),
                ];
                corners.dedup_by(|a, b| a.position.distance(b.position) < 1e-5);
                self.face(paint, Sides::Single, corners);
            }
        }
        self
    }

    /// Adds a moved copy of another shape.
    pub(super) fn include(&mut self, other: &Self, moved: Affine3A) -> &mut Self {
        let mut copy = other.clone();
        for corner in copy.faces.iter_mut().flat_map(|(.., corners)| corners) {
            corner.position = moved.transform_point3(corner.position);
            corner.normal = moved.transform_vector3(corner.normal).normalize();
        }
        for position in copy.brushes.iter_mut().flat_map(|brush| &mut brush.sides).flatten() {
            *position = moved.transform_point3(*position);
        }
        self.faces.append(&mut copy.faces);
        self.brushes.append(&mut copy.brushes);
        self
    }

    /// Closes a building's next doorway with a polygon that has no texture.
    pub(super) fn portal(&mut self, corners: &[Vec3]) -> &mut Self {
        self.portals.push(self.next_polygon());
        self.polygon(Paint::Opening, corners)
    }

    pub(super) fn with_paints_of(self, other: &Self) -> Self {
        Self { listed_paints: other.paints(), ..self }
    }

    /// Its list of surfaces.
    fn paints(&self) -> Vec<Paint> {
        let mut paints = self.listed_paints.clone();
        for (paint, ..) in &self.faces {
            if !paints.contains(paint) {
                paints.push(*paint);
            }
        }
        paints
    }

    /// A node for each doorway, with nothing in front of it, and behind the last a node with all other polygons.
    fn drawing_tree(&self) -> BspTree {
        let bounding_sphere = self.bounds();
        let mut nodes = Vec::new();
        for (portal_index, &poly_id) in (0..).zip(&self.portals) {
            let (.., corners) = &self.faces[usize::from(poly_id)];
            let own = nodes.len() as u32;
            nodes.push(BspNode {
                splitting_plane: Plane::through(corners[0].position, corners[0].normal),
                children: [own + 1, own + 2].map(NonZeroU32::new),
                bounding_sphere,
                portals: [PortalPolygon { poly_id, portal_index }].into_iter().collect(),
                ..BspNode::new(BspTag::PORTAL)
            });
            nodes.push(BspNode { leaf_index: portal_index.into(), ..BspNode::new(BspTag::LEAF) });
        }
        nodes.push(BspNode {
            splitting_plane: Plane::through(Vec3::ZERO, Vec3::Z),
            bounding_sphere,
            polygons: (0..self.next_polygon()).filter(|polygon| !self.portals.contains(polygon)).collect(),
            ..BspNode::new(BspTag::CHILDLESS)
        });
        BspTree { kind: BspKind::Drawing, nodes }
    }

    /// The id that the next polygon will have.
    pub(super) fn next_polygon(&self) -> u16 {
        self.faces.len() as u16
    }

    pub(super) fn bounds(&self) -> Sphere {
        Sphere::around(self.faces.iter().flat_map(|(.., corners)| corners).map(|corner| corner.position))
    }

    pub(super) fn store(&self) -> Stored {
        let paints = self.paints();
        let mut vertices = Vec::new();
        let mut polygon = |corners: &[Corner], sides_type, pos_surface| {
            let first = vertices.len() as u16;
            let vertex = |corner: &Corner| Vertex {
                origin: corner.position,
                normal: corner.normal,
                uvs: [Uv { u: corner.uv.x, v: corner.uv.y }].into_iter().collect(),
            };
            vertices.extend(corners.iter().map(vertex));
            let vertex_ids = (first..vertices.len() as u16).collect();
            let pos_uv_indices = Some(corners.iter().map(|_| 0).collect());
            let is_tiled =
                corners.iter().any(|corner| corner.uv.min_element() < -0.001 || corner.uv.max_element() > 1.001);
            let stippling = if is_tiled { Stippling::POSITIVE } else { Stippling::empty() };
            Polygon {
                stippling,
                sides_type,
                pos_surface,
                neg_surface: -1,
                vertex_ids,
                pos_uv_indices,
                neg_uv_indices: None,
            }
        };
        let drawn = self.faces.iter().map(|(paint, sides, corners)| {
            polygon(corners, *sides, paints.iter().take_while(|other| *other != paint).count() as i16)
        });
        let polygons: Table<u16, Polygon> = (0..).zip(drawn).collect();
        let solid = self.brushes.iter().flat_map(Brush::exposed_sides).map(|side| {
            let corners: Vec<_> =
                side.iter().map(|&position| Corner { position, normal: Vec3::Z, uv: Vec2::ZERO }).collect();
            Polygon { stippling: Stippling::NO_POS_UVS, pos_uv_indices: None, ..polygon(&corners, Sides::Single, 0) }
        });
        let physics_polygons = (0..).zip(solid).collect();
        Stored {
            paints,
            vertex_array: VertexArray { vertex_type: 1, vertices: (0..).zip(vertices).collect() },
            polygons,
            drawing_bsp: self.drawing_tree(),
            physics_polygons,
            physics_bsp: physics_tree(&self.brushes),
        }
    }

    pub(super) fn gfx_obj(&self, id: DataId) -> GfxObj {
        let stored = self.store();
        let is_solid = !self.brushes.is_empty();
        GfxObj {
            id,
            surfaces: stored.paints.into_iter().map(Paint::surface).collect(),
            vertex_array: stored.vertex_array,
            physics_polygons: is_solid.then_some(stored.physics_polygons),
            physics_bsp: is_solid.then_some(stored.physics_bsp),
            sort_center: self.bounds().origin,
            polygons: Some(stored.polygons),
            drawing_bsp: Some(stored.drawing_bsp),
            ..GfxObj::default()
        }
    }

    /// A Setup with this shape as its only part. `collider` gives it cylinders or spheres.
    pub(super) fn setup(&self, catalog: &mut super::Catalog, collider: Setup) -> Setup {
        self.setup_of(catalog.add(|id| self.gfx_obj(id)), collider)
    }

    /// As [`Self::setup`], where the shape has been added as `mesh`.
    pub(super) fn setup_of(&self, mesh: Id<GfxObj>, collider: Setup) -> Setup {
        let bounds = self.bounds();
        let at_rest = Keyframe { frames: vec![Default::default()], hooks: Vec::new() };
        Setup {
            parts: vec![mesh],
            placement_frames: [(Placement::Default, at_rest)].into_iter().collect(),
            height: bounds.origin.z * 2.0,
            radius: bounds.radius,
            sorting_sphere: bounds,
            selection_sphere: bounds,
            ..collider
        }
    }
}

/// A collider of one cylinder that stands on the origin.
pub(super) fn upright(radius: f32, height: f32) -> Setup {
    Setup { cyl_spheres: vec![crate::space::Cylinder { origin: Vec3::ZERO, radius, height }], ..Setup::default() }
}
