//! The pictures of particles and of the sky. Between them they use each way of blending, and the rarer pixel formats.

use super::catalog::Catalog;
use super::noise::{blotches, clouds, hash, smoothstep};
use super::paints::{Paint, Paint::*, image, rgb};
use crate::dat::Id;
use crate::dat::records::{PixelFormat, RenderSurface, Surface, SurfaceFlags, SurfaceTexture, TextureType};
use glam::{IVec2, Vec2, Vec3, Vec4};

/// Where the high-resolution dat would have a better moon.
const ABSENT_IMAGE: Id<RenderSurface> = Id::new(0x0600_00FF);

fn color(paint: Paint, point: Vec2) -> Vec4 {
    let radius = point.distance(Vec2::splat(0.5)) * 2.0;
    let cloud = clouds(point, 4, paint as u32);
    let soft = smoothstep(1.0, 0.0, radius);
    let core = smoothstep(0.5, 0.0, radius);
    match paint {
        Flame => rgb(0xFF4A0A).lerp(rgb(0xFFC860), core).extend(soft * (0.4 + cloud)),
        Mote => rgb(0x8A3CFF).lerp(rgb(0xF4E4FF), core).extend(soft),
        Smoke => Vec3::splat(0.62 + 0.3 * cloud).extend(soft * (0.2 + 1.2 * cloud)),
        Sun => rgb(0xFFD9A0).lerp(Vec3::ONE, core).extend(smoothstep(0.2, 0.15, radius) + 0.6 * soft * soft),
        Moon => (rgb(0xDDE3F0) * (0.65 + 0.5 * cloud)).extend(smoothstep(0.9, 0.85, radius)),
        Cloud => Vec3::splat(1.0 - 0.3 * smoothstep(0.58, 0.8, cloud)).extend(smoothstep(0.5, 0.68, cloud)),
        Overcast => Vec3::splat(0.35 + 0.5 * cloud).extend(0.1),
        Stars => Vec3::splat(smoothstep(0.993, 0.995, hash((point * 128.0).as_ivec2(), 5))).extend(1.0),
        Rain => rgb(0xC8D4E0).extend(smoothstep(0.84, 1.0, blotches(point, [128, 5], 9))),
        Aurora => {
            let hem = 0.7 + 0.25 * blotches(point.with_y(0.0), [3, 1], 4);
            let curtain = smoothstep(0.05, hem, point.y) * smoothstep(hem + 0.04, hem, point.y);
            rgb(0x8040E0).lerp(rgb(0x30F090), curtain).extend(curtain * (0.2 + 0.6 * blotches(point, [24, 1], 6)))
        }
        Bolt => {
            let kink = |step: f32| hash(IVec2::new(step as i32, 0), 8) * 0.4 + 0.3;
            let course =
                kink(point.y * 9.0) + (kink(point.y * 9.0 + 1.0) - kink(point.y * 9.0)) * (point.y * 9.0).fract();
            rgb(0xE8ECFF).extend(smoothstep(0.025, 0.0, (point.x - course).abs()))
        }
        _ => Vec4::splat(soft * soft),
    }
}

fn picture(paint: Paint) -> RenderSurface {
    let levels = |point, most: [f32; 4]| {
        (color(paint, point).clamp(Vec4::ZERO, Vec4::ONE) * Vec4::from(most)).round().as_uvec4()
    };
    match paint {
        Spark => image(32, PixelFormat::A8, |point| [levels(point, [255.0; 4]).w as u8]),
        Stars => image(256, PixelFormat::R5G6B5, |point| {
            (levels(point, [31.0, 63.0, 31.0, 0.0]).dot([1 << 11, 1 << 5, 1, 0].into()) as u16).to_le_bytes()
        }),
        Bolt => image(256, PixelFormat::A4R4G4B4, |point| {
            (levels(point, [15.0; 4]).dot([1 << 8, 1 << 4, 1, 1 << 12].into()) as u16).to_le_bytes()
        }),
        _ => {
            let side = if matches!(paint, Flame | Mote | Smoke) { 32 } else { 256 };
            image(side, PixelFormat::A8R8G8B8, |point| {
                levels(point, [255.0; 4]).dot([1 << 16, 1 << 8, 1, 1 << 24].into()).to_le_bytes()
            })
        }
    }
}

pub(super) fn add(catalog: &mut Catalog) {
    for paint in [Flame, Mote, Spark, Smoke, Sun, Moon, Cloud, Overcast, Stars, Rain, Aurora, Bolt] {
        let (blend, luminosity) = match paint {
            // As in retail, the stars are an opaque black layer with no light of its own.
            Smoke | Cloud | Stars => (SurfaceFlags::ALPHA, 0.0),
            Overcast => (SurfaceFlags::INV_ALPHA, 0.0),
            Rain => (SurfaceFlags::ALPHA | SurfaceFlags::TRANSLUCENT, 0.2),
            Moon => (SurfaceFlags::ALPHA, 1.0),
            _ => (SurfaceFlags::ADDITIVE | SurfaceFlags::ALPHA, 1.0),
        };
        let image = catalog.add(|id| RenderSurface { id, ..picture(paint) });
        let textures = (paint == Moon).then_some(ABSENT_IMAGE).into_iter().chain([image]).collect();
        catalog.put(paint.texture(), |id| SurfaceTexture { id, data_category: 0, r#type: TextureType::Flat, textures });
        catalog.put(paint.surface(), |_| Surface {
            r#type: SurfaceFlags::IMAGE | blend,
            orig_texture_id: Some(paint.texture()),
            orig_palette_id: Some(Id::NONE),
            translucency: if paint == Rain { 0.55 } else { 0.0 },
            luminosity,
            diffuse: 1.0,
            ..Surface::default()
        });
    }
}
