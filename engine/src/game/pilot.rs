//! Moves the player, and tells the server as retail does: when the keys change, and each second on the move.

use super::{Game, Gesture, Phase, Posture};
use crate::motion::{Controls, Gait};
use crate::net::messages::{GameAction, Jump, MotionAction, PositionReport, RawMotion, Stance};
use crate::space::Position;
use std::time::Duration;

const REPORT_EVERY: Duration = Duration::from_secs(1);
/// Others take a runner to go straight on, so a sharper turn than this many degrees is reported sooner.
const SHARP_TURN: f32 = 15.0;
const REPORT_TURNS_EVERY: Duration = Duration::from_millis(250);
const FULL_CHARGE: Duration = Duration::from_secs(1);

pub(super) struct Pilot {
    controls: Controls,
    posture: Posture,
    gestures: u16,
    run_rate: f32,
    /// What our own sums last gave. The server's word overrules it until they give something else.
    reckoned_rate: Option<f32>,
    charging_since: Option<Duration>,
    /// A jump that is charged from a standstill holds the player there, and the keys only aim it.
    is_standing_jump: bool,
    /// What the server was last told, and when.
    reported: Option<(Position, bool, Duration)>,
}

impl Default for Pilot {
    fn default() -> Self {
        Self {
            controls: Controls::default(),
            posture: Posture::Stand,
            gestures: 0,
            run_rate: 1.0,
            reckoned_rate: None,
            charging_since: None,
            is_standing_jump: false,
            reported: None,
        }
    }
}

impl Game {
    /// How far a jump is charged, from 0 to 1.
    pub fn jump_charge(&self) -> Option<f32> {
        self.pilot.charging_since.map(|since| self.now.saturating_sub(since).div_duration_f32(FULL_CHARGE).min(1.0))
    }

    /// Metres a second.
    pub(crate) fn run_speed(&self) -> f32 {
        Gait::of(Controls { forward: 1, ..Controls::default() }, self.pilot.run_rate).velocity().y
    }

    pub(super) fn steer(&mut self, controls: Controls) {
        if std::mem::replace(&mut self.pilot.controls, controls) != controls && self.phase == Phase::Playing {
            self.pilot.posture = Posture::Stand;
            self.apply_controls();
            self.report_controls();
        }
    }

    pub(super) fn take_posture(&mut self, posture: Posture) {
        if self.pilot.controls.is_idle() {
            self.pilot.posture = posture;
            self.apply_controls();
            self.report_controls();
        }
    }

    pub(super) fn gesture(&mut self, gesture: Gesture) {
        /// Says that the client began the motion.
        const OUR_OWN: u16 = 0x8000;
        let (assets, (_, _, motion, words)) = (self.world.assets().clone(), Gesture::ALL[gesture as usize]);
        self.world.player_mut().into_iter().for_each(|player| player.act(&assets, motion.index()));
        self.pilot.gestures = self.pilot.gestures.wrapping_add(1);
        self.report_motion(vec![MotionAction {
            command_id: motion.index(),
            packed_sequence: self.pilot.gestures | OUR_OWN,
            speed: 1.0,
        }]);
        self.act(GameAction::SoulEmote { message: words.into() });
    }

    /// Keys that were held through a login or a teleport take effect now.
    pub(super) fn resume_steering(&mut self) {
        self.apply_controls();
        if !self.pilot.controls.is_idle() {
            self.report_controls();
        }
    }

    pub(super) fn halt(&mut self) {
        (self.pilot.charging_since, self.pilot.is_standing_jump, self.pilot.posture) = (None, false, Posture::Stand);
        self.world.player_mut().into_iter().for_each(|player| player.set_gait(Gait::default()));
    }

    pub(super) fn reckon_run_rate(&mut self) {
        let rate = self.sheet.run_rate();
        if self.pilot.reckoned_rate.replace(rate) != Some(rate) {
            self.set_run_rate(rate);
        }
    }

    pub(super) fn set_run_rate(&mut self, rate: f32) {
        self.pilot.run_rate = rate;
        if self.phase == Phase::Playing && self.world.player().is_some_and(|player| player.errand().is_none()) {
            self.apply_controls();
        }
    }

    pub(super) fn face(&mut self, heading: f32) {
        self.world.player_mut().into_iter().for_each(|player| player.face(heading));
    }

    pub(super) fn charge_jump(&mut self) {
        if self.pilot.charging_since.is_none() {
            let is_standing =
                self.world.player().and_then(|player| player.body()).is_some_and(|body| body.footing.on_walkable);
            (self.pilot.charging_since, self.pilot.is_standing_jump) =
                (Some(self.now), is_standing && self.pilot.controls.is_idle());
        }
    }

    pub(super) fn release_jump(&mut self) {
        self.jump_charge().into_iter().for_each(|power| self.jump(power));
    }

    pub(super) fn jump(&mut self, power: f32) {
        self.pilot.charging_since = None;
        if std::mem::take(&mut self.pilot.is_standing_jump) {
            self.resume_steering();
        }
        let Some(player) = self.world.player_mut() else { return };
        let Some(body) = player.body().filter(|body| body.footing.on_walkable && power.is_finite()) else { return };
        let extent = power.clamp(0.0, 1.0);
        let velocity = player.gait().take_off(self.pilot.run_rate).with_z(self.sheet.jump_speed(extent));
        let (in_world, stamps) = (body.position.frame.orientation * velocity, player.stamps.into());
        // The server launches us from where it last heard that we were.
        self.report().into_iter().for_each(|report| self.act(GameAction::AutonomousPosition(report)));
        self.world.player_mut().into_iter().for_each(|player| player.launch(in_world));
        self.act(GameAction::Jump(Jump { extent, velocity, stamps, unused1: 0, unused2: 0 }));
    }

    fn apply_controls(&mut self) {
        let Pilot { controls, is_standing_jump, run_rate, .. } = self.pilot;
        let gait = Gait::of(if is_standing_jump { controls.on_the_spot() } else { controls }, run_rate);
        let gait = Gait { state: self.pilot.posture.motion().map(|it| it.index()).or(gait.state), ..gait };
        self.world.player_mut().into_iter().for_each(|player| player.set_gait(gait));
    }

    fn report_controls(&mut self) {
        self.report_motion(Vec::new());
    }

    fn report_motion(&mut self, commands: Vec<MotionAction>) {
        let Some(mut report) = self.report() else { return };
        report.contact.set(Stance::CHARGING_JUMP, self.pilot.is_standing_jump);
        let stance = self.world.player().and_then(|player| player.gait().stance);
        let current_style = stance.map(|stance| (0x8000_0000 | u32::from(stance.0)).into());
        let keys = RawMotion::from(self.pilot.controls);
        let forward_command = self.pilot.posture.motion().or(keys.forward_command);
        self.act(GameAction::MoveToState {
            raw_motion_state: RawMotion { current_style, forward_command, commands, ..keys },
            report,
        });
    }

    /// Reports the position if it has changed, at once for a new cell or a landing and otherwise once a second.
    pub(super) fn report_position(&mut self) {
        let Some(body) = self.world.player().and_then(|player| player.body()).filter(|_| self.phase == Phase::Playing)
        else {
            return;
        };
        let is_due = self.pilot.reported.is_none_or(|(position, was_in_contact, at)| {
            let turn = position.frame.orientation.angle_between(body.position.frame.orientation).to_degrees();
            position.cell != body.position.cell
                || self.pilot.controls.turn == 0 && self.now >= at + REPORT_TURNS_EVERY && turn > SHARP_TURN
                || body.footing.in_contact && !was_in_contact
                || (position, was_in_contact) != (body.position, body.footing.in_contact)
                    && self.now >= at + REPORT_EVERY
        });
        if is_due && let Some(report) = self.report() {
            self.act(GameAction::AutonomousPosition(report));
        }
    }

    fn report(&mut self) -> Option<PositionReport> {
        let player = self.world.player()?;
        let body = player.body()?;
        self.pilot.reported = Some((body.position, body.footing.in_contact, self.now));
        let contact = if body.footing.in_contact { Stance::IN_CONTACT } else { Stance::empty() };
        Some(PositionReport { position: body.position, stamps: player.stamps.into(), contact })
    }
}
