//! Plays a queue of clips, of which the last loops.

use crate::dat::records::{Animation, Clip, HookAction, HookDirection, MotionIndex};
use crate::land::{Assets, Shared};
use crate::space::Frame;
use std::collections::VecDeque;

/// A damaged frame rate may not make one update pass more frames than this.
const MOST_FRAMES_AT_ONCE: usize = 256;
/// Actions that come faster than they play are dropped beyond this.
const LONGEST_QUEUE: usize = 32;

/// A range of an animation's frames, and the rate to play it at.
#[derive(Clone)]
#[doc(alias = "AnimSequenceNode")]
pub(super) struct SequenceNode {
    animation: Shared<Animation>,
    low: usize,
    length: usize,
    /// Frames a second. Negative plays backwards.
    rate: f32,
}

impl SequenceNode {
    /// `None` if the animation cannot be loaded, or has no frames.
    pub(super) fn load(assets: &Assets, clip: &Clip, rate: f32) -> Option<Self> {
        let animation = assets.record(clip.anim_id)?;
        let last = animation.part_frames.len().checked_sub(1)?;
        let low = usize::try_from(clip.low_frame).unwrap_or(0).min(last);
        let high = usize::try_from(clip.high_frame).unwrap_or(last).clamp(low, last);
        let rate = Some(clip.framerate * rate).filter(|rate| rate.is_finite())?;
        Some(Self { animation, low, length: high - low + 1, rate })
    }

    /// How long it takes as a link. A held pose is passed over.
    pub(super) fn seconds(&self) -> f32 {
        if self.rate == 0.0 { 0.0 } else { self.length as f32 / self.rate.abs() }
    }

    /// The frame that is shown after this many have been passed.
    fn frame(&self, passed: usize) -> usize {
        self.low + if self.rate < 0.0 { self.length - 1 - passed } else { passed }
    }
}

/// Why a link is played.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Action(MotionIndex),
    Stance,
    /// It leads to a state of the same stance.
    State {
        state: MotionIndex,
        is_backwards: bool,
    },
}

#[derive(Clone, Default)]
pub(super) struct Sequence {
    /// The nodes that are played once each, before the cycle.
    links: VecDeque<(SequenceNode, Purpose)>,
    cycle: Option<SequenceNode>,
    /// How many frames of the first node have been passed.
    passed: f32,
}

impl Sequence {
    /// Loops this node once the links that are queued have finished.
    pub(super) fn set_cycle(&mut self, cycle: Option<SequenceNode>) {
        self.cycle = cycle;
        if self.links.is_empty() {
            self.passed = 0.0;
        }
    }

    /// Plays these after the other links, before going back to the cycle.
    pub(super) fn add_links(&mut self, nodes: impl IntoIterator<Item = SequenceNode>, purpose: Purpose) {
        let was_cycling = self.links.is_empty();
        let room = LONGEST_QUEUE.saturating_sub(self.links.len());
        self.links.extend(nodes.into_iter().take(room).map(|node| (node, purpose)));
        if was_cycling && !self.links.is_empty() {
            self.passed = 0.0;
        }
    }

    /// If queued links lead to this state already, drops the changes of state after them and says so. This keeps a key
    /// that is tapped from piling links up.
    #[doc(alias = "remove_redundant_links")]
    pub(super) fn cut_back_to(&mut self, state: Purpose) -> bool {
        let purposes = self.links.iter().rev().map(|(_, purpose)| *purpose);
        let mut changes_of_state = purposes.take_while(|purpose| matches!(purpose, Purpose::State { .. }));
        let Some(later) = changes_of_state.position(|purpose| purpose == state) else { return false };
        self.links.truncate(self.links.len() - later);
        true
    }

    pub(super) fn drop_links(&mut self) {
        if !self.links.is_empty() {
            self.links.clear();
            self.passed = 0.0;
        }
    }

    /// Why each of the queued links is played.
    pub(super) fn purposes(&self) -> impl Iterator<Item = Purpose> {
        self.links.iter().map(|(_, purpose)| *purpose)
    }

    pub(super) fn scale_cycle(&mut self, factor: f32) {
        if let Some(cycle) = &mut self.cycle {
            cycle.rate *= factor;
        }
    }

    /// Whether it holds one pose, which does not move the root.
    pub(super) fn is_still(&self) -> bool {
        let holds_pose =
            |cycle: &SequenceNode| cycle.rate == 0.0 || cycle.length == 1 && cycle.animation.pos_frames.is_none();
        self.links.is_empty() && self.cycle.as_ref().is_none_or(holds_pose)
    }

    /// Returns how far the frames that were passed move the root. Time left over carries into the next node. A frame's
    /// hooks fire as it is left for the next of its clip, so those of the last never do.
    pub(super) fn advance(&mut self, mut seconds: f32, mut fire: impl FnMut(&HookAction)) -> Frame {
        let mut moved = Frame::IDENTITY;
        for _ in 0..MOST_FRAMES_AT_ONCE {
            let Some(node) = self.links.front().map(|(link, _)| link).or(self.cycle.as_ref()) else { break };
            if node.rate == 0.0 {
                // A held pose never ends, so as a link it is passed over.
                if self.links.pop_front().is_none() {
                    break;
                }
                continue;
            }
            let whole = self.passed as usize;
            let to_next = (whole + 1) as f32 - self.passed;
            let available = seconds * node.rate.abs();
            if let Some(step) = node.animation.pos_frames.as_ref().and_then(|steps| steps.get(node.frame(whole))) {
                // Retail moves a whole frame's worth at once. Spreading it out keeps the pace and loses the jitter.
                let share = Frame::IDENTITY.lerp(&step.sanitised(), to_next.min(available) * node.rate.signum());
                moved = moved.then(&share);
            }
            if available < to_next {
                self.passed = (self.passed + available).min(((whole + 1) as f32).next_down());
                break;
            }
            seconds -= to_next / node.rate.abs();
            let against = if node.rate < 0.0 { HookDirection::Forward } else { HookDirection::Backward };
            let hooks = &node.animation.part_frames[node.frame(whole)].hooks;
            let is_last = whole + 1 == node.length;
            for hook in hooks.iter().filter(|hook| !is_last && hook.direction != against) {
                fire(&hook.action);
            }
            self.passed = (whole + 1) as f32;
            if is_last {
                self.passed = 0.0;
                if self.links.pop_front().is_some() {
                    fire(&HookAction::AnimationDone);
                }
            }
        }
        moved
    }

    /// Writes the present pose over `parts`. A keyframe with too few parts leaves the rest as they were.
    pub(super) fn pose(&self, parts: &mut [Frame]) {
        let Some(node) = self.links.front().map(|(link, _)| link).or(self.cycle.as_ref()) else { return };
        let whole = self.passed as usize;
        let next = if self.links.is_empty() { (whole + 1) % node.length } else { (whole + 1).min(node.length - 1) };
        let [from, to] = [whole, next].map(|passed| &node.animation.part_frames[node.frame(passed)].frames);
        for (part, (from, to)) in parts.iter_mut().zip(from.iter().zip(to)) {
            *part = from.lerp(to, self.passed.fract());
        }
    }
}
