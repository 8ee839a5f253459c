//! Views, and what is loaded for them.

use super::*;
use acdream_engine::render::{Abilities, View};
use acdream_engine::wire::Blob;

fn street() -> Camera {
    camera(OUTSIDE, [84.0, 0.0, 95.3], [84.0, 4.0, 95.3])
}

/// One frame of the main view, which does not wait for anything to load.
fn frame(studio: &mut Studio, scene: &Scene<'_>) -> RgbaImage {
    GPU.picture(Renderer::IMAGE_FORMAT, SIZE, |target, encoder| studio.renderer.draw(scene, target, encoder)).unwrap()
}

#[test]
fn a_lone_figure_and_the_world_are_drawn_in_one_submission_and_the_world_stays_loaded() {
    let mut studio = cards();
    let world = studio.still(street(), &[]);
    let card = [studio.object(0x0100_0F03, Position { cell: CellId(1), frame: Frame::at(Vec3::Y) }, 50.0)];
    let far_away = Camera { cell: CellId(1), ..camera(1, [0.0; 3], [0.0, 1.0, 0.0]) };
    let alone = Scene { extent: Extent::Objects, ..Scene::around(far_away, &card) };
    assert_eq!(color_at(&studio.renderer.capture(&alone, SIZE).unwrap(), &far_away, [0.0, 1.0, 0.0]), RED);

    let both = GPU.picture(Renderer::IMAGE_FORMAT, SIZE, |target, encoder| {
        let other = GPU.device.create_texture(&Gpu::describe_texture(SIZE, target.format(), target.usage()));
        studio.renderer.draw(&Scene::around(street(), &[]), target, encoder);
        studio.renderer.draw_view(&mut View::default(), &alone, &other, encoder);
    });
    assert!(both.unwrap() == world && studio.renderer.counts().missing == 0);
}

#[test]
fn a_figure_keeps_its_old_look_while_a_new_one_loads_and_an_equal_look_is_no_new_one() {
    let mut studio = Studio::new();
    let plain = [studio.object(HUMAN, at(OUTSIDE, [84.0, 4.0, 94.0]), 1.0)];
    let before = studio.still(street(), &plain);
    let sent_again = [dyed(&plain[0], ObjDesc::default())];
    assert!(frame(&mut studio, &Scene::around(street(), &sent_again)) == before);
    assert_eq!(studio.renderer.counts().missing, 0);

    let red = [dyed(&plain[0], ramps([(1, 40, 8)]))];
    assert!(frame(&mut studio, &Scene::around(street(), &red)) == before);
    assert_eq!(studio.renderer.counts().missing, 1);
    assert!(studio.still(street(), &red) != before);
}

#[test]
fn a_step_back_over_a_border_reloads_nothing() {
    let mut studio = Studio::new();
    let next_door = Camera { cell: acdream_engine::space::LandblockId(TOWN.0 + 1).cell(OUTSIDE), ..street() };
    let far_away = Camera { cell: acdream_engine::space::LandblockId(TOWN.0 + 5).cell(OUTSIDE), ..street() };
    let missing = [next_door, far_away].map(|elsewhere| {
        for camera in [street(), elsewhere] {
            studio.renderer.load(&Scene::around(camera, &[]));
        }
        studio.renderer.prepare(&Scene::around(street(), &[]), SIZE);
        studio.renderer.counts().missing
    });
    assert!(missing[0] == 0 && missing[1] > 0, "{missing:?}");
}

/// Cards 0x01000F00 and on, each with a DXT1 texture of its own, whose red rises with its number.
fn compressed_cards(count: u32) -> Arc<CollisionBlocks> {
    let add = |patch: Patch, number: u32| {
        let red = ((number % 32) << 11) as u16;
        let block = [red.to_le_bytes(), [0; 2], [0; 2], [0; 2]].concat();
        let source_data = Blob(block.repeat(32 * 32));
        let image =
            RenderSurface { width: 128, height: 128, format: PixelFormat::Dxt1, source_data, ..Default::default() };
        with_card(patch, number, SurfaceFlags::IMAGE, image)
    };
    (0..count).fold(Patch::default(), add).blocks()
}

#[test]
fn a_page_grows_and_compressed_textures_stay_so_and_a_device_that_can_do_neither_draws_the_same() {
    const COUNT: u32 = 80;
    let blocks = compressed_cards(COUNT);
    let place = |number: u32| Vec3::new(82.2 + 0.4 * (number % 10) as f32, 5.0, 93.9 + 0.4 * (number / 10) as f32);
    let [able, plain] = [GPU.abilities, Abilities::NONE].map(|abilities| {
        let mut gpu = GPU.clone();
        gpu.abilities = abilities;
        let mut studio = Studio::on(&gpu, blocks.clone(), Quality::RETAIL);
        let cards: Vec<_> = (0..COUNT)
            .map(|number| studio.object(0x0100_0F00 + number, at(OUTSIDE, place(number).into()), 1.5))
            .collect();
        let scene = |count: usize| Scene { extent: Extent::Objects, ..Scene::around(street(), &cards[..count]) };
        // The first ones are on the device before their page has to grow.
        studio.renderer.load(&scene(10));
        studio.renderer.load(&scene(cards.len()));
        let picture = frame(&mut studio, &scene(cards.len()));
        for number in 0..COUNT {
            let [red, green, _] = color_at(&picture, &street(), place(number));
            assert!((red - (number % 32 * 255 / 31) as i32).abs() <= 1 && green == 0, "card {number} has {red}");
        }
        (studio.renderer.counts().draw_calls, studio.renderer.texture_bytes())
    });
    assert!(GPU.abilities.can_multi_draw && GPU.abilities.can_keep_compressed, "any Vulkan driver has these");
    assert!(able.0 == 1 && plain.0 == COUNT as usize && able.1 * 4 < plain.1, "{able:?} {plain:?}");
}

#[test]
fn a_lowered_quality_takes_less_memory() {
    let bytes = |quality| {
        let mut studio = Studio::on(&GPU, sandbox_blocks(), quality);
        studio.still(street(), &[]);
        studio.renderer.texture_bytes()
    };
    let least = std::iter::successors(Some(Quality::SOFTWARE), |quality| quality.lowered()).last().unwrap();
    assert!(bytes(least) * 10 < bytes(Quality::SOFTWARE));
}

#[test]
fn a_lost_device_is_an_error_and_no_panic() {
    let gpu = Gpu::headless().unwrap();
    let mut studio = Studio::on(&gpu, sandbox_blocks(), Quality::SOFTWARE);
    studio.still(street(), &[]);
    gpu.device.destroy();
    let elsewhere = camera(INN, [87.5, 37.0, 96.2], [87.5, 30.0, 95.0]);
    assert!(studio.renderer.capture(&Scene::around(elsewhere, &[]), SIZE).is_err());
    assert!(gpu.check().is_err());
}
