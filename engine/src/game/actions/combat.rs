//! Combat modes and attacks.

use crate::game::request::{Heard, Lane, Plan, Request, Step, Verdict};
use crate::game::{Blow, Command, Game, GameState, InteractionKind, Refusal};
use crate::net::messages::{CombatMode, GameAction, GameEvent, ServerMessage, WeenieError};
use crate::space::Guid;
use std::time::Duration;

/// ACE holds a change of mode back until the last animation is over, and now and then drops one.
const MODE_TIMEOUT: Duration = Duration::from_secs(4);
/// Blows repeat for as long as the target lives, so only silence ends the wait.
const LONGEST_FIGHT: Duration = Duration::from_hours(1);
const LONGEST_SILENCE: Duration = Duration::from_secs(30);

/// The errors that only an attack can have.
pub(super) const BLOW_REFUSALS: &[WeenieError] = &[WeenieError::YouChargedTooFar, WeenieError::YourAttackMisfired];

fn may_be_about_an_attack(error: WeenieError) -> bool {
    use WeenieError::*;
    BLOW_REFUSALS.contains(&error)
        || matches!(
            error,
            YoureTooBusy | YouCantDoThatWhileInTheAir | YouHaveBeenInPKBattleTooRecently | MissileOutOfRange
        )
}

pub(in crate::game) fn set_combat_mode(state: GameState<'_>, mode: CombatMode) -> Plan {
    if mode == state.combat_mode() {
        return Ok(Step::AlreadySo(Lane::Hands));
    }
    state.check_hand()?;
    if mode != CombatMode::NonCombat && mode != state.fighting_mode() {
        return Err(Refusal::WrongWeapon);
    }
    if mode == CombatMode::Missile && state.lacks_ammunition() {
        return Err(Refusal::NoAmmunition);
    }
    change_mode(mode).send()
}

pub(super) fn change_mode(mode: CombatMode) -> Request {
    let request =
        Request::until(GameAction::ChangeCombatMode { mode }, Lane::Hands, move |state| state.combat_mode() == mode);
    request.refused_by(&[WeenieError::ActionCancelled]).within(MODE_TIMEOUT).repeatable()
}

impl Game {
    pub(in crate::game) fn attack(&mut self, target: Guid, blow: Blow) -> Plan {
        self.state().check_attack(target)?;
        if !blow.power.is_finite() {
            return Err(Refusal::NotFinite);
        }
        self.dismiss(InteractionKind::Aim);
        self.select(Some(target));

        let state = self.state();
        // ACE keeps to its first target for as long as that lives.
        if state.attack_target.is_some_and(|earlier| earlier != target) {
            return cancel_attack().send_first(Lane::Hands);
        }
        let mode = state.fighting_mode();
        if mode != state.combat_mode() {
            return change_mode(mode).send_first(Lane::Hands);
        }
        let power = blow.power.clamp(0.0, 1.0);
        let action = match mode {
            CombatMode::Missile => {
                GameAction::TargetedMissileAttack { object_id: target, height: blow.height, accuracy: power }
            }
            _ => GameAction::TargetedMeleeAttack { object_id: target, height: blow.height, power },
        };
        let request = Request::watched(action, Lane::Hands, watch_attack(state, target));
        // ACE makes only the later blows wait for the power bar. A recorded blow has waited already.
        let is_charged = state.interactions.combat_bar.charged == Some((target, blow));
        let has_waited = is_charged || state.attack_target.is_some() || self.is_spectating();
        let wind_up = if has_waited { Duration::ZERO } else { state.power_bar_time().mul_f32(power) };
        Request { wind_up, ..request }
            .holding(Lane::Attack(target))
            .explained_by(may_be_about_an_attack)
            .within(LONGEST_FIGHT)
            .send()
    }

    /// Left to itself, ACE would stop a player who runs away, and turn it round for each blow.
    pub(in crate::game) fn break_off_attack(&mut self) {
        if self.cancel_commands(|command| matches!(command, Command::Attack(..)))
            && self.state().attack_target.is_some()
        {
            self.act(GameAction::CancelAttack);
        }
    }

    pub(in crate::game) fn stop_attacking(&mut self) -> Plan {
        self.cancel_commands(|command| matches!(command, Command::Attack(..)));
        cancel_attack().send()
    }
}

fn cancel_attack() -> Request {
    Request::until(GameAction::CancelAttack, Lane::Parallel, |state| state.attack_target.is_none())
}

/// ACE ends a run of blows and refuses to begin one with the same message. What came before tells them apart.
fn watch_attack(
    state: GameState<'_>,
    target: Guid,
) -> impl FnMut(Heard<'_>, GameState<'_>) -> Option<Verdict> + Send + use<> {
    let mut has_begun = state.attack_target == Some(target);
    let mut last_heard = state.now;
    move |heard, state| {
        let Heard::Message(message) = heard else {
            return (state.now > last_heard + LONGEST_SILENCE).then_some(Verdict::UNEXPLAINED);
        };
        if shows_attack(message, state.player) {
            has_begun = true;
            last_heard = state.now;
        }
        // `None` comes between blows that repeat.
        let is_over = matches!(heard.event(), Some(GameEvent::AttackDone { reason }) if *reason != WeenieError::None);
        if !is_over {
            return None;
        }
        let is_slain = state.object(target).is_none_or(|target| target.is_dead());
        Some(match (is_slain, has_begun) {
            (true, _) => Verdict::Done,
            (false, true) => Verdict::Over,
            (false, false) => Verdict::UNEXPLAINED,
        })
    }
}

fn shows_attack(message: &ServerMessage, player: Guid) -> bool {
    match message {
        ServerMessage::MovementEvent(motion) => motion.object_id == player && !motion.autonomous,
        ServerMessage::GameEvent { event, .. } => matches!(
            event,
            GameEvent::CombatCommenceAttack
                | GameEvent::AttackDone { reason: WeenieError::None }
                | GameEvent::AttackerNotification(_)
                | GameEvent::EvasionAttackerNotification { .. }
                | GameEvent::KillerNotification { .. }
        ),
        _ => false,
    }
}
