//! The results of our commands, when ACE's recorded replies to the same requests are what comes back.

use acdream_engine::capture::{Direction, MessageOrder};
use acdream_engine::game::{Blow, Command, CommandError, CommandId, CommandResult, Destination, Event, Refusal};
use acdream_engine::net::messages::{ClientMessage, GameAction};
use acdream_engine::wire::Wire;
use acdream_engine::world::Kind;
use acdream_tests::captures::{self, replay_of_play};
use std::collections::{BTreeMap, VecDeque};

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
    let mut requests = VecDeque::new();
    for (frame, message) in captures::hear(captures::open_play(recording), MessageOrder::Delivery) {
        if message.direction == Direction::ToServer
            && let Ok(ClientMessage::GameAction { action, .. }) = ClientMessage::from_bytes(&message.payload)
        {
            requests.extend(command_for(action).map(|command| (frame, command)));
        }
    }
    requests
}

struct Played {
    frame: u64,
    command: Command,
    result: CommandResult,
}

/// Gives each command in the tick before the recorded client sent it.
fn play(recording: &str) -> Vec<Played> {
    let mut ahead = replay_of_play(recording);
    let mut replay = replay_of_play(recording);
    let mut requests = requests(recording);
    let mut pending: BTreeMap<CommandId, (u64, Command)> = BTreeMap::new();
    let mut played = Vec::new();
    while !replay.progress().is_over {
        ahead.next_tick().unwrap();
        while ahead.game.poll_event().is_some() {}
        replay.game.tick(ahead.progress().time);
        while let Some((frame, command)) = requests.pop_front_if(|(frame, _)| *frame <= ahead.progress().frame) {
            match replay.game.rehearse(command.clone()) {
                Ok((id, _)) => assert!(pending.insert(id, (frame, command)).is_none(), "an id is used once"),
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

/// The frames of the commands that failed, each with its reason. One that had to wait for its turn is left out, as
/// the recorded client sent it without waiting.
fn failures(played: &[Played]) -> Vec<(u64, String)> {
    let mut failures = Vec::new();
    for Played { frame, result, .. } in played {
        match result {
            Ok(()) | Err(CommandError::Refused(Refusal::Spectating)) => {}
            Err(error) => failures.push((*frame, error.to_string())),
        }
    }
    failures
}

#[track_caller]
fn assert_failures(played: &[Played], expected: &[(u64, &str)]) {
    let failures = failures(played);
    let reasons: Vec<_> =
        failures.iter().map(|(frame, why)| (*frame, why.trim_start_matches("the server refused: "))).collect();
    assert_eq!(reasons, expected);
}

fn count_done(played: &[Played], is_meant: fn(&Command) -> bool) -> usize {
    played.iter().filter(|played| played.result.is_ok() && is_meant(&played.command)).count()
}

fn result_at(played: &[Played], frame: u64) -> &CommandResult {
    &played.iter().find(|played| played.frame == frame).unwrap().result
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn a_use_that_ace_ends_with_no_error_is_done_only_if_it_had_its_effect() {
    let played = play("crafting");
    assert_failures(
        &played,
        &[
            (343, "Cannot use the Apple with the Long Sword"),
            (485, "+Crafter is at full health."),
            (788, "You have no items equipped that need mana."),
            (888, "You have used this item too recently"),
            // The recorded client used a Pack Drudge, which has no use, and ACE destroyed it.
            (1210, "that cannot be used"),
            (1290, "You are not trained in War Magic!"),
            (1995, "It is locked."),
            (2060, "That cannot be unlocked in that way."),
            (3036, "it gave no reason"),
            (3089, "You have used this item too recently"),
        ],
    );
    assert_eq!(count_done(&played, |_| true), 42);
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn a_vendor_is_waited_for_while_it_turns_to_face_the_player() {
    let played = play("vendors");
    // ACE refused this purchase in silence, as it does when the money is short.
    assert_failures(&played, &[(751, "that costs 1, and you have too little money")]);
    assert_eq!(count_done(&played, |command| matches!(command, Command::Use(_))), 54);
    assert_eq!(count_done(&played, |command| matches!(command, Command::Buy(_))), 112);
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn the_moves_by_which_ace_lost_items_from_full_packs_are_not_sent() {
    assert_failures(
        &play("full-packs"),
        &[
            (647, "there is no room for the Buckler"),
            (1019, "there is no room for the Long Sword"),
            (1052, "there is no room for the Buckler"),
            (1448, "You do not have enough pack space to buy that!"),
        ],
    );
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn the_bolt_at_its_own_caster_which_hung_ace_is_not_sent() {
    assert_eq!(result_at(&play("self-bolt"), 1469), &Err(Refusal::NoTarget.into()));
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn no_attack_is_sent_with_an_empty_quiver_or_at_the_players_own_pet() {
    let played = play("fighting");
    assert_eq!(result_at(&played, 438), &Err(Refusal::NoAmmunition.into()));
    assert_eq!(result_at(&played, 441), &Err(Refusal::NoAmmunition.into()));
    assert_eq!(result_at(&played, 1752), &Err(Refusal::CannotAttack.into()));
    let last_arrow = result_at(&played, 831).as_ref().unwrap_err();
    assert_eq!(last_arrow.to_string(), "the server refused: You are out of ammunition!");
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn a_summoned_golem_is_a_pet_and_no_monster() {
    let attack = requests("fighting").into_iter().find(|(frame, _)| *frame == 1752);
    let Some((frame, Command::Attack(target, _))) = attack else { panic!("the recorded client attacks there") };
    let mut replay = replay_of_play("fighting");
    while replay.progress().frame < frame {
        replay.next_tick().unwrap();
    }
    let golem = replay.game.state().object(target).unwrap();
    assert!(golem.name().contains("Golem"), "{}", golem.name());
    assert_eq!(Kind::of(&golem.weenie), Kind::Pet);
}
