//! Reads and writes VirindiTank's `.nav` files, which have one value to a line.

use super::{MapPoint, Node, Route, RouteKind, Task};
use crate::files::{TextError, decode_text, read_text};
use crate::net::messages::SpellId;
use crate::space::Guid;
use crate::wire::printable;
use std::{fmt, ops::RangeInclusive, path::Path, time::Duration};

pub(crate) const HEADER: &str = "uTank2 NAV 1.2";
const LARGEST_FILE: u64 = 16 << 20;
/// Lines that may come before the header.
const LONGEST_TITLE: usize = 10;
/// In map units. The world reaches only to 102.
const MAP: RangeInclusive<f64> = -1000.0..=1000.0;
const HEADINGS: RangeInclusive<f64> = -3600.0..=3600.0;
const MILLISECONDS: RangeInclusive<f64> = 0.0..=Duration::from_hours(7 * 24).as_secs_f64() * 1000.0;
const CLASSES: RangeInclusive<i64> = 0..=255;

/// The numbers that a file has for the kinds of route.
mod route_kind {
    pub(super) const CIRCULAR: i64 = 1;
    pub(super) const LINEAR: i64 = 2;
    pub(super) const FOLLOW: i64 = 3;
    pub(super) const ONCE: i64 = 4;
}

/// The numbers that a file has for the types of node.
mod node_type {
    pub(super) const POINT: i64 = 0;
    pub(super) const PORTAL: i64 = 1;
    pub(super) const RECALL: i64 = 2;
    pub(super) const PAUSE: i64 = 3;
    pub(super) const CHAT: i64 = 4;
    pub(super) const VENDOR: i64 = 5;
    pub(super) const USE: i64 = 6;
    pub(super) const TALK: i64 = 7;
    pub(super) const CHECKPOINT: i64 = 8;
    pub(super) const JUMP: i64 = 9;
}

/// Why a route file cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RouteError {
    #[error(transparent)]
    Text(#[from] TextError),
    #[error("it is no VirindiTank route, which begins with \"{HEADER}\"")]
    NoHeader,
    #[error("line {line}: expected {expected}, but found \"{}\"", printable(found))]
    Unexpected { line: usize, expected: &'static str, found: String },
    #[error("line {line}: it ends where {expected} should be")]
    CutShort { line: usize, expected: &'static str },
}

impl Node {
    /// Whether a `.nav` file that held it could be read.
    pub(crate) fn is_within_limits(&self) -> bool {
        let is_on_map = |spot: &MapPoint| [spot.east, spot.north, spot.height].iter().all(|units| MAP.contains(units));
        is_on_map(&self.spot)
            && match &self.task {
                Task::Pause { milliseconds } => MILLISECONDS.contains(milliseconds),
                Task::Jump { heading, milliseconds, .. } => {
                    HEADINGS.contains(heading) && MILLISECONDS.contains(milliseconds)
                }
                Task::Use { class, target, .. } | Task::Talk { class, target, .. } => {
                    CLASSES.contains(&i64::from(*class)) && is_on_map(target)
                }
                _ => true,
            }
    }

    fn lines(&self) -> Vec<String> {
        let real = |number: &f64| DotNetReal(*number).to_string();
        let spot = |spot: &MapPoint| [spot.east, spot.north, spot.height].iter().map(real).collect::<Vec<_>>();
        let id = |id: &Guid| id.0.cast_signed().to_string();
        let object = |name: &String, class: &u32, target: &MapPoint| {
            [vec![name.clone(), class.to_string(), "True".into()], spot(target)].concat()
        };
        let (number, rest) = match &self.task {
            Task::Point => (node_type::POINT, Vec::new()),
            Task::Portal { id: portal } => (node_type::PORTAL, vec![id(portal)]),
            Task::Recall { spell } => (node_type::RECALL, vec![spell.0.to_string()]),
            Task::Pause { milliseconds } => (node_type::PAUSE, vec![real(milliseconds)]),
            Task::Chat { text } => (node_type::CHAT, vec![text.clone()]),
            Task::Vendor { id: vendor, name } => (node_type::VENDOR, vec![id(vendor), name.clone()]),
            Task::Use { name, class, target } => (node_type::USE, object(name, class, target)),
            Task::Talk { name, class, target } => (node_type::TALK, object(name, class, target)),
            Task::Checkpoint => (node_type::CHECKPOINT, Vec::new()),
            Task::Jump { heading, shift, milliseconds } => {
                let shift = if *shift { "True" } else { "False" };
                // An exponent would hide the direction.
                (node_type::JUMP, vec![real(heading), shift.into(), milliseconds.to_string()])
            }
        };
        [vec![number.to_string()], spot(&self.spot), vec!["0".into()], rest].concat()
    }
}

/// Shows a number as .NET does, which gives an exponent to the very small and the very large.
pub(crate) struct DotNetReal(pub(crate) f64);

impl fmt::Display for DotNetReal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scientific = format!("{:e}", self.0);
        match scientific.split_once('e').and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?))) {
            Some((digits, exponent)) if !(-4..15).contains(&exponent) => write!(f, "{digits}E{exponent:+03}"),
            _ => write!(f, "{}", self.0),
        }
    }
}

impl Route {
    /// Reads a file of at most 16 MiB.
    pub fn open(path: &Path) -> Result<Self, RouteError> {
        Self::from_text(&read_text(path, LARGEST_FILE)?, 1)
    }

    /// Reads UTF-8, or UTF-16 that has a byte order mark.
    pub fn parse(bytes: &[u8]) -> Result<Self, RouteError> {
        Self::from_text(&decode_text(bytes)?, 1)
    }

    /// The contents of its `.nav` file, with CRLF.
    pub fn to_text(&self) -> String {
        let mut lines = vec![HEADER.to_string()];
        let kind = match self.kind {
            RouteKind::Circular => route_kind::CIRCULAR,
            RouteKind::Linear => route_kind::LINEAR,
            RouteKind::Follow { .. } => route_kind::FOLLOW,
            RouteKind::Once => route_kind::ONCE,
        };
        lines.push(kind.to_string());
        if let RouteKind::Follow { name, id } = &self.kind {
            lines.extend([name.clone(), id.0.cast_signed().to_string()]);
        } else {
            lines.push(self.nodes.len().to_string());
            lines.extend(self.nodes.iter().flat_map(Node::lines));
        }
        lines.iter().map(|line| line.replace(['\r', '\n'], " ") + "\r\n").collect()
    }

    /// `first_line` is the number that the first line has in its file.
    pub(crate) fn from_text(text: &str, first_line: usize) -> Result<Self, RouteError> {
        let lines = (first_line..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        let mut values = Values { lines: lines.peekable(), line: first_line };
        let is_header = |(_, line): (usize, &str)| line.eq_ignore_ascii_case(HEADER);
        if !values.lines.by_ref().take(LONGEST_TITLE + 1).any(is_header) {
            return Err(RouteError::NoHeader);
        }
        let kind = match values.whole("the kind of route, from 1 to 4", route_kind::CIRCULAR..=route_kind::ONCE)? {
            route_kind::CIRCULAR => RouteKind::Circular,
            route_kind::LINEAR => RouteKind::Linear,
            route_kind::FOLLOW => RouteKind::Follow { name: values.text(), id: values.id()? },
            _ => RouteKind::Once,
        };
        let has_nodes = !matches!(kind, RouteKind::Follow { .. });
        let count = if has_nodes { values.whole("the number of nodes", 0..=i64::MAX)? } else { 0 };
        let nodes = (0..count).map(|_| values.node()).collect::<Result<_, _>>()?;
        if values.lines.peek().is_some() {
            values.take("the end, as the count of nodes says", |_| None)?
        }
        Ok(Self { kind, nodes })
    }
}

/// The lines that are not blank, with their numbers.
struct Values<I: Iterator> {
    lines: std::iter::Peekable<I>,
    /// The number of the last line that was taken.
    line: usize,
}

impl<'a, I: Iterator<Item = (usize, &'a str)>> Values<I> {
    fn take<T>(&mut self, expected: &'static str, read: impl FnOnce(&str) -> Option<T>) -> Result<T, RouteError> {
        let (line, found) = self.lines.next().ok_or(RouteError::CutShort { line: self.line + 1, expected })?;
        self.line = line;
        read(found).ok_or_else(|| RouteError::Unexpected { line, expected, found: found.chars().take(40).collect() })
    }

    fn whole(&mut self, expected: &'static str, range: RangeInclusive<i64>) -> Result<i64, RouteError> {
        self.take(expected, |text| text.parse().ok().filter(|number| range.contains(number)))
    }

    /// VirindiTank writes numbers as Windows is set to, so some have a decimal comma.
    fn real(&mut self, expected: &'static str, range: RangeInclusive<f64>) -> Result<f64, RouteError> {
        self.take(expected, |text| text.replace(',', ".").parse().ok().filter(|number| range.contains(number)))
    }

    /// Ids from 0x80000000 are written as negative numbers.
    fn id(&mut self) -> Result<Guid, RouteError> {
        Ok(Guid(self.whole("an object's id in decimal", i32::MIN.into()..=u32::MAX.into())? as u32))
    }

    fn flag(&mut self) -> Result<bool, RouteError> {
        self.take("True or False", |text| text.to_lowercase().parse().ok())
    }

    fn milliseconds(&mut self) -> Result<f64, RouteError> {
        self.real("milliseconds, up to a week's", MILLISECONDS)
    }

    /// A blank line is the text itself if a number comes next, as one follows every text.
    fn text(&mut self) -> String {
        let last = self.line;
        let text = self.lines.next_if(|(line, text)| *line == last + 1 || text.parse::<i64>().is_err());
        text.map_or("", |(_, text)| text).into()
    }

    fn spot(&mut self) -> Result<MapPoint, RouteError> {
        Ok(MapPoint {
            east: self.real("east, in map units", MAP)?,
            north: self.real("north, in map units", MAP)?,
            height: self.real("a height, in map units", MAP)?,
        })
    }

    fn node(&mut self) -> Result<Node, RouteError> {
        let number = self.whole("a type of node, from 0 to 9", node_type::POINT..=node_type::JUMP)?;
        let spot = self.spot()?;
        self.whole("the 0 that follows a node's height", 0..=0)?;
        let task = match number {
            node_type::POINT => Task::Point,
            node_type::PORTAL => Task::Portal { id: self.id()? },
            node_type::RECALL => {
                Task::Recall { spell: SpellId(self.whole("a spell's id", 0..=u16::MAX.into())? as u32) }
            }
            node_type::PAUSE => Task::Pause { milliseconds: self.milliseconds()? },
            node_type::CHAT => Task::Chat { text: self.text() },
            node_type::VENDOR => Task::Vendor { id: self.id()?, name: self.text() },
            node_type::USE | node_type::TALK => {
                let name = self.text();
                let class = self.whole("an object class", CLASSES)? as u32;
                let target = self.flag().and_then(|_| self.spot())?;
                if number == node_type::USE {
                    Task::Use { name, class, target }
                } else {
                    Task::Talk { name, class, target }
                }
            }
            node_type::CHECKPOINT => Task::Checkpoint,
            _ => Task::Jump {
                heading: self.real("a heading in degrees", HEADINGS)?,
                shift: self.flag()?,
                milliseconds: self.milliseconds()?,
            },
        };
        Ok(Node { task, spot })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nav::JumpDirection;
    use proptest::prelude::*;

    const ALL_TYPES: &str = "uTank2 NAV 1.2|1|10|0|33.6|42.0796|2.08333134651184E-05|0|1|1|2|3|0|-2147483647|2|1|2|3|0|1635|\
        3|1|2|3|0|2000|4|1|2|3|0|/e waves|5|1|2|3|0|7|Barkeep|6|1|2|3|0|Gate|14|True|4|5|6|7|1|2|3|0|Ulf|37|True|4|5|6|\
        8|1|2|3|0|9|1|2|3|0|90|False|500";

    fn parse(text: &str) -> Result<Route, String> {
        Route::parse(text.replace('|', "\n").as_bytes()).map_err(|error| error.to_string())
    }

    #[test]
    fn every_type_of_node_is_read_with_east_first() {
        let route = parse(ALL_TYPES).unwrap();
        assert_eq!(route.nodes[0].spot, MapPoint { east: 33.6, north: 42.0796, height: 2.08333134651184E-05 });
        assert_eq!(route.nodes[0].spot.position().unwrap().cell.0, 0xA9B4_0019);
        let target = MapPoint { east: 4.0, north: 5.0, height: 6.0 };
        let expected = [
            Task::Point,
            Task::Portal { id: Guid(0x8000_0001) },
            Task::Recall { spell: SpellId(1635) },
            Task::Pause { milliseconds: 2000.0 },
            Task::Chat { text: "/e waves".into() },
            Task::Vendor { id: Guid(7), name: "Barkeep".into() },
            Task::Use { name: "Gate".into(), class: 14, target },
            Task::Talk { name: "Ulf".into(), class: 37, target },
            Task::Checkpoint,
            Task::Jump { heading: 90.0, shift: false, milliseconds: 500.0 },
        ];
        assert_eq!(route.nodes.into_iter().map(|node| node.task).collect::<Vec<_>>(), expected);
        let follow = parse("uTank2 NAV 1.2|3|Ash|1342177281").unwrap();
        assert_eq!(follow.kind, RouteKind::Follow { name: "Ash".into(), id: Guid(0x5000_0001) });
    }

    #[test]
    fn a_route_is_written_as_it_was_read() {
        for text in [ALL_TYPES, "uTank2 NAV 1.2|3||0", "uTank2 NAV 1.2|2|1|9|1|2|3|0|90|True|0.00004"] {
            assert_eq!(parse(text).unwrap().to_text(), text.replace('|', "\r\n") + "\r\n");
        }
    }

    #[test]
    fn a_jump_has_its_direction_in_the_fifth_decimal_of_its_charge() {
        let directions = [500.00003, 500.00004, 0.00005, 500.4, 500.000004].map(JumpDirection::of);
        use JumpDirection::{Forward, Left, Right};
        assert_eq!(directions, [Forward, Left, Right, Forward, Forward]);
        assert!((0..=1000).all(|charge| JumpDirection::of(Left.mark(charge.into())) == Left));
    }

    #[test]
    fn a_route_that_follows_nobody_is_empty() {
        assert!(parse("uTank2 NAV 1.2|3||0").unwrap().is_empty());
        assert!(!parse("uTank2 NAV 1.2|3|Ash|0").unwrap().is_empty());
    }

    #[test]
    fn a_route_reads_the_same_however_it_was_saved() {
        let variants = [
            ALL_TYPES.replace('|', "\r\n"),
            ALL_TYPES.replace('|', "\r"),
            ALL_TYPES.replace('|', " ||"),
            format!("\u{FEFF}My route||{ALL_TYPES}||"),
            ALL_TYPES.replace("33.6", "33,6").replace("True", "TRUE").replace("uTank2 NAV", "utank2 nav"),
        ];
        for text in &variants {
            assert_eq!(parse(text), parse(ALL_TYPES), "{text:?}");
        }
        let wide = format!("\u{FEFF}{}", variants[0]).encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
        assert_eq!(Route::parse(&wide).ok(), parse(ALL_TYPES).ok());
        let silent = parse("uTank2 NAV 1.2|4|2|4|1|2|3|0||8|1|2|3|0").unwrap();
        assert_eq!(silent.nodes[0].task, Task::Chat { text: String::new() });
    }

    #[test]
    fn a_mistake_is_named_by_its_line() {
        let fault = |rest: &str| parse(&format!("uTank2 NAV 1.2|{rest}")).unwrap_err();
        assert_eq!(fault("4|1|0|NaN"), "line 5: expected east, in map units, but found \"NaN\"");
        assert_eq!(fault("4|99999999999|0|1|2|3|0"), "line 9: it ends where a type of node, from 0 to 9 should be");
        assert_eq!(fault("4|0|0"), "line 4: expected the end, as the count of nodes says, but found \"0\"");
    }

    proptest! {
        #![proptest_config(crate::seeded(500))]
        #[test]
        fn a_damaged_route_is_refused_or_has_its_count(line in 3..70usize, value in "[-0-9.,eE]{0,12}|\\PC{0,5}") {
            let mut lines: Vec<&str> = ALL_TYPES.split('|').collect();
            let line = line.min(lines.len() - 1);
            lines[line] = &value;
            if let Ok(route) = parse(&lines.join("|")) {
                prop_assert_eq!(route.nodes.len(), 10);
                for node in &route.nodes {
                    let _ = node.spot.position();
                }
            }
        }
    }
}
