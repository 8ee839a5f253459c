//! The point lights of a frame, and for each room a list of those that shine in it.
//!
//! A room's list depends on the room alone, and not on where the eye is, so no light comes or goes as the eye moves.

use crate::land::IndoorCell;
use crate::render::instance::LightList;
use crate::render::world::{LightKind, PointLight};
use crate::space::{Aabb, CellId};
use glam::{Vec3, Vec4};
use rustc_hash::FxHashMap;

/// These two, as in the shader, fill the 16 KB that any device allows a uniform. Retail had 47 lights at a time.
const MOST_LIGHTS: usize = 240;
pub(super) const LISTS_BYTES: usize = 8192;
pub(super) const LIGHTS_BYTES: usize = MOST_LIGHTS * size_of::<[Vec4; 2]>();
/// The most that any of retail's rooms holds is 26.
const MOST_IN_A_ROOM: usize = 48;
const END_OF_LIST: u8 = 255;

/// In the frame of the camera's landblock.
#[derive(Default)]
pub(super) struct Lights {
    /// Those that may shine on anything in view.
    pub candidates: Vec<PointLight>,
    /// As `Lights` in the shader.
    pub packed: Vec<[Vec4; 2]>,
    pub lists: Vec<u8>,
    /// Each candidate's place in `packed`, once a room has needed it.
    numbers: Vec<Option<u8>>,
    by_room: FxHashMap<CellId, LightList>,
}

impl Lights {
    pub(super) fn clear(&mut self) {
        self.candidates.clear();
        self.packed.clear();
        self.numbers.clear();
        self.by_room.clear();
        self.lists.clear();
        self.lists.push(END_OF_LIST);
    }

    /// The list of a room's lights. When there are too many, the rooms that were asked about first keep theirs.
    pub(super) fn in_room(&mut self, room: &IndoorCell, bounds: impl FnOnce() -> Aabb) -> LightList {
        if let Some(known) = self.by_room.get(&room.id) {
            return *known;
        }
        let start = self.lists.len();
        if start + MOST_IN_A_ROOM >= LISTS_BYTES {
            return LightList::default();
        }
        let bounds = bounds();
        self.numbers.resize(self.candidates.len(), None);
        for (light, number) in self.candidates.iter().zip(&mut self.numbers) {
            if self.lists.len() - start == MOST_IN_A_ROOM || !shines_in(light, room, bounds) {
                continue;
            }
            if number.is_none() && self.packed.len() < MOST_LIGHTS {
                *number = Some(self.packed.len() as u8);
                self.packed.push(pack(light));
            }
            self.lists.extend(*number);
        }
        let list = if self.lists.len() == start { LightList::default() } else { LightList(start as u16) };
        self.lists.push(END_OF_LIST);
        self.by_room.insert(room.id, list);
        list
    }
}

/// Lights cast no shadows. So, as in retail, a static one shines only in rooms from which its own can be seen.
#[inline]
fn shines_in(light: &PointLight, room: &IndoorCell, bounds: Aabb) -> bool {
    let point: Vec3 = light.bounds.origin;
    let is_in_reach = point.max(bounds.min).min(bounds.max).distance_squared(point) < light.bounds.radius.powi(2);
    is_in_reach
        && match light.kind {
            LightKind::Static(cell) => cell == room.id || room.visible().any(|other| other == cell),
            LightKind::Moving => true,
        }
}

fn pack(light: &PointLight) -> [Vec4; 2] {
    let reach = light.bounds.radius;
    let signed_reach = if light.kind == LightKind::Moving { reach } else { -reach };
    [light.bounds.origin.extend(signed_reach), light.color.extend(light.intensity)]
}
