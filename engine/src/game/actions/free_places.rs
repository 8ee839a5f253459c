//! Counts the room in packs. ACE takes an item from where it was before it looks for room, and may then lose it.

use crate::game::state::hangs_at_side;
use crate::game::{GameState, Refusal};
use crate::net::messages::CharacterOption;
use crate::space::Guid;
use crate::world::WorldObject;

/// One place in a container.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::game) struct Place {
    container: Guid,
    /// Packs and foci hang at the side, and are counted apart from items.
    is_at_side: bool,
}

#[derive(Default)]
pub(in crate::game) struct FreePlaces {
    /// By moves that are waiting or under way.
    reserved: Vec<Place>,
    /// By the command that is being planned.
    taken: Vec<Place>,
}

impl FreePlaces {
    pub(in crate::game) fn without(reserved: Vec<Place>) -> Self {
        Self { reserved, taken: Vec::new() }
    }

    pub(in crate::game) fn into_taken(self) -> Vec<Place> {
        self.taken
    }

    /// Takes a place in one container.
    pub(super) fn take_in(&mut self, state: GameState<'_>, container: Guid, item: &WorldObject) -> Result<(), Refusal> {
        let place = Place { container, is_at_side: hangs_at_side(item.weenie.container_type()) };
        let weenie = &state.object(container).ok_or(Refusal::Gone)?.weenie;
        let capacity = if place.is_at_side { weenie.container_capacity } else { weenie.items_capacity };
        let promised = self.reserved.iter().chain(&self.taken).filter(|other| **other == place).count();
        let used = state.neighbours(container, item).count() + promised;
        // A server leaves out a capacity of nothing. Someone else's container is for it to judge.
        let is_ours = container == state.player || state.owns(container);
        if capacity.map_or(is_ours, |capacity| used >= capacity.into()) {
            return Err(no_room(item));
        }
        self.taken.push(place);
        Ok(())
    }

    /// Takes a place in the open pack, or else in the first that has one, and gives that pack.
    pub(super) fn take_in_packs(&mut self, state: GameState<'_>, item: &WorldObject) -> Result<Guid, Refusal> {
        let prefers_main = state.sheet.options().has(CharacterOption::UseMainPackAsDefaultForPickingUpItems);
        let first = if prefers_main { state.player } else { state.open_pack() };
        let mut packs = [first].into_iter().chain(state.packs());
        packs.find(|pack| self.take_in(state, *pack, item).is_ok()).ok_or_else(|| no_room(item))
    }
}

fn no_room(item: &WorldObject) -> Refusal {
    Refusal::NoRoom { item: item.full_name() }
}
