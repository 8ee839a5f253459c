//! Functions that have the character act, or that work the macro and its views.

use super::call::{Call, Function, function};
use crate::game::{Command, Destination};
use crate::profile::expression::Evaluated;
use crate::profile::expression::Value;
use crate::profile::settings::SettingValue;
use crate::script::vtank::SpellUse;
use crate::script::vtank::motions::Motion;
use crate::script::vtank::orders::Order;
use crate::script::vtank::utility_options::UtilityOption;
use crate::space::Guid;

/// What `actiontrycastbyid` gives for a spell that the character cannot cast.
const IMPOSSIBLE: i32 = 2;

pub(super) const ACTIONS: &[Function] = &[
    function("actiontryselect[object]", |call| {
        call.player.give_command("Selecting", Command::Select(Some(call.guid(0)?)))?;
        Ok(Value::FALSE)
    }),
    function("actiontryuseitem[object]", |call| attempt(call, call.player.use_order(call.guid(0)?))),
    function("actiontryapplyitem[object, target]", |call| {
        attempt(call, call.player.use_on_order(call.guid(0)?, call.guid(1)?))
    }),
    function("actiontrygiveitem[object, target]", |call| {
        attempt(call, call.player.give_items_order(vec![call.guid(0)?], call.guid(1)?, None))
    }),
    function("actiontrygiveprofile[profile, name]", |call| {
        run(call, format!("/ub ig {} to {}", call.text(0), call.text(1)))
    }),
    function("actiontrydrop[object]", |call| attempt(call, call.player.drop_order(call.guid(0)?))),
    function("actiontrymove[object, pack, slot?, merges?]", |call| transfer(call, None, Some(call.guid(1)?), 2)),
    function("actiontrysplit[object, count, pack?, slot?, merges?]", |call| {
        let amount = u16::try_from(call.id(1)?).map_err(|_| "no stack is that large")?;
        transfer(call, Some(amount), call.has(2).then(|| call.guid(2)).transpose()?, 3)
    }),
    function("actiontryequipanywand[]", |call| {
        let is_ready = call.player.bot().read(|state| state.caster().is_some());
        if is_ready { Ok(Value::TRUE) } else { attempt(call, call.player.wand_order()?).map(|_| Value::FALSE) }
    }),
    function("actiontrycastbyid[spell]", |call| cast(call, None)),
    function("actiontrycastbyidontarget[spell, target]", |call| cast(call, Some(call.guid(1)?))),
    function("setcombatstate[state]", |call| run(call, format!("/ub combatstate {}", call.text(0)))),
    function("getbusystate[]", |call| Ok((!call.player.waiting_orders().is_empty()).into())),
    function("setmotion[motion, state]", |call| {
        call.player.set_motion(Motion::named(&call.text(0))?, call.value(1).is_true())?;
        Ok(Value::TRUE)
    }),
    function("getmotion[motion]", |call| {
        Ok(if call.player.holds_motion(Motion::named(&call.text(0))?) { 2 } else { 0 }.into())
    }),
    function("clearmotion[]", |call| run(call, "/ub clearmotion".into())),
    function("ustopen[]", |call| call.read(|state| state.carried().any(|item| item.weenie.is_ust()))),
    function("ustadd[object]", |call| Ok(call.player.add_to_ust(call.guid(0)?).map(|()| Value::TRUE)?)),
    function("ustsalvage[]", |call| attempt(call, call.player.ust_order())),
];

pub(super) const MACRO: &[Function] = &[
    function("chatbox[line]", |call| run(call, call.text(0).to_string()).map(|_| call.value(0))),
    // It is for the player to finish and send, so it is only shown.
    function("chatboxpaste[text]", |call| {
        call.player.note(format!("The meta suggests that you type: {}", call.text(0)));
        Ok(Value::TRUE)
    }),
    function("echo[text, color?]", |call| {
        let color = if call.has(1) { call.id(1)? } else { 0 };
        call.player.tell_in_color(call.text(0).to_string(), color);
        Ok(Value::TRUE)
    }),
    function("vtmacroenabled[]", |call| Ok(call.player.is_running().into())),
    function("vtgetmetastate[]", |call| Ok(call.player.meta_state().into())),
    function("vtsetmetastate[state]", |call| run(call, format!("/vt setmetastate {}", call.text(0)))),
    function("vtgetsetting[setting]", |call| {
        Ok(from_setting(call.player.settings().get(&call.text(0)).map_err(|error| error.to_string())?))
    }),
    function("vtsetsetting[setting, value]", |call| {
        call.player.set_option(&call.text(0), &to_setting(&call.value(1))).map_err(|error| error.to_string())?;
        Ok(Value::TRUE)
    }),
    function("uboptget[option]", |call| Ok(call.player.is_on(UtilityOption::named(&call.text(0))?).into())),
    function("uboptset[option, value]", |call| run(call, format!("/ub opt set {} {}", call.text(0), call.text(1)))),
    function("statushud[key, value]", |call| status(call, None)),
    function("statushudcolored[key, value, rgb]", |call| {
        let [_, color @ ..] = call.id(2)?.to_be_bytes();
        status(call, Some(color))
    }),
    function("uiviewexists[view]", has_view),
    function("uiviewvisible[view]", has_view),
    function("uigetcontrol[view, name]", |call| {
        let exists = call.player.has_control(&call.text(0), &call.text(1));
        Ok(exists.then(|| Value::Control { view: call.text(0), name: call.text(1) }).into())
    }),
    function("uisetlabel[control, text]", |call| change(call, |control| control.text = call.text(1).to_string())),
    function("uisetvisible[control, state]", |call| change(call, |shown| shown.is_visible = call.value(1).is_true())),
];

pub(in crate::script::vtank) fn from_setting(setting: SettingValue) -> Value {
    match setting {
        SettingValue::Text(text) => text.into(),
        number => number.to_number().into(),
    }
}

pub(in crate::script::vtank) fn to_setting(value: &Value) -> SettingValue {
    value.number().map_or_else(|_| SettingValue::Text(value.to_string()), SettingValue::Float)
}

fn run(call: Call<'_>, line: String) -> Evaluated {
    call.player.command(&line)?;
    Ok(Value::TRUE)
}

fn attempt(call: Call<'_>, order: Order) -> Evaluated {
    call.player.try_order(order)?;
    Ok(Value::TRUE)
}

fn cast(call: Call<'_>, target: Option<Guid>) -> Evaluated {
    let spell = call.spell(0)?;
    if !call.player.can_cast(spell, SpellUse::Hunt) {
        return Ok(IMPOSSIBLE.into());
    }
    attempt(call, call.player.cast_order(spell, target))
}

/// Moves an item among the character's own packs. `slot` is the place of that argument, and merging is asked after it.
fn transfer(call: Call<'_>, amount: Option<u16>, pack: Option<Guid>, slot: usize) -> Evaluated {
    let item = call.guid(0)?;
    let container = pack.unwrap_or_else(|| call.player.bot().read(|state| state.player));
    let merges = if call.has(slot + 1) { call.value(slot + 1).is_true() } else { amount.is_none() };
    let slot = if call.has(slot) { call.id(slot)? as usize } else { 0 };
    let (stack, stays_own) = call.player.bot().read(|state| {
        let has_room = |stack: &&crate::world::WorldObject| {
            stack.guid != item && state.weenie(item).is_some_and(|moved| stack.weenie.room_for(moved) >= moved.count())
        };
        (state.contents(container).find(has_room).map(|stack| stack.guid), state.packs().any(|own| own == container))
    });
    let to = stack.filter(|_| merges).map_or(Destination::Slot { container, slot }, Destination::Onto);
    let order = Order::new(format!("Moving {}", call.player.name_of(item)), async move |this| {
        if !stays_own {
            this.check_expendable(item).await?;
        }
        this.bot().run(Command::Transfer { item, amount, to }).await
    });
    call.player.give_order(order)?;
    Ok(Value::TRUE)
}

fn status(call: Call<'_>, color: Option<[u8; 3]>) -> Evaluated {
    call.player.show_status_line(&call.text(0), &call.text(1), color);
    Ok(Value::TRUE)
}

fn has_view(call: Call<'_>) -> Evaluated {
    Ok(call.player.views().iter().any(|view| view.name == *call.text(0)).into())
}

fn change(call: Call<'_>, change: impl Fn(&mut crate::script::vtank::MetaControl)) -> Evaluated {
    let Value::Control { view, name } = call.value(0) else { return Err(call.value(0).is_not("a control")) };
    call.player.change_control(&view, &name, change);
    Ok(call.player.has_control(&view, &name).into())
}
