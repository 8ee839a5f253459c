//! Draws a world with wgpu, to a window or to an image.
//!
//! There are three parts. `resources` are the meshes and textures that all pictures share. `world` is the land around
//! the camera. A [`View`] is one picture, with buffers of its own: it finds what its camera sees, draws what has
//! loaded, and lists what it lacks. That is then built on all cores, and reaches the device between frames.

mod camera;
mod gpu;
mod instance;
mod quality;
mod resources;
mod scene;
mod view;
mod wanted;
mod world;

pub use camera::Camera;
pub use gpu::{Abilities, Gpu, RenderError, parse_size};
pub use quality::{Quality, Radii};
pub use scene::{Extent, Line, Scene};
pub use view::{Counts, View};

use crate::effect_system::EffectSystem;
use crate::land::Assets;
use crate::world::RenderSnapshot;
use resources::Resources;
use std::sync::Arc;
use view::Purpose;
use wanted::Wanted;
use world::World;

/// Draws scenes, and loads what they need on other threads.
pub struct Renderer {
    resources: Resources,
    world: World,
    main_view: View,
    /// Its address tells this renderer from any other.
    identity: Arc<()>,
}

impl Renderer {
    /// The format of pictures. Retail lit and blended in gamma space, so a target must not be an sRGB one.
    pub const IMAGE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    /// `format` is that of the textures that it will draw to.
    pub fn new(
        gpu: &Gpu,
        assets: Arc<Assets>,
        format: wgpu::TextureFormat,
        quality: Quality,
    ) -> Result<Self, RenderError> {
        let quality = quality.within(gpu, format);
        let resources = Resources::new(gpu, assets, format, quality);
        gpu.check()?;
        Ok(Self { resources, world: World::new(quality.radii), main_view: View::default(), identity: Arc::new(()) })
    }

    /// Tells an effect system which landblocks have loaded, and advances it. Call it before each frame.
    pub fn advance(&self, effect_system: &mut EffectSystem, snapshot: &RenderSnapshot, camera: &Camera, seconds: f32) {
        effect_system.set_landblocks(self.world.landblocks_around(camera.cell.landblock()));
        effect_system.advance(snapshot, &camera.position(), seconds);
    }

    /// Draws the main view: what has loaded so far, while it asks for the rest. It never waits.
    pub fn draw(&mut self, scene: &Scene<'_>, target: &wgpu::Texture, encoder: &mut wgpu::CommandEncoder) {
        let size = [target.width(), target.height()];
        gather(&mut self.resources, &mut self.world, &mut self.main_view, scene, Purpose::Drawing, size);
        self.main_view.encode(&self.resources, &self.world, scene, target, encoder);
    }

    /// As [`Self::draw`], for another view. Any number of views may be drawn between two submissions, each once.
    pub fn draw_view(
        &mut self,
        view: &mut View,
        scene: &Scene<'_>,
        target: &wgpu::Texture,
        encoder: &mut wgpu::CommandEncoder,
    ) {
        view.adopt(&self.identity);
        gather(&mut self.resources, &mut self.world, view, scene, Purpose::Drawing, [target.width(), target.height()]);
        view.encode(&self.resources, &self.world, scene, target, encoder);
    }

    /// Goes on loading what the main view would show, and draws nothing.
    pub fn prepare(&mut self, scene: &Scene<'_>, size: [u32; 2]) {
        gather(&mut self.resources, &mut self.world, &mut self.main_view, scene, Purpose::Loading, size);
    }

    /// Waits until all that a picture of any usual shape would show has loaded.
    pub fn load(&mut self, scene: &Scene<'_>) {
        const WIDE: [u32; 2] = [4, 1];
        self.load_view(&mut View::default(), scene, WIDE);
    }

    fn load_view(&mut self, view: &mut View, scene: &Scene<'_>, size: [u32; 2]) {
        // One thing leads to another: a landblock to its buildings, and those to their rooms.
        loop {
            self.resources.receive_all();
            self.world.update(&self.resources, scene);
            view.gather(
                &mut self.resources.figures,
                &self.world,
                scene,
                Purpose::Drawing,
                size,
                self.resources.quality,
            );
            if view.wants().now.is_empty() || self.resources.gpu.check().is_err() {
                return;
            }
            ask_for(&mut self.resources, &mut self.world, &view.wants().now);
        }
    }

    /// Waits until all of the scene has loaded, and draws it. The main view is left as it was.
    pub fn capture(&mut self, scene: &Scene<'_>, size: [u32; 2]) -> Result<image::RgbaImage, RenderError> {
        let Resources { gpu, pipelines, .. } = &self.resources;
        let format = pipelines.format;
        gpu.check_size(size)?;
        let mut view = View::default();
        self.load_view(&mut view, scene, size);
        let draw = |target: &_, encoder: &mut _| view.encode(&self.resources, &self.world, scene, target, encoder);
        self.resources.gpu.picture(format, size, draw)
    }

    /// What the main view's last frame took.
    pub fn counts(&self) -> Counts {
        self.main_view.counts()
    }

    /// Waits until all that has been asked for is on the device. The next frame may ask for more.
    pub fn wait(&mut self) {
        self.resources.receive_all();
    }

    /// Whether nothing is being loaded, in view or out of it.
    pub fn is_idle(&self) -> bool {
        self.resources.loader.is_idle()
    }

    /// What the textures take on the device.
    pub fn texture_bytes(&self) -> u64 {
        self.resources.store.texture_bytes()
    }
}

/// Takes in what has loaded, finds what a view shows, and asks for what it lacks.
fn gather(
    resources: &mut Resources,
    world: &mut World,
    view: &mut View,
    scene: &Scene<'_>,
    purpose: Purpose,
    size: [u32; 2],
) {
    /// What is out of view is asked for only while fewer jobs than this are waiting, so that a turn is soon served.
    const MOST_JOBS_AHEAD: usize = 32;
    resources.receive_some();
    world.update(resources, scene);
    view.gather(&mut resources.figures, world, scene, purpose, size, resources.quality);
    ask_for(resources, world, &view.wants().now);
    if view.counts().missing == 0 {
        let room = MOST_JOBS_AHEAD.saturating_sub(resources.loader.jobs());
        ask_for(resources, world, view.nearest_for_later(room));
    }
}

fn ask_for(resources: &mut Resources, world: &mut World, wants: &[wanted::Want]) {
    for want in wants {
        match &want.wanted {
            Wanted::Figure(key) => resources.figures.ask_for(key, want.priority, &mut resources.loader),
            Wanted::Land(land) => world.ask_for(*land, want.priority, &mut resources.loader),
        }
    }
}
