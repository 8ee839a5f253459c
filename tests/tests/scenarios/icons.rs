//! Icons are put together from layers that the dats' enum maps name.

use acdream_engine::dat::records::*;
use acdream_engine::dat::{DatKind, DataId, Id};
use acdream_engine::land::{Assets, Icon};
use acdream_engine::net::messages::{UiEffects, WeenieDescription};
use acdream_engine::wire::Blob;
use acdream_tests::patch::Patch;
use acdream_tests::simulation::{Simulation, sandbox_blocks};
use std::sync::Arc;

const MASTER_MAP: u32 = 0x2500_0000;
const PICTURES: u32 = 0x0600_0F00;
const CLEAR: u8 = 0;
const WHITE: u8 = 255;
// Pictures are known by their numbers. Those from 100 are all of one grey, which is their number.
const PICTURE: u32 = 1;
const UNDERLAY: u32 = 2;
const OVERLAY: u32 = 3;
const SELF_MARK: u32 = 4;
const FELLOWSHIP_MARK: u32 = 5;
const TOO_WIDE: u32 = 6;

fn id(number: u32) -> Id<RenderSurface> {
    Id::new(PICTURES + number)
}

/// A picture of one row of greys.
fn with_row(patch: Patch, number: u32, greys: &[u8]) -> Patch {
    let pixels = greys.iter().flat_map(|&grey| [grey, grey, grey, if grey == CLEAR { 0 } else { 255 }]);
    let picture = RenderSurface {
        id: id(number).untyped(),
        width: greys.len() as u32,
        height: 1,
        format: PixelFormat::A8R8G8B8,
        source_data: Blob(pixels.collect()),
        ..RenderSurface::default()
    };
    patch.put(id(number).0, picture)
}

fn patch() -> Patch {
    let rows: [(u32, &[u8]); 6] = [
        (PICTURE, &[CLEAR, CLEAR, WHITE, 10, 10]),
        (UNDERLAY, &[CLEAR, 20, 20, 20]),
        (OVERLAY, &[CLEAR, CLEAR, CLEAR, CLEAR, 30, 30]),
        (SELF_MARK, &[CLEAR, 40]),
        (FELLOWSHIP_MARK, &[CLEAR, 50]),
        (TOO_WIDE, &[10; 129]),
    ];
    let patch = rows.into_iter().fold(Patch::default(), |patch, (number, greys)| with_row(patch, number, greys));
    let mut patch = (100..110).fold(patch, |patch, grey| with_row(patch, grey.into(), &[grey; 5]));
    let groups: [(u32, &[(u32, u32)]); 4] = [
        (0x1000_0004, &[(2, 100), (33, 101)]),
        (0x1000_0005, &[(6, 102), (33, 103)]),
        (0x1000_0006, &[(1, 104), (7, 105), (10, 106)]),
        (0x1000_0007, &[(1, 107), (2, 108), (3, SELF_MARK), (4, FELLOWSHIP_MARK)]),
    ];
    let map_of = |group: u32| DataId(0x2500_0F00 + (group & 0xF));
    for (group, entries) in groups {
        let client_enum_to_id = entries.iter().map(|(key, number)| (*key, id(*number).untyped())).collect();
        patch = patch.put(map_of(group).0, EnumIDMap { id: map_of(group), client_enum_to_id, ..EnumIDMap::default() });
    }
    let client_enum_to_id = groups.into_iter().map(|(group, _)| (group, map_of(group))).collect();
    patch.put(MASTER_MAP, EnumIDMap { id: DataId(MASTER_MAP), client_enum_to_id, ..EnumIDMap::default() })
}

fn assets() -> Arc<Assets> {
    patch().blocks().assets().clone()
}

/// The grey of each pixel, or `None` where it is clear.
fn greys(assets: &Assets, icon: Icon) -> Vec<Option<u8>> {
    icon.draw(assets).unwrap().pixels().map(|pixel| (pixel[3] > 0).then_some(pixel[0])).collect()
}

fn armour() -> WeenieDescription {
    WeenieDescription {
        icon: id(PICTURE),
        r#type: ItemType::ARMOR | ItemType::CLOTHING,
        effects: Some(UiEffects::FIRE | UiEffects::ACID),
        icon_underlay: Some(id(UNDERLAY)),
        icon_overlay: Some(id(OVERLAY)),
        ..WeenieDescription::default()
    }
}

#[test]
fn an_item_stands_on_its_types_background_and_its_outline_shows_its_first_effect() {
    let assets = assets();
    assert_eq!(greys(&assets, Icon::of_item(&armour())), [100, 20, 102, 10, 30].map(Some));
    assert_eq!(greys(&assets, Icon::of_item(&armour()).dragged()), [None, None, Some(102), Some(10), Some(30)]);
    for effects in [None, Some(UiEffects::FROST)] {
        let bare = WeenieDescription { icon: id(PICTURE), effects, ..WeenieDescription::default() };
        assert_eq!(greys(&assets, Icon::of_item(&bare)), [101, 101, 103, 10, 10].map(Some));
    }
}

#[test]
fn a_spell_stands_on_its_levels_background_with_a_tint_and_a_mark() {
    let assets = assets();
    let drawn = |scarab, bitfield| {
        let components = SpellFormula(std::array::from_fn(|slot| (slot == 0).then_some(scarab)));
        greys(&assets, Icon::of_spell(&Spell { icon: id(PICTURE), components, bitfield, ..Spell::default() }))
    };
    assert_eq!(drawn(1, SpellFlags::empty()), [104, 104, 108, 10, 10].map(Some));
    assert_eq!(drawn(110, SpellFlags::REVERSED | SpellFlags::SELF_TARGETED), [105, 40, 107, 10, 10].map(Some));
    assert_eq!(drawn(193, SpellFlags::FELLOWSHIP | SpellFlags::SELF_TARGETED), [106, 50, 108, 10, 10].map(Some));
}

#[test]
fn with_no_maps_an_outline_is_black_and_a_picture_that_is_absent_or_huge_is_no_icon() {
    let blocks = patch().without(DatKind::Portal, DataId(MASTER_MAP)).blocks();
    let assets = blocks.assets();
    assert_eq!(greys(assets, Icon::of_item(&armour())), [None, Some(20), Some(0), Some(10), Some(30)]);
    assert_eq!(greys(assets, Icon::plain(id(PICTURE))), [None, None, Some(0), Some(10), Some(10)]);
    assert!([TOO_WIDE, 99].into_iter().all(|number| Icon::plain(id(number)).draw(assets).is_none()));
}

#[test]
fn the_sandboxs_wand_has_a_magic_outline_and_its_coins_a_black_one() {
    let mut world = Simulation::new(None);
    let player = world.join("ash");
    let blocks = sandbox_blocks();
    let outline_of = |name: &str| {
        let item = world.players[player].game.state().carried().find(|item| item.weenie.name == name).unwrap();
        let stored =
            blocks.assets().pixels(&blocks.assets().read(item.weenie.icon).unwrap(), Default::default()).unwrap();
        let drawn = Icon::of_item(&item.weenie).draw(blocks.assets()).unwrap();
        assert!(drawn.pixels().all(|pixel| pixel[3] == 255), "it has a background");
        stored.pixels().zip(drawn.pixels()).find(|(stored, _)| stored.0 == [255; 4]).unwrap().1.0
    };
    let [red, _, blue, _] = outline_of("Wand");
    assert!(blue > 200 && red < 100);
    assert_eq!(outline_of("Pyreal"), [0, 0, 0, 255]);
}
