//! The macro's fights, its recovery from death, and its loop.

use acdream_engine::driver::{Bot, next_tick};
use acdream_engine::game::{Command, GameState};
use acdream_engine::net::messages::{EquipMask, PropertyInt};
use acdream_engine::profile::MacroSettings;
use acdream_engine::profile::settings::*;
use acdream_engine::script::ActingAllowance;
use acdream_engine::script::vtank::{Macro, MacroLink};
use acdream_engine::space::Guid;
use acdream_engine::world::Kind;
use acdream_tests::bots::Rig;
use acdream_tests::hunt::{Hunt, start_macro};
use serde_json::json;
use std::time::Duration;

/// The veteran in the town, where there are only the monsters that a test makes. It does not buff.
struct Fighter {
    rig: Rig,
    bot: Bot,
    settings: MacroSettings,
    player: Option<Macro>,
}

impl Fighter {
    fn new() -> Self {
        let mut rig = Rig::veteran();
        let bot = rig.add_bot("ash");
        let settings = MacroSettings { enable_buffing: false, ..MacroSettings::default() };
        Self { rig, bot, settings, player: None }
    }

    fn run(&mut self, command: Command) {
        self.rig.run(self.bot.run(command)).unwrap();
    }

    fn admin(&mut self, lines: &[&str]) {
        for line in lines {
            self.run(Command::ServerCommand((*line).into()));
        }
    }

    fn item(&self, name: &str) -> Guid {
        let find = |state: GameState<'_>| state.possessions().find(|item| item.name() == name).map(|item| item.guid);
        self.bot.read(find).expect(name)
    }

    fn held(&self, slot: EquipMask) -> String {
        self.bot.read(|state| state.worn_in(slot).map(|item| item.name().into())).unwrap_or_default()
    }

    fn list(&mut self, names: &[&str]) {
        self.settings.tables.items =
            names.iter().map(|name| ListedItem { object: Some(self.item(name)), spell: None }).collect();
    }

    fn default_rule(&mut self) -> &mut MonsterRule {
        &mut self.settings.tables.monsters[0]
    }

    fn add_rule(&mut self, monster: &str, priority: i32) -> &mut MonsterRule {
        self.settings.tables.monsters.push_mut(MonsterRule {
            monster: monster.into(),
            priority,
            ..MonsterRule::default()
        })
    }

    fn player(&mut self) -> Macro {
        self.player.get_or_insert_with(|| start_macro(&mut self.rig, &self.bot, self.settings.clone())).clone()
    }

    /// Gives each thing that the macro did and that has a word in it, once for each run of it.
    fn play(&mut self, seconds: u64, word: &str) -> Vec<String> {
        let player = self.player();
        let until = self.bot.now() + Duration::from_secs(seconds);
        let mut doings = Vec::new();
        while self.bot.now() < until {
            self.rig.run(next_tick());
            doings.push(player.status().doing);
        }
        doings.retain(|doing| doing.contains(word));
        doings.dedup();
        doings
    }

    fn kills(&mut self) -> u64 {
        self.player().totals().kills
    }
}

#[test]
fn a_wand_that_was_left_in_the_hand_at_a_stop_is_not_the_players_choice() {
    let mut fighter = Fighter::new();
    fighter.settings.enable_buffing = true;
    assert!(!fighter.play(45, "Casting").is_empty());
    for is_running in [false, true] {
        fighter.player().set_running(is_running);
        fighter.play(1, "");
    }
    fighter.admin(&["create hound"]);
    assert_eq!(fighter.play(20, "Attacking"), ["Attacking Moor Hound"]);
}

#[test]
fn commands_lose_nothing_by_a_slip_and_reach_the_macro_from_a_script() {
    let folder = tempfile::tempdir().unwrap();
    let meta = "STATE: {Default}\n\tIF: Always\n\t\tDO: None\n";
    let route = "uTank2 NAV 1.2\r\n1\r\n1\r\n0\r\n33.6\r\n42.1\r\n0\r\n0\r\n";
    let loot = "UTL\r\n1\r\n1\r\nAll\r\n\r\n0;2\r\n";
    let files = [("meta.af", meta), ("way.nav", route), ("all.utl", loot)];
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let source = r#"
        local function count(name)
          local sum = 0
          for _, item in ipairs(bot:inventory()) do sum = sum + (item.name:find(name) and item.count or 0) end
          return sum
        end
        local function order(line, seconds) assert(bot:command(line)) bot:sleep(seconds or 3) end
        order("/vt opt set EnableBuffing false")
        assert(not bot:macro_options().EnableBuffing)
        local draughts = count("Health Draught")
        order("/ub give 0 Health Draught to Broker", 10)
        assert(draughts > 0 and count("Health Draught") == draughts)
        local shield
        for _, item in ipairs(bot:inventory()) do shield = item.equipped and item.name == "Kite Shield" and item or shield end
        order("/mt dequip Kite Shield")
        assert(not bot:find(shield).equipped)
        assert(bot:load_profile(arg[1] .. "/way.nav"))
        for _, line in ipairs { "/vt nav save meta.af", "/vt nav load", "/vt nav save way", "/vt loot load all" } do order(line) end
        local items = #bot:inventory()
        order("/ub autosalvage", 120)
        assert(count("^Salvage") > 0 and #bot:inventory() < items)
    "#;
    let mut script = acdream_engine::script::Script::new("slips.lua", source).unwrap();
    script.arguments = [folder.path().display().to_string()].into();
    Rig::veteran().play(&script).unwrap();
    for (name, text) in files {
        assert_eq!(std::fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
}

#[test]
fn with_no_files_it_takes_its_own_weapon_back_after_buffing() {
    let mut fighter = Fighter::new();
    fighter.settings.enable_buffing = true;
    assert!(!fighter.play(45, "Casting").is_empty());
    assert_eq!(fighter.held(EquipMask::SHIELD), "");
    fighter.admin(&["create hound"]);
    assert_eq!(fighter.play(20, "Attacking"), ["Attacking Moor Hound"]);
    assert_eq!(
        [EquipMask::MAIN_HAND, EquipMask::SHIELD].map(|slot| fighter.held(slot)),
        ["Lightning Broadsword", "Kite Shield"]
    );
    assert_eq!(fighter.kills(), 1);
}

#[test]
fn with_empty_hands_it_takes_up_a_weapon_that_has_a_shortcut() {
    let mut fighter = Fighter::new();
    fighter.run(Command::stow(fighter.item("Lightning Broadsword")));
    fighter.run(Command::SetShortcut { slot: 2, item: None });
    fighter.admin(&["create wasp"]);
    fighter.play(20, "");
    assert_eq!((fighter.held(EquipMask::MAIN_HAND), fighter.kills()), ("Lightning Broadsword".into(), 1));
}

#[test]
fn the_first_rule_that_fits_gives_a_monster_its_priority() {
    let mut fighter = Fighter::new();
    fighter.add_rule("moor reaver", -1);
    fighter.add_rule("species==phyntos wasp && maxhp<400", 3);
    fighter.add_rule("name#Wasp", 0);
    fighter.admin(&["create hound", "create wasp", "create reaver"]);
    assert_eq!(fighter.play(30, "Attacking"), ["Attacking Giant Wasp", "Attacking Moor Hound"]);
    assert_eq!(fighter.kills(), 2);
}

#[test]
fn a_rule_chooses_the_weapon_by_its_element_or_by_name() {
    let mut fighter = Fighter::new();
    fighter.list(&["Flanged Mace", "Lightning Battle Axe", "Kite Shield"]);
    fighter.add_rule("Moor Hound", 1).element = Element::Bludgeon;
    let bow = fighter.item("Frost War Bow");
    fighter.add_rule("Giant Wasp", 1).weapon = WeaponChoice::Item(bow);
    fighter.admin(&["create hound"]);
    fighter.play(25, "");
    assert_eq!(
        [EquipMask::MAIN_HAND, EquipMask::SHIELD].map(|slot| fighter.held(slot)),
        ["Flanged Mace", "Kite Shield"]
    );
    fighter.admin(&["create wasp"]);
    assert_eq!(fighter.play(12, "Shooting"), ["Shooting Giant Wasp"]);
    assert_eq!(fighter.kills(), 2);
}

#[test]
fn a_mage_debuffs_each_once_and_casts_what_the_species_is_weakest_to() {
    let mut fighter = Fighter::new();
    let debuffs = MonsterActions::YIELD | MonsterActions::IMPERIL | MonsterActions::VULNERABILITY;
    fighter.default_rule().weapon = WeaponChoice::Wand;
    fighter.default_rule().actions |= debuffs;
    fighter.admin(&["create hound"]);
    let expected = [
        "Casting Magic Defense Ineptitude Other VII on Moor Hound",
        "Casting Exposure Other VIII on Moor Hound",
        "Casting Cold Vulnerability Other VIII on Moor Hound",
        "Casting Frost Bolt VIII at Moor Hound",
        "Casting Frost Streak VIII at Moor Hound",
    ];
    assert_eq!(fighter.play(20, "Moor Hound")[1..], expected);
    assert_eq!((fighter.rig.logged("You cast Exposure").len(), fighter.kills()), (1, 1));
}

#[test]
fn arcs_rings_void_and_harm_are_cast_when_the_settings_ask() {
    type Change = fn(&mut MacroSettings);
    let cases: [(Change, &str); 5] = [
        (|settings| settings.use_arcs = UseArcs::Yes, "Stone Arc"),
        (|settings| settings.minimum_ring_targets = 2, "Stone Ring"),
        (|settings| settings.tables.monsters[0].actions = MonsterActions::STREAK, "Stone Streak"),
        (|settings| settings.tables.monsters[0].element = Element::Void, "Nether Bolt"),
        (|settings| settings.tables.monsters[0].element = Element::Harm, "Harm Other"),
    ];
    for (change, expected) in cases {
        let mut fighter = Fighter::new();
        fighter.default_rule().weapon = WeaponChoice::Wand;
        fighter.default_rule().actions |= MonsterActions::RING;
        change(&mut fighter.settings);
        fighter.admin(&["create wasp", "create wasp"]);
        let spells = fighter.play(20, " at Giant Wasp");
        assert!(spells[0].contains(expected) && fighter.kills() == 2, "{expected}: {spells:?}");
    }
}

#[test]
fn all_monsters_are_debuffed_first_if_that_is_asked() {
    for (order, second) in [(DebuffEachFirst::One, "Attacking"), (DebuffEachFirst::All, "Casting Exposure")] {
        let mut fighter = Fighter::new();
        fighter.settings.debuff_each_first = order;
        fighter.default_rule().actions |= MonsterActions::IMPERIL;
        fighter.admin(&["create wasp", "create hound"]);
        let mut doings = fighter.play(30, "");
        doings.retain(|doing| doing.starts_with("Attacking") || doing.contains("Exposure"));
        assert!(doings[0].contains("Exposure") && doings[1].starts_with(second), "{doings:?}");
        assert_eq!(fighter.kills(), 2);
    }
}

#[test]
fn a_monster_that_nothing_reaches_is_left_alone_for_a_while() {
    for weapon in [WeaponChoice::Auto, WeaponChoice::Wand] {
        let mut fighter = Fighter::new();
        fighter.default_rule().weapon = weapon;
        fighter.settings.blacklist_monster_timeout_seconds = 40;
        fighter.admin(&["create mirage"]);
        fighter.play(25, "");
        assert_eq!(fighter.rig.logged("Leaving"), ["ash: Leaving Mirage alone for 40 s: no attack reaches it."]);
        assert_eq!(fighter.play(15, "Mirage"), [""; 0]);
        assert!(!fighter.play(30, "Mirage").is_empty());
    }
}

#[test]
fn it_walks_up_to_a_monster_only_within_the_approach_distance_and_with_navigation_on() {
    for (metres, enable_nav, kills) in [(30.0, true, 1), (30.0, false, 0), (8.0, true, 0)] {
        let mut fighter = Fighter::new();
        fighter.settings.approach_distance = Distance::from_metres(metres);
        fighter.settings.enable_nav = enable_nav;
        fighter.admin(&["create peddler"]);
        fighter.rig.ask(&fighter.bot, json!({"verb": "walk_to", "target": "Lifestone"})).unwrap();
        fighter.play(15, "");
        assert_eq!(fighter.kills(), kills, "{metres} m, {enable_nav}");
    }
}

#[test]
fn a_monster_that_is_out_of_range_even_from_its_side_does_not_hold_it_up() {
    let mut fighter = Fighter::new();
    fighter.settings.enable_nav = true;
    fighter.settings.attack_distance = Distance::from_metres(0.5);
    fighter.settings.approach_distance = Distance::from_metres(10.0);
    fighter.admin(&["create peddler"]);
    assert_eq!(fighter.play(5, "").last().unwrap(), "Waiting");
    assert_eq!(fighter.player().totals().monsters_blacklisted, 1);
}

#[test]
fn a_part_that_keeps_failing_is_tried_less_often_and_the_player_is_told_once() {
    let mut fighter = Fighter::new();
    fighter.list(&["Frost War Bow"]);
    // With full packs, the sword and the shield cannot be put away.
    fighter.admin(&["ci helm 30", "create mirage"]);
    fighter.play(60, "");
    let tries = &fighter.player().totals().parts["fighting"];
    assert!((5..12).contains(&tries.failed), "{tries:?}");
    assert_eq!(fighter.rig.logged("keeps failing at fighting").len(), 1);
}

#[test]
fn an_archer_makes_the_arrows_that_it_wants_and_falls_back_on_others() {
    let mut fighter = Fighter::new();
    fighter.rig.ask(&fighter.bot, json!({"verb": "train", "skill": "Fletching"})).unwrap();
    fighter.list(&["Frost War Bow"]);
    fighter.admin(&["ci frostheads 1", "ci arrowshafts 1", "create hound"]);
    assert_eq!(fighter.play(5, "Making"), ["Making ammunition from Bundle of Frost Arrowheads"]);
    assert_eq!(fighter.held(EquipMask::MISSILE_AMMO), "Frost Arrow");
    // The ten arrows that it has made kill only three.
    fighter.admin(&["create hound"; 3]);
    fighter.play(35, "");
    assert_eq!((fighter.held(EquipMask::MISSILE_AMMO), fighter.kills()), ("Broadhead Arrow".into(), 4));
}

#[test]
fn a_summoner_calls_the_pet_of_the_best_element_and_refills_its_essence() {
    let mut fighter = Fighter::new();
    fighter.rig.ask(&fighter.bot, json!({"verb": "train", "skill": "Summoning"})).unwrap();
    fighter.default_rule().pet_element = Element::Auto;
    fighter.settings.pet_refill_count_idle = 1;
    fighter.admin(&["ci fireessence", "ci frostessence", "ci spirit 2", "create hound"]);
    assert_eq!(fighter.play(20, "Essence"), ["Using Frost Wisp Essence", "Refilling Frost Wisp Essence"]);
    let essence = fighter.item("Frost Wisp Essence");
    fighter.bot.read(|state| {
        assert_eq!(state.objects.iter().filter(|object| Kind::of(&object.weenie) == Kind::Pet).count(), 1);
        assert_eq!(state.object(essence).unwrap().int(PropertyInt::Structure), Some(50));
    });
}

#[test]
fn a_death_stops_it_unless_it_is_to_go_back_for_its_corpse() {
    for stop_macro_on_death in [true, false] {
        let mut fighter = Fighter::new();
        fighter.settings = MacroSettings { stop_macro_on_death, enable_nav: true, ..fighter.settings };
        fighter.rig.ask(&fighter.bot, json!({"verb": "walk_to", "target": "42.4N, 33.65E"})).unwrap();
        let possessions = |bot: &Bot| bot.read(|state| (state.worn().count(), state.sheet.pyreals()));
        let before = possessions(&fighter.bot);
        fighter.play(1, "");
        fighter.bot.submit(Command::Die);
        fighter.play(60, "");
        assert_eq!(fighter.player().is_running(), !stop_macro_on_death);
        assert_eq!(possessions(&fighter.bot) == before, !stop_macro_on_death, "{:?}", fighter.rig.log.borrow());
    }
}

#[test]
fn healing_breaks_off_an_attack_and_so_does_stopping() {
    let mut fighter = Fighter::new();
    fighter.admin(&["create reaver"]);
    fighter.play(2, "");
    fighter.admin(&["setvital health 150"]);
    assert!(fighter.play(1, "")[..].iter().any(|doing| doing.contains("Kit") || doing.contains("Draught")));
    assert_eq!(fighter.play(4, "").last().unwrap(), "Attacking Moor Reaver");
    fighter.player().set_running(false);
    assert_eq!(fighter.play(2, "").last().unwrap(), "Stopped");
    assert!(!fighter.bot.read(|state| state.is_attacking()));
}

#[test]
fn it_acts_only_while_the_player_allows_and_a_window_sees_why() {
    let mut fighter = Fighter::new();
    let allowance = ActingAllowance::open("example.invalid".parse().unwrap(), None);
    let link = MacroLink::default();
    let player = Macro::new(&fighter.bot, allowance.clone(), link.clone());
    fighter.rig.runner.companions.push(Box::pin(player.clone().run()));
    fighter.player = Some(player);
    link.request(|player| {
        player.change_settings(|settings| settings.enable_buffing = false);
        player.set_running(true);
    });
    fighter.admin(&["create reaver"]);
    fighter.play(3, "");
    assert_eq!(link.snapshot().status.to_string(), "Waiting: acting has not been allowed on this server");
    allowance.set(true).unwrap();
    fighter.play(3, "");
    assert!(fighter.bot.read(|state| state.is_attacking()));
    allowance.set(false).unwrap();
    fighter.play(2, "");
    assert!(!fighter.bot.read(|state| state.is_attacking()));
}

/// The benchmark `hunt` runs a whole day.
#[test]
fn the_veteran_hunts_on_through_deaths_and_lost_connections() {
    let mut hunt = Hunt::begin(Duration::from_mins(9));
    hunt.go_on(Duration::from_mins(40));
    let totals = hunt.player.totals();
    assert_eq!(hunt.bot.statistics().disconnects, 2);
    assert!(totals.deaths >= 2 && totals.kills > 60 && totals.items_looted > 20, "{totals:#?}");
    for part in ["buffing", "selling", "recovering its corpse"] {
        assert!(totals.parts.get(part).is_some_and(|part| part.begun > part.failed), "{part}: {totals:#?}");
    }
    assert!(hunt.longest_without_a_kill < Duration::from_mins(8), "{}", hunt.slowest_moment);
}
