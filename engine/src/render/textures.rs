//! Images as GPU textures, with their mip levels.

use super::Gpu;
use image::{Rgba, RgbaImage, imageops};
use wgpu::util::DeviceExt;

const LARGEST_SIDE: u32 = 4096;

pub(super) fn describe(
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

/// Colours count by their alpha, so that what is in a hole does not bleed into its rim.
fn halve(image: &RgbaImage) -> RgbaImage {
    let (width, height) = image.dimensions();
    RgbaImage::from_fn((width / 2).max(1), (height / 2).max(1), |x, y| {
        let square = [[0, 0], [1, 0], [0, 1], [1, 1]]
            .map(|[i, j]| image.get_pixel((2 * x + i).min(width - 1), (2 * y + j).min(height - 1)));
        let weights = square.map(|pixel| u32::from(pixel[3]) + 1);
        let total: u32 = weights.iter().sum();
        let mean = |channel: usize| {
            (square.iter().zip(weights).map(|(pixel, weight)| u32::from(pixel[channel]) * weight).sum::<u32>()
                + total / 2)
                / total
        };
        Rgba([mean(0), mean(1), mean(2), (total - 4 + 2) / 4].map(|value| value as u8))
    })
}

/// A size, or the most that the device takes.
pub(super) fn fitted(gpu: &Gpu, size: [u32; 2]) -> [u32; 2] {
    size.map(|side| side.clamp(1, gpu.device.limits().max_texture_dimension_2d.min(LARGEST_SIDE)))
}

/// OpenGL takes a texture of one layer for a plain one, and one of a multiple of six for a cube map.
pub(super) fn array(gpu: &Gpu, size: [u32; 2], layers: u32) -> (wgpu::Texture, wgpu::TextureView) {
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    let mut descriptor = describe(size, wgpu::TextureFormat::Rgba8Unorm, usage);
    descriptor.size.depth_or_array_layers = layers.max(2) + u32::from(layers.is_multiple_of(6));
    descriptor.mip_level_count = size[0].max(size[1]).ilog2() + 1;
    let texture = gpu.device.create_texture(&descriptor);
    let dimension = Some(wgpu::TextureViewDimension::D2Array);
    (texture.clone(), texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() }))
}

/// The image is stretched to the texture's size.
pub(super) fn fill(gpu: &Gpu, texture: &wgpu::Texture, layer: u32, image: &RgbaImage) {
    let width = texture.width();
    let height = texture.height();
    let is_right = image.dimensions() == (width, height);
    let whole =
        if is_right { image.clone() } else { imageops::resize(image, width, height, imageops::FilterType::Triangle) };
    let levels = std::iter::successors(Some(whole), |level| (level.dimensions() != (1, 1)).then(|| halve(level)));
    for (mip_level, level) in (0..).zip(levels) {
        let place = wgpu::TexelCopyTextureInfo {
            mip_level,
            origin: wgpu::Origin3d { x: 0, y: 0, z: layer },
            ..texture.as_image_copy()
        };
        gpu.write_texture(place, &level);
    }
}

pub(super) fn writable(device: &wgpu::Device, usage: wgpu::BufferUsages, size: usize) -> wgpu::Buffer {
    let size = size as u64;
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}

pub(super) fn buffer<T: bytemuck::Pod>(gpu: &Gpu, usage: wgpu::BufferUsages, items: &[T]) -> wgpu::Buffer {
    gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: None,
        contents: bytemuck::cast_slice(items),
        usage,
    })
}
