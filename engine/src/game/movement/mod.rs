//! Moves the player by its keys, jumps and postures, and tells the server of each as retail does.

use super::facing::Facing;
use super::mouse_turn::MouseTurn;
use super::position_reports::PositionReports;
use super::server_control::ServerControl;
use super::{ChatLine, Event, Game, GameState, Gesture, Phase, Posture, Refusal};
use crate::dat::records::{MotionCommand, MotionIndex};
use crate::motion::{self, Controls, InterpretedMotion};
use crate::net::messages::{ContactFlags, GameAction, Jump, MotionAction, RawMotionState};
use crate::physics::Body;
use crate::space::Position;
use crate::world::{MissingLand, MoveTo};
use std::time::Duration;

const FULL_CHARGE: Duration = Duration::from_secs(1);
const FULL_CHARGE_WITH_TWO_WEAPONS: Duration = Duration::from_millis(800);
/// In metres. ACE refuses a position that is more than a landblock from the last that it took, and never corrects it.
const LONGEST_UNHEARD_RUN: f32 = 150.0;
/// In a motion's sequence number, this says that the client began it.
const AUTONOMOUS: u16 = 0x8000;
/// A stance's command is its index with this class.
const STYLE_CLASS: u32 = 0x8000_0000;

pub(super) struct PlayerMovement {
    pub controls: Controls,
    /// Whether the server was last told that a key is down.
    has_reported_moving: bool,
    /// While this is set, it works the turn keys.
    pub facing: Option<Facing>,
    pub mouse_turn: Option<MouseTurn>,
    /// The rate at which others have been told that the mouse is turning the player, with rightwards positive.
    pub mouse_turn_rate: f32,
    /// No other rate but 0 is reported before this.
    pub next_mouse_speed_at: Duration,
    /// While this is set, the keys wait.
    pub server_control: Option<ServerControl>,
    posture: Posture,
    gestures_made: u16,
    run_rate: f32,
    /// What our own sums last gave.
    computed_run_rate: Option<f32>,
    charging_since: Option<Duration>,
    /// A jump that is charged from a standstill holds the player there, and the keys only aim it.
    is_standing_jump: bool,
    pub reports: PositionReports,
    anchor: Option<Anchor>,
    is_held_by_silence: bool,
    /// The latest that the player has been told of.
    missing_land: Option<MissingLand>,
}

/// Where the player was when the server was last heard.
#[derive(Clone, Copy)]
struct Anchor {
    position: Position,
    heard_at: Duration,
}

impl Default for PlayerMovement {
    fn default() -> Self {
        Self {
            controls: Controls::default(),
            has_reported_moving: false,
            facing: None,
            mouse_turn: None,
            mouse_turn_rate: 0.0,
            next_mouse_speed_at: Duration::ZERO,
            server_control: None,
            posture: Posture::Stand,
            gestures_made: 0,
            run_rate: 1.0,
            computed_run_rate: None,
            charging_since: None,
            is_standing_jump: false,
            reports: PositionReports::default(),
            anchor: None,
            is_held_by_silence: false,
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
        self.stop_facing();
        self.mouse_turn_rate = 0.0;
        self.posture = Posture::Stand;
    }

    fn stop_facing(&mut self) {
        if self.facing.take().is_some() {
            self.controls.turn = 0;
        }
    }
}

/// Whether some movement key has gone down.
fn is_press(before: Controls, after: Controls) -> bool {
    let axes = [(before.forward, after.forward), (before.sidestep, after.sidestep), (before.turn, after.turn)];
    axes.into_iter().any(|(before, after)| after != 0 && after != before)
}

impl GameState<'_> {
    /// `None` at peace.
    pub(crate) fn combat_stance(self) -> Option<MotionIndex> {
        self.me()?.interpreted_motion().stance.filter(|stance| *stance != MotionCommand::NonCombat.index())
    }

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
        let has_two_weapons = self.state().combat_stance() == Some(MotionCommand::DualWieldCombat.index());
        let full_charge = if has_two_weapons { FULL_CHARGE_WITH_TWO_WEAPONS } else { FULL_CHARGE };
        Some(charging_for.div_duration_f32(full_charge).min(1.0))
    }

    /// Whether the player has run as far as it may until the server is heard again.
    pub(crate) fn is_held_by_silence(&self) -> bool {
        self.movement.is_held_by_silence
    }

    /// Metres a second.
    pub(crate) fn run_speed(&self) -> f32 {
        InterpretedMotion::of(Controls { forward: 1, ..Controls::default() }, self.movement.run_rate).velocity().y
    }

    pub(super) fn player_body(&self) -> Option<&Body> {
        self.world.player()?.body()
    }

    /// Whether these keys would take the player over. Letting go of one does not call off what the server is doing.
    fn would_take_over(&self, controls: Controls) -> bool {
        self.movement.server_control.is_none() || is_press(self.movement.controls, controls)
    }

    /// Holds these keys. With a heading, the turn keys are worked to reach it.
    pub(super) fn hold_keys(&mut self, mut keys: Controls, heading: Option<f32>) -> Result<(), Refusal> {
        match heading {
            Some(heading) => keys = self.begin_facing(heading, keys)?,
            None => self.movement.facing = None,
        }
        if !keys.is_idle() && self.would_take_over(keys) {
            self.break_off_attack();
        }
        self.steer(keys);
        Ok(())
    }

    pub(super) fn steer(&mut self, controls: Controls) {
        let is_heeded = self.would_take_over(controls) && !self.is_dying();
        let before = std::mem::replace(&mut self.movement.controls, controls);
        // The walk key is no news by itself, and a report of it would call off a use that is on its way.
        let is_news = before != controls && !(before.is_idle() && controls.is_idle());
        if is_news && is_heeded && self.phase == Phase::Playing {
            self.take_up_keys();
        }
    }

    /// Moves as a recorded client said that it did.
    pub(super) fn follow_keys(&mut self, keys: &RawMotionState) {
        let mut controls = Controls::from(keys);
        let mouse_turn_rate = keys.mouse_turn_rate().unwrap_or(0.0);
        if mouse_turn_rate != 0.0 {
            controls.turn = 0;
        }
        let is_new_turn = std::mem::replace(&mut self.movement.mouse_turn_rate, mouse_turn_rate) != mouse_turn_rate;
        if std::mem::replace(&mut self.movement.controls, controls) != controls || is_new_turn {
            self.take_up_keys();
        }
    }

    /// Stands up, moves as the keys say, and reports them.
    pub(super) fn take_up_keys(&mut self) {
        self.movement.posture = Posture::Stand;
        self.apply_controls();
        self.report_controls();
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
        if posture != Posture::Stand && self.state().combat_stance().is_some() {
            return Err(Refusal::InCombat);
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
        } else if self.state().combat_stance().is_some() {
            return Err(Refusal::InCombat);
        } else {
            self.make_motion(motion);
        }
        self.act(GameAction::SoulEmote { message: words.into() });
        Ok(())
    }

    /// A player on the move stops for it. The keys wait, as they do for a motion from the server.
    fn make_motion(&mut self, motion: MotionCommand) {
        if !self.movement.is_idle() || self.is_led() {
            self.halt();
            self.yield_to_server();
        }
        let assets = self.world.assets().clone();
        if let Some(player) = self.world.player_mut() {
            player.act(&assets, motion.index());
        }
        self.movement.gestures_made = self.movement.gestures_made.wrapping_add(1);
        let packed_sequence = self.movement.gestures_made | AUTONOMOUS;
        let action = MotionAction { command_id: motion.index(), packed_sequence, speed: 1.0 };
        self.report_motion(Controls { walk: self.movement.controls.walk, ..Controls::default() }, vec![action]);
    }

    /// Keys that were held through a login, a teleport or the server's motion take effect now.
    pub(super) fn resume_steering(&mut self) {
        self.apply_controls();
        if !self.movement.controls.is_idle() || self.movement.has_reported_moving {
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
        self.movement.stop_facing();
        self.movement.mouse_turn = None;
        self.movement.mouse_turn_rate = 0.0;
        self.movement.posture = Posture::Stand;
        if let Some(player) = self.world.player_mut() {
            player.set_motion(InterpretedMotion::default());
        }
    }

    pub(super) fn recompute_run_rate(&mut self) {
        let rate = self.sheet.retail_run_rate();
        if self.movement.computed_run_rate.replace(rate) != Some(rate) {
            self.movement.run_rate = rate;
            self.refresh_motion();
        }
    }

    /// Retail goes by its own sums alone, so the server's word may slow the player but never speeds it up.
    pub(super) fn heed_run_rate(&mut self, rate: f32) {
        let own_rate = self.movement.computed_run_rate.filter(|_| !self.is_spectating());
        self.movement.run_rate = own_rate.map_or(rate, |own_rate| own_rate.min(rate));
        self.refresh_motion();
    }

    /// Works out again what the keys do, if they are moving the player.
    fn refresh_motion(&mut self) {
        let is_steered = self.movement.server_control.is_none() && !self.movement.is_idle() && !self.is_dying();
        if self.phase == Phase::Playing && is_steered {
            self.apply_controls();
        }
    }

    pub(super) fn charge_jump(&mut self) -> Result<(), Refusal> {
        self.state().check_jump()?;
        if self.movement.charging_since.is_none() {
            let is_standing = self.player_body().is_some_and(|body| body.contact_state.on_walkable);
            self.movement.charging_since = Some(self.now);
            self.movement.is_standing_jump = is_standing && self.movement.controls.is_idle();
            if self.movement.server_control.is_none() {
                self.report_controls();
            }
        }
        Ok(())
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
        let body = self.player_body().filter(|body| body.contact_state.on_walkable).ok_or(Refusal::InTheAir)?;
        let position = body.position;
        // A jump ends the server's errand.
        if self.world.player().is_some_and(|player| player.move_to().is_some()) {
            self.take_up_keys();
        }
        let player = self.world.player().ok_or(Refusal::NotInWorld)?;
        let extent = power.clamp(0.0, 1.0);
        let velocity =
            player.interpreted_motion().take_off(self.movement.run_rate).with_z(self.sheet.jump_speed(extent));
        let velocity_in_world = position.frame.orientation * velocity;
        let stamps = player.stamps.into();
        // ACE launches us along the heading that it last heard of.
        if !self.movement.reports.has_told_heading(position.frame.heading()) {
            self.report_position_now();
        }
        let position = Some(position);
        if let Some(player) = self.world.player_mut() {
            player.launch(velocity_in_world);
        }
        self.act(GameAction::Jump(Jump { extent, velocity, position, stamps, unused1: None, unused2: None }));
        // ACE tells others that a jumper holds no keys, so they would see a runner stop where it lands.
        if self.movement.has_reported_moving && self.movement.server_control.is_none() {
            self.report_controls();
        }
        Ok(())
    }

    fn apply_controls(&mut self) {
        self.movement.server_control = None;
        let PlayerMovement { controls, is_standing_jump, run_rate, posture, .. } = self.movement;
        let stays = is_standing_jump || self.movement.is_held_by_silence;
        let mut interpreted_motion =
            InterpretedMotion::of(if stays { controls.on_the_spot() } else { controls }, run_rate);
        if controls.turn == 0 {
            interpreted_motion.turn = self.movement.mouse_turn_rate;
        }
        if let Some(motion) = posture.motion() {
            interpreted_motion.state = Some(motion.index());
        }
        if let Some(player) = self.world.player_mut() {
            player.set_motion(interpreted_motion);
        }
    }

    fn report_controls(&mut self) {
        self.report_motion(self.movement.controls, Vec::new());
    }

    fn report_motion(&mut self, controls: Controls, commands: Vec<MotionAction>) {
        let Some(mut report) = self.make_report() else { return };
        report.contact.set(ContactFlags::CHARGING_JUMP, self.movement.is_standing_jump);
        // Retail leaves out each field that has its usual value.
        let current_style = self.state().combat_stance().map(|stance| (STYLE_CLASS | u32::from(stance.0)).into());
        let keys = RawMotionState::from(controls).with_mouse_turn(self.movement.mouse_turn_rate);
        self.movement.has_reported_moving = !controls.is_idle() || keys.turn_command.is_some();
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

    /// Holds a player who has run far while the server was silent. Call this after each step of the physics.
    pub(super) fn watch_silence(&mut self) {
        let Some((heard_at, here)) = self.last_heard.zip(self.state().position()) else { return };
        let anchor = self.movement.anchor.filter(|anchor| anchor.heard_at == heard_at);
        let anchor = *self.movement.anchor.insert(anchor.unwrap_or(Anchor { heard_at, position: here }));
        let is_held = anchor.position.offset_to(&here).truncate().length() > LONGEST_UNHEARD_RUN;
        if std::mem::replace(&mut self.movement.is_held_by_silence, is_held) != is_held {
            self.refresh_motion();
        }
    }
}

#[cfg(all(test, feature = "sandbox"))]
mod tests;
