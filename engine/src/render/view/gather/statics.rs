//! The terrain, and what the dats place on it and in its rooms.

use super::{Gatherer, Purpose};
use crate::render::Extent;
use crate::render::view::draw_list::LayerId;
use crate::render::wanted::{Lack, Wanted};
use crate::render::world::{Block, Draws, Group, GroupNumber, Land};
use crate::space::{BLOCK_SIZE, CellId, LandblockId, Sphere};
use glam::Vec3;

/// Until a landblock's scenery has loaded, it is taken to reach this many metres beyond the terrain.
const SCENERY_REACH: f32 = 30.0;
/// Until a group is built, it is taken to reach this many metres beyond the meshes that its models name.
const GROUP_MARGIN: f32 = 2.0;

impl Gatherer<'_> {
    fn want(&mut self, land: Land, lack: Lack, distance: f32) {
        self.contents.wants.add(Wanted::Land(land), lack, distance);
    }

    pub(super) fn add_land(&mut self) {
        let world = self.world;
        let is_alone = self.scene.extent != Extent::World || world.is_sealed(self.scene.camera.cell);
        let is_outdoors_seen = self.contents.visibility.outdoors.is_some();
        if world.ground.is_none() && (is_outdoors_seen || !is_alone) {
            self.want(Land::GroundTextures, Lack::Missing.when_seen(is_outdoors_seen), 0.0);
        }
        let mut groups = std::mem::take(&mut self.contents.groups);
        for id in self.home.surroundings(if is_alone { 0 } else { world.radii.far }) {
            let terrain_bounds = if is_outdoors_seen || !is_alone { self.add_terrain(id) } else { None };
            if id.distance(self.home) > world.radii.near {
                continue;
            }
            match world.blocks.get(&id) {
                None => self.want_scenery(id, terrain_bounds),
                Some(Some(block)) => {
                    self.contents.counts.statics +=
                        block.scenery.landblock.buildings.len() + block.scenery.landblock.fixtures.len();
                    if is_outdoors_seen || !is_alone {
                        self.pick_outdoor_groups(id, block, &mut groups);
                    }
                }
                Some(None) => {}
            }
        }
        self.contents.terrain_slots.sort_unstable();
        for layer in [LayerId::Outer, LayerId::Inner] {
            let visibility = &self.contents.visibility;
            for cell in if layer == LayerId::Inner { visibility.inner.keys() } else { visibility.outer.keys() } {
                let room = world.block(cell.landblock()).and_then(|block| block.scenery.rooms.get(cell));
                groups.extend(room.into_iter().flat_map(|room| &room.groups).map(|group| (cell.landblock(), *group)));
            }
            groups.sort_unstable();
            groups.dedup();
            for of_one_block in groups.chunk_by(|a, b| a.0 == b.0) {
                let Some(block) = world.block(of_one_block[0].0) else { continue };
                for &(id, group) in of_one_block {
                    self.add_group(layer, id, block, group);
                }
            }
            groups.clear();
        }
        self.contents.groups = groups;
        if self.scene.extent == Extent::World && self.looks_ahead {
            self.want_rooms_ahead();
        }
    }

    /// Returns the sphere around a landblock's terrain, if that has loaded.
    fn add_terrain(&mut self, id: LandblockId) -> Option<Sphere> {
        let is_outdoors_seen = self.contents.visibility.outdoors.is_some();
        let Some(patch) = self.world.terrain.get(&id) else {
            if self.world.ground.is_some() {
                let distance = id.distance(self.home) as f32 * BLOCK_SIZE;
                self.want(Land::Terrain(id), Lack::Missing.when_seen(is_outdoors_seen), distance);
            }
            return None;
        };
        let patch = patch.as_ref()?;
        let bounds = patch.bounds.shifted(self.home.offset_to(id));
        if is_outdoors_seen && self.sight.outer.sees(&bounds) {
            self.contents.terrain_slots.push(patch.slot);
        }
        Some(bounds)
    }

    /// The nearest landblocks are needed whichever way the camera looks, for their rooms and their effects.
    fn want_scenery(&mut self, id: LandblockId, terrain_bounds: Option<Sphere>) {
        let steps = id.distance(self.home);
        let is_seen = self.contents.visibility.outdoors.is_some()
            && terrain_bounds.is_some_and(|bounds| {
                self.sight.outer.sees(&Sphere::new(bounds.origin, bounds.radius + SCENERY_REACH))
            });
        self.want(Land::Scenery(id), Lack::Missing.when_seen(steps <= 1 || is_seen), steps as f32 * BLOCK_SIZE);
    }

    fn may_show(&self, layer: LayerId, group: &Group, bounds: &Sphere) -> bool {
        let frustum = if layer == LayerId::Inner { &self.sight.whole } else { &self.sight.outer };
        frustum.sees(bounds) || group.room.is_none() && self.sight.casts(bounds)
    }

    fn pick_outdoor_groups(&mut self, id: LandblockId, block: &Block, groups: &mut Vec<(LandblockId, GroupNumber)>) {
        let bounds = block.scenery.outdoor_bounds.shifted(self.home.offset_to(id));
        let bounds = Sphere::new(bounds.origin, bounds.radius + GROUP_MARGIN);
        let is_seen = self.contents.visibility.outdoors.is_some()
            && (self.sight.outer.sees(&bounds) || self.sight.casts(&bounds));
        if is_seen {
            groups.extend(block.scenery.outdoors.iter().map(|group| (id, *group)));
        } else if self.looks_ahead {
            for &group in &block.scenery.outdoors {
                self.want_group(id, block, group, false);
            }
        }
    }

    /// Asks for a group if it has not been built, or was built for an eye that is now far away.
    #[inline]
    fn want_group(&mut self, id: LandblockId, block: &Block, number: GroupNumber, is_seen: bool) {
        let lack = match block.draws(number) {
            None => Lack::Missing,
            Some(draws) if draws.is_stale(self.world.eye_in(id)) => Lack::Stale,
            Some(_) => return,
        };
        let middle = block.scenery.group(number).bounds.origin + self.home.offset_to(id);
        self.want(Land::Group(id, number), lack.when_seen(is_seen), middle.distance(self.sight.eye));
    }

    /// Asks for the rooms that a turn or a few steps could show, as the dats list them. No others are ever built.
    fn want_rooms_ahead(&mut self) {
        /// The rooms of buildings within this many metres are built before their doorways come into view.
        const BUILDINGS_WITHIN: f32 = 60.0;
        let world = self.world;
        if let Some(room) = world.indoor_cell(self.scene.camera.cell) {
            self.want_rooms(room.id.landblock(), room.visible());
        }
        if world.is_sealed(self.scene.camera.cell) {
            return;
        }
        for landblock in world.landblocks_around(self.home) {
            let id = landblock.id();
            let eye = self.sight.eye - self.home.offset_to(id);
            for building in &landblock.buildings {
                if building.shell.position.frame.origin.distance(eye) < BUILDINGS_WITHIN {
                    let cells = building.entrances.iter().flat_map(|door| &door.stab_list);
                    self.want_rooms(id, cells.map(|index| id.cell(*index)));
                }
            }
        }
    }

    fn want_rooms(&mut self, id: LandblockId, cells: impl Iterator<Item = CellId>) {
        let Some(block) = self.world.block(id) else { return };
        for &group in cells.filter_map(|cell| block.scenery.rooms.get(&cell)).flat_map(|room| &room.groups) {
            if block.draws(group).is_none() {
                self.want_group(id, block, group, false);
            }
        }
    }

    fn add_group(&mut self, layer: LayerId, id: LandblockId, block: &Block, number: GroupNumber) {
        let group = block.scenery.group(number);
        let shift = self.home.offset_to(id);
        let rough = Sphere::new(group.bounds.origin + shift, group.bounds.radius + GROUP_MARGIN);
        let is_seen = self.may_show(layer, group, &rough);
        self.want_group(id, block, number, is_seen);
        if self.purpose == Purpose::Drawing
            && let Some(draws) = block.draws(number)
            && self.may_show(layer, group, &draws.whole.shifted(shift))
        {
            self.add_draws(layer, group, draws, shift);
        }
        if is_seen {
            for &index in &group.animated {
                self.add_animated(layer, block.scenery.fixture(index));
            }
        }
    }

    fn add_draws(&mut self, layer: LayerId, group: &Group, draws: &Draws, shift: Vec3) {
        let sight = self.sight;
        let room = group.room.and_then(|cell| self.world.indoor_cell(cell));
        let lights = room.map(|room| self.light_room(room)).unwrap_or_default();
        let may_cast = layer == LayerId::Outer && group.room.is_none() && sight.casts(&draws.whole.shifted(shift));
        let lists = &mut self.contents.lists;
        for ((bounds, triangles), instance) in draws.bounds.iter().zip(&draws.triangles).zip(&draws.instances) {
            let bounds = bounds.shifted(shift);
            let is_seen = sight.sees(layer, &bounds);
            let casts = may_cast && sight.casts(&bounds) && triangles.stage.is_solid();
            if !(is_seen || casts) {
                continue;
            }
            let mut instance = instance.shifted(shift);
            instance.lights = lights;
            let place = lists.place(instance);
            if casts {
                lists.add_solid(LayerId::Shadow, triangles, place.clone());
            }
            if is_seen && triangles.stage.is_solid() {
                lists.add_solid(layer, triangles, place);
            } else if is_seen {
                lists.add_blended(layer, triangles, place, bounds.origin.distance(sight.eye));
            }
        }
    }
}
