//! What a plugin draws in the world, on the radar and on the map.

use super::widget::Color;
use crate::space::{Guid, Position};

/// Where shapes are drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    World,
    Radar,
    Map,
}

/// A point of a shape.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Anchor {
    Place(Position),
    /// It follows the object in each frame, and is not drawn while the object is nowhere.
    Object(Guid),
}

/// What a [`Shape`] makes of its anchors.
#[derive(Debug, Clone, PartialEq)]
pub enum Form {
    /// Through all of them. The other forms have one each.
    Line,
    /// A level circle, with its radius in metres.
    Ring(f32),
    Label(String),
    Marker,
}

/// One thing that is drawn.
#[derive(Debug, Clone, PartialEq)]
pub struct Shape {
    pub form: Form,
    pub anchors: Vec<Anchor>,
    pub color: Option<Color>,
    /// In metres above the anchors.
    pub height: f32,
    /// Whether it is seen even where a wall or a hill is in the way.
    pub through_walls: bool,
}
