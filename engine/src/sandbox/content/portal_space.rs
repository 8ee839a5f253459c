//! The tunnel of portal space. As in retail, it is a ring of two halves that turns past the eye.

use super::catalog::Catalog;
use super::detail_levels::ExtraMesh;
use super::effects::hook;
use super::noise::{blotches, smoothstep};
use super::paints::{Paint, add_surface, image, rgb};
use super::shape::{Corner, Shape};
use super::sounds::Sound;
use crate::dat::Id;
use crate::dat::records::*;
use crate::space::Frame;
use glam::{Quat, Vec2, Vec3};
use std::f32::consts::{PI, TAU};

/// These two have retail's ids.
pub(super) const TUNNEL: Id<Setup> = Id::new(0x0200_0306);
pub(super) const SPIN: Id<Animation> = Id::new(0x0300_05AC);
const RING_RADIUS: f32 = 24.0;
const TUBE_RADIUS: f32 = 2.0;
/// The middle of the tube passes through the client's eye, which is this far under the ring's centre.
const CENTRE: Vec3 = Vec3::new(0.24, -2.7, 0.88 + RING_RADIUS);
const FRAMES: u32 = 120;
const HUM_FRAME: u32 = 2;

fn half_ring() -> Shape {
    const STEPS: [u32; 2] = [16, 48];
    let corner = |[around, along]: [u32; 2]| {
        let uv = Vec2::new(around as f32 / STEPS[0] as f32, along as f32 / STEPS[1] as f32);
        let outward = Vec3::new((TAU * uv.x).cos(), 0.0, (TAU * uv.x).sin());
        let turn = Quat::from_rotation_x(PI * uv.y);
        let position = turn * (Vec3::NEG_Z * RING_RADIUS + outward * TUBE_RADIUS);
        Corner { position, normal: turn * -outward, uv: uv * Vec2::new(2.0, 5.0) }
    };
    let mut shape = Shape::default();
    for around in 0..STEPS[0] {
        for along in 0..STEPS[1] {
            let steps = [[around, along], [around + 1, along], [around + 1, along + 1], [around, along + 1]];
            shape.face(Paint::Tunnel, Sides::Mirrored, steps.map(corner).into());
        }
    }
    shape
}

fn streaks() -> RenderSurface {
    image(128, PixelFormat::R8G8B8, |point| {
        let twisted = Vec2::new(point.x + point.y, point.y);
        let glow = 0.6 * blotches(twisted, [6, 3], 1) + 0.4 * blotches(twisted, [24, 4], 2);
        let color = rgb(0x180440).lerp(rgb(0x7838E0), smoothstep(0.2, 0.7, glow));
        let [red, green, blue] = (color.lerp(rgb(0xF0E0FF), smoothstep(0.65, 0.95, glow)) * 255.0).to_array();
        [blue as u8, green as u8, red as u8]
    })
}

fn keyframe(frame: u32) -> Keyframe {
    let angle = -PI * frame as f32 / FRAMES as f32;
    let halves = [angle, angle + PI].map(|angle| Frame { origin: CENTRE, orientation: Quat::from_rotation_x(angle) });
    let hum = (frame == HUM_FRAME).then(|| hook(Sound::Hum.hook(0.3)));
    Keyframe { frames: halves.into(), hooks: hum.into_iter().collect() }
}

pub(super) fn add(catalog: &mut Catalog) {
    add_surface(catalog, Paint::Tunnel, streaks());
    let half = catalog.put(ExtraMesh::HalfTunnel.id(), |id| half_ring().gfx_obj(id));
    let placement_frames = [(Placement::Default, keyframe(0))].into_iter().collect();
    catalog.put(TUNNEL, |id| Setup { id, parts: vec![half; 2], placement_frames, ..Setup::default() });
    let part_frames = (0..FRAMES).map(keyframe).collect();
    catalog.put(SPIN, |id| Animation {
        id,
        flags: AnimationFlags::empty(),
        num_parts: 2,
        pos_frames: None,
        part_frames,
    });
}
