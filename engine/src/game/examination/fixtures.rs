//! Portals, doors and chests.

use super::words::listed;
use super::{Examiner, FactTopic, Mark};
use crate::net::messages::*;

const TURNED_AWAY: [(PortalBitmask, &str); 7] = [
    (PortalBitmask::NO_PK, "player killers"),
    (PortalBitmask::NO_PK_LITE, "lite player killers"),
    (PortalBitmask::NO_NPK, "non-player killers"),
    (PortalBitmask::ONLY_OLTHOI_PCS, "all but Olthoi"),
    (PortalBitmask::NO_OLTHOI_PCS, "Olthoi"),
    (PortalBitmask::NO_VITAE, "those with vitae"),
    (PortalBitmask::NO_NEW_ACCOUNTS, "new accounts"),
];

impl Examiner<'_> {
    pub(super) fn add_fixture(&mut self) {
        self.add_portal();
        self.add_lock();
    }

    /// A house's sign has limits of level too.
    fn add_portal(&mut self) {
        self.add_if(FactTopic::General, "Destination", self.text(PropertyString::AppraisalPortalDestination));
        let rules: Option<PortalBitmask> = self.named(PropertyInt::PortalBitmask);
        let topic = if rules.is_some() { FactTopic::Portal } else { FactTopic::Activation };
        let level = self.state.sheet.properties().int(PropertyInt::Level).unwrap_or(0);
        if let Some(least) = self.number(PropertyInt::MinLevel) {
            self.add(topic, "Lowest level", least).marked((level < least).then_some(Mark::Unmet));
        }
        if let Some(most) = self.number(PropertyInt::MaxLevel) {
            self.add(topic, "Highest level", most).marked((level > most).then_some(Mark::Unmet));
        }
        let Some(rules) = rules else { return };
        let barred = TURNED_AWAY.into_iter().filter_map(|(rule, whom)| rules.contains(rule).then_some(whom));
        self.add_if(FactTopic::Portal, "Turns away", listed(barred));
        for (name, rule) in
            [("Can be summoned", PortalBitmask::NO_SUMMON), ("Can be tied or recalled", PortalBitmask::NO_RECALL)]
        {
            self.add(FactTopic::Portal, name, if rules.contains(rule) { "no" } else { "yes" });
        }
    }

    fn add_lock(&mut self) {
        let yes_or_no = |key| self.appraisal.bool(key).map(|is_so| if is_so { "yes" } else { "no" });
        let [open, locked] = [PropertyBool::Open, PropertyBool::Locked].map(yes_or_no);
        self.add_if(FactTopic::General, "Open", open);
        self.add_if(FactTopic::Lock, "Locked", locked);
        let resistance = self.number(PropertyInt::ResistLockpick);
        // On a lockpick, the same property is what it adds to the skill.
        if self.weenie.is_some_and(|weenie| weenie.behavior.contains(ObjectDescriptionFlag::LOCKPICK)) {
            self.add_if(FactTopic::Use, "Lockpick skill", resistance.map(|bonus| format!("{bonus:+}")));
        } else {
            self.add_if(FactTopic::Lock, "Difficulty", resistance);
        }
        let chance = self.appraisal.int(PropertyInt::AppraisalLockpickSuccessPercent);
        self.add_if(FactTopic::Lock, "Your chance to pick it", chance.map(|chance| format!("{chance}%")));
    }
}
