//! The lights that objects carry.

use crate::dat::records::Setup;
use crate::space::{CellId, Position, Sphere};
use glam::Vec3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::render) enum LightKind {
    /// Of an object of the dats, in a room. Retail bakes these into walls, by a formula of their own.
    Static(CellId),
    Moving,
}

impl LightKind {
    fn reach(self, falloff: f32) -> f32 {
        let stretch = match self {
            Self::Static(_) => 1.3,
            Self::Moving => 1.5,
        };
        (falloff * stretch).max(0.01)
    }
}

/// A light in a room. It shines only on what is indoors.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::render) struct PointLight {
    /// Where it is, and how far it reaches.
    pub bounds: Sphere,
    pub color: Vec3,
    pub intensity: f32,
    pub kind: LightKind,
}

impl PointLight {
    /// An object's lights, which hang on its own frame. As in retail, it has none outdoors.
    pub(in crate::render) fn all_of(setup: &Setup, position: Position, kind: LightKind) -> impl Iterator<Item = Self> {
        let lights = setup.lights.values().filter(move |_| position.cell.is_indoors());
        lights.map(move |light| {
            let [red, green, blue, _] = light.color.rgba();
            let point = position.frame.to_global(light.view_space_location.sanitised().origin);
            Self {
                bounds: Sphere::new(point, kind.reach(light.falloff)),
                color: Vec3::new(red.into(), green.into(), blue.into()) / 255.0,
                intensity: light.intensity,
                kind,
            }
        })
    }

    /// The light that the player carries.
    pub(in crate::render) fn of_player(feet: Vec3) -> Self {
        let kind = LightKind::Moving;
        Self { bounds: Sphere::new(feet + Vec3::Z * 2.0, kind.reach(10.0)), color: Vec3::ONE, intensity: 2.25, kind }
    }

    pub(in crate::render) fn shifted(self, by: Vec3) -> Self {
        Self { bounds: self.bounds.shifted(by), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dat::records::Light;
    use crate::space::Frame;

    #[test]
    fn a_light_hangs_on_its_objects_own_frame_and_is_dark_outdoors() {
        let light = Light { view_space_location: Frame::at(Vec3::Z), ..Light::default() };
        let setup = Setup { lights: [(0, light)].into_iter().collect(), ..Setup::default() };
        let points = |cell| {
            let position = Position { cell: CellId(cell), frame: Frame::at(Vec3::X) };
            PointLight::all_of(&setup, position, LightKind::Moving).map(|light| light.bounds.origin).collect::<Vec<_>>()
        };
        assert_eq!([points(0x100), points(1)], [vec![Vec3::X + Vec3::Z], vec![]]);
    }
}
