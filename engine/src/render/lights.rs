//! The point lights of a frame, and which of them shine on an object.

use crate::land::Model;
use crate::space::{Frame, Position, Sphere};
use glam::{Vec3, Vec4};

/// As many as an instance has bits for.
pub(super) const MOST_LIGHTS: usize = 32;
const MOST_ON_AN_OBJECT: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct PointLight {
    pub point: Vec3,
    reach: f32,
    color: Vec3,
    intensity: f32,
    /// A light indoors shines only on what is indoors, and one outdoors on what is outdoors.
    is_indoors: bool,
}

impl PointLight {
    /// A light's reach is its falloff times one of these.
    pub(super) const STATIC: f32 = 1.3;
    pub(super) const MOVING: f32 = 1.5;

    pub(super) fn all_of(
        model: &Model,
        position: Position,
        scale: f32,
        pose: &[Frame],
        stretch: f32,
    ) -> impl Iterator<Item = Self> {
        model.setup.lights.iter().map(move |(part, light)| {
            let [r, g, b, _] = light.color.rgba();
            Self {
                point: model
                    .anchor(&position.frame, scale, pose, part.cast_unsigned())
                    .to_global(light.view_space_location.sanitised().origin),
                reach: (light.falloff * stretch).max(0.01),
                color: Vec3::new(r.into(), g.into(), b.into()) / 255.0,
                intensity: light.intensity,
                is_indoors: position.cell.is_indoors(),
            }
        })
    }

    /// The light that the player carries.
    pub(super) fn of_player(feet: Vec3) -> Self {
        Self {
            point: feet + Vec3::Z * 2.0,
            reach: 10.0 * Self::MOVING,
            color: Vec3::ONE,
            intensity: 2.25,
            is_indoors: true,
        }
    }

    pub(super) fn shifted(self, by: Vec3) -> Self {
        Self { point: self.point + by, ..self }
    }
}

/// In the frame of the camera's landblock.
#[derive(Default)]
pub(super) struct Lights {
    pub point_lights: Vec<PointLight>,
    /// Nothing further than this from the eye is lit.
    farthest: f32,
}

impl Lights {
    /// Keeps those whose light comes nearest to the eye.
    pub(super) fn choose(&mut self, eye: Vec3) {
        if self.point_lights.len() > MOST_LIGHTS {
            self.point_lights.select_nth_unstable_by_key(MOST_LIGHTS, |light| {
                ((light.point.distance(eye) - light.reach) * 16.0) as i32
            });
            self.point_lights.truncate(MOST_LIGHTS);
        }
        self.farthest =
            self.point_lights.iter().map(|light| light.point.distance(eye) + light.reach).fold(0.0, f32::max);
    }

    /// A bit for each of the nearest that reach an object, which is `distance` from the eye.
    #[inline]
    pub(super) fn on(&self, bounds: &Sphere, distance: f32, is_indoors: bool) -> u32 {
        if distance - bounds.radius < self.farthest { self.nearest(bounds, is_indoors) } else { 0 }
    }

    fn nearest(&self, bounds: &Sphere, is_indoors: bool) -> u32 {
        let mut found = [0_u32; MOST_LIGHTS];
        let mut count = 0;
        for (index, light) in (0..).zip(&self.point_lights) {
            let squared = light.point.distance_squared(bounds.origin);
            if light.is_indoors == is_indoors && squared < (light.reach + bounds.radius).powi(2) {
                // A float's bits sort as it does, and the lowest five can be spared for the index.
                found[count] = squared.to_bits() & !31 | index;
                count += 1;
            }
        }
        if count > MOST_ON_AN_OBJECT {
            found[..count].select_nth_unstable(MOST_ON_AN_OBJECT);
        }
        found[..count.min(MOST_ON_AN_OBJECT)].iter().fold(0, |mask, entry| mask | 1 << (entry & 31))
    }

    /// As `lights` in the shader.
    pub(super) fn packed(&self) -> [[Vec4; 2]; MOST_LIGHTS] {
        let pack = |light: &PointLight| [light.point.extend(light.reach), light.color.extend(light.intensity)];
        std::array::from_fn(|index| self.point_lights.get(index).map(pack).unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_object_takes_the_eight_nearest_lights_of_its_own_side_of_the_door() {
        let mut lights = Lights {
            point_lights: (0..12).map(|index| PointLight::of_player(Vec3::X * (11 - index) as f32)).collect(),
            farthest: 0.0,
        };
        lights.choose(Vec3::ZERO);
        let on = |x: f32, is_indoors| lights.on(&Sphere::new(Vec3::X * x, 1.0), x.abs(), is_indoors);
        assert_eq!([on(0.0, true), on(0.0, false), on(-15.5, true), on(-17.0, true)], [0xFF0, 0, 0x800, 0]);
    }
}
