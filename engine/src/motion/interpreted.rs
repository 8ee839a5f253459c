//! From the keys that are held to what the body does, by retail's rules.

use crate::dat::records::{MotionCommand, MotionIndex};
use crate::net::messages::{HoldKey, MotionState, RawMotionState};
use glam::Vec3;

/// A human's speeds at a rate of 1, in metres a second. Retail also has these outside its motion tables.
const WALK_SPEED: f32 = 3.12;
pub(crate) const RUN_SPEED: f32 = 4.0;
const SIDESTEP_SPEED: f32 = 1.25;
/// Radians a second.
pub(crate) const TURN_SPEED: f32 = 1.5;
const BACKWARDS_RATE: f32 = 0.65;
pub(crate) const RUNNING_TURN_RATE: f32 = 1.5;
/// The largest speed that retail sends for a turn by the mouse.
const FASTEST_MOUSE_SPEED: f32 = 1.5;
pub(crate) const FASTEST_MOUSE_TURN_RATE: f32 = FASTEST_MOUSE_SPEED * RUNNING_TURN_RATE;
const FASTEST_SIDESTEP_RATE: f32 = 3.0;
const FASTEST_RUN_SKILL: u32 = 800;
/// No rate from a server is taken to be larger than this.
const FASTEST_RATE: f32 = 100.0;

/// What a player asks of the body. Each axis is -1, 0 or 1, with forwards and rightwards positive.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Controls {
    pub forward: i8,
    pub sidestep: i8,
    pub turn: i8,
    /// A player runs unless this is set.
    pub walk: bool,
}

impl Controls {
    /// Keeps only the turn, as while a jump is charged from a standstill.
    pub(crate) fn on_the_spot(self) -> Self {
        Self { forward: 0, sidestep: 0, ..self }
    }

    /// How fast a turn key would turn a human, in radians a second.
    pub(crate) fn turn_speed(self) -> f32 {
        TURN_SPEED * InterpretedMotion::of(Self { turn: 1, ..self }, 1.0).turn
    }

    /// Whether no movement is asked for.
    pub fn is_idle(&self) -> bool {
        [self.forward, self.sidestep, self.turn] == [0; 3]
    }
}

impl From<Controls> for RawMotionState {
    fn from(controls: Controls) -> Self {
        let pick = |axis: i8, positive, negative| (axis != 0).then_some(if axis > 0 { positive } else { negative });
        Self {
            current_hold_key: (!controls.walk).then_some(HoldKey::Run),
            forward_command: pick(controls.forward, MotionCommand::WalkForward, MotionCommand::WalkBackwards),
            sidestep_command: pick(controls.sidestep, MotionCommand::SideStepRight, MotionCommand::SideStepLeft),
            turn_command: pick(controls.turn, MotionCommand::TurnRight, MotionCommand::TurnLeft),
            ..Self::default()
        }
    }
}

impl RawMotionState {
    /// Adds a turn at this rate, with rightwards positive, unless a key is turning already.
    ///
    /// The run key makes a turn half as fast again, but ACE passes the speed on without that. So the key is named only
    /// for a rate that cannot be sent without it, and others see every slower turn as it is.
    pub(crate) fn with_mouse_turn(self, rate: f32) -> Self {
        if rate == 0.0 || self.turn_command.is_some() {
            return self;
        }
        Self {
            turn_command: Some(if rate > 0.0 { MotionCommand::TurnRight } else { MotionCommand::TurnLeft }),
            turn_hold_key: Some(if rate.abs() > FASTEST_MOUSE_SPEED { HoldKey::Run } else { HoldKey::None }),
            turn_speed: Some(rate.abs().min(FASTEST_MOUSE_SPEED)),
            ..self
        }
    }

    /// The rate of a turn that names its speed, as one by the mouse does.
    pub(crate) fn mouse_turn_rate(&self) -> Option<f32> {
        let is_running = self.turn_hold_key.or(self.current_hold_key) == Some(HoldKey::Run);
        let rate = sane_rate(self.turn_speed?) * if is_running { RUNNING_TURN_RATE } else { 1.0 };
        Some(rate * f32::from(Controls::from(self).turn))
    }
}

impl From<&RawMotionState> for Controls {
    fn from(raw: &RawMotionState) -> Self {
        let axis =
            |command, positive, negative| i8::from(command == Some(positive)) - i8::from(command == Some(negative));
        Self {
            forward: axis(raw.forward_command, MotionCommand::WalkForward, MotionCommand::WalkBackwards),
            sidestep: axis(raw.sidestep_command, MotionCommand::SideStepRight, MotionCommand::SideStepLeft),
            turn: axis(raw.turn_command, MotionCommand::TurnRight, MotionCommand::TurnLeft),
            walk: raw.current_hold_key != Some(HoldKey::Run),
        }
    }
}

/// What a body is doing. A rate multiplies a motion's frame rate, velocity and spin alike.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[doc(alias = "InterpretedMotionState")]
pub struct InterpretedMotion {
    /// `None` is the motion table's default stance.
    pub stance: Option<MotionIndex>,
    /// The forward command, or a held state such as sitting. `None` is the stance's default.
    pub state: Option<MotionIndex>,
    /// The rate of `state`. A negative one plays it backwards.
    pub rate: f32,
    /// The rate of sidestepping, with rightwards positive.
    pub sidestep: f32,
    /// The rate of turning, with rightwards positive.
    pub turn: f32,
}

impl InterpretedMotion {
    /// Interprets the keys that a player holds, for a player who runs at `run_rate`.
    pub fn of(controls: Controls, run_rate: f32) -> Self {
        let (pace, turn) = if controls.walk { (1.0, 1.0) } else { (run_rate, RUNNING_TURN_RATE) };
        let (state, rate) = match controls.forward {
            0 => (None, 1.0),
            1.. if controls.walk => (Some(MotionCommand::WalkForward), pace),
            1.. => (Some(MotionCommand::RunForward), pace),
            _ => (Some(MotionCommand::WalkForward), -BACKWARDS_RATE * pace),
        };
        let sidestep = (pace * 0.5 * WALK_SPEED / SIDESTEP_SPEED).min(FASTEST_SIDESTEP_RATE);
        Self {
            stance: None,
            state: state.map(MotionCommand::index),
            rate,
            sidestep: sidestep * f32::from(controls.sidestep.signum()),
            turn: turn * f32::from(controls.turn.signum()),
        }
    }

    pub(crate) fn is_running(&self) -> bool {
        self.state == Some(MotionCommand::RunForward.index())
    }

    /// The velocity in the body's own frame, by retail's constants.
    pub fn velocity(&self) -> Vec3 {
        let is_walking = self.state == Some(MotionCommand::WalkForward.index());
        let speed = if self.is_running() { RUN_SPEED } else { WALK_SPEED * f32::from(is_walking) };
        Vec3::new(SIDESTEP_SPEED * self.sidestep, speed * self.rate, 0.0)
    }

    /// [`Self::velocity`] as it is carried into the air, where it is at most the speed of a run.
    #[doc(alias = "get_leave_ground_velocity")]
    pub(crate) fn take_off(&self, run_rate: f32) -> Vec3 {
        self.velocity().clamp_length_max(RUN_SPEED * run_rate)
    }
}

/// A rate from a server, or 1 if it cannot be right.
pub(crate) fn sane_rate(rate: f32) -> f32 {
    if rate.abs() <= FASTEST_RATE { rate } else { 1.0 }
}

impl From<&MotionState> for InterpretedMotion {
    fn from(motion: &MotionState) -> Self {
        let rate = |speed: Option<f32>| speed.map_or(1.0, sane_rate);
        let signed = |command: Option<MotionIndex>, left: MotionCommand, speed| match command {
            None | Some(MotionIndex(0)) => 0.0,
            Some(command) => rate(speed) * if command == left.index() { -1.0 } else { 1.0 },
        };
        Self {
            stance: motion.current_style.filter(|stance| stance.0 != 0),
            state: motion.forward_command.filter(|state| state.0 != 0 && *state != MotionCommand::Ready.index()),
            rate: rate(motion.forward_speed),
            sidestep: signed(motion.sidestep_command, MotionCommand::SideStepLeft, motion.sidestep_speed),
            turn: signed(motion.turn_command, MotionCommand::TurnLeft, motion.turn_speed),
        }
    }
}

impl From<InterpretedMotion> for MotionState {
    fn from(interpreted_motion: InterpretedMotion) -> Self {
        let unless_one = |rate: f32| (rate != 1.0 && rate != 0.0).then_some(rate);
        Self {
            current_style: interpreted_motion.stance,
            forward_command: interpreted_motion.state,
            sidestep_command: (interpreted_motion.sidestep != 0.0).then(|| MotionCommand::SideStepRight.index()),
            turn_command: (interpreted_motion.turn != 0.0).then(|| MotionCommand::TurnRight.index()),
            forward_speed: unless_one(interpreted_motion.rate),
            sidestep_speed: unless_one(interpreted_motion.sidestep),
            turn_speed: unless_one(interpreted_motion.turn),
            commands: Vec::new(),
        }
    }
}

impl MotionIndex {
    /// Whether it is played once, as against a state that is held.
    pub fn is_action(self) -> bool {
        /// The high bytes of the commands that are actions. The last two are emotes.
        const CLASSES: [u32; 3] = [0x1000_0000, 0x1200_0000, 0x1300_0000];
        CLASSES.into_iter().any(|class| MotionCommand::from(class | u32::from(self.0)).name().is_some())
    }

    /// Whether a body may jump from this state or action. It may not while it lies, sits, stoops, aims or casts.
    pub(crate) fn allows_jump(self) -> bool {
        use MotionCommand::*;
        let forbidding = [
            [Dead, Sleeping],
            [Reload, Pickup],
            [Pickup5, Pickup20],
            [AimLevel, MagicPray],
            [CastSpell, CastSpell],
            [UseMagicStaff, UseMagicWand],
            [MagicPowerUp01, MagicPowerUp10],
            [MagicPowerUp01Purple, MagicPowerUp10Purple],
        ];
        !forbidding.into_iter().any(|[first, last]| (first.index().0..=last.index().0).contains(&self.0))
    }
}

/// Under this burden a body cannot jump, and runs no faster than one with no skill.
pub(crate) const OVERLOADED: f32 = 2.0;

/// How much of its strength a body keeps under a burden, where 1 is all that it can carry with ease.
fn load_factor(burden: f32) -> f32 {
    (OVERLOADED - burden).clamp(0.0, 1.0)
}

/// The rate at which ACE takes a player with this Run skill to run.
pub(crate) fn run_rate(skill: u32, burden: f32) -> f32 {
    retail_run_rate(skill.min(FASTEST_RUN_SKILL), burden)
}

/// The rate at which a retail client runs. It is ACE's, except that a skill above 800 is not as fast as 800 itself.
pub(crate) fn retail_run_rate(skill: u32, burden: f32) -> f32 {
    if skill == FASTEST_RUN_SKILL {
        return 4.5;
    }
    // In this order the rounding is the same as ACE's.
    let share_of_best = skill as f32 / (skill as f32 + 200.0);
    1.0 + load_factor(burden) * (share_of_best * 2.75)
}

/// The upward speed of a jump that was charged to `power`, from 0 to 1.
pub(crate) fn jump_speed(skill: u32, burden: f32, power: f32) -> f32 {
    let best = skill as f32 / (skill as f32 + 1300.0) * 22.2 + 0.05;
    let height = (load_factor(burden) * best * power.clamp(0.0, 1.0)).max(0.35);
    (2.0 * 9.8 * height).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_retail_only_a_run_skill_of_exactly_800_has_the_highest_rate() {
        assert_eq!([retail_run_rate(800, 0.0), run_rate(800, 0.0), run_rate(801, 0.0)], [4.5; 3]);
        assert!((retail_run_rate(801, 0.0) - 3.2).abs() < 0.001);
        assert!(retail_run_rate(u32::MAX, 0.0) <= 3.75);
    }
}
