//! A window with panels, and looking at any record in it or in a picture.
//!
//! A [`Stage`] holds one [`Subject`] as some [`Choices`] dress and move it, at one moment of its timeline. It needs no
//! window: `datview render` gives its scene to a renderer. A [`Viewer`] is the panels around a stage, which `datview view`
//! and the client's developer tools both show. All of it takes [`Assets`](crate::land::Assets), and never a game.

mod actor;
mod canvas;
mod controls;
mod display;
mod figures;
mod flat;
mod gallery;
mod inspector;
mod names;
mod orbit;
mod overlays;
mod panels;
mod picking;
mod previews;
mod record_panel;
mod record_tree;
mod recovery;
mod screen;
mod stage;
mod subject;
mod textures;
pub mod theme;

pub use actor::motion_in;
pub use canvas::{Backdrop, Canvas};
pub use display::Display;
pub use figures::{Figure, FigureContent};
pub use flat::{flat_picture, middle_of_swatch, swatches};
pub use names::described_for_people;
pub use orbit::Orbit;
pub use overlays::{OverlayChoice, Overlays};
pub use panels::Viewer;
pub use picking::Pick;
pub use previews::Previewer;
pub use record_tree::{RecordTree, Row};
pub use recovery::{Health, Recovery};
pub use screen::Screen;
pub use stage::Stage;
pub use subject::{Choices, Dressed, MotionChoice, RecordKey, ScriptChoice, StageError, Subject};
pub use textures::{WHOLE_PICTURE, texture_of};
