//! The fogs and sounds of a server's AdminEnvirons message.

use acdream_engine::dat::records::SoundType;
use acdream_engine::effect_system::EffectSystem;
use acdream_engine::effects::{Cue, InterfaceSounds, SkyState};
use acdream_engine::game::{Command, Event};
use acdream_tests::simulation::{Simulation, sandbox_blocks};
use glam::Vec3;

/// A player's sky, always at the same time of day.
fn sky_of(world: &Simulation, player: usize) -> SkyState {
    let mut snapshot = world.players[player].game.render_snapshot().unwrap();
    snapshot.time = 0.0;
    let mut effects = EffectSystem::new(sandbox_blocks().assets().clone());
    effects.advance(&snapshot, &snapshot.position, 0.0);
    effects.sky().clone()
}

fn send(world: &mut Simulation, change: &str, seconds: f32) {
    world.command(0, Command::Say(format!("@setglobalenviron {change}")));
    world.run(seconds);
}

#[test]
fn a_fog_gathers_in_twenty_seconds_hides_the_sky_outlasts_a_sound_and_clears_at_once() {
    let mut world = Simulation::new(None);
    let player = world.join("ash");
    let clear = sky_of(&world, player);
    send(&mut world, "redfog", 10.0);
    let halfway = sky_of(&world, player).daylight.fog;
    assert!((halfway[0] - 75.0).abs() < 3.0 && (halfway[1] - 775.0).abs() < 30.0, "{halfway:?}");
    send(&mut world, "BellSound", 11.0);
    let SkyState { daylight, objects } = sky_of(&world, player);
    let red = Vec3::X * 150.0 / 255.0;
    assert!(daylight.fog == [0.0, 50.0] && daylight.fog_color.abs_diff_eq(red, 1e-5), "{daylight:?}");
    assert!(daylight.ground_ambient.abs_diff_eq(red * 0.4, 1e-5) && daylight.to_sun == clear.daylight.to_sun);
    assert!(!objects.is_empty() && objects.iter().all(|object| object.look.opacity == 0.0));

    let latecomer = world.join("birch");
    assert!(world.players[latecomer].game.render_snapshot().unwrap().fog.is_some_and(|fog| !fog.blanks_radar));
    send(&mut world, "6", 0.5);
    assert!(world.players[latecomer].game.render_snapshot().unwrap().fog.unwrap().blanks_radar);
    send(&mut world, "", 0.5);
    assert_eq!(sky_of(&world, player), clear);
}

#[test]
fn a_sound_is_played_from_the_interfaces_table() {
    let mut world = Simulation::new(None);
    let player = world.join("ash");
    world.command(player, Command::SetCues(true));
    // The numbers of the changes skip two before the squeal, and those of the sounds do not.
    for (change, sound_type) in
        [("114", SoundType::UILostSouls), ("117", SoundType::UISqueal), ("123", SoundType::UIThunder6)]
    {
        send(&mut world, change, 0.5);
        let snapshot = world.players[player].game.render_snapshot().unwrap();
        let mut effects = EffectSystem::new(sandbox_blocks().assets().clone());
        for event in world.players[player].events.drain(..) {
            if let Event::Cue(guid, cue @ Cue::InterfaceSound(cued)) = event {
                assert_eq!(cued, sound_type);
                effects.cue(guid, cue);
            }
        }
        effects.advance(&snapshot, &snapshot.position, 0.0);
        let expected = InterfaceSounds::new(sandbox_blocks().assets()).choose(sound_type).unwrap();
        assert!(effects.sound_events().contains(&expected) && snapshot.fog.is_none());
    }
}
