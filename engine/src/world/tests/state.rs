//! What objects keep, what they tell, and what a snapshot shares.

use super::*;
use crate::dat::records::{MotionCommand, Skill};

fn tell(event: GameEvent) -> ServerMessage {
    ServerMessage::GameEvent { object: PLAYER, order: 0, event }
}

fn described(guid: Guid, weenie: WeenieDescription) -> ServerMessage {
    let description = ObjectDescription { object_id: guid, weenie_description: weenie, ..Default::default() };
    ServerMessage::ObjectCreate(Box::new(description))
}

fn carried(value: u32) -> WeenieDescription {
    WeenieDescription { container_id: Some(PLAYER), value: Some(value), ..Default::default() }
}

fn update(object_id: Guid, key: PropertyInt, value: i32) -> ServerMessage {
    ServerMessage::PublicUpdatePropertyInt { sequence: 0, object_id, key, value }
}

fn appraisal(object_id: Guid, ints: &[(PropertyInt, i32)]) -> Appraisal {
    Appraisal { object_id, success: true, int_properties: Some(ints.iter().copied().collect()), ..Default::default() }
}

fn appraised(appraisal: Appraisal) -> ServerMessage {
    tell(GameEvent::IdentifyObjectResponse(Box::new(appraisal)))
}

fn motion(object_id: Guid, stamp: u16, command: MotionCommand) -> ServerMessage {
    ServerMessage::MovementEvent(MovementEvent {
        object_id,
        instance: SequenceNumber(0),
        movement: SequenceNumber(stamp),
        server_control: SequenceNumber(stamp),
        autonomous: false,
        data: MotionState { forward_command: Some(command.index()), ..MotionState::default() }.into(),
    })
}

/// The events that come of these messages alone.
fn events(world: &mut World, messages: impl IntoIterator<Item = ServerMessage>) -> Vec<ObjectEvent> {
    while world.poll_event().is_some() {}
    hear(world, messages);
    std::iter::from_fn(|| world.poll_event()).collect()
}

#[test]
fn the_latest_word_on_a_property_wins_in_any_order() {
    let words = [
        described(GEM, carried(1)),
        update(GEM, PropertyInt::Value, 2),
        appraised(appraisal(GEM, &[(PropertyInt::Value, 3)])),
    ];
    for order in every_order(&words) {
        let mut world = world();
        let latest = words.iter().position(|word| Some(word) == order.last()).unwrap() as u32 + 1;
        hear(&mut world, [described(GEM, carried(9))].into_iter().chain(order));
        let gem = world.object(GEM).unwrap();
        assert_eq!((gem.int(PropertyInt::Value), gem.weenie.value), (Some(latest.cast_signed()), Some(latest)));
    }
    let key = PropertyInt::ItemCurMana;
    let mut world = world();
    hear(&mut world, [described(GEM, carried(1))]);
    for (word, mana) in
        [(update(GEM, key, 5), 5), (appraised(appraisal(GEM, &[(key, 6)])), 6), (update(GEM, key, 7), 7)]
    {
        hear(&mut world, [word, described(GEM, carried(1))]);
        assert_eq!(world.object(GEM).unwrap().int(key), Some(mana));
    }
}

#[test]
fn a_failed_appraisal_wipes_nothing_and_a_good_one_replaces_the_last() {
    let mut world = world();
    let first = Appraisal {
        weapon_profile: Some(WeaponProfile { damage: 12, skill: Skill::HeavyWeapons, ..Default::default() }),
        spell_book: Some(vec![SpellId(7).into(), LayeredSpell { id: SpellId(8), layer: 0x8000 }]),
        ..appraisal(SWORD, &[(PropertyInt::ResistLockpick, 50)])
    };
    let failed = Appraisal { success: false, ..appraisal(SWORD, &[(PropertyInt::Level, 2)]) };
    hear(&mut world, [described(SWORD, carried(1)), appraised(first.clone()), appraised(failed)]);
    let sword = world.object(SWORD).unwrap();
    let keys = [PropertyInt::Damage, PropertyInt::ResistLockpick, PropertyInt::Level];
    assert_eq!(keys.map(|key| sword.int(key)), [Some(12), Some(50), Some(2)]);
    assert_eq!((&**sword.appraisal().unwrap(), sword.spell_ids().collect()), (&first, vec![SpellId(7)]));

    hear(&mut world, [appraised(appraisal(SWORD, &[]))]);
    assert_eq!(world.object(SWORD).unwrap().int(PropertyInt::ResistLockpick), None);
}

#[test]
fn a_bag_of_salvage_has_the_average_workmanship_of_its_items() {
    let mut world = world();
    let bag = WeenieDescription { r#type: ItemType::TINKERING_MATERIAL, workmanship: Some(5.0), ..carried(1) };
    let sums = appraisal(GEM, &[(PropertyInt::ItemWorkmanship, 80), (PropertyInt::NumItemsInMaterial, 10)]);
    hear(&mut world, [described(GEM, bag), appraised(sums)]);
    assert_eq!(world.object(GEM).unwrap().workmanship(), Some(8.0));
}

#[test]
fn the_players_properties_are_one_table_whenever_they_come() {
    let mut properties = Properties::default();
    properties.set(PropertyChange::Int(PropertyInt::Level, 7));
    let description = PlayerDescription { base_qualities: properties, ..Default::default() };
    let login = [
        tell(GameEvent::PlayerDescription(Box::new(description))),
        ServerMessage::PlayerCreate { character_id: PLAYER },
        standing(PLAYER, 437, TOWN),
        ServerMessage::PrivateUpdatePropertyInt { sequence: 0, key: PropertyInt::CoinValue, value: 30 },
    ];
    for order in every_order(&login) {
        let mut world = World::new(world().blocks.clone());
        hear(&mut world, order.into_iter().chain([standing(PLAYER, 437, TOWN)]));
        let player = world.player().unwrap();
        assert_eq!([PropertyInt::Level, PropertyInt::CoinValue].map(|key| player.int(key)), [Some(7), Some(30)]);
        assert!(Arc::ptr_eq(world.player_properties(), player.updates.as_ref().unwrap()));
    }
}

#[test]
fn what_happens_to_an_item_is_told_once() {
    use ObjectEvent::*;
    let mut world = world();
    let in_pack = Some(ItemLocation::In(PLAYER));
    let stack = WeenieDescription { stack_size: Some(10), burden: Some(50), ..carried(20) };
    assert_eq!(
        events(&mut world, [described(GEM, stack)]),
        [Created(GEM), Moved { item: GEM, from: None, to: in_pack }]
    );

    let resize = ServerMessage::SetStackSize { sequence: 0, object_id: GEM, amount: 3, new_value: 6 };
    assert_eq!(events(&mut world, [resize.clone(), resize]), [Changed(GEM)]);
    assert_eq!(world.object(GEM).unwrap().weenie.burden, Some(15));

    let items = vec![ContentProfile { object_id: GEM, container_type: ContainerType::NonContainer }];
    let listing = tell(GameEvent::ViewContents { container_id: PLAYER, items });
    assert_eq!(events(&mut world, [listing, appraised(appraisal(GEM, &[]))]), [Appraised(GEM)]);

    let in_hand = Some(ItemLocation::Wielded { by: PLAYER, slots: EquipMask::HELD });
    assert_eq!(
        events(&mut world, [tell(GameEvent::WieldObject { object_id: GEM, slot: EquipMask::HELD }), delete(GEM, 0)]),
        [Moved { item: GEM, from: in_pack, to: in_hand }, Moved { item: GEM, from: in_hand, to: None }, Removed(GEM)]
    );
    assert_eq!(events(&mut world, [delete(GEM, 0)]), []);
}

#[test]
fn a_death_is_told_once_whichever_sign_of_it_comes_first() {
    let signs =
        [tell(GameEvent::UpdateHealth { object_id: GUARD, health: 0.0 }), motion(GUARD, 1, MotionCommand::Dead)];
    for order in every_order(&signs) {
        let mut world = world();
        hear(&mut world, [standing(GUARD, 0, TOWN)]);
        let mut order = order.into_iter();
        assert_eq!(events(&mut world, order.next()).last(), Some(&ObjectEvent::Died(GUARD)));
        assert!(world.object(GUARD).unwrap().is_dead());
        assert!(!events(&mut world, order).contains(&ObjectEvent::Died(GUARD)));
    }
}

#[test]
fn a_snapshot_shares_every_object_that_has_not_changed() {
    let mut world = world();
    let rock = Guid(0x8000_0003);
    let lying = create(rock, 0, |physics| {
        physics.position = Some(middle_of(NEXT_DOOR));
        physics.setup_id = None;
    });
    hear(&mut world, [standing(GUARD, 0, TOWN), held(SWORD, GUARD, 0), described(GEM, carried(1)), lying]);
    hear(&mut world, [motion(GUARD, 1, MotionCommand::WalkForward), appraised(appraisal(GUARD, &[]))]);
    hear(&mut world, [teleport(rock, 0, 1, NEXT_DOOR)]);
    wait(&mut world, 2);

    let snapshot = world.objects().clone();
    let is_shared = |world: &World, guid| {
        Arc::ptr_eq(snapshot.get_shared(guid).unwrap(), world.objects().get_shared(guid).unwrap())
    };
    wait(&mut world, 1);
    assert_eq!([GUARD, SWORD, GEM, rock].map(|guid| is_shared(&world, guid)), [false, true, true, true]);
    let appraisal_in = |objects: &Objects| objects.get(GUARD).unwrap().appraisal().unwrap().clone();
    assert!(Arc::ptr_eq(&appraisal_in(&snapshot), &appraisal_in(world.objects())));

    hear(&mut world, [update(GEM, PropertyInt::Value, 2), delete(SWORD, 0)]);
    assert!(!is_shared(&world, GEM) && snapshot.get(SWORD).is_some());
    assert_eq!(snapshot.get(GEM).unwrap().weenie.value, Some(1));
}
