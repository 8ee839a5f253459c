//! What the dats say of a hit.

use acdream_engine::dat::DataId;
use acdream_engine::space::CellId;
use glam::Vec3;
use serde::Serialize;

/// The radii that the dats give the part that was hit, and whether the log's agree.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ModelCheck {
    pub model: DataId,
    /// `None` if the part has no physics tree.
    pub physics_radius: Option<f32>,
    pub visual_radius: f32,
    pub agrees: bool,
}

/// Whether the polygon that was hit lies in a door opening.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct DoorCheck {
    /// The cell of the opening that is nearest to the mover.
    pub cell: CellId,
    /// From the mover to the opening's sill.
    pub metres_away: f32,
    pub is_in_opening: bool,
}

/// Where our own physics ends the log's step.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Rerun {
    pub line: u64,
    pub cell: CellId,
    pub position: Vec3,
    /// From where the log's step ended.
    pub metres_apart: f32,
    pub agrees: bool,
    /// What our step met, in words.
    pub met: Option<String>,
}

/// What the dats say of a hit. Each part is `None` if the log or the dats lack what it takes.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Examination {
    pub model: Option<ModelCheck>,
    pub door: Option<DoorCheck>,
    pub rerun: Option<Rerun>,
}
