//! Whole frames, on a texture, of a game that plays against the sandbox's server in simulated time.

use super::*;
use crate::offscreen::Offscreen;
use crate::portraits::Portraits;
use crate::settings::{Panel, Placement, QualityPreset};
use acdream_engine::game::{Command, TICK};
use acdream_engine::render::Gpu;
use acdream_engine::viewer::{Health, Recovery};
use acdream_tests::simulation::{Simulation, sandbox_blocks};
use image::RgbaImage;
use std::time::{Duration, Instant};

struct Stage {
    world: Simulation,
    display: Offscreen,
    presenter: Presenter,
    settings: Settings,
}

impl Stage {
    /// In the world, with no tunnel before it.
    fn new() -> Self {
        let mut stage = Self::entering();
        stage.presenter.wait_left = 0.0;
        stage
    }

    /// The player has arrived, and no frame has been drawn.
    fn entering() -> Self {
        let mut world = Simulation::new(None);
        world.join("ash");
        let mut settings = Settings::default();
        settings.sound.effects.0 = 0;
        settings.sound.ambience.0 = 0;
        Self {
            world,
            display: Offscreen::new(Gpu::headless().unwrap(), [960, 540], 0).unwrap(),
            presenter: Presenter::new(sandbox_blocks(), Some(Radii { near: 1, far: 1 }), EffectOptions::default()),
            settings,
        }
    }

    fn frame(&mut self) -> bool {
        self.frame_after(0.0)
    }

    fn frame_after(&mut self, seconds: f32) -> bool {
        self.display.time += TICK.as_secs_f64() * 4.0;
        let snapshot = Snapshot::of(&self.world.players[0].game);
        self.presenter.draw(&mut self.display, &mut self.settings, snapshot, seconds, |_, _| {})
    }

    /// The picture when all has loaded, and panels have settled.
    fn picture(&mut self) -> RgbaImage {
        let mut quiet_frames = 0;
        while quiet_frames < 10 {
            assert!(self.frame());
            quiet_frames = if self.presenter.renderer().unwrap().is_idle() { quiet_frames + 1 } else { 0 };
            self.presenter.wait_for_loading();
        }
        self.display.picture().unwrap()
    }

    fn command(&mut self, command: Command, seconds: f32) {
        self.world.command(0, command);
        self.world.run(seconds);
    }
}

/// How many pixels of a part of a picture, given as shares of it, have the purple of Ash's shirt.
fn purple_in(picture: &RgbaImage, across: std::ops::Range<f32>, down: std::ops::Range<f32>) -> usize {
    let is_inside = |x: u32, y: u32| across.contains(&(x as f32 / 960.0)) && down.contains(&(y as f32 / 540.0));
    let is_purple = |[red, green, blue, _]: [u8; 4]| red > green + 20 && blue > red + 10;
    picture
        .enumerate_pixels()
        .filter(|(x, y, pixel)| is_inside(*x, *y) && pixel[1] < 200 && pixel[0] < 200 && is_purple(pixel.0))
        .count()
}

#[test]
fn the_doll_the_examine_panel_and_the_lobby_each_show_the_character() {
    let folder = tempfile::tempdir().unwrap();
    let mut stage = Stage::new();
    stage.presenter.interface.portraits = Portraits::in_folder(Some(folder.path().join("portraits")));
    // Facing away from the town's purple portal.
    stage.command(Command::Face(200.0), 3.0);
    let panels =
        |picture: &RgbaImage| [purple_in(picture, 0.7..0.82, 0.2..0.55), purple_in(picture, 0.0..0.2, 0.1..0.4)];
    assert_eq!(panels(&stage.picture()), [0, 0]);

    stage.settings.layout.insert(Panel::Inventory, Placement { open: true, ..Placement::default() });
    stage.command(Command::Examine(stage.world.players[0].game.state().player), 1.0);
    let [doll, examined] = panels(&stage.picture());
    assert!(doll > 300 && examined > 100, "{doll} {examined}");

    stage.command(Command::LeaveWorld, 12.0);
    assert_eq!(stage.world.players[0].game.phase(), Phase::Choosing);
    let remembered = purple_in(&stage.picture(), 0.6..0.8, 0.2..0.8);
    stage.presenter.interface = Interface::default();
    assert!(remembered > purple_in(&stage.picture(), 0.6..0.8, 0.2..0.8) + 500);
}

#[test]
fn the_tunnel_hides_a_world_that_has_yet_to_load_but_not_for_long() {
    let shows_tunnel = |stage: &Stage| stage.presenter.effects.tunnel.scene(55.0).is_some();
    let mut quick = Stage::entering();
    assert!(quick.frame() && quick.presenter.missing > 0 && shows_tunnel(&quick));
    quick.picture();
    assert!(quick.presenter.missing == 0 && !shows_tunnel(&quick));

    let mut slow = Stage::entering();
    assert!(slow.frame_after(LONGEST_WAIT_FOR_WORLD) && slow.presenter.missing > 0 && !shows_tunnel(&slow));
}

#[test]
fn the_world_and_the_doll_stay_on_show_while_another_quality_loads() {
    let mut stage = Stage::new();
    stage.settings.layout.insert(Panel::Inventory, Placement { open: true, ..Placement::default() });
    let before = stage.picture();
    stage.settings.graphics.quality = QualityPreset::Retail;
    assert!(stage.frame() && stage.presenter.missing > 0);
    assert!(stage.display.picture().unwrap() == before);
    let after = stage.picture();
    assert!(stage.presenter.outgoing.is_none() && after != before);
    assert!(purple_in(&after, 0.7..0.82, 0.2..0.55) > 300);
}

#[test]
fn a_lost_device_is_replaced_and_one_that_is_lost_again_at_once_is_asked_for_less() {
    let mut stage = Stage::new();
    let before = stage.picture();
    let mut recovery = Recovery::default();
    let start = Instant::now();
    assert_eq!(recovery.check(&mut stage.display, start), Ok(Health::Working));
    let mut lose_at = |stage: &mut Stage, seconds: u64| {
        stage.display.canvas().gpu.device.destroy();
        stage.display.canvas().gpu.wait();
        assert!(!stage.frame());
        stage.presenter.forget_pictures();
        recovery.check(&mut stage.display, start + Duration::from_secs(seconds))
    };
    assert_eq!(
        lose_at(&mut stage, 0),
        Ok(Health::Reopened("the graphics device was lost; drawing goes on as before".into()))
    );
    assert!(stage.picture() == before);
    let full_size = stage.presenter.renderer().unwrap().texture_bytes();
    for seconds in 1..30 {
        assert!(
            matches!(lose_at(&mut stage, seconds), Ok(Health::Reopened(notice)) if notice.contains("lower quality"))
        );
    }
    assert!(purple_in(&stage.picture(), 0.4..0.6, 0.4..0.8) > 500);
    assert!(stage.presenter.renderer().unwrap().texture_bytes() * 4 < full_size);
    assert_eq!(lose_at(&mut stage, 30), Err(RenderError::Lost));
}
