//! What a body does by itself when the server sends it somewhere, turns it, or sticks it to an opponent.

use crate::motion::{Controls, InterpretedMotion};
use crate::net::messages::{MoveToParameters, MovementOrder, MovementParams, Origin};
use crate::space::{Dimensions, Frame, Guid, Position};
use glam::Vec3;
use std::ops::RangeInclusive;

/// How far off its course, in degrees, a body turns on the spot before it sets off.
const WIDEST_SWERVE: f32 = 20.0;
/// In degrees a second.
const TURN_SPEED: f32 = 270.0;
/// A body that is this few metres from being right under or over its goal can come no nearer.
const NEAREST_APPROACH: f32 = 0.2;
/// A rate outside these is taken to be damaged.
const RATES: RangeInclusive<f32> = 0.1..=10.0;
/// A body that sticks to another keeps this many metres between their edges.
const STICKY_RADIUS: f32 = 0.3;
const STICKY_SECONDS: f32 = 1.0;
/// In metres a second.
const STICKY_SPEED: f32 = 15.0;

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
}

/// What is settled at the first step of an approach.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Start {
    position: Position,
    is_running: bool,
    has_target: bool,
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
    offset.x.atan2(offset.y).to_degrees()
}

/// Gives the new heading, and how many degrees off the wanted one the old was.
fn turn_towards(here: &Position, wanted: f32, seconds: f32) -> (f32, f32) {
    let heading = here.frame.heading();
    let off_course = if wanted.is_finite() { (wanted - heading + 180.0).rem_euclid(360.0) - 180.0 } else { 0.0 };
    (heading + off_course.clamp(-TURN_SPEED * seconds, TURN_SPEED * seconds), off_course.abs())
}

impl Step {
    fn standing(heading: f32, next: Option<MoveTo>) -> Self {
        let motion = InterpretedMotion::of(Controls::default(), 1.0);
        Self { heading, motion: Some(motion), pull: Vec3::ZERO, next }
    }
}

impl MoveTo {
    /// `None` for an order that only sets a motion.
    pub(super) fn of(order: &MovementOrder) -> Option<Self> {
        let approach = |target, origin: Origin, parameters, run_rate| {
            let place = Position { cell: origin.cell, frame: Frame::at(origin.location).sanitised() };
            Self::Approach(Approach { target, place, parameters, run_rate: sane_rate(run_rate), start: None })
        };
        Some(match *order {
            MovementOrder::State(_) => return None,
            MovementOrder::MoveToObject { target, origin, move_to_params, my_run_rate } => {
                approach(Some(target), origin, move_to_params, my_run_rate)
            }
            MovementOrder::MoveToPosition { origin, move_to_params, my_run_rate } => {
                approach(None, origin, move_to_params, my_run_rate)
            }
            MovementOrder::TurnToObject { target_id, desired_heading, .. } => {
                Self::Face { target: Some(target_id), heading: desired_heading }
            }
            MovementOrder::TurnToHeading { turn_to_params } => {
                Self::Face { target: None, heading: turn_to_params.desired_heading }
            }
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
    pub(super) fn step(self, own: &Placed, sought: Option<&Placed>, seconds: f32) -> Step {
        let here = &own.position;
        match self {
            Self::Approach(approach) => approach.step(own, sought, seconds),
            Self::Face { heading, .. } => {
                let wanted = sought.map_or(heading, |sought| bearing(here, &sought.position));
                let (heading, off_course) = turn_towards(here, wanted, seconds);
                Step::standing(heading, (off_course > TURN_SPEED * seconds).then_some(self))
            }
            Self::Stick { target, seconds_left } => {
                let Some(sought) = sought.filter(|_| seconds_left > 0.0) else {
                    return Step { heading: here.frame.heading(), motion: None, pull: Vec3::ZERO, next: None };
                };
                let offset = here.offset_to(&sought.position).with_z(0.0);
                let slack = offset.length() - own.dimensions.radius - sought.dimensions.radius - STICKY_RADIUS;
                Step {
                    heading: bearing(here, &sought.position),
                    motion: None,
                    pull: offset.normalize_or_zero() * slack.min(STICKY_SPEED * seconds).max(-STICKY_SPEED * seconds),
                    next: Some(Self::Stick { target, seconds_left: seconds_left - seconds }),
                }
            }
        }
    }
}

impl Approach {
    fn step(mut self, own: &Placed, sought: Option<&Placed>, seconds: f32) -> Step {
        let MoveToParameters { flags, distance_to_object, fail_distance, .. } = self.parameters;
        let here = &own.position;
        let goal = sought.copied().unwrap_or(Placed { position: self.place, dimensions: Dimensions::default() });
        let distance = if flags.contains(MovementParams::USE_SPHERES) {
            here.cylinder_distance(own.dimensions, &goal.position, goal.dimensions)
        } else {
            here.offset_to(&goal.position).length()
        };
        let is_running = self.should_run(distance);
        let start = *self.start.get_or_insert(Start { position: *here, is_running, has_target: sought.is_some() });
        let has_gone_too_far = start.position.offset_to(here).length() > fail_distance;
        if has_gone_too_far || start.has_target && sought.is_none() {
            return Step::standing(here.frame.heading(), None);
        }

        let controls = Controls { forward: 1, walk: !start.is_running, ..Controls::default() };
        let mut motion = InterpretedMotion::of(controls, self.run_rate);
        motion.rate *= sane_rate(self.parameters.animation_speed);
        let half_a_step = motion.velocity().y * seconds / 2.0;
        let can_come_nearer = here.offset_to(&goal.position).truncate().length() > NEAREST_APPROACH.max(half_a_step);
        let course = bearing(here, &goal.position);
        if distance > distance_to_object && can_come_nearer {
            let (heading, off_course) = turn_towards(here, course, seconds);
            let turning = Step::standing(heading, Some(MoveTo::Approach(self)));
            return if off_course < WIDEST_SWERVE { Step { motion: Some(motion), ..turning } } else { turning };
        }
        Step::standing(here.frame.heading(), self.after_arriving(course))
    }

    fn should_run(&self, distance: f32) -> bool {
        let MoveToParameters { flags, distance_to_object, walk_run_threshold, .. } = self.parameters;
        let is_far = distance - distance_to_object > walk_run_threshold;
        flags.contains(MovementParams::CAN_CHARGE)
            || flags.contains(MovementParams::CAN_RUN) && (is_far || !flags.contains(MovementParams::CAN_WALK))
    }

    /// The last heading is from the course to an object, but from north for a place.
    fn after_arriving(&self, course: f32) -> Option<MoveTo> {
        let MoveToParameters { flags, desired_heading, .. } = self.parameters;
        match self.target {
            Some(target) if flags.contains(MovementParams::STICKY) => Some(MoveTo::stick_to(target)),
            _ if !flags.contains(MovementParams::USE_FINAL_HEADING) => None,
            Some(_) => Some(MoveTo::Face { target: None, heading: course + desired_heading }),
            None => Some(MoveTo::Face { target: None, heading: desired_heading }),
        }
    }
}
