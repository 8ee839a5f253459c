//! The real interface, worked by mouse and keys, on a game that plays against the sandbox's server in simulated time.

mod characters;
mod chat;
mod community;
mod evening;
mod examining;
mod faults;
mod fighting;
mod keys;
mod magic;
mod maps;
mod panels;
mod patching;
mod plugins;
mod sounds;
mod things;
mod veteran_evening;
mod vtank;

use super::*;
use crate::chase_camera::ChaseCamera;
use acdream_engine::game::{CharacterChoice, Command, GameState};
use acdream_tests::simulation::{Simulation, sandbox_blocks};
use egui::{Key, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use winit::keyboard::KeyCode::{self, *};

const FRAMES_PER_SECOND: f32 = 30.0;
/// A test fails if it waits for longer than this, in simulated time.
const MAX_WAIT_SECONDS: f32 = 60.0;

/// What a window would own. Each frame is one tick.
struct FakeWindow {
    world: Simulation,
    player: usize,
    /// Where there is one, it is played in place of the world.
    seat: Option<plugins::PluginSeat>,
    interface: Interface,
    settings: Settings,
    chase: ChaseCamera,
    /// The interface's requests, apart from commands, which go to the game.
    requests: Vec<UiRequest>,
}

impl FakeWindow {
    fn step(&mut self) -> (Vec<Event>, Snapshot) {
        if let Some(seat) = &mut self.seat {
            return (seat.step(), seat.snapshot.clone());
        }
        self.world.step();
        let player = &mut self.world.players[self.player];
        (std::mem::take(&mut player.events), Snapshot::of(&player.game))
    }

    fn frame(&mut self, ui: &mut Ui) {
        let (events, mut snapshot) = self.step();
        for event in events {
            self.interface.handle_event(&event);
        }
        let opponent = crate::chase_camera::opponent(snapshot.state());
        let camera = snapshot
            .scene
            .as_mut()
            .map(|render_snapshot| self.chase.follow(render_snapshot, opponent, 1.0 / FRAMES_PER_SECOND));
        let view = snapshot.scene.as_ref().zip(camera).map(|(render_snapshot, camera)| WorldView {
            render_snapshot,
            camera,
            chase: &self.chase,
        });
        self.interface.show(ui, &mut self.settings, &snapshot, view);
        for request in self.interface.take_requests() {
            match request {
                UiRequest::Game(command) if let Some(seat) = &self.seat => seat.command(command),
                UiRequest::Game(command) => self.world.command(self.player, command),
                other => self.requests.push(other),
            }
        }
    }
}

struct TestClient {
    harness: Harness<'static, FakeWindow>,
}

impl TestClient {
    /// Starts with a character called Ash, who stands in the town.
    fn new() -> Self {
        Self::joining(Simulation::new(None))
    }

    /// Starts with Ash as the veteran of `--veteran`.
    fn veteran() -> Self {
        Self::joining(Simulation::veteran())
    }

    fn joining(mut world: Simulation) -> Self {
        let player = world.join("ash");
        let chase = ChaseCamera::new(sandbox_blocks());
        let window = FakeWindow {
            world,
            player,
            seat: None,
            interface: Interface::default(),
            settings: Settings::default(),
            chase,
            requests: Vec::new(),
        };
        let builder = Harness::builder()
            .with_size([1280.0, 720.0])
            .with_step_dt(1.0 / FRAMES_PER_SECOND)
            .with_context_setup(theme::install);
        let mut client =
            Self { harness: builder.build_ui_state(|ui, window: &mut FakeWindow| window.frame(ui), window) };
        client.wait(0.3);
        client
    }

    fn window(&mut self) -> &mut FakeWindow {
        self.harness.state_mut()
    }

    fn state(&self) -> GameState<'_> {
        let window = self.harness.state();
        window
            .seat
            .as_ref()
            .map_or_else(|| window.world.players[window.player].game.state(), |seat| seat.snapshot.state())
    }

    fn position(&self) -> glam::Vec3 {
        self.state().me().unwrap().position().unwrap().frame.origin
    }

    fn carried(&self) -> Vec<(String, u16)> {
        self.state().carried().map(|item| (item.weenie.name.clone(), item.weenie.count())).collect()
    }

    fn has(&self, name: &str) -> bool {
        self.carried().iter().any(|(carried, _)| carried == name)
    }

    fn wait(&mut self, seconds: f32) {
        self.harness.run_steps((seconds * FRAMES_PER_SECOND) as usize);
    }

    fn shows(&self, words: &str) -> bool {
        self.harness.query_all_by_label_contains(words).next().is_some()
    }

    #[track_caller]
    fn wait_until(&mut self, is_done: impl std::ops::Fn(&Self) -> bool) {
        for _ in 0..(MAX_WAIT_SECONDS * FRAMES_PER_SECOND) as usize {
            if is_done(self) {
                self.wait(0.2);
                return;
            }
            self.harness.step();
        }
        let nodes = self.harness.query_all_by_label_contains("").map(|node| node.accesskit_node());
        let shown: Vec<_> = nodes.filter_map(|node| node.label().or(node.value())).collect();
        panic!("it did not come about: {shown:?}");
    }

    #[track_caller]
    fn wait_for_text(&mut self, words: &str) {
        self.wait_until(|client| client.shows(words));
    }

    /// The middle of the last widget that has this name, after scrolling to it.
    #[track_caller]
    fn find(&mut self, name: &str) -> Pos2 {
        // The pointer moves away first, since a tooltip may have the same name.
        self.harness.hover_at(egui::pos2(400.0, 2.0));
        self.wait_until(|client| client.harness.query_all_by_label(name).next().is_some());
        self.harness.get_all_by_label(name).last().unwrap().scroll_to_me();
        self.wait(0.5);
        self.harness.get_all_by_label(name).last().unwrap().rect().center()
    }

    fn button(&mut self, pos: Pos2, button: PointerButton, states: &[bool]) {
        self.harness.hover_at(pos);
        self.harness.step();
        for &pressed in states {
            self.harness.event(egui::Event::PointerButton { pos, button, pressed, modifiers: Default::default() });
        }
        self.wait(0.2);
    }

    fn click_at(&mut self, pos: Pos2) {
        self.button(pos, PointerButton::Primary, &[true, false]);
    }

    #[track_caller]
    fn click(&mut self, name: &str) {
        let pos = self.find(name);
        self.click_at(pos);
    }

    #[track_caller]
    fn double_click(&mut self, name: &str) {
        let pos = self.find(name);
        self.button(pos, PointerButton::Primary, &[true, false, true, false]);
    }

    #[track_caller]
    fn menu(&mut self, name: &str, entry: &str) {
        let pos = self.find(name);
        self.button(pos, PointerButton::Secondary, &[true, false]);
        self.click(entry);
    }

    fn drag_between(&mut self, from: Pos2, to: Pos2) {
        self.button(from, PointerButton::Primary, &[true]);
        self.harness.hover_at(from.lerp(to, 0.5));
        self.button(to, PointerButton::Primary, &[false]);
    }

    #[track_caller]
    fn drag(&mut self, name: &str, onto: &str) {
        let [from, to] = [name, onto].map(|label| self.find(label));
        self.drag_between(from, to);
    }

    /// Sends a key as the window does: egui has the key's events only if the interface says so.
    fn key(&mut self, code: KeyCode, is_down: bool, events: Vec<egui::Event>) {
        let ctx = self.harness.ctx.clone();
        let window = self.harness.state_mut();
        if window.interface.key(&ctx, &mut window.settings, code.into(), is_down) {
            self.harness.input_mut().events.extend(events);
        }
    }

    fn hold(&mut self, code: KeyCode, pressed: bool) {
        let name = format!("{code:?}");
        let key = Key::from_name(name.trim_start_matches("Key"));
        let key = key.map(|key| egui::Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Default::default(),
        });
        let text = name.strip_prefix("Key").filter(|_| pressed).map(|letter| egui::Event::Text(letter.to_lowercase()));
        self.key(code, pressed, key.into_iter().chain(text).collect());
    }

    /// Presses the keys together, and releases them.
    fn press(&mut self, codes: &[KeyCode]) {
        for code in codes {
            self.hold(*code, true);
        }
        for code in codes.iter().rev() {
            self.hold(*code, false);
        }
        self.wait(0.2);
    }

    fn write(&mut self, text: &str) {
        self.harness.event(egui::Event::Text(text.into()));
        self.wait(0.1);
    }

    fn fill(&mut self, field: &str, text: &str) {
        self.click(field);
        self.write(text);
    }

    fn say(&mut self, line: &str) {
        self.press(&[Enter]);
        self.write(line);
        self.press(&[Enter]);
    }

    /// Selects an object with the key that goes round all that the radar shows.
    #[track_caller]
    fn select(&mut self, name: &str) {
        for _ in 0..20 {
            self.press(&[Equal]);
            if self.state().selected().is_some_and(|object| object.weenie.name == name) {
                return;
            }
        }
        panic!("{name} is not on the radar");
    }

    /// Where the middle of the nearest such object is on the screen.
    fn screen_position(&mut self, name: &str) -> Pos2 {
        let screen = self.harness.ctx.content_rect();
        let window = self.harness.state_mut();
        let mut render_snapshot = window.world.players[window.player].game.render_snapshot().unwrap();
        let camera = window.chase.follow(&mut render_snapshot, None, 0.0);
        let named = render_snapshot.objects.iter().filter(|object| &*object.name == name);
        let object =
            named.min_by_key(|object| render_snapshot.position.offset_to(&object.position).length() as u32).unwrap();
        let height = object.model.as_ref().unwrap().setup.height * 0.6;
        WorldView { render_snapshot: &render_snapshot, camera, chase: &window.chase }
            .project(screen, &object.position, height)
            .unwrap()
    }

    #[track_caller]
    fn shop(&mut self, wares: &[&str]) {
        self.select("Smith");
        self.press(&[KeyR]);
        for ware in wares {
            self.fill("Search the wares", ware);
            self.click(ware);
            let button = self.harness.get_by_label_contains("Buy for").rect().center();
            self.click_at(button);
            self.wait_until(|client| client.has(ware));
            self.click("Clear the search");
        }
    }

    /// Adds a second player, who is worked by commands.
    fn add_player(&mut self, account: &str) -> usize {
        let other = self.window().world.join(account);
        self.wait(1.0);
        other
    }

    fn command_as(&mut self, player: usize, command: Command) {
        self.window().world.command(player, command);
        self.wait(0.3);
    }
}
