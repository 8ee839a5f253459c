//! How much the game allows of a line, a bar or a list.

/// The retail chat box holds this many characters.
pub const LONGEST_LINE: usize = 255;
/// How many slots the two shortcut bars have together.
pub const SHORTCUTS: u32 = 18;
/// How many bars of favourite spells there are.
pub const SPELL_BARS: u32 = 8;
/// The most of one spell component that a player can wish for, as in retail.
pub const HIGHEST_COMPONENT_LEVEL: u32 = 5000;
/// The most that one command makes.
pub const MOST_CRAFTS: u32 = 1000;
/// More than ACE allows of friends, fellows, pages, or items on one side of a trade. Any beyond are ignored.
pub(super) const LONGEST_LIST: usize = 1024;

/// Adds to a list that a server fills, unless it is full.
pub(super) fn push_within_limit<T>(list: &mut Vec<T>, item: T) {
    if list.len() < LONGEST_LIST {
        list.push(item);
    }
}
