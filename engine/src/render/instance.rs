//! One drawing of a shape, as the shader is given it.

use crate::effects::PartLook;
use crate::land::IndoorCell;
use crate::space::LandblockId;
use glam::{Affine3A, Mat3, Mat4, Vec3, Vec4};

/// Where an instance stands, as far as light goes. The shader has the same numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Lighting {
    Outdoors = 0,
    Indoors = 1,
    Underground = 2,
    /// Behind everything.
    Sky = 3,
    /// In front of everything.
    Weather = 4,
}

impl Lighting {
    pub(super) fn of(indoor_cell: Option<&IndoorCell>) -> Self {
        indoor_cell.map_or(Self::Outdoors, |indoor_cell| {
            if indoor_cell.is_seen_outside() { Self::Indoors } else { Self::Underground }
        })
    }
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Instance {
    /// The transform into the frame of its landblock.
    rows: [Vec4; 3],
    landblock: [u8; 2],
    /// The texture layer to use in place of its vertices' own, unless it is `NO_LAYER`.
    pub layer: u8,
    lighting: u8,
    /// A bit for each of the frame's lights that shines on it.
    pub lights: u32,
    pub opacity: u8,
    luminosity: u8,
    diffuse: u8,
    is_scrolling: u8,
    scroll: [u16; 2],
}

fn byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

impl Instance {
    const NO_LAYER: u8 = 255;
    /// A bit beside its `Lighting`.
    const WALLS: u8 = 8;

    #[inline]
    pub(super) fn new(landblock: LandblockId, lighting: Lighting) -> Self {
        let landblock = landblock.0.to_be_bytes();
        let lighting = lighting as u8;
        Self { landblock, layer: Self::NO_LAYER, lighting, opacity: 255, diffuse: 255, ..bytemuck::Zeroable::zeroed() }
    }

    /// Marks it as a room's own walls, on which static lights fall in their own way.
    pub(super) fn for_walls(self) -> Self {
        Self { lighting: self.lighting | Self::WALLS, ..self }
    }

    #[inline]
    pub(super) fn placed(self, transform: Affine3A) -> Self {
        let rows = Mat4::from(transform).transpose();
        Self { rows: [rows.x_axis, rows.y_axis, rows.z_axis], ..self }
    }

    /// `rows` are those of a rotation, with 0 in w.
    #[inline]
    pub(super) fn placed_evenly(self, [x, y, z]: [Vec4; 3], scale: f32, origin: Vec3) -> Self {
        Self {
            rows: [x * scale + Vec4::W * origin.x, y * scale + Vec4::W * origin.y, z * scale + Vec4::W * origin.z],
            ..self
        }
    }

    #[inline]
    pub(super) fn looking(self, look: &PartLook) -> Self {
        Self {
            opacity: byte(look.opacity),
            luminosity: byte(look.luminosity),
            diffuse: byte(look.diffuse),
            is_scrolling: look.scroll.is_some().into(),
            scroll: look.scroll.unwrap_or_default().to_array().map(|share| (share * 65535.0) as u16),
            ..self
        }
    }

    #[inline]
    pub(super) fn is_scrolling(&self) -> bool {
        self.is_scrolling != 0
    }

    #[inline]
    pub(super) fn is_indoors(&self) -> bool {
        let lighting = self.lighting & !Self::WALLS;
        lighting == Lighting::Indoors as u8 || lighting == Lighting::Underground as u8
    }

    #[inline]
    pub(super) fn point(&self, local: Vec3) -> Vec3 {
        Vec3::from_array(self.rows.map(|row| row.dot(local.extend(1.0))))
    }

    #[inline]
    pub(super) fn z_scale(&self) -> f32 {
        Vec3::from_array(self.rows.map(|row| row.z)).length()
    }

    /// With its size kept, and its axes as `turn` makes them.
    pub(super) fn turned(self, turn: impl FnOnce(Mat3) -> Mat3) -> Self {
        let axes =
            Mat3::from_cols(self.rows[0].truncate(), self.rows[1].truncate(), self.rows[2].truncate()).transpose();
        let scale = Vec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length());
        let turned = turn(axes * Mat3::from_diagonal(scale.recip())) * Mat3::from_diagonal(scale);
        self.placed(Affine3A::from_mat3_translation(turned, self.point(Vec3::ZERO)))
    }
}
