//! The pictures of items, spells and skills, each a few strokes.

use super::catalog::Catalog;
use super::paints::{image, rgb};
use crate::dat::Id;
use crate::dat::records::{PixelFormat, RenderSurface};
use glam::{Vec2, Vec3, Vec4};

pub(super) const SIDE: u32 = 32;
const STEEL: u32 = 0xC8D0DA;
const GOLD: u32 = 0xE0B040;
const WOOD: u32 = 0x8A5A2E;
const HIDE: u32 = 0xA8804C;
const RED: u32 = 0xD03434;
const PALE: u32 = 0xEDE3C8;

/// From one point to another, in pixels, with a radius and a colour.
type Stroke = ([u8; 2], [u8; 2], f32, u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::sandbox) enum Icon {
    Person = 1,
    Sword,
    LongSword,
    Wand,
    Ruby,
    Torch,
    Bow,
    Arrow,
    Helm,
    Coins,
    Sack,
    Apple,
    Kit,
    Ust,
    Book,
    Scarab,
    Taper,
    Chest,
    Strength,
    Gift,
    Recall,
    Bolt,
    Heal,
}

impl Icon {
    pub(in crate::sandbox) fn id(self) -> Id<RenderSurface> {
        Id::new(0x0600_0000 + self as u32)
    }
}

#[rustfmt::skip]
const DRAWINGS: [(Icon, &[Stroke]); 23] = [
    (Icon::Person, &[([16, 21], [16, 25], 6.5, 0x3F6FB0), ([16, 9], [16, 10], 5.0, 0xE8B892)]),
    (Icon::Sword, &[([12, 20], [23, 9], 2.0, STEEL), ([7, 25], [11, 21], 1.6, WOOD), ([8, 17], [15, 24], 1.4, 0x8890A0)]),
    (Icon::LongSword, &[([10, 22], [28, 4], 2.0, STEEL), ([4, 28], [9, 23], 1.6, RED), ([5, 18], [14, 27], 1.5, GOLD)]),
    (Icon::Wand, &[([6, 27], [21, 11], 1.6, WOOD), ([23, 9], [23, 9], 4.2, 0x70D0FF)]),
    (Icon::Ruby, &[([16, 15], [16, 20], 6.0, 0xB01838), ([12, 13], [20, 13], 4.5, 0xE83050)]),
    (Icon::Torch, &[([12, 28], [17, 14], 1.8, WOOD), ([18, 11], [19, 7], 4.0, 0xFF9020)]),
    (Icon::Bow, &[([9, 4], [9, 28], 0.6, PALE), ([9, 4], [19, 11], 1.5, WOOD), ([19, 11], [19, 21], 1.8, WOOD), ([19, 21], [9, 28], 1.5, WOOD)]),
    (Icon::Arrow, &[([6, 26], [24, 8], 0.9, HIDE), ([23, 9], [26, 6], 2.0, STEEL), ([5, 27], [9, 23], 2.4, RED)]),
    (Icon::Helm, &[([16, 15], [16, 16], 9.0, STEEL), ([6, 22], [26, 22], 2.4, 0x8890A0), ([16, 20], [16, 27], 1.4, STEEL)]),
    (Icon::Coins, &[([9, 23], [18, 23], 3.2, 0xC89830), ([13, 19], [23, 19], 3.2, GOLD), ([14, 11], [14, 11], 6.0, 0xF4CC58)]),
    (Icon::Sack, &[([12, 6], [20, 6], 2.5, HIDE), ([14, 20], [18, 20], 8.5, HIDE), ([12, 10], [20, 10], 1.2, RED)]),
    (Icon::Apple, &[([16, 12], [18, 5], 1.0, WOOD), ([14, 19], [18, 19], 7.5, 0x78B838)]),
    (Icon::Kit, &[([12, 17], [20, 17], 8.5, PALE), ([16, 12], [16, 22], 1.7, 0x30A050), ([11, 17], [21, 17], 1.7, 0x30A050)]),
    (Icon::Ust, &[([8, 27], [19, 12], 1.8, WOOD), ([14, 6], [26, 15], 3.2, 0x8890A0)]),
    (Icon::Book, &[([19, 9], [19, 23], 5.0, PALE), ([13, 9], [13, 23], 5.0, 0x7C3020), ([17, 9], [17, 23], 5.0, 0x9C4028), ([13, 12], [18, 12], 1.0, GOLD)]),
    (Icon::Scarab, &[([7, 12], [25, 25], 0.9, 0x606878), ([25, 12], [7, 25], 0.9, 0x606878), ([16, 8], [16, 8], 3.2, 0x707888), ([16, 17], [16, 21], 6.0, 0x9098B0)]),
    (Icon::Taper, &[([16, 14], [16, 27], 2.6, 0xB070D8), ([16, 6], [16, 8], 2.0, 0xFFC040)]),
    (Icon::Chest, &[([10, 20], [22, 20], 6.0, WOOD), ([9, 12], [23, 12], 4.5, HIDE), ([16, 15], [16, 18], 1.8, GOLD)]),
    (Icon::Strength, &[([16, 9], [16, 25], 2.2, PALE), ([9, 15], [16, 7], 2.2, PALE), ([23, 15], [16, 7], 2.2, PALE)]),
    (Icon::Gift, &[([8, 24], [22, 10], 2.2, PALE), ([13, 9], [23, 9], 2.2, PALE), ([23, 19], [23, 9], 2.2, PALE)]),
    (Icon::Recall, &[([16, 9], [16, 21], 4.5, 0x70C0FF), ([9, 26], [23, 26], 1.6, STEEL)]),
    (Icon::Bolt, &[([6, 26], [17, 15], 2.2, RED), ([16, 16], [20, 12], 5.5, 0xFF9020), ([21, 11], [21, 11], 2.8, 0xFFE890)]),
    (Icon::Heal, &[([16, 8], [16, 24], 2.8, PALE), ([8, 16], [24, 16], 2.8, PALE)]),
];

/// Later strokes lie over earlier ones. Each is shaded as if round and has a dark edge, and `outline` goes round them all.
fn paint(strokes: &[Stroke], outline: [u8; 4], point: Vec2) -> [u8; 4] {
    const EDGE: f32 = 0.5;
    const OUTLINE_WIDTH: f32 = 1.2;
    let mut color = Vec3::splat(0.05);
    let mut gap = f32::MAX;
    for &(from, to, radius, own_color) in strokes {
        let [from, to] = [from, to].map(|point| Vec2::from(point.map(f32::from)));
        let along = ((point - from).dot(to - from) / from.distance_squared(to).max(0.01)).clamp(0.0, 1.0);
        let aside = point - from.lerp(to, along);
        let covered = |reach: f32| (reach + 0.5 - aside.length()).clamp(0.0, 1.0);
        let light = 0.9 - 0.2 * aside.element_sum() / radius;
        color = color.lerp(Vec3::splat(0.05), covered(radius + EDGE)).lerp(rgb(own_color) * light, covered(radius));
        gap = gap.min(aside.length() - radius - EDGE);
    }
    match gap {
        ..0.0 => Vec4::new(color.z, color.y, color.x, 1.0).to_array().map(|channel| (channel * 255.0) as u8),
        0.0..OUTLINE_WIDTH => outline,
        _ => [0; 4],
    }
}

fn picture(strokes: &[Stroke], outline: [u8; 4]) -> RenderSurface {
    image(SIDE, PixelFormat::A8R8G8B8, |point| paint(strokes, outline, point * SIDE as f32))
}

/// Golden dots in black rings, to mark another icon with.
pub(super) fn outlined_dots(dots: &[[u8; 2]]) -> RenderSurface {
    let strokes: Vec<Stroke> = dots.iter().map(|dot| (*dot, *dot, 2.2, GOLD)).collect();
    picture(&strokes, [0, 0, 0, 255])
}

/// As in retail, each has no background, and an outline of pure white for the client to fill in.
pub(super) fn add(catalog: &mut Catalog) {
    for (icon, strokes) in DRAWINGS {
        catalog.put(icon.id(), |id| RenderSurface { id, ..picture(strokes, [255; 4]) });
    }
}
