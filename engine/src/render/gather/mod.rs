//! Decides what a frame shows, and puts it in the layers.

mod moving;
mod statics;
mod view;

use super::camera::{Frustum, Window};
use super::draw_list::Layer;
use super::lights::{Lamp, Lights};
use super::portals::Visibility;
use super::streaming::Streamer;
use super::wardrobe::AppearanceCache;
use super::{Counts, Extent, Scene};
use view::View;

/// In landblocks: the insides of buildings further away are left out, and so are the lights.
const INTERIORS_WITHIN: i32 = 2;
const LIGHTS_WITHIN: i32 = 1;

/// The layers of a frame, in the order that they are drawn.
#[derive(Clone, Copy)]
pub(super) enum Stratum {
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
    pub grounds: Vec<u32>,
    pub instances: u32,
    pub counts: Counts,
    /// Scratch space for the indices of a landblock's indoor items that are in view.
    picked: Vec<u32>,
}

/// The two layers that the world's objects go in. `OUTER` and `INNER` index this, and all else that has one for each.
const WORLD: [Stratum; 2] = [Stratum::Outer, Stratum::Inner];
const OUTER: usize = 0;
const INNER: usize = 1;

impl Contents {
    pub(super) fn gather(
        &mut self,
        scene: &Scene<'_>,
        aspect: f32,
        streamer: &Streamer,
        wardrobe: &mut AppearanceCache,
    ) {
        for layer in &mut self.layers {
            layer.clear();
        }
        self.counts = Counts::default();
        self.instances = 0;
        let home = scene.camera.cell.landblock();
        let view_projection = scene.camera.view_projection(aspect);
        let whole = Frustum::new(&view_projection, Window::WHOLE);
        let mut view = View { scene, streamer, home, eye: scene.camera.eye, view_projection, frusta: [whole; 2] };
        self.find_rooms(&view);
        view.frusta[OUTER] = Frustum::new(&view_projection, self.visibility.outdoors.unwrap_or(Window::WHOLE));
        self.find_lights(&view);

        self.grounds.clear();
        for (id, block) in &streamer.blocks {
            self.add_block(&view, *id, block, wardrobe);
        }
        self.grounds.sort_unstable();
        for object in scene.figures {
            self.add_figure(&view, object, wardrobe);
        }
        if let Some(show) = scene.show {
            for (id, emitter) in show.effects().emitters().filter(|(_, emitter)| emitter.is_showing()) {
                self.add_emitter(&view, id, emitter, wardrobe);
            }
            self.add_sky(&view, show, wardrobe);
        }
        for layer in &mut self.layers {
            layer.finish(&mut self.instances);
        }
    }

    fn find_rooms(&mut self, view: &View<'_>) {
        let visibility = &mut self.visibility;
        let cell = view.scene.camera.cell;
        visibility.clear();
        let landblock = view.streamer.landblock(view.home);
        match view.scene.extent {
            Extent::World if cell.is_indoors() => {
                if let Some(landblock) = landblock
                    && let Some(room) = view.streamer.room(cell)
                {
                    visibility.look_out(&view.eye_in(view.home), landblock, room);
                }
            }
            Extent::World | Extent::Figures => visibility.outdoors = Some(Window::WHOLE),
            Extent::Room => {
                visibility.outer.insert(cell, Window::WHOLE);
            }
            Extent::Landblock => {
                if let Some(landblock) = landblock {
                    visibility.outer.extend(landblock.rooms().map(|room| (room.id, Window::WHOLE)));
                }
                visibility.outdoors =
                    landblock.is_none_or(|landblock| !landblock.is_dungeon()).then_some(Window::WHOLE);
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
        let lamps = &mut self.lights.lamps;
        lamps.clear();
        let is_on = |id, usual| view.appearance(id).and_then(|appearance| appearance.has_lights).unwrap_or(usual);
        for id in view.home.surroundings(LIGHTS_WITHIN) {
            let Some(block) = view.streamer.blocks.get(&id) else { continue };
            let shift = view.home.offset_to(id);
            lamps.extend(block.lamps.iter().map(|lamp| lamp.shifted(shift)));
            for object in block.performers(view).filter(|object| is_on(object.id, true)) {
                let Some(model) = object.model else { continue };
                let own = Lamp::all_of(model, object.position, object.scale, object.pose, Lamp::STATIC);
                lamps.extend(own.map(|lamp| lamp.shifted(shift)));
            }
        }
        for figure in view.scene.figures {
            let Some(model) = &figure.model else { continue };
            if !model.setup.lights.is_empty() && figure.is_drawn && is_on(figure.guid.into(), figure.has_lights) {
                let shift = view.home.offset_to(figure.position.cell.landblock());
                let own = Lamp::all_of(model, figure.position, figure.scale, &figure.pose, Lamp::MOVING);
                lamps.extend(own.map(|lamp| lamp.shifted(shift)));
            }
        }
        lamps.extend(view.scene.player.map(|player| Lamp::lantern(player.origin_in(view.home))));
        self.lights.choose(view.eye);
    }
}
