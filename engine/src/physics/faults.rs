//! Mistakes that other clients have made with buildings, which tests plant to see that logscope names them.
//!
//! They are made when a landblock is built, so a sweep has no branch for them. No program switches one on.

use super::obstacle::{Obstacle, Shapes};
use crate::space::{Cylinder, Frame};
use glam::Vec3;

/// A way of getting every building's collision wrong.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum BuildingFault {
    /// A cylinder as wide as the drawn model stands in for its tree: logscope's verdict X.
    VisualBounds,
    /// Every part collides, and not only the first: verdict Y.
    EveryPart,
    /// Its tree is queried in a frame that is off by this much: verdict Z.
    Displaced(Frame),
}

impl BuildingFault {
    pub(super) fn apply(self, shell: &mut Obstacle) {
        let frame = shell.position.frame;
        match self {
            Self::VisualBounds => {
                let Some((_, mesh)) = shell.model.parts().next() else { return };
                let size = mesh.bounds.max - mesh.bounds.min;
                let origin = frame.origin + Vec3::Z * mesh.bounds.min.z;
                let cylinder = Cylinder { origin, radius: size.x.max(size.y) / 2.0, height: size.z };
                shell.shapes = Shapes::Cylinders(vec![cylinder]);
            }
            Self::EveryPart => shell.shapes = Shapes::of(&shell.model, &frame, 1.0, shell.model.static_pose()),
            Self::Displaced(error) => {
                shell.shapes = Shapes::of(&shell.model, &frame.then(&error), 1.0, &[]);
                if let Shapes::Trees(parts) = &mut shell.shapes {
                    parts.retain(|part| part.index == 0);
                }
            }
        }
        shell.bounds = shell.shapes.bounds();
    }
}
