//! The look of everything: dark leather, brass and parchment.

use egui::{Align2, Mesh, StrokeKind, TextStyle, Ui, pos2, vec2};
use egui::{Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Painter, Pos2, Rect, Shape, Stroke};

pub(crate) const PARCHMENT: Color32 = Color32::from_rgb(236, 226, 200);
pub(crate) const FADED: Color32 = Color32::from_rgb(170, 156, 128);
pub(crate) const GOLD: Color32 = Color32::from_rgb(238, 196, 98);
pub(crate) const BRASS: Color32 = Color32::from_rgb(134, 104, 52);
/// The dark background of slots, gauges and text boxes.
pub(crate) const INSET: Color32 = Color32::from_rgb(14, 11, 9);
pub(crate) const GOOD: Color32 = Color32::from_rgb(140, 214, 120);
pub(crate) const BAD: Color32 = Color32::from_rgb(250, 128, 108);
pub(crate) const RED: Color32 = Color32::from_rgb(172, 40, 34);
pub(crate) const AMBER: Color32 = Color32::from_rgb(172, 122, 26);
const BLUE: Color32 = Color32::from_rgb(44, 88, 180);
/// The colours of health, stamina and mana.
pub(crate) const VITALS: [Color32; 3] = [RED, AMBER, BLUE];
const LEATHER: Color32 = Color32::from_rgb(34, 27, 21);

pub(crate) fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let faces = [
        ("serif", dejavu::serif_condensed::regular()),
        ("serif bold", dejavu::serif_condensed::bold()),
        ("sans", dejavu::sans::regular()),
    ];
    fonts.font_data.extend(faces.map(|(name, bytes)| (name.to_owned(), FontData::from_static(bytes).into())));
    let symbols = fonts.families.remove(&FontFamily::Proportional).unwrap_or_default();
    for (family, face) in [(FontFamily::Proportional, "serif"), (bold(0.0).family, "serif bold")] {
        fonts.families.insert(family, [face.into(), "sans".into()].into_iter().chain(symbols.clone()).collect());
    }
    fonts
}

pub(crate) fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.set_theme(egui::Theme::Dark);
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.all_styles_mut(|style| {
        let sizes = [(TextStyle::Body, 14.0), (TextStyle::Button, 14.0), (TextStyle::Small, 12.0)];
        style.text_styles.extend(sizes.map(|(kind, size)| (kind, FontId::proportional(size))));
        style.text_styles.insert(TextStyle::Heading, bold(15.0));
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.25;
        set_spacing(&mut style.spacing);
        set_colors(&mut style.visuals);
    });
}

fn set_spacing(spacing: &mut egui::style::Spacing) {
    spacing.item_spacing = vec2(6.0, 4.0);
    spacing.button_padding = vec2(8.0, 2.0);
    spacing.interact_size.y = 22.0;
    spacing.slider_width = 150.0;
    spacing.tooltip_width = 280.0;
    spacing.scroll = egui::style::ScrollStyle::solid();
}

fn set_colors(visuals: &mut egui::Visuals) {
    let widgets = &mut visuals.widgets;
    for (state, [red, green, blue], edge, color) in [
        (&mut widgets.noninteractive, [34, 27, 21], BRASS.gamma_multiply(0.5), PARCHMENT),
        (&mut widgets.inactive, [76, 58, 36], BRASS, PARCHMENT),
        (&mut widgets.hovered, [92, 69, 40], GOLD, Color32::WHITE),
        (&mut widgets.active, [120, 88, 44], GOLD, GOLD),
        (&mut widgets.open, [92, 69, 40], BRASS, GOLD),
    ] {
        let fill = Color32::from_rgb(red, green, blue);
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.corner_radius = 2.into();
        state.expansion = 0.0;
        state.bg_stroke = Stroke::new(1.0, edge);
        state.fg_stroke = Stroke::new(1.3, color);
    }
    visuals.selection.bg_fill = Color32::from_rgb(122, 86, 30);
    visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
    visuals.window_fill = LEATHER;
    visuals.window_stroke = Stroke::new(1.0, BRASS);
    visuals.window_corner_radius = 2.into();
    visuals.menu_corner_radius = 2.into();
    visuals.extreme_bg_color = INSET;
    visuals.weak_text_color = Some(FADED);
    visuals.slider_trailing_fill = true;
    visuals.text_cursor.stroke.color = GOLD;
}

pub(crate) fn diamond(centre: Pos2, radius: f32, color: Color32) -> Shape {
    let corners = [vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0)];
    Shape::convex_polygon(corners.map(|corner| centre + corner * radius).into(), color, Stroke::NONE)
}

/// A leather panel with a brass border and studs.
pub(crate) fn framed<T>(ui: &mut Ui, width: f32, margin: i8, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let screen = ui.ctx().content_rect();
    let frame = egui::Frame::new().fill(LEATHER).stroke(Stroke::new(1.0, Color32::BLACK));
    let shown = frame.inner_margin(margin).show(ui, |ui| {
        ui.set_width(width.min(screen.width() - 20.0).max(1.0));
        ui.set_max_height(screen.height());
        contents(ui)
    });
    let border = shown.response.rect.shrink(2.0);
    ui.painter().rect_stroke(border, 0, Stroke::new(1.0, BRASS), StrokeKind::Middle);
    let corners = [border.left_top(), border.right_top(), border.left_bottom(), border.right_bottom()];
    ui.painter().extend(corners.map(|corner| diamond(corner, 3.5, GOLD)));
    shown.inner
}

pub(crate) fn gradient(rect: Rect, top: Color32, bottom: Color32) -> Shape {
    Shape::gradient_rect(rect, egui::Direction::TopDown, [top, bottom])
}

/// Text that can be read over anything.
pub(crate) fn outlined(painter: &Painter, at: Pos2, anchor: Align2, text: &str, font: FontId, color: Color32) {
    let galley = painter.layout(text.into(), font, Color32::PLACEHOLDER, painter.clip_rect().width());
    let corner = anchor.anchor_size(at, galley.size()).min;
    let shade = Color32::from_black_alpha(color.a());
    for offset in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
        painter.galley(corner + offset, galley.clone(), shade);
    }
    painter.galley(corner, galley, color);
}

/// Hills at dusk under two moons, for the screens that have no world behind them.
pub(crate) fn backdrop(ui: &Ui) {
    let screen = ui.ctx().content_rect();
    paint_sky(ui.painter(), screen);
    paint_hills(ui.painter(), screen);
}

fn paint_sky(painter: &Painter, screen: Rect) {
    let at = |x: f32, y: f32| screen.lerp_inside(vec2(x, y));
    let night = Color32::from_rgb(10, 14, 38);
    let dusk = Color32::from_rgb(186, 108, 66);
    let middle = Color32::from_rgb(58, 46, 84);
    painter.add(gradient(Rect::from_min_max(at(0.0, 0.0), at(1.0, 0.45)), night, middle));
    painter.add(gradient(Rect::from_min_max(at(0.0, 0.45), at(1.0, 0.85)), middle, dusk));
    // The multipliers only scatter the stars, in the same way every frame.
    for star in (1..140).map(|number| number as f32) {
        let x = (star * 0.618_034).fract();
        let y = (star * star * 0.137).fract() * 0.55;
        painter.circle_filled(at(x, y), 0.5 + (star * 0.37).fract(), PARCHMENT.gamma_multiply(0.8 - y * 1.4));
    }
    painter.circle_filled(at(0.87, 0.2), screen.height() * 0.06, Color32::from_rgb(226, 214, 186));
    painter.circle_filled(at(0.93, 0.33), screen.height() * 0.022, Color32::from_rgb(204, 132, 110));
}

/// Paints three ridges, from the farthest to the nearest. Each is a strip of triangles.
fn paint_hills(painter: &Painter, screen: Rect) {
    const SEGMENTS: u32 = 128;
    let at = |x: f32, y: f32| screen.lerp_inside(vec2(x, y));
    for (depth, [red, green, blue]) in [(0.0, [70, 50, 70]), (1.0, [40, 32, 48]), (2.0, [18, 17, 24])] {
        let mut ridge = Mesh::default();
        for step in 0..=SEGMENTS {
            let x = step as f32 / SEGMENTS as f32;
            let waves = [5.0, 13.0, 31.0].map(|rate: f32| (x * rate + depth * rate).sin() * 0.17 / rate);
            let crest = at(x, 0.72 + depth * 0.09 + waves.iter().sum::<f32>());
            for point in [crest, pos2(crest.x, screen.bottom())] {
                ridge.colored_vertex(point, Color32::from_rgb(red, green, blue));
            }
        }
        for first in 0..2 * SEGMENTS {
            ridge.add_triangle(first, first + 1, first + 2);
        }
        painter.add(ridge);
    }
}
