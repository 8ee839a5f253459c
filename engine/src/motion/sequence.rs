//! Plays a queue of clips, of which the last loops.

use crate::dat::records::{Animation, Clip, HookAction, HookDirection};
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

    /// The frame that is shown after this many have been passed.
    fn frame(&self, passed: usize) -> usize {
        self.low + if self.rate < 0.0 { self.length - 1 - passed } else { passed }
    }
}

#[derive(Clone, Default)]
pub(super) struct Sequence {
    /// The nodes that are played once each, before the cycle.
    links: VecDeque<SequenceNode>,
    cycle: Option<SequenceNode>,
    /// How many frames of the first node have been passed.
    passed: f32,
}

impl Sequence {
    /// Starts over with these nodes. The last is the cycle.
    pub(super) fn play(&mut self, nodes: impl IntoIterator<Item = SequenceNode>) {
        self.links = nodes.into_iter().collect();
        self.cycle = self.links.pop_back();
        self.passed = 0.0;
    }

    /// Plays these before going back to the cycle.
    pub(super) fn insert_links(&mut self, nodes: impl IntoIterator<Item = SequenceNode>) {
        let was_cycling = self.links.is_empty();
        self.links.extend(nodes.into_iter().take(LONGEST_QUEUE.saturating_sub(self.links.len())));
        if was_cycling && !self.links.is_empty() {
            self.passed = 0.0;
        }
    }

    pub(super) fn scale_cycle(&mut self, factor: f32) {
        if let Some(cycle) = &mut self.cycle {
            cycle.rate *= factor;
        }
    }

    /// Whether it holds one pose, which neither moves the root nor fires a hook.
    pub(super) fn is_still(&self) -> bool {
        let holds_pose = |cycle: &SequenceNode| {
            let animation = &cycle.animation;
            let does_nothing = animation.pos_frames.is_none() && animation.part_frames[cycle.low].hooks.is_empty();
            cycle.rate == 0.0 || cycle.length == 1 && does_nothing
        };
        self.links.is_empty() && self.cycle.as_ref().is_none_or(holds_pose)
    }

    /// Returns how far the frames that were passed move the root. Time left over carries into the next node. A frame's
    /// hooks fire as it is left.
    pub(super) fn advance(&mut self, mut seconds: f32, mut fire: impl FnMut(&HookAction)) -> Frame {
        let mut moved = Frame::IDENTITY;
        for _ in 0..MOST_FRAMES_AT_ONCE {
            let Some(node) = self.links.front().or(self.cycle.as_ref()) else { break };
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
            for hook in hooks.iter().filter(|hook| hook.direction != against) {
                fire(&hook.action);
            }
            self.passed = (whole + 1) as f32;
            if whole + 1 == node.length {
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
        let Some(node) = self.links.front().or(self.cycle.as_ref()) else { return };
        let whole = self.passed as usize;
        let next = if self.links.is_empty() { (whole + 1) % node.length } else { (whole + 1).min(node.length - 1) };
        let [from, to] = [whole, next].map(|passed| &node.animation.part_frames[node.frame(passed)].frames);
        for (part, (from, to)) in parts.iter_mut().zip(from.iter().zip(to)) {
            *part = from.lerp(to, self.passed.fract());
        }
    }
}
