//! Encodes a frame's draw list.

use super::library::{GpuMesh, Piece};
use super::pipelines::{DEPTH_FORMAT, Globals, Instance, LineEnd, Pipelines, bind};
use super::{Extent, Renderer, Scene, ground, textures};
use crate::land::Blend;
use crate::space::BLOCK_SIZE;
use glam::Vec4;
use std::ops::Range;
use wgpu::BufferUsages;

const BACKDROP: wgpu::Color = wgpu::Color { r: 0.2, g: 0.22, b: 0.26, a: 1.0 };

/// The attachments that go with a target of one size.
pub(super) struct Targets {
    size: wgpu::Extent3d,
    depth: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
}

pub(super) struct Buffers {
    globals: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    instances: wgpu::Buffer,
}

fn writable(device: &wgpu::Device, usage: BufferUsages, size: usize) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: size as u64,
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

impl Buffers {
    pub(super) fn new(device: &wgpu::Device, pipelines: &Pipelines) -> Self {
        let globals = writable(device, BufferUsages::UNIFORM, size_of::<Globals>());
        let bindings = bind(device, &pipelines.globals_layout, &[(0, globals.as_entire_binding())]);
        Self { globals, bindings, instances: writable(device, BufferUsages::VERTEX, size_of::<Instance>()) }
    }
}

impl Renderer {
    fn prepare(&mut self, scene: &Scene<'_>, target: &wgpu::Texture, has_sky: bool) -> Targets {
        let (device, queue) = (&self.gpu.device, &self.gpu.queue);
        let view_projection = scene.camera.view_projection(target.width() as f32 / target.height() as f32);
        let is_exhibit = scene.extent != Extent::World;
        let reach = if is_exhibit { 1e9 } else { self.quality.radii.far.max(1) as f32 * BLOCK_SIZE };
        let globals = Globals {
            view_projection,
            clip_to_world: view_projection.inverse(),
            eye: scene.camera.eye.extend(1.0),
            lantern: scene.camera.target.extend(1.0),
            fog: Vec4::new(reach * 0.1, reach, f32::from(has_sky), f32::from(is_exhibit)),
        };
        queue.write_buffer(&self.buffers.globals, 0, bytemuck::bytes_of(&globals));
        let instances: &[u8] = bytemuck::cast_slice(&self.draw_list.instances);
        if self.buffers.instances.size() < instances.len() as u64 {
            self.buffers.instances = writable(device, BufferUsages::VERTEX, instances.len().next_power_of_two());
        }
        queue.write_buffer(&self.buffers.instances, 0, instances);

        self.targets.take().filter(|targets| targets.size == target.size()).unwrap_or_else(|| {
            let attachment = |format| {
                let plain = textures::describe(
                    [target.width(), target.height()],
                    format,
                    wgpu::TextureUsages::RENDER_ATTACHMENT,
                );
                device
                    .create_texture(&wgpu::TextureDescriptor { sample_count: self.quality.samples, ..plain })
                    .create_view(&Default::default())
            };
            let multisampled = (self.quality.samples > 1).then(|| attachment(self.pipelines.format));
            Targets { size: target.size(), depth: attachment(DEPTH_FORMAT), multisampled }
        })
    }

    pub(super) fn encode(&mut self, scene: &Scene<'_>, target: &wgpu::Texture, encoder: &mut wgpu::CommandEncoder) {
        let has_sky = scene.extent == Extent::World && !self.streamer.is_sealed(scene.camera.cell);
        let targets = self.prepare(scene, target, has_sky);
        let view = target
            .create_view(&wgpu::TextureViewDescriptor { format: Some(self.pipelines.format), ..Default::default() });
        let store = if targets.multisampled.is_some() { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("world"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: targets.multisampled.as_ref().unwrap_or(&view),
                depth_slice: None,
                resolve_target: targets.multisampled.as_ref().and(Some(&view)),
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(if scene.extent == Extent::World {
                        wgpu::Color::BLACK
                    } else {
                        BACKDROP
                    }),
                    store,
                },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &targets.depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Discard }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.buffers.bindings, &[]);
        pass.set_vertex_buffer(0, self.buffers.instances.slice(..));
        self.draw_calls = self.draw_solids(&mut pass) + self.draw_grounds(&mut pass);
        if has_sky {
            pass.set_pipeline(&self.pipelines.sky);
            pass.draw(0..3, 0..1);
        }
        self.draw_calls += usize::from(has_sky) + self.draw_veils(&mut pass);
        if !scene.lines.is_empty() {
            let ends =
                scene.lines.iter().flat_map(|line| line.ends.map(|position| LineEnd { position, color: line.color }));
            pass.set_pipeline(&self.pipelines.lines);
            pass.set_vertex_buffer(
                0,
                textures::buffer(&self.gpu, BufferUsages::VERTEX, &ends.collect::<Vec<_>>()).slice(..),
            );
            pass.draw(0..scene.lines.len() as u32 * 2, 0..1);
            self.draw_calls += 1;
        }
        self.targets = Some(targets);
    }

    /// Each of these three gives its number of draw calls.
    fn draw_solids(&self, pass: &mut wgpu::RenderPass<'_>) -> usize {
        let mut calls = 0;
        for blend in [Blend::Opaque, Blend::Cutout] {
            pass.set_pipeline(self.pipelines.mesh(blend));
            for batch in self.draw_list.batches.iter().filter(|batch| !batch.instances.is_empty()) {
                let pieces = batch.mesh.pieces.iter().filter(|piece| piece.material.blend == blend);
                calls += draw_pieces(pass, &batch.mesh, pieces, batch.instances.clone());
            }
        }
        calls
    }

    fn draw_grounds(&self, pass: &mut wgpu::RenderPass<'_>) -> usize {
        pass.set_pipeline(&self.pipelines.ground);
        for (index, id) in (0..).zip(&self.draw_list.grounds) {
            let ground = &self.streamer.blocks[id].ground;
            pass.set_bind_group(1, &ground.textures, &[]);
            pass.set_vertex_buffer(1, ground.vertices.slice(..));
            pass.draw(0..ground::VERTICES, index..index + 1);
        }
        self.draw_list.grounds.len()
    }

    fn draw_veils(&self, pass: &mut wgpu::RenderPass<'_>) -> usize {
        let mut calls = 0;
        for veil in &self.draw_list.veils {
            let batch = &self.draw_list.batches[veil.batch];
            let index = batch.instances.start + veil.index;
            for piece in batch.mesh.pieces.iter().filter(|piece| piece.material.blend.is_see_through()) {
                pass.set_pipeline(self.pipelines.mesh(piece.material.blend));
                calls += draw_pieces(pass, &batch.mesh, [piece].into_iter(), index..index + 1);
            }
        }
        calls
    }
}

fn draw_pieces<'a>(
    pass: &mut wgpu::RenderPass<'_>,
    mesh: &GpuMesh,
    pieces: impl Iterator<Item = &'a Piece>,
    instances: Range<u32>,
) -> usize {
    let mut calls = 0;
    for piece in pieces {
        if calls == 0 {
            pass.set_vertex_buffer(1, mesh.vertices.slice(..));
            pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
        }
        pass.set_bind_group(1, piece.bindings(), &[]);
        pass.draw_indexed(piece.indices.clone(), 0, instances.clone());
        calls += 1;
    }
    calls
}
