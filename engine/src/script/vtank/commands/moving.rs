//! Commands that turn, jump, hold keys, follow and take portals.

use super::typed::{Among, Begun, PluginCommand, Typed, command};
use crate::motion::Controls;
use crate::nav::{JumpDirection, Route, RouteKind};
use crate::profile::settings::seconds;
use crate::script::Result;
use crate::script::vtank::motions::{Motion, jump_keys, keys};
use crate::script::vtank::orders::Order;
use std::sync::Arc;

pub(super) const COMMANDS: &[PluginCommand] = &[
    command("/vt jump HEADING SHIFT MILLISECONDS [strafeleft or straferight]", "Turns and jumps.", |typed| {
        jump(Some(typed.number(0)?), jump_keys(jump_direction(typed)?, typed.switch(1)?), typed.number(2)?)
    }),
    command("/vt tapjump", "Hops on the spot.", |_| jump(None, Controls::default(), 0.0)),
    command(
        "/ub jump[swzxc] [HEADING] [MILLISECONDS]",
        "Jumps with keys held: `s` walks, `w` is forward, `x` back, `z` left and `c` right.",
        |typed| {
            let has_heading = typed.word(1).is_some();
            let heading = has_heading.then(|| typed.number(0)).transpose()?;
            jump(heading, keys(typed.flags), charge(typed, has_heading.into())?)
        },
    ),
    command("/ub simplejump [MILLISECONDS]", "Jumps on the spot.", |typed| jump(None, keys(""), charge(typed, 0)?)),
    command("/mt jump[wzxc] [MILLISECONDS]", "Jumps.", |typed| jump(None, keys(typed.flags), charge(typed, 0)?)),
    command("/mt sjump[wzxc] [MILLISECONDS]", "Jumps at a walk.", |typed| {
        jump(None, Controls { walk: true, ..keys(typed.flags) }, charge(typed, 0)?)
    }),
    command("/ub face HEADING", "Turns to a heading.", face),
    command("/mt face HEADING", "The same.", face),
    command("/mt movement KEY MILLISECONDS", "Holds one of those keys, or `a` or `d` to turn.", |typed| {
        let held = Some(keys(&typed.parse::<String>(0)?)).filter(|held| *held != Controls::default());
        let held = held.ok_or_else(|| typed.misuse())?;
        let time = seconds(typed.number(1)? / 1000.0);
        Ok(Some(Order::new("Moving", async move |this| this.bot().hold_keys(held, time).await)))
    }),
    command(
        "/ub setmotion MOTION SWITCH",
        "Holds or lets go of Forward, Backward, TurnLeft, TurnRight, StrafeLeft, StrafeRight or Walk.",
        |typed| typed.player.set_motion(Motion::named(&typed.parse::<String>(0)?)?, typed.switch(1)?).map(|()| None),
    ),
    command("/ub clearmotion", "Lets go of them all.", |typed| {
        typed.player.release_motions();
        Ok(None)
    }),
    command("/ub follow[p] NAME", "Makes the route one that follows a player, and turns navigation on.", |typed| {
        let id = typed.find(typed.text()?, Among::Creatures)?;
        let kind = RouteKind::Follow { name: typed.player.name_of(id), id };
        typed.player.replace_route(Arc::new(Route { kind, nodes: Vec::new() }));
        typed.player.change_settings(|settings| settings.enable_nav = true);
        Ok(None)
    }),
    command("/ub portal[p] NAME", "Takes a portal.", |typed| take_portal(typed, typed.text()?)),
    command("/ub closestportal", "Takes the nearest.", |typed| take_portal(typed, "closestportal")),
];

/// From the fourth parameter of VirindiTank's jumps.
pub(super) fn jump_direction(typed: Typed<'_>) -> Result<JumpDirection> {
    match typed.word(3).map(str::to_lowercase).as_deref() {
        None | Some("forward") => Ok(JumpDirection::Forward),
        Some("strafeleft") => Ok(JumpDirection::Left),
        Some("straferight") => Ok(JumpDirection::Right),
        Some(_) => Err(typed.misuse()),
    }
}

fn charge(typed: Typed<'_>, index: usize) -> Result<f64> {
    if typed.word(index).is_some() { typed.number(index) } else { Ok(0.0) }
}

fn jump(heading: Option<f64>, aim: Controls, milliseconds: f64) -> Begun {
    let heading = heading.map(|heading| heading.rem_euclid(360.0) as f32);
    Ok(Some(Order::new("Jumping", async move |this| this.jump(heading, aim, milliseconds).await)))
}

fn face(typed: Typed<'_>) -> Begun {
    let heading = typed.number(0)?.rem_euclid(360.0) as f32;
    Ok(Some(Order::new("Turning", async move |this| this.bot().face(heading).await)))
}

fn take_portal(typed: Typed<'_>, name: &str) -> Begun {
    Ok(Some(typed.player.use_order(typed.find(name, Among::Landscape)?)))
}
