//! How an attack begins and ends, and what a player is told, on a server that keeps ACE's pace.

use acdream_engine::dat::records::ChatPoseTable;
use acdream_engine::game::{Blow, Command, Event, Gesture, Phase};
use acdream_engine::net::messages::SpellId;
use acdream_engine::space::Guid;
use acdream_tests::simulation::{FORWARD, Simulation, sandbox_blocks};

fn type_line(simulation: &mut Simulation, line: &str) {
    simulation.command(0, Command::Say(line.into()));
    simulation.run(1.0);
}

/// A player with two robbers before it.
fn facing_robbers() -> (Simulation, [Guid; 2]) {
    let mut simulation = Simulation::new(None);
    simulation.join("ash");
    type_line(&mut simulation, "@create robber");
    simulation.command(0, Command::Face(90.0));
    simulation.run(1.5);
    type_line(&mut simulation, "@create robber");
    let objects = simulation.players[0].game.state().objects;
    let robbers: Vec<_> =
        objects.iter().filter(|object| object.name() == "Grave Robber").map(|object| object.guid).collect();
    (simulation, robbers.try_into().unwrap())
}

fn lines_with(simulation: &Simulation, text: &str) -> usize {
    simulation.players[0].heard().iter().filter(|line| line.contains(text)).count()
}

fn attack_target(simulation: &Simulation) -> Option<Guid> {
    simulation.players[0].game.state().attack_target
}

#[test]
fn the_first_blow_waits_for_the_power_bar() {
    let waits = [0.0, 1.0].map(|power| {
        let (mut simulation, [robber, _]) = facing_robbers();
        simulation.command(0, Command::Attack(robber, Blow { power, ..Blow::default() }));
        let began = simulation.now;
        assert!(simulation.run_until(10.0, |simulation| attack_target(simulation).is_some()));
        (simulation.now - began).as_secs_f32()
    });
    assert!((waits[1] - waits[0] - 1.0).abs() < 0.1, "{waits:?}");
}

#[test]
fn a_movement_key_ends_an_attack() {
    let (mut simulation, [robber, _]) = facing_robbers();
    simulation.command(0, Command::Attack(robber, Blow { power: 0.0, ..Blow::default() }));
    assert!(simulation.run_until(10.0, |simulation| lines_with(simulation, "You hit") == 1));
    simulation.command(0, Command::Move(FORWARD));
    simulation.run(0.1);
    simulation.command(0, Command::Move(Default::default()));
    simulation.run(10.0);
    assert_eq!((lines_with(&simulation, "You hit"), attack_target(&simulation)), (1, None));
}

#[test]
fn an_attack_on_another_target_takes_the_place_of_the_first() {
    let (mut simulation, [first, second]) = facing_robbers();
    let blow = Blow { power: 0.0, ..Blow::default() };
    simulation.command(0, Command::Attack(first, blow));
    assert!(simulation.run_until(10.0, |simulation| lines_with(simulation, "You hit") == 1));
    simulation.command(0, Command::Attack(second, blow));
    let is_there = |simulation: &Simulation, robber| simulation.players[0].game.state().object(robber).is_some();
    assert!(simulation.run_until(30.0, |simulation| !is_there(simulation, second)));
    assert!(is_there(&simulation, first));
}

#[test]
fn a_question_that_has_lapsed_does_not_hold_up_the_next() {
    let mut simulation = Simulation::new(None);
    simulation.join("ash");
    type_line(&mut simulation, "@ask First?");
    simulation.run(35.0);
    assert!(simulation.players[0].game.state().interactions.questions.is_empty());
    type_line(&mut simulation, "@ask Second?");
    assert_eq!(simulation.players[0].game.state().interactions.questions[0].text, "Second?");
}

#[test]
fn a_death_and_the_end_of_a_spell_are_each_told_once() {
    let mut simulation = Simulation::new(None);
    simulation.join("ash");
    let state = simulation.players[0].game.state();
    let is_strength = |spell: &&SpellId| state.tables.spell_name(**spell) == "Strength Self I";
    let spell = *state.sheet.spells().iter().find(is_strength).unwrap();
    simulation.command(0, Command::Cast { spell, target: None });
    simulation.run(10.0);
    simulation.stride *= 10;
    simulation.run(1800.0);
    assert_eq!(lines_with(&simulation, "Strength Self I has expired."), 1);

    let before = simulation.players[0].heard().len();
    simulation.command(0, Command::Die);
    simulation.run(20.0);
    assert_eq!(simulation.players[0].game.phase(), Phase::Playing);
    let told = &simulation.players[0].heard()[before..];
    assert_eq!(told.len(), 1, "{told:?}");
}

#[test]
fn each_of_aces_emotes_is_seen_by_others() {
    let mut simulation = Simulation::new(None);
    simulation.join("ash");
    simulation.join("birch");
    simulation.run(2.0);
    assert_eq!(Gesture::names().count(), 74);
    for name in Gesture::names() {
        simulation.players[1].events.clear();
        simulation.command(0, Command::Say(format!("*{name}*")));
        simulation.run(0.5);
        let is_emote = |event: &Event| matches!(event, Event::Chat(line) if line.to_string().starts_with("Ash "));
        assert!(simulation.players[1].events.iter().any(is_emote), "{name}");
        assert!(!simulation.players[1].heard().concat().contains("says"), "{name}");
    }
    let problems = sandbox_blocks().assets().problems();
    assert!(!problems.concat().contains(&ChatPoseTable::ID.untyped().to_string()), "{problems:?}");
}
