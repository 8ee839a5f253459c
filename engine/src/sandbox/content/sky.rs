//! The sky: fair days, a night with an aurora, and a storm.

use super::catalog::Catalog;
use super::effects::Script;
use super::paints::Paint::{self, *};
use super::shape::{Corner, Shape};
use crate::dat::Id;
use crate::dat::records::*;
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

pub(super) const DAY_LENGTH: f32 = 7620.0;
/// The server's clock starts on a fair morning, and the next day is stormy.
pub(super) const FIRST_HOUR: f32 = 9.5;

#[derive(Clone, Copy, PartialEq)]
enum Weather {
    Fair,
    WithAurora,
    Storm,
}

/// A surface about the z axis that is seen from within, from a profile of `[radius, z]` that goes upwards.
fn around(paint: Paint, profile: &[[f32; 2]], uv: impl Fn(Vec3, f32) -> Vec2) -> Shape {
    const SIDES: u32 = 24;
    let mut shape = Shape::default();
    for side in 0..SIDES {
        for pair in profile.windows(2) {
            let corner = |(step, [radius, z]): (u32, [f32; 2])| {
                let turn = (side + step) as f32 / SIDES as f32;
                let position = (Vec2::from_angle(TAU * turn) * radius).extend(z);
                Corner { position, normal: Vec3::Z, uv: uv(position, turn) }
            };
            shape.face(
                paint,
                Sides::Single,
                [(1, pair[0]), (0, pair[0]), (0, pair[1]), (1, pair[1])].map(corner).into(),
            );
        }
    }
    shape
}

fn card(paint: Paint, point: Vec3, half: [f32; 2]) -> Shape {
    let right = point.cross(Vec3::Z).normalize();
    Shape::default()
        .card(paint, Sides::Single, point, right * half[0], right.cross(point).normalize() * half[1], Vec3::Z)
        .clone()
}

fn shape(paint: Paint) -> Shape {
    let dome = [-4.0, 0.0, 3.0, 7.0, 12.0, 19.0, 28.0, 40.0, 55.0, 72.0, 90.0_f32]
        .map(|degrees| (Vec2::from_angle(degrees.to_radians()) * 1000.0).to_array());
    match paint {
        // Each turns about the y axis, from the east over the south to the west.
        Sun => card(paint, Vec3::new(800.0, -450.0, 0.0), [190.0; 2]),
        Moon => card(paint, Vec3::new(800.0, -300.0, 0.0), [38.0; 2]),
        Bolt => card(paint, Vec3::new(250.0, 900.0, 220.0), [130.0, 260.0]),
        Stars => around(paint, &dome, |point, _| point.truncate() / (point.z + 1000.0) * 3.5),
        Aurora => around(paint, &[[1000.0, 90.0], [800.0, 600.0]], |point, turn| {
            Vec2::new(turn * 3.0, (600.0 - point.z) / 510.0)
        }),
        // As in retail, it is made to be lowered by 120 m.
        Rain => around(paint, &[[5.0, 108.0], [5.0, 132.0]], |point, turn| Vec2::new(turn * 9.0, point.z / -3.0)),
        _ => around(paint, &dome, |point, _| point.truncate() / (point.z + 230.0) * 0.45),
    }
}

fn model(paint: Paint) -> Id<GfxObj> {
    Id::new(0x0100_0000 + paint as u32)
}

fn objects(weather: Weather) -> Vec<SkyObject> {
    let still = |paint| SkyObject { default_gfx_object_id: model(paint).untyped(), ..SkyObject::default() };
    let drifting = |paint, [tex_velocity_x, tex_velocity_y]: [f32; 2]| SkyObject {
        tex_velocity_x,
        tex_velocity_y,
        ..still(paint)
    };
    let rising = |paint, begin_time, end_time| SkyObject {
        begin_time,
        end_time,
        begin_angle: -12.0,
        end_angle: 192.0,
        ..still(paint)
    };
    if weather == Weather::Storm {
        let bolt = SkyObject {
            default_pes_object_id: Script::Lightning.id(),
            properties: SkyObjectFlags::WEATHER | SkyObjectFlags::AT_EYE_LEVEL,
            ..still(Bolt)
        };
        return vec![
            drifting(Overcast, [0.012, 0.004]),
            bolt,
            SkyObject {
                properties: SkyObjectFlags::WEATHER | SkyObjectFlags::AFTER_SCENE,
                ..drifting(Rain, [0.0, -3.0])
            },
        ];
    }
    let mut all = vec![still(Stars), rising(Sun, 0.22, 0.78), rising(Moon, 0.74, 0.26)];
    if weather == Weather::WithAurora {
        all.push(SkyObject { begin_time: 0.88, end_time: 0.12, ..drifting(Aurora, [0.004, 0.0]) });
    }
    all.push(drifting(Cloud, [0.002, 0.0007]));
    all
}

/// The time of day; the heading, pitch, brightness and colour of the sun or moon; the ambient colour; the fog's colour;
/// and how much of the stars shows, in percent.
type Lighting = (f32, f32, f32, f32, u32, u32, u32, f32);

/// As in retail, a light of 0 and a transparency of -1 both leave an object as it is.
fn overrides(weather: Weather, stars: f32) -> Vec<SkyOverride> {
    let clouds = objects(weather).len() as u32 - 1;
    vec![
        SkyOverride { transparent: 100.0 - stars, ..SkyOverride::default() },
        SkyOverride { object_index: clouds, transparent: -1.0, ..SkyOverride::default() },
    ]
}

fn keyframes(weather: Weather) -> Vec<SkyKeyframe> {
    let frames = [
        (0.0, 180.0, 60.0, 0.2, 0xC0C8E0, 0x44446C, 0x0C1226, 100.0),
        (0.21, 250.0, 20.0, 0.1, 0x8CA0E0, 0x30385A, 0x141A34, 100.0),
        (0.27, 115.0, 10.0, 0.7, 0xFFA060, 0x66607A, 0xE0A888, 0.0),
        (0.36, 150.0, 38.0, 0.68, 0xFFEBC4, 0x747A8A, 0xC2D6E8, 0.0),
        (0.5, 200.0, 55.0, 0.68, 0xFFF2D8, 0x747A8A, 0xC2D6E8, 0.0),
        (0.66, 225.0, 36.0, 0.68, 0xFFE4B4, 0x747A8A, 0xC6D4E0, 0.0),
        (0.735, 245.0, 9.0, 0.75, 0xFF8A48, 0x62566E, 0xE8976A, 0.0),
        (0.8, 115.0, 15.0, 0.1, 0x8CA0E0, 0x30385A, 0x181A38, 100.0),
    ];
    let is_storm = weather == Weather::Storm;
    let keyframe = |(begin, dir_heading, dir_pitch, brightness, sun, ambient, fog, stars): Lighting| SkyKeyframe {
        begin,
        dir_bright: if is_storm { brightness * 0.25 } else { brightness },
        dir_heading,
        dir_pitch,
        dir_color: Color(sun),
        amb_bright: 1.0,
        amb_color: Color(ambient),
        min_world_fog: if is_storm { 10.0 } else { 150.0 },
        max_world_fog: if is_storm { 320.0 } else { 1500.0 },
        world_fog_color: Color(if is_storm { (ambient >> 1 & 0x7F7F7F) + (ambient >> 3 & 0x1F1F1F) } else { fog }),
        world_fog: 1,
        sky_obj_replace: if is_storm { Vec::new() } else { overrides(weather, stars) },
    };
    frames.map(keyframe).into()
}

pub(super) fn add(catalog: &mut Catalog) -> Sky {
    for paint in [Sun, Moon, Cloud, Overcast, Stars, Rain, Aurora, Bolt] {
        catalog.put(model(paint), |id| shape(paint).gfx_obj(id));
    }
    let group = |(name, weather): (&str, Weather)| DayGroup {
        chance_of_occur: 25.0,
        day_name: name.into(),
        sky_objects: objects(weather),
        sky_time: keyframes(weather),
    };
    let days =
        [("Fair", Weather::Fair), ("Fair", Weather::Fair), ("Aurora", Weather::WithAurora), ("Storm", Weather::Storm)];
    Sky { tick_size: 1.0, light_tick_size: 1.0, day_groups: days.map(group).into() }
}
