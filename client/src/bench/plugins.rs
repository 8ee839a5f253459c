//! What twenty idle plugins add to a frame, with their share of the game's ticks.

use super::stage::FRAMES_PER_TICK;
use super::usage::thread_time;
use crate::chase_camera::ChaseCamera;
use crate::settings::Settings;
use crate::ui::{Interface, WorldView, theme};
use acdream_engine::driver::{self, Bot, BotPool, Login, Runner, Snapshot};
use acdream_engine::game::TICK;
use acdream_engine::land::Assets;
use acdream_engine::physics::CollisionBlocks;
use acdream_engine::sandbox::{Server, Simulated, dats_or};
use acdream_engine::script::ActingAllowance;
use acdream_engine::script::plugin::{Origin, PluginHost, PluginLink, Plugins, Status};
use anyhow::{Context, ensure};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

const PLUGINS: usize = 20;
const WARM_UP_TICKS: u32 = 20;
/// It has something of every kind, and nothing to do. Its panel is closed.
const IDLE_PLUGIN: &str = r#"
local count = 0
local function note() count = count + 1 end
bot:on({ "damage", "kill" }, note)
bot:on("tell", note)
plugin.every(60, note)
plugin.panel("Idle", function() return ui.value("Count", count) end, { open = false })
plugin.world(function() return count > 1000 and draw.marker(bot:me()) end)
plugin.tooltip(function(item) return item.name end)
plugin.filter(function(line) return line.text ~= "spam" end)
plugin.command("idle", "Counts", note)
plugin.hotkey("Ctrl+F20", "Counts", note)
"#;

/// A game with its interface, and no picture.
struct Seat {
    runner: Runner<Simulated>,
    bot: Bot,
    link: PluginLink,
    interface: Interface,
    settings: Settings,
    chase: ChaseCamera,
    ctx: egui::Context,
}

impl Seat {
    fn new(blocks: &Arc<CollisionBlocks>, named: Vec<Origin>) -> anyhow::Result<Self> {
        let pool = BotPool::new(blocks.clone(), driver::Settings::default(), |_, _| {});
        let bot = pool.add(Login::new("Wanderer", String::from("sandbox").into(), None)?);
        let mut runner = Runner::new(pool.clone(), Box::new(Simulated::new(Server::new(blocks, None, 0)?)));
        let link = PluginLink::default();
        let mut interface = Interface::default();
        if !named.is_empty() {
            let plugins = Plugins::only(named, ActingAllowance::sandbox(), None);
            runner.companions.push(Box::pin(PluginHost::new(plugins, &pool, &bot, link.clone()).run()));
            interface.set_plugins(Some(link.clone()));
        }
        runner.run(bot.in_world()).context("the benchmark was interrupted")??;
        let ctx = egui::Context::default();
        theme::install(&ctx);
        Ok(Self {
            runner,
            bot,
            link,
            interface,
            settings: Settings::default(),
            chase: ChaseCamera::new(blocks.clone()),
            ctx,
        })
    }

    /// Gives the CPU time of one tick and of the frames that follow it.
    fn tick(&mut self) -> anyhow::Result<Duration> {
        let start = thread_time();
        self.runner.tick();
        let mut snapshot = Snapshot::of(&self.bot.game());
        let mut scene = snapshot.scene.take().context("the benchmark's player is nowhere")?;
        let camera = self.chase.follow(&mut scene, None, TICK.as_secs_f32());
        for _ in 0..FRAMES_PER_TICK {
            std::hint::black_box(self.interface.plugin_lines(&scene, &camera));
            let mut output = self.ctx.run_ui(egui::RawInput::default(), |ui| {
                let view = WorldView { render_snapshot: &scene, camera, chase: &self.chase };
                self.interface.show(ui, &mut self.settings, &snapshot, Some(view));
            });
            output.textures_delta.clear();
        }
        Ok(thread_time() - start)
    }
}

fn write_plugin(folder: &Path) -> anyhow::Result<Origin> {
    std::fs::create_dir(folder)?;
    std::fs::write(folder.join("plugin.toml"), "format = 1\nname = \"Idle\"\n")?;
    std::fs::write(folder.join("main.lua"), IDLE_PLUGIN)?;
    Origin::named(folder, None)
}

/// Two games are played tick by tick, one of them with the plugins. Gives the median difference, in milliseconds a frame.
pub(super) fn measure(frames: u32) -> anyhow::Result<f64> {
    let folder = tempfile::tempdir()?;
    let named = (0..PLUGINS).map(|number| write_plugin(&folder.path().join(format!("idle-{number}"))));
    let blocks = CollisionBlocks::new(Assets::new(dats_or(None)?)?);
    let mut with = Seat::new(&blocks, named.collect::<Result<_, _>>()?)?;
    let mut without = Seat::new(&blocks, Vec::new())?;
    let mut differences = Vec::new();
    for _ in 0..WARM_UP_TICKS + frames.div_ceil(FRAMES_PER_TICK) {
        differences.push(with.tick()?.as_secs_f64() - without.tick()?.as_secs_f64());
    }
    let running = with.link.view().listings.iter().filter(|listing| listing.status == Status::Running).count();
    ensure!(running == PLUGINS, "only {running} of the benchmark's plugins are running");
    let timed = &mut differences[WARM_UP_TICKS as usize..];
    timed.sort_by(f64::total_cmp);
    let microseconds = timed[timed.len() / 2] * 1e6 / f64::from(FRAMES_PER_TICK);
    Ok(microseconds.round() / 1e3)
}

#[test]
fn the_idle_plugins_all_run() {
    assert!(measure(40).unwrap().is_finite());
}
