//! One drawing of some triangles, as the shader is given it. The shader has the same numbers for each choice and flag.

use crate::dat::records::DegradeMode;
use crate::effects::PartLook;
use crate::land::{Blend, IndoorCell};
use glam::{Affine3A, Mat4, Vec3, Vec4};

/// Where an instance stands, as far as light goes.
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

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub(super) struct FinishFlags: u8 {
        /// Its texture repeats.
        const TILED = 1;
        /// It is a room's own walls, on which static lights fall in their own way.
        const ROOM = 2;
        /// It is a building's shell. This and the last have detail textures.
        const SHELL = 4;
    }
}

/// How some triangles are painted.
#[derive(Clone, Copy)]
pub(super) struct Finish {
    /// Its picture's place in its page.
    pub layer: u16,
    pub blend: Blend,
    pub flags: FinishFlags,
    /// This and the next two are out of 255.
    pub opacity: u8,
    pub luminosity: u8,
    pub cutoff: u8,
}

/// Where a list of point lights begins, among those of a frame. The first list is empty.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct LightList(pub u16);

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Instance {
    /// The transform into the frame of a landblock.
    rows: [Vec4; 3],
    lighting: u8,
    /// How it turns to the eye, as a `DegradeMode`.
    turn: u8,
    blend: u8,
    flags: u8,
    layer: u16,
    pub lights: LightList,
    opacity: u8,
    luminosity: u8,
    diffuse: u8,
    cutoff: u8,
    scroll: [u16; 2],
}

/// A share of 1, out of 255.
pub(super) fn byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

impl Instance {
    #[inline]
    pub(super) fn new(lighting: Lighting) -> Self {
        Self { lighting: lighting as u8, opacity: u8::MAX, diffuse: u8::MAX, ..bytemuck::Zeroable::zeroed() }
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

    /// Moves it into the frame of another landblock, which is at the same height.
    #[inline]
    pub(super) fn shifted(self, by: Vec3) -> Self {
        let [x, y, z] = self.rows;
        Self { rows: [x + Vec4::W * by.x, y + Vec4::W * by.y, z], ..self }
    }

    #[inline]
    pub(super) fn turning(self, mode: DegradeMode) -> Self {
        Self { turn: u8::try_from(u32::from(mode)).unwrap_or(0), ..self }
    }

    #[inline]
    pub(super) fn looking(self, look: &PartLook) -> Self {
        let tiled = if look.scroll.is_some() { FinishFlags::TILED } else { FinishFlags::empty() };
        Self {
            opacity: byte(look.opacity),
            luminosity: byte(look.luminosity),
            diffuse: byte(look.diffuse),
            flags: tiled.bits(),
            scroll: look.scroll.unwrap_or_default().to_array().map(|share| (share * 65535.0) as u16),
            ..self
        }
    }

    /// Adds a surface's finish to its part's look.
    #[inline]
    pub(super) fn finished(self, finish: &Finish) -> Self {
        Self {
            layer: finish.layer,
            blend: finish.blend as u8,
            flags: self.flags | finish.flags.bits(),
            luminosity: self.luminosity.saturating_add(finish.luminosity),
            cutoff: finish.cutoff,
            ..self.faded(finish.opacity)
        }
    }

    /// Multiplies its opacity by another, out of 255.
    #[inline]
    pub(super) fn faded(self, opacity: u8) -> Self {
        Self { opacity: (u16::from(self.opacity) * u16::from(opacity) / 255) as u8, ..self }
    }

    #[inline]
    pub(super) fn opacity(&self) -> u8 {
        self.opacity
    }

    #[inline]
    pub(super) fn point(&self, local: Vec3) -> Vec3 {
        Vec3::from_array(self.rows.map(|row| row.dot(local.extend(1.0))))
    }
}
