//! The point lights of a frame, and which of them shine on an object.

use crate::dat::records::Setup;
use crate::space::{Position, Sphere};
use glam::{Vec3, Vec4};

/// As many as an instance has bits for.
pub(super) const MOST_LIGHTS: usize = 32;
const MOST_ON_AN_OBJECT: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum LightKind {
    /// Of an object in the dats. Retail bakes these into the walls of rooms, by a formula of their own.
    Static,
    Moving,
}

impl LightKind {
    fn reach(self, falloff: f32) -> f32 {
        let stretch = match self {
            Self::Static => 1.3,
            Self::Moving => 1.5,
        };
        (falloff * stretch).max(0.01)
    }
}

/// A light in a room. It shines only on what is indoors.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct PointLight {
    pub point: Vec3,
    reach: f32,
    color: Vec3,
    intensity: f32,
    kind: LightKind,
}

impl PointLight {
    /// An object's lights, which hang on its own frame. As in retail, it has none outdoors.
    pub(super) fn all_of(setup: &Setup, position: Position, kind: LightKind) -> impl Iterator<Item = Self> {
        let lights = setup.lights.values().filter(move |_| position.cell.is_indoors());
        lights.map(move |light| {
            let [r, g, b, _] = light.color.rgba();
            Self {
                point: position.frame.to_global(light.view_space_location.sanitised().origin),
                reach: kind.reach(light.falloff),
                color: Vec3::new(r.into(), g.into(), b.into()) / 255.0,
                intensity: light.intensity,
                kind,
            }
        })
    }

    /// The light that the player carries.
    pub(super) fn of_player(feet: Vec3) -> Self {
        let kind = LightKind::Moving;
        Self { point: feet + Vec3::Z * 2.0, reach: kind.reach(10.0), color: Vec3::ONE, intensity: 2.25, kind }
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
        if is_indoors && distance - bounds.radius < self.farthest { self.nearest(bounds) } else { 0 }
    }

    fn nearest(&self, bounds: &Sphere) -> u32 {
        let mut found = [0_u32; MOST_LIGHTS];
        let mut count = 0;
        for (index, light) in (0..).zip(&self.point_lights) {
            let squared = light.point.distance_squared(bounds.origin);
            if squared < (light.reach + bounds.radius).powi(2) {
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
        let pack = |light: &PointLight| {
            let signed_reach = if light.kind == LightKind::Static { -light.reach } else { light.reach };
            [light.point.extend(signed_reach), light.color.extend(light.intensity)]
        };
        std::array::from_fn(|index| self.point_lights.get(index).map(pack).unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_light_hangs_on_its_objects_own_frame_and_is_dark_outdoors() {
        use crate::dat::records::Light;
        use crate::space::{CellId, Frame};
        let light = Light { view_space_location: Frame::at(Vec3::Z), ..Light::default() };
        let setup = Setup { lights: [(0, light)].into_iter().collect(), ..Setup::default() };
        let points = |cell| {
            let position = Position { cell: CellId(cell), frame: Frame::at(Vec3::X) };
            PointLight::all_of(&setup, position, LightKind::Static).map(|light| light.point).collect::<Vec<_>>()
        };
        assert_eq!([points(0x100), points(1)], [vec![Vec3::X + Vec3::Z], vec![]]);
    }

    #[test]
    fn an_object_takes_the_eight_nearest_lights_and_only_indoors() {
        let mut lights = Lights {
            point_lights: (0..12).map(|index| PointLight::of_player(Vec3::X * (11 - index) as f32)).collect(),
            farthest: 0.0,
        };
        lights.choose(Vec3::ZERO);
        let on = |x: f32, is_indoors| lights.on(&Sphere::new(Vec3::X * x, 1.0), x.abs(), is_indoors);
        assert_eq!([on(0.0, true), on(0.0, false), on(-15.5, true), on(-17.0, true)], [0xFF0, 0, 0x800, 0]);
    }
}
