//! Places where retail departs from ACE's physics, beyond the eight that the conformance data names. Each test bears the
//! name that its correction has in `docs/physics.md`. That data has no case of them, so these make their own.

use acdream_engine::dat::records::{Keyframe, LandBlockInfo, Scene, Setup, StaticObject};
use acdream_engine::dat::{DataId, Id};
use acdream_engine::land::FixtureKind;
use acdream_engine::physics::CollisionBlocks;
use acdream_engine::sandbox::{DUNGEON, TOWN};
use acdream_engine::space::{CellId, Frame, LandblockId};
use acdream_tests::patch::{Patch, original};
use acdream_tests::rooms::{Room, cell_of, dungeon_of};
use acdream_tests::simulation::sandbox_blocks;
use glam::{Quat, Vec3};

/// It is 4 m long, from west to east.
const FENCE: DataId = DataId(0x0200_0018);

/// The cells in which the last fixture of a model collides, in order.
fn shadows(blocks: &CollisionBlocks, landblock: LandblockId, model: DataId) -> Vec<CellId> {
    let block = blocks.get(landblock).unwrap();
    let fixture = block.landblock.fixtures.iter().rfind(|fixture| fixture.model_id == model).unwrap();
    let mut cells = block.shadows_of(fixture.id).unwrap().to_vec();
    cells.sort();
    cells
}

/// ACE turns the pitch into a sideways lean, or reverses it, at every heading but west.
#[test]
fn scenery_pitch() {
    const PITCH: f32 = 0.04;
    let sandbox = sandbox_blocks();
    let scene_types = &sandbox.assets().region().unwrap().scene_info.as_ref().unwrap().scene_types;
    let mut patch = Patch::default();
    for id in scene_types.iter().flat_map(|scene_type| &scene_type.scenes) {
        patch = patch.change(*id, |scene: &mut Scene| {
            for object in &mut scene.objects {
                object.base_loc.orientation = Quat::from_rotation_x(PITCH);
                object.align = 0;
                object.max_rotation = 360.0;
            }
        });
    }
    let blocks = patch.blocks();
    let mut quarters_faced = [false; 4];
    for block in TOWN.surroundings(1).filter_map(|id| blocks.get(id)) {
        for plant in block.landblock.fixtures.iter().filter(|fixture| fixture.kind == FixtureKind::Scenery) {
            let frame = plant.position.frame;
            assert!(((frame.orientation * Vec3::Y).z - PITCH).abs() < 0.001, "{}", plant.position);
            assert!((frame.orientation * Vec3::X).z.abs() < 0.001, "{}", plant.position);
            quarters_faced[(frame.heading() / 90.0) as usize % 4] = true;
        }
    }
    assert_eq!(quarters_faced, [true; 4]);
}

/// ACE follows a portal only into a cell that is listed as visible.
#[test]
fn unseen_cell_shadow() {
    let mut rooms = [Room::new([0.0; 3], [5.0, 4.0, 3.0]), Room::new([5.0, 0.0, 0.0], [10.0, 4.0, 3.0])];
    rooms[0].objects.push(StaticObject { id: FENCE, frame: Frame::at(Vec3::new(4.5, 2.0, 0.0)) });
    assert_eq!(shadows(&dungeon_of(&rooms, false), DUNGEON, FENCE), [cell_of(0), cell_of(1)]);
}

/// ACE measures a part's box from the part's own position, and so lists the object in other cells than retail does.
#[test]
fn far_part_shadow() {
    const FAR_FENCE: DataId = DataId(0x0200_0F00);
    let mut setup: Setup = original(Id::new(FENCE.0));
    setup.id = FAR_FENCE;
    let move_east = |(placement, keyframe): &(_, Keyframe)| {
        let mut keyframe = keyframe.clone();
        keyframe.frames[0].origin.x += 48.0;
        (*placement, keyframe)
    };
    setup.placement_frames = setup.placement_frames.iter().map(move_east).collect();
    let object = StaticObject { id: FAR_FENCE, frame: Frame::at(Vec3::new(12.0, 12.0, 94.0)) };
    let patch = Patch::default().put(FAR_FENCE.0, setup);
    let blocks = patch.change(LandBlockInfo::id_of(TOWN), |town| town.objects.push(object)).blocks();
    assert_eq!(shadows(&blocks, TOWN, FAR_FENCE), [0x01, 0x09, 0x11].map(|number| TOWN.cell(number)));
}
