//! Weapons that creatures hold.

use acdream_engine::game::{Command, Event};
use acdream_engine::net::messages::EquipMask;
use acdream_engine::probe::{Cause, Probes, Record};
use acdream_engine::space::Guid;
use acdream_engine::world::ItemLocation;
use acdream_tests::simulation::{FORWARD, Simulation, Weather};

const ASH: Guid = Guid(0x5000_0001);
const SWORD: Guid = Guid(0x8000_0001);

fn causes(world: &Simulation, viewer: usize) -> Vec<Cause> {
    let lines = world.players[viewer].events.iter().filter_map(|event| match event {
        Event::Probe(Record::ChildCell(line)) if line.child == SWORD => Some(line.cause),
        _ => None,
    });
    let mut causes: Vec<Cause> = lines.collect();
    causes.dedup();
    causes
}

/// Runs, and checks at each tick that whoever sees the sword held sees it in Ash's cell.
fn watch(world: &mut Simulation, seconds: f32) {
    world.run_until(seconds, |world| {
        for seen in world.players.iter().map(|player| player.game.world()) {
            assert!(
                seen.object(SWORD).is_none_or(|sword| sword.hold().is_none())
                    || seen.cell_of(SWORD) == seen.cell_of(ASH)
            );
        }
        false
    });
}

fn holders(world: &Simulation) -> Vec<Option<Guid>> {
    world.players.iter().map(|player| Some(player.game.world().object(SWORD)?.hold()?.parent)).collect()
}

#[test]
fn a_weapon_follows_its_wielder_through_crossings_a_teleport_and_being_put_away() {
    for weather in [Weather::default(), Weather::FOUL] {
        // Just south of the town's northern border, facing it.
        let mut world = Simulation::new(Some("42.75N, 33.6E"));
        for name in ["ash", "birch"] {
            let player = world.connect(name, "secret");
            world.command(player, Command::SetProbes(Probes::CHILD_CELL));
            watch(&mut world, 2.0);
        }
        world.weather = weather;
        assert!(world.players[0].game.world().player().unwrap().stamps.instance.0 > 400);
        assert_eq!(holders(&world), [Some(ASH); 2]);

        let start = world.players[0].position().cell;
        world.command(0, Command::Move(FORWARD));
        watch(&mut world, 12.0);
        assert_ne!(world.players[0].position().cell.landblock(), start.landblock());
        world.command(0, Command::Move(Default::default()));
        world.command(0, Command::stow(SWORD));
        watch(&mut world, 15.0);
        assert_eq!(holders(&world), [None; 2]);
        assert_eq!(world.players[0].game.world().inventory().location(SWORD), Some(ItemLocation::In(ASH)));
        assert!(world.players[1].game.world().object(SWORD).is_none());

        world.command(0, Command::wield(SWORD));
        world.command(0, Command::Say("@teleloc 0xA9B40019 [84 7.1 94.005]".into()));
        watch(&mut world, 15.0);
        assert_eq!(holders(&world), [Some(ASH); 2]);
        assert!(world.players.iter().all(|player| player.game.world().cell_of(SWORD).unwrap().0 == 0xA9B4_0019));
        assert!(world.players[0].game.world().inventory().wielded(ASH).eq([(SWORD, EquipMask::MELEE_WEAPON)]));
        use Cause::*;
        assert_eq!(causes(&world, 0), [Attach, Propagate, Withdraw, Attach, Propagate]);
        assert_eq!(causes(&world, 1), [Attach, Propagate, Delete, Attach, Propagate]);
    }
}

#[test]
fn a_weapon_is_drawn_in_the_hand_and_swings_with_it() {
    let mut world = Simulation::new(None);
    let player = world.join("ash");
    world.command(player, Command::Move(FORWARD));
    let mut reaches = Vec::new();
    world.run_until(1.0, |world| {
        let snapshot = world.players[player].game.world().render_snapshot().unwrap();
        let sword = snapshot.objects.iter().find(|object| object.guid == SWORD).unwrap();
        reaches.push(snapshot.position.frame.to_local(sword.position.frame.origin));
        false
    });
    assert!(reaches.iter().all(|at| (0.1..0.5).contains(&at.x) && (0.6..1.5).contains(&at.z)), "{reaches:?}");
    assert!(reaches.iter().any(|at| (at.y - reaches[0].y).abs() > 0.1));
}

#[test]
fn a_creature_that_was_left_behind_comes_back_armed() {
    let mut world = Simulation::new(None);
    let player = world.join("ash");
    let swords = |world: &Simulation| {
        world.players[player].game.world().objects().iter().filter(|object| object.hold().is_some()).count()
    };
    for (place, seconds, expected) in [("0xA5B40019 [84 7.1 150]", 40.0, 1), ("0xA9B40019 [84 7.1 94.005]", 1.0, 2)] {
        world.command(player, Command::Say(format!("@teleloc {place}")));
        world.run(seconds);
        assert_eq!(swords(&world), expected);
    }
}
