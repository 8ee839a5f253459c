//! The human's skeleton, and the making of motions from poses.

use super::catalog::Catalog;
use super::effects::hook;
use crate::dat::records::*;
use crate::space::Frame;
use glam::{Quat, Vec3};
use std::f32::consts::TAU;

const FRAME_RATE: f32 = 30.0;

/// Angles in radians, for the left side and then the right. Swings are positive forwards.
#[derive(Clone, Copy, Default)]
pub(super) struct Pose {
    pub rise: f32,
    pub lean: f32,
    pub twist: f32,
    pub arms: [f32; 2],
    pub arms_out: f32,
    pub elbows: [f32; 2],
    pub legs: [f32; 2],
    pub legs_out: f32,
    pub knees: [f32; 2],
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

    /// This share of the way from standing straight to this pose.
    pub(super) fn partly(&self, share: f32) -> Self {
        let both = |angles: [f32; 2]| angles.map(|angle| angle * share);
        Self {
            rise: self.rise * share,
            lean: self.lean * share,
            twist: self.twist * share,
            arms: both(self.arms),
            arms_out: self.arms_out * share,
            elbows: both(self.elbows),
            legs: both(self.legs),
            legs_out: self.legs_out * share,
            knees: both(self.knees),
        }
    }

    /// A step of a walk or, with more `vigour`, of a run.
    pub(super) fn stepping(phase: f32, vigour: f32) -> Self {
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

pub(super) fn looped(catalog: &mut Catalog, frames: u32, speed: f32, pose: impl Fn(f32) -> Pose) -> Motion {
    hooked(catalog, frames, speed, pose, &[])
}

/// Each hook comes with its frame.
pub(super) fn hooked(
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
    motion_of(catalog, (0..frames).map(keyframe).collect(), speed)
}

/// Adds an animation that moves forwards at `speed` metres a second, and gives the motion that plays it.
pub(super) fn motion_of(catalog: &mut Catalog, part_frames: Vec<Keyframe>, speed: f32) -> Motion {
    let pos_frames = (speed != 0.0).then(|| vec![Frame::at(Vec3::Y * speed / FRAME_RATE); part_frames.len()]);
    let num_parts = part_frames[0].frames.len() as u32;
    let anim_id =
        catalog.add(|id| Animation { id, flags: AnimationFlags::empty(), num_parts, pos_frames, part_frames });
    Motion { anims: vec![Clip { anim_id, low_frame: 0, high_frame: -1, framerate: FRAME_RATE }], ..Motion::default() }
}

/// As a motion table files a motion of the peaceful stance.
pub(super) fn key((motion, data): (MotionCommand, Motion)) -> (u32, Motion) {
    (key_in(MotionCommand::NonCombat, motion), data)
}

pub(super) fn key_in(stance: MotionCommand, motion: MotionCommand) -> u32 {
    u32::from(stance) << 16 | u32::from(motion) & 0xFF_FFFF
}
