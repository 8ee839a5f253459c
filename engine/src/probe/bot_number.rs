//! Says which of the bots that share a stream has printed a line.

/// Which of a program's bots printed a line. They count from 1, in the order in which they were added.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BotNumber(pub u16);

impl BotNumber {
    /// A line that names no bot is this one's, since it printed alone until a second was added.
    pub const FIRST: Self = Self(1);
    pub(super) const KEY: &str = " bot=";

    /// The bot that a record of one line names in its last field.
    #[inline]
    pub fn of_line(line: &[u8]) -> Self {
        let line = line.trim_ascii_end();
        let digits = line.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
        let (start, number) = line.split_at(line.len() - digits);
        if digits == 0 || !start.ends_with(Self::KEY.as_bytes()) {
            return Self::FIRST;
        }
        str::from_utf8(number).ok().and_then(|number| number.parse().ok()).map_or(Self::FIRST, Self)
    }
}
