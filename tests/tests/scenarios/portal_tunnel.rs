//! What is seen and heard in portal space.

use acdream_engine::dat::records::{EnumIDMap, SoundTable, SoundType, Wave};
use acdream_engine::dat::{DatKind, DataId, Id};
use acdream_engine::effects::{InterfaceSounds, Source};
use acdream_engine::portal_tunnel::PortalTunnel;
use acdream_engine::render::{Gpu, Quality, Renderer};
use acdream_tests::patch::{Patch, original};
use acdream_tests::simulation::sandbox_blocks;
use glam::Vec3;

const MASTER_MAP: u32 = 0x2500_0000;
const FRAME: f32 = 1.0 / 40.0;
const FIELD_OF_VIEW: f32 = 60.0;

fn wave_of(sound_type: SoundType) -> Id<Wave> {
    original::<SoundTable>(0x2000_004B).sounds.get(sound_type).unwrap().entries[0].id
}

/// The waves that start in so many frames, each with the number of its frame.
fn run(tunnel: &mut PortalTunnel, is_in_portal_space: bool, frames: u32) -> Vec<(u32, Id<Wave>)> {
    let mut waves = Vec::new();
    for frame in 0..frames {
        tunnel.advance(is_in_portal_space, FRAME);
        assert!(tunnel.sound_events().all(|event| event.source == Source::Interface));
        waves.extend(tunnel.sound_events().map(|event| (frame, event.wave)));
    }
    waves
}

#[test]
fn a_visit_has_a_way_in_a_hum_in_each_turn_of_119_frames_and_a_way_out() {
    let mut tunnel = PortalTunnel::new(sandbox_blocks().assets().clone());
    assert!(run(&mut tunnel, false, 5).is_empty() && tunnel.scene(FIELD_OF_VIEW).is_none());
    for _ in 0..2 {
        let [way_in, hum, next_hum] = run(&mut tunnel, true, 200)[..] else { panic!("three sounds") };
        assert_eq!(way_in, (0, wave_of(SoundType::UIEnterPortal)));
        assert!(
            hum.0 <= 3 && (118..=120).contains(&(next_hum.0 - hum.0)) && hum.1 == next_hum.1,
            "{hum:?} {next_hum:?}"
        );
        assert_eq!(run(&mut tunnel, false, 200), [(0, wave_of(SoundType::UIExitPortal))]);
        assert!(tunnel.scene(FIELD_OF_VIEW).is_none());
    }
}

#[test]
fn the_view_closes_in_for_a_second_at_each_end_and_rolls_about_the_eye() {
    let mut tunnel = PortalTunnel::new(sandbox_blocks().assets().clone());
    assert_eq!(tunnel.field_of_view(FIELD_OF_VIEW), FIELD_OF_VIEW);
    for is_in_portal_space in [true, false] {
        let widths = [1, 20, 21].map(|frames| {
            run(&mut tunnel, is_in_portal_space, frames);
            tunnel.field_of_view(FIELD_OF_VIEW).round()
        });
        assert_eq!(widths, [150.0, 90.0, FIELD_OF_VIEW]);
    }
    let ups = [1, 30, 30].map(|frames| {
        run(&mut tunnel, true, frames);
        let scene = tunnel.scene(FIELD_OF_VIEW).unwrap();
        let frame = scene.objects[0].position.frame;
        assert!(frame.to_local(scene.camera.eye).abs_diff_eq(Vec3::new(0.24, -2.7, 0.88), 1e-4));
        assert!((frame.orientation * Vec3::Y).abs_diff_eq(scene.camera.target - scene.camera.eye, 1e-4));
        frame.orientation * Vec3::Z
    });
    assert!(ups[0].abs_diff_eq(Vec3::Z, 1e-4) && ups[0].distance(ups[1]) > 0.05 && ups[1].distance(ups[2]) > 0.05);
}

#[test]
fn the_tunnel_fills_the_picture_and_moves() {
    let assets = sandbox_blocks().assets().clone();
    let mut renderer =
        Renderer::new(&Gpu::headless().unwrap(), assets.clone(), Renderer::IMAGE_FORMAT, Quality::FULL).unwrap();
    let mut tunnel = PortalTunnel::new(assets);
    let pictures = [1, 50].map(|frames| {
        run(&mut tunnel, true, frames);
        renderer.capture(&tunnel.scene(FIELD_OF_VIEW).unwrap(), [160, 90]).unwrap()
    });
    let is_violet = |pixel: &image::Rgba<u8>| pixel[2] > pixel[1].saturating_add(25) && pixel[0] > pixel[1];
    assert!(pictures.iter().all(|picture| picture.pixels().all(is_violet)) && pictures[0] != pictures[1]);
}

#[test]
fn the_interfaces_table_is_the_one_that_the_enum_maps_name_and_without_them_there_is_no_tunnel() {
    const OTHER_TABLE: u32 = 0x2000_0F00;
    let mut table = SoundTable { id: DataId(OTHER_TABLE), ..original(0x2000_004B) };
    table.sounds =
        [(SoundType::UIBell, table.sounds.get(SoundType::UIEnterPortal).unwrap().clone())].into_iter().collect();
    let ui_assets = *original::<EnumIDMap>(MASTER_MAP).client_enum_to_id.get(7).unwrap();
    let patch = Patch::default().put(OTHER_TABLE, table).change(ui_assets.typed::<EnumIDMap>(), |map| {
        map.client_enum_to_id = [(0x1000_0003, DataId(OTHER_TABLE))].into_iter().collect()
    });
    let mut sounds = InterfaceSounds::new(patch.blocks().assets());
    let waves = [SoundType::UIBell, SoundType::UIRoar].map(|sound_type| Some(sounds.choose(sound_type)?.wave));
    assert_eq!(waves, [Some(wave_of(SoundType::UIEnterPortal)), None]);

    let assets = Patch::default().without(DatKind::Portal, DataId(MASTER_MAP)).blocks().assets().clone();
    assert!(InterfaceSounds::new(&assets).choose(SoundType::UIBell).is_none());
    let mut tunnel = PortalTunnel::new(assets);
    assert!(run(&mut tunnel, true, 5).is_empty() && tunnel.scene(FIELD_OF_VIEW).is_none());
    assert_eq!(tunnel.field_of_view(FIELD_OF_VIEW), FIELD_OF_VIEW);
}
