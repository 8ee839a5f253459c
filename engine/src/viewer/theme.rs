//! The fonts and colours of every window: dark leather, brass and parchment.

use egui::{Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Stroke, TextStyle, vec2};

pub const PARCHMENT: Color32 = Color32::from_rgb(236, 226, 200);
pub const FADED: Color32 = Color32::from_rgb(170, 156, 128);
pub const GOLD: Color32 = Color32::from_rgb(238, 196, 98);
pub const BRASS: Color32 = Color32::from_rgb(134, 104, 52);
/// The dark background of slots, gauges and text boxes.
pub const INSET: Color32 = Color32::from_rgb(14, 11, 9);
pub const GOOD: Color32 = Color32::from_rgb(140, 214, 120);
pub const BAD: Color32 = Color32::from_rgb(250, 128, 108);
pub const LEATHER: Color32 = Color32::from_rgb(34, 27, 21);

/// The font of headings.
pub fn bold(size: f32) -> FontId {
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

/// Gives a context the fonts, the spacing and the colours.
pub fn install(ctx: &Context) {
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
