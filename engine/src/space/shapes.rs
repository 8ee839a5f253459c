//! Planes, spheres, cylinders and boxes.

use crate::wire::{self, Describe, Node, Observer, Reader, RecordPart, Wire, Writer};
use glam::Vec3;

/// The points `p` with `normal · p + d = 0`.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Plane {
    pub normal: Vec3,
    pub d: f32,
}

impl Plane {
    pub fn through(point: Vec3, normal: Vec3) -> Self {
        Self { normal, d: -normal.dot(point) }
    }

    /// The plane of a polygon that runs counter-clockwise when seen from the front, averaged over its corners.
    pub fn of_polygon(corners: &[Vec3]) -> Self {
        let Some((&first, others)) = corners.split_first() else { return Self::default() };
        let area: Vec3 = others.windows(2).map(|pair| (pair[0] - first).cross(pair[1] - first)).sum();
        let normal = area.normalize_or_zero();
        Self { normal, d: -corners.iter().map(|corner| normal.dot(*corner)).sum::<f32>() / corners.len() as f32 }
    }

    /// The signed distance of a point, which is positive in front.
    #[inline]
    pub fn distance(&self, point: Vec3) -> f32 {
        self.normal.dot(point) + self.d
    }

    /// The plane's z above or below `point`.
    pub fn height_at(&self, point: Vec3) -> f32 {
        -(point.x * self.normal.x + point.y * self.normal.y + self.d) / self.normal.z
    }
}

impl Wire for Plane {
    #[inline]
    fn read(reader: &mut Reader<'_, impl Observer>) -> wire::Result<Self> {
        Ok(Self { normal: reader.read()?, d: reader.read()? })
    }
    fn write(&self, writer: &mut Writer) {
        writer.write(&self.normal);
        writer.write(&self.d);
    }
}

impl RecordPart for Plane {
    fn rebuild(json: wire::Json<'_>) -> Result<Self, wire::RebuildError> {
        let [x, y, z, d] = RecordPart::rebuild(json)?;
        Ok(Self { normal: Vec3::new(x, y, z), d })
    }
}

impl Describe for Plane {
    fn describe(&self) -> Node {
        self.normal.extend(self.d).to_array().describe()
    }
}

#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
pub struct Sphere {
    pub origin: Vec3,
    pub radius: f32,
}

impl Sphere {
    #[inline]
    pub const fn new(origin: Vec3, radius: f32) -> Self {
        Self { origin, radius }
    }

    /// A sphere that holds every point, centred on their box.
    pub fn around(points: impl Iterator<Item = Vec3> + Clone) -> Self {
        let origin = Aabb::around(points.clone()).centre();
        Self { origin, radius: points.map(|point| point.distance(origin)).fold(0.0, f32::max) }
    }

    /// The smallest sphere that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let apart = self.origin.distance(other.origin);
        let radius = (apart + self.radius + other.radius) / 2.0;
        if radius <= self.radius {
            self
        } else if radius <= other.radius {
            other
        } else {
            Self { origin: self.origin.lerp(other.origin, (radius - self.radius) / apart), radius }
        }
    }

    #[inline]
    #[must_use]
    pub fn shifted(self, by: Vec3) -> Self {
        Self { origin: self.origin + by, ..self }
    }

    #[inline]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        super::SphereA::from(*self).overlaps(*other)
    }
}

/// An upright cylinder that stands on `origin`.
#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
#[doc(alias = "CylSphere")]
pub struct Cylinder {
    pub origin: Vec3,
    pub radius: f32,
    pub height: f32,
}

/// A box along the axes.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[doc(alias = "BBox")]
pub struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Aabb {
    /// With no points, an empty box at the origin.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        let boxes = points.into_iter().map(|point| Self { min: point, max: point });
        boxes.reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) }).unwrap_or_default()
    }

    pub fn centre(&self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    /// The radius of the sphere through its corners.
    pub fn radius(&self) -> f32 {
        self.min.distance(self.max) / 2.0
    }

    pub fn corners(&self) -> [Vec3; 8] {
        let corner = |bits: usize| glam::BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
        std::array::from_fn(|bits| Vec3::select(corner(bits), self.max, self.min))
    }

    /// The box around this one's corners after they have been moved.
    pub(crate) fn mapped(&self, map: impl Fn(Vec3) -> Vec3) -> Self {
        Self::around(self.corners().map(map))
    }

    /// The least and the greatest distance of any corner from a plane.
    pub(crate) fn span_along(&self, plane: &Plane) -> (f32, f32) {
        let middle = plane.distance(self.centre());
        let reach = plane.normal.abs().dot(self.max - self.min) / 2.0;
        (middle - reach, middle + reach)
    }
}
