//! Chess, contracts and the barber.

use super::prelude::*;

open_enum! {
    /// A side in a game of chess.
    ChessColor: i32 {
        None = -1,
        White = 0,
        Black = 1,
    }
}

open_enum! {
    /// Whether a move in chess was allowed, and what came of it.
    ChessMoveResult: i32 {
        NoMoveResult = 0,
        OKMoveToEmptySquare = 1,
        OKMoveToOccupiedSquare = 2,
        OKMoveCheck = 1024,
        OKMoveCheckmate = 2048,
        OKMovePromotion = 4096,
        BadMoveInvalidCommand = -1,
        BadMoveNotPlaying = -2,
        BadMoveNotYourTurn = -3,
        BadMoveDirection = -100,
        BadMoveDistance = -101,
        BadMoveNoPiece = -102,
        BadMoveNotYours = -103,
        BadMoveDestination = -104,
        BadMoveWouldClobber = -105,
        BadMoveSelfCheck = -106,
        BadMoveWouldCollide = -107,
        BadMoveCantCastleOutOfCheck = -108,
        BadMoveCantCastleThroughCheck = -109,
        BadMoveCantCastleAfterMoving = -110,
        BadMoveInvalidBoardState = -111,
    }
}

/// A square of a chess board.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct Square {
    pub x: i32,
    pub y: i32,
}

/// What a player has done on its turn.
#[derive(Wire, Debug, Clone, PartialEq)]
pub struct ChessMove {
    #[wire(before(tag: u32 = step.tag()))]
    pub player_id: Guid,
    #[wire(with = Tagged(tag))]
    pub step: ChessStep,
}

/// The kinds of turn in chess.
#[derive(Wire, Debug, Clone, PartialEq)]
#[repr(u32)]
#[non_exhaustive]
pub enum ChessStep {
    Invalid = 0,
    Pass = 1,
    Resign = 2,
    Stalemate = 3,
    To(Square) = 4,
    FromTo { from: Square, to: Square } = 5,
    Select { piece_id: Guid } = 6,
}

open_enum! {
    /// How far a contract has come. Stages from 4 up count progress.
    ContractStage: u32 {
        Available = 1,
        InProgress = 2,
        DoneOrPendingRepeat = 3,
        ProgressCounter = 4,
    }
}

/// How far the player has come with a contract.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct ContractProgress {
    pub version: u32,
    pub contract_id: u32,
    pub stage: ContractStage,
    pub time_when_done: f64,
    pub time_when_repeats: f64,
}

/// All of the player's contracts, by id.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct ContractList {
    #[wire(with = Bucketed(Plain))]
    pub contracts: Table<u32, ContractProgress>,
}

/// The parts of a character's appearance that a barber can change.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct BarberAppearance {
    pub base_palette: Id<Palette>,
    pub head: Id<GfxObj>,
    pub hair_texture: Id<SurfaceTexture>,
    pub default_hair_texture: Id<SurfaceTexture>,
    pub eyes_texture: Id<SurfaceTexture>,
    pub default_eyes_texture: Id<SurfaceTexture>,
    pub nose_texture: Id<SurfaceTexture>,
    pub default_nose_texture: Id<SurfaceTexture>,
    pub mouth_texture: Id<SurfaceTexture>,
    pub default_mouth_texture: Id<SurfaceTexture>,
    pub skin_palette: Id<Palette>,
    pub hair_palette: Id<Palette>,
    pub eyes_palette: Id<Palette>,
    pub setup: Id<Setup>,
    /// Stops an Empyrean from floating.
    pub is_earthbound: bool,
    pub unused: u32,
}
