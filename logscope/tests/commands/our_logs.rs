//! Logs that our own engine prints.

use super::{json_lines, text};
use acdream_engine::driver::Settings;
use acdream_engine::game::{Command, Event};
use acdream_engine::probe::{Probes, Record};
use acdream_engine::sandbox::SandboxFiles;
use acdream_engine::space::Guid;
use acdream_tests::bots::Rig;
use acdream_tests::simulation::{FORWARD, Simulation, sandbox_blocks};
use serde_json::Value;

/// What Ash's client prints with every probe on, while Birch stands by.
fn log_of(start: &str, commands: impl IntoIterator<Item = (Command, f32)>) -> String {
    let mut world = Simulation::new(Some(start));
    let ash = world.connect("ash", "secret");
    world.command(ash, Command::SetProbes("resolve,cell,building,bsp,child-cell,pes".parse().unwrap()));
    world.run(1.0);
    world.join("birch");
    for (command, seconds) in commands {
        world.command(ash, command);
        world.run(seconds);
    }
    let records = world.players[ash]
        .events
        .iter()
        .filter_map(|event| if let Event::Probe(record) = event { Some(record) } else { None });
    let print = |record: &Record| {
        let text = record.to_string();
        assert!(Record::parse(text.as_bytes()).is_some_and(|reading| reading.is_whole), "{text}");
        text + "\n"
    };
    records.map(print).collect()
}

#[test]
fn our_own_log_parses_with_nothing_left_over_and_its_children_are_healthy() {
    let sword = Guid(0x8000_0001);
    let teleport = Command::Say("@teleloc 0xA9B40019 [76.5 18 94.005]".into());
    let commands = [Command::Move(FORWARD), Command::stow(sword), teleport, Command::wield(sword), Command::Face(0.0)];
    let log = log_of("0xA9B4001A [85.5 29.2 94] 0.92388 0 0 -0.382683", commands.map(|command| (command, 3.0)));
    let report = json_lines(&["report", "-"], log.clone()).remove(0);
    let tags: Vec<&String> = report["tags"].as_object().unwrap().keys().collect();
    assert_eq!(
        tags,
        [
            "blocker",
            "bsp-node",
            "bsp-query",
            "cell-transit",
            "child-cell",
            "entity-source",
            "equipment: attached",
            "local-player",
            "pes",
            "resolve",
            "resolve-bldg"
        ]
    );
    assert!(
        ["unreadable_records", "hits_without_record", "crossings_not_followed"]
            .iter()
            .all(|key| report[key]["count"] == 0),
        "{report}"
    );
    assert_eq!(
        (&report["child_verdict"], text(&["query", "-", "tag=\"\""], log.clone())),
        (&"healthy".into(), String::new())
    );

    let without = |cause| {
        log.lines()
            .filter(|line| !line.contains("child=0x80000001") || !line.ends_with(cause))
            .collect::<Vec<_>>()
            .join("\n")
    };
    assert!(text(&["report", "-"], without("=attach")).contains("Of player parents: 0x80000001 on 0x50000001"));
    assert!(text(&["report", "-"], without("=propagate")).contains("0x80000001 stayed behind 0x50000001 at line"));
}

#[test]
fn a_probe_that_is_switched_during_play_announces_what_is_held_and_passes_the_check() {
    let sword = Guid(0x8000_0001);
    let both = Probes::CELL | Probes::CHILD_CELL;
    let mut world = Simulation::new(Some("42.75N, 33.6E"));
    let ash = world.join("ash");
    let switches = [Command::SetProbes(both), Command::Move(FORWARD), Command::SetProbes(Probes::CELL)];
    let changes = [Command::stow(sword), Command::wield(sword), Command::SetProbes(both)];
    for command in switches.into_iter().chain(changes) {
        world.command(ash, command);
        world.run(4.0);
    }
    let probes = world.players[ash].events.iter().filter(|event| matches!(event, Event::Probe(_)));
    let log: String = probes.map(|event| format!("{event}\n")).collect();
    let announcement =
        "[child-probe] on=true\n[child-cell] parent=0x50000001 child=0x80000001 old=0x00000000 new=0xA9B";
    assert_eq!((log.matches(announcement).count(), log.matches("[child-probe] on=false").count()), (2, 1), "{log}");
    assert!(text(&["check", "-", "--require", "attach,propagate"], log).starts_with("passed"));
}

#[test]
fn two_bots_say_whose_each_line_is_and_pass_the_check() {
    let settings = Settings { probes: Probes::CELL | Probes::CHILD_CELL, ..Settings::default() };
    let mut rig = Rig::new(sandbox_blocks(), settings);
    rig.lua("login('birch') bot:command('@teleloc 0xA9B4001A [85.5 26 94]') bot:sleep(5)").unwrap();
    let lines = rig.log.borrow();
    let log: String = lines.iter().map(|line| format!("{}\n", line.split_once(": ").unwrap().1)).collect();
    for bot in ["bot=1", "bot=2"] {
        assert_eq!(json_lines(&["query", "-", "cause=propagate child=0x80000001", bot], log.clone()).len(), 1, "{log}");
    }
    assert!(text(&["check", "-", "--require", "attach,propagate"], log).starts_with("passed"));
}

#[test]
fn the_dats_tell_a_wall_from_a_blocked_door() {
    let folder = tempfile::tempdir().unwrap();
    SandboxFiles::usual().write_to(folder.path()).unwrap();
    let command = ["report", "-", "--dats", &folder.path().to_string_lossy()];
    let examine = |log: &str| -> Value { json_lines(&command, log).remove(0)["examination"].take() };
    let agreements = |found: &Value| {
        [&found["model"]["agrees"], &found["door"]["is_in_opening"], &found["rerun"]["agrees"]]
            .map(|agrees| agrees.as_bool().unwrap())
    };

    // Into the wall just west of the inn's door.
    let wall = log_of("0xA9B4001A [85.5 28 94]", [(Command::Move(FORWARD), 2.0)]);
    assert_eq!(agreements(&examine(&wall)), [true, false, true]);
    assert_eq!(examine(&wall)["door"]["cell"], "0xA9B40103");
    assert!(text(&["check", "-"], wall.clone()).starts_with("passed"));

    // With no `[blocker]` lines, it takes the dats to tell.
    let unnamed: String = wall.split_inclusive('\n').filter(|line| !line.starts_with("[blocker]")).collect();
    for (memo, words) in [
        (text(&["report", "-"], wall.clone()), "stopped by a wall, polygon 2 of part 0 of building 0x1A9B4000000"),
        (text(&["report", "-"], unnamed.clone()), "cannot tell whether that is in a door opening; --dats DIR would"),
        (text(&command, unnamed), "(model 0x0100011D), 1.3 m from the doorway of 0xA9B40103"),
    ] {
        assert!(memo.contains(words) && !memo.contains("Blocked doorway"), "{memo}");
    }

    // Another client, which finds a polygon across the door itself.
    let model = wall.split("\n               src=").nth(1).unwrap().split(' ').next().unwrap();
    let corners = [[86.7, 94.0], [88.3, 94.0], [88.3, 96.4], [86.7, 96.4]]
        .map(|[x, z]| format!("    v0_local=(0,0,0)  v0_world=({x},30,{z})\n"));
    let door = format!(
        "[resolve-bldg] obj=0xA9B47900 entityId=0xA9B479 partIdx=0\n  src={model} hasPhys=true bspR=4.00 vAabbR=10.63\n  entOrigin_lb=(83,35,94)\n  hitPoly: numVerts=4 plane=(0,-1,0,-5)\n{}\
        [resolve] ent=0x1 in=(87.5,29.45,94.005) cell=0xA9B4001A tgt=(87.5,29.65,94.005) out=(87.5,29.45,94.005) cell=0xA9B4001A ok=True groundedIn=True cp=valid hit=yes n=(0,-1,0) obj=0xA9B47900 walkable=True\n",
        corners.concat()
    );
    assert_eq!(agreements(&examine(&door)), [false, true, false]);
    assert!((examine(&door)["rerun"]["metres_apart"].as_f64().unwrap() - 0.2).abs() < 0.01);
    assert_eq!(
        examine(&door.replace("0xA9B4001A", "0x0101001A").replace(model, "0x01FFFFFF")),
        serde_json::json!({"model": null, "door": null, "rerun": null})
    );
}

#[test]
fn the_patrol_brushes_walls_and_passes_the_check() {
    let probes = Probes::RESOLVE | Probes::BUILDING | Probes::CELL | Probes::CHILD_CELL;
    let mut rig = Rig::new(sandbox_blocks(), Settings { probes, ..Settings::default() });
    rig.lua(&format!("arg = {{ '1' }} {}", include_str!("../../../botctl/examples/patrol.lua"))).unwrap();
    let log: String = rig.log.borrow().iter().map(|line| format!("{}\n", line.split_once(": ").unwrap().1)).collect();
    assert_eq!(json_lines(&["report", "-"], log.clone())[0]["building_verdict"], Value::Null);
    assert!(text(&["check", "-", "--require", "resolve-bldg"], log).starts_with("passed"));
}
