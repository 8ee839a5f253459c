//! The toolbar's pictures. They are drawn from shapes, so that they are sharp at any scale.

use egui::{Color32, ColorImage, Context, TextureHandle, TextureId, TextureOptions};
use std::collections::HashMap;
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

/// The shapes are given on a grid of this many units a side.
const GRID: f32 = 24.0;
const INK: Color32 = Color32::from_rgb(16, 10, 6);
const STEEL: Color32 = Color32::from_rgb(206, 214, 224);
const IRON: Color32 = Color32::from_rgb(132, 140, 154);
const GOLD: Color32 = Color32::from_rgb(240, 196, 84);
const HIDE: Color32 = Color32::from_rgb(176, 116, 58);
const WOOD: Color32 = Color32::from_rgb(120, 74, 36);
const PAPER: Color32 = Color32::from_rgb(236, 218, 170);
const RED: Color32 = Color32::from_rgb(204, 58, 48);
const BLUE: Color32 = Color32::from_rgb(74, 122, 214);
const GREEN: Color32 = Color32::from_rgb(92, 176, 84);
const PURPLE: Color32 = Color32::from_rgb(126, 76, 190);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Emblem {
    Swords,
    Pack,
    Helm,
    Anvil,
    Book,
    Banner,
    Crown,
    Map,
    Cog,
    Flask,
    Hammer,
    Heart,
    Scroll,
    House,
    Seal,
    Medal,
    Dots,
}

/// Later shapes lie over earlier ones.
enum Shape {
    /// A polygon with a dark outline.
    Polygon(Color32, &'static [[f32; 2]]),
    /// A circle with a dark outline, by its centre and radius.
    Disc(Color32, [f32; 2], f32),
    /// A thick line with a dark outline, by its width.
    Bar(Color32, f32, &'static [[f32; 2]]),
    /// A thin line.
    Line(Color32, &'static [[f32; 2]]),
}

impl Emblem {
    #[rustfmt::skip]
    fn shapes(self) -> &'static [Shape] {
        use Shape::*;
        match self {
            Self::Swords => &[
                Polygon(IRON, &[[2.0, 2.0], [5.5, 2.6], [18.0, 15.0], [15.0, 18.0], [2.6, 5.5]]),
                Bar(WOOD, 2.0, &[[17.0, 17.0], [21.0, 21.0]]), Bar(GOLD, 1.8, &[[13.5, 19.5], [19.5, 13.5]]),
                Polygon(STEEL, &[[22.0, 2.0], [21.4, 5.5], [9.0, 18.0], [6.0, 15.0], [18.5, 2.6]]),
                Bar(WOOD, 2.0, &[[7.0, 17.0], [3.0, 21.0]]), Bar(GOLD, 1.8, &[[4.5, 13.5], [10.5, 19.5]]),
            ],
            Self::Pack => &[
                Bar(WOOD, 1.4, &[[9.0, 6.0], [9.5, 2.8], [14.5, 2.8], [15.0, 6.0]]),
                Polygon(HIDE, &[[5.0, 7.0], [19.0, 7.0], [21.0, 18.0], [19.0, 22.0], [5.0, 22.0], [3.0, 18.0]]),
                Polygon(WOOD, &[[6.0, 5.5], [18.0, 5.5], [20.0, 12.0], [16.0, 15.0], [8.0, 15.0], [4.0, 12.0]]),
                Polygon(GOLD, &[[10.0, 12.5], [14.0, 12.5], [14.0, 17.5], [10.0, 17.5]]),
            ],
            Self::Helm => &[
                Polygon(STEEL, &[[12.0, 1.5], [17.0, 3.8], [19.8, 9.0], [20.0, 19.0], [14.0, 22.5], [10.0, 22.5], [4.0, 19.0], [4.2, 9.0], [7.0, 3.8]]),
                Polygon(INK, &[[6.5, 11.5], [17.5, 11.5], [17.0, 13.5], [13.0, 14.2], [13.0, 22.0], [11.0, 22.0], [11.0, 14.2], [7.0, 13.5]]),
                Bar(GOLD, 1.4, &[[4.8, 9.0], [19.2, 9.0]]), Bar(GOLD, 1.6, &[[12.0, 2.5], [12.0, 13.0]]),
            ],
            Self::Anvil => &[
                Polygon(IRON, &[[1.5, 9.0], [22.0, 9.0], [22.0, 12.5], [17.0, 14.0], [16.0, 17.0], [19.5, 21.5], [6.5, 21.5], [10.0, 17.0], [9.0, 14.0], [5.0, 13.0]]),
                Line(STEEL, &[[5.0, 10.3], [20.5, 10.3]]),
                Bar(GOLD, 1.2, &[[13.0, 6.0], [13.0, 2.0]]), Bar(GOLD, 1.2, &[[9.5, 6.5], [7.0, 4.0]]), Bar(GOLD, 1.2, &[[16.5, 6.5], [19.0, 4.0]]),
            ],
            Self::Book => &[
                Polygon(PAPER, &[[6.0, 16.0], [19.5, 16.0], [19.5, 22.0], [6.0, 22.0], [4.0, 20.0]]),
                Polygon(PURPLE, &[[6.0, 2.0], [20.5, 2.0], [20.5, 18.5], [6.0, 18.5], [4.0, 20.0], [4.0, 4.0]]),
                Line(INK, &[[7.0, 2.5], [7.0, 18.0]]),
                Polygon(GOLD, &[[13.7, 4.2], [15.2, 8.7], [19.0, 10.2], [15.2, 11.7], [13.7, 16.2], [12.2, 11.7], [8.4, 10.2], [12.2, 8.7]]),
            ],
            Self::Banner => &[
                Polygon(GREEN, &[[5.0, 4.0], [22.0, 4.5], [17.5, 9.5], [22.0, 14.5], [5.0, 15.0]]),
                Disc(PAPER, [11.5, 9.5], 2.4), Bar(HIDE, 1.8, &[[4.5, 4.0], [4.5, 22.0]]), Disc(GOLD, [4.5, 3.0], 1.9),
            ],
            Self::Crown => &[
                Polygon(GOLD, &[[2.5, 7.0], [8.0, 12.0], [12.0, 4.5], [16.0, 12.0], [21.5, 7.0], [19.5, 20.5], [4.5, 20.5]]),
                Line(WOOD, &[[4.8, 17.8], [19.2, 17.8]]), Disc(RED, [12.0, 13.8], 2.1),
                Disc(PAPER, [2.8, 6.5], 1.6), Disc(PAPER, [12.0, 4.0], 1.6), Disc(PAPER, [21.2, 6.5], 1.6),
            ],
            Self::Map => &[
                Polygon(PAPER, &[[2.0, 5.0], [8.5, 3.0], [15.5, 5.0], [22.0, 3.0], [22.0, 19.0], [15.5, 21.0], [8.5, 19.0], [2.0, 21.0]]),
                Line(HIDE, &[[8.5, 3.8], [8.5, 18.2]]), Line(HIDE, &[[15.5, 5.8], [15.5, 20.2]]),
                Line(BLUE, &[[4.0, 17.0], [6.5, 12.0], [11.0, 14.5], [14.0, 11.0]]),
                Bar(RED, 1.3, &[[16.0, 7.0], [19.8, 10.8]]), Bar(RED, 1.3, &[[19.8, 7.0], [16.0, 10.8]]),
            ],
            Self::Cog => &[
                Bar(IRON, 3.4, &[[12.0, 3.5], [12.0, 20.5]]), Bar(IRON, 3.4, &[[3.5, 12.0], [20.5, 12.0]]),
                Bar(IRON, 3.4, &[[6.0, 6.0], [18.0, 18.0]]), Bar(IRON, 3.4, &[[18.0, 6.0], [6.0, 18.0]]),
                Disc(STEEL, [12.0, 12.0], 7.0), Disc(WOOD, [12.0, 12.0], 3.0),
            ],
            Self::Flask => &[
                Polygon(STEEL, &[[9.5, 5.0], [14.5, 5.0], [14.5, 10.0], [20.5, 20.0], [19.0, 22.0], [5.0, 22.0], [3.5, 20.0], [9.5, 10.0]]),
                Polygon(BLUE, &[[7.0, 14.2], [17.0, 14.2], [20.5, 20.0], [19.0, 22.0], [5.0, 22.0], [3.5, 20.0]]),
                Polygon(HIDE, &[[9.0, 2.0], [15.0, 2.0], [14.5, 5.5], [9.5, 5.5]]),
            ],
            Self::Hammer => &[
                Bar(HIDE, 2.4, &[[4.0, 20.5], [15.0, 9.0]]),
                Polygon(STEEL, &[[13.0, 2.0], [22.0, 11.0], [17.5, 15.5], [8.5, 6.5]]),
            ],
            Self::Heart => &[
                Polygon(RED, &[[12.0, 7.0], [14.5, 4.0], [18.0, 3.5], [21.0, 5.5], [22.0, 9.0], [20.0, 13.5], [12.0, 21.5], [4.0, 13.5], [2.0, 9.0], [3.0, 5.5], [6.0, 3.5], [9.5, 4.0]]),
            ],
            Self::Scroll => &[
                Polygon(PAPER, &[[5.5, 4.0], [18.5, 4.0], [18.5, 20.0], [5.5, 20.0]]),
                Line(WOOD, &[[8.0, 9.0], [16.0, 9.0]]), Line(WOOD, &[[8.0, 12.0], [16.0, 12.0]]), Line(WOOD, &[[8.0, 15.0], [13.0, 15.0]]),
                Bar(HIDE, 2.6, &[[4.5, 4.0], [19.5, 4.0]]), Bar(HIDE, 2.6, &[[4.5, 20.0], [19.5, 20.0]]),
            ],
            Self::House => &[
                Polygon(IRON, &[[16.0, 3.0], [19.0, 3.0], [19.0, 10.0], [16.0, 10.0]]),
                Polygon(PAPER, &[[4.5, 11.0], [19.5, 11.0], [19.5, 21.5], [4.5, 21.5]]),
                Polygon(RED, &[[12.0, 2.5], [22.5, 12.5], [1.5, 12.5]]),
                Polygon(WOOD, &[[10.0, 15.5], [14.0, 15.5], [14.0, 21.5], [10.0, 21.5]]),
            ],
            Self::Seal => &[
                Polygon(PAPER, &[[4.0, 2.0], [19.0, 2.0], [19.0, 20.0], [4.0, 20.0]]),
                Line(WOOD, &[[7.0, 6.0], [16.0, 6.0]]), Line(WOOD, &[[7.0, 9.0], [16.0, 9.0]]), Line(WOOD, &[[7.0, 12.0], [12.0, 12.0]]),
                Disc(RED, [17.0, 18.0], 4.0),
            ],
            Self::Medal => &[
                Polygon(BLUE, &[[5.0, 2.0], [19.0, 2.0], [14.0, 12.0], [10.0, 12.0]]),
                Disc(GOLD, [12.0, 16.0], 6.0), Disc(HIDE, [12.0, 16.0], 2.4),
            ],
            Self::Dots => &[Disc(GOLD, [4.5, 12.0], 2.6), Disc(GOLD, [12.0, 12.0], 2.6), Disc(GOLD, [19.5, 12.0], 2.6)],
        }
    }

    fn draw(self, pixels: u32) -> Option<ColorImage> {
        let mut pixmap = Pixmap::new(pixels, pixels)?;
        let transform = Transform::from_scale(pixels as f32 / GRID, pixels as f32 / GRID);
        let stroke = |pixmap: &mut Pixmap, path: &Path, color: Color32, width: f32| {
            let pen = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
            pixmap.stroke_path(path, &paint(color), &pen, transform, None);
        };
        let fill = |pixmap: &mut Pixmap, path: &Path, color: Color32| {
            stroke(pixmap, path, INK, 1.6);
            pixmap.fill_path(path, &paint(color), FillRule::Winding, transform, None);
        };
        for shape in self.shapes() {
            match *shape {
                Shape::Polygon(color, points) => fill(&mut pixmap, &path(points.iter().chain(points.first()))?, color),
                Shape::Disc(color, [x, y], radius) => {
                    fill(&mut pixmap, &PathBuilder::from_circle(x, y, radius)?, color)
                }
                Shape::Bar(color, width, points) => {
                    stroke(&mut pixmap, &path(points.iter())?, INK, width + 1.4);
                    stroke(&mut pixmap, &path(points.iter())?, color, width);
                }
                Shape::Line(color, points) => stroke(&mut pixmap, &path(points.iter())?, color, 1.1),
            }
        }
        Some(ColorImage::from_rgba_premultiplied([pixels as usize; 2], pixmap.data()))
    }
}

fn paint(color: Color32) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(color.r(), color.g(), color.b(), color.a());
    paint
}

fn path<'a>(mut points: impl Iterator<Item = &'a [f32; 2]>) -> Option<Path> {
    let mut builder = PathBuilder::new();
    let [x, y] = *points.next()?;
    builder.move_to(x, y);
    for [x, y] in points {
        builder.line_to(*x, *y);
    }
    builder.finish()
}

/// Each emblem as it was last drawn, for one size on the screen.
#[derive(Default)]
pub(super) struct Emblems(HashMap<Emblem, TextureHandle>);

impl Emblems {
    pub(super) fn texture(&mut self, ctx: &Context, emblem: Emblem, side: f32) -> Option<TextureId> {
        let pixels = (side * ctx.pixels_per_point()).round() as usize;
        if self.0.get(&emblem).is_none_or(|texture| texture.resolution() != [pixels; 2]) {
            self.0.insert(emblem, ctx.load_texture("emblem", emblem.draw(pixels as u32)?, TextureOptions::LINEAR));
        }
        self.0.get(&emblem).map(TextureHandle::id)
    }
}
