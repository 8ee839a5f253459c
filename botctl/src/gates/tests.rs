use super::doorways::all_doorways;
use acdream_engine::dat::records::{EnvCell, LandBlockInfo, StaticObject};
use acdream_engine::dat::{DataId, Dats, Id};
use acdream_engine::driver::Settings;
use acdream_engine::land::Assets;
use acdream_engine::physics::CollisionBlocks;
use acdream_engine::sandbox::{DUNGEON, TOWN};
use acdream_engine::script::CheckReport;
use acdream_engine::space::{Frame, LandblockId};
use acdream_tests::bots::{Rig, login};
use acdream_tests::corpus;
use acdream_tests::patch::Patch;

fn failures(report: &CheckReport) -> Vec<String> {
    assert_eq!(report.passed, report.checks.iter().all(|check| check.passed));
    report
        .checks
        .iter()
        .filter(|check| !check.passed)
        .map(|check| format!("{}: {}", check.name, check.detail[0]))
        .collect()
}

fn equip_crossing(rig: &mut Rig) -> CheckReport {
    let pool = rig.pool();
    rig.run(super::equip_crossing::equip_crossing(&pool, login("ash"), login("birch"))).unwrap()
}

fn doorways(rig: &mut Rig, landblock: Option<LandblockId>) -> CheckReport {
    let bot = rig.add_bot("birch");
    rig.run(super::doorways::doorways(&bot, landblock, false)).unwrap()
}

#[test]
fn equip_crossing_passes_with_a_line_from_each_bot_at_each_step() {
    let report = equip_crossing(&mut Rig::default());
    assert_eq!(failures(&report), [""; 0]);
    let causes =
        |side: usize| report.checks.iter().map(move |check| check.detail[side].split_once("cause=").unwrap().1);
    assert!(causes(0).eq(["attach", "propagate", "propagate", "propagate", "withdraw", "attach", "propagate"]));
    assert!(causes(1).eq(["attach", "propagate", "propagate", "propagate", "delete", "attach", "propagate"]));
}

#[test]
fn equip_crossing_fails_if_the_watcher_never_learns_whose_the_weapon_is() {
    let mut rig = Rig::default();
    rig.lua("bot:command('@fumble') bot:log_out()").unwrap();
    assert_eq!(
        failures(&equip_crossing(&mut rig))[0],
        "log in: the watcher does not have the weapon in the wielder's hand"
    );
}

#[test]
fn equip_crossing_fails_for_want_of_evidence() {
    let mut rig = Rig::default();
    rig.lua("bot:unequip('Sword') bot:log_out()").unwrap();
    assert_eq!(failures(&equip_crossing(&mut rig)), ["log in: the wielder has no weapon in its hand"]);

    let mut rig = Rig::default();
    rig.lua("local far = login('birch') far:use('Portal') far:log_out() bot:log_out()").unwrap();
    assert!(failures(&equip_crossing(&mut rig))[0].starts_with("log in: the watcher has the wielder in no cell"));

    let mut rig = Rig::default();
    rig.lua("bot:command('@teleloc 0xA6B40019 [84 7 150]') bot:sleep(9) bot:log_out()").unwrap();
    assert!(
        failures(&equip_crossing(&mut rig)).iter().any(|failure| failure.starts_with("cross a doorway: no evidence"))
    );
}

#[test]
fn doorways_passes_in_the_town_and_fails_where_there_are_none() {
    let report = doorways(&mut Rig::default(), None);
    assert_eq!((failures(&report), report.checks.len()), (vec![], 7 + 7 + 8));
    let report = doorways(&mut Rig::default(), Some(DUNGEON));
    assert!(report.passed && report.checks.len() > 3, "{report:#?}");
    let report = doorways(&mut Rig::default(), Some(LandblockId(0xA8B4)));
    assert_eq!(failures(&report), ["evidence: landblock 0xA8B4 has no doorway to try"]);
}

#[test]
fn doorways_names_the_building_whose_door_is_locked() {
    let mut rig = Rig::default();
    rig.lua("bot:command('@lock')").unwrap();
    let failures = failures(&doorways(&mut rig, None));
    assert!(
        failures.len() == 1 && failures[0].starts_with("building 5 ") && failures[0].contains("will not open"),
        "{failures:?}"
    );
}

/// The inn's other door is no excuse.
#[test]
fn doorways_names_the_building_with_something_solid_in_its_opening() {
    let fence = StaticObject { id: DataId(0x0200_0018), frame: Frame::at([87.5, 29.8, 94.0].into()) };
    let blocks = Patch::default().change(LandBlockInfo::id_of(TOWN), |town| town.objects.push(fence)).blocks();
    let failures = failures(&doorways(&mut Rig::new(blocks, Settings::default()), None));
    assert!(
        failures.iter().any(|failure| failure.starts_with("building 0 "))
            && failures.iter().all(|failure| failure.contains("doorway 0xA9B40103") && failure.contains("0x02000018")),
        "{failures:?}"
    );
}

#[test]
fn doorways_names_a_bedrooms_doorway_and_the_crate_in_it_with_and_without_a_bot() {
    let in_doorway = StaticObject { id: DataId(0x0200_0017), frame: Frame::at([80.0, 33.8, 94.1].into()) };
    let block = |doorway: &mut EnvCell| doorway.static_objects = Some(vec![in_doorway]);
    let blocks = Patch::default().change(Id::new(0xA9B4_0104), block).blocks();
    let of_world = all_doorways(&blocks).unwrap();
    let of_town = doorways(&mut Rig::new(blocks, Settings::default()), None);
    assert!(of_world.checks.iter().any(|check| check.passed && check.name == format!("landblock {DUNGEON}")));
    assert_eq!(failures(&of_world), failures(&of_town));
    let failures = failures(&of_town);
    let is_right =
        |failure: &String| failure.starts_with("doorway 0xA9B40104 ") && failure.contains("model 0x02000017");
    assert!(failures.len() == 2 && failures.iter().all(is_right), "{failures:?}");
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn doorways_passes_in_the_world_of_the_physics_conformance_data() {
    let blocks = CollisionBlocks::new(Assets::new(Dats::open(&corpus::path("physics")).unwrap()).unwrap());
    let report = doorways(&mut Rig::new(blocks, Settings::default()), None);
    assert!(report.passed && report.checks.len() >= 3, "{report:#?}");
}
