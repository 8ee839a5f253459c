//! An object as something to run into.

use super::KillerStatus;
use super::shadows::{self, Caster};
use crate::land::{Fixture, FixtureKind, Landblock, Mesh, Model, PhysicsBsp};
use crate::probe::{self, HitShape, PartId, Source};
use crate::space::{Aabb, AabbA, CellId, Cylinder, EntityId, Frame, Guid, Position, Sphere, SphereA};
use glam::{Mat3A, Vec3, Vec3A};
use std::sync::Arc;

/// How an object treats a mover that runs into it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Solidity {
    /// Part of the environment.
    Fixed,
    Solid,
    /// Solid, but cannot be stood on.
    Creature,
    /// Is reported as touched, and lets the mover through.
    Ethereal,
}

/// An object that the server placed, as opposed to one in the dats.
pub struct LiveObject<'a> {
    pub guid: Guid,
    pub model: &'a Arc<Model>,
    pub position: Position,
    pub scale: f32,
    /// The frame of each part, relative to the object.
    pub pose: Vec<Frame>,
    pub solidity: Solidity,
    /// `None` unless it is a player.
    pub killer_status: Option<KillerStatus>,
}

/// Where a BSP tree is in its landblock. Collision knows only one scale for all three axes.
#[derive(Debug)]
pub(super) struct LocalSpace {
    origin: Vec3A,
    pub rotation: Mat3A,
    pub scale: f32,
    inverse_rotation: Mat3A,
    pub inverse_scale: f32,
}

impl LocalSpace {
    #[inline]
    pub(super) fn new(frame: &Frame, scale: f32) -> Self {
        let rotation = Mat3A::from_quat(frame.orientation);
        let inverse_rotation = rotation.transpose();
        Self { origin: frame.origin.into(), rotation, scale, inverse_rotation, inverse_scale: scale.recip() }
    }

    #[inline(always)]
    pub(super) fn to_local(&self, point: Vec3A) -> Vec3A {
        self.inverse_rotation * (point - self.origin) * self.inverse_scale
    }

    #[inline(always)]
    pub(super) fn sphere_to_local(&self, sphere: SphereA) -> SphereA {
        SphereA { origin: self.to_local(sphere.origin), radius: sphere.radius * self.inverse_scale }
    }

    #[inline]
    pub(super) fn to_global(&self, point: Vec3) -> Vec3 {
        (self.origin + self.rotation * Vec3A::from(point) * self.scale).into()
    }

    /// The world's z axis, in the tree's frame.
    #[inline]
    pub(super) fn up(&self) -> Vec3A {
        self.inverse_rotation.z_axis
    }
}

pub(super) struct BspPart {
    pub index: usize,
    pub mesh: Arc<Mesh>,
    pub space: LocalSpace,
    /// Around the polygons, in the frame of the landblock.
    pub bounds: AabbA,
}

impl BspPart {
    #[inline]
    pub(super) fn bsp(&self) -> &PhysicsBsp {
        self.mesh.bsp.as_ref().expect("only parts with a tree are kept")
    }
}

/// An object collides by its parts' trees if any has one, else by its cylinders, else by its spheres.
pub(super) enum Shapes {
    Trees(Vec<BspPart>),
    Cylinders(Vec<Cylinder>),
    Spheres(Vec<Sphere>),
}

pub(super) struct Obstacle {
    /// Around all shapes.
    pub bounds: Aabb,
    pub id: EntityId,
    pub solidity: Solidity,
    pub killer_status: Option<KillerStatus>,
    pub shapes: Shapes,
    pub model: Arc<Model>,
    pub position: Position,
    /// The cells in which the object collides.
    pub shadows: Vec<CellId>,
}

/// An obstacle in the list of a cell. Its box is kept in the list, so that one out of reach costs little.
#[derive(Clone)]
#[doc(alias = "ShadowObj")]
pub(super) struct Shadow {
    /// In the frame of the cell's landblock.
    pub bounds: AabbA,
    pub obstacle: Arc<Obstacle>,
}

impl Shadow {
    pub(super) fn new(obstacle: Arc<Obstacle>, cell: CellId) -> Self {
        let shift = cell.landblock().offset_to(obstacle.position.cell.landblock());
        Self { bounds: AabbA::from(obstacle.bounds).moved(shift.into()), obstacle }
    }
}

impl Obstacle {
    /// A building collides by the tree of its first part alone, and only in its own cell.
    pub(super) fn of_fixture(landblock: &Landblock, fixture: &Fixture) -> Option<Self> {
        let model = fixture.model.as_ref()?;
        let position = fixture.position;
        let pose = model.static_pose();
        let (shapes, shadows) = if fixture.kind == FixtureKind::Building {
            // Retail puts the shell at the building's own frame, whatever the Setup's pose says.
            let first_part = trees(model, &position.frame, 1.0, &[]).filter(|part| part.index == 0);
            (Shapes::Trees(first_part.collect()), vec![position.cell])
        } else {
            let parts = part_frames(model, &position.frame, 1.0, pose);
            let shadows = shadows::cast(landblock, model, &position, &parts, Caster::Static);
            (Shapes::of(model, &position.frame, fixture.scale, pose), shadows)
        };
        Some(Self {
            bounds: shapes.bounds(),
            id: fixture.id,
            solidity: Solidity::Fixed,
            killer_status: None,
            shapes,
            model: model.clone(),
            position,
            shadows,
        })
    }

    pub(super) fn of_live(landblock: &Landblock, object: &LiveObject<'_>) -> Self {
        let LiveObject { guid, model, position, scale, ref pose, solidity, killer_status } = *object;
        let shapes = Shapes::of(model, &position.frame, scale, pose);
        let parts = part_frames(model, &position.frame, scale, pose);
        let shadows = shadows::cast(landblock, model, &position, &parts, Caster::Live);
        Self {
            bounds: shapes.bounds(),
            id: guid.into(),
            solidity,
            killer_status,
            shapes,
            model: model.clone(),
            position,
            shadows,
        }
    }
}

/// What the probes say of an obstacle. Cylinders and spheres belong to no part, and are reported as part 0.
impl Obstacle {
    fn source(&self, part: Option<&BspPart>) -> Source {
        let id = PartId::new(self.id, part.map_or(0, |part| part.index as u8));
        Source {
            is_whole_entity: false,
            part: id,
            model: self.model.id.0,
            landblock: self.position.cell.landblock(),
            has_physics: part.is_some(),
        }
    }

    pub(super) fn sources(&self) -> Vec<Source> {
        match &self.shapes {
            Shapes::Trees(parts) => parts.iter().map(|part| self.source(Some(part))).collect(),
            shapes if shapes.is_empty() => Vec::new(),
            _ => vec![self.source(None)],
        }
    }

    pub(super) fn contact(&self, part: Option<&BspPart>, shape: HitShape) -> probe::Contact {
        let mesh = part.map(|part| &part.mesh).or_else(|| self.model.meshes.first()?.as_ref());
        probe::Contact {
            source: self.source(part),
            physics_radius: mesh.and_then(|mesh| mesh.physics_radius()).unwrap_or(0.0),
            visual_radius: mesh.map_or(0.0, |mesh| mesh.visual_radius()),
            origin: self.position.frame.origin,
            shape,
        }
    }
}

fn part_frames(model: &Model, root: &Frame, scale: f32, pose: &[Frame]) -> Vec<Frame> {
    (0..model.meshes.len()).map(|part| model.part_transform(root, scale, pose, part).frame).collect()
}

fn trees<'a>(model: &'a Model, root: &'a Frame, scale: f32, pose: &'a [Frame]) -> impl Iterator<Item = BspPart> + 'a {
    model.parts().filter_map(move |(index, mesh)| {
        let transform = model.part_transform(root, scale, pose, index);
        let space = LocalSpace::new(&transform.frame.sanitised(), transform.scale.z);
        let bounds = mesh.bsp.as_ref()?.face_index.bounds.mapped(|corner| space.to_global(corner)).into();
        (space.scale > 0.0).then(|| BspPart { index, mesh: mesh.clone(), space, bounds })
    })
}

impl Shapes {
    pub(super) fn of(model: &Model, root: &Frame, scale: f32, pose: &[Frame]) -> Self {
        let place = |origin: Vec3| root.to_global(origin * scale);
        if model.has_physics_tree() {
            Self::Trees(trees(model, root, scale, pose).collect())
        } else if model.setup.cyl_spheres.is_empty() {
            let placed = |sphere: &Sphere| Sphere::new(place(sphere.origin), sphere.radius * scale);
            Self::Spheres(model.setup.spheres.iter().map(placed).collect())
        } else {
            let placed = |cylinder: &Cylinder| Cylinder {
                origin: place(cylinder.origin),
                radius: cylinder.radius * scale,
                height: cylinder.height * scale,
            };
            Self::Cylinders(model.setup.cyl_spheres.iter().map(placed).collect())
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        match self {
            Self::Trees(parts) => parts.is_empty(),
            Self::Cylinders(cylinders) => cylinders.is_empty(),
            Self::Spheres(spheres) => spheres.is_empty(),
        }
    }

    pub(super) fn bounds(&self) -> Aabb {
        let extremes = |sphere: Sphere| [sphere.origin - sphere.radius, sphere.origin + sphere.radius];
        match self {
            Self::Trees(parts) => Aabb::around(parts.iter().flat_map(|part| {
                let Sphere { origin, radius } = part.bsp().sphere();
                extremes(Sphere::new(part.space.to_global(origin), radius * part.space.scale))
            })),
            Self::Cylinders(cylinders) => {
                Aabb::around(cylinders.iter().flat_map(|&Cylinder { origin, radius, height }| {
                    [origin - Vec3::new(radius, radius, 0.0), origin + Vec3::new(radius, radius, height)]
                }))
            }
            Self::Spheres(spheres) => Aabb::around(spheres.iter().copied().flat_map(extremes)),
        }
    }
}
