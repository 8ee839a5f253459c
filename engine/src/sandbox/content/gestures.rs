//! The human's stances, and what it does in them: blows, spells, emotes, recalls and dying.

use super::catalog::Catalog;
use super::effects::EmitterKind;
use super::poses::{Pose, hooked, key_in, looped};
use super::sounds::Sound;
use crate::dat::records::MotionCommand::{self, *};
use crate::dat::records::{Clip, HookAction, Motion};
use std::collections::BTreeMap;
use std::f32::consts::TAU;

pub(super) const STANCES: [MotionCommand; 13] = [
    NonCombat,
    HandCombat,
    SwordCombat,
    BowCombat,
    SwordShieldCombat,
    CrossbowCombat,
    SlingCombat,
    TwoHandedSwordCombat,
    DualWieldCombat,
    ThrownWeaponCombat,
    Magic,
    AtlatlCombat,
    ThrownShieldCombat,
];
const FOREARMS: [u32; 2] = [4, 6];

/// Parts of a motion table, by its keys.
#[derive(Default)]
pub(super) struct Gestures {
    pub cycles: Vec<(u32, Motion)>,
    pub links: BTreeMap<u32, Vec<(MotionCommand, Motion)>>,
}

/// The commands from one to another, in the order of their numbers.
fn between(first: MotionCommand, last: MotionCommand) -> impl Iterator<Item = MotionCommand> {
    (u32::from(first)..=u32::from(last)).map(MotionCommand::from)
}

fn changed(motion: &Motion, change: impl Fn(&Clip) -> Clip) -> Motion {
    Motion { anims: motion.anims.iter().map(change).collect(), ..Motion::default() }
}

fn backwards(motion: &Motion) -> Motion {
    changed(motion, |clip| Clip { framerate: -clip.framerate, ..*clip })
}

/// Holds the last frame of a motion that has this many.
fn held(motion: &Motion, frames: u32) -> Motion {
    changed(motion, |clip| Clip { low_frame: frames.cast_signed() - 1, framerate: 0.0, ..*clip })
}

/// From standing straight to a pose.
fn sinking(catalog: &mut Catalog, frames: u32, pose: Pose) -> Motion {
    looped(catalog, frames, 0.0, |phase| pose.partly((1.0 - (phase / 2.0).cos()) / 2.0))
}

/// Up to a pose, a quiver there, and back.
fn flourish(catalog: &mut Catalog, frames: u32, pose: Pose) -> Motion {
    let share = |phase: f32| (2.0 * (phase / 2.0).sin()).min(1.0) * (0.94 + 0.06 * (5.0 * phase).sin());
    looped(catalog, frames, 0.0, |phase| pose.partly(share(phase)))
}

fn arms(arms: [f32; 2], elbows: [f32; 2], lean: f32) -> Pose {
    Pose { arms, elbows, lean, ..Pose::default() }
}

impl Gestures {
    fn link(&mut self, stance: MotionCommand, from: MotionCommand, to: MotionCommand, motion: Motion) {
        self.links.entry(key_in(stance, from)).or_default().push((to, motion));
    }

    /// Actions that all look alike, and are played from rest in any stance.
    fn actions(&mut self, commands: impl IntoIterator<Item = MotionCommand>, motion: &Motion) {
        for command in commands {
            for stance in STANCES {
                self.link(stance, Ready, command, motion.clone());
            }
        }
    }

    /// States that all look alike, with the way into them and any way out.
    fn states(
        &mut self,
        commands: impl IntoIterator<Item = MotionCommand>,
        way_in: &Motion,
        frames: u32,
        way_out: Option<&Motion>,
    ) {
        for command in commands {
            self.cycles.push((key_in(NonCombat, command), held(way_in, frames)));
            self.actions([command], way_in);
            if let Some(way_out) = way_out {
                for stance in STANCES {
                    self.link(stance, command, Ready, way_out.clone());
                }
            }
        }
    }

    /// A pose that is sunk into, held, and risen from.
    fn poses(
        &mut self,
        catalog: &mut Catalog,
        commands: impl IntoIterator<Item = MotionCommand>,
        frames: u32,
        pose: Pose,
    ) {
        let way_in = sinking(catalog, frames, pose);
        self.states(commands, &way_in, frames, Some(&backwards(&way_in)));
    }

    fn add_stances(&mut self, catalog: &mut Catalog) {
        let on_guard =
            Pose { rise: -0.04, legs: [0.35, -0.1], knees: [0.45, 0.3], ..arms([0.5, 0.4], [1.2, 1.0], 0.1) };
        let drawing = sinking(catalog, 9, on_guard);
        let swaying = looped(catalog, 45, 0.0, |phase| on_guard.partly(1.0 + 0.06 * phase.sin()));
        for stance in STANCES.into_iter().filter(|stance| *stance != NonCombat) {
            self.cycles.push((key_in(stance, Ready), swaying.clone()));
            self.link(NonCombat, Ready, stance, drawing.clone());
            self.link(stance, Ready, NonCombat, backwards(&drawing));
        }
    }

    fn add_fighting(&mut self, catalog: &mut Catalog) {
        let striking =
            |phase: f32| Pose { arms: [0.0, 1.2 - 1.2 * phase.cos()], twist: -0.4 * phase.sin(), ..Pose::default() };
        let blow = hooked(catalog, 24, 0.0, striking, &[(12, Sound::Swoosh.by_table())]);
        self.actions(between(ThrustMed, AttackLow3), &blow);
        self.poses(catalog, [AimLevel], 9, arms([1.5, 1.3], [0.0, 1.6], 0.0));
        self.poses(catalog, [Reload], 9, arms([0.8, 2.4], [0.4, 1.8], 0.0));
        let fallen = Pose { rise: -0.87, legs: [1.55; 2], legs_out: 0.2, arms_out: 0.9, lean: -1.5, ..Pose::default() };
        let frames = 30;
        self.states([Dead], &sinking(catalog, frames, fallen), frames, None);
    }

    /// A spell is let go with sparks from both hands, as they sweep up and out.
    fn add_magic(&mut self, catalog: &mut Catalog) {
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
        let hooks: Vec<_> = sparks.chain([(20, Sound::Chime.by_table())]).collect();
        let frames = 50;
        let release = hooked(catalog, frames, 0.0, casting, &hooks);
        self.states(between(MagicBlast, MagicPray).chain([CastSpell]), &release, frames, None);
        self.actions(between(MagicPowerUp01, MagicPowerUp10), &flourish(catalog, 18, arms([1.0; 2], [1.5; 2], 0.1)));
        let reaching_up = Pose { arms_out: 0.5, ..arms([2.6; 2], [0.0; 2], -0.2) };
        let recalls = [LifestoneRecall, HouseRecall, MarketplaceRecall, AllegianceHometownRecall];
        self.actions(recalls, &flourish(catalog, 150, reaching_up));
    }

    fn add_emotes(&mut self, catalog: &mut Catalog) {
        let pointing = arms([0.0, 1.5], [0.0; 2], 0.0);
        let bowing = arms([0.3; 2], [0.0; 2], 0.9);
        let emotes = [
            (Wave, arms([0.0, 2.6], [0.0, 0.5], 0.0)),
            (Cheer, arms([2.8; 2], [0.2; 2], -0.1)),
            (Point, pointing),
            (Cry, arms([0.9; 2], [2.0; 2], 0.3)),
            (Laugh, arms([0.2; 2], [1.4; 2], -0.25)),
            (BowDeep, bowing),
        ];
        for (emote, pose) in emotes {
            self.actions([emote], &flourish(catalog, 45, pose));
        }
        self.poses(catalog, [PointState], 12, pointing);
        self.poses(catalog, [BowDeepState], 12, bowing);
    }
}

pub(super) fn add(catalog: &mut Catalog) -> Gestures {
    let mut gestures = Gestures::default();
    gestures.add_stances(catalog);
    gestures.add_fighting(catalog);
    gestures.add_magic(catalog);
    gestures.add_emotes(catalog);
    let stooping = Pose { rise: -0.3, legs: [1.0; 2], knees: [1.5; 2], ..arms([0.3, 1.1], [0.0; 2], 0.9) };
    gestures.poses(catalog, between(Pickup5, Pickup20).chain([Pickup]), 9, stooping);
    gestures
}
