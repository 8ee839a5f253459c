//! Motion tables, and the animations that they give.

use acdream_engine::dat::records::{MotionCommand::*, *};
use acdream_engine::dat::{DataId, Id};
use acdream_engine::land::Assets;
use acdream_engine::motion::{Animator, InterpretedMotion};
use acdream_engine::space::Frame;
use acdream_tests::patch::Patch;
use glam::Vec3;
use std::sync::Arc;

const ANIMATION: u32 = 0x0300_0F00;
const TABLE: u32 = 0x0900_0F00;

const FRAMES_A_STEP: u8 = 4;

fn animator() -> (Arc<Assets>, Animator) {
    animator_with(2, MotionRules::empty())
}

/// One animation, in which step n takes a second, has its part at x = n, moves the root by 1, and has a hook that says n
/// on one of its frames. The hook of step 5 is for forwards only, and that of 6 for backwards. `rules` are those of
/// walking and of lying dead.
fn animator_with(hooked_frame: u8, rules: MotionRules) -> (Arc<Assets>, Animator) {
    let keyframe = |frame: u8| {
        let number = frame / FRAMES_A_STEP;
        let direction =
            [HookDirection::Forward, HookDirection::Backward].get(usize::from(number).wrapping_sub(5)).copied();
        let hook = Hook {
            direction: direction.unwrap_or(HookDirection::Both),
            action: HookAction::StopParticle { emitter_id: number.into() },
        };
        let hooks = (frame % FRAMES_A_STEP == hooked_frame).then_some(hook).into_iter().collect();
        Keyframe { frames: vec![Frame::at(Vec3::X * f32::from(number))], hooks }
    };
    let part_frames = (0..12 * FRAMES_A_STEP).map(keyframe).collect();
    let pos_frames = Some(vec![Frame::at(Vec3::Y / f32::from(FRAMES_A_STEP)); 12 * usize::from(FRAMES_A_STEP)]);
    let animation =
        Animation { id: DataId(ANIMATION), flags: AnimationFlags::empty(), num_parts: 1, pos_frames, part_frames };
    let clip = |id, low: i32, high: i32, rate: f32| Clip {
        anim_id: Id::new(id),
        low_frame: low * i32::from(FRAMES_A_STEP),
        high_frame: (high + 1) * i32::from(FRAMES_A_STEP) - 1,
        framerate: rate * f32::from(FRAMES_A_STEP),
    };
    let of = |low, high| Motion {
        anims: vec![clip(ANIMATION + 1, 0, -1, 1.0), clip(ANIMATION, low, high, 1.0)],
        ..Motion::default()
    };
    let key = |motion: MotionCommand| u32::from(NonCombat) << 16 | u32::from(motion) & 0xFF_FFFF;
    let links = |all: Vec<(MotionCommand, Motion)>| MotionLinks { motion_data: all.into_iter().collect() };
    let held = Motion { anims: vec![clip(ANIMATION, 3, 99, 0.0)], bitfield: rules, ..Motion::default() };
    let cycles = [
        (Ready, of(0, 1)),
        (WalkForward, Motion { velocity: Some(Vec3::Z), bitfield: rules, ..of(4, 7) }),
        (Sitting, of(10, -1)),
        (Dead, held),
    ];
    let table = MotionTable {
        id: DataId(TABLE),
        default_style: NonCombat,
        style_defaults: [(NonCombat, Ready)].into_iter().collect(),
        cycles: cycles.into_iter().map(|(motion, cycle)| (key(motion), cycle)).collect(),
        modifiers: [(key(SideStepRight), Motion { velocity: Some(Vec3::X * 2.0), ..Motion::default() })]
            .into_iter()
            .collect(),
        links: [
            (key(Ready), links(vec![(WalkForward, of(2, 2)), (Sitting, of(9, 9)), (Wave, of(11, 11))])),
            (key(WalkForward), links(vec![(Ready, of(3, 3))])),
            (key(MotionCommand::Invalid), links(vec![(SlashHigh, of(8, 8))])),
        ]
        .into_iter()
        .collect(),
    };
    let assets = Patch::default().put(ANIMATION, animation).put(TABLE, table).blocks().assets().clone();
    let animator = Animator::new(&assets, Id::new(TABLE), InterpretedMotion::default());
    (assets, animator)
}

fn interpreted_motion(state: MotionCommand, rate: f32) -> InterpretedMotion {
    InterpretedMotion { state: Some(state.index()), rate, ..InterpretedMotion::default() }
}

/// The frames whose hooks fire, with a bar for the end of a link; and how far the root moves.
fn play(animator: &mut Animator, seconds: f32) -> (String, Vec3) {
    let mut fired = String::new();
    let stride = animator.advance(seconds, |hook| match hook {
        HookAction::StopParticle { emitter_id } => fired += &format!("{emitter_id:X}"),
        _ => fired.push('|'),
    });
    (fired, stride.origin)
}

#[test]
fn only_the_last_clip_loops_and_the_frames_that_are_left_fire_their_hooks() {
    let (assets, mut animator) = animator();
    animator.set_motion(&assets, interpreted_motion(WalkForward, 1.0));
    assert_eq!(play(&mut animator, 0.5), ("".into(), Vec3::new(0.0, 0.5, 0.5)));
    assert_eq!(play(&mut animator, 7.0), ("2|45745".into(), Vec3::new(0.0, 7.0, 7.0)));
    // A new rate does not start it again, and scales its velocity too.
    animator.set_motion(&assets, interpreted_motion(WalkForward, 2.0));
    assert_eq!(play(&mut animator, 1.0), ("7".into(), Vec3::new(0.0, 2.0, 2.0)));
}

#[test]
fn a_negative_rate_plays_the_opposite_link_and_the_cycle_backwards() {
    let (assets, mut animator) = animator();
    animator.set_motion(&assets, interpreted_motion(WalkForward, -1.0));
    assert_eq!(play(&mut animator, 5.0), ("3|764".into(), Vec3::new(0.0, -5.0, -5.0)));
}

#[test]
fn a_missing_link_goes_through_the_default_state_and_an_action_returns_to_the_cycle() {
    let (assets, mut animator) = animator();
    animator.set_motion(&assets, interpreted_motion(WalkForward, 1.0));
    animator.set_motion(&assets, interpreted_motion(Sitting, 1.0));
    assert_eq!(play(&mut animator, 6.0).0, "2|3|9|ABA", "the link that had begun is finished");
    animator.act(&assets, SlashHigh.index(), 1.0);
    assert_eq!(play(&mut animator, 3.0).0, "8|AB");
    // The stance has no cycles of its own, so those of the default stance are played.
    let mut fighter = Animator::new(
        &assets,
        Id::new(TABLE),
        InterpretedMotion { stance: Some(Magic.index()), ..interpreted_motion(Sitting, 1.0) },
    );
    assert_eq!(play(&mut fighter, 2.0).0, "AB");
}

#[test]
fn an_action_begun_on_the_move_has_a_way_in_and_a_way_out() {
    let (assets, _) = animator();
    let mut walker = Animator::new(&assets, Id::new(TABLE), interpreted_motion(WalkForward, 1.0));
    walker.act(&assets, Wave.index(), 1.0);
    assert_eq!(play(&mut walker, 4.0).0, "3|B|2|4");
}

#[test]
fn a_key_that_is_tapped_piles_up_no_links() {
    let (assets, mut animator) = animator();
    for state in [WalkForward, Ready].repeat(10) {
        animator.set_motion(&assets, interpreted_motion(state, 1.0));
    }
    assert_eq!(play(&mut animator, 3.0).0, "2|3|0");
}

#[test]
fn a_modifier_adds_only_velocity_and_a_rate_of_0_holds_a_pose() {
    let (assets, _) = animator();
    let mut crab = Animator::new(
        &assets,
        Id::new(TABLE),
        InterpretedMotion { sidestep: -1.0, ..interpreted_motion(WalkForward, 1.0) },
    );
    assert_eq!(play(&mut crab, 1.0), ("4".into(), Vec3::new(-2.0, 1.0, 1.0)));
    let mut corpse = Animator::new(&assets, Id::new(TABLE), interpreted_motion(Dead, 1.0));
    let mut pose = [Frame::at(Vec3::Z); 2];
    assert_eq!(play(&mut corpse, 9.0), ("".into(), Vec3::ZERO));
    corpse.pose(&mut pose);
    assert_eq!(
        pose.map(|frame| frame.origin),
        [Vec3::X * 3.0, Vec3::Z],
        "a part that the keyframe lacks stays as it was"
    );
}

#[test]
fn the_hooks_of_the_frame_that_a_clip_ends_on_do_not_fire() {
    let fired = |hooked_frame, rate| {
        let (assets, _) = animator_with(hooked_frame, MotionRules::empty());
        play(&mut Animator::new(&assets, Id::new(TABLE), interpreted_motion(Sitting, rate)), 4.0).0
    };
    let last = FRAMES_A_STEP - 1;
    assert_eq!([fired(0, 1.0), fired(last, 1.0), fired(0, -1.0), fired(last, -1.0)], ["ABAB", "AA", "BB", "BABA"]);
}

#[test]
fn a_cycle_that_clears_modifiers_takes_none() {
    let (assets, mut animator) = animator_with(2, MotionRules::CLEARS_MODIFIERS);
    let mut sideways = |state| {
        animator.set_motion(&assets, InterpretedMotion { sidestep: 1.0, ..interpreted_motion(state, 1.0) });
        play(&mut animator, 1.0).1.x
    };
    assert_eq!([Sitting, WalkForward, Sitting].map(&mut sideways), [2.0, 0.0, 2.0]);
}

#[test]
fn a_cycle_that_is_only_for_rest_is_refused_in_another_pose_and_ends_a_gait() {
    let (assets, _) = animator_with(2, MotionRules::ONLY_FROM_DEFAULT);
    let step_shown_after = |states: &[MotionCommand]| {
        let mut animator = Animator::new(&assets, Id::new(TABLE), InterpretedMotion::default());
        for state in states {
            animator.set_motion(&assets, interpreted_motion(*state, 1.0));
        }
        let mut pose = [Frame::IDENTITY];
        animator.drop_links();
        animator.pose(&mut pose);
        pose[0].origin.x
    };
    assert_eq!(step_shown_after(&[Sitting, Dead]), 10.0, "it sits on");
    assert_eq!([step_shown_after(&[Sitting, Ready, Dead]), step_shown_after(&[WalkForward, Dead])], [3.0; 2]);
}
