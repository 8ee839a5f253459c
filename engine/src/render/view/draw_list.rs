//! A frame's draws: solid ones grouped by their page, and those that are seen through in order from far to near.

use crate::render::instance::Instance;
use crate::render::resources::{PageNumber, Stage, Triangles};
use std::cmp::Reverse;
use std::ops::Range;
use wgpu::util::DrawIndexedIndirectArgs as Draw;

/// Beyond this many metres, things that are seen through are sorted only roughly, so that like ones are drawn together.
const EXACT_WITHIN: f32 = 16.0;

/// The layers of a frame, in the order that they are drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LayerId {
    /// What the sun sees.
    Shadow,
    Sky,
    /// The landscape, and the rooms that are seen from it.
    Outer,
    Weather,
    /// The rooms that an eye indoors sees without looking outdoors.
    Inner,
}

/// Draws that need the same things bound, and so can be made by one call.
pub(super) struct Batch {
    pub stage: Stage,
    pub page: PageNumber,
    /// In [`DrawLists::draws`].
    pub draws: Range<u32>,
}

struct BlendedDraw {
    depth: u32,
    triangles: Triangles,
    instances: Range<u32>,
}

/// Its lists keep their capacity from frame to frame.
#[derive(Default)]
struct Layer {
    /// For each solid stage, a list for each page.
    solid: [Vec<Vec<Draw>>; 2],
    blended: Vec<BlendedDraw>,
    batches: Vec<Batch>,
}

#[derive(Default)]
pub(super) struct DrawLists {
    pub instances: Vec<Instance>,
    /// Those of all layers, once they are finished.
    pub draws: Vec<Draw>,
    layers: [Layer; 5],
}

/// A float's bits sort as it does. Cutting off all but one of the mantissa's leaves two bands to each doubling.
fn depth(distance: f32) -> u32 {
    if distance < EXACT_WITHIN { distance.max(0.0).to_bits() } else { distance.to_bits() | 0x003F_FFFF }
}

/// Adds a draw, or lengthens the last one after `from` if this goes on from it.
#[inline(always)]
fn append(draws: &mut Vec<Draw>, from: usize, triangles: &Triangles, instances: Range<u32>) {
    let instance_count = instances.end - instances.start;
    match draws[from..].last_mut() {
        Some(last)
            if last.first_index == triangles.first_index
                && last.first_instance + last.instance_count == instances.start =>
        {
            last.instance_count += instance_count;
        }
        _ => draws.push(Draw {
            index_count: triangles.index_count,
            instance_count,
            first_index: triangles.first_index,
            base_vertex: 0,
            first_instance: instances.start,
        }),
    }
}

impl DrawLists {
    pub(super) fn clear(&mut self) {
        self.instances.clear();
        self.draws.clear();
        for layer in &mut self.layers {
            layer.batches.clear();
        }
    }

    /// Adds an instance, and returns its place.
    #[inline(always)]
    pub(super) fn place(&mut self, instance: Instance) -> Range<u32> {
        self.instances.push(instance);
        self.instances.len() as u32 - 1..self.instances.len() as u32
    }

    /// The triangles' stage must be a solid one.
    #[inline(always)]
    pub(super) fn add_solid(&mut self, layer: LayerId, triangles: &Triangles, instances: Range<u32>) {
        let by_page = &mut self.layers[layer as usize].solid[usize::from(triangles.stage == Stage::Cutout)];
        let page = usize::from(triangles.page.0);
        if by_page.len() <= page {
            by_page.resize_with(page + 1, Vec::new);
        }
        append(&mut by_page[page], 0, triangles, instances);
    }

    /// Solid triangles are blended too, as those of something that fades are.
    #[inline]
    pub(super) fn add_blended(&mut self, layer: LayerId, triangles: &Triangles, instances: Range<u32>, distance: f32) {
        let triangles = Triangles { stage: triangles.stage.max(Stage::Blended), ..*triangles };
        self.layers[layer as usize].blended.push(BlendedDraw { depth: depth(distance), triangles, instances });
    }

    /// Puts all draws in their order, and makes batches of them.
    pub(super) fn finish(&mut self) {
        for (index, layer) in self.layers.iter_mut().enumerate() {
            for (stage, by_page) in [Stage::Opaque, Stage::Cutout].into_iter().zip(&mut layer.solid) {
                // The sun does not look at the pictures of what is opaque, so all of that is one batch.
                let is_one_batch = index == LayerId::Shadow as usize && stage == Stage::Opaque;
                for (page, draws) in (0..).zip(by_page).filter(|(_, draws)| !draws.is_empty()) {
                    let start = self.draws.len() as u32;
                    self.draws.append(draws);
                    let draws = start..self.draws.len() as u32;
                    match layer.batches.last_mut().filter(|_| is_one_batch) {
                        Some(last) => last.draws.end = draws.end,
                        None => layer.batches.push(Batch { stage, page: PageNumber(page), draws }),
                    }
                }
            }
            layer.blended.sort_unstable_by_key(|draw| {
                let is_rough = f32::from_bits(draw.depth) >= EXACT_WITHIN;
                (
                    Reverse(draw.depth),
                    is_rough.then_some((draw.triangles.stage, draw.triangles.page)),
                    draw.instances.start,
                )
            });
            for run in layer
                .blended
                .chunk_by(|a, b| (a.triangles.stage, a.triangles.page) == (b.triangles.stage, b.triangles.page))
            {
                let start = self.draws.len();
                for draw in run {
                    append(&mut self.draws, start, &draw.triangles, draw.instances.clone());
                }
                let Triangles { stage, page, .. } = run[0].triangles;
                layer.batches.push(Batch { stage, page, draws: start as u32..self.draws.len() as u32 });
            }
            layer.blended.clear();
        }
    }

    pub(super) fn batches(&self, layer: LayerId) -> &[Batch] {
        &self.layers[layer as usize].batches
    }
}
