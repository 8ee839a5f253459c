//! Polygons as triangles, for the renderer and for export.

use crate::dat::records::{Polygon, Sides, VertexArray};
use crate::wire::Table;
use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// A vertex as the GPU takes it.
#[derive(Debug, Clone, Copy, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct DrawnVertex {
    pub position: Vec3,
    /// Zero where the dats have it so. No light from any one direction falls there.
    pub normal: Vec3,
    pub uv: Vec2,
}

/// The triangles that share one surface. They are counter-clockwise from the side that shows.
#[derive(Default)]
pub struct Section {
    /// An index into the owner's surfaces.
    pub surface: usize,
    pub vertices: Vec<DrawnVertex>,
    pub indices: Vec<u32>,
    /// Whether its texture repeats, as it does if any polygon with this surface on its front has a stippling bit.
    pub is_tiled: bool,
    /// The index of each vertex that has been added, by its id, UV slot and side.
    pub(crate) known: FxHashMap<(u16, u8, bool), u32>,
}

impl Section {
    /// A polygon with no UV indices is still drawn, with each vertex's first UV.
    fn add(&mut self, array: &VertexArray, polygon: &Polygon, uv_slots: Option<&[u8]>, is_back: bool) -> Option<()> {
        let stored: Vec<_> = polygon
            .vertex_ids
            .iter()
            .map(|id| array.get(*id).filter(|vertex| vertex.origin.is_finite()))
            .collect::<Option<_>>()?;
        let corners = stored.iter().zip(&polygon.vertex_ids).enumerate().map(|(corner, (vertex, id))| {
            let slot = uv_slots.and_then(|slots| slots.get(corner)).copied().unwrap_or(0);
            *self.known.entry((*id, slot, is_back)).or_insert_with(|| {
                let uv = vertex.uvs.get(usize::from(slot)).map(|uv| Vec2::new(uv.u, uv.v)).filter(|uv| uv.is_finite());
                let normal = vertex.normal.normalize_or_zero() * if is_back { -1.0 } else { 1.0 };
                self.vertices.push(DrawnVertex { position: vertex.origin, normal, uv: uv.unwrap_or_default() });
                self.vertices.len() as u32 - 1
            })
        });
        let corners: Vec<u32> = corners.collect();
        for pair in corners.get(1..)?.windows(2) {
            let triangle = if is_back { [corners[0], pair[1], pair[0]] } else { [corners[0], pair[0], pair[1]] };
            self.indices.extend(triangle);
        }
        Some(())
    }
}

/// Splits polygons into triangles, with a section for each surface, in order. Polygons that name a missing vertex, or
/// no surface, are left out.
pub fn triangulate(array: &VertexArray, polygons: &Table<u16, Polygon>) -> Vec<Section> {
    let mut sections = BTreeMap::new();
    for polygon in polygons.values() {
        let front = (polygon.pos_surface, polygon.pos_uv_indices.as_deref());
        let back = match polygon.sides_type {
            Sides::Mirrored => Some(front),
            Sides::Distinct => Some((polygon.neg_surface, polygon.neg_uv_indices.as_deref())),
            _ => None,
        };
        let mut add_side = |(surface, uv_slots), is_back: bool| {
            if let Ok(surface) = usize::try_from(surface) {
                let section = sections.entry(surface).or_insert_with(|| Section { surface, ..Section::default() });
                section.is_tiled |= !is_back && !polygon.stippling.is_empty();
                section.add(array, polygon, uv_slots, is_back);
            }
        };
        add_side(front, false);
        if let Some(back) = back {
            add_side(back, true);
        }
    }
    sections.into_values().filter(|section| !section.indices.is_empty()).collect()
}
