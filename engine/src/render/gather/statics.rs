//! What stands in a landblock.

use super::dynamic::DynamicObject;
use super::view::{View, distance_if_large, shifted};
use super::{Contents, INNER, INTERIORS_WITHIN, LIGHTS_WITHIN, LayerId, OUTER, WORLD};
use crate::render::appearance_cache::AppearanceCache;
use crate::render::scenery::{DrawnBlock, Items};
use crate::space::LandblockId;
use glam::Vec3;

/// The share of its distance from a far landblock that the eye may move before that is gathered again.
const STALE_AFTER: f32 = 0.02;

impl Contents {
    pub(super) fn add_block(
        &mut self,
        view: &View<'_>,
        id: LandblockId,
        block: &DrawnBlock,
        appearances: &mut AppearanceCache,
    ) {
        let shift = view.home.offset_to(id);
        self.counts.statics += block.fixtures;
        if self.visibility.outdoors.is_some() {
            if view.frusta[OUTER].sees(&shifted(&block.terrain_bounds, shift)) {
                self.terrain_slots.push(block.slot);
            }
            if view.frusta[OUTER].sees(&shifted(&block.outdoor_bounds, shift)) {
                if id.distance(view.home) > LIGHTS_WITHIN {
                    self.add_from_afar(view, block, shift);
                } else {
                    for index in 0..block.outdoors.bounds.len() {
                        self.add_item(view, OUTER, &block.outdoors, index, shift);
                    }
                }
            }
        }
        if !block.indoor_cells.is_empty() && id.distance(view.home) <= INTERIORS_WITHIN {
            for layer in [OUTER, INNER] {
                let mut picked = std::mem::take(&mut self.picked);
                let indoor_cells = [&self.visibility.outer, &self.visibility.inner][layer].keys().copied().map(Some);
                let cells = indoor_cells.chain((layer == OUTER && self.visibility.outdoors.is_some()).then_some(None));
                picked.extend(cells.filter_map(|cell| block.indoor_cells.get(&cell)).flatten());
                picked.sort_unstable();
                picked.dedup();
                for index in picked.drain(..) {
                    self.add_item(view, layer, &block.indoors, index as usize, shift);
                }
                self.picked = picked;
            }
        }
        for (object, (_, parts)) in block.dynamic_objects(view).zip(&block.animated) {
            self.add_dynamic(view, &object, parts, appearances);
        }
    }

    /// Levels and billboards change slowly at a distance, so a far landblock is gathered whole, and only now and then.
    fn add_from_afar(&mut self, view: &View<'_>, block: &DrawnBlock, shift: Vec3) {
        let (layer, seen_from) = &mut *block.from_afar.borrow_mut();
        let eye = view.eye - shift;
        if seen_from.is_none_or(|last| last.distance(eye) > STALE_AFTER * block.outdoor_bounds.origin.distance(eye)) {
            *seen_from = Some(eye);
            layer.clear();
            let Items { bounds, parts, instances } = &block.outdoors;
            for ((bounds, part), instance) in bounds.iter().zip(parts).zip(instances) {
                if let Some(distance) = distance_if_large(bounds, eye) {
                    view.add_part(layer, part, instance, eye, distance);
                }
            }
        }
        self.layers[LayerId::Outer as usize].absorb(layer);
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
}

impl DrawnBlock {
    /// One for each of `animated`.
    pub(super) fn dynamic_objects<'a>(&'a self, view: &'a View<'_>) -> impl Iterator<Item = DynamicObject<'a>> {
        let fixtures = self.animated.iter().filter_map(|(index, _)| self.landblock.as_ref()?.fixtures.get(*index));
        fixtures.map(|fixture| {
            let model = fixture.model.as_deref();
            let present_pose = view.scene.effect_system.and_then(|effect_system| effect_system.pose(fixture.id));
            let pose = present_pose.or(model.map(|model| model.static_pose())).unwrap_or_default();
            DynamicObject {
                id: fixture.id,
                model,
                position: fixture.position,
                scale: fixture.scale,
                pose,
                opacity: 1.0,
            }
        })
    }
}
