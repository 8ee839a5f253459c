//! What is placed afresh in each frame: live and animated objects, particles and the sky.

use super::{Gatherer, Purpose};
use crate::dat::DataId;
use crate::dat::records::{DegradeMode, SkyObjectFlags};
use crate::effect_system::EffectSystem;
use crate::effects::{Appearance, Emitter, PartLook};
use crate::land::{Fixture, Model, PartTransform};
use crate::render::Extent;
use crate::render::instance::{Instance, Lighting, byte};
use crate::render::resources::{Figure, FigureKey, Pending};
use crate::render::view::draw_list::LayerId;
use crate::render::wanted::{Lack, Wanted};
use crate::space::{CellId, EntityId, Frame, Position, Sphere};
use crate::world::RenderObject;
use glam::{Affine3A, Mat3, Quat, Vec3};

/// Until a figure has loaded, its clothes are taken to reach this many metres beyond its model's own parts.
const CLOTHES_REACH: f32 = 2.0;

/// An object as it stands in this frame.
struct Posed<'a> {
    model: Option<&'a Model>,
    appearance: Option<&'a Appearance>,
    position: Position,
    scale: f32,
    pose: &'a [Frame],
    opacity: f32,
}

impl Posed<'_> {
    fn scale(&self) -> f32 {
        self.appearance.and_then(Appearance::scale).unwrap_or(self.scale)
    }

    /// In the frame of its landblock.
    fn bounds(&self, figure: Option<&Figure>) -> Sphere {
        let unloaded_reach = || {
            let parts = self.model.into_iter().flat_map(|model| model.parts().map(move |part| (model, part)));
            let reaches = parts.map(|(model, (index, mesh))| {
                (mesh.bounds.centre().length() + mesh.visual_radius()) * model.setup.scale_of(index).abs().max_element()
            });
            reaches.fold(0.0, f32::max) + CLOTHES_REACH
        };
        let pose_reach = self.pose.iter().map(|frame| frame.origin.length_squared()).fold(0.0, f32::max).sqrt();
        let reach = pose_reach + figure.map_or_else(unloaded_reach, |figure| figure.part_reach);
        Sphere::new(self.position.frame.origin, reach * self.scale().abs())
    }
}

/// The layers that an object is drawn in.
#[derive(Clone, Copy, Default, PartialEq)]
struct Layers {
    outer: bool,
    inner: bool,
    shadow: bool,
}

impl Gatherer<'_> {
    pub(super) fn add_figures(&mut self) {
        for object in self.scene.objects {
            self.add_live_object(object);
        }
        if let Some(effect_system) = self.scene.effect_system {
            for (id, emitter) in effect_system.effects().emitters().filter(|(_, emitter)| emitter.is_showing()) {
                self.add_emitter(id, emitter);
            }
            self.add_sky(effect_system);
        }
    }

    /// The figure of a plain model, which is asked for if it has not loaded.
    fn model(&mut self, id: DataId, lack: Lack) -> Option<Pending<Figure>> {
        let key = FigureKey::Model(id);
        let figure = self.figures.get(&key);
        if figure.is_none() {
            self.contents.wants.add(Wanted::Figure(key), lack, 0.0);
        }
        figure
    }

    /// `bounds` is in the frame of the cell's landblock. Objects that are shown alone are seen whatever their cells.
    #[inline]
    fn layers_of(&self, cell: CellId, bounds: &Sphere) -> Layers {
        let shifted = bounds.shifted(self.home.offset_to(cell.landblock()));
        let shadow = !cell.is_indoors() && self.sight.casts(&shifted);
        if !self.sight.sees(LayerId::Inner, &shifted) {
            return Layers { shadow, ..Layers::default() };
        }
        if self.scene.extent == Extent::Objects {
            return Layers { outer: true, ..Layers::default() };
        }
        let visibility = &self.contents.visibility;
        let is_near_rooms = cell.is_indoors() || !visibility.inner.is_empty();
        let landblock = is_near_rooms.then(|| self.world.landblock(cell.landblock())).flatten();
        let [outer, inner] = visibility.layers(landblock, cell, bounds);
        Layers { outer: outer && self.sight.outer.sees(&shifted), inner, shadow }
    }

    /// An instance with the light of a cell.
    #[inline]
    fn lit_in(&mut self, cell: CellId) -> Instance {
        let room = self.world.indoor_cell(cell).filter(|_| self.scene.extent != Extent::Objects);
        let mut instance = Instance::new(Lighting::of(room));
        if let Some(room) = room {
            instance.lights = self.light_room(room);
        }
        instance
    }

    /// One that is not drawn has its figure loaded all the same, as it may appear at any moment.
    fn add_live_object(&mut self, object: &RenderObject) {
        let RenderObject { guid, ref model, position, scale, ref pose, opacity, .. } = *object;
        let posed =
            Posed { model: model.as_deref(), appearance: self.appearance(guid.into()), position, scale, pose, opacity };
        let shown = self.figures.of_object(guid, &object.look);
        let figure = shown.figure.as_ref().and_then(Pending::get);
        let layers = self.layers_of(position.cell, &posed.bounds(figure));
        let is_seen = layers != Layers::default();
        if !shown.is_current {
            let distance = position.origin_in(self.home).distance(self.sight.eye);
            let wanted = Wanted::Figure(FigureKey::Look(object.look.clone()));
            self.contents.wants.add(wanted, Lack::Missing.when_seen(is_seen), distance);
        }
        if let Some(figure) = figure.filter(|_| is_seen && object.is_drawn) {
            self.add_posed(&posed, figure, layers);
        }
    }

    /// Its group is seen in `layer`.
    pub(super) fn add_animated(&mut self, layer: LayerId, fixture: &Fixture) {
        let Fixture { id, position, scale, .. } = *fixture;
        let Some(model) = fixture.model.as_deref() else { return };
        let Some(figure) = self.model(model.id, Lack::Missing) else { return };
        let Some(figure) = figure.get() else { return };
        let pose =
            self.scene.effect_system.and_then(|effect_system| effect_system.pose(id)).unwrap_or(model.static_pose());
        let posed = Posed { model: Some(model), appearance: self.appearance(id), position, scale, pose, opacity: 1.0 };
        let bounds = posed.bounds(Some(figure)).shifted(self.home.offset_to(position.cell.landblock()));
        let is_seen = self.sight.sees(layer, &bounds);
        let is_outer = layer == LayerId::Outer;
        let shadow = is_outer && !position.cell.is_indoors() && self.sight.casts(&bounds);
        if is_seen || shadow {
            self.add_posed(&posed, figure, Layers { outer: is_seen && is_outer, inner: is_seen && !is_outer, shadow });
        }
    }

    fn add_posed(&mut self, posed: &Posed<'_>, figure: &Figure, layers: Layers) {
        let Posed { appearance, position, .. } = *posed;
        if self.purpose == Purpose::Loading || appearance.is_some_and(|appearance| appearance.is_hidden) {
            return;
        }
        let scale = posed.scale();
        let root = Frame {
            origin: position.origin_in(self.home),
            orientation: appearance.map_or(position.frame.orientation, |own| position.frame.orientation * own.turn),
        };
        let plain = self.lit_in(position.cell).looking(&PartLook { opacity: posed.opacity, ..PartLook::PLAIN });
        let eye = self.sight.eye;
        let distance = if self.scene.extent == Extent::World { root.origin.distance(eye) } else { 0.0 };
        for (index, own) in figure.parts.iter().enumerate() {
            let look = appearance.map(|appearance| appearance.part(index));
            let swapped = look.and_then(|look| self.model(look.swap?.untyped(), Lack::Missing));
            let swapped = swapped.as_ref().and_then(Pending::get).and_then(|other| Some((other, other.parts.first()?)));
            let (figure, part) = swapped.unwrap_or((figure, own));
            let transform = match posed.model {
                Some(model) => model.part_transform(&root, scale, posed.pose, index),
                None => PartTransform { frame: root, scale: Vec3::ONE },
            };
            let (mode, pieces) = figure.level(part, distance / transform.scale.z.abs());
            let looking =
                look.map_or(plain, |look| plain.looking(&PartLook { opacity: look.opacity * posed.opacity, ..look }));
            if looking.opacity() == 0 || pieces.is_empty() {
                continue;
            }
            let instance = looking.placed(transform.matrix()).turning(mode);
            let lists = &mut self.contents.lists;
            for (triangles, finish) in pieces {
                let place = lists.place(instance.finished(finish));
                let is_solid = triangles.stage.is_solid();
                // A body that fades as the camera comes near keeps its shadow.
                if layers.shadow && is_solid {
                    lists.add_solid(LayerId::Shadow, triangles, place.clone());
                }
                for (layer, is_in) in [(LayerId::Outer, layers.outer), (LayerId::Inner, layers.inner)] {
                    if is_in && is_solid && instance.opacity() == u8::MAX {
                        lists.add_solid(layer, triangles, place.clone());
                    } else if is_in {
                        let distance = instance.point(part.sort_centre).distance(eye);
                        lists.add_blended(layer, triangles, place.clone(), distance);
                    }
                }
            }
        }
    }

    fn add_emitter(&mut self, owner: EntityId, emitter: &Emitter) {
        let Some(figure) = self.model(emitter.model().untyped(), Lack::Missing) else { return };
        let Some((figure, part)) = figure.get().and_then(|figure| Some((figure, figure.parts.first()?))) else {
            return;
        };
        if self.purpose == Purpose::Loading {
            return;
        }
        let position = emitter.position();
        let cell = position.cell;
        let (reach, largest) = emitter.reach();
        let layers = self.layers_of(cell, &Sphere::new(position.frame.origin, reach + largest * part.reach));
        let layer = if layers.inner && cell.is_indoors() && !EffectSystem::is_in_sky(owner) {
            LayerId::Inner
        } else if layers.outer {
            LayerId::Outer
        } else {
            return;
        };
        let distance = position.origin_in(self.home).distance(self.sight.eye);
        let (mode, pieces) = figure.level(part, distance);
        let shift = self.home.offset_to(emitter.home());
        let axes = Mat3::from_quat(position.frame.orientation);
        let rows = [0, 1, 2].map(|row| axes.row(row).extend(0.0));
        let plain = self.lit_in(cell).turning(mode);
        let lists = &mut self.contents.lists;
        for (triangles, finish) in pieces {
            let finished = plain.finished(finish);
            let start = lists.instances.len() as u32;
            lists.instances.extend(emitter.particle_states().map(|particle| {
                let instance = finished.faded(byte(particle.opacity));
                let point = particle.point + shift;
                if particle.turn == Vec3::ZERO || mode != DegradeMode::Fixed {
                    return instance.placed_evenly(rows, particle.scale, point);
                }
                let turned = Mat3::from_quat(Quat::from_scaled_axis(particle.turn)) * axes * particle.scale;
                instance.placed(Affine3A::from_mat3_translation(turned, point))
            }));
            let places = start..lists.instances.len() as u32;
            self.contents.counts.particles += places.len();
            lists.add_blended(layer, triangles, places, distance);
        }
    }

    fn add_sky(&mut self, effect_system: &EffectSystem) {
        let is_seen = self.contents.visibility.outdoors.is_some();
        for (order, object) in effect_system.sky().objects.iter().enumerate() {
            let figure = self.model(object.model, Lack::Missing.when_seen(is_seen));
            let Some(figure) = figure.as_ref().and_then(Pending::get).filter(|_| is_seen) else { continue };
            let Some(model) = &figure.model else { continue };
            let appearance = self.appearance(EffectSystem::sky_id(object.index));
            let is_weather = object.flags.contains(SkyObjectFlags::AFTER_SCENE);
            let (layer, lighting) =
                if is_weather { (LayerId::Weather, Lighting::Weather) } else { (LayerId::Sky, Lighting::Sky) };
            let root = Frame { origin: self.sight.eye + object.offset, orientation: object.orientation };
            for (index, part) in figure.parts.iter().enumerate() {
                let opacity = object.look.opacity * appearance.map_or(1.0, |appearance| appearance.part(index).opacity);
                if opacity <= 0.0 {
                    continue;
                }
                let (_, pieces) = figure.level(part, 0.0);
                let matrix = model.part_transform(&root, 1.0, model.static_pose(), index).matrix();
                let instance = Instance::new(lighting).placed(matrix).looking(&PartLook { opacity, ..object.look });
                for (triangles, finish) in pieces {
                    let place = self.contents.lists.place(instance.finished(finish));
                    // All of the sky is blended, in the order of its list.
                    self.contents.lists.add_blended(layer, triangles, place, 1.0 / (order + 1) as f32);
                }
            }
        }
    }
}
