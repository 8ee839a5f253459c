//! How an object in a cell gets about: its interpreted motion drives its animation, and its animation drives its body.

use super::move_to::{MoveTo, Placed};
use super::{WorldObject, object::Place};
use crate::dat::records::{HookAction, MotionCommand, MotionIndex};
use crate::land::Assets;
use crate::motion::{self, InterpretedMotion};
use crate::net::messages::{MotionState, Movement, MovementOrder, PhysicsState};
use crate::physics::{Body, PhysicsWorld, Trace};
use crate::space::{Dimensions, Frame, Guid, Position};
use glam::{Quat, Vec3};

/// A correction from the server larger than this is a jump to be shown as one.
const LONGEST_GLIDE: f32 = 8.0;
/// Seconds in which a correction fades to a third.
const GLIDE_TIME: f32 = 0.15;
/// What is left of a correction is dropped once it is smaller than this, in metres and in parts of a quaternion.
const SHORTEST_GLIDE: f32 = 1e-4;
/// Seconds in the air before a body looks as if it is falling, so that a small drop does not break its stride.
const FALLING_AFTER: f32 = 0.1;
/// In radians a second. A faster spin is taken to be damaged.
const FASTEST_SPIN: f32 = 1000.0;

#[derive(Clone)]
pub(super) struct Locomotion {
    pub body: Body,
    pub interpreted_motion: InterpretedMotion,
    pub move_to: Option<MoveTo>,
    omega: Vec3,
    /// Whether it has yet to find its footing where it was put.
    is_unplaced: bool,
    seconds_aloft: f32,
    /// Where it is shown, relative to where it is. This fades, which smooths the server's corrections.
    lag: Frame,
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
            omega: before.map_or(Vec3::ZERO, |before| before.omega),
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
        self.move_to()?.target()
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

    /// `omega` is in radians a second about the world's axes.
    pub(super) fn spin(&mut self, omega: Vec3) {
        if let Some(locomotion) = self.place.locomotion_mut() {
            locomotion.omega = if omega.length() <= FASTEST_SPIN { omega } else { Vec3::ZERO };
        }
    }

    pub(super) fn obey(&mut self, assets: &Assets, movement: &Movement) {
        let stance = (movement.stance.0 != 0).then_some(movement.stance);
        match &movement.order {
            MovementOrder::State(state) => self.take_state(assets, state, stance),
            _ => self.set_motion(InterpretedMotion { stance, ..InterpretedMotion::default() }),
        }
        if let Some(locomotion) = self.place.locomotion_mut() {
            locomotion.move_to = MoveTo::of(&movement.order).or(movement.sticky_object.map(MoveTo::stick_to));
        }
    }

    /// ACE sends most actions as the forward command, and only a few in the list.
    fn take_state(&mut self, assets: &Assets, state: &MotionState, stance: Option<MotionIndex>) {
        let described = InterpretedMotion::from(state);
        let stance = described.stance.or(stance).or(self.interpreted_motion().stance);
        match described.state.filter(|command| self.animator.is_one_shot(stance, *command)) {
            Some(action) => {
                self.set_motion(InterpretedMotion { stance, state: None, rate: 1.0, ..described });
                self.perform(assets, action, described.rate);
            }
            None => self.set_motion(InterpretedMotion { stance, ..described }),
        }
        for listed in &state.commands {
            self.perform(assets, listed.command_id, motion::sane_rate(listed.speed));
        }
    }

    /// Plays an action once, or takes up a state, such as an emote that is held.
    pub(super) fn perform(&mut self, assets: &Assets, command: MotionIndex, rate: f32) {
        let motion = self.interpreted_motion();
        if self.animator.is_one_shot(motion.stance, command) {
            // The action is looked up in the stance that came with it.
            self.animator.set_motion(assets, motion);
            self.animator.act(assets, command, rate);
        } else if motion.velocity() == Vec3::ZERO && command != MotionCommand::Ready.index() {
            self.set_motion(InterpretedMotion { state: Some(command), rate, ..motion });
        }
    }

    /// Takes up its present state at once, with no way into it and no action.
    pub(super) fn skip_links(&mut self, assets: &Assets) {
        self.animator.set_motion(assets, self.interpreted_motion());
        self.animator.drop_links();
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
            && moving.omega == Vec3::ZERO
            && moving.lag == Frame::IDENTITY
            && (stands || !self.falls())
    }

    /// `target` is what it is being led to. Says whether its shape may have moved.
    pub(super) fn tick(
        &mut self,
        assets: &Assets,
        physics: &PhysicsWorld,
        target: Option<Placed>,
        seconds: f32,
        trace: Option<&mut Trace>,
        mut fire: impl FnMut(&HookAction),
    ) -> bool {
        let dimensions = self.dimensions();
        let falls = self.falls();
        let Some(moving) = self.place.locomotion_mut() else { return false };
        moving.lag = Frame::IDENTITY.lerp(&moving.lag, (-seconds / GLIDE_TIME).exp());
        if moving.lag.origin.abs().max(moving.lag.orientation.xyz().abs()).max_element() < SHORTEST_GLIDE {
            moving.lag = Frame::IDENTITY;
        }
        let before = moving.body.position;
        let pull = moving.follow_order(dimensions, target.as_ref(), seconds);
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
        if moving.omega != Vec3::ZERO {
            let turn = Quat::from_scaled_axis(moving.omega * seconds);
            body.position.frame.orientation = (turn * body.position.frame.orientation).normalize();
        }
        // The server's word on where a resting object lies is final.
        let is_moving = step + pull != Vec3::ZERO || body.velocity != Vec3::ZERO;
        if (is_moving || falls) && physics.block(body.position.cell.landblock()).is_some() {
            if std::mem::take(&mut moving.is_unplaced) && body.velocity.z == 0.0 {
                body.find_contact(physics);
            }
            let was_walking = body.contact_state.on_walkable;
            body.tick(physics, step + pull, seconds, trace);
            if was_walking && !body.contact_state.in_contact {
                let keys = moving.interpreted_motion.velocity();
                if body.velocity == Vec3::ZERO {
                    body.velocity = step / seconds;
                } else if keys != Vec3::ZERO {
                    // A hard landing hops, and the hop goes the way of the keys, no faster than the faster of them.
                    body.velocity = body.position.frame.orientation * keys.clamp_length_max(keys.abs().max_element());
                }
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
    /// Does one tick's worth of what the server has ordered. Returns how far sticking draws the body.
    fn follow_order(&mut self, dimensions: Dimensions, target: Option<&Placed>, seconds: f32) -> Vec3 {
        let Some(move_to) = self.move_to else { return Vec3::ZERO };
        let position = self.body.position;
        let step = move_to.step(&Placed { position, dimensions }, target, seconds);
        self.body.position.frame = Frame::facing(position.frame.origin, step.heading);
        if let Some(motion) = step.motion {
            self.interpreted_motion = InterpretedMotion { stance: self.interpreted_motion.stance, ..motion };
        }
        self.move_to = step.next;
        step.pull
    }
}
