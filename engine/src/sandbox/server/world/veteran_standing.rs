//! The veteran's titles, contracts, house and allegiance.

use super::ServerWorld;
use crate::net::messages::{AllegianceOfficerLevel, ContractProgress, ContractStage, TitleId};
use crate::sandbox::content;
use crate::sandbox::server::character::SavedCharacter;
use crate::space::Guid;
use std::time::Duration;

/// Far above the ids that accounts' characters get.
const FIRST_FOLLOWER: u32 = 0x5F00_0000;
/// Three days of the period's thirty are left.
const RENT_UNPAID_FOR: Duration = Duration::from_hours(27 * 24);

/// They never log in. Each has its level, and the place in this list of its patron if that is not the veteran.
const FOLLOWERS: [(&str, u32, Option<usize>); 9] = [
    ("Rowan Stonehand", 251, None),
    ("Linden of the Moor", 198, None),
    ("Hazel Quickstep", 164, None),
    ("Old Thorn", 126, None),
    ("Young Sorrel", 37, None),
    ("Alder Brightblade", 140, Some(0)),
    ("Willow Farsight", 112, Some(0)),
    ("Bramble Underhill", 88, Some(1)),
    ("Fern Ashgrove", 61, Some(1)),
];

/// For each contract: its stage, the seconds that it has left, and those until it can be done again.
const PROGRESS: [(ContractStage, f64, f64); 7] = [
    (ContractStage::Other(4 + 7), 0.0, 0.0),
    (ContractStage::InProgress, 0.0, 0.0),
    (ContractStage::Other(4 + 12), 0.0, 0.0),
    (ContractStage::InProgress, 5400.0, 0.0),
    (ContractStage::DoneOrPendingRepeat, 0.0, 64_800.0),
    (ContractStage::DoneOrPendingRepeat, 0.0, 0.0),
    (ContractStage::Available, 0.0, 0.0),
];

impl ServerWorld {
    /// There is one house, so only the first veteran gets that and the allegiance.
    pub(super) fn give_veteran_standing(&mut self, veteran: Guid) {
        let standing = self.standing(veteran);
        standing.titles = content::titles().skip(2).collect();
        standing.shown_title = TitleId(11);
        for (contract_id, (stage, time_when_done, time_when_repeats)) in content::contracts().zip(PROGRESS) {
            let progress = ContractProgress { version: 1, contract_id, stage, time_when_done, time_when_repeats };
            standing.contracts.insert(contract_id, progress);
        }
        let follower = |place: usize| Guid(FIRST_FOLLOWER + place as u32);
        if self.characters.contains_key(&follower(0)) {
            return;
        }
        self.grant_house(veteran, RENT_UNPAID_FOR);
        for (place, (name, level, patron)) in FOLLOWERS.into_iter().enumerate() {
            let mut character = SavedCharacter::new(name.into(), None, None);
            character.level = level;
            self.characters.insert(follower(place), character);
            self.link_to_patron(follower(place), Some(patron.map_or(veteran, follower)));
            self.standing(follower(place)).passed_up = level.pow(3) * 97;
        }
        let rules = self.allegiances.entry(veteran).or_default();
        rules.name = Some("The Crossroads Company".into());
        rules.motd = Some(format!("\"We hunt on the moor at dusk.\" -- {}", FOLLOWERS[0].0));
        rules.officers =
            [(follower(0), AllegianceOfficerLevel::Castellan), (follower(1), AllegianceOfficerLevel::Speaker)].into();
    }
}
