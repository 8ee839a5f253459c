//! Judging what a corpse holds, and taking what is wanted.

use super::Macro;
use super::item_mana::{is_magical, is_own_stone};
use super::marks::Purpose;
use super::queries::carried_count;
use super::supplies::{is_listed, objects};
use super::work::Status;
use crate::dat::records::ItemType;
use crate::driver::Failure;
use crate::game::{Command, CommandError, GameState, ServerRefusal};
use crate::net::messages::{CombatMode, ObjectDescriptionFlag, PropertyInt, SpellId};
use crate::profile::settings::{ConsumableKind, seconds};
use crate::profile::{LootAction, LootProfile, Verdict};
use crate::script::Result;
use crate::space::Guid;
use crate::world::WorldObject;
use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::Duration;

/// So many slots are left free, for what the hands hold when a wand takes its place. A rare may have one.
const SPARE_SLOTS: usize = 3;
/// A server lets a character carry so many times its capacity.
const MOST_BURDEN: u32 = 3;
/// With no profile, an item is taken if it is worth so many pyreals for each unit of its burden.
const WORTH_CARRYING: u32 = 50;
/// Every rare's icon has this behind it.
const RARE_UNDERLAY: u32 = 0x0600_5B0C;
/// Walking the last steps to a corpse and opening it takes no longer.
const OPENING_TAKES: Duration = Duration::from_secs(15);
/// ACE lets a scroll be read with so much less skill than its spell's difficulty.
const READING_MARGIN: u32 = 50;

#[derive(Default)]
pub(super) struct LootMemory {
    profile: RefCell<Option<Arc<LootProfile>>>,
    /// Whether the player has been told that loot is being left, since something was last put in a free slot.
    has_told_of_full_packs: Cell<bool>,
}

/// What to do with an item that a corpse holds.
enum Choice {
    Appraise,
    Leave,
    /// With the reason, for the player.
    Take(Option<Purpose>, String),
}

fn is_rare(item: &WorldObject) -> bool {
    item.weenie.icon_underlay.is_some_and(|icon| icon.untyped().0 == RARE_UNDERLAY)
        || item.int(PropertyInt::RareId).is_some()
}

/// The spell that a scroll would teach, if the character can cast from its school and read it.
fn unknown_spell(state: GameState<'_>, item: &WorldObject) -> Option<SpellId> {
    let id = item.weenie.spell_id.filter(|_| item.weenie.r#type.contains(ItemType::WRITABLE))?;
    let spell = state.tables.spell(id).filter(|_| !state.sheet.spells().contains(&id))?;
    let skill = spell.school.skill().filter(|skill| state.sheet.is_trained(*skill))?;
    (state.sheet.skill(skill) + READING_MARGIN >= spell.power).then_some(id)
}

/// With no profile: money, rares, components, and what is worth its burden while the character is not slowed by it.
fn usual_choice(state: GameState<'_>, item: &WorldObject) -> Option<Choice> {
    let weenie = &item.weenie;
    let burden = u32::from(weenie.burden.unwrap_or(0));
    let why = if is_rare(item) {
        "it is a rare"
    } else if weenie.r#type.intersects(ItemType::MONEY | ItemType::PROMISSORY_NOTE) {
        "it is money"
    } else if state.sheet.encumbrance() + burden > state.sheet.capacity() {
        return None;
    } else if weenie.r#type.contains(ItemType::SPELL_COMPONENTS) {
        "it is a component"
    } else if weenie.value.is_some_and(|value| value >= WORTH_CARRYING * burden.max(1)) {
        "it is worth its burden"
    } else {
        return None;
    };
    Some(Choice::Take(None, why.into()))
}

/// `None` if the profile does not want the item.
fn profiles_choice(state: GameState<'_>, profile: &LootProfile, item: &WorldObject) -> Option<Choice> {
    let (rule, action) = match profile.verdict(state, item) {
        Verdict::NeedsAppraisal => return Some(Choice::Appraise),
        Verdict::NoMatch => return None,
        Verdict::Match { rule, action } => (rule, action),
    };
    let count_held = || i64::from(carried_count(state, |own| own.name() == item.name()));
    let purpose = match action {
        LootAction::NoLoot | LootAction::Other(_) => return None,
        LootAction::KeepUpTo(most) if count_held() >= most.into() => return None,
        LootAction::Keep | LootAction::KeepUpTo(_) => None,
        LootAction::Salvage if !item.weenie.is_salvageable() => return None,
        LootAction::Salvage => Some(Purpose::Salvage),
        LootAction::Sell => Some(Purpose::Sell),
        LootAction::Read => Some(Purpose::Read),
    };
    Some(Choice::Take(purpose, format!("the rule \"{}\" says to {action}", profile.rules()[rule].name)))
}

impl Macro {
    /// `None` while it loots by its own simple rules.
    pub fn loot_profile(&self) -> Option<Arc<LootProfile>> {
        self.memory().loot.profile.borrow().clone()
    }

    /// It holds from the next item that is judged.
    pub fn set_loot_profile(&self, profile: Option<Arc<LootProfile>>) {
        self.memory().loot.profile.replace(profile);
        self.mark_changed();
    }

    /// With `IdlePeaceMode`, looting and salvaging are done in peace mode.
    pub(super) async fn leave_stance_for_chores(&self) -> Result<()> {
        if self.settings().idle_peace_mode && self.bot().read(|state| state.combat_mode() != CombatMode::NonCombat) {
            self.bot().run(Command::SetCombatMode(CombatMode::NonCombat)).await?;
        }
        Ok(())
    }

    /// It may be broken off anywhere, and begun again.
    pub(super) async fn loot_corpse(&self, corpse: Guid) -> Result<()> {
        let bot = self.bot();
        let settings = self.settings();
        self.leave_stance_for_chores().await?;
        bot.approach(corpse, settings.corpse_approach_range_min.metres().max(1.0)).await?;
        let was_open = bot.read(|state| state.interactions.container == Some(corpse));
        let limit = OPENING_TAKES + seconds(settings.corpse_item_appearance_timeout_seconds);
        let too_long = Failure::TimedOut { seconds: limit.as_secs_f64(), what: "the corpse to open" };
        bot.within(limit, bot.open(corpse)).await.ok_or(too_long)??;

        let items: Vec<Guid> = bot.read(|state| state.contents(corpse).map(|item| item.guid).collect());
        let unknown: Vec<Guid> =
            items.iter().copied().filter(|item| matches!(self.choose(*item), Choice::Appraise)).collect();
        let limit = seconds(settings.corpse_item_id_timeout_seconds);
        // What has not been appraised in time is left, unless the server has not answered at all.
        bot.within(limit, self.appraise_all(&unknown)).await.transpose()?;
        for item in items {
            if let Choice::Take(purpose, why) = self.choose(item) {
                let name = bot.read(|state| state.name(item));
                let Err(failure) = self.take(item, purpose, why).await else { continue };
                // ACE forgets without a word that a corpse is open once a vendor has been used, so it is opened afresh.
                if was_open || bot.read(|state| state.interactions.container != Some(corpse)) {
                    let _ = bot.close(corpse).await;
                    return Err(failure);
                }
                self.note(format!("The macro has left the {name}: {failure}"));
            }
        }
        // A corpse may go as soon as it is empty.
        let _ = bot.close(corpse).await;
        Ok(())
    }

    fn choose(&self, item: Guid) -> Choice {
        self.bot().read(|state| {
            let Some(item) = state.object(item) else { return Choice::Leave };
            let choice = match self.loot_profile() {
                Some(profile) => profiles_choice(state, &profile, item).or_else(|| self.choice_for_upkeep(state, item)),
                None => self.choice_for_upkeep(state, item).or_else(|| usual_choice(state, item)),
            };
            choice.unwrap_or(Choice::Leave)
        })
    }

    /// A scroll to learn from, a mana stone, or something to fill one with.
    fn choice_for_upkeep(&self, state: GameState<'_>, item: &WorldObject) -> Option<Choice> {
        let settings = self.settings();
        if let Some(spell) = unknown_spell(state, item).filter(|_| settings.read_unknown_scrolls) {
            let mut scrolls = self.marked(Purpose::Read).into_iter().filter_map(|scroll| state.object(scroll));
            let has_one = scrolls.any(|scroll| scroll.weenie.spell_id == Some(spell));
            return (!has_one).then(|| Choice::Take(Some(Purpose::Read), "its spell is not known".into()));
        }
        let supplies = self.supplies();
        let stones = || objects(state, &supplies.mana_stones).filter(|stone| is_own_stone(&settings, stone));
        if item.weenie.r#type.contains(ItemType::MANA_STONE) {
            let is_meant =
                settings.tables.consumables.is_empty() || is_listed(&settings, item, ConsumableKind::ManaStone);
            let is_wanted =
                is_meant && !is_magical(item) && (stones().count() as i64) < settings.mana_stone_loot_count.into();
            return is_wanted.then(|| Choice::Take(None, "there are too few mana stones".into()));
        }
        let is_plain_loot = is_magical(item)
            && item.workmanship().is_some()
            && !item.weenie.behavior.contains(ObjectDescriptionFlag::RETAINED);
        if !is_plain_loot || stones().filter(|stone| !is_magical(stone)).count() <= self.marked(Purpose::Drain).len() {
            return None;
        }
        if item.appraisal().is_none() {
            return Some(Choice::Appraise);
        }
        let has_enough =
            item.int(PropertyInt::ItemCurMana).is_some_and(|mana| mana >= settings.mana_tank_minimum_mana.max(1));
        has_enough.then(|| Choice::Take(Some(Purpose::Drain), "a mana stone is empty".into()))
    }

    /// Why an item cannot be carried.
    fn hindrance_to_taking(&self, state: GameState<'_>, item: &WorldObject) -> Option<&'static str> {
        let burden = state.sheet.encumbrance() + u32::from(item.weenie.burden.unwrap_or(0));
        let joins_a_stack = item.weenie.max_stack_size.is_some_and(|most| most > 1)
            && state
                .stack_with_room(item)
                .is_some_and(|stack| stack.weenie.room_for(&item.weenie) >= item.weenie.count());
        if burden > state.sheet.capacity().saturating_mul(MOST_BURDEN) {
            Some("the character can carry no more")
        } else if !joins_a_stack && !is_rare(item) && self.supplies().free_slots <= SPARE_SLOTS {
            Some("the packs are full")
        } else {
            None
        }
    }

    /// An item that there is no room for is left, which is no failure.
    async fn take(&self, item: Guid, purpose: Option<Purpose>, why: String) -> Result<()> {
        let bot = self.bot();
        let has_told = &self.memory().loot.has_told_of_full_packs;
        let name = bot.read(|state| state.name(item));
        if let Some(hindrance) = bot.read(|state| self.hindrance_to_taking(state, state.object(item)?)) {
            if !has_told.replace(true) {
                self.note(format!("The macro is leaving loot such as the {name}, as {hindrance}."));
            }
            return Ok(());
        }
        self.set_status(Status::new(format!("Taking the {name}"), why));
        // The server may carry the move out even if this is broken off.
        self.mark(item, purpose);
        let mut tries_left = self.settings().corpse_loot_item_max_attempts;
        loop {
            tries_left = tries_left.saturating_sub(1);
            match bot.run(Command::stow(item)).await {
                Err(failure) if tries_left > 0 && gives_no_reason(&failure) => {}
                Err(failure) => return Err(failure),
                Ok(()) => break,
            }
        }
        if bot.read(|state| state.owns(item)) {
            has_told.set(false);
        }
        Ok(())
    }
}

fn gives_no_reason(failure: &Failure) -> bool {
    matches!(
        failure,
        Failure::Command(CommandError::TimedOut { .. } | CommandError::Server(ServerRefusal::Unexplained))
    )
}
