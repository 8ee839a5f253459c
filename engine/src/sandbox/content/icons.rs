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
const HOLLOW: u32 = 0x181818;
/// Above the ids that the catalogue hands out.
const FIRST_TINTED: u32 = 0x1_0000;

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
    Weakness,
    Ward,
    Dagger,
    Blade,
    Axe,
    Mace,
    Spear,
    Staff,
    Longbow,
    Crossbow,
    Orb,
    Rod,
    Cap,
    Breastplate,
    Shirt,
    Gauntlets,
    Leggings,
    Boots,
    Cloak,
    Ring,
    Bracelet,
    Necklace,
    Gem,
    Goblet,
    Stone,
    Potion,
    Note,
    Salvage,
    Key,
    Beast,
}

/// What an icon's pale strokes are painted in, to tell materials and elements apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::sandbox) enum Tint {
    Pale,
    Red,
    Gold,
    Green,
    Blue,
    Purple,
    Steel,
    Brown,
    Dark,
}

impl Tint {
    pub(in crate::sandbox) const ALL: [Self; 9] = [
        Self::Pale,
        Self::Red,
        Self::Gold,
        Self::Green,
        Self::Blue,
        Self::Purple,
        Self::Steel,
        Self::Brown,
        Self::Dark,
    ];

    fn color(self) -> u32 {
        [PALE, 0xE05040, GOLD, 0x58B860, 0x5898F0, 0xB070D8, 0xB0BCCC, 0xB07840, 0x606474][self as usize]
    }
}

impl Icon {
    pub(in crate::sandbox) fn id(self) -> Id<RenderSurface> {
        Id::new(0x0600_0000 + self as u32)
    }

    /// An icon that has no pale stroke has only its own colours.
    pub(in crate::sandbox) fn tinted(self, tint: Tint) -> Id<RenderSurface> {
        let takes_tint =
            |(icon, strokes): &(Self, &[Stroke])| *icon == self && strokes.iter().any(|stroke| stroke.3 == PALE);
        if tint == Tint::Pale || !DRAWINGS.iter().any(takes_tint) {
            return self.id();
        }
        Id::new(self.id().0 + FIRST_TINTED + 0x100 * tint as u32)
    }
}

#[rustfmt::skip]
const DRAWINGS: [(Icon, &[Stroke]); 53] = [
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
    (Icon::Scarab, &[([7, 12], [25, 25], 0.9, 0x606878), ([25, 12], [7, 25], 0.9, 0x606878), ([16, 8], [16, 8], 3.2, 0x707888), ([16, 17], [16, 21], 6.0, PALE)]),
    (Icon::Taper, &[([16, 14], [16, 27], 2.6, 0xB070D8), ([16, 6], [16, 8], 2.0, 0xFFC040)]),
    (Icon::Chest, &[([10, 20], [22, 20], 6.0, WOOD), ([9, 12], [23, 12], 4.5, HIDE), ([16, 15], [16, 18], 1.8, GOLD)]),
    (Icon::Strength, &[([16, 9], [16, 25], 2.2, PALE), ([9, 15], [16, 7], 2.2, PALE), ([23, 15], [16, 7], 2.2, PALE)]),
    (Icon::Gift, &[([8, 24], [22, 10], 2.2, PALE), ([13, 9], [23, 9], 2.2, PALE), ([23, 19], [23, 9], 2.2, PALE)]),
    (Icon::Recall, &[([16, 9], [16, 21], 4.5, 0x70C0FF), ([9, 26], [23, 26], 1.6, STEEL)]),
    (Icon::Bolt, &[([6, 26], [17, 15], 2.2, RED), ([16, 16], [20, 12], 5.5, 0xFF9020), ([21, 11], [21, 11], 2.8, 0xFFE890)]),
    (Icon::Heal, &[([16, 8], [16, 24], 2.8, PALE), ([8, 16], [24, 16], 2.8, PALE)]),
    (Icon::Weakness, &[([16, 7], [16, 23], 2.2, PALE), ([9, 17], [16, 25], 2.2, PALE), ([23, 17], [16, 25], 2.2, PALE)]),
    (Icon::Ward, &[([16, 14], [16, 21], 7.0, PALE), ([11, 10], [21, 10], 4.5, PALE), ([16, 15], [16, 15], 2.6, STEEL)]),
    (Icon::Dagger, &[([14, 18], [24, 8], 1.9, PALE), ([8, 24], [13, 19], 1.6, WOOD), ([11, 16], [16, 21], 1.2, GOLD)]),
    (Icon::Blade, &[([10, 22], [27, 5], 2.2, PALE), ([4, 28], [9, 23], 1.6, WOOD), ([6, 19], [13, 26], 1.4, GOLD)]),
    (Icon::Axe, &[([7, 28], [22, 6], 1.5, WOOD), ([18, 10], [24, 14], 3.0, PALE), ([27, 11], [22, 19], 2.4, PALE)]),
    (Icon::Mace, &[([6, 27], [19, 13], 1.6, WOOD), ([16, 5], [27, 15], 1.2, STEEL), ([27, 5], [17, 15], 1.2, STEEL), ([22, 10], [22, 10], 5.0, PALE)]),
    (Icon::Spear, &[([4, 28], [22, 10], 1.1, WOOD), ([21, 11], [27, 5], 2.4, PALE)]),
    (Icon::Staff, &[([5, 28], [26, 5], 1.7, PALE), ([13, 19], [18, 14], 2.1, RED)]),
    (Icon::Longbow, &[([9, 3], [9, 29], 0.6, STEEL), ([9, 3], [20, 11], 1.5, PALE), ([20, 11], [20, 21], 1.9, PALE), ([20, 21], [9, 29], 1.5, PALE)]),
    (Icon::Crossbow, &[([7, 26], [23, 9], 2.0, WOOD), ([9, 6], [22, 9], 1.5, PALE), ([23, 10], [26, 23], 1.5, PALE), ([9, 6], [26, 23], 0.5, STEEL)]),
    (Icon::Orb, &[([11, 26], [21, 26], 2.0, GOLD), ([16, 15], [16, 15], 8.5, PALE)]),
    (Icon::Rod, &[([6, 27], [21, 11], 1.6, WOOD), ([23, 9], [23, 9], 4.4, PALE)]),
    (Icon::Cap, &[([16, 15], [16, 16], 9.0, PALE), ([6, 22], [26, 22], 2.4, 0x8890A0)]),
    (Icon::Breastplate, &[([7, 9], [25, 9], 3.4, PALE), ([16, 14], [16, 21], 7.0, PALE), ([11, 25], [21, 25], 1.3, WOOD)]),
    (Icon::Shirt, &[([10, 8], [5, 18], 2.8, PALE), ([22, 8], [27, 18], 2.8, PALE), ([16, 11], [16, 22], 6.0, PALE)]),
    (Icon::Gauntlets, &[([9, 19], [6, 14], 1.8, PALE), ([16, 9], [16, 18], 5.8, PALE), ([12, 25], [20, 25], 2.6, WOOD)]),
    (Icon::Leggings, &[([12, 9], [10, 26], 3.2, PALE), ([20, 9], [22, 26], 3.2, PALE), ([10, 6], [22, 6], 1.8, WOOD)]),
    (Icon::Boots, &[([12, 7], [12, 22], 4.0, PALE), ([12, 24], [24, 24], 3.4, PALE), ([8, 6], [16, 6], 1.6, WOOD)]),
    (Icon::Cloak, &[([14, 9], [9, 24], 4.2, PALE), ([18, 9], [23, 24], 4.2, PALE), ([16, 10], [16, 24], 4.5, PALE), ([16, 7], [16, 7], 1.8, GOLD)]),
    (Icon::Ring, &[([16, 19], [16, 19], 7.0, GOLD), ([16, 19], [16, 19], 4.2, HOLLOW), ([16, 10], [16, 10], 3.6, PALE)]),
    (Icon::Bracelet, &[([14, 16], [18, 16], 9.5, PALE), ([14, 16], [18, 16], 6.0, HOLLOW)]),
    (Icon::Necklace, &[([7, 5], [16, 20], 0.9, GOLD), ([25, 5], [16, 20], 0.9, GOLD), ([16, 22], [16, 24], 4.2, PALE)]),
    (Icon::Gem, &[([16, 15], [16, 20], 6.0, PALE), ([12, 13], [20, 13], 4.5, PALE)]),
    (Icon::Goblet, &[([16, 15], [16, 26], 1.4, PALE), ([11, 27], [21, 27], 1.6, PALE), ([14, 10], [18, 10], 5.8, PALE)]),
    (Icon::Stone, &[([13, 20], [19, 12], 6.5, PALE), ([18, 11], [18, 11], 1.6, 0xFFFFFF)]),
    (Icon::Potion, &[([16, 7], [16, 14], 2.2, STEEL), ([16, 5], [16, 5], 2.4, WOOD), ([16, 21], [16, 21], 7.0, PALE)]),
    (Icon::Note, &[([9, 16], [23, 16], 6.5, 0xD8CCA0), ([16, 16], [16, 16], 3.2, PALE)]),
    (Icon::Salvage, &[([11, 8], [21, 8], 4.0, PALE), ([14, 20], [18, 20], 8.5, HIDE), ([16, 20], [16, 20], 3.6, PALE)]),
    (Icon::Key, &[([12, 12], [26, 26], 1.4, PALE), ([23, 23], [19, 27], 1.4, PALE), ([10, 10], [10, 10], 5.2, PALE), ([10, 10], [10, 10], 2.0, HOLLOW)]),
    (Icon::Beast, &[([9, 19], [8, 27], 1.5, PALE), ([20, 19], [21, 27], 1.5, PALE), ([9, 16], [20, 16], 4.5, PALE), ([23, 10], [28, 12], 2.8, PALE)]),
];

/// Later strokes lie over earlier ones. Each is shaded as if round and has a dark edge, and `outline` goes round them
/// all.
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
        for tint in Tint::ALL.into_iter().filter(|tint| *tint == Tint::Pale || icon.tinted(*tint) != icon.id()) {
            let dye = |&(from, to, radius, color): &Stroke| {
                (from, to, radius, if color == PALE { tint.color() } else { color })
            };
            let strokes: Vec<Stroke> = strokes.iter().map(dye).collect();
            catalog.put(icon.tinted(tint), |id| RenderSurface { id, ..picture(&strokes, [255; 4]) });
        }
    }
}
