//! The real interface, worked by mouse and keys, on a game that plays against the sandbox's server in simulated time.

mod evening;
mod faults;
mod panels;

use super::*;
use crate::chase::Chase;
use acdream_engine::game::GameState;
use acdream_tests::simulation::{Simulation, sandbox_blocks};
use egui::{Key, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use winit::keyboard::KeyCode::{self, *};

/// What a window would own. Each frame is one tick.
struct Table {
    world: Simulation,
    player: usize,
    interface: Interface,
    settings: Settings,
    chase: Chase,
    /// All but commands, which go to the game.
    requests: Vec<Request>,
}

impl Table {
    fn frame(&mut self, ui: &mut Ui) {
        self.world.step();
        self.world.players[self.player].events.drain(..).for_each(|event| self.interface.hear(&event));
        let mut snapshot = Snapshot::of(&self.world.players[self.player].game);
        let camera = snapshot.sight.as_mut().map(|sight| self.chase.follow(sight));
        let view =
            snapshot.sight.as_ref().zip(camera).map(|(sight, camera)| View { sight, camera, chase: &self.chase });
        self.interface.show(ui, &mut self.settings, &snapshot, view);
        for request in self.interface.take_requests() {
            match request {
                Request::Game(command) => self.world.command(self.player, command),
                other => self.requests.push(other),
            }
        }
    }
}

struct Seat(Harness<'static, Table>);

impl Seat {
    /// Ash, in the town.
    fn new() -> Self {
        let mut world = Simulation::new(None);
        let (player, chase) = (world.join("ash"), Chase::new(sandbox_blocks()));
        let table = Table {
            world,
            player,
            interface: Interface::default(),
            settings: Settings::default(),
            chase,
            requests: Vec::new(),
        };
        let builder =
            Harness::builder().with_size([1280.0, 720.0]).with_step_dt(1.0 / 30.0).with_context_setup(theme::install);
        let mut seat = Self(builder.build_ui_state(|ui, table: &mut Table| table.frame(ui), table));
        seat.wait(0.3);
        seat
    }

    fn table(&mut self) -> &mut Table {
        self.0.state_mut()
    }

    fn state(&self) -> GameState<'_> {
        self.0.state().world.players[self.0.state().player].game.state()
    }

    fn place(&self) -> glam::Vec3 {
        self.state().me().unwrap().position().unwrap().frame.origin
    }

    fn carried(&self) -> Vec<(String, u16)> {
        self.state().carried().map(|it| (it.weenie.name.clone(), it.weenie.count())).collect()
    }

    fn has(&self, name: &str) -> bool {
        self.carried().iter().any(|it| it.0 == name)
    }

    fn wait(&mut self, seconds: f32) {
        self.0.run_steps((seconds * 30.0) as usize);
    }

    fn shows(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }

    #[track_caller]
    fn until(&mut self, is_done: impl std::ops::Fn(&Self) -> bool) {
        let came_about = (0..30 * 60).any(|_| {
            is_done(self) || {
                self.0.step();
                false
            }
        });
        let shown =
            || self.0.query_all_by_label_contains("").map(|it| it.accesskit_node()).map(|it| it.label().or(it.value()));
        assert!(came_about, "it did not come about: {:?}", shown().flatten().collect::<Vec<_>>());
        self.wait(0.2);
    }

    #[track_caller]
    fn see(&mut self, words: &str) {
        self.until(|it| it.shows(words));
    }

    /// The middle of the last widget that has this name, after scrolling to it.
    #[track_caller]
    fn find(&mut self, name: &str) -> Pos2 {
        // Away from any tooltip, which may have the same name.
        self.0.hover_at(egui::pos2(400.0, 2.0));
        self.until(|it| it.0.query_all_by_label(name).next().is_some());
        self.0.get_all_by_label(name).last().unwrap().scroll_to_me();
        self.wait(0.5);
        self.0.get_all_by_label(name).last().unwrap().rect().center()
    }

    fn button(&mut self, pos: Pos2, button: PointerButton, states: &[bool]) {
        self.0.hover_at(pos);
        self.0.step();
        for &pressed in states {
            self.0.event(egui::Event::PointerButton { pos, button, pressed, modifiers: Default::default() });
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
        self.0.hover_at(from.lerp(to, 0.5));
        self.button(to, PointerButton::Primary, &[false]);
    }

    #[track_caller]
    fn drag(&mut self, name: &str, onto: &str) {
        let [from, to] = [name, onto].map(|it| self.find(it));
        self.drag_between(from, to);
    }

    /// As the window does: egui has the key's events only if the interface says so.
    fn key(&mut self, code: KeyCode, is_down: bool, events: Vec<egui::Event>) {
        let (ctx, table) = (self.0.ctx.clone(), self.0.state_mut());
        if table.interface.key(&ctx, &mut table.settings, code, is_down) {
            self.0.input_mut().events.extend(events);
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
        let text = name.strip_prefix("Key").filter(|_| pressed).map(|it| egui::Event::Text(it.to_lowercase()));
        self.key(code, pressed, key.into_iter().chain(text).collect());
    }

    /// Together.
    fn press(&mut self, codes: &[KeyCode]) {
        codes.iter().for_each(|it| self.hold(*it, true));
        codes.iter().rev().for_each(|it| self.hold(*it, false));
        self.wait(0.2);
    }

    fn write(&mut self, text: &str) {
        self.0.event(egui::Event::Text(text.into()));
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

    /// With the key that goes round all that the radar shows.
    #[track_caller]
    fn select(&mut self, name: &str) {
        let is_found = (0..20).any(|_| {
            self.press(&[Equal]);
            self.state().selected().is_some_and(|it| it.weenie.name == name)
        });
        assert!(is_found, "{name} is not on the radar");
    }

    /// Where the middle of the nearest such object is on the screen.
    fn spot(&mut self, name: &str) -> Pos2 {
        let (screen, table) = (self.0.ctx.content_rect(), self.0.state_mut());
        let mut sight = table.world.players[table.player].game.render_snapshot().unwrap();
        let camera = table.chase.follow(&mut sight);
        let named = sight.objects.iter().filter(|it| &*it.name == name);
        let figure = named.min_by_key(|it| sight.position.offset_to(&it.position).length() as u32).unwrap();
        let height = figure.model.as_ref().unwrap().setup.height * 0.6;
        View { sight: &sight, camera, chase: &table.chase }.project(screen, &figure.position, height).unwrap()
    }

    #[track_caller]
    fn shop(&mut self, wares: &[&str]) {
        self.select("Smith");
        self.press(&[KeyR]);
        for ware in wares {
            self.click(ware);
            let button = self.0.get_by_label_contains("Buy for").rect().center();
            self.click_at(button);
            self.until(|it| it.has(ware));
        }
    }

    /// A second player, who is worked by commands.
    fn bring(&mut self, account: &str) -> usize {
        let other = self.table().world.join(account);
        self.wait(1.0);
        other
    }

    fn order(&mut self, player: usize, command: Command) {
        self.table().world.command(player, command);
        self.wait(0.3);
    }
}
