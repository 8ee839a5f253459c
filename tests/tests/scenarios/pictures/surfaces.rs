//! How surfaces are blended, repeated, turned and overlaid.

use super::*;
use acdream_engine::effects::Cue;
use acdream_engine::wire::Blob;

const CARD: u32 = 0x0100_0F00;

fn facing_north() -> Camera {
    camera(OUTSIDE, [84.0, 0.0, 96.0], [84.0, 9.0, 96.0])
}

/// A row of pixels, given as red, green, blue and alpha.
fn row_of(pixels: &[[u8; 4]]) -> RenderSurface {
    let source_data = Blob(pixels.iter().flat_map(|&[red, green, blue, alpha]| [blue, green, red, alpha]).collect());
    RenderSurface {
        width: pixels.len() as u32,
        height: 1,
        format: PixelFormat::A8R8G8B8,
        source_data,
        ..Default::default()
    }
}

/// The colour at the middle of the picture, of cards at these distances before a black backdrop.
fn through(studio: &mut Studio, stack: &[(u32, f32)]) -> [i32; 3] {
    let objects: Vec<_> =
        stack.iter().map(|(card, y)| studio.object(CARD + card, at(OUTSIDE, [84.0, *y, 96.0]), 9.0)).collect();
    let scene = Scene { extent: Extent::Objects, backdrop: [0, 0, 0, 255], ..Scene::around(facing_north(), &objects) };
    color_at(&studio.renderer.capture(&scene, SIZE).unwrap(), &facing_north(), [84.0, 9.0, 96.0])
}

#[test]
fn a_clip_map_keeps_its_holes_when_it_blends_and_without_alpha_a_glow_adds_in_full() {
    let glow = SurfaceFlags::ADDITIVE | SurfaceFlags::ALPHA;
    let kinds = [
        (SurfaceFlags::IMAGE | glow, 51),
        (SurfaceFlags::IMAGE | SurfaceFlags::ADDITIVE, 51),
        (SurfaceFlags::CLIP_MAP | glow, 51),
        (SurfaceFlags::CLIP_MAP | glow, 204),
        (SurfaceFlags::CLIP_MAP | SurfaceFlags::ALPHA, 51),
        (SurfaceFlags::IMAGE | SurfaceFlags::INV_ALPHA, 51),
    ];
    let add = |patch, (number, (flags, alpha))| with_card(patch, number, flags, row_of(&[[0, 200, 0, alpha]]));
    let mut studio = Studio::of((0..).zip(kinds).fold(Patch::default(), add).blocks());
    assert_eq!([0, 1, 2, 3, 4, 5].map(|card| through(&mut studio, &[(card, 5.0)])[1]), [40, 200, 0, 160, 0, 160]);
}

#[test]
fn the_stippling_bits_say_whether_a_texture_repeats() {
    let red_then_blue = [[[255, 0, 0, 255]; 8], [[0, 0, 255, 255]; 8]].concat();
    let color = |stippling| {
        let mut card: GfxObj = card_mesh(0);
        // The middle of the card is a quarter of the way into the second repeat.
        let moved = |(id, vertex): &(u16, Vertex)| {
            (*id, Vertex { uvs: vertex.uvs.iter().map(|uv| Uv { u: uv.u + 0.75, ..*uv }).collect(), ..vertex.clone() })
        };
        card.vertex_array.vertices = card.vertex_array.vertices.iter().map(moved).collect();
        card.polygons = card
            .polygons
            .map(|all| all.iter().map(|(id, polygon)| (*id, Polygon { stippling, ..polygon.clone() })).collect());
        let patch = with_card(Patch::default(), 0, SurfaceFlags::IMAGE, row_of(&red_then_blue)).put(CARD, card);
        through(&mut Studio::of(patch.blocks()), &[(0, 5.0)])
    };
    assert_eq!([Stippling::POSITIVE, Stippling::empty()].map(color), [RED, [0, 0, 255]]);
}

fn red_card_that_turns(mode: DegradeMode) -> Patch {
    let degrades =
        vec![DetailLevel { id: Id::new(CARD), degrade_mode: mode, max_dist: 1000.0, ..DetailLevel::default() }];
    with_card(Patch::default(), 0, SurfaceFlags::IMAGE, row_of(&[[255, 0, 0, 255]]))
        .put(0x1100_0F00, GfxObjDegradeInfo { id: DataId(0x1100_0F00), degrades })
        .put(CARD, GfxObj { did_degrade: Some(Id::new(0x1100_0F00)), ..card_mesh(0) })
}

fn red_pixels(picture: &RgbaImage) -> usize {
    picture.pixels().filter(|pixel| pixel.0 == [255, 0, 0, 255]).count()
}

#[test]
fn a_card_turns_to_the_eye_about_the_axis_that_it_keeps() {
    // The card's own normal is -y. The eyes are to its south, east, and above it.
    let eyes = [[0.0, -3.0, 0.0], [3.0, 0.0, 0.0], [0.0, 0.0, 3.0]];
    let seen_from = |mode| {
        let mut studio = Studio::of(red_card_that_turns(mode).blocks());
        let card = [studio.object(CARD, at(OUTSIDE, [0.0; 3]), 3.0)];
        eyes.map(|eye| {
            let scene = Scene { extent: Extent::Objects, ..Scene::around(camera(OUTSIDE, eye, [0.0; 3]), &card) };
            red_pixels(&studio.renderer.capture(&scene, SIZE).unwrap()) > 500
        })
    };
    assert_eq!(seen_from(DegradeMode::Fixed), [true, false, false]);
    assert_eq!(seen_from(DegradeMode::Billboard), [true, true, true]);
    assert_eq!(seen_from(DegradeMode::KeepZ), [true, true, false]);
    // With x kept it is z that points away from the eye, so this card shows only its edge.
    assert_eq!(seen_from(DegradeMode::KeepX), [false; 3]);
}

#[test]
fn each_particle_of_an_emitter_around_the_camera_faces_the_eye() {
    let ring = ParticleEmitter {
        id: DataId(0x3200_0F00),
        particle_type: ParticleType::Still,
        hw_gfx_obj_id: Id::new(CARD),
        max_particles: 60,
        initial_particles: 60,
        lifespan: 100.0,
        offset_dir: Vec3::Z,
        min_offset: 4.0,
        max_offset: 4.0,
        start_scale: 1.0,
        final_scale: 1.0,
        ..ParticleEmitter::default()
    };
    let mut studio = Studio::of(red_card_that_turns(DegradeMode::Billboard).put(0x3200_0F00, ring).blocks());
    let middle = at(OUTSIDE, [84.0, 9.0, 120.0]);
    let owner = RenderObject { guid: Guid(1), is_drawn: false, ..studio.object(CARD, middle, 1.0) };
    let snapshot = RenderSnapshot { objects: vec![owner], ..town(0, 12.0) };
    let hook = EmitterHook {
        emitter_info_id: Id::new(0x3200_0F00),
        part_index: u32::MAX,
        offset: Frame::IDENTITY,
        emitter_id: 0,
    };
    studio.effects.cue(Guid(1), Cue::Hook(HookAction::CreateParticle(hook)));
    for toward in [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y] {
        let camera = Camera::new(
            &Position { frame: Frame::at(middle.frame.origin - Vec3::Y * 0.1), ..middle },
            middle.frame.origin + toward * 4.0,
        );
        assert!(red_pixels(&studio.run(&snapshot, camera, 1).shoot(&snapshot, camera)) > 500, "{toward}");
    }
}

#[test]
fn a_detail_texture_lies_over_shells_and_rooms_and_nothing_else() {
    // With no colour and half of its alpha, it halves what is under it.
    let patch = with_card(Patch::default(), 0, SurfaceFlags::IMAGE, row_of(&[[0, 0, 0, 128]]));
    let patch = patch.change(Region::ID, |region| {
        for kind in &mut region.terrain_info.land_surfaces.tex_merge.terrain_desc {
            kind.terrain_tex.detail_texture_id = Id::new(0x0500_0F00);
            kind.terrain_tex.detail_tex_tiling = 4;
        }
    });
    let blocks = patch.blocks();
    let outside = camera(OUTSIDE, [80.0, 22.0, 96.0], [80.0, 30.0, 95.0]);
    let inside = camera(INN, [85.0, 36.0, 95.8], [83.0, 30.3, 95.8]);
    let [with, without] = [true, false].map(|has_detail_textures| {
        let mut studio = Studio::on(&GPU, blocks.clone(), Quality { has_detail_textures, ..Quality::RETAIL });
        // The inn's outer wall, the ground, a crate, and a wall of its hall.
        let points = [
            (outside, [76.6, 30.0, 95.2]),
            (outside, [80.0, 27.0, 94.0]),
            (outside, [77.0, 28.9, 94.4]),
            (inside, [83.0, 30.3, 95.8]),
        ];
        points.map(|(camera, point)| brightness(color_at(&studio.still(camera, &[]), &camera, point)) as f32)
    });
    assert_eq!([0, 1, 2, 3].map(|index| (10.0 * with[index] / without[index]).round()), [5.0, 10.0, 10.0, 5.0]);
}
