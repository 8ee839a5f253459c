//! The sandbox's content has the shapes of retail's, so that code which misreads those shows it here.

use acdream_engine::dat::records::*;
use acdream_engine::dat::{DatKind, Id, PixelOptions, Record, RecordKind};
use acdream_engine::land::{Dyes, Paint, WorldMap};
use acdream_engine::physics::{Body, Mover, PhysicsWorld};
use acdream_engine::sandbox::TOWN;
use acdream_engine::space::{CELL_SIZE, Frame, LandblockId, Location, Plane, Position};
use acdream_tests::patch::{Patch, original};
use acdream_tests::simulation::{Simulation, sandbox_blocks};
use glam::Vec3;

fn all<T: Record>() -> Vec<T> {
    let blocks = sandbox_blocks();
    let entries = blocks.assets().dats().archive(DatKind::Portal).unwrap().entries().flatten();
    let own = entries.filter(|entry| RecordKind::by_range(entry.id) == Some(T::KIND));
    own.map(|entry| original(entry.id.0)).collect()
}

#[test]
fn lights_have_a_key_of_0_and_retails_intensities_and_one_stands_apart_from_its_first_part() {
    let lit: Vec<Setup> = all::<Setup>().into_iter().filter(|setup| !setup.lights.is_empty()).collect();
    for (key, light) in lit.iter().flat_map(|setup| setup.lights.iter()) {
        assert!(*key == 0 && (20.0..=100.0).contains(&light.intensity));
    }
    let is_first_part_moved = |setup: &Setup| setup.placement_frames[0].1.frames[0].origin.length() > 1.0;
    assert!(lit.iter().any(is_first_part_moved));
}

#[test]
fn every_chain_ends_with_nothing_and_its_levels_share_their_surfaces() {
    let chains = all::<GfxObjDegradeInfo>();
    assert!(chains.len() > 10);
    for chain in chains {
        let (last, shown) = chain.degrades.split_last().unwrap();
        assert!(last.id == Id::NONE && chain.degrades.is_sorted_by_key(|level| level.max_dist));
        assert!(
            shown.iter().all(|level| original::<GfxObj>(level.id).surfaces == original::<GfxObj>(shown[0].id).surfaces)
        );
    }
}

#[test]
fn only_a_buildings_nearest_level_has_doorways_and_each_lies_on_its_rooms_portal() {
    let blocks = sandbox_blocks();
    let town = blocks.assets().landblock(TOWN).unwrap();
    let portals_of = |mesh: &GfxObj| -> Vec<PortalPolygon> {
        mesh.drawing_bsp.iter().flat_map(|tree| &tree.nodes).flat_map(|node| node.portals.clone()).collect()
    };
    for (index, building) in town.buildings.iter().enumerate() {
        let shell = &building.shell.model.as_ref().unwrap().meshes[0].as_ref().unwrap().record;
        let [_, far, card, _] = blocks.assets().detail_levels(shell)[..] else { panic!("four levels") };
        assert!(portals_of(&original(far.id)).is_empty() && card.degrade_mode == DegradeMode::KeepZ);
        let portals = portals_of(shell);
        assert_eq!(portals.len(), building.entrances.len());
        for portal in portals {
            let polygon = shell.polygons.as_ref().unwrap().get(portal.poly_id).unwrap();
            let corners = shell.vertex_array.corners(polygon).unwrap();
            let corners: Vec<Vec3> =
                corners.iter().map(|corner| building.shell.position.frame.to_global(*corner)).collect();
            let (door, room) = town.entrances(index).nth(portal.portal_index.into()).unwrap();
            let is_shared =
                |own: &Vec3| corners.iter().any(|corner| corner.distance(room.frame.to_global(*own)) < 0.01);
            assert!(room.portals[door].corners.iter().all(is_shared));
            assert!(Plane::of_polygon(&corners).distance(room.bounds().centre()) < 0.0, "the room is behind it");
        }
    }
}

#[test]
fn only_the_first_part_of_a_building_collides() {
    let house = original::<LandBlockInfo>(LandBlockInfo::id_of(TOWN)).buildings[2].clone();
    let northing_after_a_walk = |patch: Patch, x: f32| {
        let mut physics = PhysicsWorld::default();
        physics.centre_on(&patch.blocks(), TOWN);
        let start = Position { cell: TOWN.cell(0x23), frame: Frame::at(Vec3::new(x, 54.0, 94.0)) };
        let mut body = Body::new(Mover::HUMAN, start);
        body.place(&physics, &start);
        for _ in 0..80 {
            body.tick(&physics, Vec3::Y * 0.1, 1.0 / 30.0, None);
        }
        body.position.frame.origin.y
    };
    assert!(northing_after_a_walk(Patch::default(), 111.0) < 56.0, "the wall is solid");
    assert!(northing_after_a_walk(Patch::default(), 114.0) > 61.0, "the washing is not");
    let as_a_static = Patch::default().change(LandBlockInfo::id_of(TOWN), |town| {
        let washing = original::<Setup>(house.model_id.0).parts[1].untyped();
        town.objects.push(StaticObject { id: washing, frame: house.frame.then(&Frame::at(Vec3::X * 4.5)) });
    });
    assert!(northing_after_a_walk(as_a_static, 114.0) < 60.0, "though it would be by itself");
}

#[test]
fn the_watchmans_mail_names_another_palette_and_takes_his_own() {
    let mut world = Simulation::new(None);
    let player = world.join("ash");
    let snapshot = world.players[player].game.render_snapshot().unwrap();
    let changes = &snapshot.objects.iter().find(|object| &*object.name == "Watchman").unwrap().look.changes;
    let blocks = sandbox_blocks();
    let assets = blocks.assets();
    let swap = changes.texture_changes[0];
    assert_ne!(assets.stored_image(swap.new_texture).unwrap().default_palette_id, changes.palette_id);
    let chest = original::<Setup>(0x0200_0001).parts[usize::from(swap.part_index)];
    let dyes = Dyes::of(changes, swap.part_index.into(), || assets.palette_of(chest));
    let [red, green, blue, _] = Paint::load(assets, original::<GfxObj>(chest).surfaces[0], &dyes).image[(0, 0)].0;
    assert!(red > 40 && red < green && green < blue, "steel, and not the stock green");
}

#[test]
fn the_stars_have_overrides_of_0_and_no_light_of_their_own() {
    let day = &original::<Region>(Region::ID).sky_info.unwrap().day_groups[0];
    let stars: GfxObj = original(day.sky_objects[0].default_gfx_object_id.0);
    assert_eq!(original::<Surface>(stars.surfaces[0]).luminosity, 0.0);
    let [of_stars, of_clouds] = day.sky_time[0].sky_obj_replace[..] else { panic!("two overrides") };
    assert_eq!(
        [of_stars.transparent, of_stars.luminosity, of_stars.max_bright, of_clouds.transparent],
        [0.0, 0.0, 0.0, -1.0]
    );
}

#[test]
fn the_second_and_third_terrain_descriptions_name_a_detail_texture_that_adds_grain_and_no_tint() {
    let descriptions = original::<Region>(Region::ID).terrain_info.land_surfaces.tex_merge.terrain_desc;
    for (index, description) in (1..).zip(&descriptions[1..3]) {
        let TerrainTexture { detail_texture_id, detail_tex_tiling, .. } = description.terrain_tex;
        assert_eq!((description.terrain_type, detail_texture_id.0, detail_tex_tiling), (index, 0x0500_1787, 4));
        let texture = sandbox_blocks().assets().texture(detail_texture_id, PixelOptions::default()).unwrap();
        let factors: Vec<f32> =
            texture.pixels().map(|pixel| 1.0 + (f32::from(pixel[0]) - f32::from(pixel[3])) / 255.0).collect();
        let mean = factors.iter().sum::<f32>() / factors.len() as f32;
        assert!((mean - 1.03).abs() < 0.02 && factors.iter().any(|factor| (factor - mean).abs() > 0.08));
    }
}

#[test]
fn the_map_has_the_colours_of_the_ground_and_not_those_that_the_region_names() {
    let rocky = Patch::default().change(LandBlock::id_of(TOWN), |land| land.terrain = [TerrainWord::new(0, 0, 0); 81]);
    let map = WorldMap::draw(rocky.blocks().assets()).unwrap();
    let color_at = |place: &str| {
        let point = place.parse::<Location>().unwrap().position().origin_in(LandblockId(0));
        let [south_west, north_east] = map.corners();
        let pixel = [point.x - south_west.x, north_east.y - point.y].map(|metres| (metres / CELL_SIZE) as u32);
        map.image[(pixel[0], pixel[1])].0.map(i32::from)
    };
    assert_eq!(original::<Region>(Region::ID).terrain_info.terrain_types[0].terrain_color, Color(0xFF64_9664));
    let [red, green, blue, _] = color_at("0xA9B4001B [72 48 94]");
    assert!(red >= green && red - blue < 20 && red > 80, "rock is grey: {red} {green} {blue}");
    let [red, _, blue, _] = color_at("0xAAB50029 [138 38 88]");
    assert!(blue > red + 50, "the lake is blue");
}
