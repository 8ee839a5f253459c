//! The spells on the player as they are listed, and the warning before they run out.

use super::enchantments::EnchantmentRegistry;
use super::{ActiveEnchantment, Sheet};
use crate::dat::records::SpellFlags;
use crate::game::GameTables;
use crate::net::messages::{EnchantmentTypeFlags, SpellId};
use crate::text::counted;
use std::sync::Arc;
use std::time::Duration;

/// A helpful spell is running out once it has this many seconds left.
const WARNING_SECONDS: f64 = 60.0;
/// Spells are cast in runs, so one warning covers all that have this many seconds left. A spell that never had more
/// gets none.
const RUN_SECONDS: f64 = 300.0;

/// The player's enchantments in groups, each with those that end soonest first. They are sorted again only when one has
/// come or gone.
#[derive(Default)]
#[non_exhaustive]
pub struct EnchantmentList {
    pub harmful: Vec<ActiveEnchantment>,
    /// The helpful ones that run out.
    pub helpful: Vec<ActiveEnchantment>,
    /// The helpful ones that last as long as an item is worn.
    pub from_items: Vec<ActiveEnchantment>,
    /// Those that do nothing while a stronger one of their category lasts.
    pub overridden: Vec<ActiveEnchantment>,
    made_from: Arc<EnchantmentRegistry>,
    /// The player has been warned of all that end before this second of the game's clock.
    warned_until: f64,
}

impl ActiveEnchantment {
    /// Whether a spell that was meant to last is in its last minute.
    pub fn is_running_out(&self, now: Duration) -> bool {
        self.enchantment.duration > RUN_SECONDS && self.seconds_left(now).is_some_and(|left| left <= WARNING_SECONDS)
    }

    /// Only spells of one category that change the same number in the same way override each other.
    fn rivalry(&self) -> (u16, u32, bool) {
        let multiplies = self.has(EnchantmentTypeFlags::MULTIPLICATIVE);
        (self.enchantment.spell_category, self.enchantment.stat_mod.key, multiplies)
    }

    fn end(&self) -> f64 {
        self.seconds_left(Duration::ZERO).unwrap_or(f64::INFINITY)
    }
}

impl EnchantmentList {
    /// Brings the groups up to date.
    pub fn update(&mut self, sheet: &Sheet, tables: &GameTables) {
        let is_beneficial = |id| tables.spell(id).is_some_and(|spell| spell.bitfield.contains(SpellFlags::BENEFICIAL));
        self.regroup(sheet, is_beneficial);
    }

    /// A spell is helpful if the server or the dats say so.
    pub(super) fn regroup(&mut self, sheet: &Sheet, is_beneficial: impl Fn(SpellId) -> bool) {
        if Arc::ptr_eq(&self.made_from, &sheet.enchantments) {
            return;
        }
        *self = Self { made_from: sheet.enchantments.clone(), warned_until: self.warned_until, ..Self::default() };
        let mut all: Vec<ActiveEnchantment> = sheet.enchantments().copied().collect();
        all.sort_by(|one, other| one.rivalry().cmp(&other.rivalry()).then(other.compare_strength(one)));
        for rivals in all.chunk_by(|one, other| one.rivalry() == other.rivalry()) {
            let strongest = rivals[0];
            let helps = strongest.has(EnchantmentTypeFlags::BENEFICIAL) || is_beneficial(strongest.enchantment.id.id);
            let group = match (helps, strongest.end().is_finite()) {
                (false, _) => &mut self.harmful,
                (true, true) => &mut self.helpful,
                (true, false) => &mut self.from_items,
            };
            group.push(strongest);
            self.overridden.extend(&rivals[1..]);
        }
        for group in [&mut self.harmful, &mut self.helpful, &mut self.overridden] {
            group.sort_by(|one, other| one.end().total_cmp(&other.end()));
        }
    }

    /// Gives a sentence when a helpful spell comes into its last minute, and then none for those that it has counted.
    pub fn take_warning(&mut self, tables: &GameTables, now: Duration) -> Option<String> {
        let (first, others) = self.take_due(now)?;
        let name = tables.spell_name(first.enchantment.id.id);
        Some(match others {
            0 => format!("{name} is about to expire."),
            _ => format!(
                "{name} is about to expire, and so will {} within five minutes.",
                counted(others, "other spell")
            ),
        })
    }

    pub(super) fn take_due(&mut self, now: Duration) -> Option<(ActiveEnchantment, usize)> {
        let unwarned = &self.helpful[self.helpful.partition_point(|active| active.end() <= self.warned_until)..];
        let mut lasting = unwarned.iter().filter(|active| active.enchantment.duration > RUN_SECONDS);
        let first = *lasting.next().filter(|first| first.is_running_out(now))?;
        self.warned_until = now.as_secs_f64() + RUN_SECONDS;
        Some((first, lasting.take_while(|active| active.end() <= self.warned_until).count()))
    }
}
