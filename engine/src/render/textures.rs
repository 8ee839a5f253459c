//! Images as GPU textures, with their mip levels.

use super::Gpu;
use image::{Rgba, RgbaImage, imageops};
use wgpu::util::DeviceExt;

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
            (square.iter().zip(weights).map(|(it, weight)| u32::from(it[channel]) * weight).sum::<u32>() + total / 2)
                / total
        };
        Rgba([mean(0), mean(1), mean(2), (total - 4 + 2) / 4].map(|value| value as u8))
    })
}

/// Each layer is stretched to `size`, or to the most that the device takes.
pub(super) fn upload(
    gpu: &Gpu,
    layers: &[RgbaImage],
    size: [u32; 2],
    dimension: wgpu::TextureViewDimension,
) -> wgpu::TextureView {
    let size @ [width, height] = size.map(|side| side.clamp(1, gpu.device.limits().max_texture_dimension_2d));
    let mut descriptor = describe(size, wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureUsages::TEXTURE_BINDING);
    descriptor.size.depth_or_array_layers = layers.len() as u32;
    descriptor.mip_level_count = width.max(height).ilog2() + 1;
    let mut bytes = Vec::new();
    for layer in layers {
        let is_right = layer.dimensions() == (width, height);
        let whole = if is_right {
            layer.clone()
        } else {
            imageops::resize(layer, width, height, imageops::FilterType::Triangle)
        };
        let levels = std::iter::successors(Some(whole), |level| (level.dimensions() != (1, 1)).then(|| halve(level)));
        levels.for_each(|level| bytes.extend_from_slice(&level));
    }
    let texture =
        gpu.device.create_texture_with_data(&gpu.queue, &descriptor, wgpu::util::TextureDataOrder::LayerMajor, &bytes);
    texture.create_view(&wgpu::TextureViewDescriptor { dimension: Some(dimension), ..Default::default() })
}

pub(super) fn buffer<T: bytemuck::Pod>(gpu: &Gpu, usage: wgpu::BufferUsages, items: &[T]) -> wgpu::Buffer {
    gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: None,
        contents: bytemuck::cast_slice(items),
        usage,
    })
}
