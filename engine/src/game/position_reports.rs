//! When the server is told where the player is.

use super::{Game, Phase};
use crate::net::messages::{ContactFlags, GameAction, PositionReport};
use crate::physics::Body;
use crate::space::{EPSILON, Plane, Position, shortest_turn};
use std::time::Duration;

const REPORT_EVERY: Duration = Duration::from_secs(1);
/// Others take a runner to go straight on, so a turn of more degrees than this that no key made is reported sooner.
const SHARP_TURN: f32 = 15.0;
const REPORT_TURNS_EVERY: Duration = Duration::from_millis(250);

/// What the server has been told.
#[derive(Default)]
pub(super) struct PositionReports {
    /// ACE may keep the position that comes with the keys from other players, so that one does not count here.
    last: Option<SentPosition>,
    /// When a position was last sent, by itself or with the keys, and its heading.
    latest_at: Duration,
    latest_heading: f32,
    is_owed: bool,
    has_left_ground: bool,
}

#[derive(Clone, Copy)]
struct SentPosition {
    position: Position,
    ground: Plane,
    sent_at: Duration,
}

impl PositionReports {
    /// Has the position sent soon, as others have the heading wrong.
    pub(super) fn owe_position(&mut self) {
        self.is_owed = true;
    }

    /// Whether the server knows which way the player faces.
    pub(super) fn has_told_heading(&self, heading: f32) -> bool {
        heading == self.latest_heading
    }

    fn is_due(&self, position: Position, ground: Plane, now: Duration) -> bool {
        let Some(last) = self.last else { return true };
        let is_same_ground =
            ground.normal.abs_diff_eq(last.ground.normal, EPSILON) && (ground.d - last.ground.d).abs() <= EPSILON;
        self.has_left_ground
            || position.cell != last.position.cell
            || !is_same_ground
            || self.is_owed && now >= last.sent_at + REPORT_TURNS_EVERY
            || position != last.position && now >= self.latest_at + REPORT_EVERY
    }
}

impl Game {
    /// Reports only from the ground: at once for a new cell, a new slope or a landing, and otherwise once a second.
    pub(super) fn report_position(&mut self) {
        let Some(body) = self.player_body().filter(|_| self.phase == Phase::Playing) else { return };
        match body.ground() {
            Some(ground) if self.movement.reports.is_due(body.position, ground, self.now) => self.report_position_now(),
            Some(_) => {}
            None => self.movement.reports.has_left_ground = true,
        }
    }

    /// Off the ground, the report waits for the landing.
    pub(super) fn report_position_now(&mut self) {
        if let Some(ground) = self.player_body().and_then(Body::ground)
            && let Some(report) = self.make_report()
        {
            let reports = &mut self.movement.reports;
            reports.last = Some(SentPosition { position: report.position, ground, sent_at: self.now });
            reports.is_owed = false;
            reports.has_left_ground = false;
            self.act(GameAction::AutonomousPosition(report));
        }
    }

    /// Call this after a turn that others are not told of as one.
    pub(super) fn report_heading_if_sharp(&mut self) {
        if let Some(position) = self.state().position()
            && let Some(last) = self.movement.reports.last
            && shortest_turn(position.frame.heading() - last.position.frame.heading()).abs() > SHARP_TURN
        {
            self.movement.reports.owe_position();
        }
    }

    /// The caller must send it.
    pub(super) fn make_report(&mut self) -> Option<PositionReport> {
        let player = self.world.player()?;
        let body = player.body()?;
        self.movement.reports.latest_at = self.now;
        self.movement.reports.latest_heading = body.position.frame.heading();
        let contact = if body.contact_state.on_walkable { ContactFlags::IN_CONTACT } else { ContactFlags::empty() };
        Some(PositionReport { position: body.position, stamps: player.stamps.into(), contact })
    }
}
