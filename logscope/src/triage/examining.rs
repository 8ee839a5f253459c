//! What the dats add to a log: the real model, the real doors, and our own physics on the same step.

use super::causes::{self, Cause, Diagnosis, Doubt};
use super::{DoorCheck, Examination, ModelCheck, Report, Rerun, Stuck, Suspect};
use acdream_engine::dat::{DataId, RecordKind};
use acdream_engine::land::{Fixture, FixtureKind, Landblock};
use acdream_engine::physics::{Body, CollisionBlocks, Mover, PhysicsWorld, Trace, nearest_opening, opening_ahead};
use acdream_engine::probe::{Blocker, BlockerKind, BlockingPart, BlockingShape, Contact, Resolve};
use acdream_engine::space::{Frame, LandblockId, Position};
use glam::Vec3;

/// Logs give radii to two decimals, positions to three, and an object's origin to one.
const SAME_RADIUS: f32 = 0.02;
const SAME_PLACE: f32 = 0.01;
const SAME_ORIGIN: f32 = 0.15;

impl Report {
    /// Judges each stall that is a finding again, with what the dats say. `physics` only keeps landblocks between calls.
    pub fn examine(&mut self, blocks: &CollisionBlocks, physics: &mut PhysicsWorld) {
        for stuck in &mut self.stuck_movers.first {
            stuck.examine(blocks, physics);
        }
        for stuck in self.stuck_movers.first.extract_if(.., |stuck| stuck.diagnosis.is_healthy()) {
            self.stuck_movers.count -= 1;
            self.stopped_movers.push(stuck);
        }
        self.stopped_movers.first.sort_by_key(|stuck| stuck.line);
        if !self.stuck_movers.first.is_empty() || !self.stopped_movers.first.is_empty() {
            self.doorway.building_verdict = self.building_verdict();
        }
        let of_doorway = self.blocked_doorways().first().and_then(|stuck| stuck.examination.clone());
        self.doorway.examination = of_doorway.or_else(|| self.examine_top_object(blocks, physics));
    }

    fn examine_top_object(&self, blocks: &CollisionBlocks, physics: &mut PhysicsWorld) -> Option<Examination> {
        let example = self.doorway.example.as_ref()?;
        let (line, step) = &example.step;
        let part = self.doorway.objects.first()?.part;
        let contact = example.contact.as_ref().map(|(_, contact)| contact);
        physics.centre_on(blocks, step.from.0.landblock());
        Some(Examination {
            model: contact.and_then(|contact| check_model(blocks, contact, part)),
            door: contact.and_then(|contact| check_door(physics, step, &BlockingShape::of(&contact.shape, Vec3::ZERO))),
            rerun: rerun(physics, step, *line).map(|(rerun, _)| rerun),
        })
    }
}

impl Stuck {
    fn examine(&mut self, blocks: &CollisionBlocks, physics: &mut PhysicsWorld) {
        let Some(last) = self.last_step else { return };
        let home = last.1.from.0.landblock();
        physics.centre_on(blocks, home);
        if let Some(landblock) = physics.landblock(home) {
            for suspect in self.suspects.iter_mut().filter(|suspect| suspect.is_only_hit) {
                suspect.look_up(blocks, physics, landblock);
            }
            self.diagnose();
        }
        // One step may be stopped by no more than the wall that it last slid along, which the log does not give.
        let first =
            self.culprit().map(|culprit| (culprit.step_line, culprit.step)).or(self.step.map(|step| (self.line, step)));
        let is_met =
            |(line, step): &(u64, Resolve)| rerun(physics, step, *line).is_some_and(|(ours, _)| ours.met.is_some());
        let (line, step) = first.into_iter().chain([last]).find(is_met).or(first).unwrap_or(last);
        let ours = rerun(physics, &step, line);
        if let Some((_, blockers)) = &ours {
            self.weigh(blockers, &step, line);
        }
        if self.diagnosis.doubt == Some(Doubt::NotInDats) {
            let ahead =
                physics.landblock(home).and_then(|landblock| opening_ahead(landblock, step.from.1, step.target));
            self.doorway = ahead.map(|opening| opening.cell);
        }
        let culprit = self.culprit();
        self.examination = Some(Examination {
            model: culprit.and_then(|culprit| check_model(blocks, culprit.contact.as_ref()?, culprit.part_index)),
            door: culprit.and_then(|culprit| check_door(physics, &step, &culprit.shape)),
            rerun: ours.map(|(rerun, _)| rerun),
        });
    }

    /// Takes in what our own physics meets on the step, where the log names nothing or only a wall.
    fn weigh(&mut self, ours: &[Blocker], step: &Resolve, line: u64) {
        let is_unnamed = matches!(self.diagnosis.doubt, Some(Doubt::NoBlocker | Doubt::OnlyAStep));
        let is_clear = ours.iter().all(|blocker| blocker.kind == BlockerKind::Nothing);
        if is_clear && (is_unnamed || self.diagnosis.cause == Cause::Wall) {
            if is_unnamed {
                self.suspects.clear();
                self.diagnose();
            }
            self.diagnosis = Diagnosis::unknown(Doubt::NotInDats);
        } else if is_unnamed || self.diagnosis.cause == Cause::Wall {
            let suspect = |blocker: &Blocker| Suspect::of_blocker(line, blocker.clone(), step, line);
            self.suspects = ours.iter().map(suspect).collect();
            self.diagnose();
        }
    }
}

impl Suspect {
    /// Learns from the dats what a `[blocker]` would have said.
    fn look_up(&mut self, blocks: &CollisionBlocks, physics: &PhysicsWorld, home: &Landblock) {
        self.opening = Some(opening_ahead(home, self.step.from.1, self.step.target));
        let Some(part) = self.part else { return };
        let fixture = find_fixture(physics, home.id(), &part);
        let by_dats = match fixture {
            Some(fixture) if fixture.kind == FixtureKind::Building => Some(BlockerKind::Building),
            Some(_) => Some(BlockerKind::Static),
            // The dats have the model, and do not place it there.
            None => blocks.assets().model(DataId(part.model)).map(|_| BlockerKind::Object),
        };
        self.kind = self.kind.or(by_dats);
        let has_tree = fixture.and_then(|fixture| fixture.model.as_ref()).is_some_and(|model| model.has_physics_tree());
        let has_other_tree = self.contact.as_ref().is_some_and(|contact| {
            let radius = check_model(blocks, contact, self.part_index).and_then(|model| model.physics_radius);
            radius.is_some_and(|radius| (radius - contact.physics_radius).abs() > SAME_RADIUS)
        });
        self.contradicts_dats =
            self.is_round() && has_tree || self.kind == Some(BlockerKind::Building) && has_other_tree;
    }
}

/// A record gives an object's origin in the object's own landblock, and names its model or one of that model's parts.
fn find_fixture<'a>(physics: &'a PhysicsWorld, home: LandblockId, part: &BlockingPart) -> Option<&'a Fixture> {
    let has_model = |fixture: &Fixture| {
        let mut meshes = fixture.model.iter().flat_map(|model| &model.setup.parts);
        fixture.model_id.0 == part.model || meshes.any(|mesh| mesh.0 == part.model)
    };
    let mut fixtures = home.surroundings(1).filter_map(|id| physics.landblock(id)).flat_map(Landblock::all_fixtures);
    fixtures.find(|fixture| fixture.position.frame.origin.abs_diff_eq(part.origin, SAME_ORIGIN) && has_model(fixture))
}

/// A record names either a whole model, or the part's own mesh.
fn check_model(blocks: &CollisionBlocks, contact: &Contact, part: u8) -> Option<ModelCheck> {
    let id = DataId(contact.source.model);
    let model = blocks.assets().model(id)?;
    let index = if RecordKind::by_range(id) == Some(RecordKind::GfxObj) { 0 } else { part.into() };
    let mesh = model.meshes.get(index)?.as_ref()?;
    let physics_radius = mesh.physics_radius();
    let visual_radius = mesh.visual_radius();
    let is_same = |logged: f32, real: f32| (logged - real).abs() <= SAME_RADIUS;
    let agrees =
        is_same(contact.physics_radius, physics_radius.unwrap_or(0.0)) && is_same(contact.visual_radius, visual_radius);
    Some(ModelCheck { model: id, physics_radius, visual_radius, agrees })
}

fn check_door(physics: &PhysicsWorld, step: &Resolve, shape: &BlockingShape) -> Option<DoorCheck> {
    let BlockingShape::Polygon { corners, .. } = shape else { return None };
    let (cell, feet) = step.from;
    let nearest = nearest_opening(physics.landblock(cell.landblock())?, feet)?;
    let is_in_opening = causes::covers(corners, nearest);
    Some(DoorCheck { cell: nearest.cell, metres_away: nearest.distance(feet), is_in_opening })
}

/// The mover is taken to be a human, and live objects are not in the dats. Gives what was in its way too.
fn rerun(physics: &PhysicsWorld, step: &Resolve, line: u64) -> Option<(Rerun, Vec<Blocker>)> {
    let [from, logged] = [step.from, step.to].map(|(cell, origin)| Position { cell, frame: Frame::at(origin) });
    let is_sane = |point: Vec3| Frame::at(point).sanitised().origin == point;
    physics.block(from.cell.landblock()).filter(|_| [step.from.1, step.target, step.to.1].into_iter().all(is_sane))?;
    let mut body = Body::new(Mover::HUMAN, from);
    let mut trace = Trace::default();
    if step.was_grounded {
        body.find_contact(physics);
    }
    let ours = physics.sweep_traced(&body.mover, &from, &body.contact_state, step.target, Some(&mut trace)).position;
    let metres_apart = ours.offset_to(&logged).length();
    let blockers = physics.obstruction(&body.mover, &trace).blockers;
    let met = blockers.last().filter(|blocker| blocker.kind != BlockerKind::Nothing).map(Blocker::describe);
    let rerun = Rerun {
        line,
        cell: ours.cell,
        position: ours.frame.origin,
        metres_apart,
        agrees: metres_apart <= SAME_PLACE,
        met,
    };
    Some((rerun, blockers))
}
