//! Carries a weapon over every kind of border, and checks that both its wielder and an onlooker keep track of it.

use super::doorways::Entrance;
use acdream_engine::driver::{Bot, BotPool, Failure, Login};
use acdream_engine::game::{Command, Event, GameState};
use acdream_engine::nav::Goal;
use acdream_engine::physics::Doorway;
use acdream_engine::probe::{Cause, ChildCell, Probes, Record};
use acdream_engine::script::{Check, CheckReport};
use acdream_engine::space::{BLOCK_SIZE, CELL_SIZE, CellId, Frame, Guid, Location, Position};
use glam::Vec2;
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

/// How long the news of a step may take to reach both.
const SETTLING: Duration = Duration::from_secs(5);
/// The nearest may be locked, or blocked.
const MOST_DOORWAYS_TRIED: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum CrossingStep {
    LogIn,
    CrossCell,
    CrossLandblock,
    CrossDoorway,
    Unequip,
    Reequip,
    CrossAgain,
}

/// What one of the two has of the weapon after a step.
#[derive(Debug, Clone, PartialEq)]
struct WeaponView {
    is_held: bool,
    wielder_cell: Option<CellId>,
    weapon_cell: Option<CellId>,
    /// About the weapon, since the step began.
    lines: Vec<ChildCell>,
}

/// Gives the line that is the evidence. `cell` is where the wielder really is.
fn judge(step: CrossingStep, cell: CellId, view: &WeaponView) -> Result<ChildCell, String> {
    let causes: &[Cause] = match step {
        CrossingStep::LogIn | CrossingStep::Reequip => &[Cause::Attach],
        CrossingStep::Unequip => &[Cause::Withdraw, Cause::Delete],
        _ => &[Cause::Propagate],
    };
    let named = |cell: Option<CellId>| cell.map_or("no cell".into(), |cell| cell.to_string());
    let evidence = view.lines.iter().rev().find(|line| causes.contains(&line.cause)).copied();
    let evidence =
        evidence.ok_or(format!("has no [child-cell] line with cause={}", format!("{:?}", causes[0]).to_lowercase()));
    match view.lines.last() {
        _ if step == CrossingStep::Unequip && view.is_held => Err("still has the weapon in the hand".into()),
        _ if step == CrossingStep::Unequip => evidence,
        _ if view.wielder_cell != Some(cell) => {
            Err(format!("has the wielder in {}, not {cell}", named(view.wielder_cell)))
        }
        _ if !view.is_held => Err("does not have the weapon in the wielder's hand".into()),
        _ if view.weapon_cell != Some(cell) => {
            Err(format!("has the weapon in {}, not {cell}", named(view.weapon_cell)))
        }
        Some(last) if last.new != cell => Err(format!("last logged the weapon in {}, not {cell}", last.new)),
        _ => evidence,
    }
}

type Lines = Rc<RefCell<Vec<ChildCell>>>;

struct Pair {
    /// The wielder, and the watcher.
    bots: [Bot; 2],
    /// The `[child-cell]` lines that each has had since the step began.
    lines: [Lines; 2],
    wielder: Guid,
    weapon: Guid,
}

impl Pair {
    fn view(&self, side: usize) -> WeaponView {
        let game = self.bots[side].game();
        let world = game.world();
        WeaponView {
            is_held: world
                .object(self.weapon)
                .and_then(|weapon| weapon.hold())
                .is_some_and(|hold| hold.parent == self.wielder),
            wielder_cell: world.cell_of(self.wielder),
            weapon_cell: world.cell_of(self.weapon),
            lines: self.lines[side].borrow().iter().filter(|line| line.child == self.weapon).copied().collect(),
        }
    }

    async fn check(&self, step: CrossingStep) -> Result<Result<Vec<String>, String>, Failure> {
        let until = self.bots[0].now() + SETTLING;
        loop {
            let cell = self.bots[0].in_world().await?.cell;
            let verdict = |(side, role): (usize, &str)| match judge(step, cell, &self.view(side)) {
                Ok(line) => Ok(format!("{role}: {}", Record::ChildCell(line))),
                Err(fault) => Err(format!("the {role} {fault}")),
            };
            let verdict: Result<Vec<_>, _> = ["wielder", "watcher"].into_iter().enumerate().map(verdict).collect();
            if verdict.is_ok() || self.bots[0].now() >= until {
                for lines in &self.lines {
                    lines.borrow_mut().clear();
                }
                return Ok(verdict);
            }
            self.bots[1].sleep(Duration::ZERO).await?;
        }
    }

    /// Walks to the nearest place that can be reached beyond a border of a grid.
    async fn cross(&self, grid: f32, counts: impl Fn(CellId, CellId) -> bool) -> Result<Result<(), String>, Failure> {
        /// In metres.
        const BEYOND: f32 = 4.0;
        let bot = &self.bots[0];
        let mut fault = "there is no border to cross here".to_owned();
        let here = bot.in_world().await?;
        let at = here.frame.origin.truncate();
        let low = (at / grid).floor() * grid - BEYOND;
        let high = (at / grid).floor() * grid + grid + BEYOND;
        let mut spots = [low.with_y(at.y), high.with_y(at.y), at.with_y(low.y), at.with_y(high.y)];
        spots.sort_by(|a, b| a.distance(at).total_cmp(&b.distance(at)));
        let place = |spot: Vec2| Position { frame: Frame::at(spot.extend(0.0)), ..here }.outdoors();
        for spot in spots.into_iter().filter_map(place).filter(|spot| counts(here.cell, spot.cell)) {
            match bot.walk(Goal::place(Location::OnGround(spot), 1.0)).await {
                Ok(()) if counts(here.cell, bot.in_world().await?.cell) => return Ok(Ok(())),
                Ok(()) => {}
                Err(failure) => fault = failure.to_string(),
            }
        }
        Ok(Err(fault))
    }

    async fn enter_a_building(&self) -> Result<Result<(), String>, Failure> {
        let bot = &self.bots[0];
        let mut result = Err("there is no doorway within a landblock of here".into());
        let here = bot.in_world().await?;
        let mut doorways: Vec<_> = {
            let game = bot.game();
            let physics = game.world().physics();
            here.cell
                .landblock()
                .surroundings(1)
                .flat_map(|id| Doorway::all_in(physics, id))
                .filter_map(|doorway| Entrance::of(&doorway))
                .collect()
        };
        doorways.sort_by_key(|doorway| here.offset_to(&doorway.outside).length().to_bits());
        for doorway in doorways.iter().take(MOST_DOORWAYS_TRIED) {
            result = doorway.go_in(bot).await?;
            if result.is_ok() {
                break;
            }
        }
        Ok(result)
    }

    async fn take(&self, step: CrossingStep, start: Position) -> Result<Result<(), String>, Failure> {
        let bot = &self.bots[0];
        let done = match step {
            CrossingStep::LogIn => Ok(()),
            CrossingStep::CrossCell => {
                return self.cross(CELL_SIZE, |a, b| a != b && a.landblock() == b.landblock()).await;
            }
            CrossingStep::CrossLandblock => return self.cross(BLOCK_SIZE, |a, b| a.landblock() != b.landblock()).await,
            CrossingStep::CrossDoorway => return self.enter_a_building().await,
            CrossingStep::Unequip => bot.run(Command::stow(self.weapon)).await,
            CrossingStep::Reequip => bot.run(Command::wield(self.weapon)).await,
            CrossingStep::CrossAgain => bot.walk(Goal::place(Location::Exact(start), 1.0)).await,
        };
        Ok(done.map_err(|failure| failure.to_string()))
    }
}

fn add_with_probe(pool: &BotPool, login: Login, lines: &Lines) -> Bot {
    let bot = pool.add(login);
    bot.submit(Command::SetProbes(pool.settings().probes | Probes::CHILD_CELL));
    let lines = lines.clone();
    bot.observe(move |event| {
        if let Event::Probe(record) = event
            && let Record::ChildCell(line) = record.bare()
        {
            lines.borrow_mut().push(*line);
        }
    });
    bot
}

/// Both characters must stand outdoors near buildings, and the first must wield a weapon.
pub(super) async fn equip_crossing(pool: &BotPool, wielder: Login, watcher: Login) -> Result<CheckReport, Failure> {
    let lines = [Lines::default(), Lines::default()];
    let bots = [add_with_probe(pool, wielder, &lines[0]), add_with_probe(pool, watcher, &lines[1])];
    let start = bots[0].in_world().await?;
    let _ = bots[1].in_world().await?;
    let held = |state: GameState<'_>| {
        let weapon =
            state.objects.iter().find(|object| object.hold().is_some_and(|hold| hold.parent == state.player))?;
        Some((state.player, weapon.guid))
    };
    let Ok((wielder, weapon)) = bots[0].wait_until(SETTLING, "a weapon", held).await else {
        bots[0].check_not_over()?;
        return Ok(CheckReport::of(vec![Check::new("log in", Err("the wielder has no weapon in its hand".into()))]));
    };
    // If it cannot get there, the first check says what it lacks.
    let _ = bots[1].walk(Goal::near(start, CELL_SIZE)).await;

    let pair = Pair { bots, lines, wielder, weapon };
    let mut checks = Vec::new();
    for (step, name) in [
        (CrossingStep::LogIn, "log in"),
        (CrossingStep::CrossCell, "cross a cell"),
        (CrossingStep::CrossLandblock, "cross a landblock"),
        (CrossingStep::CrossDoorway, "cross a doorway"),
        (CrossingStep::Unequip, "unequip"),
        (CrossingStep::Reequip, "re-equip"),
        (CrossingStep::CrossAgain, "cross again"),
    ] {
        let result = match pair.take(step, start).await? {
            Ok(()) => pair.check(step).await?,
            Err(fault) => Err(format!("no evidence, as the step could not be taken: {fault}")),
        };
        checks.push(Check::new(name, result));
    }
    Ok(CheckReport::of(checks))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_of_losing_a_weapon_is_a_failure_and_so_is_silence() {
        let old = CellId(0xA9B4_0019);
        let new = CellId(0xA9B4_001A);
        let line = ChildCell { parent: Guid(1), child: Guid(2), old, new, cause: Cause::Propagate };
        let sound = WeaponView { is_held: true, wielder_cell: Some(new), weapon_cell: Some(new), lines: vec![line] };
        assert_eq!(judge(CrossingStep::CrossCell, new, &sound), Ok(line));
        let faults = [
            (
                CrossingStep::CrossCell,
                WeaponView { weapon_cell: Some(old), ..sound.clone() },
                "has the weapon in 0xA9B40019",
            ),
            (CrossingStep::CrossCell, WeaponView { weapon_cell: None, ..sound.clone() }, "has the weapon in no cell"),
            (
                CrossingStep::CrossCell,
                WeaponView { wielder_cell: Some(old), ..sound.clone() },
                "has the wielder in 0xA9B40019",
            ),
            (CrossingStep::CrossCell, WeaponView { is_held: false, ..sound.clone() }, "does not have the weapon"),
            (CrossingStep::CrossCell, WeaponView { lines: vec![], ..sound.clone() }, "line with cause=propagate"),
            (
                CrossingStep::CrossCell,
                WeaponView { lines: vec![ChildCell { new: old, ..line }], ..sound.clone() },
                "last logged",
            ),
            (CrossingStep::Reequip, sound.clone(), "line with cause=attach"),
            (CrossingStep::Unequip, sound.clone(), "still has"),
            (CrossingStep::Unequip, WeaponView { is_held: false, ..sound.clone() }, "line with cause=withdraw"),
        ];
        for (step, view, fault) in faults {
            assert!(judge(step, new, &view).unwrap_err().contains(fault), "{fault}");
        }
    }
}
