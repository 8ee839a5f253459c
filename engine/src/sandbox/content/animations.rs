//! The human's skeleton, animations and motion table.

use super::catalog::Catalog;
use super::effects::hook;
use super::gestures::{self, Gestures};
use super::sounds::Sound;
use crate::dat::Id;
use crate::dat::records::*;
use crate::space::Frame;
use glam::{Quat, Vec3};
use std::f32::consts::TAU;

pub(super) const FRAME_RATE: f32 = 30.0;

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
    let part_frames: Vec<Keyframe> = (0..frames).map(keyframe).collect();
    let pos_frames = (speed != 0.0).then(|| vec![Frame::at(Vec3::Y * speed / FRAME_RATE); frames as usize]);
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
    let Gestures { cycles: poses, links } = gestures::add(catalog);
    catalog.put(Id::new(0x0900_0001), |id| MotionTable {
        id,
        default_style: MotionCommand::NonCombat,
        style_defaults: gestures::STANCES.into_iter().map(|stance| (stance, MotionCommand::Ready)).collect(),
        cycles: cycles.into_iter().map(key).chain(poses).collect(),
        // Filed under no stance, they serve for all.
        modifiers: [(MotionCommand::SideStepRight, sidestep), (MotionCommand::TurnRight, turn)]
            .into_iter()
            .map(|(motion, data)| (u32::from(motion.index().0), data))
            .collect(),
        links: links
            .into_iter()
            .map(|(from, ways)| (from, MotionLinks { motion_data: ways.into_iter().collect() }))
            .collect(),
    })
}
