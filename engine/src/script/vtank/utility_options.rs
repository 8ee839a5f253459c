//! UtilityBelt's switches. They last for one run.

use super::Macro;
use crate::script::{Result, invalid};
use std::cell::RefCell;
use std::collections::BTreeMap;

/// One of UtilityBelt's switches.
#[derive(Clone, Copy)]
pub(super) struct UtilityOption {
    pub name: &'static str,
    pub default: bool,
    pub about: &'static str,
}

const fn option(name: &'static str, default: bool, about: &'static str) -> UtilityOption {
    UtilityOption { name, default, about }
}

impl UtilityOption {
    pub(super) const AUTO_VENDOR: Self = option(
        "AutoVendor.Enabled",
        true,
        "On opening a vendor, deals by the `.utl` that has its name, if there is one.",
    );
    pub(super) const BUYING: Self = option("AutoVendor.EnableBuying", true, "Lets that buy.");
    pub(super) const SELLING: Self = option("AutoVendor.EnableSelling", true, "Lets that sell.");
    pub(super) const TEST_MODE: Self = option("AutoVendor.TestMode", false, "Only says what it would buy and sell.");
    pub(super) const VENDOR_THINKS: Self =
        option("AutoVendor.Think", false, "Words `AutoVendor finished: NAME` as a thought.");
    pub(super) const LOOTER: Self = option("Looter.Enabled", false, "Must be on for the next.");
    pub(super) const CHESTS: Self = option("Looter.EnableChests", false, "Loots and shuts a chest that is opened.");

    pub(super) const ALL: [Self; 11] = [
        Self::AUTO_VENDOR,
        Self::BUYING,
        Self::SELLING,
        Self::TEST_MODE,
        Self::VENDOR_THINKS,
        Self::LOOTER,
        Self::CHESTS,
        option(
            "Looter.AutoSalvageAfterLooting",
            false,
            "Needs nothing: the macro salvages a chest's loot as any other.",
        ),
        option("VTank.PatchExpressionEngine", true, "Needs nothing: UtilityBelt's expressions are always understood."),
        option("VTank.FixPortalLoops", false, "Needs nothing: a walk keeps clear of portals."),
        option("VTank.VitalSharing", true, "Needs nothing: fellows' vitals come from the server."),
    ];

    pub(super) fn named(name: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|option| option.name.eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| invalid(format!("the option {name} is not supported; /ub opt list says which are")))
    }
}

/// The options that have been set, by their names.
#[derive(Default)]
pub(super) struct UtilityOptions(RefCell<BTreeMap<&'static str, bool>>);

impl Macro {
    pub(super) fn is_on(&self, option: UtilityOption) -> bool {
        self.memory().utility_options.0.borrow().get(option.name).copied().unwrap_or(option.default)
    }

    pub(super) fn set_utility_option(&self, option: UtilityOption, is_on: bool) {
        self.memory().utility_options.0.borrow_mut().insert(option.name, is_on);
    }
}
