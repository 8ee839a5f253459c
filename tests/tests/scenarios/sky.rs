//! The sky and its light through the day.

use acdream_engine::dat::DataId;
use acdream_engine::dat::records::*;
use acdream_engine::effects::{SkyOptions, SkyState};
use acdream_tests::patch::original;
use glam::{Vec2, Vec3};

/// A day lasts 100 seconds, and the clock starts at the first midnight of the year.
fn sky(zero_year: u32, day_groups: Vec<DayGroup>, time: f64) -> SkyState {
    let game_time = GameTime { zero_year, day_length: 100.0, days_per_year: 360, ..GameTime::default() };
    let region = Region { game_time, sky_info: Some(Sky { day_groups, ..Sky::default() }), ..original(Region::ID) };
    let mut sky = SkyState::default();
    sky.update(Some(&region), time);
    sky
}

fn day(sky_objects: Vec<SkyObject>, sky_time: Vec<SkyKeyframe>, time: f64) -> SkyState {
    sky(0, vec![DayGroup { sky_objects, sky_time, ..DayGroup::default() }], time)
}

#[test]
fn the_weather_follows_from_the_date_and_not_from_the_chances() {
    let group = |number: u8| DayGroup {
        chance_of_occur: if number == 0 { 100.0 } else { 0.0 },
        sky_time: vec![SkyKeyframe { min_world_fog: number.into(), ..SkyKeyframe::default() }],
        ..DayGroup::default()
    };
    let weather = |year, day: f64| sky(year, (0..20).map(group).collect(), day * 100.0 + 50.0).daylight.fog[0];
    assert_eq!([weather(0, 0.0), weather(0, 1.0), weather(10, 0.0), weather(0, 3600.0)], [10.0, 19.0, 16.0, 16.0]);
}

#[test]
fn keyframes_blend_over_midnight_with_the_heading_going_the_short_way() {
    let frame = |begin, dir_heading, dir_bright, amb_color| SkyKeyframe {
        begin,
        dir_heading,
        dir_bright,
        dir_pitch: 30.0,
        amb_bright: 0.5,
        amb_color: Color(amb_color),
        ..SkyKeyframe::default()
    };
    let light = day(vec![], vec![frame(0.2, 30.0, 3.0, 0x0000FF), frame(0.8, 330.0, 1.0, 0xFF0000)], 100.0).daylight;
    assert!(light.to_sun.abs_diff_eq(Vec3::new(0.0, 3_f32.sqrt(), 1.0), 1e-4), "{light:?}");
    assert!(light.ambient.abs_diff_eq(Vec3::new(0.45, 0.0, 0.45), 1e-4), "{light:?}");
    assert!(light.ground_ambient.abs_diff_eq(Vec3::new(0.25, 0.0, 0.25), 1e-4), "{light:?}");
}

#[test]
fn an_object_is_up_for_its_span_and_its_overrides_are_percentages() {
    let model = |id| SkyObject { default_gfx_object_id: DataId(id), ..SkyObject::default() };
    let objects = vec![
        SkyObject { begin_time: 0.3, end_time: 0.3, tex_velocity_x: 0.01, ..model(1) },
        SkyObject { begin_time: 0.9, end_time: 0.1, end_angle: 180.0, ..model(2) },
    ];
    let change = |object_index, id| SkyOverride {
        object_index,
        gfx_obj_id: DataId(id),
        transparent: 25.0,
        luminosity: 50.0,
        max_bright: 10.0,
        rotate: 0.0,
    };
    let frames = vec![SkyKeyframe { sky_obj_replace: vec![change(0, 0), change(1, 9)], ..SkyKeyframe::default() }];
    let at = |time| day(objects.clone(), frames.clone(), time).objects;
    assert_eq!([50.0, 89.0, 91.0, 109.0, 111.0].map(|time| at(time).len()), [1, 1, 2, 2, 1]);
    assert!(at(100.0)[1].model == DataId(9) && (at(100.0)[1].orientation * Vec3::X).abs_diff_eq(Vec3::Z, 1e-4));
    let still = at(50.0)[0];
    assert_eq!(
        (still.model, still.look.opacity, still.look.luminosity, still.look.diffuse),
        (DataId(1), 0.75, 0.5, 0.1)
    );
    assert!(still.look.scroll.unwrap().abs_diff_eq(Vec2::X * 0.5, 1e-5));
}

#[test]
fn an_override_of_0_leaves_the_stars_their_light() {
    let frames = vec![SkyKeyframe { sky_obj_replace: vec![SkyOverride::default()], ..SkyKeyframe::default() }];
    assert_eq!(day(vec![SkyObject::default()], frames, 0.0).objects[0].look.diffuse, 1.0);
}

#[test]
fn weather_is_lowered_unless_it_is_to_stay_at_the_eye() {
    let objects = [0, 4, 5, 12]
        .map(|bits: u32| SkyObject { properties: SkyObjectFlags::from_bits_retain(bits), ..SkyObject::default() });
    let placed = day(objects.into(), vec![SkyKeyframe::default()], 0.0).objects;
    assert_eq!(placed.iter().map(|object| object.offset.z).collect::<Vec<_>>(), [0.0, -120.0, -120.0, 0.0]);
}

#[test]
fn a_players_options_hold_noon_and_leave_out_the_fog_and_the_weather() {
    let frame = |begin, amb_bright| SkyKeyframe {
        begin,
        amb_bright,
        amb_color: Color(0xFF_FFFF),
        max_world_fog: 90.0,
        ..Default::default()
    };
    let rain = SkyObject { properties: SkyObjectFlags::WEATHER, ..SkyObject::default() };
    let group = DayGroup {
        sky_objects: vec![SkyObject::default(), rain],
        sky_time: vec![frame(0.0, 0.25), frame(0.5, 1.0)],
        ..Default::default()
    };
    let game_time = GameTime { day_length: 100.0, days_per_year: 360, ..GameTime::default() };
    let region =
        Region { game_time, sky_info: Some(Sky { day_groups: vec![group], ..Sky::default() }), ..original(Region::ID) };
    let at_midnight = |options| {
        let mut sky = SkyState::default();
        sky.update_with(Some(&region), 100.0, options);
        (sky.daylight.ambient.x, sky.objects.len(), sky.daylight.fog[0] > 5000.0)
    };
    let usual = SkyOptions::default();
    assert_eq!(at_midnight(usual), (0.25, 2, false));
    assert_eq!(at_midnight(SkyOptions { is_always_day: true, ..usual }), (1.0, 2, false));
    assert_eq!(at_midnight(SkyOptions { hides_weather: true, ..usual }), (0.25, 1, false));
    assert_eq!(at_midnight(SkyOptions { hides_fog: true, ..usual }), (0.25, 2, true));
}
