//! Where a thing is and which way it faces.

use super::{CellId, LandblockId, heading_along};
use crate::wire::{RecordPart, Wire};
use glam::{Quat, Vec3};
use std::fmt;

/// An origin and an orientation.
#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
#[doc(alias = "AFrame")]
pub struct Frame {
    pub origin: Vec3,
    pub orientation: Quat,
}

impl Frame {
    pub const IDENTITY: Self = Self::at(Vec3::ZERO);

    pub const fn at(origin: Vec3) -> Self {
        Self { origin, orientation: Quat::IDENTITY }
    }

    /// An upright frame with a heading in degrees clockwise from north.
    pub fn facing(origin: Vec3, heading_degrees: f32) -> Self {
        Self { origin, orientation: Quat::from_rotation_z(-heading_degrees.to_radians()) }
    }

    /// The heading in degrees clockwise from north, from 0 to 360.
    pub fn heading(&self) -> f32 {
        let forward = self.orientation * Vec3::Y;
        heading_along(forward).rem_euclid(360.0)
    }

    /// Takes a point from this frame to its parent's.
    #[inline]
    pub fn to_global(&self, point: Vec3) -> Vec3 {
        self.origin + self.orientation * point
    }

    /// Takes a point from the parent's frame to this one.
    #[inline]
    pub fn to_local(&self, point: Vec3) -> Vec3 {
        self.orientation.conjugate() * (point - self.origin)
    }

    /// The frame of `child`, which is given relative to this one.
    pub fn then(&self, child: &Self) -> Self {
        Self { origin: self.to_global(child.origin), orientation: self.orientation * child.orientation }
    }

    /// The frame that is `share` of the way to `other`.
    pub fn lerp(&self, other: &Self, share: f32) -> Self {
        Self {
            origin: self.origin.lerp(other.origin, share),
            orientation: self.orientation.lerp(other.orientation, share),
        }
    }

    /// Makes a frame from a file or a server safe to compute with.
    pub fn sanitised(&self) -> Self {
        let is_sane = self.origin.abs().max_element() < 1e6 && self.origin.is_finite();
        let orientation = self.orientation.normalize();
        let is_rotation = orientation.is_finite() && orientation.is_normalized();
        Self {
            origin: if is_sane { self.origin } else { Vec3::ZERO },
            orientation: if is_rotation { orientation } else { Quat::IDENTITY },
        }
    }
}

/// The upright cylinder that stands for an object when distances are measured.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Dimensions {
    pub radius: f32,
    pub height: f32,
}

/// A frame within a cell. Indoors too, it is relative to the cell's landblock.
#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
pub struct Position {
    pub cell: CellId,
    pub frame: Frame,
}

impl Position {
    /// The origin in the frame of any landblock.
    pub fn origin_in(&self, landblock: LandblockId) -> Vec3 {
        self.frame.origin + landblock.offset_to(self.cell.landblock())
    }

    /// The vector from here to `other`, which may be in another landblock.
    pub fn offset_to(&self, other: &Self) -> Vec3 {
        other.origin_in(self.cell.landblock()) - self.frame.origin
    }

    /// How far apart two objects are by ACE's measure, which is negative if they overlap. It takes both radii from the
    /// distance in three dimensions, so a difference in height counts even between objects that stand side by side.
    pub fn cylinder_distance(&self, own: Dimensions, other: &Self, others: Dimensions) -> f32 {
        let offset = self.offset_to(other);
        let reach = offset.length() - own.radius - others.radius;
        let headroom = offset.z.abs() - if offset.z >= 0.0 { own.height } else { others.height };
        if headroom * reach > 0.0 { headroom.hypot(reach).copysign(reach) } else { reach }
    }

    /// The same place as part of the land cell under it, if that is on the map.
    pub fn outdoors(&self) -> Option<Self> {
        let cell = self.cell.landblock().land_cell_at(self.frame.origin)?;
        Some(Self { cell, frame: Frame { origin: self.origin_in(cell.landblock()), ..self.frame } })
    }
}

/// The form that `/loc` prints.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Frame { origin, orientation } = self.frame;
        write!(f, "{} [{:.6} {:.6} {:.6}] ", self.cell, origin.x, origin.y, origin.z)?;
        write!(f, "{:.6} {:.6} {:.6} {:.6}", orientation.w, orientation.x, orientation.y, orientation.z)
    }
}
