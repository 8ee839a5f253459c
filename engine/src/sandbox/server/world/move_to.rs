//! What comes before an action, as on ACE: the player must not be busy, and is led to what it wants to use or strike.

use super::ServerWorld;
use crate::motion;
use crate::net::messages::*;
use crate::sandbox::server::action_id::ActionId;
use crate::sandbox::server::actor::Actor;
use crate::space::{Dimensions, Guid, Position, heading_along, shortest_turn};
use std::time::Duration;

/// A player can use what is within this many metres, measured between their centres.
pub(super) const REACH: f32 = 5.0;
/// In metres by ACE's measure, for an object that names none.
const USUAL_USE_RADIUS: f32 = 0.6;
/// ACE takes this much off a radius for a player in magic mode.
const MAGIC_MODE_ALLOWANCE: f32 = 0.2;
const SWEARING_DISTANCE: f32 = 2.0;
/// From this near a player swings at once, and the sticking closes the gap.
const STICKY_DISTANCE: f32 = 4.0;
const CHARGE_SPEED: f32 = 1.5;
/// A charge fails this many metres from where it began.
const LONGEST_CHARGE: f32 = 15.0;
const WALK_RUN_THRESHOLD_OF_A_CHARGE: f32 = 1.0;
/// A client walks to what is nearer than this, unless it is told to charge, as ACE tells it from half as far.
const WALK_RUN_THRESHOLD: f32 = 15.0;
/// How fast ACE takes a player to turn.
const TURN_RADIANS_A_SECOND: f32 = 2.25;
const PICKUP_DELAY: Duration = Duration::from_millis(600);
const LOOK_EVERY: Duration = Duration::from_millis(100);
const GIVE_UP_AFTER: Duration = Duration::from_secs(15);
/// What every order of ACE's has.
pub(super) const USUAL_FLAGS: MovementParams = MovementParams::from_bits_retain(0x1_EE0F);

/// An action that waits for its player to come near enough.
pub(super) struct MoveTo {
    action: GameAction,
    goal: Guid,
    radius: f32,
    /// Where a charge began.
    charged_from: Option<Position>,
    until: Duration,
    next_look: ActionId,
}

fn goal_of(action: &GameAction) -> Option<Guid> {
    use GameAction::*;
    match *action {
        Use { object_id }
        | PutItemInContainer { object_id, .. }
        | StackableMerge { object_id, .. }
        | TargetedMeleeAttack { object_id, .. }
        | OpenTradeNegotiations { object_id }
        | SwearAllegiance { object_id }
        | GiveObjectRequest { target_id: object_id, .. } => Some(object_id),
        _ => None,
    }
}

impl ServerWorld {
    pub(in crate::sandbox::server) fn act(&mut self, player: Guid, action: GameAction) {
        if self.refuse_if_busy(player, &action) {
            return;
        }
        let is_in_sight = |goal: &Guid| {
            *goal != player && self.sessions.get(&player).is_some_and(|session| session.known.contains(goal))
        };
        let goal = goal_of(&action).filter(is_in_sight);
        if goal.is_some() || matches!(action, GameAction::MoveToState { .. } | GameAction::CancelAttack) {
            self.fail_move_to(player);
        }
        let Some(goal) = goal else { return self.dispatch(player, action) };
        let distance = self.cylinder_distance(player, goal).unwrap_or(f32::INFINITY);
        let is_attack = matches!(action, GameAction::TargetedMeleeAttack { .. });
        let radius = self.use_radius(player, goal, &action);
        if is_attack && (distance <= STICKY_DISTANCE || self.sessions[&player].attack.is_some()) {
            self.dispatch(player, action);
        } else if distance <= radius {
            let turning = self.turning_time(player, goal);
            self.turn_to(player, goal);
            self.after(turning, player, move |world| world.dispatch(player, action));
        } else {
            self.start_move_to(player, action, goal, radius);
        }
    }

    /// How far apart two actors are by ACE's measure, which is from edge to edge.
    pub(super) fn cylinder_distance(&self, one: Guid, other: Guid) -> Option<f32> {
        let (one, other) = self.actors.get(&one).zip(self.actors.get(&other))?;
        Some(one.position.cylinder_distance(self.dimensions(one), &other.position, self.dimensions(other)))
    }

    fn dimensions(&self, actor: &Actor) -> Dimensions {
        let physics = &actor.description.physics_description;
        let scale = physics.scale.unwrap_or(1.0);
        let model = physics.setup_id.and_then(|setup| self.visibility.assets.model(setup));
        let scaled =
            model.map(|model| Dimensions { radius: model.setup.radius * scale, height: model.setup.height * scale });
        scaled.unwrap_or_default()
    }

    fn use_radius(&self, player: Guid, goal: Guid, action: &GameAction) -> f32 {
        let own = self.actors.get(&goal).and_then(|goal| goal.description.weenie_description.use_radius);
        let radius = match action {
            GameAction::SwearAllegiance { .. } => SWEARING_DISTANCE,
            _ => own.unwrap_or(USUAL_USE_RADIUS),
        };
        let is_casting = self.sessions.get(&player).is_some_and(|session| session.combat_mode == CombatMode::Magic);
        if is_casting { (radius - MAGIC_MODE_ALLOWANCE).max(0.0) } else { radius }
    }

    /// How long ACE waits for a player to turn towards something.
    fn turning_time(&self, player: Guid, goal: Guid) -> Duration {
        let here = self.actors[&player].position;
        let offset = here.offset_to(&self.actors[&goal].position);
        let turn = shortest_turn(heading_along(offset) - here.frame.heading());
        Duration::try_from_secs_f32(turn.abs().to_radians() / TURN_RADIANS_A_SECOND).unwrap_or_default()
    }

    pub(super) fn start_pickup_delay(&mut self, player: Guid) {
        if let Some(session) = self.sessions.get_mut(&player) {
            session.busy_until = self.now + PICKUP_DELAY;
        }
    }

    /// ACE lets one more item be taken meanwhile. It gives its reason apart from the word that an item has not moved.
    fn refuse_if_busy(&mut self, player: Guid, action: &GameAction) -> bool {
        if self.sessions.get(&player).is_none_or(|session| session.busy_until <= self.now) {
            return false;
        }
        match *action {
            GameAction::Use { .. } => {
                self.send_event(player, GameEvent::UseDone { failure_type: WeenieError::YoureTooBusy })
            }
            GameAction::DropItem { object_id } | GameAction::GiveObjectRequest { object_id, .. } => {
                self.send_error(player, WeenieError::YoureTooBusy);
                self.send_event(player, GameEvent::InventoryServerSaveFailed { object_id, reason: WeenieError::None });
            }
            _ => return false,
        }
        true
    }

    /// Orders the player to the goal. The client does the walking, and the action waits until it has arrived.
    fn start_move_to(&mut self, player: Guid, action: GameAction, goal: Guid, radius: f32) {
        let Some((actor, target)) = self.actors.get(&player).zip(self.actors.get(&goal)) else { return };
        let is_charge = matches!(action, GameAction::TargetedMeleeAttack { .. })
            && self.has_option(player, CharacterOption::UseChargeAttack);
        let mut move_to_params = MoveToParameters {
            flags: USUAL_FLAGS,
            distance_to_object: radius,
            fail_distance: f32::MAX,
            animation_speed: 1.0,
            walk_run_threshold: WALK_RUN_THRESHOLD,
            ..MoveToParameters::default()
        };
        let is_far = actor.position.offset_to(&target.position).length() >= WALK_RUN_THRESHOLD / 2.0;
        move_to_params.flags.set(MovementParams::CAN_CHARGE, is_far || is_charge);
        if is_charge {
            move_to_params.flags |= MovementParams::FAIL_WALK
                | MovementParams::USE_FINAL_HEADING
                | MovementParams::STICKY
                | MovementParams::MOVE_AWAY;
            move_to_params.animation_speed = CHARGE_SPEED;
            move_to_params.fail_distance = LONGEST_CHARGE;
            move_to_params.walk_run_threshold = WALK_RUN_THRESHOLD_OF_A_CHARGE;
        }
        let origin = Origin { cell: target.position.cell, location: target.position.frame.origin };
        let my_run_rate = motion::run_rate(self.characters[&player].run_skill(), 0.0);
        let order = if target.description.weenie_description.behavior.contains(ObjectDescriptionFlag::PORTAL) {
            let move_to_params = MoveToParameters { distance_to_object: 0.0, ..move_to_params };
            MovementOrder::MoveToPosition { origin, move_to_params, my_run_rate }
        } else {
            MovementOrder::MoveToObject { target: goal, origin, move_to_params, my_run_rate }
        };
        let charged_from = is_charge.then_some(actor.position);
        self.send_order(player, order);
        let next_look = self.after(LOOK_EVERY, player, move |world| world.check_move_to(player));
        if let Some(session) = self.sessions.get_mut(&player) {
            session.move_to =
                Some(MoveTo { action, goal, radius, charged_from, until: self.now + GIVE_UP_AFTER, next_look });
        }
    }

    /// However it ends, ACE does not tell the player to stop.
    fn check_move_to(&mut self, player: Guid) {
        let Some(mut move_to) = self.sessions.get_mut(&player).and_then(|session| session.move_to.take()) else {
            return;
        };
        let here = self.actors[&player].position;
        let has_charged_too_far =
            move_to.charged_from.is_some_and(|from| from.offset_to(&here).length() > LONGEST_CHARGE);
        match self.cylinder_distance(player, move_to.goal) {
            Some(distance) if distance <= move_to.radius => self.dispatch(player, move_to.action),
            Some(_) if self.now < move_to.until && !has_charged_too_far => {
                move_to.next_look = self.after(LOOK_EVERY, player, move |world| world.check_move_to(player));
                if let Some(session) = self.sessions.get_mut(&player) {
                    session.move_to = Some(move_to);
                }
            }
            _ => {
                if has_charged_too_far {
                    self.send_error(player, WeenieError::YouChargedTooFar);
                }
                self.refuse_unreached(player, &move_to.action);
            }
        }
    }

    /// Calls off the action that a player is being led to, if there is one.
    pub(super) fn fail_move_to(&mut self, player: Guid) {
        if let Some(move_to) = self.sessions.get_mut(&player).and_then(|session| session.move_to.take()) {
            self.cancel(move_to.next_look);
            self.refuse_unreached(player, &move_to.action);
        }
    }

    /// ACE says that a use is done, whether or not the player got there.
    fn refuse_unreached(&mut self, player: Guid, action: &GameAction) {
        let event = match *action {
            GameAction::Use { .. } => GameEvent::UseDone { failure_type: WeenieError::None },
            GameAction::PutItemInContainer { object_id, .. }
            | GameAction::StackableMerge { object_id, .. }
            | GameAction::GiveObjectRequest { object_id, .. } => {
                GameEvent::InventoryServerSaveFailed { object_id, reason: WeenieError::ActionCancelled }
            }
            GameAction::TargetedMeleeAttack { .. } => GameEvent::AttackDone { reason: WeenieError::ActionCancelled },
            GameAction::OpenTradeNegotiations { .. } => {
                GameEvent::WeenieError { r#type: WeenieError::TradeMaxDistanceExceeded }
            }
            _ => return,
        };
        self.send_event(player, event);
    }
}
