//! The panels over the world, one to a file. Each draws a part of the game's state and sends commands.

mod allegiance;
mod attributes;
mod barber;
mod book;
mod character_options;
mod chat;
mod chess;
mod combat;
mod components;
mod container;
mod contracts;
mod crafting;
mod doll;
mod enchantments;
mod examine;
mod fellows;
mod fellowship;
mod friends;
mod help;
mod house;
mod house_sign;
mod inventory;
mod keys;
mod map;
mod options;
mod popup;
mod question;
mod radar;
mod salvage;
mod skills;
mod spell_bars;
mod spells;
mod split;
mod target;
mod titles;
mod toolbar;
mod trade;
mod vendor;
mod vitals;

pub(super) use chat::Chat;

use super::PanelContext;
use super::keyboard::Rebinding;
use acdream_engine::world::RenderSnapshot;

/// What the panels remember while a character is played.
#[derive(Default)]
pub(super) struct Panels {
    pub enchantments: enchantments::Enchantments,
    allegiance: allegiance::Allegiance,
    attributes: attributes::Attributes,
    barber: barber::Barber,
    chess: chess::Chess,
    contracts: contracts::Contracts,
    house: house::House,
    titles: titles::Titles,
    book: book::Book,
    components: components::Components,
    container: container::Container,
    crafting: crafting::Crafting,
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
    pub(super) fn redraw_map(&mut self) {
        self.map.redraw();
    }

    pub(super) fn show(
        &mut self,
        context: &mut PanelContext<'_>,
        render_snapshot: &RenderSnapshot,
        rebinding: &mut Option<Rebinding>,
    ) {
        vitals::show(context, &self.enchantments.list);
        fellows::show(context);
        radar::show(context, render_snapshot);
        target::show(context);
        toolbar::show(context);
        combat::show(context);
        self.inventory.show(context, render_snapshot);
        self.attributes.show(context);
        skills::show(context);
        self.spells.show(context);
        self.enchantments.show(context);
        self.components.show(context);
        self.fellowship.show(context);
        self.allegiance.show(context);
        self.friends.show(context);
        self.house.show(context);
        self.contracts.show(context);
        self.titles.show(context);
        self.map.show(context, &render_snapshot.position);
        self.options.show(context, rebinding);
        help::show(context);
        self.crafting.show(context);
        self.container.show(context);
        self.vendor.show(context);
        trade::show(context);
        house_sign::show(context);
        self.barber.show(context);
        self.chess.show(context);
        self.salvage.show(context);
        self.book.show(context);
        self.examine.show(context, render_snapshot);
        self.split.show(context);
        popup::show(context);
        question::show(context);
    }
}
