//! What a picture is to show.

use super::Camera;
use crate::effect_system::EffectSystem;
use crate::effects::Daylight;
use crate::space::Position;
use crate::world::{RenderObject, RenderSnapshot};

/// What one frame shows.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub camera: Camera,
    pub objects: &'a [RenderObject],
    /// Without one there are no effects, and the daylight is fixed.
    pub effect_system: Option<&'a EffectSystem>,
    /// Where the player is, who carries a light.
    pub player: Option<Position>,
    pub extent: Extent,
    /// The colour behind all but [`Extent::World`], multiplied by its alpha.
    pub backdrop: [u8; 4],
    /// Takes the place of the sky's light, and of the light from the eye that a preview has.
    pub light: Option<Daylight>,
    /// Drawn over everything.
    pub lines: &'a [Line],
    /// Drawn among the rest, so that whatever is nearer hides them.
    pub hideable_lines: &'a [Line],
}

impl<'a> Scene<'a> {
    const USUAL_BACKDROP: [u8; 4] = [51, 56, 66, 255];

    /// The world as a player sees it.
    pub fn of(camera: Camera, snapshot: &'a RenderSnapshot, effect_system: &'a EffectSystem) -> Self {
        Self {
            effect_system: Some(effect_system),
            player: Some(snapshot.position),
            ..Self::around(camera, &snapshot.objects)
        }
    }

    /// The world, standing still.
    pub fn around(camera: Camera, objects: &'a [RenderObject]) -> Self {
        Self {
            camera,
            objects,
            effect_system: None,
            player: None,
            extent: Extent::World,
            backdrop: Self::USUAL_BACKDROP,
            light: None,
            lines: &[],
            hideable_lines: &[],
        }
    }
}

/// How much of what stands still is drawn. All but `World` are shown in daylight and full detail, with no fog.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    World,
    /// Only the camera's landblock.
    Landblock,
    /// Only the camera's cell.
    IndoorCell,
    /// Only the live objects. What is loaded of the world stays loaded.
    Objects,
}

/// A line to draw, in the frame of the camera's landblock.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Line {
    pub ends: [glam::Vec3; 2],
    pub color: [u8; 4],
}
