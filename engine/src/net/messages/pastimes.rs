//! Chess, contracts, the barber, and questions to the player.

use super::prelude::*;

open_enum! {
    ChessSide: i32 {
        None = -1,
        White = 0,
        Black = 1,
    }
}

#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct Square {
    pub x: i32,
    pub y: i32,
}

#[derive(Wire, Debug, Clone, PartialEq)]
pub struct ChessMove {
    #[wire(before(tag: u32 = step.tag()))]
    pub player_id: Guid,
    #[wire(with = Tagged(tag))]
    pub step: ChessStep,
}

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
    /// Stages from 4 up count progress.
    ContractStage: u32 {
        Available = 1,
        InProgress = 2,
        Done = 3,
    }
}

#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct ContractProgress {
    pub version: u32,
    pub contract_id: u32,
    pub stage: ContractStage,
    pub time_when_done: f64,
    pub time_when_repeats: f64,
}

#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct ContractList {
    #[wire(with = Bucketed(Plain))]
    pub contracts: Table<u32, ContractProgress>,
}

#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct Grooming {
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

open_enum! {
    ConfirmationType: u32 {
        SwearAllegiance = 1,
        AlterSkill = 2,
        AlterAttribute = 3,
        Fellowship = 4,
        Craft = 5,
        Augmentation = 6,
        YesOrNo = 7,
    }
}
