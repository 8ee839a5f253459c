use acdream_engine::game::{Command, Event};
use acdream_engine::probe::Probes;
use acdream_tests::simulation::{FORWARD, Simulation};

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
        ("building", &["[entity-source] ", "[resolve-bldg] "]),
        ("bsp", &["[bsp-query] "]),
    ] {
        let (records, traced_end) = run_with(start, probe.parse().unwrap());
        assert!(tags.iter().all(|tag| tagged(&records, tag).count() > 0), "{probe}");
        assert_eq!(tags.iter().map(|tag| tagged(&records, tag).count()).sum::<usize>(), records.len());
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
    let blaming = tagged(&records, "[resolve] ").filter(|line| line.contains(" obj=")).count();
    assert!(blaming > 10, "{blaming}");
    assert_eq!(tagged(&records, "[resolve-bldg]").count(), blaming);
}
