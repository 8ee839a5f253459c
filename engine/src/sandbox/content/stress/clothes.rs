//! Garments that take the place of the human's parts, each with a texture of its own.

use super::chance::chance;
use super::models::mesh_of;
use super::textures::CLOTH_COUNT;
use crate::dat::Id;
use crate::dat::records::{GfxObj, ObjDesc, PartChange, Surface};
use crate::sandbox::content::catalog::Catalog;
use crate::sandbox::content::human::{self, HEAD};
use crate::sandbox::content::shape::Shape;
use glam::{Affine3A, Vec3};

/// For each of the human's parts, its place among [`human::limbs`].
const LIMBS: [u32; 13] = [0, 1, 2, 3, 4, 3, 4, 5, 6, 7, 5, 6, 7];
const LIMB_COUNT: u32 = 8;
const STYLES: u32 = CLOTH_COUNT / LIMB_COUNT;

fn garment(style: u32, limb: u32) -> Id<GfxObj> {
    Id::new(0x0100_F000 + style * LIMB_COUNT + limb)
}

/// Clothes and colours of its own for each number. Most go bareheaded.
pub(in crate::sandbox) fn outfit(number: u32) -> ObjDesc {
    let covered = (0..).zip(LIMBS).filter(|(part, _)| *part != HEAD || number.is_multiple_of(3));
    let swap = |(part_index, limb): (u8, u32)| {
        let style = (chance(number, 50 + limb as i32) * STYLES as f32) as u32;
        PartChange { part_index, part_id: garment(style, limb) }
    };
    ObjDesc { anim_part_changes: covered.map(swap).collect(), ..human::dyes(number) }
}

pub(super) fn add(catalog: &mut Catalog, cloth: &[Id<Surface>]) {
    let limbs = human::limbs();
    for (number, surface) in (0..).zip(cloth) {
        let bulk = 1.0 + 0.2 * chance(number, 60);
        let mut shape = Shape::default();
        shape.include(&limbs[(number % LIMB_COUNT) as usize], Affine3A::from_scale(Vec3::new(bulk, bulk, 1.0)));
        catalog.put(garment(number / LIMB_COUNT, number % LIMB_COUNT), |id| mesh_of(&shape, id, &[*surface]));
    }
}
