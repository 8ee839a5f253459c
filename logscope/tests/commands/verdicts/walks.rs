//! Plays a walk with the probes on, and says from the player's positions alone how it ended.

use super::worlds::World;
use acdream_engine::game::{Command, Event, Phase, TICK};
use acdream_engine::motion::Controls;
use acdream_engine::physics::{Body, Mover};
use acdream_engine::probe::{Probes, Record};
use acdream_engine::space::{Frame, Position, heading_along};
use acdream_tests::simulation::{FORWARD, Simulation};
use glam::Vec3;

const MOST_TICKS: usize = 200;
/// A walk has arrived within this many metres of its goal.
const ARRIVED_WITHIN: f32 = 0.35;
/// It is stuck once it has stayed within so many metres for so many ticks.
const STUCK_WITHIN: f32 = 0.2;
const STUCK_FOR: usize = 75;
/// Probes that come on late do so once it has not moved for this many ticks.
const LATE_AFTER: usize = 10;
/// What a walk and a run cover in a tick.
const STRIDES: [f32; 2] = [0.104, 0.233];
const PROBES: Probes = Probes::RESOLVE.union(Probes::BUILDING).union(Probes::CELL);

#[derive(Debug, Clone, Copy)]
pub(super) struct Walk {
    pub start: Position,
    pub goal: Vec3,
    /// Whether it keeps turning to its goal. If not, it only holds the key.
    pub steers: bool,
    pub runs: bool,
    pub has_late_probes: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Ending {
    Arrived,
    Stuck(Vec3),
    /// It slid off, and passed its goal at a distance.
    Strayed,
    /// Time ran out as it crept along something.
    Creeping,
}

fn heading(way: Vec3) -> f32 {
    heading_along(way)
}

fn has_stayed(path: &[Vec3], ticks: usize) -> bool {
    path.len() > ticks && path.iter().rev().take(ticks).all(|at| at.distance(path[path.len() - 1]) <= STUCK_WITHIN)
}

fn log_in(world: &World, start: Position, probes: Probes) -> (Simulation, usize) {
    let mut simulation = Simulation::on(world.blocks.clone(), Some(&start.to_string()));
    let player = simulation.connect("ash", "secret");
    simulation.command(player, Command::SetProbes(probes));
    assert!(simulation.run_until(45.0, |simulation| simulation.players[player].game.phase() == Phase::Playing));
    (simulation, player)
}

fn records(simulation: &mut Simulation, player: usize) -> Vec<Record> {
    let events = simulation.players[player].events.drain(..);
    let records = events.filter_map(|event| if let Event::Probe(record) = event { Some(record) } else { None });
    records.filter(|record| !record.is_of_children()).collect()
}

impl Walk {
    fn way_from(&self, here: Vec3) -> Vec3 {
        (self.goal - if self.steers { here } else { self.start.frame.origin }).with_z(0.0).normalize_or_zero()
    }

    fn ending(&self, path: &[Vec3]) -> Option<Ending> {
        let here = *path.last()?;
        if (self.goal - here).dot(self.way_from(here)) < ARRIVED_WITHIN {
            let is_near = self.goal.truncate().distance(here.truncate()) < 2.0 * ARRIVED_WITHIN;
            return Some(if is_near { Ending::Arrived } else { Ending::Strayed });
        }
        has_stayed(path, STUCK_FOR).then_some(Ending::Stuck(here))
    }

    /// How it ends for a bare body, with no server and so no live objects.
    pub(super) fn rehearse(&self, world: &World) -> Ending {
        let mut body = Body::new(Mover::HUMAN, self.start);
        body.place(&world.physics, &self.start);
        let mut path = Vec::new();
        let ending = (0..MOST_TICKS).find_map(|_| {
            let stride = self.way_from(body.position.frame.origin) * STRIDES[usize::from(self.runs)];
            body.tick(&world.physics, stride, TICK.as_secs_f32(), None);
            path.push(body.position.frame.origin);
            self.ending(&path)
        });
        ending.unwrap_or(Ending::Creeping)
    }

    /// Plays it in a game against the sandbox's server.
    pub(super) fn play(&self, world: &World) -> (Ending, Vec<Record>) {
        let origin = self.start.frame.origin;
        let start = Position { frame: Frame::facing(origin, heading(self.way_from(origin))), ..self.start };
        let (mut simulation, player) =
            log_in(world, start, if self.has_late_probes { Probes::empty() } else { PROBES });
        simulation.command(player, Command::Move(Controls { walk: !self.runs, ..FORWARD }));
        let mut path = Vec::new();
        let ending = (0..MOST_TICKS).find_map(|_| {
            simulation.step();
            let here = simulation.players[player].position().frame.origin;
            path.push(here);
            if self.steers {
                simulation.command(player, Command::Face(heading(self.way_from(here))));
            }
            if has_stayed(&path, LATE_AFTER) {
                simulation.command(player, Command::SetProbes(PROBES));
            }
            self.ending(&path)
        });
        (ending.unwrap_or(Ending::Creeping), records(&mut simulation, player))
    }
}

/// Runs blindly at each heading for its time, with the probe of scripts on too.
pub(super) fn wander(world: &World, start: Position, legs: &[(f32, f32)]) -> Vec<Record> {
    let (mut simulation, player) = log_in(world, start, PROBES | Probes::PES);
    simulation.command(player, Command::Move(FORWARD));
    for (heading, seconds) in legs {
        simulation.command(player, Command::Face(*heading));
        simulation.run(*seconds);
    }
    records(&mut simulation, player)
}
