//! Dyes, texture swaps and surfaces.

use acdream_engine::dat::records::*;
use acdream_engine::dat::{DataId, Id};
use acdream_engine::land::{Assets, Blend, Dyes, Paint, triangulate};
use acdream_engine::space::Frame;
use acdream_engine::wire::Blob;
use acdream_tests::patch::{Patch, original};
use acdream_tests::simulation::sandbox_blocks;
use glam::{Vec2, Vec3};
use std::sync::Arc;

const PALETTE: u32 = 0x0400_0F00;
const TEXTURE: u32 = 0x0500_0F00;

/// Palette n has red n, and green its index over 8. Texture n has two pixels, with the indices 8n and 2040.
fn assets() -> Arc<Assets> {
    let add = |patch: Patch, number: u32| {
        let colors = (0..2048).map(|index| Color(0xFF00_0000 | number << 16 | (index / 8) << 8)).collect();
        let id = 0x0600_0F00 + number;
        let source_data = Blob([8 * number as u16, 2040].into_iter().flat_map(u16::to_le_bytes).collect());
        let image = RenderSurface {
            id: DataId(id),
            width: 2,
            height: 1,
            format: PixelFormat::Index16,
            source_data,
            default_palette_id: Some(Id::new(PALETTE)),
            ..Default::default()
        };
        let texture = SurfaceTexture {
            id: DataId(TEXTURE + number),
            data_category: 0,
            r#type: TextureType::Flat,
            textures: vec![Id::new(id)],
        };
        patch
            .put(PALETTE + number, Palette { id: DataId(PALETTE + number), colors })
            .put(id, image)
            .put(TEXTURE + number, texture)
    };
    (0..4).fold(Patch::default(), add).blocks().assets().clone()
}

fn textured(flags: SurfaceFlags, texture: u32) -> Surface {
    Surface {
        r#type: flags,
        orig_texture_id: Some(Id::new(texture)),
        orig_palette_id: Some(Id::NONE),
        translucency: if flags.contains(SurfaceFlags::TRANSLUCENT) { 0.25 } else { 0.0 },
        ..Surface::default()
    }
}

fn pixels(assets: &Assets, changes: &ObjDesc) -> Vec<[u8; 2]> {
    Paint::of(assets, &textured(SurfaceFlags::IMAGE, TEXTURE + 1), &Dyes::of(changes, 0, || Some(Id::new(PALETTE))))
        .image
        .pixels()
        .map(|pixel| [pixel[0], pixel[1]])
        .collect()
}

#[test]
fn a_dye_is_copied_from_the_same_places_and_only_into_the_base_palette() {
    let assets = assets();
    let range = |number, offset, num_colors| SubPalette { sub_id: Id::new(PALETTE + number), offset, num_colors };
    let dyed = |base, sub_palettes| {
        pixels(&assets, &ObjDesc { palette_id: Some(Id::new(PALETTE + base)), sub_palettes, ..ObjDesc::default() })
    };
    assert_eq!(dyed(0, vec![range(2, 255, 1)]), [[0, 1], [2, 255]]);
    assert_eq!(dyed(0, vec![range(2, 0, 0), range(3, 1, 1)]), [[3, 1], [2, 255]], "a length of 0 is all");
    let plain = [[0, 1], [0, 255]];
    assert_eq!(dyed(0, vec![range(2, 1, 1), range(2, 255, 2)]), plain, "a bad range cancels all");
    assert_eq!(dyed(1, vec![range(2, 0, 0)]), plain);
    assert_eq!(pixels(&assets, &ObjDesc::default()), plain);
}

#[test]
fn a_dyed_part_takes_its_colours_on_every_texture_whatever_palette_that_names() {
    let assets = assets();
    let base = Some(Id::new(PALETTE + 1));
    let sub_palettes = vec![SubPalette { sub_id: Id::new(PALETTE + 2), offset: 255, num_colors: 1 }];
    let dyes = Dyes::of(&ObjDesc { palette_id: base, sub_palettes, ..ObjDesc::default() }, 0, || base);
    let image = Paint::of(&assets, &textured(SurfaceFlags::IMAGE, TEXTURE + 1), &dyes).image;
    assert_eq!(image.pixels().map(|pixel| pixel[0]).collect::<Vec<_>>(), [1, 2]);
    assert_eq!(assets.palette_of(original::<Setup>(0x0200_0001).parts[1]), Some(Id::new(0x0400_0001)));
}

#[test]
fn texture_swaps_name_a_part_and_the_original_and_do_not_chain() {
    let assets = assets();
    let swap = |part_index, old, new: u32| TextureChange {
        part_index,
        old_texture: Id::new(TEXTURE + old),
        new_texture: Id::new(new),
    };
    let shown = |texture_changes| pixels(&assets, &ObjDesc { texture_changes, ..ObjDesc::default() })[0][1];
    assert_eq!(shown(vec![swap(0, 1, TEXTURE + 2), swap(0, 2, TEXTURE + 3)]), 2);
    assert_eq!(shown(vec![swap(1, 1, TEXTURE + 2), swap(0, 1, 0x0500_0000)]), 1);
}

#[test]
fn a_surfaces_flags_choose_its_blend_opacity_and_cutoff() {
    let assets = assets();
    let image = SurfaceFlags::IMAGE;
    let paint = |flags, texture| Paint::of(&assets, &textured(flags, texture), &Dyes::default());
    let cases = [
        (image, Blend::Opaque, 1.0),
        (SurfaceFlags::CLIP_MAP, Blend::Cutout, 1.0),
        (image | SurfaceFlags::TRANSLUCENT, Blend::Alpha, 0.75),
        (SurfaceFlags::CLIP_MAP | SurfaceFlags::TRANSLUCENT | SurfaceFlags::ADDITIVE, Blend::Alpha, 0.75),
        (image | SurfaceFlags::ADDITIVE | SurfaceFlags::ALPHA | SurfaceFlags::TRANSLUCENT, Blend::Additive, 0.75),
        (image | SurfaceFlags::ADDITIVE, Blend::AdditiveInFull, 1.0),
        (image | SurfaceFlags::INV_ALPHA | SurfaceFlags::ALPHA, Blend::Alpha, 1.0),
        (image | SurfaceFlags::INV_ALPHA, Blend::InverseAlpha, 1.0),
        (SurfaceFlags::CLIP_MAP | SurfaceFlags::ALPHA, Blend::Cutout, 1.0),
    ];
    for (flags, blend, opacity) in cases {
        assert_eq!((paint(flags, TEXTURE).blend, paint(flags, TEXTURE).opacity), (blend, opacity))
    }
    assert_eq!(
        [TEXTURE, 0x0500_0012].map(|texture| (paint(SurfaceFlags::CLIP_MAP, texture).cutoff * 255.0).round()),
        [100.0, 200.0]
    );
    assert_eq!(
        [image, SurfaceFlags::CLIP_MAP].map(|flags| paint(flags, TEXTURE).image[(0, 0)][3]),
        [255, 0],
        "indices under 8 are holes"
    );
    let [plain, glowing] =
        [image, image | SurfaceFlags::ADDITIVE].map(|flags| paint(flags, 0x0500_0020).image[(8, 16)].0);
    assert!(
        plain == [255, 255, 255, plain[3]] && glowing == [plain[3]; 4] && plain[3] < 200,
        "an image of alpha alone"
    );
}

#[test]
fn translucency_counts_without_its_flag() {
    let surface = Surface { translucency: 0.75, ..textured(SurfaceFlags::IMAGE, TEXTURE) };
    let paint = Paint::of(&assets(), &surface, &Dyes::default());
    assert_eq!((paint.blend, paint.opacity), (Blend::Alpha, 0.25));
}

#[test]
fn black_is_no_hole_in_a_compressed_clip_map() {
    // The first colour is black and the second white, so code 3 is a hole. The first four pixels have the codes 0 to 3.
    let source_data = Blob(vec![0, 0, 0xFF, 0xFF, 0b1110_0100, 0, 0, 0]);
    let stored = RenderSurface { width: 4, height: 4, format: PixelFormat::Dxt1, source_data, ..Default::default() };
    let image = stored.decode(acdream_engine::dat::PixelOptions { clip_map: true, ..Default::default() }).unwrap();
    assert_eq!([image[(0, 0)].0, image[(3, 0)].0], [[0, 0, 0, 255], [0; 4]]);
}

#[test]
fn dyes_that_a_texture_does_not_use_leave_it_the_same_picture() {
    let assets = assets();
    let picture = |offset| {
        let sub_palettes = vec![SubPalette { sub_id: Id::new(PALETTE + 2), offset, num_colors: 1 }];
        let base = Some(Id::new(PALETTE));
        let dyes = Dyes::of(&ObjDesc { palette_id: base, sub_palettes, ..ObjDesc::default() }, 0, || base);
        Paint::describe(&assets, &textured(SurfaceFlags::IMAGE, TEXTURE + 1), &dyes).image
    };
    assert!(picture(40) == picture(80) && picture(40) != picture(1));
}

#[test]
fn a_texture_with_two_images_needs_no_high_resolution_dat() {
    assert_eq!(original::<SurfaceTexture>(0x0500_0023).textures.len(), 2);
    assert_eq!(
        Paint::load(sandbox_blocks().assets(), Id::new(0x0800_0023), &Dyes::default()).image.dimensions(),
        (256, 256)
    );
}

#[test]
fn a_polygon_has_the_sides_that_it_says() {
    let card: GfxObj = original(0x0100_001E);
    let sides = |sides_type| {
        let front = card.polygons.as_ref().unwrap().values().next().unwrap().clone();
        let sections = triangulate(
            &card.vertex_array,
            &[(9, Polygon { sides_type, neg_surface: 1, pos_uv_indices: None, ..front })].into_iter().collect(),
        );
        let facing = |section: &acdream_engine::land::Section, triangle: &[u32]| {
            let [a, b, c] = [0, 1, 2].map(|corner| section.vertices[triangle[corner] as usize]);
            assert!(
                (b.position - a.position).cross(c.position - a.position).dot(a.normal) > 0.0
                    && a.uv == Vec2::Y
                    && !section.is_tiled
            );
            (section.surface, a.normal.y)
        };
        sections
            .iter()
            .flat_map(|section| section.indices.chunks(3).step_by(2).map(|triangle| facing(section, triangle)))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [Sides::Single, Sides::Mirrored, Sides::Distinct].map(sides),
        [vec![(0, -1.0)], vec![(0, -1.0), (0, 1.0)], vec![(0, -1.0), (1, 1.0)]]
    );
}

#[test]
fn a_static_rests_and_a_live_object_takes_the_placement_that_it_was_sent() {
    let model = |placements: &[Placement]| {
        let pose = |placement: &Placement| {
            (
                *placement,
                Keyframe { frames: vec![Frame::facing(Vec3::Z * u32::from(*placement) as f32, 90.0)], hooks: vec![] },
            )
        };
        let parts = vec![Id::new(0x0100_0001)];
        let default_scale = Some(vec![Vec3::new(2.0, 1.0, 1.0)]);
        let setup = Setup {
            id: DataId(0x0200_0F00),
            parts,
            default_scale,
            placement_frames: placements.iter().map(pose).collect(),
            ..Setup::default()
        };
        Patch::default().put(0x0200_0F00, setup).blocks().assets().model(DataId(0x0200_0F00)).unwrap()
    };
    let held = Placement::RightHandCombat;
    let usual = Placement::Default;
    let resting = Placement::Resting;
    let heights = |all: &[Placement]| {
        [model(all).static_pose(), model(all).pose(Placement::from(3))]
            .map(|pose| pose.first().map(|frame| frame.origin.z))
    };
    assert_eq!(
        [
            heights(&[held, usual, resting]),
            heights(&[held, usual]),
            heights(&[held, resting]),
            heights(&[held]),
            heights(&[])
        ],
        [[Some(101.0), Some(0.0)], [Some(0.0); 2], [Some(101.0); 2], [Some(1.0); 2], [None; 2]]
    );
    let model = model(&[held]);
    let corner = model.part_transform(&Frame::IDENTITY, 3.0, model.pose(held), 0).matrix().transform_point3(Vec3::X);
    assert!(corner.abs_diff_eq(Vec3::new(0.0, -6.0, 3.0), 1e-5), "scaled, turned, moved, and scaled again: {corner}");
}

#[test]
fn an_editors_marker_has_nothing_to_draw_and_a_coarse_mesh_leads_to_its_close_up() {
    let blocks = sandbox_blocks();
    assert!(blocks.assets().detail_levels(&original(0x0100_0001)).is_empty());
    let oak: GfxObj = original(original::<Setup>(0x0200_0080).parts[0]);
    assert_eq!(
        blocks.assets().nearest_detail_level(&GfxObj { did_degrade: oak.did_degrade, ..original(0x0100_0080) }),
        Some(oak.id.typed())
    );
}
