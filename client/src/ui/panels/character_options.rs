//! The options that the server keeps for a character, in groups.

use crate::ui::{PanelContext, widgets};
use acdream_engine::game::Command;
use acdream_engine::net::messages::CharacterOption::{self, *};
use egui::Ui;

#[rustfmt::skip]
const GROUPS: [(&str, &[CharacterOption]); 9] = [
    ("The world", &[AlwaysDaylightOutdoors, DisableDistanceFog, DisableMostWeatherEffects, ShowYourHelmOrHeadGear, ShowYourCloak]),
    ("The interface", &[
        RunAsDefaultMovement, UseMouseTurning, Display3dTooltips, SideBySideVitals, ShowCoordinatesByTheRadar,
        DisplaySpellDurations, LockUI,
    ]),
    ("Combat", &[
        AutoRepeatAttacks, AutoTarget, UseChargeAttack, KeepCombatTargetsInView, VividTargetingIndicator,
        AdvancedCombatInterface, LeadMissileTargets, UseFastMissiles,
    ]),
    ("Items", &[UseMainPackAsDefaultForPickingUpItems, UseCraftingChanceOfSuccessDialog, ConfirmUseOfRareGems]),
    ("Other players", &[
        LetOtherPlayersGiveYouItems, IgnoreAllTradeRequests, DragItemToPlayerOpensTrade, AcceptCorpseLootingPermissions,
        AppearOffline, AttemptToDeceiveOtherPlayers,
    ]),
    ("Fellowship and allegiance", &[
        IgnoreFellowshipRequests, AutomaticallyAcceptFellowshipRequests, ShareFellowshipExpAndLuminance,
        ShareFellowshipLoot, IgnoreAllegianceRequests, ShowAllegianceLogons,
    ]),
    ("Chat", &[
        ListenToAllegianceChat, ListenToGeneralChat, ListenToTradeChat, ListenToLFGChat, ListenToRoleplayChat,
        ListenToSocietyChat, ListenToPKDeathMessages, DisplayTimestamps, StayInChatModeAfterSendingMessage, FilterLanguage,
    ]),
    ("What others see when they examine you", &[
        AllowOthersToSeeYourDateOfBirth, AllowOthersToSeeYourAge, AllowOthersToSeeYourChessRank,
        AllowOthersToSeeYourFishingSkill, AllowOthersToSeeYourNumberOfDeaths, AllowOthersToSeeYourNumberOfTitles,
    ]),
    ("Only for retail's client", &[SalvageMultipleMaterialsAtOnce, DisableHouseRestrictionEffects]),
];

pub(super) fn show(ui: &mut Ui, context: &mut PanelContext<'_>) {
    widgets::hint(ui, "The server keeps these, for this character.");
    for (heading, options) in GROUPS {
        widgets::section(ui, heading);
        for option in options {
            checkbox(ui, context, *option);
        }
    }
}

pub(super) fn checkbox(ui: &mut Ui, context: &mut PanelContext<'_>, option: CharacterOption) {
    let Some((.., meaning)) = CharacterOption::ALL.iter().find(|(known, ..)| *known == option) else { return };
    context.command_checkbox(ui, meaning, context.has_option(option), |is_on| Command::SetOption(option, is_on));
}

#[test]
fn every_option_has_a_meaning_and_is_in_one_group() {
    for option in CharacterOption::NAMED {
        assert_eq!(CharacterOption::ALL.iter().filter(|(known, ..)| known == option).count(), 1, "{option}");
        assert_eq!(GROUPS.iter().filter(|(_, options)| options.contains(option)).count(), 1, "{option}");
    }
}
