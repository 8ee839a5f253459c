use acdream_engine::game::{Command, Phase};
use acdream_engine::motion::Controls;
use acdream_engine::sandbox::{DUNGEON, TOWN};
use acdream_tests::simulation::{FORWARD, Simulation};

#[test]
fn running_straight_from_the_start_goes_through_the_inns_door_and_stops_at_its_wall() {
    let mut world = Simulation::new(None);
    let player = world.join("ash");
    world.command(player, Command::Move(FORWARD));
    world.run(12.0);
    let position = world.players[player].position();
    assert_eq!(position.cell, TOWN.cell(0x100));
    // The north wall's face is at 39.7, and the body's radius is 0.48.
    assert!((38.9..=39.221).contains(&position.frame.origin.y), "{position}");
}

#[test]
fn the_stairs_of_the_house_lead_up_and_down() {
    let mut world = Simulation::new(Some("0xA9B40023 [108 53 94]"));
    let player = world.join("ash");
    let way_up = [[108.0, 57.2], [111.35, 57.2], [111.35, 63.0], [107.0, 63.0]];
    assert!(world.walk(player, &way_up));
    assert!((world.players[player].position().frame.origin.z - 97.205).abs() < 0.01);
    assert!(world.walk(player, &[way_up[2], way_up[1], way_up[0], [108.0, 53.0]]));
    assert!(!world.players[player].position().cell.is_indoors());
}

#[test]
fn the_portal_leads_to_the_crypt_and_back() {
    let mut world = Simulation::new(Some("0xA9B40022 [104.3 28.3 94] 0.985 0 0 -0.174"));
    let player = world.join("ash");
    for destination in [DUNGEON, TOWN] {
        world.command(player, Command::Move(FORWARD));
        assert!(world.run_until(5.0, |it| it.players[player].position().cell.landblock() == destination));
        assert_eq!(world.players[player].game.phase(), Phase::Playing);
        world.command(player, Command::Face(180.0));
    }
}

#[test]
fn each_gait_has_retails_speed_and_onlookers_keep_up() {
    // The sandbox's run rate is 1.75.
    let gaits = [
        (FORWARD, 4.0 * 1.75),
        (Controls { walk: true, ..FORWARD }, 3.12),
        (Controls { forward: -1, walk: true, ..FORWARD }, 3.12 * 0.65),
        (Controls { forward: 0, sidestep: -1, walk: true, ..FORWARD }, 1.56),
    ];
    for (controls, speed) in gaits {
        let mut world = Simulation::new(Some("0xA9B40019 [80 4 94]"));
        let (player, watcher) = (world.join("ash"), world.join("birch"));
        world.command(player, Command::Move(controls));
        world.run(0.5);
        let before = world.players[player].position();
        (0..30).for_each(|_| world.step());
        let after = world.players[player].position();
        assert!((before.offset_to(&after).length() - speed).abs() < 0.01, "{controls:?} {after}");
        let seen = world.players[watcher].game.world().entities().find(|entity| entity.name() == "Ash").unwrap();
        assert!(seen.position().unwrap().offset_to(&after).length() < 0.5, "{controls:?}");
    }
}

#[test]
fn a_fully_charged_jump_goes_higher_than_a_tap() {
    let [tap, full] = [0.0, 1.5].map(|held| {
        let mut world = Simulation::new(None);
        let player = world.join("ash");
        world.command(player, Command::ChargeJump);
        world.run(held);
        world.command(player, Command::ReleaseJump);
        let mut peak = 0.0_f32;
        world.run_until(3.0, |it| {
            peak = peak.max(it.players[player].position().frame.origin.z - 94.005);
            false
        });
        assert!((world.players[player].position().frame.origin.z - 94.005).abs() < 0.001);
        peak
    });
    // By retail's formula, for a Jump skill of 100.
    assert!((tap - 0.35).abs() < 0.02 && (full - 1.636).abs() < 0.02, "{tap} {full}");
}
