//! The sky and the daylight at a moment of the server's clock.

use super::PartLook;
use crate::dat::records::{
    Color, DayGroup, GameTime, PhysicsScript, Region, SkyKeyframe, SkyObject, SkyObjectFlags, SkyOverride,
};
use crate::dat::{DataId, Id};
use glam::{Quat, Vec2, Vec3};

pub(super) const SUN_IN_AMBIENT: f32 = 0.2;
const LEAST_GROUND_AMBIENT: f32 = 0.2;
/// Metres by which weather is lowered, so that rain reaches the ground below a player on a height.
const WEATHER_DROP: f32 = 120.0;

/// The sun, the ambient light and the fog at one moment.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Daylight {
    /// The direction of the sun, as long as the sun is bright.
    pub to_sun: Vec3,
    pub sun_color: Vec3,
    /// For objects, with a share of the sun's brightness.
    pub ambient: Vec3,
    pub ground_ambient: Vec3,
    pub fog_color: Vec3,
    /// Metres at which fog begins, and is complete.
    pub fog: [f32; 2],
}

/// For dats that have no sky.
impl Default for Daylight {
    fn default() -> Self {
        Self {
            to_sun: Vec3::new(-0.42, -0.62, 0.66),
            sun_color: Vec3::new(0.66, 0.61, 0.5),
            ambient: Vec3::new(0.52, 0.55, 0.62),
            ground_ambient: Vec3::new(0.52, 0.55, 0.62),
            fog_color: Vec3::new(0.76, 0.84, 0.91),
            fog: [150.0, 1500.0],
        }
    }
}

/// Something in the sky. It goes wherever the eye does.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PlacedSkyObject {
    /// Its place in the day's list.
    pub index: usize,
    pub model: DataId,
    pub script: Id<PhysicsScript>,
    /// From the eye.
    pub offset: Vec3,
    pub orientation: Quat,
    pub look: PartLook,
    pub flags: SkyObjectFlags,
}

/// What a player has chosen to do without.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct SkyOptions {
    pub is_always_day: bool,
    pub hides_weather: bool,
    pub hides_fog: bool,
}

/// What the sky shows at one moment.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct SkyState {
    pub daylight: Daylight,
    /// What is in the sky, from the back to the front.
    pub objects: Vec<PlacedSkyObject>,
}

pub(super) fn rgb(color: Color) -> Vec3 {
    let [r, g, b, _] = color.rgba();
    Vec3::new(r.into(), g.into(), b.into()) / 255.0
}

impl GameTime {
    /// Days since the year 0, with midnight at each whole number.
    pub(crate) fn days(&self, server_time: f64) -> f64 {
        let elapsed = (server_time + self.zero_time_of_year) / f64::from(self.day_length.max(1.0));
        f64::from(self.zero_year) * f64::from(self.days_per_year) + elapsed
    }

    /// A time on the server's clock at which it is this hour, from 0 to 24, of a day that counts from the clock's
    /// first.
    pub fn server_time(&self, day: u32, hour: f64) -> f64 {
        (self.days(0.0).floor() + f64::from(day) + hour / 24.0 - self.days(0.0)) * f64::from(self.day_length.max(1.0))
    }
}

/// The index of a day's weather. It is the same for everyone, whatever the stored chances say.
fn weather_of(day: u32, count: usize) -> usize {
    (f64::from(day.wrapping_mul(0x6A42_FDB2).wrapping_add(0x8ABE_1652)) / 2_f64.powi(32) * count as f64) as usize
}

/// How far through its span an object is, if it is up. A span may cross midnight.
fn progress(object: &SkyObject, time: f32) -> Option<f32> {
    let span = if object.end_time < object.begin_time { 1.0 } else { 0.0 } + object.end_time - object.begin_time;
    let since = (time - object.begin_time).rem_euclid(1.0);
    if span == 0.0 { Some(0.0) } else { (since <= span).then_some(since / span) }
}

/// The keyframes before and after a time of day, and how far between them it is.
fn around(group: &DayGroup, time: f32) -> Option<(&SkyKeyframe, &SkyKeyframe, f32)> {
    let frames = &group.sky_time;
    let index = frames.iter().rposition(|frame| frame.begin <= time).or(frames.len().checked_sub(1))?;
    let before = &frames[index];
    let after = &frames[(index + 1) % frames.len()];
    let span = (after.begin - before.begin).rem_euclid(1.0);
    Some((before, after, if span > 0.0 { (time - before.begin).rem_euclid(1.0) / span } else { 0.0 }))
}

impl SkyState {
    /// Works out the sky at a time on the server's clock. With no sky in the dats, it is always the same day.
    pub fn update(&mut self, region: Option<&Region>, server_time: f64) {
        self.update_with(region, server_time, SkyOptions::default());
    }

    /// As [`Self::update`], for a player with some options.
    pub fn update_with(&mut self, region: Option<&Region>, server_time: f64, options: SkyOptions) {
        const NOON: f32 = 0.5;
        /// The renderer still closes the fog where the land ends, so that its edge is not seen.
        const CLEAR_AIR: [f32; 2] = [1e6, 1e6];
        self.objects.clear();
        self.daylight = Daylight::default();
        let Some(region) = region else { return };
        let Some(sky_info) = &region.sky_info else { return };
        let days = region.game_time.days(server_time);
        let Some(group) = sky_info.day_groups.get(weather_of(days as u32, sky_info.day_groups.len())) else { return };
        let time = if options.is_always_day { NOON } else { days.fract() as f32 };
        let Some((before, after, share)) = around(group, time) else { return };
        let mix = |from: f32, to: f32| from + (to - from) * share;
        let blend = |read: fn(&SkyKeyframe) -> f32| mix(read(before), read(after));
        let tint = |read: fn(&SkyKeyframe) -> Color| rgb(read(before)).lerp(rgb(read(after)), share);

        let swing = crate::space::shortest_turn(after.dir_heading - before.dir_heading);
        let heading = (before.dir_heading + swing * share).to_radians();
        let pitch = blend(|frame| frame.dir_pitch).to_radians();
        let brightness = blend(|frame| frame.dir_bright);
        self.daylight = Daylight {
            to_sun: brightness * Vec3::new(pitch.cos() * heading.sin(), pitch.cos() * heading.cos(), pitch.sin()),
            sun_color: tint(|frame| frame.dir_color),
            ambient: tint(|frame| frame.amb_color) * (blend(|frame| frame.amb_bright) + SUN_IN_AMBIENT * brightness),
            ground_ambient: tint(|frame| frame.amb_color) * blend(|frame| frame.amb_bright).max(LEAST_GROUND_AMBIENT),
            fog_color: tint(|frame| frame.world_fog_color),
            fog: [blend(|frame| frame.min_world_fog), blend(|frame| frame.max_world_fog)],
        };
        if options.hides_fog {
            self.daylight.fog = CLEAR_AIR;
        }

        for (index, object) in group.sky_objects.iter().enumerate() {
            if options.hides_weather && object.properties.contains(SkyObjectFlags::WEATHER) {
                continue;
            }
            let Some(progress) = progress(object, time) else { continue };
            let changes = [before, after]
                .map(|frame| frame.sky_obj_replace.iter().find(|change| change.object_index as usize == index));
            // A negative percentage leaves the value alone. So does 0, for the two that are about light.
            let percent = |read: fn(&SkyOverride) -> f32, least: f32, usual: f32| {
                let [from, to] =
                    changes.map(|change| change.map(read).filter(|value| *value >= least).map(|value| value / 100.0));
                from.map_or(usual, |from| mix(from, to.unwrap_or(from))).min(1.0)
            };
            let angle = object.begin_angle + (object.end_angle - object.begin_angle) * progress;
            let heading = changes[0].map_or(0.0, |change| change.rotate);
            let speed = Vec2::new(object.tex_velocity_x, object.tex_velocity_y);
            let is_lowered = object.properties.contains(SkyObjectFlags::WEATHER)
                && !object.properties.contains(SkyObjectFlags::AT_EYE_LEVEL);
            self.objects.push(PlacedSkyObject {
                index,
                model: changes[0]
                    .map(|change| change.gfx_obj_id)
                    .filter(|id| id.0 != 0)
                    .unwrap_or(object.default_gfx_object_id),
                script: object.default_pes_object_id,
                offset: if is_lowered { Vec3::NEG_Z * WEATHER_DROP } else { Vec3::ZERO },
                orientation: Quat::from_rotation_y(-angle.to_radians()) * Quat::from_rotation_z(-heading.to_radians()),
                look: PartLook {
                    opacity: 1.0 - percent(|change| change.transparent, 0.0, 0.0),
                    luminosity: percent(|change| change.luminosity, f32::MIN_POSITIVE, 0.0),
                    diffuse: percent(|change| change.max_bright, f32::MIN_POSITIVE, 1.0),
                    scroll: (speed != Vec2::ZERO).then(|| (speed.as_dvec2() * server_time).fract_gl().as_vec2()),
                    swap: None,
                },
                flags: object.properties,
            });
        }
    }
}
