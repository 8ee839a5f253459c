//! The human's motion table.

use super::catalog::Catalog;
use super::gestures::{self, Gestures};
use super::poses::{Pose, hooked, key, looped};
use super::sounds::Sound;
use crate::dat::Id;
use crate::dat::records::*;
use glam::Vec3;

/// Retail's id for it.
pub(in crate::sandbox) const HUMAN_MOTION_TABLE: Id<MotionTable> = Id::new(0x0900_0001);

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
    catalog.put(HUMAN_MOTION_TABLE, |id| MotionTable {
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
