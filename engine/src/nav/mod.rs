//! Ways through the land that the physics can walk, and players' route files.
//!
//! There is no map beside the physics: a way is found by trying moves with the walker's own body (`planning_world`,
//! `search`), so whatever blocks a player blocks the plan. A [`Walk`] follows one, and plans again when it must.

mod goal;
mod path;
mod planning_world;
mod route;
mod route_file;
mod search;
mod walk;

pub use goal::{Goal, Unreachable};
pub use path::Path;
#[cfg(feature = "script")]
pub(crate) use path::PathFinder;
pub use route::{JumpDirection, MapPoint, Node, Route, RouteKind, Task};
pub use route_file::RouteError;
#[cfg(feature = "script")]
pub(crate) use route_file::{DotNetReal, HEADER as ROUTE_HEADER};
pub use search::PlanningBudget;
pub use walk::{Steering, Walk};
