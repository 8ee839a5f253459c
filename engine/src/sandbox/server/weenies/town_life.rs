//! The classes of the house's sign, the chess board, the barber and the herald.

use super::{EmoteAction, EmoteCategory, Weenie};
use crate::dat::records::ItemType;
use crate::net::messages::{ContractId, PropertyInt, TitleId, WeenieType};
use crate::sandbox::content::{Icon, ObjectModel};

pub(super) fn all() -> Vec<Weenie> {
    let fixture =
        |weenie: Weenie, model: ObjectModel| weenie.fixture(ItemType::MISC, Icon::Chest, model.id().0).ethereal();
    let lesson = "Contracts keep track of your quests.\n\nOpen the Contracts panel to see how far each has come.";
    vec![
        fixture(Weenie::new(11_711, "slumlord", "Cottage Sign", WeenieType::SlumLord), ObjectModel::Sign)
            .int(PropertyInt::ItemType, ItemType::empty())
            .ints([(PropertyInt::ItemsCapacity, 120)]),
        fixture(Weenie::new(14_341, "chessboard", "Chess Board", WeenieType::Game), ObjectModel::ChessBoard),
        Weenie::new(42_720, "barber", "Barber", WeenieType::Creature)
            .human()
            .emote(EmoteCategory::Use, &[EmoteAction::StartBarber]),
        Weenie::new(42_721, "herald", "Herald", WeenieType::Creature).human().emote(
            EmoteCategory::Use,
            &[
                EmoteAction::Tell("The town has work for you, and a name to go with it."),
                EmoteAction::AddTitle(TitleId(1)),
                EmoteAction::AddTitle(TitleId(2)),
                EmoteAction::AddContract(ContractId(1)),
                EmoteAction::AddContract(ContractId(2)),
                EmoteAction::PopUp(lesson),
            ],
        ),
        Weenie::new(11_710, "writ", "Writ of Refuge", WeenieType::Generic).item(ItemType::MISC, Icon::Book, 100, 5),
    ]
}
