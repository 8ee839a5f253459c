//! What is seen of ACE's recordings. They are played on the sandbox's dats, which have the same ids and more motions.

use acdream_engine::capture::{Direction, MessageOrder};
use acdream_engine::dat::records::{HookAction, MotionCommand, PlayScript};
use acdream_engine::driver::Replay;
use acdream_engine::effect_system::EffectSystem;
use acdream_engine::effects::Cue;
use acdream_engine::game::{Command, Event, TICK};
use acdream_engine::net::messages::{MovementOrder, ServerMessage};
use acdream_engine::space::Guid;
use acdream_engine::wire::Wire;
use acdream_tests::captures;
use acdream_tests::simulation::sandbox_blocks;
use std::collections::BTreeMap;

fn replay(name: &str) -> Replay {
    let mut replay = Replay::new(sandbox_blocks(), captures::open_play(name), None).unwrap();
    replay.game.submit(Command::SetCues(true));
    replay
}

/// Plays one tick, and gives its cues.
fn next_cues(replay: &mut Replay) -> Vec<(Guid, Cue)> {
    replay.next_tick().unwrap();
    let events = std::iter::from_fn(|| replay.game.poll_event());
    events.filter_map(|event| if let Event::Cue(object, cue) = event { Some((object, cue)) } else { None }).collect()
}

/// How many blows the server told each object to strike.
fn swings(name: &str) -> BTreeMap<Guid, usize> {
    let blows = MotionCommand::ThrustMed.index().0..=MotionCommand::AttackLow3.index().0;
    let mut counts = BTreeMap::new();
    for (_, message) in captures::hear(captures::open_play(name), MessageOrder::Delivery) {
        if message.direction == Direction::ToClient
            && let Ok(ServerMessage::MovementEvent(event)) = ServerMessage::from_bytes(&message.payload)
            && let MovementOrder::State(state) = &event.data.order
            && state.forward_command.is_some_and(|command| blows.contains(&command.0))
        {
            *counts.entry(event.object_id).or_default() += 1;
        }
    }
    counts
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn every_swing_in_a_fight_is_animated() {
    let mut replay = replay("fighting");
    let mut played = BTreeMap::new();
    while !replay.progress().is_over {
        // Half-way through a blow, its animation makes a sound.
        for (striker, cue) in next_cues(&mut replay) {
            let is_striking =
                replay.game.world().object(striker).is_some_and(|object| object.actions().next().is_some());
            if is_striking && matches!(cue, Cue::Hook(HookAction::SoundTable { .. })) {
                *played.entry(striker).or_default() += 1;
            }
        }
    }
    let sent = swings("fighting");
    assert!(sent.len() > 1 && sent.values().sum::<usize>() > 10, "{sent:?}");
    assert_eq!(played, sent);
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn the_player_fades_into_bubbles_at_each_recall_and_is_seen_again_after_it() {
    let mut replay = replay("magic");
    let mut effects = EffectSystem::new(sandbox_blocks().assets().clone());
    // For each recall: whether the player has vanished into bubbles, and then whether it has come back without them.
    let mut outcomes: Vec<[bool; 2]> = Vec::new();
    while !replay.progress().is_over {
        let cues = next_cues(&mut replay);
        let Some(snapshot) = replay.game.render_snapshot() else { continue };
        for (object, cue) in cues {
            if object == snapshot.player && matches!(cue, Cue::ScriptOfType(PlayScript::Hide, _)) {
                outcomes.push([false; 2]);
            }
            effects.cue(object, cue);
        }
        effects.advance(&snapshot, &snapshot.position, TICK.as_secs_f32());
        let player = snapshot.player.into();
        let opacity = effects.effects().appearance(player).map_or(1.0, |appearance| appearance.part(0).opacity);
        let emitters = effects.effects().emitters().filter(|(owner, _)| *owner == player).count();
        if let Some([has_vanished, is_back]) = outcomes.last_mut() {
            *has_vanished |= opacity == 0.0 && emitters >= 14;
            *is_back |=
                *has_vanished && opacity == 1.0 && emitters == 0 && snapshot.object(snapshot.player).unwrap().is_drawn;
        }
    }
    assert!(outcomes.len() > 1);
    assert_eq!(outcomes, vec![[true; 2]; outcomes.len()]);
}
