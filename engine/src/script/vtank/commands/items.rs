//! Commands that use, give, move and salvage things, and that cast spells.

use super::typed::{Among, Begun, PluginCommand, Typed, command};
use crate::game::{Command, Destination, GameState, InteractionKind};
use crate::net::messages::{CombatMode, SpellId};
use crate::profile::expression::cached_pattern;
use crate::profile::{LootAction, LootProfile, Verdict};
use crate::script::invalid;
use crate::script::vtank::Macro;
use crate::script::vtank::orders::Order;
use crate::script::vtank::queries::{carried_count, is_called, loose_items, side_pack_with_room};
use crate::script::vtank::utility_options::UtilityOption;
use crate::script::{Result, SpellName};
use crate::space::Guid;
use crate::world::{Kind, WorldObject};

/// As many as retail's panel for the ust takes, and more.
const MOST_IN_UST: usize = 1_000;

pub(super) const COMMANDS: &[PluginCommand] = &[
    command(
        "/ub use[lip] NAME [on NAME]",
        "Walks up to something and uses it. `l` looks only in the landscape, `i` in the inventory; `p` takes part of a name.",
        use_named,
    ),
    command("/mt use[lip] NAME [on NAME]", "The same.", use_named),
    command("/ub select[lip] NAME", "Selects something.", select),
    command("/mt select[p] NAME", "The same.", select),
    command(
        "/ub give[ipPr] [COUNT] NAME to NAME",
        "Gives all that fit, or so many. `P` takes part of the taker's name, and `r` a pattern for the items.",
        |typed| give(typed, None, typed.has('P')),
    ),
    command("/mt give[p] NAME to NAME", "Gives one item or stack.", |typed| give(typed, Some(1), typed.has('p'))),
    command(
        "/ub ig[p] FILE to NAME",
        "Gives what a loot profile would keep, but for as many as it keeps up to.",
        |typed| {
            let (file, name) = typed.rest.rsplit_once(" to ").ok_or_else(|| typed.misuse())?;
            let profile = typed.player.open_loot_file(file)?;
            let taker = typed.find(name, Among::Creatures)?;
            Ok(Some(Order::new(format!("Giving to {name}"), async move |this| {
                this.give_by_profile(&profile, taker).await
            })))
        },
    ),
    command("/mt loot[p] NAME", "Takes an item from the open container.", |typed| {
        let item = typed.find(typed.text()?, Among::Container)?;
        Ok(Some(typed.player.use_order(item)))
    }),
    command("/mt drop[p] NAME", "Drops an item.", |typed| {
        Ok(Some(typed.player.drop_order(typed.find(typed.text()?, Among::Inventory)?)))
    }),
    command("/mt equip[p] NAME", "Wears or wields an item.", |typed| {
        in_turn("Equipping", Command::wield(typed.find(typed.text()?, Among::Inventory)?))
    }),
    command("/mt dequip[p] NAME", "Takes one off.", |typed| {
        in_turn("Taking off", Command::stow(typed.find(typed.text()?, Among::Worn)?))
    }),
    command("/ub close ...", "Shuts the open chest or corpse.", |_| {
        in_turn("Closing", Command::Dismiss(InteractionKind::Container))
    }),
    command("/ub autostack", "Joins like stacks.", |_| in_turn("Stacking", Command::MergeStacks)),
    command("/ub autocram", "Moves items from the main pack into the side packs.", |_| {
        Ok(Some(Order::new("Cramming", async |this| this.cram().await)))
    }),
    command(
        "/mt autopack",
        "Stacks, and sorts items into packs by `CHARACTER.AutoPack.utl` or `Default.AutoPack.utl`.",
        |typed| {
            let own = format!("{}.AutoPack", typed.player.bot().character_name().unwrap_or_default());
            let name = if typed.player.has_loot_file(&own) { &own } else { "Default.AutoPack" };
            let profile = typed.player.open_loot_file(name)?;
            Ok(Some(Order::new("Packing", async move |this| this.pack_by_profile(&profile).await)))
        },
    ),
    command("/ub autosalvage ...", "Salvages all in the packs that the loot profile says to.", |typed| {
        let profile = typed.player.loot_profile().ok_or_else(|| invalid("no loot profile is loaded"))?;
        Ok(Some(Order::new("Salvaging", async move |this| {
            let judged = this.judge_carried(&profile).await?;
            // A rule for a material fits its bags of salvage too.
            let can_be_salvaged =
                |item: &Guid| this.bot().inspect(*item, |item| item.weenie.is_salvageable()) == Ok(true);
            let items = judged.iter().filter(|(_, action)| *action == LootAction::Salvage).map(|(item, _)| *item);
            this.salvage(items.filter(can_be_salvaged).collect::<Vec<_>>()).await
        })))
    }),
    command("/mt cast[p] SPELL [on NAME]", "Casts a spell, by its name or number.", cast),
    command("/ub combatstate STATE", "Goes into peace, melee, missile or magic mode.", set_combat_state),
    command("/mt combatstate STATE", "The same.", set_combat_state),
];

fn in_turn(doing: &str, command: Command) -> Begun {
    Ok(Some(Order::new(doing, async |this| this.bot().run(command).await)))
}

fn use_named(typed: Typed<'_>) -> Begun {
    let whole = typed.find(typed.text()?, Among::All);
    let Some((tool, target)) = typed.rest.split_once(" on ").filter(|_| whole.is_err()) else {
        return Ok(Some(typed.player.use_order(whole?)));
    };
    let tool = typed.find(tool, Among::All)?;
    let target = typed.player.find_named(target, Among::All, typed.has('p'), Some(tool))?;
    Ok(Some(typed.player.use_on_order(tool, target)))
}

fn select(typed: Typed<'_>) -> Begun {
    typed.send(Command::Select(Some(typed.find(typed.text()?, Among::All)?)))
}

fn give(typed: Typed<'_>, most_stacks: Option<usize>, is_part_of_taker: bool) -> Begun {
    let (count, rest) = Typed::counted(typed.rest);
    let (name, taker) = rest.rsplit_once(" to ").ok_or_else(|| typed.misuse())?;
    let taker = typed.player.find_named(taker, Among::Creatures, is_part_of_taker, None)?;
    let pattern = typed.has('r').then(|| cached_pattern(name)).transpose()?;
    let fits = |item: &&WorldObject| match &pattern {
        Some(pattern) => pattern.is_match(&item.full_name()),
        None if typed.has('p') => item.full_name().to_lowercase().contains(&name.trim().to_lowercase()),
        None => is_called(item, name.trim()),
    };
    let items: Vec<Guid> = typed.player.bot().read(|state| {
        loose_items(state).filter(fits).map(|item| item.guid).take(most_stacks.unwrap_or(usize::MAX)).collect()
    });
    if items.is_empty() {
        return Err(crate::driver::Failure::NotFound { wanted: format!("\"{name}\""), place: "in the packs" });
    }
    Ok(Some(typed.player.give_items_order(items, taker, count)))
}

fn cast(typed: Typed<'_>) -> Begun {
    let (name, target) = typed.text()?.split_once(" on ").map_or((typed.rest, None), |(name, at)| (name, Some(at)));
    let wanted = name.trim().to_lowercase();
    let spell = typed.player.bot().read(|state| {
        state.sheet.spells().iter().copied().find(|spell| {
            let name = state.tables.spell_name(*spell).to_lowercase();
            wanted.parse() == Ok(spell.0) || name == wanted || typed.has('p') && name.contains(&wanted)
        })
    });
    let spell = spell.ok_or_else(|| invalid(format!("there is no \"{name}\" in the spell book")))?;
    let target = target.map(|target| typed.find(target, Among::All)).transpose()?;
    Ok(Some(typed.player.cast_order(spell, target)))
}

fn set_combat_state(typed: Typed<'_>) -> Begun {
    let wanted = match typed.rest.to_lowercase().as_str() {
        "peace" => CombatMode::NonCombat,
        "melee" => CombatMode::Melee,
        "missile" => CombatMode::Missile,
        "magic" => CombatMode::Magic,
        _ => return Err(invalid("the states are peace, melee, missile and magic")),
    };
    // Metas ask for all three in a row, to get the one that suits the weapon in hand.
    Ok(Some(Order::new("Changing stance", async move |this| {
        let suited = this.bot().read(|state| state.fighting_mode());
        this.bot().run(Command::SetCombatMode(if wanted == CombatMode::NonCombat { wanted } else { suited })).await
    })))
}

impl Macro {
    /// Does what a double click does.
    pub(in crate::script::vtank) fn use_order(&self, object: Guid) -> Order {
        Order::new(format!("Using {}", self.name_of(object)), async move |this| {
            let bot = this.bot();
            if this.commands().greeted_vendor.get() == Some(object) {
                this.end_vendor_visit();
            }
            match bot.inspect(object, |object| Kind::of(&object.weenie))? {
                Kind::Portal | Kind::Container | Kind::Corpse => bot.use_object(object).await,
                _ => bot.go_and_run(object, Command::Activate(object)).await,
            }
        })
    }

    pub(in crate::script::vtank) fn use_on_order(&self, tool: Guid, target: Guid) -> Order {
        let doing = format!("Using {} on {}", self.name_of(tool), self.name_of(target));
        Order::new(doing, async move |this| {
            // An empty mana stone destroys what it is used on.
            let drains = |state: GameState<'_>| {
                let stone = state
                    .object(tool)
                    .filter(|tool| tool.weenie.r#type.contains(crate::dat::records::ItemType::MANA_STONE));
                stone.is_some_and(|stone| stone.weenie.effects.is_none_or(|effects| effects.is_empty()))
                    && state.owns(target)
            };
            if this.bot().read(drains) {
                this.check_expendable(target).await?;
            }
            this.bot().use_on(tool, target).await
        })
    }

    /// Gives all the items, or as many of them as a count says.
    pub(in crate::script::vtank) fn give_items_order(
        &self,
        items: Vec<Guid>,
        taker: Guid,
        count: Option<u32>,
    ) -> Order {
        let first = items.first().map(|item| self.name_of(*item)).unwrap_or_default();
        Order::new(format!("Giving {first} to {}", self.name_of(taker)), async move |this| {
            this.give_items(items, taker, count.unwrap_or(u32::MAX)).await
        })
    }

    /// It fails only at the end if an item is one to be kept, so that the others are still given.
    async fn give_items(&self, items: Vec<Guid>, taker: Guid, mut left: u32) -> Result<()> {
        let mut kept = Ok(());
        for item in items {
            if left == 0 {
                break;
            }
            let stack = self.bot().inspect(item, |item| item.weenie.count())?;
            if let Err(failure) = self.check_expendable(item).await {
                kept = Err(failure);
                continue;
            }
            let amount = u16::try_from(left).ok().filter(|amount| *amount < stack);
            self.bot().give(vec![item], taker, amount).await?;
            left = left.saturating_sub(stack.into());
        }
        if left == 0 { Ok(()) } else { kept }
    }

    async fn give_by_profile(&self, profile: &LootProfile, taker: Guid) -> Result<()> {
        let mut outcome = Ok(());
        for (item, action) in self.judge_carried(profile).await? {
            let surplus = match action {
                LootAction::Keep => u32::MAX,
                LootAction::KeepUpTo(kept) => self.count_like(item).saturating_sub(kept.unsigned_abs()),
                _ => continue,
            };
            outcome = outcome.and(self.give_items(vec![item], taker, surplus).await);
        }
        self.tell(format!("ItemGiver finished: {}", self.name_of(taker)));
        outcome
    }

    /// How many the character has of things that have an item's or a ware's name.
    fn count_like(&self, item: Guid) -> u32 {
        self.bot().read(|state| {
            let name = state.weenie(item).map(|weenie| weenie.name.as_str());
            carried_count(state, |other| Some(other.name()) == name)
        })
    }

    /// The items in the packs that a profile has an action for. It appraises those that it must.
    pub(super) async fn judge_carried(&self, profile: &LootProfile) -> Result<Vec<(Guid, LootAction)>> {
        let unknown: Vec<Guid> = self.bot().read(|state| {
            let unknown = loose_items(state).filter(|item| profile.verdict(state, item) == Verdict::NeedsAppraisal);
            unknown.map(|item| item.guid).collect()
        });
        self.appraise_all(&unknown).await?;
        Ok(self.bot().read(|state| {
            loose_items(state).filter_map(|item| Some((item.guid, profile.verdict(state, item).matched()?.1))).collect()
        }))
    }

    /// The items that may be parted with. The player is told of the others.
    pub(super) async fn expendable_among(&self, items: impl IntoIterator<Item = Guid>) -> Vec<Guid> {
        let mut expendable = Vec::new();
        for item in items {
            match self.check_expendable(item).await {
                Ok(()) => expendable.push(item),
                Err(failure) => self.complain(format!("A command was passed over: {failure}")),
            }
        }
        expendable
    }

    pub(in crate::script::vtank) fn drop_order(&self, item: Guid) -> Order {
        Order::new(format!("Dropping {}", self.name_of(item)), async move |this| {
            this.check_expendable(item).await?;
            this.bot().run(Command::put(item, Destination::Ground)).await
        })
    }

    pub(in crate::script::vtank) fn cast_order(&self, spell: SpellId, target: Option<Guid>) -> Order {
        let at = target.map(|target| format!(" on {}", self.name_of(target))).unwrap_or_default();
        Order::new(format!("Casting {}{at}", self.spell_name(spell)), async move |this| {
            this.bot().cast(&SpellName::Number(spell.0 as u16), target).await
        })
    }

    pub(in crate::script::vtank) fn wand_order(&self) -> Result<Order> {
        let wand = self.supplies().wands.first().copied().ok_or_else(|| invalid("the character has no wand"))?;
        Ok(Order::new("Taking up a wand", async move |this| this.bot().run(Command::wield(wand)).await))
    }

    pub(in crate::script::vtank) fn add_to_ust(&self, item: Guid) -> Result<()> {
        let mut items = self.commands().in_ust.borrow_mut();
        if items.len() == MOST_IN_UST {
            return Err(invalid(format!("the ust takes {MOST_IN_UST} items")));
        }
        if !items.contains(&item) {
            items.push(item);
        }
        Ok(())
    }

    pub(in crate::script::vtank) fn ust_order(&self) -> Order {
        let items = self.commands().in_ust.take();
        Order::new("Salvaging", async |this| this.salvage(items).await)
    }

    async fn salvage(&self, items: impl IntoIterator<Item = Guid>) -> Result<()> {
        let items = self.expendable_among(items).await;
        if items.is_empty() { Ok(()) } else { self.bot().run(Command::Salvage(items)).await }
    }

    async fn cram(&self) -> Result<()> {
        let items: Vec<Guid> = self.bot().read(|state| state.loose_items(state.player).collect());
        for item in items {
            let Some(pack) = self.bot().read(side_pack_with_room) else { break };
            self.bot().run(Command::put(item, Destination::Inside(pack))).await?;
        }
        Ok(())
    }

    /// Each digit of a rule's count is a pack that its items may go in, and 0 is the main pack.
    async fn pack_by_profile(&self, profile: &LootProfile) -> Result<()> {
        self.tell("Auto Pack - Started.");
        self.bot().run(Command::MergeStacks).await?;
        for (item, action) in self.judge_carried(profile).await? {
            let digits = action.count().map(|count| count.to_string()).unwrap_or_default();
            let pack = self.bot().read(|state| {
                let holds_it = |pack: &Guid| state.loose_items(*pack).any(|inside| inside == item);
                let mut packs = digits.chars().filter_map(|digit| state.packs().nth(digit.to_digit(10)? as usize));
                packs.find(|pack| holds_it(pack) || state.free_slots_in(*pack) > 0).filter(|pack| !holds_it(pack))
            });
            if let Some(pack) = pack {
                self.bot().run(Command::put(item, Destination::Inside(pack))).await?;
            }
        }
        self.tell("Auto Pack - Completed.");
        Ok(())
    }

    /// Loots a chest that has been opened, if UtilityBelt's options say so.
    pub(in crate::script::vtank) fn greet_chest(&self, chest: Guid) {
        let is_chest = self.bot().inspect(chest, |chest| Kind::of(&chest.weenie)) == Ok(Kind::Container);
        if is_chest && self.is_on(UtilityOption::LOOTER) && self.is_on(UtilityOption::CHESTS) {
            self.order_or_complain(Order::new(format!("Looting {}", self.name_of(chest)), async move |this| {
                let is_open = this.bot().read(|state| state.interactions.container == Some(chest));
                if is_open { this.loot_corpse(chest).await } else { Ok(()) }
            }));
        }
    }
}
