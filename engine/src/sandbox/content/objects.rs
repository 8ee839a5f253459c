//! The models of what the server puts in the world to be used, and of what stands on the roofs.

use super::catalog::Catalog;
use super::effects::{Script, light};
use super::paints::Paint::*;
use super::poses;
use super::shape::Shape;
use crate::dat::Id;
use crate::dat::records::*;
use crate::space::Frame;
use glam::Vec3;
use std::convert::identity;

pub(in crate::sandbox) const DOOR_MOTIONS: Id<MotionTable> = Id::new(0x0900_0002);
const HINGE: Vec3 = Vec3::new(-0.8, 0.0, 0.0);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::sandbox) enum ObjectModel {
    Door = 0x40,
    Chest,
    Wand,
    Ruby,
    Bones,
    Torch,
    ChimneyPot,
    Weathervane,
    Bow,
    Bundle,
    Lifestone,
    Sign,
    ChessBoard,
}

impl ObjectModel {
    const ALL: [Self; 13] = [
        Self::Door,
        Self::Chest,
        Self::Wand,
        Self::Ruby,
        Self::Bones,
        Self::Torch,
        Self::ChimneyPot,
        Self::Weathervane,
        Self::Bow,
        Self::Bundle,
        Self::Lifestone,
        Self::Sign,
        Self::ChessBoard,
    ];

    pub(in crate::sandbox) fn id(self) -> Id<Setup> {
        Id::new(0x0200_0000 + self as u32)
    }

    fn shape(self) -> Shape {
        let mut shape = Shape::default();
        match self {
            Self::Door => (shape.solid_cuboid(Planks, [HINGE.x, -0.04, 0.0], [-HINGE.x, 0.04, 2.35]))
                .cuboid(Iron, [HINGE.x, -0.05, 0.4], [0.3, 0.05, 0.5])
                .cuboid(Iron, [HINGE.x, -0.05, 1.85], [0.3, 0.05, 1.95])
                .cuboid(Iron, [0.58, -0.09, 1.0], [0.64, 0.09, 1.2]),
            Self::Chest => (shape.hidden_cuboid([-0.5, -0.3, 0.0], [0.5, 0.3, 0.7]))
                .cuboid(Planks, [-0.5, -0.3, 0.0], [0.5, 0.3, 0.5])
                .cuboid(Timber, [-0.52, -0.32, 0.5], [0.52, 0.32, 0.7])
                .cuboid(Iron, [-0.06, -0.34, 0.4], [0.06, 0.34, 0.72]),
            Self::Wand => (shape.beam(Timber, Vec3::Y * -0.08, Vec3::Y * 0.4, 0.025)).cuboid(
                Lamplight,
                [-0.025, 0.4, -0.025],
                [0.025, 0.46, 0.025],
            ),
            Self::Weathervane => (shape.beam(Iron, Vec3::ZERO, Vec3::Z * 1.2, 0.05))
                .beam(Iron, Vec3::new(0.0, -0.5, 1.0), Vec3::new(0.0, 0.6, 1.0), 0.05)
                .card(Cloth, Sides::Mirrored, Vec3::new(0.0, -0.45, 1.0), Vec3::Y * 0.25, Vec3::Z * 0.2, Vec3::X),
            Self::Bow => {
                for end in [-0.55, 0.55] {
                    let grip = Vec3::ZERO;
                    let tip = Vec3::new(0.0, end, 0.16);
                    shape.beam(Timber, grip, tip, 0.03).beam(Plaster, tip, Vec3::Z * 0.16, 0.008);
                }
                &mut shape
            }
            Self::Bundle => shape.revolve(
                Thatch,
                8,
                &[[0.08, 0.0], [0.15, 0.08], [0.12, 0.2], [0.03, 0.26], [0.07, 0.31]],
                identity,
            ),
            Self::Lifestone => (shape.revolve(Masonry, 8, &[[0.75, 0.0], [0.6, 0.3], [0.0, 0.3]], identity)).revolve(
                Water,
                6,
                &[[0.0, 0.4], [0.42, 1.1], [0.3, 1.9], [0.0, 2.5]],
                identity,
            ),
            Self::Sign => (shape.beam(Timber, Vec3::ZERO, Vec3::Z * 1.7, 0.1)).cuboid(
                Planks,
                [-0.5, -0.08, 1.0],
                [0.5, 0.08, 1.6],
            ),
            Self::ChessBoard => {
                for square in 0..64_u8 {
                    let [x, y] = [square % 8, square / 8].map(|place| f32::from(place) * 0.25 - 1.0);
                    let paint = if (square + square / 8) % 2 == 0 { Timber } else { Plaster };
                    shape.polygon(
                        paint,
                        &[[x, y], [x + 0.25, y], [x + 0.25, y + 0.25], [x, y + 0.25]]
                            .map(|[x, y]| Vec3::new(x, y, 0.21)),
                    );
                }
                shape.cuboid(Masonry, [-1.1, -1.1, 0.0], [1.1, 1.1, 0.2])
            }
            Self::Torch => shape.beam(Timber, Vec3::Y * -0.1, Vec3::Y * 0.5, 0.04),
            Self::ChimneyPot => shape.revolve(Tiles, 8, &[[0.26, 0.0], [0.2, 0.5], [0.14, 0.5]], identity),
            Self::Ruby => shape.revolve(Cloth, 6, &[[0.0, 0.0], [0.09, 0.09], [0.05, 0.13], [0.0, 0.13]], identity),
            Self::Bones => {
                (shape.revolve(Plaster, 7, &[[0.08, 0.0], [0.13, 0.12], [0.09, 0.22], [0.0, 0.25]], identity))
                    .beam(Plaster, Vec3::new(-0.5, 0.3, 0.03), Vec3::new(0.4, -0.3, 0.03), 0.06)
                    .beam(Plaster, Vec3::new(-0.4, -0.35, 0.03), Vec3::new(0.45, 0.25, 0.08), 0.06)
            }
        };
        shape
    }
}

/// As in retail, a door is shut in the state Off and open in the state On.
fn add_door_motions(catalog: &mut Catalog) {
    const FRAMES: i32 = 16;
    let swung = |frame: i32| {
        let turned = Frame::facing(HINGE, -90.0 * frame as f32 / (FRAMES - 1) as f32);
        Keyframe { frames: vec![turned.then(&Frame::at(-HINGE))], hooks: Vec::new() }
    };
    let part_frames = (0..FRAMES).map(swung).collect();
    let anim_id =
        catalog.add(|id| Animation { id, flags: AnimationFlags::empty(), num_parts: 1, pos_frames: None, part_frames });
    let clip = |low_frame, high_frame, framerate| Motion {
        anims: vec![Clip { anim_id, low_frame, high_frame, framerate }],
        ..Motion::default()
    };
    let shut = MotionCommand::Off;
    let open = MotionCommand::On;
    let link = |(from, to, framerate): (MotionCommand, MotionCommand, f32)| {
        let (key, motion) = poses::key((from, clip(0, FRAMES - 1, framerate)));
        (key, MotionLinks { motion_data: [(to, motion)].into_iter().collect() })
    };
    catalog.put(DOOR_MOTIONS, |id| MotionTable {
        id,
        default_style: MotionCommand::NonCombat,
        style_defaults: [(MotionCommand::NonCombat, shut)].into_iter().collect(),
        cycles: [(shut, clip(0, 0, 30.0)), (open, clip(FRAMES - 1, FRAMES - 1, 30.0))]
            .into_iter()
            .map(poses::key)
            .collect(),
        modifiers: Default::default(),
        links: [(shut, open, 30.0), (open, shut, -30.0)].into_iter().map(link).collect(),
    });
}

fn add_veering(catalog: &mut Catalog) -> Id<Animation> {
    let veered = |frame: u8| Frame::facing(Vec3::ZERO, 250.0 + 35.0 * (f32::from(frame) * 2.0).to_radians().sin());
    let part_frames = (0..180).map(|frame| Keyframe { frames: vec![veered(frame)], hooks: Vec::new() }).collect();
    catalog.add(|id| Animation { id, flags: AnimationFlags::empty(), num_parts: 1, pos_frames: None, part_frames })
}

pub(super) fn add(catalog: &mut Catalog) {
    for model in ObjectModel::ALL {
        let base_setup = match model {
            ObjectModel::Torch => Setup {
                default_script: Script::Torch.id(),
                lights: light([0.0, 0.5, 0.0], 0x3C2410, 20.0, 4.0),
                ..Setup::default()
            },
            ObjectModel::Lifestone => {
                Setup { lights: light([0.0, 0.0, 3.0], 0x060C18, 100.0, 5.0), ..super::shape::upright(0.6, 2.5) }
            }
            ObjectModel::ChimneyPot => Setup { default_script: Script::Chimney.id(), ..Setup::default() },
            ObjectModel::Weathervane => Setup { default_animation: add_veering(catalog), ..Setup::default() },
            _ => Setup::default(),
        };
        let setup = model.shape().setup(catalog, base_setup);
        catalog.put(model.id(), |id| Setup { id, ..setup });
    }
    add_door_motions(catalog);
}
