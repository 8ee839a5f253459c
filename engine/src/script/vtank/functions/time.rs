//! Functions of stopwatches, the real date, and Dereth's calendar.

use super::call::{Call, Function, function};
use super::formats;
use crate::profile::expression::Evaluated;
use crate::profile::expression::{Stopwatch, Value};
use jiff::tz::TimeZone;
use std::rc::Rc;

// Dereth's calendar in the server's seconds, as UtilityBelt reckons it.
const HOUR: f64 = 476.25;
const DAY: f64 = 16.0 * HOUR;
const MONTH: f64 = 30.0 * DAY;
const YEAR: f64 = 12.0 * MONTH;
/// The time at which the server's clock is 0.
const EPOCH: f64 = 10.0 * YEAR + 8.0 * HOUR - 210.0;
const DAWN: f64 = 4.0 * HOUR;
const DUSK: f64 = 12.0 * HOUR;

const MONTHS: [&str; 12] = [
    "Morningthaw",
    "Solclaim",
    "Seedsow",
    "Leafdawning",
    "Verdantine",
    "Thistledown",
    "HarvestGain",
    "Leafcull",
    "Frostfell",
    "Snowreap",
    "Coldeve",
    "Wintersebb",
];
/// Each names two hours.
const HOURS: [&str; 8] =
    ["Darktide", "Foredawn", "Dawnsong", "Morntide", "Midsong", "Warmtide", "Evensong", "Gloaming"];

pub(super) const TIME: &[Function] = &[
    function("stopwatchcreate[]", |_| Ok(Value::Stopwatch(Rc::default()))),
    function("stopwatchstart[stopwatch]", |call| set_running(call, true)),
    function("stopwatchstop[stopwatch]", |call| set_running(call, false)),
    function("stopwatchelapsedseconds[stopwatch]", |call| {
        Ok(stopwatch(call)?.elapsed(call.player.bot().now()).as_secs_f64().into())
    }),
    function("getunixtime[]", |call| Ok(call.player.bot().unix_time().as_secs_f64().into())),
    function("getdatetimelocal[format?]", |call| date(call, TimeZone::system())),
    function("getdatetimeutc[format?]", |call| date(call, TimeZone::UTC)),
    function("getgameticks[]", |call| Ok(game_time(call)?.into())),
    function("getgameyear[]", |call| Ok((game_time(call)? / YEAR).floor().into())),
    function("getgamemonth[]", |call| Ok((game_time(call)? % YEAR / MONTH).floor().into())),
    function("getgameday[]", |call| Ok((game_time(call)? % MONTH / DAY + 1.0).floor().into())),
    function("getgamehour[]", |call| Ok((game_time(call)? % DAY / HOUR).floor().into())),
    function("getgamemonthname[month]", |call| {
        Ok((*MONTHS.get(call.id(0)? as usize).ok_or("the months are 0 to 11")?).into())
    }),
    function("getgamehourname[hour]", |call| {
        let hour = call.id(0)? as usize;
        let name = HOURS.get(hour / 2).ok_or("the hours are 0 to 15")?;
        Ok(format!("{name}{}", if hour.is_multiple_of(2) { "" } else { "-and-Half" }).into())
    }),
    function("getisday[]", |call| Ok(is_day(call)?.into())),
    function("getisnight[]", |call| Ok((!is_day(call)?).into())),
    function("getminutesuntilday[]", |call| if is_day(call)? { Ok(Value::FALSE) } else { minutes_until(call, DAWN) }),
    function("getminutesuntilnight[]", |call| if is_day(call)? { minutes_until(call, DUSK) } else { Ok(Value::FALSE) }),
];

fn stopwatch(call: Call<'_>) -> Evaluated<Rc<Stopwatch>> {
    match call.value(0) {
        Value::Stopwatch(stopwatch) => Ok(stopwatch),
        other => Err(other.is_not("a stopwatch")),
    }
}

fn set_running(call: Call<'_>, is_running: bool) -> Evaluated {
    stopwatch(call)?.set_running(is_running, call.player.bot().now());
    Ok(call.value(0))
}

fn date(call: Call<'_>, zone: TimeZone) -> Evaluated {
    let now =
        jiff::Timestamp::UNIX_EPOCH.checked_add(call.player.bot().unix_time()).map_err(|error| error.to_string())?;
    let format = if call.has(0) { call.text(0) } else { "hh:mm:ss tt".into() };
    Ok(formats::date(&now.to_zoned(zone), &format).into())
}

fn game_time(call: Call<'_>) -> Evaluated<f64> {
    Ok(EPOCH + call.player.bot().game().server_time().ok_or("the server has not told the time")?)
}

fn is_day(call: Call<'_>) -> Evaluated<bool> {
    Ok((DAWN..DUSK).contains(&(game_time(call)? % DAY)))
}

fn minutes_until(call: Call<'_>, time_of_day: f64) -> Evaluated {
    Ok(((time_of_day - game_time(call)?).rem_euclid(DAY) / 60.0).floor().into())
}
