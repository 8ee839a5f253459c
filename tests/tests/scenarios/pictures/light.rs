//! Lamps in rooms, and what goes beyond retail: shadows, and light for each pixel.

use super::*;
use acdream_engine::sandbox::DUNGEON;

const LAMP: u32 = 0x0200_0F00;
const WALL: [f32; 3] = [26.0, -31.15, 1.7];

fn in_the_crypt() -> Camera {
    Camera { cell: DUNGEON.cell(0x100), ..camera(0, [30.0, -31.0, 1.5], WALL) }
}

/// The crypt, with no lights but some that are alike at one point, which belong to one of its cells.
fn crypt_lit_by(count: usize, cell: u16, point: [f32; 3], intensity: f32, falloff: f32) -> Patch {
    let light = Light { color: Color(0xFFFF_FFFF), intensity, falloff, ..Light::default() };
    let lamp = Setup { id: DataId(LAMP), lights: [(0, light)].into_iter().collect(), ..Setup::default() };
    let lamps = vec![StaticObject { id: DataId(LAMP), frame: Frame::at(point.into()) }; count];
    (0x100..0x105).fold(Patch::default().put(LAMP, lamp), |patch, index| {
        patch.change(Id::<EnvCell>::new(DUNGEON.cell(index).0), |room| {
            room.static_objects = (index == cell).then(|| lamps.clone());
            room.visible_cells.retain(|other| *other != 0x104);
        })
    })
}

fn wall_in(patch: Patch, quality: Quality) -> i32 {
    brightness(color_at(&Studio::on(&GPU, patch.blocks(), quality).still(in_the_crypt(), &[]), &in_the_crypt(), WALL))
}

#[test]
fn all_26_lights_of_a_room_fall_on_its_walls() {
    // A detail texture is lit a second time, so with one the lights would not simply add up.
    let plain = Quality { has_detail_textures: false, ..Quality::RETAIL };
    let [none, half, all] =
        [0, 13, 26].map(|count| wall_in(crypt_lit_by(count, 0x100, [28.0, -31.0, 1.7], 0.15, 8.0), plain));
    assert!(half > none + 40 && (all - half - (half - none)).abs() <= 6, "{none} {half} {all}");
}

#[test]
fn a_static_light_shines_only_in_rooms_from_which_its_own_can_be_seen() {
    let [dark, listed, unlisted] = [(0, 0x101), (1, 0x101), (1, 0x104)]
        .map(|(count, cell)| wall_in(crypt_lit_by(count, cell, [28.0, -31.0, 1.7], 100.0, 8.0), Quality::RETAIL));
    assert!(listed > 3 * dark && unlisted == dark, "{dark} {listed} {unlisted}");
}

#[test]
fn with_light_for_each_pixel_a_small_lamp_shows_between_vertices() {
    let lamp = |count| crypt_lit_by(count, 0x100, [26.15, WALL[1], WALL[2]], 100.0, 0.25);
    let each_pixel = Quality { has_pixel_light: true, ..Quality::RETAIL };
    let dark = wall_in(lamp(0), Quality::RETAIL);
    assert_eq!([wall_in(lamp(1), Quality::RETAIL), wall_in(lamp(0), each_pixel)], [dark; 2]);
    assert!(wall_in(lamp(1), each_pixel) > 3 * dark);
}

#[test]
fn with_light_for_each_pixel_strong_lamps_keep_their_colour() {
    let [bleached, kept] = [false, true].map(|has_pixel_light| {
        let orange = Light { color: Color(0xFFFF_8040), intensity: 100.0, falloff: 12.0, ..Light::default() };
        let lamp = Setup { id: DataId(LAMP), lights: [(0, orange)].into_iter().collect(), ..Setup::default() };
        let blocks = crypt_lit_by(6, 0x100, [28.0, -31.0, 1.7], 0.0, 0.0).put(LAMP, lamp).blocks();
        let picture =
            Studio::on(&GPU, blocks, Quality { has_pixel_light, ..Quality::RETAIL }).still(in_the_crypt(), &[]);
        color_at(&picture, &in_the_crypt(), WALL)
    });
    assert!(kept[0] == bleached[0] && kept[2] * 2 < bleached[2], "{bleached:?} {kept:?}");
}

#[test]
fn a_person_casts_a_shadow_away_from_the_sun_even_from_off_the_screen() {
    let feet = Vec3::new(84.0, 12.0, 94.0);
    let mut studios = [Quality::FULL, Quality { has_shadows: false, ..Quality::FULL }]
        .map(|quality| Studio::on(&GPU, sandbox_blocks(), quality.reaching(Some(Radii { near: 1, far: 1 }))));
    let person = studios[0].object(HUMAN, at(OUTSIDE, feet.into()), 3.0);
    let to_sun = acdream_engine::effects::Daylight::default().to_sun;
    let shade = feet - to_sun.with_z(0.0) * 3.6 / to_sun.z;
    let beside = shade + Vec3::Z.cross(to_sun).normalize() * 1.5;
    let from_above = Camera { field_of_view: 40.0, ..camera(OUTSIDE, (shade + Vec3::Z * 4.5).into(), shade.into()) };
    let [with, without] = studios.each_mut().map(|studio| {
        let picture = studio.still(from_above, std::slice::from_ref(&person));
        [shade, beside].map(|point| brightness(color_at(&picture, &from_above, point)))
    });
    assert!(with[0] * 4 < without[0] * 3 && with[1] == without[1], "{with:?} {without:?}");
}
