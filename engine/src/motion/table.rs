//! Looks up cycles in a motion table, and the links that lead from one to another.

use super::InterpretedMotion;
use super::sequence::SequenceNode;
use crate::dat::records::{Motion, MotionCommand, MotionIndex, MotionRules, MotionTable};
use crate::land::Assets;
use glam::Vec3;

/// The one looping motion that a body shows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Cycle {
    pub stance: MotionIndex,
    pub state: MotionIndex,
    pub rate: f32,
}

impl Cycle {
    /// Whether it is a state such as sitting, which a body that shows it for `motion` can hold for ever. A cycle that is
    /// only for rest is refused in such a state. A gait is stopped for it, as the message that stops it may have come in
    /// the same tick.
    pub(super) fn is_pose(&self, table: &MotionTable, motion: &InterpretedMotion) -> bool {
        let side_motions = [MotionCommand::SideStepRight, MotionCommand::TurnRight].map(MotionCommand::index);
        let is_gait = InterpretedMotion { sidestep: 0.0, ..*motion }.velocity() != Vec3::ZERO;
        !is_gait && self.state != table.rest(self.stance) && !side_motions.contains(&self.state)
    }
}

pub(super) fn key(stance: MotionIndex, motion: MotionIndex) -> u32 {
    u32::from(stance.0) << 16 | u32::from(motion.0)
}

impl MotionTable {
    /// The state that a stance rests in.
    pub(super) fn rest(&self, stance: MotionIndex) -> MotionIndex {
        let own = self.style_defaults.iter().find(|(style, _)| style.index() == stance);
        own.map_or(MotionCommand::Ready, |(_, state)| *state).index()
    }

    pub(super) fn cycle(&self, stance: MotionIndex, state: MotionIndex) -> Option<&Motion> {
        self.cycles.get(key(stance, state)).or_else(|| self.cycles.get(key(self.default_style.index(), state)))
    }

    pub(super) fn is_only_from_rest(&self, stance: MotionIndex, state: MotionIndex) -> bool {
        let is_ruled = |cycle: &Motion| cycle.bitfield.contains(MotionRules::ONLY_FROM_DEFAULT);
        state != self.rest(stance) && self.cycle(stance, state).is_some_and(is_ruled)
    }

    pub(super) fn modifier(&self, stance: MotionIndex, motion: MotionIndex) -> Option<&Motion> {
        self.modifiers.get(key(stance, motion)).or_else(|| self.modifiers.get(motion.0.into()))
    }

    fn own_link(&self, stance: MotionIndex, from: MotionIndex, to: MotionIndex) -> Option<&Motion> {
        let ways = &self.links.get(key(stance, from))?.motion_data;
        ways.iter().find(|(target, _)| target.index() == to).map(|(_, link)| link)
    }

    /// The way from a state to another state, stance or action. One for the whole stance will do.
    pub(super) fn link(&self, stance: MotionIndex, from: MotionIndex, to: MotionIndex) -> Option<&Motion> {
        self.own_link(stance, from, to).or_else(|| self.own_link(stance, MotionIndex(0), to))
    }

    /// A link within one stance, with its rate. For a backwards motion it is the opposite link, or else the way to rest,
    /// played backwards.
    fn step(&self, from: Cycle, to: Cycle) -> Option<(&Motion, f32)> {
        if from.rate < 0.0 || to.rate < 0.0 {
            let opposite = self.own_link(to.stance, to.state, from.state);
            let link = opposite.or_else(|| self.own_link(to.stance, from.state, self.rest(to.stance)))?;
            Some((link, from.rate.min(to.rate)))
        } else {
            self.link(to.stance, from.state, to.state).map(|link| (link, to.rate))
        }
    }

    /// The links that play an action and lead back to a cycle: straight if there is a way, else by way of rest.
    pub(super) fn action(&self, from: Cycle, action: MotionIndex, rate: f32) -> [Option<(&Motion, f32)>; 3] {
        if let Some(straight) = self.link(from.stance, from.state, action) {
            return [None, Some((straight, rate)), None];
        }
        let rest = Cycle { stance: from.stance, state: self.rest(from.stance), rate: 1.0 };
        match self.link(rest.stance, rest.state, action) {
            Some(link) => [self.step(from, rest), Some((link, rate)), self.step(rest, from)],
            None => [None; 3],
        }
    }

    /// In seconds, how long it takes to play an action or to go from rest to a state.
    pub fn animation_length(&self, assets: &Assets, stance: MotionIndex, motion: MotionIndex) -> f32 {
        let clips = self.link(stance, self.rest(stance), motion).into_iter().flat_map(|link| &link.anims);
        clips.filter_map(|clip| SequenceNode::load(assets, clip, 1.0)).map(|node| node.seconds()).sum()
    }

    /// The links to play between two cycles: straight if there is a way, else by way of rest.
    pub(super) fn route(&self, from: Cycle, to: Cycle) -> Vec<(&Motion, f32)> {
        let rest = |stance| Cycle { stance, state: self.rest(stance), rate: 1.0 };
        if from.stance == to.stance
            && (from.rate < 0.0) == (to.rate < 0.0)
            && !self.is_only_from_rest(to.stance, to.state)
            && let Some((straight, _)) = self.step(from, to)
        {
            return vec![(straight, to.rate)];
        }
        let change =
            |from: MotionIndex, to| self.link(from, self.rest(from), to).filter(|_| from != to).map(|link| (link, 1.0));
        let usual = self.default_style.index();
        let stances = match change(from.stance, to.stance) {
            None if from.stance != to.stance => [change(from.stance, usual), change(usual, to.stance)],
            straight => [straight, None],
        };
        let leaving = self.step(from, rest(from.stance)).filter(|_| from.state != self.rest(from.stance));
        let entering = self.step(rest(to.stance), to).filter(|_| to.state != self.rest(to.stance));
        // Within a stance, the way to rest keeps the old rate only if another link follows it.
        let rate = if entering.is_some() { from.rate } else { to.rate.abs().copysign(from.rate) };
        let leaving = leaving.map(|(link, usual)| (link, if from.stance == to.stance { rate } else { usual }));
        [leaving].into_iter().chain(stances).chain([entering]).flatten().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dat::records::{Clip, MotionLinks};
    use MotionCommand::{Crouch, HandCombat, NonCombat, Ready, RunForward, Sitting, SwordCombat, WalkForward};

    /// Stance, source and target. A source of `None` stands for the whole stance.
    const LINKS: [(MotionCommand, Option<MotionCommand>, MotionCommand); 9] = [
        (NonCombat, Some(Ready), WalkForward),
        (NonCombat, Some(WalkForward), Ready),
        (NonCombat, Some(WalkForward), RunForward),
        (NonCombat, Some(Ready), Sitting),
        (NonCombat, Some(WalkForward), Sitting),
        (NonCombat, None, Crouch),
        (NonCombat, Some(Ready), SwordCombat),
        (HandCombat, Some(Ready), NonCombat),
        (NonCombat, Some(Crouch), Ready),
    ];

    /// Each link's low frame is its place in [`LINKS`].
    fn table() -> MotionTable {
        let mut links = std::collections::BTreeMap::<u32, Vec<_>>::new();
        for (low_frame, (stance, from, to)) in (0..).zip(LINKS) {
            let motion = Motion { anims: vec![Clip { low_frame, ..Clip::default() }], ..Motion::default() };
            links
                .entry(u32::from(stance) << 16 | from.map_or(0, u32::from) & 0xFF_FFFF)
                .or_default()
                .push((to, motion));
        }
        let sitting = Motion { bitfield: MotionRules::ONLY_FROM_DEFAULT, ..Motion::default() };
        MotionTable {
            default_style: NonCombat,
            cycles: [(0x003D_0013, sitting)].into_iter().collect(),
            links: links
                .into_iter()
                .map(|(key, ways)| (key, MotionLinks { motion_data: ways.into_iter().collect() }))
                .collect(),
            ..MotionTable::default()
        }
    }

    fn route(from: (MotionCommand, MotionCommand, f32), to: (MotionCommand, MotionCommand, f32)) -> Vec<(i32, f32)> {
        let [from, to] =
            [from, to].map(|(stance, state, rate)| Cycle { stance: stance.index(), state: state.index(), rate });
        table().route(from, to).into_iter().map(|(link, rate)| (link.anims[0].low_frame, rate)).collect()
    }

    #[test]
    fn a_link_is_the_states_own_or_else_the_whole_stances() {
        assert_eq!(route((NonCombat, WalkForward, 1.0), (NonCombat, RunForward, 2.0)), [(2, 2.0)]);
        assert_eq!(route((NonCombat, WalkForward, 1.0), (NonCombat, Crouch, 1.0)), [(5, 1.0)]);
    }

    #[test]
    fn the_way_is_through_rest_if_there_is_no_link_or_the_cycle_insists() {
        assert_eq!(route((NonCombat, Crouch, 1.0), (NonCombat, WalkForward, 1.0)), [(8, 1.0), (0, 1.0)]);
        assert_eq!(route((NonCombat, WalkForward, 1.0), (NonCombat, Sitting, 1.0)), [(1, 1.0), (3, 1.0)]);
    }

    #[test]
    fn a_reversal_stops_first_and_then_plays_the_opposite_link_backwards() {
        assert_eq!(route((NonCombat, WalkForward, 1.0), (NonCombat, WalkForward, -0.65)), [(1, 1.0), (1, -0.65)]);
    }

    #[test]
    fn the_stop_before_a_reversal_is_at_the_old_rate_and_a_plain_stop_at_the_usual_one() {
        assert_eq!(route((NonCombat, WalkForward, 3.0), (NonCombat, WalkForward, -1.95)), [(1, 3.0), (1, -1.95)]);
        assert_eq!(route((NonCombat, WalkForward, -1.95), (NonCombat, WalkForward, 3.0)), [(0, -1.95), (0, 3.0)]);
        assert_eq!(route((NonCombat, WalkForward, -1.95), (NonCombat, Ready, 1.0)), [(0, -1.0)]);
        assert_eq!(route((NonCombat, WalkForward, 3.0), (NonCombat, Ready, 1.0)), [(1, 1.0)]);
    }

    #[test]
    fn a_backwards_motion_with_no_opposite_link_takes_the_way_to_rest() {
        assert_eq!(route((NonCombat, Crouch, -1.0), (NonCombat, Ready, 1.0)), [(8, -1.0)]);
        assert_eq!(route((NonCombat, WalkForward, -1.0), (NonCombat, Crouch, -1.0)), [(1, -1.0)]);
    }

    #[test]
    fn stances_with_no_link_between_them_change_by_way_of_the_usual_one() {
        assert_eq!(route((HandCombat, Ready, 1.0), (SwordCombat, Ready, 1.0)), [(7, 1.0), (6, 1.0)]);
    }

    #[test]
    fn a_missing_cycle_is_the_usual_stances() {
        assert!(table().cycle(SwordCombat.index(), Sitting.index()).is_some());
        assert!(table().cycle(SwordCombat.index(), Crouch.index()).is_none());
    }
}
