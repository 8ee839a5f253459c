//! Moves the player, and tells the server as retail does: when the keys change, and each second on the move.

use super::server_control::ServerControl;
use super::{ChatLine, Event, Game, GameState, Gesture, Phase, Posture, Refusal};
use crate::dat::records::MotionCommand;
use crate::motion::{self, Controls, InterpretedMotion};
use crate::net::messages::{ContactFlags, GameAction, Jump, MotionAction, PositionReport, RawMotionState};
use crate::physics::Body;
use crate::space::Position;
use crate::world::{MissingLand, MoveTo};
use std::time::Duration;

const REPORT_EVERY: Duration = Duration::from_secs(1);
/// Others take a runner to go straight on, so a sharper turn than this many degrees is reported sooner.
const SHARP_TURN: f32 = 15.0;
const REPORT_TURNS_EVERY: Duration = Duration::from_millis(250);
const FULL_CHARGE: Duration = Duration::from_secs(1);
/// In a motion's sequence number, this says that the client began it.
const AUTONOMOUS: u16 = 0x8000;
/// A stance's command is its index with this class.
const STYLE_CLASS: u32 = 0x8000_0000;

pub(super) struct PlayerMovement {
    controls: Controls,
    /// The keys that the server was last told of.
    reported_controls: Controls,
    /// While this is set, the keys wait.
    pub server_control: Option<ServerControl>,
    posture: Posture,
    gestures_made: u16,
    run_rate: f32,
    /// What our own sums last gave. The server's word overrules it until they give something else.
    computed_run_rate: Option<f32>,
    charging_since: Option<Duration>,
    /// A jump that is charged from a standstill holds the player there, and the keys only aim it.
    is_standing_jump: bool,
    last_report: Option<LastReport>,
    /// The latest that the player has been told of.
    missing_land: Option<MissingLand>,
}

/// What the server was last told.
#[derive(Clone, Copy)]
struct LastReport {
    position: Position,
    was_in_contact: bool,
    sent_at: Duration,
}

impl Default for PlayerMovement {
    fn default() -> Self {
        Self {
            controls: Controls::default(),
            reported_controls: Controls::default(),
            server_control: None,
            posture: Posture::Stand,
            gestures_made: 0,
            run_rate: 1.0,
            computed_run_rate: None,
            charging_since: None,
            is_standing_jump: false,
            last_report: None,
            missing_land: None,
        }
    }
}

impl PlayerMovement {
    pub(super) fn is_idle(&self) -> bool {
        self.controls.is_idle()
    }

    pub(super) fn yield_to(&mut self, control: ServerControl) {
        self.server_control = Some(control);
        self.posture = Posture::Stand;
    }
}

/// Whether some movement key has gone down.
fn is_press(before: Controls, after: Controls) -> bool {
    let axes = [(before.forward, after.forward), (before.sidestep, after.sidestep), (before.turn, after.turn)];
    axes.into_iter().any(|(before, after)| after != 0 && after != before)
}

impl GameState<'_> {
    /// Says why the player cannot jump, even from firm ground. ACE refuses no jump, so these rules are the client's.
    pub fn check_jump(self) -> Result<(), Refusal> {
        let player = self.me().ok_or(Refusal::NotInWorld)?;
        if self.interactions.is_dead || player.is_dead() {
            return Err(Refusal::Dead);
        }
        if self.sheet.burden() >= motion::OVERLOADED {
            return Err(Refusal::Overloaded);
        }
        let mut motions = player.interpreted_motion().state.into_iter().chain(player.actions());
        if motions.all(|motion| motion.allows_jump()) { Ok(()) } else { Err(Refusal::NoJumpFromHere) }
    }
}

impl Game {
    /// How far a jump is charged, from 0 to 1.
    pub fn jump_charge(&self) -> Option<f32> {
        let charging_for = self.now.saturating_sub(self.movement.charging_since?);
        Some(charging_for.div_duration_f32(FULL_CHARGE).min(1.0))
    }

    /// Metres a second.
    pub(crate) fn run_speed(&self) -> f32 {
        InterpretedMotion::of(Controls { forward: 1, ..Controls::default() }, self.movement.run_rate).velocity().y
    }

    fn player_body(&self) -> Option<&Body> {
        self.world.player()?.body()
    }

    pub(super) fn steer(&mut self, controls: Controls) {
        let before = std::mem::replace(&mut self.movement.controls, controls);
        // Letting go of a key does not call off what the server is doing.
        let is_overruled = self.movement.server_control.is_some() && !is_press(before, controls) || self.is_dying();
        if before != controls && self.phase == Phase::Playing && (!is_overruled || self.is_spectating()) {
            self.movement.posture = Posture::Stand;
            self.apply_controls();
            self.report_controls();
        }
    }

    /// The server's word that the player has died, and the motion of dying, may come in either order.
    fn is_dying(&self) -> bool {
        self.interactions.is_dead || self.world.player().is_some_and(|player| player.is_in(MotionCommand::Dead))
    }

    /// ACE goes on taking the positions of a player who has died.
    pub(super) fn stop_at_death(&mut self) {
        if self.world.player().is_some_and(|player| !player.is_in(MotionCommand::Dead)) {
            self.halt();
        }
    }

    pub(super) fn take_posture(&mut self, posture: Posture) -> Result<(), Refusal> {
        if !self.movement.controls.is_idle() {
            return Err(Refusal::Moving);
        }
        self.movement.posture = posture;
        self.apply_controls();
        self.report_controls();
        Ok(())
    }

    pub(super) fn gesture(&mut self, gesture: Gesture) -> Result<(), Refusal> {
        let (motion, words) = gesture.motion_and_words();
        if gesture.is_held() {
            self.take_posture(Posture::Gesture(gesture))?;
        } else {
            self.make_motion(motion);
        }
        self.act(GameAction::SoulEmote { message: words.into() });
        Ok(())
    }

    fn make_motion(&mut self, motion: crate::dat::records::MotionCommand) {
        let assets = self.world.assets().clone();
        if let Some(player) = self.world.player_mut() {
            player.act(&assets, motion.index());
        }
        self.movement.gestures_made = self.movement.gestures_made.wrapping_add(1);
        let packed_sequence = self.movement.gestures_made | AUTONOMOUS;
        self.report_motion(vec![MotionAction { command_id: motion.index(), packed_sequence, speed: 1.0 }]);
    }

    /// Keys that were held through a login, a teleport or the server's motion take effect now.
    pub(super) fn resume_steering(&mut self) {
        self.apply_controls();
        if !self.movement.controls.is_idle() || !self.movement.reported_controls.is_idle() {
            self.report_controls();
        }
    }

    /// Takes the player back from a server that is leading it somewhere. Says whether it was being led.
    pub(super) fn stop_being_led(&mut self) -> bool {
        let is_led = self.world.player().is_some_and(|player| matches!(player.move_to(), Some(MoveTo::Approach(_))));
        if is_led {
            self.apply_controls();
            self.report_controls();
        }
        is_led
    }

    pub(super) fn halt(&mut self) {
        self.movement.charging_since = None;
        self.movement.is_standing_jump = false;
        self.movement.server_control = None;
        self.movement.posture = Posture::Stand;
        if let Some(player) = self.world.player_mut() {
            player.set_motion(InterpretedMotion::default());
        }
    }

    pub(super) fn recompute_run_rate(&mut self) {
        let rate = self.sheet.run_rate();
        if self.movement.computed_run_rate.replace(rate) != Some(rate) {
            self.set_run_rate(rate);
        }
    }

    pub(super) fn set_run_rate(&mut self, rate: f32) {
        self.movement.run_rate = rate;
        let is_steered = self.movement.server_control.is_none() && !self.movement.is_idle() && !self.is_dying();
        if self.phase == Phase::Playing && is_steered {
            self.apply_controls();
        }
    }

    pub(super) fn face(&mut self, heading: f32) -> Result<(), Refusal> {
        if !heading.is_finite() {
            return Err(Refusal::NotFinite);
        }
        self.world.player_mut().ok_or(Refusal::NotInWorld)?.face(heading);
        Ok(())
    }

    pub(super) fn charge_jump(&mut self) {
        if self.movement.charging_since.is_none() {
            let is_standing = self.player_body().is_some_and(|body| body.contact_state.on_walkable);
            self.movement.charging_since = Some(self.now);
            self.movement.is_standing_jump = is_standing && self.movement.controls.is_idle();
        }
    }

    /// A charge is lost in a teleport, and letting go of the key then does nothing.
    pub(super) fn release_jump(&mut self) -> Result<(), Refusal> {
        self.jump_charge().map_or(Ok(()), |power| self.jump(power))
    }

    pub(super) fn jump(&mut self, power: f32) -> Result<(), Refusal> {
        self.movement.charging_since = None;
        let allowed = self.state().check_jump();
        if std::mem::take(&mut self.movement.is_standing_jump) && allowed.is_ok() {
            self.resume_steering();
        }
        allowed?;
        if !power.is_finite() {
            return Err(Refusal::NotFinite);
        }
        let player = self.world.player().ok_or(Refusal::NotInWorld)?;
        let body = player.body().filter(|body| body.contact_state.on_walkable).ok_or(Refusal::InTheAir)?;
        let extent = power.clamp(0.0, 1.0);
        let velocity =
            player.interpreted_motion().take_off(self.movement.run_rate).with_z(self.sheet.jump_speed(extent));
        let velocity_in_world = body.position.frame.orientation * velocity;
        let position = Some(body.position);
        let stamps = player.stamps.into();
        // The server launches us from where it last heard that we were.
        self.report_position_now();
        if let Some(player) = self.world.player_mut() {
            player.launch(velocity_in_world);
        }
        self.act(GameAction::Jump(Jump { extent, velocity, position, stamps, unused1: None, unused2: None }));
        Ok(())
    }

    fn apply_controls(&mut self) {
        self.movement.server_control = None;
        let PlayerMovement { controls, is_standing_jump, run_rate, posture, .. } = self.movement;
        let mut interpreted_motion =
            InterpretedMotion::of(if is_standing_jump { controls.on_the_spot() } else { controls }, run_rate);
        if let Some(motion) = posture.motion() {
            interpreted_motion.state = Some(motion.index());
        }
        if let Some(player) = self.world.player_mut() {
            player.set_motion(interpreted_motion);
        }
    }

    fn report_controls(&mut self) {
        self.report_motion(Vec::new());
    }

    fn report_motion(&mut self, commands: Vec<MotionAction>) {
        let Some(mut report) = self.make_report() else { return };
        report.contact.set(ContactFlags::CHARGING_JUMP, self.movement.is_standing_jump);
        let stance = self.world.player().and_then(|player| player.interpreted_motion().stance);
        let current_style = stance.map(|stance| (STYLE_CLASS | u32::from(stance.0)).into());
        self.movement.reported_controls = self.movement.controls;
        let keys = RawMotionState::from(self.movement.controls);
        let forward_command = self.movement.posture.motion().or(keys.forward_command);
        let raw_motion_state = RawMotionState { current_style, forward_command, commands, ..keys };
        self.act(GameAction::MoveToState { raw_motion_state, report });
    }

    /// Says why the player cannot go on, where it would otherwise seem to meet an unseen wall.
    pub(super) fn report_missing_land(&mut self) {
        if let Some(missing) =
            self.world.missing_land().filter(|_| self.phase == Phase::Playing && !self.is_waiting_for_land())
            && self.movement.missing_land.replace(missing) != Some(missing)
        {
            self.events.push_back(Event::Chat(ChatLine::notice(format!("You cannot move on: {missing}."))));
        }
    }

    /// Reports the position if it has changed, at once for a new cell or a landing and otherwise once a second.
    pub(super) fn report_position(&mut self) {
        let is_due = self.phase == Phase::Playing && self.player_body().is_some_and(|body| self.is_report_due(body));
        if is_due {
            self.report_position_now();
        }
    }

    pub(super) fn report_position_now(&mut self) {
        if let Some(report) = self.make_report() {
            self.act(GameAction::AutonomousPosition(report));
        }
    }

    fn is_report_due(&self, body: &Body) -> bool {
        let Some(last) = self.movement.last_report else { return true };
        let has_landed = body.contact_state.in_contact && !last.was_in_contact;
        if has_landed || body.position.cell != last.position.cell {
            return true;
        }
        let has_changed = body.position != last.position || body.contact_state.in_contact != last.was_in_contact;
        if has_changed && self.now >= last.sent_at + REPORT_EVERY {
            return true;
        }
        let turn = last.position.frame.orientation.angle_between(body.position.frame.orientation).to_degrees();
        self.movement.controls.turn == 0 && turn > SHARP_TURN && self.now >= last.sent_at + REPORT_TURNS_EVERY
    }

    fn make_report(&mut self) -> Option<PositionReport> {
        let player = self.world.player()?;
        let body = player.body()?;
        let was_in_contact = body.contact_state.in_contact;
        self.movement.last_report = Some(LastReport { position: body.position, was_in_contact, sent_at: self.now });
        let contact = if was_in_contact { ContactFlags::IN_CONTACT } else { ContactFlags::empty() };
        Some(PositionReport { position: body.position, stamps: player.stamps.into(), contact })
    }
}
