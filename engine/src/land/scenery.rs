//! Trees and rocks. They are stored nowhere: every client and server grows the same ones from the terrain.

use super::{Assets, Model, Terrain};
use crate::dat::records::{Scene, SceneObject};
use crate::space::{BLOCK_SIZE, CELL_SIZE, CellId, EPSILON, Frame, Sphere};
use glam::{IVec2, Quat, Vec2, Vec3, Vec3Swizzles};
use std::{num::Wrapping, sync::Arc};

pub(super) struct Planted {
    pub model: Arc<Model>,
    pub cell: CellId,
    pub frame: Frame,
    pub scale: f32,
}

/// The hashes of one terrain vertex, each as a share of 1.
#[derive(Clone, Copy)]
struct Dice {
    x: Wrapping<u32>,
    y: Wrapping<u32>,
}

/// Salts for what is drawn for each object of a scene.
#[derive(Clone, Copy)]
enum Draw {
    Exists = 23399,
    Scale = 32593,
    East = 45773,
    Heading = 63127,
    North = 72719,
}

impl Dice {
    fn roll(self, mixed: Wrapping<u32>) -> f64 {
        // Retail's constant is a little under 2^-32, and ACE keeps it.
        f64::from((self.y * Wrapping(0x6C1A_C587) - self.x * Wrapping(0x421B_E3BD) + mixed).0) * 2.328_306_4e-10
    }

    fn scene(self) -> f64 {
        self.roll(self.x * self.y * Wrapping(0x2A7F_2B89) + Wrapping(0x7F8C_DA01))
    }

    fn quarter_turns(self) -> u8 {
        (self.roll(-(self.x * self.y * Wrapping(0x6F7B_D965)) - Wrapping(0x17FC_EDFD)) * 4.0) as u8
    }

    fn draw(self, object: u32, what: Draw) -> f64 {
        self.roll(-(Wrapping(object + what as u32) * (self.x * self.y * Wrapping(0x5111_BFEF) + Wrapping(0x7089_2FB7))))
    }
}

pub(super) fn grow(assets: &Assets, terrain: &Terrain, has_building: impl Fn(CellId) -> bool) -> Vec<Planted> {
    let mut planted = Vec::new();
    for vertex in (0..81).map(|index| IVec2::new(index / 9, index % 9)) {
        let [x, y] = (terrain.id.grid() * 8 + vertex).as_uvec2().to_array().map(Wrapping);
        let dice = Dice { x, y };
        let objects = scene_at(assets, terrain, vertex, dice).into_iter().flat_map(|scene| (0..).zip(&scene.objects));
        let grown = objects
            .filter_map(|(index, object)| plant(assets, terrain, vertex, object, |what| dice.draw(index, what), dice));
        planted.extend(grown.filter(|plant| !has_building(plant.cell)));
    }
    planted
}

fn scene_at<'a>(assets: &'a Assets, terrain: &Terrain, vertex: IVec2, dice: Dice) -> Option<&'a Scene> {
    let (region, word) = (assets.region()?, terrain.word(vertex));
    let terrain_type = region.terrain_info.terrain_types.get(usize::from(word.terrain_type()))?;
    let scene_type = *terrain_type.scene_types.get(usize::from(word.scenery()))?;
    let scenes = &region.scene_info.as_ref()?.scene_types.get(scene_type as usize)?.scenes;
    assets.scene(*scenes.get((dice.scene() * scenes.len() as f64) as usize)?)
}

fn plant(
    assets: &Assets,
    terrain: &Terrain,
    vertex: IVec2,
    object: &SceneObject,
    draw: impl Fn(Draw) -> f64,
    dice: Dice,
) -> Option<Planted> {
    if draw(Draw::Exists) >= object.frequency.into() || object.weenie_obj != 0 {
        return None;
    }
    let stray = |base: f32, range: f32, what| (f64::from(base) + draw(what) * f64::from(range.max(0.0))) as f32;
    let base = object.base_loc.origin;
    let offset = Vec2::new(stray(base.x, object.displace_x, Draw::East), stray(base.y, object.displace_y, Draw::North));
    let offset = (0..dice.quarter_turns()).fold(offset, |turned, _| turned.perp());
    let mut origin = (vertex.as_vec2() * CELL_SIZE + offset).extend(0.0);
    if !is_inside(&Sphere::new(origin, 0.0)) || terrain.is_on_road(origin) {
        return None;
    }
    let ground = terrain.ground_at(origin).plane;
    if !(object.min_slope..=object.max_slope).contains(&ground.normal.z) {
        return None;
    }
    origin.z = ground.height_at(origin);

    let base = object.base_loc.sanitised().orientation;
    let orientation = if object.align != 0 {
        let is_level = ground.normal.xy().length() < EPSILON;
        turned_to(base, if is_level { 0.0 } else { (-ground.normal.x).atan2(-ground.normal.y) })
    } else if object.max_rotation > 0.0 {
        turned_to(base, ((draw(Draw::Heading) * f64::from(object.max_rotation)) as f32).to_radians())
    } else {
        base
    };
    let frame = Frame { origin, orientation };
    let model = assets.model(object.object_id).filter(|model| fits_in_landblock(model, &frame))?;
    let spread = if object.min_scale == object.max_scale { 1.0 } else { object.max_scale / object.min_scale };
    let scale = (f64::from(spread).powf(draw(Draw::Scale)) * f64::from(object.min_scale)) as f32;
    Some(Planted { model, cell: terrain.id.land_cell_at(origin)?, frame, scale })
}

/// Gives a new heading, in radians, and keeps the pitch.
fn turned_to(base: Quat, heading: f32) -> Quat {
    Quat::from_rotation_z(-heading) * Quat::from_rotation_x((base * Vec3::Y).z.atan())
}

fn is_inside(sphere: &Sphere) -> bool {
    let centre = sphere.origin.xy();
    centre.min_element() >= sphere.radius && centre.max_element() < BLOCK_SIZE - sphere.radius
}

/// Judged by the shape that it collides with, before it is scaled.
fn fits_in_landblock(model: &Model, frame: &Frame) -> bool {
    let setup = &model.setup;
    let fits = |origin, radius| is_inside(&Sphere::new(frame.to_global(origin), radius));
    if model.has_physics_tree() || setup.cyl_spheres.is_empty() && !setup.spheres.is_empty() {
        fits(setup.sorting_sphere.origin, setup.sorting_sphere.radius)
    } else {
        setup.cyl_spheres.iter().all(|cylinder| fits(cylinder.origin, cylinder.radius))
    }
}
