//! Furniture and the other things that stand about.

use super::brushes::Brush;
use super::catalog::Catalog;
use super::detail_levels::ExtraMesh;
use super::effects::{MARKER, PORTAL_EMITTERS, PORTAL_HANG, Script, light};
use super::paints::Paint::*;
use super::shape::{Shape, upright};
use crate::dat::Id;
use crate::dat::records::{DegradeMode, Keyframe, Placement, Setup, Sides, StaticObject};
use crate::space::Frame;
use glam::{Affine3A, Vec2, Vec3};
use std::{convert::identity, f32::consts::PI};

/// Where a lamp's light is.
const LANTERN: Vec3 = Vec3::new(0.0, 0.0, 2.9);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::sandbox) enum Prop {
    Table = 0x10,
    Bench,
    Counter,
    Bed,
    Hearth,
    Stairs,
    Barrel,
    Crate,
    Fence,
    Lamp,
    Well,
    Pillar,
    Tomb,
    Arch,
    Portal,
    Sword,
}

impl Prop {
    const ALL: [Self; 16] = {
        use Prop::*;
        [
            Table, Bench, Counter, Bed, Hearth, Stairs, Barrel, Crate, Fence, Lamp, Well, Pillar, Tomb, Arch, Portal,
            Sword,
        ]
    };

    pub(in crate::sandbox) fn id(self) -> Id<Setup> {
        Id::new(0x0200_0000 + self as u32)
    }

    pub(super) fn at(self, origin: [f32; 3], heading: f32) -> StaticObject {
        StaticObject { id: self.id().untyped(), frame: Frame::facing(origin.into(), heading) }
    }

    fn shape(self) -> Shape {
        let mut shape = Shape::default();
        let mut legged = |[x, y, z]: [f32; 3]| {
            for signs in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] {
                let leg = Vec2::from(signs) * (Vec2::new(x, y) - 0.1);
                shape.beam(Timber, leg.extend(0.0), leg.extend(z - 0.06), 0.09);
            }
            shape.cuboid(Planks, [-x, -y, z - 0.07], [x, y, z]).hidden_cuboid([-x, -y, 0.0], [x, y, z]).clone()
        };
        match self {
            Self::Table => return legged([1.0, 0.5, 0.8]),
            Self::Bench => return legged([0.9, 0.2, 0.45]),
            Self::Counter => shape.solid_cuboid(Planks, [-1.6, -0.3, 0.0], [1.6, 0.3, 1.0]).cuboid(
                Timber,
                [-1.7, -0.4, 1.0],
                [1.7, 0.4, 1.08],
            ),
            Self::Bed => (shape.solid_cuboid(Timber, [-0.55, -1.05, 0.0], [0.55, 1.05, 0.35]))
                .cuboid(Cloth, [-0.52, -1.0, 0.35], [0.52, 0.55, 0.5])
                .cuboid(Plaster, [-0.45, 0.55, 0.35], [0.45, 0.98, 0.54])
                .cuboid(Timber, [-0.55, 0.98, 0.35], [0.55, 1.05, 0.95]),
            Self::Hearth => (shape.hidden_cuboid([-1.0, 0.0, 0.0], [1.0, 0.7, 3.4]))
                .cuboid(Masonry, [-1.0, 0.0, 0.0], [-0.6, 0.7, 1.1])
                .cuboid(Masonry, [0.6, 0.0, 0.0], [1.0, 0.7, 1.1])
                .cuboid(Masonry, [-1.0, 0.0, 1.1], [1.0, 0.7, 3.4])
                .cuboid(Timber, [-1.1, 0.0, 1.15], [1.1, 0.82, 1.3])
                .cuboid(Iron, [-0.6, 0.0, 0.0], [0.6, 0.05, 1.1])
                .beam(Bark, Vec3::new(-0.4, 0.25, 0.08), Vec3::new(0.35, 0.5, 0.08), 0.15)
                .beam(Bark, Vec3::new(-0.3, 0.5, 0.1), Vec3::new(0.4, 0.25, 0.22), 0.13),
            Self::Stairs => stairs(&mut shape),
            Self::Barrel => (shape.revolve(
                Planks,
                10,
                &[[0.33, 0.0], [0.42, 0.35], [0.42, 0.65], [0.33, 1.0], [0.0, 0.98]],
                identity,
            ))
            .revolve(Iron, 10, &[[0.395, 0.2], [0.415, 0.27]], identity)
            .revolve(Iron, 10, &[[0.415, 0.73], [0.395, 0.8]], identity),
            Self::Crate => shape.solid_cuboid(Planks, [-0.45, -0.45, 0.0], [0.45, 0.45, 0.8]),
            Self::Fence => {
                for x in [-1.9, 0.0, 1.9] {
                    shape.beam(Timber, Vec3::new(x, 0.0, -0.2), Vec3::new(x, 0.0, 1.2), 0.14);
                }
                (shape.cuboid(Planks, [-2.0, -0.03, 0.4], [2.0, 0.03, 0.55]).cuboid(
                    Planks,
                    [-2.0, -0.03, 0.85],
                    [2.0, 0.03, 1.0],
                ))
                .hidden_cuboid([-2.0, -0.07, 0.0], [2.0, 0.07, 1.1])
            }
            Self::Lamp => (shape.revolve(Iron, 6, &[[0.14, 0.0], [0.06, 0.5], [0.045, 2.6], [0.13, 2.7]], identity))
                .revolve(Lamplight, 6, &[[0.12, 2.7], [0.19, 3.05]], identity)
                .revolve(Iron, 6, &[[0.0, 3.04], [0.26, 3.05], [0.0, 3.3]], identity),
            Self::Well => {
                shape.revolve(Masonry, 10, &[[1.05, 0.0], [1.05, 0.85], [1.0, 0.9], [0.8, 0.9], [0.78, 0.5]], identity);
                shape.revolve(Water, 10, &[[0.8, 0.5], [0.0, 0.51]], identity).revolve(
                    Tiles,
                    4,
                    &[[0.0, 2.35], [1.5, 2.3], [0.0, 3.1]],
                    identity,
                );
                for x in [-0.9, 0.9] {
                    shape.beam(Timber, Vec3::new(x, 0.0, 0.9), Vec3::new(x, 0.0, 2.4), 0.14);
                }
                &mut shape
            }
            Self::Pillar => shape.revolve(Masonry, 8, &[[0.55, 0.0], [0.4, 0.4], [0.4, 4.0], [0.6, 4.5]], identity),
            Self::Tomb => shape.solid_cuboid(Masonry, [-0.7, -1.3, 0.0], [0.7, 1.3, 0.9]).cuboid(
                Rock,
                [-0.8, -1.4, 0.9],
                [0.8, 1.4, 1.05],
            ),
            // Its grip is at its origin, and it points forwards.
            Self::Sword => {
                (shape.revolve(Iron, 4, &[[0.0, 0.09], [0.035, 0.1], [0.028, 0.66], [0.0, 0.76]], |point| {
                    Vec3::new(point.y * 0.3, point.z, point.x)
                }))
                .cuboid(Iron, [-0.014, 0.07, -0.09], [0.014, 0.1, 0.09])
                .cuboid(Timber, [-0.016, -0.09, -0.018], [0.016, 0.07, 0.018])
            }
            Self::Arch => arch(&mut shape),
            Self::Portal => {
                shape.card(Swirl, Sides::Mirrored, Vec3::Z * 1.9, Vec3::NEG_X * 1.55, Vec3::Z * 1.9, Vec3::Y)
            }
        };
        shape
    }

    fn base_setup(self) -> Setup {
        match self {
            Self::Barrel => upright(0.42, 1.0),
            Self::Lamp => Setup { lights: light(LANTERN.into(), 0xC08C50, 100.0, 6.0), ..upright(0.12, 3.0) },
            Self::Hearth => Setup {
                default_script: Script::Hearth.id(),
                lights: light([0.0, 1.0, 0.9], 0x8C5A26, 100.0, 5.5),
                ..Setup::default()
            },
            Self::Well => upright(1.05, 2.4),
            Self::Pillar => upright(0.45, 4.5),
            Self::Portal => Setup {
                default_script: Script::Portal.id(),
                lights: light([0.0, 0.0, 1.8], 0x7038D0, 20.0, 5.0),
                ..upright(0.6, 3.0)
            },
            _ => Setup::default(),
        }
    }
}

/// Rises northwards to a landing. Its treads are drawn, and a ramp under them is what is walked on.
fn stairs(shape: &mut Shape) -> &mut Shape {
    const TREADS: u32 = 14;
    let half = 0.85;
    let run = 4.2;
    let rise = 3.1;
    let landing = 1.5;
    for tread in 0..TREADS {
        let [from, to] = [tread, tread + 1].map(|index| index as f32 / TREADS as f32);
        shape.cuboid(Planks, [-half, run * from, 0.0], [half, run * to, rise * from.midpoint(to)]);
    }
    let side =
        [[0.0, 0.0], [run + landing, 0.0], [run + landing, rise], [run, rise]].map(|[y, z]| Vec3::new(half, y, z));
    shape
        .cuboid(Planks, [-half, run, 0.0], [half, run + landing, rise])
        .block(Brush::prism(&side, Vec3::NEG_X * half * 2.0))
}

fn arch(shape: &mut Shape) -> &mut Shape {
    const STONES: u32 = 9;
    let inner = 1.6;
    let outer = 2.3;
    let spring = 2.4;
    let depth = 0.9;
    let mut pier = Shape::default();
    pier.solid_cuboid(Masonry, [inner, -depth / 2.0, -0.2], [outer, depth / 2.0, spring]);
    pier.cuboid(Rock, [inner - 0.1, -0.58, -0.2], [outer + 0.1, 0.58, 0.4]).cuboid(
        Rock,
        [inner - 0.08, -0.53, spring - 0.2],
        [outer + 0.08, 0.53, spring],
    );
    shape.include(&pier, Affine3A::IDENTITY).include(&pier, Affine3A::from_rotation_z(PI));
    for stone in 0..STONES {
        let top = outer + if stone == STONES / 2 { 0.25 } else { 0.0 };
        let corner = |(step, radius): (u32, f32)| {
            let along = Vec2::from_angle(PI * (stone + step) as f32 / STONES as f32) * radius;
            Vec3::new(along.x, -depth / 2.0, spring + along.y)
        };
        let brush = Brush::prism(&[(0, inner), (0, top), (1, top), (1, inner)].map(corner), Vec3::Y * depth);
        shape.draw(if stone % 2 == 0 { Rock } else { Flagstones }, &brush).block(brush);
    }
    shape
}

/// Its mesh is modelled about the lantern, so a light that wrongly hung on the part would be twice as high.
fn lamp(catalog: &mut Catalog) -> Setup {
    let standing = Prop::Lamp.shape();
    let mut shape = Shape::default();
    shape.include(&standing, Affine3A::from_translation(-LANTERN));
    let mut card = Shape::default();
    card.card(Iron, Sides::Single, Vec3::Z * -1.55, Vec3::X * 0.06, Vec3::Z * 1.35, Vec3::NEG_Y);
    card.card(Lamplight, Sides::Single, Vec3::ZERO, Vec3::X * 0.16, Vec3::Z * 0.2, Vec3::NEG_Y);
    let card = ExtraMesh::LampCard.put_level(catalog, card, &shape);
    let mesh = catalog.next_id();
    shape.put_with_levels(catalog, mesh, &[(mesh, DegradeMode::Fixed, 12.0), (card, DegradeMode::KeepZ, 45.0)]);
    let pose = Keyframe { frames: vec![Frame::at(LANTERN)], hooks: Vec::new() };
    let placement_frames = [(Placement::Default, pose)].into_iter().collect();
    Setup { placement_frames, ..standing.setup_of(mesh, Prop::Lamp.base_setup()) }
}

pub(super) fn add(catalog: &mut Catalog) {
    for prop in Prop::ALL {
        let mut setup = if prop == Prop::Lamp { lamp(catalog) } else { prop.shape().setup(catalog, prop.base_setup()) };
        if prop == Prop::Portal {
            let foot = |index: u32| Frame::at(Vec3::new(0.28 * index as f32 - 1.26, 0.0, PORTAL_HANG + 0.2));
            let frames = [Frame::IDENTITY].into_iter().chain((0..PORTAL_EMITTERS).map(foot)).collect();
            setup.parts.extend([MARKER; PORTAL_EMITTERS as usize]);
            setup.placement_frames =
                [(Placement::Default, Keyframe { frames, hooks: Vec::new() })].into_iter().collect();
        }
        catalog.put(prop.id(), |id| Setup { id, ..setup });
    }
}
