//! The rooms that a frame shows, and their lights.

use super::Gatherer;
use crate::land::IndoorCell;
use crate::render::Extent;
use crate::render::camera::ScreenRect;
use crate::render::instance::LightList;
use crate::render::view::portals::{Eye, Sight};
use crate::render::world::{LightKind, PointLight};
use crate::space::{Aabb, LandblockId};
use glam::Mat4;
use smallvec::SmallVec;

/// In landblocks. A building that has one level of detail would otherwise be looked into from any distance.
const INTERIORS_WITHIN: i32 = 2;

impl Gatherer<'_> {
    fn eye_in(&self, landblock: LandblockId) -> Eye {
        let shift = self.home.offset_to(landblock);
        Eye {
            point: self.sight.eye - shift,
            view_projection: self.contents.view_projection * Mat4::from_translation(shift),
        }
    }

    pub(super) fn find_rooms(&mut self) {
        let cell = self.scene.camera.cell;
        let eye = self.eye_in(self.home);
        let landblock = self.world.landblock(self.home);
        let visibility = &mut self.contents.visibility;
        match self.scene.extent {
            Extent::World if cell.is_indoors() => {
                if let Some((landblock, indoor_cell)) = landblock.zip(self.world.indoor_cell(cell)) {
                    visibility.look_out(&eye, landblock, indoor_cell);
                }
            }
            Extent::World | Extent::Objects => visibility.outdoors = Some(ScreenRect::WHOLE),
            Extent::IndoorCell => {
                visibility.outer.insert(cell, Sight::WHOLE);
            }
            Extent::Landblock => {
                let rooms = landblock.into_iter().flat_map(|landblock| landblock.indoor_cells());
                visibility.outer.extend(rooms.map(|room| (room.id, Sight::WHOLE)));
                visibility.outdoors =
                    landblock.is_none_or(|landblock| !landblock.is_dungeon()).then_some(ScreenRect::WHOLE);
            }
        }
        if self.scene.extent == Extent::World && visibility.outdoors.is_some() {
            for id in self.home.surroundings(INTERIORS_WITHIN.min(self.world.radii.near)) {
                self.look_into_buildings(id);
            }
        }
    }

    fn look_into_buildings(&mut self, id: LandblockId) {
        let Some(block) = self.world.block(id).filter(|block| !block.scenery.sunken.is_empty()) else { return };
        let scenery = &block.scenery;
        let eye = self.eye_in(id);
        let shift = self.home.offset_to(id);
        let groups = scenery.outdoors.iter().filter_map(|group| block.draws(*group));
        for draws in groups.filter(|draws| !draws.open_buildings.is_empty()) {
            if draws.bounds.is_empty() || self.sight.whole.sees(&draws.whole.shifted(shift)) {
                for building in draws.open_buildings.iter().map(|building| usize::from(*building)) {
                    self.contents.visibility.look_in(&eye, &scenery.landblock, building, scenery.sunken[building]);
                }
            }
        }
    }

    /// Nearer rooms go first, so that they keep their lights if there are too many.
    pub(super) fn light_rooms(&mut self) {
        let visibility = &self.contents.visibility;
        let cells = visibility.inner.keys().chain(visibility.outer.keys());
        let mut rooms: SmallVec<[&IndoorCell; 64]> = cells.filter_map(|cell| self.world.indoor_cell(*cell)).collect();
        if rooms.is_empty() {
            return;
        }
        let mut landblocks: SmallVec<[LandblockId; 64]> = rooms.iter().map(|room| room.id.landblock()).collect();
        landblocks.sort_unstable();
        landblocks.dedup();
        self.find_lights(&landblocks);
        rooms.sort_unstable_by_key(|room| {
            let eye = self.sight.eye - self.home.offset_to(room.id.landblock());
            (room.frame.origin.distance_squared(eye) as u32, room.id)
        });
        for room in rooms {
            self.light_room(room);
        }
    }

    /// The lights of a room. It need not be seen itself, as a thing that stands in it may reach into one that is.
    pub(super) fn light_room(&mut self, room: &IndoorCell) -> LightList {
        let id = room.id.landblock();
        self.contents.lights.in_room(room, || {
            let own = self.world.block(id).and_then(|block| block.scenery.rooms.get(&room.id));
            let Aabb { min, max } = own.map_or_else(|| room.rough_bounds(), |own| own.bounds);
            Aabb { min: min + self.home.offset_to(id), max: max + self.home.offset_to(id) }
        })
    }

    /// The moving lights go first, so that a room with too many keeps them.
    fn find_lights(&mut self, landblocks: &[LandblockId]) {
        let mut candidates = std::mem::take(&mut self.contents.lights.candidates);
        let is_on = |id, usual| self.appearance(id).and_then(|appearance| appearance.has_lights).unwrap_or(usual);
        let is_seen = |light: &PointLight| self.sight.whole.sees(&light.bounds);
        candidates.extend(self.scene.player.map(|player| PointLight::of_player(player.origin_in(self.home))));
        for object in self.scene.objects.iter().filter(|object| object.is_drawn && object.position.cell.is_indoors()) {
            let Some(model) = object.model.as_ref().filter(|model| !model.setup.lights.is_empty()) else { continue };
            if is_on(object.guid.into(), object.has_lights) {
                let shift = self.home.offset_to(object.position.cell.landblock());
                let own = PointLight::all_of(&model.setup, object.position, LightKind::Moving);
                candidates.extend(own.map(|light| light.shifted(shift)).filter(is_seen));
            }
        }
        for (id, block) in landblocks.iter().filter_map(|id| Some((*id, self.world.block(*id)?))) {
            let shift = self.home.offset_to(id);
            for (owner, light) in &block.scenery.lights {
                candidates.extend(Some(light.shifted(shift)).filter(|light| is_seen(light) && is_on(*owner, true)));
            }
        }
        self.contents.lights.candidates = candidates;
    }
}
