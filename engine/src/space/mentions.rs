//! Finds the map coordinates that a line of chat mentions.

use super::MapCoordinates;
use std::ops::Range;

impl MapCoordinates {
    /// Each place on the map that a text gives as players write it, such as `42.1N, 33.6E`, with its bytes.
    pub fn mentions(text: &str) -> Vec<(Range<usize>, Self)> {
        let mut found = Vec::new();
        for (start, _) in text.match_indices(|letter: char| letter.is_ascii_digit()) {
            let is_inside_word = text[..start].ends_with(|letter: char| letter.is_alphanumeric() || letter == '.');
            let is_inside_last = found.last().is_some_and(|(last, _): &(Range<usize>, _)| start < last.end);
            if !is_inside_word
                && !is_inside_last
                && let Some((place, rest)) = Self::at_start(&text[start..])
            {
                found.push((start..text.len() - rest.len(), place));
            }
        }
        found
    }

    fn at_start(text: &str) -> Option<(Self, &str)> {
        let (north, rest) = coordinate(text, ['N', 'n'], ['S', 's'])?;
        let (east, rest) = coordinate(rest.trim_start_matches([' ', ',', '/']), ['E', 'e'], ['W', 'w'])?;
        let place = Self { north, east };
        (!rest.starts_with(char::is_alphanumeric) && place.position().is_some()).then_some((place, rest))
    }
}

/// Reads a number and the letter of its direction, and gives what follows them.
fn coordinate(text: &str, positive: [char; 2], negative: [char; 2]) -> Option<(f64, &str)> {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
    let number: f64 = text[..text.len() - rest.len()].parse().ok()?;
    let rest = rest.trim_start_matches(' ');
    rest.strip_prefix(positive).map(|rest| (number, rest)).or_else(|| Some((-number, rest.strip_prefix(negative)?)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn places_are_found_among_words() {
        let text = "Gö to 42.1N, 33.6E (or 37s67w), not 142N 3E, x4N 3E, 5 n 2 eggs or 3 swords";
        let found = MapCoordinates::mentions(text).into_iter().map(|(bytes, place)| (&text[bytes], place.to_string()));
        let expected = [("42.1N, 33.6E", "42.1N, 33.6E".to_owned()), ("37s67w", "37.0S, 67.0W".to_owned())];
        assert_eq!(found.collect::<Vec<_>>(), expected);
    }

    proptest! {
        #![proptest_config(crate::seeded(512))]
        #[test]
        fn mentions_are_in_order_and_apart(text in "([0-9.]{1,3}[nsew][é ,]{0,2}){0,8}") {
            let mut end = 0;
            for (bytes, _) in MapCoordinates::mentions(&text) {
                prop_assert!(end <= bytes.start && text.get(bytes.clone()).is_some());
                end = bytes.end;
            }
        }
    }
}
