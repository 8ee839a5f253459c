//! Replays of play on ACE, against what ACE itself held at the time. `truth_gaps.txt` lists every difference.

use acdream_engine::capture::{Capture, Direction, MessageOrder, Tap};
use acdream_engine::driver::Replay;
use acdream_engine::net::messages::{Appraisal, ClientMessage, GameEvent, ServerMessage};
use acdream_engine::space::Guid;
use acdream_engine::wire::Wire;
use acdream_engine::{dat::Dats, land::Assets, physics::CollisionBlocks};
use acdream_tests::corpus::{self, assert_at_most, items, number};
use serde_json::{Map, Value, json};
use std::collections::{BTreeMap, BTreeSet};

const TABLES: [&str; 6] = ["int", "int64", "float", "bool", "string", "did"];
/// The truth files from part-way through a recording, with their frames. The rest are from its last logout.
const PART_WAY: [(&str, u64); 2] = [("magic.buffed", 4284), ("oddments.debuffed", 203)];
/// ACE counts an enchantment's time in steps of this many seconds.
const HEARTBEAT: f64 = 5.0;
const VITAE: u32 = 666;
const COOLDOWN_BIT: u32 = 0x8000;

/// What is known of an item that has not been examined. ACE leaves some of these out when they are 0 or false.
const DESCRIBED: &str = "AmmoType ClothingPriority CombatUse ContainersCapacity CooldownDuration \
    CurrentWieldedLocation DefaultScale Elasticity EncumbranceVal Friction HookItemType HookType Icon IconOverlay \
    IconUnderlay Inscribable ItemsCapacity ItemType ItemUseable MaterialType MaxStackSize MaxStructure MotionTable \
    Name PhysicsEffectTable PhysicsScript PhysicsState PluralName RadarBlipColor RequiresBackpackSlot Retained Setup \
    SharedCooldown ShowableOnRadar SoundTable Spell StackSize Structure Stuck TargetType Translucency UiEffects \
    UseRadius ValidLocations Value Attackable";
const IN_WEAPON_PROFILE: &str =
    "Damage DamageMod DamageVariance MaximumVelocity WeaponLength WeaponOffense WeaponSkill WeaponTime";

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}

fn entries(table: &Value) -> &Map<String, Value> {
    table.as_object().unwrap_or_else(|| panic!("{table} is no table"))
}

/// ACE holds doubles, and sends many of them as singles.
fn is_same(ours: &Value, theirs: &Value) -> bool {
    match ours.as_f64().zip(theirs.as_f64()) {
        Some((one, other)) if ours.is_f64() => one as f32 == other as f32,
        _ => ours == theirs,
    }
}

fn capture(recording: &str) -> Capture {
    Capture::open(&corpus::path(&format!("play/{recording}.pcap"))).unwrap()
}

fn replay(recording: &str, until: Option<u64>) -> Value {
    let mut command = super::botctl(&["replay", "--json", "--dats"]);
    command.arg(corpus::path("play/dats")).arg(corpus::path(&format!("play/{recording}.pcap")));
    let output = command.args(until.map(|frame| format!("--until={frame}"))).output().unwrap();
    assert!(output.status.success(), "{recording}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// What the messages of a recording show, with no game to take them in.
#[derive(Default)]
struct Traffic {
    last_logout: u64,
    /// The latest of each object that held anything, since the last login.
    appraisals: BTreeMap<Guid, Appraisal>,
}

impl Traffic {
    fn of(recording: &str, until: Option<u64>) -> Self {
        let mut traffic = Self::default();
        let mut tap = Tap::new(MessageOrder::Delivery);
        let frames = capture(recording).map(Result::unwrap);
        for frame in frames.take_while(|frame| until.is_none_or(|last| frame.number <= last)) {
            for heard in tap.handle_datagram(frame.time, &frame.datagram.unwrap()) {
                if heard.direction == Direction::ToClient {
                    traffic.note(ServerMessage::from_bytes(&heard.payload).unwrap());
                } else if ClientMessage::from_bytes(&heard.payload).unwrap() == ClientMessage::CharacterLogOff {
                    traffic.last_logout = frame.number;
                }
            }
        }
        traffic
    }

    fn note(&mut self, message: ServerMessage) {
        let ServerMessage::GameEvent { event, .. } = message else { return };
        match event {
            GameEvent::PlayerDescription(_) => self.appraisals.clear(),
            GameEvent::IdentifyObjectResponse(appraisal) if appraisal.int_properties.is_some() => {
                self.appraisals.insert(appraisal.object_id, *appraisal);
            }
            _ => {}
        }
    }
}

/// How we differ from ACE.
#[derive(Default)]
struct Comparison {
    /// Each is a heading of `truth_gaps.txt`, and one word under it.
    gaps: BTreeSet<(String, String)>,
    /// Differences that nothing excuses.
    faults: Vec<String>,
    /// The table and key of each property that some item had just as ACE does.
    matched: BTreeSet<(String, String)>,
}

impl Comparison {
    fn expect(&mut self, what: &str, ours: &Value, theirs: &Value) {
        if !is_same(ours, theirs) {
            self.faults.push(format!("{what} is {ours} and not {theirs}"));
        }
    }

    /// `is_sent` says whether a property could have reached us, if it is one that ACE ever sends.
    fn properties(&mut self, file: &str, owner: &str, ours: &Value, theirs: &Value, is_sent: impl Fn(&str) -> bool) {
        let id = theirs["id"].as_str().unwrap();
        for key in ["name", "wcid"] {
            self.expect(&format!("{file}: the {key} of {id}"), &ours[key], &theirs[key]);
        }
        self.expect(&format!("{file}: the setup of {id}"), &number(&ours["setup"]).into(), &theirs["did"]["Setup"]);
        for table in TABLES {
            let held = entries(&ours["properties"][table]);
            for (key, value) in entries(&theirs[table]) {
                let is_left_out = is_among(DESCRIBED, key) && (*value == 0 || *value == false);
                match held.get(key) {
                    Some(ours) if is_same(ours, value) => {
                        self.matched.insert((format!("{owner} {table}"), key.clone()));
                    }
                    Some(_) => {
                        self.gaps.insert((format!("differs {table} {key}"), format!("{file}/{id}")));
                    }
                    None if is_left_out || !is_sent(key) => {}
                    None => {
                        self.gaps.insert((format!("lacks {owner} {table}"), key.clone()));
                    }
                }
            }
            for key in held.keys().filter(|key| theirs[table].get(key).is_none()) {
                self.gaps.insert((format!("adds {owner} {table}"), key.clone()));
            }
        }
    }

    fn item(&mut self, file: &str, ours: &Value, theirs: &Value, traffic: &Traffic) {
        let id = Guid(number(&theirs["id"]));
        let appraisal = traffic.appraisals.get(&id);
        let is_sent = |key: &str| match appraisal {
            None => is_among(DESCRIBED, key),
            Some(appraisal) if is_among(IN_WEAPON_PROFILE, key) => appraisal.weapon_profile.is_some(),
            Some(appraisal) if key.starts_with("ArmorModVs") => appraisal.armor_profile.is_some(),
            Some(_) => true,
        };
        self.properties(file, "item", ours, theirs, is_sent);
        let keeper = theirs.get("wielder").unwrap_or(&theirs["container"]);
        self.expect(&format!("{file}: the keeper of {id}"), &ours["keeper"], keeper);

        let book = theirs["spells"].as_array().into_iter().flatten().chain(theirs["did"].get("ProcSpell"));
        let spells = book.filter(|_| appraisal.is_some()).chain(theirs["did"].get("Spell"));
        let expected: BTreeSet<u32> = spells.map(number).filter(|spell| *spell != 0).collect();
        let held: BTreeSet<u32> = items(&ours["spell_ids"]).iter().map(number).collect();
        self.expect(&format!("{file}: the spells of {id}"), &json!(held), &json!(expected));
    }

    fn traits(&mut self, file: &str, player: &Value, truth: &Value) {
        for key in ["level", "burden", "capacity", "coins", "vitae", "run_rate"] {
            self.expect(&format!("{file}: {key}"), &player[key], &truth[key]);
        }
        for group in ["attributes", "vitals", "skills"] {
            assert_eq!(entries(&player[group]).len(), entries(&truth[group]).len(), "{file}: {group}");
            for (name, theirs) in entries(&truth[group]) {
                for key in ["base", "buffed", "ranks", "current", "training"] {
                    self.expect(&format!("{file}: {key} of {name}"), &player[group][name][key], &theirs[key]);
                }
            }
        }
        let book: BTreeSet<u32> = truth["player"]["spells"].as_array().into_iter().flatten().map(number).collect();
        self.expect(&format!("{file}: the spell book"), &player["spells"], &json!(book));
    }

    fn enchantments(&mut self, file: &str, player: &Value, truth: &Value, is_same_moment: bool) {
        let all = items(&truth["player"]["enchantments"]);
        let count = items(&player["enchantments"]).len() + items(&player["cooldowns"]).len();
        self.expect(&format!("{file}: the number of enchantments"), &count.into(), &all.len().into());
        for theirs in all {
            let spell = number(&theirs["spell"]);
            // ACE stores vitae in layer 1, and sends it in layer 0.
            let layer = if spell == VITAE { 0 } else { number(&theirs["layer"]) };
            let found = match spell & COOLDOWN_BIT {
                0 => {
                    items(&player["enchantments"]).iter().find(|ours| ours["spell"] == spell && ours["layer"] == layer)
                }
                _ => items(&player["cooldowns"]).iter().find(|ours| ours["id"] == spell - COOLDOWN_BIT),
            };
            let ours = found.unwrap_or_else(|| panic!("{file} lacks {theirs}"));
            if spell & COOLDOWN_BIT == 0 {
                for key in ["category", "power", "duration", "caster", "type", "key", "value"] {
                    self.expect(&format!("{file}: {key} of spell {spell}"), &ours[key], &theirs[key]);
                }
            }
            let duration = theirs["duration"].as_f64().unwrap();
            let left = (duration >= 0.0).then(|| duration + theirs["start"].as_f64().unwrap());
            match (ours["seconds_left"].as_f64(), left) {
                (None, None) => {}
                (Some(ours), Some(theirs)) if !is_same_moment || (ours - theirs).abs() <= HEARTBEAT => {}
                (ours, theirs) => self.faults.push(format!("{file}: spell {spell} has {ours:?} s and not {theirs:?}")),
            }
        }
    }

    /// Without `until`, the replay goes on through the seconds that the last logout takes.
    fn truth_file(&mut self, file: &str, recording: &str, until: Option<u64>) {
        let truth = corpus::json(&format!("play/{file}.truth.json"));
        let state = replay(recording, until);
        let traffic = Traffic::of(recording, until);
        let objects: BTreeMap<u32, &Value> =
            items(&state["objects"]).iter().map(|object| (number(&object["id"]), object)).collect();
        let find = |id: &Value| objects.get(&number(id)).copied();

        let player = &state["player"];
        assert_eq!(player["id"], truth["player"]["id"], "{file}");
        self.traits(file, player, &truth);
        self.enchantments(file, player, &truth, until.is_some());
        let body = find(&player["id"]).unwrap();
        self.properties(file, "player", body, &truth["player"], |_| true);
        self.expect(&format!("{file}: the cell"), &body["cell"], &truth["location"].as_str().unwrap()[..10].into());

        let keeper = |object: &&Value| object["keeper"].is_string().then(|| find(&object["keeper"])).flatten();
        let is_owned = |item: &&&Value| std::iter::successors(keeper(item), keeper).any(|owner| owner == body);
        let possessions = items(&truth["possessions"]);
        assert_eq!(objects.values().filter(is_owned).count(), possessions.len(), "{file}");
        for theirs in possessions {
            self.item(file, find(&theirs["id"]).unwrap_or_else(|| panic!("{file} lacks {theirs}")), theirs, &traffic);
        }

        for theirs in items(&truth["visible"]).iter().filter(|theirs| until.is_some() && theirs["hidden"] == false) {
            if find(&theirs["id"]).is_none_or(|ours| ours["name"] != theirs["name"] || ours["wcid"] != theirs["wcid"]) {
                self.gaps.insert(("unseen".into(), format!("{file}/{}", theirs["id"].as_str().unwrap())));
            }
        }
    }

    /// Each item is made, examined and deleted in turn, so it is looked at as soon as it has been examined.
    fn swept_items(&mut self) {
        let lines = corpus::json_lines("play/sweep.items.jsonl");
        let mut waiting: BTreeMap<Guid, &Value> = lines.iter().map(|item| (Guid(number(&item["id"])), item)).collect();
        assert_eq!(waiting.len(), 1599);
        let traffic = Traffic::of("sweep", None);
        let blocks = CollisionBlocks::new(Assets::new(Dats::open(&corpus::path("play/dats")).unwrap()).unwrap());
        let mut replay = Replay::new(blocks, capture("sweep"), None).unwrap();
        while !replay.progress().is_over {
            replay.next_tick().unwrap();
            while replay.game.poll_event().is_some() {}
            let objects = replay.game.world().objects();
            for object in objects.iter().filter(|object| object.appraisal().is_some()) {
                if let Some(theirs) = waiting.remove(&object.guid) {
                    self.item("sweep.items", &json!(objects.record(object.guid)), theirs, &traffic);
                }
            }
        }
        self.faults.extend(waiting.keys().map(|id| format!("sweep.items: {id} was never appraised")));
    }
}

/// Each line is a heading, a colon, and words.
fn listed_gaps() -> BTreeSet<(String, String)> {
    let lines = include_str!("truth_gaps.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let lines = lines.map(|line| line.split_once(':').unwrap());
    lines.flat_map(|(heading, words)| words.split_whitespace().map(|word| (heading.into(), word.into()))).collect()
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn every_recording_of_play_replays_to_its_truth() {
    let names = std::fs::read_dir(corpus::path("play")).unwrap().map(|entry| entry.unwrap().file_name());
    let files: Vec<String> =
        names.filter_map(|name| Some(name.to_str()?.strip_suffix(".truth.json")?.into())).collect();
    assert_eq!(files.len(), 11);
    let mut comparison = Comparison::default();
    for file in &files {
        let recording = file.split('.').next().unwrap();
        if let Some((_, frame)) = PART_WAY.into_iter().find(|(name, _)| name == file) {
            comparison.truth_file(file, recording, Some(frame));
        } else {
            comparison.truth_file(file, recording, Some(Traffic::of(recording, None).last_logout));
            comparison.truth_file(file, recording, None);
        }
    }
    comparison.swept_items();

    let Comparison { gaps, mut faults, matched } = comparison;
    let listed = listed_gaps();
    faults.extend(gaps.difference(&listed).map(|(heading, word)| format!("not listed: {heading}: {word}")));
    faults.extend(listed.difference(&gaps).map(|(heading, word)| format!("no longer so: {heading}: {word}")));
    // A property that one examined item has, none may lack.
    let is_lacked = |(table, key): &&(String, String)| gaps.contains(&(format!("lacks {table}"), key.clone()));
    let uneven = matched.iter().filter(|(table, _)| table.starts_with("item")).filter(is_lacked);
    faults.extend(uneven.map(|(table, key)| format!("only some have: {table} {key}")));
    assert_at_most(0, &faults);
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn an_item_is_named_with_its_material_and_a_bag_has_its_average_workmanship() {
    // By this frame a bag that ten items went into has been examined.
    const FRAME: u64 = 560;
    const BAG: Guid = Guid(0x8000_01F2);
    let state = replay("crafting", Some(FRAME));
    let bag = items(&state["objects"]).iter().find(|object| number(&object["id"]) == BAG.0).unwrap();
    assert_eq!([&bag["name"], &bag["full_name"]], ["Salvage (100)", "Iron Salvage (100)"]);
    assert_eq!(bag["properties"]["int"]["ItemWorkmanship"], 80);

    let blocks = CollisionBlocks::new(Assets::new(Dats::open(&corpus::path("play/dats")).unwrap()).unwrap());
    let mut replay = Replay::new(blocks, capture("crafting"), Some(FRAME)).unwrap();
    while !replay.progress().is_over {
        replay.next_tick().unwrap();
    }
    let bag = replay.game.world().object(BAG).unwrap();
    assert_eq!(bag.workmanship(), Some(8.0));
    let found = acdream_engine::game::Examination::of(bag.appraisal().unwrap(), replay.game.state());
    for (name, value) in [("Material", "Iron"), ("Workmanship", "8.00")] {
        assert_eq!(found.fact(name).unwrap().value.to_string(), value);
    }
}

#[test]
#[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
fn a_category_with_a_multiplier_and_an_addend_gives_both() {
    let focus = &replay("oddments", Some(PART_WAY[1].1))["player"]["attributes"]["Focus"];
    assert_eq!([&focus["base"], &focus["buffed"]], [100, 45]);
}
