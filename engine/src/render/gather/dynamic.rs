//! What is placed afresh in each frame: live and animated objects, particles and the sky.

use super::view::{View, shifted};
use super::{Contents, INNER, LayerId, OUTER, WORLD};
use crate::dat::records::SkyObjectFlags;
use crate::effect_system::EffectSystem;
use crate::effects::{Appearance, Emitter, PartLook};
use crate::land::{Model, PartTransform};
use crate::render::instance::{Instance, Lighting};
use crate::render::{appearance_cache::AppearanceCache, parts::Part, scenery::bounds_of};
use crate::space::{EntityId, Frame, Position, Sphere};
use crate::world::RenderObject;
use glam::{Affine3A, Mat3, Quat, Vec3};
use std::sync::Arc;

/// An object that is drawn afresh in each frame.
pub(super) struct DynamicObject<'a> {
    pub id: EntityId,
    pub model: Option<&'a Model>,
    pub position: Position,
    pub scale: f32,
    pub pose: &'a [Frame],
    pub opacity: f32,
}

impl Contents {
    pub(super) fn add_live_object(
        &mut self,
        view: &View<'_>,
        object: &RenderObject,
        appearances: &mut AppearanceCache,
    ) {
        let RenderObject { guid, ref model, position, scale, ref pose, opacity, .. } = *object;
        if let Some(part_list) = appearances.look(&object.look).filter(|_| object.is_drawn) {
            let dynamic = DynamicObject { id: guid.into(), model: model.as_deref(), position, scale, pose, opacity };
            self.add_dynamic(view, &dynamic, &part_list, appearances);
        }
    }

    pub(super) fn add_dynamic(
        &mut self,
        view: &View<'_>,
        object: &DynamicObject<'_>,
        part_list: &[Option<Arc<Part>>],
        appearances: &mut AppearanceCache,
    ) {
        let appearance = view.appearance(object.id);
        let cell = object.position.cell;
        let landblock = object.position.cell.landblock();
        let shift = view.home.offset_to(landblock);
        let scale = appearance.and_then(Appearance::scale).unwrap_or(object.scale);
        let root = appearance.map_or(object.position.frame, |own| {
            object.position.frame.then(&Frame { origin: Vec3::ZERO, orientation: own.turn })
        });
        let transform = |index| match object.model {
            Some(model) => model.part_transform(&root, scale, object.pose, index),
            None => PartTransform { frame: root, scale: Vec3::ONE },
        };
        let parts = || part_list.iter().enumerate().filter_map(|(index, part)| Some((index, part.as_ref()?)));
        let whole = || bounds_of(parts().map(|(index, part)| transform(index).around(&part.bounds)));
        let layers = self.visibility.layers(view.streamer.landblock(landblock), cell, shift, whole);
        if layers == [false; 2] || appearance.is_some_and(|appearance| appearance.is_hidden) {
            return;
        }
        let reach = object.model.map_or(1.0, |model| model.setup.radius.max(model.setup.height)) * scale;
        let origin = root.origin + shift;
        let plain = Instance::new(landblock, Lighting::of(view.streamer.indoor_cell(cell)));
        let mut plain = plain.looking(&PartLook { opacity: object.opacity, ..PartLook::PLAIN });
        plain.lights = self.lights.on(&Sphere::new(origin, reach), origin.distance(view.eye), cell.is_indoors());
        for (index, own) in parts() {
            let look = appearance.map(|appearance| appearance.part(index));
            let swapped = look.and_then(|look| appearances.model(look.swap?.untyped())?.first()?.clone());
            let part = swapped.as_ref().unwrap_or(own);
            let transform = transform(index);
            let matrix = transform.matrix();
            let largest = transform.scale.abs().max_element();
            let bounds = Sphere::new(
                Vec3::from(matrix.transform_point3a(part.bounds.origin.into())) + shift,
                part.bounds.radius * largest,
            );
            let instance = look
                .map_or(plain, |look| plain.looking(&PartLook { opacity: look.opacity * object.opacity, ..look }))
                .placed(matrix);
            for layer in [OUTER, INNER] {
                if layers[layer]
                    && instance.opacity > 0
                    && let Some(distance) = view.sees(layer, &bounds)
                {
                    view.add_part(&mut self.layers[WORLD[layer] as usize], part, &instance, view.eye - shift, distance);
                }
            }
        }
    }

    pub(super) fn add_emitter(
        &mut self,
        view: &View<'_>,
        owner: EntityId,
        emitter: &Emitter,
        appearances: &mut AppearanceCache,
    ) {
        let Some(part) = appearances.model(emitter.model().untyped()).and_then(|part_list| part_list.first()?.clone())
        else {
            return;
        };
        let position = emitter.position();
        let (reach, largest) = emitter.reach();
        let cell = position.cell;
        let shift = view.home.offset_to(position.cell.landblock());
        let own =
            Sphere::new(position.frame.origin, reach + largest * (part.bounds.origin.length() + part.bounds.radius));
        let [is_outer, is_inner] =
            self.visibility.layers(view.streamer.landblock(cell.landblock()), cell, shift, || own);
        let layer = if is_inner && cell.is_indoors() && !EffectSystem::is_in_sky(owner) {
            INNER
        } else if is_outer {
            OUTER
        } else {
            return;
        };
        let bounds = shifted(&own, shift);
        let Some(distance) = view.sees(layer, &bounds) else { return };

        let level = part.level(distance);
        let home = emitter.home();
        let axes = level.turned(Mat3::from_quat(position.frame.orientation), view.eye - bounds.origin);
        let rows = [0, 1, 2].map(|row| axes.row(row).extend(0.0));
        let mut plain = Instance::new(home, Lighting::of(view.streamer.indoor_cell(cell)));
        if cell.is_indoors() {
            plain.lights = self.lights.on(&bounds, distance, true);
        }
        for piece in &level.pieces {
            let instances = emitter.particle_states().map(|particle| {
                let mut instance = if particle.turn == Vec3::ZERO || level.is_billboard() {
                    plain.placed_evenly(rows, particle.scale, particle.point)
                } else {
                    plain.placed(Affine3A::from_mat3_translation(
                        Mat3::from_quat(Quat::from_scaled_axis(particle.turn)) * axes * particle.scale,
                        particle.point,
                    ))
                };
                instance.opacity = (particle.opacity * 255.0) as u8;
                instance
            });
            self.counts.particles +=
                self.layers[WORLD[layer] as usize].add_blended(&piece.shape, instances, true, distance);
        }
    }

    pub(super) fn add_sky(&mut self, view: &View<'_>, effect_system: &EffectSystem, appearances: &mut AppearanceCache) {
        if self.visibility.outdoors.is_none() {
            return;
        }
        for (order, object) in effect_system.sky().objects.iter().enumerate() {
            let Some(part_list) = appearances.model(object.model) else { continue };
            let appearance = view.appearance(EffectSystem::sky_id(object.index));
            let is_before_all = object.flags.contains(SkyObjectFlags::AFTER_SCENE);
            let (layer_id, lighting) =
                if is_before_all { (LayerId::Weather, Lighting::Weather) } else { (LayerId::Sky, Lighting::Sky) };
            let root = Frame { origin: view.eye + object.offset, orientation: object.orientation };
            for (index, part) in part_list.iter().enumerate().filter_map(|(index, part)| Some((index, part.as_ref()?)))
            {
                let opacity = object.look.opacity * appearance.map_or(1.0, |appearance| appearance.part(index).opacity);
                let Some(model) = part_list.model.as_ref().filter(|_| opacity > 0.0) else { continue };
                let placed = Instance::new(view.home, lighting)
                    .placed(model.part_transform(&root, 1.0, model.static_pose(), index).matrix());
                let instance = placed.looking(&PartLook { opacity, ..object.look });
                // All of the sky is blended, in the order of its list.
                let distance = 1.0 / (order + 1) as f32;
                for piece in &part.levels[0].pieces {
                    self.layers[layer_id as usize].add_blended(&piece.shape, [instance].into_iter(), true, distance);
                }
            }
        }
    }
}
