//! How an object in a cell gets about: its interpreted motion drives its animation, and its animation drives its body.

use super::{WorldObject, object::Place};
use crate::dat::records::{HookAction, MotionCommand};
use crate::land::Assets;
use crate::motion::{Controls, InterpretedMotion};
use crate::net::messages::{Movement, MovementOrder, MovementParams, Origin, PhysicsState};
use crate::physics::{Body, PhysicsWorld, Trace};
use crate::space::{Frame, Guid, Position};
use glam::{Quat, Vec3};
use std::ops::RangeInclusive;

/// A correction from the server larger than this is a jump to be shown as one.
const LONGEST_GLIDE: f32 = 8.0;
/// Seconds in which a correction fades to a third.
const GLIDE_TIME: f32 = 0.15;
/// What is left of a correction is dropped once it is smaller than this, in metres and in parts of a quaternion.
const SHORTEST_GLIDE: f32 = 1e-4;
/// Seconds in the air before a body looks as if it is falling, so that a small drop does not break its stride.
const FALLING_AFTER: f32 = 0.1;
/// How far off its course, in degrees, a body that the server leads turns on the spot.
const WIDEST_SWERVE: f32 = 20.0;
/// In degrees a second.
const ERRAND_TURN_SPEED: f32 = 270.0;
/// A body that is sent somewhere stops at least this many metres short.
const NEAREST_APPROACH: f32 = 0.2;
/// A rate outside these is taken to be damaged.
const RUN_RATES: RangeInclusive<f32> = 0.1..=10.0;

/// Something that the server has told a body to do by itself.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum MoveTo {
    /// `within` is measured between the two bodies' edges, or else between their middles.
    Approach {
        target: Option<Guid>,
        place: Position,
        within: f32,
        is_edge_to_edge: bool,
        run_rate: Option<f32>,
    },
    Face {
        target: Option<Guid>,
        heading: f32,
    },
}

#[derive(Clone)]
pub(super) struct Locomotion {
    pub body: Body,
    pub interpreted_motion: InterpretedMotion,
    pub move_to: Option<MoveTo>,
    /// Whether it has yet to find its footing where it was put.
    is_unplaced: bool,
    seconds_aloft: f32,
    /// Where it is shown, relative to where it is. This fades, which smooths the server's corrections.
    lag: Frame,
}

fn sane_run_rate(rate: f32) -> f32 {
    if RUN_RATES.contains(&rate) { rate } else { 1.0 }
}

impl WorldObject {
    /// Moves it at once. It stays exactly there until it next moves by itself.
    pub(super) fn put_at(&mut self, position: Position, velocity: Vec3) {
        let before = self.place.locomotion();
        let lag = self.shown_position().map(|shown| Frame {
            origin: position.offset_to(&shown),
            orientation: shown.frame.orientation * position.frame.orientation.conjugate(),
        });
        self.place = Place::Free(Box::new(Locomotion {
            body: Body {
                velocity: if velocity.is_finite() { velocity } else { Vec3::ZERO },
                ..Body::new(self.mover(), position)
            },
            interpreted_motion: before.map_or(self.animator.interpreted_motion(), |before| before.interpreted_motion),
            move_to: before.and_then(|before| before.move_to),
            is_unplaced: true,
            seconds_aloft: before.map_or(0.0, |before| before.seconds_aloft),
            lag: lag.filter(|lag| lag.origin.length() < LONGEST_GLIDE).unwrap_or_default(),
        }));
    }

    /// Where to draw it.
    pub(super) fn shown_position(&self) -> Option<Position> {
        let Locomotion { body, lag, .. } = self.place.locomotion()?;
        let Frame { origin, orientation } = body.position.frame;
        Some(Position {
            frame: Frame { origin: origin + lag.origin, orientation: lag.orientation * orientation },
            ..body.position
        })
    }

    pub(crate) fn move_to(&self) -> Option<MoveTo> {
        self.place.locomotion()?.move_to
    }

    /// The object that it is being led or turned to.
    pub(super) fn target(&self) -> Option<Guid> {
        let (MoveTo::Approach { target, .. } | MoveTo::Face { target, .. }) = self.move_to()?;
        target
    }

    /// Ends any move-to. The stance stays as it was unless the motion names one.
    pub(crate) fn set_motion(&mut self, interpreted_motion: InterpretedMotion) {
        if let Some(locomotion) = self.place.locomotion_mut() {
            locomotion.interpreted_motion = InterpretedMotion {
                stance: interpreted_motion.stance.or(locomotion.interpreted_motion.stance),
                ..interpreted_motion
            };
            locomotion.move_to = None;
        }
    }

    pub(crate) fn face(&mut self, heading: f32) {
        if let Some(Locomotion { body, .. }) = self.place.locomotion_mut().filter(|_| heading.is_finite()) {
            body.position.frame = Frame::facing(body.position.frame.origin, heading);
        }
    }

    /// `velocity` is in the world's frame.
    pub(crate) fn launch(&mut self, velocity: Vec3) {
        if let Some(locomotion) = self.place.locomotion_mut().filter(|_| velocity.is_finite()) {
            locomotion.body.jump(velocity);
        }
    }

    pub(super) fn obey(&mut self, assets: &Assets, movement: &Movement) {
        let stance = (movement.stance.0 != 0).then_some(movement.stance);
        let approach = |target, origin: &Origin, flags: MovementParams, within, rate: f32| MoveTo::Approach {
            target,
            place: Position { cell: origin.cell, frame: Frame::at(origin.location).sanitised() },
            within,
            is_edge_to_edge: flags.contains(MovementParams::USE_SPHERES),
            run_rate: flags.contains(MovementParams::CAN_RUN).then(|| sane_run_rate(rate)),
        };
        let move_to = match &movement.order {
            MovementOrder::State(state) => {
                let interpreted_motion = InterpretedMotion::from(state);
                self.set_motion(InterpretedMotion {
                    stance: interpreted_motion.stance.or(stance),
                    ..interpreted_motion
                });
                for action in &state.commands {
                    self.animator.act(assets, action.command_id, action.speed);
                }
                return;
            }
            MovementOrder::MoveToObject { target, origin, move_to_params: how, my_run_rate } => {
                approach(Some(*target), origin, how.flags, how.distance_to_object, *my_run_rate)
            }
            MovementOrder::MoveToPosition { origin, move_to_params: how, my_run_rate } => {
                approach(None, origin, how.flags, how.distance_to_object, *my_run_rate)
            }
            MovementOrder::TurnToObject { target_id, desired_heading, .. } => {
                MoveTo::Face { target: Some(*target_id), heading: *desired_heading }
            }
            MovementOrder::TurnToHeading { turn_to_params } => {
                MoveTo::Face { target: None, heading: turn_to_params.desired_heading }
            }
        };
        self.set_motion(InterpretedMotion { stance, ..InterpretedMotion::default() });
        if let Some(locomotion) = self.place.locomotion_mut() {
            locomotion.move_to = Some(move_to);
        }
    }

    fn falls(&self) -> bool {
        self.is_creature() && self.state.contains(PhysicsState::GRAVITY)
    }

    /// Whether a tick would leave it exactly as it is.
    pub(super) fn is_at_rest(&self) -> bool {
        let Some(moving) = self.place.locomotion() else { return true };
        let stands = moving.body.contact_state.on_walkable && !moving.is_unplaced && moving.seconds_aloft == 0.0;
        self.animator.is_still()
            && self.animator.interpreted_motion() == moving.interpreted_motion
            && moving.move_to.is_none()
            && moving.body.velocity == Vec3::ZERO
            && moving.lag == Frame::IDENTITY
            && (stands || !self.falls())
    }

    /// `target` is the position and radius of what it is being led to. Says whether its shape may have moved.
    pub(super) fn tick(
        &mut self,
        assets: &Assets,
        physics: &PhysicsWorld,
        target: Option<(Position, f32)>,
        seconds: f32,
        trace: Option<&mut Trace>,
        mut fire: impl FnMut(&HookAction),
    ) -> bool {
        let radius = self.radius();
        let falls = self.falls();
        let Some(moving) = self.place.locomotion_mut() else { return false };
        moving.lag = Frame::IDENTITY.lerp(&moving.lag, (-seconds / GLIDE_TIME).exp());
        if moving.lag.origin.abs().max(moving.lag.orientation.xyz().abs()).max_element() < SHORTEST_GLIDE {
            moving.lag = Frame::IDENTITY;
        }
        let before = moving.body.position;
        moving.run_errand(target, radius, seconds);
        let falling = InterpretedMotion {
            state: Some(MotionCommand::Falling.index()),
            rate: 1.0,
            sidestep: 0.0,
            ..moving.interpreted_motion
        };
        self.animator
            .set_motion(assets, if moving.seconds_aloft > FALLING_AFTER { falling } else { moving.interpreted_motion });
        let mut has_new_shape = false;
        let stride = self.animator.advance(seconds, |hook| match hook {
            // A door's parts are where they will stay.
            HookAction::AnimationDone => has_new_shape = true,
            HookAction::Ethereal { ethereal } => {
                self.state.set(PhysicsState::ETHEREAL, *ethereal);
                has_new_shape = true;
            }
            other => fire(other),
        });

        let body = &mut moving.body;
        let step = body.position.frame.orientation * stride.origin * self.scale;
        if stride.orientation != Quat::IDENTITY {
            body.position.frame.orientation = (body.position.frame.orientation * stride.orientation).normalize();
        }
        // The server's word on where a resting object lies is final.
        let is_moving = step != Vec3::ZERO || body.velocity != Vec3::ZERO;
        if (is_moving || falls) && physics.block(body.position.cell.landblock()).is_some() {
            if std::mem::take(&mut moving.is_unplaced) && body.velocity.z == 0.0 {
                body.find_contact(physics);
            }
            let was_walking = body.contact_state.on_walkable;
            body.tick(physics, step, seconds, trace);
            if was_walking && !body.contact_state.in_contact && body.velocity == Vec3::ZERO {
                body.velocity = step / seconds;
            }
            moving.seconds_aloft =
                if body.contact_state.in_contact || !falls { 0.0 } else { moving.seconds_aloft + seconds };
        }
        if self.state.contains(PhysicsState::ALIGN_PATH)
            && let Some(course) = body.velocity.try_normalize()
        {
            let level = Frame::facing(Vec3::ZERO, course.x.atan2(course.y).to_degrees()).orientation;
            body.position.frame.orientation = level * Quat::from_rotation_x(course.z.asin());
        }
        body.position != before || has_new_shape
    }
}

impl Locomotion {
    fn run_errand(&mut self, target: Option<(Position, f32)>, own_radius: f32, seconds: f32) {
        let here = self.body.position;
        let bearing = |place: &Position| here.offset_to(place).x.atan2(here.offset_to(place).y).to_degrees();
        let (heading, pace) = match self.move_to {
            None => return,
            Some(MoveTo::Face { heading, .. }) => (target.map_or(heading, |(place, _)| bearing(&place)), None),
            Some(MoveTo::Approach { place, within, is_edge_to_edge, run_rate, .. }) => {
                let (place, radius) = target.unwrap_or((place, 0.0));
                let reach = if is_edge_to_edge { radius + own_radius } else { 0.0 };
                let is_far = here.offset_to(&place).truncate().length() > reach + within.max(NEAREST_APPROACH);
                (bearing(&place), is_far.then_some(run_rate))
            }
        };
        let off_course =
            if heading.is_finite() { (heading - here.frame.heading() + 180.0).rem_euclid(360.0) - 180.0 } else { 0.0 };
        let turn = off_course.clamp(-ERRAND_TURN_SPEED * seconds, ERRAND_TURN_SPEED * seconds);
        self.body.position.frame = Frame::facing(here.frame.origin, here.frame.heading() + turn);
        let controls = Controls {
            forward: i8::from(pace.is_some() && off_course.abs() < WIDEST_SWERVE),
            walk: pace.flatten().is_none(),
            ..Controls::default()
        };
        self.interpreted_motion = InterpretedMotion {
            stance: self.interpreted_motion.stance,
            ..InterpretedMotion::of(controls, pace.flatten().unwrap_or(1.0))
        };
        self.move_to.take_if(|_| pace.is_none() && turn == off_course);
    }
}
