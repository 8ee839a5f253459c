//! Particles, scripts and hooks.

use acdream_engine::dat::records::{HookAction::*, ParticleType::*, *};
use acdream_engine::dat::{DataId, Id};
use acdream_engine::effect_system::EffectSystem;
use acdream_engine::effects::{Cue, EffectTables, Effects, ParticleState, PosedObject};
use acdream_engine::land::{Landblock, Model};
use acdream_engine::probe::{Record, ScriptChange, ScriptEvent};
use acdream_engine::sandbox::{DUNGEON, TOWN};
use acdream_engine::space::{EntityId, Frame, LandblockId, Position};
use acdream_engine::world::RenderSnapshot;
use acdream_tests::patch::{Patch, original};
use acdream_tests::simulation::{Simulation, sandbox_blocks};
use glam::{Quat, Vec2, Vec3};
use std::sync::Arc;

const OWNER: EntityId = EntityId(7);
const SETUP: u32 = 0x0200_0F00;
const EMITTER: u32 = 0x3200_0F00;
const SCRIPT: u32 = 0x3300_0F00;
const TICK: f32 = 1.0 / 30.0;

fn speck() -> ParticleEmitter {
    ParticleEmitter {
        emitter_type: EmitterType::BirthratePerSecond,
        particle_type: Still,
        max_particles: 1,
        initial_particles: 1,
        lifespan: 100.0,
        min_a: 1.0,
        max_a: 1.0,
        min_b: 1.0,
        max_b: 1.0,
        min_c: 1.0,
        max_c: 1.0,
        start_scale: 1.0,
        final_scale: 1.0,
        ..Default::default()
    }
}

fn create(part_index: u32, emitter_id: u32) -> EmitterHook {
    EmitterHook { emitter_info_id: Id::new(EMITTER), part_index, offset: Frame::facing(Vec3::X, 90.0), emitter_id }
}

fn script(number: u32, hooks: Vec<(f64, HookAction)>) -> PhysicsScript {
    let timed = |(start_time, action)| TimedHook { start_time, hook: Hook { direction: HookDirection::Both, action } };
    PhysicsScript { id: DataId(SCRIPT + number), script_data: hooks.into_iter().map(timed).collect() }
}

/// An object whose second part is a metre up, and is drawn at five times its size.
struct Stand {
    effects: Effects,
    model: Arc<Model>,
    frame: Frame,
    scale: f32,
    pose: Vec<Frame>,
    is_watched: bool,
    effect_tables: EffectTables,
    started: Vec<u32>,
}

impl Stand {
    fn with(patch: Patch, emitter: ParticleEmitter) -> Self {
        let parts = vec![Id::new(0x0100_0001); 2];
        let default_scale = Some(vec![Vec3::ONE, Vec3::splat(5.0)]);
        let setup = Setup { id: DataId(SETUP), parts, default_scale, ..Setup::default() };
        let assets = patch
            .put(SETUP, setup)
            .put(EMITTER, ParticleEmitter { id: DataId(EMITTER), ..emitter })
            .blocks()
            .assets()
            .clone();
        let model = assets.model(DataId(SETUP)).unwrap();
        let pose = vec![Frame::IDENTITY, Frame::at(Vec3::Z)];
        let frame = Frame::IDENTITY;
        let effect_tables = EffectTables::default();
        Self {
            effects: Effects::new(assets),
            model,
            frame,
            scale: 1.0,
            pose,
            is_watched: true,
            effect_tables,
            started: Vec::new(),
        }
    }

    fn new(emitter: ParticleEmitter) -> Self {
        Self::with(Patch::default(), emitter)
    }

    fn step(&mut self, seconds: f32) -> &mut Self {
        let Self { ref model, frame, scale, ref pose, is_watched, .. } = *self;
        self.effects.advance(seconds, |_| {
            Some(PosedObject { model, position: Position { cell: TOWN.cell(1), frame }, scale, pose, is_watched })
        });
        let started = |line: &Record| match line {
            Record::Script(ScriptEvent { change: ScriptChange::Played(run, _), .. }) => Some(run.script - SCRIPT),
            _ => None,
        };
        self.started.extend(self.effects.log_lines().iter().filter_map(started));
        self
    }

    fn run(&mut self, seconds: f32) -> &mut Self {
        (0..(seconds / TICK).round() as u32).fold(self, |stand, _| stand.step(TICK))
    }

    fn cue(&mut self, cue: Cue) -> &mut Self {
        self.effects.cue(OWNER, self.effect_tables, cue);
        self.step(0.0)
    }

    fn hook(&mut self, hook: HookAction) -> &mut Self {
        self.cue(Cue::Hook(hook))
    }

    fn particle_states(&self) -> Vec<ParticleState> {
        self.effects.emitters().flat_map(|(_, emitter)| emitter.particle_states()).collect()
    }

    #[track_caller]
    fn assert_last_is_at(&self, expected: impl Into<Vec3>) {
        let found = self.particle_states().last().unwrap().point;
        let expected = expected.into();
        assert!(found.abs_diff_eq(expected, 1e-4), "{found} is not {expected}");
    }
}

#[test]
fn an_emitter_sits_on_its_part_or_else_on_the_root() {
    let mut stand = Stand::new(speck());
    for (part, expected) in [(1, [1.0, 0.0, 1.0]), (99, [1.0, 0.0, 0.0]), (u32::MAX, [1.0, 0.0, 0.0])] {
        stand.hook(CreateParticle(create(part, 0))).assert_last_is_at(expected);
    }
    // The object's scale stretches the part's offset, and not the hook's.
    stand.frame = Frame::facing(Vec3::X * 10.0, 90.0);
    stand.scale = 2.0;
    stand.pose[1].orientation = Quat::from_rotation_z(std::f32::consts::FRAC_PI_2);
    stand.hook(CreateParticle(create(1, 0))).assert_last_is_at([11.0, 0.0, 2.0]);
    stand.pose.clear();
    stand.hook(CreateParticle(create(1, 0))).assert_last_is_at([10.0, -1.0, 0.0]);
}

#[test]
fn only_a_parent_local_emitter_drags_its_particles_after_the_current_pose() {
    for (is_parent_local, height) in [(true, 3.0), (false, 1.0)] {
        let mut stand = Stand::new(ParticleEmitter { is_parent_local, ..speck() });
        stand.hook(CreateParticle(create(1, 0))).pose[1].origin.z = 3.0;
        stand.step(TICK).assert_last_is_at([1.0, 0.0, height]);
    }
}

#[test]
fn each_type_of_particle_follows_its_formula() {
    // The object faces east, so a local (x, y) is a global (y, -x).
    let a = Vec3::new(1.0, 2.0, 3.0);
    let b = Vec3::new(0.4, 0.6, 0.8);
    let c = Vec3::new(2.0, 0.0, 1.0);
    let t = 2.0_f32;
    let local = |point: Vec3| Vec3::new(point.y, -point.x, point.z);
    let arc = |a: Vec3, b: Vec3| a * t + b * t * t / 2.0;
    let none = Vec3::ZERO;
    let cases = [
        (Still, none, none),
        (LocalVelocity, local(a) * t, none),
        (GlobalVelocity, a * t, none),
        (ParabolicLvGa, arc(local(a), b), none),
        (ParabolicLvLa, arc(local(a), local(b)), none),
        (ParabolicGvGa, arc(a, b), none),
        (ParabolicLvGaGr, arc(local(a), b), c * t),
        (ParabolicLvLaLr, arc(local(a), local(b)), local(c) * t),
        (ParabolicGvGaGr, arc(a, b), c * t),
        (Swarm, local(a) * t + Vec3::new(2.0 * 0.8_f32.cos(), 0.0, 1.6_f32.cos()), none),
    ];
    let aged = |emitter| {
        let mut stand = Stand::new(emitter);
        stand.frame = Frame::facing(Vec3::Y, 90.0);
        stand.hook(CreateParticle(create(0, 0))).step(t).particle_states()[0]
    };
    for (particle_type, moved, turn) in cases {
        let speck = aged(ParticleEmitter { particle_type, a, b, c, ..speck() });
        assert!(
            speck.point.abs_diff_eq(moved, 1e-4) && speck.turn.abs_diff_eq(turn, 1e-4),
            "{particle_type:?}: {speck:?}"
        );
    }
    let outward =
        aged(ParticleEmitter { particle_type: Explode, a, b, c, ..speck() }).point - (b * t + Vec3::Z * a.z) * t;
    assert!((outward.length() - a.x * t).abs() < 1e-4 && outward.y.abs() < 1e-4);
    let ring = ParticleEmitter { offset_dir: Vec3::Z, min_offset: 1.0, max_offset: 1.0, ..speck() };
    let inward = aged(ParticleEmitter { particle_type: Implode, a, b, c: Vec3::splat(3.0), ..ring }).point - b * t * t;
    assert!((inward.length() - 3.0 * (1.0 + t.cos())).abs() < 1e-4 && inward.z.abs() < 1e-4);
}

#[test]
fn a_particle_starts_across_the_offset_direction_and_changes_evenly_through_its_life() {
    let crowd = ParticleEmitter {
        max_particles: 50,
        initial_particles: 50,
        offset_dir: Vec3::Y,
        min_offset: 2.0,
        max_offset: 3.0,
        ..speck()
    };
    let mut stand = Stand::new(ParticleEmitter {
        start_scale: 0.0,
        final_scale: 99.0,
        start_trans: 0.2,
        final_trans: 1.0,
        lifespan: 4.0,
        ..crowd
    });
    for speck in stand.hook(CreateParticle(create(0, 0))).step(1.0).particle_states() {
        assert!(speck.point.y.abs() < 1e-5 && (2.0..=3.0).contains(&speck.point.distance(Vec3::X)));
        assert!((speck.scale - 2.575).abs() < 1e-4 && (speck.opacity - 0.6).abs() < 1e-4);
    }
    assert_eq!(stand.particle_states().len(), 50);
}

#[test]
fn a_birthrate_is_an_interval_and_only_an_emitter_with_no_limits_runs_for_ever() {
    let stream = ParticleEmitter { max_particles: 999, initial_particles: 0, birthrate: 0.49, ..speck() };
    let after =
        |emitter, seconds| Stand::new(emitter).hook(CreateParticle(create(0, 0))).run(seconds).particle_states().len();
    assert_eq!(after(stream.clone(), 5.1), 10);
    assert_eq!(after(ParticleEmitter { total_particles: 3, ..stream.clone() }, 5.1), 3);
    assert_eq!(after(ParticleEmitter { total_seconds: 2.2, ..stream.clone() }, 5.1), 4);
    assert_eq!(after(ParticleEmitter { max_particles: 5, ..stream.clone() }, 5.1), 5);
    assert_eq!(after(ParticleEmitter { lifespan: 1.9, ..stream.clone() }, 3000.2), 4);

    let mut brief = Stand::new(ParticleEmitter { total_particles: 1, lifespan: 1.0, ..stream.clone() });
    assert_eq!(brief.hook(CreateParticle(create(0, 0))).run(2.0).effects.emitters().count(), 0);

    let mut eager = Stand::new(ParticleEmitter { birthrate: 0.0, ..stream.clone() });
    (0..1000).fold(eager.hook(CreateParticle(create(0, 0))), |stand, _| stand.step(0.001));
    assert_eq!(eager.particle_states().len(), 30, "a fast screen bears no more");
    eager.is_watched = false;
    assert_eq!(eager.run(500.0).particle_states().len(), 30, "out of view it freezes");

    let mut trail =
        Stand::new(ParticleEmitter { emitter_type: EmitterType::BirthratePerMetre, birthrate: 1.95, ..stream });
    assert_eq!(trail.hook(CreateParticle(create(0, 0))).run(3.0).particle_states().len(), 0);
    for _ in 0..100 {
        trail.step(TICK).frame.origin.y += 0.1;
    }
    assert_eq!(trail.step(TICK).particle_states().len(), 5);
}

#[test]
fn named_emitters_are_replaced_blocked_stopped_and_destroyed() {
    let mut stand = Stand::new(ParticleEmitter { lifespan: 1.0, ..speck() });
    stand
        .hook(CreateParticle(create(0, 5)))
        .hook(CreateParticle(create(1, 5)))
        .hook(CreateBlockingParticle(create(0, 5)));
    assert_eq!(stand.particle_states().iter().map(|particle| particle.point.z).collect::<Vec<_>>(), [1.0]);
    assert_eq!(stand.hook(StopParticle { emitter_id: 5 }).run(0.5).particle_states().len(), 1);
    assert_eq!(stand.run(1.0).effects.emitters().count(), 0);
    assert_eq!(
        stand
            .hook(CreateBlockingParticle(create(0, 5)))
            .hook(DestroyParticle { emitter_id: 5 })
            .particle_states()
            .len(),
        0
    );
    stand
        .hook(CreateParticle(create(0, 0)))
        .hook(CreateBlockingParticle(create(0, 0)))
        .hook(DestroyParticle { emitter_id: 0 });
    assert_eq!(stand.particle_states().len(), 2, "0 names none");
}

#[test]
fn hooks_fire_at_their_times_and_scripts_queue_behind_one_another() {
    let two = script(0, vec![(0.0, CreateParticle(create(0, 0))), (1.0, CreateParticle(create(1, 0)))]);
    let mut stand = Stand::with(Patch::default().put(SCRIPT, two), speck());
    stand.cue(Cue::Script(Id::new(SCRIPT))).cue(Cue::Script(Id::new(SCRIPT + 9)));
    assert_eq!(stand.effects.log_lines()[0].to_string(), "[pes] missing/empty script=0x33000F09 owner=0x00000007");
    stand.cue(Cue::Script(Id::new(SCRIPT)));
    assert_eq!(
        [0.9, 0.2, 0.8, 0.2].map(|seconds| (stand.run(seconds).particle_states().len(), stand.started.len())),
        [(1, 1), (3, 2), (3, 2), (4, 2)]
    );
}

#[test]
fn a_call_waits_up_to_its_pause_and_one_of_itself_cannot_hang() {
    let call = |number, pause| (0.0, CallPES { pes: Id::new(SCRIPT + number), pause });
    let patch = Patch::default()
        .put(SCRIPT, script(0, vec![call(0, 0.0), call(0, 0.0)]))
        .put(SCRIPT + 1, script(1, vec![call(1, 2.0)]));
    let mut stand = Stand::with(patch, speck());
    assert!((80..120).contains(&stand.cue(Cue::Script(Id::new(SCRIPT + 1))).run(100.0).started.len()));
    stand.started.clear();
    assert!(stand.cue(Cue::Script(Id::new(SCRIPT))).run(2.0).started.len() <= 60 * 256);
}

#[test]
fn a_script_table_gives_the_first_entry_that_is_strong_enough() {
    let scripts = [(0.5, 0), (0.2, 1), (1.0, 2)]
        .map(|(r#mod, number)| ScriptChoice { r#mod, script_id: Id::new(SCRIPT + number) })
        .into();
    let table = PhysicsScriptTable {
        id: DataId(0x3400_0F00),
        script_table: [(PlayScript::from(3), ScriptChoices { scripts })].into_iter().collect(),
    };
    let patch =
        (0..3).fold(Patch::default(), |patch, number| patch.put(SCRIPT + number, script(number, vec![(0.0, NoOp)])));
    let mut stand = Stand::with(patch.put(0x3400_0F00, table), speck());
    stand.effect_tables = EffectTables {
        scripts: Id::new(0x3400_0F00),
        default: Some((PlayScript::from(3), 0.9)),
        ..EffectTables::default()
    };
    for intensity in [0.1, 0.5, 0.6, 1.1] {
        stand.cue(Cue::ScriptOfType(PlayScript::from(3), intensity));
    }
    assert_eq!(stand.hook(DefaultScript).step(TICK).started, [0, 0, 2, 2]);
}

#[test]
fn hooks_change_how_an_object_is_drawn() {
    let mut stand = Stand::new(speck());
    let ramp = Ramp { start: 0.0, end: 1.0, time: 2.0 };
    let hooks = [
        Transparent { ramp },
        LuminousPart { part_index: 1, ramp },
        DiffusePart { part_index: 0, ramp },
        TransparentPart { part_index: 99, ramp },
        TextureVelocityPart { part_index: 1, u_speed: 0.5, v_speed: -0.5 },
        ReplaceObject { part_index: 0, part_id: Id::new(0x0100_0002) },
        Scale { end: 3.0, time: 1.0 },
        SetOmega { axis: Vec3::Z },
        SetLight { lights_on: false },
        NoDraw { no_draw: true },
    ];
    for hook in hooks {
        stand.hook(hook);
    }
    let looks = stand.step(0.5).effects.appearance(OWNER).unwrap();
    let [first, second] = [0, 1].map(|index| looks.part(index));
    assert_eq!(
        (first.opacity, first.luminosity, first.diffuse, first.scroll, first.swap),
        (0.75, 0.0, 0.25, None, Some(Id::new(0x0100_0002)))
    );
    assert_eq!(
        (second.opacity, second.luminosity, second.diffuse, second.scroll),
        (0.75, 0.25, 1.0, Some(Vec2::new(0.25, 0.75)))
    );
    assert_eq!((looks.scale(), looks.has_lights, looks.is_hidden), (Some(2.0), Some(false), true));
    assert!(looks.turn.abs_diff_eq(Quat::from_rotation_z(0.5), 1e-5));
    assert_eq!(stand.step(9.0).effects.appearance(OWNER).unwrap().part(0).opacity, 0.0);
}

#[test]
fn activating_twice_restarts_and_removing_twice_does_nothing() {
    let mut stand =
        Stand::with(Patch::default().put(SCRIPT, script(0, vec![(0.0, CreateParticle(create(0, 0)))])), speck());
    let setup = Setup { default_script: Id::new(SCRIPT), ..Setup::default() };
    for _ in 0..2 {
        stand.effects.activate(OWNER, &setup, EffectTables::default());
        assert_eq!(stand.step(TICK).particle_states().len(), 1);
    }
    assert_eq!(
        stand.effects.log_lines()[0].to_string(),
        "[pes] Play: script=0x33000F00 owner=0x00000007 cause=default run=2 t=0.07"
    );
    for id in [OWNER, OWNER, EntityId(8)] {
        stand.effects.remove(id);
    }
    assert_eq!((stand.step(TICK).particle_states().len(), stand.started.len()), (0, 2));
}

/// The owners of the default scripts that start in the next second.
fn starts(effects: &mut EffectSystem, near: &[Arc<Landblock>], snapshot: &RenderSnapshot) -> Vec<u64> {
    let mut owners = Vec::new();
    for _ in 0..30 {
        effects.set_landblocks(near.iter());
        effects.advance(snapshot, &snapshot.position, TICK);
        let is_crackle = |script: u32| script == 0x3300_0003;
        owners.extend(effects.effects().log_lines().iter().filter_map(|note| match note {
            Record::Script(ScriptEvent { owner, change: ScriptChange::Played(run, _), .. })
                if !is_crackle(run.script) =>
            {
                Some(owner.0)
            }
            _ => None,
        }));
    }
    owners
}

#[test]
fn a_default_script_starts_once_with_its_landblock_or_its_object_and_stops_with_it() {
    let mut world = Simulation::new(None);
    let player = world.join("ash");
    let mut snapshot = world.players[player].game.render_snapshot().unwrap();
    let assets = sandbox_blocks().assets().clone();
    let mut effects = EffectSystem::new(assets.clone());
    let town = || [assets.landblock(TOWN).unwrap()];
    assert_eq!(starts(&mut effects, &[], &snapshot), [0x7A9B_4002], "the portal does not wait for its landblock");

    let statics = starts(&mut effects, &town(), &snapshot);
    let kinds: Vec<_> = statics.iter().map(|id| id >> 40).collect();
    assert_eq!(kinds, [2, 2, 2, 2, 2, 4, 4, 4, 4, 4], "five chimneys and five hearths");
    assert_eq!(
        (starts(&mut effects, &town(), &snapshot), effects.effects().emitters().count()),
        (vec![], 10 + 5 + 5 * 2)
    );
    assert_eq!(
        (starts(&mut effects, &[assets.landblock(DUNGEON).unwrap()], &snapshot), effects.effects().emitters().count()),
        (vec![], 10)
    );
    assert_eq!(starts(&mut effects, &town(), &snapshot), statics);

    for object in &mut snapshot.objects {
        object.instance.0 += 1;
    }
    assert_eq!(starts(&mut effects, &town(), &snapshot), [0x7A9B_4002]);
    snapshot.objects.clear();
    assert_eq!((starts(&mut effects, &[], &snapshot), effects.effects().emitters().count()), (vec![], 0));
}

#[test]
fn scenery_runs_its_script_too_under_ids_of_its_own_and_what_cannot_be_read_is_skipped() {
    let smoking = |id: u32, script: u32| Setup { default_script: Id::new(script), ..original(id) };
    let lost = StaticObject { id: DataId(0x0200_0EEE), frame: Frame::at(Vec3::splat(9.0)) };
    let patch = Patch::default()
        .put(0x0200_0080, smoking(0x0200_0080, 0x3300_0004))
        .put(0x0200_0083, smoking(0x0200_0083, 0x3300_0EEE));
    let assets = patch.change(LandBlockInfo::id_of(TOWN), |town| town.objects.push(lost)).blocks().assets().clone();
    let mut near: Vec<_> = TOWN.surroundings(2).filter_map(|id| assets.landblock(id)).collect();
    near.sort_by_key(|landblock| landblock.id());
    let owners = starts(&mut EffectSystem::new(assets.clone()), &near, &RenderSnapshot::default());
    let oaks =
        near.iter().flat_map(|landblock| &landblock.fixtures).filter(|fixture| fixture.model_id.0 == 0x0200_0080);
    assert!(
        oaks.clone().count() > 500 && owners.len() == oaks.clone().count() + 10 && owners.is_sorted_by(|a, b| a < b)
    );
    // The landblock is part of the id, and the ids lie above all guids.
    assert!(
        oaks.into_iter()
            .all(|oak| LandblockId((oak.id.0 >> 24) as u16) == oak.position.cell.landblock() && oak.id.guid().is_none())
    );
}

#[test]
fn the_benchmarks_crowd_keeps_together_for_the_whole_flight() {
    let mut crowd = acdream_engine::sandbox::BenchmarkCrowd::new(sandbox_blocks(), 200);
    for tick in 0..1290 {
        let (snapshot, _) = crowd.tick();
        let offsets = snapshot
            .objects
            .iter()
            .filter(|object| object.is_creature)
            .map(|object| snapshot.position.offset_to(&object.position));
        let strays: Vec<_> =
            offsets.filter(|offset| !(-5.0..90.0).contains(&offset.x) || offset.y.abs() > 10.0).collect();
        assert!(
            strays.is_empty() && snapshot.objects.len() == 400,
            "at tick {tick} and {}: {strays:?}",
            snapshot.position
        );
        assert!(
            snapshot.position.origin_in(TOWN).x > -165.0 + 0.38 * tick as f32,
            "{tick} {:.1?}",
            snapshot
                .objects
                .iter()
                .step_by(4)
                .take(50)
                .map(|object| object.position.origin_in(TOWN).to_array())
                .collect::<Vec<_>>()
        );
    }
}

#[test]
fn a_damaged_emitter_script_or_sky_is_played_within_bounds() {
    use proptest::{prelude::*, sample::Index};
    fn damaged<T: acdream_engine::dat::Record>(id: u32, changes: &[(Index, u8)]) -> T {
        let mut bytes = original::<T>(id).to_bytes().unwrap();
        for (at, byte) in changes.iter() {
            *at.get_mut(&mut bytes) = *byte;
        }
        T::from_bytes(&bytes).unwrap_or_else(|_| original(id))
    }
    let damage = prop::collection::vec((any::<Index>(), prop_oneof![any::<u8>(), Just(0xFF), Just(0x7F)]), 1..20);
    acdream_tests::mutation::check(150, &damage, |changes| {
        let script = PhysicsScript { id: DataId(SCRIPT), ..damaged(0x3300_0005, &changes[..1]) };
        let mut stand = Stand::with(Patch::default().put(SCRIPT, script), damaged(0x3200_0002, &changes));
        stand.hook(CreateParticle(create(1, 0))).cue(Cue::Script(Id::new(SCRIPT))).run(2.0);
        prop_assert!(
            stand.effects.emitters().all(
                |(_, emitter)| emitter.particle_states().count() <= 4096 && emitter.position().cell == TOWN.cell(1)
            )
        );
        let mut sky = acdream_engine::effects::SkyState::default();
        sky.update(Some(&damaged(Region::ID.0, &changes)), 1e4);
        prop_assert!(sky.objects.len() <= 5);
        Ok(())
    });
}

#[test]
fn a_bird_of_the_dats_circles_in_eight_seconds() {
    const BIRD: EntityId = EntityId(1 << 40);
    let mut stand = Stand::new(speck());
    stand.effects.cue(BIRD, EffectTables::default(), Cue::Hook(SetOmega { axis: Vec3::Z * -0.0268 }));
    let turn = stand.step(0.0).run(3.9).effects.appearance(BIRD).unwrap().turn;
    assert!((turn * Vec3::X).abs_diff_eq(Vec3::NEG_X, 0.05), "{turn}");
}

#[test]
fn an_emitter_with_only_a_software_model_shows_nothing() {
    let mut stand = Stand::new(ParticleEmitter { gfx_obj_id: Id::new(0x0100_0001), ..speck() });
    let (_, emitter) = stand.hook(CreateParticle(create(0, 0))).effects.emitters().next().unwrap();
    assert_eq!(emitter.model(), Id::NONE);
}

#[test]
fn a_selected_object_is_bright_and_dim_twice_over_unless_another_is_selected() {
    let mut stand = Stand::new(speck());
    let light = |stand: &mut Stand| {
        let look = stand.effects.appearance(OWNER).unwrap().part(1);
        [look.luminosity, look.diffuse]
    };
    stand.hook(Luminous { ramp: Ramp { start: 0.5, end: 0.5, time: 0.0 } }).cue(Cue::Flash);
    let steps = [0.1, 0.2, 0.2, 0.2, 0.2].map(|seconds| light(stand.step(seconds)));
    assert_eq!(steps, [[0.99, 1.0], [0.0, 0.35], [0.99, 1.0], [0.0, 0.35], [0.5, 1.0]]);
    assert_eq!(light(stand.cue(Cue::Flash)), steps[0]);
    stand.effects.cue(EntityId(8), EffectTables::default(), Cue::Flash);
    assert_eq!(light(stand.step(0.0)), steps[4]);
}

#[test]
fn a_static_with_a_motion_table_plays_its_state_of_rest() {
    let statue = StaticObject { id: DataId(0x0200_0001), frame: Frame::at(Vec3::splat(9.0)) };
    let assets = Patch::default()
        .change(LandBlockInfo::id_of(TOWN), |town| town.objects = vec![statue])
        .blocks()
        .assets()
        .clone();
    let town = assets.landblock(TOWN).unwrap();
    let mut effects = EffectSystem::new(assets);
    effects.set_landblocks([&town].into_iter());
    let poses = [0.2, 0.2].map(|seconds| {
        effects.advance(&RenderSnapshot::default(), &town.fixtures[0].position, seconds);
        effects.pose(town.fixtures[0].id).unwrap().to_vec()
    });
    assert_ne!(poses[0], poses[1]);
}

#[test]
fn a_sky_object_that_the_region_gives_no_script_runs_its_setups() {
    let torch = SkyObject { default_gfx_object_id: DataId(0x0200_0045), ..SkyObject::default() };
    let patch = Patch::default().change(Region::ID, |region| {
        for group in &mut region.sky_info.as_mut().unwrap().day_groups {
            group.sky_objects = vec![torch];
        }
    });
    let mut effects = EffectSystem::new(patch.blocks().assets().clone());
    assert_eq!(
        (starts(&mut effects, &[], &RenderSnapshot::default()).len(), effects.effects().emitters().count()),
        (1, 1)
    );
}
