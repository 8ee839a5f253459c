//! The macro's panel, on the veteran.

use super::*;
use crate::settings::{CharacterName, Panel};
use acdream_engine::nav::{MapPoint, Node, Route, Task};
use acdream_engine::profile::settings::MonsterActions;
use acdream_engine::profile::{LootAction, LootProfile, MacroSettings, ObjectClass};
use acdream_engine::script::vtank::{Macro, MacroLink, MacroSnapshot};
use std::path::PathBuf;

const ALLOW: &str = "Plugins, scripts and the macro may act on example.invalid:9000";

impl TestClient {
    /// The panel is open, and nothing has been allowed.
    fn with_macro() -> (Self, Macro) {
        let mut client = Self::with_plugins();
        client.window().settings.layout.remove(&Panel::Plugins);
        client.window().settings.enter_world(CharacterName::new("Ash", ""));
        let player = client.connect_macro();
        client.click("More panels");
        client.click("Macro ");
        (client, player)
    }

    fn connect_macro(&mut self) -> Macro {
        let folder = self.profile_folder();
        let link = MacroLink::default();
        let seat = self.window().seat.as_mut().unwrap();
        let player = Macro::new(&seat.bot, seat.plugins.acting.clone(), link.clone());
        player.take_over(&MacroSnapshot::at_rest());
        seat.rig.runner.companions.truncate(1);
        seat.rig.runner.companions.push(Box::pin(player.clone().run()));
        self.window().interface.set_macro(Some(link), Some(folder));
        self.wait(0.3);
        player
    }

    fn profile_folder(&self) -> PathBuf {
        self.seat().data_folder.path().join("profiles")
    }

    fn put_profile(&self, name: &str, text: &str) {
        std::fs::create_dir_all(self.profile_folder()).unwrap();
        std::fs::write(self.profile_folder().join(name), text).unwrap();
    }

    fn save_profile(&mut self, noun: &str, name: &str) {
        self.click("Profiles");
        self.fill(&format!("The file of the {noun}"), name);
        self.click(&format!("Save the {noun}"));
        self.click("Yes, I am sure");
        self.wait_for_text("Saved");
    }

    fn hold_for(&mut self, key: KeyCode, seconds: f32) {
        self.hold(key, true);
        self.wait(seconds);
        self.hold(key, false);
        self.wait(0.5);
    }
}

#[test]
fn with_no_files_it_buffs_and_fights_but_only_once_acting_is_allowed() {
    let (mut client, player) = TestClient::with_macro();
    client.click("Buff me");
    client.wait_for_text("Acting has not been allowed on this server.");
    client.wait(3.0);
    assert!(player.totals().parts.is_empty());
    client.say("@plugins");
    client.wait_for_text("3rd party API not in use");

    client.click(ALLOW);
    client.wait_for_text("Casting ");
    client.say("@plugins");
    client.wait_for_text("Plugins: Macro");
    client.click("Stop buffing");
    client.click("Buff");
    client.say("@create hound");
    client.click("Start the macro");
    client.wait_until(|_| player.totals().kills == 1);
    client.say("/vt stop");
    client.wait_for_text("Start the macro");
    assert!(!player.settings().enable_buffing && !client.profile_folder().exists());
}

#[test]
fn a_loot_rule_is_written_tried_on_an_item_and_saved_only_when_asked() {
    let (mut client, player) = TestClient::with_macro();
    let item = client.state().carried().next().unwrap().clone();
    client.seat().command(Command::Select(Some(item.guid)));
    client.click("Loot rules");
    client.click("New rule");
    client.wait_for_text(" meets it.");
    client.click("What to do");
    client.click("sell");
    assert_eq!(player.loot_profile(), None);
    client.click("Done");
    client.wait_for_text(&format!("sell, by the rule \"{}\"", item.name()));

    client.click(item.name());
    client.click("Add a requirement");
    client.click("My level at most");
    client.click("Done");
    client.click("Profiles");
    assert!(client.shows("not saved") && !client.profile_folder().exists());
    client.save_profile("loot profile", "Mine");
    assert!(!client.shows("not saved"));
    let saved = LootProfile::open(&client.profile_folder().join("Mine.utl")).unwrap();
    assert_eq!((saved.rules()[0].action, saved.rules()[0].requirements.len()), (LootAction::Sell, 2));
    assert_eq!(Some(&saved), player.loot_profile().as_deref());
}

#[test]
fn monster_rules_and_settings_are_edited_and_outlast_a_lost_connection() {
    let (mut client, _) = TestClient::with_macro();
    client.click("Monsters");
    client.click("New rule");
    client.fill("A monster's name, or an expression", "Moor Hound");
    client.click("Imperil");
    client.click("Priority");
    client.click("priority 3");
    client.click("Done");
    client.click("Lower Moor Hound");
    client.click("Settings");
    client.fill("Search the settings", "opendoors");
    let switch = client.harness.get_by_role_and_label(egui::Role::CheckBox, "OpenDoors").rect().center();
    client.click_at(switch);

    let player = client.connect_macro();
    client.save_profile("settings", "Mine");
    let saved = MacroSettings::open(&client.profile_folder().join("Mine.usd")).unwrap();
    let rule = &saved.tables.monsters[1];
    assert_eq!((rule.monster.as_str(), rule.priority), ("Moor Hound", 3));
    assert!(rule.actions.contains(MonsterActions::IMPERIL) && saved.open_doors && player.settings().open_doors);
}

#[test]
fn a_walk_is_recorded_drawn_saved_and_then_followed() {
    let (mut client, player) = TestClient::with_macro();
    let tab = client.harness.get_by_role_and_label(egui::Role::Button, "Route").rect().center();
    client.click_at(tab);
    client.click("Record");
    let start = client.position();
    client.hold_for(KeyW, 0.7);
    client.hold_for(KeyD, 1.0);
    client.hold_for(KeyW, 0.7);
    client.click("+ Pause");
    client.click("Stop recording");
    let tasks: Vec<Task> = player.route().nodes.iter().map(|node| node.task.clone()).collect();
    assert_eq!(tasks, [Task::Point, Task::Point, Task::Point, Task::Pause { milliseconds: 5000.0 }]);
    let lines_on_the_ground = |client: &mut TestClient| {
        let mut scene = client.seat().snapshot.scene.clone().unwrap();
        let camera = client.window().chase.follow(&mut scene, None, 0.0);
        client.window().interface.plugin_lines(&scene, &camera).len()
    };
    assert!(lines_on_the_ground(&mut client) >= 3);

    client.click("Remove node 4");
    client.save_profile("route", "Lane");
    assert_eq!(lines_on_the_ground(&mut client), 0);
    assert_eq!(Route::open(&client.profile_folder().join("Lane.nav")).unwrap().nodes.len(), 3);
    client.click(ALLOW);
    client.click("Buff");
    client.click("Start the macro");
    client.wait_until(|client| client.position().distance(start) < 2.5);
}

#[test]
fn a_recording_notes_a_portal_and_goes_on_beyond_it() {
    let (mut client, player) = TestClient::with_macro();
    let state = client.state();
    let portals = state.objects.iter().filter(|object| ObjectClass::of(&object.weenie) == ObjectClass::Portal);
    let portal = portals.min_by_key(|portal| state.distance_to(portal).unwrap() as u32).unwrap().clone();
    player.set_recording(true);
    client.seat().command(Command::Use(portal.guid));
    client.wait_until(|client| client.state().phase == Phase::InPortal);
    client.wait_until(|client| client.state().phase == Phase::Playing);
    let route = player.route();
    let [.., Node { task: Task::Use { name, .. }, .. }, arrival] = route.nodes.as_slice() else { panic!("{route:?}") };
    assert_eq!(name, portal.name());
    assert!(arrival.spot.metres_to(&MapPoint::of(&client.state().position().unwrap())).length() < 1.0);
    assert!(player.is_recording());
}

#[test]
fn a_meta_is_chosen_shows_its_view_and_is_loaded_again_for_the_same_character() {
    let (mut client, player) = TestClient::with_macro();
    let view = r#"<view title="Errands" width="200" height="60"><control type="layout"><control type="button" name="go" left="10" top="10" width="90" height="24" text="Go shopping" setstate="Shopping"/></control></view>"#;
    let meta = format!(
        "STATE: {{Default}}\nIF: Always\nDO: CreateView {{v}} {{{view}}}\nSTATE: {{Shopping}}\nIF: Always\nDO: DoExpr {{echo[`Off to the shops`,1]}}"
    );
    client.put_profile("Errands.af", &meta);
    client.put_profile("Broken.af", "STATE: {Default}\nIF: Soon");
    for name in ["Broken.af", "Errands.af"] {
        client.click("Choose the meta");
        client.click(name);
        client.click("Load the meta");
    }
    client.wait_for_text("line 2: expected a condition");
    for switch in [ALLOW, "Buff", "Run the meta", "Start the macro", "Close Errands", "Show Errands", "Go shopping"] {
        client.click(switch);
    }
    client.wait_for_text("Off to the shops");
    assert_eq!(player.meta_state(), "Shopping");

    client.window().interface.vtank = Default::default();
    let next_evening = client.connect_macro();
    assert!(next_evening.meta().is_some() && !next_evening.is_running());
    client.window().settings.playing = None;
    client.window().settings.enter_world(CharacterName::new("Birch", ""));
    client.wait(0.3);
    assert!(next_evening.meta().is_none());
}
