//! Plays a queue of clips, of which the last loops.

use crate::dat::records::{Animation, Clip, HookAction, HookDirection};
use crate::land::{Assets, Shared};
use crate::space::Frame;
use std::collections::VecDeque;

/// A damaged frame rate may not make one update pass more frames than this.
const MOST_FRAMES_AT_ONCE: usize = 256;
/// Actions that come faster than they play are dropped beyond this.
const LONGEST_QUEUE: usize = 32;

#[derive(Clone)]
pub(super) struct Reel {
    animation: Shared<Animation>,
    low: usize,
    length: usize,
    /// Frames a second. Negative plays backwards.
    rate: f32,
}

impl Reel {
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
pub(super) struct Playback {
    /// Played once each, before the cycle.
    lead_in: VecDeque<Reel>,
    cycle: Option<Reel>,
    /// How many frames of the first reel have been passed.
    passed: f32,
}

impl Playback {
    /// Starts over with these reels.
    pub(super) fn play(&mut self, reels: impl IntoIterator<Item = Reel>) {
        self.lead_in = reels.into_iter().collect();
        (self.cycle, self.passed) = (self.lead_in.pop_back(), 0.0);
    }

    /// Plays these before going back to the cycle.
    pub(super) fn interject(&mut self, reels: impl IntoIterator<Item = Reel>) {
        let was_cycling = self.lead_in.is_empty();
        self.lead_in.extend(reels.into_iter().take(LONGEST_QUEUE.saturating_sub(self.lead_in.len())));
        if was_cycling && !self.lead_in.is_empty() {
            self.passed = 0.0;
        }
    }

    pub(super) fn scale_cycle(&mut self, factor: f32) {
        self.cycle.iter_mut().for_each(|cycle| cycle.rate *= factor);
    }

    /// Gives how far the frames that were passed move the root. Time left over carries into the next reel.
    /// A frame's hooks fire as it is left.
    pub(super) fn advance(&mut self, mut seconds: f32, mut fire: impl FnMut(&HookAction)) -> Frame {
        let mut moved = Frame::IDENTITY;
        for _ in 0..MOST_FRAMES_AT_ONCE {
            let Some(reel) = self.lead_in.front().or(self.cycle.as_ref()) else { break };
            if reel.rate == 0.0 {
                // A held pose never ends, so as a link it is passed over.
                if self.lead_in.pop_front().is_none() {
                    break;
                }
                continue;
            }
            let whole = self.passed as usize;
            let (to_next, available) = ((whole + 1) as f32 - self.passed, seconds * reel.rate.abs());
            if let Some(step) = reel.animation.pos_frames.as_ref().and_then(|steps| steps.get(reel.frame(whole))) {
                // Retail moves a whole frame's worth at once. Spreading it out keeps the pace and loses the jitter.
                let share = Frame::IDENTITY.lerp(&step.sanitised(), to_next.min(available) * reel.rate.signum());
                moved = moved.then(&share);
            }
            if available < to_next {
                self.passed = (self.passed + available).min(((whole + 1) as f32).next_down());
                break;
            }
            seconds -= to_next / reel.rate.abs();
            let against = if reel.rate < 0.0 { HookDirection::Forward } else { HookDirection::Backward };
            let hooks = &reel.animation.part_frames[reel.frame(whole)].hooks;
            hooks.iter().filter(|hook| hook.direction != against).for_each(|hook| fire(&hook.action));
            self.passed = (whole + 1) as f32;
            if whole + 1 == reel.length {
                self.passed = 0.0;
                self.lead_in.pop_front().iter().for_each(|_| fire(&HookAction::AnimationDone));
            }
        }
        moved
    }

    /// Writes the present pose over `parts`. A keyframe with too few parts leaves the rest as they were.
    pub(super) fn pose(&self, parts: &mut [Frame]) {
        let Some(reel) = self.lead_in.front().or(self.cycle.as_ref()) else { return };
        let whole = self.passed as usize;
        let next = if self.lead_in.is_empty() { (whole + 1) % reel.length } else { (whole + 1).min(reel.length - 1) };
        let [from, to] = [whole, next].map(|passed| &reel.animation.part_frames[reel.frame(passed)].frames);
        for (part, (from, to)) in parts.iter_mut().zip(from.iter().zip(to)) {
            *part = from.lerp(to, self.passed.fract());
        }
    }
}
