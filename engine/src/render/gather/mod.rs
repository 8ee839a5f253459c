//! Decides what a frame shows, and puts it in the layers.

mod dynamic;
mod statics;
mod view;

use super::appearance_cache::AppearanceCache;
use super::camera::{Frustum, ScreenRect};
use super::draw_list::Layer;
use super::lights::{LightKind, Lights, PointLight};
use super::portals::Visibility;
use super::streaming::Streamer;
use super::{Counts, Extent, Scene};
use view::View;

/// In landblocks: the insides of buildings further away are left out, and so are the lights.
const INTERIORS_WITHIN: i32 = 2;
const LIGHTS_WITHIN: i32 = 1;

/// The layers of a frame, in the order that they are drawn.
#[derive(Clone, Copy)]
pub(super) enum LayerId {
    Sky,
    Outer,
    Weather,
    Inner,
}

/// All that one frame draws.
#[derive(Default)]
pub(super) struct Contents {
    pub layers: [Layer; 4],
    pub visibility: Visibility,
    pub lights: Lights,
    /// The slots of the terrain that is in view.
    pub terrain_slots: Vec<u32>,
    pub instances: u32,
    pub counts: Counts,
    /// Scratch space for the indices of a landblock's indoor items that are in view.
    picked: Vec<u32>,
}

/// The two layers that the world's objects go in. `OUTER` and `INNER` index this, and all else that has one for each.
const WORLD: [LayerId; 2] = [LayerId::Outer, LayerId::Inner];
const OUTER: usize = 0;
const INNER: usize = 1;

impl Contents {
    pub(super) fn gather(
        &mut self,
        scene: &Scene<'_>,
        aspect: f32,
        streamer: &Streamer,
        appearances: &mut AppearanceCache,
    ) {
        for layer in &mut self.layers {
            layer.clear();
        }
        self.counts = Counts::default();
        self.instances = 0;
        let home = scene.camera.cell.landblock();
        let view_projection = scene.camera.view_projection(aspect);
        let whole = Frustum::new(&view_projection, ScreenRect::WHOLE);
        let mut view = View { scene, streamer, home, eye: scene.camera.eye, view_projection, frusta: [whole; 2] };
        self.find_visible_cells(&view);
        view.frusta[OUTER] = Frustum::new(&view_projection, self.visibility.outdoors.unwrap_or(ScreenRect::WHOLE));
        self.find_lights(&view);

        self.terrain_slots.clear();
        for (id, block) in &streamer.blocks {
            self.add_block(&view, *id, block, appearances);
        }
        self.terrain_slots.sort_unstable();
        for object in scene.objects {
            self.add_live_object(&view, object, appearances);
        }
        if let Some(effect_system) = scene.effect_system {
            for (id, emitter) in effect_system.effects().emitters().filter(|(_, emitter)| emitter.is_showing()) {
                self.add_emitter(&view, id, emitter, appearances);
            }
            self.add_sky(&view, effect_system, appearances);
        }
        for layer in &mut self.layers {
            layer.finish(&mut self.instances);
        }
    }

    fn find_visible_cells(&mut self, view: &View<'_>) {
        let visibility = &mut self.visibility;
        let cell = view.scene.camera.cell;
        visibility.clear();
        let landblock = view.streamer.landblock(view.home);
        match view.scene.extent {
            Extent::World if cell.is_indoors() => {
                if let Some(landblock) = landblock
                    && let Some(indoor_cell) = view.streamer.indoor_cell(cell)
                {
                    visibility.look_out(&view.eye_in(view.home), landblock, indoor_cell);
                }
            }
            Extent::World | Extent::Objects => visibility.outdoors = Some(ScreenRect::WHOLE),
            Extent::IndoorCell => {
                visibility.outer.insert(cell, ScreenRect::WHOLE);
            }
            Extent::Landblock => {
                if let Some(landblock) = landblock {
                    visibility
                        .outer
                        .extend(landblock.indoor_cells().map(|indoor_cell| (indoor_cell.id, ScreenRect::WHOLE)));
                }
                visibility.outdoors =
                    landblock.is_none_or(|landblock| !landblock.is_dungeon()).then_some(ScreenRect::WHOLE);
            }
        }
        if view.scene.extent != Extent::World {
            return;
        }
        for id in view.home.surroundings(INTERIORS_WITHIN) {
            if let Some(block) = view.streamer.blocks.get(&id)
                && let Some(landblock) = &block.landblock
                && !landblock.buildings.is_empty()
            {
                visibility.look_in(&view.eye_in(id), landblock, |building| block.sunken[building]);
            }
        }
    }

    fn find_lights(&mut self, view: &View<'_>) {
        let point_lights = &mut self.lights.point_lights;
        point_lights.clear();
        let is_on = |id, usual| view.appearance(id).and_then(|appearance| appearance.has_lights).unwrap_or(usual);
        for id in view.home.surroundings(LIGHTS_WITHIN) {
            let Some(block) = view.streamer.blocks.get(&id) else { continue };
            let shift = view.home.offset_to(id);
            point_lights.extend(block.point_lights.iter().map(|light| light.shifted(shift)));
            for object in block.dynamic_objects(view).filter(|object| is_on(object.id, true)) {
                let Some(model) = object.model else { continue };
                let own = PointLight::all_of(&model.setup, object.position, LightKind::Static);
                point_lights.extend(own.map(|light| light.shifted(shift)));
            }
        }
        for object in view.scene.objects {
            let Some(model) = &object.model else { continue };
            if !model.setup.lights.is_empty() && object.is_drawn && is_on(object.guid.into(), object.has_lights) {
                let shift = view.home.offset_to(object.position.cell.landblock());
                let own = PointLight::all_of(&model.setup, object.position, LightKind::Moving);
                point_lights.extend(own.map(|light| light.shifted(shift)));
            }
        }
        point_lights.extend(view.scene.player.map(|player| PointLight::of_player(player.origin_in(view.home))));
        self.lights.choose(view.eye);
    }
}
