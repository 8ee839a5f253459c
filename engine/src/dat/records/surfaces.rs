//! What polygons are painted with: a Surface names a SurfaceTexture, which names an image.

use super::prelude::*;

/// A colour, as `0xAARRGGBB`.
#[derive(RecordPart, Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Color(pub u32);

impl Color {
    pub fn rgba(self) -> [u8; 4] {
        self.0.rotate_left(8).to_be_bytes()
    }
}

impl Wire for Color {
    const FIXED_SIZE: Option<usize> = Some(size_of::<u32>());

    #[inline(always)]
    fn read(reader: &mut Reader<'_, impl Observer>) -> Result<Self> {
        reader.read().map(Self)
    }
    fn write(&self, writer: &mut Writer) {
        writer.write(&self.0);
    }
}

impl Describe for Color {
    fn describe(&self) -> Node {
        Node::Named(self.0.into(), format!("#{:08X}", self.0).into())
    }
}

flags! {
    SurfaceFlags: u32 {
        SOLID = 0x1,
        IMAGE = 0x2,
        CLIP_MAP = 0x4,
        TRANSLUCENT = 0x10,
        DIFFUSE = 0x20,
        LUMINOUS = 0x40,
        ALPHA = 0x100,
        INV_ALPHA = 0x200,
        ADDITIVE = 0x10000,
        DETAIL = 0x20000,
        GOURAUD = 0x10000000,
        STIPPLED = 0x40000000,
        PERSPECTIVE = 0x80000000,
    }
}

impl SurfaceFlags {
    /// Whether the surface names a texture, and not a colour.
    pub fn is_textured(self) -> bool {
        self.intersects(Self::IMAGE | Self::CLIP_MAP)
    }
}

/// What a polygon is painted with: a texture or a colour, and how it blends and glows.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct Surface {
    pub r#type: SurfaceFlags,
    #[wire(when = r#type.is_textured())]
    pub orig_texture_id: Option<Id<SurfaceTexture>>,
    #[wire(when = r#type.is_textured())]
    pub orig_palette_id: Option<Id<Palette>>,
    #[wire(when = !r#type.is_textured())]
    pub color_value: Option<Color>,
    /// 0 is solid and 1 invisible. Above 0 it implies the `TRANSLUCENT` flag.
    pub translucency: f32,
    pub luminosity: f32,
    pub diffuse: f32,
}

open_enum! {
    TextureType: u8 {
        Undefined = 1,
        Flat = 2,
        Volume = 3,
        Cube = 4,
        Movie = 5,
    }
}

/// A texture, as the images that it comes in.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct SurfaceTexture {
    pub id: DataId,
    pub data_category: u32,
    pub r#type: TextureType,
    /// Not a mip chain: of two, the first is in the optional high-resolution dat.
    pub textures: Vec<Id<RenderSurface>>,
}

open_enum! {
    PixelFormat: u32 {
        R8G8B8 = 20,
        A8R8G8B8 = 21,
        R5G6B5 = 23,
        A4R4G4B4 = 26,
        A8 = 28,
        P8 = 41,
        Index16 = 101,
        LandscapeR8G8B8 = 243,
        LandscapeAlpha = 244,
        Jpeg = 500,
        Dxt1 = 0x31545844,
        Dxt3 = 0x33545844,
        Dxt5 = 0x35545844,
    }
}

/// An image. A JPEG says 0 by 0, and carries its own size.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
#[doc(alias = "Texture")]
pub struct RenderSurface {
    pub id: DataId,
    pub data_category: u32,
    pub width: u32,
    pub height: u32,
    pub format: PixelFormat,
    pub source_data: Blob,
    #[wire(when = matches!(format, PixelFormat::P8 | PixelFormat::Index16))]
    pub default_palette_id: Option<Id<Palette>>,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct Palette {
    pub id: DataId,
    pub colors: Vec<Color>,
}

/// Shades of one colour.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct PalSet {
    pub id: DataId,
    pub palettes: Vec<Id<Palette>>,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct RenderTexture {
    pub id: DataId,
    pub data_category: u32,
    pub texture_type: TextureType,
    pub source_levels: Vec<Id<RenderSurface>>,
}

/// No public source knows this layout. Retail has one such record.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct RenderMaterial {
    pub id: DataId,
    #[wire(with = Rest)]
    pub unknown: Blob,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct MaterialModifier {
    pub id: DataId,
    pub material_properties: Vec<MaterialProperty>,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct MaterialProperty {
    pub name_id: u32,
    #[wire(pad)]
    pub data_type: u16,
    pub data_length: u32,
    pub data_length2: u32,
    pub data_length3: u16,
    pub data_length4: u8,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct MaterialInstance {
    pub id: DataId,
    pub material_id: Id<RenderMaterial>,
    pub material_type: u32,
    pub modifier_refs: Vec<Id<MaterialModifier>>,
    #[wire(with = Byte)]
    pub allow_stencil_shadows: bool,
    #[wire(with = Byte)]
    pub want_discard_geometry: bool,
}
