//! Decides what a frame shows, puts that in its lists, and notes what has yet to load.

mod dynamic;
mod rooms;
mod statics;

use super::draw_list::{DrawLists, LayerId};
use super::lights::Lights;
use super::portals::Visibility;
use super::shadow;
use crate::effects::{Appearance, Daylight};
use crate::render::camera::{Frustum, ScreenRect};
use crate::render::resources::Figures;
use crate::render::wanted::Wants;
use crate::render::world::{GroupNumber, World};
use crate::render::{Extent, Quality, Scene};
use crate::space::{EntityId, LandblockId, Sphere};
use glam::{Mat4, Vec3};

/// Things that would span less than this angle, in radians, are left out.
const SMALLEST_ANGLE: f32 = 0.0025;

/// What a view's last frame took.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// For the picture itself. A multi-draw counts as one.
    pub draw_calls: usize,
    /// For its shadow map.
    pub shadow_calls: usize,
    /// The draws that those calls made, each of one or more instances.
    pub draws: usize,
    /// Objects of the dats in the landblocks that are loaded, in view or not.
    pub statics: usize,
    /// The rooms that were seen.
    pub rooms: usize,
    /// The particles that were drawn.
    pub particles: usize,
    /// Things in view that have yet to load. With none, the picture is complete.
    pub missing: usize,
}

/// Why a scene is gathered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::render) enum Purpose {
    Drawing,
    /// It is hidden, as it is behind the tunnel of portal space, so only what it lacks is listed.
    Loading,
}

/// All that one frame draws, in the frame of the camera's landblock.
#[derive(Default)]
pub(super) struct Contents {
    pub view_projection: Mat4,
    pub daylight: Daylight,
    /// Into the shadow map, if the frame has shadows.
    pub shadow: Option<Mat4>,
    pub lists: DrawLists,
    pub visibility: Visibility,
    pub lights: Lights,
    /// The slots of the terrain that is in view.
    pub terrain_slots: Vec<u32>,
    pub wants: Wants,
    pub counts: Counts,
    /// Frames since what is out of view was last looked over.
    frames_unchecked: u32,
    /// Scratch space for the groups of one layer.
    groups: Vec<(LandblockId, GroupNumber)>,
}

/// What the camera and the sun see.
#[derive(Clone, Copy)]
struct Sight {
    eye: Vec3,
    /// The whole screen, and the part of it that shows the outer layer.
    whole: Frustum,
    outer: Frustum,
    sun: Option<Frustum>,
}

impl Sight {
    /// Whether something in a layer is in view, and large enough to see.
    #[inline(always)]
    fn sees(&self, layer: LayerId, bounds: &Sphere) -> bool {
        let frustum = if layer == LayerId::Inner { &self.whole } else { &self.outer };
        let is_large = (2.0 / SMALLEST_ANGLE * bounds.radius).powi(2) >= bounds.origin.distance_squared(self.eye);
        frustum.sees(bounds) & is_large
    }

    /// Whether something outdoors may cast a shadow that is seen.
    #[inline(always)]
    fn casts(&self, bounds: &Sphere) -> bool {
        self.sun.as_ref().is_some_and(|sun| sun.sees(bounds))
    }
}

struct Gatherer<'a> {
    scene: &'a Scene<'a>,
    world: &'a World,
    figures: &'a mut Figures,
    contents: &'a mut Contents,
    purpose: Purpose,
    home: LandblockId,
    sight: Sight,
    /// Whether this frame asks for what is out of view too.
    looks_ahead: bool,
}

impl<'a> Gatherer<'a> {
    fn appearance(&self, id: EntityId) -> Option<&'a Appearance> {
        self.scene.effect_system?.effects().appearance(id)
    }
}

impl Contents {
    pub(super) fn gather(
        &mut self,
        figures: &mut Figures,
        world: &World,
        scene: &Scene<'_>,
        purpose: Purpose,
        aspect: f32,
        quality: Quality,
    ) {
        /// Once all has loaded, what is out of view is looked over only this often, in frames.
        const LOOK_AHEAD_EVERY: u32 = 8;
        let is_loading = !self.wants.later.is_empty() || self.wants.missing > 0;
        self.frames_unchecked = if is_loading { 0 } else { (self.frames_unchecked + 1) % LOOK_AHEAD_EVERY };
        let looks_ahead = self.frames_unchecked == 0;
        figures.begin_frame();
        self.lists.clear();
        self.visibility.clear();
        self.lights.clear();
        self.terrain_slots.clear();
        self.wants.clear();
        self.counts = Counts::default();
        self.view_projection = scene.camera.view_projection(aspect);
        self.daylight =
            scene.light.or(scene.effect_system.map(|effect_system| effect_system.sky().daylight)).unwrap_or_default();

        let whole = Frustum::new(&self.view_projection, ScreenRect::WHOLE);
        let sight = Sight { eye: scene.camera.eye, whole, outer: whole, sun: None };
        let home = scene.camera.cell.landblock();
        let mut gatherer = Gatherer { scene, world, figures, contents: self, purpose, home, sight, looks_ahead };
        gatherer.find_rooms();
        let Contents { visibility, view_projection, daylight, shadow, .. } = gatherer.contents;
        let has_shadows = quality.has_shadows && scene.extent == Extent::World && visibility.outdoors.is_some();
        *shadow = has_shadows.then(|| shadow::world_to_shadow(&scene.camera, daylight.to_sun)).flatten();
        gatherer.sight.sun = shadow.map(|matrix| Frustum::new(&matrix, ScreenRect::WHOLE));
        gatherer.sight.outer = visibility.outdoors.map_or(whole, |rect| Frustum::new(view_projection, rect));

        if purpose == Purpose::Drawing {
            gatherer.light_rooms();
        }
        if scene.extent != Extent::Objects {
            gatherer.add_land();
        }
        gatherer.add_figures();
        self.lists.finish();
        self.counts.draws = self.lists.draws.len();
        self.counts.rooms = self.visibility.inner.len() + self.visibility.outer.len();
        self.counts.missing = self.wants.missing;
    }
}
