//! A jointed human, with retail's ids and collision spheres, and a palette that can be dyed.

use super::animations;
use super::catalog::Catalog;
use super::detail_levels::ExtraMesh;
use super::noise::{blotches, clouds, hash};
use super::paints::{Paint, add_surface, image, rgb};
use super::poses::Pose;
use super::shape::Shape;
use crate::dat::Id;
use crate::dat::records::*;
use crate::physics::Mover;
use crate::space::{Frame, Sphere};
use glam::{IVec2, Quat, Vec2, Vec3};

pub(in crate::sandbox) const HUMAN: Id<Setup> = Id::new(0x0200_0001);
pub(super) const BASE_PALETTE: u32 = 0x0400_0001;
/// The palette that mail names. It is bright green, and is never seen, since the part that wears mail is dyed.
const STOCK_PALETTE: Id<Palette> = Id::new(0x0400_0010);
const STEEL: u32 = 0xA8B0BC;
pub(super) const HELMET: Id<GfxObj> = Id::new(0x0100_0002);
pub(super) const LONG_HAIR: Id<GfxObj> = Id::new(0x0100_0003);
const WOMANS_HIPS: Id<GfxObj> = Id::new(0x0100_0070);
const WOMANS_CHEST: Id<GfxObj> = Id::new(0x0100_0071);
const WOMANS_HEAD: Id<GfxObj> = Id::new(0x0100_0072);
pub(super) const HEAD: u8 = 2;
pub(super) const OUTFIT_COUNT: u32 = OUTFITS.len() as u32;
const RIGHT_FOREARM: i32 = 6;

/// The palette is made of ramps, each of one colour from dark to light.
const RAMP: usize = 64;

#[derive(Clone, Copy)]
pub(super) enum Ramp {
    // These three lie where retail's do.
    Skin = 0,
    Hair = 3,
    Eyes = 4,
    Shirt,
    Trousers,
    Leather,
    /// The same in every outfit.
    Steel,
}

impl Ramp {
    pub(super) fn range(self) -> ColorRange {
        ColorRange { offset: (self as usize * RAMP) as u32, num_colors: RAMP as u32 }
    }
}

/// The colours of skin, hair, shirt, trousers, leather and eyes in each palette. The first is the base.
const OUTFITS: [[u32; 6]; 6] = [
    [0xE8B892, 0x6B4424, 0x3F6FB0, 0x7A6A50, 0x6A4526, 0x4A7CC0],
    [0xC48E62, 0x241C18, 0xB5402F, 0x4A4A52, 0x6A4526, 0x6A4020],
    [0xF2CBA8, 0xC99A4A, 0x4C8A4A, 0x5E452E, 0x6A4526, 0x4C9450],
    [0x8C5E3E, 0x1C1714, 0xD2A83C, 0x3A4A66, 0x6A4526, 0xFFFFFF],
    [0xDDA980, 0x9A4420, 0x7C4C9C, 0x8C8468, 0x6A4526, 0xFFFFFF],
    [0xE8B892, 0xB8B4AC, 0xDAD2BC, 0x553A34, 0x6A4526, 0xFFFFFF],
];

/// A look of its own for each number.
pub(in crate::sandbox) fn dyes(number: u32) -> ObjDesc {
    let dye = |(seed, ramp): (i32, Ramp)| {
        let outfit = hash(IVec2::new(number.cast_signed(), seed), 11) * OUTFITS.len() as f32;
        SubPalette {
            sub_id: Id::new(BASE_PALETTE + outfit as u32),
            offset: (ramp as usize * RAMP / 8) as u8,
            num_colors: (RAMP / 8) as u8,
        }
    };
    let sub_palettes = (0..).zip([Ramp::Skin, Ramp::Hair, Ramp::Shirt, Ramp::Trousers]).map(dye).collect();
    ObjDesc { palette_id: Some(Id::new(BASE_PALETTE)), sub_palettes, ..ObjDesc::default() }
}

pub(in crate::sandbox) fn helmet() -> PartChange {
    PartChange { part_index: HEAD, part_id: HELMET }
}

/// Swaps the hips, the chest and the head for a woman's.
pub(in crate::sandbox) fn woman(looks: ObjDesc) -> ObjDesc {
    let parts = (0..).zip([WOMANS_HIPS, WOMANS_CHEST, WOMANS_HEAD]);
    ObjDesc {
        anim_part_changes: parts.map(|(part_index, part_id)| PartChange { part_index, part_id }).collect(),
        ..looks
    }
}

/// Swaps the head for a helmet, and the shirt's cloth for mail.
pub(in crate::sandbox) fn armoured(looks: ObjDesc) -> ObjDesc {
    let mail = TextureChange { part_index: 1, old_texture: Paint::Shirt.texture(), new_texture: Paint::Mail.texture() };
    ObjDesc { texture_changes: vec![mail], anim_part_changes: vec![helmet()], ..looks }
}

/// The ramp and the lightness of a point of the head, whose front is in the middle.
fn face(point: Vec2) -> (Ramp, f32) {
    let aside = (point.x - 0.5).abs();
    let down = point.y;
    let within = |middle: [f32; 2], radii: [f32; 2]| {
        ((Vec2::new(aside, down) - Vec2::from(middle)) / Vec2::from(radii)).length() < 1.0
    };
    let strands = blotches(point, [48, 4], 1);
    let hairline = 0.24 + 0.5 * ((aside - 0.13) * 6.0).clamp(0.0, 1.0) + strands * 0.04;
    if down < hairline || within([0.065, 0.385], [0.042, 0.014]) {
        // The hair and the eyebrows.
        (Ramp::Hair, 0.5 + 0.5 * strands)
    } else if within([0.062, 0.46], [0.008, 0.014]) {
        // The pupils.
        (Ramp::Hair, 0.0)
    } else if within([0.062, 0.46], [0.033, 0.026]) {
        (Ramp::Eyes, 0.9)
    } else if within([0.0, 0.72], [0.048, 0.014]) || within([0.0, 0.6], [0.022, 0.014]) {
        // The mouth, and the shadow under the nose.
        (Ramp::Skin, 0.45)
    } else {
        (Ramp::Skin, 0.9)
    }
}

fn add_paints(catalog: &mut Catalog) {
    for (id, outfit) in (BASE_PALETTE..).zip(OUTFITS) {
        let color = |index: usize| {
            let ramp = index / RAMP;
            let lit =
                rgb(if ramp == Ramp::Steel as usize { STEEL } else { outfit[[0, 0, 0, 1, 5, 2, 3, 4][ramp % 8]] })
                    * (0.3 + 0.7 * (index % RAMP) as f32 / RAMP as f32)
                    * 255.0;
            Color(u32::from_be_bytes([255, lit.x as u8, lit.y as u8, lit.z as u8]))
        };
        catalog.put(Id::new(id), |id| Palette { id, colors: (0..2048).map(color).collect() });
    }
    catalog.put(STOCK_PALETTE, |id| Palette { id, colors: vec![Color(0xFF00_FF00); 2048] });
    for paint in [Paint::Face, Paint::Hair, Paint::Skin, Paint::Shirt, Paint::Trousers, Paint::Leather, Paint::Mail] {
        let picture = image(128, PixelFormat::Index16, |point| {
            let folds = 0.55 + 0.3 * blotches(point, [14, 2], 2) + 0.15 * clouds(point, 8, 3);
            let (ramp, lightness) = match paint {
                Paint::Face => face(point),
                Paint::Skin => (Ramp::Skin, 0.9),
                Paint::Hair => (Ramp::Hair, 0.5 + 0.5 * blotches(point, [48, 4], 1)),
                Paint::Shirt => (Ramp::Shirt, folds),
                Paint::Trousers => (Ramp::Trousers, folds),
                Paint::Mail => (Ramp::Steel, 0.15 + 0.7 * ((point * 32.0).fract() - 0.5).length()),
                _ => (Ramp::Leather, folds),
            };
            ((ramp as usize * RAMP + (lightness * (RAMP - 1) as f32) as usize) as u16).to_le_bytes()
        });
        // The skin's ramp is the first, so one byte holds its indices.
        let narrowed = || crate::wire::Blob(picture.source_data.0.iter().step_by(2).copied().collect());
        let picture = if paint == Paint::Skin {
            RenderSurface { format: PixelFormat::P8, source_data: narrowed(), ..picture }
        } else {
            picture
        };
        let palette = if paint == Paint::Mail { STOCK_PALETTE } else { Id::new(BASE_PALETTE) };
        add_surface(catalog, paint, RenderSurface { default_palette_id: Some(palette), ..picture });
    }
}

/// Each is modelled about its joint, in the order of [`Pose::frames`].
pub(super) fn limbs() -> [Shape; 8] {
    let mut shapes: [Shape; 8] = Default::default();
    let [hips, chest, head, arm, forearm, thigh, shin, foot] = &mut shapes;
    let flattened = |depth: f32| move |point: Vec3| point * Vec3::new(1.0, depth, 1.0);
    hips.revolve(Paint::Shirt, 12, &[[0.0, -0.12], [0.205, -0.17], [0.185, -0.04], [0.16, 0.07]], flattened(0.72));
    hips.revolve(Paint::Leather, 12, &[[0.172, 0.03], [0.165, 0.09]], flattened(0.74));
    chest.revolve(
        Paint::Shirt,
        12,
        &[[0.15, -0.03], [0.17, 0.14], [0.205, 0.32], [0.195, 0.41], [0.06, 0.47]],
        flattened(0.64),
    );
    chest.revolve(Paint::Skin, 8, &[[0.055, 0.44], [0.048, 0.55]], flattened(1.0));
    let skull = [[0.0, 0.0], [0.058, 0.02], [0.088, 0.08], [0.098, 0.15], [0.088, 0.21], [0.052, 0.25], [0.0, 0.26]];
    head.revolve(Paint::Face, 12, &skull, flattened(1.12));
    head.revolve(Paint::Skin, 4, &[[0.0, 0.1], [0.02, 0.105], [0.0, 0.16]], |point| point + Vec3::Y * 0.105);
    arm.revolve(
        Paint::Shirt,
        8,
        &[[0.0, -0.33], [0.048, -0.3], [0.06, -0.12], [0.066, 0.0], [0.04, 0.05], [0.0, 0.06]],
        flattened(1.0),
    );
    forearm.revolve(
        Paint::Skin,
        8,
        &[[0.0, -0.37], [0.036, -0.34], [0.042, -0.29], [0.028, -0.24], [0.044, -0.06], [0.04, 0.01]],
        flattened(1.0),
    );
    forearm.revolve(Paint::Leather, 8, &[[0.035, -0.24], [0.047, -0.11]], flattened(1.0));
    thigh.revolve(
        Paint::Trousers,
        8,
        &[[0.0, -0.49], [0.062, -0.44], [0.083, -0.2], [0.088, -0.02], [0.0, 0.04]],
        flattened(1.0),
    );
    shin.revolve(Paint::Trousers, 8, &[[0.058, -0.14], [0.06, 0.0], [0.0, 0.04]], flattened(1.0));
    shin.revolve(Paint::Leather, 8, &[[0.048, -0.44], [0.052, -0.3], [0.068, -0.12], [0.055, -0.11]], flattened(1.0));
    let toed = |point: Vec3| Vec3::new(point.x, point.y * 2.3 + 0.045 - (point.z + 0.04) * 0.6, point.z);
    foot.revolve(Paint::Leather, 8, &[[0.0, -0.08], [0.055, -0.078], [0.052, -0.04], [0.025, 0.01], [0.0, 0.02]], toed);
    shapes
}

/// A tunic that flares from a narrow waist, and hair in a knot.
fn add_woman(catalog: &mut Catalog) {
    let flattened = |depth: f32| move |point: Vec3| point * Vec3::new(1.0, depth, 1.0);
    let [mut hips, mut chest]: [Shape; 2] = Default::default();
    hips.revolve(Paint::Shirt, 12, &[[0.0, -0.2], [0.27, -0.36], [0.2, -0.08], [0.125, 0.07]], flattened(0.8));
    hips.revolve(Paint::Leather, 12, &[[0.148, 0.03], [0.125, 0.09]], flattened(0.82));
    chest.revolve(
        Paint::Shirt,
        12,
        &[[0.118, -0.03], [0.122, 0.1], [0.165, 0.29], [0.18, 0.4], [0.05, 0.46]],
        flattened(0.66),
    );
    let bust = [[0.0, -0.08], [0.11, -0.05], [0.135, 0.0], [0.1, 0.07], [0.0, 0.11]];
    chest.revolve(Paint::Shirt, 10, &bust, |point| flattened(0.72)(point) + Vec3::new(0.0, 0.062, 0.27));
    chest.revolve(Paint::Skin, 8, &[[0.048, 0.43], [0.04, 0.55]], flattened(1.0));
    let mut head = limbs()[2].clone();
    let knot = [[0.0, -0.055], [0.05, -0.03], [0.05, 0.03], [0.0, 0.055]];
    head.revolve(Paint::Hair, 8, &knot, |point| point + Vec3::new(0.0, -0.115, 0.2));
    head.revolve(Paint::Hair, 8, &[[0.0, -0.16], [0.04, -0.02], [0.025, 0.18]], |point| point + Vec3::NEG_Y * 0.15);
    for (mesh, shape) in [(WOMANS_HIPS, hips), (WOMANS_CHEST, chest), (WOMANS_HEAD, head)] {
        catalog.put(mesh, |id| shape.gfx_obj(id));
    }
}

/// As in retail, the upper arm that the Setup names is a coarse one, and only its chain leads to the close-up.
fn add_arm(catalog: &mut Catalog, close_up: Shape) -> Id<GfxObj> {
    let mut coarse = Shape::default();
    coarse.revolve(Paint::Shirt, 4, &[[0.05, -0.33], [0.07, 0.0], [0.0, 0.06]], std::convert::identity);
    let close_up = ExtraMesh::CloseUpArm.put_level(catalog, close_up, &coarse);
    let named = catalog.next_id();
    coarse.put_with_levels(catalog, named, &[(close_up, DegradeMode::Fixed, 10.0), (named, DegradeMode::Fixed, 2000.0)])
}

pub(super) fn add(catalog: &mut Catalog) {
    add_paints(catalog);
    let [hips, chest, head, arm, forearm, thigh, shin, foot] = limbs();
    let [hips, chest, head] = [hips, chest, head].map(|shape| catalog.add(|id| shape.gfx_obj(id)));
    let arm = add_arm(catalog, arm);
    let [forearm, thigh, shin, foot] = [forearm, thigh, shin, foot].map(|shape| catalog.add(|id| shape.gfx_obj(id)));
    let mut helmet = limbs()[2].clone();
    helmet.revolve(Paint::Iron, 10, &[[0.17, 0.15], [0.118, 0.18], [0.1, 0.25], [0.0, 0.32]], std::convert::identity);
    catalog.put(HELMET, |id| helmet.gfx_obj(id));
    let mut maned = limbs()[2].clone();
    maned.revolve(Paint::Hair, 10, &[[0.0, -0.14], [0.075, -0.1], [0.1, 0.05], [0.1, 0.17], [0.0, 0.25]], |point| {
        Vec3::new(point.x * 1.05, point.y * 0.7 - 0.06, point.z)
    });
    catalog.put(LONG_HAIR, |id| maned.gfx_obj(id));
    add_woman(catalog);
    let default_motion_table = animations::add(catalog);
    let grip = Frame { origin: Vec3::new(0.0, 0.0, -0.31), orientation: Quat::IDENTITY };
    let whole = Sphere::new(Vec3::Z * 0.92, 0.95);
    catalog.put(HUMAN, |id| Setup {
        id,
        flags: SetupFlags::ALLOW_FREE_HEADING,
        parts: vec![hips, chest, head, arm, forearm, arm, forearm, thigh, shin, foot, thigh, shin, foot],
        holding_locations: [(ParentLocation::RightHand, Attachment { part_id: RIGHT_FOREARM, frame: grip })]
            .into_iter()
            .collect(),
        placement_frames: [(Placement::Default, Pose::default().keyframe())].into_iter().collect(),
        spheres: Mover::HUMAN.spheres().collect(),
        height: 1.835,
        radius: 0.48,
        step_up_height: 0.6,
        step_down_height: 1.5,
        sorting_sphere: whole,
        selection_sphere: whole,
        default_motion_table,
        default_sound_table: super::sounds::SOUND_TABLE,
        default_script_table: super::effects::SCRIPT_TABLE,
        ..Setup::default()
    });
}
