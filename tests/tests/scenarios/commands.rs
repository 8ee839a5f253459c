//! Every command is refused at once or ends exactly once, whatever befalls it.

use acdream_engine::game::{Blow, Command, CommandError, CommandId, CommandResult, Destination, Phase, Refusal};
use acdream_engine::net::messages::{CombatMode, SpellId};
use acdream_engine::space::Guid;
use acdream_tests::simulation::{Direction, Simulation, Weather};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

fn playing() -> Simulation {
    let mut simulation = Simulation::new(None);
    simulation.join("ash");
    simulation.run(1.0);
    simulation
}

fn give(simulation: &mut Simulation, command: Command) -> Result<CommandId, Refusal> {
    simulation.players[0].game.command(command)
}

fn results(simulation: &Simulation, command: CommandId) -> Vec<CommandResult> {
    simulation.players[0].results(command).collect()
}

#[test]
fn a_command_at_the_wrong_time_is_refused_with_the_reason() {
    let mut simulation = Simulation::new(None);
    simulation.connect("ash", "secret");
    assert_eq!(give(&mut simulation, Command::Say("Hello".into())), Err(Refusal::NotInWorld));
    assert!(simulation.run_until(10.0, |simulation| simulation.players[0].game.phase() == Phase::Playing));
    simulation.run(1.0);
    assert_eq!(give(&mut simulation, Command::EnterWorld(Guid(1))), Err(Refusal::NotInLobby));
    assert_eq!(give(&mut simulation, Command::Use(Guid(1))), Err(Refusal::Gone));
    assert_eq!(give(&mut simulation, Command::TakeAll), Err(Refusal::NoContainerOpen));

    let wand = simulation.players[0].named("Wand");
    simulation.command(0, Command::Say("@limbo".into()));
    simulation.command(0, Command::Say("@teleloc 0xA9B40019 [80 4 94]".into()));
    assert!(simulation.run_until(1.0, |simulation| simulation.players[0].game.phase() == Phase::InPortal));
    assert_eq!(give(&mut simulation, Command::wield(wand)), Err(Refusal::InPortal));
    give(&mut simulation, Command::Say("Can anyone hear me?".into())).unwrap();
    simulation.run(0.5);
    assert!(simulation.players[0].heard().iter().any(|line| line.contains("Can anyone hear me?")));
}

#[test]
fn a_teleport_keeps_the_selection_only_if_it_comes_along() {
    for (name, is_kept) in [("Wand", true), ("Smith", false)] {
        let mut simulation = playing();
        let object = simulation.players[0].named(name);
        give(&mut simulation, Command::Select(Some(object))).unwrap();
        simulation.command(0, Command::Say("@teleloc 0x01250100 [30 -29 0.005]".into()));
        simulation.run(2.0);
        assert_eq!(simulation.players[0].game.state().interactions.selected, is_kept.then_some(object), "{name}");
    }
}

#[test]
fn commands_that_must_wait_are_neither_replaced_nor_lost() {
    let mut simulation = playing();
    let wand = simulation.players[0].named("Wand");
    let sword = simulation.players[0].game.state().worn().next().unwrap().0.guid;
    let ids = [Command::wield(wand), Command::wield(sword), Command::put(wand, Destination::Ground)]
        .map(|command| give(&mut simulation, command).unwrap());
    // A key that is pressed again does not add to those that wait.
    assert_eq!(give(&mut simulation, Command::put(wand, Destination::Ground)), Err(Refusal::AlreadyWaiting));
    simulation.run(2.0);
    let state = simulation.players[0].game.state();
    assert!(state.is_worn(sword) && !state.owns(wand));
    assert_eq!(ids.map(|id| results(&simulation, id)), [[Ok(())], [Ok(())], [Ok(())]]);
}

#[test]
fn a_command_that_is_never_answered_times_out_and_frees_its_lane() {
    let mut simulation = playing();
    let wand = simulation.players[0].named("Wand");
    simulation.link = Box::new(|direction, _| direction == Direction::ToServer);
    let first = give(&mut simulation, Command::put(wand, Destination::Ground)).unwrap();
    let cancelled = give(&mut simulation, Command::SetCombatMode(CombatMode::Melee)).unwrap();
    let smith = simulation.players[0].named("Smith");
    let last = give(&mut simulation, Command::Use(smith)).unwrap();
    simulation.players[0].game.cancel(cancelled);
    simulation.run(11.0);
    assert_eq!(results(&simulation, first), [Err(CommandError::TimedOut { seconds: 10 })]);
    assert_eq!(results(&simulation, cancelled), [Err(CommandError::Cancelled)]);
    assert_eq!(results(&simulation, last), []);
    simulation.link = Box::new(|_, _| true);
    simulation.run(8.0);
    assert_eq!(results(&simulation, last), [Ok(())]);
}

#[test]
fn asking_for_another_thing_gives_up_the_walk_to_the_first() {
    let mut simulation = playing();
    let [innkeeper, smith] = ["Innkeeper", "Smith"].map(|name| simulation.players[0].named(name));
    let first = give(&mut simulation, Command::Use(innkeeper)).unwrap();
    simulation.run(0.5);
    let second = give(&mut simulation, Command::Use(smith)).unwrap();
    simulation.run(5.0);
    assert_eq!(results(&simulation, first), [Err(CommandError::Cancelled)]);
    assert_eq!(results(&simulation, second), [Ok(())]);
    assert!(simulation.players[0].game.state().interactions.shop.is_some());
}

#[test]
fn whatever_is_asked_over_a_bad_link_each_accepted_command_ends_once_and_no_item_is_lost() {
    let mut simulation = playing();
    simulation.command(0, Command::Say("@ci buckler".into()));
    simulation.command(0, Command::Say("@ci bow".into()));
    simulation.command(0, Command::Say("@ci ruby 95".into()));
    simulation.run(1.0);
    simulation.weather = Weather { loss: 0.02, ..Weather::FOUL };
    let state = simulation.players[0].game.state();
    let items = ["Buckler", "Bow", "Wand", "Ruby"].map(|name| simulation.players[0].named(name));
    let others = ["Smith", "Lifestone", "Warden"].map(|name| simulation.players[0].named(name));
    let spells: Vec<SpellId> = state.sheet.spells().iter().copied().collect();
    let count = |simulation: &Simulation| {
        let state = simulation.players[0].game.state();
        state.carried().count() + state.worn().count()
    };
    let before = count(&simulation);

    let mut random = Xoshiro256PlusPlus::seed_from_u64(14);
    let mut accepted = Vec::new();
    for _ in 0..600 {
        let item = *items.choose(&mut random).unwrap();
        let other = *others.choose(&mut random).unwrap();
        let command = match random.random_range(0..9) {
            0 | 1 => Command::wield(item),
            2 => Command::stow(item),
            3 => Command::Use(other),
            4 => Command::Examine(item),
            5 => Command::Cast { spell: *spells.choose(&mut random).unwrap(), target: None },
            6 => Command::Tell { to: "Nobody".into(), text: "Hello".into() },
            7 => Command::Attack(other, Blow::default()),
            _ => simulation.players[0].game.state().toggle_combat_mode(),
        };
        accepted.extend(give(&mut simulation, command));
        simulation.run(random.random_range(0.0..1.0));
    }
    simulation.run(60.0);
    assert_eq!(count(&simulation), before);
    let wand = items[2];
    accepted.extend(give(&mut simulation, Command::Examine(wand)));
    simulation.command(0, Command::LogOut);
    simulation.run(15.0);

    let endings: Vec<Vec<CommandResult>> = accepted.iter().map(|id| results(&simulation, *id)).collect();
    assert!(endings.iter().all(|ending| ending.len() == 1));
    assert!(endings.iter().filter(|ending| ending[0].is_ok()).count() > 200, "{endings:?}");
}
