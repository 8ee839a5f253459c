//! The rules of movement that the sandbox gives no occasion for.

use super::*;
use crate::dat::DataId;
use crate::land::Assets;
use crate::net::Credentials;
use crate::net::messages::*;
use crate::physics::CollisionBlocks;
use crate::space::{CellId, Frame, Guid};
use glam::Vec3;

const PLAYER: Guid = Guid(0x5000_0001);

fn in_town(east: f32, heading: f32) -> Position {
    Position { cell: CellId(0xA9B4_0019), frame: Frame::facing(Vec3::new(east, 7.0, 94.005), heading) }
}

fn playing() -> Game {
    let blocks = CollisionBlocks::new(Assets::new(crate::sandbox::dats_or(None).unwrap()).unwrap());
    let credentials = Credentials::new("ash", String::from("secret").into()).unwrap();
    let mut game = Game::new(blocks, credentials, Default::default(), Duration::ZERO);
    let physics_description = PhysicsDescription {
        setup_id: Some(DataId(0x0200_0001)),
        position: Some(in_town(84.0, 90.0)),
        state: PhysicsState::GRAVITY,
        ..Default::default()
    };
    let description = ObjectDescription { object_id: PLAYER, physics_description, ..Default::default() };
    game.take_in(&ServerMessage::PlayerCreate { character_id: PLAYER });
    game.take_in(&ServerMessage::ObjectCreate(Box::new(description)));
    game.enter_phase(Phase::Playing);
    game
}

#[test]
fn a_forced_position_leaves_the_heading_and_is_answered_at_once() {
    let mut game = playing();
    let stamps =
        ObjectSequences { position: SequenceNumber(1), force_position: SequenceNumber(1), ..Default::default() };
    let position = PositionUpdate::new(&in_town(80.0, 200.0), true, &stamps);
    let sent_before = game.actions_sent;
    game.take_in(&ServerMessage::UpdatePosition { object_id: PLAYER, position });
    let frame = game.state().position().unwrap().frame;
    assert_eq!((frame.origin.x, frame.heading().round()), (80.0, 90.0));
    assert_eq!(game.actions_sent, sent_before + 1);
}

#[test]
fn two_weapons_charge_a_jump_sooner() {
    for (stance, charge) in [(MotionCommand::SwordCombat, 0.4), (MotionCommand::DualWieldCombat, 0.5)] {
        let mut game = playing();
        let motion = InterpretedMotion { stance: Some(stance.index()), ..Default::default() };
        game.world.player_mut().unwrap().set_motion(motion);
        game.charge_jump().unwrap();
        game.now += Duration::from_millis(400);
        assert_eq!(game.jump_charge(), Some(charge));
    }
}

#[test]
fn the_servers_run_rate_may_slow_the_player_and_never_speeds_it_up() {
    let mut game = playing();
    game.movement.computed_run_rate = Some(3.2);
    for (echoed, speed) in [(4.5, 12.8), (2.0, 8.0), (3.2, 12.8)] {
        game.heed_run_rate(echoed);
        assert_eq!(game.run_speed(), speed);
    }
}
