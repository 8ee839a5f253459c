//! What a player in the world does, inside [`ClientMessage::GameAction`].

use super::prelude::*;

#[derive(Wire, Debug, Clone, PartialEq)]
#[repr(u32)]
#[non_exhaustive]
pub enum GameAction {
    Talk {
        message: String,
    } = 0x0015,
    LoginComplete = 0x00A1,
    Emote {
        message: String,
    } = 0x01DF,
    Jump {
        extent: f32,
        /// In the jumper's own frame.
        velocity: Vec3,
        stamps: MoverStamps,
        /// ACE drops a jump that lacks these.
        unused1: u32,
        unused2: u32,
    } = 0xF61B,
    MoveToState {
        raw_motion_state: RawMotion,
        report: PositionReport,
    } = 0xF61C,
    AutonomousPosition(PositionReport) = 0xF753,
}
