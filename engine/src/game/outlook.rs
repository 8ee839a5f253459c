//! A copy of all that an interface shows, which another thread can read while the game goes on.

use super::{Command, Game, GameTables, Interactions, Lobby, Sheet};
use crate::dat::records::{ItemType, SpellFlags};
use crate::net::messages::*;
use crate::space::{Guid, Position};
use crate::world::{Inventory, ItemLocation, Kind};
use std::{collections::BTreeMap, sync::Arc, time::Duration};

/// What the interface knows of an object.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Thing {
    pub guid: Guid,
    pub weenie: WeenieDescription,
    /// `None` for one that is carried.
    pub position: Option<Position>,
    /// From 0 to 1.
    pub health: Option<f32>,
}

#[derive(Clone)]
#[non_exhaustive]
pub struct GameState {
    pub now: Duration,
    pub tables: Arc<GameTables>,
    pub lobby: Lobby,
    pub player: Guid,
    pub sheet: Sheet,
    pub interactions: Interactions,
    pub inventory: Inventory,
    pub things: BTreeMap<Guid, Thing>,
    pub combat_mode: CombatMode,
    /// The mode that suits what is wielded.
    pub fighting_mode: CombatMode,
}

impl Game {
    pub fn outlook(&self) -> GameState {
        let things = self.world.objects().iter().map(|it| {
            (it.guid, Thing { guid: it.guid, weenie: it.weenie.clone(), position: it.position(), health: it.health })
        });
        GameState {
            now: self.now,
            tables: self.tables.clone(),
            lobby: self.lobby.clone(),
            player: self.player_id(),
            sheet: self.sheet.clone(),
            interactions: self.interactions.clone(),
            inventory: self.world.inventory().clone(),
            things: things.collect(),
            combat_mode: self.combat_mode(),
            fighting_mode: self.fighting_mode(),
        }
    }
}

impl GameState {
    pub fn me(&self) -> Option<&Thing> {
        self.things.get(&self.player)
    }

    pub fn selected(&self) -> Option<&Thing> {
        self.things.get(&self.interactions.selected?)
    }

    /// The selection, if it is another player.
    pub fn selected_player(&self) -> Option<&Thing> {
        self.selected().filter(|it| Kind::of(&it.weenie) == Kind::Player && it.guid != self.player)
    }

    /// The selection, if it can be given things.
    pub fn selected_person(&self) -> Option<&Thing> {
        self.selected_player().or(self.selected().filter(|it| Kind::of(&it.weenie) == Kind::Npc))
    }

    /// Whether another player may be attacked is for the server to say.
    pub fn can_attack(&self, thing: &Thing) -> bool {
        thing.guid != self.player && matches!(Kind::of(&thing.weenie), Kind::Monster | Kind::Player)
    }

    /// Goes from peace to the mode that suits what is wielded, or back.
    pub fn other_mode(&self) -> Command {
        Command::SetCombatMode(if self.combat_mode == CombatMode::NonCombat {
            self.fighting_mode
        } else {
            CombatMode::NonCombat
        })
    }

    /// Of an object, or of a vendor's ware.
    pub fn weenie(&self, guid: Guid) -> Option<&WeenieDescription> {
        let ware =
            || Some(&self.interactions.shop.as_ref()?.items.iter().find(|it| it.object_id == guid)?.weenie_description);
        self.things.get(&guid).map(|it| &it.weenie).or_else(ware)
    }

    pub fn name(&self, guid: Guid) -> &str {
        self.weenie(guid).map_or("Someone", |it| &it.name)
    }

    /// In the order of their slots, with packs and foci among them.
    pub fn contents(&self, container: Guid) -> impl Iterator<Item = &Thing> {
        self.inventory.contents(container).filter_map(|it| self.things.get(&it.object_id))
    }

    /// What is in the main pack and the side packs.
    pub fn carried(&self) -> impl Iterator<Item = &Thing> {
        self.contents(self.player).flat_map(|it| [it].into_iter().chain(self.contents(it.guid)))
    }

    pub fn worn_in(&self, slots: EquipMask) -> Option<&Thing> {
        self.things.get(&self.inventory.wielded(self.player).find(|(_, used)| used.intersects(slots))?.0)
    }

    pub fn is_worn(&self, item: Guid) -> bool {
        matches!(self.inventory.location(item), Some(ItemLocation::Wielded { by, .. }) if by == self.player)
    }

    pub fn owns(&self, item: Guid) -> bool {
        self.inventory.is_with(item, self.player)
    }

    pub fn pyreals(&self) -> u32 {
        self.sheet.pyreals()
    }

    /// What the open shop is paid in, and how much of it the player has.
    pub fn purse(&self) -> (&str, u32) {
        self.interactions.shop.as_ref().map_or(("pyreals", self.pyreals()), |shop| shop.purse(self.pyreals()))
    }

    /// Each kind of spell component that is carried, with how many, by name.
    pub fn components(&self) -> BTreeMap<&str, (&Thing, u32)> {
        let mut kinds = BTreeMap::new();
        for item in self.carried().filter(|it| it.weenie.r#type.contains(ItemType::SPELL_COMPONENTS)) {
            kinds.entry(item.weenie.name.as_str()).or_insert((item, 0)).1 += u32::from(item.weenie.count());
        }
        kinds
    }

    /// On the selection, if the spell can be cast on another.
    pub fn casting(&self, spell: SpellId) -> Command {
        let is_aimed = self.tables.spell(spell).is_some_and(|it| {
            !it.non_component_target_type.is_empty() && !it.bitfield.contains(SpellFlags::SELF_TARGETED)
        });
        Command::Cast { spell, target: self.interactions.selected.filter(|_| is_aimed) }
    }

    /// What the key for "use" does: it puts one's own gear on or away, and uses anything else.
    pub fn usage(&self, object: Guid) -> Command {
        if self.owns(object) { Command::Activate(object) } else { Command::Use(object) }
    }

    /// Puts one of the player's items in the first free shortcut.
    pub fn new_shortcut(&self, item: Guid) -> Option<Command> {
        let is_free = |slot: &u32| self.sheet.options().shortcut(*slot).is_none_or(|it| it == item || !self.owns(it));
        let slot = (0..super::SHORTCUTS).find(is_free).filter(|_| self.owns(item))?;
        Some(Command::SetShortcut { slot, item: Some(item) })
    }

    /// `None` for what the radar does not show.
    pub fn blip(&self, thing: &Thing) -> Option<RadarColor> {
        let shown = thing.weenie.blip().filter(|_| thing.position.is_some() && thing.guid != self.player)?;
        Some(if self.interactions.is_fellow(thing.guid) { RadarColor::BrightGreen } else { shown })
    }
}
