//! Changes to a model's looks, and the clothing that makes them.

use super::prelude::*;

/// Swapped parts, swapped textures and recolouring. The server sends the same structure.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct ObjDesc {
    #[wire(before(version: u8 = 0x11_u8))]
    #[wire(before(palettes: u8 = sub_palettes.len()))]
    #[wire(before(textures: u8 = texture_changes.len()))]
    #[wire(before(parts: u8 = anim_part_changes.len()))]
    #[wire(when = palettes > 0, with = Packed(0x0400_0000))]
    pub palette_id: Option<Id<Palette>>,
    #[wire(with = Exactly(palettes, Plain))]
    pub sub_palettes: Vec<SubPalette>,
    #[wire(with = Exactly(textures, Plain))]
    pub texture_changes: Vec<TextureChange>,
    #[wire(with = Exactly(parts, Plain), pad)]
    pub anim_part_changes: Vec<PartChange>,
}

/// A range of colours to take from the same places in another palette.
#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct SubPalette {
    #[wire(with = Packed(0x0400_0000))]
    pub sub_id: Id<Palette>,
    /// The first colour, counted in eights.
    pub offset: u8,
    /// The number of colours, counted in eights, with 0 for all 2,048.
    pub num_colors: u8,
}

impl SubPalette {
    /// The colours in each of the groups that its offset and its length count.
    pub(crate) const GROUP: usize = 8;
}

#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[doc(alias = "TextureMapChange")]
pub struct TextureChange {
    pub part_index: u8,
    #[wire(with = Packed(0x0500_0000))]
    pub old_texture: Id<SurfaceTexture>,
    #[wire(with = Packed(0x0500_0000))]
    pub new_texture: Id<SurfaceTexture>,
}

#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[doc(alias = "AnimationPartChange")]
pub struct PartChange {
    pub part_index: u8,
    #[wire(with = Packed(0x0100_0000))]
    pub part_id: Id<GfxObj>,
}

/// What a garment does to each kind of body, and the colours that it comes in.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct ClothingTable {
    pub id: DataId,
    #[wire(with = Bucketed(Plain))]
    pub clothing_base_effects: Table<Id<Setup>, ClothingFit>,
    #[wire(with = Bucketed(Plain))]
    pub clothing_sub_pal_effects: Table<u32, ClothingDye>,
}

/// What a garment does to one kind of body.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
#[doc(alias = "ClothingBaseEffect")]
pub struct ClothingFit {
    pub clo_object_effects: Vec<ClothingPart>,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct ClothingPart {
    pub index: u32,
    pub model_id: Id<GfxObj>,
    pub clo_texture_effects: Vec<ClothingTexture>,
}

#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
pub struct ClothingTexture {
    pub old_texture: Id<SurfaceTexture>,
    pub new_texture: Id<SurfaceTexture>,
}

/// One of the colours that a garment comes in.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
#[doc(alias = "CloSubPalEffect")]
pub struct ClothingDye {
    pub icon: Id<RenderSurface>,
    pub clo_sub_palettes: Vec<ClothingPalette>,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct ClothingPalette {
    pub ranges: Vec<ColorRange>,
    pub palette_set: Id<PalSet>,
}

#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
pub struct ColorRange {
    pub offset: u32,
    pub num_colors: u32,
}
