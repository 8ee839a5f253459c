//! The records of a query's path through a BSP tree.

use super::{Cursor, PartId, Triple};
use crate::space::{CellId, Sphere};
use std::fmt::{self, Display, Formatter};

/// What happens at one node of a BSP tree.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Finding {
    /// This and the next two have the distance from the node's plane.
    Front(f32),
    Behind(f32),
    Straddles(f32),
    OutOfBounds,
    Leaf {
        is_solid: bool,
    },
}

/// Prose for people. A probe line has its own form.
impl Display for Finding {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Front(distance) => write!(f, "in front by {distance:.3}"),
            Self::Behind(distance) => write!(f, "behind by {:.3}", -distance),
            Self::Straddles(distance) => write!(f, "on both sides, at {distance:.3}"),
            Self::OutOfBounds => f.write_str("outside its sphere"),
            Self::Leaf { is_solid } => f.write_str(if *is_solid { "solid leaf" } else { "open leaf" }),
        }
    }
}

/// One node on a query's path: `[bsp-node]`.
#[derive(Debug, Clone, PartialEq)]
pub struct Visit {
    pub node: usize,
    pub depth: usize,
    pub finding: Finding,
    /// The ids of the node's polygons that the sphere touches.
    pub touched: Vec<u16>,
}

/// The whole path through a tree of the query that found a hit: `[bsp-query]`, and a `[bsp-node]` for each visit.
#[derive(Debug, Clone, PartialEq)]
pub struct TreePath {
    /// The object's part, or else the indoor cell, that owns the tree.
    pub owner: Result<PartId, CellId>,
    /// The sphere that was tested, in the tree's frame.
    pub sphere: Sphere,
    pub polygon: u16,
    pub visits: Vec<Visit>,
}

impl Display for TreePath {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let owner = self.owner.map_or_else(|cell| format!("cell={cell}"), |part| format!("obj={part}"));
        write!(f, "[bsp-query] {owner} center={:.4} r={:.4} ", Triple(self.sphere.origin), self.sphere.radius)?;
        write!(f, "polyId={} nodes={}", self.polygon, self.visits.len())?;
        for visit in &self.visits {
            write!(f, "\n{visit}")?;
        }
        Ok(())
    }
}

impl TreePath {
    /// Takes as many of its visits as the text has.
    pub(super) fn parse(cursor: &mut Cursor<'_>) -> Self {
        let owner = if cursor.take("cell=") {
            Err(CellId(cursor.id()))
        } else {
            Ok(PartId(cursor.field("obj=", Cursor::long_id)))
        };
        let sphere = Sphere::new(cursor.field("center=", Cursor::vector), cursor.field("r=", Cursor::number));
        let polygon = cursor.field("polyId=", Cursor::count) as u16;
        cursor.field("nodes=", Cursor::count);
        let visits = std::iter::from_fn(|| cursor.take("[bsp-node]").then(|| Visit::parse(cursor))).collect();
        Self { owner, sphere, polygon, visits }
    }
}

impl Visit {
    pub(super) fn parse(cursor: &mut Cursor<'_>) -> Self {
        let node = cursor.field("node=", Cursor::count);
        let depth = cursor.field("depth=", Cursor::count);
        let mut touched = Vec::new();
        let finding = if cursor.take("leaf") {
            let is_solid = cursor.field("solid=", Cursor::truth);
            cursor.field("touches=(", |_| ());
            while cursor.is_whole && !cursor.take(")") {
                cursor.take(",");
                touched.push(cursor.count() as u16);
            }
            Finding::Leaf { is_solid }
        } else {
            let sides =
                [None, Some(Finding::Front as fn(f32) -> Finding), Some(Finding::Behind), Some(Finding::Straddles)];
            match sides[cursor.field("side=", |cursor| cursor.choice(&["none", "front", "back", "both"]))] {
                Some(at_distance) => at_distance(cursor.field("dist=", Cursor::number)),
                None => Finding::OutOfBounds,
            }
        };
        Self { node, depth, finding, touched }
    }
}

impl Display for Visit {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "[bsp-node] node={} depth={} ", self.node, self.depth)?;
        match self.finding {
            Finding::Front(distance) => write!(f, "side=front dist={distance:.4}"),
            Finding::Behind(distance) => write!(f, "side=back dist={distance:.4}"),
            Finding::Straddles(distance) => write!(f, "side=both dist={distance:.4}"),
            Finding::OutOfBounds => f.write_str("side=none"),
            Finding::Leaf { is_solid } => {
                let touched: Vec<String> = self.touched.iter().map(u16::to_string).collect();
                write!(f, "leaf solid={is_solid} touches=({})", touched.join(","))
            }
        }
    }
}
