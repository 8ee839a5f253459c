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

/// In the order that they are drawn.
#[derive(Clone, Copy)]
pub(super) enum Stratum {
    Sky,
    Outer,
    Weather,
    Inner,
}

#[derive(Default)]
pub(super) struct Contents {
    pub layers: [Layer; 4],
    pub visibility: Visibility,
    pub lights: Lights,
    /// The slots of the terrain that is in view.
    pub grounds: Vec<u32>,
    pub instances: u32,
    pub counts: Counts,
    picked: Vec<u32>,
}

const WORLD: [Stratum; 2] = [Stratum::Outer, Stratum::Inner];

impl Contents {
    pub(super) fn gather(
        &mut self,
        scene: &Scene<'_>,
        aspect: f32,
        streamer: &Streamer,
        wardrobe: &mut AppearanceCache,
    ) {
        self.layers.iter_mut().for_each(Layer::clear);
        (self.counts, self.instances) = (Counts::default(), 0);
        let (home, view_projection) = (scene.camera.cell.landblock(), scene.camera.view_projection(aspect));
        let whole = Frustum::new(&view_projection, Window::WHOLE);
        let mut view = View { scene, streamer, home, eye: scene.camera.eye, view_projection, frusta: [whole; 2] };
        self.find_rooms(&view);
        view.frusta[0] = Frustum::new(&view_projection, self.visibility.outdoors.unwrap_or(Window::WHOLE));
        self.find_lights(&view);

        self.grounds.clear();
        streamer.blocks.iter().for_each(|(id, block)| self.add_block(&view, *id, block, wardrobe));
        self.grounds.sort_unstable();
        scene.figures.iter().for_each(|figure| self.add_figure(&view, figure, wardrobe));
        if let Some(show) = scene.show {
            show.effects()
                .emitters()
                .filter(|(_, it)| it.is_showing())
                .for_each(|(id, it)| self.add_emitter(&view, id, it, wardrobe));
            self.add_sky(&view, show, wardrobe);
        }
        self.layers.iter_mut().for_each(|layer| layer.finish(&mut self.instances));
    }

    fn find_rooms(&mut self, view: &View<'_>) {
        let (visibility, cell) = (&mut self.visibility, view.scene.camera.cell);
        visibility.clear();
        let landblock = view.streamer.landblock(view.home);
        match view.scene.extent {
            Extent::World if cell.is_indoors() => landblock
                .zip(view.streamer.room(cell))
                .into_iter()
                .for_each(|(it, room)| visibility.look_out(&view.eye_in(view.home), it, room)),
            Extent::World | Extent::Figures => visibility.outdoors = Some(Window::WHOLE),
            Extent::Room => _ = visibility.outer.insert(cell, Window::WHOLE),
            Extent::Landblock => {
                visibility
                    .outer
                    .extend(landblock.iter().flat_map(|it| it.rooms()).map(|room| (room.id, Window::WHOLE)));
                visibility.outdoors = landblock.is_none_or(|it| !it.is_dungeon()).then_some(Window::WHOLE);
            }
        }
        for id in view.home.surroundings(INTERIORS_WITHIN).filter(|_| view.scene.extent == Extent::World) {
            if let Some((block, landblock)) =
                view.streamer.blocks.get(&id).and_then(|it| Some((it, it.landblock.as_ref()?)))
                && !landblock.buildings.is_empty()
            {
                visibility.look_in(&view.eye_in(id), landblock, |building| block.sunken[building]);
            }
        }
    }

    fn find_lights(&mut self, view: &View<'_>) {
        let lamps = &mut self.lights.lamps;
        lamps.clear();
        let is_on = |id, usual| view.appearance(id).and_then(|it| it.has_lights).unwrap_or(usual);
        for (id, block) in
            view.home.surroundings(LIGHTS_WITHIN).filter_map(|id| Some((id, view.streamer.blocks.get(&id)?)))
        {
            let shift = view.home.offset_to(id);
            lamps.extend(block.lamps.iter().map(|lamp| lamp.shifted(shift)));
            for performer in block.performers(view).filter(|it| is_on(it.id, true)) {
                let own = performer
                    .model
                    .into_iter()
                    .flat_map(|it| Lamp::all_of(it, performer.position, performer.scale, performer.pose, Lamp::STATIC));
                lamps.extend(own.map(|lamp| lamp.shifted(shift)));
            }
        }
        for (figure, model) in view.scene.figures.iter().filter_map(|it| Some((it, it.model.as_ref()?))) {
            if !model.setup.lights.is_empty() && figure.is_drawn && is_on(figure.guid.into(), figure.has_lights) {
                let shift = view.home.offset_to(figure.position.cell.landblock());
                lamps.extend(
                    Lamp::all_of(model, figure.position, figure.scale, &figure.pose, Lamp::MOVING)
                        .map(|it| it.shifted(shift)),
                );
            }
        }
        lamps.extend(view.scene.player.map(|it| Lamp::lantern(it.origin_in(view.home))));
        self.lights.choose(view.eye);
    }
}
