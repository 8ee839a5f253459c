//! The pictures of items, spells and skills, each a few strokes.

use super::catalog::Catalog;
use super::paints::{image, rgb};
use crate::dat::Id;
use crate::dat::records::{PixelFormat, RenderSurface};
use glam::{Vec2, Vec3};

const SIDE: u32 = 32;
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
const DRAWINGS: [(Icon, Option<u32>, &[Stroke]); 23] = [
    (Icon::Person, None, &[([16, 21], [16, 25], 6.5, 0x3F6FB0), ([16, 9], [16, 10], 5.0, 0xE8B892)]),
    (Icon::Sword, None, &[([12, 20], [23, 9], 2.0, STEEL), ([7, 25], [11, 21], 1.6, WOOD), ([8, 17], [15, 24], 1.4, 0x8890A0)]),
    (Icon::LongSword, None, &[([10, 22], [28, 4], 2.0, STEEL), ([4, 28], [9, 23], 1.6, RED), ([5, 18], [14, 27], 1.5, GOLD)]),
    (Icon::Wand, None, &[([6, 27], [21, 11], 1.6, WOOD), ([23, 9], [23, 9], 4.2, 0x70D0FF)]),
    (Icon::Ruby, None, &[([16, 15], [16, 20], 6.0, 0xB01838), ([12, 13], [20, 13], 4.5, 0xE83050)]),
    (Icon::Torch, None, &[([12, 28], [17, 14], 1.8, WOOD), ([18, 11], [19, 7], 4.0, 0xFF9020)]),
    (Icon::Bow, None, &[([9, 4], [9, 28], 0.6, PALE), ([9, 4], [19, 11], 1.5, WOOD), ([19, 11], [19, 21], 1.8, WOOD), ([19, 21], [9, 28], 1.5, WOOD)]),
    (Icon::Arrow, None, &[([6, 26], [24, 8], 0.9, HIDE), ([23, 9], [26, 6], 2.0, STEEL), ([5, 27], [9, 23], 2.4, RED)]),
    (Icon::Helm, None, &[([16, 15], [16, 16], 9.0, STEEL), ([6, 22], [26, 22], 2.4, 0x8890A0), ([16, 20], [16, 27], 1.4, STEEL)]),
    (Icon::Coins, None, &[([9, 23], [18, 23], 3.2, 0xC89830), ([13, 19], [23, 19], 3.2, GOLD), ([14, 11], [14, 11], 6.0, 0xF4CC58)]),
    (Icon::Sack, None, &[([12, 6], [20, 6], 2.5, HIDE), ([14, 20], [18, 20], 8.5, HIDE), ([12, 10], [20, 10], 1.2, RED)]),
    (Icon::Apple, None, &[([16, 12], [18, 5], 1.0, WOOD), ([14, 19], [18, 19], 7.5, 0x78B838)]),
    (Icon::Kit, None, &[([12, 17], [20, 17], 8.5, PALE), ([16, 12], [16, 22], 1.7, 0x30A050), ([11, 17], [21, 17], 1.7, 0x30A050)]),
    (Icon::Ust, None, &[([8, 27], [19, 12], 1.8, WOOD), ([14, 6], [26, 15], 3.2, 0x8890A0)]),
    (Icon::Book, None, &[([19, 9], [19, 23], 5.0, PALE), ([13, 9], [13, 23], 5.0, 0x7C3020), ([17, 9], [17, 23], 5.0, 0x9C4028), ([13, 12], [18, 12], 1.0, GOLD)]),
    (Icon::Scarab, None, &[([7, 12], [25, 25], 0.9, 0x606878), ([25, 12], [7, 25], 0.9, 0x606878), ([16, 8], [16, 8], 3.2, 0x707888), ([16, 17], [16, 21], 6.0, 0x9098B0)]),
    (Icon::Taper, None, &[([16, 14], [16, 27], 2.6, 0xB070D8), ([16, 6], [16, 8], 2.0, 0xFFC040)]),
    (Icon::Chest, None, &[([10, 20], [22, 20], 6.0, WOOD), ([9, 12], [23, 12], 4.5, HIDE), ([16, 15], [16, 18], 1.8, GOLD)]),
    (Icon::Strength, Some(0x7C2828), &[([16, 9], [16, 25], 2.2, PALE), ([9, 15], [16, 7], 2.2, PALE), ([23, 15], [16, 7], 2.2, PALE)]),
    (Icon::Gift, Some(0x7C5420), &[([8, 24], [22, 10], 2.2, PALE), ([13, 9], [23, 9], 2.2, PALE), ([23, 19], [23, 9], 2.2, PALE)]),
    (Icon::Recall, Some(0x28307C), &[([16, 9], [16, 21], 4.5, 0x70C0FF), ([9, 26], [23, 26], 1.6, STEEL)]),
    (Icon::Bolt, Some(0x402018), &[([6, 26], [17, 15], 2.2, RED), ([16, 16], [20, 12], 5.5, 0xFF9020), ([21, 11], [21, 11], 2.8, 0xFFE890)]),
    (Icon::Heal, Some(0x205C34), &[([16, 8], [16, 24], 2.8, PALE), ([8, 16], [24, 16], 2.8, PALE)]),
];

/// Later strokes lie over earlier ones. Each is shaded as if round, and has a dark edge.
fn paint(strokes: &[Stroke], ground: Option<u32>, point: Vec2) -> [u8; 4] {
    let under =
        ground.map_or(Vec3::ZERO.extend(0.0), |color| (rgb(color) * (1.3 - 0.6 * point.y / SIDE as f32)).extend(1.0));
    let color = strokes.iter().fold(under, |under, &(from, to, radius, color)| {
        let [from, to] = [from, to].map(|point| Vec2::from(point.map(f32::from)));
        let aside = point
            - from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to).max(0.01)).clamp(0.0, 1.0));
        let covered = |reach: f32| (reach + 0.5 - aside.length()).clamp(0.0, 1.0);
        let light = 0.9 - 0.2 * aside.element_sum() / radius;
        under
            .lerp(Vec3::splat(0.05).extend(1.0), covered(radius + 0.8))
            .lerp((rgb(color) * light).extend(1.0), covered(radius))
    });
    [color.z, color.y, color.x, color.w].map(|channel| (channel * 255.0) as u8)
}

pub(super) fn add(catalog: &mut Catalog) {
    for (icon, ground, strokes) in DRAWINGS {
        let picture = image(SIDE, PixelFormat::A8R8G8B8, |point| paint(strokes, ground, point * SIDE as f32));
        catalog.put(icon.id(), |id| RenderSurface { id, ..picture });
    }
}
