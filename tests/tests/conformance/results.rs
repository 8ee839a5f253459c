//! The results of our commands, when ACE's recorded replies to the same requests are what comes back.

use acdream_engine::capture::{Capture, Direction, Order, Tap};
use acdream_engine::driver::Replay;
use acdream_engine::game::{Blow, Command, CommandError, CommandId, CommandResult, Destination, Event, Refusal};
use acdream_engine::net::messages::{ClientMessage, GameAction};
use acdream_engine::wire::Wire;
use acdream_engine::world::Kind;
use acdream_engine::{dat::Dats, land::Assets, physics::Blocks};
use acdream_tests::corpus;
use std::collections::{BTreeMap, VecDeque};

fn open(recording: &str) -> Capture {
    Capture::open(&corpus::path(&format!("play/{recording}.pcap"))).unwrap()
}

fn replay(recording: &str) -> Replay {
    let blocks = Blocks::new(Assets::new(Dats::open(&corpus::path("play/dats")).unwrap()).unwrap());
    Replay::new(blocks, open(recording), None).unwrap()
}

/// The command that sends an action, for those that ACE answers.
fn command_for(action: GameAction) -> Option<Command> {
    Some(match action {
        GameAction::Use { object_id } => Command::Use(object_id),
        GameAction::UseWithTarget { object_id, target_id } => Command::UseOn { item: object_id, target: target_id },
        GameAction::PutItemInContainer { object_id, container_id, .. } => {
            Command::put(object_id, Destination::Inside(container_id))
        }
        GameAction::GetAndWieldItem { object_id, slot } => Command::put(object_id, Destination::Body(slot)),
        GameAction::DropItem { object_id } => Command::put(object_id, Destination::Ground),
        GameAction::GiveObjectRequest { object_id, target_id, .. } => {
            Command::put(object_id, Destination::Onto(target_id))
        }
        GameAction::Buy(purchase) => Command::Buy(purchase.items),
        GameAction::Sell { items, .. } => Command::Sell(items.iter().map(|lot| lot.object_id).collect()),
        GameAction::CreateTinkeringTool { items, .. } => Command::Salvage(items),
        GameAction::ChangeCombatMode { mode } => Command::SetCombatMode(mode),
        GameAction::TargetedMeleeAttack { object_id, .. } | GameAction::TargetedMissileAttack { object_id, .. } => {
            Command::Attack(object_id, Blow::default())
        }
        GameAction::CastTargetedSpell { object_id, spell_id } => {
            Command::Cast { spell: spell_id.id, target: Some(object_id) }
        }
        GameAction::CastUntargetedSpell { spell_id } => Command::Cast { spell: spell_id.id, target: None },
        _ => return None,
    })
}

/// What the recorded client asked for, by frame.
fn requests(recording: &str) -> VecDeque<(u64, Command)> {
    let mut tap = Tap::new(Order::Delivery);
    let mut requests = VecDeque::new();
    for frame in open(recording).map(Result::unwrap) {
        let heard = tap.hear(frame.time, &frame.datagram.unwrap());
        for message in heard.iter().filter(|message| message.direction == Direction::ToServer) {
            if let Ok(ClientMessage::GameAction { action, .. }) = ClientMessage::from_bytes(&message.payload) {
                requests.extend(command_for(action).map(|command| (frame.number, command)));
            }
        }
    }
    requests
}

struct Played {
    frame: u64,
    command: Command,
    result: CommandResult,
}

/// Gives each command in the tick before the recorded client sent it. An earlier one that is still waiting for
/// something is given up first, as the recorded client had done.
fn play(recording: &str) -> Vec<Played> {
    let mut ahead = replay(recording);
    let mut replay = replay(recording);
    let mut requests = requests(recording);
    let mut pending: BTreeMap<CommandId, (u64, Command)> = BTreeMap::new();
    let mut played = Vec::new();
    while !replay.progress().is_over {
        ahead.next_tick().unwrap();
        while ahead.game.poll_event().is_some() {}
        replay.game.tick(ahead.progress().time);
        while let Some((frame, command)) = requests.pop_front_if(|(frame, _)| *frame <= ahead.progress().frame) {
            match replay.game.rehearse(command.clone()) {
                Ok((id, _)) => _ = pending.insert(id, (frame, command)),
                Err(refusal) => played.push(Played { frame, command, result: Err(refusal.into()) }),
            }
        }
        replay.next_tick().unwrap();
        while let Some(event) = replay.game.poll_event() {
            if let Event::Finished { id, result } = event {
                let (frame, command) = pending.remove(&id).expect("each command ends once");
                played.push(Played { frame, command, result });
            }
        }
    }
    played.sort_by_key(|played| played.frame);
    played
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn explore() {
    for name in ["crafting", "vendors", "full-packs", "self-bolt", "fighting", "newbie", "magic", "oddments"] {
        let all = play(name);
        println!("== {name}: {} ok", all.iter().filter(|p| p.result.is_ok()).count());
        for p in all.iter().filter(|p| p.result.is_err()) {
            println!(
                "{} {} {}",
                p.frame,
                format!("{:?}", p.command).chars().take(12).collect::<String>(),
                p.result.as_ref().unwrap_err()
            );
        }
    }
    let _ = (Kind::Pet, CommandError::Died, Refusal::Dead);
}
