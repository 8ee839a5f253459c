//! The shaders, and the layouts of what they are given.

use crate::land::{Blend, DrawnVertex};
use crate::render::{Quality, instance::Instance};
use glam::{Vec2, Vec3, Vec4};
use wgpu::{BindGroupLayout, BindingType, CompareFunction, RenderPipeline, TextureViewDimension, VertexStepMode};

pub(in crate::render) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

const SHADER: &str = concat!(
    include_str!("shaders/common.wgsl"),
    include_str!("shaders/mesh.wgsl"),
    include_str!("shaders/terrain.wgsl")
);

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(in crate::render) struct LineEnd {
    pub position: Vec3,
    pub color: [u8; 4],
    /// 1 or 0.
    pub is_hideable: u32,
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(in crate::render) struct TerrainVertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    /// The texture layers of the base and of three overlays.
    pub layers: [u8; 4],
    /// The last of these, and of the next, are the landblock's column and row.
    pub masks: [u8; 4],
    pub road: [u8; 4],
}

/// Which pipeline draws a mesh. Within a layer of a frame, they go in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::render) enum Stage {
    Opaque,
    Cutout,
    /// The shader multiplies by alpha itself, so one pipeline serves every way of blending.
    Blended,
    /// Blended, but with holes, and hiding what is drawn behind it later.
    BlendedCutout,
}

impl Stage {
    pub(super) fn of(blend: Blend, has_holes: bool) -> Self {
        match (blend.is_see_through(), has_holes) {
            (false, false) => Self::Opaque,
            (false, true) => Self::Cutout,
            (true, false) => Self::Blended,
            (true, true) => Self::BlendedCutout,
        }
    }

    #[inline]
    pub(in crate::render) fn is_solid(self) -> bool {
        self < Self::Blended
    }
}

pub(in crate::render) struct Pipelines {
    pub format: wgpu::TextureFormat,
    /// Group 0: a view's globals and lights.
    pub view_layout: BindGroupLayout,
    /// Group 1 for meshes.
    pub page_layout: BindGroupLayout,
    /// Group 1 for the terrain.
    pub terrain_layout: BindGroupLayout,
    /// Group 2: the shadow map and the detail textures.
    pub overlay_layout: BindGroupLayout,
    pub repeating: wgpu::Sampler,
    pub clamping: wgpu::Sampler,
    pub comparing: wgpu::Sampler,
    pub backdrop: RenderPipeline,
    /// Sets the depth, whatever it was, and paints nothing.
    pub depth: RenderPipeline,
    pub terrain: RenderPipeline,
    pub lines: RenderPipeline,
    /// One for each `Stage`.
    pub meshes: [RenderPipeline; 4],
    /// One for each solid `Stage`, if there are shadows.
    pub casters: Option<[RenderPipeline; 2]>,
}

fn layout(device: &wgpu::Device, types: &[(u32, BindingType)]) -> BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entries: Vec<_> = types
        .iter()
        .map(|&(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
        .collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

pub(in crate::render) fn bind(
    device: &wgpu::Device,
    layout: &BindGroupLayout,
    resources: &[(u32, wgpu::BindingResource<'_>)],
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        resources.iter().cloned().map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

fn sampler(device: &wgpu::Device, mode: wgpu::AddressMode, anisotropy: u16) -> wgpu::Sampler {
    device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: mode,
        address_mode_v: mode,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: if anisotropy > 1 { wgpu::MipmapFilterMode::Linear } else { wgpu::MipmapFilterMode::Nearest },
        anisotropy_clamp: anisotropy,
        ..Default::default()
    })
}

const fn buffer<T>(
    step_mode: VertexStepMode,
    attributes: &'static [wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'static>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

type Buffers = &'static [Option<wgpu::VertexBufferLayout<'static>>];

const MESH_BUFFERS: Buffers = &[
    buffer::<DrawnVertex>(
        VertexStepMode::Vertex,
        &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2],
    ),
    buffer::<Instance>(
        VertexStepMode::Instance,
        &wgpu::vertex_attr_array![
            8 => Float32x4, 9 => Float32x4, 10 => Float32x4, 11 => Uint8x4, 12 => Uint16x2, 13 => Unorm8x4, 14 => Unorm16x2
        ],
    ),
];
const TERRAIN_BUFFERS: Buffers = &[buffer::<TerrainVertex>(
    VertexStepMode::Vertex,
    &wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Uint8x4, 4 => Uint8x4, 5 => Uint8x4
    ],
)];
const CLIP_BUFFERS: Buffers = &[buffer::<Vec4>(VertexStepMode::Vertex, &wgpu::vertex_attr_array![0 => Float32x4])];
const LINE_BUFFERS: Buffers =
    &[buffer::<LineEnd>(VertexStepMode::Vertex, &wgpu::vertex_attr_array![0 => Float32x3, 1 => Unorm8x4, 2 => Uint32])];

/// What a pipeline writes.
#[derive(Clone, Copy, PartialEq)]
enum Output {
    Solid,
    Blended,
    BlendedWithDepth,
    DepthAlways,
    ShadowMap,
}

struct Builder<'a> {
    device: &'a wgpu::Device,
    module: wgpu::ShaderModule,
    format: wgpu::TextureFormat,
    quality: Quality,
}

impl Builder<'_> {
    /// `entries` names the vertex shader and the fragment shader.
    fn build(
        &self,
        entries: [&str; 2],
        groups: &[&BindGroupLayout],
        buffers: Buffers,
        output: Output,
    ) -> RenderPipeline {
        let Self { device, module, format, quality } = self;
        let [vertex, fragment] = entries;
        let groups: Vec<_> = groups.iter().copied().map(Some).collect();
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &groups,
            ..Default::default()
        });
        let switches = [
            ("HAS_SHADOWS", quality.has_shadows),
            ("HAS_PIXEL_LIGHT", quality.has_pixel_light),
            ("HAS_DETAIL_TEXTURES", quality.has_detail_textures),
        ];
        let constants = switches.map(|(name, is_on)| (name, f64::from(is_on)));
        let compilation_options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let is_blended = matches!(output, Output::Blended | Output::BlendedWithDepth);
        let paints = !matches!(output, Output::DepthAlways | Output::ShadowMap);
        let targets = [Some(wgpu::ColorTargetState {
            format: *format,
            blend: is_blended.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            write_mask: if paints { wgpu::ColorWrites::ALL } else { wgpu::ColorWrites::empty() },
        })];
        let is_shadow = output == Output::ShadowMap;
        let is_lines = vertex == "place_line";
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: compilation_options.clone(),
                buffers,
            },
            primitive: wgpu::PrimitiveState {
                topology: if is_lines {
                    wgpu::PrimitiveTopology::LineList
                } else {
                    wgpu::PrimitiveTopology::TriangleList
                },
                cull_mode: paints.then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(output != Output::Blended),
                depth_compare: Some(if output == Output::DepthAlways {
                    CompareFunction::Always
                } else {
                    CompareFunction::GreaterEqual
                }),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: if is_shadow { 1 } else { quality.samples },
                ..Default::default()
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options,
                targets: if is_shadow { &[] } else { &targets },
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

impl Pipelines {
    pub(super) fn new(device: &wgpu::Device, format: wgpu::TextureFormat, quality: Quality) -> Self {
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let filtering = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let comparison = BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        let texture =
            |sample_type, view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
        let layered = texture(wgpu::TextureSampleType::Float { filterable: true }, TextureViewDimension::D2Array);
        let depths = texture(wgpu::TextureSampleType::Depth, TextureViewDimension::D2);
        let view = layout(device, &[(0, uniform), (1, uniform)]);
        let page = layout(device, &[(0, layered), (1, filtering)]);
        let terrain = layout(device, &[(3, layered), (4, layered), (5, filtering), (6, filtering), (7, uniform)]);
        let overlay = layout(device, &[(0, depths), (1, comparison), (2, layered), (3, filtering)]);

        let source = wgpu::ShaderSource::Wgsl(SHADER.into());
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("world"), source });
        let builder = Builder { device, module, format, quality };
        let mesh =
            |fragment, output| builder.build(["place_mesh", fragment], &[&view, &page, &overlay], MESH_BUFFERS, output);
        let caster =
            |fragment| builder.build(["place_caster", fragment], &[&view, &page], MESH_BUFFERS, Output::ShadowMap);
        Self {
            format,
            backdrop: builder.build(["place_on_screen", "paint_backdrop"], &[&view], CLIP_BUFFERS, Output::Solid),
            depth: builder.build(["place_on_screen", "paint_nothing"], &[&view], CLIP_BUFFERS, Output::DepthAlways),
            terrain: builder.build(
                ["place_terrain", "paint_terrain"],
                &[&view, &terrain, &overlay],
                TERRAIN_BUFFERS,
                Output::Solid,
            ),
            lines: builder.build(["place_line", "paint_line"], &[&view], LINE_BUFFERS, Output::Blended),
            meshes: [
                mesh("paint_opaque", Output::Solid),
                mesh("paint_cutout", Output::Solid),
                mesh("paint_blended", Output::Blended),
                mesh("paint_blended_cutout", Output::BlendedWithDepth),
            ],
            casters: quality.has_shadows.then(|| ["cast_opaque", "cast_cutout"].map(caster)),
            repeating: sampler(device, wgpu::AddressMode::Repeat, quality.anisotropy),
            clamping: sampler(device, wgpu::AddressMode::ClampToEdge, quality.anisotropy),
            comparing: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare: Some(CompareFunction::GreaterEqual),
                ..Default::default()
            }),
            view_layout: view,
            page_layout: page,
            terrain_layout: terrain,
            overlay_layout: overlay,
        }
    }
}
