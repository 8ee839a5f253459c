//! The shaders, and the layouts of what they are given.

use super::Quality;
use super::{instance::Instance, lights::MOST_LIGHTS, parts::PaintedVertex, terrain::TerrainVertex};
use crate::land::Blend;
use glam::{Mat4, Vec4};
use wgpu::PrimitiveTopology::{LineList, TriangleList};
use wgpu::{BindingType, BlendFactor, TextureViewDimension};

pub(super) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// As `Globals` in the shader.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Globals {
    pub view_projection: Mat4,
    pub clip_to_world: Mat4,
    /// `w` is 1 if all is in daylight, wherever it stands.
    pub eye: Vec4,
    /// The column and row of the camera's landblock.
    pub home: Vec4,
    pub to_sun: Vec4,
    pub ground_ambient: Vec4,
    pub sun_color: Vec4,
    /// `w` is the distance at which the fog begins.
    pub ambient: Vec4,
    /// The fog's colour, and in `w` the distance at which it is complete.
    pub fog: Vec4,
    pub lights: [[Vec4; 2]; MOST_LIGHTS],
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct LineEnd {
    pub position: glam::Vec3,
    pub color: [u8; 4],
}

pub(super) struct Pipelines {
    pub format: wgpu::TextureFormat,
    pub globals_layout: wgpu::BindGroupLayout,
    pub page_layout: wgpu::BindGroupLayout,
    pub terrain_layout: wgpu::BindGroupLayout,
    pub repeating: wgpu::Sampler,
    pub clamping: wgpu::Sampler,
    pub backdrop: wgpu::RenderPipeline,
    /// Sets the depth, whatever it was, and paints nothing.
    pub depth: wgpu::RenderPipeline,
    pub terrain: wgpu::RenderPipeline,
    pub lines: wgpu::RenderPipeline,
    meshes: [wgpu::RenderPipeline; 5],
}

const BLENDS: [Blend; 5] = [Blend::Opaque, Blend::Cutout, Blend::Alpha, Blend::InverseAlpha, Blend::Additive];

fn blend_state(blend: Blend) -> Option<wgpu::BlendState> {
    let (src_factor, dst_factor) = match blend {
        Blend::Opaque | Blend::Cutout => return None,
        Blend::Alpha => (BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha),
        Blend::InverseAlpha => (BlendFactor::OneMinusSrcAlpha, BlendFactor::SrcAlpha),
        Blend::Additive => (BlendFactor::SrcAlpha, BlendFactor::One),
    };
    let color = wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
    Some(wgpu::BlendState { color, alpha: wgpu::BlendComponent::OVER })
}

fn layout(device: &wgpu::Device, types: &[(u32, BindingType)]) -> wgpu::BindGroupLayout {
    let entry = |&(binding, ty)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
        ty,
        count: None,
    };
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &types.iter().map(entry).collect::<Vec<_>>(),
    })
}

pub(super) fn bind(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: &[(u32, wgpu::BindingResource<'_>)],
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        resources.iter().cloned().map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

impl Pipelines {
    pub(super) fn new(device: &wgpu::Device, format: wgpu::TextureFormat, quality: Quality) -> Self {
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let sample_type = wgpu::TextureSampleType::Float { filterable: true };
        let layered =
            BindingType::Texture { sample_type, view_dimension: TextureViewDimension::D2Array, multisampled: false };
        let globals_layout = layout(device, &[(0, uniform)]);
        let page_layout = layout(device, &[(0, layered), (1, sampler)]);
        let terrain_layout = layout(device, &[(3, layered), (4, layered), (5, sampler), (6, sampler), (7, uniform)]);

        let module = device.create_shader_module(wgpu::include_wgsl!("world.wgsl"));
        let buffer = |size: usize, step_mode, attributes| {
            Some(wgpu::VertexBufferLayout { array_stride: size as u64, step_mode, attributes })
        };
        let instance_attributes = wgpu::vertex_attr_array![8 => Float32x4, 9 => Float32x4, 10 => Float32x4, 11 => Uint8x4, 12 => Uint32, 13 => Unorm8x4, 14 => Unorm16x2];
        let mesh_attributes = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Uint8x4];
        let terrain_attributes = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Uint8x4, 4 => Uint8x4, 5 => Uint8x4];
        let instances = buffer(size_of::<Instance>(), wgpu::VertexStepMode::Instance, &instance_attributes);
        let mesh_buffers =
            [buffer(size_of::<PaintedVertex>(), wgpu::VertexStepMode::Vertex, &mesh_attributes), instances];
        let terrain_buffers = [buffer(size_of::<TerrainVertex>(), wgpu::VertexStepMode::Vertex, &terrain_attributes)];
        let clip_attributes = wgpu::vertex_attr_array![0 => Float32x4];
        let clip_buffers = [buffer(size_of::<Vec4>(), wgpu::VertexStepMode::Vertex, &clip_attributes)];
        let line_attributes = wgpu::vertex_attr_array![0 => Float32x3, 1 => Unorm8x4];
        let line_buffers = [buffer(size_of::<LineEnd>(), wgpu::VertexStepMode::Vertex, &line_attributes)];

        let pipeline = |[vertex, fragment]: [&str; 2],
                        own_layout: Option<&wgpu::BindGroupLayout>,
                        buffers,
                        blend: Blend,
                        topology| {
            let layouts: Vec<_> = [&globals_layout].into_iter().chain(own_layout).map(Some).collect();
            let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &layouts,
                ..Default::default()
            });
            let is_depth_only = fragment == "paint_nothing";
            let write_mask = if is_depth_only { wgpu::ColorWrites::empty() } else { wgpu::ColorWrites::ALL };
            let target = wgpu::ColorTargetState { format, blend: blend_state(blend), write_mask };
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(fragment),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: Some(vertex),
                    compilation_options: Default::default(),
                    buffers,
                },
                primitive: wgpu::PrimitiveState {
                    topology,
                    cull_mode: (!is_depth_only).then_some(wgpu::Face::Back),
                    ..Default::default()
                },
                depth_stencil: Some(wgpu::DepthStencilState {
                    format: DEPTH_FORMAT,
                    depth_write_enabled: Some(!blend.is_see_through()),
                    depth_compare: Some(if is_depth_only {
                        wgpu::CompareFunction::Always
                    } else {
                        wgpu::CompareFunction::GreaterEqual
                    }),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: wgpu::MultisampleState { count: quality.samples, ..Default::default() },
                fragment: Some(wgpu::FragmentState {
                    module: &module,
                    entry_point: Some(fragment),
                    compilation_options: Default::default(),
                    targets: &[Some(target)],
                }),
                multiview_mask: None,
                cache: None,
            })
        };
        let mesh = |blend| {
            let fragment = match blend {
                Blend::Cutout => "paint_cutout",
                Blend::Additive => "paint_glow",
                _ => "paint_mesh",
            };
            pipeline(["place_mesh", fragment], Some(&page_layout), &mesh_buffers, blend, TriangleList)
        };
        let [repeating, clamping] = [wgpu::AddressMode::Repeat, wgpu::AddressMode::ClampToEdge].map(|mode| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: mode,
                address_mode_v: mode,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: if quality.anisotropy > 1 {
                    wgpu::MipmapFilterMode::Linear
                } else {
                    wgpu::MipmapFilterMode::Nearest
                },
                anisotropy_clamp: quality.anisotropy,
                ..Default::default()
            })
        });
        Self {
            backdrop: pipeline(["place_on_screen", "paint_backdrop"], None, &clip_buffers, Blend::Opaque, TriangleList),
            depth: pipeline(["place_on_screen", "paint_nothing"], None, &clip_buffers, Blend::Opaque, TriangleList),
            terrain: pipeline(
                ["place_terrain", "paint_terrain"],
                Some(&terrain_layout),
                &terrain_buffers,
                Blend::Opaque,
                TriangleList,
            ),
            lines: pipeline(["place_line", "paint_line"], None, &line_buffers, Blend::Alpha, LineList),
            meshes: BLENDS.map(mesh),
            format,
            globals_layout,
            page_layout,
            terrain_layout,
            repeating,
            clamping,
        }
    }

    pub(super) fn mesh(&self, blend: Blend) -> &wgpu::RenderPipeline {
        &self.meshes[blend as usize]
    }
}
