//! Titles, contracts, the barber and chess.

use super::character::pick;
use super::housing::needed;
use crate::driver::{Bot, Failure};
use crate::game::{ChessAction, ChessActionName, Command, ContractStatus, GameState, InteractionKind, Refusal};
use crate::net::messages::{ChessColor, Square};
use crate::script::target::Scope;
use crate::script::{Result, Target};
use crate::space::Guid;
use serde_json::{Value, json};
use std::time::Duration;

/// A barber may speak for a while first.
const BARBER_TIMEOUT: Duration = Duration::from_secs(10);

/// What a barber is to change. Whole numbers count from 1, and shades go from 0 to 1.
pub(in crate::script) struct Haircut {
    pub hair_style: Option<u32>,
    pub hair_color: Option<u32>,
    pub hair_shade: Option<f32>,
    pub skin_shade: Option<f32>,
    pub eyes: Option<u32>,
    pub eye_color: Option<u32>,
    pub nose: Option<u32>,
    pub mouth: Option<u32>,
}

pub(in crate::script) fn contracts(state: GameState<'_>) -> Value {
    let contracts = state.interactions.contracts.iter().map(|(id, tracked)| {
        let status = tracked.status(state.now);
        let (stage, time, count) = match status {
            ContractStatus::Available => ("available", None, None),
            ContractStatus::InProgress(left) => ("in_progress", left, None),
            ContractStatus::Counting(count) => ("in_progress", None, Some(count)),
            ContractStatus::RepeatsIn(wait) => ("done", Some(wait), None),
            ContractStatus::Done => ("done", None, None),
        };
        json!({
            "contract": id,
            "name": state.tables.contract_name(*id),
            "description": state.tables.contract(*id).map(|contract| &contract.description),
            "stage": stage,
            "progress": state.contract_progress(*id, status),
            "count": count,
            "seconds": time.map(|time| time.as_secs()),
        })
    });
    contracts.collect()
}

fn chess_game(state: GameState<'_>) -> Result<Value> {
    let game = state.interactions.chess.as_ref().ok_or(Refusal::NoChessGame)?;
    let written = |(from, to): (Square, Square)| format!("{from}{to}");
    let moves = if game.is_own_turn() { game.position.moves() } else { Vec::new() };
    Ok(json!({
        "side": if game.side == ChessColor::White { "white" } else { "black" },
        "stage": game.stage,
        "own_turn": game.is_own_turn(),
        "fen": game.position.fen(),
        "moves": moves.into_iter().map(written).collect::<Value>(),
        "last_move": game.last_move.map(written),
        "draw_offered": game.opponent_offers_draw,
    }))
}

fn parse_move(text: &str) -> Option<ChessAction> {
    let letters = text.replace([' ', '-'], "");
    let (from, to) = letters.split_at_checked(2)?;
    Some(ChessAction::Move(from.parse().ok()?, to.parse().ok()?))
}

impl Bot {
    pub(in crate::script) async fn title(&self, name: Option<&str>) -> Result<Value> {
        if let Some(name) = name {
            let title = self.read(|state| {
                let earned =
                    state.interactions.titles.earned.iter().map(|title| (*title, state.tables.title_name(*title)));
                pick(earned, name, "among the titles")
            })?;
            self.run(Command::SetTitle(title)).await?;
        }
        Ok(self.read(|state| {
            let titles = &state.interactions.titles;
            let earned: Value = titles.earned.iter().map(|title| state.tables.title_name(*title)).collect();
            json!({ "shown": titles.shown.map(|title| state.tables.title_name(title)), "earned": earned })
        }))
    }

    pub(in crate::script) async fn abandon_contract(&self, name: &str) -> Result<()> {
        let contract = self.read(|state| {
            let names = state.interactions.contracts.keys().map(|id| (*id, state.tables.contract_name(*id)));
            pick(names, name, "among the contracts")
        })?;
        self.run(Command::AbandonContract(contract)).await
    }

    /// With no barber named, one must be waiting already, as after being given a token.
    pub(in crate::script) async fn visit_barber(&self, barber: Option<Guid>, haircut: &Haircut) -> Result<()> {
        if let Some(barber) = barber {
            self.run(Command::Dismiss(InteractionKind::Barber)).await?;
            self.use_object(barber).await?;
        }
        let until = self.now() + BARBER_TIMEOUT;
        while self.now() < until && self.read(|state| state.interactions.barber.is_none()) {
            self.sleep(Duration::from_millis(100)).await?;
        }
        let before = self.read(|state| state.interactions.barber.clone()).ok_or(Refusal::NoBarber)?;
        let mut draft = needed(self.read(|state| state.barber_draft()), "dats that have the character's heritage")?;
        let gender = &draft.gender().1;
        let mut face = draft.features;
        for (name, wanted, count, place) in [
            ("hair_style", haircut.hair_style, gender.hair_styles.len(), &mut face.hair_style),
            ("hair_color", haircut.hair_color, gender.hair_colors.len(), &mut face.hair.color),
            ("eyes", haircut.eyes, gender.eye_strips.len(), &mut face.eyes),
            ("eye_color", haircut.eye_color, gender.eye_colors.len(), &mut face.eye_color),
            ("nose", haircut.nose, gender.nose_strips.len(), &mut face.nose),
            ("mouth", haircut.mouth, gender.mouth_strips.len(), &mut face.mouth),
        ] {
            match wanted.map(|number| number as usize) {
                Some(number) if (1..=count).contains(&number) => *place = number - 1,
                Some(_) => return Err(Failure::Invalid(format!("`{name}` has {count} choices, numbered from 1"))),
                None => {}
            }
        }
        face.hair.shade = haircut.hair_shade.map_or(face.hair.shade, f64::from);
        face.skin_shade = haircut.skin_shade.map_or(face.skin_shade, f64::from);
        draft.features = face;
        self.run(Command::FinishBarber(Box::new(draft.barber_appearance(&before)))).await
    }

    pub(in crate::script) async fn chess(&self, step: Option<ChessActionName>, text: Option<&str>) -> Result<Value> {
        let action = match step {
            None => return self.read(chess_game),
            Some(ChessActionName::Join) => {
                let board: Target = needed(text, "a board")?.parse().map_err(Failure::Invalid)?;
                let board = self.find(Scope::Surroundings, &board)?;
                self.go_to_use(board).await?;
                ChessAction::Join(board)
            }
            Some(ChessActionName::Move) => needed(text.and_then(parse_move), "a move such as e2e4")?,
            Some(ChessActionName::Pass) => ChessAction::Pass,
            Some(ChessActionName::OfferDraw) => ChessAction::OfferDraw,
            Some(ChessActionName::WithdrawDraw) => ChessAction::WithdrawDraw,
            Some(ChessActionName::Resign) => ChessAction::Resign,
        };
        self.run(Command::Chess(action)).await?;
        self.read(chess_game)
    }
}
