//! Commands that start and stop the macro, and work its meta and its route.

use super::typed::{Begun, PluginCommand, Typed, command, needless, split_delay};
use crate::game::{Blow, Command};
use crate::nav::{MapPoint, Node, Task};
use crate::script::invalid;
use crate::script::vtank::functions::parse_coordinates;
use crate::script::vtank::orders::Order;

/// The key of a message that has a command for other bots' macros.
pub(in crate::script::vtank) const BROADCAST: &str = "macro_command";

pub(super) const COMMANDS: &[PluginCommand] = &[
    command("/vt start", "Starts the macro.", |typed| if_allowed(typed, || typed.player.set_running(true))),
    command("/vt stop", "Stops the macro.", |typed| at_once(|| typed.player.set_running(false))),
    command("/vt forcebuff", "Casts all buffs again.", |typed| if_allowed(typed, || typed.player.force_buffs())),
    command("/vt cancelforcebuff", "Ends that.", |typed| at_once(|| typed.player.cancel_forced_buffs())),
    command("/vt setmetastate STATE", "Enters a state of the meta.", |typed| {
        typed.player.set_meta_state(typed.text()?);
        Ok(None)
    }),
    command("/vt fakedeath", "Has the meta find that the character has died.", |typed| {
        at_once(|| typed.player.hear_of_death())
    }),
    command("/vt echo TEXT", "Shows a line, which the meta hears too.", |typed| typed.tell(typed.rest)),
    command("/vt mexec CODE", "Evaluates an expression, and shows its value.", evaluate),
    command("/ub mexec[m] CODE", "The same. With `m` it shows nothing.", evaluate),
    command("/ub delay MILLISECONDS LINE", "Carries a line out later.", |typed| {
        typed.parse::<u32>(0)?;
        let (delay, line) = split_delay(typed.rest);
        typed.player.delay(delay, line.into()).map(|_| None)
    }),
    command(
        "/ub bc [MILLISECONDS] LINE",
        "Has all your macros on this machine and server carry a line out, this one too.",
        |typed| {
            let (delay, line) = split_delay(typed.text()?);
            typed.player.delay(delay, line.into())?;
            let delayed = format!("/ub delay {} {line}", delay.as_millis());
            typed.player.bot().send_message(None, serde_json::json!({ BROADCAST: delayed })).map(|()| None)
        },
    ),
    command("/vt addnavpt [COORDINATES]", "Adds a point to the route, by default where you stand.", |typed| {
        add_node(typed, Task::Point, (!typed.rest.is_empty()).then(|| parse_coordinates(typed.rest)).transpose()?)
    }),
    command("/vt addnavcheckpoint", "Adds a checkpoint.", |typed| add_node(typed, Task::Checkpoint, None)),
    command("/vt addnavjump HEADING SHIFT MILLISECONDS [strafeleft or straferight]", "Adds a jump.", |typed| {
        let direction = super::moving::jump_direction(typed)?;
        let milliseconds = direction.mark(typed.number(2)?.clamp(0.0, 1000.0));
        let heading = typed.number(0)?.rem_euclid(360.0);
        add_node(typed, Task::Jump { heading, shift: typed.switch(1)?, milliseconds }, None)
    }),
    command("/vt reverseroute [SWITCH]", "Runs a circular or linear route backwards, or forwards again.", |typed| {
        let is_reversed = if typed.rest.is_empty() { !typed.player.is_route_reversed() } else { typed.switch(0)? };
        at_once(|| typed.player.reverse_route(is_reversed))
    }),
    command("/vt reverseroutequery", "Says whether the route is run backwards.", |typed| {
        typed.tell(format!("Nav backwards is: {}", if typed.player.is_route_reversed() { "True" } else { "False" }))
    }),
    command("/vt setattackbar POWER", "Sets the power of blows, from 0 to 1.", |typed| {
        let height = typed.player.bot().read(|state| state.interactions.combat_bar.blow.height);
        typed.send(Command::SetBlow(Blow { height, power: typed.number(0)?.clamp(0.0, 1.0) as f32 }))
    }),
    command("/vt equipitemsfor MONSTER", "Takes up the arms that the monster rules choose for that name.", |typed| {
        let name = typed.text()?.to_string();
        Ok(Some(Order::new(format!("Arming against {name}"), async move |this| this.arm_against_name(&name).await)))
    }),
    command("/vt fakeimp", "Takes the selected monster to be imperilled already.", |typed| {
        typed.player.count_as_imperilled(typed.selected()?);
        Ok(None)
    }),
    command("/vt clearlocks", "Forgets the commands that wait.", |typed| at_once(|| typed.player.drop_orders())),
    command("/vt clearbusy", "The same.", |typed| at_once(|| typed.player.drop_orders())),
    command("/ub logout", "Logs out.", log_out),
    command("/ub quit", "The same.", log_out),
    command("/mt logout", "The same.", log_out),
    command("/mt logoff", "The same.", log_out),
    command("/mt quit", "The same.", log_out),
    needless("/vt refresh", "Needs nothing: the panel is always up to date."),
    needless("/vt getdb", "Needs nothing: there is no database to download."),
    needless("/vt deletemonster", "Needs nothing: this client keeps no monster that the server has removed."),
    needless("/ub clearbugged", "Needs nothing: nor any such item."),
    needless("/ub videopatch ...", "Needs nothing: it only spares the retail client's drawing."),
    needless("/ub globalframelimit ...", "The same."),
    needless("/ub bgframelimit ...", "The same."),
    needless("/ub resolution ...", "The same."),
    needless("/ub textures ...", "The same."),
    needless("/clear", "Needs nothing: it only emptied the retail client's chat window."),
];

/// What is refused is not kept for later, when the player might no longer expect it.
fn if_allowed(typed: Typed<'_>, change: impl FnOnce()) -> Begun {
    typed.player.check_may_act()?;
    at_once(change)
}

fn at_once(work: impl FnOnce()) -> Begun {
    work();
    Ok(None)
}

fn evaluate(typed: Typed<'_>) -> Begun {
    let value = typed.player.evaluate(typed.text()?)?;
    if !typed.has('m') {
        typed.player.note(format!("Result: {value}"));
    }
    Ok(None)
}

fn add_node(typed: Typed<'_>, task: Task, spot: Option<MapPoint>) -> Begun {
    let here = || typed.player.bot().position().map(|here| MapPoint::of(&here));
    let spot =
        spot.or_else(here).filter(|spot| spot.position().is_some()).ok_or_else(|| invalid("that is off the map"))?;
    typed.player.add_node(Node { task, spot }).map(|()| None)
}

fn log_out(_: Typed<'_>) -> Begun {
    Ok(Some(Order::new("Logging out", async |this| this.bot().log_out().await)))
}
