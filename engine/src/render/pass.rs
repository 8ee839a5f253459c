//! Encodes a frame's contents.

use super::draw_list::{Batch, Layer};
use super::gather::LayerId;
use super::instance::Instance;
use super::parts::DrawRange;
use super::pipelines::{DEPTH_FORMAT, Globals, LineEnd, Pipelines, bind};
use super::{Extent, Renderer, Scene, terrain, textures};
use crate::land::Blend;
use crate::space::BLOCK_SIZE;
use glam::{Vec3, Vec4};
use std::ops::Range;
use wgpu::BufferUsages;

const BACKDROP: wgpu::Color = wgpu::Color { r: 0.2, g: 0.22, b: 0.26, a: 1.0 };
/// Covers the screen at the greatest depth.
const FAR_TRIANGLE: [Vec4; 3] =
    [Vec4::new(-1.0, -1.0, 0.0, 1.0), Vec4::new(3.0, -1.0, 0.0, 1.0), Vec4::new(-1.0, 3.0, 0.0, 1.0)];

/// The attachments that go with a target of one size.
pub(super) struct Targets {
    size: wgpu::Extent3d,
    depth: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
}

pub(super) struct Buffers {
    globals: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    /// The instances, then the terrain's cut-outs, the far triangle and the exits' masks.
    vertices: wgpu::Buffer,
}

impl Buffers {
    pub(super) fn new(device: &wgpu::Device, pipelines: &Pipelines) -> Self {
        let globals = textures::writable(device, BufferUsages::UNIFORM, size_of::<Globals>());
        let bindings = bind(device, &pipelines.globals_layout, &[(0, globals.as_entire_binding())]);
        Self { globals, bindings, vertices: textures::writable(device, BufferUsages::VERTEX, size_of::<Instance>()) }
    }
}

/// A render pass that sets only what has changed, and counts its calls.
struct DrawPass<'a, 'pass> {
    pass: wgpu::RenderPass<'pass>,
    pipelines: &'a Pipelines,
    vertices: &'a wgpu::Buffer,
    batch: Option<&'a Batch>,
    calls: usize,
}

impl<'a> DrawPass<'a, '_> {
    fn draw_range(&mut self, batch: &'a Batch, range: &DrawRange, blend: Blend, instances: Range<u32>) {
        match self.batch.replace(batch) {
            Some(last) if std::ptr::eq(last, batch) => {}
            last => {
                if last.is_none() {
                    self.pass.set_vertex_buffer(1, self.vertices.slice(..));
                }
                self.pass.set_vertex_buffer(0, batch.shape.vertices.slice(..));
                self.pass.set_index_buffer(batch.shape.indices.slice(..), wgpu::IndexFormat::Uint32);
            }
        }
        self.pass.set_pipeline(self.pipelines.mesh(blend));
        self.pass.set_bind_group(1, &range.page.bindings[usize::from(range.is_tiled || batch.is_scrolling)], &[]);
        self.pass.draw_indexed(range.indices.clone(), 0, instances);
        self.calls += 1;
    }

    fn layer(&mut self, layer: &'a Layer) {
        for blend in [Blend::Opaque, Blend::Cutout] {
            for batch in layer.batches.iter().filter(|batch| !batch.instances.is_empty()) {
                let ranges = batch.shape.ranges.iter().filter(|range| range.blend == blend);
                for range in ranges {
                    self.draw_range(batch, range, blend, batch.instances.clone());
                }
            }
        }
        for run in &layer.runs {
            let batch = &layer.batches[run.batch];
            for range in batch.shape.ranges.iter().filter(|range| range.blend.is_see_through() || run.is_fading) {
                self.draw_range(batch, range, range.blend.max(Blend::Alpha), run.instances.clone());
            }
        }
    }

    /// Draws vertices that are not instances of a shape.
    fn plain(
        &mut self,
        pipeline: &wgpu::RenderPipeline,
        buffer: wgpu::BufferSlice<'_>,
        runs: impl IntoIterator<Item = Range<u32>>,
    ) {
        self.batch = None;
        self.pass.set_pipeline(pipeline);
        self.pass.set_vertex_buffer(0, buffer);
        for run in runs.into_iter().filter(|run| !run.is_empty()) {
            self.pass.draw(run, 0..1);
            self.calls += 1;
        }
    }
}

impl Renderer {
    fn write_globals(&self, scene: &Scene<'_>, target: &wgpu::Texture) {
        let view_projection = scene.camera.view_projection(target.width() as f32 / target.height() as f32);
        let mut light = scene.effect_system.map(|effect_system| effect_system.sky().daylight).unwrap_or_default();
        let is_preview = scene.extent != Extent::World;
        // The fog must be complete where the terrain ends.
        let mut reach = light.fog[1].max(1.0).min(self.quality.radii.far.max(1) as f32 * BLOCK_SIZE);
        if is_preview {
            let from_eye = (scene.camera.eye - scene.camera.target).normalize_or(Vec3::Z);
            light.to_sun = (from_eye + Vec3::new(-0.3, 0.0, 0.5)).normalize() * 0.9;
            reach = 1e9;
        }
        let globals = Globals {
            view_projection,
            clip_to_world: view_projection.inverse(),
            eye: scene.camera.eye.extend(f32::from(is_preview)),
            home: scene.camera.cell.landblock().grid().as_vec2().extend(0.0).extend(0.0),
            to_sun: light.to_sun.extend(0.0),
            ground_ambient: light.ground_ambient.extend(0.0),
            sun_color: light.sun_color.extend(0.0),
            ambient: light.ambient.extend(reach * (light.fog[0] / light.fog[1].max(1.0)).clamp(0.0, 0.9)),
            fog: (light.fog_color * f32::from(!self.streamer.is_sealed(scene.camera.cell))).extend(reach),
            lights: self.contents.lights.packed(),
        };
        self.gpu.queue.write_buffer(&self.buffers.globals, 0, bytemuck::bytes_of(&globals));
    }

    /// Fills the frame's buffer, and returns where the triangles begin in it.
    fn write_vertices(&mut self) -> u64 {
        let contents = &self.contents;
        let visibility = &self.contents.visibility;
        let triangles = [visibility.terrain_cutouts.as_slice(), &FAR_TRIANGLE, &visibility.exit_masks]
            .map(bytemuck::cast_slice::<_, u8>);
        let instance_bytes = contents.instances as usize * size_of::<Instance>();
        let size = instance_bytes + triangles.iter().map(|bytes| bytes.len()).sum::<usize>();
        if self.buffers.vertices.size() < size as u64 {
            self.buffers.vertices =
                textures::writable(&self.gpu.device, BufferUsages::VERTEX, size.next_power_of_two());
        }
        let staging = wgpu::BufferSize::new(size as u64)
            .and_then(|size| self.gpu.queue.write_buffer_with(&self.buffers.vertices, 0, size));
        if let Some(mut staging) = staging {
            let instances = contents.layers.iter().flat_map(Layer::instances).map(bytemuck::cast_slice::<_, u8>);
            let mut offset = 0;
            for bytes in instances.chain(triangles) {
                staging.slice(offset..offset + bytes.len()).copy_from_slice(bytes);
                offset += bytes.len();
            }
        }
        instance_bytes as u64
    }

    fn targets_for(&mut self, target: &wgpu::Texture) -> Targets {
        self.targets.take().filter(|targets| targets.size == target.size()).unwrap_or_else(|| {
            let attachment = |format| {
                let plain = textures::describe(
                    [target.width(), target.height()],
                    format,
                    wgpu::TextureUsages::RENDER_ATTACHMENT,
                );
                let descriptor = wgpu::TextureDescriptor { sample_count: self.quality.samples, ..plain };
                self.gpu.device.create_texture(&descriptor).create_view(&Default::default())
            };
            let multisampled = (self.quality.samples > 1).then(|| attachment(self.pipelines.format));
            Targets { size: target.size(), depth: attachment(DEPTH_FORMAT), multisampled }
        })
    }

    pub(super) fn encode(&mut self, scene: &Scene<'_>, target: &wgpu::Texture, encoder: &mut wgpu::CommandEncoder) {
        self.write_globals(scene, target);
        let triangles_at = self.write_vertices();
        let targets = self.targets_for(target);
        let view = target
            .create_view(&wgpu::TextureViewDescriptor { format: Some(self.pipelines.format), ..Default::default() });
        let store = if targets.multisampled.is_some() { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
        let clear = if scene.extent == Extent::World { wgpu::Color::BLACK } else { BACKDROP };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("world"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: targets.multisampled.as_ref().unwrap_or(&view),
                depth_slice: None,
                resolve_target: targets.multisampled.as_ref().and(Some(&view)),
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(clear), store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &targets.depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Discard }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.buffers.bindings, &[]);
        let mut draw_pass =
            DrawPass { pass, pipelines: &self.pipelines, vertices: &self.buffers.vertices, batch: None, calls: 0 };
        self.paint(&mut draw_pass, scene, [target.width(), target.height()], triangles_at);
        self.contents.counts.draw_calls = { draw_pass }.calls;
        self.targets = Some(targets);
    }

    fn paint<'a>(&'a self, draw_pass: &mut DrawPass<'a, '_>, scene: &Scene<'_>, size: [u32; 2], triangles_at: u64) {
        let visibility = &self.contents.visibility;
        let triangles = self.buffers.vertices.slice(triangles_at..);
        let layer = |layer_id: LayerId| &self.contents.layers[layer_id as usize];
        let terrain_cutouts = visibility.terrain_cutouts.len() as u32;
        if let Some(rect) = visibility.outdoors {
            let [x, y, width, height] = rect.in_pixels(size);
            draw_pass.pass.set_scissor_rect(x, y, width, height);
            if scene.extent == Extent::World {
                draw_pass.plain(&self.pipelines.backdrop, triangles, Some(terrain_cutouts..terrain_cutouts + 3));
            }
            draw_pass.layer(layer(LayerId::Sky));
            if let Some((vertices, textures)) = &self.streamer.terrain.stored {
                let runs = self.contents.terrain_slots.chunk_by(|a, b| a + 1 == *b);
                draw_pass.pass.set_bind_group(1, textures, &[]);
                let vertices_of =
                    |run: &[u32]| run[0] * terrain::VERTICES..(run[0] + run.len() as u32) * terrain::VERTICES;
                draw_pass.plain(&self.pipelines.terrain, vertices.slice(..), runs.map(vertices_of));
            }
            draw_pass.plain(&self.pipelines.depth, triangles, Some(0..terrain_cutouts));
        }
        draw_pass.layer(layer(LayerId::Outer));
        draw_pass.layer(layer(LayerId::Weather));
        draw_pass.pass.set_scissor_rect(0, 0, size[0], size[1]);
        if !visibility.exit_masks.is_empty() {
            draw_pass.plain(
                &self.pipelines.depth,
                triangles,
                Some(terrain_cutouts..terrain_cutouts + 3 + visibility.exit_masks.len() as u32),
            );
        }
        draw_pass.layer(layer(LayerId::Inner));
        if !scene.lines.is_empty() {
            let ends =
                scene.lines.iter().flat_map(|line| line.ends.map(|position| LineEnd { position, color: line.color }));
            let buffer = textures::buffer(&self.gpu, BufferUsages::VERTEX, &ends.collect::<Vec<_>>());
            draw_pass.plain(&self.pipelines.lines, buffer.slice(..), Some(0..scene.lines.len() as u32 * 2));
        }
    }
}
