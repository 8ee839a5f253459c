//! How much work a picture is worth.

use super::Gpu;

/// How far the world is drawn, in landblocks from the camera's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Radii {
    /// Within this, everything is drawn.
    pub near: i32,
    /// Within this, the terrain is drawn.
    pub far: i32,
}

impl Radii {
    const FARTHEST: u8 = 24;
}

/// `NEAR,FAR`.
impl std::str::FromStr for Radii {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once(',').map(|(near, far)| [near, far].map(|number| number.trim().parse::<u8>())) {
            Some([Ok(near @ 1..), Ok(far @ ..=Self::FARTHEST)]) if near <= far => {
                Ok(Self { near: near.into(), far: far.into() })
            }
            _ => Err(format!("expected two rising numbers of landblocks from 1 to {}, such as 4,8", Self::FARTHEST)),
        }
    }
}

/// How much work a picture is worth.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Quality {
    pub radii: Radii,
    /// Samples for each pixel: 1 or 4.
    pub samples: u32,
    pub anisotropy: u16,
    /// A larger texture is shrunk to this many pixels on a side.
    pub largest_texture: u32,
    /// Whether walls and floors have a fine grain over their textures, as they did in retail.
    pub has_detail_textures: bool,
    /// Whether the sun casts shadows. It did not in retail.
    pub has_shadows: bool,
    /// Whether light is worked out for each pixel. Retail did so for each vertex.
    pub has_pixel_light: bool,
}

impl Quality {
    pub const FULL: Self = Self {
        radii: Radii { near: 4, far: 8 },
        samples: 4,
        anisotropy: 8,
        largest_texture: 2048,
        has_detail_textures: true,
        has_shadows: true,
        has_pixel_light: true,
    };
    /// What retail drew: its light, and objects only in the nine nearest landblocks.
    pub const RETAIL: Self =
        Self { radii: Radii { near: 1, far: 8 }, has_shadows: false, has_pixel_light: false, ..Self::FULL };
    /// Keeps a driver that draws on the CPU playable.
    pub const SOFTWARE: Self = Self {
        radii: Radii { near: 1, far: 4 },
        samples: 1,
        anisotropy: 1,
        has_detail_textures: false,
        ..Self::RETAIL
    };

    /// The same quality, with other radii if there are any.
    pub fn reaching(self, radii: Option<Radii>) -> Self {
        Self { radii: radii.unwrap_or(self.radii), ..self }
    }

    /// The best quality that the device can keep up with.
    pub fn for_play(gpu: &Gpu) -> Self {
        if gpu.is_software() {
            Self::SOFTWARE
        } else if gpu.is_fast() {
            Self::FULL
        } else {
            Self { radii: Self::FULL.radii, ..Self::RETAIL }
        }
    }

    /// A quality that needs about a quarter of the device's memory, or `None` if this is the least.
    pub fn lowered(self) -> Option<Self> {
        /// Few of retail's textures are larger than this, so a higher limit would save little.
        const USUAL_LARGEST_TEXTURE: u32 = 512;
        const LEAST_TEXTURE: u32 = 32;
        let halved = |radius: i32| (radius / 2).max(1);
        let lowered = Self {
            radii: Radii { near: halved(self.radii.near), far: halved(self.radii.far) },
            samples: 1,
            largest_texture: (self.largest_texture.min(USUAL_LARGEST_TEXTURE) / 2).max(LEAST_TEXTURE),
            has_shadows: false,
            ..self
        };
        (lowered != self).then_some(lowered)
    }

    /// Leaves out what a device cannot do with targets of a format.
    pub(super) fn within(self, gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let can_sample = gpu.adapter.get_texture_format_features(format).flags.sample_count_supported(self.samples);
        Self {
            samples: if can_sample { self.samples } else { 1 },
            // Mesa's software driver takes minutes over one frame of anisotropic filtering.
            anisotropy: if gpu.is_software() { 1 } else { self.anisotropy },
            largest_texture: self.largest_texture.clamp(1, gpu.device.limits().max_texture_dimension_2d),
            ..self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quality_is_lowered_in_a_few_steps_to_a_least() {
        let steps: Vec<_> = std::iter::successors(Some(Quality::FULL), |quality| quality.lowered()).collect();
        assert_eq!(steps.iter().map(|quality| quality.largest_texture).collect::<Vec<_>>(), [2048, 256, 128, 64, 32]);
        assert_eq!(steps[4].radii, Radii { near: 1, far: 1 });
    }
}
