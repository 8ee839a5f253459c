//! The graphics device, and reading a picture back from it.

use std::sync::{Arc, OnceLock, mpsc};

/// Why nothing can be drawn.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    #[error("no graphics adapter was found; install your GPU's driver, or a software one such as mesa-vulkan-drivers")]
    NoAdapter,
    #[error("the graphics device failed: {0}")]
    Device(String),
    #[error("a picture of {0} x {1} is not possible: on this device a side may be 1 to {2}")]
    Size(u32, u32, u32),
    #[error("the graphics device was lost")]
    Lost,
    #[error("the graphics device ran out of memory")]
    OutOfMemory,
}

/// What a device can do beyond OpenGL ES 3.0, which is all that we need of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Abilities {
    /// Whether one call can make many draws, from a list in a buffer.
    pub can_multi_draw: bool,
    /// Whether DXT textures can stay as they are.
    pub can_keep_compressed: bool,
    pub can_copy_texture_arrays: bool,
}

impl Abilities {
    pub const NONE: Self = Self { can_multi_draw: false, can_keep_compressed: false, can_copy_texture_arrays: false };

    /// On OpenGL, wgpu makes a multi-draw one call at a time, cannot upload compressed rows that are padded, and copies
    /// textures through a framebuffer.
    fn of(adapter: &wgpu::Adapter) -> Self {
        if adapter.get_info().backend == wgpu::Backend::Gl {
            return Self::NONE;
        }
        let has_indirect =
            adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::INDIRECT_EXECUTION);
        Self {
            can_multi_draw: has_indirect && adapter.features().contains(wgpu::Features::INDIRECT_FIRST_INSTANCE),
            can_keep_compressed: adapter.features().contains(wgpu::Features::TEXTURE_COMPRESSION_BC),
            can_copy_texture_arrays: true,
        }
    }
}

/// An open graphics device. Clones share it.
#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// Those that a renderer will use. Any may be turned off.
    pub abilities: Abilities,
    /// The first thing that went wrong on the device, where wgpu would panic.
    failure: Arc<OnceLock<RenderError>>,
}

impl Gpu {
    /// An instance for our devices. wgpu would check each draw of a multi-draw, which costs more than making it.
    pub fn instance(mut descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
        descriptor.flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
        wgpu::Instance::new(descriptor)
    }

    /// Opens a device for pictures only, which needs no display.
    pub fn headless() -> Result<Self, RenderError> {
        Self::new(&Self::instance(wgpu::InstanceDescriptor::new_without_display_handle_from_env()), None)
    }

    /// Opens the best device that can draw to a surface.
    pub fn new(instance: &wgpu::Instance, surface: Option<&wgpu::Surface<'_>>) -> Result<Self, RenderError> {
        const MOST_LAYERS: u32 = 2048;
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options =
            wgpu::RequestAdapterOptions { power_preference, compatible_surface: surface, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(|_| RenderError::NoAdapter)?;
        let useful = wgpu::Features::INDIRECT_FIRST_INSTANCE | wgpu::Features::TEXTURE_COMPRESSION_BC;
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() & useful,
            required_limits: wgpu::Limits {
                max_texture_array_layers: adapter.limits().max_texture_array_layers.min(MOST_LAYERS),
                ..wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits())
            },
            ..Default::default()
        };
        let opened = pollster::block_on(adapter.request_device(&descriptor));
        let (device, queue) = opened.map_err(|error| RenderError::Device(error.to_string()))?;

        let gpu = Self { abilities: Abilities::of(&adapter), adapter, device, queue, failure: Arc::default() };
        let on_error = gpu.failure.clone();
        gpu.device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.get_or_init(|| match error {
                wgpu::Error::OutOfMemory { .. } => RenderError::OutOfMemory,
                other => RenderError::Device(other.to_string().split_whitespace().collect::<Vec<_>>().join(" ")),
            });
        }));
        let on_loss = gpu.failure.clone();
        gpu.device.set_device_lost_callback(move |_, _| {
            on_loss.get_or_init(|| RenderError::Lost);
        });
        Ok(gpu)
    }

    /// Whether the driver draws on the CPU.
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Whether it is a graphics card, or one of Apple's chips.
    pub fn is_fast(&self) -> bool {
        let info = self.adapter.get_info();
        info.device_type == wgpu::DeviceType::DiscreteGpu || info.name.starts_with("Apple")
    }

    /// Fails if anything has gone wrong on the device. It then stays broken, and another must be opened.
    pub fn check(&self) -> Result<(), RenderError> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    /// Waits until the device has done all that it was given, or has failed.
    pub fn wait(&self) {
        if self.check().is_ok()
            && let Err(error) = self.device.poll(wgpu::PollType::wait_indefinitely())
        {
            self.failure.get_or_init(|| RenderError::Device(error.to_string()));
        }
    }

    /// A buffer that can be written to.
    pub(super) fn buffer(&self, usage: wgpu::BufferUsages, size: u64) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }

    /// A flat texture of one level and one sample.
    pub fn describe_texture(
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

    /// Fails if the device cannot make a picture of this size.
    pub fn check_size(&self, [width, height]: [u32; 2]) -> Result<(), RenderError> {
        // A larger picture would not fit in the largest buffer that we may ask for.
        let longest = self.device.limits().max_texture_dimension_2d.min(8192);
        let fits = (1..=longest).contains(&width) && (1..=longest).contains(&height);
        if fits { Ok(()) } else { Err(RenderError::Size(width, height, longest)) }
    }

    /// Lets `draw` fill a new texture, and returns its pixels.
    pub fn picture(
        &self,
        format: wgpu::TextureFormat,
        size: [u32; 2],
        draw: impl FnOnce(&wgpu::Texture, &mut wgpu::CommandEncoder),
    ) -> Result<image::RgbaImage, RenderError> {
        self.check_size(size)?;
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let target = self.device.create_texture(&Self::describe_texture(size, format, usage));
        let mut encoder = self.device.create_command_encoder(&Default::default());
        draw(&target, &mut encoder);
        self.queue.submit([encoder.finish()]);
        self.read_back(&target)
    }

    /// The pixels of a texture, once all that has been submitted is drawn.
    pub fn read_back(&self, target: &wgpu::Texture) -> Result<image::RgbaImage, RenderError> {
        let wgpu::Extent3d { width, height, .. } = target.size();
        let (red, blue) = match target.format() {
            wgpu::TextureFormat::Rgba8Unorm => (0, 2),
            wgpu::TextureFormat::Bgra8Unorm => (2, 0),
            format => return Err(RenderError::Device(format!("no picture can be saved from {format:?}"))),
        };
        let row = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.buffer(wgpu::BufferUsages::MAP_READ, u64::from(row) * u64::from(height));
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row), rows_per_image: None };
        encoder.copy_texture_to_buffer(
            target.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            target.size(),
        );
        self.queue.submit([encoder.finish()]);
        self.check()?;

        // Any thread that polls the device may be the one that runs this.
        let (mapped, wait) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = mapped.send(result));
        let failed = |error: &dyn std::error::Error| RenderError::Device(error.to_string());
        self.wait();
        self.check()?;
        wait.recv().map_err(|error| failed(&error))?.map_err(|error| failed(&error))?;
        let bytes = buffer.get_mapped_range(..).map_err(|error| failed(&error))?;
        Ok(image::RgbaImage::from_fn(width, height, |x, y| {
            let start = (y * row + x * 4) as usize;
            image::Rgba([bytes[start + red], bytes[start + 1], bytes[start + blue], 255])
        }))
    }
}

/// Reads a size such as `1280x720`.
pub fn parse_size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| *side > 0);
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("expected a width and a height, such as 1280x720")
}
