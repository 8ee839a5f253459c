//! What moves, and what it stands on.

use super::WALKABLE_Z;
use crate::dat::records::Setup;
use crate::space::{CellId, Guid, Plane, Sphere};
use glam::Vec3;

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    /// How a mover reacts to what it meets.
    #[doc(alias = "ObjectInfoState")]
    pub struct MoverFlags: u8 {
        /// Follows a ledge and does not walk off it.
        const EDGE_SLIDE = 0x1;
        const GRAVITY = 0x2;
        /// Passes through live objects.
        const ETHEREAL = 0x4;
        /// Stops at the first thing that it meets, flies over deep water, and does not follow the ground.
        const MISSILE = 0x8;
        /// May back out of a creature that it is inside. Retail's rules would hold it there.
        const BACKS_OUT = 0x10;
        /// Is stopped by the barriers of houses.
        const HEEDS_BARRIERS = 0x20;
        /// Stops dead at whatever it hits.
        const INELASTIC = 0x80;
    }
}

bitflags::bitflags! {
    /// What decides whether two players collide. A peaceful player has none of these.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct KillerStatus: u8 {
        const PLAYER_KILLER = 0x1;
        const PK_LITE = 0x2;
        #[doc(alias = "IsImpenetrable")]
        const FREE = 0x4;
    }
}

impl KillerStatus {
    /// Players pass through each other unless both are killers of one kind, or either is free.
    pub fn collides_with(self, other: Self) -> bool {
        self.intersects(other) || (self | other).contains(Self::FREE)
    }
}

/// The shape of a moving object: one or two spheres, of which the first meets the ground.
#[derive(Debug, Clone, Copy, PartialEq)]
#[doc(alias = "ObjectInfo")]
pub struct Mover {
    pub(super) lower: Sphere,
    pub(super) upper: Option<Sphere>,
    pub(super) step_up: f32,
    pub(super) step_down: f32,
    pub flags: MoverFlags,
    /// The live object that this is, which it must not run into.
    pub id: Guid,
    /// `None` unless it is a player.
    pub killer_status: Option<KillerStatus>,
    /// The share of its speed that it loses in a second on the ground.
    pub friction: f32,
    /// The share of its speed into a surface with which it comes back.
    pub elasticity: f32,
}

impl Mover {
    /// A retail human, who also stands in where a Setup is missing.
    pub const HUMAN: Self = Self {
        lower: Sphere::new(Vec3::new(0.0, 0.0, 0.475), 0.48),
        upper: Some(Sphere::new(Vec3::new(0.0, 0.0, 1.35), 0.48)),
        step_up: 0.6,
        step_down: 1.5,
        flags: MoverFlags::EDGE_SLIDE.union(MoverFlags::GRAVITY),
        id: Guid(0),
        killer_status: None,
        friction: 0.95,
        elasticity: 0.05,
    };

    /// A walker. A Setup with no spheres gets a small one at its feet.
    pub fn of(setup: &Setup) -> Self {
        let mut spheres = setup.spheres.iter().copied().filter(|sphere| sphere.radius > 0.0);
        Self {
            lower: spheres.next().unwrap_or(Sphere::new(Vec3::Z * 0.1, 0.1)),
            upper: spheres.next(),
            step_up: setup.step_up_height,
            step_down: setup.step_down_height,
            ..Self::HUMAN
        }
    }

    /// A single sphere that flies, and stops at the first thing that it meets.
    pub fn missile(radius: f32) -> Self {
        Self {
            lower: Sphere::new(Vec3::ZERO, radius),
            upper: None,
            step_up: 0.0,
            step_down: 0.0,
            flags: MoverFlags::MISSILE,
            ..Self::HUMAN
        }
    }

    /// The sphere at its feet, relative to them.
    pub fn lower_sphere(&self) -> Sphere {
        self.lower
    }

    pub fn scaled(self, scale: f32) -> Self {
        let resize = |sphere: Sphere| Sphere::new(sphere.origin * scale, sphere.radius * scale);
        Self {
            lower: resize(self.lower),
            upper: self.upper.map(resize),
            step_up: self.step_up * scale,
            step_down: self.step_down * scale,
            ..self
        }
    }

    /// Whether it passes through a player. One that is no live object, such as a line of sight, always does.
    pub(super) fn passes_player(&self, other: KillerStatus) -> bool {
        self.id == Guid(0) || self.killer_status.is_some_and(|own| !own.collides_with(other))
    }

    /// Relative to the mover's origin.
    pub(crate) fn spheres(&self) -> impl Iterator<Item = Sphere> + use<> {
        std::iter::once(self.lower).chain(self.upper)
    }
}

/// A surface that a mover rests against.
#[derive(Debug, Clone, Copy, PartialEq)]
#[doc(alias = "ContactPlane")]
pub struct Contact {
    /// In the frame of the landblock of `cell`.
    pub plane: Plane,
    pub cell: CellId,
    /// Also true on top of a sphere or a cylinder, where the plane only holds at one point.
    pub is_water: bool,
}

impl Contact {
    pub(crate) fn is_walkable(&self) -> bool {
        self.plane.normal.z >= WALKABLE_Z
    }
}

/// What a mover was touching when its last sweep ended, which the next one starts from.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct ContactState {
    pub contact: Option<Contact>,
    /// The surface that the mover has just left, when there is no contact.
    pub last_contact: Option<Contact>,
    pub in_contact: bool,
    pub on_walkable: bool,
    /// The normal of the wall that the mover was sliding along.
    pub sliding_normal: Option<Vec3>,
    /// How many steps in a row got nowhere while off the ground, from 0 to 3.
    pub stationary_fall: u8,
}
