//! What a body does by itself when the server sends it somewhere, turns it, or sticks it to an opponent.

use crate::motion::{Controls, InterpretedMotion, RUNNING_TURN_RATE};
use crate::net::messages::{MoveToParameters, MovementOrder, MovementParams, Origin};
use crate::space::{Dimensions, Frame, Guid, Position, heading_along};
use glam::Vec3;
use std::ops::RangeInclusive;

/// A body that is more degrees off its course than this stops to turn. Retail runs on, and can circle its goal for ever.
const WIDEST_SWERVE: f32 = 90.0;
/// A body that is this few metres from being right under or over its goal can come no nearer.
const NEAREST_APPROACH: f32 = 0.2;
/// A rate outside these is taken to be damaged.
const RATES: RangeInclusive<f32> = 0.1..=10.0;
/// A body that sticks to another keeps this many metres between their edges.
const STICKY_RADIUS: f32 = 0.3;
const STICKY_SECONDS: f32 = 1.0;
/// In metres a second.
const STICKY_SPEED: f32 = 15.0;
/// Retail faces what it sticks to at once. This is quick, but can be seen.
const STICKY_TURNING: Turning = Turning { speed: std::f32::consts::TAU, is_hurried: false };

/// Where a body is, and how large.
#[derive(Debug, Clone, Copy)]
pub(super) struct Placed {
    pub position: Position,
    pub dimensions: Dimensions,
}

/// Something that the server has told a body to do by itself.
#[derive(Debug, Clone, Copy, PartialEq)]
#[doc(alias("MoveToManager", "StickyManager"))]
pub(crate) enum MoveTo {
    Approach(Approach),
    /// The heading is for when the target is not known.
    Face {
        target: Option<Guid>,
        heading: f32,
        /// This multiplies the body's own speed of turning.
        speed: f32,
    },
    Stick {
        target: Guid,
        seconds_left: f32,
    },
}

/// An order to go to an object or a place.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Approach {
    target: Option<Guid>,
    /// Where to go if the target is not known.
    place: Position,
    parameters: MoveToParameters,
    run_rate: f32,
    start: Option<Start>,
    /// The heading to which it is turning on the spot, before it sets off.
    turning_to: Option<f32>,
}

/// What is settled at the first step of an approach.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Start {
    position: Position,
    is_running: bool,
    has_target: bool,
    direction: Direction,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Direction {
    Towards,
    /// It backs away, facing its goal.
    Backwards,
    /// It turns its back on its goal.
    Away,
}

/// How a body turns when it is told to.
#[derive(Debug, Clone, Copy)]
pub(super) struct Turning {
    /// That of its own turning motion, in radians a second.
    pub speed: f32,
    /// Whether it turns at the pace of a run. A player always does, and ACE waits no longer for one.
    pub is_hurried: bool,
}

/// One tick of a turn.
struct Turn {
    heading: f32,
    /// How many degrees are left.
    off_course: f32,
    /// The rate of the turning motion, with rightwards positive.
    rate: f32,
}

/// What a body does in one tick.
pub(super) struct Step {
    pub heading: f32,
    /// `None` leaves its motion as it is.
    pub motion: Option<InterpretedMotion>,
    /// How far it is drawn towards what it sticks to.
    pub pull: Vec3,
    pub next: Option<MoveTo>,
}

fn sane_rate(rate: f32) -> f32 {
    if RATES.contains(&rate) { rate } else { 1.0 }
}

fn bearing(from: &Position, to: &Position) -> f32 {
    let offset = from.offset_to(to);
    heading_along(offset)
}

impl Turning {
    /// `speed` is the order's own.
    fn towards(self, here: &Position, wanted: f32, speed: f32, seconds: f32) -> Turn {
        let rate = speed * if self.is_hurried { RUNNING_TURN_RATE } else { 1.0 };
        let most = (self.speed * rate * seconds).to_degrees();
        let heading = here.frame.heading();
        let off_course = if wanted.is_finite() { (wanted - heading + 180.0).rem_euclid(360.0) - 180.0 } else { 0.0 };
        let turn = off_course.clamp(-most, most);
        Turn { heading: heading + turn, off_course: (off_course - turn).abs(), rate: rate.copysign(off_course) }
    }
}

impl Step {
    fn standing(heading: f32, next: Option<MoveTo>) -> Self {
        let motion = InterpretedMotion::of(Controls::default(), 1.0);
        Self { heading, motion: Some(motion), pull: Vec3::ZERO, next }
    }

    fn turning(turn: &Turn, next: MoveTo) -> Self {
        let motion = InterpretedMotion { turn: turn.rate, ..InterpretedMotion::of(Controls::default(), 1.0) };
        Self { heading: turn.heading, motion: Some(motion), pull: Vec3::ZERO, next: Some(next) }
    }
}

impl MoveTo {
    /// `None` for an order that only sets a motion.
    pub(super) fn of(order: &MovementOrder) -> Option<Self> {
        let approach = |target, origin: Origin, parameters, run_rate| {
            let place = Position { cell: origin.cell, frame: Frame::at(origin.location).sanitised() };
            Self::Approach(Approach {
                target,
                place,
                parameters,
                run_rate: sane_rate(run_rate),
                start: None,
                turning_to: None,
            })
        };
        Some(match *order {
            MovementOrder::State(_) => return None,
            MovementOrder::MoveToObject { target, origin, move_to_params, my_run_rate } => {
                approach(Some(target), origin, move_to_params, my_run_rate)
            }
            MovementOrder::MoveToPosition { origin, move_to_params, my_run_rate } => {
                approach(None, origin, move_to_params, my_run_rate)
            }
            MovementOrder::TurnToObject { target_id, desired_heading, turn_to_params } => Self::Face {
                target: Some(target_id),
                heading: desired_heading,
                speed: sane_rate(turn_to_params.animation_speed),
            },
            MovementOrder::TurnToHeading { turn_to_params } => Self::Face {
                target: None,
                heading: turn_to_params.desired_heading,
                speed: sane_rate(turn_to_params.animation_speed),
            },
        })
    }

    pub(super) fn stick_to(target: Guid) -> Self {
        Self::Stick { target, seconds_left: STICKY_SECONDS }
    }

    pub(super) fn target(&self) -> Option<Guid> {
        match *self {
            Self::Approach(Approach { target, .. }) | Self::Face { target, .. } => target,
            Self::Stick { target, .. } => Some(target),
        }
    }

    /// `sought` is the target, if it is known.
    pub(super) fn step(self, own: &Placed, turning: Turning, sought: Option<&Placed>, seconds: f32) -> Step {
        let here = &own.position;
        match self {
            Self::Approach(approach) => approach.step(own, turning, sought, seconds),
            Self::Face { heading, speed, .. } => {
                // The heading is settled at the first step, so that a target that circles cannot keep it turning.
                let wanted = sought.map_or(heading, |sought| bearing(here, &sought.position));
                let turn = turning.towards(here, wanted, speed, seconds);
                if turn.off_course > 0.0 {
                    Step::turning(&turn, Self::Face { target: None, heading: wanted, speed })
                } else {
                    Step::standing(turn.heading, None)
                }
            }
            Self::Stick { target, seconds_left } => {
                let Some(sought) = sought.filter(|_| seconds_left > 0.0) else {
                    return Step { heading: here.frame.heading(), motion: None, pull: Vec3::ZERO, next: None };
                };
                let offset = here.offset_to(&sought.position).with_z(0.0);
                let slack = offset.length() - own.dimensions.radius - sought.dimensions.radius - STICKY_RADIUS;
                Step {
                    heading: STICKY_TURNING.towards(here, bearing(here, &sought.position), 1.0, seconds).heading,
                    motion: None,
                    pull: offset.normalize_or_zero() * slack.min(STICKY_SPEED * seconds).max(-STICKY_SPEED * seconds),
                    next: Some(Self::Stick { target, seconds_left: seconds_left - seconds }),
                }
            }
        }
    }
}

impl Approach {
    fn step(mut self, own: &Placed, turning: Turning, sought: Option<&Placed>, seconds: f32) -> Step {
        let MoveToParameters { flags, distance_to_object, min_distance, fail_distance, .. } = self.parameters;
        let here = &own.position;
        let goal = sought.copied().unwrap_or(Placed { position: self.place, dimensions: Dimensions::default() });
        let distance = if flags.contains(MovementParams::USE_SPHERES) {
            here.cylinder_distance(own.dimensions, &goal.position, goal.dimensions)
        } else {
            here.offset_to(&goal.position).length()
        };
        let is_first_step = self.start.is_none();
        let start = self.start.unwrap_or_else(|| Start {
            position: *here,
            is_running: self.should_run(distance),
            has_target: sought.is_some(),
            direction: self.direction(distance),
        });
        self.start = Some(start);
        let has_gone_too_far = start.position.offset_to(here).length() > fail_distance;
        if has_gone_too_far || start.has_target && sought.is_none() {
            return Step::standing(here.frame.heading(), None);
        }

        let speed = sane_rate(self.parameters.animation_speed);
        let forward = if start.direction == Direction::Backwards { -1 } else { 1 };
        let controls = Controls { forward, walk: !start.is_running, ..Controls::default() };
        let mut motion = InterpretedMotion::of(controls, self.run_rate);
        motion.rate *= speed;
        let half_a_step = motion.velocity().y * seconds / 2.0;
        let can_come_nearer = here.offset_to(&goal.position).truncate().length() > NEAREST_APPROACH.max(half_a_step);
        let has_way_to_go = match start.direction {
            Direction::Towards => distance > distance_to_object && can_come_nearer,
            Direction::Backwards | Direction::Away => distance < min_distance,
        };
        let bearing = bearing(here, &goal.position);
        if !has_way_to_go {
            return Step::standing(here.frame.heading(), self.after_arriving(bearing));
        }

        let course = if start.direction == Direction::Away { bearing + 180.0 } else { bearing };
        if is_first_step {
            self.turning_to = Some(course);
        }
        if let Some(wanted) = self.turning_to {
            let turn = turning.towards(here, wanted, speed, seconds);
            if turn.off_course > 0.0 {
                return Step::turning(&turn, MoveTo::Approach(self));
            }
        }
        let turning = Turning { is_hurried: turning.is_hurried || start.is_running, ..turning };
        let turn = turning.towards(here, course, speed, seconds);
        self.turning_to = (turn.off_course > WIDEST_SWERVE).then_some(course);
        if self.turning_to.is_some() {
            return Step::turning(&turn, MoveTo::Approach(self));
        }
        Step { motion: Some(motion), ..Step::standing(turn.heading, Some(MoveTo::Approach(self))) }
    }

    fn direction(&self, distance: f32) -> Direction {
        let MoveToParameters { flags, distance_to_object, min_distance, .. } = self.parameters;
        match (flags.contains(MovementParams::MOVE_AWAY), flags.contains(MovementParams::MOVE_TOWARDS)) {
            (true, false) => Direction::Away,
            (true, true) if distance <= distance_to_object && distance < min_distance => Direction::Backwards,
            _ => Direction::Towards,
        }
    }

    fn should_run(&self, distance: f32) -> bool {
        let MoveToParameters { flags, distance_to_object, walk_run_threshold, .. } = self.parameters;
        let is_far = distance - distance_to_object > walk_run_threshold;
        flags.contains(MovementParams::CAN_CHARGE)
            || flags.contains(MovementParams::CAN_RUN) && (is_far || !flags.contains(MovementParams::CAN_WALK))
    }

    /// The last heading is from the course to an object, but from north for a place.
    fn after_arriving(&self, course: f32) -> Option<MoveTo> {
        let MoveToParameters { flags, desired_heading, animation_speed, .. } = self.parameters;
        let speed = sane_rate(animation_speed);
        match self.target {
            Some(target) if flags.contains(MovementParams::STICKY) => Some(MoveTo::stick_to(target)),
            _ if !flags.contains(MovementParams::USE_FINAL_HEADING) => None,
            Some(_) => Some(MoveTo::Face { target: None, heading: course + desired_heading, speed }),
            None => Some(MoveTo::Face { target: None, heading: desired_heading, speed }),
        }
    }
}
