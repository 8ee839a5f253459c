//! Places in the one vertex buffer and the one index buffer that all meshes share.

use super::upload::{Outbox, Upload};
use crate::land::{DrawnVertex, Section};
use crate::space::Sphere;
use range_alloc::RangeAllocator;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

struct FreePlaces {
    vertices: RangeAllocator<u32>,
    indices: RangeAllocator<u32>,
}

/// The triangles of a mesh that share one surface.
pub(super) struct PlacedSection {
    /// An index into the mesh's surfaces.
    pub surface: usize,
    /// In the shared buffer.
    pub indices: Range<u32>,
    pub is_tiled: bool,
    pub bounds: Sphere,
}

/// A mesh's triangles, whatever they are painted with. Their places are free again when this is dropped.
pub(super) struct Geometry {
    pub sections: Vec<PlacedSection>,
    vertices: Range<u32>,
    indices: Range<u32>,
    free: Arc<Mutex<FreePlaces>>,
}

impl Drop for Geometry {
    fn drop(&mut self) {
        let mut free = self.free.lock().unwrap_or_else(PoisonError::into_inner);
        free.vertices.free_range(self.vertices.clone());
        free.indices.free_range(self.indices.clone());
    }
}

pub(super) struct GeometryPool {
    free: Arc<Mutex<FreePlaces>>,
    outbox: Outbox,
}

impl GeometryPool {
    /// `most_bytes` is the size of the device's largest buffer. The buffers grow only as far as they are used.
    pub(super) fn new(most_bytes: u64, outbox: Outbox) -> Self {
        let all = |size: usize| RangeAllocator::new(0..u32::try_from(most_bytes / size as u64).unwrap_or(u32::MAX));
        let free = FreePlaces { vertices: all(size_of::<DrawnVertex>()), indices: all(size_of::<u32>()) };
        Self { free: Arc::new(Mutex::new(free)), outbox }
    }

    /// Places for so many vertices and indices.
    fn allocate(&self, vertices: u32, indices: u32) -> Option<[Range<u32>; 2]> {
        let mut free = self.free.lock().unwrap_or_else(PoisonError::into_inner);
        let vertices = free.vertices.allocate_range(vertices).ok()?;
        let Ok(indices) = free.indices.allocate_range(indices) else {
            free.vertices.free_range(vertices);
            return None;
        };
        Some([vertices, indices])
    }

    /// `None` if there are no sections, or no room.
    pub(super) fn store(&self, sections: &[Section]) -> Option<Geometry> {
        if sections.is_empty() {
            return None;
        }
        let vertex_count: usize = sections.iter().map(|section| section.vertices.len()).sum();
        let index_count: usize = sections.iter().map(|section| section.indices.len()).sum();
        let [vertex_places, index_places] = self.allocate(vertex_count as u32, index_count as u32)?;
        let mut vertices = Vec::with_capacity(vertex_count);
        let mut indices = Vec::with_capacity(index_count);
        let mut placed = Vec::with_capacity(sections.len());
        for section in sections {
            // OpenGL ES 3.0 has no base vertex, so indices count from the start of the buffer.
            let first_vertex = vertex_places.start + vertices.len() as u32;
            let first_index = index_places.start + indices.len() as u32;
            vertices.extend_from_slice(&section.vertices);
            indices.extend(section.indices.iter().map(|index| index + first_vertex));
            placed.push(PlacedSection {
                surface: section.surface,
                indices: first_index..first_index + section.indices.len() as u32,
                is_tiled: section.is_tiled,
                bounds: Sphere::around(section.vertices.iter().map(|vertex| vertex.position)),
            });
        }
        let first_vertex = vertex_places.start;
        let first_index = index_places.start;
        self.outbox.upload(Upload::Geometry { first_vertex, vertices, first_index, indices });
        Some(Geometry { sections: placed, vertices: vertex_places, indices: index_places, free: self.free.clone() })
    }
}
