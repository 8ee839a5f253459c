//! Plants each cause of being stuck, plays seeded walks, and counts what logscope makes of their logs.
//!
//! What a walk's true cause is never depends on the probes. A planted cause is true if the player got stuck at it, and a body
//! on the same walk with nothing planted arrives. `docs/logscope.md` has the table, which `--nocapture` prints.

mod table;
mod walks;
mod worlds;

use acdream_engine::land::{Fixture, FixtureKind};
use acdream_engine::sandbox::{DUNGEON, TOWN};
use acdream_engine::space::LandblockId;
use glam::Vec3;
use logscope::triage::Cause;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Random, seq::IndexedRandom};
use table::{Reading, Table, Verdict};
use walks::{Ending, Walk};
use worlds::{DOOR_FRAME, Passage, World};

/// The rules were worked out on the seeds below 10, and this one was first played after that.
const SEED: u64 = 1000;
/// Each cause is planted in this many worlds, and walked this many times in each.
const WORLDS: usize = 5;
const WALKS_A_WORLD: usize = 6;
const WALKS: usize = WORLDS * WALKS_A_WORLD;
/// A cause that gives too few walks in this many draws is not planted properly.
const MOST_DRAWS: usize = 5000;
/// Whoever touches what is planted in a doorway is within this many metres of its middle.
const PLANTED_WITHIN: f32 = 2.5;
/// Where the server has the smith, the warden, the lifestone, the innkeeper and the chest.
const LIVE_OBJECTS: [[f32; 3]; 5] =
    [[73.0, 13.0, 94.0], [72.0, 17.0, 94.0], [75.0, 5.0, 94.0], [84.6, 38.7, 94.1], [110.5, 85.0, 94.1]];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Truth {
    /// Through a doorway, or along a wall.
    GetsBy,
    /// Runs blindly about into whatever is there, or creeps along a wall.
    Wanders,
    Wall,
    Furniture,
    Cylinder,
    ClosedDoor,
    LiveObject,
    StaticInOpening,
    X,
    Y,
    Z,
}

impl Truth {
    fn is_healthy(self) -> bool {
        self < Self::StaticInOpening
    }

    fn is_told_by(self, verdict: Verdict) -> bool {
        let causes: &[Cause] = match self {
            Self::GetsBy | Self::Wanders => return !verdict.is_fault() && verdict != Verdict::CannotTell,
            Self::Wall => &[Cause::Wall],
            Self::Furniture => &[Cause::Static],
            Self::Cylinder => &[Cause::Cylinder],
            // Only our own probe knows a door from another object.
            Self::ClosedDoor => &[Cause::Door, Cause::LiveObject],
            Self::LiveObject => &[Cause::LiveObject],
            Self::StaticInOpening => &[Cause::StaticInOpening],
            Self::X => &[Cause::X],
            Self::Y => &[Cause::Y],
            Self::Z => &[Cause::Z],
        };
        causes.iter().any(|cause| verdict == Verdict::Named(*cause))
    }
}

struct Study {
    random: Random,
    healthy: World,
    table: Table,
}

impl Study {
    fn walk(&mut self, world: &World, id: LandblockId, start: Vec3, goal: Vec3) -> Option<Walk> {
        Some(Walk {
            start: world.standing(id, start).filter(|_| self.healthy.standing(id, start).is_some())?,
            goal,
            steers: self.random.random_bool(0.6),
            runs: self.random.random_bool(0.7),
            has_late_probes: false,
        })
    }

    /// A walk through a doorway, from either side, that a body finishes with nothing planted.
    fn through(&mut self, world: &World, passages: &[Passage]) -> Option<Walk> {
        let random = &mut self.random;
        let passage = *passages.choose(random)?;
        let side = *[-1.0, 1.0].choose(random)?;
        let start = passage.point(side * random.random_range(1.5..5.0), random.random_range(-1.5..1.5));
        let goal = passage.point(-side * random.random_range(1.8..2.5), random.random_range(-0.4..0.4));
        let walk = self.walk(world, passage.cell.landblock(), start, goal)?;
        (walk.rehearse(&self.healthy) == Ending::Arrived).then_some(walk)
    }

    /// A walk at the middle of something, from any side.
    fn at(&mut self, world: &World, id: LandblockId, goal: Vec3) -> Option<Walk> {
        let away = Vec3::X.rotate_z(self.random.random_range(0.0..std::f32::consts::TAU));
        let start = goal + away * self.random.random_range(2.0..4.0);
        self.walk(world, id, start, goal)
    }

    /// Plays walks until `wanted` of them have this truth. `truth_of` gives `None` for one that shows nothing.
    fn play(
        &mut self,
        (truth, wanted): (Truth, usize),
        world: &World,
        mut draw: impl FnMut(&mut Self) -> Option<Walk>,
        truth_of: impl Fn(&Walk, Ending) -> Option<Truth>,
    ) {
        let mut played = 0;
        for _ in 0..MOST_DRAWS {
            let Some(mut walk) = draw(self) else { continue };
            walk.has_late_probes = truth != Truth::GetsBy && self.random.random_bool(0.25);
            let (ending, records) = walk.play(world);
            let Some(found) = truth_of(&walk, ending).filter(|_| !records.is_empty()) else { continue };
            self.table.add(found, world, &records, &format!("{} to {} {ending:?}", walk.start, walk.goal));
            played += usize::from(found == truth);
            if played == wanted {
                return;
            }
        }
        panic!("only {played} walks met {truth:?}");
    }

    /// A walk that gets past what was planted is a healthy one.
    fn play_planted(&mut self, (truth, wanted): (Truth, usize), world: &World, passages: &[Passage]) {
        // One that only holds its key may be turned aside, and end against something else. X is planted all round.
        let is_at_doorway = |walk: &Walk, end: Vec3| {
            let nearest =
                passages.iter().min_by(|a, b| a.middle.distance(walk.goal).total_cmp(&b.middle.distance(walk.goal)));
            truth == Truth::X || nearest.is_some_and(|passage| passage.middle.distance(end) <= PLANTED_WITHIN)
        };
        let truth_of = |walk: &Walk, ending| match ending {
            Ending::Arrived => Some(Truth::GetsBy),
            Ending::Stuck(end) => is_at_doorway(walk, end).then_some(truth),
            Ending::Strayed | Ending::Creeping => None,
        };
        self.play((truth, wanted), world, |study| study.through(world, passages), truth_of);
    }

    fn play_faults(&mut self, passages: &[Passage]) {
        let outer: Vec<Passage> = passages.iter().copied().filter(|passage| passage.is_outer).collect();
        self.play_planted((Truth::X, WALKS), &World::with_visual_bounds(), &outer);
        for _ in 0..WORLDS {
            let world = World::with_parts_in_doors(&outer, true, &mut self.random);
            self.play_planted((Truth::Y, WALKS_A_WORLD), &world, &outer);
            let world = World::with_displaced_trees(&mut self.random);
            self.play_planted((Truth::Z, WALKS_A_WORLD), &world, &outer);
            let world = World::with_statics_in_doors(passages, &mut self.random);
            self.play_planted((Truth::StaticInOpening, 2 * WALKS_A_WORLD), &world, passages);
        }
    }

    fn play_doorways(&mut self, world: &World, passages: &[Passage]) {
        let arrives = |_: &Walk, ending| (ending == Ending::Arrived).then_some(Truth::GetsBy);
        self.play((Truth::GetsBy, WALKS), world, |study| study.through(world, passages), arrives);
    }

    /// Walls are met beside doorways, where they are hardest to tell from a fault.
    fn play_walls(&mut self, world: &World, passages: &[Passage]) {
        let beside = |study: &mut Self| {
            let random = &mut study.random;
            let passage = *passages.choose(random)?;
            let side = *[-1.0, 1.0].choose(random)?;
            let aside = *[-1.0, 1.0].choose(random)? * random.random_range(0.6..3.0);
            let start = passage.point(side * random.random_range(1.2..3.0), aside + random.random_range(-0.4..0.4));
            study.walk(world, passage.cell.landblock(), start, passage.point(-side, aside))
        };
        let truth_of = |walk: &Walk, ending| match ending {
            Ending::Stuck(end) => is_alone(world, walk.start.cell.landblock(), end, None).then_some(Truth::Wall),
            Ending::Creeping => Some(Truth::Wanders),
            Ending::Arrived | Ending::Strayed => Some(Truth::GetsBy),
        };
        self.play((Truth::Wall, 2 * WALKS), world, beside, truth_of);
    }

    fn play_statics(&mut self, world: &World, truth: Truth) {
        let is_wanted = |fixture: &&Fixture| {
            let Some(model) = fixture.model.as_ref().filter(|_| fixture.kind != FixtureKind::Scenery) else {
                return false;
            };
            let is_round = !model.has_physics_tree() && !model.setup.cyl_spheres.is_empty();
            if truth == Truth::Cylinder { is_round } else { model.has_physics_tree() }
        };
        let landblocks = [TOWN, DUNGEON].map(|id| world.physics.landblock(id).unwrap());
        let fixtures: Vec<&Fixture> = landblocks.iter().flat_map(|block| &block.fixtures).filter(is_wanted).collect();
        let draw = |study: &mut Self| {
            let position = fixtures.choose(&mut study.random)?.position;
            study.at(world, position.cell.landblock(), position.frame.origin)
        };
        let reach = if truth == Truth::Cylinder { 1.8 } else { 2.0 };
        let truth_of = |walk: &Walk, ending| {
            let Ending::Stuck(end) = ending else { return None };
            let id = walk.start.cell.landblock();
            let is_beside =
                world.standing(id, end).zip(world.physics.landblock(id)).is_some_and(|(here, landblock)| {
                    let mut homes =
                        landblock.fixtures.iter().filter(|fixture| fixture.position.frame.origin == walk.goal);
                    homes.any(|fixture| {
                        fixture.position.cell == here.cell
                            || !fixture.position.cell.is_indoors() && !here.cell.is_indoors()
                    })
                });
            (is_beside && end.distance(walk.goal) < reach && is_alone(world, id, end, Some(walk.goal))).then_some(truth)
        };
        self.play((truth, WALKS), world, draw, truth_of);
    }

    fn play_live_objects(&mut self, world: &World) {
        let draw = |study: &mut Self| {
            let goal = Vec3::from(*LIVE_OBJECTS.choose(&mut study.random)?);
            study.at(world, TOWN, goal).filter(|walk| walk.rehearse(world) == Ending::Arrived)
        };
        let truth_of = |_: &Walk, ending| matches!(ending, Ending::Stuck(_)).then_some(Truth::LiveObject);
        self.play((Truth::LiveObject, WALKS), world, draw, truth_of);
    }

    fn wander(&mut self, world: &World, passages: &[Passage]) {
        let mut played = 0;
        while played < WALKS {
            let random = &mut self.random;
            let passage = *passages.choose(random).unwrap();
            let point = passage.point(random.random_range(-4.0..4.0), random.random_range(-4.0..4.0));
            let Some(start) = world.standing(passage.cell.landblock(), point) else { continue };
            let legs = [(); 4].map(|()| (random.random_range(0.0..360.0), random.random_range(0.5..2.5)));
            self.table.add(Truth::Wanders, world, &walks::wander(world, start, &legs), &format!("{start} by {legs:?}"));
            played += 1;
        }
    }
}

/// Whether no static, but for one at `except`, has its origin near enough to a point to be touched from there.
fn is_alone(world: &World, id: LandblockId, point: Vec3, except: Option<Vec3>) -> bool {
    const REACH: f32 = 2.6;
    let mut origins = world.physics.landblock(id).unwrap().fixtures.iter().map(|fixture| fixture.position.frame.origin);
    let is_far = |origin: Vec3| Some(origin) == except || origin.distance(point) > REACH;
    origins.all(is_far) && LIVE_OBJECTS.map(Vec3::from).into_iter().all(is_far)
}

#[test]
fn no_healthy_walk_gives_a_finding_and_nearly_every_cause_is_named() {
    let seed = std::env::var("ACDREAM_VERDICT_SEED").map_or(SEED, |seed| seed.parse().unwrap());
    let world = World::healthy();
    let all = world.passages();
    let (door, open): (Vec<Passage>, Vec<Passage>) = all.iter().partition(|passage| passage.cell == DOOR_FRAME);
    let mut study = Study { random: Random::seed_from_u64(seed), healthy: World::healthy(), table: Table::default() };
    study.play_doorways(&world, &open);
    let harmless_parts = World::with_parts_in_doors(&open, false, &mut study.random);
    study.play_doorways(&harmless_parts, &open);
    study.wander(&world, &all);
    study.play_walls(&world, &open);
    study.play_statics(&world, Truth::Furniture);
    study.play_statics(&world, Truth::Cylinder);
    study.play_planted((Truth::ClosedDoor, WALKS), &world, &door);
    study.play_live_objects(&world);
    study.play_faults(&open);
    study.table.print();

    for reading in [Reading::Ours, Reading::OthersWithDats] {
        let mut causes = 0;
        let mut named = 0;
        for (truth, row) in study.table.rows(reading) {
            assert!(!truth.is_healthy() || row.with_findings == 0, "{reading:?}: a finding for {truth:?}");
            if truth > Truth::Wanders {
                let told = row.count(|verdict| truth.is_told_by(verdict));
                assert!(told * 10 >= row.count(|_| true) * 8, "{reading:?}: {truth:?} is often missed");
                causes += row.count(|_| true);
                named += told;
            }
        }
        assert!(causes >= 300 && named * 100 >= causes * 95, "{reading:?}: {named} of {causes} causes were named");
    }
    // With less to go on, it must say that it cannot tell, and never blame a healthy walk on a fault.
    for (truth, row) in study.table.rows(Reading::OthersAlone).filter(|(truth, _)| truth.is_healthy()) {
        assert_eq!(row.count(Verdict::is_fault), 0, "{truth:?}");
    }
}
