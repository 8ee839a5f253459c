//! Icons, put together from their layers as retail does it.

use super::{Assets, EnumGroup};
use crate::dat::records::{ItemType, RenderSurface, Spell, SpellFlags};
use crate::dat::{Id, PixelOptions};
use crate::net::messages::{UiEffects, WeenieDescription};
use image::{Rgba, RgbaImage, imageops};

/// A server can name any picture as an icon. Retail's are 32 pixels a side.
const LARGEST_SIDE: u32 = 128;
/// The colour of an icon's outline as it is stored, for the client to fill in.
const OUTLINE: Rgba<u8> = Rgba([255; 4]);
const BLACK: Rgba<u8> = Rgba([0, 0, 0, 255]);
/// The key of the picture for an item that has no type, or no effect.
pub(crate) const NO_BIT: u32 = 33;
/// The keys of the scarabs in the table of components, from a power of 1 upwards.
const SCARABS: [u32; 10] = [1, 2, 3, 4, 5, 6, 110, 112, 192, 193];

/// The keys of [`EnumGroup::SpellOverlays`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum SpellOverlay {
    ReversedOutline = 1,
    UsualOutline,
    SelfMark,
    FellowshipMark,
}

/// All that decides what an icon looks like, so equal ones can share a picture.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Icon {
    picture: Id<RenderSurface>,
    layers: Layers,
}

/// What goes with an icon's own picture. The numbers are keys of the enum maps.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Layers {
    None,
    /// It has no outline to fill in.
    Bare,
    Item {
        background: Option<u32>,
        underlay: Id<RenderSurface>,
        overlay: Id<RenderSurface>,
        effect: u32,
    },
    Spell {
        power: u32,
        outline: SpellOverlay,
        mark: Option<SpellOverlay>,
    },
}

fn key_of_lowest_bit(bits: u32) -> u32 {
    if bits == 0 { NO_BIT } else { bits.trailing_zeros() + 1 }
}

impl Icon {
    /// A picture by itself, such as a skill's, with a black outline.
    pub fn plain(picture: Id<RenderSurface>) -> Self {
        Self { picture, layers: Layers::None }
    }

    /// A piece of the interface, just as it is stored.
    pub(super) fn bare(picture: Id<RenderSurface>) -> Self {
        Self { picture, layers: Layers::Bare }
    }

    /// It stands on a background for the item's type, and its outline shows the item's first effect.
    pub fn of_item(item: &WeenieDescription) -> Self {
        let layers = Layers::Item {
            background: Some(key_of_lowest_bit(ItemType::bits(&item.r#type))),
            underlay: item.icon_underlay.unwrap_or_default(),
            overlay: item.icon_overlay.unwrap_or_default(),
            effect: key_of_lowest_bit(item.effects.as_ref().map_or(0, UiEffects::bits)),
        };
        Self { picture: item.icon, layers }
    }

    /// It stands on a background for the spell's level, and has a mark if it is cast on oneself or on a fellowship.
    pub fn of_spell(spell: &Spell) -> Self {
        let scarab = spell.components.components().next();
        let power = (1..).zip(SCARABS).find(|(_, key)| Some(*key) == scarab).map_or(0, |(power, _)| power);
        let is_reversed = spell.bitfield.contains(SpellFlags::REVERSED);
        let outline = if is_reversed { SpellOverlay::ReversedOutline } else { SpellOverlay::UsualOutline };
        let marks = [
            (SpellFlags::FELLOWSHIP, SpellOverlay::FellowshipMark),
            (SpellFlags::SELF_TARGETED, SpellOverlay::SelfMark),
        ];
        let mark = marks.into_iter().find(|(flag, _)| spell.bitfield.contains(*flag)).map(|(_, mark)| mark);
        Self { picture: spell.icon, layers: Layers::Spell { power, outline, mark } }
    }

    /// As it looks while it is dragged, when an item has nothing under it.
    pub fn dragged(mut self) -> Self {
        if let Layers::Item { background, underlay, .. } = &mut self.layers {
            *background = None;
            *underlay = Id::NONE;
        }
        self
    }

    /// `None` if its own picture cannot be read, or is too large. Any other such layer is left out.
    pub fn draw(self, assets: &Assets) -> Option<RgbaImage> {
        let mapped = |group, key| layer(assets, assets.id_by_enum(group, key)?);
        let mut image = layer(assets, self.picture)?;
        match self.layers {
            Layers::Bare => {}
            Layers::None => fill_outline(&mut image, None),
            Layers::Item { background, underlay, overlay, effect } => {
                lay_over(&mut image, layer(assets, overlay));
                let fill = mapped(EnumGroup::ItemEffects, effect).or_else(|| mapped(EnumGroup::ItemEffects, NO_BIT));
                fill_outline(&mut image, fill);
                lay_under(&mut image, layer(assets, underlay));
                lay_under(&mut image, background.and_then(|key| mapped(EnumGroup::ItemBackgrounds, key)));
            }
            Layers::Spell { power, outline, mark } => {
                lay_under(&mut image, mapped(EnumGroup::SpellBackgrounds, power));
                fill_outline(&mut image, mapped(EnumGroup::SpellOverlays, outline as u32));
                lay_over(&mut image, mark.and_then(|mark| mapped(EnumGroup::SpellOverlays, mark as u32)));
            }
        }
        Some(image)
    }
}

fn layer(assets: &Assets, id: Id<RenderSurface>) -> Option<RgbaImage> {
    if id.is_packed_none() {
        return None;
    }
    let image = assets.pixels_in_own_palette(&assets.read(id)?, PixelOptions::default())?;
    (image.width().max(image.height()) <= LARGEST_SIDE).then_some(image)
}

fn lay_over(image: &mut RgbaImage, above: Option<RgbaImage>) {
    if let Some(above) = above {
        imageops::overlay(image, &above, 0, 0);
    }
}

/// The image keeps its size, whatever that of the layer.
fn lay_under(image: &mut RgbaImage, below: Option<RgbaImage>) {
    if let Some(below) = below {
        let mut whole = RgbaImage::new(image.width(), image.height());
        imageops::replace(&mut whole, &below, 0, 0);
        imageops::overlay(&mut whole, image, 0, 0);
        *image = whole;
    }
}

/// Each pixel of the outline takes the colour that `fill` has in the same place.
fn fill_outline(image: &mut RgbaImage, fill: Option<RgbaImage>) {
    for (x, y, pixel) in image.enumerate_pixels_mut().filter(|(.., pixel)| **pixel == OUTLINE) {
        *pixel = fill.as_ref().and_then(|fill| fill.get_pixel_checked(x, y)).copied().unwrap_or(BLACK);
    }
}
