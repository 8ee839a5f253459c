//! The settings that a server keeps for a character.

use super::prelude::*;
use std::sync::LazyLock;

/// One slot of the shortcut bar.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct Shortcut {
    pub index: u32,
    pub object_id: Guid,
    pub spell_id: LayeredSpell,
}

flags! {
    /// Which parts of a character's options are present.
    CharacterOptionDataFlag: u32 {
        SHORTCUT = 0x1 as "Shortcut",
        SQUELCH_LIST = 0x2 as "SquelchList",
        MULTI_SPELL_LIST = 0x4 as "MultiSpellList",
        DESIRED_COMPS = 0x8 as "DesiredComps",
        EXTENDED_MULTI_SPELL_LISTS = 0x10 as "ExtendedMultiSpellLists",
        SPELLBOOK_FILTERS = 0x20 as "SpellbookFilters",
        CHARACTER_OPTIONS2 = 0x40 as "CharacterOptions2",
        TIMESTAMP_FORMAT = 0x80 as "TimestampFormat",
        GENERIC_QUALITIES_DATA = 0x100 as "GenericQualitiesData",
        GAMEPLAY_OPTIONS = 0x200 as "GameplayOptions",
        SPELL_LISTS8 = 0x400 as "SpellLists8",
    }
}

impl CharacterOptionDataFlag {
    fn spell_bars(self) -> usize {
        let more = [(Self::MULTI_SPELL_LIST, 4), (Self::EXTENDED_MULTI_SPELL_LISTS, 6), (Self::SPELL_LISTS8, 7)];
        more.into_iter().filter(|(flag, _)| self.contains(*flag)).fold(1, |bars, (_, more)| bars + more)
    }
}

flags! {
    /// The schools and levels that the spell book shows.
    SpellBookFilterOptions: u32 {
        NONE = 0x0 as "None",
        CREATURE = 0x1 as "Creature",
        ITEM = 0x2 as "Item",
        LIFE = 0x4 as "Life",
        WAR = 0x8 as "War",
        LEVEL1 = 0x10 as "Level1",
        LEVEL2 = 0x20 as "Level2",
        LEVEL3 = 0x40 as "Level3",
        LEVEL4 = 0x80 as "Level4",
        LEVEL5 = 0x100 as "Level5",
        LEVEL6 = 0x200 as "Level6",
        LEVEL7 = 0x400 as "Level7",
        LEVEL8 = 0x800 as "Level8",
        LEVEL9 = 0x1000 as "Level9",
        VOID = 0x2000 as "Void",
    }
}

/// The retail client's window layout follows it if its flags say so.
#[derive(Wire, Debug, Clone, PartialEq)]
pub struct PlayerOptions {
    pub flags: CharacterOptionDataFlag,
    /// A bit for each checkbox of the retail client.
    pub options: u32,
    #[wire(flag(flags, CharacterOptionDataFlag::SHORTCUT))]
    pub shortcuts: Option<Vec<Shortcut>>,
    #[wire(with = Exactly(flags.spell_bars(), Plain))]
    pub spell_bars: Vec<Vec<LayeredSpell>>,
    /// How many of each spell component to buy, by weenie class.
    #[wire(flag(flags, CharacterOptionDataFlag::DESIRED_COMPS), with = Bucketed(Plain))]
    pub fill_comps: Option<Table<WeenieClassId, u32>>,
    #[wire(flag(flags, CharacterOptionDataFlag::SPELLBOOK_FILTERS))]
    pub spell_book_filters: Option<SpellBookFilterOptions>,
    #[wire(flag(flags, CharacterOptionDataFlag::CHARACTER_OPTIONS2))]
    pub option_flags: Option<u32>,
    #[wire(flag(flags, CharacterOptionDataFlag::TIMESTAMP_FORMAT))]
    pub timestamp_format: Option<String>,
    #[wire(flag(flags, CharacterOptionDataFlag::GENERIC_QUALITIES_DATA))]
    pub properties: Option<OptionProperties>,
}

open_enum! {
    /// A checkbox of the retail client's options. A server keeps them all, and acts on some.
    CharacterOption: u32 {
        AutoRepeatAttacks = 0x0,
        IgnoreAllegianceRequests = 0x1,
        IgnoreFellowshipRequests = 0x2,
        IgnoreAllTradeRequests = 0x3,
        DisableMostWeatherEffects = 0x4,
        AlwaysDaylightOutdoors = 0x5,
        LetOtherPlayersGiveYouItems = 0x6,
        KeepCombatTargetsInView = 0x7,
        Display3dTooltips = 0x8,
        AttemptToDeceiveOtherPlayers = 0x9,
        RunAsDefaultMovement = 0xA,
        StayInChatModeAfterSendingMessage = 0xB,
        AdvancedCombatInterface = 0xC,
        AutoTarget = 0xD,
        VividTargetingIndicator = 0xE,
        ShareFellowshipExpAndLuminance = 0xF,
        AcceptCorpseLootingPermissions = 0x10,
        ShareFellowshipLoot = 0x11,
        AutomaticallyAcceptFellowshipRequests = 0x12,
        SideBySideVitals = 0x13,
        ShowCoordinatesByTheRadar = 0x14,
        DisplaySpellDurations = 0x15,
        DisableHouseRestrictionEffects = 0x16,
        DragItemToPlayerOpensTrade = 0x17,
        ShowAllegianceLogons = 0x18,
        UseChargeAttack = 0x19,
        UseCraftingChanceOfSuccessDialog = 0x1A,
        ListenToAllegianceChat = 0x1B,
        AllowOthersToSeeYourDateOfBirth = 0x1C,
        AllowOthersToSeeYourAge = 0x1D,
        AllowOthersToSeeYourChessRank = 0x1E,
        AllowOthersToSeeYourFishingSkill = 0x1F,
        AllowOthersToSeeYourNumberOfDeaths = 0x20,
        DisplayTimestamps = 0x21,
        SalvageMultipleMaterialsAtOnce = 0x22,
        ListenToGeneralChat = 0x23,
        ListenToTradeChat = 0x24,
        ListenToLFGChat = 0x25,
        ListenToRoleplayChat = 0x26,
        AppearOffline = 0x27,
        AllowOthersToSeeYourNumberOfTitles = 0x28,
        UseMainPackAsDefaultForPickingUpItems = 0x29,
        LeadMissileTargets = 0x2A,
        UseFastMissiles = 0x2B,
        FilterLanguage = 0x2C,
        ConfirmUseOfRareGems = 0x2D,
        ListenToSocietyChat = 0x2E,
        ShowYourHelmOrHeadGear = 0x2F,
        DisableDistanceFog = 0x30,
        UseMouseTurning = 0x31,
        ShowYourCloak = 0x32,
        LockUI = 0x33,
        ListenToPKDeathMessages = 0x34,
    }
}

impl CharacterOption {
    /// Every option, each with its name in scripts and its meaning.
    pub const ALL: [(Self, &str, &str); 53] = [
        (Self::AutoRepeatAttacks, "repeat_attacks", "Repeat attacks"),
        (Self::UseChargeAttack, "charge_attacks", "Charge into an attack"),
        (Self::LetOtherPlayersGiveYouItems, "take_gifts", "Take gifts from players"),
        (Self::IgnoreAllTradeRequests, "ignore_trades", "Ignore requests to trade"),
        (Self::IgnoreFellowshipRequests, "ignore_fellowships", "Ignore requests to join a fellowship"),
        (Self::AutomaticallyAcceptFellowshipRequests, "join_fellowships", "Join a fellowship without being asked"),
        (Self::ShareFellowshipLoot, "share_loot", "Share loot with fellows"),
        (Self::IgnoreAllegianceRequests, "ignore_allegiance", "Ignore offers of allegiance"),
        (Self::UseCraftingChanceOfSuccessDialog, "ask_before_crafting", "Show the odds before crafting"),
        (Self::ListenToAllegianceChat, "hear_allegiance", "Hear the allegiance channel"),
        (Self::ListenToGeneralChat, "hear_general", "Hear the general channel"),
        (Self::ListenToTradeChat, "hear_trade", "Hear the trade channel"),
        (Self::ListenToLFGChat, "hear_lfg", "Hear the LFG channel"),
        (Self::ListenToRoleplayChat, "hear_roleplay", "Hear the roleplay channel"),
        (Self::ListenToSocietyChat, "hear_society", "Hear the society channel"),
        (Self::AppearOffline, "appear_offline", "Appear offline to friends"),
        (Self::ShowYourHelmOrHeadGear, "show_helm", "Show headgear"),
        (Self::ShowYourCloak, "show_cloak", "Show a cloak"),
        (Self::ShareFellowshipExpAndLuminance, "share_experience", "Share experience in fellowships that you found"),
        (Self::AcceptCorpseLootingPermissions, "take_corpse_permits", "Take permits to loot others' corpses"),
        (Self::ShowAllegianceLogons, "show_allegiance_logons", "Tell when your patron or a vassal logs in"),
        (Self::DragItemToPlayerOpensTrade, "drag_to_trade", "Dragging an item onto a player opens a trade"),
        (Self::AttemptToDeceiveOtherPlayers, "deceive", "Try to deceive players who examine you"),
        (Self::AllowOthersToSeeYourDateOfBirth, "show_birth", "Your date of birth"),
        (Self::AllowOthersToSeeYourAge, "show_age", "Your age"),
        (Self::AllowOthersToSeeYourChessRank, "show_chess_rank", "Your chess rank"),
        (Self::AllowOthersToSeeYourFishingSkill, "show_fishing", "Your fishing skill"),
        (Self::AllowOthersToSeeYourNumberOfDeaths, "show_deaths", "Your number of deaths"),
        (Self::AllowOthersToSeeYourNumberOfTitles, "show_titles", "Your number of titles"),
        (Self::AutoTarget, "auto_target", "Select the next foe after a kill"),
        (Self::KeepCombatTargetsInView, "keep_target_in_view", "Keep your target in view"),
        (Self::VividTargetingIndicator, "vivid_target", "Mark the selection vividly"),
        (Self::AdvancedCombatInterface, "advanced_combat", "Use the advanced combat interface"),
        (Self::LeadMissileTargets, "lead_missiles", "Aim ahead of a moving target"),
        (Self::UseFastMissiles, "fast_missiles", "Shoot fast missiles"),
        (Self::ListenToPKDeathMessages, "hear_pk_deaths", "Hear of player killers' deaths"),
        (Self::DisplayTimestamps, "timestamps", "Show the time of each line"),
        (Self::StayInChatModeAfterSendingMessage, "stay_in_chat", "Keep typing after sending a line"),
        (Self::FilterLanguage, "filter_language", "Filter coarse language"),
        (Self::SalvageMultipleMaterialsAtOnce, "salvage_mixed", "Salvage several materials at once"),
        (Self::UseMainPackAsDefaultForPickingUpItems, "pick_up_to_main_pack", "Pick things up into the main pack"),
        (Self::ConfirmUseOfRareGems, "confirm_rare_gems", "Ask before using a rare gem"),
        (Self::RunAsDefaultMovement, "run_by_default", "Run unless the walk key is held"),
        (Self::UseMouseTurning, "mouse_turning", "Turn with the mouse"),
        (Self::AlwaysDaylightOutdoors, "always_daylight", "Always daylight outdoors"),
        (Self::DisableDistanceFog, "no_fog", "No distance fog"),
        (Self::DisableMostWeatherEffects, "no_weather", "No rain or snow"),
        (Self::DisableHouseRestrictionEffects, "no_barrier_effects", "No flash at a house's barrier"),
        (Self::Display3dTooltips, "world_tooltips", "Name what the pointer is over"),
        (Self::SideBySideVitals, "side_by_side_vitals", "Vitals side by side"),
        (Self::ShowCoordinatesByTheRadar, "radar_coordinates", "Coordinates by the radar"),
        (Self::DisplaySpellDurations, "spell_durations", "Show how long spells have left"),
        (Self::LockUI, "lock_interface", "Lock the panels in place"),
    ];

    /// Its bit, counting on from `options` into `option_flags`.
    pub(crate) fn mask(self) -> u64 {
        let place = match self {
            Self::AutoRepeatAttacks => 1,
            Self::IgnoreAllegianceRequests => 2,
            Self::IgnoreFellowshipRequests => 3,
            Self::LetOtherPlayersGiveYouItems => 6,
            Self::KeepCombatTargetsInView => 7,
            Self::Display3dTooltips => 8,
            Self::AttemptToDeceiveOtherPlayers => 9,
            Self::RunAsDefaultMovement => 10,
            Self::StayInChatModeAfterSendingMessage => 11,
            Self::AdvancedCombatInterface => 12,
            Self::AutoTarget => 13,
            Self::VividTargetingIndicator => 15,
            Self::DisableMostWeatherEffects => 16,
            Self::IgnoreAllTradeRequests => 17,
            Self::ShareFellowshipExpAndLuminance => 18,
            Self::AcceptCorpseLootingPermissions => 19,
            Self::ShareFellowshipLoot => 20,
            Self::SideBySideVitals => 21,
            Self::ShowCoordinatesByTheRadar => 22,
            Self::DisplaySpellDurations => 23,
            Self::DisableHouseRestrictionEffects => 25,
            Self::DragItemToPlayerOpensTrade => 26,
            Self::ShowAllegianceLogons => 27,
            Self::UseChargeAttack => 28,
            Self::AutomaticallyAcceptFellowshipRequests => 29,
            Self::ListenToAllegianceChat => 30,
            Self::UseCraftingChanceOfSuccessDialog => 31,
            Self::AlwaysDaylightOutdoors => 32,
            Self::AllowOthersToSeeYourDateOfBirth => 33,
            Self::AllowOthersToSeeYourChessRank => 34,
            Self::AllowOthersToSeeYourFishingSkill => 35,
            Self::AllowOthersToSeeYourNumberOfDeaths => 36,
            Self::AllowOthersToSeeYourAge => 37,
            Self::DisplayTimestamps => 38,
            Self::SalvageMultipleMaterialsAtOnce => 39,
            Self::ListenToGeneralChat => 40,
            Self::ListenToTradeChat => 41,
            Self::ListenToLFGChat => 42,
            Self::ListenToRoleplayChat => 43,
            Self::AppearOffline => 44,
            Self::AllowOthersToSeeYourNumberOfTitles => 45,
            Self::UseMainPackAsDefaultForPickingUpItems => 46,
            Self::LeadMissileTargets => 47,
            Self::UseFastMissiles => 48,
            Self::FilterLanguage => 49,
            Self::ConfirmUseOfRareGems => 50,
            Self::ListenToSocietyChat => 51,
            Self::ShowYourHelmOrHeadGear => 52,
            Self::DisableDistanceFog => 53,
            Self::UseMouseTurning => 54,
            Self::ShowYourCloak => 55,
            Self::LockUI => 56,
            Self::ListenToPKDeathMessages => 57,
            Self::Other(_) => return 0,
        };
        1 << place
    }
}

/// By its name in scripts.
impl<'de> serde::Deserialize<'de> for CharacterOption {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        static NAMES: LazyLock<[&str; 53]> = LazyLock::new(|| CharacterOption::ALL.map(|(_, name, _)| name));
        let wanted = <String as serde::Deserialize>::deserialize(deserializer)?;
        let found = Self::ALL.into_iter().find(|(_, name, _)| *name == wanted);
        found.map(|(option, ..)| option).ok_or_else(|| serde::de::Error::unknown_variant(&wanted, &*NAMES))
    }
}

#[cfg(feature = "script")]
impl clap::ValueEnum for CharacterOption {
    fn value_variants<'a>() -> &'a [Self] {
        static OPTIONS: LazyLock<[CharacterOption; 53]> =
            LazyLock::new(|| CharacterOption::ALL.map(|(option, ..)| option));
        &*OPTIONS
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        Self::ALL.into_iter().find(|(option, ..)| option == self).map(|(_, name, _)| name.into())
    }
}

impl PlayerOptions {
    fn bits(&self) -> u64 {
        u64::from(self.option_flags.unwrap_or(0)) << 32 | u64::from(self.options)
    }

    /// Whether an option is switched on.
    pub fn has(&self, option: CharacterOption) -> bool {
        self.bits() & option.mask() != 0
    }

    pub(crate) fn set(&mut self, option: CharacterOption, is_on: bool) {
        let bits = self.bits() & !option.mask() | (option.mask() * u64::from(is_on));
        self.options = bits as u32;
        self.option_flags = Some((bits >> 32) as u32);
    }

    /// How many of a spell component the player wants to carry.
    #[doc(alias = "fillcomps")]
    pub fn component_level(&self, component: WeenieClassId) -> u32 {
        self.fill_comps.as_ref().and_then(|levels| levels.get(component)).copied().unwrap_or_default()
    }

    pub(crate) fn set_component_level(&mut self, component: WeenieClassId, amount: u32) {
        let others =
            self.fill_comps.iter().flat_map(|levels| levels.iter().copied()).filter(|(other, _)| *other != component);
        self.fill_comps = Some(others.chain((amount > 0).then_some((component, amount))).collect());
    }

    /// The item in a slot of the shortcut bar.
    pub fn shortcut(&self, slot: u32) -> Option<Guid> {
        Some(self.shortcuts.as_ref()?.iter().find(|shortcut| shortcut.index == slot)?.object_id)
    }

    /// The spells on one of the eight bars, in order.
    pub fn spell_bar(&self, bar: u32) -> impl Iterator<Item = SpellId> {
        self.spell_bars.get(bar as usize).into_iter().flatten().map(|spell| spell.id)
    }
}

impl Default for PlayerOptions {
    fn default() -> Self {
        Self {
            flags: CharacterOptionDataFlag::empty(),
            options: 0,
            shortcuts: None,
            spell_bars: vec![Vec::new()],
            fill_comps: None,
            spell_book_filters: None,
            option_flags: None,
            timestamp_format: None,
            properties: None,
        }
    }
}

/// Further settings of the retail client, by number.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct OptionProperties {
    #[wire(before(flags: u32 = 0), flag(flags, 0x1), with = Bucketed(Plain))]
    pub ints: Option<Table<u32, i32>>,
    #[wire(flag(flags, 0x2), with = Bucketed(Plain))]
    pub bools: Option<Table<u32, bool>>,
    #[wire(flag(flags, 0x4), with = Bucketed(Plain))]
    pub floats: Option<Table<u32, f64>>,
    #[wire(flag(flags, 0x8), with = Bucketed(Plain))]
    pub strings: Option<Table<u32, String>>,
}

/// The options as a client sends them to be kept.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct SavedOptions {
    pub options: PlayerOptions,
    #[wire(when = options.flags.contains(CharacterOptionDataFlag::GAMEPLAY_OPTIONS), with = Rest)]
    pub window_layout: Option<Blob>,
}

/// A window layout in the middle of a [`PlayerDescription`]. ACE hands back whatever bytes some client once saved,
/// with no length, so their end is found from the two lists of possessions that must fill the rest of the message.
pub(super) struct BeforePossessions;

impl BeforePossessions {
    const LONGEST: usize = 1 << 16;
    const MOST_IN_MAIN_PACK: usize = 512;

    fn are_possessions(bytes: &[u8]) -> Option<bool> {
        let (words, []) = bytes.as_chunks::<4>() else { return None };
        let number = |word: &[u8; 4]| u32::from_le_bytes(*word) as usize;
        let (count, words) = words.split_first().filter(|(count, _)| number(count) <= Self::MOST_IN_MAIN_PACK)?;
        let (carried, words) = words.split_at_checked(number(count) * 2)?;
        let (count, worn) = words.split_first()?;
        let is_item = |[id, kind]: &[[u8; 4]; 2]| number(id) >= 1 << 24 && number(kind) <= 2;
        Some(number(count).checked_mul(3)? == worn.len() && carried.as_chunks().0.iter().all(is_item))
    }
}

impl Codec<Blob> for BeforePossessions {
    fn decode(&self, reader: &mut Reader<'_, impl Observer>) -> Result<Blob> {
        let rest = reader.rest();
        let length = (0..rest.len().min(Self::LONGEST)).find(|at| Self::are_possessions(&rest[*at..]) == Some(true));
        Bytes(length.ok_or_else(|| reader.invalid("no possessions follow the window layout"))?).decode(reader)
    }
    fn encode(&self, layout: &Blob, writer: &mut Writer) {
        Rest.encode(layout, writer);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn possessions_are_found_behind_any_window_layout() {
        let item = ContentProfile { object_id: Guid(0x8000_0001), container_type: ContainerType::NonContainer };
        let worn = InventoryPlacement {
            object_id: Guid(0x8000_0002),
            location: EquipMask::HEAD_WEAR,
            priority: CoverageMask::HEAD,
        };
        // Small numbers in a layout look like counts, and the last word of all like an empty list.
        for (words, carried) in (0..40).flat_map(|words| (0..4).map(move |carried| (words, carried))) {
            let description = PlayerDescription {
                player_module: PlayerOptions {
                    flags: CharacterOptionDataFlag::GAMEPLAY_OPTIONS,
                    ..PlayerOptions::default()
                },
                window_layout: Some(Blob((0..words).flat_map(|word: u32| (2 + word % 7).to_le_bytes()).collect())),
                content_profile: vec![item; carried],
                inventory_placement: vec![worn; 3],
                ..PlayerDescription::default()
            };
            assert_eq!(PlayerDescription::from_bytes(&description.to_bytes().unwrap()).unwrap(), description);
        }
    }
}
