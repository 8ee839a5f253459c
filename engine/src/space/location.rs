//! Places as players write them: `/loc` text and map coordinates.

use super::{BLOCK_SIZE, CellId, Frame, LandblockId, Position};
use glam::DVec2;
use std::fmt;

const METRES_PER_LANDBLOCK: f64 = BLOCK_SIZE as f64;
pub(crate) const METRES_PER_MAP_UNIT: f64 = 240.0;
/// The map coordinate of the world's south-west corner, on both axes.
const MAP_CORNER: f64 = -101.95;

/// A place on the map, such as `42.1N, 33.6E`. South and west are negative.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MapCoordinates {
    pub north: f64,
    pub east: f64,
}

impl MapCoordinates {
    pub fn of(position: &Position) -> Self {
        let metres = position.cell.landblock().grid().as_dvec2() * METRES_PER_LANDBLOCK
            + position.frame.origin.truncate().as_dvec2();
        let units = metres / METRES_PER_MAP_UNIT + MAP_CORNER;
        Self { north: units.y, east: units.x }
    }

    /// The position at height 0, if it is on the map.
    pub fn position(&self) -> Option<Position> {
        let metres = (DVec2::new(self.east, self.north) - MAP_CORNER) * METRES_PER_MAP_UNIT;
        let grid = (metres / METRES_PER_LANDBLOCK).floor();
        let origin = (metres - grid * METRES_PER_LANDBLOCK).as_vec2().extend(0.0);
        Position { cell: LandblockId::at(grid.as_ivec2())?.cell(1), frame: Frame::at(origin) }.outdoors()
    }
}

impl fmt::Display for MapCoordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let north = if self.north < 0.0 { 'S' } else { 'N' };
        let east = if self.east < 0.0 { 'W' } else { 'E' };
        write!(f, "{:.1}{north}, {:.1}{east}", self.north.abs(), self.east.abs())
    }
}

/// A place that a player has typed or pasted.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Location {
    /// From `/loc` text.
    Exact(Position),
    /// From map coordinates, which leave the height to the terrain.
    OnGround(Position),
}

impl Location {
    /// The position, which is at height 0 if it is to be on the ground.
    pub fn position(self) -> Position {
        let (Self::Exact(position) | Self::OnGround(position)) = self;
        position
    }
}

/// Why some text is not a location.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LocationError {
    #[error(
        "expected /loc text such as \"0xA9B40019 [84 7.1 94] 1 0 0 0\", or map coordinates such as \"42.1N, 33.6E\""
    )]
    Unrecognised,
    #[error("after the cell come x y z and, if you like, a rotation w x y z, but there are {0} numbers")]
    WrongCount(usize),
    #[error("write decimals with a point, not a comma")]
    DecimalComma,
    #[error("there is more than one location in that; give just one")]
    Several,
    #[error("{0} is no cell: its low half must be 1 to 0x40 outdoors, or 0x100 to 0xFFFD indoors")]
    NoSuchCell(CellId),
    #[error("that is off the map, which reaches about 102 units in each direction")]
    OffTheMap,
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::Vec3;
    use proptest::prelude::*;

    const LOC: &str = "0xA9B40019 [84.000000 7.100000 94.000000] 0.996917 0.000000 0.000000 -0.078459";

    #[test]
    fn loc_text_is_read_as_players_paste_it() {
        for text in [
            format!("Your location is: {LOC}"),
            format!("\u{FEFF}12:03:44 Your location is: {LOC}\r\n"),
            format!("@teleloc {LOC}"),
            format!("12:03:44 Your location is: {LOC}\r\n12:03:44 On the map, that is 42.1N, 33.6E."),
            format!("Ash tells you, \"stuck at {LOC}.\""),
            format!("{LOC} (Holtburg)"),
            format!("{LOC} 42.1N, 33.6E"),
            format!("loc:{}", LOC.replace(' ', "\u{A0}").replace('-', "\u{2212}")),
            format!("/TELELOC {}", LOC.to_uppercase()),
            "a9b40019 84 7.1 94 0.996917 0 0 -0.078459".into(),
        ] {
            let Ok(Location::Exact(position)) = text.parse() else { panic!("{text}") };
            assert_eq!(position.to_string(), LOC);
            assert_eq!(MapCoordinates::of(&position).to_string(), "42.1N, 33.6E");
        }
    }

    #[test]
    fn map_coordinates_name_the_middle_of_a_cell() {
        for text in [
            "42.1N, 33.6E",
            "42.1n33.6e",
            "33.6E 42.1N",
            " 42.1 N , 33.6 E",
            "/tele 42.1n,33.6e",
            "42.1N x 33.6E",
            "42.1Nx33.6E",
            "On the map, that is 42.1N, 33.6E.",
            "42.1N, 33.6E Holtburg",
            "42.1N, 33.6E - Holtburg: 2nd house",
            "Holtburg (42.1N / 33.6E)",
            "[12:03:44] Ash says, “meet at 42.1n 33.6e!”",
            "42.1° North, 33.6° East",
            "42.1N\t33.6E\r\n",
        ] {
            let Ok(Location::OnGround(position)) = text.parse() else { panic!("{text}") };
            assert_eq!(position.cell, CellId(0xA9B4_0019));
            assert!(position.frame.origin.abs_diff_eq(Vec3::new(84.0, 12.0, 0.0), 1e-3));
        }
        let Ok(Location::OnGround(position)) = "37s,67w".parse() else { panic!() };
        assert_eq!(MapCoordinates::of(&position).to_string(), "37.0S, 67.0W");
    }

    #[test]
    fn mistakes_are_named() {
        let error = |text: &str| text.parse::<Location>().unwrap_err();
        assert_eq!(error("42,1N 33,6E"), LocationError::DecimalComma);
        assert_eq!(error("42,1N,33,6E"), LocationError::DecimalComma);
        assert_eq!(error("It is at 42,1N, 33.6E."), LocationError::DecimalComma);
        assert_eq!(error("from 42.1N, 33.6E to 40.0N, 30.0E"), LocationError::Several);
        assert_eq!(error(&format!("{LOC}\n{LOC}")), LocationError::Several);
        for mistyped in [
            "-42.1N 33.6E",
            "42.1N, -33.6E",
            "42. 1N 33.6E",
            "4o.1N 33.6E",
            "42.1N 33 6E",
            "0xA9B40019 84 7 94 1x 0 0 0",
        ] {
            assert_eq!(error(mistyped), LocationError::Unrecognised, "{mistyped}");
        }
        assert_eq!(error("142N 3E"), LocationError::OffTheMap);
        assert_eq!(error("4N 3S"), LocationError::Unrecognised);
        assert_eq!(error("0xA9B40019 1 2"), LocationError::WrongCount(2));
        assert_eq!(error("0xA9B40050 1 2 3"), LocationError::NoSuchCell(CellId(0xA9B4_0050)));
    }

    proptest! {
        #![proptest_config(crate::seeded(512))]
        #[test]
        fn whatever_parses_is_finite(text in "[0-9a-fxnsewé ,.:@\\[\\]-]{0,40}") {
            if let Ok(Location::Exact(position) | Location::OnGround(position)) = text.parse() {
                prop_assert!(position.frame.origin.is_finite() && position.frame.orientation.is_normalized());
            }
        }
    }
}
