//! Strings, fonts, and the rules for names and chat.

use super::prelude::*;

/// The interface's text in one language, by a hash of each string's name.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct StringTable {
    pub id: DataId,
    pub language: u32,
    #[wire(with = Indexed(Plain))]
    pub strings: Table<u32, StringTemplate>,
}

/// Pieces of text, with a variable between each two.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct StringTemplate {
    pub data_id: Id<StringTable>,
    #[wire(with = List(0u32, Wide))]
    pub strings: Vec<String>,
    pub variables: Vec<u32>,
    #[wire(with = Byte)]
    pub is_var_name_table_worth_packing: bool,
    #[wire(when = *is_var_name_table_worth_packing, with = List(0u32, Wide))]
    pub variable_names: Option<Vec<String>>,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct LanguageString {
    pub id: DataId,
    #[wire(with = Narrow)]
    pub value: String,
}

/// How a language writes numbers and names.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct LanguageInfo {
    pub version: i32,
    pub base: u16,
    pub num_decimal_digits: u16,
    #[wire(with = Byte)]
    pub leading_zero: bool,
    pub grouping_size: u16,
    #[wire(with = Wide)]
    pub numerals: String,
    #[wire(with = Wide)]
    pub decimal_separator: String,
    #[wire(with = Wide)]
    pub grouping_separator: String,
    #[wire(with = Wide)]
    pub negative_number_format: String,
    #[wire(with = Byte)]
    pub is_zero_singular: bool,
    #[wire(with = Byte)]
    pub is_one_singular: bool,
    #[wire(with = Byte)]
    pub is_negative_one_singular: bool,
    #[wire(with = Byte)]
    pub is_two_or_more_singular: bool,
    #[wire(with = Byte, pad)]
    pub is_negative_two_or_less_singular: bool,
    #[wire(with = Wide)]
    pub treasure_prefix_letters: String,
    #[wire(with = Wide)]
    pub treasure_middle_letters: String,
    #[wire(with = Wide)]
    pub treasure_suffix_letters: String,
    #[wire(with = Wide)]
    pub male_player_letters: String,
    #[wire(with = Wide)]
    pub female_player_letters: String,
    pub ime_enabled_setting: u32,
    pub symbol_color: u32,
    pub symbol_color_text: u32,
    pub symbol_height: u32,
    pub symbol_translucence: u32,
    pub symbol_placement: u32,
    pub cand_color_base: u32,
    pub cand_color_border: u32,
    pub cand_color_text: u32,
    pub comp_color_input: u32,
    pub comp_color_target_conv: u32,
    pub comp_color_converted: u32,
    pub comp_color_target_not_conv: u32,
    pub comp_color_input_err: u32,
    pub comp_translucence: u32,
    pub comp_color_text: u32,
    pub other_ime: u32,
    pub word_wrap_on_space: i32,
    #[wire(with = Wide)]
    pub additional_settings: String,
    pub additional_flags: u32,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct Font {
    pub id: DataId,
    pub max_char_height: u32,
    pub max_char_width: u32,
    pub char_descs: Vec<Glyph>,
    pub num_horizontal_border_pixels: u32,
    pub num_vertical_border_pixels: u32,
    pub baseline_offset: u32,
    pub foreground_surface_data_id: Id<RenderSurface>,
    pub background_surface_data_id: Id<RenderSurface>,
}

#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
pub struct Glyph {
    pub unicode: u16,
    pub offset_x: u16,
    pub offset_y: u16,
    pub width: u8,
    pub height: u8,
    pub horizontal_offset_before: i8,
    pub horizontal_offset_after: i8,
    pub vertical_offset_before: i8,
}

/// The poses that can be struck from chat, and their text.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct ChatPoseTable {
    pub id: DataId,
    #[wire(with = Bucketed(Plain))]
    pub chat_poses: Table<String, String>,
    #[wire(with = Bucketed(Plain))]
    pub chat_emotes: Table<String, ChatEmote>,
}

impl ChatPoseTable {
    pub const ID: Id<Self> = Id::new(0x0E00_0007);
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct ChatEmote {
    pub my_emote: String,
    pub other_emote: String,
}

/// Patterns of words that are banned.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct TabooTable {
    pub id: DataId,
    /// Each audience has lists of its own, by their number.
    #[wire(with = Indexed(Indexed(Plain)))]
    pub audience_to_banned_patterns: Table<u32, Table<u32, Taboos>>,
}

impl TabooTable {
    pub const ID: Id<Self> = Id::new(0x0E00_001E);
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct Taboos {
    #[wire(with = List(0u32, Narrow))]
    pub banned_patterns: Vec<String>,
}

/// The rules for characters' names.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct NameFilterTable {
    pub id: DataId,
    #[wire(with = Indexed(Plain))]
    pub language_data: Table<u32, NameRules>,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct NameRules {
    pub maximum_same_characters_in_a_row: u32,
    pub maximum_vowels_in_a_row: u32,
    pub first_n_characters_must_have_a_vowel: u32,
    pub vowel_containing_substring_length: u32,
    #[wire(with = Wide)]
    pub extra_allowed_characters: String,
    #[wire(with = List(0u32, Wide))]
    pub compound_letter_groups: Vec<String>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_audience_may_have_several_lists_of_taboos() {
        let list = |key: u8, letter: u8| [key, 0, 0, 0, 1, 0, 0, 0, 1, letter];
        let bytes = [&[0x1E, 0, 0, 0x0E, 1, 1, 4, 0, 0, 0, 1, 2][..], &list(5, b'a'), &list(6, b'b')].concat();
        let table = TabooTable::from_bytes(&bytes).unwrap();
        let lists = table.audience_to_banned_patterns.get(4).unwrap();
        assert_eq!(lists.get(5).unwrap().banned_patterns, ["a"]);
        assert_eq!(lists.get(6).unwrap().banned_patterns, ["b"]);
        assert_eq!(table.to_bytes().unwrap(), bytes);
    }

    #[test]
    fn a_template_with_its_flag_set_ends_in_the_names_of_its_variables() {
        let counts = [0u32, 0, 1, 0x1234].map(u32::to_le_bytes).concat();
        let bytes = [&counts[..], &[1, 1, 0, 0, 0, 2, b'H', 0, b'P', 0]].concat();
        let template = StringTemplate::from_bytes(&bytes).unwrap();
        assert_eq!(template.variable_names, Some(vec!["HP".into()]));
        assert_eq!(template.to_bytes().unwrap(), bytes);
    }
}
