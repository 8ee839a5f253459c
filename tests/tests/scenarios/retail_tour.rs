//! The tour of real places, and rooms that lie beyond a landblock's count of them.

use acdream_engine::dat::records::{EnvCell, LandBlockInfo, StaticObject};
use acdream_engine::dat::{DatKind, DataId, Id};
use acdream_engine::game::{CharacterChoice, Command, Game};
use acdream_engine::net::Credentials;
use acdream_engine::physics::CollisionBlocks;
use acdream_engine::render::Gpu;
use acdream_engine::retail::{Comparison, PLACES, Place, Tour, Visit};
use acdream_engine::sandbox::{DUNGEON, TOWN};
use acdream_engine::space::{Frame, Location};
use acdream_engine::world::MissingLand;
use acdream_tests::patch::{Patch, original, retail_blocks};
use acdream_tests::simulation::{Simulation, sandbox_blocks};
use glam::Vec3;
use std::sync::LazyLock;

const CRYPT: &str = "0x01250100 [30 -29 0.005]";
/// The crypt's own rooms are 0x100 to 0x104.
const LEFTOVER: u16 = 0x105;

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().unwrap());

fn visit(blocks: &CollisionBlocks, gpu: Option<&Gpu>, location: &str) -> Visit {
    let place = Place { name: "There", position: location.parse::<Location>().unwrap().position() };
    Tour::new(blocks, gpu).unwrap().visit(&place).unwrap().unwrap()
}

/// The crypt counts two of its five rooms, and has a sixth that nothing leads to.
fn miscounted_crypt() -> Patch {
    let id = DUNGEON.cell(LEFTOVER);
    let leftover = EnvCell { id: DataId(id.0), cell_id: id, ..original(DUNGEON.cell(0x100).0) };
    Patch::default().put(id.0, leftover).change(LandBlockInfo::id_of(DUNGEON), |info| info.num_cells = 2)
}

#[test]
fn a_sound_town_and_dungeon_have_no_fault_and_places_that_the_dats_lack_are_passed_over() {
    let blocks = Patch::default().blocks();
    let mut tour = Tour::new(&blocks, Some(&GPU)).unwrap();
    let [town] = &PLACES.iter().filter_map(|place| tour.visit(place).unwrap()).collect::<Vec<_>>()[..] else {
        panic!("the sandbox has only Holtburg")
    };
    assert!(town.faults.is_empty() && town.drawing.is_some() && town.objects > 50 && town.rooms == 21, "{town}");
    let crypt = visit(&blocks, Some(&GPU), CRYPT);
    assert!(
        crypt.faults.is_empty() && crypt.to_string().starts_with("There: 10 objects, 5 rooms; loaded in "),
        "{crypt}"
    );
}

#[test]
fn a_missing_mesh_a_missing_texture_and_a_missing_room_are_each_named() {
    const BARREL_MESH: DataId = DataId(0x0100_010F);
    const MASONRY: DataId = DataId(0x0500_000C);
    let last_room = DataId(DUNGEON.cell(0x104).0);
    let patch = Patch::default().without(DatKind::Portal, BARREL_MESH).without(DatKind::Portal, MASONRY);
    let crypt = visit(&patch.blocks(), Some(&GPU), CRYPT);
    assert_eq!(crypt.placeholders, 1);
    for words in ["a chequered box stands in for 1 object".into(), BARREL_MESH.to_string(), MASONRY.to_string()] {
        assert!(crypt.faults.iter().any(|fault| fault.contains(&words)), "{words} is not in {crypt}");
    }
    let crypt = visit(&Patch::default().without(DatKind::Cell, last_room).blocks(), None, "0x01250104 [46 -9 0]");
    assert!(crypt.faults[0] == "its cell, 0x01250104, was not loaded" && crypt.faults.len() == 2, "{crypt}");
}

#[test]
fn a_place_with_no_room_no_way_out_or_nothing_to_see_is_a_fault() {
    let fault_with = |crates: &[[f32; 2]]| {
        let stack = |&[x, y]: &[f32; 2]| {
            [0.0, 0.8, 1.6]
                .map(|z| StaticObject { id: DataId(0x0200_0017), frame: Frame::at(Vec3::new(30.0 + x, y - 29.0, z)) })
        };
        let patch = Patch::default().change(Id::<EnvCell>::new(DUNGEON.cell(0x100).0), |room| {
            room.static_objects = Some(crates.iter().flat_map(stack).collect())
        });
        visit(&patch.blocks(), None, CRYPT).faults.concat()
    };
    assert!(fault_with(&[[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]]).starts_with("a player cannot walk"));
    assert!(fault_with(&[[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0]]).is_empty());
    let in_the_void = visit(&sandbox_blocks(), Some(&GPU), "0x01250100 [30 100 -50]").faults;
    assert!(in_the_void[0].starts_with("there is no ") && in_the_void[1] == "its picture is blank", "{in_the_void:?}");
}

#[test]
fn rooms_beyond_the_count_are_loaded_if_a_doorway_leads_to_them() {
    let blocks = miscounted_crypt().change(LandBlockInfo::id_of(TOWN), |town| town.num_cells = 0).blocks();
    let crypt = visit(&blocks, None, "0x01250104 [46 -9 0.005]");
    assert!(
        crypt.faults.is_empty() && crypt.to_string().contains("5 rooms (3 of them beyond its count, and 1 unused)"),
        "{crypt}"
    );
    assert_eq!(blocks.assets().landblock(TOWN).unwrap().indoor_cells().count(), 21);
}

#[test]
fn a_player_who_is_put_in_a_leftover_room_is_told_why_it_cannot_move() {
    let mut world = Simulation::new(Some(CRYPT));
    let player = world.connect("ash", "secret");
    let credentials = Credentials::new("ash", String::from("secret").into()).unwrap();
    world.players[player].game = Game::new(miscounted_crypt().blocks(), credentials, CharacterChoice::Ask, world.now);
    world.run(2.0);
    let mut lack_at = |number: u16| {
        world.command(player, Command::Say(format!("@teleloc {} [30 -29 0] 1 0 0 0", DUNGEON.cell(number))));
        world.run(1.0);
        world.players[player].game.world().missing_land_underfoot()
    };
    assert_eq!(lack_at(LEFTOVER), Some(MissingLand::BeyondCount(DUNGEON.cell(LEFTOVER))));
    assert_eq!(lack_at(LEFTOVER + 1), Some(MissingLand::Cell(DUNGEON.cell(LEFTOVER + 1))));
}

/// Other dats pass, and the visits are printed, which `--nocapture` shows.
#[test]
#[ignore = "needs the game's own dats in ACDREAM_DAT_DIR"]
fn retail_dats_load_collide_and_draw_at_real_places() {
    let blocks = retail_blocks();
    let mut tour = Tour::new(&blocks, Some(&GPU)).unwrap();
    let mut faulty = Vec::new();
    for place in &PLACES {
        let visit = tour.visit(place).unwrap();
        println!("{}", visit.as_ref().map_or(format!("{}: not in these dats", place.name), Visit::to_string));
        faulty.extend(visit.is_none_or(|visit| !visit.faults.is_empty()).then_some(place.name));
    }
    let comparisons = Comparison::of_each(blocks.assets()).unwrap();
    let are_final = comparisons.iter().all(|comparison| comparison.seems_final || comparison.dat == DatKind::Local);
    assert!(faulty.is_empty() || !are_final, "{faulty:?}");
}
