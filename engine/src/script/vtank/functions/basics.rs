//! Functions of variables, logic, numbers and text.

use super::call::{Call, Function, function};
use super::formats;
use crate::profile::expression::Evaluated;
use crate::profile::expression::Lifetime::{self, Global, Persistent, Session};
use crate::profile::expression::Value;
use crate::profile::settings::seconds;
use rand::RngExt;

pub(super) const VARIABLES: &[Function] = &[
    function("getvar[name]", |call| get(call, Session)),
    function("setvar[name, value]", |call| set(call, Session)),
    function("testvar[name]", |call| test(call, Session)),
    function("touchvar[name]", |call| touch(call, Session)),
    function("clearvar[name]", |call| clear(call, Session)),
    function("clearallvars[]", |call| clear_all(call, Session)),
    function("getpvar[name]", |call| get(call, Persistent)),
    function("setpvar[name, value]", |call| set(call, Persistent)),
    function("testpvar[name]", |call| test(call, Persistent)),
    function("touchpvar[name]", |call| touch(call, Persistent)),
    function("clearpvar[name]", |call| clear(call, Persistent)),
    function("clearallpvars[]", |call| clear_all(call, Persistent)),
    function("getgvar[name]", |call| get(call, Global)),
    function("setgvar[name, value]", |call| set(call, Global)),
    function("testgvar[name]", |call| test(call, Global)),
    function("touchgvar[name]", |call| touch(call, Global)),
    function("cleargvar[name]", |call| clear(call, Global)),
    function("clearallgvars[]", |call| clear_all(call, Global)),
];

pub(super) const LOGIC: &[Function] = &[
    function("istrue[value]", |call| Ok(call.value(0).is_true().into())),
    function("isfalse[value]", |call| Ok((call.value(0) == Value::FALSE).into())),
    function("iif[test, then, else]", |call| Ok(call.value(if call.value(0).is_true() { 1 } else { 2 }))),
    function("ifthen[test, code, code?]", |call| {
        let chosen = if call.value(0).is_true() { 1 } else { 2 };
        if call.has(chosen) { call.player.evaluate(&call.text(chosen)) } else { Ok(Value::FALSE) }
    }),
    function("exec[code]", |call| call.player.evaluate(&call.text(0))),
    function("delayexec[milliseconds, code]", |call| {
        Ok(call.player.delay(seconds(call.number(0)? / 1000.0), format!("/ub mexecm {}", call.text(1)))?.into())
    }),
    function("clearexec[id]", |call| Ok(call.player.cancel_delayed(call.id(0)?).into())),
    function("getobjectinternaltype[value]", |call| {
        call.read(|state| match call.value(0) {
            Value::Object(guid) if state.object(guid).is_none() => 0,
            Value::Number(_) => 1,
            Value::Text(_) => 3,
            _ => 7,
        })
    }),
];

pub(super) const NUMBERS: &[Function] = &[
    function("abs[number]", |call| apply(call, f64::abs)),
    function("floor[number]", |call| apply(call, f64::floor)),
    function("ceiling[number]", |call| apply(call, f64::ceil)),
    function("round[number]", |call| apply(call, f64::round_ties_even)),
    function("sqrt[number]", |call| apply(call, f64::sqrt)),
    function("sin[radians]", |call| apply(call, f64::sin)),
    function("cos[radians]", |call| apply(call, f64::cos)),
    function("tan[radians]", |call| apply(call, f64::tan)),
    function("asin[number]", |call| apply(call, f64::asin)),
    function("acos[number]", |call| apply(call, f64::acos)),
    function("atan[number]", |call| apply(call, f64::atan)),
    function("atan2[y, x]", |call| Ok(call.number(0)?.atan2(call.number(1)?).into())),
    function("sinh[number]", |call| apply(call, f64::sinh)),
    function("cosh[number]", |call| apply(call, f64::cosh)),
    function("tanh[number]", |call| apply(call, f64::tanh)),
    function("randint[least, beyond]", |call| {
        let range = call.value(0).integer()?..call.value(1).integer()?;
        Ok(if range.is_empty() { range.start } else { call.player.bot().random().random_range(range) }.into())
    }),
];

pub(super) const TEXT: &[Function] = &[
    function("cstr[number]", |call| Ok(Value::Text(call.text(0)))),
    function("tostring[value]", |call| Ok(Value::Text(call.text(0)))),
    function("cstrf[number, format]", |call| Ok(formats::number(call.number(0)?, &call.text(1))?.into())),
    function("hexstr[number]", |call| Ok(format!("0x{:X}", call.id(0)?).into())),
    function("cnumber[text]", |call| Ok(call.text(0).trim().replace(',', "").parse::<f64>().ok().into())),
    function("strlen[text]", |call| Ok(call.text(0).chars().count().into())),
    function("ord[text]", |call| Ok(u32::from(call.text(0).chars().next().ok_or("the text is empty")?).into())),
    function("chr[number]", |call| Ok(char::from_u32(call.id(0)?).ok_or("that is no character")?.to_string().into())),
    function("getregexmatch[text, pattern]", |call| Ok(call.pattern(1)?.find(&call.text(0)).into())),
];

fn apply(call: Call<'_>, function: fn(f64) -> f64) -> Evaluated {
    Ok(function(call.number(0)?).into())
}

fn get(call: Call<'_>, lifetime: Lifetime) -> Evaluated {
    Ok(call.player.variable(lifetime, &call.text(0))?.into())
}

fn set(call: Call<'_>, lifetime: Lifetime) -> Evaluated {
    call.player.set_variable(lifetime, &call.text(0), Some(call.value(1)))?;
    Ok(call.value(1))
}

fn test(call: Call<'_>, lifetime: Lifetime) -> Evaluated {
    Ok(call.player.variable(lifetime, &call.text(0))?.is_some().into())
}

fn touch(call: Call<'_>, lifetime: Lifetime) -> Evaluated {
    let was_set = test(call, lifetime)?;
    if !was_set.is_true() {
        call.player.set_variable(lifetime, &call.text(0), Some(Value::FALSE))?;
    }
    Ok(was_set)
}

fn clear(call: Call<'_>, lifetime: Lifetime) -> Evaluated {
    let was_set = test(call, lifetime)?;
    call.player.set_variable(lifetime, &call.text(0), None)?;
    Ok(was_set)
}

fn clear_all(call: Call<'_>, lifetime: Lifetime) -> Evaluated {
    call.player.clear_variables(lifetime).map(|()| Value::TRUE)
}
