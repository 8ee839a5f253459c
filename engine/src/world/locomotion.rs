//! How an object in a cell gets about: its interpreted motion drives its animation, and its animation drives its body.

use super::interpolation::Interpolation;
use super::move_to::{MoveTo, Placed, Turning};
use super::{WorldObject, object::Place};
use crate::dat::records::{HookAction, MotionCommand, MotionIndex};
use crate::land::Assets;
use crate::motion::{self, InterpretedMotion};
use crate::net::messages::{MotionState, Movement, MovementOrder, PhysicsState};
use crate::physics::{Body, PhysicsWorld, Trace};
use crate::space::{CellId, Dimensions, Frame, Guid, Position, heading_along};
use glam::{Quat, Vec3};

/// How many metres a body goes on from the server's last report of it. Retail also brakes from a fifth of the way or so,
/// but reports are a second apart, and that would make a fast runner surge.
const FARTHEST_OUTDOORS: f32 = 50.0;
const FARTHEST_INDOORS: f32 = 20.0;
/// A body that rises at fewer metres a second than this is only bouncing.
const LEAST_JUMP: f32 = 1.0;
/// In radians a second. A faster spin is taken to be damaged.
const FASTEST_SPIN: f32 = 1000.0;

#[derive(Clone)]
pub(super) struct Locomotion {
    pub body: Body,
    pub interpreted_motion: InterpretedMotion,
    /// This and the interpolation are large, and most bodies have neither.
    pub move_to: Option<Box<MoveTo>>,
    /// The cell that what it holds was last said to be in.
    pub announced_cell: Option<CellId>,
    omega: Vec3,
    /// Whether it has yet to find its footing where it was put.
    is_unplaced: bool,
    /// Whether it is in the air, or on ground that is too steep to stand on.
    is_falling: bool,
    /// Whether its velocity is what is left of a jump.
    has_jumped: bool,
    /// Whether what it last slid along was a live object, which may have gone since.
    leans_on_object: bool,
    /// How much farther it may go without news from the server.
    metres_left: f32,
    interpolation: Option<Box<Interpolation>>,
}

impl WorldObject {
    /// Moves it at once. It stays exactly there until it next moves by itself.
    pub(super) fn put_at(&mut self, position: Position, velocity: Vec3) {
        let velocity = if velocity.is_finite() { velocity } else { Vec3::ZERO };
        let body = Body { velocity, ..Body::new(self.mover(), position) };
        match self.place.locomotion_mut() {
            Some(moving) => {
                *moving = Locomotion {
                    move_to: moving.move_to.take(),
                    announced_cell: moving.announced_cell,
                    omega: moving.omega,
                    is_falling: moving.is_falling,
                    ..Locomotion::new(body, moving.interpreted_motion)
                };
            }
            None => self.place = Place::Free(Box::new(Locomotion::new(body, self.animator.interpreted_motion()))),
        }
    }

    /// Moves its body at once, and has it seen to go there. One that is being led or turned keeps its heading.
    pub(super) fn correct_to(&mut self, mut position: Position, velocity: Vec3) {
        let shown = self.interpolation();
        if let Some(own) = self.position().filter(|_| self.move_to().is_some()) {
            position.frame.orientation = own.frame.orientation;
        }
        // The speed of a jump adds to a run after the landing, and the report of that does not say so. One who stands
        // still stays exactly where it is reported.
        let runs_on = velocity == Vec3::ZERO && self.interpreted_motion().velocity() != Vec3::ZERO;
        let jumper = self.place.locomotion().filter(|moving| moving.has_jumped && runs_on);
        let skid = jumper.map(|moving| moving.body.velocity.with_z(0.0));
        self.put_at(position, skid.unwrap_or(velocity));
        if let Some(moving) = self.place.locomotion_mut() {
            moving.has_jumped = skid.is_some();
        }
        self.interpolate_from(shown);
    }

    /// A report from the air, or from the ground that it has just jumped off, would only break the arc of a jump.
    pub(super) fn ignores_report(&self, is_grounded: bool) -> bool {
        let is_rising = |moving: &Locomotion| moving.is_falling && moving.body.velocity.z > LEAST_JUMP;
        self.falls() && (!is_grounded || self.place.locomotion().is_some_and(is_rising))
    }

    /// Limits how far it goes from here, in case the server falls silent.
    #[doc(alias = "ConstrainTo")]
    pub(super) fn constrain(&mut self) {
        if let Some(moving) = self.place.locomotion_mut() {
            let is_indoors = moving.body.position.cell.is_indoors();
            moving.metres_left = if is_indoors { FARTHEST_INDOORS } else { FARTHEST_OUTDOORS };
        }
    }

    /// Where it is seen now, for [`Self::interpolate_from`].
    pub(super) fn interpolation(&self) -> Option<Interpolation> {
        let moving = self.place.locomotion()?;
        Some(moving.interpolation.as_deref().copied().unwrap_or_else(|| Interpolation::from_body(&moving.body)))
    }

    /// Has it seen to come from where it was, unless that is far away.
    pub(super) fn interpolate_from(&mut self, shown: Option<Interpolation>) {
        if let Some(moving) = self.place.locomotion_mut() {
            moving.interpolation = shown.filter(|shown| shown.can_reach(&moving.body.position)).map(Box::new);
        }
    }

    /// Where it is drawn, and where others run into it.
    pub(super) fn shown_position(&self) -> Option<Position> {
        let moving = self.place.locomotion()?;
        Some(moving.interpolation.as_ref().map_or(moving.body.position, |shown| shown.position))
    }

    pub(crate) fn move_to(&self) -> Option<MoveTo> {
        self.place.locomotion()?.move_to.as_deref().copied()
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
        let falls = self.falls();
        if let Some(locomotion) = self.place.locomotion_mut().filter(|_| velocity.is_finite()) {
            locomotion.body.jump(velocity);
            locomotion.has_jumped = falls;
            locomotion.is_falling |= falls && velocity.z > 0.0;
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
        let Some(locomotion) = self.place.locomotion_mut() else { return };
        locomotion.move_to = MoveTo::of(&movement.order).or(movement.sticky_object.map(MoveTo::stick_to)).map(Box::new);
        if locomotion.metres_left.is_finite() {
            self.constrain();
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
        let stands = moving.body.contact_state.on_walkable && !moving.is_unplaced && !moving.is_falling;
        self.animator.is_still()
            && self.animator.interpreted_motion() == moving.interpreted_motion
            && moving.move_to.is_none()
            && moving.body.velocity == Vec3::ZERO
            && moving.omega == Vec3::ZERO
            && moving.interpolation.is_none()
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
        let is_player = self.is_player();
        let Some(moving) = self.place.locomotion_mut() else { return false };
        let before = moving.body.position;
        let mut pull = Vec3::ZERO;
        let is_led = matches!(moving.move_to.as_deref(), Some(MoveTo::Approach(_) | MoveTo::Face { .. }));
        if moving.move_to.is_some() {
            let turning = Turning { speed: self.animator.turn_speed(), is_hurried: is_player };
            pull = moving.follow_order(dimensions, turning, target.as_ref(), seconds);
        }
        self.animator.set_motion(assets, moving.shown_motion());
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
        // An order sets the heading exactly, and its turning motion is only for show.
        if stride.orientation != Quat::IDENTITY && !is_led {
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
                if let Some(ground) = body.ground().filter(|_| moving.has_jumped) {
                    body.velocity = body.velocity.reject_from_normalized(ground.normal);
                }
            }
            let was_walking = body.contact_state.on_walkable;
            match body.tick(physics, step + pull, seconds, trace) {
                Some(result) if result.ok => moving.leans_on_object = !result.objects_hit.is_empty(),
                // A step straight at what it slid along is not even tried, so retail stays stuck on a door that has opened.
                Some(_) if moving.leans_on_object => body.contact_state.sliding_normal = None,
                _ => {}
            }
            if moving.metres_left.is_finite() {
                moving.metres_left -= step.length();
            }
            if was_walking && !body.contact_state.in_contact {
                let keys = moving.interpreted_motion.velocity();
                if body.velocity == Vec3::ZERO {
                    body.velocity = step / seconds;
                } else if keys != Vec3::ZERO {
                    // A hard landing hops, and the hop goes the way of the keys, no faster than the faster of them.
                    body.velocity = body.position.frame.orientation * keys.clamp_length_max(keys.abs().max_element());
                }
            }
            moving.has_jumped &= body.velocity != Vec3::ZERO;
            moving.is_falling = falls && (!body.contact_state.on_walkable || moving.is_falling && body.is_bouncing());
        }
        if self.state.contains(PhysicsState::ALIGN_PATH)
            && let Some(course) = body.velocity.try_normalize()
        {
            let level = Frame::facing(Vec3::ZERO, heading_along(course)).orientation;
            body.position.frame.orientation = level * Quat::from_rotation_x(course.z.asin());
        }
        let Some(interpolation) = &moving.interpolation else { return body.position != before || has_new_shape };
        let run_speed = moving.interpreted_motion.velocity().length().max(motion::RUN_SPEED * self.scale);
        moving.interpolation = interpolation.follow(physics, &before, body, run_speed, seconds).map(Box::new);
        true
    }
}

impl Locomotion {
    fn new(body: Body, interpreted_motion: InterpretedMotion) -> Self {
        Self {
            body,
            interpreted_motion,
            move_to: None,
            announced_cell: None,
            omega: Vec3::ZERO,
            is_unplaced: true,
            is_falling: false,
            has_jumped: false,
            leans_on_object: false,
            metres_left: f32::INFINITY,
            interpolation: None,
        }
    }

    fn shown_motion(&self) -> InterpretedMotion {
        let motion = self.interpreted_motion;
        let on_the_spot = |state| InterpretedMotion { state, rate: 1.0, sidestep: 0.0, ..motion };
        if self.is_falling {
            on_the_spot(Some(MotionCommand::Falling.index()))
        } else if self.metres_left <= 0.0 && motion.velocity() != Vec3::ZERO {
            on_the_spot(None)
        } else {
            motion
        }
    }

    /// Does one tick's worth of what the server has ordered. Returns how far sticking draws the body.
    fn follow_order(
        &mut self,
        dimensions: Dimensions,
        turning: Turning,
        target: Option<&Placed>,
        seconds: f32,
    ) -> Vec3 {
        let Some(move_to) = &self.move_to else { return Vec3::ZERO };
        let position = self.body.position;
        let step = move_to.step(&Placed { position, dimensions }, turning, target, seconds);
        self.body.position.frame = Frame::facing(position.frame.origin, step.heading);
        if let Some(motion) = step.motion {
            self.interpreted_motion = InterpretedMotion { stance: self.interpreted_motion.stance, ..motion };
        }
        self.move_to = step.next.map(Box::new);
        step.pull
    }
}
