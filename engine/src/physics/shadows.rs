//! The cells in which an object collides: it casts a "shadow" in each one that it overlaps.

use super::cells::CellArray;
use crate::land::{IndoorCell, Landblock, Model};
use crate::space::{Aabb, CELL_SIZE, CELLS_PER_SIDE, CellId, EPSILON, Frame, Position, Sphere};
use glam::{IVec2, Vec2, Vec3Swizzles};

/// Retail looks at no more of an object's cylinders than this.
const MOST_CYLINDERS: usize = 10;
/// How many land cells a box may reach from its object, so that a damaged model cannot claim the world.
const FARTHEST_REACH: i32 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Caster {
    Static,
    Live,
}

/// The cells that an object overlaps. As in retail, shapes count at their unscaled size. `parts` are the frames of the
/// model's parts.
#[doc(alias = "calc_cross_cells")]
pub(super) fn cast(
    landblock: &Landblock,
    model: &Model,
    position: &Position,
    parts: &[Frame],
    caster: Caster,
) -> Vec<CellId> {
    let setup = &model.setup;
    let mut list = CellArray::default();
    if model.has_physics_tree() || setup.cyl_spheres.is_empty() && caster == Caster::Static {
        let boxes = model.parts().filter_map(|(index, mesh)| {
            Some(PartBox { frame: *parts.get(index)?, bounds: mesh.bounds, sphere: mesh.sorting_sphere()? })
        });
        find_bbox_cell_list(&mut list, landblock, position, &boxes.collect::<Vec<_>>());
    } else {
        let bases =
            setup.cyl_spheres.iter().take(MOST_CYLINDERS).map(|cylinder| Sphere::new(cylinder.origin, cylinder.radius));
        let spheres = bases.chain(setup.cyl_spheres.is_empty().then_some(setup.sorting_sphere));
        let spheres: Vec<_> =
            spheres.map(|sphere| Sphere::new(position.frame.to_global(sphere.origin), sphere.radius).into()).collect();
        list.find_cell_list(|id| (id == landblock.id()).then_some(landblock), position.cell, &spheres);
        if caster == Caster::Static
            && let Some(indoor_cell) = landblock.indoor_cell(position.cell)
        {
            list.keep_visible_from(indoor_cell);
        }
    }
    list.cells.into_vec()
}

struct PartBox {
    frame: Frame,
    bounds: Aabb,
    sphere: Sphere,
}

/// Where a part lies along the outward normal of a portal.
struct PortalOverlap {
    /// How far out of the indoor cell the part's sphere begins.
    near: f32,
    /// How far out it ends.
    far: f32,
    box_reaches: bool,
}

impl PartBox {
    fn within(&self, indoor_cell: &IndoorCell) -> Aabb {
        self.bounds.mapped(|corner| indoor_cell.frame.to_local(self.frame.to_global(corner)))
    }

    fn against(&self, indoor_cell: &IndoorCell, portal: usize) -> Option<PortalOverlap> {
        let plane = &indoor_cell.portals.get(portal)?.plane;
        let middle = plane.distance(indoor_cell.frame.to_local(self.frame.to_global(self.sphere.origin)));
        let reach = self.sphere.radius + EPSILON;
        let (_, box_far) = self.within(indoor_cell).span_along(plane);
        Some(PortalOverlap { near: middle - reach, far: middle + reach, box_reaches: box_far >= -2.0 * EPSILON })
    }
}

fn find_bbox_cell_list(list: &mut CellArray, landblock: &Landblock, position: &Position, parts: &[PartBox]) {
    list.add(position.cell);
    let mut next = 0;
    let mut has_land = false;
    while let Some(&cell) = list.cells.get(next) {
        next += 1;
        let mut is_outdoors = !cell.is_indoors();
        if let Some(indoor_cell) = landblock.indoor_cell(cell) {
            for (index, portal) in indoor_cell.portals.iter().enumerate() {
                let pokes_out = |part: &&PartBox| {
                    part.against(indoor_cell, index).is_some_and(|overlap| overlap.far >= 0.0 && overlap.box_reaches)
                };
                let mut poking = parts.iter().filter(pokes_out);
                match portal.leads_to.map(|other| landblock.indoor_cell(other)) {
                    None => is_outdoors |= poking.next().is_some(),
                    Some(Some(other)) if poking.any(|part| other.shape.touches_box(&part.within(other))) => {
                        list.add(other.id)
                    }
                    Some(_) => {}
                }
            }
        }
        if is_outdoors && !has_land {
            has_land = true;
            add_land_under(list, position, parts);
        }
        let Some(building) = landblock.building_index(cell).filter(|_| cell.landblock() == landblock.id()) else {
            continue;
        };
        for (portal, indoor_cell) in landblock.entrances(building) {
            let pokes_in = |part: &PartBox| {
                part.against(indoor_cell, portal).is_some_and(|overlap| overlap.near <= 0.0 && overlap.box_reaches)
            };
            if parts.iter().any(|part| pokes_in(part) && indoor_cell.shape.touches_box(&part.within(indoor_cell))) {
                list.add(indoor_cell.id);
            }
        }
    }
}

/// Adds the rectangle of land cells from the object's own to its parts' boxes. ACE measures from each part's origin.
fn add_land_under(list: &mut CellArray, position: &Position, parts: &[PartBox]) {
    let corners = parts.iter().flat_map(|part| part.bounds.corners().map(|corner| part.frame.to_global(corner)));
    let whole = Aabb::around(corners.chain([position.frame.origin]));
    let square = |point: Vec2| (point / CELL_SIZE).floor().as_ivec2();
    let own = square(position.frame.origin.xy());
    let [low, high] =
        [whole.min, whole.max].map(|corner| square(corner.xy()).clamp(own - FARTHEST_REACH, own + FARTHEST_REACH));
    let squares = (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| IVec2::new(x, y)));
    for cell in squares.filter_map(|square| CellId::at(position.cell.landblock().grid() * CELLS_PER_SIDE + square)) {
        list.add(cell);
    }
}
