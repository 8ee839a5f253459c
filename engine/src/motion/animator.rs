//! Follows a motion table from one motion to the next.

use super::InterpretedMotion;
use super::interpreted::TURN_SPEED;
use super::sequence::{Purpose, Sequence, SequenceNode};
use super::table::Cycle;
use crate::dat::Id;
use crate::dat::records::{
    Animation, Clip, HookAction, Motion, MotionCommand, MotionIndex, MotionRules, MotionTable, Setup,
};
use crate::land::{Assets, Shared};
use crate::space::Frame;
use glam::{Quat, Vec3};
use smallvec::SmallVec;

/// How a body moves in one update, in its own frame.
pub type Stride = Frame;

/// Plays the animations of one object, and says how far they move it.
#[derive(Clone, Default)]
#[doc(alias("MotionInterp", "MotionTableManager"))]
pub struct Animator {
    table: Option<Shared<MotionTable>>,
    interpreted_motion: InterpretedMotion,
    cycle: Option<Cycle>,
    sequence: Sequence,
    /// The velocity of the cycle and its modifiers, on top of what the animation's frames move.
    velocity: Vec3,
    /// Their angular velocity.
    omega: Vec3,
}

impl Animator {
    /// Without a table the body keeps one pose, and moves at retail's usual speeds.
    pub fn new(assets: &Assets, table: Id<MotionTable>, interpreted_motion: InterpretedMotion) -> Self {
        let mut animator = Self { table: assets.record(table), ..Self::default() };
        animator.change(assets, interpreted_motion);
        animator
    }

    /// The table that it follows, or no id.
    pub(crate) fn table_id(&self) -> Id<MotionTable> {
        self.table.as_ref().map(|table| table.id.typed()).unwrap_or_default()
    }

    /// Loops one animation, as an object with no motion table may.
    pub(crate) fn looping(assets: &Assets, animation: Id<Animation>) -> Self {
        Self::looping_clip(assets, &Clip { anim_id: animation, low_frame: 0, high_frame: -1, framerate: 30.0 })
    }

    pub(crate) fn looping_clip(assets: &Assets, clip: &Clip) -> Self {
        let mut animator = Self::default();
        animator.sequence.set_cycle(SequenceNode::load(assets, clip, 1.0));
        animator
    }

    /// Plays some clips once each, and then loops another if there is one.
    pub(super) fn of_clips(assets: &Assets, once: &[Clip], cycle: Option<&Clip>) -> Self {
        let mut animator = cycle.map(|clip| Self::looping_clip(assets, clip)).unwrap_or_default();
        let links = once.iter().filter_map(|clip| SequenceNode::load(assets, clip, 1.0));
        animator.sequence.add_links(links, Purpose::Stance);
        animator
    }

    /// For an object of the dats, if it moves. A motion table's state of rest takes the place of a default animation.
    pub(crate) fn of_static(assets: &Assets, setup: &Setup) -> Option<Self> {
        match setup.default_motion_table.non_zero() {
            Some(table) => Some(Self::new(assets, table, InterpretedMotion::default())),
            None => setup.default_animation.non_zero().map(|animation| Self::looping(assets, animation)),
        }
    }

    pub fn interpreted_motion(&self) -> InterpretedMotion {
        self.interpreted_motion
    }

    /// Changes what the body is doing, by way of any links that the table has.
    pub fn set_motion(&mut self, assets: &Assets, interpreted_motion: InterpretedMotion) {
        if interpreted_motion != self.interpreted_motion {
            self.change(assets, interpreted_motion);
        }
    }

    fn change(&mut self, assets: &Assets, interpreted_motion: InterpretedMotion) {
        let before = std::mem::replace(&mut self.interpreted_motion, interpreted_motion);
        let Some(table) = self.table.clone() else {
            self.velocity = interpreted_motion.velocity();
            self.omega = Vec3::NEG_Z * TURN_SPEED * interpreted_motion.turn;
            return;
        };
        // The first motion that has a cycle is shown. The others can only add their velocity and rotation.
        let stance = interpreted_motion.stance.unwrap_or(table.default_style.index());
        let side_motions = [
            (MotionCommand::SideStepRight, interpreted_motion.sidestep),
            (MotionCommand::TurnRight, interpreted_motion.turn),
        ];
        let side_motions =
            side_motions.into_iter().filter(|(_, rate)| *rate != 0.0).map(|(motion, rate)| (motion.index(), rate));
        let mut forward = interpreted_motion.state.map(|state| (state, interpreted_motion.rate));
        if let Some(pose) = self.cycle.filter(|cycle| cycle.stance == stance && cycle.is_pose(&table, &before))
            && forward.is_some_and(|(state, _)| state != pose.state && table.is_only_from_rest(stance, state))
        {
            forward = Some((pose.state, pose.rate));
        }
        let candidates = forward.into_iter().chain(side_motions.clone());
        let mut cycles = candidates
            .chain([(table.rest(stance), 1.0)])
            .filter_map(|(state, rate)| Some((Cycle { stance, state, rate }, table.cycle(stance, state)?)));
        let Some((next, motion)) = cycles.next() else { return };

        let takes_modifiers = !motion.bitfield.contains(MotionRules::CLEARS_MODIFIERS);
        let modifiers = side_motions.filter(|(side_motion, _)| takes_modifiers && *side_motion != next.state);
        let modifiers = modifiers.filter_map(|(side_motion, rate)| Some((table.modifier(stance, side_motion)?, rate)));
        self.velocity = Vec3::ZERO;
        self.omega = Vec3::ZERO;
        for (motion, rate) in modifiers.chain([(motion, next.rate)]) {
            self.velocity += motion.velocity.filter(|velocity| velocity.is_finite()).unwrap_or_default() * rate;
            self.omega += motion.omega.filter(|omega| omega.is_finite()).unwrap_or_default() * rate;
        }
        match self.cycle.replace(next) {
            Some(last) if (last.stance, last.state) == (stance, next.state) && last.rate * next.rate > 0.0 => {
                self.sequence.scale_cycle(next.rate / last.rate);
            }
            last => {
                let purpose = match last {
                    Some(last) if last.stance != stance => Purpose::Stance,
                    _ => Purpose::State { state: next.state, is_backwards: next.rate < 0.0 },
                };
                let mut own_nodes: SmallVec<[SequenceNode; 2]> = nodes(assets, motion, next.rate).collect();
                let looping = own_nodes.pop();
                if !self.sequence.cut_back_to(purpose) {
                    let links = last.map(|last| table.route(last, next)).unwrap_or_default();
                    let links = links.into_iter().flat_map(|(link, rate)| nodes(assets, link, rate));
                    self.sequence.add_links(links.chain(own_nodes), purpose);
                }
                self.sequence.set_cycle(looping);
            }
        }
    }

    /// Plays a one-shot action after whatever is queued, and then returns to the cycle.
    pub fn act(&mut self, assets: &Assets, action: MotionIndex, rate: f32) {
        let Some((table, cycle)) = self.table.as_ref().zip(self.cycle) else { return };
        let links = table.action(cycle, action, rate).into_iter().flatten();
        self.sequence.add_links(links.flat_map(|(link, rate)| nodes(assets, link, rate)), Purpose::Action(action));
    }

    /// Whether a command is played once in a stance: it is an action, or the table has a link to it but no cycle.
    pub(crate) fn is_one_shot(&self, stance: Option<MotionIndex>, command: MotionIndex) -> bool {
        let is_only_linked = self.table.as_ref().is_some_and(|table| {
            let stance = stance.unwrap_or(table.default_style.index());
            table.cycle(stance, command).is_none() && table.link(stance, table.rest(stance), command).is_some()
        });
        command.is_action() || is_only_linked && command != MotionCommand::Dead.index()
    }

    /// How fast its turning motion turns it at a rate of 1, in radians a second. With none, it turns as a human does.
    pub(crate) fn turn_speed(&self) -> f32 {
        let turn = MotionCommand::TurnRight.index();
        let own = self.table.as_ref().zip(self.cycle).and_then(|(table, Cycle { stance, .. })| {
            let motions = table.cycle(stance, turn).into_iter().chain(table.modifier(stance, turn));
            motions.filter_map(|motion| Some(motion.omega?.z.abs())).find(|speed| speed.is_normal())
        });
        own.unwrap_or(TURN_SPEED)
    }

    /// Goes straight to the cycle, as for an object that enters the world or is teleported.
    #[doc(alias = "HandleEnterWorld")]
    pub fn drop_links(&mut self) {
        self.sequence.drop_links();
    }

    /// Whether it has links to play before its cycle.
    pub fn is_animating(&self) -> bool {
        self.sequence.purposes().next().is_some()
    }

    /// The actions that it is playing and has yet to play. One may be given several times in a row.
    pub fn actions(&self) -> impl Iterator<Item = MotionIndex> {
        self.sequence
            .purposes()
            .filter_map(|purpose| if let Purpose::Action(action) = purpose { Some(action) } else { None })
    }

    /// Moves the animation on, and calls `fire` for each hook that it passes. Returns how far the body moves.
    pub fn advance(&mut self, seconds: f32, fire: impl FnMut(&HookAction)) -> Stride {
        let by_frames = self.sequence.advance(seconds, fire);
        Frame {
            origin: by_frames.origin + self.velocity * seconds,
            orientation: by_frames.orientation * Quat::from_scaled_axis(self.omega * seconds),
        }
    }

    /// Whether time passing changes nothing.
    pub(crate) fn is_still(&self) -> bool {
        self.velocity == Vec3::ZERO && self.omega == Vec3::ZERO && self.sequence.is_still()
    }

    /// Writes the present pose over `parts`, leaving those that the animation does not have.
    pub fn pose(&self, parts: &mut [Frame]) {
        self.sequence.pose(parts);
    }
}

fn nodes<'a>(assets: &'a Assets, motion: &'a Motion, rate: f32) -> impl Iterator<Item = SequenceNode> + 'a {
    motion.anims.iter().filter_map(move |clip| SequenceNode::load(assets, clip, rate))
}
