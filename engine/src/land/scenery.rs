//! Trees and rocks. They are stored nowhere: every client and server grows the same ones from the terrain.

use super::terrain::all_vertices;
use super::{Assets, Model, Terrain};
use crate::dat::records::{Scene, SceneObject};
use crate::space::{BLOCK_SIZE, CELL_SIZE, CELLS_PER_SIDE, CellId, EPSILON, Frame, Sphere};
use glam::{IVec2, Quat, Vec2, Vec3, Vec3Swizzles};
use std::{num::Wrapping, sync::Arc};

pub(super) struct PlacedScenery {
    pub model: Arc<Model>,
    pub cell: CellId,
    pub frame: Frame,
    pub scale: f32,
}

/// The hashes of one terrain vertex, each as a share of 1.
#[derive(Clone, Copy)]
struct VertexHash {
    x: Wrapping<u32>,
    y: Wrapping<u32>,
}

/// Added to the hash for each random choice that is made for an object of a scene.
#[derive(Clone, Copy)]
enum Salt {
    Exists = 23399,
    Scale = 32593,
    East = 45773,
    Heading = 63127,
    North = 72719,
}

impl VertexHash {
    fn share(self, mixed: Wrapping<u32>) -> f64 {
        // Retail's constant is a little under 2^-32, and ACE keeps it.
        f64::from((self.y * Wrapping(0x6C1A_C587) - self.x * Wrapping(0x421B_E3BD) + mixed).0) * 2.328_306_4e-10
    }

    fn scene(self) -> f64 {
        self.share(self.x * self.y * Wrapping(0x2A7F_2B89) + Wrapping(0x7F8C_DA01))
    }

    fn quarter_turns(self) -> u8 {
        (self.share(-(self.x * self.y * Wrapping(0x6F7B_D965)) - Wrapping(0x17FC_EDFD)) * 4.0) as u8
    }

    fn random(self, object: u32, salt: Salt) -> f64 {
        self.share(
            -(Wrapping(object + salt as u32) * (self.x * self.y * Wrapping(0x5111_BFEF) + Wrapping(0x7089_2FB7))),
        )
    }
}

/// The scenery of a landblock. None grows in a cell that has a building.
pub(super) fn grow(assets: &Assets, terrain: &Terrain, has_building: impl Fn(CellId) -> bool) -> Vec<PlacedScenery> {
    let mut scenery = Vec::new();
    for vertex in all_vertices() {
        let [x, y] = (terrain.id.grid() * CELLS_PER_SIDE + vertex).as_uvec2().to_array().map(Wrapping);
        let hash = VertexHash { x, y };
        let Some(scene) = scene_at(assets, terrain, vertex, hash) else { continue };
        for (index, object) in (0..).zip(&scene.objects) {
            let grown = plant(assets, terrain, vertex, object, |salt| hash.random(index, salt), hash);
            scenery.extend(grown.filter(|plant| !has_building(plant.cell)));
        }
    }
    scenery
}

fn scene_at<'a>(assets: &'a Assets, terrain: &Terrain, vertex: IVec2, hash: VertexHash) -> Option<&'a Scene> {
    let region = assets.region()?;
    let word = terrain.word(vertex);
    let terrain_type = region.terrain_info.terrain_types.get(usize::from(word.terrain_type()))?;
    let scene_type = *terrain_type.scene_types.get(usize::from(word.scenery()))?;
    let scenes = &region.scene_info.as_ref()?.scene_types.get(scene_type as usize)?.scenes;
    assets.scene(*scenes.get((hash.scene() * scenes.len() as f64) as usize)?)
}

fn plant(
    assets: &Assets,
    terrain: &Terrain,
    vertex: IVec2,
    object: &SceneObject,
    random: impl Fn(Salt) -> f64,
    hash: VertexHash,
) -> Option<PlacedScenery> {
    if random(Salt::Exists) >= object.frequency.into() || object.weenie_obj != 0 {
        return None;
    }
    let displace = |base: f32, range: f32, salt| (f64::from(base) + random(salt) * f64::from(range.max(0.0))) as f32;
    let base = object.base_loc.origin;
    let offset =
        Vec2::new(displace(base.x, object.displace_x, Salt::East), displace(base.y, object.displace_y, Salt::North));
    let offset = (0..hash.quarter_turns()).fold(offset, |turned, _| turned.perp());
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
        turned_to(base, ((random(Salt::Heading) * f64::from(object.max_rotation)) as f32).to_radians())
    } else {
        base
    };
    let frame = Frame { origin, orientation };
    let model = assets.model(object.object_id).filter(|model| fits_in_landblock(model, &frame))?;
    let spread = if object.min_scale == object.max_scale { 1.0 } else { object.max_scale / object.min_scale };
    let scale = (f64::from(spread).powf(random(Salt::Scale)) * f64::from(object.min_scale)) as f32;
    Some(PlacedScenery { model, cell: terrain.id.land_cell_at(origin)?, frame, scale })
}

/// Gives a new heading, in radians, and keeps the pitch.
fn turned_to(base: Quat, heading: f32) -> Quat {
    Quat::from_rotation_z(-heading) * Quat::from_rotation_x((base * Vec3::Y).z.atan())
}

fn is_inside(sphere: &Sphere) -> bool {
    let centre = sphere.origin.xy();
    centre.min_element() >= sphere.radius && centre.max_element() < BLOCK_SIZE - sphere.radius
}

/// Whether a model stays inside its landblock, judged by the shape that it collides with, before it is scaled.
fn fits_in_landblock(model: &Model, frame: &Frame) -> bool {
    let setup = &model.setup;
    let fits = |origin, radius| is_inside(&Sphere::new(frame.to_global(origin), radius));
    if model.has_physics_tree() || setup.cyl_spheres.is_empty() && !setup.spheres.is_empty() {
        fits(setup.sorting_sphere.origin, setup.sorting_sphere.radius)
    } else {
        setup.cyl_spheres.iter().all(|cylinder| fits(cylinder.origin, cylinder.radius))
    }
}
