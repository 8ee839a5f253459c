//! The shipped plugins and the panel that starts them, on the veteran.

use super::*;
use crate::settings::{Panel, Placement, SettingsStore};
use acdream_engine::driver::Bot;
use acdream_engine::script::ActingAllowance;
use acdream_engine::script::plugin::{Layer, PluginHost, PluginLink, Plugins};
use acdream_tests::bots::Rig;
use std::{cell::RefCell, rc::Rc};

/// Plugins play through a bot, as in a window's session, so this takes the place of the simulation's game.
pub(super) struct PluginSeat {
    pub rig: Rig,
    pub bot: Bot,
    events: Rc<RefCell<Vec<Event>>>,
    link: PluginLink,
    pub plugins: Plugins,
    pub snapshot: Snapshot,
    pub data_folder: tempfile::TempDir,
}

impl PluginSeat {
    pub(super) fn step(&mut self) -> Vec<Event> {
        self.rig.runner.tick();
        self.snapshot = Snapshot::of(&self.bot.game());
        self.events.take()
    }

    pub(super) fn command(&self, command: Command) {
        self.bot.submit_for_player(command);
    }
}

impl TestClient {
    /// The sandbox stands in for a server on which nothing has been allowed. No socket is opened.
    pub(super) fn with_plugins() -> Self {
        let data_folder = tempfile::tempdir().unwrap();
        let acting = ActingAllowance::open("example.invalid:9000".parse().unwrap(), Some(data_folder.path()));
        let plugins = Plugins::all(Vec::new(), acting, Some(data_folder.path()));
        let mut rig = Rig::veteran();
        let bot = rig.add_bot("ash");
        let events = Rc::<RefCell<Vec<Event>>>::default();
        let heard = events.clone();
        bot.observe(move |event| {
            heard.borrow_mut().push(event.as_notice().map_or_else(|| event.clone(), Event::Chat));
        });
        let link = PluginLink::default();
        let host = PluginHost::new(plugins.clone(), &rig.pool(), &bot, link.clone());
        rig.runner.companions.push(Box::pin(host.run()));
        let snapshot = Snapshot::of(&bot.game());
        let mut client = Self::new();
        client.window().interface.set_plugins(Some(link.clone()));
        client.window().seat = Some(PluginSeat { rig, bot, events, link, plugins, snapshot, data_folder });
        client.window().settings.layout.insert(Panel::Plugins, Placement { open: true, ..Placement::default() });
        client.wait(0.3);
        client
    }

    pub(super) fn seat(&self) -> &PluginSeat {
        self.harness.state().seat.as_ref().unwrap()
    }

    fn save_in_plugin_folder(&mut self, name: &str, text: &str) {
        let path = self.seat().data_folder.path().join("plugins").join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
        self.seat().plugins.library.look_again();
        self.wait(0.3);
    }

    fn start_acting(&mut self, name: &str) {
        self.click(&format!("Start {name}"));
        self.click("Plugins, scripts and the macro may act on example.invalid:9000");
        self.click("Allow");
        self.click("Close Plugins");
    }

    fn distance_to(&self, name: &str) -> f32 {
        let state = self.state();
        state.distance_to(state.objects.iter().find(|object| object.name() == name).unwrap()).unwrap()
    }
}

#[test]
fn the_tracker_is_off_until_it_is_started_and_then_counts_a_kill() {
    let mut client = TestClient::with_plugins();
    assert!(!client.shows("Kills"));
    client.click("Start Tracker");
    client.wait_for_text("Kills, 0, 0");
    client.say("@create hound");
    client.select("Moor Hound");
    let bot = client.seat().bot.clone();
    let attack = serde_json::from_value(serde_json::json!({ "verb": "attack", "target": "Moor Hound" })).unwrap();
    client.window().seat.as_mut().unwrap().rig.run(bot.perform(attack)).unwrap();
    client.wait_for_text("Kills, 1, 60");
    client.click("Foes");
    client.wait_for_text("Moor Hound, ");
    client.click("Reset");
    client.wait_until(|client| !client.shows("Moor Hound, "));
    client.say("/tracker");
    client.wait_until(|client| !client.shows("Reset"));
}

#[test]
fn items_are_searched_and_only_the_rows_in_sight_are_drawn() {
    let mut client = TestClient::with_plugins();
    client.click("Start Items");
    client.click("Run it without");
    client.click("Close Plugins");
    client.wait_for_text("282 of 282 items");
    assert!((10..20).contains(&client.harness.query_all_by_label_contains(", Ash").count()));
    client.fill("Name, spell or character", "ember of rage");
    client.wait_for_text("1 of 282 items");
    client.click("Ember of Rage (5), Ash");
    client.wait_for_text("[Items] Ash: Ember of Rage");
    client.click("Save as CSV");
    client.wait_for_text("Not saved");
}

#[test]
fn go_to_walks_only_where_acting_is_allowed_and_until_a_key_is_pressed() {
    let mut client = TestClient::with_plugins();
    client.click("Start Go to");
    client.click("Allow");
    client.say("/goto Innkeeper");
    client.wait_for_text("acting has not been allowed on this server");
    assert_eq!(client.seat().link.view().shapes(Layer::Radar).count(), 3);
    client.press(&[ControlLeft, KeyK]);
    client.wait(1.0);
    assert!(client.distance_to("Innkeeper") > 30.0);

    client.click("Plugins, scripts and the macro may act on example.invalid:9000");
    client.press(&[ControlLeft, KeyK]);
    client.wait_until(|client| client.distance_to("Innkeeper") < 29.0);
    client.press(&[KeyX]);
    client.wait_for_text("the player has taken the keys");
    let stopped_at = client.distance_to("Innkeeper");
    client.wait(1.0);
    assert!(stopped_at > 5.0 && (client.distance_to("Innkeeper") - stopped_at).abs() < 0.5);
    client.click("Walk");
    client.wait_for_text("You are at Innkeeper.");
}

#[test]
fn a_set_is_put_on_by_its_key_and_named_in_a_tooltip() {
    let mut client = TestClient::with_plugins();
    client.start_acting("Equipment sets");
    client.fill("The name of a set", "Armour");
    client.click("Save what I wear");
    let shield =
        client.state().objects.iter().find(|item| item.name() == "Kite Shield" && client.state().is_worn(item.guid));
    let (shield, name) = shield.map(|shield| (shield.guid, shield.full_name())).unwrap();
    client.press(&[F12]);
    let slot = client.find(&name);
    client.harness.hover_at(slot);
    client.wait_for_text("In the set Armour");
    client.seat().command(Command::stow(shield));
    client.wait_until(|client| !client.state().is_worn(shield));
    client.press(&[ControlLeft, ShiftLeft, F1]);
    client.wait_until(|client| client.state().is_worn(shield));
}

#[test]
fn a_plugin_reloads_as_it_is_saved_asks_again_and_loses_to_the_players_keys() {
    let mut client = TestClient::with_plugins();
    let main = r#"
        local is_on, spot = false, ""
        plugin.hotkey("F12", "Greet", function() print("taken") end)
        plugin.panel("Own", function() return {
          ui.checkbox("Lamp", is_on, function(checked) is_on = checked end), is_on and ui.text("Lit"),
          ui.row { ui.icon(bot:inventory()[1]), ui.bar(0.5, "Half") },
          ui.canvas("Pad", {}, function(x, y) spot = ("At %.1f %.1f"):format(x, y) end, { height = 40 }), ui.text(spot),
        } end)"#;
    client.save_in_plugin_folder("own/main.lua", main);
    client.save_in_plugin_folder("own/plugin.toml", "format = 1\nname = 'Own'");
    client.click("Start Own");
    client.click("Lamp");
    client.wait_for_text("Lit");
    client.click("Pad");
    client.wait_for_text("At 0.5 0.5");
    client.press(&[F12]);
    assert!(client.shows("F12 is yours") && client.shows("Close Inventory") && !client.shows("taken"));

    let title = client.find("Own");
    client.drag_between(title, title + egui::vec2(-30.0, 60.0));
    let path = client.seat().data_folder.path().join("settings.toml");
    SettingsStore::open(path.clone()).0.save(&client.window().settings);
    assert!(SettingsStore::open(path).1.layout[&Panel::of_plugin("own/Own")].moved[1] > 0);

    client.save_in_plugin_folder("own/main.lua", "\nerror('slip')");
    client.wait_for_text("main.lua:2: slip");
    client.save_in_plugin_folder("own/main.lua", "print(plugin.write('a.txt', 'text') and 'written' or 'refused')");
    client.wait_for_text("[Own] refused");
    client.save_in_plugin_folder("own/plugin.toml", "format = 1\nname = 'Own'\npermissions = ['files']");
    assert!(client.shows("Own asks for leave to:") && !client.shows("[Own] written"));
    client.click("Allow");
    client.wait_for_text("[Own] written");
}

#[test]
fn a_plain_script_is_started_and_stopped_in_play() {
    let mut client = TestClient::with_plugins();
    client.save_in_plugin_folder("run.lua", "bot:move(60, { turn = 1 })");
    client.click("Start run.lua");
    client.wait_for_text("The script failed: acting has not been allowed");
    client.click("Plugins, scripts and the macro may act on example.invalid:9000");
    client.click("Start run.lua");
    let is_turning = |client: &mut TestClient| {
        let before = client.state().position().unwrap().frame.heading();
        client.wait(0.3);
        client.state().position().unwrap().frame.heading() != before
    };
    assert!(is_turning(&mut client));
    client.click("Stop run.lua");
    client.wait(0.5);
    assert!(!is_turning(&mut client));
}
