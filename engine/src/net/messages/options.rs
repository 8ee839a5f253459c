//! The settings that a server keeps for a character.

use super::prelude::*;

#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct Shortcut {
    pub index: u32,
    pub object_id: Guid,
    pub spell_id: LayeredSpell,
}

flags! {
    OptionSections: u32 {
        SHORTCUTS = 0x1,
        FIVE_SPELL_BARS = 0x4,
        FILL_COMPS = 0x8,
        SEVEN_SPELL_BARS = 0x10,
        SPELL_BOOK_FILTERS = 0x20,
        MORE_OPTIONS = 0x40,
        TIMESTAMP_FORMAT = 0x80,
        PROPERTIES = 0x100,
        WINDOW_LAYOUT = 0x200,
        EIGHT_SPELL_BARS = 0x400,
    }
}

impl OptionSections {
    fn spell_bars(self) -> usize {
        let more = [(Self::FIVE_SPELL_BARS, 4), (Self::SEVEN_SPELL_BARS, 6), (Self::EIGHT_SPELL_BARS, 7)];
        more.into_iter().filter(|(flag, _)| self.contains(*flag)).fold(1, |bars, (_, more)| bars + more)
    }
}

/// The retail client's window layout follows it if its flags say so.
#[derive(Wire, Debug, Clone, PartialEq)]
pub struct PlayerOptions {
    pub flags: OptionSections,
    /// A bit for each checkbox of the retail client.
    pub options: u32,
    #[wire(flag(flags, OptionSections::SHORTCUTS))]
    pub shortcuts: Option<Vec<Shortcut>>,
    #[wire(with = Exactly(flags.spell_bars(), Plain))]
    pub spell_bars: Vec<Vec<LayeredSpell>>,
    /// How many of each spell component to buy, by weenie class.
    #[wire(flag(flags, OptionSections::FILL_COMPS), with = Bucketed(Plain))]
    pub fill_comps: Option<Table<u32, u32>>,
    #[wire(flag(flags, OptionSections::SPELL_BOOK_FILTERS))]
    pub spell_book_filters: Option<u32>,
    #[wire(flag(flags, OptionSections::MORE_OPTIONS))]
    pub option_flags: Option<u32>,
    #[wire(flag(flags, OptionSections::TIMESTAMP_FORMAT))]
    pub timestamp_format: Option<String>,
    #[wire(flag(flags, OptionSections::PROPERTIES))]
    pub properties: Option<OptionProperties>,
}

/// Those that the server acts on, by their numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(
    feature = "bot",
    derive(clap::ValueEnum, serde::Deserialize),
    serde(rename_all = "snake_case"),
    value(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum CharacterOption {
    RepeatAttacks = 0x00,
    IgnoreAllegiance = 0x01,
    IgnoreFellowships = 0x02,
    IgnoreTrades = 0x03,
    TakeGifts = 0x06,
    ShareLoot = 0x11,
    JoinFellowships = 0x12,
    ChargeAttacks = 0x19,
    AskBeforeCrafting = 0x1A,
    HearAllegiance = 0x1B,
    HearGeneral = 0x23,
    HearTrade = 0x24,
    HearLfg = 0x25,
    HearRoleplay = 0x26,
    AppearOffline = 0x27,
    HearSociety = 0x2E,
    ShowHelm = 0x2F,
    ShowCloak = 0x32,
}

impl CharacterOption {
    /// With its bit, counting on from `options` into `option_flags`, and its meaning.
    pub const ALL: [(Self, u8, &str); 18] = [
        (Self::RepeatAttacks, 1, "Repeat attacks"),
        (Self::ChargeAttacks, 28, "Charge into an attack"),
        (Self::TakeGifts, 6, "Take gifts from players"),
        (Self::IgnoreTrades, 17, "Ignore requests to trade"),
        (Self::IgnoreFellowships, 3, "Ignore requests to join a fellowship"),
        (Self::JoinFellowships, 29, "Join a fellowship without being asked"),
        (Self::ShareLoot, 20, "Share loot with fellows"),
        (Self::IgnoreAllegiance, 2, "Ignore offers of allegiance"),
        (Self::AskBeforeCrafting, 31, "Show the odds before crafting"),
        (Self::HearAllegiance, 30, "Hear the allegiance channel"),
        (Self::HearGeneral, 32 + 8, "Hear the general channel"),
        (Self::HearTrade, 32 + 9, "Hear the trade channel"),
        (Self::HearLfg, 32 + 10, "Hear the LFG channel"),
        (Self::HearRoleplay, 32 + 11, "Hear the roleplay channel"),
        (Self::HearSociety, 32 + 19, "Hear the society channel"),
        (Self::AppearOffline, 32 + 12, "Appear offline to friends"),
        (Self::ShowHelm, 32 + 20, "Show headgear"),
        (Self::ShowCloak, 32 + 23, "Show a cloak"),
    ];

    fn mask(self) -> u64 {
        Self::ALL.iter().filter(|it| it.0 == self).map(|it| 1 << it.1).sum()
    }
}

impl PlayerOptions {
    fn bits(&self) -> u64 {
        u64::from(self.option_flags.unwrap_or(0)) << 32 | u64::from(self.options)
    }

    pub fn has(&self, option: CharacterOption) -> bool {
        self.bits() & option.mask() != 0
    }

    pub(crate) fn set(&mut self, option: CharacterOption, is_on: bool) {
        let bits = self.bits() & !option.mask() | (option.mask() * u64::from(is_on));
        (self.options, self.option_flags) = (bits as u32, Some((bits >> 32) as u32));
    }

    pub fn shortcut(&self, slot: u32) -> Option<Guid> {
        Some(self.shortcuts.as_ref()?.iter().find(|it| it.index == slot)?.object_id)
    }

    pub fn spell_bar(&self, bar: u32) -> impl Iterator<Item = SpellId> {
        self.spell_bars.get(bar as usize).into_iter().flatten().map(|it| it.id)
    }
}

impl Default for PlayerOptions {
    fn default() -> Self {
        Self {
            flags: OptionSections::empty(),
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

#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct SavedOptions {
    pub options: PlayerOptions,
    #[wire(when = options.flags.contains(OptionSections::WINDOW_LAYOUT), with = Rest)]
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
    fn decode(&self, reader: &mut Reader<'_>) -> Result<Blob> {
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
        let item = ContentItem { object_id: Guid(0x8000_0001), container_type: ContainerType::Item };
        let worn = WornItem { object_id: Guid(0x8000_0002), location: EquipMask::HEAD, priority: 0 };
        // Small numbers in a layout look like counts, and the last word of all like an empty list.
        for (words, carried) in (0..40).flat_map(|words| (0..4).map(move |carried| (words, carried))) {
            let description = PlayerDescription {
                player_module: PlayerOptions { flags: OptionSections::WINDOW_LAYOUT, ..PlayerOptions::default() },
                window_layout: Some(Blob((0..words).flat_map(|word: u32| (2 + word % 7).to_le_bytes()).collect())),
                content_profile: vec![item; carried],
                inventory_placement: vec![worn; 3],
                ..PlayerDescription::default()
            };
            assert_eq!(PlayerDescription::from_bytes(&description.to_bytes().unwrap()).unwrap(), description);
        }
    }
}
