//! Playing chess. ACE looks at a board only every few seconds, and answers a move once the piece has walked.

use super::pinged::{Check, acknowledged};
use crate::game::request::{Heard, Lane, Plan, Request, Verdict};
use crate::game::{ChessAction, ChessStage, Game, GameState, Refusal};
use crate::net::messages::{ChessColor, GameAction, GameEvent};
use crate::space::Guid;
use std::time::Duration;

const MOVE_TIMEOUT: Duration = Duration::from_secs(60);

impl Game {
    pub(in crate::game) fn play_chess(&mut self, action: ChessAction) -> Plan {
        let now = self.now;
        let game = self.interactions.chess.as_mut().filter(|game| !game.is_over());
        let Some(game) = game else {
            let ChessAction::Join(board) = action else { return Err(Refusal::NoChessGame) };
            return join(self.state(), board);
        };
        let request = match action {
            ChessAction::Join(_) => return Err(Refusal::AlreadyPlayingChess),
            ChessAction::Resign => {
                let is_over =
                    |state: GameState<'_>| state.interactions.chess.as_ref().is_none_or(|game| game.is_over());
                Request::until(GameAction::ChessQuit, Lane::Parallel, is_over).within(MOVE_TIMEOUT)
            }
            _ if game.stage == ChessStage::Waiting => return Err(Refusal::NoOpponent),
            ChessAction::OfferDraw | ChessAction::WithdrawDraw => {
                game.offers_draw = action == ChessAction::OfferDraw;
                acknowledged(GameAction::ChessStalemate { on: game.offers_draw }, Check::Nothing)
            }
            _ if !game.is_own_turn() || game.sent_move.is_some_and(|(.., sent_at)| now < sent_at + MOVE_TIMEOUT) => {
                return Err(Refusal::NotYourTurn);
            }
            ChessAction::Pass => acknowledged(GameAction::ChessMovePass, Check::Nothing),
            ChessAction::Move(from, to) if !game.position.moves().contains(&(from, to)) => {
                return Err(Refusal::IllegalMove);
            }
            ChessAction::Move(from, to) => {
                game.sent_move = Some((from, to, now));
                Request::watched(GameAction::ChessMove { from, to }, Lane::Parallel, judge_move).within(MOVE_TIMEOUT)
            }
        };
        request.send()
    }
}

fn judge_move(heard: Heard<'_>, _: GameState<'_>) -> Option<Verdict> {
    match heard.event()? {
        GameEvent::MoveResponse { result, .. } if result.is_allowed() => Some(Verdict::Done),
        GameEvent::MoveResponse { .. } | GameEvent::GameOver { .. } => Some(Verdict::UNEXPLAINED),
        _ => None,
    }
}

fn join(state: GameState<'_>, board_id: Guid) -> Plan {
    state.object(board_id).ok_or(Refusal::Gone)?;
    let watch = |heard: Heard<'_>, _: GameState<'_>| match heard.event()? {
        GameEvent::JoinGameResponse { side: ChessColor::None, .. } => Some(Verdict::UNEXPLAINED),
        GameEvent::JoinGameResponse { .. } => Some(Verdict::Done),
        _ => None,
    };
    Request::watched(GameAction::ChessJoin { board_id, side: ChessColor::None }, Lane::Hands, watch)
        .walking_if(true)
        .send()
}
