//! Draws the figures that panels ask for, each as a view of its own, and puts their pictures in the interface.

use crate::ui::Figure;
use acdream_engine::render::{Extent, Gpu, Renderer, Scene, View};
use egui::epaint::ClippedShape;
use egui::{Color32, Rect, Shape, TextureId, pos2};
use std::collections::HashMap;

/// A figure moves only with the game's ticks, so drawing it more often would be a waste.
const SECONDS_BETWEEN_DRAWS: f64 = 1.0 / 31.0;
const LONGEST_SIDE: f32 = 2048.0;

/// What figures are drawn with in one frame.
pub(crate) struct Easel<'a> {
    pub gpu: &'a Gpu,
    pub format: wgpu::TextureFormat,
    pub renderer: &'a mut Renderer,
    pub painter: &'a mut egui_wgpu::Renderer,
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub pixels_per_point: f32,
    /// In seconds, on the interface's clock.
    pub time: f64,
}

struct FigureView {
    view: View,
    target: wgpu::Texture,
    picture: TextureId,
    drawn_at: f64,
    is_shown: bool,
}

impl FigureView {
    fn new(easel: &mut Easel<'_>, size: [u32; 2]) -> Self {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        let device = &easel.gpu.device;
        let target = device.create_texture(&Gpu::describe_texture(size, easel.format, usage));
        let picture = easel.painter.register_native_texture(
            device,
            &target.create_view(&Default::default()),
            wgpu::FilterMode::Linear,
        );
        Self { view: View::default(), target, picture, drawn_at: f64::NEG_INFINITY, is_shown: false }
    }
}

#[derive(Default)]
pub(crate) struct FigureViews(HashMap<(egui::Id, [u32; 2]), FigureView>);

impl FigureViews {
    /// Replaces each [`Figure`] among the shapes with its picture.
    pub(crate) fn draw_all(&mut self, easel: &mut Easel<'_>, shapes: &mut [ClippedShape]) {
        for ClippedShape { shape, .. } in shapes {
            if let Shape::Callback(request) = shape
                && let Some(figure) = request.callback.downcast_ref()
            {
                let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
                *shape = Shape::image(self.draw(easel, figure, request.rect), request.rect, whole, Color32::WHITE);
            }
        }
        for (_, unused) in self.0.extract_if(|_, own| !std::mem::take(&mut own.is_shown)) {
            easel.painter.free_texture(&unused.picture);
        }
    }

    fn draw(&mut self, easel: &mut Easel<'_>, figure: &Figure, rect: Rect) -> TextureId {
        let size = [rect.width(), rect.height()]
            .map(|points| (points * easel.pixels_per_point).round().clamp(1.0, LONGEST_SIDE) as u32);
        let own = self.0.entry((figure.id, size)).or_insert_with(|| FigureView::new(easel, size));
        if easel.time >= own.drawn_at + SECONDS_BETWEEN_DRAWS {
            let scene =
                Scene { extent: Extent::Objects, backdrop: [0; 4], ..Scene::around(figure.camera, &figure.objects) };
            easel.renderer.draw_view(&mut own.view, &scene, &own.target, easel.encoder);
            own.drawn_at = easel.time;
        }
        own.is_shown = true;
        own.picture
    }
}
