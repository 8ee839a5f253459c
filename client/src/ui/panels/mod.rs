//! The panels over the world, one to a file. Each draws what the outlook holds and sends commands.

mod allegiance;
mod attributes;
mod book;
mod chat;
mod combat;
mod components;
mod container;
mod examine;
mod fellowship;
mod friends;
mod help;
mod inventory;
mod keys;
mod map;
mod options;
mod question;
mod radar;
mod salvage;
mod skills;
mod spells;
mod split;
mod target;
mod toolbar;
mod trade;
mod transcript;
mod vendor;
mod vitals;

pub(super) use chat::Chat;
pub(super) use combat::Combat;
pub(super) use radar::blip_color;

use super::PanelContext;
use crate::input::ActionId;
use acdream_engine::world::RenderSnapshot;

/// The width of those that lie down the left side.
const SIDE_WIDTH: f32 = 330.0;

/// What each remembers while a character is played.
#[derive(Default)]
pub(super) struct Panels {
    pub combat: Combat,
    allegiance: allegiance::Allegiance,
    book: book::Book,
    examine: examine::Examine,
    fellowship: fellowship::Fellowship,
    friends: friends::Friends,
    inventory: inventory::Inventory,
    map: map::Map,
    options: options::Options,
    salvage: salvage::Salvage,
    spells: spells::Spells,
    split: split::Split,
    vendor: vendor::Vendor,
}

impl Panels {
    pub(super) fn show(
        &mut self,
        desk: &mut PanelContext<'_>,
        sight: &RenderSnapshot,
        rebinding: &mut Option<ActionId>,
    ) {
        vitals::show(desk);
        radar::show(desk, &sight.position);
        target::show(desk, self.combat.blow);
        toolbar::show(desk);
        self.combat.show(desk);
        self.inventory.show(desk);
        attributes::show(desk);
        skills::show(desk);
        self.spells.show(desk, self.combat.bar);
        components::show(desk);
        self.fellowship.show(desk);
        self.allegiance.show(desk);
        self.friends.show(desk);
        self.map.show(desk, &sight.position);
        self.options.show(desk, rebinding);
        help::show(desk);
        container::show(desk);
        self.vendor.show(desk);
        trade::show(desk);
        self.salvage.show(desk);
        self.book.show(desk);
        self.examine.show(desk);
        self.split.show(desk);
        question::show(desk);
    }
}
