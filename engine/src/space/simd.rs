//! Shapes laid out for the processor's vector registers, for the inner loops of the physics.

use super::{Aabb, Plane, Sphere};
use glam::{Vec3, Vec3A, Vec4};
use std::ops::Sub;

/// A [`Sphere`] whose origin is a [`Vec3A`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct SphereA {
    pub origin: Vec3A,
    pub radius: f32,
}

impl SphereA {
    #[inline(always)]
    pub(crate) fn moved(self, offset: Vec3A) -> Self {
        Self { origin: self.origin + offset, ..self }
    }

    #[inline(always)]
    pub(crate) fn overlaps(self, other: impl Into<Self>) -> bool {
        let other = other.into();
        let reach = self.radius + other.radius;
        self.origin.distance_squared(other.origin) < reach * reach
    }

    /// The signed distance of the origin from a plane.
    #[inline(always)]
    pub(crate) fn height_over(self, plane: &Plane) -> f32 {
        plane.normal_a().dot(self.origin) + plane.d
    }
}

impl From<Sphere> for SphereA {
    #[inline(always)]
    fn from(Sphere { origin, radius }: Sphere) -> Self {
        Self { origin: Vec3A::from_vec4(origin.extend(radius)), radius }
    }
}

impl From<SphereA> for Sphere {
    #[inline(always)]
    fn from(SphereA { origin, radius }: SphereA) -> Self {
        Self::new(origin.into(), radius)
    }
}

/// An [`Aabb`] whose corners are [`Vec3A`]s.
#[derive(Debug, Clone, Copy)]
pub(crate) struct AabbA {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl AabbA {
    #[inline(always)]
    pub(crate) fn moved(self, offset: Vec3A) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    #[inline(always)]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        (self.min.cmplt(other.max) & other.min.cmplt(self.max)).all()
    }
}

impl From<Aabb> for AabbA {
    fn from(Aabb { min, max }: Aabb) -> Self {
        Self { min: min.into(), max: max.into() }
    }
}

impl Plane {
    /// The normal is read together with `d`, which takes one load in place of three.
    #[inline(always)]
    pub(crate) fn normal_a(&self) -> Vec3A {
        Vec3A::from_vec4(self.normal.extend(self.d))
    }
}

/// Four vectors, which are worked on at once.
#[derive(Debug, Clone, Copy)]
pub(crate) struct FourVectors {
    x: Vec4,
    y: Vec4,
    z: Vec4,
}

impl FourVectors {
    pub(crate) fn new(vectors: [Vec3; 4]) -> Self {
        let [x, y, z] = [0, 1, 2].map(|axis| Vec4::from(vectors.map(|vector| vector[axis])));
        Self { x, y, z }
    }

    #[inline(always)]
    pub(crate) fn splat(vector: Vec3A) -> Self {
        Self { x: Vec4::splat(vector.x), y: Vec4::splat(vector.y), z: Vec4::splat(vector.z) }
    }

    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> Vec4 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    pub(crate) fn get(&self, index: usize) -> Vec3 {
        Vec3::new(self.x[index], self.y[index], self.z[index])
    }
}

impl Sub for FourVectors {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

/// Cuts a list into fours. The last is filled up with copies of its own items.
pub(crate) fn in_fours<T: Copy>(items: &[T]) -> impl Iterator<Item = [T; 4]> {
    items.chunks(4).map(|chunk| std::array::from_fn(|index| chunk[index % chunk.len()]))
}
