//! Commands that find their object when they are given, and the combat bar.

use acdream_engine::dat::records::AttackHeight;
use acdream_engine::game::{Blow, CombatKey, Command, Event, GameState, Interest, KeyCommand, SelectionStep};
use acdream_engine::net::messages::{CharacterOption, CombatMode};
use acdream_engine::space::Guid;
use acdream_tests::simulation::Simulation;

fn state(simulation: &Simulation) -> GameState<'_> {
    simulation.players[0].game.state()
}

/// Gives the commands with no tick between them.
fn press(simulation: &mut Simulation, keys: impl IntoIterator<Item = KeyCommand>) {
    for key in keys {
        simulation.command(0, Command::Key(key));
    }
}

fn facing_robbers() -> (Simulation, Vec<Guid>) {
    let mut simulation = Simulation::new(None);
    simulation.join("ash");
    for heading in [0.0, 90.0] {
        simulation.command(0, Command::Face(heading));
        simulation.run(1.5);
        simulation.command(0, Command::Say("@create robber".into()));
        simulation.run(0.5);
    }
    let robbers = state(&simulation).objects.iter().filter(|object| object.name() == "Grave Robber");
    let robbers = robbers.map(|robber| robber.guid).collect();
    (simulation, robbers)
}

fn smite(simulation: &mut Simulation, monster: Guid) {
    simulation.command(0, Command::Say(format!("@smite {monster}")));
    simulation.run(0.5);
}

fn seconds_until_the_blow(simulation: &mut Simulation) -> f32 {
    let began = simulation.now;
    assert!(simulation.run_until(10.0, |simulation| state(simulation).attack_target.is_some()));
    (simulation.now - began).as_secs_f32()
}

fn draw_the_sword(simulation: &mut Simulation) {
    press(simulation, [KeyCommand::Combat(CombatKey::Toggle)]);
    simulation.run(3.0);
    assert_eq!(state(simulation).combat_mode(), CombatMode::Melee);
}

#[test]
fn one_key_acts_on_each_selection_in_turn_within_a_tick() {
    let mut simulation = Simulation::new(None);
    simulation.join("ash");
    let items: Vec<Guid> = state(&simulation).carried().map(|item| item.guid).take(3).collect();
    assert_eq!(items.len(), 3);
    for item in &items {
        simulation.command(0, Command::Select(Some(*item)));
        press(&mut simulation, [KeyCommand::Drop]);
    }
    assert!(simulation.run_until(20.0, |simulation| items.iter().all(|item| !state(simulation).owns(*item))));
}

#[test]
fn the_combat_key_twice_within_a_tick_ends_at_peace() {
    let mut simulation = Simulation::new(None);
    simulation.join("ash");
    press(&mut simulation, [KeyCommand::Combat(CombatKey::Toggle); 2]);
    assert!(simulation.run_until(5.0, |simulation| state(simulation).combat_mode() == CombatMode::Melee));
    simulation.run(5.0);
    assert_eq!(state(&simulation).combat_mode(), CombatMode::NonCombat);
}

#[test]
fn a_double_click_strikes_as_the_combat_bar_says_and_the_bar_fills_again() {
    let (mut simulation, robbers) = facing_robbers();
    draw_the_sword(&mut simulation);
    simulation.command(0, Command::SetBlow(Blow { height: AttackHeight::High, power: 0.75 }));
    press(&mut simulation, [KeyCommand::Combat(CombatKey::More)]);
    simulation.command(0, Command::Activate(robbers[0]));
    simulation.run(0.5);
    assert!((state(&simulation).power_level() - 0.5).abs() < 0.1);
    assert!((seconds_until_the_blow(&mut simulation) - 0.5).abs() < 0.1);
    assert_eq!(state(&simulation).power_level(), 0.0);
    assert!(simulation.run_until(5.0, |simulation| state(simulation).power_level() > 0.8));
}

#[test]
fn in_the_advanced_interface_a_held_key_gathers_power_and_its_release_strikes_at_once() {
    let (mut simulation, robbers) = facing_robbers();
    draw_the_sword(&mut simulation);
    simulation.command(0, Command::SetOption(CharacterOption::AdvancedCombatInterface, true));
    simulation.command(0, Command::Select(Some(robbers[0])));
    press(&mut simulation, [KeyCommand::Combat(CombatKey::Strike(AttackHeight::Low))]);
    simulation.run(0.8);
    assert!(!state(&simulation).is_attacking());
    press(&mut simulation, [KeyCommand::Combat(CombatKey::Release)]);
    assert_eq!(state(&simulation).attack_target, Some(robbers[0]));
    let blow = state(&simulation).interactions.combat_bar.blow;
    assert!(blow.height == AttackHeight::Low && (blow.power - 0.8).abs() < 0.05, "{blow:?}");
}

#[test]
fn a_kill_selects_the_next_monster_if_the_option_is_on() {
    for is_on in [true, false] {
        let (mut simulation, robbers) = facing_robbers();
        draw_the_sword(&mut simulation);
        simulation.command(0, Command::SetOption(CharacterOption::AutoTarget, is_on));
        simulation.command(0, Command::Select(Some(robbers[0])));
        smite(&mut simulation, robbers[0]);
        assert_eq!(state(&simulation).interactions.selected == Some(robbers[1]), is_on);
    }
}

#[test]
fn each_corpse_is_opened_once() {
    let (mut simulation, robbers) = facing_robbers();
    for robber in robbers {
        smite(&mut simulation, robber);
    }
    simulation.run(5.0);
    let mut opened = Vec::new();
    for _ in 0..2 {
        press(&mut simulation, [KeyCommand::OpenCorpse(SelectionStep::Nearest)]);
        simulation.run(5.0);
        opened.push(state(&simulation).interactions.container.unwrap());
    }
    assert_ne!(opened[0], opened[1]);
    simulation.command(0, Command::Select(None));
    simulation.command(0, Command::SelectNext(Interest::UnopenedCorpse, SelectionStep::Nearest));
    assert_eq!(state(&simulation).interactions.selected, None);
}

#[test]
fn the_server_keeps_a_spell_bar_in_the_order_that_it_was_given() {
    let mut simulation = Simulation::new(None);
    simulation.join("ash");
    let spells: Vec<_> = state(&simulation).sheet.spells().iter().copied().take(3).collect();
    for (spell, slot) in [(0, 9), (1, 9), (2, 0), (0, 2)] {
        simulation.command(0, Command::PlaceFavourite { bar: 3, spell: spells[spell], slot });
    }
    let bar = |simulation: &Simulation| state(simulation).sheet.options().spell_bar(3).collect::<Vec<_>>();
    let expected = [spells[2], spells[1], spells[0]];
    assert_eq!(bar(&simulation), expected);

    let player = state(&simulation).player;
    simulation.command(0, Command::LeaveWorld);
    simulation.run(10.0);
    simulation.players[0].events.clear();
    simulation.command(0, Command::EnterWorld(player));
    simulation.run(5.0);
    assert!(simulation.players[0].events.iter().any(|event| matches!(event, Event::Arrived(_))));
    assert_eq!(bar(&simulation), expected);
}
