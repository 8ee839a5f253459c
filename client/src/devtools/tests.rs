//! The developer's panel, on a game against the sandbox's server.

use super::*;
use acdream_engine::effect_system::EffectSystem;
use acdream_tests::simulation::{Simulation, Weather};
use egui_kittest::{Harness, kittest::Queryable};

fn in_town() -> Simulation {
    let mut world = Simulation::new(None);
    world.join("ash");
    world
}

fn open(world: &Simulation, tab: &str) -> Harness<'static, Devtools> {
    let snapshot = Snapshot::of(&world.players[0].game);
    let builder = Harness::builder().with_size([1280.0, 720.0]).with_context_setup(crate::ui::theme::install);
    let show = move |ui: &mut Ui, devtools: &mut Devtools| _ = devtools.show(ui.ctx(), &snapshot);
    let mut harness = builder.build_ui_state(show, Devtools::default());
    click(&mut harness, tab);
    harness
}

fn click(harness: &mut Harness<'_, Devtools>, label: &str) {
    harness.get_all_by_label(label).next().unwrap().click();
    harness.run_steps(3);
}

#[test]
fn the_viewer_opens_on_the_player_and_on_the_place() {
    let mut harness = open(&in_town(), "Physics");
    for (button, record) in [("View Ash", "Setup 0x02000001"), ("View this place", "LandBlock 0xA9B4FFFF")] {
        assert!(harness.query_by_label(record).is_none());
        click(&mut harness, button);
        assert!(harness.query_by_label(record).is_some(), "{record}");
    }
}

#[test]
fn a_property_of_the_selection_is_found_by_name_and_leads_to_its_record() {
    let mut world = in_town();
    let objects = world.players[0].game.state().objects;
    let smith = objects.iter().find(|object| object.name() == "Smith").unwrap().guid;
    world.command(0, Command::Select(Some(smith)));
    let mut harness = open(&world, "Object");
    harness.get_by_label(&smith.to_string());
    click(&mut harness, "Find a property");
    harness.get_by_label("Find a property").type_text("MOTIONT");
    harness.run_steps(3);
    assert!(harness.query_by_label(&smith.to_string()).is_none());
    click(&mut harness, "0x09000001");
    harness.get_by_label("MotionTable 0x09000001");
}

#[test]
fn a_portals_emitters_are_listed_under_its_name() {
    let world = in_town();
    let game = &world.players[0].game;
    let scene = game.render_snapshot().unwrap();
    let mut system = EffectSystem::without_sky(game.state().tables.assets.clone());
    let mut harness = open(&world, "Effects");
    harness.get_by_label("0 scripts, 0 emitters, 0 particles");
    for _ in 0..10 {
        system.advance(&scene, &scene.position, 0.1);
    }
    harness.state_mut().note_effects(system.effects());
    harness.run_steps(3);
    harness.get_by_label_contains(&format!(" {} emitters", system.effects().emitters().count()));
    assert!(harness.query_all_by_label("Portal to the Crypt").count() > 1);
}

#[test]
fn lost_packets_show_in_the_network_figures() {
    let mut world = in_town();
    let clean = world.players[0].game.traffic().unwrap();
    assert_eq!((clean.requested, clean.resent), (0, 0));
    world.weather = Weather::FOUL;
    world.run(60.0);
    let foul = world.players[0].game.traffic().unwrap();
    assert!(foul.requested > 0 && foul.resent > 0, "{foul:?}");
    let harness = open(&world, "Network");
    harness.get_by_label(&format!(
        "{} packets, {:.1} kB",
        foul.datagrams_received,
        foul.bytes_received as f64 / 1000.0
    ));
}
