//! The camera behind the player.

use crate::input::CameraMode;
use acdream_engine::physics::{CollisionBlocks, PhysicsWorld};
use acdream_engine::render::Camera;
use acdream_engine::space::{Frame, Position};
use acdream_engine::world::RenderSnapshot;
use glam::{Quat, Vec3};
use std::sync::Arc;

/// The camera looks at, and swings about, a point this far above the player's feet.
const PIVOT_HEIGHT: f32 = 1.55;
/// The camera keeps this far from walls, which is more than its near plane needs.
const CLEARANCE: f32 = 0.25;
/// From nearer than this, the player's own body is only in the way.
const INSIDE_HEAD: f32 = 0.6;
const MIN_TILT: f32 = -60.0;
const MAX_TILT: f32 = 85.0;
const MIN_BOOM_LENGTH: f32 = 1.0;
const MAX_BOOM_LENGTH: f32 = 40.0;
/// One step of zooming in multiplies the boom's length by this.
const ZOOM_FACTOR: f32 = 0.85;

/// Where the camera would be if nothing were in the way. Angles are in degrees.
#[derive(Clone, Copy)]
pub(crate) struct Boom {
    swing: f32,
    tilt: f32,
    length: f32,
}

impl Boom {
    pub(crate) fn of(mode: CameraMode) -> Self {
        let (tilt, length) = match mode {
            CameraMode::Behind => (11.0, 4.6),
            CameraMode::FirstPerson => (0.0, 0.05),
            CameraMode::Down => (80.0, 14.0),
            CameraMode::Map => (85.0, 120.0),
        };
        Self { swing: 0.0, tilt, length }
    }

    pub(crate) fn orbit(&mut self, swing: f32, tilt: f32) {
        self.swing += swing;
        self.tilt = (self.tilt + tilt).clamp(MIN_TILT, MAX_TILT);
    }

    /// Positive steps go nearer.
    pub(crate) fn zoom(&mut self, steps: f32) {
        let length = self.length.max(MIN_BOOM_LENGTH) * ZOOM_FACTOR.powf(steps);
        self.length = length.clamp(MIN_BOOM_LENGTH, MAX_BOOM_LENGTH);
    }
}

pub(crate) struct ChaseCamera {
    pub boom: Boom,
    blocks: Arc<CollisionBlocks>,
    /// This world holds no live objects, so passers-by do not shove the camera.
    physics: PhysicsWorld,
}

impl ChaseCamera {
    /// Stays as it is aimed, but collides with land that has been patched.
    pub(crate) fn reload(&mut self, blocks: Arc<CollisionBlocks>) {
        self.blocks = blocks;
        self.physics = PhysicsWorld::default();
    }

    pub(crate) fn new(blocks: Arc<CollisionBlocks>) -> Self {
        Self { boom: Boom::of(CameraMode::Behind), blocks, physics: PhysicsWorld::default() }
    }

    /// Places the camera behind the player, and hides the player if the camera is nearly inside its head.
    pub(crate) fn follow(&mut self, render_snapshot: &mut RenderSnapshot) -> Camera {
        let player = render_snapshot.position;
        let Boom { swing, tilt, length } = self.boom;
        self.physics.centre_on(&self.blocks, player.cell.landblock());
        let pivot = Position { frame: Frame::at(player.frame.origin + Vec3::Z * PIVOT_HEIGHT), ..player };
        let pivot = self.physics.locate(&pivot, Vec3::ZERO).unwrap_or(pivot);
        let rotation = Frame::facing(Vec3::ZERO, player.frame.heading() + swing).orientation
            * Quat::from_rotation_x(-tilt.to_radians());
        let forward = rotation * Vec3::Y;
        let eye = self.physics.reach(CLEARANCE, &pivot, forward * -length);
        let camera = Camera::new(&eye, pivot.origin_in(eye.cell.landblock()) + forward * 0.1);
        if camera.eye.distance(camera.target) < INSIDE_HEAD {
            for object in render_snapshot.objects.iter_mut().filter(|object| object.guid == render_snapshot.player) {
                object.is_drawn = false;
            }
        }
        camera
    }

    /// Finds the cell of a point that may be anywhere, such as a free camera's position.
    pub(crate) fn locate(&mut self, point: &Position) -> Position {
        self.physics.centre_on(&self.blocks, point.cell.landblock());
        let landblock = self.physics.landblock(point.cell.landblock());
        let cell =
            landblock.and_then(|landblock| landblock.indoor_cells().find(|cell| cell.contains(point.frame.origin)));
        cell.map(|cell| Position { cell: cell.id, ..*point })
            .or_else(|| self.physics.locate(point, Vec3::ZERO))
            .unwrap_or(*point)
    }

    /// Whether nothing solid is between the camera and a point.
    pub(crate) fn can_see(&self, camera: &Camera, point: Vec3) -> bool {
        let eye = Position { cell: camera.cell, frame: Frame::at(camera.eye) };
        let reached = self.physics.reach(CLEARANCE / 2.0, &eye, point - camera.eye);
        reached.origin_in(camera.cell.landblock()).distance(point) < CLEARANCE
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use acdream_engine::{land::Assets, sandbox, space::Location};

    #[test]
    fn the_camera_stays_in_the_room_whichever_way_it_is_swung() {
        let mut chase = ChaseCamera::new(CollisionBlocks::new(Assets::new(sandbox::dats_or(None).unwrap()).unwrap()));
        let position = "0xA9B40100 [88.9 38.9 94.105]".parse::<Location>().unwrap().position();
        chase.boom.zoom(-9.0);
        for step in 0..200 {
            chase.boom.orbit(37.0, if step % 20 < 10 { 11.0 } else { -11.0 });
            let camera = chase.follow(&mut RenderSnapshot { position, ..RenderSnapshot::default() });
            let is_inside = camera.eye.cmplt(Vec3::new(89.6, 39.6, 97.4)).all() && camera.eye.z > 94.2;
            assert!(is_inside && chase.can_see(&camera, camera.target), "{camera:?}");
        }
    }
}
