//! Follows a motion table from one gait to the next.

use super::Gait;
use super::gait::TURN_SPEED;
use super::playback::{Playback, Reel};
use crate::dat::Id;
use crate::dat::records::{Animation, Clip, Motion, MotionCommand, MotionIndex, MotionRules, MotionTable};
use crate::land::{Assets, Shared};
use crate::space::Frame;
use glam::{Quat, Vec3};

/// How a body moves in one update, in its own frame.
pub type Stride = Frame;

/// The one looping motion that a body shows.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Cycle {
    stance: MotionIndex,
    state: MotionIndex,
    rate: f32,
}

fn key(stance: MotionIndex, motion: MotionIndex) -> u32 {
    u32::from(stance.0) << 16 | u32::from(motion.0)
}

impl MotionTable {
    fn rest(&self, stance: MotionIndex) -> MotionIndex {
        let own = self.style_defaults.iter().find(|(style, _)| style.index() == stance);
        own.map_or(MotionCommand::Ready, |(_, state)| *state).index()
    }

    fn cycle(&self, stance: MotionIndex, state: MotionIndex) -> Option<&Motion> {
        self.cycles.get(key(stance, state)).or_else(|| self.cycles.get(key(self.default_style.index(), state)))
    }

    fn modifier(&self, stance: MotionIndex, motion: MotionIndex) -> Option<&Motion> {
        self.modifiers.get(key(stance, motion)).or_else(|| self.modifiers.get(motion.0.into()))
    }

    /// The way from a state to another state, stance or action. One for the whole stance will do.
    fn link(&self, stance: MotionIndex, from: MotionIndex, to: MotionIndex) -> Option<&Motion> {
        let ways = [from, MotionIndex(0)].into_iter().filter_map(|from| self.links.get(key(stance, from)));
        ways.flat_map(|ways| ways.motion_data.iter()).find(|(target, _)| target.index() == to).map(|(_, link)| link)
    }

    /// A link within one stance, with its rate. For a backwards motion it is the opposite link, played backwards.
    fn step(&self, from: Cycle, to: Cycle) -> Option<(&Motion, f32)> {
        if from.rate < 0.0 || to.rate < 0.0 {
            self.link(to.stance, to.state, from.state).map(|link| (link, from.rate.min(to.rate)))
        } else {
            self.link(to.stance, from.state, to.state).map(|link| (link, to.rate))
        }
    }

    /// The links to play between two cycles: straight if there is a way, else by way of rest.
    fn route(&self, from: Cycle, to: Cycle) -> Vec<(&Motion, f32)> {
        let rest = |stance| Cycle { stance, state: self.rest(stance), rate: 1.0 };
        let needs_rest =
            self.cycle(to.stance, to.state).is_some_and(|it| it.bitfield.contains(MotionRules::ONLY_FROM_DEFAULT));
        if from.stance == to.stance
            && (from.rate < 0.0) == (to.rate < 0.0)
            && !needs_rest
            && let Some(straight) = self.step(from, to)
        {
            return vec![straight];
        }
        let change =
            |from: MotionIndex, to| self.link(from, self.rest(from), to).filter(|_| from != to).map(|it| (it, 1.0));
        let usual = self.default_style.index();
        let stances = match change(from.stance, to.stance) {
            None if from.stance != to.stance => [change(from.stance, usual), change(usual, to.stance)],
            straight => [straight, None],
        };
        let leaving = self.step(from, rest(from.stance)).filter(|_| from.state != self.rest(from.stance));
        let entering = self.step(rest(to.stance), to).filter(|_| to.state != self.rest(to.stance));
        [leaving].into_iter().chain(stances).chain([entering]).flatten().collect()
    }
}

#[derive(Clone, Default)]
pub struct Animator {
    table: Option<Shared<MotionTable>>,
    gait: Gait,
    cycle: Option<Cycle>,
    playback: Playback,
    /// From the cycle and its modifiers, on top of what the animation's frames move.
    velocity: Vec3,
    spin: Vec3,
}

impl Animator {
    /// Without a table the body keeps one pose, and moves at retail's usual speeds.
    pub fn new(assets: &Assets, table: Id<MotionTable>, gait: Gait) -> Self {
        let mut animator = Self { table: assets.record(table), ..Self::default() };
        animator.change(assets, gait);
        animator
    }

    /// Loops one animation, as an object with no motion table may.
    pub fn looping(assets: &Assets, animation: Id<Animation>) -> Self {
        let mut animator = Self::default();
        let clip = Clip { anim_id: animation, low_frame: 0, high_frame: -1, framerate: 30.0 };
        animator.playback.play(Reel::load(assets, &clip, 1.0));
        animator
    }

    pub fn gait(&self) -> Gait {
        self.gait
    }

    pub fn set_gait(&mut self, assets: &Assets, gait: Gait) {
        if gait != self.gait {
            self.change(assets, gait);
        }
    }

    fn change(&mut self, assets: &Assets, gait: Gait) {
        self.gait = gait;
        let Some(table) = self.table.clone() else {
            (self.velocity, self.spin) = (gait.velocity(), Vec3::NEG_Z * TURN_SPEED * gait.turn);
            return;
        };
        // The first of these that has a cycle is shown. The others can only add their velocity and spin.
        let stance = gait.stance.unwrap_or(table.default_style.index());
        let asides = [(MotionCommand::SideStepRight, gait.sidestep), (MotionCommand::TurnRight, gait.turn)];
        let asides = asides.into_iter().filter(|(_, rate)| *rate != 0.0).map(|(motion, rate)| (motion.index(), rate));
        let wishes = gait.state.map(|state| (state, gait.rate)).into_iter().chain(asides.clone());
        let mut cycles = wishes
            .chain([(table.rest(stance), 1.0)])
            .filter_map(|(state, rate)| Some((Cycle { stance, state, rate }, table.cycle(stance, state)?)));
        let Some((next, motion)) = cycles.next() else { return };

        let modifiers = asides.filter(|(aside, _)| *aside != next.state);
        let modifiers = modifiers.filter_map(|(aside, rate)| Some((table.modifier(stance, aside)?, rate)));
        (self.velocity, self.spin) = (Vec3::ZERO, Vec3::ZERO);
        for (motion, rate) in modifiers.chain([(motion, next.rate)]) {
            self.velocity += motion.velocity.filter(|it| it.is_finite()).unwrap_or_default() * rate;
            self.spin += motion.omega.filter(|it| it.is_finite()).unwrap_or_default() * rate;
        }
        match self.cycle.replace(next) {
            Some(last) if (last.stance, last.state) == (stance, next.state) && last.rate * next.rate > 0.0 => {
                self.playback.scale_cycle(next.rate / last.rate);
            }
            last => {
                let links = last.map(|last| table.route(last, next)).unwrap_or_default();
                self.playback.play(
                    links.into_iter().chain([(motion, next.rate)]).flat_map(|(it, rate)| reels(assets, it, rate)),
                );
            }
        }
    }

    /// Plays a one-shot action, and then returns to the cycle.
    pub fn act(&mut self, assets: &Assets, action: MotionIndex, rate: f32) {
        let (Some(table), Some(Cycle { stance, state, .. })) = (&self.table, self.cycle) else { return };
        if let Some(motion) =
            table.link(stance, state, action).or_else(|| table.link(stance, table.rest(stance), action))
        {
            self.playback.interject(reels(assets, motion, rate));
        }
    }

    pub fn advance(&mut self, seconds: f32) -> Stride {
        let by_frames = self.playback.advance(seconds);
        Frame {
            origin: by_frames.origin + self.velocity * seconds,
            orientation: by_frames.orientation * Quat::from_scaled_axis(self.spin * seconds),
        }
    }

    /// Writes the present pose over `parts`, leaving those that the animation does not have.
    pub fn pose(&self, parts: &mut [Frame]) {
        self.playback.pose(parts);
    }
}

fn reels<'a>(assets: &'a Assets, motion: &'a Motion, rate: f32) -> impl Iterator<Item = Reel> + 'a {
    motion.anims.iter().filter_map(move |clip| Reel::load(assets, clip, rate))
}
