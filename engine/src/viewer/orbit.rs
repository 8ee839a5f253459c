//! A camera that goes around what it looks at.

use crate::render::Camera;
use crate::space::{CellId, Sphere};
use glam::{Vec2, Vec3};
use std::{fmt, str::FromStr};

const FIELD_OF_VIEW: f32 = 30.0;
/// In degrees. Straight above, a camera would not know which way is up.
const STEEPEST: f32 = 89.0;
/// In metres.
const NEAREST: f32 = 0.15;
const FARTHEST: f32 = 10_000.0;
const SMALLEST_RADIUS: f32 = 0.05;
const SIDES: [(&str, [f32; 2]); 6] = [
    ("front", [0.0, 0.0]),
    ("right", [90.0, 0.0]),
    ("back", [180.0, 0.0]),
    ("left", [270.0, 0.0]),
    ("top", [180.0, STEEPEST]),
    ("bottom", [180.0, -STEEPEST]),
];

/// Where a subject is seen from. As text it is `YAW,PITCH[,METRES[,X,Y,Z]]`, or a side such as `front`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Orbit {
    /// The eye's bearing from the subject, in degrees clockwise from north, which a model faces.
    yaw: f32,
    /// Degrees above the level.
    pitch: f32,
    /// With none, the subject just fits the picture.
    distance: Option<f32>,
    /// With none, it is the subject's middle.
    target: Option<Vec3>,
}

impl Orbit {
    /// From a bearing and a height in degrees, with the whole subject in view.
    pub fn from_angles(yaw: f32, pitch: f32) -> Self {
        Self { yaw: yaw.rem_euclid(360.0), pitch: pitch.clamp(-STEEPEST, STEEPEST), distance: None, target: None }
    }

    /// Goes further round and further up, by so many degrees.
    #[must_use]
    pub fn turned(self, yaw: f32, pitch: f32) -> Self {
        Self { distance: self.distance, target: self.target, ..Self::from_angles(self.yaw + yaw, self.pitch + pitch) }
    }

    /// Multiplies the distance of the camera that it now gives.
    pub(super) fn zoom(&mut self, camera: &Camera, factor: f32) {
        self.distance = Some((camera.eye.distance(camera.target) * factor).clamp(NEAREST, FARTHEST));
    }

    /// Drags the subject rightwards and downwards, by shares of the picture's height.
    pub(super) fn pan(&mut self, camera: &Camera, by: Vec2) {
        let ahead = camera.target - camera.eye;
        let right = ahead.cross(Vec3::Z).normalize_or(Vec3::X);
        let up = right.cross(ahead).normalize_or(Vec3::Z);
        let height = 2.0 * ahead.length() * (FIELD_OF_VIEW / 2.0).to_radians().tan();
        self.target = Some(camera.target + (up * by.y - right * by.x) * height);
        self.distance = Some(ahead.length());
    }

    pub(super) fn camera(&self, cell: CellId, bounds: Sphere, aspect: f32) -> Camera {
        let narrowest = ((FIELD_OF_VIEW / 2.0).to_radians().tan() * aspect.min(1.0)).atan();
        let distance = self.distance.unwrap_or(bounds.radius.max(SMALLEST_RADIUS) / narrowest.sin());
        let target = self.target.unwrap_or(bounds.origin);
        let (east, north) = self.yaw.to_radians().sin_cos();
        let (rise, run) = self.pitch.to_radians().sin_cos();
        let eye = target + Vec3::new(east * run, north * run, rise) * distance;
        Camera { cell, eye, target, field_of_view: FIELD_OF_VIEW }
    }
}

impl FromStr for Orbit {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected YAW,PITCH[,METRES[,X,Y,Z]], or front, back, left, right, top or bottom";
        if let Some((_, [yaw, pitch])) = SIDES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim())) {
            return Ok(Self::from_angles(*yaw, *pitch));
        }
        let words = text.split([',', ' ']).filter(|word| !word.is_empty());
        let numbers: Option<Vec<f32>> =
            words.map(|word| word.parse().ok().filter(|number: &f32| number.is_finite())).collect();
        let (yaw, pitch, distance, target) = match numbers.ok_or(EXPECTED)?[..] {
            [yaw, pitch] => (yaw, pitch, None, None),
            [yaw, pitch, distance] => (yaw, pitch, Some(distance), None),
            [yaw, pitch, distance, x, y, z] => (yaw, pitch, Some(distance), Some(Vec3::new(x, y, z))),
            _ => return Err(EXPECTED),
        };
        if pitch.abs() > 90.0 {
            return Err("the pitch must be from -90 to 90 degrees");
        }
        if distance.is_some_and(|distance| !(NEAREST..=FARTHEST).contains(&distance)) {
            return Err("the distance must be from 0.15 to 10000 metres");
        }
        Ok(Self { distance, target, ..Self::from_angles(yaw, pitch) })
    }
}

impl fmt::Display for Orbit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.0},{:.0}", self.yaw, self.pitch)?;
        if let Some(distance) = self.distance {
            write!(f, ",{distance:.2}")?;
        }
        self.target.map_or(Ok(()), |Vec3 { x, y, z }| write!(f, ",{x:.2},{y:.2},{z:.2}"))
    }
}
