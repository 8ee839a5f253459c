//! Chess, titles, contracts and the barber.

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

impl ChessMoveResult {
    /// The results of a move that was made are flags, which ACE combines.
    pub fn is_allowed(self) -> bool {
        i32::from(self) > 0
    }
}

/// A square of a chess board, counted from 0 at a1. It is written and read as "e4".
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Square {
    pub x: i32,
    pub y: i32,
}

impl std::fmt::Display for Square {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let file = usize::try_from(self.x).ok().and_then(|x| ('a'..='h').nth(x)).unwrap_or('?');
        write!(f, "{file}{}", self.y.saturating_add(1))
    }
}

impl std::str::FromStr for Square {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        match *text.trim().to_ascii_lowercase().as_bytes() {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Ok(Self { x: (file - b'a').into(), y: (rank - b'1').into() }),
            _ => Err("expected a square from a1 to h8"),
        }
    }
}

/// The number of a title, by which the dats have its words.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct TitleId(pub u32);

/// The key of a contract in the dats' `ContractTable`.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct ContractId(pub u32);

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
    pub contract_id: ContractId,
    pub stage: ContractStage,
    pub time_when_done: f64,
    pub time_when_repeats: f64,
}

/// All of the player's contracts, by id.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct ContractList {
    #[wire(with = Bucketed(Plain))]
    pub contracts: Table<ContractId, ContractProgress>,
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
