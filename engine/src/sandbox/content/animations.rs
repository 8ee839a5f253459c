//! The human's skeleton, animations and motion table.

use super::catalog::Catalog;
use super::effects::{EmitterKind, hook};
use super::sounds::Sound;
use crate::dat::Id;
use crate::dat::records::*;
use crate::space::Frame;
use glam::{Quat, Vec3};
use std::f32::consts::TAU;

const FRAME_RATE: f32 = 30.0;

/// Angles in radians, for the left side and then the right. Swings are positive forwards.
#[derive(Clone, Copy, Default)]
pub(super) struct Pose {
    rise: f32,
    lean: f32,
    twist: f32,
    arms: [f32; 2],
    arms_out: f32,
    elbows: [f32; 2],
    legs: [f32; 2],
    legs_out: f32,
    knees: [f32; 2],
}

impl Pose {
    /// Hips, chest and head; each arm and forearm; each thigh, shin and foot. All are relative to the root.
    fn frames(&self) -> Vec<Frame> {
        let joint = |origin: [f32; 3], swing: f32, out: f32| Frame {
            origin: origin.into(),
            orientation: Quat::from_rotation_y(-out) * Quat::from_rotation_x(swing),
        };
        let hips =
            Frame { origin: Vec3::Z * (0.99 + self.rise), orientation: Quat::from_rotation_z(self.twist * -0.5) };
        let chest = hips.then(&Frame {
            origin: Vec3::Z * 0.06,
            orientation: Quat::from_rotation_z(self.twist * 1.5) * Quat::from_rotation_x(-self.lean),
        });
        let mut frames = vec![hips, chest, chest.then(&joint([0.0, 0.01, 0.51], self.lean * 0.7, 0.0))];
        for (side, sign) in [(0, -1.0), (1, 1.0)] {
            let arm = chest.then(&joint([0.225 * sign, 0.0, 0.38], self.arms[side], (0.1 + self.arms_out) * sign));
            frames.extend([arm, arm.then(&joint([0.0, 0.0, -0.29], 0.15 + self.elbows[side], 0.0))]);
        }
        for (side, sign) in [(0, -1.0), (1, 1.0)] {
            let thigh = hips.then(&joint([0.09 * sign, 0.0, -0.04], self.legs[side], (0.025 + self.legs_out) * sign));
            let shin = thigh.then(&joint([0.0, 0.0, -0.44], -self.knees[side], 0.0));
            frames.extend([
                thigh,
                shin,
                shin.then(&joint([0.0, 0.0, -0.43], (self.knees[side] - self.legs[side]) * 0.4, 0.0)),
            ]);
        }
        frames
    }

    pub(super) fn keyframe(&self) -> Keyframe {
        Keyframe { frames: self.frames(), hooks: Vec::new() }
    }

    /// A step of a walk or, with more `vigour`, of a run.
    fn stepping(phase: f32, vigour: f32) -> Self {
        let (swing, lift) = phase.sin_cos();
        Self {
            rise: vigour * (0.04 * (2.0 * phase).cos() - 0.05),
            lean: 0.2 * vigour * vigour,
            twist: 0.14 * vigour * swing,
            arms: [-swing, swing].map(|swing| 0.75 * vigour * swing),
            elbows: [1.25 * vigour * vigour; 2],
            legs: [swing, -swing].map(|swing| vigour * (0.72 * swing + 0.18)),
            knees: [lift, -lift].map(|lift| vigour * (0.25 + 1.25 * lift.max(0.0))),
            ..Self::default()
        }
    }
}

fn looped(catalog: &mut Catalog, frames: u32, speed: f32, pose: impl Fn(f32) -> Pose) -> Motion {
    hooked(catalog, frames, speed, pose, &[])
}

/// Each hook comes with its frame.
fn hooked(
    catalog: &mut Catalog,
    frames: u32,
    speed: f32,
    pose: impl Fn(f32) -> Pose,
    hooks: &[(u32, HookAction)],
) -> Motion {
    let keyframe = |frame: u32| Keyframe {
        hooks: hooks.iter().filter(|(due, _)| *due == frame).map(|(_, action)| hook(action.clone())).collect(),
        ..pose(TAU * frame as f32 / frames as f32).keyframe()
    };
    let part_frames: Vec<Keyframe> = (0..frames).map(keyframe).collect();
    let pos_frames = (speed != 0.0).then(|| vec![Frame::at(Vec3::Y * speed / FRAME_RATE); frames as usize]);
    let num_parts = part_frames[0].frames.len() as u32;
    let anim_id =
        catalog.add(|id| Animation { id, flags: AnimationFlags::empty(), num_parts, pos_frames, part_frames });
    Motion { anims: vec![Clip { anim_id, low_frame: 0, high_frame: -1, framerate: FRAME_RATE }], ..Motion::default() }
}

/// As a motion table files a motion of the peaceful stance.
pub(super) fn key((motion, data): (MotionCommand, Motion)) -> (u32, Motion) {
    (u32::from(MotionCommand::NonCombat) << 16 | u32::from(motion) & 0xFF_FFFF, data)
}

/// A spell, with sparks from both hands as they sweep up and out, a blow, and the emotes.
fn gestures(catalog: &mut Catalog) -> MotionLinks {
    const FOREARMS: [u32; 2] = [4, 6];
    let casting = |phase: f32| {
        let lift = (phase / 2.0).sin();
        Pose { arms: [2.3 * lift; 2], arms_out: 0.9 * lift * phase / TAU, lean: -0.1 * lift, ..Pose::default() }
    };
    let sparks = FOREARMS.into_iter().flat_map(|part| {
        [
            (1, EmitterKind::HandSparks.on(part, [0.0, 0.0, -0.34], part)),
            (46, HookAction::StopParticle { emitter_id: part }),
        ]
    });
    let spell: Vec<_> = sparks.chain([(20, Sound::Chime.by_table())]).collect();
    let striking =
        |phase: f32| Pose { arms: [0.0, 1.2 - 1.2 * phase.cos()], twist: -0.4 * phase.sin(), ..Pose::default() };
    let motions = [
        (MotionCommand::MagicBlast, hooked(catalog, 50, 0.0, casting, &spell)),
        (MotionCommand::SlashHigh, hooked(catalog, 24, 0.0, striking, &[(12, Sound::Swoosh.by_table())])),
    ];
    // Each emote rises to one pose, quivers there, and sinks back.
    let emotes = [
        (MotionCommand::Wave, [0.0, 2.6], [0.0, 0.5], 0.0),
        (MotionCommand::Cheer, [2.8; 2], [0.2; 2], -0.1),
        (MotionCommand::Point, [0.0, 1.5], [0.0; 2], 0.0),
        (MotionCommand::Cry, [0.9; 2], [2.0; 2], 0.3),
        (MotionCommand::Laugh, [0.2; 2], [1.4; 2], -0.25),
        (MotionCommand::BowDeep, [0.3; 2], [0.0; 2], 0.9),
    ];
    let emotes = emotes.map(|(motion, arms, elbows, lean): (_, [f32; 2], [f32; 2], f32)| {
        let pose = |phase: f32| {
            let share = (2.0 * (phase / 2.0).sin()).min(1.0) * (0.94 + 0.06 * (5.0 * phase).sin());
            Pose {
                arms: arms.map(|angle| angle * share),
                elbows: elbows.map(|angle| angle * share),
                lean: lean * share,
                ..Pose::default()
            }
        };
        (motion, looped(catalog, 45, 0.0, pose))
    });
    MotionLinks { motion_data: motions.into_iter().chain(emotes).collect() }
}

/// Walking and running move by their animations' frames, and sidestepping and turning by the table, as in retail.
pub(super) fn add(catalog: &mut Catalog) -> Id<MotionTable> {
    let breathing = |phase: f32| Pose { lean: 0.015 * phase.sin(), arms_out: 0.015 * phase.sin(), ..Pose::default() };
    let shuffling = |phase: f32| Pose {
        legs_out: 0.11 * (1.0 - phase.cos()),
        arms_out: 0.1,
        rise: 0.012 * (phase.cos() - 1.0),
        ..Pose::default()
    };
    let airborne =
        |_| Pose { arms_out: 0.6, elbows: [0.6; 2], legs: [0.7, 0.1], knees: [1.0, 0.7], lean: 0.1, ..Pose::default() };
    let lowered = |drop: f32, legs, knees, lean| Pose {
        rise: -drop,
        legs: [legs; 2],
        knees: [knees; 2],
        lean,
        ..Pose::default()
    };
    let sidestep = Motion { velocity: Some(Vec3::X * 1.25), ..Motion::default() };
    let turn = Motion { omega: Some(Vec3::NEG_Z * 1.5), ..Motion::default() };
    let steps = [7, 21].map(|frame| (frame, Sound::Footstep.by_table()));
    let cycles = [
        (MotionCommand::Ready, looped(catalog, 90, 0.0, breathing)),
        (MotionCommand::WalkForward, hooked(catalog, 26, 3.12, |phase| Pose::stepping(phase, 0.65), &steps)),
        (MotionCommand::RunForward, hooked(catalog, 30, 4.0, |phase| Pose::stepping(phase, 1.0), &steps)),
        (MotionCommand::SideStepRight, Motion { velocity: sidestep.velocity, ..looped(catalog, 22, 0.0, shuffling) }),
        (
            MotionCommand::TurnRight,
            Motion { omega: turn.omega, ..looped(catalog, 30, 0.0, |phase| Pose::stepping(phase, 0.2)) },
        ),
        (MotionCommand::Falling, looped(catalog, 1, 0.0, airborne)),
        (MotionCommand::Crouch, looped(catalog, 1, 0.0, |_| lowered(0.48, 1.4, 2.2, 0.5))),
        (MotionCommand::Sitting, looped(catalog, 1, 0.0, |_| lowered(0.85, 2.0, 1.0, 0.1))),
        (MotionCommand::Sleeping, looped(catalog, 1, 0.0, |_| lowered(0.87, 1.55, 0.0, -1.5))),
    ];
    let gestures = gestures(catalog);
    catalog.put(Id::new(0x0900_0001), |id| MotionTable {
        id,
        default_style: MotionCommand::NonCombat,
        style_defaults: [(MotionCommand::NonCombat, MotionCommand::Ready)].into_iter().collect(),
        cycles: cycles.into_iter().map(key).collect(),
        modifiers: [(MotionCommand::SideStepRight, sidestep), (MotionCommand::TurnRight, turn)]
            .into_iter()
            .map(key)
            .collect(),
        links: [(key((MotionCommand::Ready, Motion::default())).0, gestures)].into_iter().collect(),
    })
}
