//! Containers, books, vendors, trades and salvage.

use super::prelude::*;

/// Every vendor asks this much for a trade note, as a share of its value.
const TRADE_NOTE_RATE: f32 = 1.15;
/// A price this near to a whole number is not rounded away from it.
const ROUNDING_SLACK: f64 = 0.1;

open_enum! {
    /// Packs and foci take the slots at a character's side, and are counted apart from items.
    ContainerType: u32 {
        NonContainer = 0,
        Container = 1,
        Foci = 2,
    }
}

/// An item in a container's list.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct ContentProfile {
    pub object_id: Guid,
    pub container_type: ContainerType,
}

/// An item that the player wears or holds at login.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct InventoryPlacement {
    pub object_id: Guid,
    pub location: EquipMask,
    /// The parts of the body that it covers.
    pub priority: CoverageMask,
}

/// A book that has been opened. The text of its pages may come later.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Book {
    pub book_id: Guid,
    pub max_num_pages: u32,
    pub page_data: Pages,
    pub inscription: String,
    pub scribe_id: Guid,
    pub scribe_name: String,
}

/// The pages of a book, and their limits.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Pages {
    pub max_num_pages: u32,
    pub max_num_chars_per_page: u32,
    pub pages: Vec<Page>,
}

/// One page of a book.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Page {
    pub author_id: Guid,
    pub author_name: String,
    pub author_account: String,
    pub version: u32,
    #[wire(before(has_text: u32 = page_text.is_some()))]
    pub ignore_author: bool,
    #[wire(when = has_text != 0)]
    pub page_text: Option<String>,
}

/// What is written on an item, and by whom.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Inscription {
    pub object_id: Guid,
    pub inscription: String,
    pub scribe_id: Guid,
    pub scribe_name: String,
    pub scribe_account: String,
}

/// A vendor's terms and what it sells.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct VendorInfo {
    pub object_id: Guid,
    pub categories: ItemType,
    pub min_value: u32,
    pub max_value: u32,
    pub deals_magic: bool,
    /// What it pays, as a share of an item's value.
    pub buy_price: f32,
    pub sell_price: f32,
    /// 0 for pyreals.
    pub currency_id: WeenieClassId,
    pub currency_amount: u32,
    pub currency_name: String,
    pub items: Vec<VendorItem>,
}

/// One kind of item that a vendor sells.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct VendorItem {
    /// -1 for no end.
    #[wire(with = BesideDescription)]
    pub amount: i32,
    pub object_id: Guid,
    #[wire(with = AsAceWrites)]
    pub weenie_description: WeenieDescription,
}

impl VendorInfo {
    /// What it asks for so many of a ware, whose `value` is that of a whole stack. The sums are ACE's.
    pub fn price(&self, ware: &WeenieDescription, amount: u32) -> u64 {
        let rate = if ware.r#type == ItemType::PROMISSORY_NOTE { TRADE_NOTE_RATE } else { self.sell_price };
        let each = ware.value.unwrap_or(0) / u32::from(ware.count().max(1));
        let stack = u32::from(ware.max_stack_size.unwrap_or(1).max(1));
        let price_of = |count: u32| {
            let rounded = (f64::from(rate * each as f32 * count as f32) - ROUNDING_SLACK).ceil() as u64;
            rounded.max(count.min(1).into())
        };
        price_of(stack).saturating_mul((amount / stack).into()).saturating_add(price_of(amount % stack))
    }

    /// What it pays for the whole of an item. `None` if it will not take it.
    ///
    /// ACE leaves the limits on value to the client. As in retail, they are for one of a stack, -1 is no limit, and a
    /// trade note may be worth any amount.
    pub fn offer(&self, item: &WeenieDescription) -> Option<u64> {
        let rate = if item.r#type == ItemType::PROMISSORY_NOTE { 1.0 } else { self.buy_price };
        let is_wanted =
            self.categories.intersects(item.r#type) && !item.behavior.contains(ObjectDescriptionFlag::RETAINED);
        let value = item.value.filter(|_| is_wanted)?;
        let each = value / u32::from(item.count().max(1));
        let least = self.min_value.cast_signed().max(1).cast_unsigned();
        if each < least || each > self.max_value && !item.r#type.contains(ItemType::PROMISSORY_NOTE) {
            return None;
        }
        Some(((f64::from(rate * value as f32) + ROUNDING_SLACK) as u64).max(1))
    }
}

/// A signed number of three bytes, and a top byte which says that a description follows.
struct BesideDescription;

impl Codec<i32> for BesideDescription {
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<i32> {
        Ok(reader.read::<i32>()? << 8 >> 8)
    }
    fn encode(&self, amount: &i32, writer: &mut Writer) {
        writer.write(&(amount | -1 << 24));
    }
}

/// So many of an item, to be bought or sold.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct ItemProfile {
    pub amount: i32,
    pub object_id: Guid,
}

/// What the player asks a vendor for.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Purchase {
    pub object_id: Guid,
    pub items: Vec<ItemProfile>,
    /// ACE does not read it.
    #[wire(with = IfAny)]
    pub alternate_currency_id: Option<WeenieClassId>,
}

open_enum! {
    /// Whose half of a trade an item is in.
    TradeSide: u32 {
        Own = 1 as "Self",
        Partner = 2,
    }
}

open_enum! {
    /// Why a trade was closed.
    EndTradeReason: u32 {
        Normal = 0x1,
        EnteredCombat = 0x2,
        Canceled = 0x51,
    }
}

/// A trade as the client sees it. ACE reads it and goes by its own.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct Trade {
    pub partner_id: Guid,
    pub sequence: f64,
    pub status: u32,
    pub initiator_id: Guid,
    pub accepted: bool,
    pub partner_accepted: bool,
}

/// What salvaging gave of one material.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct Salvage {
    pub material: MaterialType,
    pub workmanship: f64,
    pub units: u32,
}
