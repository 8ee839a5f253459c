//! How a creature is seen to go, round whatever is in the way, to where the server has put its body.

use crate::physics::{Body, ContactState, MoverFlags, PhysicsWorld};
use crate::space::Position;
use glam::Vec3;

/// A creature that is put more metres away than this is seen to jump there.
const LONGEST_CORRECTION: f32 = 20.0;
/// Seconds in which a small correction fades to a third.
const FADE_TIME: f32 = 0.15;
/// The last of a correction is made at this many metres a second.
const SLOWEST_SPEED: f32 = 0.5;
/// A creature catches up at no more than this many times the speed of its run.
const FASTEST_PACE: f32 = 2.0;
/// A falling creature, which may be faster than that, still gains this share of the speed of its run.
const LEAST_GAIN: f32 = 0.25;
/// In radians a second.
const SLOWEST_TURN: f32 = 0.5;
const FASTEST_TURN: f32 = std::f32::consts::TAU;
/// Within this many metres it has caught up.
const NEAR_ENOUGH: f32 = 0.01;
/// A creature that has come no nearer for this many seconds looks for a way round.
const DETOUR_AFTER: f32 = 0.1;
/// How many metres to each side it looks.
const DETOURS: [f32; 4] = [1.0, 2.0, 4.0, 8.0];
/// A way round must end within this many metres of the body.
const DETOUR_TOLERANCE: f32 = 1.0;
/// A creature that is held up below its body climbs to this many metres above it, if that lets it come as near.
const CLIMB_CLEARANCE: f32 = 0.1;
/// A creature that has come no nearer for this many seconds has no way there, and is seen to jump.
const GIVE_UP_AFTER: f32 = 0.5;

/// Where a creature is drawn and run into, while that is not where its body is.
///
/// Retail steers the body itself to each report, and so pulls a runner back to where it was. Here the body goes on from
/// the report, and this follows the body, so that a runner only changes its pace.
#[derive(Clone, Copy)]
#[doc(alias = "InterpolationManager")]
pub(super) struct Interpolation {
    pub position: Position,
    contact_state: ContactState,
    seconds_held_up: f32,
    /// Where it goes first, to get round something.
    detour: Option<Position>,
}

impl Interpolation {
    /// Begins where a body is.
    pub(super) fn from_body(body: &Body) -> Self {
        Self { position: body.position, contact_state: body.contact_state, seconds_held_up: 0.0, detour: None }
    }

    /// Whether a body is near enough to be followed.
    pub(super) fn can_reach(&self, position: &Position) -> bool {
        self.position.offset_to(position).length() <= LONGEST_CORRECTION
    }

    /// Follows a body that has moved from `before` in this tick. Gives `None` once it has caught up, or given up.
    pub(super) fn follow(
        mut self,
        physics: &PhysicsWorld,
        before: &Position,
        body: &Body,
        run_speed: f32,
        seconds: f32,
    ) -> Option<Self> {
        let share = 1.0 - (-seconds / FADE_TIME).exp();
        let moved = before.offset_to(&body.position);
        let gap = self.position.offset_to(before);
        let gain = gap.clamp_length_max((gap.length() * share).max(SLOWEST_SPEED * seconds));
        let run = run_speed * seconds;
        let step = (moved + gain).clamp_length_max((FASTEST_PACE * run).max(moved.length() + LEAST_GAIN * run));

        let facing = body.position.frame.orientation;
        let turned = facing * before.frame.orientation.conjugate() * self.position.frame.orientation;
        let off_course = turned.angle_between(facing);
        let turn = (off_course * share).clamp(SLOWEST_TURN * seconds, FASTEST_TURN * seconds);

        if (moved + gap).distance(step) < NEAR_ENOUGH {
            if off_course <= turn {
                return None;
            }
            self = Self::from_body(body);
        } else if let Some(detour) = self.detour {
            let way = self.position.offset_to(&detour);
            let step = way.clamp_length_max(FASTEST_PACE * run);
            self.sweep(physics, body, step);
            let gained = way.length() - self.position.offset_to(&detour).length();
            if step == way || gained < step.length() / 2.0 {
                self.detour = None;
            }
        } else {
            self.sweep(physics, body, step);
            let gained = gap.length() - self.position.offset_to(&body.position).length();
            let is_held_up = gained < SLOWEST_SPEED * seconds / 2.0;
            let has_looked = self.seconds_held_up >= DETOUR_AFTER;
            self.seconds_held_up = if is_held_up { self.seconds_held_up + seconds } else { 0.0 };
            if self.seconds_held_up >= DETOUR_AFTER && !has_looked {
                self.find_detour(physics, body);
            }
        }
        self.position.frame.orientation = turned.rotate_towards(facing, turn).normalize();
        (self.seconds_held_up < GIVE_UP_AFTER).then_some(self)
    }

    /// Looks for a way up, as onto a table, and then for the nearest place to one side from which the body can be reached.
    fn find_detour(&mut self, physics: &PhysicsWorld, body: &Body) {
        let gap = self.position.offset_to(&body.position);
        if gap.z > CLIMB_CLEARANCE {
            let off_the_ground = Self { contact_state: ContactState::default(), ..*self };
            let up = Vec3::Z * (gap.z + CLIMB_CLEARANCE);
            if let Some(detour) = off_the_ground.try_detour(physics, body, up, CLIMB_CLEARANCE) {
                *self = Self { detour: Some(detour), ..off_the_ground };
                return;
            }
        }
        let Some(side) = gap.cross(Vec3::Z).try_normalize() else { return };
        let mut asides = DETOURS.into_iter().flat_map(|metres| [side * metres, side * -metres]);
        self.detour = asides.find_map(|aside| self.try_detour(physics, body, aside, DETOUR_TOLERANCE));
    }

    /// Where a first leg ends, if from there the creature comes within `tolerance` of the body.
    fn try_detour(mut self, physics: &PhysicsWorld, body: &Body, leg: Vec3, tolerance: f32) -> Option<Position> {
        self.sweep(physics, body, leg);
        let detour = self.position;
        // The first try may slide along a wall to its end, and the second goes on from there.
        for _ in 0..2 {
            self.sweep(physics, body, self.position.offset_to(&body.position));
        }
        (self.position.offset_to(&body.position).length() < tolerance).then_some(detour)
    }

    /// Only the land and what is built on it are in the way, as the server has let the body by all else.
    fn sweep(&mut self, physics: &PhysicsWorld, body: &Body, step: Vec3) {
        let mut mover = body.mover;
        mover.flags = MoverFlags::ETHEREAL;
        let is_walking = self.contact_state.on_walkable && body.contact_state.on_walkable;
        let contact_state = if is_walking {
            ContactState { sliding_normal: None, ..self.contact_state }
        } else {
            ContactState::default()
        };
        let result = physics.sweep(&mover, &self.position, &contact_state, self.position.frame.origin + step);
        if result.ok {
            self.position = result.position;
            self.contact_state = ContactState {
                contact: result.contact,
                in_contact: result.contact.is_some(),
                on_walkable: result.is_on_walkable(),
                ..ContactState::default()
            };
        }
    }
}
