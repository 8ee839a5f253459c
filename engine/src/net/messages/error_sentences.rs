//! Words for the numbers by which a server refuses, or tells of something.

use super::WeenieError;
use crate::wire::camel_case_words;

impl WeenieError {
    /// Whether it only tells of something. Any other is a refusal.
    pub fn is_news(self) -> bool {
        self.is_silent() || self.news().is_some() || self.is_news_by_name()
    }

    /// `subject` is the text that came with it, if any did. `None` if there is nothing to tell.
    pub fn sentence(self, subject: &str) -> Option<String> {
        if self.is_silent() {
            return None;
        }
        let template = match (self.refusal().or(self.news()), self.name()) {
            (Some(template), _) => template.to_owned(),
            (None, Some(name)) => template_from_name(name, !subject.is_empty()),
            (None, None) => format!("The server refused, with error {:#06X}.", u32::from(self)),
        };
        Some(template.replace("{}", if subject.is_empty() { "That one" } else { subject }))
    }

    /// News that is not worth a line.
    fn is_silent(self) -> bool {
        matches!(
            self,
            Self::None
                | Self::CraftGeneralErrorNoUiMsg
                | Self::ITeleported
                | Self::YouHaveEnteredTheChannel
                | Self::YouHaveLeftTheChannel
                | Self::TurbineChatIsEnabled
        )
    }

    /// News that is worded from its name.
    fn is_news_by_name(self) -> bool {
        matches!(
            self,
            Self::YouSuccessfullyLinkWithLifestone
                | Self::YouSuccessfullyLinkWithPortal
                | Self::YourAllegianceHasBeenDissolved
                | Self::YourPatronsAllegianceHasBeenBroken
                | Self::AbuseComplaintHandled
                | Self::YouHaveSucceededTransferringAttributes
                | Self::PortalEnergyProtectsYou
                | Self::YouAreNowDeafToScreams
                | Self::YouCanHearAllPlayersOnceAgain
                | Self::HasBeenAddedToHearList
                | Self::HasBeenRemovedFromHearList
                | Self::YouAreNowSnoopingOn
                | Self::YouAreNoLongerSnoopingOn
                | Self::AttemptedToSnoopOnYou
                | Self::YouHaveBeenBootedFromAllegianceChat
                | Self::HasBeenBootedFromAllegianceChat
                | Self::AccountOfIsBannedFromAllegiance
                | Self::AccountOfIsUnbannedFromAllegiance
                | Self::ListOfBannedCharacters
                | Self::IsNowAllegianceOfficer
                | Self::IsNoLongerAllegianceOfficer
                | Self::YourAllegianceOfficersHaveBeenCleared
                | Self::YourAllegianceOfficerStatusChanged
                | Self::YouAreNoLongerAllegianceOfficer
                | Self::AllegianceNameCleared
                | Self::AllegianceOfficerTitlesCleared
                | Self::ThatLevelOfAllegianceOfficerIsNowKnownAs
                | Self::YourAllegianceIsCurrently
                | Self::YourAllegianceIsNow
                | Self::YouHavePreApprovedToJoinAllegiance
                | Self::HasBeenPreApprovedToJoinYourAllegiance
                | Self::YouHaveClearedPreApprovedVassal
                | Self::YourAllegianceChatPrivilegesRemoved
                | Self::IsTemporarilyGaggedInAllegianceChat
                | Self::YourAllegianceChatPrivilegesRestored
                | Self::YourAllegianceChatPrivilegesRestoredBy
                | Self::YouRestoreAllegianceChatPrivilegesTo
                | Self::FailsToAffectYouTheyCannotAffectAnyone
                | Self::FailsToAffectYouYouCannotBeHarmed
        )
    }

    /// `{}` stands for the text that comes with the number.
    fn news(self) -> Option<&'static str> {
        Some(match self {
            Self::YouKilledYourself => "You have killed yourself.",
            Self::TradeClosed => "The trade is closed.",
            Self::YouHaveSucceededSpecializingSkill => "{} is now specialized.",
            Self::YouHaveSucceededUnspecializingSkill => "{} is no longer specialized.",
            Self::YouHaveSucceededUntrainingSkill => "{} is now untrained.",
            Self::CannotUntrainSkillButRecoveredXP => "{} stays trained, and its experience has been given back.",
            Self::YouArePKAgain => "You are a player killer again.",
            Self::YouAreTemporarilyNoLongerPK => "For a while you are not a player killer.",
            Self::FailsToAffectYouTheyAreNotPK => "{} is no player killer, and fails to affect you.",
            Self::FailsToAffectYouYouAreNotPK => "{} fails to affect you, as you are no player killer.",
            Self::FailsToAffectYouNotSamePKType => "{} is another kind of player killer, and fails to affect you.",
            Self::FailsToAffectYouAcrossHouseBoundary => "{} fails to affect you across a house's boundary.",
            Self::LifestoneMagicProtectsYou => "The lifestone's magic protects you.",
            Self::YouAreNonPKAgain => "You are no longer a player killer.",
            Self::YouAreNowPKLite => "You are now a player killer lite.",
            Self::IsNowOpenFellowship => "{} is now an open fellowship.",
            Self::IsNowClosedFellowship => "{} is now a closed fellowship.",
            Self::IsNowLeaderOfFellowship => "{} now leads the fellowship.",
            Self::YouHavePassedFellowshipLeadershipTo => "You have passed the lead to {}.",
            Self::YouAreNowUsingMaxHooks => "All your hooks are now in use.",
            Self::YouAreNoLongerUsingMaxHooks => "You have a hook free again.",
            Self::MaxNumberOfHookedUntilOneIsRemoved => "Your house now has as many {} on hooks as it may.",
            Self::NoLongerMaxNumberOfHooked => "Your house has room on its hooks for more {}.",
            Self::YouChickenOut => "You have backed out.",
            Self::TradeComplete => "The trade is complete.",
            Self::YouSuccededAcquiringAugmentation => "You have gained the augmentation {}.",
            Self::YouSucceededRecoveringXPFromSkillAugmentationNotUntrainable => {
                "{} stays trained, and its experience has been given back."
            }
            Self::AFK => "{}",
            _ => return None,
        })
    }

    /// `{}` stands for the text that comes with the number.
    fn refusal(self) -> Option<&'static str> {
        Some(match self {
            Self::BadCast => "The spell went wrong.",
            Self::YoureTooBusy => "You are too busy.",
            Self::IsTooBusyToAcceptGifts => "{} is too busy to take a gift.",
            Self::YouCantJumpWhileInTheAir => "You cannot jump in the air.",
            Self::Stuck => "That cannot be picked up.",
            Self::YouAreTooEncumbered => "You cannot carry that much.",
            Self::CannotCarryAnymore => "{} cannot carry any more.",
            Self::ActionCancelled => "That was cut short.",
            Self::ObjectGone => "It has gone.",
            Self::NoObject => "There is no such thing.",
            Self::CantGetThere => "You cannot get there.",
            Self::Dead => "The dead cannot do that.",
            Self::YouChargedTooFar => "You have charged too far.",
            Self::CantCrouchInCombat => "You cannot crouch in combat.",
            Self::CantSitInCombat => "You cannot sit in combat.",
            Self::CantLieDownInCombat => "You cannot lie down in combat.",
            Self::CantChatEmoteInCombat => "You cannot make that gesture in combat.",
            Self::TooManyActions => "You are doing too much at once.",
            Self::GeneralMovementFailure => "You cannot move like that.",
            Self::YouCantJumpFromThisPosition => "You cannot jump from this posture.",
            Self::CantJumpLoadedDown => "You carry too much to jump.",
            Self::YouFailToAffectYouAreNotPK => "You cannot affect {}, as you are not a player killer.",
            Self::YouFailToAffectTheyAreNotPK => "You cannot affect {}, who is not a player killer.",
            Self::YouFailToAffectNotSamePKType => "You cannot affect {}, who is another kind of player killer.",
            Self::YouFailToAffectAcrossHouseBoundary => "You cannot affect {} across a house's boundary.",
            Self::TheContainerIsClosed => "The container is closed.",
            Self::IsNotAcceptingGiftsRightNow => "{} is not taking gifts.",
            Self::InvalidInventoryLocation => "It does not go there.",
            Self::FullInventoryLocation => "There is no room there.",
            Self::ConflictingInventoryLocation => "Something that you wear is in the way.",
            Self::YourAttackMisfired => "Your shot went wrong.",
            Self::MagicInvalidSpellType => "You cannot cast that spell.",
            Self::YouDontKnowThatSpell => "You do not know that spell.",
            Self::IncorrectTargetType => "The spell does not suit that target.",
            Self::YouDontHaveAllTheComponents => "You lack some of the spell's components.",
            Self::YouDontHaveEnoughManaToCast => "You have too little mana.",
            Self::YourSpellFizzled => "Your spell fizzled.",
            Self::YourSpellCannotBeCastOutside => "That spell cannot be cast outdoors.",
            Self::YourSpellCannotBeCastInside => "That spell cannot be cast indoors.",
            Self::YouveAlreadySwornAllegiance => "You have sworn allegiance already.",
            Self::AllegianceIllegalLevel => "You cannot swear to someone of that level.",
            Self::YouAreNotInAllegiance => "You are not in an allegiance.",
            Self::FellowshipIgnoringRequests => "They are ignoring requests to join a fellowship.",
            Self::YouMustBeLeaderOfFellowship => "Only the fellowship's leader can do that.",
            Self::YourFellowshipIsFull => "Your fellowship is full.",
            Self::LevelTooLow => "Your level is too low.",
            Self::YouCantUseThatChannel => "That channel is not for you.",
            Self::AttunedItem => "That is attuned to you.",
            Self::YouCannotMergeDifferentStacks => "Those stacks are not alike.",
            Self::TargetNotAcquired => "You have no target.",
            Self::CraftGeneralErrorUiMsg => "Those cannot be crafted together.",
            Self::YouDoNotPassCraftingRequirements => "You do not meet the recipe's requirements.",
            Self::NotAllTheItemsAreAvailable => "Some of what that needs is missing.",
            // ACE sends this only for crafting.
            Self::YouMustBeInPeaceModeToTrade => "You must be at peace to craft.",
            Self::ThatIsNotAValidCommand => "There is no such command.",
            Self::YouAreNotTrainedInThatTradeSkill => "You are not trained in that craft.",
            Self::YouCannotLinkToThatPortal => "That portal cannot be tied to.",
            Self::YouHaveSolvedThisQuestTooRecently => "It is too soon to do that quest again.",
            Self::YouHaveSolvedThisQuestTooManyTimes => "You have done that quest as often as is allowed.",
            Self::ItemRequiresQuestToBePickedUp => "Only someone on its quest can take that.",
            Self::QuestSolvedTooLongAgo => "It is too long since you did that quest.",
            Self::TradeIgnoringRequests => "They are ignoring requests to trade.",
            Self::TradeMaxDistanceExceeded => "You are too far away to trade.",
            Self::TradeAlreadyTrading => "One of you is trading already.",
            Self::TradeItemBeingTraded => "That is being traded.",
            Self::TradeNonCombatMode => "Both of you must be at peace to trade.",
            Self::PKsMayNotUsePortal => "Player killers cannot use that portal.",
            Self::NonPKsMayNotUsePortal => "Only player killers can use that portal.",
            Self::HouseEvicted => "You have been put out of your house.",
            Self::SkillTooLow => "Your skill is too low.",
            Self::YouHaveUsedAllTheHooks => "All your hooks are in use.",
            Self::TradeAiDoesntWant => "{} does not want that.",
            Self::YouMustCompleteQuestToUsePortal => "You must finish a quest to use that portal.",
            Self::YouMustOwnHouseToUseCommand => "That needs a house of your own.",
            Self::YourMonarchDoesNotOwnAMansionOrVilla => "Your monarch has no mansion or villa.",
            Self::YourMonarchsHouseIsNotAMansionOrVilla => "Your monarch's house is neither a mansion nor a villa.",
            Self::YourMonarchHasClosedTheMansion => "Your monarch's mansion is closed to the allegiance.",
            Self::YouMustBeAboveLevelToBuyHouse => "That house needs a level above {}.",
            Self::YouMustBeMonarchToPurchaseDwelling => "Only a monarch can buy that house.",
            Self::YouMustBeAboveAllegianceRankToBuyHouse => "That house needs an allegiance rank above {}.",
            Self::YourOfferOfAllegianceWasIgnored => "Your offer of allegiance was ignored.",
            Self::ConfirmationInProgress => "A question is waiting for its answer.",
            Self::YouHaveMovedTooFar => "You moved too far.",
            Self::YouMustLinkToLifestoneToRecall => "Tie to a lifestone first, with the spell.",
            Self::YouMustLinkToPortalToRecall => "Tie to a portal before you recall to it.",
            Self::YouFailToSummonPortal => "No portal came.",
            Self::YouMustLinkToPortalToSummonIt => "Tie to a portal before you summon it.",
            Self::YouHaveBeenTeleportedTooRecently => "You have been teleported too recently.",
            Self::YouMustBeAnAdvocateToUsePortal => "That portal is for advocates.",
            Self::PlayersMayNotUsePortal => "Players cannot use that portal.",
            Self::YouAreNotPowerfulEnoughToUsePortal => "You are not powerful enough for that portal.",
            Self::YouAreTooPowerfulToUsePortal => "You are too powerful for that portal.",
            Self::YouCannotRecallPortal => "That portal cannot be recalled to.",
            Self::YouCannotSummonPortal => "That portal cannot be summoned.",
            Self::LockAlreadyUnlocked => "It is unlocked already.",
            Self::YouCannotLockOrUnlockThat => "That cannot be unlocked in that way.",
            Self::YouCannotLockWhatIsOpen => "Close it before you lock it.",
            Self::KeyDoesntFitThisLock => "The key does not fit.",
            Self::YouArentTrainedInLockpicking => "You are not trained in lockpicking.",
            Self::YouDoNotOwnThatSalvageTool => "That ust is not yours.",
            Self::YouDoNotOwnThatItem => "That is not yours.",
            Self::YouCannotSalvageItemsInTrading => "You cannot salvage what is being traded.",
            Self::YouMustBeHouseGuestToUsePortal => "That portal is for the house's guests.",
            Self::YouMustBeToUseItemMagic => "That item's magic needs you to be {}.",
            Self::ItemDoesntHaveEnoughMana => "That item is short of mana.",
            Self::YourIsTooLowToUseItemMagic => "That item's magic needs more {}.",
            Self::YouMustSpecializeToUseItemMagic => "That item's magic needs {} specialized.",
            Self::YouHaveBeenInPKBattleTooRecently => "You have fought a player too recently.",
            Self::TradeAiRefuseEmote => "They only examine it for now.",
            Self::AiRefuseItemDuringEmote => "{} cannot take that just now.",
            Self::YouFailToAlterSkill => "The skill was not changed.",
            Self::YourSkillMustBeTrained => "That needs {} to be trained.",
            Self::NotEnoughSkillCreditsToSpecialize => "You have too few credits to specialize {}.",
            Self::YourSkillIsAlreadyUntrained => "{} is untrained already.",
            Self::CannotLowerSkillWhileWieldingItem => "Something that you wield needs {} as it is.",
            Self::TooManyCreditsInSpecializedSkills => {
                "Specializing {} would put too many credits in specialized skills."
            }
            Self::FellowshipDeclined => "They declined to join your fellowship.",
            Self::CannotSwearAllegianceWhileOwningMansion => "The owner of a mansion cannot swear allegiance.",
            Self::ItemUnusableOnHookCannotOpen => "The {} cannot be used while it hangs there.",
            Self::ItemUnusableOnHookCanOpen => "Take the {} off its hook to use it.",
            Self::ItemOnlyUsableOnHook => "The {} works only on a hook.",
            Self::YouCantDoThatWhileInTheAir => "You cannot do that in the air.",
            Self::CannotChangePKStatusWhileRecovering => "It is too soon after your death to change that.",
            Self::AdvocatesCannotChangePKStatus => "An advocate cannot change that.",
            Self::YouFeelAHarshDissonance => "You cannot do that so soon after a fight with a player.",
            Self::PKLiteMayNotUsePortal => "That portal is closed to player killers lite.",
            Self::YouArentTrainedInHealing => "You are not trained in healing.",
            Self::YouCantHealThat => "That cannot be healed.",
            Self::IsAtFullHealth => "{} is at full health.",
            Self::CantDoThatTradeInProgress => "You cannot do that while trading.",
            Self::OnlyNonPKsMayEnterPKLite => "A player killer cannot become one lite.",
            Self::YouDoNotBelongToAFellowship => "You are in no fellowship.",
            Self::MaxNumberOfHooked => "Your house may have no more {} on its hooks.",
            Self::YouAreNotPermittedToUseThatHook => "That hook is not for you.",
            Self::LockedFellowshipCannotRecruit => "{} cannot join, as the fellowship is locked.",
            Self::LockedFellowshipCannotRecruitYou => "That fellowship is locked.",
            Self::MessageBlocked => "That was not delivered. {}",
            Self::FellowshipIsLocked => "The fellowship is locked.",
            Self::NotASalvageTool => "That is no tool for salvaging.",
            Self::CharacterNotAvailable => "That player is not available.",
            Self::YouMustWaitToPurchaseHouse => "It is too soon to buy another house.",
            Self::YouDoNotHaveAuthorityInAllegiance => "You lack the authority in your allegiance.",
            Self::YourAllegianceDoesNotHaveHometown => "Your allegiance has no hometown.",
            Self::TheIsCurrentlyInUse => "The {} is in use.",
            Self::HookItemNotUsableCannotOpen => "That cannot be used while it hangs there.",
            Self::MissileOutOfRange => "The target is out of range.",
            Self::MustPurchaseThroneOfDestinyToUsePortal => "That portal needs the Throne of Destiny expansion.",
            Self::AugmentationUsedTooManyTimes => "You have had that augmentation as often as is allowed.",
            Self::AugmentationTypeUsedTooManyTimes => "You have had as many augmentations of that kind as is allowed.",
            Self::AugmentationNotEnoughExperience => "You have too little experience for that augmentation.",
            Self::AugmentationSkillNotTrained => "That augmentation needs the skill to be trained.",
            Self::ExitTrainingAcademyToUseCommand => "You must leave the training academy first.",
            Self::OnlyPKsMayUseCommand => "That is for player killers.",
            Self::OnlyPKLiteMayUseCommand => "That is for player killers lite.",
            Self::OnlyHouseOwnerCanUseCommand => "That is for the house's owner.",
            Self::TooManyUniqueItems => "You cannot carry any more of those.",
            Self::HeritageRequiresSpecificArmor => "Your heritage needs armour of its own.",
            Self::ArmorRequiresSpecificHeritage => "That armour is for another heritage.",
            Self::OlthoiCannotInteractWithThat => "An Olthoi can do nothing with that.",
            Self::OlthoiCannotUseLifestones => "An Olthoi cannot use a lifestone.",
            Self::OlthoiVendorLooksInHorror => "The vendor will not deal with an Olthoi.",
            Self::CowersFromYou => "{} shrinks from you.",
            Self::OlthoiCannotJoinFellowship => "An Olthoi cannot join a fellowship.",
            Self::OlthoiCannotJoinAllegiance => "An Olthoi cannot join an allegiance.",
            Self::YouCannotUseThatItem => "You cannot use that.",
            Self::OnlyOlthoiMayUsePortal => "That portal is for Olthoi.",
            Self::OlthoiMayNotUsePortal => "That portal is closed to Olthoi.",
            Self::YouMayNotUsePortalWithVitae => "You cannot use that portal with a vitae penalty.",
            Self::YouMustBeTwoWeeksOldToUsePortal => "That portal needs an account that is two weeks old.",
            Self::OlthoiCanOnlyRecallToLifestone => "An Olthoi can recall only to its lifestone.",
            _ => return None,
        })
    }
}

/// Most of ACE's names are sentences run together, with an underscore where the subject goes.
fn template_from_name(name: &str, has_subject: bool) -> String {
    let words = camel_case_words(name).map(|word| match word {
        "_" => "{}".into(),
        "Arent" | "Cant" | "Doesnt" | "Dont" => format!("{}'t", word[..word.len() - 1].to_lowercase()),
        "Youre" => "you're".into(),
        "Youve" => "you've".into(),
        "I" | "PK" | "XP" => word.into(),
        _ => word.to_lowercase(),
    });
    let mut template = words.collect::<Vec<String>>().join(" ");
    if let Some(first) = template.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    template + if has_subject && !name.contains('_') { ": {}." } else { "." }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_has_its_own_sentence_or_one_made_from_its_name() {
        for (error, subject, sentence) in [
            (WeenieError::IsTooBusyToAcceptGifts, "Ash", "Ash is too busy to take a gift."),
            (WeenieError::YouAreOutOfAmmunition, "", "You are out of ammunition."),
            (WeenieError::YouCantBootYourself, "", "You can't boot yourself."),
            (WeenieError::TheWasNotSuitableForSalvaging, "Apple", "The Apple was not suitable for salvaging."),
            (WeenieError::IsInLimbo, "Ash", "Ash is in limbo."),
            (WeenieError::TooMuchXPToRecoverFromSkill, "Run", "Too much XP to recover from skill: Run."),
            (WeenieError::Other(0x7777), "", "The server refused, with error 0x7777."),
        ] {
            assert_eq!(error.sentence(subject).as_deref(), Some(sentence));
        }
    }

    #[test]
    fn news_is_told_from_refusals() {
        assert!(WeenieError::TradeComplete.is_news() && WeenieError::YouSuccessfullyLinkWithPortal.is_news());
        assert!(!WeenieError::YoureTooBusy.is_news() && !WeenieError::YouAreOutOfAmmunition.is_news());
        assert_eq!(WeenieError::ITeleported.sentence(""), None);
        assert_eq!(WeenieError::IsTooBusyToAcceptGifts.name(), Some("_IsTooBusyToAcceptGifts"));
    }
}
