//! Trees, bushes and rocks, and the scenes that scatter them.

use super::catalog::Catalog;
use super::noise::hash;
use super::paints::Paint;
use super::shape::{Shape, upright};
use crate::dat::records::{DegradeMode, Scene, SceneObject, Setup, Sides};
use crate::dat::{DataId, Id};
use crate::space::Sphere;
use glam::{IVec2, Quat, Vec3};
use std::convert::identity;

pub(super) const OAK: Id<Setup> = Id::new(0x0200_0080);
/// The distance in metres beyond which no tree is drawn.
const TREES_END: f32 = 2000.0;

/// What a terrain word's scenery number means.
#[derive(Clone, Copy)]
pub(super) enum SceneryKind {
    Bare,
    Open,
    Broadleaf,
    Pines,
    Scree,
    /// Only the benchmark's world has this.
    StressWoods,
}

/// Leaves on cards that face every way, lit as if they were one ball.
pub(super) fn foliage(shape: &mut Shape, middle: Vec3, radii: Vec3, cards: i32) {
    for card in 0..cards {
        let draw = |salt| hash(IVec2::new(card, salt), 7) * 2.0 - 1.0;
        let height = 1.0 - 1.7 * (card as f32 + 0.5) / cards as f32;
        let outward = (glam::Vec2::from_angle(card as f32 * 2.4) * (1.0 - height * height).sqrt()).extend(height);
        let facing = (outward + Vec3::new(draw(0), draw(1), draw(2)) * 0.7).normalize();
        let turn = Quat::from_rotation_arc(Vec3::Z, facing) * Quat::from_rotation_z(draw(3) * 3.0);
        let size = radii.x * 0.62;
        let normal = (outward + Vec3::Z * 0.7).normalize();
        let point = middle + outward * radii * (0.66 + 0.14 * draw(4));
        // Two cards back to back keep the one normal, where a two-sided one would flip it.
        for side in [1.0, -1.0] {
            shape.card(
                Paint::Leaves,
                Sides::Single,
                point,
                turn * Vec3::X * size * side,
                turn * Vec3::Y * size,
                normal,
            );
        }
    }
}

fn oak() -> Shape {
    let mut oak = Shape::default();
    oak.revolve(Paint::Bark, 7, &[[0.62, -0.6], [0.4, 0.4], [0.32, 2.6], [0.1, 6.0]], identity);
    for limb in [Vec3::new(1.7, 0.4, 5.0), Vec3::new(-1.2, 1.3, 5.3), Vec3::new(-0.5, -1.7, 4.8)] {
        oak.beam(Paint::Bark, Vec3::Z * 2.5, limb, 0.22);
    }
    foliage(&mut oak, Vec3::Z * 5.8, Vec3::new(3.3, 3.3, 2.7), 26);
    oak
}

fn pine() -> Shape {
    let mut pine = Shape::default();
    pine.revolve(Paint::Bark, 6, &[[0.4, -0.6], [0.26, 0.5], [0.18, 3.0]], identity);
    for tier in 0..4 {
        let radius = 2.5 - 0.5 * tier as f32;
        let z = 2.1 + 1.9 * tier as f32;
        let ragged = |point: Vec3| {
            point - Vec3::Z * 0.25 * (point.truncate().to_angle() * 5.0).cos() * point.truncate().length() / radius
        };
        pine.revolve(Paint::Needles, 10, &[[0.0, z + 0.3], [radius, z], [0.0, z + 3.6]], ragged);
    }
    pine
}

fn boulder() -> Shape {
    let lumpy =
        |point: Vec3| point * (0.85 + 0.3 * hash((point.truncate() * 9.0 + point.z * 5.0).round().as_ivec2(), 3));
    Shape::default().revolve(Paint::Rock, 7, &[[0.8, -0.5], [1.15, 0.2], [0.8, 0.85], [0.0, 1.1]], lumpy).clone()
}

fn far_oak() -> Shape {
    let mut oak = Shape::default();
    oak.revolve(Paint::Bark, 3, &[[0.55, -0.6], [0.2, 5.0]], identity);
    foliage(&mut oak, Vec3::Z * 5.8, Vec3::new(3.9, 3.9, 2.4), 8);
    oak
}

/// To be turned to the eye.
fn flat_oak() -> Shape {
    let mut oak = Shape::default();
    oak.card(Paint::Bark, Sides::Single, Vec3::new(0.0, 0.1, 2.0), Vec3::X * 0.35, Vec3::Z * 2.6, Vec3::NEG_Y);
    for side in [-1.0, 1.0] {
        oak.card(
            Paint::Leaves,
            Sides::Single,
            Vec3::new(side * 0.6, side * 0.05, 6.0),
            Vec3::X * 3.9,
            Vec3::Z * 3.8,
            Vec3::new(0.0, -0.5, 0.8),
        );
    }
    oak
}

fn far_pine() -> Shape {
    Shape::default()
        .revolve(Paint::Bark, 3, &[[0.35, -0.6], [0.2, 2.2]], identity)
        .revolve(Paint::Needles, 5, &[[2.6, 2.0], [0.0, 11.4]], identity)
        .clone()
}

/// An oak, a pine, a boulder and a bush. Each comes with how far it is drawn whole, and then its further levels.
fn add_kinds(catalog: &mut Catalog) -> [DataId; 4] {
    let mut bush = Shape::default();
    foliage(&mut bush, Vec3::Z * 0.5, Vec3::new(1.0, 1.0, 0.8), 9);
    let round = Setup { spheres: vec![Sphere::new(Vec3::Z * 0.1, 1.0)], ..Setup::default() };
    let fixed = DegradeMode::Fixed;
    let turning = DegradeMode::KeepZ;
    let kinds = [
        (oak(), upright(0.42, 5.0), 90.0, vec![(far_oak(), fixed, 280.0), (flat_oak(), turning, TREES_END)]),
        (pine(), upright(0.3, 8.0), 150.0, vec![(far_pine(), fixed, TREES_END)]),
        (boulder(), round, 350.0, Vec::new()),
        (bush, Setup::default(), 200.0, Vec::new()),
    ];
    let mut setups = OAK.0..;
    let mut coarse = 0x0100_0080..;
    kinds.map(|(shape, collider, whole_until, further)| {
        let mesh = catalog.next_id();
        let mut levels = vec![(mesh, fixed, whole_until)];
        for (far_shape, mode, until) in further {
            let far_id = Id::new(coarse.next().unwrap_or_default());
            levels.push((catalog.put(far_id, |id| far_shape.with_paints_of(&shape).gfx_obj(id)), mode, until));
        }
        shape.put_with_levels(catalog, mesh, &levels);
        catalog
            .put(Id::new(setups.next().unwrap_or_default()), |id| Setup { id, ..shape.setup_of(mesh, collider) })
            .untyped()
    })
}

/// A model that grows near a vertex with this chance.
pub(super) fn scattered(object_id: DataId, frequency: f32) -> SceneObject {
    SceneObject {
        object_id,
        frequency,
        displace_x: 22.0,
        displace_y: 22.0,
        min_scale: 0.75,
        max_scale: 1.45,
        max_rotation: 360.0,
        min_slope: 0.75,
        max_slope: 1.0,
        ..SceneObject::default()
    }
}

/// The scenes of each [`SceneryKind`], in its order.
pub(super) fn add(catalog: &mut Catalog) -> Vec<Vec<Id<Scene>>> {
    let [oak, pine, boulder, bush] = add_kinds(catalog);
    let scatter = |&(object_id, frequency): &(DataId, f32)| scattered(object_id, frequency);
    let mut scene =
        |objects: &[(DataId, f32)]| catalog.add(|id| Scene { id, objects: objects.iter().map(scatter).collect() });
    vec![
        Vec::new(),
        vec![scene(&[(oak, 0.14), (bush, 0.4), (boulder, 0.1)]), scene(&[(bush, 0.5), (pine, 0.08)])],
        vec![scene(&[(oak, 0.9), (oak, 0.7), (oak, 0.4), (bush, 0.6), (pine, 0.15)])],
        vec![scene(&[(pine, 0.9), (pine, 0.8), (pine, 0.6), (pine, 0.4), (boulder, 0.2)])],
        vec![scene(&[(boulder, 0.5), (pine, 0.12)])],
    ]
}
