//! The textures, each as a colour for every point of a square that tiles.

use super::catalog::Catalog;
use super::compression;
use super::noise::{blotches, clouds, courses, smoothstep, stones};
use crate::dat::Id;
use crate::dat::records::{Color, PixelFormat, RenderSurface, Surface, SurfaceFlags, SurfaceTexture, TextureType};
use crate::wire::Blob;
use glam::{Vec2, Vec3, Vec4};
use rayon::prelude::*;

const SIDE: u32 = 256;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Paint {
    Grass = 1,
    Meadow,
    Earth,
    Sand,
    Rock,
    Snow,
    Water,
    Cobbles,
    Plaster,
    Timber,
    Planks,
    Masonry,
    Flagstones,
    Thatch,
    Tiles,
    Window,
    Bark,
    Leaves,
    Needles,
    Iron,
    Cloth,
    Lamplight,
    Swirl,
    /// Has no texture. It stands on the polygons of doorways, which are not drawn.
    Opening,
    // These take their colours from the human's palette.
    Face,
    Skin,
    Shirt,
    Trousers,
    Leather,
    // These are particles and things in the sky, which `effect_textures` paints.
    Flame,
    Mote,
    Spark,
    Smoke,
    Sun,
    Moon,
    Cloud,
    Overcast,
    Stars,
    Rain,
    Aurora,
    Bolt,
    // These take their colours from the human's palette.
    Hair,
    Mail,
    /// The wall of portal space.
    Tunnel,
}

use Paint::*;

impl Paint {
    const IN_FULL_COLOUR: [Self; 23] = [
        Grass, Meadow, Earth, Sand, Rock, Snow, Water, Cobbles, Plaster, Timber, Planks, Masonry, Flagstones, Thatch,
        Tiles, Window, Bark, Leaves, Needles, Iron, Cloth, Lamplight, Swirl,
    ];

    pub(super) fn surface(self) -> Id<Surface> {
        Id::new(0x0800_0000 + self as u32)
    }

    pub(super) fn texture(self) -> Id<SurfaceTexture> {
        Id::new(0x0500_0000 + self as u32)
    }

    /// The side of one repeat, in metres.
    pub(super) fn span(self) -> f32 {
        match self {
            Timber | Iron | Cloth => 1.0,
            Plaster | Rock | Flagstones => 3.0,
            _ => 2.0,
        }
    }

    fn color(self, point: Vec2) -> Vec4 {
        let seed = self as u32 * 16;
        let mix = |dark: u32, light: u32, share: f32| rgb(dark).lerp(rgb(light), share.clamp(0.0, 1.0));
        let cloud = clouds(point, 4, seed);
        let grain = blotches(point, [128, 128], seed + 5);
        let fibres = |counts| blotches(point, counts, seed + 6);
        let jointed = |gap: f32, width: f32| 0.4 + 0.6 * smoothstep(0.0, width, gap);
        let color = match self {
            Grass => mix(0x3C5A24, 0x7D9A45, cloud * 0.55 + grain * 0.25 + fibres([96, 40]) * 0.2),
            Meadow => mix(0x5C7030, 0xA9AC58, cloud * 0.6 + grain * 0.4)
                .lerp(rgb(0xF0E6B4), smoothstep(0.95, 1.0, fibres([64, 64]))),
            Earth => mix(0x54402A, 0x937A55, cloud * 0.7 + grain * 0.3),
            Sand => mix(0xB9A474, 0xE2D3A4, cloud * 0.6 + grain * 0.4),
            Snow => mix(0xC9D4E0, 0xFAFBFD, cloud),
            Water => mix(
                0x27587A,
                0x5F9DB5,
                cloud * 0.5 + smoothstep(0.55, 1.0, blotches(point + cloud * 0.1, [10, 40], seed)) * 0.45,
            ),
            Rock => {
                mix(0x55524D, 0xA09B90, cloud * 0.8 + grain * 0.2)
                    * (0.5 + 0.5 * jointed(stones(point + cloud * 0.15, 4, seed).0, 0.06))
            }
            Cobbles | Flagstones => {
                let (gap, tone) = stones(point, if self == Cobbles { 16 } else { 5 }, seed);
                mix(0x756E63, 0xB5AA95, tone * 0.5 + cloud * 0.35 + grain * 0.15)
                    * jointed(gap, if self == Cobbles { 0.22 } else { 0.07 })
            }
            Plaster => mix(0xC9BB9A, 0xF2E9D2, cloud * 0.85 + grain * 0.15),
            Timber => mix(0x35230F, 0x68472A, fibres([48, 3]) * 0.6 + cloud * 0.4),
            Bark => mix(0x32261A, 0x73604A, fibres([32, 5]) * 0.7 + grain * 0.3),
            Planks => {
                let (within, tone) = courses(point, [1, 10], seed);
                let gap = (within.min(1.0 - within) * Vec2::new(10.0, 1.0)).min_element();
                mix(0x6B4826, 0xB48750, tone * 0.45 + fibres([4, 120]) * 0.4 + cloud * 0.15) * jointed(gap, 0.07)
            }
            Masonry => {
                let (within, tone) = courses(point + (cloud - 0.5) * 0.02, [4, 8], seed);
                let gap = (within.min(1.0 - within) * Vec2::new(2.0, 1.0)).min_element();
                mix(0x6F6B64, 0xB3AC9C, tone * 0.5 + cloud * 0.3 + grain * 0.2) * jointed(gap, 0.12)
            }
            Thatch => {
                let layer = (point.y * 4.0 + fibres([48, 1]) * 0.25).fract();
                mix(0x7A5E2C, 0xD2B56A, fibres([128, 8]) * 0.7 + cloud * 0.3)
                    * (0.7 + 0.3 * smoothstep(0.0, 0.5, layer))
            }
            Tiles => {
                let (within, tone) = courses(point, [8, 8], seed);
                let shade =
                    (0.55 + 0.45 * smoothstep(0.0, 0.45, within.y)) * jointed(within.x.min(1.0 - within.x), 0.08);
                mix(0x853A24, 0xC46E46, tone * 0.6 + cloud * 0.4) * shade
            }
            Window => {
                let from_middle = (point - 0.5).abs();
                let lattice = (Vec2::new(point.x + point.y, point.x - point.y) * 4.0).fract_gl();
                if from_middle.max_element() > 0.42 || from_middle.x < 0.025 {
                    mix(0x35230F, 0x5A3D22, cloud)
                } else if lattice.min_element() < 0.09 {
                    rgb(0x2B2B2E)
                } else {
                    mix(0x4C6C82, 0xB4CFDA, cloud * 0.6 + 0.5 - point.y * 0.5)
                }
            }
            Leaves => {
                let (gap, tone) = stones(point, 22, seed);
                let is_leaf = (point.distance(Vec2::splat(0.5)) + tone * 0.2 < 0.52) && gap > 0.1 && tone > 0.12;
                return mix(0x2A4A1B, 0x7DA23E, tone * 0.5 + cloud * 0.5).extend(f32::from(is_leaf));
            }
            Needles => mix(0x16301E, 0x44693A, fibres([96, 10]) * 0.6 + cloud * 0.4),
            Iron => mix(0x25262A, 0x55575E, cloud),
            Cloth => mix(0x6E1F22, 0xA63B36, cloud * 0.5 + grain * 0.5),
            Lamplight => mix(0xFFB347, 0xFFF2C0, cloud),
            Swirl => {
                let from_middle = (point - 0.5) * 2.0;
                let arms = 0.5 + 0.5 * (from_middle.to_angle() * 3.0 + from_middle.length() * 11.0 + cloud * 4.0).sin();
                let glow = mix(0x4A17B0, 0xE4C4FF, arms * 0.6 + 0.7 - from_middle.length());
                return glow.extend(smoothstep(1.0, 0.7, from_middle.length()) * 0.6);
            }
            _ => Vec3::ZERO,
        };
        color.extend(1.0)
    }

    /// Some have a rarer format only so that a picture shows it if that format breaks.
    fn image(self) -> RenderSurface {
        let bytes = |point| (self.color(point) * 255.0).to_array().map(|channel| channel as u8);
        let ordered = |order: [usize; 3]| move |point| order.map(|channel| bytes(point)[channel]);
        match self {
            Grass | Meadow | Earth | Sand | Rock | Snow | Water | Cobbles => {
                image(SIDE, PixelFormat::LandscapeR8G8B8, ordered([0, 1, 2]))
            }
            Iron => image(SIDE, PixelFormat::R8G8B8, ordered([2, 1, 0])),
            Plaster => compression::jpeg(image(SIDE, PixelFormat::Jpeg, ordered([0, 1, 2]))),
            Cloth => compression::dxt(image(SIDE, PixelFormat::Dxt1, ordered([0, 1, 2]))),
            Bark => compression::dxt(image(SIDE, PixelFormat::Dxt3, ordered([0, 1, 2]))),
            Needles => compression::dxt(image(SIDE, PixelFormat::Dxt5, ordered([0, 1, 2]))),
            _ => image(SIDE, PixelFormat::A8R8G8B8, |point| {
                let [r, g, b, a] = bytes(point);
                [b, g, r, a]
            }),
        }
    }
}

pub(super) fn rgb(hex: u32) -> Vec3 {
    let [_, r, g, b] = hex.to_be_bytes();
    Vec3::new(r.into(), g.into(), b.into()) / 255.0
}

/// A square image, from the stored bytes of each of its pixels.
pub(super) fn image<const N: usize>(side: u32, format: PixelFormat, pixel: impl Fn(Vec2) -> [u8; N]) -> RenderSurface {
    let points =
        (0..side * side).map(|index| (Vec2::new((index % side) as f32, (index / side) as f32) + 0.5) / side as f32);
    RenderSurface {
        width: side,
        height: side,
        format,
        source_data: Blob(points.flat_map(pixel).collect()),
        ..Default::default()
    }
}

pub(super) fn add_texture(catalog: &mut Catalog, id: Id<SurfaceTexture>, image: RenderSurface) -> Id<SurfaceTexture> {
    let textures = vec![catalog.add(|id| RenderSurface { id, ..image })];
    catalog.put(id, |id| SurfaceTexture { id, data_category: 0, r#type: TextureType::Flat, textures })
}

pub(super) fn add_surface(catalog: &mut Catalog, paint: Paint, image: RenderSurface) {
    let (r#type, luminosity) = match paint {
        Leaves => (SurfaceFlags::CLIP_MAP, 0.0),
        Lamplight | Tunnel => (SurfaceFlags::IMAGE | SurfaceFlags::LUMINOUS, 1.0),
        Swirl => (SurfaceFlags::IMAGE | SurfaceFlags::LUMINOUS | SurfaceFlags::ALPHA, 1.0),
        _ => (SurfaceFlags::IMAGE, 0.0),
    };
    let orig_texture_id = Some(add_texture(catalog, paint.texture(), image));
    let orig_palette_id = Some(Id::NONE);
    catalog.put(paint.surface(), |_| Surface {
        r#type,
        orig_texture_id,
        orig_palette_id,
        luminosity,
        diffuse: 1.0,
        ..Surface::default()
    });
}

pub(super) fn add(catalog: &mut Catalog) {
    let images: Vec<RenderSurface> = Paint::IN_FULL_COLOUR.par_iter().map(|paint| paint.image()).collect();
    for (paint, image) in Paint::IN_FULL_COLOUR.into_iter().zip(images) {
        add_surface(catalog, paint, image);
    }
    catalog.put(Opening.surface(), |_| Surface {
        r#type: SurfaceFlags::SOLID,
        color_value: Some(Color(0)),
        ..Surface::default()
    });
}
