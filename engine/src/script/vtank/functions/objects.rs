//! Functions of places and objects, and the searches that find objects.

use super::call::{Call, Function, function, signed};
use super::formats::parse_coordinates;
use crate::game::{Command, GameState};
use crate::nav::MapPoint;
use crate::net::messages::{ContainerType, CreatureProfile};
use crate::profile::expression::Evaluated;
use crate::profile::expression::Value;
use crate::profile::{FloatKey, IntKey, ObjectClass, StringKey};
use crate::script::vtank::queries::{carried_count, find_possession, is_called, landscape};
use crate::space::{Guid, heading_along};
use crate::world::{ItemLocation, WorldObject};

/// Decal's keys that UtilityBelt can read, and that VirindiTank never sets for loot rules.
const WIELDER: u32 = 218103818;
const WIELDING_SLOT: u32 = 218103819;
/// So many objects are searched in one step.
const OBJECTS_IN_A_STEP: usize = 4;

type Test = Box<dyn Fn(&WorldObject) -> bool>;

#[derive(Clone, Copy)]
enum Among {
    All,
    Inventory,
    Landscape,
}
use Among::{All, Inventory, Landscape};

pub(super) const PLACES: &[Function] = &[
    function("getplayerlandcell[]", |call| call.read(|state| state.position().map(|here| here.cell.0))),
    function("getplayerlandblock[]", |call| {
        call.read(|state| state.position().map(|here| here.cell.landblock().cell(0).0))
    }),
    function("getplayercoordinates[]", |call| call.read(|state| coordinates(state, state.player))),
    function("wobjectgetphysicscoordinates[object]", |call| call.inspect(|state, of| coordinates(state, of.guid))),
    function("coordinateparse[text]", |call| parse_coordinates(&call.text(0)).map(Value::Coordinates)),
    function("coordinatetostring[coordinates]", |call| call.coordinates(0).map(|_| Value::Text(call.text(0)))),
    function("coordinategetns[coordinates]", |call| Ok(call.coordinates(0)?.north.into())),
    function("coordinategetwe[coordinates]", |call| Ok(call.coordinates(0)?.east.into())),
    function("coordinategetz[coordinates]", |call| Ok(call.coordinates(0)?.height.into())),
    function("coordinatedistancewithz[coordinates, coordinates]", |call| {
        Ok(call.coordinates(0)?.metres_to(&call.coordinates(1)?).length().into())
    }),
    function("coordinatedistanceflat[coordinates, coordinates]", |call| {
        Ok(call.coordinates(0)?.metres_to(&call.coordinates(1)?).truncate().length().into())
    }),
    function("getheading[object]", |call| call.inspect(|_, object| object.position().map(|at| at.frame.heading()))),
    function("getheadingto[object]", |call| {
        call.inspect(|state, object| {
            let ahead = state.position()?.offset_to(&object.position()?);
            Some(heading_along(ahead).rem_euclid(360.0))
        })
    }),
];

pub(super) const PROPERTIES: &[Function] = &[
    function("wobjectgetid[object]", |call| Ok(signed(call.guid(0)?).into())),
    function("wobjectisvalid[object]", |call| {
        call.read(|state| call.guid(0).is_ok_and(|guid| state.object(guid).is_some()))
    }),
    function("wobjectgetname[object]", |call| call.inspect(|_, object| object.full_name())),
    function("wobjectgetobjectclass[object]", |call| call.inspect(|_, of| u32::from(ObjectClass::of(&of.weenie)))),
    function("wobjectgettemplatetype[object]", |call| call.inspect(|_, object| object.weenie.weenie_class_id.0)),
    function("wobjectgetisdooropen[object]", |call| call.inspect(|_, door| door.is_open())),
    function("wobjectgetintprop[object, key]", |call| {
        let key = call.id(1)?;
        call.inspect(|state, object| int_property(state, object, key))
    }),
    function("wobjectgetdoubleprop[object, key]", |call| {
        let key = call.id(1)?;
        call.inspect(|_, object| FloatKey(key).value(object).or_else(|| object.float(key.into())))
    }),
    function("wobjectgetboolprop[object, key]", |call| {
        let key = call.id(1)?;
        call.inspect(|_, object| object.bool(key.into()))
    }),
    function("wobjectgetstringprop[object, key]", |call| {
        let key = call.id(1)?;
        call.inspect(|_, of| Value::from(StringKey(key).value(of).or_else(|| of.string(key.into())).unwrap_or("")))
    }),
    function("wobjectgetspellids[object]", |call| spells(call, false)),
    function("wobjectgetactivespellids[object]", |call| spells(call, true)),
    function("wobjectgethealth[object]", |call| call.inspect(|_, object| object.health.unwrap_or(-1.0))),
    function("wobjectgethealthvalue[object]", |call| vital(call, |profile| Some(profile.health))),
    function("wobjectgetstaminavalue[object]", |call| vital(call, |profile| Some(profile.attributes?.stamina))),
    function("wobjectgetmanavalue[object]", |call| vital(call, |profile| Some(profile.attributes?.mana))),
    function("wobjecthasdata[object]", |call| call.inspect(|_, object| object.appraisal().is_some())),
    function("wobjectrequestdata[object]", |call| {
        call.player.give_command("Appraising", Command::Appraise(call.guid(0)?))?;
        Ok(Value::TRUE)
    }),
    function("wobjectlastidtime[object]", |call| Ok(call.player.appraised_at(call.guid(0)?).into())),
    function("hascorpsebeenopenedbyme[object]", |call| {
        call.inspect(|state, of| state.interactions.has_opened(of.guid))
    }),
    function("getfreeitemslots[object?]", |call| pack(call, |state, pack| state.free_slots_in(pack))),
    function("getcontaineritemcount[object?]", |call| pack(call, |state, pack| state.fullness(pack).0)),
    function("getfreecontainerslots[object?]", |call| {
        pack(call, |state, pack| {
            let slots = state.weenie(pack).and_then(|weenie| weenie.container_capacity).unwrap_or(0);
            let contents = state.objects.inventory().contents(pack);
            let used = contents.filter(|item| item.container_type != ContainerType::NonContainer).count();
            usize::from(slots).saturating_sub(used)
        })
    }),
];

pub(super) const SEARCHES: &[Function] = &[
    function("wobjectgetplayer[]", |call| call.read(|state| state.player)),
    function("wobjectgetselection[]", |call| call.read(|state| state.interactions.selected)),
    function("wobjectgetopencontainer[]", |call| call.read(|state| state.interactions.container)),
    function("wobjectfindbyid[id]", |call| {
        let guid = Guid(call.id(0)?);
        call.read(|state| state.object(guid).map(|object| object.guid))
    }),
    function("wobjectfindnearestmonster[]", |call| {
        nearest(call, Box::new(|object| ObjectClass::of(&object.weenie) == ObjectClass::Monster && !object.is_dead()))
    }),
    function("wobjectfindnearestdoor[]", |call| nearest(call, Box::new(WorldObject::is_door))),
    function("wobjectfindnearestbyobjectclass[class]", |call| nearest(call, of_class(call)?)),
    function("wobjectfindnearestbytemplatetype[type]", |call| nearest(call, of_type(call)?)),
    function("wobjectfindnearestbynameandobjectclass[class, pattern]", |call| {
        let is_of_class = of_class(call)?;
        let pattern = call.pattern(1)?;
        nearest(call, Box::new(move |object| is_of_class(object) && pattern.is_match(object.name())))
    }),
    function("wobjectfindininventorybyname[name]", |call| {
        let name = call.text(0);
        first(call, Box::new(move |item| item.full_name() == *name))
    }),
    function("wobjectfindininventorybynamerx[pattern]", |call| first(call, matching(call)?)),
    function("wobjectfindininventorybytemplatetype[type]", |call| first(call, of_type(call)?)),
    function("wobjectfindall[]", |call| all(call, All, Box::new(|_| true))),
    function("wobjectfindallbyobjectclass[class]", |call| all(call, All, of_class(call)?)),
    function("wobjectfindallbytemplatetype[type]", |call| all(call, All, of_type(call)?)),
    function("wobjectfindallbynamerx[pattern]", |call| all(call, All, matching(call)?)),
    function("wobjectfindallinventory[]", |call| all(call, Inventory, Box::new(|_| true))),
    function("wobjectfindallinventorybyobjectclass[class]", |call| all(call, Inventory, of_class(call)?)),
    function("wobjectfindallinventorybytemplatetype[type]", |call| all(call, Inventory, of_type(call)?)),
    function("wobjectfindallinventorybynamerx[pattern]", |call| all(call, Inventory, matching(call)?)),
    function("wobjectfindalllandscape[]", |call| all(call, Landscape, Box::new(|_| true))),
    function("wobjectfindalllandscapebyobjectclass[class]", |call| all(call, Landscape, of_class(call)?)),
    function("wobjectfindalllandscapebytemplatetype[type]", |call| all(call, Landscape, of_type(call)?)),
    function("wobjectfindalllandscapebynamerx[pattern]", |call| all(call, Landscape, matching(call)?)),
    function("wobjectfindallbycontainer[object]", |call| {
        let container = call.guid(0).or_else(|_| call.id(0).map(Guid))?;
        call.player.bot().read(|state| Value::list(state.contents(container).map(|item| item.guid)))
    }),
    function("getcorpsesunopenedbyme[]", |call| {
        let corpses = search(call, Landscape, Box::new(|of| ObjectClass::of(&of.weenie) == ObjectClass::Corpse))?;
        let is_unopened = |corpse: &Guid| call.player.bot().read(|state| !state.interactions.has_opened(*corpse));
        Value::list(corpses.into_iter().filter(is_unopened).map(signed))
    }),
    function("getitemcountininventorybyname[name]", |call| {
        let name = call.text(0);
        count(call, Box::new(move |item| is_called(item, &name)))
    }),
    function("getitemcountininventorybynamerx[pattern]", |call| {
        let pattern = call.caseless_pattern(0)?;
        count(call, Box::new(move |item| pattern.is_match(&item.full_name())))
    }),
    function("getinventorycountbytemplatetype[type]", |call| count(call, of_type(call)?)),
];

fn of_class(call: Call<'_>) -> Evaluated<Test> {
    let class = ObjectClass::from(call.id(0)?);
    Ok(Box::new(move |object| ObjectClass::of(&object.weenie) == class))
}

fn of_type(call: Call<'_>) -> Evaluated<Test> {
    let class_id = call.id(0)?;
    Ok(Box::new(move |object| object.weenie.weenie_class_id.0 == class_id))
}

fn matching(call: Call<'_>) -> Evaluated<Test> {
    let pattern = call.pattern(0)?;
    Ok(Box::new(move |object| pattern.is_match(&object.full_name())))
}

fn spend_on_search(call: Call<'_>) -> Evaluated<()> {
    call.player.spend(call.player.bot().read(|state| state.objects.len()) / OBJECTS_IN_A_STEP)
}

fn search(call: Call<'_>, among: Among, test: Test) -> Evaluated<Vec<Guid>> {
    spend_on_search(call)?;
    let if_wanted = |object: &WorldObject| test(object).then_some(object.guid);
    Ok(call.player.bot().read(|state| match among {
        All => state.objects.iter().filter(|of| !state.objects.is_left_behind(of)).filter_map(if_wanted).collect(),
        Inventory => state.possessions().filter_map(if_wanted).collect(),
        Landscape => landscape(state).filter_map(if_wanted).collect(),
    }))
}

fn all(call: Call<'_>, among: Among, test: Test) -> Evaluated {
    Value::list(search(call, among, test)?)
}

fn first(call: Call<'_>, test: Test) -> Evaluated {
    spend_on_search(call)?;
    call.read(|state| find_possession(state, test).map(|item| item.guid))
}

fn nearest(call: Call<'_>, test: Test) -> Evaluated {
    let found = search(call, Landscape, test)?;
    call.read(|state| {
        let others = found.into_iter().filter(|guid| *guid != state.player);
        let distances = others.filter_map(|guid| Some((state.distance_to(state.object(guid)?)?, guid)));
        distances.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, guid)| guid)
    })
}

fn count(call: Call<'_>, test: Test) -> Evaluated {
    spend_on_search(call)?;
    call.read(|state| carried_count(state, test))
}

/// An item is where its keeper is.
fn coordinates(state: GameState<'_>, object: Guid) -> Option<Value> {
    const MOST_KEEPERS: usize = 4;
    let keepers = std::iter::successors(Some(object), |item| Some(state.objects.inventory().location(*item)?.keeper()));
    let position = keepers.take(MOST_KEEPERS).find_map(|guid| state.object(guid)?.position())?;
    Some(Value::Coordinates(MapPoint::of(&position)))
}

fn int_property(state: GameState<'_>, object: &WorldObject, key: u32) -> Option<i32> {
    match (key, state.objects.inventory().location(object.guid)) {
        (WIELDER, Some(ItemLocation::Wielded { by, .. })) => Some(signed(by)),
        (WIELDING_SLOT, Some(ItemLocation::Wielded { slots, .. })) => Some(slots.bits().cast_signed()),
        _ => IntKey(key).value(state, object).or_else(|| object.int(key.into())),
    }
}

fn spells(call: Call<'_>, are_active: bool) -> Evaluated {
    let guid = call.guid(0)?;
    call.player.bot().read(|state| {
        let appraisal = state.object(guid).and_then(WorldObject::appraisal);
        let own = appraisal.filter(|_| !are_active).into_iter().flat_map(|appraisal| appraisal.spell_ids());
        let active = appraisal.filter(|_| are_active).into_iter().flat_map(|appraisal| appraisal.enchantment_ids());
        Value::list(own.chain(active).map(|spell| spell.0))
    })
}

/// It is -1 until an appraisal has told it.
fn vital(call: Call<'_>, points: fn(&CreatureProfile) -> Option<u32>) -> Evaluated {
    call.inspect(|_, object| {
        let profile = object.appraisal().and_then(|appraisal| appraisal.creature_profile.as_ref());
        profile.and_then(points).map_or(-1.0, f64::from)
    })
}

/// Counts something of a container, which is the main pack if none is given. It is -1 for what is no container.
fn pack(call: Call<'_>, count: fn(GameState<'_>, Guid) -> usize) -> Evaluated {
    let given = call.has(0).then(|| call.guid(0)).transpose()?;
    call.read(|state| {
        let pack = given.unwrap_or(state.player);
        let is_container = state.weenie(pack).is_some_and(|weenie| weenie.items_capacity.is_some());
        if is_container { count(state, pack) as f64 } else { -1.0 }
    })
}
