//! Faults of scripts and emitters, planted in our own effects and found in what the `pes` probe prints.

use super::{failure, json_lines, text};
use acdream_engine::dat::records::Setup;
use acdream_engine::dat::{DatKind, DataId, Id};
use acdream_engine::driver::Settings;
use acdream_engine::effects::{Cue, EffectTables, Effects, PosedObject};
use acdream_engine::land::Model;
use acdream_engine::probe::Probes;
use acdream_engine::space::{EntityId, Position};
use acdream_tests::bots::Rig;
use acdream_tests::patch::Patch;
use acdream_tests::simulation::sandbox_blocks;
use std::sync::Arc;

const PORTAL: DataId = DataId(0x0200_001E);
const HEARTH: DataId = DataId(0x0200_0014);
const OWNER: EntityId = EntityId(0x8000_0042);

/// One object's effects, worked as a client would, rightly or wrongly.
struct Client {
    effects: Effects,
    model: Arc<Model>,
    is_posed: bool,
    log: String,
}

impl Client {
    fn with(model: DataId) -> Self {
        let assets = sandbox_blocks().assets().clone();
        let model = assets.model(model).unwrap();
        let mut client = Self { effects: Effects::new(assets), model, is_posed: true, log: String::new() };
        client.effects.set_probing(true);
        client
    }

    fn create(&mut self) -> &mut Self {
        self.effects.activate(OWNER, &self.model.setup, EffectTables::default());
        self.run(0.1)
    }

    fn delete(&mut self) -> &mut Self {
        self.effects.remove(OWNER);
        self.effects.note_departure(OWNER);
        self.run(0.1)
    }

    fn run(&mut self, seconds: f32) -> &mut Self {
        let pose = if self.is_posed { self.model.static_pose() } else { &[] };
        let posed =
            PosedObject { model: &self.model, position: Position::default(), scale: 1.0, pose, is_watched: true };
        for _ in 0..(seconds * 30.0) as u32 {
            self.effects.advance(1.0 / 30.0, |_| Some(posed));
            self.log.extend(self.effects.probe_records().map(|record| format!("{record}\n")));
        }
        self
    }

    fn faults(&self) -> Vec<String> {
        let report = json_lines(&["report", "-"], self.log.clone()).remove(0);
        assert_eq!(report["unreadable_records"]["count"], 0, "{}", self.log);
        report["effect_faults"]["first"]
            .as_array()
            .unwrap()
            .iter()
            .map(|fault| fault["fault"].as_str().unwrap().into())
            .collect()
    }
}

#[test]
fn an_object_that_comes_and_goes_and_a_probe_that_is_switched_give_no_finding() {
    for model in [PORTAL, HEARTH] {
        let mut client = Client::with(model);
        client.create().run(5.0).delete().create();
        client.effects.set_probing(false);
        client.delete().create();
        client.effects.set_probing(true);
        assert_eq!(client.run(1.0).delete().run(3.0).faults(), [""; 0]);
        assert_eq!(client.log.matches("[pes] gone:").count(), 2, "{}", client.log);
    }
}

#[test]
fn a_hearth_that_crackles_for_a_minute_says_so_once() {
    let mut client = Client::with(HEARTH);
    client.create().run(60.0);
    assert_eq!(client.log.matches("cause=call").count(), 1);
    assert_eq!(client.log.lines().count(), 5, "{}", client.log);
}

#[test]
fn emitters_that_are_placed_with_no_pose_have_collapsed() {
    let mut client = Client { is_posed: false, ..Client::with(PORTAL) };
    assert_eq!(client.create().faults(), ["collapsed"]);
    assert!(failure(&["check", "-"], client.log).contains("put the emitters of 10 parts of 0x80000042 on one point"));
}

#[test]
fn a_script_fires_twice_if_it_is_started_again_or_doubles_its_emitters() {
    assert_eq!(Client::with(PORTAL).create().create().faults(), ["twice"]);
    let mut client = Client::with(PORTAL);
    let script = client.model.setup.default_script;
    client.create().effects.cue(OWNER, EffectTables::default(), Cue::Script(script));
    assert_eq!(client.run(1.0).faults(), ["twice"]);
}

#[test]
fn emitters_that_are_not_removed_in_time_outlive_their_owner() {
    let mut client = Client::with(PORTAL);
    client.create().effects.note_departure(OWNER);
    assert_eq!(client.run(3.0).faults(), ["outlived"]);
    client.effects.remove(OWNER);
    assert_eq!(client.run(0.1).faults(), ["outlived"]);

    let mut client = Client::with(PORTAL);
    client.create().effects.note_departure(OWNER);
    client.run(0.5).effects.remove(OWNER);
    assert_eq!(client.run(0.1).faults(), [""; 0]);
}

fn bots_log(patch: Option<Patch>, script: &str) -> String {
    let blocks = patch.map_or_else(sandbox_blocks, Patch::blocks);
    let mut rig = Rig::new(blocks, Settings { probes: Probes::PES, ..Settings::default() });
    rig.lua(script).unwrap();
    rig.log.borrow().iter().map(|line| format!("{}\n", line.split_once(": ").unwrap().1)).collect()
}

#[test]
fn a_bot_with_no_window_prints_the_probe_and_passes_the_check() {
    let log = bots_log(None, "bot:command('@cast') bot:sleep(3) assert(bot:use('Portal')) bot:sleep(30)");
    let portals_emitters = "10:[pes] owner=0x7A9B4002 endless=true";
    let ends = ["--require", "cause=finished", "--require", "cause=removed", "--require", "cause=server"];
    assert!(text(&[&["check", "-", "--require", portals_emitters], &ends[..]].concat(), log).starts_with("passed"));
}

#[test]
fn a_damaged_script_is_named_with_its_cause_and_a_missing_one_as_missing() {
    let script = acdream_tests::patch::original::<Setup>(Id::new(HEARTH.0)).default_script.untyped();
    let damaged =
        Patch::default().put_payload(DatKind::Portal, script, [&script.0.to_le_bytes()[..], &[5, 0, 0, 0, 1]].concat());
    let said = failure(&["check", "-", "--require", "pes"], bots_log(Some(damaged), "bot:sleep(1)"));
    assert!(said.contains(&format!("script {script} failed to load: PhysicsScript {script}: ")), "{said}");
    let missing = bots_log(Some(Patch::default().without(DatKind::Portal, script)), "bot:sleep(1)");
    assert!(missing.contains(&format!("[pes] missing/empty script={script}")));
}
