//! What hooks have done to the way that an object is drawn.

use crate::dat::Id;
use crate::dat::records::{GfxObj, HookAction, Ramp};
use glam::{Quat, Vec2, Vec3};

/// A value on its way from one figure to another.
#[derive(Debug, Clone, Copy)]
struct Fade {
    ramp: Ramp,
    elapsed: f32,
}

impl Fade {
    fn value(&self) -> f32 {
        let Ramp { start, end, time } = self.ramp;
        if self.elapsed < time { start + (end - start) * self.elapsed / time } else { end }
    }
}

#[derive(Debug, Clone, Copy, Default)]
struct Part {
    translucency: Option<Fade>,
    luminosity: Option<Fade>,
    diffuse: Option<Fade>,
    scroll_speed: Vec2,
    scroll: Vec2,
    swap: Option<Id<GfxObj>>,
}

/// One part at one moment.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PartLook {
    pub opacity: f32,
    /// On top of its surfaces' own.
    pub luminosity: f32,
    pub diffuse: f32,
    /// How far its textures have moved, if they do.
    pub scroll: Option<Vec2>,
    /// What is drawn in its place.
    pub swap: Option<Id<GfxObj>>,
}

impl PartLook {
    pub(crate) const PLAIN: Self = Self { opacity: 1.0, luminosity: 0.0, diffuse: 1.0, scroll: None, swap: None };
}

#[derive(Debug, Clone, Default)]
pub struct Appearance {
    parts: Vec<Part>,
    scale: Option<Fade>,
    spin: Vec3,
    /// About its own axes.
    pub turn: Quat,
    pub is_hidden: bool,
    /// `None` leaves them as they were.
    pub has_lights: Option<bool>,
}

impl Appearance {
    pub(super) fn new(parts: usize) -> Self {
        Self { parts: vec![Part::default(); parts], ..Self::default() }
    }

    pub fn scale(&self) -> Option<f32> {
        self.scale.map(|fade| fade.value()).filter(|scale| (0.001..=1000.0).contains(scale))
    }

    pub fn part(&self, index: usize) -> PartLook {
        let part = self.parts.get(index).copied().unwrap_or_default();
        let share = |fade: Option<Fade>, usual| fade.map_or(usual, |it| it.value().clamp(0.0, 1.0));
        PartLook {
            opacity: 1.0 - share(part.translucency, 0.0),
            luminosity: share(part.luminosity, 0.0),
            diffuse: share(part.diffuse, 1.0),
            scroll: (part.scroll_speed != Vec2::ZERO).then_some(part.scroll),
            swap: part.swap,
        }
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        for part in &mut self.parts {
            [&mut part.translucency, &mut part.luminosity, &mut part.diffuse]
                .into_iter()
                .flatten()
                .for_each(|it| it.elapsed += seconds);
            part.scroll = (part.scroll + part.scroll_speed * seconds).fract_gl();
        }
        self.scale.iter_mut().for_each(|fade| fade.elapsed += seconds);
        self.turn = (self.turn * Quat::from_scaled_axis(self.spin * seconds)).normalize();
    }

    /// With no index, every part.
    fn change(&mut self, index: Option<u32>, change: impl Fn(&mut Part)) {
        (0..)
            .zip(&mut self.parts)
            .filter(|(own, _)| index.is_none_or(|it| it == *own))
            .for_each(|(_, part)| change(part));
    }

    pub(super) fn apply(&mut self, hook: &HookAction, own_scale: f32) {
        use HookAction::*;
        let fade = |ramp| Some(Fade { ramp, elapsed: 0.0 });
        let index = match *hook {
            TransparentPart { part_index, .. }
            | LuminousPart { part_index, .. }
            | DiffusePart { part_index, .. }
            | TextureVelocityPart { part_index, .. } => Some(part_index),
            _ => None,
        };
        match *hook {
            Transparent { ramp } | TransparentPart { ramp, .. } => {
                self.change(index, |it| it.translucency = fade(ramp))
            }
            Luminous { ramp } | LuminousPart { ramp, .. } => self.change(index, |it| it.luminosity = fade(ramp)),
            Diffuse { ramp } | DiffusePart { ramp, .. } => self.change(index, |it| it.diffuse = fade(ramp)),
            TextureVelocity { u_speed, v_speed } | TextureVelocityPart { u_speed, v_speed, .. } => {
                self.change(index, |it| it.scroll_speed = Vec2::new(u_speed, v_speed))
            }
            ReplaceObject { part_index, part_id } => self.change(Some(part_index.into()), |it| it.swap = Some(part_id)),
            Scale { end, time } => self.scale = fade(Ramp { start: self.scale().unwrap_or(own_scale), end, time }),
            NoDraw { no_draw } => self.is_hidden = no_draw,
            SetOmega { axis } if axis.is_finite() => self.spin = axis,
            SetLight { lights_on } => self.has_lights = Some(lights_on),
            _ => {}
        }
    }
}
