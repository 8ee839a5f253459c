//! The sun's view of what is near the camera.

use crate::render::Camera;
use glam::{Mat4, Vec3, Vec4};

/// The shadow map's side, in texels and in metres.
pub(super) const MAP_SIDE: u32 = 2048;
const MAP_METRES: f32 = 112.0;
pub(super) const TEXEL_METRES: f32 = MAP_METRES / MAP_SIDE as f32;
/// The map's middle lies this far ahead of the eye.
const AHEAD: f32 = 36.0;
/// Things this far towards the sun, or away from it, are in the map.
const DEPTH: f32 = 300.0;
/// The sine of the least height of the sun. Lower, and shadows would be longer than the map.
const LOWEST_SUN: f32 = 0.05;
/// The sun moves in steps of one part in this many, or the edges of shadows would crawl without end.
const SUN_STEPS: f32 = 256.0;

/// From the frame of the camera's landblock to the shadow map, in which what is nearer the sun has the greater depth.
/// `None` while the sun is down.
pub(super) fn world_to_shadow(camera: &Camera, to_sun: Vec3) -> Option<Mat4> {
    let to_sun = (to_sun.try_normalize()? * SUN_STEPS).round().normalize();
    if to_sun.z < LOWEST_SUN {
        return None;
    }
    let middle = camera.eye + (camera.target - camera.eye).normalize_or_zero() * AHEAD;
    let right = Vec3::Z.cross(to_sun).normalize_or(Vec3::X);
    // The map moves by whole texels, so that shadows hold still as the camera moves.
    let across = |axis: Vec3| axis.extend(-(axis.dot(middle) / TEXEL_METRES).round() * TEXEL_METRES) * 2.0 / MAP_METRES;
    let depth = to_sun.extend(DEPTH - to_sun.dot(middle)) / (2.0 * DEPTH);
    Some(Mat4::from_cols(across(right), across(to_sun.cross(right)), depth, Vec4::W).transpose())
}
