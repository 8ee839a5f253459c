//! Which rooms are drawn, and what is drawn in them.

use super::*;
use acdream_engine::sandbox::DUNGEON;
use acdream_tests::rooms::{Room, cell_of, dungeon_of};

fn in_the_crypt() -> Camera {
    Camera { cell: DUNGEON.cell(0x100), ..camera(0, [30.0, -31.0, 1.5], [26.0, -31.0, 1.5]) }
}

#[test]
fn a_room_shows_no_untextured_face_and_none_at_all_without_a_drawing_tree() {
    let first = Id::<EnvCell>::new(DUNGEON.cell(0x100).0);
    let in_flat_red = with_flat_red(Patch::default()).change(first, |room| room.surfaces.fill(Id::new(0x0800_0F00)));
    let treeless = Patch::default().change(original(first).environment_id, |shapes| {
        let bare = |(id, shape): &(u32, CellStructure)| (*id, CellStructure { drawing_bsp: None, ..shape.clone() });
        shapes.cells = shapes.cells.iter().map(bare).collect();
    });
    let walls = [Patch::default(), in_flat_red, treeless].map(|patch| {
        brightness(color_at(
            &Studio::of(patch.blocks()).still(in_the_crypt(), &[]),
            &in_the_crypt(),
            [26.0, -31.0, 1.5],
        ))
    });
    assert!(walls[0] > 50 && walls[1..] == [0, 0], "{walls:?}");
}

fn with_flat_red(patch: Patch) -> Patch {
    let color_value = Some(Color(0xFF0000));
    patch.put(0x0800_0F00, Surface { r#type: SurfaceFlags::SOLID, color_value, luminosity: 1.0, ..Surface::default() })
}

#[test]
fn no_room_is_lost_in_an_open_hall() {
    let corners = (0..15 * 15 * 3)
        .map(|index| Vec3::new((index % 15) as f32, (index / 15 % 15) as f32, (index / 225) as f32) * 10.0);
    let rooms: Vec<Room> = corners.clone().map(|corner| Room::new(corner.into(), (corner + 10.0).into())).collect();
    let camera = Camera { cell: cell_of(0), field_of_view: 100.0, ..camera(0, [1.0, 2.0, 3.0], [150.0, 150.0, 15.0]) };
    let is_in_view = |corner: &Vec3| {
        let clip = camera.view_projection(ASPECT) * (*corner + 5.0).extend(1.0);
        clip.x.abs().max(clip.y.abs()) < clip.w
    };
    let mut studio = Studio::of(dungeon_of(&rooms, false));
    studio.renderer.load(&Scene::around(camera, &[]));
    studio.renderer.prepare(&Scene::around(camera, &[]), SIZE);
    let in_view = corners.filter(is_in_view).count();
    assert!(in_view > 650 && studio.renderer.counts().rooms >= in_view, "{:?} of {in_view}", studio.renderer.counts());
}

#[test]
fn rooms_are_seen_only_while_their_building_is_at_a_level_that_has_doorways() {
    let inn: GfxObj = original(original(LandBlockInfo::id_of(TOWN)).buildings[0].model_id.typed::<GfxObj>());
    let level = |id, max_dist| DetailLevel { id, degrade_mode: DegradeMode::Fixed, max_dist, ..DetailLevel::default() };
    let degrades = vec![level(inn.id.typed(), 10.0), level(Id::new(0x0100_001E), 1000.0)];
    let patch = Patch::default()
        .put(0x1100_0F00, GfxObjDegradeInfo { id: DataId(0x1100_0F00), degrades })
        .put(inn.id.0, GfxObj { did_degrade: Some(Id::new(0x1100_0F00)), ..inn })
        .change(LandBlockInfo::id_of(TOWN), |town| town.buildings.truncate(1));
    let mut studio = Studio::of(patch.blocks());
    // The inn's north door, from 45 m and then from 75 m.
    let rooms = [85.0, 115.0].map(|y| {
        let scene = Scene::around(camera(0x1C, [77.5, y, 100.0], [77.5, 40.0, 95.0]), &[]);
        studio.renderer.load(&scene);
        studio.renderer.prepare(&scene, SIZE);
        studio.renderer.counts().rooms
    });
    assert!(rooms[0] > 0 && rooms[1] == 0, "{rooms:?}");
}

#[test]
fn an_outdoor_object_that_reaches_in_by_a_door_is_seen_in_the_room_with_the_door_out_of_sight() {
    // A red rail of 16 m, whose middle is outside the inn, runs in by its door and faces west.
    let frame = Frame::facing(Vec3::new(87.5, 28.0, 95.5), 90.0);
    let width = 2.0 * card_mesh(0).vertex_array.vertices.values().next().unwrap().origin.x.abs();
    let rail = Setup {
        id: DataId(0x0200_0F00),
        parts: vec![Id::new(0x0100_0F00)],
        default_scale: Some(vec![Vec3::new(16.0, 1.0, 0.5) / width]),
        ..Setup::default()
    };
    let patch = || with_flat_red(Patch::default()).put(0x0100_0F00, card_mesh(0)).put(0x0200_0F00, rail.clone());
    let placed =
        patch().change(LandBlockInfo::id_of(TOWN), |town| town.objects.push(StaticObject { id: rail.id, frame }));
    let inside = camera(INN, [85.0, 34.0, 95.5], [87.5, 35.5, 95.5]);
    let mut studio = Studio::of(patch().blocks());
    let live = [studio.object(rail.id.0, Position { cell: TOWN.cell(0x1A), frame }, 1.0)];
    for picture in [Studio::of(placed.blocks()).still(inside, &[]), studio.still(inside, &live)] {
        assert_eq!(color_at(&picture, &inside, [87.5, 35.5, 95.5]), RED);
    }
}
