mod light;
mod loading;
mod rooms;
mod surfaces;

use acdream_engine::dat::records::*;
use acdream_engine::dat::{DataId, Id};
use acdream_engine::effect_system::EffectSystem;
use acdream_engine::game::{Command, Event, TICK};
use acdream_engine::physics::CollisionBlocks;
use acdream_engine::render::{Camera, Extent, Gpu, Quality, Radii, Renderer, Scene};
use acdream_engine::sandbox::TOWN;
use acdream_engine::space::{CellId, Frame, Guid, Position};
use acdream_engine::world::{ModelAppearance, RenderObject, RenderSnapshot};
use acdream_tests::patch::{Patch, original};
use acdream_tests::simulation::{Simulation, sandbox_blocks};
use glam::{Vec2, Vec3};
use image::RgbaImage;
use std::sync::{Arc, LazyLock};

const SIZE: [u32; 2] = [480, 270];
const ASPECT: f32 = 16.0 / 9.0;
const HUMAN: u32 = 0x0200_0001;
const OUTSIDE: u16 = 0x19;
const INN: u16 = 0x100;

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().unwrap());

struct Studio {
    blocks: Arc<CollisionBlocks>,
    renderer: Renderer,
    effects: EffectSystem,
}

fn at(cell: u16, point: [f32; 3]) -> Position {
    Position { cell: TOWN.cell(cell), frame: Frame::at(point.into()) }
}

fn camera(cell: u16, eye: [f32; 3], target: [f32; 3]) -> Camera {
    Camera::new(&at(cell, eye), target.into())
}

fn color_at(picture: &RgbaImage, camera: &Camera, point: impl Into<Vec3>) -> [i32; 3] {
    let clip = camera.view_projection(ASPECT).project_point3(point.into());
    let pixel =
        picture[(((clip.x + 1.0) / 2.0 * SIZE[0] as f32) as u32, ((1.0 - clip.y) / 2.0 * SIZE[1] as f32) as u32)];
    [0, 1, 2].map(|channel| pixel[channel].into())
}

fn brightness(color: [i32; 3]) -> i32 {
    color.iter().sum()
}

fn is_grass([red, green, blue]: [i32; 3]) -> bool {
    green > red + 10 && green > blue + 20
}

impl Studio {
    fn of(blocks: Arc<CollisionBlocks>) -> Self {
        Self::on(&GPU, blocks, Quality::RETAIL.reaching(Some(Radii { near: 1, far: 3 })))
    }

    fn on(gpu: &Gpu, blocks: Arc<CollisionBlocks>, quality: Quality) -> Self {
        let renderer = Renderer::new(gpu, blocks.assets().clone(), Renderer::IMAGE_FORMAT, quality).unwrap();
        Self { effects: EffectSystem::new(blocks.assets().clone()), blocks, renderer }
    }

    fn new() -> Self {
        Self::of(sandbox_blocks())
    }

    fn object(&self, model: u32, position: Position, scale: f32) -> RenderObject {
        RenderObject { scale, ..RenderObject::standing(self.blocks.assets().model(DataId(model)).unwrap(), position) }
    }

    fn still(&mut self, camera: Camera, objects: &[RenderObject]) -> RgbaImage {
        self.renderer.capture(&Scene::around(camera, objects), SIZE).unwrap()
    }

    fn run(&mut self, snapshot: &RenderSnapshot, camera: Camera, ticks: u32) -> &mut Self {
        self.renderer.load(&Scene::around(camera, &snapshot.objects));
        for _ in 0..ticks {
            self.renderer.advance(&mut self.effects, snapshot, &camera, TICK.as_secs_f32());
        }
        self
    }

    fn shoot(&mut self, snapshot: &RenderSnapshot, camera: Camera) -> RgbaImage {
        self.renderer.capture(&Scene::of(camera, snapshot, &self.effects), SIZE).unwrap()
    }

    /// The picture, and the same with no effects. `ACDREAM_PICTURES` names a folder to keep the first in.
    fn with_and_without(&mut self, name: &str, snapshot: &RenderSnapshot, camera: Camera) -> [RgbaImage; 2] {
        let with = self.shoot(snapshot, camera);
        for folder in std::env::var_os("ACDREAM_PICTURES").iter() {
            with.save(std::path::Path::new(folder).join(name).with_extension("png")).unwrap();
        }
        self.effects = EffectSystem::new(self.blocks.assets().clone());
        self.effects.advance(&RenderSnapshot { objects: Vec::new(), ..snapshot.clone() }, &camera.position(), 0.0);
        [with, self.shoot(snapshot, camera)]
    }

    fn specks_of(&self, is_wanted: impl Fn(u64) -> bool) -> Vec<Vec<Vec3>> {
        self.effects
            .effects()
            .emitters()
            .filter(|(id, _)| is_wanted(id.0))
            .map(|(_, emitter)| emitter.particle_states().map(|particle| particle.point).collect())
            .collect()
    }
}

fn town(day: u32, hour: f64) -> RenderSnapshot {
    let mut world = Simulation::new(None);
    let player = world.join("ash");
    let time = sandbox_blocks().assets().region().unwrap().game_time.server_time(day, hour);
    RenderSnapshot { time, ..world.players[player].game.render_snapshot().unwrap() }
}

/// The share of some points at which the first picture is clearly other than the second.
fn share_changed([with, without]: &[RgbaImage; 2], camera: &Camera, points: &[Vec3]) -> f32 {
    let differs = |point: &&Vec3| {
        (0..3).any(|channel: usize| {
            (color_at(with, camera, **point)[channel] - color_at(without, camera, **point)[channel]).abs() > 8
        })
    };
    points.iter().filter(differs).count() as f32 / points.len() as f32
}

#[test]
fn the_portals_ten_emitters_rise_through_the_arch_with_none_buried() {
    let snapshot = town(0, 17.9);
    let camera = camera(0x22, [103.6, 26.5, 95.8], [106.0, 33.0, 96.0]);
    let mut studio = Studio::new();
    let emitters = studio.run(&snapshot, camera, 150).specks_of(|id| id == 0x7A9B_4002);
    let arch = Frame::facing([106.0, 33.0, 94.0].into(), 20.0);
    assert_eq!(emitters.len(), 10);
    for (index, particle_states) in emitters.iter().enumerate() {
        let local = particle_states.iter().map(|point| arch.to_local(*point));
        assert!(
            local.clone().all(|point| point.z > 0.0 && (point.x - (0.28 * index as f32 - 1.26)).abs() < 0.3)
                && local.clone().any(|point| point.z > 2.0)
        );
    }
    let pictures = studio.with_and_without("portal", &snapshot, camera);
    for particle_states in emitters.iter() {
        assert!(share_changed(&pictures, &camera, particle_states) > 0.5);
    }
}

#[test]
fn a_fire_burns_in_the_inns_hearth_and_lights_the_room() {
    let snapshot = town(0, 23.0);
    let camera = camera(INN, [85.6, 33.4, 95.4], [89.4, 35.0, 95.1]);
    let mut studio = Studio::new();
    studio.run(&snapshot, camera, 90);
    let [with, without] = studio.with_and_without("hearth", &snapshot, camera);
    let [red, _, blue] = color_at(&with, &camera, [89.3, 35.0, 94.55]);
    let cold = color_at(&without, &camera, [89.3, 35.0, 94.55]);
    assert!(red > 230 && red > blue + 30 && red > cold[0] + 100, "{red} {blue} {cold:?}");
    let wall = color_at(&with, &camera, [89.7, 36.4, 96.5]);
    assert!(wall[0] > wall[2] + 30, "{wall:?}");
}

#[test]
fn smoke_rises_from_a_cottages_chimney() {
    let snapshot = town(0, 16.0);
    let camera = camera(0x11, [71.0, 17.0, 98.0], [65.0, 34.0, 101.5]);
    let mut studio = Studio::new();
    let smoke = studio.run(&snapshot, camera, 240).specks_of(|id| id >> 40 == 2).remove(0);
    assert!(
        smoke.iter().all(|point| point.z > 102.0 && point.truncate().distance(Vec2::new(65.6, 34.3)) < 7.0)
            && smoke.iter().any(|point| point.z > 105.0)
    );
    assert!(share_changed(&studio.with_and_without("chimney", &snapshot, camera), &camera, &smoke) > 0.5);
}

#[test]
fn a_spell_trails_sparks_from_the_moving_hands() {
    let mut world = Simulation::new(None);
    let mut studio = Studio::new();
    let player = world.join("ash");
    let camera = camera(OUTSIDE, [84.9, 10.2, 95.5], [84.0, 7.1, 95.3]);
    let mut snapshot = town(0, 17.3);
    for command in [Command::SetCues(true), Command::Say("@cast".into())] {
        world.command(player, command);
    }
    for _ in 0..27 {
        world.step();
        snapshot = RenderSnapshot { time: snapshot.time, ..world.players[player].game.render_snapshot().unwrap() };
        for event in world.players[player].events.drain(..) {
            if let Event::Cue(guid, cue) = event {
                studio.effects.cue(guid, cue);
            }
        }
        studio.run(&snapshot, camera, 1);
    }
    let hands = studio.specks_of(|id| id == u64::from(snapshot.player.0));
    let caster = snapshot.object(snapshot.player).unwrap();
    assert_eq!(hands.len(), 2);
    for (trail, part) in hands.iter().zip([4, 6]) {
        let hand = caster
            .model
            .as_ref()
            .unwrap()
            .anchor(&caster.position.frame, 1.0, &caster.pose, part)
            .to_global(Vec3::Z * -0.34);
        assert!(
            hand.z > 95.6
                && trail.iter().any(|point| point.distance(hand) < 0.06)
                && trail.iter().any(|point| point.z < hand.z - 0.6)
        );
    }
    assert!(share_changed(&studio.with_and_without("spell", &snapshot, camera), &camera, &hands.concat()) > 0.7);
}

#[test]
fn the_sky_has_day_night_an_aurora_and_a_storm_with_lightning() {
    let camera = camera(0x1B, [96.0, 50.0, 110.0], [120.0, 250.0, 150.0]);
    let mut studio = Studio::new();
    let mut sky = |day, hour| studio.run(&town(day, hour), camera, 1).shoot(&town(day, hour), camera);
    let count = |picture: &RgbaImage, is_so: fn([i32; 3]) -> bool| {
        picture.pixels().take(480 * 150).filter(|pixel| is_so([0, 1, 2].map(|c| pixel[c].into()))).count()
    };
    let noon = sky(0, 12.0);
    let night = sky(2, 0.0);
    let aurora = sky(0, 0.0);
    let storm = sky(1, 12.0);
    let is_blue = |color: [i32; 3]| color[2] > color[0] + 60;
    let is_white = |color: [i32; 3]| color.iter().all(|level| *level > 190);
    assert!(count(&noon, is_blue) > 10_000 && count(&noon, is_white) > 2000, "blue sky and clouds");
    let is_star = |pair: &[image::Rgba<u8>]| i32::from(pair[1][0]) > i32::from(pair[0][0]) + 40;
    let stars = |picture: &RgbaImage| {
        picture.pixels().take(480 * 150).copied().collect::<Vec<_>>().windows(2).filter(|pair| is_star(pair)).count()
    };
    assert!(
        count(&night, |color| brightness(color) > 330) < 100 && stars(&night) > stars(&noon) + 20,
        "dark, with stars"
    );
    assert!(count(&aurora, is_grass) > 3000 && count(&night, is_grass) < 300);
    assert_eq!(count(&storm, is_blue), 0);
    let flash = studio.run(&town(1, 12.0), camera, 121).shoot(&town(1, 12.0), camera);
    assert!(count(&flash, is_white) > count(&storm, is_white) + 100);
}

#[test]
fn a_torch_lights_what_it_is_carried_past_but_only_indoors() {
    let mut snapshot = town(2, 0.0);
    let mut studio = Studio::new();
    let mut gain = |camera: Camera, torch: Position, wall: [f32; 3]| {
        let [with, without] = [1, 0].map(|torches| {
            snapshot.objects = vec![RenderObject { guid: Guid(9), ..studio.object(0x0200_0045, torch, 1.0) }; torches];
            brightness(color_at(&studio.run(&snapshot, camera, 1).shoot(&snapshot, camera), &camera, wall))
        });
        with - without
    };
    let inside = camera(INN, [85.0, 36.0, 95.8], [83.0, 30.3, 95.8]);
    assert!(gain(inside, at(INN, [84.5, 32.0, 95.5]), [83.0, 30.3, 95.8]) > 40);
    let outside = camera(OUTSIDE, [80.0, 22.0, 96.0], [80.0, 30.0, 96.0]);
    assert_eq!(gain(outside, at(0x1A, [76.5, 28.0, 96.0]), [76.6, 30.0, 95.2]), 0);
}

/// A square card that faces south, with the surface of its own number.
fn card_mesh(number: u32) -> GfxObj {
    let surfaces = vec![Id::new(0x0800_0F00 + number)];
    GfxObj { id: DataId(0x0100_0F00 + number), surfaces, did_degrade: None, ..original(0x0100_001E) }
}

/// Adds a card that shows an image by its own light.
fn with_card(patch: Patch, number: u32, r#type: SurfaceFlags, image: RenderSurface) -> Patch {
    let [image_id, texture_id] = [0x0600_0F00, 0x0500_0F00].map(|first| first + number);
    let textures = vec![Id::new(image_id)];
    let orig_texture_id = Some(Id::new(texture_id));
    let surface =
        Surface { r#type, orig_texture_id, orig_palette_id: Some(Id::NONE), luminosity: 1.0, ..Surface::default() };
    patch
        .put(image_id, RenderSurface { id: DataId(image_id), ..image })
        .put(
            texture_id,
            SurfaceTexture { id: DataId(texture_id), data_category: 0, r#type: TextureType::Flat, textures },
        )
        .put(0x0800_0F00 + number, surface)
        .put(0x0100_0F00 + number, card_mesh(number))
}

/// Square cards that face south, each of one colour: 0 is red and 1 blue, both half clear; 2 is green and additive;
/// and 3 is red, solid, and has no UV indices.
fn cards() -> Studio {
    let translucent = SurfaceFlags::SOLID | SurfaceFlags::TRANSLUCENT;
    let kinds = [
        (0xFF0000, translucent),
        (0x0000FF, translucent),
        (0x008000, SurfaceFlags::SOLID | SurfaceFlags::ADDITIVE),
        (0xFF0000, SurfaceFlags::SOLID),
    ];
    let patch = (0..).zip(kinds).fold(Patch::default(), |patch, (number, (color, r#type))| {
        let surface = Surface {
            r#type,
            color_value: Some(Color(color)),
            translucency: if r#type == translucent { 0.5 } else { 0.0 },
            luminosity: 1.0,
            ..Surface::default()
        };
        let mut card = card_mesh(number);
        let bare = |(id, polygon): &(u16, Polygon)| {
            (*id, Polygon { stippling: Stippling::NO_POS_UVS, pos_uv_indices: None, ..polygon.clone() })
        };
        card.polygons = card.polygons.map(|all| if number == 3 { all.iter().map(bare).collect() } else { all });
        patch.put(0x0800_0F00 + number, surface).put(0x0100_0F00 + number, card)
    });
    Studio::of(patch.blocks())
}

const RED: [i32; 3] = [255, 0, 0];

#[test]
fn what_is_seen_through_is_blended_from_far_to_near_and_stippling_4_is_drawn() {
    let mut studio = cards();
    let camera = camera(OUTSIDE, [84.0, 0.0, 96.0], [84.0, 9.0, 96.0]);
    let mut through = |stack: &[(u32, f32)]| {
        let objects: Vec<_> = stack
            .iter()
            .map(|(card, y)| studio.object(0x0100_0F00 + card, at(OUTSIDE, [84.0, *y, 96.0]), 9.0))
            .collect();
        color_at(&studio.still(camera, &objects), &camera, [84.0, 9.0, 96.0]).map(|level| (level + 16) / 32)
    };
    assert_eq!(through(&[(3, 9.0)]), [8, 0, 0]);
    assert_eq!(
        [through(&[(0, 5.0), (1, 6.0), (3, 9.0)]), through(&[(0, 6.0), (1, 5.0), (3, 9.0)])],
        [[6, 0, 2], [4, 0, 4]]
    );
    assert_eq!(
        [through(&[(2, 5.0), (1, 6.0), (3, 9.0)]), through(&[(2, 6.0), (1, 5.0), (3, 9.0)])],
        [[4, 4, 4], [4, 2, 4]]
    );
    assert_eq!(through(&[(1, 10.0), (3, 9.0)]), [8, 0, 0]);
}

#[test]
fn fog_is_linear_in_distance_and_additive_surfaces_escape_it() {
    let mut studio = cards();
    let camera = camera(OUTSIDE, [84.0, 0.0, 300.0], [84.0, 9.0, 300.0]);
    let mut at_distance = |cards: &[u32], y: f32| {
        let objects: Vec<_> = cards
            .iter()
            .map(|card| studio.object(0x0100_0F00 + card, at(OUTSIDE, [84.0, y - 3.0 + *card as f32, 300.0]), 60.0))
            .collect();
        color_at(&studio.still(camera, &objects), &camera, [84.0, y, 300.0])
    };
    // It runs from a tenth of the terrain's reach to all of it, and its blue is 232.
    for (metres, blue) in [(50.0, 0), (187.2, 58), (316.8, 116), (600.0, 232)] {
        assert!((at_distance(&[3], metres)[2] - blue).abs() <= 1);
    }
    let [glowing, plain] = [&[2, 3][..], &[3]].map(|cards| at_distance(cards, 187.2));
    assert_eq!([0, 1, 2].map(|channel| glowing[channel] - plain[channel]), [0, 128, 0]);
}

#[test]
fn rooms_and_the_landscape_are_seen_through_their_doors_and_only_so() {
    let mut studio = cards();
    let outside = camera(OUTSIDE, [87.5, 22.0, 95.5], [87.5, 30.0, 95.3]);
    let inside = camera(INN, [87.5, 37.0, 96.2], [87.5, 30.0, 95.0]);
    let in_the_inn = [studio.object(0x0100_0F03, at(INN, [87.5, 33.0, 95.3]), 14.0)];
    let picture = studio.still(outside, &in_the_inn);
    assert!(
        color_at(&picture, &outside, [87.5, 30.0, 95.3]) == RED
            && color_at(&picture, &outside, [86.2, 33.0, 95.3]) != RED
    );

    // This one belongs outdoors, and stands in the room without having come by a door.
    let mut intruder = studio.object(0x0100_0F03, at(0x1A, [85.0, 33.0, 95.3]), 5.0);
    intruder.position.frame = Frame::facing(intruder.position.frame.origin, 180.0);
    let picture = studio.still(inside, &[intruder]);
    assert!(
        is_grass(color_at(&picture, &inside, [87.5, 30.0, 94.7]))
            && picture.pixels().all(|pixel| pixel.0 != [255, 0, 0, 255])
    );
}

#[test]
fn the_terrain_does_not_run_through_a_sunken_room() {
    let sink = |patch: Patch, cell: u16| {
        patch.change(Id::<EnvCell>::new(TOWN.cell(cell).0), |room| room.position.origin.z -= 1.0)
    };
    let patch = [0x113, 0x114]
        .into_iter()
        .fold(Patch::default(), sink)
        .change(LandBlockInfo::id_of(TOWN), |town| town.buildings[5].frame.origin.z -= 1.0);
    let mut studio = Studio::of(patch.blocks());
    for camera in [
        camera(0x24, [101.0, 84.0, 95.6], [108.0, 84.0, 94.0]),
        camera(0x113, [105.6, 84.0, 95.2], [108.0, 84.0, 94.0]),
    ] {
        let [red, green, _] = color_at(&studio.still(camera, &[]), &camera, [107.5, 84.0, 94.0]);
        assert!(red > green, "planks or plaster, and no grass");
    }
}

#[test]
fn a_large_object_shows_when_its_origin_is_off_screen_or_in_a_room_that_is_not_seen() {
    let mut studio = cards();
    let outdoors = camera(OUTSIDE, [84.0, 0.0, 96.0], [84.0, 9.0, 96.0]);
    let aside = [studio.object(0x0100_0F03, at(0x21, [104.0, 9.0, 96.0]), 200.0)];
    assert_eq!(color_at(&studio.still(outdoors, &aside), &outdoors, [84.0, 9.0, 96.0]), RED);
    let indoors = camera(INN, [85.0, 31.0, 95.8], [87.0, 36.0, 95.8]);
    let next_door = [studio.object(0x0100_0F03, at(0x102, [78.0, 36.0, 95.5]), 80.0)];
    assert_eq!(color_at(&studio.still(indoors, &next_door), &indoors, [87.0, 36.0, 95.8]), RED);
}

fn dyed(object: &RenderObject, changes: ObjDesc) -> RenderObject {
    RenderObject { look: Arc::new(ModelAppearance { model: object.look.model, changes }), ..object.clone() }
}

fn ramps(ranges: impl IntoIterator<Item = (u32, u8, u8)>) -> ObjDesc {
    let sub_palettes = ranges
        .into_iter()
        .map(|(palette, offset, num_colors)| SubPalette { sub_id: Id::new(0x0400_0001 + palette), offset, num_colors })
        .collect();
    ObjDesc { palette_id: Some(Id::new(0x0400_0001)), sub_palettes, ..ObjDesc::default() }
}

#[test]
fn a_dye_or_a_swap_changes_one_object_and_not_those_that_share_its_model() {
    let mut studio = cards();
    let camera = camera(OUTSIDE, [84.0, 0.0, 95.3], [84.0, 4.0, 95.3]);
    let [left, middle, right] = [83.0, 84.0, 85.0].map(|x| studio.object(HUMAN, at(OUTSIDE, [x, 4.0, 94.0]), 1.0));
    let swap = |part_index, id| PartChange { part_index, part_id: Id::new(id) };
    let swaps = ObjDesc {
        anim_part_changes: vec![
            swap(1, 0x0100_0F01),
            swap(99, 0x0100_0F01),
            swap(1, 0x0100_0F03),
            swap(1, 0x0100_0000),
        ],
        ..ObjDesc::default()
    };
    let picture = studio.still(camera, &[dyed(&left, ramps([(1, 40, 8)])), middle, dyed(&right, swaps)]);
    let [red_shirt, blue_shirt] = [83.0, 84.0].map(|x| color_at(&picture, &camera, [x, 4.0, 95.3]));
    assert!(red_shirt[0] > 2 * red_shirt[2] && blue_shirt[2] > 2 * blue_shirt[0]);
    assert_eq!(color_at(&picture, &camera, [85.0, 4.0, 95.13]), RED);
}

#[test]
fn memory_levels_off_as_10_000_dyed_creatures_come_and_go() {
    let mut studio = Studio::new();
    let camera = Camera { cell: CellId(1), ..camera(1, [0.0, -2.0, 0.0], [0.0; 3]) };
    let thigh =
        studio.object(original::<Setup>(HUMAN).parts[7].0, Position { cell: CellId(1), ..Position::default() }, 1.0);
    let colours = |number: u32| ramps((0..6).map(|digit| (number / 6_u32.pow(digit) % 6, 26 + digit as u8, 1)));
    let mut peaks = [0; 2];
    for wave in 0..2000 {
        let objects: Vec<_> = (0..5).map(|index| dyed(&thigh, colours(wave * 5 + index))).collect();
        studio.renderer.load(&Scene { extent: Extent::Objects, ..Scene::around(camera, &objects) });
        peaks[wave as usize / 1000] = peaks[wave as usize / 1000].max(studio.renderer.texture_bytes());
    }
    // Keeping them all would take 870 MB.
    assert!(peaks[0] > 0 && peaks[1] <= peaks[0] && peaks[0] < 40 << 20, "{peaks:?}");
}

#[test]
fn a_picture_may_be_as_small_as_one_pixel() {
    let snapshot = town(1, 12.0);
    let mut studio = Studio::new();
    for (camera, size) in [
        (camera(INN, [87.5, 37.0, 96.0], [87.5, 30.0, 95.0]), [1, 1]),
        (camera(OUTSIDE, [84.0, 0.0, 96.0], [84.0, 9.0, 96.0]), [1, 300]),
    ] {
        studio.run(&snapshot, camera, 5);
        assert_eq!(
            studio.renderer.capture(&Scene::of(camera, &snapshot, &studio.effects), size).unwrap().dimensions(),
            size.into()
        );
    }
}

#[test]
fn a_click_picks_the_nearest_object_and_never_the_player() {
    let snapshot = town(0, 12.0);
    let picked = |eye, target| {
        let camera = camera(OUTSIDE, eye, target);
        snapshot
            .pick(&camera.position(), camera.ray(ASPECT, Vec2::splat(0.5)))
            .map(|(object, _)| object.name.to_string())
    };
    assert_eq!(picked([83.9, 0.0, 95.3], [84.6, 38.7, 95.3]).as_deref(), Some("Innkeeper"));
    assert_eq!(picked([90.0, 84.9, 94.4], [110.5, 85.0, 94.4]).as_deref(), Some("Chest"));
    assert_eq!(picked([90.0, 83.0, 94.4], [110.5, 85.0, 94.4]).as_deref(), Some("Door"));
    assert_eq!(picked([84.0, 0.0, 95.3], [84.0, 9.0, 99.0]), None);
    let camera = camera(OUTSIDE, [0.0; 3], [0.0, 1.0, 0.0]);
    assert!(
        camera.ray(1.0, Vec2::new(1.0, 0.5)).abs_diff_eq(Vec2::from_angle(62.5_f32.to_radians()).extend(0.0), 1e-4)
    );
}

#[test]
fn a_static_with_an_animation_moves() {
    let snapshot = town(0, 12.0);
    let camera = camera(0x1A, [78.0, 32.0, 103.2], [78.0, 35.0, 103.2]);
    let mut studio = Studio::new();
    let [before, after] = [45, 90].map(|ticks| studio.run(&snapshot, camera, ticks).shoot(&snapshot, camera));
    let flag = |picture: &RgbaImage| {
        picture.pixels().map(|pixel| pixel[0] > pixel[1].saturating_mul(2) && pixel[0] > pixel[2]).collect::<Vec<_>>()
    };
    assert!(flag(&before).iter().zip(flag(&after)).filter(|(before, after)| **before != *after).count() > 300);
}

#[test]
fn hooks_fade_hide_and_replace_what_is_drawn() {
    use acdream_engine::effects::Cue;
    let mut studio = cards();
    let camera = camera(OUTSIDE, [84.0, 0.0, 96.0], [84.0, 9.0, 96.0]);
    let objects = [(1, 3, 9.0), (2, 3, 8.0)].map(|(guid, card, y)| RenderObject {
        guid: Guid(guid),
        ..studio.object(0x0100_0F00 + card, at(OUTSIDE, [84.0, y, 96.0]), 9.0)
    });
    let snapshot = RenderSnapshot { objects: objects.into(), ..town(0, 12.0) };
    let mut after = |hook| {
        studio.effects.cue(Guid(2), Cue::Hook(hook));
        color_at(&studio.run(&snapshot, camera, 1).shoot(&snapshot, camera), &camera, [84.0, 9.0, 96.0])
            .map(|level| (level + 16) / 32)
    };
    assert_eq!(after(HookAction::ReplaceObject { part_index: 0, part_id: Id::new(0x0100_0F01) }), [4, 0, 4]);
    assert_eq!(after(HookAction::Transparent { ramp: Ramp { start: 0.5, end: 0.5, time: 0.0 } }), [6, 0, 2]);
    assert_eq!(after(HookAction::NoDraw { no_draw: true }), [8, 0, 0]);
}

#[test]
fn objects_alone_show_nothing_of_the_world_that_was_drawn_before() {
    let mut studio = Studio::new();
    let camera = camera(OUTSIDE, [84.0, 0.0, 95.3], [84.0, 4.0, 95.3]);
    let town = studio.still(camera, &[]);
    let alone = Scene { extent: Extent::Objects, ..Scene::around(camera, &[]) };
    let blank = studio.renderer.capture(&alone, SIZE).unwrap();
    assert!(blank.pixels().all(|pixel| *pixel == blank[(0, 0)]));
    assert!(studio.still(camera, &[]) == town);
}

#[test]
fn the_players_light_reaches_a_wall_five_metres_away() {
    let camera = camera(INN, [85.0, 36.0, 95.8], [83.0, 30.3, 95.8]);
    let mut studio = Studio::new();
    let snapshot = RenderSnapshot { objects: Vec::new(), ..town(2, 0.0) };
    studio.run(&snapshot, camera, 1);
    let [lit, unlit] = [Some(at(INN, [83.5, 35.0, 94.1])), None].map(|player| {
        let scene = Scene { player, ..Scene::of(camera, &snapshot, &studio.effects) };
        brightness(color_at(&studio.renderer.capture(&scene, SIZE).unwrap(), &camera, [83.0, 30.3, 95.8]))
    });
    // It adds 0.4 of the plaster's colour. With the square of the distance it would add 0.06.
    assert!(lit > unlit + 130, "{lit} {unlit}");
}
