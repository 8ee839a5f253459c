//! A landblock's ground: 8 by 8 cells of two triangles each, with their water and roads.

use crate::dat::records::{LandBlock, Region, TerrainWord};
use crate::space::{CELL_SIZE, CELLS_PER_SIDE, CellId, LandblockId, Plane};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

const VERTICES_PER_SIDE: i32 = CELLS_PER_SIDE + 1;
const VERTEX_COUNT: usize = (VERTICES_PER_SIDE * VERTICES_PER_SIDE) as usize;
pub(super) const CELL_COUNT: usize = (CELLS_PER_SIDE * CELLS_PER_SIDE) as usize;
/// How far a road reaches from the line between its vertices.
const ROAD_REACH: f32 = 5.0;
/// A cell's corners, in the order that roads and texture blending number them.
pub(super) const CORNERS: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y];

/// Which way a cell is cut into triangles.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Diagonal {
    SouthWestToNorthEast,
    SouthEastToNorthWest,
}

impl Diagonal {
    /// The cut of a cell, given its column and row across the whole world.
    pub fn of(cell: IVec2) -> Self {
        let [x, y] = cell.as_uvec2().to_array().map(std::num::Wrapping);
        let by = std::num::Wrapping::<u32>;
        let hash = x * y * by(0x0CCA_C033) - x * by(0x421B_E3BD) + y * by(0x6C1A_C587) - by(0x519B_8F25);
        if hash.0 >> 31 == 1 { Self::SouthWestToNorthEast } else { Self::SouthEastToNorthWest }
    }

    /// The corners of both triangles, counter-clockwise from above. The first has the south edge.
    pub fn triangles(self) -> [[IVec2; 3]; 2] {
        let [south_west, south_east, north_east, north_west] = CORNERS;
        match self {
            Self::SouthWestToNorthEast => [[south_west, south_east, north_east], [south_west, north_east, north_west]],
            Self::SouthEastToNorthWest => [[south_west, south_east, north_west], [north_east, north_west, south_east]],
        }
    }
}

/// How much of a cell or a landblock is under water.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[doc(alias = "WaterType")]
pub enum Water {
    Dry,
    Partly,
    Wholly,
}

impl Water {
    fn of(words: &[TerrainWord]) -> Self {
        match words.iter().filter(|word| word.is_water()).count() {
            0 => Self::Dry,
            wet if wet == words.len() => Self::Wholly,
            _ => Self::Partly,
        }
    }
}

#[derive(Debug, Clone, Copy)]
struct Square {
    /// Its south-west corner, in the frame of the landblock.
    corner: Vec2,
    planes: [Plane; 2],
    diagonal: Diagonal,
    water: Water,
}

/// The ground under a point.
#[derive(Debug, Clone, Copy)]
pub struct Ground {
    pub plane: Plane,
    pub water: Water,
    /// How far a mover sinks in.
    pub depth: f32,
}

/// The heights, types and collision planes of one landblock's ground.
#[doc(alias = "LandblockStruct")]
pub struct Terrain {
    pub id: LandblockId,
    pub water: Water,
    pub(super) has_objects: bool,
    heights: [f32; VERTEX_COUNT],
    words: [TerrainWord; VERTEX_COUNT],
    squares: [Square; CELL_COUNT],
}

/// The column and row of every vertex of a landblock, in stored order.
pub(super) fn all_vertices() -> impl Iterator<Item = IVec2> {
    (0..VERTEX_COUNT as i32).map(|index| IVec2::new(index / VERTICES_PER_SIDE, index % VERTICES_PER_SIDE))
}

fn square_index(square: IVec2) -> usize {
    (square.x * CELLS_PER_SIDE + square.y) as usize
}

fn vertex_index(vertex: IVec2) -> usize {
    (vertex.x * VERTICES_PER_SIDE + vertex.y) as usize
}

/// The cell that holds a point, or the nearest one.
fn square_at(point: Vec3) -> IVec2 {
    (point.xy() / CELL_SIZE).as_ivec2().clamp(IVec2::ZERO, IVec2::splat(CELLS_PER_SIDE - 1))
}

impl Terrain {
    pub(crate) fn new(id: LandblockId, record: &LandBlock, region: Option<&Region>) -> Self {
        let height = |step: u8| {
            region.map_or(f32::from(step) * 2.0, |region| region.land_defs.land_height_table[usize::from(step)])
        };
        let heights = record.height.map(height);
        let squares = std::array::from_fn(|index| {
            let square = IVec2::new(index as i32 / CELLS_PER_SIDE, index as i32 % CELLS_PER_SIDE);
            let corner =
                |step: IVec2| ((square + step).as_vec2() * CELL_SIZE).extend(heights[vertex_index(square + step)]);
            let diagonal = Diagonal::of(id.grid() * CELLS_PER_SIDE + square);
            Square {
                corner: square.as_vec2() * CELL_SIZE,
                planes: diagonal.triangles().map(|triangle| Plane::of_polygon(&triangle.map(corner))),
                diagonal,
                water: Water::of(&CORNERS.map(|step| record.terrain[vertex_index(square + step)])),
            }
        });
        let water = Water::of(&record.terrain);
        Self { id, water, has_objects: record.has_objects, heights, words: record.terrain, squares }
    }

    /// Where a vertex is in the landblock's frame. Its column and row run from 0 to 8.
    pub fn vertex(&self, vertex: IVec2) -> Vec3 {
        (vertex.as_vec2() * CELL_SIZE).extend(self.heights[vertex_index(vertex)])
    }

    pub(super) fn is_level(&self) -> bool {
        self.heights.iter().all(|height| *height == self.heights[0])
    }

    /// The terrain type, road and scenery of a vertex.
    pub fn word(&self, vertex: IVec2) -> TerrainWord {
        self.words[vertex_index(vertex)]
    }

    pub fn diagonal(&self, square: IVec2) -> Diagonal {
        self.squares[square_index(square)].diagonal
    }

    #[inline(always)]
    fn square_of(&self, cell: CellId) -> &Square {
        &self.squares[usize::from(cell.index()).wrapping_sub(1) % CELL_COUNT]
    }

    /// How far a point is inside the nearest edge of a land cell. It is negative outside the cell.
    #[inline(always)]
    pub(crate) fn inset(&self, cell: CellId, point: Vec2) -> f32 {
        let within = point - self.square_of(cell).corner;
        within.min(CELL_SIZE - within).min_element()
    }

    /// The ground of one cell under a point, if the point is over that cell or its edge.
    #[inline(always)]
    pub(crate) fn ground_in(&self, cell: CellId, point: Vec2) -> Option<Ground> {
        if self.inset(cell, point) >= 0.0 { Some(self.ground(self.square_of(cell), point)) } else { None }
    }

    /// The ground under a point. Beyond the landblock, that of the nearest cell is carried on.
    pub fn ground_at(&self, point: Vec3) -> Ground {
        self.ground(&self.squares[square_index(square_at(point))], point.xy())
    }

    pub fn height_at(&self, point: Vec3) -> f32 {
        self.ground_at(point).plane.height_at(point)
    }

    #[inline(always)]
    fn ground(&self, Square { corner, planes, diagonal, water }: &Square, point: Vec2) -> Ground {
        let within = point - corner;
        let is_north = match diagonal {
            Diagonal::SouthWestToNorthEast => within.y > within.x,
            Diagonal::SouthEastToNorthWest => within.x + within.y > CELL_SIZE,
        };
        let depth = match water {
            Water::Dry => 0.0,
            Water::Wholly => 0.9,
            Water::Partly => {
                let square = (corner / CELL_SIZE).as_ivec2();
                let nearest = square + IVec2::from((within % CELL_SIZE).cmpge(Vec2::splat(CELL_SIZE / 2.0)));
                if self.word(nearest).is_water() { 0.45 } else { 0.1 }
            }
        };
        Ground { plane: planes[usize::from(is_north)], water: *water, depth }
    }

    pub fn is_on_road(&self, point: Vec3) -> bool {
        let square = square_at(point);
        let Vec2 { x, y } = point.xy() - square.as_vec2() * CELL_SIZE;
        let is_road = CORNERS.map(|step| self.word(square + step).road() != 0);
        // Side n runs from corner n to the next.
        let to_side = [y, CELL_SIZE - x, CELL_SIZE - y, x];
        let distance = match is_road {
            [true, true, true, true] => 0.0,
            [true, false, true, false] => (x - y).abs(),
            [false, true, false, true] => (x + y - CELL_SIZE).abs(),
            _ => (0..4).filter(|corner| is_road[*corner]).fold(f32::INFINITY, |nearest, corner| {
                let to_corner = to_side[corner] + to_side[(corner + 3) % 4];
                nearest.min(if is_road[(corner + 1) % 4] { to_side[corner] } else { to_corner })
            }),
        };
        distance < ROAD_REACH
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn diagonals_match_the_published_examples() {
        let of = |x, y| Diagonal::of(IVec2::new(x, y));
        assert_eq!([of(0, 0), of(1352, 1440)], [Diagonal::SouthWestToNorthEast; 2]);
        assert_eq!([of(1, 0), of(1353, 1440)], [Diagonal::SouthEastToNorthWest; 2]);
    }
}
