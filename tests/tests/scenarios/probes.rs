//! What each probe prints, and that none changes a result.

use acdream_engine::game::{Command, Event};
use acdream_engine::probe::Probes;
use acdream_engine::space::Guid;
use acdream_tests::simulation::{FORWARD, Simulation};
use std::collections::BTreeSet;

/// Just south of the inn's front wall, and at a slant to it, so that pushing slides along it.
const BEFORE_THE_WALL: &str = "0xA9B4001A [79 29.2 94] 0.996917 0 0 -0.078459";

/// The lines printed in two seconds of running, and where that ends.
fn run_with(start: &str, probes: Probes) -> (Vec<String>, String) {
    let mut world = Simulation::new(Some(start));
    let player = world.join("ash");
    world.run(0.2);
    world.players[player].events.clear();
    world.command(player, Command::SetProbes(probes));
    world.command(player, Command::Move(FORWARD));
    world.run(2.0);
    let records = world.players[player]
        .events
        .iter()
        .filter_map(|event| if let Event::Probe(record) = event { Some(record.to_string()) } else { None });
    (records.collect(), world.players[player].position().to_string())
}

fn tagged<'a>(records: &'a [String], tag: &'a str) -> impl Iterator<Item = &'a String> {
    records.iter().filter(move |record| record.starts_with(tag))
}

#[test]
fn probes_are_silent_when_off_print_only_their_own_tags_and_change_no_result() {
    // Slides along the inn's front wall and in at its door.
    let start = "0xA9B4001A [85.5 29.2 94] 0.92388 0 0 -0.382683";
    let (silence, end) = run_with(start, Probes::empty());
    assert_eq!(silence, [""; 0]);
    for (probe, tags) in [
        ("resolve", &["[resolve] "][..]),
        ("Cell", &["[cell-transit] "]),
        ("building", &["[entity-source] ", "[resolve-bldg] ", "[blocker] "]),
        ("bsp", &["[bsp-query] "]),
    ] {
        let (records, traced_end) = run_with(start, probe.parse().unwrap());
        let (switch, records) = records.split_first().unwrap();
        assert_eq!(*switch, format!("[probes] on={}", probe.to_lowercase()));
        assert!(tags.iter().all(|tag| tagged(records, tag).count() > 0), "{probe}");
        assert_eq!(tags.iter().map(|tag| tagged(records, tag).count()).sum::<usize>(), records.len());
        assert_eq!(traced_end, end);
    }
}

#[test]
fn a_hit_on_a_known_polygon_prints_its_part_radius_and_corners() {
    let (records, _) = run_with(BEFORE_THE_WALL, Probes::BUILDING);
    // The wall west of the door: the inn stands at (83, 35, 94), is 14 by 10 m, and has its door from x = 3.6.
    let lines: Vec<&str> = tagged(&records, "[resolve-bldg]").next().unwrap().lines().collect();
    assert_eq!(lines[0], "[resolve-bldg] obj=0x1A9B400000000 entityId=0x1A9B4000000 partIdx=0");
    // From the middle of the shell's height, which runs from -0.3 to 8.23, to a bottom corner.
    assert!(
        lines[1].contains(&format!("hasPhys=true bspR={:.2} ", (49.0 + 25.0 + 4.265_f32.powi(2)).sqrt())),
        "{}",
        lines[1]
    );
    assert_eq!(lines[2].trim(), "entOrigin_lb=(83.0,35.0,94.0)");
    assert_eq!(lines[3].trim(), "hitPoly: numVerts=4 plane=(0.000,-1.000,0.000,-5.000)");
    assert_eq!(lines[4].trim(), "v0_local=(-7.00,-5.00,-0.30)  v0_world=( 76.00, 30.00, 93.70)");
    assert_eq!(tagged(&records, "[entity-source] id=0x1A9B400000000 ").count(), 1, "also when switched on late");
}

#[test]
fn a_hit_on_a_cylinder_has_no_polygon() {
    let (records, _) = run_with("0xA9B40019 [76.5 18 94]", Probes::BUILDING);
    assert!(tagged(&records, "[resolve-bldg]").next().unwrap().ends_with("hitPoly: n/a (cylinder)"));
}

#[test]
fn pushing_at_a_wall_gives_one_record_for_each_step_that_blames_an_object() {
    let (records, _) = run_with(BEFORE_THE_WALL, Probes::RESOLVE | Probes::BUILDING);
    let steps = records.split_inclusive(|record| record.starts_with("[resolve] "));
    let blaming: Vec<_> = steps.filter(|step| step.last().is_some_and(|last| last.contains(" obj="))).collect();
    assert!(blaming.len() > 10, "{}", blaming.len());
    assert!(blaming.iter().all(|step| tagged(step, "[resolve-bldg]").count() == 1));
}

/// Runs until it is stuck, and only then switches the probes on.
fn stuck_at(start: &str) -> Vec<String> {
    let mut world = Simulation::new(Some(start));
    let player = world.join("ash");
    world.command(player, Command::Move(FORWARD));
    world.run(2.0);
    world.command(player, Command::SetProbes(Probes::BUILDING | Probes::BSP | Probes::ONLY_PLAYER));
    world.run(0.2);
    let probes = world.players[player].events.iter().filter(|event| matches!(event, Event::Probe(_)));
    probes.map(Event::to_string).collect()
}

#[test]
fn probes_that_come_on_while_stuck_name_what_is_in_the_way() {
    for (start, blocker, doorway) in [
        ("0xA9B4001A [85.5 26 94]", "kind=building obj=0x1A9B400000000 ", "0xA9B40103"),
        ("0xA9B40100 [88.5 38 94.105]", "kind=room cell=0xA9B40100 shape=polygon polyId=", "none"),
        // The doorstep is what the sweep meets, and the door is why it cannot be climbed.
        ("0xA9B40024 [102 84 94] 0.707107 0 0 -0.707107", "kind=door obj=0x7A9B400400 ", "0xA9B40114"),
    ] {
        let records = stuck_at(start);
        let is_right = |line: &String| line.contains(blocker) && line.contains(&format!(" doorway={doorway}"));
        assert!(
            tagged(&records, "[blocker]").count() >= 5 && tagged(&records, "[blocker]").all(is_right),
            "{start}: {:?}",
            records.last()
        );
        assert!(tagged(&records, "[bsp-query]").count() >= 5, "{start}");
    }
}

#[test]
fn probes_can_keep_to_one_mover_and_say_their_tick() {
    const WATCHMAN: Guid = Guid(0x7A9B_4001);
    let steps = |probes: &str| -> Vec<String> {
        let mut world = Simulation::new(None);
        let player = world.join("ash");
        world.run(1.0);
        world.players[player].events.clear();
        for command in
            [Command::Select(Some(WATCHMAN)), Command::SetProbes(probes.parse().unwrap()), Command::Move(FORWARD)]
        {
            world.command(player, command);
        }
        world.run(2.0);
        world.players[player].events.iter().map(Event::to_string).filter(|line| line.starts_with("[resolve]")).collect()
    };
    let movers = |probes| steps(probes).iter().map(|line| line[14..24].to_owned()).collect::<BTreeSet<_>>();
    assert!(movers("resolve").iter().eq(["0x50000001", "0x7A9B4001"]));
    assert!(movers("resolve,only-player").iter().eq(["0x50000001"]));
    assert!(movers("resolve,only-selected").iter().eq(["0x7A9B4001"]));
    let ticks: Vec<u32> = steps("resolve,only-player,tick")
        .iter()
        .map(|line| line.split_once(" tick=").unwrap().1.parse().unwrap())
        .collect();
    assert!(ticks.len() > 30 && ticks.windows(2).all(|pair| pair[1] == pair[0] + 1), "{ticks:?}");
}
