//! Numbers and dates in .NET's formats, and coordinates as metas write them.

use crate::nav::MapPoint;
use crate::profile::expression::Evaluated;
use crate::profile::expression::{Value, cached_caseless_pattern};

const MOST_DIGITS: usize = 99;

/// .NET's letters for the parts of a date, the longest first, each with the same for `strftime`.
const DATE_PARTS: [(&str, &str); 24] = [
    ("yyyy", "%Y"),
    ("yy", "%y"),
    ("MMMM", "%B"),
    ("MMM", "%b"),
    ("MM", "%m"),
    ("M", "%-m"),
    ("dddd", "%A"),
    ("ddd", "%a"),
    ("dd", "%d"),
    ("d", "%-d"),
    ("HH", "%H"),
    ("H", "%-H"),
    ("hh", "%I"),
    ("h", "%-I"),
    ("mm", "%M"),
    ("m", "%-M"),
    ("ss", "%S"),
    ("s", "%-S"),
    ("fff", "%3f"),
    ("ff", "%2f"),
    ("f", "%1f"),
    ("tt", "%p"),
    ("zzz", "%:z"),
    ("%", ""),
];

pub(super) fn date(time: &jiff::Zoned, format: &str) -> String {
    let mut written = String::new();
    let mut rest = format;
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        if let Some((letters, directive)) = DATE_PARTS.iter().find(|(letters, _)| rest.starts_with(letters)) {
            written += &time.strftime(directive).to_string();
            rest = &rest[letters.len()..];
        } else if matches!(first, '\'' | '"') {
            let (quoted, beyond) = after.split_once(first).unwrap_or((after, ""));
            written += quoted;
            rest = beyond;
        } else {
            let mut letters = if first == '\\' { after.chars() } else { rest.chars() };
            written.extend(letters.next());
            rest = letters.as_str();
        }
    }
    written
}

/// A standard format such as `N2` or `X8`, or a picture such as `#,##0.0`.
pub(super) fn number(number: f64, format: &str) -> Evaluated<String> {
    let (letter, digits) = format.split_at_checked(1).unwrap_or((format, ""));
    let precision = digits.parse().ok().filter(|precision| *precision <= MOST_DIGITS);
    let is_standard = digits.is_empty() || precision.is_some();
    let width = precision.unwrap_or(0);
    let decimals = precision.unwrap_or(2);
    Ok(match letter {
        _ if !is_standard || matches!(letter, "0" | "#") => pictured(number, format)?,
        "X" => format!("{:0width$X}", number as i64 as u32),
        "x" => format!("{:0width$x}", number as i64 as u32),
        "D" | "d" => fixed(number, width.max(1), 0..=0, false),
        "F" | "f" => fixed(number, 1, decimals..=decimals, false),
        "N" | "n" => fixed(number, 1, decimals..=decimals, true),
        "P" | "p" => fixed(number * 100.0, 1, decimals..=decimals, true) + " %",
        "G" | "g" if width > 0 => Value::from(format!("{number:.*e}", width - 1).parse::<f64>().ok()).to_string(),
        "G" | "g" | "R" | "r" | "" => Value::from(number).to_string(),
        _ => return Err(format!("the format {format} is not supported").into()),
    })
}

fn pictured(number: f64, format: &str) -> Evaluated<String> {
    let first = format.find(['0', '#']).ok_or("the format has no place for a digit")?;
    let start = format[..first].trim_end_matches('.').len();
    let end = format.rfind(['0', '#']).unwrap_or(first) + 1;
    let picture = &format[start..end];
    if picture.len() > MOST_DIGITS || picture.contains(|sign| !"0#,.".contains(sign)) {
        return Err(format!("the format {format} is not supported").into());
    }
    let (whole, fraction) = picture.split_once('.').unwrap_or((picture, ""));
    let scaled = if format.contains('%') { number * 100.0 } else { number };
    let decimals = fraction.matches('0').count()..=fraction.len();
    let digits = fixed(scaled, whole.matches('0').count(), decimals, whole.contains(','));
    Ok(format!("{}{digits}{}", &format[..start], &format[end..]))
}

fn fixed(number: f64, least_whole: usize, decimals: std::ops::RangeInclusive<usize>, is_grouped: bool) -> String {
    // .NET rounds a half away from zero.
    let scale = 10_f64.powi(*decimals.end() as i32);
    let rounded = (number * scale).round() / scale;
    let plain = format!("{:.*}", *decimals.end(), rounded.abs());
    let (whole, fraction) = plain.split_once('.').unwrap_or((&plain, ""));
    let whole = format!("{:0>least_whole$}", whole.trim_start_matches('0'));
    let mut written = String::from(if rounded < 0.0 { "-" } else { "" });
    for (index, digit) in whole.char_indices() {
        if is_grouped && index > 0 && (whole.len() - index).is_multiple_of(3) {
            written.push(',');
        }
        written.push(digit);
    }
    let fraction = format!("{:0<1$}", fraction.trim_end_matches('0'), *decimals.start());
    if fraction.is_empty() { written } else { format!("{written}.{fraction}") }
}

/// Finds coordinates such as `42.1N, 33.6E` or `42.1N, 33.6E, 0.39Z` in a text.
pub(in crate::script::vtank) fn parse_coordinates(text: &str) -> Evaluated<MapPoint> {
    let pattern = cached_caseless_pattern(r"([\d.]+)\s*([ns])[,\s]*([\d.]+)\s*([ew])(?:[,\s]*(-?[\d.]+)z)?")?;
    let missing = || Value::from(text).is_not("coordinates");
    let groups = pattern.captures(text).ok_or_else(missing)?;
    let number = |group: usize| groups[group].1.unwrap_or("0").parse::<f64>().map_err(|_| missing());
    let sign = |group: usize| if matches!(groups[group].1, Some("s" | "S" | "w" | "W")) { -1.0 } else { 1.0 };
    Ok(MapPoint { north: number(1)? * sign(2), east: number(3)? * sign(4), height: number(5)? })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Most are examples from .NET's documentation of its format strings.
    #[test]
    fn numbers_and_dates_are_written_as_dot_net_writes_them() {
        let cases = [
            (1234.567, "N", "1,234.57"),
            (-1234.56, "N3", "-1,234.560"),
            (1234.0, "F1", "1234.0"),
            (-1234.0, "D6", "-001234"),
            (255.0, "x4", "00ff"),
            (123.4546, "G4", "123.5"),
            (0.45678, "0.00", "0.46"),
            (0.45678, "#.##", ".46"),
            (1234.5678, "00000", "01235"),
            (2147483647.0, "##,#", "2,147,483,647"),
            (0.3697, "##.0 %", "37.0 %"),
            (2.5, "0", "3"),
        ];
        for (value, format, expected) in cases {
            assert_eq!(number(value, format).as_deref(), Ok(expected), "{format}");
        }
        assert!(number(1.0, "C").is_err());
        let time = jiff::civil::date(2009, 6, 15).at(13, 45, 30, 0).to_zoned(jiff::tz::TimeZone::UTC).unwrap();
        assert_eq!(date(&time, r"ddd d MMM yyyy 'at' hh:mm:ss tt \h"), "Mon 15 Jun 2009 at 01:45:30 PM h");
    }
}
