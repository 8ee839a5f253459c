//! Splitting peas into components, and making the listed kits and food.

use super::Macro;
use super::setbacks::Setbacks;
use super::supplies::{Supplies, component_names};
use super::work::Work;
use crate::dat::records::Skill;
use crate::game::GameState;
use crate::profile::settings::{Consumable, ConsumableKind, MacroSettings};
use crate::space::Guid;

const SPLITTING_TOOL: &str = "Splitting Tool";

struct Recipe {
    product: &'static str,
    tool: &'static str,
    target: &'static str,
    skill: Skill,
}

/// Retail's. A tool or a target may be the product of another, and none leads back to itself.
#[rustfmt::skip]
const RECIPES: [Recipe; 20] = {
    use Skill::{Alchemy, Cooking, Healing};
    const fn recipe(product: &'static str, tool: &'static str, target: &'static str, skill: Skill) -> Recipe {
        Recipe { product, tool, target, skill }
    }
    [
        recipe("Plentiful Healing Kit", "Combined Hyssop and Mandrake", "Soft Bandages", Healing),
        recipe("Combined Hyssop and Mandrake", "Treated Hyssop", "Treated Mandrake", Healing),
        recipe("Simple Field Rations", "Cooking Pot", "Infinite Simple Dried Rations", Cooking),
        recipe("Simple Field Rations", "Cooking Pot", "Simple Dried Rations", Cooking),
        recipe("Elaborate Field Rations", "Cooking Pot", "Infinite Elaborate Dried Rations", Cooking),
        recipe("Elaborate Field Rations", "Cooking Pot", "Elaborate Dried Rations", Cooking),
        recipe("Simple Field Health Rations", "Cooking Pot", "Simple Dried Health Rations", Cooking),
        recipe("Simple Field Mana Rations", "Cooking Pot", "Simple Dried Mana Rations", Cooking),
        recipe("Elaborate Field Health Rations", "Cooking Pot", "Elaborate Dried Health Rations", Cooking),
        recipe("Elaborate Field Mana Rations", "Cooking Pot", "Elaborate Dried Mana Rations", Cooking),
        recipe("Simple Dried Health Rations", "Hot Sauce", "Simple Dried Rations", Cooking),
        recipe("Simple Dried Mana Rations", "Cinnamon", "Simple Dried Rations", Cooking),
        recipe("Elaborate Dried Health Rations", "Hot Sauce", "Elaborate Dried Rations", Cooking),
        recipe("Elaborate Dried Mana Rations", "Cinnamon", "Elaborate Dried Rations", Cooking),
        recipe("Health Draught", "Health Infusion", "Neutral Balm", Alchemy),
        recipe("Mana Draught", "Mana Infusion", "Neutral Balm", Alchemy),
        recipe("Potion of Healing", "Victual Infusion", "Health Draught", Alchemy),
        recipe("Mana Potion", "Victual Infusion", "Mana Draught", Alchemy),
        recipe("Trade Health Elixir", "Health Infusion", "Potion of Healing", Alchemy),
        recipe("Trade Mana Elixir", "Mana Infusion", "Mana Potion", Alchemy),
    ]
};

/// The targets that could not be worked on.
#[derive(Default)]
pub(super) struct RestockingMemory(Setbacks<Guid>);

/// The tool and the target of the next step towards a product. `None` unless all that it takes is carried.
fn next_step(state: GameState<'_>, supplies: &Supplies, product: &str) -> Option<(Guid, Guid)> {
    let is_known = |recipe: &&Recipe| recipe.product == product && state.sheet.is_trained(recipe.skill);
    RECIPES.iter().filter(is_known).find_map(|recipe| {
        match (supplies.find(recipe.tool), supplies.find(recipe.target)) {
            (Some(tool), Some(target)) => Some((tool, target)),
            (Some(_), None) => next_step(state, supplies, recipe.target),
            (None, Some(_)) => next_step(state, supplies, recipe.tool),
            (None, None) => None,
        }
    })
}

fn idle_count(settings: &MacroSettings, kind: ConsumableKind) -> i32 {
    match kind {
        ConsumableKind::HealthKit => settings.idle_craft_count_health_kits,
        ConsumableKind::StaminaKit => settings.idle_craft_count_stamina_kits,
        ConsumableKind::ManaKit => settings.idle_craft_count_mana_kits,
        ConsumableKind::HealthFood => settings.idle_craft_count_health_food,
        ConsumableKind::StaminaFood => settings.idle_craft_count_stamina_food,
        ConsumableKind::ManaFood => settings.idle_craft_count_mana_food,
        _ => 0,
    }
}

impl Macro {
    pub(super) fn critical_pea_work(&self) -> Option<Work> {
        self.work_for_peas(self.settings().spell_comp_min_critical)
    }

    pub(super) fn pea_work(&self) -> Option<Work> {
        self.work_for_peas(self.settings().spell_comp_min_normal)
    }

    pub(super) fn idle_pea_work(&self) -> Option<Work> {
        self.work_for_peas(self.settings().spell_comp_min_idle)
    }

    /// The list may name a pea or its component. With no list, carrying the tool is the sign that peas are to be split.
    fn work_for_peas(&self, least: i32) -> Option<Work> {
        let settings = self.settings();
        let supplies = self.supplies();
        let tool = supplies.find(SPLITTING_TOOL).filter(|_| settings.split_peas)?;
        self.bot().read(|state| {
            supplies.peas.iter().find_map(|&(pea, components)| {
                let name = state.object(pea).filter(|_| i64::from(components) < least.into())?.name();
                let is_meant = |row: &Consumable| {
                    row.kind == ConsumableKind::AllPeas
                        || row.name.eq_ignore_ascii_case(name)
                        || component_names(name).any(|own| own.eq_ignore_ascii_case(&row.name))
                };
                if !settings.tables.consumables.is_empty() && !settings.tables.consumables.iter().any(is_meant) {
                    return None;
                }
                self.crafting_work(
                    format!("Splitting the {name}"),
                    format!("{components} of its component are left"),
                    tool,
                    pea,
                )
            })
        })
    }

    pub(super) fn consumable_work(&self) -> Option<Work> {
        self.work_for_consumables(|_| 1)
    }

    pub(super) fn idle_consumable_work(&self) -> Option<Work> {
        self.work_for_consumables(|kind| idle_count(&self.settings(), kind))
    }

    fn work_for_consumables(&self, wanted: impl Fn(ConsumableKind) -> i32) -> Option<Work> {
        let settings = self.settings();
        let supplies = self.supplies();
        settings.tables.consumables.iter().filter(|_| settings.auto_craft_items).find_map(|row| {
            // The list may have a name in any letter case, and the stock has it as the game does.
            let product = RECIPES.iter().find(|recipe| recipe.product.eq_ignore_ascii_case(&row.name))?.product;
            let count = Some(supplies.count(product)).filter(|count| i64::from(*count) < wanted(row.kind).into())?;
            let (tool, target) = self.bot().read(|state| next_step(state, &supplies, product))?;
            self.crafting_work(format!("Making {product}"), format!("{count} are left"), tool, target)
        })
    }

    /// ACE loses what it makes if there is no room for it.
    fn crafting_work(&self, doing: String, why: String, tool: Guid, target: Guid) -> Option<Work> {
        let can_try =
            self.supplies().free_slots > 0 && !self.memory().restocking.0.is_resting(&target, self.bot().now());
        can_try.then(|| {
            self.work(doing, why, async move |this| {
                let result = this.bot().craft(tool, target, 1, true).await;
                this.memory().restocking.0.record(target, result.is_ok(), this.bot().now());
                result
            })
        })
    }
}
