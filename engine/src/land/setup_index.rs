//! Finds a model to show an animation or a script on, as those records do not name one.

use super::Assets;
use crate::dat::records::{Animation, MotionTable, Setup};
use crate::dat::{DatKind, DataId, Dats, Id, RecordKind};
use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;

const SETUPS: RangeInclusive<DataId> = DataId(0x0200_0000)..=DataId(0x0200_FFFF);
const MOTION_TABLES: RangeInclusive<DataId> = DataId(0x0900_0000)..=DataId(0x0900_FFFF);

fn animations_of(table: &MotionTable) -> impl Iterator<Item = Id<Animation>> {
    let links = table.links.values().flat_map(|links| links.motion_data.values());
    table.cycles.values().chain(links).flat_map(|motion| &motion.anims).map(|clip| clip.anim_id)
}

#[derive(Default)]
pub(super) struct SetupIndex {
    /// The first Setup that uses each animation, motion table, script and script table.
    first_user: FxHashMap<DataId, DataId>,
    /// The first Setup that has each number of parts.
    by_part_count: FxHashMap<usize, DataId>,
}

impl SetupIndex {
    fn of(dats: &Dats) -> Self {
        let mut index = Self::default();
        let entries = dats.entries_in(DatKind::Portal, SETUPS).flatten();
        for setup in entries.filter_map(|entry| dats.get::<Setup>(entry.id.typed()).ok()) {
            let used = [
                setup.default_animation.untyped(),
                setup.default_motion_table.untyped(),
                setup.default_script.untyped(),
                setup.default_script_table.untyped(),
            ];
            for id in used {
                index.first_user.entry(id).or_insert(setup.id);
            }
            index.by_part_count.entry(setup.parts.len()).or_insert(setup.id);
        }
        let tables = index.first_user.iter().filter(|(id, _)| MOTION_TABLES.contains(id));
        let tables: Vec<(DataId, DataId)> = tables.map(|(table, setup)| (*table, *setup)).collect();
        for (table, setup) in tables {
            let Ok(table) = dats.get::<MotionTable>(table.typed()) else { continue };
            for animation in animations_of(&table) {
                let first = index.first_user.entry(animation.untyped()).or_insert(setup);
                *first = setup.min(*first);
            }
        }
        index
    }
}

impl Assets {
    /// The Setup to show an animation, a motion table or a script on: the first that uses it. It is usually a server
    /// that gives a model its motions, so failing that it is the first with as many parts as are moved.
    pub fn setup_for(&self, id: DataId) -> Option<DataId> {
        let index = self.setup_index.get_or_init(|| SetupIndex::of(self.dats()));
        if let Some(setup) = index.first_user.get(&id) {
            return Some(*setup);
        }
        let animation = match RecordKind::by_range(id)? {
            RecordKind::Animation => id.typed(),
            RecordKind::MotionTable => animations_of(&self.read(id.typed())?).next()?,
            _ => return None,
        };
        index.by_part_count.get(&(self.read(animation)?.num_parts as usize)).copied()
    }
}
