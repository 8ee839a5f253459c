//! The maps through which a client finds the tunnel, the interface's sounds and the layers of icons, and those layers.

use super::catalog::{Catalog, MASTER_MAP};
use super::icons::{SIDE, outlined_dots};
use super::paints::{image, rgb};
use super::{portal_space, sounds};
use crate::dat::DataId;
use crate::dat::records::{EnumIDMap, ItemType, PixelFormat, RenderSurface};
use crate::land::{EnumGroup, NO_BIT, SpellOverlay, UiAsset};
use crate::net::messages::UiEffects;

/// A type that is not listed has [`PLAIN_BACKGROUND`].
const BACKGROUNDS: [(ItemType, u32); 5] = [
    (ItemType::MELEE_WEAPON.union(ItemType::MISSILE_WEAPON), 0x6A3428),
    (ItemType::ARMOR.union(ItemType::CLOTHING), 0x2C4468),
    (ItemType::JEWELRY.union(ItemType::GEM).union(ItemType::MONEY), 0x54306A),
    (ItemType::CASTER.union(ItemType::SPELL_COMPONENTS), 0x28585C),
    (ItemType::FOOD, 0x3C5C2C),
];
const PLAIN_BACKGROUND: u32 = 0x584830;
const EFFECTS: [(UiEffects, u32); 8] = [
    (UiEffects::MAGICAL, 0x50A0FF),
    (UiEffects::BOOST_HEALTH, 0xFF4040),
    (UiEffects::FIRE, 0xFF9820),
    (UiEffects::BOOST_MANA, 0x4060FF),
    (UiEffects::BOOST_STAMINA, 0xF0E040),
    (UiEffects::LIGHTNING, 0xC060FF),
    (UiEffects::FROST, 0xD8F0FF),
    (UiEffects::ACID, 0x60E040),
];
/// By the power of a spell's scarab, from 1.
const SPELL_BACKGROUNDS: [u32; 10] =
    [0x405070, 0x386050, 0x786030, 0x707080, 0x907820, 0x308078, 0x6088A0, 0x8060A0, 0x402050, 0x2848B0];

/// A square of one colour, which is lighter at the top.
fn tile(catalog: &mut Catalog, color: u32) -> DataId {
    let picture = image(SIDE, PixelFormat::A8R8G8B8, |point| {
        let [red, green, blue] = (rgb(color) * (1.0 - 0.4 * point.y) * 255.0).to_array();
        [blue as u8, green as u8, red as u8, 255]
    });
    catalog.add(|id| RenderSurface { id, ..picture }).untyped()
}

fn item_backgrounds(catalog: &mut Catalog) -> Vec<(u32, DataId)> {
    let plain = tile(catalog, PLAIN_BACKGROUND);
    let tiles = BACKGROUNDS.map(|(item_types, color)| (item_types, tile(catalog, color)));
    let of_bit = |bit: u32| tiles.iter().find(|(item_types, _)| item_types.bits() >> bit & 1 == 1);
    let by_bit = (0..u32::BITS).map(|bit| (bit + 1, of_bit(bit).map_or(plain, |(_, tile)| *tile)));
    by_bit.chain([(NO_BIT, plain)]).collect()
}

fn spell_overlays(catalog: &mut Catalog) -> Vec<(u32, DataId)> {
    let mut mark = |dots: &[[u8; 2]]| catalog.add(|id| RenderSurface { id, ..outlined_dots(dots) }).untyped();
    let overlays = [
        (SpellOverlay::SelfMark, mark(&[[27, 27]])),
        (SpellOverlay::FellowshipMark, mark(&[[27, 27], [21, 27], [27, 21]])),
        (SpellOverlay::ReversedOutline, tile(catalog, 0xC02020)),
        (SpellOverlay::UsualOutline, tile(catalog, 0x101828)),
    ];
    overlays.map(|(overlay, id)| (overlay as u32, id)).into()
}

pub(super) fn add(catalog: &mut Catalog) {
    let ui_assets = [
        (UiAsset::PortalSpaceSetup, portal_space::TUNNEL.untyped()),
        (UiAsset::PortalSpaceAnimation, portal_space::SPIN.untyped()),
        (UiAsset::SoundTable, sounds::INTERFACE_TABLE.untyped()),
    ];
    let effects = EFFECTS.into_iter().map(|(effect, color)| (effect.bits().trailing_zeros() + 1, color));
    let effects = effects.chain([(NO_BIT, 0)]).map(|(key, color)| (key, tile(catalog, color))).collect();
    let spell_backgrounds = (1..).zip(SPELL_BACKGROUNDS).map(|(power, color)| (power, tile(catalog, color))).collect();
    let groups: [(EnumGroup, Vec<(u32, DataId)>); 5] = [
        (EnumGroup::UiAssets, ui_assets.map(|(asset, id)| (asset as u32, id)).into()),
        (EnumGroup::ItemBackgrounds, item_backgrounds(catalog)),
        (EnumGroup::ItemEffects, effects),
        (EnumGroup::SpellBackgrounds, spell_backgrounds),
        (EnumGroup::SpellOverlays, spell_overlays(catalog)),
    ];
    let map = |id, entries: Vec<(u32, DataId)>| EnumIDMap {
        id,
        client_enum_to_id: entries.into_iter().collect(),
        ..EnumIDMap::default()
    };
    let master = groups.map(|(group, entries)| (group as u32, catalog.add(|id| map(id, entries)).untyped()));
    catalog.put(MASTER_MAP, |id| map(id, master.into()));
}
