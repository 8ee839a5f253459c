//! What hooks have done to the way that an object is drawn.

use crate::dat::Id;
use crate::dat::records::{GfxObj, HookAction, Ramp};
use glam::{Quat, Vec2, Vec3};

/// The luminosity and the diffuse factor of each step of a selected object's flash: bright and dim, twice over.
const FLASH: [[f32; 2]; 4] = [[0.99, 1.0], [0.0, 0.35], [0.99, 1.0], [0.0, 0.35]];
const FLASH_STEP_SECONDS: f32 = 0.2;

/// A value on its way from one number to another.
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

/// How one part is drawn at one moment.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PartLook {
    pub opacity: f32,
    /// Light that the part gives, on top of its surfaces' own.
    pub luminosity: f32,
    pub diffuse: f32,
    /// How far the part's textures have moved, if they do.
    pub scroll: Option<Vec2>,
    /// What is drawn in the part's place.
    pub swap: Option<Id<GfxObj>>,
}

impl PartLook {
    pub(crate) const PLAIN: Self = Self { opacity: 1.0, luminosity: 0.0, diffuse: 1.0, scroll: None, swap: None };
}

/// The fades, swaps and rotation that hooks have given to one object.
#[derive(Debug, Clone, Default)]
pub struct Appearance {
    parts: Vec<Part>,
    scale: Option<Fade>,
    spin: Vec3,
    /// Seconds since it began to flash, if it has.
    pub(super) flashed_for: Option<f32>,
    /// How far the object has turned about its own axes.
    pub turn: Quat,
    pub is_hidden: bool,
    /// Whether its lights are on. `None` leaves them as they were.
    pub has_lights: Option<bool>,
}

impl Appearance {
    pub(super) fn new(parts: usize) -> Self {
        Self { parts: vec![Part::default(); parts], ..Self::default() }
    }

    /// The scale that a hook has given it, in place of its own.
    pub fn scale(&self) -> Option<f32> {
        self.scale.map(|fade| fade.value()).filter(|scale| (0.001..=1000.0).contains(scale))
    }

    pub fn part(&self, index: usize) -> PartLook {
        let part = self.parts.get(index).copied().unwrap_or_default();
        let share = |fade: Option<Fade>, usual| fade.map_or(usual, |fade| fade.value().clamp(0.0, 1.0));
        let flash = self.flashed_for.and_then(|seconds| FLASH.get((seconds / FLASH_STEP_SECONDS) as usize).copied());
        let [luminosity, diffuse] = flash.unwrap_or_else(|| [share(part.luminosity, 0.0), share(part.diffuse, 1.0)]);
        PartLook {
            opacity: 1.0 - share(part.translucency, 0.0),
            luminosity,
            diffuse,
            scroll: (part.scroll_speed != Vec2::ZERO).then_some(part.scroll),
            swap: part.swap,
        }
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        for part in &mut self.parts {
            for fade in [&mut part.translucency, &mut part.luminosity, &mut part.diffuse].into_iter().flatten() {
                fade.elapsed += seconds;
            }
            part.scroll = (part.scroll + part.scroll_speed * seconds).fract_gl();
        }
        if let Some(fade) = &mut self.scale {
            fade.elapsed += seconds;
        }
        if let Some(flashed_for) = &mut self.flashed_for {
            *flashed_for += seconds;
        }
        self.turn = (self.turn * Quat::from_scaled_axis(self.spin * seconds)).normalize();
    }

    /// Changes one part or, with no index, every part.
    fn change(&mut self, index: Option<u32>, change: impl Fn(&mut Part)) {
        for (_, part) in (0..).zip(&mut self.parts).filter(|(own, _)| index.is_none_or(|index| index == *own)) {
            change(part);
        }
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
                self.change(index, |part| part.translucency = fade(ramp))
            }
            Luminous { ramp } | LuminousPart { ramp, .. } => self.change(index, |part| part.luminosity = fade(ramp)),
            Diffuse { ramp } | DiffusePart { ramp, .. } => self.change(index, |part| part.diffuse = fade(ramp)),
            TextureVelocity { u_speed, v_speed } | TextureVelocityPart { u_speed, v_speed, .. } => {
                self.change(index, |part| part.scroll_speed = Vec2::new(u_speed, v_speed))
            }
            ReplaceObject { part_index, part_id } => {
                self.change(Some(part_index.into()), |part| part.swap = Some(part_id))
            }
            Scale { end, time } => self.scale = fade(Ramp { start: self.scale().unwrap_or(own_scale), end, time }),
            NoDraw { no_draw } => self.is_hidden = no_draw,
            SetOmega { axis } if axis.is_finite() => self.spin = axis,
            SetLight { lights_on } => self.has_lights = Some(lights_on),
            _ => {}
        }
    }
}
