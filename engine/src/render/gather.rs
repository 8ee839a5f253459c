//! Decides what a frame shows, and puts it in the layers.

use super::camera::{Frustum, Window};
use super::draw_list::Layer;
use super::instance::{Instance, Lighting};
use super::lights::{Lamp, Lights};
use super::parts::Part;
use super::portals::{Eye, Visibility};
use super::scenery::{DrawnBlock, Items, bounds_of};
use super::streaming::Streamer;
use super::wardrobe::Wardrobe;
use super::{Counts, Extent, Scene};
use crate::dat::records::SkyObjectFlags;
use crate::effects::{Appearance, Emitter, PartLook};
use crate::land::{Model, PartTransform};
use crate::show::Show;
use crate::space::{EntityId, Frame, LandblockId, Position, Sphere};
use crate::world::Figure;
use glam::{Affine3A, Mat3, Mat4, Quat, Vec3};
use std::sync::Arc;

/// Things that would span less than this angle, in radians, are left out.
const SMALLEST_ANGLE: f32 = 0.0025;
/// In landblocks: the insides of buildings further away are left out, and so are the lights.
const INTERIORS_WITHIN: i32 = 2;
const LIGHTS_WITHIN: i32 = 1;
/// The share of its distance from a far landblock that the eye may move before that is gathered again.
const STALE_AFTER: f32 = 0.02;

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

struct View<'a> {
    scene: &'a Scene<'a>,
    streamer: &'a Streamer,
    home: LandblockId,
    eye: Vec3,
    view_projection: Mat4,
    /// For the outer layer and the inner.
    frusta: [Frustum; 2],
}

/// An object that is drawn afresh in each frame.
struct Performer<'a> {
    id: EntityId,
    model: Option<&'a Model>,
    position: Position,
    scale: f32,
    pose: &'a [Frame],
    opacity: f32,
}

const WORLD: [Stratum; 2] = [Stratum::Outer, Stratum::Inner];

impl View<'_> {
    fn appearance(&self, id: EntityId) -> Option<&Appearance> {
        self.scene.show?.effects().appearance(id)
    }

    fn eye_in(&self, landblock: LandblockId) -> Eye {
        let shift = self.home.offset_to(landblock);
        Eye { point: self.eye - shift, view_projection: self.view_projection * Mat4::from_translation(shift) }
    }

    /// The distance to something that is in view and large enough to see.
    #[inline]
    fn sees(&self, layer: usize, bounds: &Sphere) -> Option<f32> {
        self.frusta[layer].sees(bounds).then(|| distance_if_large(bounds, self.eye))?
    }

    /// `eye` is in the frame of the instance's landblock.
    #[inline(always)]
    fn add_part(&self, layer: &mut Layer, part: &Part, instance: &Instance, eye: Vec3, distance: f32) {
        let level = match part.levels.as_slice() {
            [only] => only,
            [nearest, ..] if self.scene.extent != Extent::World => nearest,
            _ => part.level(instance.point(part.sort_centre).distance(eye) / instance.z_scale()),
        };
        let turned =
            level.is_billboard().then(|| instance.turned(|axes| level.turned(axes, eye - instance.point(Vec3::ZERO))));
        level.pieces.iter().for_each(|piece| layer.add(piece, turned.as_ref().unwrap_or(instance), distance));
    }
}

#[inline]
fn distance_if_large(bounds: &Sphere, eye: Vec3) -> Option<f32> {
    Some(bounds.origin.distance(eye)).filter(|distance| 2.0 * bounds.radius >= distance * SMALLEST_ANGLE)
}

#[inline]
fn shifted(bounds: &Sphere, by: Vec3) -> Sphere {
    Sphere::new(bounds.origin + by, bounds.radius)
}

impl Contents {
    pub(super) fn gather(&mut self, scene: &Scene<'_>, aspect: f32, streamer: &Streamer, wardrobe: &mut Wardrobe) {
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

    fn add_block(&mut self, view: &View<'_>, id: LandblockId, block: &DrawnBlock, wardrobe: &mut Wardrobe) {
        let shift = view.home.offset_to(id);
        self.counts.statics += block.fixtures;
        if self.visibility.outdoors.is_some() {
            self.grounds.extend(view.frusta[0].sees(&shifted(&block.ground_bounds, shift)).then_some(block.slot));
            match view.frusta[0].sees(&shifted(&block.outdoor_bounds, shift)) {
                false => {}
                true if id.distance(view.home) > LIGHTS_WITHIN => self.add_from_afar(view, block, shift),
                true => (0..block.outdoors.bounds.len())
                    .for_each(|index| self.add_item(view, 0, &block.outdoors, index, shift)),
            }
        }
        if !block.rooms.is_empty() && id.distance(view.home) <= INTERIORS_WITHIN {
            for layer in 0..2 {
                let mut picked = std::mem::take(&mut self.picked);
                let rooms = [&self.visibility.outer, &self.visibility.inner][layer].keys().copied().map(Some);
                let cells = rooms.chain((layer == 0 && self.visibility.outdoors.is_some()).then_some(None));
                picked.extend(cells.filter_map(|cell| block.rooms.get(&cell)).flatten());
                picked.sort_unstable();
                picked.dedup();
                picked.drain(..).for_each(|index| self.add_item(view, layer, &block.indoors, index as usize, shift));
                self.picked = picked;
            }
        }
        for (performer, (_, parts)) in block.performers(view).zip(&block.lively) {
            self.add_performer(view, &performer, parts, wardrobe);
        }
    }

    /// Levels and billboards change slowly at a distance, so a far landblock is gathered whole, and only now and then.
    fn add_from_afar(&mut self, view: &View<'_>, block: &DrawnBlock, shift: Vec3) {
        let ((layer, seen_from), eye) = (&mut *block.from_afar.borrow_mut(), view.eye - shift);
        if seen_from.is_none_or(|it| it.distance(eye) > STALE_AFTER * block.outdoor_bounds.origin.distance(eye)) {
            *seen_from = Some(eye);
            layer.clear();
            let Items { bounds, parts, instances } = &block.outdoors;
            for ((bounds, part), instance) in bounds.iter().zip(parts).zip(instances) {
                if let Some(distance) = distance_if_large(bounds, eye) {
                    view.add_part(layer, part, instance, eye, distance);
                }
            }
        }
        self.layers[Stratum::Outer as usize].absorb(layer);
    }

    #[inline]
    fn add_item(&mut self, view: &View<'_>, layer: usize, items: &Items, index: usize, shift: Vec3) {
        let bounds = shifted(&items.bounds[index], shift);
        if let Some(distance) = view.sees(layer, &bounds) {
            let mut instance = items.instances[index];
            instance.lights = self.lights.on(&bounds, distance, instance.is_indoors());
            view.add_part(
                &mut self.layers[WORLD[layer] as usize],
                &items.parts[index],
                &instance,
                view.eye - shift,
                distance,
            );
        }
    }

    fn add_figure(&mut self, view: &View<'_>, figure: &Figure, wardrobe: &mut Wardrobe) {
        let Figure { guid, ref model, position, scale, ref pose, opacity, .. } = *figure;
        if let Some(outfit) = wardrobe.look(&figure.look).filter(|_| figure.is_drawn) {
            self.add_performer(
                view,
                &Performer { id: guid.into(), model: model.as_deref(), position, scale, pose, opacity },
                &outfit,
                wardrobe,
            );
        }
    }

    fn add_performer(
        &mut self,
        view: &View<'_>,
        it: &Performer<'_>,
        outfit: &[Option<Arc<Part>>],
        wardrobe: &mut Wardrobe,
    ) {
        let (appearance, cell, landblock) = (view.appearance(it.id), it.position.cell, it.position.cell.landblock());
        let (shift, scale) =
            (view.home.offset_to(landblock), appearance.and_then(Appearance::scale).unwrap_or(it.scale));
        let root = appearance.map_or(it.position.frame, |own| {
            it.position.frame.then(&Frame { origin: Vec3::ZERO, orientation: own.turn })
        });
        let transform = |index| match it.model {
            Some(model) => model.part_transform(&root, scale, it.pose, index),
            None => PartTransform { frame: root, scale: Vec3::ONE },
        };
        let parts = || outfit.iter().enumerate().filter_map(|(index, part)| Some((index, part.as_ref()?)));
        let whole = || bounds_of(parts().map(|(index, part)| transform(index).around(&part.bounds)));
        let layers = self.visibility.layers(view.streamer.landblock(landblock), cell, shift, whole);
        if layers == [false; 2] || appearance.is_some_and(|it| it.is_hidden) {
            return;
        }
        let (reach, own) =
            (it.model.map_or(1.0, |model| model.setup.radius.max(model.setup.height)) * scale, root.origin + shift);
        let plain = Instance::new(landblock, Lighting::of(view.streamer.room(cell)));
        let mut plain = plain.looking(&PartLook { opacity: it.opacity, ..PartLook::PLAIN });
        plain.lights = self.lights.on(&Sphere::new(own, reach), own.distance(view.eye), cell.is_indoors());
        for (index, own) in parts() {
            let look = appearance.map(|it| it.part(index));
            let swapped = look.and_then(|look| wardrobe.model(look.swap?.untyped())?.first()?.clone());
            let (part, transform) = (swapped.as_ref().unwrap_or(own), transform(index));
            let (matrix, largest) = (transform.matrix(), transform.scale.abs().max_element());
            let bounds = Sphere::new(
                Vec3::from(matrix.transform_point3a(part.bounds.origin.into())) + shift,
                part.bounds.radius * largest,
            );
            let instance = look
                .map_or(plain, |look| plain.looking(&PartLook { opacity: look.opacity * it.opacity, ..look }))
                .placed(matrix);
            for layer in 0..2 {
                if layers[layer]
                    && instance.opacity > 0
                    && let Some(distance) = view.sees(layer, &bounds)
                {
                    view.add_part(&mut self.layers[WORLD[layer] as usize], part, &instance, view.eye - shift, distance);
                }
            }
        }
    }

    fn add_emitter(&mut self, view: &View<'_>, owner: EntityId, emitter: &Emitter, wardrobe: &mut Wardrobe) {
        let Some(part) = wardrobe.model(emitter.model().untyped()).and_then(|outfit| outfit.first()?.clone()) else {
            return;
        };
        let (position, (reach, largest)) = (emitter.position(), emitter.reach());
        let (cell, shift) = (position.cell, view.home.offset_to(position.cell.landblock()));
        let own =
            Sphere::new(position.frame.origin, reach + largest * (part.bounds.origin.length() + part.bounds.radius));
        let layer = match self.visibility.layers(view.streamer.landblock(cell.landblock()), cell, shift, || own) {
            [is_outer, _] if Show::is_in_sky(owner) || !cell.is_indoors() => is_outer.then_some(0),
            [_, true] => Some(1),
            [is_outer, false] => is_outer.then_some(0),
        };
        let bounds = shifted(&own, shift);
        let Some((layer, distance)) = layer.and_then(|layer| Some((layer, view.sees(layer, &bounds)?))) else { return };

        let (level, home) = (part.level(distance), emitter.home());
        let axes = level.turned(Mat3::from_quat(position.frame.orientation), view.eye - bounds.origin);
        let (rows, mut plain) = (
            [0, 1, 2].map(|row| axes.row(row).extend(0.0)),
            Instance::new(home, Lighting::of(view.streamer.room(cell))),
        );
        if cell.is_indoors() {
            plain.lights = self.lights.on(&bounds, distance, true);
        }
        for piece in &level.pieces {
            let instances = emitter.specks().map(|speck| {
                let mut instance = match speck.turn == Vec3::ZERO || level.is_billboard() {
                    true => plain.placed_evenly(rows, speck.scale, speck.point),
                    false => plain.placed(Affine3A::from_mat3_translation(
                        Mat3::from_quat(Quat::from_scaled_axis(speck.turn)) * axes * speck.scale,
                        speck.point,
                    )),
                };
                instance.opacity = (speck.opacity * 255.0) as u8;
                instance
            });
            self.counts.particles +=
                self.layers[WORLD[layer] as usize].add_veil(&piece.shape, instances, true, distance);
        }
    }

    fn add_sky(&mut self, view: &View<'_>, show: &Show, wardrobe: &mut Wardrobe) {
        for (order, figure) in show.heavens().figures.iter().enumerate().filter(|_| self.visibility.outdoors.is_some())
        {
            let (Some(outfit), appearance) =
                (wardrobe.model(figure.model), view.appearance(Show::sky_id(figure.index)))
            else {
                continue;
            };
            let is_before_all = figure.flags.contains(SkyObjectFlags::AFTER_SCENE);
            let (stratum, lighting) =
                if is_before_all { (Stratum::Weather, Lighting::Weather) } else { (Stratum::Sky, Lighting::Sky) };
            let root = Frame { origin: view.eye, orientation: figure.orientation };
            for (index, part) in outfit.iter().enumerate().filter_map(|(index, part)| Some((index, part.as_ref()?))) {
                let opacity = figure.look.opacity * appearance.map_or(1.0, |it| it.part(index).opacity);
                let Some(model) = outfit.model.as_ref().filter(|_| opacity > 0.0) else { continue };
                let placed = Instance::new(view.home, lighting)
                    .placed(model.part_transform(&root, 1.0, model.static_pose(), index).matrix());
                let instance = placed.looking(&PartLook { opacity, ..figure.look });
                for piece in &part.levels[0].pieces {
                    self.layers[stratum as usize].add_veil(
                        &piece.shape,
                        [instance].into_iter(),
                        true,
                        1.0 / (order + 1) as f32,
                    );
                }
            }
        }
    }
}

impl DrawnBlock {
    /// One for each of `lively`.
    fn performers<'a>(&'a self, view: &'a View<'_>) -> impl Iterator<Item = Performer<'a>> {
        let fixtures = self.lively.iter().filter_map(|(index, _)| self.landblock.as_ref()?.fixtures.get(*index));
        fixtures.map(|it| Performer {
            id: it.id,
            model: it.model.as_deref(),
            position: it.position,
            scale: it.scale,
            pose: view
                .scene
                .show
                .and_then(|show| show.pose(it.id))
                .or(it.model.as_ref().map(|it| it.static_pose()))
                .unwrap_or_default(),
            opacity: 1.0,
        })
    }
}
