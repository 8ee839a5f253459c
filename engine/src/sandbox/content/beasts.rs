//! The creatures that are not human: a hound on four legs, and a wasp that flies.

use super::catalog::Catalog;
use super::paints::Paint;
use super::poses::{key_in, motion_of};
use super::shape::Shape;
use crate::dat::Id;
use crate::dat::records::*;
use crate::space::{Frame, Sphere};
use glam::{Quat, Vec3};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

const STANCES: [MotionCommand; 2] = [MotionCommand::NonCombat, MotionCommand::HandCombat];
const DYING_FRAMES: u32 = 30;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::sandbox) enum Beast {
    Hound = 0x70,
    Wasp,
}

/// What a beast is doing at one moment. Each but the phase is from 0 to 1.
#[derive(Clone, Copy, Default)]
struct Posture {
    /// In radians, through a stride or a breath.
    phase: f32,
    stride: f32,
    lunge: f32,
    fall: f32,
}

fn joint(origin: [f32; 3], orientation: Quat) -> Frame {
    Frame { origin: origin.into(), orientation }
}

/// A round body that lies along the y axis.
fn lying(shape: &mut Shape, paint: Paint, profile: &[[f32; 2]], offset: [f32; 3]) {
    let mut upright = Shape::default();
    upright.revolve(paint, 10, profile, std::convert::identity);
    shape
        .include(&upright, glam::Affine3A::from_rotation_translation(Quat::from_rotation_x(-FRAC_PI_2), offset.into()));
}

fn eyes(shape: &mut Shape, [x, y, z]: [f32; 3], radius: f32) {
    for side in [-x, x] {
        lying(shape, Paint::Lamplight, &[[0.0, -radius], [radius, 0.0], [0.0, radius]], [side, y, z]);
    }
}

/// The body, the head, the tail and a leg, each about its joint.
fn hound_shapes() -> Vec<Shape> {
    let [mut body, mut head, mut tail, mut leg]: [Shape; 4] = Default::default();
    let trunk = [[0.0, -0.62], [0.19, -0.52], [0.2, -0.3], [0.17, -0.1], [0.27, 0.25], [0.24, 0.48], [0.0, 0.62]];
    lying(&mut body, Paint::Bark, &trunk, [0.0; 3]);
    for spine in 0..5 {
        let foot = Vec3::new(0.0, 0.4 - 0.17 * spine as f32, 0.24 - 0.025 * spine as f32);
        body.revolve(Paint::Plaster, 4, &[[0.035, -0.03], [0.0, 0.15]], |point| point + foot - Vec3::Y * point.z * 0.5);
    }
    let skull = [[0.0, -0.1], [0.15, 0.0], [0.16, 0.16], [0.085, 0.28], [0.06, 0.46], [0.0, 0.48]];
    lying(&mut head, Paint::Bark, &skull, [0.0; 3]);
    eyes(&mut head, [0.085, 0.22, 0.08], 0.028);
    for side in [-1.0, 1.0] {
        head.revolve(Paint::Bark, 4, &[[0.06, 0.0], [0.0, 0.18]], |point| point + Vec3::new(0.09 * side, 0.04, 0.11));
        head.revolve(Paint::Plaster, 4, &[[0.0, -0.12], [0.016, -0.03]], |point| {
            point + Vec3::new(0.04 * side, 0.41, 0.0)
        });
    }
    lying(&mut tail, Paint::Bark, &[[0.0, -0.55], [0.07, -0.3], [0.035, 0.03]], [0.0; 3]);
    let limb = [[0.0, -0.66], [0.07, -0.65], [0.04, -0.56], [0.045, -0.32], [0.1, -0.05], [0.0, 0.1]];
    leg.revolve(Paint::Bark, 7, &limb, std::convert::identity);
    vec![body, head, tail, leg]
}

fn hound_frames(Posture { phase, stride, lunge, fall }: Posture) -> Vec<Frame> {
    let height = 0.74 + 0.05 * stride * (2.0 * phase).cos() + 0.15 * lunge - 0.5 * fall;
    let pitch = Quat::from_rotation_x(0.3 * lunge + 0.08 * stride * phase.sin());
    let body = joint([0.0, 0.45 * lunge, height], Quat::from_rotation_y(FRAC_PI_2 * fall) * pitch);
    let nod = 0.05 * phase.sin() - 0.2 - 0.5 * lunge;
    let wag = Quat::from_rotation_z(0.3 * phase.sin() * (1.0 - fall)) * Quat::from_rotation_x(0.6 - 0.5 * stride);
    let mut frames = vec![
        body,
        body.then(&joint([0.0, 0.56, 0.15], Quat::from_rotation_x(nod))),
        body.then(&joint([0.0, -0.56, 0.06], wag)),
    ];
    for (x, y, lag) in [(-0.16, 0.36, 0.0), (0.16, 0.36, 0.7), (-0.14, -0.42, PI), (0.14, -0.42, PI + 0.7)] {
        let reach = if y > 0.0 { 0.9 * lunge } else { -0.7 * lunge };
        frames
            .push(body.then(&joint([x, y, -0.08], Quat::from_rotation_x(0.75 * stride * (phase + lag).sin() + reach))));
    }
    frames
}

/// The thorax with the head and legs, the abdomen, and a wing.
fn wasp_shapes() -> Vec<Shape> {
    let [mut thorax, mut abdomen, mut wing]: [Shape; 3] = Default::default();
    lying(&mut thorax, Paint::Iron, &[[0.0, -0.2], [0.14, -0.1], [0.16, 0.06], [0.0, 0.22]], [0.0; 3]);
    lying(&mut thorax, Paint::Thatch, &[[0.0, -0.1], [0.12, -0.03], [0.1, 0.08], [0.0, 0.16]], [0.0, 0.28, 0.0]);
    eyes(&mut thorax, [0.08, 0.35, 0.04], 0.05);
    for side in [-1.0, 1.0] {
        thorax.beam(Paint::Iron, Vec3::new(0.04 * side, 0.36, 0.08), Vec3::new(0.14 * side, 0.58, 0.24), 0.012);
        for along in [-0.1, 0.0, 0.1] {
            let knee = Vec3::new(0.24 * side, 1.6 * along, -0.18);
            thorax.beam(Paint::Iron, Vec3::new(0.08 * side, along, -0.08), knee, 0.022);
            thorax.beam(Paint::Iron, knee, knee + Vec3::new(-0.06 * side, -0.08, -0.26), 0.016);
        }
    }
    let bands = [[0.0, -0.86], [0.03, -0.66], [0.14, -0.54], [0.19, -0.4], [0.19, -0.28], [0.14, -0.14], [0.03, 0.02]];
    for (band, paint) in bands.windows(2).zip([Paint::Iron, Paint::Thatch].into_iter().cycle()) {
        lying(&mut abdomen, paint, band, [0.0; 3]);
    }
    let outline = [[0.0, 0.03], [0.0, -0.03], [0.4, -0.2], [0.75, -0.16], [0.85, 0.0], [0.6, 0.1]];
    let mut outline = outline.map(|[x, y]| Vec3::new(x, y, 0.0));
    wing.polygon(Paint::Plaster, &outline);
    outline.reverse();
    wing.polygon(Paint::Plaster, &outline);
    vec![thorax, abdomen, wing]
}

fn wasp_frames(Posture { phase, stride, lunge, fall }: Posture) -> Vec<Frame> {
    const BEATS: f32 = 6.0;
    let height = (1.45 + 0.08 * phase.sin()) * (1.0 - fall * fall) + 0.2 * fall * fall;
    let pitch = Quat::from_rotation_x(0.25 - 0.35 * stride + 0.7 * lunge - 0.25 * fall);
    let thorax = joint([0.0, 0.4 * lunge, height], Quat::from_rotation_y(PI * fall) * pitch);
    let lift = (0.45 + 0.5 * (BEATS * phase).sin()) * (1.0 - fall);
    vec![
        thorax,
        thorax.then(&joint([0.0, -0.17, 0.0], Quat::from_rotation_x((0.35 + 1.2 * lunge) * (1.0 - fall)))),
        thorax.then(&joint([0.06, 0.0, 0.13], Quat::from_rotation_y(-lift))),
        thorax.then(&joint([-0.06, 0.0, 0.13], Quat::from_rotation_y(lift - PI))),
    ]
}

impl Beast {
    pub(in crate::sandbox) fn setup(self) -> Id<Setup> {
        Id::new(0x0200_0000 + self as u32)
    }

    pub(in crate::sandbox) fn motion_table(self) -> Id<MotionTable> {
        Id::new(0x0900_0000 + self as u32)
    }

    fn keyframe(self, posture: Posture) -> Keyframe {
        let frames = if self == Self::Hound { hound_frames(posture) } else { wasp_frames(posture) };
        Keyframe { frames, hooks: Vec::new() }
    }

    /// `posture` is given how far the motion has come, from 0 to 1.
    fn motion(self, catalog: &mut Catalog, frames: u32, speed: f32, posture: impl Fn(f32) -> Posture) -> Motion {
        let keyframes = (0..frames).map(|frame| self.keyframe(posture(frame as f32 / frames as f32)));
        motion_of(catalog, keyframes.collect(), speed)
    }

    fn add_motions(self, catalog: &mut Catalog) {
        use MotionCommand::{Dead, Ready, RunForward, SlashHigh, TurnRight, WalkForward};
        let striding = |stride| move |share: f32| Posture { phase: TAU * share, stride, ..Posture::default() };
        let omega = Some(Vec3::NEG_Z * 3.0);
        let cycles = [
            (Ready, self.motion(catalog, 36, 0.0, striding(0.0))),
            (WalkForward, self.motion(catalog, 26, 3.12, striding(0.5))),
            (RunForward, self.motion(catalog, 20, 4.0, striding(1.0))),
            (TurnRight, Motion { omega, ..self.motion(catalog, 26, 0.0, striding(0.25)) }),
            (Dead, self.motion(catalog, 1, 0.0, |_| Posture { fall: 1.0, ..Posture::default() })),
        ];
        let biting =
            |share: f32| Posture { phase: TAU * share, lunge: (PI * share).sin().powi(2), ..Posture::default() };
        let from_rest = [
            (SlashHigh, self.motion(catalog, 26, 0.0, biting)),
            (Dead, self.motion(catalog, DYING_FRAMES, 0.0, |fall| Posture { fall, ..Posture::default() })),
        ];
        let in_stance = |stance| cycles.clone().map(|(command, motion)| (key_in(stance, command), motion));
        let links_of = |(stance, other)| {
            let ways = from_rest.clone().into_iter().chain([(other, Motion::default())]);
            (key_in(stance, Ready), MotionLinks { motion_data: ways.collect() })
        };
        catalog.put(self.motion_table(), |id| MotionTable {
            id,
            default_style: MotionCommand::NonCombat,
            style_defaults: STANCES.into_iter().map(|stance| (stance, Ready)).collect(),
            cycles: STANCES.into_iter().flat_map(in_stance).collect(),
            modifiers: [(u32::from(TurnRight.index().0), Motion { omega, ..Motion::default() })].into_iter().collect(),
            links: STANCES.into_iter().zip(STANCES.into_iter().rev()).map(links_of).collect(),
        });
    }

    fn add(self, catalog: &mut Catalog) {
        // Each part is one of the shapes.
        let (shapes, parts, height): (_, &[usize], f32) = match self {
            Self::Hound => (hound_shapes(), &[0, 1, 2, 3, 3, 3, 3], 1.15),
            Self::Wasp => (wasp_shapes(), &[0, 1, 2, 2], 1.85),
        };
        let meshes: Vec<Id<GfxObj>> = shapes.iter().map(|shape| catalog.add(|id| shape.gfx_obj(id))).collect();
        self.add_motions(catalog);
        let radius = 0.55;
        let whole = Sphere::new(Vec3::Z * height * 0.65, 1.1);
        catalog.put(self.setup(), |id| Setup {
            id,
            flags: SetupFlags::ALLOW_FREE_HEADING,
            parts: parts.iter().map(|shape| meshes[*shape]).collect(),
            placement_frames: [(Placement::Default, self.keyframe(Posture::default()))].into_iter().collect(),
            spheres: [radius, height - radius].map(|z| Sphere::new(Vec3::Z * z, radius)).into_iter().collect(),
            height,
            radius,
            step_up_height: 0.6,
            step_down_height: 1.5,
            sorting_sphere: whole,
            selection_sphere: whole,
            default_motion_table: self.motion_table(),
            default_sound_table: super::sounds::SOUND_TABLE,
            ..Setup::default()
        });
    }
}

pub(super) fn add(catalog: &mut Catalog) {
    for beast in [Beast::Hound, Beast::Wasp] {
        beast.add(catalog);
    }
}
