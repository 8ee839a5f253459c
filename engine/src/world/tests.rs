//! Messages applied in chosen and in random orders.

mod contact;
mod motion;
mod reports;
mod state;

use super::*;
use crate::dat::records::{ItemType, ParentLocation, Placement};
use crate::net::messages::*;
use crate::probe::{Probes, Record};
use crate::space::{CellId, Frame, Position};
use glam::Vec3;
use proptest::prelude::*;
use std::sync::LazyLock;

const PLAYER: Guid = Guid(0x5000_0001);
const GUARD: Guid = Guid(0x7A9B_4001);
const SWORD: Guid = Guid(0x8000_0001);
const GEM: Guid = Guid(0x8000_0002);
const TOWN: CellId = CellId(0xA9B4_0019);
const NEXT_DOOR: CellId = CellId(0xA9B4_0021);
const FAR_AWAY: CellId = CellId(0xA0B4_0019);

/// With the player in the town, on its 437th login.
fn world() -> World {
    static BLOCKS: LazyLock<Arc<CollisionBlocks>> =
        LazyLock::new(|| CollisionBlocks::new(Assets::new(crate::sandbox::dats_or(None).unwrap()).unwrap()));
    let mut world = World::new(BLOCKS.clone());
    world.watch.probes = Probes::CHILD_CELL;
    hear(&mut world, [ServerMessage::PlayerCreate { character_id: PLAYER }, standing(PLAYER, 437, TOWN)]);
    world
}

fn hear(world: &mut World, messages: impl IntoIterator<Item = ServerMessage>) {
    for message in messages {
        world.apply(&message);
    }
}

fn wait(world: &mut World, seconds: u32) {
    for _ in 0..seconds * 4 {
        world.tick(0.25);
    }
}

fn middle_of(cell: CellId) -> Position {
    let index = (cell.0 & 0xFF) - 1;
    Position {
        cell,
        frame: Frame::at(Vec3::new((index / 8) as f32 * 24.0 + 12.0, (index % 8) as f32 * 24.0 + 7.0, 94.005)),
    }
}

/// Solid, and with a human's shape, so that it casts a shadow if it can.
fn create(object_id: Guid, instance: u16, change: impl FnOnce(&mut PhysicsDescription)) -> ServerMessage {
    let stamps = ObjectSequences { instance: SequenceNumber(instance), ..ObjectSequences::default() };
    let mut physics_description =
        PhysicsDescription { setup_id: Some(crate::dat::DataId(0x0200_0001)), stamps, ..Default::default() };
    change(&mut physics_description);
    let weenie_description =
        WeenieDescription { name: format!("life {instance}"), r#type: ItemType::MISC, ..Default::default() };
    ServerMessage::ObjectCreate(Box::new(ObjectDescription {
        object_id,
        physics_description,
        weenie_description,
        ..Default::default()
    }))
}

fn standing(guid: Guid, instance: u16, cell: CellId) -> ServerMessage {
    create(guid, instance, |physics| physics.position = Some(middle_of(cell)))
}

/// With a position of its own that is wrong, as ACE's soon is.
fn held(guid: Guid, parent: Guid, stamp: u16) -> ServerMessage {
    create(guid, 0, |physics| {
        physics.parent = Some(Holding { object_id: parent, location: ParentLocation::RightHand });
        physics.position = Some(middle_of(CellId(0xA9B4_0001)));
        physics.stamps.position = SequenceNumber(stamp);
    })
}

fn parent(child_id: Guid, parent_id: Guid, instance: u16, stamp: u16) -> ServerMessage {
    let location = ParentLocation::RightHand;
    let placement = Placement::RightHandCombat;
    ServerMessage::ParentEvent(Parenting {
        parent_id,
        child_id,
        location,
        placement,
        instance: SequenceNumber(instance),
        child_position: SequenceNumber(stamp),
    })
}

fn teleport(object_id: Guid, instance: u16, stamp: u16, cell: CellId) -> ServerMessage {
    let stamps = ObjectSequences {
        instance: SequenceNumber(instance),
        position: SequenceNumber(stamp),
        teleport: SequenceNumber(stamp),
        ..ObjectSequences::default()
    };
    ServerMessage::UpdatePosition { object_id, position: PositionUpdate::new(&middle_of(cell), true, &stamps) }
}

fn delete(object_id: Guid, instance: u16) -> ServerMessage {
    ServerMessage::ObjectDelete { object_id, instance: PaddedSequence(SequenceNumber(instance)) }
}

fn pick_up(object_id: Guid, instance: u16, stamp: u16) -> ServerMessage {
    ServerMessage::PickupEvent { object_id, instance: SequenceNumber(instance), position: SequenceNumber(stamp) }
}

fn set_state(object_id: Guid, new_state: PhysicsState, stamp: u16) -> ServerMessage {
    ServerMessage::SetState { object_id, new_state, instance: SequenceNumber(0), state: SequenceNumber(stamp) }
}

fn whereabouts(world: &World, guid: Guid) -> (Option<Guid>, Option<CellId>) {
    (world.object(guid).and_then(WorldObject::hold).map(|hold| hold.parent), world.cell_of(guid))
}

fn lines(world: &mut World) -> Vec<String> {
    world.watch.records.drain(..).map(|record| record.to_string()).collect()
}

fn every_order(messages: &[ServerMessage]) -> Vec<Vec<ServerMessage>> {
    let Some((first, rest)) = messages.split_first() else { return vec![Vec::new()] };
    let spliced = |order: Vec<ServerMessage>| {
        (0..=order.len()).map(move |at| [&order[..at], std::slice::from_ref(first), &order[at..]].concat())
    };
    every_order(rest).into_iter().flat_map(spliced).collect()
}

#[test]
fn an_object_keeps_the_newest_value_of_a_property() {
    let mut world = world();
    let key = PropertyInt::Level;
    let level = |value| ServerMessage::PublicUpdatePropertyInt { sequence: 0, object_id: GUARD, key, value };
    hear(&mut world, [standing(GUARD, 0, TOWN), level(7), level(8)]);
    assert_eq!(world.object(GUARD).unwrap().int(key), Some(8));
    assert_eq!(world.object(PLAYER).unwrap().int(key), None);
}

#[test]
fn create_delete_and_create_again_end_with_the_newest_life_in_any_order() {
    for old in [0, 28, u16::MAX] {
        let new = old.wrapping_add(1);
        let mut lives = vec![standing(GUARD, old, TOWN), delete(GUARD, old), standing(GUARD, new, NEXT_DOOR)];
        for order in every_order(&lives) {
            let mut world = world();
            hear(&mut world, order);
            assert_eq!(
                (world.object(GUARD).unwrap().stamps.instance, world.cell_of(GUARD)),
                (SequenceNumber(new), Some(NEXT_DOOR))
            );
        }
        lives.push(delete(GUARD, new));
        for order in every_order(&lives) {
            let mut world = world();
            hear(&mut world, order);
            assert!(
                world.object(GUARD).is_none_or(|guard| guard.stamps.instance == SequenceNumber(new)),
                "the old life came back"
            );
        }
    }
}

#[test]
fn an_item_ends_in_its_wielders_cell_in_any_order_and_despite_a_stale_event() {
    let news = [
        standing(GUARD, 29, NEXT_DOOR),
        held(SWORD, GUARD, 1),
        parent(SWORD, GUARD, 29, 1),
        parent(SWORD, GUARD, 28, 9),
        held(GEM, SWORD, 0),
    ];
    for order in every_order(&news) {
        let mut world = world();
        hear(&mut world, order);
        assert_eq!(whereabouts(&world, SWORD), (Some(GUARD), Some(NEXT_DOOR)));
        assert_eq!(whereabouts(&world, GEM), (Some(SWORD), Some(NEXT_DOOR)));
        assert_eq!(world.object(SWORD).unwrap().stamps.position, SequenceNumber(1));
        assert_eq!(lines(&mut world).len(), 4, "two lines for each, once");
    }
}

#[test]
fn a_relation_waits_and_is_never_filed_under_a_guess() {
    let mut world = world();
    hear(&mut world, [held(SWORD, GUARD, 0), parent(GEM, PLAYER, 438, 1), standing(GEM, 0, TOWN)]);
    assert_eq!([SWORD, GEM].map(|guid| whereabouts(&world, guid)), [(None, None), (None, Some(TOWN))]);
    hear(&mut world, [parent(GEM, PLAYER, 0, 2)]);
    assert_eq!((whereabouts(&world, GEM).0, lines(&mut world).len()), (None, 0));
    hear(&mut world, [parent(GEM, PLAYER, 437, 2)]);
    assert_eq!(whereabouts(&world, GEM).0, Some(PLAYER));
}

#[test]
fn the_probe_tells_each_step_of_an_items_life() {
    let mut world = world();
    hear(
        &mut world,
        [
            standing(GUARD, 3, TOWN),
            held(SWORD, GUARD, 0),
            teleport(GUARD, 3, 1, NEXT_DOOR),
            pick_up(GUARD, 3, 2),
            teleport(GUARD, 3, 3, TOWN),
            delete(GUARD, 3),
        ],
    );
    let line = |rest| format!("[child-cell] parent=0x7A9B4001 child=0x80000001 {rest}");
    let expected = [
        line("old=0x00000000 new=0xA9B40019 cause=attach"),
        "equipment: attached child=0x80000001 parent=0x7A9B4001 location=RightHand placement=Default".into(),
        line("old=0xA9B40019 new=0xA9B40021 cause=propagate"),
        line("old=0xA9B40021 new=0x00000000 cause=withdraw"),
        line("old=0x00000000 new=0xA9B40019 cause=propagate"),
        line("old=0xA9B40019 new=0x00000000 cause=delete"),
    ];
    assert_eq!(lines(&mut world), expected);
}

#[test]
fn a_held_item_casts_no_shadow_even_after_being_hidden_and_shown() {
    let mut world = world();
    hear(&mut world, [standing(SWORD, 0, TOWN)]);
    assert_eq!(world.physics.shadows_of(SWORD), [TOWN]);
    hear(
        &mut world,
        [
            parent(SWORD, PLAYER, 437, 1),
            set_state(SWORD, PhysicsState::HIDDEN, 1),
            set_state(SWORD, PhysicsState::empty(), 2),
        ],
    );
    assert_eq!(world.physics.shadows_of(SWORD), []);
    hear(&mut world, [teleport(SWORD, 0, 2, NEXT_DOOR)]);
    assert_eq!((whereabouts(&world, SWORD).0, world.physics.shadows_of(SWORD)), (None, &[NEXT_DOOR][..]));
}

#[test]
fn a_hold_survives_repeated_descriptions_and_its_landblock_reloading() {
    let mut world = world();
    hear(&mut world, [standing(GUARD, 0, TOWN), parent(SWORD, GUARD, 0, 5), standing(SWORD, 0, NEXT_DOOR)]);
    assert_eq!(lines(&mut world).len(), 2);
    hear(
        &mut world,
        [
            standing(GUARD, 0, TOWN),
            held(SWORD, GUARD, 5),
            standing(SWORD, 0, NEXT_DOOR),
            teleport(PLAYER, 437, 1, FAR_AWAY),
        ],
    );
    wait(&mut world, 10);
    assert!(world.physics.block(TOWN.landblock()).is_none());
    hear(&mut world, [teleport(PLAYER, 437, 2, NEXT_DOOR)]);
    wait(&mut world, 30);
    assert_eq!((whereabouts(&world, SWORD), lines(&mut world)), ((Some(GUARD), Some(TOWN)), Vec::new()));
    assert_eq!([GUARD, SWORD].map(|guid| world.physics.shadows_of(guid).len()), [1, 0]);
}

#[test]
fn a_new_life_keeps_only_the_items_that_it_lists() {
    let mut world = world();
    let listing = |physics: &mut PhysicsDescription| {
        physics.position = Some(middle_of(NEXT_DOOR));
        physics.children = Some(vec![Holding { object_id: SWORD, location: ParentLocation::RightHand }]);
    };
    hear(&mut world, [standing(GUARD, 1, TOWN), held(SWORD, GUARD, 0), held(GEM, GUARD, 0), create(GUARD, 2, listing)]);
    assert_eq!([SWORD, GEM].map(|guid| whereabouts(&world, guid)), [(Some(GUARD), Some(NEXT_DOOR)), (None, None)]);
}

#[test]
fn a_cycle_and_an_endless_chain_are_refused() {
    let mut world = world();
    hear(
        &mut world,
        [
            standing(GUARD, 0, TOWN),
            held(SWORD, GUARD, 0),
            parent(GUARD, SWORD, 0, 1),
            parent(GUARD, GUARD, 0, 2),
            parent(PLAYER, GUARD, 0, 1),
        ],
    );
    assert_eq!([GUARD, PLAYER].map(|guid| whereabouts(&world, guid)), [(None, Some(TOWN)); 2]);
    hear(&mut world, (1..1000).rev().map(|link| held(Guid(SWORD.0 + link), Guid(SWORD.0 + link - 1), 0)));
    assert_eq!(
        world.objects().iter().map(|object| world.objects.holders(object.guid).skip(1).count()).max(),
        Some(attachment::DEEPEST)
    );
}

#[test]
fn an_object_waits_for_its_landblock_and_is_forgotten_with_its_things_when_left_behind() {
    let mut world = world();
    let put = GameEvent::InventoryPutObjInContainer {
        object_id: GEM,
        container_id: GUARD,
        slot_index: 0,
        container_type: ContainerType::NonContainer,
    };
    hear(&mut world, [standing(GUARD, 0, FAR_AWAY), held(SWORD, GUARD, 0), create(GEM, 0, |_| ())]);
    hear(&mut world, [ServerMessage::GameEvent { object: PLAYER, order: 0, event: put }]);
    let beside = CellId(0xA7B4_0019);
    hear(&mut world, [teleport(GUARD, 0, 1, beside)]);
    assert_eq!(world.physics.shadows_of(GUARD), []);
    hear(&mut world, [teleport(PLAYER, 437, 1, CellId(0xA8B4_0019))]);
    assert_eq!(world.physics.shadows_of(GUARD), [beside]);

    hear(&mut world, [teleport(PLAYER, 437, 2, TOWN), parent(Guid(77), PLAYER, 437, 1)]);
    wait(&mut world, 24);
    assert_eq!(world.objects().len(), 4);
    wait(&mut world, 3);
    assert_eq!(world.objects().len(), 1);
    wait(&mut world, 240);
    assert!(
        world.tombstones.is_empty()
            && world.relations.waiting_children().next().is_none()
            && world.inventory().location(GEM).is_none()
    );
}

#[test]
fn one_who_is_sent_into_a_portal_stands_still_beyond_it() {
    let mut world = world();
    let location = middle_of(NEXT_DOOR).frame.origin;
    let order = MovementOrder::MoveToPosition {
        origin: Origin { cell: NEXT_DOOR, location },
        move_to_params: MoveToParameters { fail_distance: f32::MAX, ..MoveToParameters::default() },
        my_run_rate: 1.0,
    };
    let data = Movement { order, ..MotionState::default().into() };
    let [instance, movement, server_control] = [0, 1, 1].map(SequenceNumber);
    let move_to = MovementEvent { object_id: GUARD, instance, movement, server_control, autonomous: false, data };
    hear(&mut world, [standing(GUARD, 0, TOWN), ServerMessage::MovementEvent(move_to)]);
    wait(&mut world, 2);
    assert_ne!(world.object(GUARD).unwrap().interpreted_motion().velocity(), Vec3::ZERO);
    hear(&mut world, [teleport(GUARD, 0, 1, TOWN)]);
    wait(&mut world, 1);
    assert_eq!(world.object(GUARD).unwrap().interpreted_motion().velocity(), Vec3::ZERO);
}

fn any_message() -> impl Strategy<Value = ServerMessage> {
    let guid = || prop::sample::select(vec![PLAYER, GUARD, SWORD, GEM, Guid(0x5000_0002)]);
    let cell = prop::sample::select(vec![TOWN, NEXT_DOOR, FAR_AWAY]);
    (0..12, guid(), guid(), 0..2u16, 0..6u16, cell).prop_map(|(kind, guid, other, life, stamp, cell)| {
        let instance = |guid: Guid| if guid == PLAYER { 437 } else { life };
        match kind {
            0 | 1 => standing(guid, instance(guid), cell),
            2..=4 => held(guid, other, stamp),
            5 | 6 => parent(guid, other, instance(other), stamp),
            7 | 8 => teleport(guid, instance(guid), stamp, cell),
            9 => pick_up(guid, instance(guid), stamp),
            10 => set_state(guid, if life == 0 { PhysicsState::HIDDEN } else { PhysicsState::GRAVITY }, stamp),
            _ => delete(guid, instance(guid)),
        }
    })
}

proptest! {
    #![proptest_config(crate::seeded(400))]
    #[test]
    fn no_childs_cell_ever_differs_from_its_parents(messages in prop::collection::vec(any_message(), 0..60)) {
        // What a reader of the probe would believe of each child.
        let mut world = world();
        let mut told = std::collections::BTreeMap::new();
        for message in messages {
            world.apply(&message);
            world.tick(0.03);
            for record in world.watch.records.drain(..) {
                match record {
                    Record::ChildCell(line) => prop_assert_eq!(told.insert(line.child, line.new).unwrap_or_default(), line.old),
                    Record::Attached(line) => prop_assert_ne!(told[&line.child], CellId(0)),
                    _ => {}
                }
            }
            for object in world.objects().iter() {
                let parent = object.hold().map(|hold| hold.parent);
                prop_assert_eq!(told.get(&object.guid).copied().unwrap_or_default(), parent.and_then(|parent| world.cell_of(parent)).unwrap_or_default());
                let Some(parent) = parent else { continue };
                prop_assert!(world.object(parent).is_some() && world.children(parent).any(|child| child == object.guid));
                prop_assert_eq!(world.cell_of(object.guid), world.cell_of(parent));
                prop_assert!(object.body().is_none() && world.physics.shadows_of(object.guid).is_empty());
            }
        }
    }
}

#[test]
fn a_new_overlay_reaches_the_models_of_live_objects() {
    use crate::dat::{DatKind, FileChange, Overlay};
    use crate::wire::Wire;

    let mut world = world();
    let model_of = |world: &World| world.player().unwrap().model.clone().unwrap();
    let mut setup = model_of(&world).setup.clone();
    setup.height = 9.0;
    let mut overlay = Overlay::default();
    overlay.insert(DatKind::Portal, setup.id, FileChange::Stored(setup.to_bytes().unwrap().into())).unwrap();
    let dats = world.assets().dats().with_overlay(overlay.into());
    world.reload(CollisionBlocks::new(Assets::new(dats).unwrap()));
    assert_eq!(model_of(&world).setup.height, 9.0);
}

#[test]
fn changed_land_frees_a_player_who_was_pushing_against_something() {
    let mut world = world();
    let body = &mut world.objects.get_mut(PLAYER).unwrap().place.locomotion_mut().unwrap().body;
    body.contact_state.sliding_normal = Some(Vec3::NEG_Y);
    world.reload(world.blocks().clone());
    assert_eq!(world.player().unwrap().body().unwrap().contact_state.sliding_normal, None);
}
