//! A game of chess. The server tells only of moves, so the client keeps the board.

use crate::game::ChessChange;
use crate::net::messages::{ChessColor, ChessStep, GameEvent, Square};
use crate::space::Guid;
use cozy_chess::{Board, Color, File, GameStatus, Move, Rank};
use std::time::Duration;

pub use cozy_chess::Piece as ChessPiece;

/// The winner that ACE names for a draw.
const STALEMATE: ChessColor = ChessColor::None;

/// The pieces, and whose turn it is.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ChessPosition(Board);

fn on_board(square: Square) -> Option<cozy_chess::Square> {
    let file = File::try_index(square.x.try_into().ok()?)?;
    Some(cozy_chess::Square::new(file, Rank::try_index(square.y.try_into().ok()?)?))
}

fn on_wire(square: cozy_chess::Square) -> Square {
    Square { x: square.file() as i32, y: square.rank() as i32 }
}

fn side_of(color: Color) -> ChessColor {
    if color == Color::White { ChessColor::White } else { ChessColor::Black }
}

impl ChessPosition {
    /// The piece on a square, with its side.
    pub fn piece_at(&self, square: Square) -> Option<(ChessColor, ChessPiece)> {
        let square = on_board(square)?;
        Some((side_of(self.0.color_on(square)?), self.0.piece_on(square)?))
    }

    /// The side that is to move.
    pub fn turn(&self) -> ChessColor {
        side_of(self.0.side_to_move())
    }

    /// Whether the side that is to move is in check.
    pub fn is_check(&self) -> bool {
        !self.0.checkers().is_empty()
    }

    /// Whether the side that is to move has lost. Between two players, ACE then waits for it to resign.
    pub fn is_checkmate(&self) -> bool {
        self.0.status() == GameStatus::Won
    }

    /// Each move that is allowed, from one square to another. A king castles by moving two squares.
    pub fn moves(&self) -> Vec<(Square, Square)> {
        self.legal_moves().into_iter().map(|legal| self.squares_of(legal)).collect()
    }

    /// Makes a move if it is allowed, and says whether it was.
    pub fn play(&mut self, from: Square, to: Square) -> bool {
        let legal = self.legal_moves().into_iter().find(|legal| self.squares_of(*legal) == (from, to));
        legal.is_some_and(|legal| self.0.try_play(legal).is_ok())
    }

    /// The board as Forsyth-Edwards Notation has it.
    pub fn fen(&self) -> String {
        self.0.to_string()
    }

    /// On ACE a pawn can become only a queen.
    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.0.generate_moves(|of_piece| {
            moves.extend(
                of_piece.into_iter().filter(|legal| legal.promotion.is_none_or(|piece| piece == ChessPiece::Queen)),
            );
            false
        });
        moves
    }

    /// cozy-chess writes castling as the king taking its own rook.
    fn squares_of(&self, legal: Move) -> (Square, Square) {
        let from = on_wire(legal.from);
        let mut to = on_wire(legal.to);
        if self.0.color_on(legal.to) == Some(self.0.side_to_move()) {
            to.x = from.x + 2 * (to.x - from.x).signum();
        }
        (from, to)
    }
}

/// The game that the player has joined, or has just finished.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ChessGame {
    pub board: Guid,
    /// The player's.
    pub side: ChessColor,
    pub stage: ChessStage,
    pub position: ChessPosition,
    pub last_move: Option<(Square, Square)>,
    pub offers_draw: bool,
    pub opponent_offers_draw: bool,
    /// The server answers a move once the piece has walked, and does not repeat it. This has the time that it was sent.
    pub sent_move: Option<(Square, Square, Duration)>,
}

/// How far a game of chess has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ChessStage {
    /// For an opponent.
    Waiting,
    Playing,
    Won,
    Lost,
    Drawn,
    /// It has ended with no result.
    Abandoned,
}

impl ChessGame {
    /// Whether it has ended.
    pub fn is_over(&self) -> bool {
        !matches!(self.stage, ChessStage::Waiting | ChessStage::Playing)
    }

    /// Whether the player is to move.
    pub fn is_own_turn(&self) -> bool {
        self.stage == ChessStage::Playing && self.position.turn() == self.side
    }

    fn play(&mut self, from: Square, to: Square) {
        if !self.position.play(from, to) {
            tracing::warn!("the server allowed {from} to {to}, which is no move in {}", self.position.fen());
        }
        self.last_move = Some((from, to));
    }
}

pub(super) fn learn(game: &mut Option<Box<ChessGame>>, event: &GameEvent) -> Option<ChessChange> {
    if let GameEvent::JoinGameResponse { board_id, side: side @ (ChessColor::White | ChessColor::Black) } = *event {
        *game = Some(Box::new(ChessGame {
            board: board_id,
            side,
            stage: ChessStage::Waiting,
            position: ChessPosition::default(),
            last_move: None,
            offers_draw: false,
            opponent_offers_draw: false,
            sent_move: None,
        }));
        return Some(ChessChange::Joined);
    }
    let game = game.as_mut().filter(|game| !game.is_over())?;
    Some(match *event {
        GameEvent::StartGame { .. } => {
            game.stage = ChessStage::Playing;
            ChessChange::Started
        }
        GameEvent::MoveResponse { result, .. } => {
            let (from, to, _) = game.sent_move.take().filter(|_| result.is_allowed())?;
            game.play(from, to);
            ChessChange::Moved
        }
        GameEvent::OpponentTurn { ref chess_move, .. } => {
            let ChessStep::FromTo { from, to } = chess_move.step else { return None };
            game.play(from, to);
            ChessChange::OpponentMoved
        }
        GameEvent::OpponentStalemate { on, .. } => {
            game.opponent_offers_draw = on;
            if on { ChessChange::DrawOffered } else { ChessChange::DrawWithdrawn }
        }
        GameEvent::GameOver { winner, .. } => {
            game.stage = match winner {
                STALEMATE => ChessStage::Drawn,
                ChessColor::Other(_) => ChessStage::Abandoned,
                _ if winner == game.side => ChessStage::Won,
                _ => ChessStage::Lost,
            };
            ChessChange::Ended
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(moves: &str) -> ChessPosition {
        let mut position = ChessPosition::default();
        for text in moves.split(' ') {
            assert!(position.play(text[..2].parse().unwrap(), text[2..].parse().unwrap()), "{text}");
        }
        position
    }

    #[test]
    fn castling_and_promotion_are_written_as_ace_writes_them() {
        let castled = after("e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1g1");
        assert_eq!(castled.piece_at(Square { x: 5, y: 0 }), Some((ChessColor::White, ChessPiece::Rook)));
        let promoted = after("a2a4 b7b5 a4b5 a7a6 b5a6 c8b7 a6b7 h7h6 b7a8");
        assert_eq!(promoted.piece_at(Square { x: 0, y: 7 }), Some((ChessColor::White, ChessPiece::Queen)));
        assert!(after("f2f3 e7e5 g2g4 d8h4").is_checkmate());
        assert!(!after("e2e4").play(Square { x: -1, y: 9 }, Square { x: i32::MAX, y: 0 }));
    }
}
