//! Commands that buy and sell, and dealing with a vendor by a loot profile.

use super::typed::{Among, Begun, PluginCommand, Typed, command};
use crate::dat::records::ItemType;
use crate::game::{Command, Destination, GameState, Refusal};
use crate::net::messages::{ItemProfile, VendorInfo, VendorItem, WeenieClassId};
use crate::profile::{LootAction, LootProfile};
use crate::script::Result;
use crate::script::invalid;
use crate::script::vtank::Macro;
use crate::script::vtank::orders::Order;
use crate::script::vtank::queries::{carried_count, is_called, loose_items};
use crate::script::vtank::utility_options::UtilityOption;
use crate::space::Guid;
use crate::world::WorldObject;
use std::sync::Arc;

/// The pyreals for more at once might not fit in the packs.
const SOLD_AT_ONCE: usize = 20;
const MOST_BOUGHT_AT_ONCE: u32 = 5_000;
const MOST_DEALS: usize = 500;
const MOST_IN_CART: usize = 1_000;

pub(super) const COMMANDS: &[PluginCommand] = &[
    command(
        "/ub autovendor [FILE]",
        "At the open vendor, buys what a loot profile keeps and sells what it sells. Notes are sold only to pay.",
        |typed| {
            let vendor = open_shop(typed.player)?.object_id;
            let file = if typed.rest.is_empty() { typed.player.name_of(vendor) } else { typed.rest.into() };
            typed.player.vendor_order(vendor, &file).map(Some)
        },
    ),
    command("/ub vendor open[p] [NAME]", "Opens a vendor, by default the nearest.", |typed| {
        let name = if typed.rest.is_empty() { "closestvendor" } else { typed.rest };
        Ok(Some(typed.player.use_order(typed.find(name, Among::Landscape)?)))
    }),
    command("/ub vendor addbuy[p] [COUNT] NAME", "Lists a ware to buy.", |typed| {
        let (count, name) = Typed::counted(typed.text()?);
        add_to_buy(typed, name, count)
    }),
    command("/mt vendor addbuy[p] NAME [COUNT]", "The same.", |typed| {
        let counted = typed.text()?.rsplit_once(' ').and_then(|(name, count)| Some((name, count.parse().ok()?)));
        counted
            .map_or_else(|| add_to_buy(typed, typed.rest, None), |(name, count)| add_to_buy(typed, name, Some(count)))
    }),
    command("/ub vendor addsell[p] [COUNT] NAME", "Lists an item to sell.", add_to_sell),
    command("/mt vendor addsell[p] NAME", "The same.", add_to_sell),
    command("/ub vendor buyall", "Buys what is listed.", buy_listed),
    command("/mt vendor buy", "The same.", buy_listed),
    command("/ub vendor sellall", "Sells what is listed.", sell_listed),
    command("/mt vendor sell", "The same.", sell_listed),
    command("/ub vendor clearbuy", "Empties the list to buy.", |typed| change_cart(typed, |cart| cart.to_buy.clear())),
    command("/mt vendor clearbuy", "The same.", |typed| change_cart(typed, |cart| cart.to_buy.clear())),
    command("/ub vendor clearsell", "Empties the list to sell.", |typed| {
        change_cart(typed, |cart| cart.to_sell.clear())
    }),
    command("/mt vendor clearsell", "The same.", |typed| change_cart(typed, |cart| cart.to_sell.clear())),
];

#[derive(Default)]
pub(super) struct Cart {
    to_buy: Vec<ItemProfile>,
    /// Each with how many of its stack.
    to_sell: Vec<(Guid, u16)>,
}

/// A ware that a profile wants more of.
struct Want {
    ware: Guid,
    /// `None` for as many as can be paid for.
    missing: Option<u32>,
    is_note: bool,
    price: u64,
    /// How many can be paid for and carried now.
    within_reach: u32,
}

fn open_shop(player: &Macro) -> Result<Arc<VendorInfo>> {
    Ok(player.bot().read(|state| state.interactions.shop.clone()).ok_or(Refusal::NoVendorOpen)?)
}

fn change_cart(typed: Typed<'_>, change: impl FnOnce(&mut Cart)) -> Begun {
    let mut cart = typed.player.commands().cart.borrow_mut();
    change(&mut cart);
    if cart.to_buy.len().max(cart.to_sell.len()) > MOST_IN_CART {
        *cart = Cart::default();
        return Err(invalid(format!("a list for a vendor may have {MOST_IN_CART} lines")));
    }
    Ok(None)
}

fn add_to_buy(typed: Typed<'_>, name: &str, count: Option<u32>) -> Begun {
    let shop = open_shop(typed.player)?;
    let wanted = name.to_lowercase();
    let fits = |name: String| name == wanted || typed.has('p') && name.contains(&wanted);
    let ware = shop.items.iter().find(|ware| fits(ware.weenie_description.name.to_lowercase()));
    let object_id = ware.ok_or_else(|| invalid(format!("there is no \"{name}\" for sale")))?.object_id;
    let amount = count.unwrap_or(1).min(MOST_BOUGHT_AT_ONCE).cast_signed();
    change_cart(typed, |cart| cart.to_buy.push(ItemProfile { amount, object_id }))
}

fn add_to_sell(typed: Typed<'_>) -> Begun {
    let (count, name) = Typed::counted(typed.text()?);
    let fits = |item: &&WorldObject| {
        is_called(item, name) || typed.has('p') && item.full_name().to_lowercase().contains(&name.to_lowercase())
    };
    let mut stacks: Vec<(Guid, u16)> = typed
        .player
        .bot()
        .read(|state| loose_items(state).filter(fits).map(|item| (item.guid, item.weenie.count())).collect());
    stacks.retain(|(item, _)| typed.player.commands().cart.borrow().to_sell.iter().all(|(listed, _)| listed != item));
    let (_, first_stack) = stacks.first().ok_or_else(|| invalid(format!("there is no \"{name}\" in the packs")))?;
    let mut left = count.unwrap_or((*first_stack).into());
    change_cart(typed, |cart| {
        for (item, stack) in stacks {
            let amount = stack.min(left.try_into().unwrap_or(u16::MAX));
            cart.to_sell.extend((amount > 0).then_some((item, amount)));
            left -= u32::from(amount);
        }
    })
}

fn buy_listed(typed: Typed<'_>) -> Begun {
    let lots = std::mem::take(&mut typed.player.commands().cart.borrow_mut().to_buy);
    Ok(Some(Order::new("Buying", async |this| this.bot().run(Command::Buy(lots)).await)))
}

fn sell_listed(typed: Typed<'_>) -> Begun {
    let lots = std::mem::take(&mut typed.player.commands().cart.borrow_mut().to_sell);
    Ok(Some(Order::new("Selling", async |this| {
        let mut items = Vec::new();
        for (stack, amount) in lots {
            this.check_expendable(stack).await?;
            items.push(this.split_off(stack, amount).await?);
        }
        this.bot().run(Command::Sell(items)).await
    })))
}

fn is_note(item: &WorldObject) -> bool {
    item.weenie.r#type.contains(ItemType::PROMISSORY_NOTE)
}

fn want(state: GameState<'_>, shop: &VendorInfo, profile: &LootProfile, ware: &VendorItem) -> Option<Want> {
    let object = WorldObject::described(&state.tables.assets, ware.object_id, ware.weenie_description.clone());
    let held = || carried_count(state, |item| item.name() == object.name());
    let missing = match profile.verdict_as_known(state, &object).matched()?.1 {
        LootAction::Keep => None,
        LootAction::KeepUpTo(most) => Some(u32::try_from(most).ok()?.checked_sub(held()).filter(|more| *more > 0)?),
        _ => return None,
    };
    let weenie = &ware.weenie_description;
    let room = state.free_slots() as u32 * u32::from(weenie.max_stack_size.unwrap_or(1).max(1));
    // A ware that never runs out has an amount of -1.
    let most = missing.unwrap_or(u32::MAX).min(room).min(ware.amount.cast_unsigned()).min(MOST_BOUGHT_AT_ONCE);
    let purse = u64::from(state.purse().1);
    let within_reach = (1..=most).take_while(|count| shop.price(weenie, *count) <= purse).last().unwrap_or(0);
    let price = shop.price(weenie, missing.unwrap_or(1));
    (most > 0).then_some(Want { ware: ware.object_id, missing, is_note: is_note(&object), price, within_reach })
}

impl Macro {
    /// Deals with a vendor that has been opened, if there is a profile with its name.
    pub(in crate::script::vtank) fn greet_vendor(&self, vendor: Guid) {
        // A vendor shows its wares again after each deal.
        if self.commands().greeted_vendor.replace(Some(vendor)) == Some(vendor) {
            return;
        }
        self.commands().cart.take();
        let name = self.name_of(vendor);
        if self.is_on(UtilityOption::AUTO_VENDOR) && self.has_loot_file(&name) {
            match self.vendor_order(vendor, &name) {
                Ok(order) => self.order_or_complain(order),
                Err(failure) => self.report_failure("AutoVendor", &failure),
            }
        }
    }

    /// The next vendor that shows its wares is on a new visit, even if it is the same one.
    pub(in crate::script::vtank) fn end_vendor_visit(&self) {
        self.commands().greeted_vendor.take();
    }

    fn vendor_order(&self, vendor: Guid, file: &str) -> Result<Order> {
        let profile = self.open_loot_file(file)?;
        let name = self.name_of(vendor);
        Ok(Order::new(format!("Dealing with {name}"), async move |this| {
            let result = this.deal(&profile).await;
            let news = format!("AutoVendor finished: {name}");
            this.tell(if this.is_on(UtilityOption::VENDOR_THINKS) { format!("You think, \"{news}\"") } else { news });
            result
        }))
    }

    /// What the profile wants of the open vendor. Wares that it wants a number of come first.
    fn wants(&self, profile: &LootProfile) -> Result<Vec<Want>> {
        let shop = open_shop(self)?;
        let wares = shop.items.iter().filter(|_| self.is_on(UtilityOption::BUYING));
        let mut wants: Vec<Want> =
            self.bot().read(|state| wares.filter_map(|ware| want(state, &shop, profile, ware)).collect());
        wants.sort_by_key(|want| want.missing.is_none());
        Ok(wants)
    }

    async fn deal(&self, profile: &LootProfile) -> Result<()> {
        let bot = self.bot();
        let shop = open_shop(self)?;
        let judged = if self.is_on(UtilityOption::SELLING) { self.judge_carried(profile).await? } else { Vec::new() };
        let is_taken = |item: &Guid| bot.inspect(*item, |item| shop.offer(&item.weenie).is_some()) == Ok(true);
        let for_sale = judged.into_iter().filter(|(_, action)| *action == LootAction::Sell).map(|(item, _)| item);
        let for_sale = self.expendable_among(for_sale.filter(is_taken).collect::<Vec<_>>()).await;
        if self.is_on(UtilityOption::TEST_MODE) {
            let names =
                |items: Vec<Guid>| items.into_iter().map(|item| self.name_of(item)).collect::<Vec<_>>().join(", ");
            let wares = self.wants(profile)?.iter().map(|want| want.ware).collect();
            self.tell(format!("AutoVendor would buy: {}. It would sell: {}.", names(wares), names(for_sale)));
            return Ok(());
        }
        let (mut notes, mut goods): (Vec<_>, Vec<_>) =
            for_sale.into_iter().partition(|item| bot.inspect(*item, is_note) == Ok(true));
        for _ in 0..MOST_DEALS {
            let wants = self.wants(profile)?;
            let lacks_some = wants.iter().any(|want| want.missing.is_some());
            let affordable = wants.iter().find(|want| want.within_reach > 0 && (want.missing.is_some() || !lacks_some));
            let dear = wants.iter().find(|want| !want.is_note && shop.currency_id == WeenieClassId(0));
            notes.retain(|note| bot.read(|state| state.owns(*note)));
            if let Some(want) = affordable {
                let lot = ItemProfile { amount: want.within_reach.cast_signed(), object_id: want.ware };
                bot.run(Command::Buy(vec![lot])).await?;
            } else if !goods.is_empty() {
                bot.run(Command::Sell(goods.split_off(goods.len().saturating_sub(SOLD_AT_ONCE)))).await?;
            } else if let (Some(want), Some(note)) = (dear, notes.first()) {
                self.cash(*note, want.price.saturating_sub(bot.read(|state| state.purse().1).into())).await?;
            } else {
                break;
            }
        }
        Ok(())
    }

    /// Sells as few of a stack of notes as bring in so many pyreals.
    async fn cash(&self, notes: Guid, pyreals: u64) -> Result<()> {
        let each = self
            .bot()
            .inspect(notes, |stack| stack.weenie.value.unwrap_or(0) / u32::from(stack.weenie.count().max(1)))?;
        let count = pyreals.div_ceil(each.max(1).into()).clamp(1, u16::MAX.into()) as u16;
        self.bot().run(Command::Sell(vec![self.split_off(notes, count).await?])).await
    }

    /// A stack of so many, which is the stack itself if that has no more.
    async fn split_off(&self, stack: Guid, amount: u16) -> Result<Guid> {
        let bot = self.bot();
        if bot.inspect(stack, |stack| stack.weenie.count())? <= amount {
            return Ok(stack);
        }
        let carried = || bot.read(|state| state.carried().map(|item| item.guid).collect::<Vec<_>>());
        let earlier = carried();
        let pack = bot.read(|state| state.packs().find(|pack| state.free_slots_in(*pack) > 0));
        let to = Destination::Inside(pack.ok_or_else(|| invalid("there is no room to split a stack"))?);
        let class = bot.inspect(stack, |stack| stack.weenie.weenie_class_id)?;
        bot.run(Command::Transfer { item: stack, amount: Some(amount), to }).await?;
        let is_new =
            |item: &Guid| !earlier.contains(item) && bot.inspect(*item, |new| new.weenie.weenie_class_id) == Ok(class);
        Ok(carried().into_iter().find(is_new).ok_or(Refusal::Gone)?)
    }
}
