//! The one buffer that holds all that a view sends to the device for a frame, so that one write fills it.

use super::gather::Contents;
use super::lights::{LIGHTS_BYTES, LISTS_BYTES};
use super::shadow::TEXEL_METRES;
use crate::render::resources::{LineEnd, Resources, bind};
use crate::render::world::World;
use crate::render::{Extent, Scene};
use crate::space::BLOCK_SIZE;
use bytemuck::cast_slice;
use glam::{Mat4, Vec3, Vec4};
use wgpu::BufferUsages;

/// Where the parts of fixed size lie. A uniform must begin at a multiple of 256.
const LIGHTS_AT: usize = 512;
const LISTS_AT: usize = LIGHTS_AT + LIGHTS_BYTES;
pub(super) const INSTANCES_AT: usize = LISTS_AT + LISTS_BYTES;

/// Covers the screen at the greatest depth.
const FAR_TRIANGLE: [Vec4; 3] =
    [Vec4::new(-1.0, -1.0, 0.0, 1.0), Vec4::new(3.0, -1.0, 0.0, 1.0), Vec4::new(-1.0, 3.0, 0.0, 1.0)];

/// As `Globals` in the shader.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Globals {
    view_projection: Mat4,
    clip_to_world: Mat4,
    world_to_shadow: Mat4,
    /// `w` is 1 if all is in daylight, wherever it stands.
    eye: Vec4,
    /// The column and row of the camera's landblock, and the tilings of the two detail textures.
    home_and_tilings: Vec4,
    /// `w` is the width of a texel of the shadow map, or 0 if there are no shadows.
    to_sun: Vec4,
    ground_ambient: Vec4,
    sun_color: Vec4,
    /// `w` is the distance at which the fog begins.
    ambient: Vec4,
    /// The fog's colour, and in `w` the distance at which it is complete.
    fog: Vec4,
}

impl Globals {
    fn of(resources: &Resources, world: &World, scene: &Scene<'_>, contents: &Contents) -> Self {
        let camera = &scene.camera;
        let mut light = contents.daylight;
        let is_preview = scene.extent != Extent::World;
        // The fog must be complete where the terrain ends.
        let mut reach = light.fog[1].max(1.0).min(world.radii.far.max(1) as f32 * BLOCK_SIZE);
        if is_preview {
            reach = 1e9;
        }
        if is_preview && scene.light.is_none() {
            let from_eye = (camera.eye - camera.target).normalize_or(Vec3::Z);
            light.to_sun = (from_eye + Vec3::new(-0.3, 0.0, 0.5)).normalize() * 0.9;
        }
        Self {
            view_projection: contents.view_projection,
            clip_to_world: contents.view_projection.inverse(),
            world_to_shadow: contents.shadow.unwrap_or_default(),
            eye: camera.eye.extend(f32::from(is_preview)),
            home_and_tilings: (camera.cell.landblock().grid().as_vec2(), resources.details.tilings).into(),
            to_sun: light.to_sun.extend(contents.shadow.map_or(0.0, |_| TEXEL_METRES)),
            ground_ambient: light.ground_ambient.extend(0.0),
            sun_color: light.sun_color.extend(0.0),
            ambient: light.ambient.extend(reach * (light.fog[0] / light.fog[1].max(1.0)).clamp(0.0, 0.9)),
            fog: (light.fog_color * f32::from(!world.is_sealed(camera.cell))).extend(reach),
        }
    }
}

pub(super) struct FrameBuffer {
    pub buffer: wgpu::Buffer,
    pub bindings: wgpu::BindGroup,
    /// Triangles in clip space: the terrain's cut-outs, the far triangle, and the exits' masks.
    pub triangles_at: u64,
    pub lines_at: u64,
    pub draws_at: u64,
}

impl FrameBuffer {
    fn new(resources: &Resources, bytes: usize) -> Self {
        let Resources { gpu, pipelines, .. } = resources;
        let mut usage = BufferUsages::UNIFORM | BufferUsages::VERTEX;
        usage.set(BufferUsages::INDIRECT, gpu.abilities.can_multi_draw);
        let buffer = gpu.buffer(usage, bytes.next_power_of_two() as u64);
        let part = |start: usize, end: usize| {
            let size = wgpu::BufferSize::new((end - start) as u64);
            wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: &buffer, offset: start as u64, size })
        };
        let parts = [(0, part(0, size_of::<Globals>())), (1, part(LIGHTS_AT, INSTANCES_AT))];
        let bindings = bind(&gpu.device, &pipelines.view_layout, &parts);
        Self { buffer, bindings, triangles_at: 0, lines_at: 0, draws_at: 0 }
    }

    /// Fills a view's buffer, after making it or a larger one if need be.
    pub(super) fn write<'a>(
        place: &'a mut Option<Self>,
        resources: &Resources,
        world: &World,
        scene: &Scene<'_>,
        contents: &Contents,
    ) -> &'a Self {
        let Contents { lists, visibility, lights, .. } = contents;
        let globals = Globals::of(resources, world, scene, contents);
        let lines = scene.hideable_lines.iter().map(|line| (line, 1)).chain(scene.lines.iter().map(|line| (line, 0)));
        let ends = lines.flat_map(|(line, is_hideable)| {
            line.ends.map(|position| LineEnd { position, color: line.color, is_hideable })
        });
        let ends: Vec<LineEnd> = ends.collect();
        let mut size = INSTANCES_AT;
        let mut next = |bytes| {
            let start = size;
            size += <[u8]>::len(bytes);
            (start, bytes)
        };
        let instances = next(cast_slice(&lists.instances));
        let triangles =
            [&visibility.terrain_cutouts[..], &FAR_TRIANGLE, &visibility.exit_masks].map(cast_slice).map(&mut next);
        let lines = next(cast_slice(&ends));
        let draws = next(if resources.gpu.abilities.can_multi_draw { cast_slice(&lists.draws) } else { &[] });
        let uniforms =
            [(0, bytemuck::bytes_of(&globals)), (LIGHTS_AT, cast_slice(&lights.packed)), (LISTS_AT, &lights.lists)];

        let large_enough = place.take().filter(|own| own.buffer.size() >= size as u64);
        let own = place.insert(Self {
            triangles_at: triangles[0].0 as u64,
            lines_at: lines.0 as u64,
            draws_at: draws.0 as u64,
            ..large_enough.unwrap_or_else(|| Self::new(resources, size))
        });
        let staging = wgpu::BufferSize::new(size as u64)
            .and_then(|size| resources.gpu.queue.write_buffer_with(&own.buffer, 0, size));
        if let Some(mut staging) = staging {
            for (start, bytes) in uniforms.into_iter().chain([instances, lines, draws]).chain(triangles) {
                staging.slice(start..start + bytes.len()).copy_from_slice(bytes);
            }
        }
        own
    }
}
