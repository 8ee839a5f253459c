//! Chess. As on an ACE that has `chess_ai_start_time` set, the server takes the other side if nobody else does.

use super::ServerWorld;
use crate::game::ChessPosition;
use crate::net::messages::*;
use crate::space::Guid;
use std::time::Duration;

const WAIT_FOR_OPPONENT: Duration = Duration::from_secs(10);
const MOVE_TAKES: Duration = Duration::from_secs(1);
const NO_RESULT: ChessColor = ChessColor::Other(-2);
const SIDES: [ChessColor; 2] = [ChessColor::White, ChessColor::Black];

pub(super) struct ChessMatch {
    board_id: Guid,
    /// White's and black's. `None` is the server, once the game has begun.
    players: [Option<Guid>; 2],
    offers_draw: [bool; 2],
    has_begun: bool,
    position: ChessPosition,
}

impl ServerWorld {
    pub(super) fn join_chess(&mut self, player: Guid, board_id: Guid) {
        let side = match &mut self.chess {
            None => {
                let players = [Some(player), None];
                self.chess = Some(ChessMatch {
                    board_id,
                    players,
                    offers_draw: [false; 2],
                    has_begun: false,
                    position: Default::default(),
                });
                self.after(WAIT_FOR_OPPONENT, player, Self::begin_chess);
                ChessColor::White
            }
            Some(game) if !game.has_begun && !game.players.contains(&Some(player)) && game.players[1].is_none() => {
                game.players[1] = Some(player);
                self.after(MOVE_TAKES, player, Self::begin_chess);
                ChessColor::Black
            }
            Some(_) => ChessColor::None,
        };
        self.send_event(player, GameEvent::JoinGameResponse { board_id, side });
    }

    fn begin_chess(&mut self) {
        let Some(game) = self.chess.as_mut().filter(|game| !game.has_begun) else { return };
        game.has_begun = true;
        let board_id = game.board_id;
        for player in game.players.into_iter().flatten() {
            self.send_event(player, GameEvent::StartGame { board_id, side: ChessColor::White });
        }
    }

    fn end_chess(&mut self, winner: ChessColor) {
        let Some(game) = self.chess.take() else { return };
        for player in game.players.into_iter().flatten() {
            self.send_event(player, GameEvent::GameOver { board_id: game.board_id, winner });
        }
    }

    fn make_move(&mut self, seat: usize, from: Square, to: Square) {
        let Some(game) = self.chess.as_mut().filter(|game| game.position.turn() == SIDES[seat]) else { return };
        let is_allowed = game.position.play(from, to);
        let ChessMatch { board_id, players, .. } = *game;
        let result =
            if is_allowed { ChessMoveResult::OKMoveToEmptySquare } else { ChessMoveResult::BadMoveDestination };
        if let Some(mover) = players[seat] {
            self.send_event(mover, GameEvent::MoveResponse { board_id, result });
        }
        let chess_move =
            ChessMove { player_id: players[seat].unwrap_or_default(), step: ChessStep::FromTo { from, to } };
        match players[1 - seat] {
            _ if !is_allowed => {}
            Some(opponent) => {
                self.send_event(opponent, GameEvent::OpponentTurn { board_id, side: SIDES[seat], chess_move })
            }
            None => _ = self.after(MOVE_TAKES, None, Self::make_own_move),
        }
    }

    /// The server plays black, and takes the best piece that it can.
    fn make_own_move(&mut self) {
        let Some(position) = self.chess.as_ref().map(|game| &game.position) else { return };
        let gain = |(_, to): &(Square, Square)| position.piece_at(*to).map(|(_, piece)| piece as u8);
        match position.moves().into_iter().min_by_key(|step| std::cmp::Reverse(gain(step))) {
            Some((from, to)) => self.make_move(1, from, to),
            None => self.end_chess(if position.is_checkmate() { ChessColor::White } else { ChessColor::None }),
        }
    }

    /// Gives back an action that is not about chess.
    pub(super) fn handle_chess_action(&mut self, player: Guid, action: GameAction) -> Option<GameAction> {
        let seat = self.chess.as_ref().and_then(|game| game.players.iter().position(|seated| *seated == Some(player)));
        match action {
            GameAction::ChessJoin { board_id, .. } if self.actors.get(&board_id)?.weenie.is(WeenieType::Game) => {
                self.join_chess(player, board_id);
            }
            GameAction::ChessQuit => {
                let winner = SIDES[1 - seat?];
                self.end_chess(if self.chess.as_ref()?.has_begun { winner } else { NO_RESULT });
            }
            GameAction::ChessMove { from, to } if self.chess.as_ref()?.has_begun => {
                let seat = seat?;
                self.after(MOVE_TAKES, player, move |world| world.make_move(seat, from, to));
            }
            GameAction::ChessStalemate { on } => {
                let seat = seat?;
                let game = self.chess.as_mut()?;
                game.offers_draw[seat] = on;
                let offer = GameEvent::OpponentStalemate { board_id: game.board_id, side: SIDES[seat], on };
                let opponent = game.players[1 - seat]?;
                if game.offers_draw == [true; 2] {
                    self.end_chess(ChessColor::None)
                } else {
                    self.send_event(opponent, offer)
                }
            }
            other => return Some(other),
        }
        None
    }
}
