//! A chess board. A click picks a piece up, and another puts it down.

use crate::settings::Panel;
use crate::ui::{PanelContext, theme, widgets};
use acdream_engine::game::{ChessAction, ChessGame, ChessPiece, ChessStage, Command, InteractionKind};
use acdream_engine::net::messages::{ChessColor, Square};
use egui::{Align2, Color32, FontId, Rect, Sense, Ui, Vec2, vec2};

const WIDTH: f32 = 304.0;
const LIGHT: Color32 = Color32::from_rgb(214, 190, 144);
const DARK: Color32 = Color32::from_rgb(140, 98, 58);
const MARK: Color32 = Color32::from_rgb(70, 130, 60);

#[derive(Default)]
pub(super) struct Chess {
    picked: Option<Square>,
    /// The player has closed a game that is going on, and is asked whether it resigns.
    is_leaving: bool,
}

impl Chess {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>) {
        let Some(game) = context.state.interactions.chess.as_deref() else { return *self = Self::default() };
        let is_closed = context.window(Panel::Chess, "Chess", WIDTH, |ui, context| {
            ui.label(status(game));
            self.board(ui, context, game);
            if !game.is_over() {
                self.buttons(ui, context, game);
            }
        });
        if is_closed && game.is_over() {
            context.send(Command::Dismiss(InteractionKind::Chess));
        } else if is_closed {
            self.is_leaving ^= true;
        }
    }

    fn board(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>, game: &ChessGame) {
        let side = (ui.available_width() / 8.0).floor();
        let (board, _) = ui.allocate_exact_size(Vec2::splat(8.0 * side), Sense::hover());
        let can_move = game.is_own_turn() && game.sent_move.is_none();
        self.picked = self.picked.filter(|_| can_move);
        let picked = self.picked;
        let moves = if picked.is_some() { game.position.moves() } else { Vec::new() };
        let shown_move = game.sent_move.map(|(from, to, _)| (from, to)).or(game.last_move);
        for place in 0..64 {
            let column = place % 8;
            let row = place / 8;
            // The player's own side is at the bottom.
            let square = if game.side == ChessColor::White {
                Square { x: column, y: 7 - row }
            } else {
                Square { x: 7 - column, y: row }
            };
            let rect = Rect::from_min_size(board.min + vec2(column as f32, row as f32) * side, Vec2::splat(side));
            let response = widgets::named(ui.interact(rect, ui.auto_id_with(place), Sense::CLICK), &square.to_string());
            let is_reachable = picked.is_some_and(|from| moves.contains(&(from, square)));
            let is_marked =
                picked == Some(square) || shown_move.is_some_and(|(from, to)| from == square || to == square);
            paint_square(ui, rect, game, square, is_marked);
            if is_reachable {
                ui.painter().circle_filled(rect.center(), side * 0.14, MARK);
            }
            if !response.clicked() {
                continue;
            }
            let is_own = game.position.piece_at(square).is_some_and(|(owner, _)| owner == game.side);
            self.picked = (is_own && picked != Some(square)).then_some(square);
            if let Some(from) = picked.filter(|_| is_reachable) {
                context.send(Command::Chess(ChessAction::Move(from, square)));
            }
        }
    }

    fn buttons(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>, game: &ChessGame) {
        if self.is_leaving {
            ui.colored_label(theme::BAD, "The board stays until the game ends.");
        }
        ui.horizontal(|ui| {
            if game.stage == ChessStage::Waiting {
                return context.command_button(ui, "Leave the board", Command::Chess(ChessAction::Resign));
            }
            let (label, action) = match (game.offers_draw, game.opponent_offers_draw) {
                (true, _) => ("Withdraw the offer", ChessAction::WithdrawDraw),
                (false, true) => ("Accept the draw", ChessAction::OfferDraw),
                (false, false) => ("Offer a draw", ChessAction::OfferDraw),
            };
            context.command_button(ui, label, Command::Chess(action));
            context.confirm_button(ui, "Resign", "You would lose the game.", Command::Chess(ChessAction::Resign));
        });
    }
}

fn status(game: &ChessGame) -> &'static str {
    match (game.stage, game.is_own_turn()) {
        (ChessStage::Playing, true) if game.sent_move.is_some() => "Your piece is on its way.",
        (ChessStage::Playing, true) if game.position.is_checkmate() => "Checkmate. Resign to end the game.",
        (ChessStage::Playing, true) if game.position.is_check() => "Your move. You are in check.",
        (ChessStage::Playing, true) => "Your move.",
        (ChessStage::Playing, false) if game.position.is_checkmate() => "Checkmate. Your opponent must resign.",
        (ChessStage::Playing, false) => "Your opponent's move.",
        (stage, _) => stage.sentence(),
    }
}

fn paint_square(ui: &Ui, rect: Rect, game: &ChessGame, square: Square, is_marked: bool) {
    let painter = ui.painter();
    let ground = if (square.x + square.y) % 2 == 0 { DARK } else { LIGHT };
    painter.rect_filled(rect, 0, if is_marked { ground.lerp_to_gamma(MARK, 0.45) } else { ground });
    let Some((owner, piece)) = game.position.piece_at(square) else { return };
    let [outline, solid] = match piece {
        ChessPiece::King => ['♔', '♚'],
        ChessPiece::Queen => ['♕', '♛'],
        ChessPiece::Rook => ['♖', '♜'],
        ChessPiece::Bishop => ['♗', '♝'],
        ChessPiece::Knight => ['♘', '♞'],
        ChessPiece::Pawn => ['♙', '♟'],
    };
    let font = FontId::proportional((rect.height() * 0.9).round());
    let is_white = owner == ChessColor::White;
    painter.text(
        rect.center(),
        Align2::CENTER_CENTER,
        solid,
        font.clone(),
        if is_white { Color32::WHITE } else { theme::INSET },
    );
    if is_white {
        painter.text(rect.center(), Align2::CENTER_CENTER, outline, font, theme::INSET);
    }
}
