//! The shared buffers and the pages as the device has them, and the writing of uploads to them.

use super::mips::{Mips, TextureKind};
use super::pipelines::{Pipelines, bind};
use super::upload::{PageNumber, Upload};
use crate::land::DrawnVertex;
use crate::render::Gpu;
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::util::StagingBelt;
use wgpu::{BufferSize, BufferUsages, CommandEncoder, TextureUsages};

const FIRST_BUFFER_BYTES: u64 = 1 << 20;
const STAGING_BYTES: u64 = 4 << 20;
/// The rows of a picture that is copied from a buffer begin at multiples of this.
const ROW_ALIGNMENT: usize = wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize;

pub(in crate::render) struct StoredPage {
    kind: TextureKind,
    texture: wgpu::Texture,
    pub view: wgpu::TextureView,
    pub bindings: wgpu::BindGroup,
}

pub(in crate::render) struct Store {
    gpu: Gpu,
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    /// By their numbers.
    pages: Vec<Option<StoredPage>>,
    page_layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    staging: StagingBelt,
}

/// The buffer, or a larger one with the same contents if it has fewer bytes than `needed`.
fn reserve(gpu: &Gpu, buffer: &mut wgpu::Buffer, needed: u64, encoder: &mut CommandEncoder) {
    if buffer.size() < needed {
        let size = needed.next_power_of_two().min(gpu.device.limits().max_buffer_size);
        let larger = gpu.buffer(buffer.usage(), size);
        encoder.copy_buffer_to_buffer(buffer, 0, &larger, 0, buffer.size());
        *buffer = larger;
    }
}

impl Store {
    pub(super) fn new(gpu: &Gpu, pipelines: &Pipelines) -> Self {
        Self {
            gpu: gpu.clone(),
            vertices: gpu.buffer(BufferUsages::VERTEX | BufferUsages::COPY_SRC, FIRST_BUFFER_BYTES),
            indices: gpu.buffer(BufferUsages::INDEX | BufferUsages::COPY_SRC, FIRST_BUFFER_BYTES),
            pages: Vec::new(),
            page_layout: pipelines.page_layout.clone(),
            sampler: pipelines.repeating.clone(),
            staging: StagingBelt::new(gpu.device.clone(), STAGING_BYTES),
        }
    }

    pub(in crate::render) fn page(&self, number: PageNumber) -> Option<&StoredPage> {
        self.pages.get(usize::from(number.0))?.as_ref()
    }

    pub(in crate::render) fn texture_bytes(&self) -> u64 {
        let bytes = |page: &StoredPage| page.kind.bytes() * u64::from(page.texture.depth_or_array_layers());
        self.pages.iter().flatten().map(bytes).sum()
    }

    /// Takes uploads until they end or come to `most_bytes`, and submits them. Returns whether there may be more.
    pub(super) fn write(&mut self, mut uploads: impl Iterator<Item = Upload>, most_bytes: usize) -> bool {
        let Some(first) = uploads.next() else { return false };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut bytes = self.apply(first, &mut encoder);
        while bytes < most_bytes
            && let Some(upload) = uploads.next()
        {
            bytes += self.apply(upload, &mut encoder);
        }
        self.staging.finish_and_recall_on_submit(&encoder);
        self.gpu.queue.submit([encoder.finish()]);
        bytes >= most_bytes
    }

    /// Returns about what it cost, in bytes.
    fn apply(&mut self, upload: Upload, encoder: &mut CommandEncoder) -> usize {
        /// A command to the device takes about as long as copying this many bytes.
        const COMMAND_COST: usize = 8 << 10;
        match upload {
            Upload::Geometry { first_vertex, vertices, first_index, indices } => {
                let vertices: &[u8] = bytemuck::cast_slice(&vertices);
                let indices: &[u8] = bytemuck::cast_slice(&indices);
                let writes = [
                    (&mut self.vertices, u64::from(first_vertex) * size_of::<DrawnVertex>() as u64, vertices),
                    (&mut self.indices, u64::from(first_index) * size_of::<u32>() as u64, indices),
                ];
                for (buffer, offset, bytes) in writes {
                    reserve(&self.gpu, buffer, offset + bytes.len() as u64, encoder);
                    if let Some(staged) = stage(&mut self.staging, bytes, bytes.len(), bytes.len()) {
                        encoder.copy_buffer_to_buffer(staged.buffer(), staged.offset(), buffer, offset, staged.size());
                    }
                }
                vertices.len() + indices.len() + 2 * COMMAND_COST
            }
            Upload::OpenPage { page, kind, layers } => {
                let index = usize::from(page.0);
                self.pages.resize_with(self.pages.len().max(index + 1), || None);
                self.pages[index] = Some(self.new_page(kind, layers.into()));
                COMMAND_COST
            }
            Upload::Image { page, layer, mips } => {
                self.make_room(page, layer.into(), encoder);
                self.write_image(page, layer.into(), &mips, encoder);
                mips.levels.iter().map(|level| level.len() + COMMAND_COST).sum()
            }
            Upload::ClosePage(page) => {
                self.pages[usize::from(page.0)] = None;
                0
            }
        }
    }

    fn new_page(&self, kind: TextureKind, layers: u32) -> StoredPage {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST | TextureUsages::COPY_SRC;
        let mut descriptor = Gpu::describe_texture(kind.size, kind.format, usage);
        // OpenGL takes a texture of one layer for a plain one, and one of a multiple of six for a cube map.
        descriptor.size.depth_or_array_layers = layers.max(2) + u32::from(layers.is_multiple_of(6));
        descriptor.mip_level_count = kind.level_sizes().count() as u32;
        let texture = self.gpu.device.create_texture(&descriptor);
        let dimension = Some(wgpu::TextureViewDimension::D2Array);
        let view = texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() });
        let bindings =
            bind(&self.gpu.device, &self.page_layout, &[(0, TextureView(&view)), (1, Sampler(&self.sampler))]);
        StoredPage { kind, texture, view, bindings }
    }

    /// Grows a page that does not have a layer.
    fn make_room(&mut self, number: PageNumber, layer: u32, encoder: &mut CommandEncoder) {
        let Some(page) = self.page(number).filter(|page| page.texture.depth_or_array_layers() <= layer) else { return };
        let larger = self.new_page(page.kind, (layer + 1).next_power_of_two());
        for (mip_level, [width, height]) in (0..).zip(page.kind.level_sizes()) {
            let [from, to] =
                [page, &larger].map(|page| wgpu::TexelCopyTextureInfo { mip_level, ..page.texture.as_image_copy() });
            encoder.copy_texture_to_texture(from, to, wgpu::Extent3d { width, height, ..page.texture.size() });
        }
        self.pages[usize::from(number.0)] = Some(larger);
    }

    fn write_image(&mut self, number: PageNumber, layer: u32, mips: &Mips, encoder: &mut CommandEncoder) {
        let Some(page) = &self.pages[usize::from(number.0)] else { return };
        let (block_width, block_height) = mips.kind.format.block_dimensions();
        let block_bytes = mips.kind.format.block_copy_size(None).unwrap_or(0);
        for ((mip_level, [width, height]), bytes) in (0..).zip(mips.kind.level_sizes()).zip(&mips.levels) {
            let row_bytes = (width / block_width * block_bytes) as usize;
            let pitch = row_bytes.next_multiple_of(ROW_ALIGNMENT);
            let rows = &bytes[..row_bytes * (height / block_height) as usize];
            let Some(staged) = stage(&mut self.staging, rows, row_bytes, pitch) else { return };
            let layout = wgpu::TexelCopyBufferLayout {
                offset: staged.offset(),
                bytes_per_row: Some(pitch as u32),
                rows_per_image: None,
            };
            let origin = wgpu::Origin3d { x: 0, y: 0, z: layer };
            encoder.copy_buffer_to_texture(
                wgpu::TexelCopyBufferInfo { buffer: staged.buffer(), layout },
                wgpu::TexelCopyTextureInfo { mip_level, origin, ..page.texture.as_image_copy() },
                wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            );
        }
    }
}

/// Copies rows to where the device can read them, `pitch` bytes apart. `None` if the device has failed.
fn stage<'a>(
    staging: &'a mut StagingBelt,
    rows: &[u8],
    row_bytes: usize,
    pitch: usize,
) -> Option<wgpu::BufferSlice<'a>> {
    /// Direct3D wants a picture to begin at a multiple of this.
    const ALIGNMENT: BufferSize = BufferSize::new(512).unwrap();
    let size = rows.len() / row_bytes * pitch;
    let staged = staging.allocate(BufferSize::new(size as u64)?, ALIGNMENT);
    let mut mapped = staged.get_mapped_range_mut().ok()?;
    if pitch == row_bytes {
        mapped.slice(..size).copy_from_slice(rows);
    } else {
        for (start, row) in (0..).step_by(pitch).zip(rows.chunks_exact(row_bytes)) {
            mapped.slice(start..start + row_bytes).copy_from_slice(row);
        }
    }
    drop(mapped);
    Some(staged.slice(..size as u64))
}
