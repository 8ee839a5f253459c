//! Draws the figures that panels ask for, each as a view of its own, and puts their pictures in the interface.

use super::{Stage, WHOLE_PICTURE};
use crate::land::Assets;
use crate::render::{Camera, Extent, Gpu, Line, Quality, Renderer, Scene, View};
use crate::world::RenderObject;
use egui::epaint::ClippedShape;
use egui::{Color32, PaintCallback, Rect, Shape, TextureId, Ui};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// A game's objects move only with its ticks, so drawing them more often would be a waste.
const SECONDS_BETWEEN_DRAWS: f64 = 1.0 / 31.0;
const LONGEST_SIDE: f32 = 2048.0;

/// A picture in 3D inside a panel. The interface leaves it among its shapes, for the canvas to draw.
pub struct Figure {
    pub id: egui::Id,
    pub camera: Camera,
    pub content: FigureContent,
}

/// What a figure shows.
pub enum FigureContent {
    /// Objects of the game that is being drawn, on a clear ground.
    Objects(Vec<RenderObject>),
    /// A stage, with lines over it.
    Stage(Arc<Mutex<Stage>>, Vec<Line>),
}

impl Figure {
    /// Asks for it to be drawn in this frame.
    pub fn paint(self, ui: &Ui, rect: Rect) {
        ui.painter().add(PaintCallback { rect, callback: Arc::new(self) });
    }
}

/// What figures are drawn with in one frame.
pub(super) struct FrameContext<'a> {
    pub gpu: &'a Gpu,
    pub format: wgpu::TextureFormat,
    pub quality: Quality,
    pub context: &'a egui::Context,
    pub painter: &'a mut egui_wgpu::Renderer,
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub pixels_per_point: f32,
}

struct FigureView {
    view: View,
    target: wgpu::Texture,
    picture: TextureId,
    drawn_at: f64,
    is_shown: bool,
}

impl FigureView {
    fn new(frame: &mut FrameContext<'_>, size: [u32; 2]) -> Self {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        let device = &frame.gpu.device;
        let target = device.create_texture(&Gpu::describe_texture(size, frame.format, usage));
        let picture = frame.painter.register_native_texture(
            device,
            &target.create_view(&Default::default()),
            wgpu::FilterMode::Linear,
        );
        Self { view: View::default(), target, picture, drawn_at: f64::NEG_INFINITY, is_shown: false }
    }
}

#[derive(Default)]
pub(super) struct FigureViews {
    views: HashMap<(egui::Id, [u32; 2]), FigureView>,
    /// Stages have a renderer of their own, as one holds the land around only one camera.
    stage_renderer: Option<(Arc<Assets>, Renderer)>,
}

impl FigureViews {
    /// Replaces each [`Figure`] among the shapes with its picture. `renderer` is the game's.
    pub(super) fn draw_all(
        &mut self,
        frame: &mut FrameContext<'_>,
        mut renderer: Option<&mut Renderer>,
        shapes: &mut [ClippedShape],
    ) {
        for ClippedShape { shape, .. } in shapes {
            if let Shape::Callback(request) = shape
                && let Some(figure) = request.callback.downcast_ref()
            {
                let picture = self.draw(frame, renderer.as_deref_mut(), figure, request.rect);
                *shape = Shape::image(picture, request.rect, WHOLE_PICTURE, Color32::WHITE);
            }
        }
        for (_, unused) in self.views.extract_if(|_, own| !std::mem::take(&mut own.is_shown)) {
            frame.painter.free_texture(&unused.picture);
        }
    }

    fn draw(
        &mut self,
        frame: &mut FrameContext<'_>,
        renderer: Option<&mut Renderer>,
        figure: &Figure,
        rect: Rect,
    ) -> TextureId {
        let scale = frame.pixels_per_point.min(LONGEST_SIDE / rect.size().max_elem());
        let size = [rect.width(), rect.height()].map(|points| (points * scale).round().max(1.0) as u32);
        let own = self.views.entry((figure.id, size)).or_insert_with(|| FigureView::new(frame, size));
        own.is_shown = true;
        match &figure.content {
            FigureContent::Objects(objects) => {
                let time = frame.context.input(|input| input.time);
                if let Some(renderer) = renderer.filter(|_| time >= own.drawn_at + SECONDS_BETWEEN_DRAWS) {
                    let scene =
                        Scene { extent: Extent::Objects, backdrop: [0; 4], ..Scene::around(figure.camera, objects) };
                    renderer.draw_view(&mut own.view, &scene, &own.target, frame.encoder);
                    own.drawn_at = time;
                }
            }
            FigureContent::Stage(stage, lines) => {
                let stage = stage.lock().unwrap_or_else(PoisonError::into_inner);
                if self.stage_renderer.as_ref().is_none_or(|(assets, _)| !Arc::ptr_eq(assets, &stage.assets)) {
                    // It fails only with the device, which the canvas's owner looks after.
                    let renderer = Renderer::new(frame.gpu, stage.assets.clone(), frame.format, frame.quality).ok();
                    self.stage_renderer = renderer.map(|renderer| (stage.assets.clone(), renderer));
                }
                if let Some((_, renderer)) = &mut self.stage_renderer {
                    renderer.draw_view(&mut own.view, &stage.scene(figure.camera, lines), &own.target, frame.encoder);
                    if own.view.counts().missing > 0 || !renderer.is_idle() {
                        frame.context.request_repaint();
                    }
                }
            }
        }
        own.picture
    }
}
