//! What the parts, the commands and the functions all ask of the game.

use crate::game::GameState;
use crate::net::messages::SpellId;
use crate::space::Guid;
use crate::world::{Kind, WorldObject};

/// How many players a fellowship can have.
pub(super) const MOST_FELLOWS: usize = 9;

/// What stands in the world, the character included.
pub(super) fn landscape(state: GameState<'_>) -> impl Iterator<Item = &WorldObject> {
    state.objects.iter().filter(move |object| object.position().is_some() && !state.objects.is_left_behind(object))
}

/// How many the character has of the items that pass a test, counting through stacks.
pub(super) fn carried_count(state: GameState<'_>, test: impl Fn(&WorldObject) -> bool) -> u32 {
    state.possessions().filter(|item| test(item)).map(|item| u32::from(item.weenie.count())).sum()
}

/// Whether an object has a name, with its material or without, in any letter case.
pub(super) fn is_called(object: &WorldObject, name: &str) -> bool {
    object.name().eq_ignore_ascii_case(name)
        || object.weenie.material.is_some() && object.full_name().eq_ignore_ascii_case(name)
}

/// What is in the packs, but not the packs and foci themselves.
pub(super) fn loose_items(state: GameState<'_>) -> impl Iterator<Item = &WorldObject> {
    state.packs().flat_map(move |pack| state.loose_items(pack)).filter_map(move |item| state.object(item))
}

pub(super) fn living_monsters(state: GameState<'_>) -> impl Iterator<Item = &WorldObject> {
    let is_there = move |monster: &&WorldObject| {
        !monster.is_dead() && !monster.weenie.is_hidden() && !state.objects.is_left_behind(monster)
    };
    state.objects.iter().filter(|object| Kind::of(&object.weenie) == Kind::Monster).filter(is_there)
}

pub(super) fn burden_percent(state: GameState<'_>) -> f32 {
    (state.sheet.burden() * 100.0).round()
}

/// The most that is left of the spells that pass a test. One that an item gives never ends.
pub(super) fn seconds_left(state: GameState<'_>, is_wanted: impl Fn(SpellId) -> bool) -> Option<f64> {
    let active = state.sheet.enchantments().filter(|active| is_wanted(active.enchantment.id.id));
    active.map(|active| active.seconds_left(state.now).unwrap_or(f64::MAX)).reduce(f64::max)
}

/// What is carried comes first, so that a command takes a spare item before the one that is worn.
pub(super) fn find_possession(state: GameState<'_>, test: impl Fn(&WorldObject) -> bool) -> Option<&WorldObject> {
    state.possessions().filter(|item| test(item)).min_by_key(|item| state.is_worn(item.guid))
}

pub(super) fn side_pack_with_room(state: GameState<'_>) -> Option<Guid> {
    state.packs().find(|pack| *pack != state.player && state.free_slots_in(*pack) > 0)
}
