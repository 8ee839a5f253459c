//! The textures that a view draws to, besides its target.

use super::shadow::MAP_SIDE;
use crate::render::Gpu;
use crate::render::resources::{DEPTH_FORMAT, Resources, bind};
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::TextureUsages;

pub(super) struct Attachments {
    /// That of the target which they go with.
    pub size: wgpu::Extent3d,
    pub depth: wgpu::TextureView,
    pub multisampled: Option<wgpu::TextureView>,
    /// Only a view that has shown shadows has one.
    pub shadow_map: Option<wgpu::TextureView>,
    /// The shadow map, or a stand-in, and the detail textures.
    pub overlays: Option<wgpu::BindGroup>,
}

fn shadow_map(gpu: &Gpu, side: u32) -> wgpu::TextureView {
    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
    gpu.device.create_texture(&Gpu::describe_texture([side; 2], DEPTH_FORMAT, usage)).create_view(&Default::default())
}

fn overlays(resources: &Resources, shadow_map: &wgpu::TextureView) -> Option<wgpu::BindGroup> {
    let Resources { gpu, pipelines, store, details, .. } = resources;
    let details = store.page(details.slots.first()?.page())?;
    let bound = [
        (0, TextureView(shadow_map)),
        (1, Sampler(&pipelines.comparing)),
        (2, TextureView(&details.view)),
        (3, Sampler(&pipelines.repeating)),
    ];
    Some(bind(&gpu.device, &pipelines.overlay_layout, &bound))
}

impl Attachments {
    pub(super) fn new(resources: &Resources, target: &wgpu::Texture) -> Self {
        let Resources { gpu, pipelines, quality, .. } = resources;
        let attachment = |format| {
            let plain =
                Gpu::describe_texture([target.width(), target.height()], format, TextureUsages::RENDER_ATTACHMENT);
            let descriptor = wgpu::TextureDescriptor { sample_count: quality.samples, ..plain };
            gpu.device.create_texture(&descriptor).create_view(&Default::default())
        };
        Self {
            size: target.size(),
            depth: attachment(DEPTH_FORMAT),
            multisampled: (quality.samples > 1).then(|| attachment(pipelines.format)),
            shadow_map: None,
            overlays: overlays(resources, &shadow_map(gpu, 1)),
        }
    }

    pub(super) fn add_shadow_map(&mut self, resources: &Resources) {
        if self.shadow_map.is_none() {
            self.overlays = overlays(resources, self.shadow_map.insert(shadow_map(&resources.gpu, MAP_SIDE)));
        }
    }
}
