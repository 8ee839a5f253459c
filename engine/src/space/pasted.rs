//! Finds a location in what a player has pasted, among time stamps, commands, names and the rest of a sentence.

use super::{CellId, Frame, Location, LocationError, MapCoordinates, Position, parse_hex};
use glam::{Quat, Vec3};
use std::{ops::Range, str::FromStr};

/// A cell's id has a landblock above its four low digits.
const FEWEST_CELL_DIGITS: usize = 5;
const FARTHEST_METRES: f32 = 1e6;
/// Each direction, with its axis and its sign.
const DIRECTIONS: [(&str, Axis, f64); 4] =
    [("north", Axis::North, 1.0), ("south", Axis::North, -1.0), ("east", Axis::East, 1.0), ("west", Axis::East, -1.0)];

#[derive(Clone, Copy, PartialEq)]
enum Axis {
    North,
    East,
}

/// Half of a pair of map coordinates, such as `42.1n`.
struct Coordinate {
    axis: Axis,
    value: f64,
    span: Range<usize>,
}

impl FromStr for Location {
    type Err = LocationError;

    /// `/loc` prints both forms, so the exact one is preferred.
    fn from_str(text: &str) -> Result<Self, LocationError> {
        let text = text.to_ascii_lowercase().replace('\u{FEFF}', "").replace('\u{2212}', "-");
        let has_between_digits = |sign: u8| {
            let is_match = |three: &[u8]| three[0].is_ascii_digit() && three[1] == sign && three[2].is_ascii_digit();
            text.as_bytes().windows(3).any(is_match)
        };
        if has_between_digits(b',') && !has_between_digits(b'.') && text.contains(' ') {
            return Err(LocationError::DecimalComma);
        }
        if let Some(position) = find_loc(&text)? {
            return Ok(Self::Exact(position));
        }
        find_map_coordinates(&text)?.position().map(Self::OnGround).ok_or(LocationError::OffTheMap)
    }
}

fn find_loc(text: &str) -> Result<Option<Position>, LocationError> {
    let words = text.split(|sign: char| sign.is_whitespace() || ",;[]()<>\"'`“”".contains(sign));
    let mut words = words.filter(|word| !word.is_empty()).peekable();
    let mut found = None;
    while let Some(word) = words.next() {
        let Some(cell) = cell_in(word) else { continue };
        let mut numbers = Vec::new();
        while let Some(number) = words.peek().and_then(|word| number_in(word)) {
            numbers.push(number);
            words.next();
        }
        if numbers.is_empty() {
            continue;
        }
        // A mistyped number must not pass for the words that follow a location. A time stamp may.
        let is_mistyped = |word: &&str| {
            word.trim_start_matches('-').starts_with(|sign: char| sign.is_ascii_digit())
                && !word.contains(':')
                && cell_in(word).is_none()
                && !word.trim_end_matches('.').ends_with(['n', 's'])
        };
        if words.peek().is_some_and(is_mistyped) {
            return Err(LocationError::Unrecognised);
        }
        if found.replace(position_of(cell, &numbers)?).is_some() {
            return Err(LocationError::Several);
        }
    }
    Ok(found)
}

fn cell_in(word: &str) -> Option<CellId> {
    let digits = word.rsplit([':', '=']).next()?;
    let is_like_id = digits.len() >= FEWEST_CELL_DIGITS && digits.contains(|sign: char| sign.is_ascii_digit());
    parse_hex(digits).filter(|_| is_like_id).map(CellId)
}

fn number_in(word: &str) -> Option<f32> {
    word.trim_end_matches(['.', '!', '?']).parse().ok().filter(|number: &f32| number.abs() < FARTHEST_METRES)
}

fn position_of(cell: CellId, numbers: &[f32]) -> Result<Position, LocationError> {
    let frame = match *numbers {
        [x, y, z] => Frame::at(Vec3::new(x, y, z)),
        [x, y, z, w, i, j, k] => Frame { origin: Vec3::new(x, y, z), orientation: Quat::from_xyzw(i, j, k, w) },
        _ => return Err(LocationError::WrongCount(numbers.len())),
    };
    let position = Position { cell, frame: frame.sanitised() };
    match cell.index() {
        1..=0x40 => position.outdoors().ok_or(LocationError::OffTheMap),
        CellId::FIRST_INDOORS..=CellId::LAST_INDOORS => Ok(position),
        _ => Err(LocationError::NoSuchCell(cell)),
    }
}

fn find_map_coordinates(text: &str) -> Result<MapCoordinates, LocationError> {
    let is_numeric = |sign: char| sign.is_ascii_digit() || sign == '.';
    let mut found = Vec::new();
    let mut end = 0;
    while let Some(gap) = text[end..].find(is_numeric) {
        let start = end + gap;
        end = text.len() - text[start..].trim_start_matches(is_numeric).len();
        found.extend(coordinate_at(text, start..end));
    }
    let (first, second) = match &found[..] {
        [first, second] if first.axis != second.axis => (first, second),
        [_, _, _, ..] => return Err(LocationError::Several),
        _ => return Err(LocationError::Unrecognised),
    };
    let before = &text[..first.span.start];
    let between = &text[first.span.end..second.span.start];
    let ends_with_digit = |text: &str| text.ends_with(|sign: char| sign.is_ascii_digit());
    if [before, between].iter().any(|text| text.strip_suffix(',').is_some_and(ends_with_digit)) {
        return Err(LocationError::DecimalComma);
    }
    // What leads up to the first number may be a part of it, as in `-42.1n`, `4o.1n` or `42. 1n`.
    let word_before = before.rsplit(|sign: char| !sign.is_alphanumeric()).next().unwrap_or_default();
    let is_whole = !text[first.span.clone()].contains('.');
    let is_part = before.ends_with('-')
        || word_before.contains(|sign: char| sign.is_ascii_digit())
        || is_whole && !before.contains(':') && ends_with_digit(before.trim_end_matches([' ', '.', '\'', '°']));
    let joining_word = between.trim_matches(|sign: char| !sign.is_alphanumeric());
    let is_negative = between.len() > 1 && between.ends_with('-');
    if is_part || is_negative || !["", "x", "by", "and"].contains(&joining_word) {
        return Err(LocationError::Unrecognised);
    }
    Ok(match first.axis {
        Axis::North => MapCoordinates { north: first.value, east: second.value },
        Axis::East => MapCoordinates { north: second.value, east: first.value },
    })
}

/// The coordinate that begins with these digits, if a direction or its initial follows them.
fn coordinate_at(text: &str, digits: Range<usize>) -> Option<Coordinate> {
    let number = text[digits.clone()].parse::<f64>().ok().filter(|number| number.is_finite())?;
    let rest = text[digits.end..].trim_start_matches(|sign: char| sign.is_whitespace() || sign == '°');
    let letters = rest.split(|sign: char| !sign.is_alphabetic()).next()?;
    // An x may join the two with no space.
    let word = letters.strip_suffix('x').unwrap_or(letters);
    let (_, axis, sign) = DIRECTIONS.into_iter().find(|(name, ..)| word == *name || word == &name[..1])?;
    Some(Coordinate { axis, value: number * sign, span: digits.start..text.len() - rest.len() + word.len() })
}
