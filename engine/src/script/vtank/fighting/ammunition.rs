//! Makes ammunition from heads and shafts. The client has no recipes, so they are told by their names.

use crate::dat::records::{ItemType, Skill};
use crate::game::{Command, GameState};
use crate::net::messages::{AmmoType, CombatMode, DamageType};
use crate::profile::settings::{MacroSettings, SpecialAmmo};
use crate::script::vtank::Macro;
use crate::script::vtank::work::Work;
use crate::space::Guid;
use crate::world::WorldObject;

/// Heads that have given nothing to shoot this often in a row are left alone.
const MOST_ATTEMPTS: usize = 3;

/// The word in the name of each kind of head, its element, and its difficulty when plain, greater and deadly.
const HEADS: [(&str, DamageType, [u32; 3]); 15] = [
    ("Olthoi Acid", DamageType::ACID, [300; 3]),
    ("Raider", DamageType::ELECTRIC, [300; 3]),
    ("Gear Blade", DamageType::SLASH, [300; 3]),
    ("Burning Sands", DamageType::FIRE, [300; 3]),
    ("Prismatic", DamageType::BASE, [275, 375, 400]),
    ("Acid", DamageType::ACID, [90, 230, 250]),
    ("Fire", DamageType::FIRE, [90, 230, 250]),
    ("Frost", DamageType::COLD, [90, 230, 250]),
    ("Lightning", DamageType::ELECTRIC, [90, 230, 250]),
    ("Blunt", DamageType::BLUDGEON, [40, 170, 180]),
    ("Broad", DamageType::SLASH, [40, 170, 180]),
    ("Frog", DamageType::SLASH, [50, 190, 200]),
    ("Armor Piercing", DamageType::PIERCE, [50, 190, 200]),
    ("Barbed", DamageType::PIERCE, [50, 190, 200]),
    ("", DamageType::PIERCE, [35, 150, 175]),
];
const GREATER_DEADLY_DIFFICULTY: u32 = 325;
const BOUGHT_WITH_SPECIAL_CURRENCY: [&str; 4] = ["Olthoi Acid", "Gear Blade", "Burning Sands", "Greater Deadly Blunt"];

/// Two stacks that make ammunition.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Recipe {
    heads: Guid,
    shafts: Guid,
    pub element: DamageType,
    pub difficulty: u32,
}

/// The heads that have been used since a shot was last taken, once for each use.
#[derive(Default)]
pub(super) struct Attempts(Vec<Guid>);

impl Attempts {
    /// Forgets those whose ammunition has turned out to be usable.
    pub(super) fn forget_latest(&mut self) {
        let latest = self.0.last().copied();
        self.0.retain(|heads| Some(*heads) != latest);
    }
}

/// Whether `UseSpecialAmmo` allows some ammunition, or its heads.
pub(super) fn is_allowed(name: &str, settings: &MacroSettings) -> bool {
    let needed = if name.contains("Raider") {
        SpecialAmmo::Raider
    } else if BOUGHT_WITH_SPECIAL_CURRENCY.iter().any(|words| name.contains(words)) {
        SpecialAmmo::SpecialCurrency
    } else {
        return true;
    };
    [needed, SpecialAmmo::Both].contains(&settings.use_special_ammo)
}

/// The element and the difficulty of what some heads make.
fn product_of(heads: &str) -> Option<(DamageType, u32)> {
    let kind = heads.strip_suffix("Arrowheads").filter(|kind| !kind.starts_with("Crate"))?;
    let (_, element, difficulties) = HEADS.iter().find(|(word, ..)| kind.contains(word))?;
    let difficulty = match (kind.contains("Greater"), kind.contains("Deadly")) {
        (false, false) => difficulties[0],
        (true, false) => difficulties[1],
        (false, true) => difficulties[2],
        (true, true) => GREATER_DEADLY_DIFFICULTY,
    };
    Some((*element, difficulty))
}

/// Whether some shafts make a kind of ammunition with some heads. Wrapped bundles go only with each other.
fn go_together(heads: &str, shafts: &str, kind: AmmoType) -> bool {
    let word = match kind {
        AmmoType::ARROW => "Arrowshafts",
        AmmoType::BOLT => "Quarrelshafts",
        AmmoType::ATLATL => "Atlatl",
        _ => return false,
    };
    let is_wrapped = |name: &str| name.starts_with("Wrapped");
    shafts.contains(word)
        && shafts.contains("Bundle")
        && (heads.starts_with("Infinite") || is_wrapped(heads) == is_wrapped(shafts))
}

/// All that the character has the parts and the skill to make, of one kind.
pub(super) fn recipes(state: GameState<'_>, settings: &MacroSettings, kind: AmmoType) -> Vec<Recipe> {
    if !state.sheet.is_trained(Skill::Fletching) {
        return Vec::new();
    }
    let fletching = ItemType::CRAFT_FLETCHING_BASE | ItemType::CRAFT_FLETCHING_INTERMEDIATE;
    let parts: Vec<&WorldObject> = state.carried().filter(|item| item.weenie.r#type.intersects(fletching)).collect();
    let hardest =
        i64::from(state.sheet.skill(Skill::Fletching)) - i64::from(settings.arrowhead_fletch_diff_excess_threshold);
    let recipe = |heads: &&WorldObject| {
        let (element, difficulty) = product_of(heads.name())?;
        let shafts = parts.iter().find(|shafts| go_together(heads.name(), shafts.name(), kind))?;
        let is_possible = i64::from(difficulty) <= hardest && is_allowed(heads.name(), settings);
        is_possible.then_some(Recipe { heads: heads.guid, shafts: shafts.guid, element, difficulty })
    };
    parts.iter().filter_map(recipe).collect()
}

impl Macro {
    /// Leaves out the recipes that keep giving nothing that the character can shoot.
    pub(super) fn untried(&self, mut recipes: Vec<Recipe>) -> Vec<Recipe> {
        let attempts = self.fights().fletching.borrow();
        recipes.retain(|recipe| attempts.0.iter().filter(|heads| **heads == recipe.heads).count() < MOST_ATTEMPTS);
        recipes
    }

    pub(super) fn fletching_work(&self, recipe: Recipe) -> Work {
        let doing = format!("Making ammunition from {}", self.name_of(recipe.heads));
        self.work(doing, "there is none of that element", async move |this| {
            this.fights().fletching.borrow_mut().0.push(recipe.heads);
            this.bot().run(Command::SetCombatMode(CombatMode::NonCombat)).await?;
            let result = this.bot().craft(recipe.heads, recipe.shafts, 1, true).await;
            this.fights().armoury.borrow_mut().forget();
            result
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The figures are those of ACE's recipes.
    #[test]
    fn heads_are_told_by_their_names() {
        for (name, expected) in [
            ("Bundle of Arrowheads", Some((DamageType::PIERCE, 35))),
            ("Wrapped Bundle of Greater Frog Crotch Arrowheads", Some((DamageType::SLASH, 190))),
            ("Wrapped Bundle of Deadly Lightning Arrowheads", Some((DamageType::ELECTRIC, 250))),
            ("Wrapped Bundle of Raider Lightning Arrowheads", Some((DamageType::ELECTRIC, 300))),
            ("Wrapped Bundle of Deadly Prismatic Arrowheads", Some((DamageType::BASE, 400))),
            ("Wrapped Bundle of Greater Deadly Broad Arrowheads", Some((DamageType::SLASH, 325))),
            ("Crate of Olthoi Acid Arrowheads", None),
            ("Bundle of Arrowshafts", None),
        ] {
            assert_eq!(product_of(name), expected, "{name}");
        }
        let wrapped = "Wrapped Bundle of Fire Arrowheads";
        assert!(go_together(wrapped, "Wrapped Bundle of Atlatl Dartshafts", AmmoType::ATLATL));
        assert!(!go_together(wrapped, "Bundle of Arrowshafts", AmmoType::ARROW));
        assert!(!go_together(wrapped, "Wrapped Bundle of Arrowshafts", AmmoType::BOLT));
        assert!(go_together("Infinite Deadly Fire Arrowheads", "Bundle of Arrowshafts", AmmoType::ARROW));
    }
}
