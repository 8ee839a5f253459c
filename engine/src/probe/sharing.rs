//! Says when a line was printed, and by which of the bots that share a stream.

use super::Record;
use std::fmt::{self, Display, Formatter};

const KEY: &str = " bot=";

/// Which of a program's bots printed a line. They count from 1, in the order in which they were added.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BotNumber(pub u16);

impl BotNumber {
    /// A line that names no bot is this one's, since it printed alone until a second was added.
    pub const FIRST: Self = Self(1);

    /// The bot that a record of one line names in its last field.
    #[inline]
    pub fn of_line(line: &[u8]) -> Self {
        let line = line.trim_ascii_end();
        let digits = line.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
        let (start, number) = line.split_at(line.len() - digits);
        if digits == 0 || !start.ends_with(KEY.as_bytes()) {
            return Self::FIRST;
        }
        str::from_utf8(number).ok().and_then(|number| number.parse().ok()).map_or(Self::FIRST, Self)
    }
}

/// A record of one bot among several. Each of its lines that has a tag gains `bot=N` as its last field.
#[derive(Debug, Clone, PartialEq)]
pub struct OfBot {
    pub bot: BotNumber,
    pub record: Box<Record>,
}

impl Display for OfBot {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_with_field(f, &self.record, format_args!("{KEY}{}", self.bot.0))
    }
}

/// A record with the tick of the physics in which it was made. Each of its lines that has a tag gains `tick=N`.
#[derive(Debug, Clone, PartialEq)]
pub struct AtTick {
    pub tick: u64,
    pub record: Box<Record>,
}

impl Display for AtTick {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_with_field(f, &self.record, format_args!(" tick={}", self.tick))
    }
}

fn write_with_field(f: &mut Formatter<'_>, record: &Record, field: fmt::Arguments<'_>) -> fmt::Result {
    for (index, line) in record.to_string().split('\n').enumerate() {
        if index > 0 {
            f.write_str("\n")?;
        }
        f.write_str(line)?;
        if !line.starts_with(' ') {
            f.write_fmt(field)?;
        }
    }
    Ok(())
}
