//! Encodes a frame's contents.

use super::attachments::Attachments;
use super::draw_list::LayerId;
use super::frame_buffer::{FrameBuffer, INSTANCES_AT};
use super::gather::Contents;
use crate::render::resources::Resources;
use crate::render::world::{TERRAIN_VERTICES, World};
use crate::render::{Extent, Scene};
use std::ops::Range;
use wgpu::util::DrawIndexedIndirectArgs;
use wgpu::{LoadOp, Operations, RenderPipeline, StoreOp};

/// All that one picture is drawn from.
pub(super) struct Frame<'a> {
    pub resources: &'a Resources,
    pub world: &'a World,
    pub scene: &'a Scene<'a>,
    pub contents: &'a Contents,
    pub buffer: &'a FrameBuffer,
    pub attachments: &'a Attachments,
}

/// A render pass that counts its calls.
struct Pass<'a, 'encoder> {
    frame: &'a Frame<'a>,
    pass: wgpu::RenderPass<'encoder>,
    calls: usize,
}

impl Pass<'_, '_> {
    /// `pipelines` has one for each stage that the layer may have.
    fn layer(&mut self, layer: LayerId, pipelines: &[RenderPipeline]) {
        let Frame { resources: Resources { gpu, store, .. }, contents, buffer, .. } = self.frame;
        let batches = contents.lists.batches(layer);
        if batches.is_empty() {
            return;
        }
        self.pass.set_vertex_buffer(0, store.vertices.slice(..));
        self.pass.set_vertex_buffer(1, buffer.buffer.slice(INSTANCES_AT as u64..));
        self.pass.set_index_buffer(store.indices.slice(..), wgpu::IndexFormat::Uint32);
        let mut stage = None;
        for batch in batches {
            let Some(page) = store.page(batch.page) else { continue };
            if stage.replace(batch.stage) != Some(batch.stage) {
                self.pass.set_pipeline(&pipelines[batch.stage as usize]);
            }
            self.pass.set_bind_group(1, &page.bindings, &[]);
            let draws = &contents.lists.draws[batch.draws.start as usize..batch.draws.end as usize];
            if gpu.abilities.can_multi_draw && draws.len() > 1 {
                let offset = u64::from(batch.draws.start) * size_of::<DrawIndexedIndirectArgs>() as u64;
                self.pass.multi_draw_indexed_indirect(&buffer.buffer, buffer.draws_at + offset, draws.len() as u32);
                self.calls += 1;
                continue;
            }
            for draw in draws {
                let instances = draw.first_instance..draw.first_instance + draw.instance_count;
                self.pass.draw_indexed(draw.first_index..draw.first_index + draw.index_count, 0, instances);
                self.calls += 1;
            }
        }
    }

    /// Draws vertices that are not those of a mesh.
    fn plain(
        &mut self,
        pipeline: &RenderPipeline,
        vertices: wgpu::BufferSlice<'_>,
        runs: impl IntoIterator<Item = Range<u32>>,
    ) {
        self.pass.set_pipeline(pipeline);
        self.pass.set_vertex_buffer(0, vertices);
        for run in runs {
            self.pass.draw(run, 0..1);
            self.calls += 1;
        }
    }

    fn terrain(&mut self) {
        let Frame { resources, world, contents, .. } = self.frame;
        let Some(ground) = world.ground.as_ref().filter(|ground| ground.bindings.is_some()) else { return };
        let rows = contents.terrain_slots.chunk_by(|a, b| a + 1 == *b);
        let vertices_of = |row: &[u32]| row[0] * TERRAIN_VERTICES..(row[0] + row.len() as u32) * TERRAIN_VERTICES;
        self.pass.set_bind_group(1, ground.bindings.as_ref(), &[]);
        self.plain(&resources.pipelines.terrain, ground.vertices.slice(..), rows.map(vertices_of));
    }

    /// From indoors, all that is beyond the exits is drawn first, and the rooms over it.
    fn paint(&mut self, size: [u32; 2]) {
        let Frame { resources: Resources { pipelines, .. }, scene, contents, buffer, .. } = self.frame;
        let visibility = &contents.visibility;
        let triangles = buffer.buffer.slice(buffer.triangles_at..);
        let cutouts = 0..visibility.terrain_cutouts.len() as u32;
        let far_triangle = cutouts.end..cutouts.end + 3;
        if let Some(rect) = visibility.outdoors {
            let [x, y, width, height] = rect.in_pixels(size);
            self.pass.set_scissor_rect(x, y, width, height);
            if scene.extent == Extent::World {
                self.plain(&pipelines.backdrop, triangles, Some(far_triangle.clone()));
            }
            self.layer(LayerId::Sky, &pipelines.meshes);
            if !contents.terrain_slots.is_empty() {
                self.terrain();
            }
            if !cutouts.is_empty() {
                self.plain(&pipelines.depth, triangles, Some(cutouts));
            }
        }
        self.layer(LayerId::Outer, &pipelines.meshes);
        self.layer(LayerId::Weather, &pipelines.meshes);
        self.pass.set_scissor_rect(0, 0, size[0], size[1]);
        if !visibility.exit_masks.is_empty() {
            let with_masks = far_triangle.start..far_triangle.end + visibility.exit_masks.len() as u32;
            self.plain(&pipelines.depth, triangles, Some(with_masks));
        }
        self.layer(LayerId::Inner, &pipelines.meshes);
        let lines = (scene.hideable_lines.len() + scene.lines.len()) as u32;
        if lines > 0 {
            self.plain(&pipelines.lines, buffer.buffer.slice(buffer.lines_at..), Some(0..lines * 2));
        }
    }
}

fn cleared_depth(view: &wgpu::TextureView, store: StoreOp) -> Option<wgpu::RenderPassDepthStencilAttachment<'_>> {
    let depth_ops = Some(Operations { load: LoadOp::Clear(0.0), store });
    Some(wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None })
}

impl Frame<'_> {
    /// Draws the shadow map, if the frame has shadows. Returns the number of calls.
    pub(super) fn encode_shadows(&self, encoder: &mut wgpu::CommandEncoder) -> usize {
        let map = self.contents.shadow.and(self.attachments.shadow_map.as_ref());
        let (Some(map), Some(casters)) = (map, &self.resources.pipelines.casters) else { return 0 };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("shadows"),
            depth_stencil_attachment: cleared_depth(map, StoreOp::Store),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.buffer.bindings, &[]);
        let mut pass = Pass { frame: self, pass, calls: 0 };
        pass.layer(LayerId::Shadow, casters);
        pass.calls
    }

    /// Returns the number of calls.
    pub(super) fn encode(&self, target: &wgpu::Texture, encoder: &mut wgpu::CommandEncoder) -> usize {
        let Attachments { depth, multisampled, overlays, .. } = self.attachments;
        let format = Some(self.resources.pipelines.format);
        let view = target.create_view(&wgpu::TextureViewDescriptor { format, ..Default::default() });
        let store = if multisampled.is_some() { StoreOp::Discard } else { StoreOp::Store };
        let [r, g, b, a] = self.scene.backdrop.map(|level| f64::from(level) / 255.0);
        let clear = if self.scene.extent == Extent::World { wgpu::Color::BLACK } else { wgpu::Color { r, g, b, a } };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("world"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: multisampled.as_ref().unwrap_or(&view),
                depth_slice: None,
                resolve_target: multisampled.as_ref().and(Some(&view)),
                ops: Operations { load: LoadOp::Clear(clear), store },
            })],
            depth_stencil_attachment: cleared_depth(depth, StoreOp::Discard),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.buffer.bindings, &[]);
        pass.set_bind_group(2, overlays.as_ref(), &[]);
        let mut pass = Pass { frame: self, pass, calls: 0 };
        pass.paint([target.width(), target.height()]);
        pass.calls
    }
}
