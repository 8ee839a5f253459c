//! The spell components that the player carries, and those that it wants to.

use super::GameState;
use crate::dat::Id;
use crate::dat::records::{ItemType, RenderSurface};
use crate::net::messages::{ItemProfile, WeenieClassId};
use std::collections::BTreeMap;

/// One kind of spell component.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct ComponentStock<'a> {
    pub class: WeenieClassId,
    pub name: &'a str,
    pub icon: Id<RenderSurface>,
    pub carried: u32,
    /// How many a refill brings it up to.
    pub desired: u32,
}

impl<'a> GameState<'a> {
    /// Every kind that the dats list, that is carried or that the open vendor sells, in order of name.
    pub fn components(self) -> Vec<ComponentStock<'a>> {
        let none_of = |class: WeenieClassId, name: &'a str, icon: Id<RenderSurface>| {
            let desired = self.sheet.options().component_level(class);
            ComponentStock { class, name, icon, carried: 0, desired }
        };
        let mut kinds = BTreeMap::new();
        for (class, component) in self.tables.components_by_class() {
            kinds.insert(class, none_of(class, &component.name, component.icon));
        }
        let wares =
            self.interactions.shop.iter().flat_map(|shop| &shop.items).map(|ware| (&ware.weenie_description, 0));
        for (item, count) in self.carried().map(|item| (&item.weenie, item.weenie.count())).chain(wares) {
            if item.r#type.contains(ItemType::SPELL_COMPONENTS) {
                let class = item.weenie_class_id;
                kinds.entry(class).or_insert_with(|| none_of(class, &item.name, item.icon)).carried += u32::from(count);
            }
        }
        let mut kinds: Vec<_> = kinds.into_values().collect();
        kinds.sort_by_key(|kind| kind.name);
        kinds
    }

    /// What to buy of the open vendor, to bring each component up to the number that the player wants.
    pub fn component_refill(self) -> Vec<ItemProfile> {
        let Some(shop) = &self.interactions.shop else { return Vec::new() };
        let mut lots = Vec::new();
        for kind in self.components().into_iter().filter(|kind| kind.carried < kind.desired) {
            // A ware that never runs out has an amount of -1, and is taken before a second-hand stack.
            let wares = shop.items.iter().filter(|ware| ware.weenie_description.weenie_class_id == kind.class);
            if let Some(ware) = wares.max_by_key(|ware| ware.amount.cast_unsigned()) {
                let amount = (kind.desired - kind.carried).min(ware.amount.cast_unsigned());
                lots.push(ItemProfile { amount: amount.cast_signed(), object_id: ware.object_id });
            }
        }
        lots
    }
}
